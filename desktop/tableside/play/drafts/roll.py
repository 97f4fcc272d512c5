"""Entering dice."""

from tableside.dice.intake import Query
from tableside.dice.registry import credit_for
from tableside.play.drafts.draft import Draft
from tableside.play.drafts.number_field import appended
from tableside.play.drafts.typed_dice import SEPARATORS, as_typed, only_dice, typed_answer
from tableside.play.drafts.typed_numbers import SIGNS
from tableside.play.keys import BACK, Key, character_of, is_digit, step_of
from tableside.rules.engine.check import checked
from tableside.rules.engine.prompt import ROLLER, Answer, Option, Roll
from tableside.rules.engine.refusal import Refusal


class RollDraft(Draft[Roll]):
    def begin(self) -> None:
        self.typed = ""
        self.given = False
        """What stands there was filled in or refused, so the next digit starts afresh."""
        self.source = "typed"
        self.query: Query | None = None
        self._carried = ""
        """What had been typed when the number of dice last changed."""

    def follow(self, prompt: Roll) -> None:
        """Faces outlast a change in the number of dice. A total or a doubted throw would not
        mean what it did."""
        was, read, self.prompt = self.prompt, self.read, prompt
        same_kind = (was.sides, was.fudge) == (prompt.sides, prompt.fudge)
        if same_kind and was.wanted == prompt.wanted:
            return
        if not (same_kind and read and read.faces) or self.is_sum or self.query:
            self.begin()
            self._clear_field()
        elif self.source == "typed":
            self.typed = self._carried = f"{as_typed(read)} "
            self.given = len(read.faces) > prompt.wanted

    def restore(self, answer: Answer) -> None:
        if not answer.side_action:
            self.typed = as_typed(answer, fudge=self.prompt.fudge)
            self.given, self.source = True, answer.source

    def put(self, query: Query) -> None:
        self.query = query
        self.restore(Answer(faces=query.guess, source=query.throw.source))

    @property
    def is_typing(self) -> bool:
        return bool(self.typed) and not self.given

    @property
    def is_sum(self) -> bool:
        return any(sign in self.typed for sign in SIGNS)

    @property
    def doubt(self) -> str:
        return f"{self.query.why} {self.query.cure}" if self.query and not self.is_typing else ""

    @property
    def read(self) -> Answer | None:
        """What has been typed so far comes to this, if to anything."""
        try:
            return typed_answer(self.typed, self.prompt)
        except Refusal:
            return None

    @property
    def fault(self) -> str:
        """Why it comes to nothing, unless the rest of a sum is still to come."""
        try:
            typed_answer(self.typed.rstrip(f"{SIGNS} "), self.prompt)
        except Refusal as why:
            return str(why)
        return ""

    @property
    def narration(self) -> str:
        return "" if only_dice(self.text) else super().narration

    def write(self, text: str) -> None:
        """Where words are invited, dice are typed into the same field."""
        if only_dice(text) or only_dice(self.text):
            self._type(text if only_dice(text) else "")
        elif text and self.given and not self._is_playable:
            self._type("")  # a die that was refused would hold the words back
        super().write(text)

    @property
    def _is_playable(self) -> bool:
        try:
            checked(self.prompt, typed_answer(self.typed, self.prompt))
        except Refusal:
            return False
        return True

    def _clear_field(self) -> None:
        if only_dice(self.text):
            super().write("")

    def _type(self, text: str) -> None:
        self.typed, self.given, self.source = text, False, "typed"

    def press(self, key: Key) -> Answer | bool:
        kept, sign = self.typed if self.is_typing else "", character_of(key)
        minus = sign == "-" and bool(kept) and not (key in BACK and kept.endswith("-"))
        signs = ("+", "=", "-") if minus or self.prompt.fudge else ("+", "=")
        if is_digit(key) or sign in signs:
            self._type(appended(kept, sign))
        elif sign and sign in SEPARATORS:
            if kept:
                self._type(appended(kept, sign))
        elif key == "Backspace" and self.typed:
            self._type(self.typed.rstrip(SEPARATORS)[:-1])
        elif key in BACK and (self.is_typing or self.query):
            self.typed, self.query = "", None
            self._clear_field()
        elif self.prompt.group and (step := step_of(key) or int(key == "Pad*")):
            waiting = [one for one in self.prompt.group if not one.refusal]
            at = next((n for n, one in enumerate(waiting) if one.id == self.prompt.who), 0)
            return self.hand_over(waiting[(at + step) % len(waiting)])
        else:
            return False
        return True

    def takes_letter(self, letter: Key) -> bool:
        """Straight after a die, or after all of them, a letter is still a command."""
        if not self.is_typing or self.typed == self._carried:
            return False
        if not (read := self.read):
            return True
        unfinished = read.total is None and len(read.faces) < self.prompt.wanted
        return unfinished and (letter == "D" or not self.typed[-1].isdigit())

    def takes_stray(self, key: Key) -> bool:
        if sign := character_of(key):
            self._type(appended(self.typed if self.is_typing else "", sign))
        return bool(sign)

    def hand_over(self, to: Option) -> Answer | bool:
        return to.id == self.prompt.who or Answer(side_action=ROLLER, picks=(to.id,))

    def answer(self) -> Answer:
        if self.narration and not self.typed:
            return Answer()
        self.given = self.given or bool(self.fault)
        answer = typed_answer(self.typed, self.prompt)  # an unfinished sum stays, to be finished
        self.given = True
        self._clear_field()
        return answer.but(source=self.source, credit=credit_for(self.source))
