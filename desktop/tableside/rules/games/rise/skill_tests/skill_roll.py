"""Throwing the dice of a test, and changing its terms until then."""

from dataclasses import replace
from typing import Any

from tableside.rules.engine.prompt import ROLLER, Answer, Number, Prompt, Roll, SideAction, Tell
from tableside.rules.engine.step import AnyStep, Outcome
from tableside.rules.engine.words import listed
from tableside.rules.games.rise.basics import dice
from tableside.rules.games.rise.basics.attempt import Attempt
from tableside.rules.games.rise.basics.consequences import sentence
from tableside.rules.games.rise.basics.feat_costs import LEGENDARY_FEAT, feat_name
from tableside.rules.games.rise.basics.modifiers import for_the_gm
from tableside.rules.games.rise.skill_tests.review import Review
from tableside.rules.games.rise.skill_tests.scoring import MODIFIER, Detour, ScoredRoll
from tableside.rules.games.rise.table import RiseTable


class SkillRoll(ScoredRoll):
    def rolls(self, table: RiseTable) -> tuple[Roll, ...]:
        rolling = [a for a in self.live(table) if a.faces or LEGENDARY_FEAT not in a.feats]
        return self.with_the_app_last(table, (self._roll(table, attempt) for attempt in rolling))

    def _roll(self, table: RiseTable, attempt: Attempt) -> Roll:
        one = table.fighter(attempt.who)
        count = dice.pool(self.modifiers(table, attempt).edge)
        title = f"{one.name}, roll {count}D6 {self.purpose(table, attempt)}"
        return Roll(title=title, who=one.id, count=count)

    def ask(self, table: RiseTable) -> Prompt | Outcome[RiseTable]:
        self.check(table)
        asked = super().ask(table)
        if not isinstance(asked, Roll) or (asked.by_app and not self._waits_for_gm(table)):
            return asked
        attempt = self.attempt(str(asked.who))
        notes = [*map(sentence, self.lines[-1:]), for_the_gm(table, table.fighter(attempt.who))]
        if asked.by_app:
            names = [row.label for row in asked.group if not self.has_sides]
            names = names or [table.name_of(attempt.who)]
            who = listed(names) if len(names) < 3 else f"{len(names)} foes"
            purpose = self.purpose(table, attempt)
            title = f"{who} roll {purpose}" if names[1:] else f"{who} rolls {purpose}"
            asked = Tell(title=title, who=attempt.who, confirm="The app rolls")
        elif any(table.app_rolls_for(row.id) and not row.refusal for row in asked.group):
            asked = replace(asked, tip="The app rolls for foes last: pick one to adjust its roll.")
        return replace(
            asked,
            note=" ".join(filter(None, notes)),
            working=self.working(table, attempt),
            side_actions=self.side_actions(table, attempt),
        )

    def _waits_for_gm(self, table: RiseTable) -> bool:
        """Only foes roll, and nothing has yet asked the GM about them."""
        only_foes = all(roll.by_app for roll in self.rolls(table))
        return only_foes and not (self.terms_set or self.rolled)

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        if answer.side_action == ROLLER:
            return super().answer(table, answer)
        attempt = self.attempt(self.now_rolling(table))
        if answer.side_action:
            return self.side_action(table, attempt, answer.side_action)
        if not answer.faces:
            return Outcome(table, then=[self.but(terms_set=True)])
        edge = self.modifiers(table, attempt).edge
        test = self.with_attempt(
            attempt.who, faces=answer.faces, kept=dice.kept(answer.faces, edge), may_pick=edge > 0
        )
        return Outcome(table, then=[test.but(rolled={**self.rolled, attempt.who: answer})])

    def finish(self, table: RiseTable, rolled: dict[str, Answer]) -> Outcome[RiseTable]:
        return Outcome(table, then=[Review(held=self)])

    def side_actions(self, table: RiseTable, attempt: Attempt) -> tuple[SideAction, ...]:
        """What can be changed before the throw."""
        side_actions = list(self.side_actions_of_terms(table, attempt))
        if price := self.legendary_price(table, attempt):
            side_actions.append(
                SideAction(LEGENDARY_FEAT, "L", feat_name(table, LEGENDARY_FEAT), price)
            )
        return tuple(side_actions)

    def side_action(self, table: RiseTable, attempt: Attempt, id: str) -> Outcome[RiseTable]:
        who = "" if self._waits_for_gm(table) and not self.has_sides else attempt.who
        if id == MODIFIER.id:
            return Outcome(table, then=[SetModifier(held=self, who=who)])
        if id == LEGENDARY_FEAT:
            effects, test = self.use_feat(table, attempt.who, id)
            return effects.outcome(test)
        return Outcome(table, then=[self.shifted(table, id, who)])


class SetModifier(Detour[ScoredRoll], kind="rise.SetModifier"):
    who: str = ""
    """Empty for everyone in the test."""
    back: AnyStep | None = None
    """The detour to return to, if the test has not reached its dice yet."""

    def ask(self, table: RiseTable) -> Prompt:
        self.test.check(table)
        live = self.test.live(table)
        attempt = self.test.attempt(self.who) if self.who else live[0]
        whose = f"{table.fighter(attempt.who).name}'s" if self.who or not live[1:] else "each"
        return Number(
            title=f"GM, what is added to {whose} roll?",
            note="For this test only: gear, cover, a clever plan.",
            least=-99,
            most=99,
            default=attempt.modifier,
            preview=lambda number: self.test.working(table, attempt.but(modifier=number)),
            for_gm=True,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        test = self.test.with_attempt(self.who, modifier=answer.number)
        return Outcome(
            table, then=[self.back.but(held=test) if isinstance(self.back, Detour) else test]
        )


def adjusted(detour: Detour[Any], table: RiseTable, side_action: str) -> Outcome[RiseTable]:
    """Advantage or a modifier for everyone in the test, and then the same question again."""
    if side_action == MODIFIER.id:
        return Outcome(table, then=[SetModifier(held=detour.held, back=detour)])
    return Outcome(table, then=[detour.but(held=detour.test.shifted(table, side_action))])
