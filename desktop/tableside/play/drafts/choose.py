"""Picking from a list."""

from tableside.play.drafts.draft import Draft
from tableside.play.keys import DIGITS, Key, page_step, step_of
from tableside.rules.engine.prompt import Answer, Choose, Option, Working
from tableside.rules.engine.refusal import Refusal
from tableside.text.signs import plain_signs

PER_PAGE = len(DIGITS)


class ChoiceDraft(Draft[Choose]):
    def begin(self) -> None:
        self.ticks: tuple[str, ...] = ()
        self.pointer: str | None = None
        self.page = 0
        self.restore(Answer(picks=self.prompt.chosen))

    def follow(self, prompt: Choose) -> None:
        changed, self.prompt = prompt.chosen != self.prompt.chosen, prompt
        if changed:
            self.begin()
        self.ticks, self.page = self._allowed(self.ticks), min(self.page, self.pages - 1)
        self.pointer = self.pointer if self.pointed else None

    def restore(self, answer: Answer) -> None:
        picks = self._allowed(answer.picks)
        if not self.prompt.single:
            self.ticks = picks
        for at, option in enumerate(self.prompt.options):
            if option.id in picks[-1:]:
                self.page = at // PER_PAGE if self.prompt.single else 0
                self.pointer = option.id if self.prompt.single else None

    def _allowed(self, picks: tuple[str, ...]) -> tuple[str, ...]:
        allowed = {option.id for option in self.prompt.options if not option.refusal}
        return tuple(id for id in picks if id in allowed)

    @property
    def pages(self) -> int:
        return max(0, len(self.prompt.options) - 1) // PER_PAGE + 1

    @property
    def pointed(self) -> Option | None:
        return next((o for o in self.prompt.options if o.id == self.pointer), None)

    def shown(self) -> dict[str, Option]:
        """This page's options by digit. Those without a number take the digits left over."""
        options = self.prompt.options[self.page * PER_PAGE :][:PER_PAGE]
        own = {str(o.number): o.id for o in reversed(options) if o.number in range(10)}
        digits = {id: digit for digit, id in own.items()}
        free = (digit for digit in DIGITS if digit not in own)
        return {digits.get(option.id) or next(free): option for option in options}

    def point(self, option: Option) -> None:
        self.pointer = option.id
        self.page = self.prompt.options.index(option) // PER_PAGE

    def pick(self, option: Option) -> Answer | bool:
        self.point(option)
        if self.prompt.single or option.refusal:  # the rules say why it is refused
            return Answer(picks=(option.id,))
        if option.id in self.ticks:
            self.ticks = tuple(id for id in self.ticks if id != option.id)
        else:
            self.ticks = (*self.ticks, option.id) if self.prompt.most > 1 else (option.id,)
        return True

    def turn_page(self, by: int = 1) -> None:
        self.page, self.pointer = (self.page + by) % self.pages, None

    def press(self, key: Key) -> Answer | bool:
        options, shown = self.prompt.options, self.shown()
        if option := shown.get(key) or next((o for o in options if o.key == key), None):
            return self.pick(option)
        if options and (step := step_of(key)):
            first = self.page * PER_PAGE - (step > 0)
            at = options.index(self.pointed) if self.pointed else first
            self.point(options[(at + step) % len(options)])
        elif key == "Space" and self.pointed:
            return self.pick(self.pointed)
        elif self.pages > 1 and (step := page_step(key)):
            self.turn_page(step)
        else:
            return False
        return True

    @property
    def _picks(self) -> tuple[str, ...]:
        return ((self.pointer,) if self.pointer else ()) if self.prompt.single else self.ticks

    @property
    def _typed_option(self) -> Option | None:
        """Where words are invited, a lone digit in the field is still a pick."""
        return self.shown().get(plain_signs(self.text).strip())

    @property
    def narration(self) -> str:
        return "" if self._typed_option else super().narration

    def answer(self) -> Answer:
        if option := self._typed_option:
            return Answer(picks=(option.id,))
        if not self._picks and self.prompt.least and not self.narration:
            raise Refusal("Pick from the list first.", tip="Press a number, or click.")
        return Answer(picks=self._picks)

    def side_action(self, id: str) -> Answer:
        return Answer(side_action=id, picks=self.ticks)

    @property
    def working(self) -> Working | None:
        preview, picks = self.prompt.preview, self._allowed(self._picks)
        if preview and (picks or not self.prompt.single):
            in_order = tuple(option.id for option in self.prompt.options if option.id in picks)
            return preview(in_order) or self.prompt.working
        return self.prompt.working

    @property
    def can_confirm(self) -> bool:
        return not self.prompt.single or self.pointer is not None or bool(self.text)
