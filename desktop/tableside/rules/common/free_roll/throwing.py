"""Asking for the dice of a formula, size by size, until it has a result."""

from dataclasses import replace

from tableside.rules.engine.prompt import FUDGE, Answer, Prompt, Roll, Total, Working, fudge_value
from tableside.rules.engine.step import Outcome, Step, T
from tableside.rules.engine.table import AnyTable
from tableside.rules.formulas.formula import Formula
from tableside.rules.formulas.scoring import DiceSoFar, Result, Thrown


def addressed(table: AnyTable, who: str | None, words: str) -> str:
    """`Nova, roll 2D6`. A roll that is nobody's is the GM's, where there is one."""
    if name := table.name_of(who) if who else "GM" if table.has_gm else "":
        return f"{name}, {words}"
    return words[0].upper() + words[1:]


class Throwing(Step[T]):
    who: str | None = None
    secret: bool = False
    thrown: tuple[Thrown, ...] = ()

    def formula(self, table: T) -> Formula:
        raise NotImplementedError

    def purpose(self, table: T) -> str:
        """What the roll is called, if anything."""
        raise NotImplementedError

    def working(self, table: T, formula: Formula) -> Working:
        """Its odds are shown until the first dice are in."""
        raise NotImplementedError

    def settle(self, table: T, result: Result) -> Outcome[T]:
        raise NotImplementedError

    def needs_faces(self, table: T) -> bool:
        """Whether a total will not do."""
        return False

    def is_secret(self, table: T) -> bool:
        return self.secret or table.is_hidden(self.who or "")

    def hides_dice(self, table: T) -> bool:
        """Whether the dice would give a foe's numbers away. The room then gets only the result."""
        return False

    def ask(self, table: T) -> Prompt | Outcome[T]:
        formula = self.formula(table)
        result = Result.of(formula, self.thrown)
        if result.next is None:
            return self.settle(table, result)
        now = result.fallen[result.next]
        dice, purpose, working = now.dice, self.purpose(table), self.working(table, formula)
        words = f"roll {dice.handful(now.wanted)}{' again' if now.exploding else ''}"
        later = [o.dice.handful(o.wanted) for o in result.fallen if o.wanted and o is not now]
        note = f"Then {', '.join(later)}." if later else ""
        if now.exploding:
            note = f"Every {dice.sides} is thrown again."
        return Roll(
            title=addressed(table, self.who, f"{words} for {purpose}" if purpose else words),
            who=self.who,
            note=note,
            count=now.wanted,
            sides=6 if dice.sides == FUDGE else dice.sides,
            fudge=dice.sides == FUDGE,
            # No device knows a Fudge die, and a camera could take its sign for pips.
            hands_free=dice.sides != FUDGE,
            total=None if self.needs_faces(table) else _total(now),
            dice=result.shown,
            working=replace(working, odds=None) if self.thrown else working,
            by_app=table.app_rolls_for(self.who or ""),
            secret=self.is_secret(table) or self.hides_dice(table),
        )

    def answer(self, table: T, answer: Answer) -> Outcome[T]:
        result = Result.of(self.formula(table), self.thrown)
        assert result.next is not None
        thrown = [one.thrown for one in result.fallen]
        now = thrown[result.next]
        faces = tuple(map(fudge_value, answer.faces)) if now.sides == FUDGE else answer.faces
        thrown[result.next] = now.but(faces=now.faces + faces, total=answer.total)
        return Outcome(table, then=[self.but(thrown=tuple(thrown))])


def _total(now: DiceSoFar) -> Total | None:
    dice = now.dice
    if not dice.plain or now.values or (dice.count < 2 and dice.sides != FUDGE):
        return None
    return Total(dice.count * dice.faces[0], dice.count * dice.faces[-1])
