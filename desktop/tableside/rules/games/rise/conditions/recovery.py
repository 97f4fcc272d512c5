"""The ways to be rid of a condition."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.rules.common.by_hand import SetNumber, value_at
from tableside.rules.common.picking import Branch, Pick, Ways
from tableside.rules.engine.event import tallies
from tableside.rules.engine.prompt import Answer, Choose, Number, Option, Prompt, SideAction
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import AnyTable, path_of
from tableside.rules.engine.words import counted
from tableside.rules.games.rise.basics.attempt import Attempt, Result, trying
from tableside.rules.games.rise.basics.consequences import Consequences
from tableside.rules.games.rise.basics.modifiers import (
    modifiers,
    recovery_target,
    why_no_major_action,
)
from tableside.rules.games.rise.basics.picking import choose_who
from tableside.rules.games.rise.pack import DYING
from tableside.rules.games.rise.skill_tests.calling import ChooseTarget, SkillTest
from tableside.rules.games.rise.skill_tests.skill_roll import SkillRoll
from tableside.rules.games.rise.table import Action, Hero, RiseStep, RiseTable


class CardStep(RiseStep, kind="rise.CardStep"):
    """About one condition of one character or foe."""

    topic = "recovery"

    who: str
    condition: str

    def name(self, table: RiseTable) -> str:
        """The condition's. Raises `Gone` if the card has left the table."""
        table.fighter(self.who)
        table.affliction(self.who, self.condition)
        return table.condition(self.condition).name

    def set_target(self, table: RiseTable) -> SetNumber:
        one = table.fighter(self.who)
        path = (*path_of(one), "conditions", self.condition, "target")
        return SetRecoveryTarget(path=path, label=f"the TN of {one.name}'s {self.name(table)}")


class EndCondition(CardStep, kind="rise.EndCondition"):
    def ask(self, table: RiseTable) -> Outcome[RiseTable]:
        name, effects = self.name(table), Consequences(table)
        effects.cure(self.who, self.condition)
        return effects.outcome(name=f"Ending {table.name_of(self.who)}'s {name}")


class Grit(RiseStep, kind="rise.Grit"):
    who: str

    def ask(self, table: RiseTable) -> Outcome[RiseTable]:
        hero, effects = table.hero(self.who), Consequences(table)
        if not (hero.grit and hero.dying):
            raise Gone(f"{hero.name} cannot use Grit now.")
        effects.record(hero.id, f"{hero.name} refused to stay down.")
        effects.revive(hero.id)
        return effects.outcome(name=f"{hero.name}'s Grit")


class ChooseCard(Pick[RiseTable], kind="rise.ChooseCard"):
    topic = "recovery"

    def choice(self, table: RiseTable) -> Choose:
        everyone = sorted(table.fighters, key=lambda one: not table.is_turn_of(one.id))
        options = tuple(
            Option(f"{one.id}:{held.id}", f"{one.name}: {held.name}", note=held.text, whose=one.id)
            for one in everyone
            for held in table.conditions_of(one)
        )
        if not options:
            raise Gone("Nobody has a condition.")
        return Choose(title="Recover from what?", options=options, chosen=(options[0].id,))

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        who, condition = answer.pick.split(":")
        return Outcome(table, then=[Tend(who=who, condition=condition)])


class Tend(CardStep, Branch[RiseTable], kind="rise.Tend"):
    def heading(self, table: RiseTable) -> Prompt:
        title = f"{table.name_of(self.who)} is {self.name(table)}"
        return Prompt(title=title, who=self.who, note=table.condition(self.condition).text)

    def ways(self, table: RiseTable) -> Ways:
        name, one, ways = self.name(table), table.fighter(self.who), Ways()
        condition, held = table.condition(self.condition), table.affliction(one.id, self.condition)
        card = {"who": one.id, "condition": held.id}
        if held.id == DYING and isinstance(one, Hero) and one.grit:
            ways[Option("grit", "Use Grit", "back at 1 HP")] = [Grit(who=one.id)]
        if condition.recovery:
            test = f"{table.skill(condition.recovery).name}, TN {recovery_target(table, held)}"
            recover = Recover(attempts=trying([one.id], condition.recovery), condition=held.id)
            ways[Option("test", "Shake it off", test)] = [recover]
        if condition.aid and any(o.id != one.id and not o.dying for o in table.fighters):
            skill, tn = table.skill(condition.aid).name, condition.aid_target
            ways[Option("aid", "An ally helps", f"{skill}, TN {tn}" if tn else skill)] = [
                ChooseHelper(**card)
            ]
        ways[Option("end", "It ends", condition.remedy)] = [EndCondition(**card)]
        if condition.recovery:
            ways[Option("tn", "Change its TN", for_gm=True)] = [self.set_target(table)]
        if held.id != DYING:
            path = (*path_of(one), "conditions", held.id, "turns_left")
            left = counted(held.turns_left, "turn") if held.turns_left else "until it is ended"
            lasting = SetNumber(path=path, label=f"the turns left of {one.name}'s {name}")
            ways[Option("turns", "Set how long it lasts", left)] = [lasting]
        return ways


class SetRecoveryTarget(SetNumber, kind="rise.SetRecoveryTarget"):
    def question(self, table: AnyTable) -> Number:
        assert isinstance(table, RiseTable)
        asked = super().question(table)
        usual = recovery_target(table, value_at(table, self.path[:-1]))
        return replace(asked, least=1, most=99, default=usual, for_gm=True)


class Recover(SkillRoll, kind="rise.Recover"):
    topic = "recovery"

    condition: str
    offered: bool = False
    """It came up by itself as the turn ended, so it can be skipped."""

    def _card(self) -> CardStep:
        return CardStep(who=self.attempts[0].who, condition=self.condition)

    def check(self, table: RiseTable) -> None:
        super().check(table)
        self._card().name(table)

    def target(self, table: RiseTable) -> int:
        return recovery_target(table, table.affliction(self.attempts[0].who, self.condition))

    def purpose(self, table: RiseTable, attempt: Attempt) -> str:
        return f"to shake off {self._card().name(table)}"

    def side_actions(self, table: RiseTable, attempt: Attempt) -> tuple[SideAction, ...]:
        skip = (SideAction("skip", "S", "Skip"),) if self.offered and not attempt.feats else ()
        return (
            *skip,
            SideAction("tn", "T", "Other TN", for_gm=True),
            *super().side_actions(table, attempt),
        )

    def side_action(self, table: RiseTable, attempt: Attempt, id: str) -> Outcome[RiseTable]:
        if id == "skip":
            return Outcome(table)
        if id == "tn":
            return Outcome(table, then=[self._card().set_target(table), self])
        return super().side_action(table, attempt, id)

    def follow(self, effects: Consequences, results: Sequence[Result]) -> None:
        if results[0].success:
            effects.cure(results[0].one.id, self.condition)

    def story(self, table: RiseTable, result: Result) -> str:
        name = result.one.name
        if result.success:
            return f"{name} rallied."
        return f"{name} was still {self._card().name(table)}."

    def title(self, table: RiseTable, results: Sequence[Result]) -> str:
        if results[0].attempt.catastrophe:
            return super().title(table, results)
        state = "shakes off" if results[0].success else "is still"
        return f"{results[0].one.name} {state} {self._card().name(table)}"


class ChooseHelper(CardStep, Pick[RiseTable], kind="rise.ChooseHelper"):
    def choice(self, table: RiseTable) -> Choose:
        name, condition = self.name(table), table.condition(self.condition)
        skill = table.skill(condition.aid or "")
        patient = table.fighter(self.who)
        helpers = [one for one in table.fighters if one.id != self.who and not one.dying]
        allies = [one for one in helpers if type(one) is type(patient)]
        return choose_who(
            table,
            f"Who helps {patient.name}?",
            allies or helpers,
            lambda one: table.secret(one.id, f"{skill.name} {modifiers(table, one, skill).mark}"),
            lambda one: why_no_major_action(table, one) if table.is_turn_of(one.id) else "",
            note=f"Whoever fails becomes {name} too." if condition.spreads else "",
            for_gm=True,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        condition = table.condition(self.condition)
        action: Action = "major" if table.is_turn_of(answer.pick) else "free"
        aid = Aid(
            attempts=trying([answer.pick], condition.aid or ""),
            action=action,
            patient=self.who,
            condition=self.condition,
            tn=condition.aid_target or None,
        )
        return Outcome(table, then=[aid if aid.tn else ChooseTarget(held=aid)])


class Aid(SkillTest, kind="rise.Aid"):
    topic = "recovery"

    patient: str
    condition: str

    def check(self, table: RiseTable) -> None:
        super().check(table)
        CardStep(who=self.patient, condition=self.condition).name(table)

    def purpose(self, table: RiseTable, attempt: Attempt) -> str:
        return f"to help {table.name_of(self.patient)}"

    def story(self, table: RiseTable, result: Result) -> str:
        name, patient = result.one.name, table.name_of(self.patient)
        if result.success:
            return f"{name} came to {patient}'s aid."
        return f"{name} tried in vain to help {patient}."

    def follow(self, effects: Consequences, results: Sequence[Result]) -> None:
        if results[0].success:
            effects.mark(counts=tallies(results[0].one.id, aid=1))
            effects.cure(self.patient, self.condition)
        elif effects.table.condition(self.condition).spreads:
            poison = effects.table.affliction(self.patient, self.condition).poison
            effects.afflict(results[0].one.id, self.condition, poison=poison)
