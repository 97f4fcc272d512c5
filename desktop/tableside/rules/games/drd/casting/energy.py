"""Making energy for a cast, one step at a time, until it is released. No 2D4 are rolled."""

from collections.abc import Mapping
from dataclasses import replace

from tableside.rules.common.results import OVERRULE, overrulable
from tableside.rules.engine.event import Event, noted, tallies
from tableside.rules.engine.prompt import (
    Amount,
    Answer,
    Choose,
    Number,
    Numbers,
    Option,
    Prompt,
    Roll,
    SideAction,
    Total,
    Working,
)
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import counted
from tableside.rules.games.drd.attempt import MOST_RISK_DICE, MOST_SCORE, Cast, Energy
from tableside.rules.games.drd.casting.release import released, without_harm
from tableside.rules.games.drd.casting.working import CastStep, chart_listing, short_by, so_far
from tableside.rules.games.drd.harm.concentration import hold_checks
from tableside.rules.games.drd.harm.enemies import enemy_options
from tableside.rules.games.drd.harm.results import what_is_overruled
from tableside.rules.games.drd.harm.strain import strained
from tableside.rules.games.drd.pack import MOST_CLASS
from tableside.rules.games.drd.resolution import odds
from tableside.rules.games.drd.resolution.picking import PickAbilities
from tableside.rules.games.drd.resolution.wording import risk_dice
from tableside.rules.games.drd.table import LOST, DrdStep, DrdTable, Hero

SIXES = {
    "muscle": "A 1 or a 6 is Strain.",
    "ash": "A 1 is Strain, and a 6 burns a second vial.",
    "outside": "Each 1 is Strain, and each 6 harms the source.",
}
SOURCES = {"muscle": "muscle", "ash": "ash", "outside": "an outside source"}


class PowerCast(CastStep, kind="drd.PowerCast"):
    """Comes back after each step of energy, until the cast works or fails."""

    topic = "energy"

    just_made: bool = False
    """Energy has just been made, so a cast that has enough goes off, whatever that cost."""

    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        cast = self.cast
        hero = table.at_table(cast.caster) if cast.energy else table.actor(cast.caster)
        short = short_by(table, cast)
        if hero.out or (short <= 0 and self.just_made):
            return Release(cast=cast, success=short <= 0).ask(table)
        options = self._sources(hero) if short > 0 else (Option("release", "Release the cast"),)
        stop = Option("stop", "Stop short", self._price_of_stopping(), number=0, grave=True)
        last = cast.energy[-1] if cast.energy else None
        aim = [SideAction("aim", "F", "Aim at an enemy")] if table.standing else []
        return Choose(
            title=f"{hero.name}, make energy?" if short > 0 else f"{hero.name}, you have enough",
            who=hero.id,
            note=_what_it_cost(last) if last else "",
            tip="GM: S adds more." if last and last.strain else "",
            options=(*options, stop) if short > 0 else options,
            chosen=(options[0].id,),
            confirm="Go",
            side_actions=(
                *aim,
                SideAction("abilities", "W", "Ability"),
                SideAction("bonus", "B", "Bonus"),
            ),
            working=so_far(table, cast),
            preview=lambda picks: self._preview(table, hero, picks),
            reference=chart_listing(table, cast),
        )

    def _sources(self, hero: Hero) -> tuple[Option, ...]:
        ash = f"Ash or sugar ({counted(hero.vials, 'vial')})"
        empty = "" if hero.vials else f"{hero.name} has no vials left."
        sources = (
            Option("muscle", "Muscle", f"+{odds.MUSCLE}, a Risk Die", key="M", emblem="biceps"),
            Option(
                "ash", ash, "+D4, a Risk Die", key="A", refusal=empty, emblem="round-bottom-flask"
            ),
            Option(
                "outside", "An outside source", "the GM's terms", key="O", emblem="lightning-arc"
            ),
        )
        return tuple(replace(source, note=SIXES[source.id]) for source in sources)

    def _price_of_stopping(self) -> str:
        grave = len(self.cast.risk_dice) >= odds.CATASTROPHIC_DICE
        return "a catastrophe" if grave else "the cast fails"

    def _preview(self, table: DrdTable, hero: Hero, picks: tuple[str, ...]) -> Working:
        working, short = so_far(table, self.cast), short_by(table, self.cast)
        if picks == ("muscle",):
            return replace(working, odds=odds.muscle_odds(short, hero.strain))
        if picks == ("ash",):
            return replace(working, odds=odds.ash_odds(short, hero.strain, hero.vials))
        return working

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        cast, choice = self.cast, answer.side_action or answer.pick
        if choice in ("release", "stop"):
            return Release(cast=cast, success=choice == "release").ask(table)
        steps: dict[str, DrdStep] = {
            "abilities": ChooseCastAbility(cast=cast),
            "aim": AimCast(cast=cast),
            "bonus": SetCastBonus(cast=cast),
            "muscle": RollEnergyRisk(cast=cast, making=Energy(source="muscle", amount=odds.MUSCLE)),
            "ash": BurnAsh(cast=cast),
            "outside": TapSource(cast=cast),
        }
        return Outcome(table, then=[steps[choice]])


def _what_it_cost(step: Energy) -> str:
    sentences = [f"That made {step.amount} energy."]
    if step.vials > 1:
        sentences.append("It burnt a second vial.")
    if step.source == "outside" and 6 in step.risk_dice:
        sentences.append("It harmed the source.")
    if step.strain:
        sentences.append(f"It cost {step.strain} Strain.")
    return " ".join(sentences)


class AimCast(CastStep, kind="drd.AimCast"):
    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        hero, options = table.at_table(self.cast.caster), enemy_options(table)
        if len(options) == 1 and not self.cast.enemy:
            return self.answer(table, Answer(picks=(options[0].id,)))
        return Choose(
            title=f"{hero.name}, whom do you aim at?",
            who=hero.id,
            note="The higher Class counts: the cast's, or the enemy's.",
            options=options,
            side_actions=(SideAction("nobody", "F", "At nobody"),),
            preview=lambda picks: so_far(table, self.cast.but(enemy="".join(picks))),
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        cast = self.cast.but(enemy="" if answer.side_action else answer.pick)
        return Outcome(table, then=[PowerCast(cast=cast)])


class ChooseCastAbility(PickAbilities, CastStep, kind="drd.ChooseCastAbility"):
    def heroes(self, table: DrdTable) -> tuple[Hero, ...]:
        return (table.at_table(self.cast.caster),)

    def so_far(self) -> Cast:
        return self.cast

    def then(self, abilities: tuple[str, ...]) -> DrdStep:
        return PowerCast(cast=self.cast.but(abilities=abilities))


class SetCastBonus(CastStep, kind="drd.SetCastBonus"):
    def ask(self, table: DrdTable) -> Prompt:
        table.character(self.cast.caster)
        return Number(
            title="GM, what do gear and circumstance add?",
            least=-MOST_SCORE,
            most=MOST_SCORE,
            default=self.cast.bonus,
            preview=lambda bonus: so_far(table, self.cast.but(bonus=bonus)),
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        return Outcome(table, then=[PowerCast(cast=self.cast.but(bonus=answer.number))])


class BurnAsh(CastStep, kind="drd.BurnAsh"):
    topic = "energy"

    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        hero = table.at_table(self.cast.caster)
        if hero.out or not hero.vials:
            return Outcome(table, then=[PowerCast(cast=self.cast)])
        return Roll(
            title=f"{hero.name}, roll a D4 for the ash",
            who=hero.id,
            note="It uses one vial. The Risk Die comes next.",
            count=1,
            sides=4,
            total=Total.of(1, 4),
            working=so_far(table, self.cast),
            reference=chart_listing(table, self.cast),
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        hero = table.character(self.cast.caster)
        table = table.with_character(hero.id, vials=hero.vials - 1)
        making = Energy(source="ash", amount=answer.sum, vials=1)
        return Outcome(table, then=[RollEnergyRisk(cast=self.cast, making=making)])


class TapSource(CastStep, kind="drd.TapSource"):
    topic = "energy"

    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        hero, short = table.at_table(self.cast.caster), short_by(table, self.cast)
        if hero.out:
            return Outcome(table, then=[PowerCast(cast=self.cast)])
        told = self.cast.but(enemy="") if table.keeps_numbers(self.cast.enemy) else self.cast
        enough = min(MOST_CLASS, max(1, short_by(table, told)))

        def preview(numbers: Mapping[str, int]) -> Working:
            making = Energy(source="outside", amount=numbers["energy"])
            cast = self.cast.but(energy=(*self.cast.energy, making))
            chances = odds.outside_odds(short, hero.strain, making.amount, numbers["risk"])
            return replace(so_far(table, cast), odds=chances)

        return Numbers(
            title="GM, what does the source give?",
            note=SIXES["outside"],
            amounts=(
                Amount("energy", "Energy", enough, least=1, most=MOST_CLASS),
                Amount("risk", "Risk Dice", 1, most=MOST_RISK_DICE),
            ),
            preview=preview,
            reference=chart_listing(table, self.cast),
            confirm="Draw on it",
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        making = Energy(source="outside", amount=answer.numbers["energy"])
        step = RollEnergyRisk(cast=self.cast, making=making, count=answer.numbers["risk"])
        return Outcome(table, then=[step])


class RollEnergyRisk(CastStep, kind="drd.RollEnergyRisk"):
    topic = "energy"

    making: Energy
    count: int = 1

    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        hero, source = table.at_table(self.cast.caster), self.making.source
        if not self.count:
            return self.answer(table, Answer())
        cast = self.cast.but(energy=(*self.cast.energy, self.making))
        chances = odds.risk_odds(self.count, hero.strain, six_strains=source == "muscle")
        working = so_far(table, cast)
        for_room = working.for_room and replace(working.for_room, odds=chances)
        return Roll(
            title=f"{hero.name}, roll {risk_dice(self.count)} (D6)",
            who=hero.id,
            note=SIXES[source],
            count=self.count,
            working=replace(working, odds=chances, for_room=for_room),
            reference=chart_listing(table, cast),
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        hero, step = table.character(self.cast.caster), self.making
        sixes = answer.faces.count(6)
        strain = answer.faces.count(1) + (sixes if step.source == "muscle" else 0)
        strain = min(strain, LOST - hero.strain)  # an overruling gives back this much
        made = f"{hero.name} made {step.amount} energy from {SOURCES[step.source]}."
        events = [
            Event(text=made, kind="note", who=hero.id, tallies=tallies(hero.id, energy=step.amount))
        ]
        if sixes and step.source == "ash" and hero.vials:
            table = table.with_character(hero.id, vials=hero.vials - 1)
            step = step.but(vials=step.vials + 1)
            events.append(noted(f"{hero.name}'s ash burnt a second vial."))
        if sixes and step.source == "outside":
            events.append(Event(text=f"{hero.name}'s cast harmed its source.", who=hero.id))
        table, taken = strained(table, hero.id, strain)
        story = tuple(event.text for event in (*events, *taken) if event.kind == "story")
        threatened = table.kept_up_by(hero.id) if taken else ()
        step = step.but(risk_dice=answer.faces, strain=strain, story=story, threatened=threatened)
        then = PowerCast(cast=self.cast.but(energy=(*self.cast.energy, step)), just_made=True)
        holds = hold_checks(table, hero.id) if taken else []
        return Outcome(table, [*events, *taken], [*holds, then])


class Release(CastStep, kind="drd.Release"):
    success: bool

    def ask(self, table: DrdTable) -> Outcome[DrdTable]:
        outcome = released(table, self.cast, success=self.success)
        if self.cast.did_harm:
            return overrulable(table, outcome, OVERRULE.label, OverruleCast(held=self))
        return overrulable(table, outcome, self.other_way, self.but(success=not self.success))

    @property
    def other_way(self) -> str:
        return "It fails after all" if self.success else "Let it work"


class OverruleCast(DrdStep, kind="drd.OverruleCast"):
    topic = "results"

    held: Release

    def ask(self, table: DrdTable) -> Prompt:
        table.character(self.held.cast.caster)
        return what_is_overruled(self.held.other_way)

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        cast, success = self.held.cast, self.held.success == (answer.pick == "harm")
        if answer.pick == "verdict":
            return Outcome(table, then=[Release(cast=cast, success=success)])
        fell_short = table.character(cast.caster).out and short_by(table, cast) > 0
        table, cast, said = without_harm(table, cast)
        if fell_short and answer.pick == "harm" and not success:  # nobody chose to give up
            return Outcome(table, [said], [PowerCast(cast=cast)])
        return Outcome(table, [said], [Release(cast=cast, success=success)])
