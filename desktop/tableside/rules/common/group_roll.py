"""Several people roll at one prompt, in whatever order their dice land."""

from collections.abc import Iterable
from dataclasses import replace

from tableside.rules.engine.prompt import ROLLER, Answer, Option, Prompt, Roll
from tableside.rules.engine.step import Outcome, Step, T
from tableside.rules.engine.words import listed


class GroupRoll(Step[T]):
    rolled: dict[str, Answer] = {}
    roller: str = ""

    def rolls(self, table: T) -> tuple[Roll, ...]:
        """One roll, with its `who`, for each who is still in the group."""
        raise NotImplementedError

    def finish(self, table: T, rolled: dict[str, Answer]) -> Prompt | Outcome[T]:
        raise NotImplementedError

    def ask(self, table: T) -> Prompt | Outcome[T]:
        rolls = {str(roll.who): roll for roll in self.rolls(table)}
        roll = self._open_roll(rolls)
        if roll is None:
            return self.finish(table, {who: self.rolled[who] for who in rolls})
        group = tuple(self._row(table, who, roll) for who, roll in rolls.items())
        return replace(roll, group=group if len(group) > 1 else ())

    def answer(self, table: T, answer: Answer) -> Outcome[T]:
        if answer.side_action == ROLLER:
            return Outcome(table, then=[self.but(roller=answer.pick)])
        rolled = {**self.rolled, self.now_rolling(table): answer}
        return Outcome(table, then=[self.but(rolled=rolled)])

    def now_rolling(self, table: T) -> str:
        """Whose dice the open prompt asks for, or "" once everyone has rolled."""
        roll = self._open_roll({str(roll.who): roll for roll in self.rolls(table)})
        return str(roll.who) if roll else ""

    def with_the_app_last(self, table: T, rolls: Iterable[Roll]) -> tuple[Roll, ...]:
        """Where the app rolls for foes, it waits for the players. Nobody then decides on a feat or
        a pump with a foe's dice in sight, and until then the GM can set a foe's terms."""
        rolls = tuple(rolls)
        theirs = [roll for roll in rolls if table.app_rolls_for(str(roll.who))]
        players = [roll for roll in rolls if roll not in theirs]
        due = all(roll.who in self.rolled for roll in players)
        return (*players, *(replace(roll, by_app=due) for roll in theirs))

    def _open_roll(self, rolls: dict[str, Roll]) -> Roll | None:
        waiting = [roll for who, roll in rolls.items() if who not in self.rolled]
        return min(waiting, key=lambda r: (not r.by_app, r.who != self.roller), default=None)

    def _row(self, table: T, who: str, roll: Roll) -> Option:
        name = table.name_of(who)
        if (answer := self.rolled.get(who)) is None:
            return Option(who, name, f"{roll.count}D{roll.sides}")
        shown = " ".join(map(str, answer.faces)) or f"= {answer.total}"
        fell = listed(answer.faces) or answer.total
        return Option(who, name, shown, refusal=f"{name} rolled {fell}.")
