"""The front end that has the keyboard: it types the answer in the making, and takes the dice."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tableside.dice.device import Throw
from tableside.play.client import Client
from tableside.play.drafts.choose import ChoiceDraft
from tableside.play.drafts.roll import RollDraft
from tableside.play.drafts.typed_dice import SEPARATORS, only_dice
from tableside.play.keys import DIGITS, Key, character_of
from tableside.play.roles import SHARED
from tableside.rules.common.commands import Narrate
from tableside.rules.common.free_roll.steps import IN_SECRET, FreeRoll, RollCard
from tableside.rules.common.props.handouts import SetHandoutPicture, WriteHandout
from tableside.rules.engine.prompt import Answer
from tableside.rules.engine.props import Handout
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Step

DICE_KEYS = frozenset((*DIGITS, *SEPARATORS, "+", "-", "=", "Space", "Pad+", "Enter"))


class Keyboard(Client):
    peeking = False
    """It is the shared screen, which has the GM's role while a key is held."""

    @property
    def can_peek(self) -> bool:
        return (self.peeking or self.role == SHARED) and self.sight.has_secrets

    def _words_for(self, refusal: Refusal) -> str:
        return f"{refusal} {refusal.tip}".strip()

    # Moves

    @property
    def handout_up(self) -> Handout | None:
        """The one that fills the screen. An open note is shown like one, but takes no picture."""
        shown = self._campaign.prompt.handout
        return shown if shown in self._campaign.table.handouts else None

    def hand_out_picture(self, picture: bytes) -> bool:
        """For the handout that is up, or else as a new one. `art.pictures` has fitted it."""

        def step() -> Step[Any]:
            id = self._campaign.keep_picture(picture)
            if up := self.handout_up:
                at = ("handouts", up.id, "picture")
                return SetHandoutPicture(path=at, label=up.name, picture=id)
            return WriteHandout(picture=id)

        return self.begin_made(step)

    def narrate(self) -> bool:
        """Ask for words on the last thing that happened."""
        if isinstance(self._campaign.state.step, Narrate):
            return False
        return self.begin(self.narration())

    def free_roll(self, *, secret: bool = False) -> bool:
        """Ask for a formula. At the result of one, it is that roller's and that formula again."""
        step, table = self._campaign.state.step, self._campaign.table
        if isinstance(step, FreeRoll) and self._may_answer:
            asked = Answer(side_action=IN_SECRET.id, text=self._controller.draft.text)
            return secret and not step.secret and self.send(asked, self.question)
        who = None if secret or self.sight.covered else self._campaign.prompt.who
        roll = FreeRoll(who=who, secret=secret and table.has_gm)
        if isinstance(step, RollCard) and self._may_answer:
            if step.secret == roll.secret:
                roll = roll.but(who=step.who, text=step.text)
            self.send(Answer(), self.question)
        return self.begin(roll, "A free roll")

    def let_app_roll(self, question: int) -> bool:
        return self._answering(self._controller.let_app_roll, question)

    def use_offer(self, question: int) -> bool:
        return self._answering(self._controller.use_offer, question)

    def thrown(self, throw: Throw, request: int, *, out_of_sight: bool) -> bool:
        """`request` was open when the dice came down."""
        covered = out_of_sight or self.sight.covered
        self._refused = 0, ""
        arrive = partial(self._controller.thrown, throw, request, covered=covered)
        return self._try(self._check_runs) and self._try(arrive, answering=True)

    # The answer in the making, which is the keyboard's

    def press(self, key: Key) -> bool:
        """Whether the draft had a use for the key."""
        play, draft = self._controller, self._controller.draft
        used = self._runs and self._may_answer and draft.press(key)
        if isinstance(used, Answer):
            self.send(used, self.question)
        elif used and isinstance(draft, RollDraft):
            play.intake.query = draft.query
        return bool(used)

    def takes_stray(self, key: Key) -> bool:
        return self._runs and self._may_answer and self._controller.draft.takes_stray(key)

    def is_rest_of_words(self, key: Key) -> bool:
        """Whether it belongs to typing that a phone, or the TV's going, has cut short."""
        play, types = self._controller, character_of(key) or key == "Backspace"
        if play.still_writing and types:
            play.words_cut_short()
        return play.still_writing and bool(types or key == "Enter")

    def ignores(self, key: Key) -> bool:
        """Just after a device or a phone has answered, someone may be typing the same."""
        play = self._controller
        by_phone = play.answered_by_phone == play.question
        rolls = by_phone and key == "R" and isinstance(play.draft, RollDraft)
        repeats = play.intake.deaf and (rolls or key in DICE_KEYS)
        cut_short = self.is_rest_of_words(key)
        if not (repeats or (cut_short and by_phone)):
            return cut_short
        if key != "Enter":
            play.intake.still_typing()
        if by_phone:
            play.notice = "A phone has just moved the game on, so that key was ignored."
        else:
            play.notice = "The dice have just been read, so that key was ignored."
        return True

    def write(self, text: str) -> None:
        """All that the field for words now holds."""
        suspect = only_dice(text) or self._controller.still_writing
        if self._runs and self._may_answer and not (suspect and self.ignores("0")):
            if text != self._controller.draft.text:
                self._refused, self._controller.open_refusal = (0, ""), ""
            self._controller.draft.write(text)

    def confirm(self) -> bool:
        return self._send_draft(self._controller.draft.answer)

    def side_action(self, id: str, target: str = "") -> bool:
        return self._send_draft(lambda: self._controller.draft.side_action(id).but(target=target))

    def pick(self, id: str) -> None:
        """As the digit of the option with this id would, on whatever page it is."""
        if isinstance(draft := self._controller.draft, ChoiceDraft) and self._runs:
            draft.point(next(option for option in draft.prompt.options if option.id == id))
            self.press("Space")

    def _send_draft(self, answer: Callable[[], Answer]) -> bool:
        return self._answering(lambda: self._play(answer()), self.question)
