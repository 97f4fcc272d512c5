"""What has been declared of a task or a cast."""

from typing import Annotated, Literal, Self

from pydantic import Field

from tableside.rules.engine.model import Model, Name, Natural, Prose
from tableside.rules.games.drd.pack import Category, Chart, Level

MOST_SCORE = 99
MOST_RISK_DICE = 99

Score = Annotated[int, Field(ge=-MOST_SCORE, le=MOST_SCORE)]
TaskKind = Literal["task", "attack", "fend-off", "risk"]
EnergySource = Literal["muscle", "ash", "outside"]


class Attempt(Model):
    abilities: tuple[str, ...] = ()
    """One or two ids, which may be the same."""
    bonus: Score = 0
    """For gear and circumstance."""
    resolution_class: Natural = 0
    """A task against an enemy takes that enemy's Class instead, and a cast the higher one."""
    enemy: str = ""


class Task(Attempt):
    kind: TaskKind = "task"
    """A "risk" is Risk Dice with nothing to succeed at."""
    who: tuple[str, ...] = ()
    risk_dice: int = Field(default=0, ge=0, le=MOST_RISK_DICE)


class Maintained(Model):
    id: str
    name: Name
    caster: str
    note: Prose = ""


class Energy(Model):
    """One step of making energy."""

    source: EnergySource
    amount: Natural
    risk_dice: tuple[int, ...] = ()
    strain: Natural = 0
    vials: Natural = 0
    story: tuple[str, ...] = ()
    """The lines that its harm put in the story, in case it is overruled."""
    threatened: tuple[Maintained, ...] = ()
    """The casts that its Strain may have broken, for the same reason."""


class Cast(Attempt):
    caster: str
    chart: str = ""
    """Empty when the GM sets the Class."""
    levels: dict[str, str] = {}
    """The level picked, by category. Both go by name."""
    energy: tuple[Energy, ...] = ()

    def level_in(self, category: Category) -> Level | None:
        picked = self.levels.get(category.name)
        return next((level for level in category.levels if level.name == picked), None)

    def open_category(self, chart: Chart) -> Category | None:
        return next((c for c in chart.categories if not self.level_in(c)), None)

    def picked(self, chart: Chart) -> tuple[Level, ...]:
        return tuple(filter(None, map(self.level_in, chart.categories)))

    def rated(self, chart: Chart) -> Self:
        return self.but(resolution_class=sum(x.resolution_class for x in self.picked(chart)))

    @property
    def energy_made(self) -> int:
        return sum(step.amount for step in self.energy)

    @property
    def lasting_energy(self) -> int:
        """Ash is gone at once; the rest can keep a cast going."""
        return sum(step.amount for step in self.energy if step.source != "ash")

    @property
    def risk_dice(self) -> tuple[int, ...]:
        return tuple(face for step in self.energy for face in step.risk_dice)

    @property
    def did_harm(self) -> bool:
        return any(step.story or step.strain or step.vials > 1 for step in self.energy)
