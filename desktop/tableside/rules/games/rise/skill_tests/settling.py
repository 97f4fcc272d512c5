"""What a test comes to once its dice are kept: the log, Feat Points and the card."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from tableside.rules.common.phrases import Said, phrased
from tableside.rules.common.picking import who_options
from tableside.rules.common.results import TellIt, other_way, overrulable
from tableside.rules.engine.event import Event, Moment, Tally, tallies
from tableside.rules.engine.prompt import Answer, Choose, Prompt, Row
from tableside.rules.engine.step import Outcome
from tableside.rules.games.rise.basics import dice
from tableside.rules.games.rise.basics.attempt import Result, shown_dice
from tableside.rules.games.rise.basics.consequences import Consequences
from tableside.rules.games.rise.basics.modifiers import feats_banned_by
from tableside.rules.games.rise.basics.picking import dotted
from tableside.rules.games.rise.pack import Occasion
from tableside.rules.games.rise.skill_tests.scoring import Detour, ScoredRoll
from tableside.rules.games.rise.table import Hero, RiseTable

FACES = {1: "ones", 2: "twos", 3: "threes", 4: "fours", 5: "fives", 6: "sixes"}
MOST_SUMS_SHOWN = 5
"""A bigger group has room for totals only. The log has every sum."""


def summary(test: ScoredRoll, table: RiseTable, result: Result) -> Row:
    """One row of a group's results."""
    total = result.sum(table) if len(test.attempts) <= MOST_SUMS_SHOWN else result.score(table)
    legendary = result.attempt.kept == dice.LEGENDARY and isinstance(result.one, Hero)
    star = "★" if legendary or result.automatic else ""
    parts = ("" if result.automatic else total, test.verdict(result), earning(table, result), star)
    return Row(result.one.name, dotted(*parts), test.outcome(table, result).tone)


def earning(table: RiseTable, result: Result) -> str:
    return f"+{fp} FP" if (fp := result.feat_points(table)) else ""


def overruling(results: Sequence[Result]) -> str:
    return other_way([result.success for result in results])


def settle(test: ScoredRoll, table: RiseTable, *, seen: bool) -> Outcome[RiseTable]:
    """`seen` says that the table has just been shown these very results."""
    effects = Consequences(table.but(tests_made=table.tests_made + 1), test.lines)
    results = test.results(table)
    for result in results:
        sums = "; ".join(test.sums(table, result))
        effects.record(result.one.id, f"{result.one.name}: {sums}.", "note")
        effects.mark(counts=_counts(test, result))
        if test.verdict(result) and (story := test.story(table, result)):
            prose = _said(test, table, result).past or None
            effects.events.append(Event(text=story, prose=prose, who=result.one.id))
        _earn(effects, result)
    card = TellIt(title=test.title(table, results))
    if len(results) > 1:
        effects.rows = [summary(test, table, result) for result in results]
    else:
        attempt, verdict = results[0].attempt, test.outcome(table, results[0])
        card = card.but(who=attempt.who, dice=shown_dice(attempt.faces, attempt.kept))
        card = card.but(headline=verdict.headline, sums=verdict.lines, tone=verdict.tone)
        if told := _said(test, table, results[0]).told:
            card = card.but(rows=(Row(told, emblem="laurels" if results[0].success else "cancel"),))
    shown = list(effects.rows)
    test.follow(effects, results)
    for attempt in test.live(table):
        for _ in attempt.feats:
            effects.exert(attempt.who, "feat")
        if attempt.who == test.attempts[0].who:
            effects.exert(attempt.who, test.action)
    outcome = test.close(effects, results, card)
    if seen and effects.rows == shown:
        outcome = replace(outcome, then=[s for s in outcome.then if not isinstance(s, TellIt)])
    if test.counts_as_success:
        return outcome
    return overrulable(table, outcome, overruling(results), Judge(held=test, overruling=True))


def _said(test: ScoredRoll, table: RiseTable, result: Result) -> Said:
    """A hit has no phrase, since it is told by its wound."""
    opponent, when = test.opponent(result.attempt), cast(Occasion, test.verdict(result))
    return phrased(table.pack.phrases, when, result.one.name, opponent and table.name_of(opponent))


def _counts(test: ScoredRoll, result: Result) -> tuple[Tally, ...]:
    passed = bool(result.success) and not (test.counts_as_success or test.is_attack)
    return tallies(
        result.one.id, successes=int(passed), catastrophes=int(result.attempt.catastrophe)
    )


def _earn(effects: Consequences, result: Result) -> None:
    if not isinstance(result.one, Hero):
        return
    hero, kept = effects.table.character(result.one.id), result.attempt.kept
    ban = feats_banned_by(effects.table, hero)
    if result.attempt.catastrophe and hero.fp:
        effects.change(hero.id, fp=0)
        row = Row(f"{hero.name} loses every Feat Point", f"{hero.fp} → 0 FP", "bad", "falling-star")
        effects.say(hero.id, row)
    if fp := result.feat_points(effects.table):
        effects.change(hero.id, fp=hero.fp + fp)
        alike = f"Three {FACES[kept[1]]}" if len(set(kept)) == 1 else f"A pair of {FACES[kept[1]]}"
        detail = f"{hero.name}, {hero.fp} → {hero.fp + fp} FP"
        effects.say(hero.id, Row(f"{alike}: +{fp} FP", detail, "gold", "sparkles"))
    elif ban and result.success and dice.feat_points(kept):
        effects.say(hero.id, Row(f"{hero.name} gains no FP", ban, "bad", "cursed-star"))
    if kept == dice.LEGENDARY and not result.automatic:
        effects.change(hero.id, free_legendary_feats=hero.free_legendary_feats + 1)
        row = Row(f"{hero.name} earns a free Legendary Feat", "6 6 6", "gold", "laurel-crown")
        effects.say(hero.id, row, f"For a moment, {hero.name} was the stuff of legend.", sixes=1)
        effects.mark(
            Moment(
                kind="triple_six", headline="Legendary!", who=hero.id, title=row.label, faces=kept
            )
        )


class Judge(Detour[ScoredRoll], kind="rise.Judge"):
    """The GM says who succeeds: where there was no TN, or whatever the dice said."""

    overruling: bool = False

    def _open(self, table: RiseTable) -> dict[str, Result]:
        return {
            r.one.id: r for r in self.test.results(table) if self.overruling or r.success is None
        }

    def ask(self, table: RiseTable) -> Prompt | Outcome[RiseTable]:
        self.test.check(table)
        open, usual = self._open(table), table.pack.default_target
        if not open or self.test.now_rolling(table):
            return Outcome(table, then=[self.test])
        if self.overruling and (len(open) == 1 or self.test.has_sides):
            losers = tuple(who for who, result in open.items() if not result.success)
            return self.answer(table, Answer(picks=losers[:1]))
        likely = {
            who for who, r in open.items() if r.total >= usual and not table.keeps_numbers(who)
        }
        won = {who: who in likely if r.success is None else r.success for who, r in open.items()}
        return Choose(
            title="GM, who succeeds?",
            options=who_options(
                table, [r.one for r in open.values()], lambda o: open[o.id].sum(table)
            ),
            least=0,
            most=len(open),
            chosen=tuple(who for who in won if won[who]),
            confirm="These succeed",
            for_gm=True,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        test = self.test
        for who in self._open(table):
            test = test.with_attempt(who, judged=who in answer.picks)
        return settle(test, table, seen=False)
