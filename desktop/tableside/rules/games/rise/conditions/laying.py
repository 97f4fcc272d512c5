"""Giving someone a condition."""

from tableside.rules.common.picking import Pick
from tableside.rules.engine.prompt import Answer, Choose, Option
from tableside.rules.engine.step import Outcome
from tableside.rules.games.rise.basics.consequences import Consequences
from tableside.rules.games.rise.basics.picking import PickCondition, choose_who
from tableside.rules.games.rise.pack import DYING, POISONED
from tableside.rules.games.rise.table import RiseTable


class ChooseAfflicted(Pick[RiseTable], kind="rise.ChooseAfflicted"):
    topic = "conditions"
    interjects = True

    def choice(self, table: RiseTable) -> Choose:
        return choose_who(table, "Who gains a condition?", table.fighters)

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        return Outcome(table, then=[ChooseCondition(who=answer.pick)])


class ChooseCondition(PickCondition, kind="rise.ChooseCondition"):
    topic = "conditions"

    who: str

    def choice(self, table: RiseTable) -> Choose:
        one, options = table.fighter(self.who), []
        for c in table.pack.conditions:
            again = one.has(c.id) and not (c.id == POISONED or c.turns)
            refusal = f"{one.name} is {c.name} already." if again else ""
            detail = "has it" if again else c.text
            options.append(Option(c.id, c.name, detail, refusal=refusal, emblem=c.emblem))
        return Choose(title=f"What does {one.name} become?", options=tuple(options))

    def picked(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        if answer.pick == POISONED:
            return Outcome(table, then=[ChoosePoison(who=self.who)])
        effects = Consequences(table)
        along = table.pack.with_dying if answer.pick == DYING else ()
        effects.afflict(self.who, answer.pick, *along)
        return effects.outcome(
            name=f"{table.name_of(self.who)}: {table.condition(answer.pick).name}"
        )


def doses(table: RiseTable, damage: int) -> str:
    """`4, 8, 16`."""
    return ", ".join(str(damage << tick) for tick in range(table.pack.poison_ticks))


class ChoosePoison(Pick[RiseTable], kind="rise.ChoosePoison"):
    topic = "poison"

    who: str

    def choice(self, table: RiseTable) -> Choose:
        one = table.fighter(self.who)
        table.condition(POISONED)
        return Choose(
            title=f"How strong is the poison in {one.name}?",
            note="A second dose starts again, at the stronger of the two."
            if one.has(POISONED)
            else "",
            options=tuple(
                Option(p.id, p.name, f"{doses(table, p.damage)} damage · TN {p.target}")
                for p in table.pack.poisons
            ),
            chosen=(table.pack.poisons[0].id,),
            for_gm=True,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        effects = Consequences(table)
        effects.afflict(self.who, POISONED, poison=answer.pick)
        return effects.outcome(name=f"Poisoning {table.name_of(self.who)}")
