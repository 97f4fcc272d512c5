"""An answer that was filled in on a form somewhere else, and arrives whole."""

from typing import Annotated

from pydantic import Field

from tableside.play.drafts.typed_dice import typed_answer
from tableside.play.drafts.typed_numbers import read_number
from tableside.rules.engine.model import Model
from tableside.rules.engine.prompt import Answer, Choose, Number, Numbers, Prompt, Roll, Text
from tableside.rules.engine.refusal import Refusal

CREDIT = "typed on a phone"


class Filled(Model):
    """Numbers and dice are as they were typed, and are read as the keyboard's are."""

    picks: Annotated[tuple[str, ...], Field(max_length=200)] = ()
    dice: str = ""
    rolled: dict[str, int] = {}  # noqa: RUF012
    """The count and sides that `dice` are of, by which a page tells whether they still stand."""
    number: str = ""
    numbers: dict[str, str] = {}  # noqa: RUF012
    text: str = ""
    side_action: str = ""

    def answer_to(self, prompt: Prompt) -> Answer:
        """Only what the prompt asks for is taken. May raise `Refusal`."""
        words = self.text if prompt.invites or isinstance(prompt, Text) else ""
        answer = Answer(text=words, side_action=self.side_action)
        match prompt:
            case Choose():
                return answer.but(picks=self.picks)
            case Roll() if self.dice.strip() and not self.side_action:
                return typed_answer(self.dice, prompt).but(text=words, credit=CREDIT)
            case Number():
                number = read_number(self.number, prompt.default, changing=prompt.changing)
                return answer.but(number=number)
            case Numbers():
                return answer.but(numbers=self._numbers(prompt))
        return answer

    def _numbers(self, prompt: Numbers) -> dict[str, int]:
        numbers = {}
        for amount in prompt.amounts:
            typed = self.numbers.get(amount.id, "")
            try:
                numbers[amount.id] = read_number(typed, amount.value, changing=amount.changing)
            except Refusal as why:
                raise Refusal(f"{amount.label}: {why}") from None
        return numbers
