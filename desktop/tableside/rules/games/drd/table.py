"""DRD's table: the characters, their enemies and the casts being maintained."""

from typing import Literal, Self

from pydantic import Field

from tableside.rules.common.phrases import Said, phrased
from tableside.rules.engine.model import Model, Name, Natural, Prose
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Step
from tableside.rules.engine.table import Character, Foe, Table, lookup
from tableside.rules.games.drd.attempt import Attempt, Cast, Maintained, Score, Task
from tableside.rules.games.drd.pack import MOST_CLASS, Ability, Chart, DrdPack, Occasion

INCAPACITATED = 4
LOST = 5
VIALS = 10
VIALS_WITH_PACK = 15
MOST_VIALS = 999
MOST_SHIFT = 3
MOST_HITS = 20
MOST_WOUNDS = 8


class LegendaryAct(Model):
    id: str
    session: Natural
    text: Prose
    reward: Prose = ""


class Wound(Model):
    id: str
    name: Name


class Hero(Character):
    abilities: dict[str, Score] = {}
    """By the Ability's id. One that is missing is 0."""
    strain: int = Field(default=0, ge=0, le=LOST)
    wounds: tuple[Wound, ...] = Field(default=(), max_length=MOST_WOUNDS)
    vials: int = Field(default=0, ge=0, le=MOST_VIALS)
    has_pack: bool = False
    casts: tuple[Chart, ...] = ()
    """The sheet's own copies, for when the pack lacks them. Read them by `casts_of`."""
    legendary_acts: tuple[LegendaryAct, ...] = ()
    gear: Prose = ""

    @property
    def vial_limit(self) -> int:
        return VIALS_WITH_PACK if self.has_pack else VIALS

    @property
    def out(self) -> str:
        """Why they cannot act, if they cannot."""
        if self.strain >= LOST:
            return "lost"
        return "incapacitated" if self.strain >= INCAPACITATED else ""

    def score(self, ability: str) -> int:
        return self.abilities.get(ability, 0)


class Enemy(Foe):
    in_the_open = ("shift", "defeated")

    base: int = Field(ge=0, le=MOST_CLASS)
    shift: int = Field(default=0, ge=-MOST_SHIFT, le=MOST_SHIFT)
    """For what it is using, and its situation."""
    defeated: bool = False
    hits: int = Field(default=0, ge=0, le=MOST_HITS)
    """How many it can take. At 0 the GM says when it is defeated."""
    hits_taken: Natural = 0

    @property
    def resolution_class(self) -> int:
        return self.base + self.shift


class HouseRules(Model):
    equalling_is_enough: bool = Field(
        default=False,
        title="Equalling the Class is enough",
        description="By the book, you must surpass it.",
    )


class DrdTable(Table[Hero, Enemy, DrdPack]):
    foes_roll = False

    phase: Literal["creation", "play", "between"] = "creation"
    house_rules: HouseRules = HouseRules()
    scene: Prose = ""
    maintained: tuple[Maintained, ...] = ()
    last: Task | Cast | None = None
    """The exchange that one key repeats."""
    results: Natural = 0
    """How many tasks have been settled. It turns over the ideas for collateral damage."""
    won_at: int | None = None
    """`results` when the last enemy fell. The victory is on show until the next."""

    @property
    def standing(self) -> tuple[Enemy, ...]:
        return tuple(enemy for enemy in self.revealed_foes if not enemy.defeated)

    @property
    def kept_up(self) -> tuple[Maintained, ...]:
        """The maintained casts whose casters are still in the campaign."""
        seated = {hero.id for hero in self.characters}
        return tuple(card for card in self.maintained if card.caster in seated)

    def kept_up_by(self, caster: str) -> tuple[Maintained, ...]:
        return tuple(card for card in self.maintained if card.caster == caster)

    def is_won(self, at: int | None) -> bool:
        """Whether every enemy is down, with no result since there had been so many."""
        return at == self.results and bool(self.revealed_foes) and not self.standing

    def actor(self, id: str) -> Hero:
        hero = self.at_table(id)
        if hero.out:
            raise Gone(f"{hero.name} is {hero.out}.")
        return hero

    def said(self, when: Occasion, who: str, other: str = "") -> Said:
        return phrased(self.pack.phrases, when, who, other)

    def opponent(self, id: str) -> Enemy:
        enemy = self.foe(id)
        if enemy.defeated:
            raise Gone(f"{enemy.name} is defeated.")
        return enemy

    def cleared(self) -> Self:
        """Without the defeated, and with nothing left to repeat."""
        return self.but(foes=tuple(e for e in self.foes if e.hidden or not e.defeated), last=None)

    def casts_of(self, hero: Hero) -> tuple[Chart, ...]:
        in_pack = {chart.id: chart for chart in self.pack.charts}
        return tuple(in_pack.get(chart.id, chart) for chart in hero.casts)

    def abilities_of(self, attempt: Attempt) -> tuple[Ability, ...]:
        in_pack = {ability.id: ability for ability in self.pack.abilities}
        return tuple(in_pack[id] for id in attempt.abilities if id in in_pack)

    def resolution_ability(self, hero: Hero, attempt: Attempt) -> int:
        return sum(hero.score(a.id) for a in self.abilities_of(attempt)) + attempt.bonus

    def target_of(self, cast: Cast) -> Enemy | None:
        """A cast whose enemy has fallen or gone goes on unaimed, so that no energy is lost."""
        return lookup(self.standing, cast.enemy)

    def class_of(self, attempt: Attempt) -> int:
        if isinstance(attempt, Cast):
            enemy = self.target_of(attempt)
            return max(attempt.resolution_class, enemy.resolution_class if enemy else 0)
        if attempt.enemy:
            return self.opponent(attempt.enemy).resolution_class
        return attempt.resolution_class

    def to_reach(self, resolution_class: int) -> int:
        """The lowest total that succeeds."""
        return resolution_class + (not self.house_rules.equalling_is_enough)


DrdStep = Step[DrdTable]
