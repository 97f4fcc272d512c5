"""One front end's place in the game. It decides what each role may do."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tableside.campaign.errors import CannotSave
from tableside.play.controller import Controller
from tableside.play.gms_part import is_all_gms, is_gms
from tableside.play.roles import Role
from tableside.play.sight import Sight
from tableside.play.snapshot import Snapshot
from tableside.rules.common.commands import Narrate, shared_commands
from tableside.rules.common.display.looks import SetLook
from tableside.rules.common.free_roll.steps import FreeRoll
from tableside.rules.common.props.showing import prop_commands
from tableside.rules.engine.game import Command
from tableside.rules.engine.look import Look
from tableside.rules.engine.prompt import Answer, Prompt, Text
from tableside.rules.engine.reducer import Abandon, Begin, Move
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.secrecy import worded
from tableside.rules.engine.step import Step
from tableside.rules.engine.view import Face

MOVED_ON = "The game has moved on since that question."
NOT_YOURS = "That question is someone else's."


class Client:
    """Every move gives whether it was made. If it was not, `refusal` or `not_saved` says why."""

    def __init__(
        self, controller: Controller, role: Role, not_saved: Callable[[CannotSave], object]
    ) -> None:
        self._controller, self._campaign = controller, controller.campaign
        self._not_saved = not_saved
        self.become(role)

    def become(self, role: Role) -> None:
        """Other people are looking now, so whatever was uncovered or refused is not for them."""
        self.role, self.sight = role, Sight(self._controller, role)
        self._refused = 0, ""
        self._last: Snapshot | None = None
        self._commands: tuple[int, tuple[Command, ...]] = 0, ()

    # Seeing

    def snapshot(self) -> Snapshot:
        self._last = self.sight.snapshot(self.refusal, may_answer=self._may_answer)
        return self._last

    def last_snapshot(self) -> Snapshot:
        """Of the open question, but its sums, messages and dice may be out of date."""
        last = self._last
        if last and (last.question, last.covered) == (self.question, self.sight.covered):
            return last
        return self.snapshot()

    @property
    def question(self) -> int:
        return self._controller.question

    @property
    def position(self) -> int:
        """Grows with every move, and shrinks when one is undone."""
        return self._campaign.head

    @property
    def notice(self) -> str:
        return self._controller.notice if self._runs else ""

    @property
    def refusal(self) -> str:
        question, why = self._refused
        return worded(why, self.role.audience) if question == self.question else ""

    def clear_messages(self) -> None:
        self._refused = 0, ""
        if self.role.runs_the_game:
            self._controller.notice = self._controller.open_refusal = ""

    def game_commands(self) -> tuple[Command, ...]:
        """On the shared screen, a secret one waits until the players are looking away."""
        campaign = self._campaign
        alone = self.role.audience == "gm" or (campaign.prompt.secret and not self.sight.covered)
        if self._runs and self._commands[0] != self.question:
            self._commands = self.question, campaign.game.commands(campaign.table)
        return tuple(command for command in self._commands[1] if alone or not command.secret)

    def shared_commands(self) -> tuple[Command, ...]:
        return shared_commands(self._campaign.table, self.role.audience) if self._runs else ()

    def prop_commands(self) -> tuple[Command, ...]:
        return prop_commands(self._campaign.table) if self._runs else ()

    # Who may do what

    @property
    def _runs(self) -> bool:
        return self.role.runs_the_game

    @property
    def _may_answer(self) -> bool:
        return (self._runs or self._is_own_question) and not self.sight.covered

    @property
    def _is_own_question(self) -> bool:
        """One that names nobody is for whoever began its action; or else, with no GM, for all."""
        state, me = self._campaign.state, self.role.character
        if is_all_gms(state, self._campaign.prompt):
            return False
        if who := self._campaign.prompt.who:
            return who == me
        if began := self._controller.begun_by.get(state.actions[-1].id):
            return began == me
        return bool(me) and not (state.table.has_gm or state.step.interjects)

    def _own_steps(self) -> Iterator[Step[Any] | None]:
        if self.role.character:
            yield FreeRoll(who=self.role.character, own=True)
        for sheet in self.sight.sheets():
            for section in sheet.sections if sheet.id == self.role.character else ():
                yield section.add
                for entry in section.entries:
                    yield from vars(entry.edits).values() if entry.edits else ()

    def _check(self, move: Move, question: int) -> None:
        if isinstance(move, Begin):  # it goes on top of whatever is asked by now
            if not (self._runs or move.step in self._own_steps()):
                raise Refusal("A seat can change only its own sheet.")
            return
        self._check_current(question)
        if not isinstance(move, Answer):
            self._check_runs()
        elif not self._may_answer:
            raise Refusal(NOT_YOURS)
        else:
            self._check_own(move, self._campaign.prompt)

    def _check_current(self, question: int) -> None:
        if question != self.question:
            raise Refusal(MOVED_ON)

    def _check_own(self, answer: Answer, asked: Prompt) -> None:
        if not self._runs and is_gms(answer, self._campaign.state, asked, self.role.character):
            raise Refusal("That is for the GM.")

    def _check_runs(self) -> None:
        if not self._runs:
            raise Refusal("That is for whoever has the keyboard.")

    def _try(self, *acts: Callable[[], object], answering: bool = False) -> bool:
        try:
            for act in acts:
                act()
        except Refusal as why:
            self._refused, asked = (self.question, self._words_for(why)), self._campaign.prompt
            if answering and not (why.secret or asked.secret or asked.masks_numbers):
                self._controller.open_refusal = str(why)
            return False
        except CannotSave as error:
            self._not_saved(error)
            return False
        return True

    def _words_for(self, refusal: Refusal) -> str:
        return str(refusal)

    def _answering(self, act: Callable[[], object], question: int) -> bool:
        may = self._try(partial(self._check, Answer(), question))
        return may and self._try(act, answering=True)

    # Moves

    def send(self, move: Move, question: int) -> bool:
        """`question` is that of the snapshot on which the move was chosen."""
        may = self._try(partial(self._check, move, question))
        return may and self._try(partial(self._play, move), answering=isinstance(move, Answer))

    def _play(self, move: Move) -> None:
        """A blank field that the move led to shows nothing but what its sender will type."""
        campaign = self._campaign
        first = campaign.state.actions[-1].id + (not isinstance(move, Answer))
        self._controller.play(move)
        led_to = campaign.state.actions[-1].id >= first  # and is not one that was waiting
        if led_to and isinstance(campaign.prompt, Text) and not self._controller.draft.text:
            self.sight.uncover()

    def begin(self, step: Step[Any], name: str = "") -> bool:
        return self.send(Begin(step=step, name=name), self.question)

    def give_picture(self, face: Face, picture: bytes) -> bool:
        """One that `art.pictures` has fitted."""

        def give() -> None:
            look = Look(picture=self._campaign.keep_picture(picture))
            self._play(Begin(step=SetLook.of(face, look)))

        own = face.path[:2] == ("characters", self.role.character)
        return self._try(give) if own else self._try(self._check_runs, give)

    def begin_made(self, make: Callable[[], Step[Any]]) -> bool:
        """For whoever runs the game. `make` may refuse, or store things in the campaign."""
        return self._try(self._check_runs, lambda: self._play(Begin(step=make())))

    def narration(self) -> Narrate:
        told = self._campaign.recent(1, "table", ("story",))
        return Narrate(about=told[0].action if told else None)

    def drop(self, action: int | None = None) -> bool:
        """Give up an action that waits; or, with none named, the one being asked about."""
        return self.send(Abandon(action=action), self.question)

    def back(self) -> bool:
        return self._try(self._check_runs, self._controller.back)

    def undo(self) -> bool:
        return self._try(self._check_runs, self._controller.undo)

    def redo(self) -> bool:
        return self._try(self._check_runs, self._controller.redo)
