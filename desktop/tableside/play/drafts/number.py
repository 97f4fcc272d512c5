"""Setting one number, or several."""

from tableside.play.drafts.draft import Draft
from tableside.play.drafts.number_field import NumberField
from tableside.play.keys import Key, character_of, is_digit, step_of
from tableside.rules.engine.prompt import Answer, Number, Numbers, Working
from tableside.rules.engine.refusal import Refusal

NUDGES = {"Right": 1, "Left": -1}


class NumberDraft(Draft[Number]):
    def begin(self) -> None:
        asked = self.prompt
        self.field = NumberField(asked.default, asked.least, asked.most, asked.changing)

    def follow(self, prompt: Number) -> None:
        changed, self.prompt = prompt.default != self.prompt.default, prompt
        self.field.least, self.field.most = prompt.least, prompt.most
        if changed:
            self.field.start = prompt.default

    def restore(self, answer: Answer) -> None:
        if not answer.side_action:
            self.field.typed, self.field.sent = f"={answer.number}", True

    @property
    def is_typing(self) -> bool:
        return self.field.is_typing

    @property
    def takes_words(self) -> bool:
        """Once it is begun, a side action's letter would drop it: 2d6 must not become 6."""
        return self.is_typing

    def takes_letter(self, letter: Key) -> bool:
        return self.is_typing

    def press(self, key: Key) -> bool:
        if by := NUDGES.get(key) or -step_of(key):
            self.field.nudge(by)
            return True
        return self.field.press(key)

    def takes_stray(self, key: Key) -> bool:
        if sign := character_of(key):
            self.field.type(sign)
        return bool(sign)

    def answer(self) -> Answer:
        return Answer(number=self.field.send())

    @property
    def working(self) -> Working | None:
        asked = self.prompt
        if asked.preview and self.field.fits:
            return asked.preview(self.field.number) or asked.working
        return asked.working


class NumbersDraft(Draft[Numbers]):
    """Digits set the row that is pointed at, and move on once no further digit could fit."""

    def begin(self) -> None:
        amounts = self.prompt.amounts
        self.fields = [NumberField(a.value, a.least, a.most, a.changing) for a in amounts]
        self.at, self.per_page = 0, 10
        self._moved_on = False

    def follow(self, prompt: Numbers) -> None:
        before, self.prompt = self.prompt.amounts, prompt
        if [a.id for a in before] != [a.id for a in prompt.amounts]:
            self.begin()
            return
        for field, was, amount in zip(self.fields, before, prompt.amounts, strict=True):
            field.least, field.most = amount.least, amount.most
            if amount.value != was.value:
                field.start = amount.value

    def restore(self, answer: Answer) -> None:
        for field, amount in zip(self.fields, self.prompt.amounts, strict=True):
            field.typed, field.sent = f"={answer.numbers.get(amount.id, amount.value)}", True

    @property
    def is_typing(self) -> bool:
        return self._moved_on or any(field.is_typing for field in self.fields[self.at :][:1])

    def takes_letter(self, letter: Key) -> bool:
        return any(field.is_typing and field.fault for field in self.fields)

    def point(self, at: int) -> None:
        self.at, self._moved_on = at % len(self.fields), False
        self.fields[self.at].sent = True

    def nudge(self, at: int, by: int) -> None:
        self.point(at)
        self.fields[at].nudge(by)

    def turn_page(self) -> None:
        following = (self.at // self.per_page + 1) * self.per_page
        self.point(following if following < len(self.fields) else 0)

    def _field_for(self, key: Key) -> NumberField:
        """What is not a digit belongs to the number before it: 8+3 is one sum, in any row."""
        if self._moved_on and not is_digit(key):
            self.at -= 1
        self._moved_on = False
        return self.fields[self.at]

    def press(self, key: Key) -> bool:
        if not self.fields:
            return False
        last, field = self.at == len(self.fields) - 1, self.fields[self.at]
        in_a_sum = field.is_typing and not field.typed[-1].isdigit()
        if key in ("Space", ",", ".") and self._moved_on:  # "2 3" fills two rows
            self._moved_on = False
        elif key in ("Space", ",", ".") and (in_a_sum or (last and field.is_typing)):
            field.type(character_of(key))
        elif step := step_of(key) or int(key in ("Space", ",", ".")):
            self.point(self.at if step > 0 and self._moved_on else self.at + step)
        elif key in NUDGES:
            self.nudge(self.at, NUDGES[key])
        elif key == "PageDown":
            self.turn_page()
        elif (character_of(key) or key == "Backspace") and self._field_for(key).press(key):
            field = self.fields[self.at]
            full = field.typed.isdigit() and not 0 < field.number * 10 <= field.most
            if is_digit(key) and full and field.fits and not last:
                self.point(self.at + 1)
                self._moved_on = True
        else:
            return False
        return True

    def takes_stray(self, key: Key) -> bool:
        if sign := character_of(key) if self.fields else "":
            self._field_for(key).type(sign)
        return bool(sign)

    @property
    def _numbers(self) -> dict[str, int]:
        numbers = {}
        for at, (amount, field) in enumerate(zip(self.prompt.amounts, self.fields, strict=True)):
            try:
                numbers[amount.id] = field.number
            except Refusal as why:
                self.at = at
                raise Refusal(f"{amount.label}: {why}") from None
        return numbers

    def answer(self) -> Answer:
        self._moved_on = False
        for field in self.fields:
            field.sent = bool(field.fault) or field.value is not None
        return Answer(numbers=self._numbers)

    def side_action(self, id: str) -> Answer:
        return Answer(side_action=id, numbers=self._numbers)

    @property
    def working(self) -> Working | None:
        if self.prompt.preview and all(field.fits for field in self.fields):
            return self.prompt.preview(self._numbers) or self.prompt.working
        return self.prompt.working
