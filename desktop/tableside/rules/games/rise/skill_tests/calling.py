"""Asking anyone for a test, alone or as a group."""

from dataclasses import replace
from functools import partial

from tableside.rules.common.picking import Pick
from tableside.rules.engine.prompt import Answer, Choose, Number, Option, Prompt, Working
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import signed
from tableside.rules.games.rise.basics import dice
from tableside.rules.games.rise.basics.attempt import Attempt, trying
from tableside.rules.games.rise.basics.feat_costs import LEGENDARY_FEAT
from tableside.rules.games.rise.basics.modifiers import EDGES
from tableside.rules.games.rise.basics.picking import (
    choose_lettered,
    choose_who,
    odds_text,
    skill_options,
)
from tableside.rules.games.rise.skill_tests.scoring import Detour
from tableside.rules.games.rise.skill_tests.skill_roll import SkillRoll, adjusted
from tableside.rules.games.rise.table import Action, RiseStep, RiseTable


class SkillTest(SkillRoll, kind="rise.SkillTest"):
    tn: int | None = None

    def target(self, table: RiseTable) -> int | None:
        return self.tn


def begun(table: RiseTable, test: SkillRoll) -> Outcome[RiseTable]:
    """Start a test, and remember it for the key that repeats it."""
    again = test.but(action="free", terms_set=True)
    return Outcome(table.but(last_roll=again), then=[test], name=_name(table, test))


def _name(table: RiseTable, test: SkillRoll) -> str:
    first, *others = test.attempts
    skill = table.skill(first.skill).name
    if test.has_sides:
        return f"{table.name_of(first.who)} against {table.name_of(others[0].who)}"
    return f"Group {skill} test" if others else f"{table.name_of(first.who)}'s {skill} test"


class ChooseTester(Pick[RiseTable], kind="rise.ChooseTester"):
    topic = "tests"

    group: bool = False

    def choice(self, table: RiseTable) -> Choose:
        everyone, party = table.fighters, tuple(hero.id for hero in table.heroes)
        if not self.group:
            return choose_who(table, "Who makes the test?", everyone)
        title = "Who is in the group test?"
        return choose_who(table, title, everyone, most=len(everyone), chosen=party)

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        return Outcome(table, then=[ChooseSkill(who=answer.picks)])


class ChooseSkill(Pick[RiseTable], kind="rise.ChooseSkill"):
    topic = "tests"

    who: tuple[str, ...]
    action: Action = "free"
    legendary: bool = False

    def choice(self, table: RiseTable) -> Choose:
        one = table.fighter(self.who[0]) if len(self.who) == 1 else None
        return choose_lettered(
            title=f"{one.name}, which skill?" if one else "Which skill do they test?",
            who=one.id if one else None,
            options=skill_options(table, one),
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        test = SkillTest(attempts=trying(self.who, answer.pick), action=self.action)
        if self.legendary and test.legendary_price(table, test.attempts[0]):
            effects, test = test.use_feat(table, self.who[0], LEGENDARY_FEAT)
            return effects.outcome(test)
        return Outcome(table, then=[ChooseTarget(held=test)])


class ChooseTarget(Detour[SkillTest], kind="rise.ChooseTarget"):
    def ask(self, table: RiseTable) -> Prompt:
        test, pack = self.test, table.pack
        test.check(table)
        attempt, alone = test.live(table)[0], len(test.attempts) == 1

        def option(tn: int) -> Option:
            odds = (
                odds_text(table, partial(test.but(tn=tn).chance, table, attempt)) if alone else ""
            )
            return Option(str(tn), f"TN {tn}", table.secret(attempt.who, odds))

        targets = sorted({*pack.targets, pack.default_target})
        return Choose(
            title=f"GM, how hard is the {table.skill(attempt.skill).name} test?",
            options=(
                *map(option, targets),
                Option("other", "Another TN…", key="T"),
                Option("none", "No TN: judge the total", number=0),
            ),
            chosen=(str(pack.default_target),),
            working=replace(test.working(table, attempt), odds=None, for_room=None)
            if alone
            else _terms(attempt),
            # The app may roll at once, so this is the last chance to set a foe's terms.
            side_actions=test.side_actions_of_terms(table, attempt),
            for_gm=True,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        if answer.side_action:
            return adjusted(self, table, answer.side_action)
        if answer.pick == "other":
            return Outcome(table, then=[TypeTarget(held=self.held)])
        return _aimed(table, self.test, None if answer.pick == "none" else int(answer.pick))


def _terms(attempt: Attempt) -> Working | None:
    """What the GM has given everyone in a group."""
    edge = EDGES.get(dice.capped(attempt.edge), "")
    terms = ", ".join(filter(None, (edge, signed(attempt.modifier) if attempt.modifier else "")))
    return Working(f"{terms} for all") if terms else None


class TypeTarget(Detour[SkillTest], kind="rise.TypeTarget"):
    def ask(self, table: RiseTable) -> Prompt:
        self.test.check(table)
        attempt = self.test.live(table)[0]
        return Number(
            title="GM, what is the Target Number?",
            least=1,
            most=99,
            default=table.pack.default_target,
            preview=lambda tn: self.test.but(tn=tn).working(table, attempt),
            for_gm=True,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        return _aimed(table, self.test, answer.number)


def _aimed(table: RiseTable, test: SkillTest, tn: int | None) -> Outcome[RiseTable]:
    return begun(table, test.but(tn=tn, terms_set=True))


class Again(RiseStep, kind="rise.Again"):
    def ask(self, table: RiseTable) -> Outcome[RiseTable]:
        test = table.last_roll
        if not isinstance(test, SkillRoll):
            raise Gone("There is no roll to repeat yet.")
        test.check(table)
        return Outcome(table, then=[test], name="The same again")
