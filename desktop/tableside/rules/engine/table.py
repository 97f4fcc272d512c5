"""The part of the table that every game shares."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, count
from typing import Annotated, Any, ClassVar, Generic, Protocol, Self, TypeVar, final

from pydantic import AfterValidator, Field

from tableside.rules.engine.event import Audience
from tableside.rules.engine.look import Look
from tableside.rules.engine.model import NAME_LIMIT, FieldOf, Model, Name, Natural, Prose
from tableside.rules.engine.pack import Pack
from tableside.rules.engine.props import Handout, Note, Prop
from tableside.rules.engine.refusal import Gone, Refusal
from tableside.rules.engine.secrecy import two_ways
from tableside.rules.engine.words import listed

SEATS = 8
DIGITS = range(1, 11)
"""The numbers that one key picks. 10 is the 0 key."""


class KeptRoll(Model):
    """A formula that is kept on a sheet, to be rolled again."""

    name: Name
    formula: Prose

    @classmethod
    def of(cls, line: str) -> "KeptRoll":
        """From `Sword: d20 + 5`."""
        name, _, formula = map(str.strip, line.rpartition(":"))
        return cls(name=(name or formula or line)[:NAME_LIMIT], formula=formula)

    @property
    def id(self) -> str:
        return self.name.casefold()

    def __str__(self) -> str:
        return self.formula if self.name == self.formula else f"{self.name}: {self.formula}"


def name_for_foes_roll(others: Iterable[KeptRoll]) -> str:
    taken, numbered = {roll.id for roll in others}, (f"Attack {n}" for n in count(2))
    return next(name for name in chain(["Attack"], numbered) if name.casefold() not in taken)


def _named(rolls: tuple[KeptRoll, ...]) -> tuple[KeptRoll, ...]:
    """A roll with no name goes by its formula, which would put a foe's numbers in every list."""
    named = list(rolls)
    for at, roll in enumerate(rolls):
        if roll.name == roll.formula[:NAME_LIMIT]:
            named[at] = roll.but(name=name_for_foes_roll(named))
    return tuple(named)


class Character(Model):
    id: str
    name: Name
    player: Prose = ""
    pronouns: Prose = ""
    description: Prose = ""
    colour: Natural = 0
    away: bool = False
    look: Look = Look()
    rolls: tuple[KeptRoll, ...] = ()


class Foe(Model):
    """Someone whom the GM runs. The table sees nothing of a hidden foe until it is revealed."""

    in_the_open: ClassVar[tuple[str, ...]] = ()
    """Of the fields that a game adds, those that the table may know. The rest are secret."""

    id: str
    name: Name
    hidden: bool = False
    notes: Prose = ""
    """For the GM's eyes alone."""
    look: Look = Look()
    rolls: Annotated[tuple[KeptRoll, ...], AfterValidator(_named)] = ()
    numbers_shown: bool = False


class HasId(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=HasId)
M = TypeVar("M", bound=Model)
C = TypeVar("C", bound=Character)
F = TypeVar("F", bound=Foe)
P = TypeVar("P", bound=Pack)


def find(items: Iterable[Item], id: str, what: str) -> Item:
    """The item with this id. `what` names it if it is gone: "that card"."""
    for item in items:
        if item.id == id:
            return item
    raise Gone(f"{what[0].upper()}{what[1:]} is no longer on the table.")


def lookup(items: Iterable[Item], id: str | None) -> Item | None:
    return next((item for item in items if item.id == id), None)


def path_of(one: Character | Foe) -> tuple[str, str]:
    """Where someone is on the table, for changes by hand."""
    return ("foes" if isinstance(one, Foe) else "characters", one.id)


def replaced(items: Iterable[Item], new: Item) -> tuple[Item, ...]:
    return tuple(new if item.id == new.id else item for item in items)


def without(items: Iterable[Item], id: str) -> tuple[Item, ...]:
    return tuple(item for item in items if item.id != id)


class Table(Model, Generic[C, F, P]):
    has_gm: ClassVar[bool] = True
    foes_roll: ClassVar[bool] = True
    secret_numbers: ClassVar[bool] = True
    """False for a game in which foes have nothing to hide."""

    name: Name
    pack: P = Field(exclude=True, repr=False)
    """The pack in force. The campaign stores packs apart from the state."""
    lasting_pack: P | None = Field(default=None, exclude=True, repr=False)
    """Set while `pack` is for this session only: the pack to go back to."""
    session: Natural = 0
    """0 until the first session starts."""
    phase: str = "creation"
    """Then "between" sessions, and "play" or others of the game's own while one is played."""
    scene: str | None = None
    house_rules: Model = Model()
    """A game's own model of switches, each worded by its field's title."""
    characters: tuple[C, ...] = Field(default=(), max_length=SEATS)
    """In seat order, clockwise."""
    foes: tuple[F, ...] = ()
    foe_numbers: dict[str, int] = {}
    """The number that picks each foe in play. The reducer keeps these, by `numbered`."""
    backdrop: Look = Look()
    """Of the scene in play. A game clears it when it sets a new scene."""
    show_odds: bool = True
    show_foes_numbers: bool = False
    app_rolls_for_foes: bool = False
    cards: tuple[Prop, ...] = ()
    handouts: tuple[Handout, ...] = ()
    """Those that have been shown."""
    notes: tuple[Note, ...] = ()
    lines: Prose = ""
    """What the group keeps out of the story altogether."""
    veils: Prose = ""
    """What may happen only off screen."""
    gm_notes: Prose = ""
    rolls: tuple[KeptRoll, ...] = ()
    prepared: str = ""
    """The hash of the list of prepared scenes, which the campaign stores apart from the state."""
    laid_by_scene: tuple[str, ...] = ()
    """The foes and clocks that leave with the prepared scene that brought them."""
    ids_given: Natural = 0

    def __class_getitem__(cls, types: Any) -> Any:
        """Types that are there only for mypy need no class from pydantic."""
        return cls if Any in types else super().__class_getitem__(types)

    @property
    def present(self) -> tuple[C, ...]:
        return tuple(character for character in self.characters if not character.away)

    @property
    def revealed_foes(self) -> tuple[F, ...]:
        """In the order of their numbers."""
        numbers, last = self.foe_numbers, DIGITS.stop
        return tuple(
            sorted((f for f in self.foes if not f.hidden), key=lambda f: numbers.get(f.id, last))
        )

    def foes_for(self, audience: Audience) -> tuple[F, ...]:
        return (*self.revealed_foes, *(f for f in self.foes if f.hidden and audience == "gm"))

    @property
    def playing(self) -> bool:
        return self.phase == "play"

    @property
    def in_free_play(self) -> bool:
        """Whether the GM's list is the question to come back to."""
        return self.playing and bool(self.present)

    def check_playing(self) -> None:
        if not self.playing:
            raise Gone("No session is being played.")

    def cleared(self) -> Self:
        """Without whatever goes when a scene or a session does."""
        return self

    def numbered(self) -> Self:
        """Foes take the numbers past the last seat, and keep them whoever else comes or goes."""
        ids, free = [foe.id for foe in self.revealed_foes], DIGITS[len(self.characters) :]
        numbers = {id: n for id, n in self.foe_numbers.items() if id in ids and n in free}
        spare = [n for n in free if n not in numbers.values()]
        numbers |= zip([id for id in ids if id not in numbers], spare, strict=False)
        return self if numbers == self.foe_numbers else self.but(foe_numbers=numbers)

    def character(self, id: str) -> C:
        return find(self.characters, id, "that character")

    def at_table(self, id: str) -> C:
        """A character whose player is here to answer."""
        character = self.character(id)
        if character.away:
            raise Gone(f"{character.name} is away.")
        return character

    def foe(self, id: str) -> F:
        """A foe in play; a hidden one counts as gone."""
        return find(self.revealed_foes, id, "that foe")

    def anyone(self, id: str) -> C | F:
        """Even someone away or hidden: for sheets, never for play."""
        everyone: tuple[C | F, ...] = (*self.characters, *self.foes)
        return find(everyone, id, "that character")

    def one(self, id: str) -> C | F:
        """A character who is here, or a foe in play."""
        return self.foe(id) if self.is_foe(id) else self.at_table(id)

    @property
    def in_play(self) -> tuple[C | F, ...]:
        return (*self.present, *self.revealed_foes)

    def is_foe(self, id: str) -> bool:
        return any(foe.id == id for foe in self.foes)

    def is_hidden(self, id: str) -> bool:
        return any(foe.id == id and foe.hidden for foe in self.foes)

    def keeps_numbers(self, id: str) -> bool:
        """Whether it is a foe whose numbers the room must not learn."""
        kept = self.secret_numbers and not self.show_foes_numbers
        return kept and any(foe.id == id and not foe.numbers_shown for foe in self.foes)

    def secret(self, id: str, words: str, instead: str = "") -> str:
        """Words that give someone's numbers, and what the room reads while those are secret."""
        return two_ways(words, instead) if self.keeps_numbers(id) else words

    def secret_fields(self, foe: Foe) -> set[str]:
        """Those that the room must not see now."""
        fields = type(foe).model_fields if self.keeps_numbers(foe.id) else ("notes",)
        return set(fields) - {"id", "name", "hidden", "look", "numbers_shown", *foe.in_the_open}

    def app_rolls_for(self, id: str) -> bool:
        return self.app_rolls_for_foes and self.is_foe(id)

    def name_of(self, id: str) -> str:
        return self.anyone(id).name

    def roller_name(self, id: str | None) -> str:
        """A roll that is nobody's is the GM's, where there is one."""
        return self.name_of(id) if id else "The GM" if self.has_gm else "The table"

    def names_of(self, ids: Iterable[str]) -> str:
        return listed(map(self.name_of, ids))

    def formula_values(self, id: str) -> Mapping[str, int]:
        """The numbers on someone's sheet that a formula may name."""
        self.anyone(id)
        return {}

    def seat(self, id: str) -> int:
        return self.characters.index(self.character(id)) + 1

    def new_id(self) -> tuple[Self, str]:
        """An id that this campaign has never used, and the table that knows so."""
        return self.but(ids_given=self.ids_given + 1), f"id{self.ids_given + 1}"

    @final
    def with_character(self, id: str, **changes: FieldOf[C]) -> Self:
        return self.but(characters=replaced(self.characters, self.character(id).but(**changes)))

    def with_each_character(self, change: Callable[[C], C]) -> Self:
        return self.but(characters=tuple(map(change, self.characters)))

    @final
    def with_foe(self, id: str, **changes: FieldOf[F]) -> Self:
        return self.but(foes=replaced(self.foes, find(self.foes, id, "that foe").but(**changes)))

    @final
    def with_anyone(self, id: str, **changes: FieldOf[C | F]) -> Self:
        if self.is_foe(id):
            return self.with_foe(id, **changes)
        return self.with_character(id, **changes)

    def with_new_ids(self, items: Iterable[M]) -> tuple[Self, tuple[M, ...]]:
        """For things from another campaign, whose ids could clash with this one's."""
        table, renewed = self, []
        for item in items:
            table, id = table.new_id()
            renewed.append(item.model_copy(update={"id": id}))
        return table, tuple(renewed)

    def check_free_seat(self) -> None:
        if len(self.characters) >= SEATS:
            raise Refusal(f"All {SEATS} seats are taken.")

    def seated(self, character: C) -> tuple[Self, str]:
        """Give a character the next seat, a new id and a free colour."""
        self.check_free_seat()
        table, id = self.new_id()
        colour = min(set(range(SEATS)) - {other.colour for other in self.characters})
        return table.but(characters=(*self.characters, character.but(id=id, colour=colour))), id


AnyTable = Table[Any, Any, Any]
