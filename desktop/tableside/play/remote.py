"""A front end away from the keyboard, such as a phone. It keeps its own draft."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from typing import Any

from tableside.dice.intake import Query
from tableside.dice.registry import credit_for
from tableside.play.client import NOT_YOURS, Client
from tableside.play.controller import rolled_by_app
from tableside.play.drafts.choose import ChoiceDraft
from tableside.play.drafts.kept import KINDS, place_of, purpose_of
from tableside.play.drafts.roll import RollDraft
from tableside.play.filled import Filled
from tableside.play.gms_part import gms_picks, gms_side_actions, own_part, own_way
from tableside.play.phone_edits import Owner
from tableside.play.prepared.scenes import PreparedScenes
from tableside.rules.common.commands import Narrate
from tableside.rules.common.free_roll.steps import FreeRoll
from tableside.rules.engine.check import checked
from tableside.rules.engine.prompt import (
    ROLLER,
    Answer,
    Choose,
    Number,
    Prompt,
    Roll,
    Text,
    Working,
)
from tableside.rules.engine.reducer import Begin, Move
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Step

LATEST_ROLLS = 30
"""More than a whole group makes between two of one character's."""


@dataclass(frozen=True)
class Form:
    """A question for this front end to fill in."""

    prompt: Prompt
    working: Working | None
    purpose: str
    """The same whenever this question comes back, so that a draft can wait for it."""
    doubt: str = ""
    """Why the dice that a device read have to be confirmed."""
    guess: tuple[int, ...] = ()


def _hand_over(prompt: Prompt, to: str) -> Answer | None:
    """None unless it is a group roll in which they have yet to roll."""
    group = prompt.group if isinstance(prompt, Roll) else ()
    waits = any(one.id == to and not one.refusal for one in group)
    return Answer(side_action=ROLLER, picks=(to,)) if waits else None


class Remote(Client):
    """Its role is a seat's, the GM's, or the table's while no character has been picked."""

    # What there is to fill in

    def form(self, filled: Filled | None = None) -> Form | None:
        """The open question, if it is this role's. In a group roll, everyone has their own."""
        if not (prompt := self._asked()):
            return None
        purpose = self._purpose(prompt)
        if isinstance(prompt, Choose) and not self._runs:
            barred = gms_picks(self._campaign.state, prompt, self.role.character)
            prompt = replace(prompt, options=tuple(o for o in prompt.options if o.id not in barred))
        form, query = self._form(prompt, purpose, filled), self._query
        return replace(form, doubt=query.why, guess=query.guess) if query else form

    def _purpose(self, prompt: Prompt) -> str:
        """Phones store unsent words under it, so for words it must outlast a release. A roll
        stays the same one until it is made, whatever is done to its terms."""
        action = self._campaign.state.actions[-1]
        if isinstance(prompt, Text) and prompt.paragraphs:
            return purpose_of(prompt, action)
        if not isinstance(prompt, Roll) or prompt.invites:
            return place_of(prompt, action)
        rolls = reversed(self._campaign.recent(LATEST_ROLLS, "gm", ("roll",)))
        own = (one.move for one in rolls if (one.action, one.event.who) == (action.id, prompt.who))
        return repr((action.id, action.steps[0].kind, prompt.who, prompt.sides, next(own, 0)))

    def form_for(self, step: Step[Any], filled: Filled | None = None) -> Form | None:
        """What an edit would ask. It is filled in apart, so that it holds nobody up."""
        prompt = self._asked_by(step)
        if not prompt:
            return None
        # An old draft must not hide what someone else has put there since; but prose is never lost.
        now: object = prompt.default if isinstance(prompt, Number) else ""
        if isinstance(prompt, Text) and not prompt.is_prose:
            now = prompt.current
        purpose = "narration" if isinstance(step, Narrate) else f"{step!r}{now}"
        return self._form(prompt, purpose, filled)

    @property
    def standing_offers(self) -> dict[str, Step[Any]]:
        """What can be begun from any page."""
        who = self.role.character
        roll = FreeRoll(who=who, own=True) if who else FreeRoll()
        return {"narrate": self.narration(), "free_roll": roll}

    @property
    def scenes(self) -> PreparedScenes | None:
        """For the GM, in a game that has any."""
        has_them = self.role.audience == "gm" and self._controller.scenes
        return PreparedScenes(self, self._controller) if has_them else None

    def _asked(self) -> Prompt | None:
        if self._may_answer:
            return self._campaign.prompt
        if move := self._out_of_turn():
            return self._controller.peek(move).prompt
        return None if self.sight.covered else own_part(self._campaign.prompt, self.role.character)

    def _out_of_turn(self) -> Answer | None:
        """The move that makes this seat the roller of a group."""
        if self._may_answer or self.sight.covered:
            return None
        return _hand_over(self._campaign.prompt, self.role.character)

    def _asked_by(self, step: Step[Any]) -> Prompt | None:
        with suppress(Refusal):  # it is refused again when it is begun, and then says why
            self._check(Begin(step=step), self.question)
            played = self._controller.peek(Begin(step=step))
            prompt, asks = played.prompt, played.state.actions[-1].id == played.action
            seen = self.role.audience == "gm" or not prompt.secret
            if step.interjects and asks and seen and not (played.events or type(prompt) is Roll):
                return prompt
        return None

    def _form(self, prompt: Prompt, purpose: str, filled: Filled | None) -> Form:
        draft = KINDS[type(prompt)](prompt)
        with suppress(Refusal):
            if filled:
                draft.restore(filled.answer_to(prompt))
        shown, working = self.sight.look_at(draft)
        barred = () if self._runs else gms_side_actions(self._campaign.state, prompt)
        allowed = tuple(one for one in shown.prompt.side_actions if one.id not in barred)
        # A purpose quotes the pending steps, secrets and all.
        digest = blake2b(f"{self._campaign.id} {purpose}".encode(), digest_size=8).hexdigest()
        return Form(replace(shown.prompt, side_actions=allowed), working, digest)

    @property
    def _query(self) -> Query | None:
        draft = self._controller.draft
        return draft.query if isinstance(draft, RollDraft) and self._may_answer else None

    # Who may do what

    def _check(self, move: Move, question: int) -> None:
        self._check_playing()
        narrates = isinstance(move, Begin) and isinstance(move.step, Narrate)
        if not (narrates and self.role.character):
            super()._check(move, question)

    def _check_playing(self) -> None:
        if self._controller.paused:
            raise Refusal("The game is paused.")

    def _check_current(self, question: int) -> None:
        self._check_playing()
        super()._check_current(question)

    @property
    def may_take_back(self) -> bool:
        if self._runs:
            return self._campaign.undo_name is not None
        return self._controller.last_owner.character == self.role.character != ""

    @property
    def may_carry_on(self) -> bool:
        """A pause is ended by whoever runs the game; with no GM, that is everyone."""
        return self._runs or bool(self.role.character and not self._campaign.table.has_gm)

    # Moves

    def _try(self, *acts: Callable[[], object], answering: bool = False) -> bool:
        play, left = self._controller, self._controller.draft
        writing = bool(left.own)
        made = super()._try(*acts, answering=answering)
        if play.draft is not left:
            play.covered_up_to = play.question - 1  # nobody knows who is looking by now
            play.overtaken_by_phone(writing=writing)
        return made

    def _play(self, move: Move) -> None:
        own = None if self._runs else own_way(move, self._campaign.state)
        self._controller.play(own or move, self.role.character)

    def fill_in(self, filled: Filled, question: int) -> bool:
        def read(prompt: Prompt) -> Answer:
            answer, query = filled.answer_to(prompt), self._query
            if query and query.guess and answer.faces == query.guess:
                source = query.throw.source
                return answer.but(source=source, credit=credit_for(source))
            return answer

        return self._try(partial(self._answer, read, question))

    def have_app_roll(self, filled: Filled, question: int) -> bool:
        def roll(prompt: Prompt) -> Answer:
            if not isinstance(prompt, Roll):
                raise Refusal("No dice are wanted now.")
            return rolled_by_app(prompt).but(text=filled.text if prompt.invites else "")

        return self._try(partial(self._answer, roll, question))

    def use_offer(self, filled: Filled, question: int) -> bool:
        words = filled.text.strip() if self._campaign.prompt.invites else ""
        use = partial(self._controller.use_offer, words, self.role.character)
        return self._answering(use, question)

    def _answer(self, read: Callable[[Prompt], Answer], question: int) -> None:
        self._check_current(question)
        if not (prompt := self._asked()):
            raise Refusal(NOT_YOURS)
        answer = read(prompt)
        self._check_own(answer, prompt)
        checked(prompt, answer)  # it may be only a part of the open question
        if first := self._out_of_turn():
            self._play_aside(first, answer, *self._handing_back(first, answer))
        else:
            self._play(answer)

    def _handing_back(self, first: Answer, answer: Answer) -> tuple[Answer, ...]:
        """The table's next dice are still for whoever it had picked to roll."""
        roller, then = self._campaign.prompt.who, self._controller.peek(first, answer).prompt
        back = _hand_over(then, roller or "")
        return (back,) if back and then.who != roller else ()

    def _play_aside(self, *moves: Move) -> None:
        self._controller.play_aside(moves, Owner(self.role.character, by_phone=True))

    def show_ticks(self, filled: Filled, question: int) -> None:
        """The table's screen follows a choice as it is being made."""
        draft = self._controller.draft
        if question == self.question and self._may_answer and isinstance(draft, ChoiceDraft):
            draft.restore(Answer(picks=filled.picks))

    def edit(self, step: Step[Any], filled: Filled, name: str = "") -> bool:
        """Begin a step, and answer the question of `form_for`, as one move."""
        begin = Begin(step=step, name=name)

        def play() -> None:
            self._check(begin, self.question)
            if not (prompt := self._asked_by(step)):
                raise Refusal("That can no longer be changed.")
            self._check_own(answer := filled.answer_to(prompt), prompt)
            self._play_aside(begin, answer)

        return self._try(play)

    def take_back(self, question: int) -> bool:
        def play() -> None:
            self._check_current(question)
            if not self.may_take_back:
                raise Refusal("The last answer was not yours.")
            self._controller.back(self.role.character)

        return self._try(play)

    def is_current(self, question: int) -> bool:
        """To ask before any of the keyboard's moves, which name no question."""
        return self._try(partial(self._check_current, question))

    def set_portrait(self, picture: bytes) -> bool:
        own = (sheet.face for sheet in self.sight.sheets() if sheet.id == self.role.character)
        if not (face := next(own, None)):
            self._refused = self.question, "Pick your character first."
            return False
        return self._try(self._check_playing) and self.give_picture(face, picture)

    def pause(self) -> bool:
        """Anyone may, and nothing keeps who did."""
        self._controller.paused = True
        return True

    def carry_on(self) -> bool:
        def play() -> None:
            if not self.may_carry_on:
                raise Refusal("The pause is ended at the keyboard, or by the GM.")
            self._controller.paused = False

        return self._try(play)
