"""The Risk/Effect table and the story prompts."""

from collections import Counter
from typing import Annotated

from pydantic import Field, field_validator

from tableside.rules.engine.look import Backdrop, Emblem
from tableside.rules.engine.model import Model, Name
from tableside.rules.engine.pack import Key, Line, Names, OptionalLine, Pack, check_distinct
from tableside.rules.engine.prompt import Listing, Option, Row
from tableside.rules.engine.words import listed, signed

CODES = frozenset(10 * tens + ones for tens in range(1, 7) for ones in range(1, 7) if tens != ones)
SUGGESTED = "Suggestions, so that nobody has to type."

Change = Annotated[int, Field(ge=-9, le=9, strict=True)]
Gain = Annotated[int, Field(ge=0, le=3, strict=True)]
SixLines = Annotated[tuple[Name, ...], Field(min_length=6, max_length=6)]


class Consequence(Model):
    """An Effect or a Risk, with what it does to the table."""

    id: Key
    title: Name
    text: Line
    emblem: Emblem = ""
    threat: Change = Field(default=0, description="Added to the pool; below 0 takes tokens away.")
    damage: Change = Field(default=0, description="Damage to whoever acts.")
    harm: Gain = Field(default=0, description="Damage to another hero, if that is who it hits.")
    healing: Gain = Field(default=0, description="Damage taken off a hero of the player's choice.")
    exhaustion: Gain = Field(default=0, description="Added to the hero's next Risk Chance.")
    skill_points: Gain = Field(default=0, description="Each goes to a Skill that fits.")
    traits: Gain = Field(default=0, description="New Trait cards for the table.")

    @property
    def mechanics(self) -> str:
        parts = (
            (self.threat, "Threat"),
            (self.damage - self.healing, "Damage"),
            (self.harm, "Damage to a PC"),
            (self.exhaustion, "Risk Chance"),
            (self.skill_points, "Skill Point"),
            (self.traits, "Trait"),
        )
        return ", ".join(f"{signed(amount)} {what}" for amount, what in parts if amount)

    @property
    def option(self) -> Option:
        return Option(self.id, self.title, self.mechanics, self.text, emblem=self.emblem)


class Effect(Consequence):
    pass


class Risk(Consequence):
    codes: tuple[int, ...] = Field(
        default=(), description="The tens-and-ones rolls that give it. Each roll has one Risk."
    )

    @field_validator("codes")
    @classmethod
    def _can_be_rolled(cls, codes: tuple[int, ...]) -> tuple[int, ...]:
        if strange := sorted(set(codes) - CODES):
            raise ValueError(f"a code is two different digits from 1 to 6, not {listed(strange)}")
        return codes


class Phrase(Model):
    """How an Effect or a Risk reads in a sentence."""

    title: Name = Field(
        description="The title of the Effect or Risk. Reword that, and it is used instead."
    )
    told: Line = Field(description="On the Tell it card: you land a blow.")
    against: OptionalLine = Field(default="", description="Aimed at a foe: you hit {trouble}.")
    saving: OptionalLine = Field(
        default="", description="Aimed at a {trouble} that is to be saved."
    )
    past: Line = Field(description="In the chronicle, after the hero's name: landed a blow.")


class TroubleIdea(Model):
    name: Name
    note: OptionalLine = ""
    emblem: Emblem = ""
    to_save: bool = Field(default=False, description="People or a place in danger, not a foe.")


class SceneIdea(Model):
    title: Name
    text: Line
    backdrop: Backdrop = ""
    troubles: tuple[TroubleIdea, ...] = Field(default=(), max_length=6)


class RiskTakerPack(Pack):
    effects: tuple[Effect, ...] = Field(min_length=1, max_length=30)
    risks: tuple[Risk, ...] = Field(min_length=6, max_length=30)
    """Six at least, so that any number of Risk Points can be spent exactly."""
    opinions: SixLines = Field(description="How one hero sees another, for a D6 from 1 to 6.")
    connections: SixLines = Field(description="What ties two heroes, for a D6 from 1 to 6.")
    scenes: tuple[SceneIdea, ...] = Field(min_length=1, max_length=200, title="Scene ideas")
    starters: tuple[Line, ...] = Field(
        min_length=1,
        max_length=200,
        description="Ways into an Exposition. {you} and {them} stand for the characters.",
    )
    epilogues: tuple[Line, ...] = Field(
        min_length=1, max_length=5, description="Questions for the end of a session."
    )
    names: Names = Field(description=SUGGESTED)
    skills: Names = Field(description=SUGGESTED)
    powers: Names = Field(description=SUGGESTED)
    traits: Names = Field(description=SUGGESTED)
    troubles: Names = Field(default=("More trouble",), description=SUGGESTED)
    phrases: tuple[Phrase, ...] = Field(default=(), max_length=200)

    @field_validator("effects", "risks")
    @classmethod
    def _ids_differ(cls, rows: tuple[Consequence, ...]) -> tuple[Consequence, ...]:
        check_distinct("have the id", (row.id for row in rows))
        return rows

    @field_validator("risks")
    @classmethod
    def _each_roll_has_one_risk(cls, risks: tuple[Risk, ...]) -> tuple[Risk, ...]:
        codes = Counter(code for risk in risks for code in risk.codes)
        if shared := sorted(code for code, n in codes.items() if n > 1):
            owners = listed(f"“{risk.title}”" for risk in risks if shared[0] in risk.codes)
            raise ValueError(f"the code {shared[0]} is given more than once, to {owners}")
        if missing := sorted(CODES - codes.keys()):
            raise ValueError(f"no Risk has the code {listed(missing, 'or')}")
        return risks

    @property
    def risks_by_code(self) -> Listing:
        return Listing("", tuple(Row(r.title, " ".join(map(str, r.codes))) for r in self.risks))

    def phrase_for(self, consequence: Consequence) -> Phrase | None:
        return next((phrase for phrase in self.phrases if phrase.title == consequence.title), None)

    def idea_called(self, title: str) -> SceneIdea | None:
        return next((i for i in self.scenes if i.title.casefold() == title.casefold()), None)

    def risk_at(self, tens: int, ones: int) -> Risk:
        return next(risk for risk in self.risks if 10 * tens + ones in risk.codes)
