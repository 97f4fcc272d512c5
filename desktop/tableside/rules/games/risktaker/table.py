"""RiskTaker's table: the heroes, the Threat, the Traits and whose turn it is."""

from typing import Literal, Self

from pydantic import Field, model_validator

from tableside.rules.common.turns import TurnTable
from tableside.rules.engine.event import Moment
from tableside.rules.engine.look import Look
from tableside.rules.engine.model import FieldOf, Model, Name, Natural, Prose
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Step
from tableside.rules.engine.table import Character, Foe, lookup, replaced
from tableside.rules.games.risktaker.pack import Effect, Risk, RiskTakerPack

THREAT_PER_PLAYER = 5
POWER_USES = 3
MOST_TROUBLES = 12


class Skill(Model):
    id: str
    name: Name
    points: Natural = 0
    learned: bool = False


class Power(Model):
    id: str
    name: Name
    uses: int = Field(default=POWER_USES, ge=0, le=POWER_USES)


class CustomEffect(Model):
    id: str
    name: Name
    trait: Name
    look: Look = Look()

    @property
    def effect(self) -> Effect:
        text = f"Puts the Trait “{self.trait}” on the table."
        return Effect(id=self.id, title=self.name, text=text, emblem=self.look.emblem, traits=1)


class Hero(Character):
    signature: str = ""
    budget: Natural = 0
    damage: Natural = 0
    exhaustion: Natural = 0
    skills: tuple[Skill, ...] = ()
    powers: tuple[Power, ...] = ()
    custom_effects: tuple[CustomEffect, ...] = ()
    power_points: Natural = 0
    played: bool = False
    """Has been part of this session's Scene."""
    effects_this_round: Natural = 0
    last_round_roll: Natural = 0
    """Counts up across the table, so the lowest rolled least recently."""
    aim: str = ""
    """The trouble that they last aimed at."""

    @property
    def learned_skills(self) -> tuple[Skill, ...]:
        return tuple(skill for skill in self.skills if skill.learned)

    @property
    def points_to_learn(self) -> int:
        return len(self.learned_skills) + 3

    def rested(self) -> Self:
        """As any session finds them, even the second part of a Scene."""
        powers = tuple(power.but(uses=POWER_USES) for power in self.powers)
        return self.but(exhaustion=0, powers=powers, played=False, effects_this_round=0)


class Trait(Model):
    id: str
    name: Name
    maker: Prose = ""


class Trouble(Model):
    """With no Threat left it is beaten, and stays in the story."""

    id: str
    name: Name
    note: Prose = ""
    threat: Natural = 0
    start: Natural = 0
    to_save: bool = False
    look: Look = Look()

    @property
    def called(self) -> str:
        """Its name in mid-sentence."""
        article, space, rest = self.name.partition(" ")
        common = space and article in ("A", "An", "The", "Its", "More")
        return f"{article.lower()} {rest}" if common else self.name


class Relationship(Model):
    """It exists once a pair has been offered its rolls, even if they declined."""

    id: str
    pair: tuple[str, str]
    opinions: dict[str, Prose]
    """How each of the pair sees the other, by the id of the one who sees."""
    connection: Prose = ""
    meaning: Prose = ""
    """What the two of them settled on, in their own words."""


class HouseRules(Model):
    powers: bool = Field(default=True, title="Play with Powers")
    custom_effects: bool = Field(default=True, title="Play with Custom Effects")
    round_roll_when_unhurt: bool = Field(
        default=True, title="End-of-round roll even when nobody is hurt"
    )
    damage_carries_over: bool = Field(default=False, title="Damage carries over between sessions")


class RiskTakerTable(TurnTable[Hero, Foe, RiskTakerPack]):
    has_gm = False

    phase: Literal["creation", "setup", "scene", "between"] = "creation"
    house_rules: HouseRules = HouseRules()
    full_creation: bool = False
    scene: Name = "The Scene"
    premise: Prose = ""
    part: int = 1
    """Above 1 for a Scene that was taken up from an earlier session."""
    threat: Natural = 0
    """All of it: what lies on the troubles, and what lies loose."""
    threat_at_start: Natural = 0
    troubles: tuple[Trouble, ...] = ()
    aimed: tuple[str, ...] = ()
    """The troubles that have been aimed at, the latest first."""
    traits: tuple[Trait, ...] = ()
    relationships: tuple[Relationship, ...] = ()
    round: Natural = 0
    starter: str = ""
    waiting: tuple[str, ...] = ()
    """Who has yet to take a turn this round, in order."""
    starters_used: Natural = 0
    won: bool = False
    last_blow: Moment | None = None

    @model_validator(mode="after")
    def _troubles_hold_no_more_than_the_threat(self) -> Self:
        if self.loose < 0:
            raise ValueError("the troubles would hold more than all of the Threat")
        return self

    @property
    def loose(self) -> int:
        return self.threat - sum(trouble.threat for trouble in self.troubles)

    @property
    def scene_is_laid_out(self) -> bool:
        """Whether there is more to show than a title, before The Scene begins."""
        return bool(self.troubles or self.premise or self.part > 1)

    @property
    def unbeaten(self) -> tuple[Trouble, ...]:
        return tuple(trouble for trouble in self.troubles if trouble.threat)

    @property
    def turn_takers(self) -> tuple[str, ...]:
        here = {hero.id for hero in self.present if self.phase == "scene"}
        return tuple(id for id in self.clockwise if id in here)

    @property
    def clockwise(self) -> tuple[str, ...]:
        """Every seat, from whoever starts each round."""
        ids = [hero.id for hero in self.characters]
        first = ids.index(self.starter) if self.starter in ids else 0
        return (*ids[first:], *ids[:first])

    @property
    def most_damaged(self) -> tuple[Hero, ...]:
        """Who faces the end-of-round roll."""
        most = max((hero.damage for hero in self.present), default=0)
        if not self.threat or not (most or self.house_rules.round_roll_when_unhurt):
            return ()
        return tuple(hero for hero in self.present if hero.damage == most)

    def in_scene(self, id: str) -> Hero:
        if self.phase != "scene":
            raise Gone("The Scene is over.")
        return self.at_table(id)

    def acting(self, id: str) -> Hero:
        hero = self.in_scene(id)
        if self.next_up[:1] != (id,):
            raise Gone(f"It is no longer {hero.name}'s turn.")
        return hero

    def signature_of(self, hero: Hero) -> Risk | None:
        return lookup(self.pack.risks, hero.signature)

    def powers_of(self, hero: Hero) -> tuple[Power, ...]:
        return hero.powers if self.house_rules.powers else ()

    def customs_of(self, hero: Hero) -> tuple[CustomEffect, ...]:
        return hero.custom_effects if self.house_rules.custom_effects else ()

    def effects_for(self, hero: Hero) -> tuple[Effect, ...]:
        return (*self.pack.effects, *(custom.effect for custom in self.customs_of(hero)))

    def relationship(self, one: str, other: str) -> Relationship | None:
        return next((r for r in self.relationships if set(r.pair) == {one, other}), None)

    def with_relationship(self, one: str, other: str, **changes: FieldOf[Relationship]) -> Self:
        if known := self.relationship(one, other):
            return self.but(relationships=replaced(self.relationships, known.but(**changes)))
        table, id = self.new_id()
        new = Relationship(id=id, pair=(one, other), opinions={one: "", other: ""})
        return table.but(relationships=(*table.relationships, new.but(**changes)))

    def with_trait(self, name: str, maker: str = "") -> Self:
        table, id = self.new_id()
        return table.but(traits=(*self.traits, Trait(id=id, name=name, maker=maker)))


RiskTakerStep = Step[RiskTakerTable]
