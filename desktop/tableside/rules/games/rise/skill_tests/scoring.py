"""Every 3D6 test, for one or for many: what goes into it, what comes out, and its words."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import ClassVar, Generic, Self, TypeVar, cast, final

from tableside.rules.common.group_roll import GroupRoll
from tableside.rules.common.results import TellIt
from tableside.rules.engine.model import FieldOf
from tableside.rules.engine.prompt import Chance, Odds, Row, SideAction, Tone, Working
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.secrecy import joined
from tableside.rules.engine.step import AnyStep, Outcome
from tableside.rules.engine.words import listed, number, plus
from tableside.rules.games.rise.basics import dice
from tableside.rules.games.rise.basics.attempt import Attempt, Result
from tableside.rules.games.rise.basics.consequences import Consequences
from tableside.rules.games.rise.basics.feat_costs import (
    LEGENDARY_FEAT,
    legendary_price,
    pay_for,
    refunded,
)
from tableside.rules.games.rise.basics.modifiers import (
    Modifiers,
    Terms,
    check_major_action,
    modifiers,
)
from tableside.rules.games.rise.table import Action, RiseStep, RiseTable

SHIFTS = {
    SideAction("advantage", "A", "Advantage", for_gm=True): 1,
    SideAction("disadvantage", "D", "Disadvantage", for_gm=True): -1,
}
LIFT = "lift"
MODIFIER = SideAction("modifier", "M", "Modifier", for_gm=True)


class ScoredRoll(GroupRoll[RiseTable]):
    """Subclasses say what must be reached and what comes of it."""

    topic = "tests"
    counts_as_success: ClassVar[bool] = False
    """Only the total matters, so there is nothing for the Legendary Feat to do."""
    has_sides: ClassVar[bool] = False
    """Those who roll are against each other, so they never share terms."""
    is_attack: ClassVar[bool] = False
    verdicts: ClassVar[tuple[str, str]] = ("success", "failure")
    headlines: ClassVar[tuple[str, str]] = ("a success", "a failure")

    attempts: tuple[Attempt, ...]
    action: Action = "free"
    """What it costs whoever attempts first."""
    lines: tuple[Row, ...] = ()
    """What led up to it, for the Tell it card."""
    terms_set: bool = False
    """The GM has had the chance to give advantage or a modifier, so the app may roll at once."""

    def target(self, table: RiseTable) -> int | None:
        """None leaves it to the GM."""
        return None

    def goal(self, table: RiseTable) -> str:
        """What must be reached, in words."""
        target = self.target(table)
        return "" if target is None else f"TN {target}"

    def purpose(self, table: RiseTable, attempt: Attempt) -> str:
        return f"for {table.skill(attempt.skill).name}"

    def shifts(self, table: RiseTable, attempt: Attempt) -> Terms:
        return ()

    def check(self, table: RiseTable) -> None:
        """Raises `Refusal` if the test can no longer be made."""
        if len(self.attempts) == 1:
            table.fighter(self.attempts[0].who)
        if not self.live(table):
            raise Gone("Nobody is left to roll.")
        for attempt in self.attempts:
            table.skill(attempt.skill)
        if self.action == "major" and not self.rolled:
            check_major_action(table, table.fighter(self.attempts[0].who))

    def follow(self, effects: Consequences, results: Sequence[Result]) -> None:
        """Apply the consequences. FP have been settled."""

    def close(
        self, effects: Consequences, results: Sequence[Result], card: TellIt
    ) -> Outcome[RiseTable]:
        return effects.told(card)

    def live(self, table: RiseTable) -> tuple[Attempt, ...]:
        in_play = {one.id for one in table.fighters}
        return tuple(attempt for attempt in self.attempts if attempt.who in in_play)

    def attempt(self, who: str) -> Attempt:
        return next(attempt for attempt in self.attempts if attempt.who == who)

    @final
    def with_attempt(self, who: str, **changes: FieldOf[Attempt]) -> Self:
        """For everyone, if `who` is empty."""
        attempts = (a.but(**changes) if who in ("", a.who) else a for a in self.attempts)
        return self.but(attempts=tuple(attempts))

    def modifiers(self, table: RiseTable, attempt: Attempt) -> Modifiers:
        return modifiers(
            table,
            table.fighter(attempt.who),
            table.skill(attempt.skill),
            (("GM", attempt.modifier),),
            (*self.shifts(table, attempt), ("GM", attempt.edge)),
            attacking=self.is_attack,
            lifted=attempt.lifted,
        )

    def total(self, table: RiseTable, attempt: Attempt) -> int:
        return sum(attempt.kept) + self.modifiers(table, attempt).bonus

    def succeeds(self, table: RiseTable, attempt: Attempt) -> bool | None:
        if LEGENDARY_FEAT in attempt.feats:
            return True
        if attempt.catastrophe:
            return False
        if self.counts_as_success:
            return True
        target = self.target(table)
        return None if target is None else self.total(table, attempt) >= target

    def result(self, table: RiseTable, who: str) -> Result:
        attempt = self.attempt(who)
        return Result(
            attempt,
            table.fighter(who),
            self.modifiers(table, attempt),
            self.succeeds(table, attempt) if attempt.judged is None else attempt.judged,
            LEGENDARY_FEAT in attempt.feats,
        )

    def results(self, table: RiseTable) -> list[Result]:
        return [self.result(table, attempt.who) for attempt in self.live(table)]

    def chance(self, table: RiseTable, attempt: Attempt) -> Fraction | None:
        target, now = self.target(table), self.modifiers(table, attempt)
        return None if target is None else dice.chance_to_reach(target, now.bonus, now.edge)

    def working(self, table: RiseTable, attempt: Attempt) -> Working:
        now = self.modifiers(table, attempt)
        keep = "" if not now.edge else f"{'Best' if now.edge > 0 else 'Worst'} 3 of "
        bonus = table.secret(attempt.who, plus(now.bonus))
        working = self.particulars(
            table,
            attempt,
            Working(
                self._against(table, f"{keep}{dice.pool(now.edge)}D6{bonus}"),
                tuple(filter(None, (_bonus_line(table, attempt, now), now.edge_line))),
            ),
        )
        if not table.show_odds:
            return working
        for_room = None
        if table.keeps_numbers(attempt.who):
            for_room = working
        elif table.keeps_numbers(self.opponent(attempt)):  # the player's own totals are no secret
            for_room = replace(working, odds=self._totals(table, now))
        return replace(working, odds=self._odds(table, attempt, now), for_room=for_room)

    def opponent(self, attempt: Attempt) -> str:
        """Whose numbers it is against, if anyone's."""
        return ""

    def particulars(self, table: RiseTable, attempt: Attempt, working: Working) -> Working:
        """What this kind of test adds to its working."""
        return working

    def _against(self, table: RiseTable, roll: str) -> str:
        return f"{roll} against {goal}" if (goal := self.goal(table)) else roll

    def _odds(self, table: RiseTable, attempt: Attempt, now: Modifiers) -> Odds:
        chance = self.chance(table, attempt)
        if chance is None:
            return self._totals(table, now)
        return Odds.either("", "success", "failure", chance)

    def _totals(self, table: RiseTable, now: Modifiers) -> Odds:
        ladder = sorted(set(table.pack.targets))[:5]
        reach = (
            Chance(f"{n}+", dice.chance_to_reach(n, now.bonus, now.edge), True) for n in ladder
        )
        return Odds("Total", tuple(reach))

    def side_actions_of_terms(self, table: RiseTable, attempt: Attempt) -> tuple[SideAction, ...]:
        now = self.modifiers(table, attempt)
        lifted = self.modifiers(table, attempt.but(lifted=True))
        side_actions = [
            side_action
            for side_action, step in SHIFTS.items()
            if abs(now.edge + step) <= dice.MOST_EDGE
        ]
        if hampering := [term[0] for term in now.shifts if term not in lifted.shifts]:
            side_actions.append(SideAction(LIFT, "I", f"Ignore {listed(hampering)}", for_gm=True))
        return (*side_actions, MODIFIER)

    def shifted(self, table: RiseTable, side_action: str, who: str = "") -> Self:
        """For everyone, unless `who` is given."""
        if side_action == LIFT:
            return self.with_attempt(who, lifted=True)
        [step] = (step for one, step in SHIFTS.items() if one.id == side_action)
        attempts = (a.but(edge=a.edge + step) if who in ("", a.who) else a for a in self.attempts)
        return self.but(attempts=tuple(attempts))

    def legendary_price(self, table: RiseTable, attempt: Attempt) -> str:
        return "" if self.counts_as_success else legendary_price(table, attempt)

    def use_feat(self, table: RiseTable, who: str, feat: str) -> tuple[Consequences, Self]:
        effects = Consequences(table, self.lines)
        paid = pay_for(effects, self.attempt(who), feat)
        attempts = tuple(paid if attempt.who == who else attempt for attempt in self.attempts)
        return effects, self.but(attempts=attempts, lines=tuple(effects.rows))

    def thrown_again(self, who: str) -> Self:
        rolled = {other: answer for other, answer in self.rolled.items() if other != who}
        return self.with_attempt(who, faces=(), kept=()).but(rolled=rolled, roller=who)

    def abandon(self, table: RiseTable) -> RiseTable:
        return reduce(refunded, self.attempts, table)

    def verdict(self, result: Result) -> str:
        if result.attempt.catastrophe:
            return "catastrophe"
        if self.counts_as_success or result.success is None:
            return ""
        return self.verdicts[not result.success]

    def title(self, table: RiseTable, results: Sequence[Result]) -> str:
        if len(results) > 1:
            won = sum(bool(result.success) for result in results)
            open = self.counts_as_success or any(result.success is None for result in results)
            return "The rolls are in" if open else f"{won} of {len(results)} succeed"
        result = results[0]
        if result.attempt.catastrophe:
            return f"Catastrophe for {result.one.name}!"
        if not self.verdict(result):
            return joined(" ", (f"{result.one.name} rolls", result.score(table)))
        if not result.success:
            return f"{result.one.name} fails"
        legendary = result.attempt.kept == dice.LEGENDARY or result.automatic
        return (
            f"Legendary! {result.one.name} succeeds" if legendary else f"{result.one.name} succeeds"
        )

    def sums(self, table: RiseTable, result: Result) -> tuple[str, ...]:
        now, word = result.modifiers, "" if result.attempt.judged is None else "By the GM's word"
        lines = [
            self._against(table, result.sum(table)),
            _bonus_line(table, result.attempt, now),
            now.edge_line,
        ]
        return tuple(filter(None, (*(["Legendary Feat"] if result.automatic else lines), word)))

    def outcome(self, table: RiseTable, result: Result) -> Working:
        """The verdict as a headline, over its sums."""
        verdict, headline = self.verdict(result), number(result.total)
        if verdict == "catastrophe":
            headline = "Catastrophe!"
        elif result.automatic and result.success:
            headline = "Legendary!"
        elif not result.attempt.kept:  # a Legendary Feat that the table overruled
            headline = self.headlines[1].capitalize()
        elif verdict:
            words = self.headlines[not result.success]
            headline = table.secret(result.one.id, f"{headline}, {words}", words.capitalize())
        else:
            headline = table.secret(result.one.id, headline, "Rolled")
        tone: Tone = "plain" if not verdict else "good" if result.success else "bad"
        return Working(headline, self.sums(table, result), tone, verdict=True)

    def story(self, table: RiseTable, result: Result) -> str:
        """Its sentence in the chronicle."""
        name, skill = result.one.name, table.skill(result.attempt.skill).name
        if result.attempt.catastrophe:
            return f"{name}'s try at {skill} ended in catastrophe."
        if result.success:
            return f"{name} passed a test of {skill}."
        return f"{name} failed a test of {skill}."


def _bonus_line(table: RiseTable, attempt: Attempt, now: Modifiers) -> str:
    return table.secret(attempt.who, now.bonus_line, table.skill(attempt.skill).name)


Test = TypeVar("Test", bound=ScoredRoll)


class Detour(RiseStep, Generic[Test]):
    """A question in the middle of a test, which waits inside it."""

    topic = "tests"

    held: AnyStep

    @property
    def test(self) -> Test:
        return cast(Test, self.held)

    def abandon(self, table: RiseTable) -> RiseTable:
        return self.test.abandon(table)
