"""The dice of one of the pack's rolls, its verdict, and any harm that comes of it."""

from dataclasses import replace

from tableside.rules.common.free_roll.throwing import Throwing
from tableside.rules.common.results import SAY_IT, TellIt, overrulable
from tableside.rules.engine.event import Event, Moment, Tally, noted
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt, Roll, Row, Tone, Working
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import number
from tableside.rules.formulas.formula import Formula
from tableside.rules.formulas.reading import names_in
from tableside.rules.formulas.recipes import Band, FilledRecipe, Mood
from tableside.rules.formulas.scoring import Result
from tableside.rules.games.open.pack import TARGET
from tableside.rules.games.open.people.harm import harmed
from tableside.rules.games.open.rolls.asking import RecipeRoll
from tableside.rules.games.open.table import OpenStep, OpenTable

MOODS: dict[Mood, tuple[Tone, str]] = {
    "triumph": ("gold", "was a triumph"),
    "good": ("good", "went well"),
    "mixed": ("plain", "had a mixed outcome"),
    "bad": ("bad", "went badly"),
    "disaster": ("bad", "was a disaster"),
}


class MakeRoll(RecipeRoll, kind="open.MakeRoll"):
    topic = "rolls"

    roll: str
    who: str
    using: str = ""
    """The name of the value that was picked from a group."""
    target: str = ""

    def recipe(self, table: OpenTable) -> FilledRecipe:
        pack, own = table.pack, table.formula_values(table.one(self.who).id)
        values = pack.zeros | own | dict.fromkeys(pack.groups, own.get(self.using, 0))
        called = dict.fromkeys(pack.groups, self.using)
        for held in table.held(table.one(self.target)) if self.target else ():
            values[name := TARGET + held.value.name] = held.now
            called[name] = f"{table.name_of(self.target)}'s {held.value.name}"
        return self.filled_in(pack.roll(self.roll), values, called)

    def purpose(self, table: OpenTable) -> str:
        return f"{self.roll} ({self.using})" if self.using else self.roll

    def hides_dice(self, table: OpenTable) -> bool:
        now = self.recipe(table)
        return table.sizes_secretly(self.who, now.usual_text, now.values)

    def veiled(self, table: OpenTable, names: list[str], words: str, instead: str = "") -> str:
        """For words that give the roller's numbers, or those of the target among `names`."""
        if any(name.startswith(TARGET) for name in names):
            words = table.secret(self.target, words, instead)
        return table.secret(self.who, words, instead)

    def _sums(self, table: OpenTable, words: str, instead: str = "") -> str:
        now = self.recipe(table)
        return self.veiled(table, names_in(now.text, now.values), words, instead)

    def _terms(self, table: OpenTable) -> tuple[str, str]:
        now = self.recipe(table)
        limits = ", ".join(f"{now.called.get(n, n)} {number(v)}" for n, v in now.limits.items())
        return now.way_name, limits and self.veiled(table, [*now.limits], f"Against {limits}")

    def working(self, table: OpenTable, formula: Formula) -> Working:
        plain = Working(self._sums(table, str(formula)), self._terms(table), target=self.target)
        hidden = table.keeps_numbers(self.who) or table.keeps_numbers(self.target)
        odds = self.recipe(table).odds() if table.show_odds else None
        return replace(plain, odds=odds, for_room=plain if hidden else None)

    def called(self, table: OpenTable, result: Result, band: Band | None) -> Outcome[OpenTable]:
        who, name, total = self.who, table.name_of(self.who), result.verdict
        against = f" against {table.name_of(self.target)}" if self.target else ""
        what, sums = f"{name}'s {self.purpose(table)}{against}", result.working or total
        card = TellIt(
            title=f"{name}, tell it",
            who=who,
            cast=(self.target,) if self.target else (),
            note=(band and band.text) or SAY_IT,
            headline=self._sums(table, total, result.masked),
            sums=(self._sums(table, result.working), *self._terms(table)),
            target=self.target,
            dice=() if self.hides_dice(table) else result.shown,
        )
        if not band:
            said = noted(self._sums(table, f"{what}: {sums}."), who)
            return Outcome(table, [said], [card])
        tone, told = MOODS[band.mood]
        card = card.but(headline=f"{self._sums(table, f'{total}, ')}{band.name}", tone=tone)
        triumph = Moment(kind="triple_six", headline=f"{band.name}!", who=who, title=what)
        said = Event(
            text=f"{what}: {band.name}{self._sums(table, f' ({sums})')}.",
            prose=f"{name}'s {self.using or self.roll} roll{against} {told}.",
            who=who,
            tallies=(Tally(who=who, honour=band.mood),),
            moment=triumph if band.mood == "triumph" else None,
        )
        harm = DealHarm(who=who, held=self, harm=band.harm, card=card)
        outcome = Outcome(table, [said], [harm if band.harm and self.target else card])
        return overrulable(table, outcome, "Overrule", Overrule(held=self))


class Overrule(OpenStep, kind="open.Overrule"):
    topic = "rolls"

    held: MakeRoll

    def ask(self, table: OpenTable) -> Prompt:
        options = {b.name: Option(b.name, b.name) for b in table.pack.roll(self.held.roll).results}
        return Choose(title="What is it instead?", options=tuple(options.values()))

    def answer(self, table: OpenTable, answer: Answer) -> Outcome[OpenTable]:
        now = self.held.recipe(table)
        band = next(band for band in reversed(now.recipe.results) if band.name == answer.pick)
        return self.held.called(table, Result.of(now.formula, self.held.thrown), band)


class DealHarm(Throwing[OpenTable], kind="open.DealHarm"):
    """The verdict stays in sight while the harm is rolled."""

    topic = "harm"

    held: MakeRoll
    harm: str
    card: TellIt

    def formula(self, table: OpenTable) -> Formula:
        return self.held.recipe(table).read(self.harm)

    def purpose(self, table: OpenTable) -> str:
        return "harm"

    def _names(self, table: OpenTable) -> list[str]:
        return names_in(self.harm, self.held.recipe(table).values)

    def _veiled(self, table: OpenTable, words: str) -> str:
        return self.held.veiled(table, self._names(table), words)

    def hides_dice(self, table: OpenTable) -> bool:
        """Everyone sees what a character loses, and that less the dice is the foe's number."""
        own = (name for name in self._names(table) if not name.startswith(TARGET))
        return table.keeps_numbers(self.held.who) and any(own)

    def working(self, table: OpenTable, formula: Formula) -> Working:
        card, lines = self.card, (*self.card.sums, self._veiled(table, f"Harm: {formula}"))
        return Working(card.headline, lines, card.tone, target=card.target, verdict=True)

    def ask(self, table: OpenTable) -> Prompt | Outcome[OpenTable]:
        asked = super().ask(table)
        return replace(asked, dice=asked.dice or self.card.dice) if type(asked) is Roll else asked

    def settle(self, table: OpenTable, result: Result) -> Outcome[OpenTable]:
        target, harm = self.held.target, max(0, result.total)
        name, sums = table.name_of(target), self._veiled(table, result.working)
        # Harm that names the target's armour would tell it, and so would a foe's that has no dice.
        veiled = any(named.startswith(TARGET) for named in self._names(table))
        veiled = veiled or (self.hides_dice(table) and not result.formula.dice)
        outcome = harmed(table, target, harm, self.held.who, veiled=veiled)
        takes = f"{name} takes {harm}"
        takes = table.secret(target, takes, f"{name} is hit") if veiled else takes
        rows = [Row(takes, sums, "good" if table.is_foe(target) else "bad", "bleeding-wound")]
        if outcome.table.is_down(outcome.table.anyone(target)):
            rows.append(Row("and is down", tone="gold", emblem="knockout"))
        return replace(outcome, then=[self.card.but(rows=tuple(rows))])
