"""What was seen in a picture, and whether it can be taken without asking."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import hypot

from tableside.dice.camera.box import Box

SIDES = (4, 6, 8, 10, 12, 20, 100)
"""The dice that can be read. 100 is a d%."""
OUTCOMES = tuple(
    (sides, face)
    for sides in SIDES
    for face in (range(10, 101, 10) if sides == 100 else range(1, sides + 1))
)
"""Every pair of sides and face. A d10's 0 is 10, and a d%'s 00 is 100."""
D6 = slice(OUTCOMES.index((6, 1)), OUTCOMES.index((6, 6)) + 1)
"""Where a d6's faces are among them."""

BEYOND_DOUBT = 0.97
SURE_FACE = 0.9
SURE_DIE = 0.85
SURE_NOTHING = 0.15
"""Between this presence and SURE_DIE, a thing may or may not be a die."""
UNASKED = 1 / 6
"""The odds of a type that was not asked for: enough to settle a toss-up, and no clear view."""
LOGO_GUESS = 0.15
"""The share of a logo's chance that goes to the highest face: enough for a guess, and no more."""
USUAL_LENS = 0.7
"""In radians across the picture. Flat dice lean away from the point below the lens by as much."""
SLANTED = 0.35
"""A lean at which a picture has a right way up."""
_STEEPEST = 0.8
"""The lean past which a side face shows much more of itself than the top does."""
_ASKEW = 0.33
"""About 20°: the difference in lean past which two dice cannot both be lying flat."""

CUT = "A die is partly out of the picture."
COCKED = "A die looks cocked."
UNCLEAR = "A die is hard to read."
PERHAPS_NO_DIE = "One of these may not be a die."
PERHAPS_MORE = "There may be another die."
TOO_BUSY = "There is too much in the picture to look at it all."


def could_have_a_ten(sides: int, face: int) -> bool:
    """Whether such a die also has that digit with a 1 before it."""
    return sides in (12, 20) and face < 10 and face + 10 <= sides


@dataclass(frozen=True)
class Hints:
    """What is known besides the picture. It settles doubt, and never overrules a clear view."""

    asked: Collection[int] = ()
    """The sides of the dice that the table was asked to throw."""
    flat: Sequence["Sighting"] = ()
    """Dice that have lain flat before this camera, whose leans tell the table's."""
    settled: Sequence["Sighting"] = ()
    """Things known not to have changed, dice or not. If found again, they are not read again."""
    live: bool = False
    """Whether another frame follows, in which what is left unexamined now can be looked at."""
    still: Sequence[Box] = ()
    """Live: where something was seen in the last frame that was read, and has not moved since."""
    mirrored: bool = False
    """Whether the picture is."""

    @property
    def patience(self) -> int:
        """How many times the least effort the picture is worth."""
        return 1 if self.live else 8

    @property
    def expects_pips(self) -> bool:
        return not self.asked or 6 in self.asked

    @property
    def expects_numerals(self) -> bool:
        lying = any(die.is_die and not die.pipped for die in self.settled)
        return lying or bool(set(self.asked) - {6})


@dataclass(frozen=True)
class Sighting:
    """A die, or something that may be one."""

    box: Box
    presence: float
    """The chance that this is a die."""
    chances: tuple[float, ...]
    """Of each of OUTCOMES, if it is. They add up to less than 1 where the face may be none."""
    lean: tuple[float, float] = (0, 0)
    """Which way the top face points in the picture; as long as the sine of its angle from us."""
    cut: bool = False
    cocked: bool = False
    pipped: bool = True

    @property
    def outcome(self) -> tuple[int, int]:
        """The likeliest sides and face."""
        return OUTCOMES[self.chances.index(max(self.chances))]

    @property
    def sides(self) -> int:
        return self.outcome[0]

    @property
    def face(self) -> int:
        return self.outcome[1]

    @property
    def certainty(self) -> float:
        """The chance that it is a die and shows `face`."""
        return self.presence * max(self.chances)

    @property
    def is_die(self) -> bool:
        return self.presence >= 0.5

    @property
    def doubt(self) -> str:
        if not self.is_die:
            return PERHAPS_MORE if self.presence > SURE_NOTHING else ""
        if self.cut:
            return CUT
        if self.cocked:
            return COCKED
        if max(self.chances) < SURE_FACE:
            return UNCLEAR
        return PERHAPS_NO_DIE if self.presence < SURE_DIE else ""

    @property
    def is_clear(self) -> bool:
        return self.is_die and not self.doubt

    def as_d6(self, faces: Sequence[float]) -> "Sighting":
        """With those chances of 1 to 6, and none of another type."""
        chances = [0.0] * len(OUTCOMES)
        chances[D6] = faces
        return replace(self, chances=tuple(chances))

    def moved(self, across: float, down: float) -> "Sighting":
        return replace(self, box=self.box.moved(across, down))


def unread(box: Box) -> Sighting:
    """Something that may be a die, and of which no more is known."""
    return Sighting(box, presence=0.3, chances=(0.0,) * len(OUTCOMES))


@dataclass(frozen=True)
class Reading:
    sightings: tuple[Sighting, ...] = ()
    dismissed: tuple[Sighting, ...] = ()
    """What was looked at and is surely no die."""
    unfinished: bool = False
    """Whether something that may be a die was left unexamined, for want of time."""

    @property
    def dice(self) -> list[Sighting]:
        """Left to right."""
        return sorted((seen for seen in self.sightings if seen.is_die), key=lambda die: die.box.x)

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]

    @property
    def sides(self) -> list[int]:
        return [die.sides for die in self.dice]

    @property
    def doubt(self) -> str:
        """Why the table must be asked; empty when it need not be."""
        doubts = (seen.doubt for seen in (*self.dice, *self.sightings) if seen.doubt)
        return next(doubts, TOO_BUSY if self.unfinished else "")


def is_cocked(die: Sighting, others: Sequence[Sighting], span: float) -> bool:
    """Whether it leans unlike most other dice on this table, in a picture `span` pixels long.

    This also catches a side face taken for the top.
    """

    def differs(other: Sighting) -> bool:
        dx, dy = (die.box.x - other.box.x) / span, (die.box.y - other.box.y) / span
        across, down = die.lean[0] - other.lean[0], die.lean[1] - other.lean[1]
        # Flat dice lean away from the point below the lens, the more so the wider the lens is.
        lens = min(1.4, max(0.2, (across * dx + down * dy) / (dx * dx + dy * dy + 1e-9)))
        return hypot(across - lens * dx, down - lens * dy) > _ASKEW

    return hypot(*die.lean) > _STEEPEST or 2 * sum(map(differs, others)) > len(others)
