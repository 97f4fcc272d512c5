"""Turn order, and the ways in which the table can change whose turn it is."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar, final

from tableside.rules.common.by_hand import Path, changed_by_hand, value_at, with_value
from tableside.rules.engine.game import Command
from tableside.rules.engine.model import FieldOf, Model, Natural, remembered
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome, Step
from tableside.rules.engine.table import C, F, P, Table
from tableside.rules.engine.view import Turn


class TurnTable(Table[C, F, P], Generic[C, F, P]):
    """The table of a game with rounds. It declares who takes turns, and where it keeps the ids of
    those who have yet to take one this round."""

    waiting_at: ClassVar[Path] = ("waiting",)

    @property
    def turn_takers(self) -> tuple[str, ...]:
        """Whoever can take a turn now, in the order of a whole round. Empty outside rounds."""
        raise NotImplementedError

    def sharing_turn(self, who: str) -> tuple[str, ...]:
        """All who take this turn as one. The first of them stands for it in `turn_takers`."""
        return (who,)

    def turn_name(self, who: str) -> str:
        return self.name_of(who)

    @property
    @remembered
    def next_up(self) -> tuple[str, ...]:
        """Whose turn it is, then the rest of this round."""
        takers = {id: who for who in self.turn_takers for id in self.sharing_turn(who)}
        waiting = value_at(self, self.waiting_at) if takers else ()
        return tuple(dict.fromkeys(takers[id] for id in waiting if id in takers))

    def with_waiting(self, waiting: Iterable[str]) -> Self:
        table: Self = with_value(self, self.waiting_at, tuple(waiting))
        return table

    def waiting_without(self, who: str) -> list[str]:
        sharing = self.sharing_turn(who)
        return [id for id in value_at(self, self.waiting_at) if id not in sharing]

    def after_turn(self, who: str) -> Self:
        return self.with_waiting(self.waiting_without(who))

    def giving_turn(self, who: str) -> Self:
        return self.with_waiting((*self.sharing_turn(who), *self.waiting_without(who)))

    def joining_round(self, who: str) -> Self:
        """A latecomer has a turn this round if their place in it is still to come."""
        order, coming = self.turn_takers, self.next_up
        if not coming or who in coming or who not in order[order.index(coming[0]) :]:
            return self
        earlier = order[order.index(coming[0]) : order.index(who)]
        waiting = self.waiting_without(who)
        later = (waiting.index(id) for id in coming if id not in earlier)
        waiting.insert(next(later, len(waiting)), who)
        return self.with_waiting(waiting)


class Rounds(Model):
    round: Natural = 1
    waiting: tuple[str, ...] = ()
    """Who has yet to take a turn this round, in order."""


R = TypeVar("R", bound=Rounds)


class FightTable(TurnTable[C, F, P], Generic[C, F, P, R]):
    """The table of a game that has rounds only in a fight."""

    waiting_at = ("fight", "waiting")

    fight: R | None = None

    @property
    def fighting(self) -> R:
        if self.fight is None:
            raise Gone("There is no fight.")
        return self.fight

    @property
    def in_free_play(self) -> bool:
        return super().in_free_play and not self.fight

    @final
    def with_fight(self, **changes: FieldOf[R]) -> Self:
        return self.but(fight=self.fighting.but(**changes))


AnyTurnTable = TurnTable[Any, Any, Any]


def _acting(table: AnyTurnTable) -> str:
    if not (coming := table.next_up):
        raise Gone("It is nobody's turn.")
    return coming[0]


class ComeBackToMe(Step[AnyTurnTable], kind="ComeBackToMe"):
    def ask(self, table: AnyTurnTable) -> Outcome[AnyTurnTable]:
        who = _acting(table)
        if len(table.next_up) < 2:
            raise Gone("Nobody else has a turn left this round.")
        later = table.with_waiting((*table.waiting_without(who), *table.sharing_turn(who)))
        said = f"{table.turn_name(who)} will go last this round"
        return changed_by_hand(later, said, secret=table.is_hidden(who))


class SkipTurn(Step[AnyTurnTable], kind="SkipTurn"):
    def ask(self, table: AnyTurnTable) -> Outcome[AnyTurnTable]:
        who = _acting(table)
        said = f"{table.turn_name(who)}'s turn was skipped"
        return changed_by_hand(table.after_turn(who), said, secret=table.is_hidden(who))


class GiveTurn(Step[AnyTurnTable], kind="GiveTurn"):
    who: str

    def ask(self, table: AnyTurnTable) -> Outcome[AnyTurnTable]:
        if (who := self.who) not in table.turn_takers:
            raise Gone("They have no turn to take.")
        said = f"it is {table.turn_name(who)}'s turn"
        return changed_by_hand(table.giving_turn(who), said, secret=table.is_hidden(who))


def turn_commands(table: AnyTurnTable, *, skipping: bool = True) -> list[Command]:
    """The first, if it is anyone's turn, is "come back to me". Each names whom it moves."""

    def command(label: str, who: str, step: Step[Any], key: str, *words: str) -> Command:
        named = label.format(name=table.turn_name(who))
        return Command(named, step, key, words=words, secret=table.is_hidden(who))

    commands = []
    for who in table.next_up[:1]:
        words = ("come back to me later", "wait", "delay", "go last")
        commands.append(command("Come back to {name}", who, ComeBackToMe(), "L", *words))
        if skipping:
            commands.append(command("Skip {name}'s turn", who, SkipTurn(), "", "pass"))
    giving = "Give the turn to {name}"
    return commands + [command(giving, who, GiveTurn(who=who), "") for who in table.turn_takers]


def turn_order(table: AnyTurnTable, detail: Callable[[str], str]) -> tuple[Turn, ...]:
    """Those who have had their turn, then the rest as they will come. Hidden foes are in it."""
    coming = table.next_up
    done = (who for who in table.turn_takers if who not in coming)
    return tuple(
        Turn(table.name_of(who), detail(who), now=who in coming[:1], who=who)
        for who in (*done, *coming)
    )
