"""Risus's table: everyone's clichés, and the fight if there is one."""

from typing import Any, Literal, Self

from pydantic import Field, field_validator

from tableside.rules.model import Model, Name, Natural, Prose
from tableside.rules.refusal import Gone
from tableside.rules.risus.pack import MOST_DICE, Dice, RisusPack
from tableside.rules.step import Step
from tableside.rules.table import Character, Foe, Table, find, replaced

SIZES = (6, 8, 10, 12, 20, 30)
SPARE_DICE = 2
NO_CLICHE = "none"
"""Stands for a cliché's id when none fits, and only the spare dice are rolled."""
CHARACTERS, FOES = "characters", "foes"

Tools = Literal["kept", "lost", "needed"]
"""Lost tools halve a cliché; if the GM rules them needed, it cannot be rolled at all."""


class Gear(Model):
    id: str
    name: Name
    dice: int = Field(default=1, ge=0, le=30)


class Cliche(Model):
    id: str
    name: Name
    rating: Dice
    lost: Natural = 0
    sides: int = 6
    double_pump: bool = False
    tools: Tools = "kept"
    gear: tuple[Gear, ...] = ()
    challenged: bool = False
    """Rolled since the last advancement."""

    @field_validator("sides")
    @classmethod
    def _is_a_die(cls, sides: int) -> int:
        if sides not in SIZES:
            raise ValueError(f"Risus has no D{sides}")
        return sides

    @property
    def dice(self) -> int:
        return max(0, self.rating - self.lost)

    @property
    def rolled(self) -> int:
        """What it rolls as things stand, for suggesting the strongest."""
        dice = (self.dice + 1) // 2 if self.tools == "lost" else self.dice
        return dice + sum(gear.dice for gear in self.gear)

    @property
    def usable(self) -> bool:
        return bool(self.dice) and self.tools != "needed"


class Cliched(Model):
    cliches: tuple[Cliche, ...] = ()

    @property
    def usable(self) -> tuple[Cliche, ...]:
        return tuple(cliche for cliche in self.cliches if cliche.usable)

    @property
    def defeated(self) -> bool:
        return any(not cliche.dice for cliche in self.cliches)

    def cliche(self, id: str) -> Cliche:
        return find(self.cliches, id, "that cliché")

    def has(self, id: str) -> Cliche | None:
        return next((cliche for cliche in self.cliches if cliche.id == id), None)


class Hero(Cliched, Character):
    hook: Prose = ""
    tale: Prose = ""
    lucky_shots: int = Field(default=0, ge=0, le=MOST_DICE)
    """For each session."""
    lucky_shots_left: int = Field(default=0, ge=0, le=MOST_DICE)
    limits_waived: bool = False


class Opponent(Cliched, Foe):
    horde: bool = False


Anyone = Hero | Opponent


class Fighter(Model):
    id: str
    """That of the character or foe."""
    side: str
    """`CHARACTERS`, `FOES`, or their own id for someone who fights alone."""
    cliche: str = ""
    """The one they last fought with."""
    inappropriate: tuple[str, ...] = ()
    spare: int = Field(default=0, ge=0, le=MOST_DICE)


class Team(Model):
    id: str
    members: tuple[str, ...]
    """The leader first."""
    doubled: bool = False
    """Someone volunteered, so the leader's next attack has double dice."""


class Fight(Model):
    name: Name
    fighters: tuple[Fighter, ...] = ()
    """In turn order."""
    bystanders: tuple[str, ...] = ()
    """Anyone else who comes into play joins the fight."""
    teams: tuple[Team, ...] = ()
    round: Natural = 1
    waiting: tuple[str, ...] = ()
    """Who has yet to attack this round, in order."""
    spare_given: bool = False
    last_winner: str = ""
    leaderless: tuple[str, ...] = ()
    """Those who have just lost their leader, and have not been asked to re-form yet."""
    avengers: tuple[str, ...] = ()
    """Those whose leader fell by volunteering: their next team starts doubled."""


class Roller(Model):
    """One person's part in a roll."""

    who: str
    cliche: str = ""
    lucky_shots: int = 0
    pump: int = 0
    gear: int | None = None
    """Extra dice, where they are not those of the cliché's own gear."""


class Side(Model):
    rollers: tuple[Roller, ...]
    led: bool = False
    """The first roller is settled as the leader."""

    @property
    def leader(self) -> Roller:
        return self.rollers[0]


class Bout(Model):
    """A roll being set up or made. To muster is to pick clichés and a leader for a new team."""

    kind: Literal["target", "single", "attack", "muster"]
    sides: tuple[Side, ...]
    """The attacker first."""
    target: int | None = None
    spare_given: bool = False
    """For a single action; a fight keeps its own."""
    on_turn: bool = False

    @property
    def in_fight(self) -> bool:
        return self.kind in ("attack", "muster")

    @property
    def rollers(self) -> tuple[Roller, ...]:
        return tuple(roller for side in self.sides for roller in side.rollers)

    def roller(self, who: str) -> Roller:
        for roller in self.rollers:
            if roller.who == who:
                return roller
        raise Gone("They have no part in this roll any more.")

    def with_roller(self, new: Roller) -> Self:
        sides = (
            side.but(rollers=tuple(new if old.who == new.who else old for old in side.rollers))
            for side in self.sides
        )
        return self.but(sides=tuple(sides))


class NoteCard(Model):
    id: str
    name: Name


class HouseRules(Model):
    pumping: bool = Field(
        default=False,
        title="Pumping and double-pump clichés",
        description="Add dice to one roll, then lose as many from the cliché.",
    )
    funky_dice: bool = Field(
        default=False,
        title="Funky Dice",
        description="Clichés are bought with points, in dice of up to thirty sides.",
    )


class RisusTable(Table[Hero, Opponent, RisusPack]):
    phase: Literal["creation", "play", "between"] = "creation"
    house_rules: HouseRules = HouseRules()
    fight: Fight | None = None
    cards: tuple[NoteCard, ...] = ()
    last_bout: Bout | None = None
    beat: Natural = 0
    """Goes up whenever the story moves on, so that a result card can tell that it is old news."""

    def moved_on(self, **changes: Any) -> Self:
        return self.but(beat=self.beat + 1, **changes)

    def with_cliches(self, who: str, cliches: tuple[Cliche, ...]) -> Self:
        return self.with_anyone(who, cliches=cliches)

    def with_cliche(self, who: str, id: str, **changes: Any) -> Self:
        one = self.anyone(who)
        return self.with_cliches(who, replaced(one.cliches, one.cliche(id).but(**changes)))

    def with_new_cliche(self, who: str, name: str, rating: int, **more: Any) -> tuple[Self, str]:
        table, id = self.new_id()
        cliche = Cliche(id=id, name=name, rating=rating, **more)
        return table.with_cliches(who, (*self.anyone(who).cliches, cliche)), id

    def sides_of(self, cliche: Cliche) -> int:
        return cliche.sides if self.house_rules.funky_dice else 6

    def double_pumps(self, cliche: Cliche) -> bool:
        return cliche.double_pump and self.house_rules.pumping

    def written(self, cliche: Cliche, dice: int | None = None) -> str:
        """`Viking (4)`, `Sorcerer [3]`, `Titan (2D10)`: at its present dice unless told."""
        sides = self.sides_of(cliche)
        rating = f"{cliche.dice if dice is None else dice}" + f"D{sides}" * (sides != 6)
        return f"{cliche.name} " + (f"[{rating}]" if self.double_pumps(cliche) else f"({rating})")

    @property
    def fighting(self) -> Fight:
        if self.fight is None:
            raise Gone("There is no fight.")
        return self.fight

    def fighter(self, who: str) -> Fighter:
        return find(self.fighting.fighters, who, "that fighter")

    def with_fight(self, **changes: Any) -> Self:
        return self.but(fight=self.fighting.but(**changes))

    def with_fighter(self, who: str, **changes: Any) -> Self:
        return self.with_fight(
            fighters=replaced(self.fighting.fighters, self.fighter(who).but(**changes))
        )


RisusStep = Step[RisusTable]
