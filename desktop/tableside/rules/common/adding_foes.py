"""The steps that add foes, openly or in secret."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar

from tableside.rules.common.foes import (
    MOST_FOES,
    any_foe,
    check_room_for_foe,
    free_name,
    with_new_foe,
)
from tableside.rules.common.prepared.scene import PreparedFoe
from tableside.rules.engine.event import SECRET_NAME, Event, noted
from tableside.rules.engine.model import NAME_LIMIT
from tableside.rules.engine.prompt import Amount, Answer, Prompt, Text
from tableside.rules.engine.refusal import refusing
from tableside.rules.engine.step import Outcome, Step, T
from tableside.rules.engine.table import Foe
from tableside.text.counting import mentions, several

MOST_AT_ONCE = 9


LIBRARY = "Ctrl+B brings in foes from your library."


class FoeStep(Step[T]):
    """A question about a foe that may be hidden. Subclasses write `question` and `outcome` as if
    it were not: the prompt, the events and the undo name are kept secret here when it is."""

    interjects = True

    foe: str

    def question(self, table: T) -> Prompt | Outcome[T]:
        raise NotImplementedError

    def outcome(self, table: T, answer: Answer) -> Outcome[T]:
        raise NotImplementedError

    def ask(self, table: T) -> Prompt | Outcome[T]:
        hidden = any_foe(table, self.foe).hidden
        with refusing(in_secret=hidden):
            asked = self.question(table)
        if not hidden:
            return asked
        return _in_secret(asked) if isinstance(asked, Outcome) else replace(asked, secret=True)

    def answer(self, table: T, answer: Answer) -> Outcome[T]:
        outcome = self.outcome(table, answer)
        return _in_secret(outcome) if any_foe(table, self.foe).hidden else outcome


def _in_secret(outcome: Outcome[T]) -> Outcome[T]:
    events = map(Event.of, outcome.events)
    return replace(outcome, events=[e.but(secret=True) for e in events], name=SECRET_NAME)


class NameFoe(Step[T]):
    """The first step of adding a foe. It is on the table from here on, so `new_foe` must give one
    that can be played as it is, should the steps that follow be abandoned."""

    topic = "foes"
    interjects = True

    hidden: bool = False

    def ideas(self, table: T) -> tuple[str, ...]:
        """At least one name."""
        raise NotImplementedError

    def new_foe(self, table: T, name: str) -> tuple[T, Foe]:
        """The foe, with any id, and the table, which may have given out ids for its parts."""
        raise NotImplementedError

    def then(self, table: T, foe: str) -> Iterable[Step[Any]]:
        """The steps, usually `FoeStep`s, that fill it in."""
        return ()

    def ask(self, table: T) -> Prompt:
        check_room_for_foe(table)
        ideas = self.ideas(table)
        names = [free_name(table, idea, "gm" if self.hidden else "table") for idea in ideas]
        return Text(
            title="Name the hidden foe" if self.hidden else "Name the foe",
            note="The table sees nothing of it until you reveal it." if self.hidden else "",
            tip="" if self.hidden else LIBRARY,
            default=next((name for name in names if name in ideas), names[0]),
            ideas=ideas,
            secret=self.hidden,
        )

    def answer(self, table: T, answer: Answer) -> Outcome[T]:
        table, foe = self.new_foe(table, answer.text)
        table, id = with_new_foe(table, foe.but(hidden=self.hidden))
        name = table.name_of(id)
        said = (
            noted(f"{name} waits, hidden.")
            if self.hidden
            else Event(text=f"{name} appeared.", who=id)
        )
        outcome = Outcome(table, [said], self.then(table, id), name=f"Adding {name}")
        return _in_secret(outcome) if self.hidden else outcome


class RateFoes(FoeStep[T]):
    """A foe's numbers, and how many of it come."""

    topic = "foes"

    many: int = 1

    def how_many(self, table: T, id: str, most: int = MOST_AT_ONCE) -> Amount:
        room = min(most, 1 + max(0, MOST_FOES - len(table.foes)))
        return Amount(id, "How many", min(self.many, room), 1, room)


class NameFoes(NameFoe[T]):
    """A name that holds a ready-made foe's starts from that one's numbers, and `3 goblins` starts
    from three of them."""

    on_paper: ClassVar[type[PreparedFoe]]
    rating: ClassVar[type[RateFoes[Any]]]

    def ideas(self, table: T) -> tuple[str, ...]:
        return tuple(ready.name for ready in self.on_paper.ready_made(table.pack))

    def usual(self, table: T) -> PreparedFoe:
        """For any other name."""
        return next(iter(self.on_paper.ready_made(table.pack)))

    def new_foe(self, table: T, name: str) -> tuple[T, Foe]:
        ready_made = self.on_paper.ready_made(table.pack)
        named = (ready for ready in ready_made if mentions(name, ready.name))
        ready = max(named, key=lambda ready: len(ready.name), default=self.usual(table))
        return ready.but(name=name).in_full(table)

    def answer(self, table: T, answer: Answer) -> Outcome[T]:
        many, name = several(answer.text)
        outcome = super().answer(table, answer.but(text=name[:NAME_LIMIT]))
        return replace(outcome, then=[self.rating(foe=outcome.table.foes[-1].id, many=many)])
