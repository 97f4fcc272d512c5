"""The rolls that may improve clichés after an adventure."""

from dataclasses import replace
from fractions import Fraction

from tableside.rules.common.results import OVERRULE, TellIt, overrulable, overruled
from tableside.rules.engine.event import Event
from tableside.rules.engine.prompt import (
    Answer,
    Choose,
    Odds,
    Option,
    Prompt,
    Roll,
    Row,
    ShownDie,
    Working,
)
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Outcome
from tableside.rules.games.risus.characters.cliche_line import rated_cliches
from tableside.rules.games.risus.characters.new_cliches import naming_cliche
from tableside.rules.games.risus.characters.recovery import HandBack
from tableside.rules.games.risus.cliche import SIZES, Cliche
from tableside.rules.games.risus.fights.fight import at_peace
from tableside.rules.games.risus.table import RisusStep, RisusTable

NO_DIE = replace(OVERRULE, label="No die after all")


class EndAdventure(RisusStep, kind="risus.EndAdventure"):
    def ask(self, table: RisusTable) -> Outcome[RisusTable]:
        then = [*(PickChallenged(who=hero.id) for hero in table.present), HandBack(if_any=True)]
        return Outcome(at_peace(table), ["The adventure was over."], then, name="Advancement")


class PickChallenged(RisusStep, kind="risus.PickChallenged"):
    topic = "advancement"

    who: str

    def ask(self, table: RisusTable) -> Prompt | Outcome[RisusTable]:
        hero = table.at_table(self.who)
        if not hero.cliches:
            return Outcome(table)
        return Choose(
            title=f"{hero.name}, which clichés were challenged?",
            who=hero.id,
            note="Each is rolled at its full rating. If every die is even, you earn one more.",
            options=tuple(
                Option(
                    c.id,
                    table.written(c, c.rating),
                    "rolled this adventure" if c.challenged else "",
                )
                for c in hero.cliches
            ),
            least=0,
            most=len(hero.cliches),
            chosen=tuple(cliche.id for cliche in hero.cliches if cliche.challenged),
            confirm="Roll these",
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        rested = tuple(c.but(challenged=False) for c in table.character(self.who).cliches)
        rolls = [RollToImprove(who=self.who, cliche=id) for id in answer.picks]
        return Outcome(table.with_anyone(self.who, cliches=rested), then=rolls)


class ClicheStep(RisusStep):
    topic = "advancement"

    who: str
    cliche: str
    dice: tuple[ShownDie, ...] = ()


class RollToImprove(ClicheStep, kind="risus.RollToImprove"):
    def ask(self, table: RisusTable) -> Prompt:
        hero = table.at_table(self.who)
        cliche = hero.cliche(self.cliche)
        odds = Odds.either("Odds", "earn", "miss", Fraction(1, 2**cliche.rating))
        return Roll(
            title=f"{hero.name}, roll {cliche.rating}D{table.sides_of(cliche)} for {cliche.name}",
            who=hero.id,
            count=cliche.rating,
            sides=table.sides_of(cliche),
            working=Working("All even earns a die", odds=odds),
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        hero = table.character(self.who)
        cliche = hero.cliche(self.cliche)
        sides = table.sides_of(cliche)
        dice = tuple(
            ShownDie(n, sides, "dropped" if n % 2 else "counts") for n in answer.faces[:10]
        )
        improve = Improve(who=self.who, cliche=self.cliche, dice=dice)
        if not any(face % 2 for face in answer.faces):
            return Outcome(table, then=[improve])
        rows = (Row(table.written(cliche, cliche.rating), "stays as it is", "quiet"),)
        title = f"Not this time, {hero.name}"
        card = TellIt(title=title, who=hero.id, headline="Not all even", dice=dice, rows=rows)
        return overrulable(table, Outcome(table, then=[card]), "Let it improve", improve)


def improved(table: RisusTable, cliche: Cliche) -> Cliche | None:
    """One more die; or, at the limit with Funky Dice, one fewer of the next size."""
    most = table.pack.limits.most_by_advancement
    if cliche.rating < most:
        return cliche.but(rating=cliche.rating + 1)
    if table.house_rules.funky_dice and cliche.sides != SIZES[-1]:
        return cliche.but(rating=cliche.rating - 1, sides=SIZES[SIZES.index(cliche.sides) + 1])
    return None


class Improve(ClicheStep, kind="risus.Improve"):
    new: bool = False

    def _better(self, table: RisusTable) -> Cliche | None:
        return None if self.new else improved(table, table.at_table(self.who).cliche(self.cliche))

    def ask(self, table: RisusTable) -> Prompt:
        hero, better = table.at_table(self.who), self._better(table)
        if better is None:
            return replace(
                naming_cliche(table, hero, f"{hero.name}, name your new cliché"),
                side_actions=(NO_DIE,),
            )
        return Choose(
            title=f"{hero.name}, where does the die go?",
            who=hero.id,
            dice=self.dice,
            working=Working("A die earned!", tone="good", verdict=True),
            side_actions=(NO_DIE,),
            options=(
                Option("raise", table.written(better, better.rating)),
                Option("new", "A new cliché (1)"),
            ),
            chosen=("raise",),
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        name, better = table.name_of(self.who), self._better(table)
        if answer.side_action:
            return Outcome(table, [overruled(NO_DIE.label, self.who)])
        if better is None:
            typed = rated_cliches(answer.text)
            if [cliche.rating for cliche in typed] not in ([], [1]):
                raise Refusal("The die buys one new cliché, at 1. Type its name.")
            new = typed[0].name if typed else answer.text
            said = f"{name} found a new calling: {new} (1)."
            table, _ = table.with_new_cliche(self.who, new, 1)
            return Outcome(table, [Event(text=said, who=self.who)])
        if answer.pick == "new":
            return Outcome(table, then=[self.but(new=True)])
        table = table.with_cliche(self.who, better.id, rating=better.rating, sides=better.sides)
        said = f"{name} became a better {table.written(better, better.rating)}."
        return Outcome(
            table, [Event(text=said, prose=f"{name} became a better {better.name}.", who=self.who)]
        )
