"""The questions that a game can ask, and the one shape of answer to them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from tableside.rules.engine.event import Moment
from tableside.rules.engine.model import NAME_LIMIT, PROSE_LIMIT, Model
from tableside.rules.engine.props import Handout

Tone = Literal["plain", "quiet", "good", "bad", "gold"]


@dataclass(frozen=True)
class Row:
    label: str
    detail: str = ""
    tone: Tone = "plain"
    emblem: str | None = None
    """None for no emblem, and "" for one guessed from the label."""
    lead: str = ""
    """A word in big letters before it, where a sentence turns: "BUT"."""


@dataclass(frozen=True)
class Listing:
    title: str
    rows: tuple[Row, ...]
    needed: bool = field(default=False, kw_only=True)
    """The answer turns on it, so it is given room before all else on the table."""


@dataclass(frozen=True)
class Chance:
    label: str
    chance: Fraction
    good: bool = False
    mixed: bool = False


@dataclass(frozen=True)
class Odds:
    """A small bar chart: up to seven short labels, or up to three words."""

    title: str
    chances: tuple[Chance, ...]
    spread: bool = False
    """The bars are a run of results, up to 24, and only some of them need a label."""

    @classmethod
    def either(cls, title: str, good: str, bad: str, chance: Fraction) -> "Odds":
        return cls(title, (Chance(good, chance, good=True), Chance(bad, 1 - chance)))


@dataclass(frozen=True)
class Working:
    """The sums behind a roll or a choice."""

    headline: str = ""
    lines: tuple[str, ...] = ()
    tone: Tone = "plain"
    odds: Odds | None = None
    pool_change: int = 0
    """What this action would do to the first pool, to mark on its tokens."""
    trouble_changes: Mapping[str, int] = field(default_factory=dict)
    """The part of `pool_change` that would fall on each trouble, by id. The rest is loose."""
    target: str = ""
    """The trouble or foe that is aimed at, or was hit."""
    verdict: bool = False
    """The headline is what the dice just gave, in a word or three, so it is drawn large. The
    arithmetic goes in `lines`."""
    for_room: "Working | None" = None
    """What the room sees in its place, where the odds or the tone would tell a secret."""


FUDGE = 0
"""Stands for the sides of a Fudge die, whose value is −1, 0 or 1."""
FUDGE_SIGNS = {-1: "−", 0: "0", 1: "+"}


def fudge_value(face: int) -> int:
    """Of the face of a D6: 1 and 2 are minus, 3 and 4 blank, 5 and 6 plus."""
    return (face - 3) // 2


@dataclass(frozen=True)
class ShownDie:
    value: int
    sides: int = 6
    mark: Literal["plain", "counts", "dropped"] = "plain"


@dataclass(frozen=True)
class SideAction:
    """Something else to do at this prompt. It comes back as `Answer.side_action`."""

    id: str
    key: str
    """A capital letter. The pad's / and * stand for S and T."""
    label: str
    detail: str = ""
    """With a detail it gets a row of its own; without, a key cap at the foot."""
    targets: tuple[str, ...] = ()
    """Cards or troubles. A click on one gives this side action, with its id as `Answer.target`."""
    for_gm: bool = False
    """Where there is a GM, no seat is offered it, even at its own question."""


@dataclass(frozen=True)
class Bond:
    """Two characters, and a few lines on what is between them."""

    one: str
    other: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Spotlight:
    """Takes the middle of the table while people act or listen."""

    heading: str
    text: str
    bonds: tuple[Bond, ...] = ()
    cast: tuple[str, ...] = ()
    """The characters whose faces are shown."""


@dataclass(frozen=True, kw_only=True)
class Prompt:
    title: str
    who: str | None = None
    """The id of the character or foe who answers."""
    note: str = ""
    tip: str = ""
    """A sentence that names a key. It follows the note, but not on the TV or a phone."""
    dice: tuple[ShownDie, ...] = ()
    working: Working | None = None
    side_actions: tuple[SideAction, ...] = ()
    confirm: str = "Continue"
    """What Enter does."""
    reference: Listing | None = None
    spotlight: Spotlight | None = None
    moment: Moment | None = None
    """Holds the stage for as long as this question is open."""
    handout: Handout | None = None
    """Fills the screen for as long as this question is open."""
    look_back: Literal["last session", "this session"] | None = None
    """Asks for a recap from the log, which the rules cannot see, in the middle of the table."""
    resting: bool = False
    """It waits while the table talks, so the TV shows the story so far in place of its list.
    With a `who`, the TV still says whose turn it is."""
    secret: bool = False
    """Kept off the second screen."""
    for_gm: bool = False
    """It names nobody, and stays the GM's even in an action that a seat began."""
    invites: str = ""
    """The hint of a field for words, which come back as `Answer.text` with any answer. Words
    alone leave a roll or a choice open."""

    @property
    def masks_numbers(self) -> bool:
        return False


@dataclass(frozen=True)
class Option:
    id: str
    label: str
    detail: str = ""
    """A few words at the right of the row."""
    note: str = ""
    """A sentence, shown while the option is pointed at."""
    key: str = ""
    """A capital letter that picks it, beside its number."""
    number: int | None = None
    """Its digit, where that is not its place in the list: characters go by seat."""
    refusal: str = ""
    """Why it cannot be picked now."""
    grave: bool = False
    """A death, an ending or a removal: never first, never preselected, never a bare Enter's."""
    emblem: str | None = None
    """As for `Row`."""
    for_gm: bool = False
    """As for `SideAction`."""
    whose: str = ""
    """In a question for the whole table: the character whose seat may pick it."""


@dataclass(frozen=True, kw_only=True)
class Choose(Prompt):
    """With `least` and `most` both 1, a digit answers at once; otherwise digits toggle."""

    options: tuple[Option, ...]
    least: int = 1
    most: int = 1
    chosen: tuple[str, ...] = ()
    preview: Callable[[tuple[str, ...]], Working | None] | None = None
    """The working for what is ticked or pointed at, whether or not it would be allowed."""

    @property
    def single(self) -> bool:
        return self.least == self.most == 1


@dataclass(frozen=True)
class Total:
    """A number that may be typed, after + or =, in place of the faces."""

    least: int
    most: int
    label: str = "total"

    @classmethod
    def of(cls, count: int, sides: int = 6) -> "Total":
        return cls(count, count * sides)


@dataclass(frozen=True, kw_only=True)
class Roll(Prompt):
    count: int
    sides: int = 6
    fudge: bool = False
    """The dice are Fudge dice. Their faces are given as those of D6s: see `fudge_value`."""
    tens_and_ones: bool = False
    total: Total | None = None
    hands_free: bool = True
    """False while people act and fidget: a throw is then only offered."""
    by_app: bool = False
    """The app rolls without asking, as it may for foes."""
    group: tuple[Option, ...] = ()
    """Everyone in a group roll. Picking one answers with the side action `ROLLER`."""
    gathered: tuple[int, ...] = ()
    """Dice kept from earlier throws of this pool. The engine fills this in."""
    confirm: str = "Take the dice"

    @property
    def wanted(self) -> int:
        return self.count - len(self.gathered)


ROLLER = "roller"


@dataclass(frozen=True, kw_only=True)
class Number(Prompt):
    least: int = 0
    most: int = 999
    default: int = 0
    preview: Callable[[int], Working | None] | None = None
    """The working for a number that would be allowed."""
    changing: bool = False
    """`default` is a count that is being changed, so a leading sign changes it by that much."""
    masked: bool = False
    """It is the GM's secret: typed unseen on a shared screen, and kept off every other."""

    @property
    def masks_numbers(self) -> bool:
        return self.masked


@dataclass(frozen=True)
class Amount:
    id: str
    label: str
    value: int = 0
    least: int = 0
    most: int = 99
    detail: str = ""
    changing: bool = False
    masked: bool = False
    """Both as for `Number`."""


@dataclass(frozen=True, kw_only=True)
class Numbers(Prompt):
    """Several numbers at once, each with a plus and a minus."""

    amounts: tuple[Amount, ...]
    preview: Callable[[Mapping[str, int]], Working | None] | None = None
    """The working for all the numbers, while each is within its limits."""

    @property
    def masks_numbers(self) -> bool:
        return any(amount.masked for amount in self.amounts)


@dataclass(frozen=True, kw_only=True)
class Text(Prompt):
    default: str = ""
    """Stands in for an empty answer, so that nobody has to type."""
    current: str = ""
    """What the field holds at first, for editing."""
    limit: int = NAME_LIMIT
    paragraphs: bool = False
    ideas: tuple[str, ...] = ()
    """Suggestions that a click or the arrow keys put in the field."""
    preview: Callable[[str], Working | None] | None = field(default=None, repr=False)
    """The working for what the field holds, or else for the default."""

    @property
    def is_prose(self) -> bool:
        """More than a name or a formula, even if it keeps to one paragraph."""
        return self.paragraphs or self.limit >= PROSE_LIMIT


@dataclass(frozen=True, kw_only=True)
class Tell(Prompt):
    rows: tuple[Row, ...] = ()
    sentence: str = ""
    """Where the rows read on from one to the next: all of them as one sentence."""
    passage: str = ""
    """Words to read aloud, in place of rows."""


class Answer(Model):
    """Only the fields of the prompt's kind are set. A side action carries the ticks made so far."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    picks: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    total: int | None = None
    source: str = "typed"
    """Where the dice came from: "typed", "app" or the id of a kind of device."""
    credit: str = ""
    """A device's own words for that, for the log."""
    number: int = 0
    numbers: dict[str, int] = {}
    text: str = ""
    side_action: Annotated[str, Field(alias="aside")] = ""
    target: str = ""

    @property
    def pick(self) -> str:
        return self.picks[0]

    @property
    def sum(self) -> int:
        return sum(self.faces) if self.total is None else self.total
