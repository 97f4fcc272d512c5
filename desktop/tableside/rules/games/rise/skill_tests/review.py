"""Between the throw and its consequences: keeping other dice, feats, and the GM's word."""

from collections.abc import Iterator
from dataclasses import replace

from tableside.rules.common.results import OVERRULE, overruled
from tableside.rules.engine.prompt import Answer, Choose, Listing, Option, Prompt, SideAction
from tableside.rules.engine.step import Outcome
from tableside.rules.games.rise.basics import dice
from tableside.rules.games.rise.basics.attempt import Result, shown_dice, spaced
from tableside.rules.games.rise.basics.feat_costs import (
    LEGENDARY_FEAT,
    REROLL,
    feat_cost,
    feat_name,
    why_not_feat,
)
from tableside.rules.games.rise.basics.modifiers import feats_banned_by
from tableside.rules.games.rise.basics.picking import dotted
from tableside.rules.games.rise.skill_tests.scoring import Detour, ScoredRoll
from tableside.rules.games.rise.skill_tests.settling import (
    Judge,
    earning,
    overruling,
    settle,
    summary,
)
from tableside.rules.games.rise.table import Hero, RiseTable


class Review(Detour[ScoredRoll], kind="rise.Review"):
    """One question for the whole group, asked only if somebody has a choice."""

    topic = "keeping"

    any_dice: bool = False
    """List every pick of three, not only those that earn more."""

    def ask(self, table: RiseTable) -> Prompt | Outcome[RiseTable]:
        test = self.test
        test.check(table)
        if test.now_rolling(table):  # somebody has come back to the table
            return Outcome(table, then=[test])
        results = test.results(table)
        alone = len(results) == 1
        choices = tuple(
            option if alone else replace(option, whose=result.one.id)
            for result in results
            for option in self._choices(table, result, alone)
        )
        picking = any(_has_picks(result) for result in results)
        if not choices and not (alone and (picking or results[0].success is None)):
            return self._accepted(table, seen=False)
        accept = self._acceptances(table, results)
        first = results[0]
        rows = tuple(summary(test, table, result) for result in results)
        side_actions = (
            [SideAction("any", "K", "Keep other dice")] if picking and not self.any_dice else []
        )
        if not test.counts_as_success and all(result.success is not None for result in results):
            side_actions.append(replace(OVERRULE, label=overruling(results)))
        return Choose(
            title=test.title(table, results),
            who=first.one.id if alone else None,
            note=self._note(table, first) if alone else "Anyone may change their dice first.",
            options=(*accept, *choices),
            chosen=(accept[0].id,),
            confirm="Take it",
            side_actions=tuple(side_actions),
            dice=shown_dice(first.attempt.faces, first.attempt.kept) if alone else (),
            working=test.outcome(table, first) if alone else None,
            reference=None if alone else Listing("The rolls", rows, needed=True),
        )

    def _note(self, table: RiseTable, result: Result) -> str:
        if result.success is None:
            return "GM, is that enough?"
        if result.attempt.catastrophe:
            return "Three ones always fail, and every Feat Point goes."
        if result.attempt.kept == dice.LEGENDARY:
            return "Three sixes earn a free Legendary Feat."
        if ban := feats_banned_by(table, result.one):
            return f"{ban}: no FP and no feats."
        return "Keep it, or change it first."

    def _acceptances(self, table: RiseTable, results: list[Result]) -> tuple[Option, ...]:
        if len(results) > 1:
            return (Option("accept", "Keep these rolls"),)
        result = results[0]
        if result.success is None:
            success = Option("success", "It succeeds", earning(table, result), for_gm=True)
            return success, Option("failure", "It fails", for_gm=True)
        keep = f"Keep {spaced(result.attempt.kept)}"
        return (Option("accept", keep, self._worth(table, result)),)

    def _worth(self, table: RiseTable, result: Result) -> str:
        return dotted(
            result.score(table), self.test.verdict(result), f"{result.feat_points(table)} FP"
        )

    def _choices(self, table: RiseTable, result: Result, alone: bool) -> Iterator[Option]:
        test, attempt, hero = self.test, result.attempt, result.one
        if not isinstance(hero, Hero) or result.automatic:
            return
        owner = "" if alone else f"{hero.name}: "
        if _has_picks(result):
            others = [
                test.with_attempt(hero.id, kept=pick).result(table, hero.id)
                for pick in dice.picks(attempt.faces)
            ]
            for other in others:
                better = other.feat_points(table) > others[0].feat_points(table)
                if other.attempt != attempt and (self.any_dice or better or other is others[0]):
                    faces = spaced(other.attempt.kept)
                    worth = self._worth(table, other)
                    yield Option(f"keep:{hero.id}:{faces}", f"{owner}Keep {faces}", worth)
        stands = attempt.catastrophe and not table.house_rules.reroll_catastrophes
        if not (stands or REROLL in attempt.feats or why_not_feat(table, hero, REROLL)):
            label, price = owner + feat_name(table, REROLL), f"{feat_cost(table, REROLL)} FP"
            yield Option(f"{REROLL}:{hero.id}", label, price, "Throw the whole pool again, once.")
        if not result.success and (price := test.legendary_price(table, attempt)):
            label = owner + feat_name(table, LEGENDARY_FEAT)
            yield Option(f"{LEGENDARY_FEAT}:{hero.id}", label, price, "Succeed, and earn no FP.")

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        test = self.test
        if answer.side_action == OVERRULE.id:
            said = overruled(overruling(test.results(table)), None)
            return Outcome(table, [said], [Judge(held=test, overruling=True)])
        if answer.side_action:
            return Outcome(table, then=[self.but(any_dice=True)])
        what, *more = answer.pick.split(":")
        if what == "accept":
            return self._accepted(table, seen=True)
        if not more:
            judged = test.with_attempt(test.live(table)[0].who, judged=what == "success")
            return settle(judged, table, seen=True)
        who = more[0]
        if what == "keep":
            test = test.with_attempt(who, kept=tuple(map(int, more[1].split())))
            if len(test.attempts) == 1 and test.result(table, who).success is not None:
                return settle(test, table, seen=False)
            return Outcome(table, then=[Review(held=test)])
        effects, test = test.use_feat(table, who, what)
        return effects.outcome(test.thrown_again(who) if what == REROLL else test)

    def _accepted(self, table: RiseTable, *, seen: bool) -> Outcome[RiseTable]:
        if any(result.success is None for result in self.test.results(table)):
            return Outcome(table, then=[Judge(held=self.test)])
        return settle(self.test, table, seen=seen)


def _has_picks(result: Result) -> bool:
    if not isinstance(result.one, Hero) or result.automatic:
        return False
    return result.attempt.may_pick and len(dice.picks(result.attempt.faces)) > 1
