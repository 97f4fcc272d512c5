"""Choices that many games ask."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt
from tableside.rules.engine.step import Outcome, Step, T
from tableside.rules.engine.table import AnyTable, Character, Foe


class Pick(Step[T]):
    """A choice that is not asked when there is only one thing to pick."""

    def choice(self, table: T) -> Choose:
        raise NotImplementedError

    def ask(self, table: T) -> Prompt | Outcome[T]:
        choice = self.choice(table)
        if len(choice.options) == 1 and not choice.options[0].refusal:
            return self.answer(table, Answer(picks=(choice.options[0].id,)))
        return choice


DONE = Option("done", "Done", number=0)
Ways = dict[Option, Sequence[Step[Any]]]


class Branch(Step[T]):
    """A choice in which each option leads to some steps."""

    def ways(self, table: T) -> Ways:
        raise NotImplementedError

    def heading(self, table: T) -> Prompt:
        """As for a `Menu`."""
        raise NotImplementedError

    def likeliest(self, table: T, options: Sequence[Option]) -> str:
        """The id of what Enter takes."""
        return (DONE if DONE in options else options[0]).id

    def ask(self, table: T) -> Prompt | Outcome[T]:
        options = tuple(self.ways(table))
        chosen = (self.likeliest(table, options),)
        return Choose(**vars(self.heading(table)), options=options, chosen=chosen)

    def answer(self, table: T, answer: Answer) -> Outcome[T]:
        ways = {option.id: steps for option, steps in self.ways(table).items()}
        return Outcome(table, then=ways[answer.pick])


def who_options(
    table: AnyTable,
    everyone: Iterable[Character | Foe],
    detail: Callable[[Any], str] = lambda _: "",
    why_not: Callable[[Any], str] = lambda _: "",
) -> tuple[Option, ...]:
    """Characters under the numbers of their seats, then the foes in play under their own, so
    that each keeps one number whoever is left out. Past 9 and 0 foes have none."""
    wanted = {one.id for one in everyone}
    numbers = {c.id: seat for seat, c in enumerate(table.characters, 1)} | table.foe_numbers
    return tuple(
        Option(
            one.id,
            one.name,
            detail(one),
            number=numbers[one.id] % 10 if one.id in numbers else None,
            refusal=why_not(one),
        )
        for one in (*table.characters, *table.revealed_foes)
        if one.id in wanted
    )
