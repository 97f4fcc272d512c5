"""One number being set, or several."""

from functools import partial

from tableside.play.drafts.number import NumberDraft, NumbersDraft
from tableside.play.drafts.number_field import NumberField
from tableside.play.drafts.typed_numbers import in_print
from tableside.play.keys import DIGITS
from tableside.rules.engine.prompt import Number, Numbers
from tableside.rules.engine.secrecy import MASK
from tableside.rules.engine.words import number
from tableside.ui.actions import PEEK
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.keys import shown_as
from tableside.ui.canvas.piece import Pieces, Words
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.pieces.lines import LINE
from tableside.ui.canvas.pieces.rows import TALL_ROW, Button, ListRow, fits_one_line
from tableside.ui.prompts import keypad
from tableside.ui.prompts.body import Body

NO_LIMIT = 10_000


def _result(field: NumberField, masked: bool = False) -> str:
    if masked:  # a dot for each key shows that the keys arrive
        return "•" * min(len(field.typed), 4) or MASK
    return "?" if field.value is None else number(field.value)


def _sum(field: NumberField) -> str:
    """How the result was reached, unless it was typed as it stands: `30 − 7 = 23`."""
    typed = field.typed
    if not typed or typed.removeprefix("=").isdigit():
        return ""
    if not typed.strip("+- "):
        return in_print(f"{field.start}{typed[-1]}{len(typed)}") + f" = {_result(field)}"
    written = in_print(f"{field.start}{typed}" if field.changing and typed[0] in "+-" else typed)
    written = written.removeprefix("=").strip()
    if field.value is None:
        return f"{written}_"
    return "" if written == _result(field) else f"{written} = {_result(field)}"


class NumberBody(Body[NumberDraft]):
    prompt: Number

    @property
    def fault(self) -> str:
        return self.draft.field.fault

    def heights(self, width: float) -> tuple[float, float]:
        rest = LINE + (keypad.HEIGHT if self.answering else 0)
        return 80 + rest, 160 + rest

    def _instruction(self) -> str:
        least, most = number(self.prompt.least), number(self.prompt.most)
        if self.prompt.changing:
            return "Type the new number, or + or − and the change."
        if self.prompt.least <= -NO_LIMIT:
            return "Type it, or use the arrow keys."
        if self.prompt.most >= NO_LIMIT:
            return f"At least {least}. Type it, or use the arrow keys."
        return f"From {least} to {most}. Type it, or use the arrow keys."

    def pieces(self, box: Box) -> Pieces:
        field, pieces = self.draft.field, Pieces()
        if self.answering:
            pad, box = box.cut_bottom(keypad.HEIGHT, 8)
            pieces += keypad.keypad([*DIGITS, "+", "-", "Backspace"], pad, self.press)
        line, box = box.cut_bottom(LINE)
        less, box = box.centred(488, box.h).cut_left(84, 10)
        shown, box = box.cut_left(300, 10)
        more, side = box.cut_left(84)[0], min(84, box.h - 8)
        result = _result(field, self.prompt.masked)
        size = lettering.size_to_fit(result, shown.w, int(min(112, box.h * 0.74)))
        pieces.append(Words(shown, result, size, "plain" if field.fits else "bad", True, "centre"))
        if not self.prompt.masked and (summed := _sum(field)):
            pieces.append(Words(line, summed, ink="gold", bold=True, align="centre"))
        elif self.answering:
            pieces.append(Words(line, self._instruction(), ink="quiet", align="centre"))
        if self.answering:
            pieces += [
                Button(less.centred(84, side), "−", "One less", 44, click=partial(field.nudge, -1)),
                Button(more.centred(84, side), "+", "One more", 44, click=partial(field.nudge, 1)),
            ]
        return pieces


class NumbersBody(Body[NumbersDraft]):
    prompt: Numbers

    LEAST_ROW = 38
    BUTTONS = 200

    @property
    def fault(self) -> str:
        return next((field.fault for field in self.draft.fields if field.fault), "")

    @property
    def hint(self) -> str:
        if not self.prompt.amounts:
            return ""
        amount = self.prompt.amounts[self.draft.at]
        if not amount.masked and (summed := _sum(self.draft.fields[self.draft.at])):
            return f"{amount.label}: {summed}"
        if self.answering and any(one.masked for one in self.prompt.amounts):
            return f"The dots keep numbers secret. Type as usual; hold {shown_as(PEEK)} to check."
        return (
            ""
            if not amount.detail or fits_one_line(560, amount.label, amount.detail)
            else f"{amount.label}: {amount.detail}"
        )

    def caps(self) -> list[Cap]:
        caps = [Cap("↑↓", "Row"), Cap("←→", "Change")]
        if len(self.prompt.amounts) > 8:
            caps.append(Cap("PgDn", "More", self.draft.turn_page))
        return caps

    def _row_height(self, width: float) -> float:
        room = width - self.BUTTONS + 80
        fit = all(fits_one_line(room, a.label, a.detail) for a in self.prompt.amounts)
        return 66 if fit else TALL_ROW

    def heights(self, width: float) -> tuple[float, float]:
        rows = len(self.prompt.amounts)
        return min(rows, 8) * self.LEAST_ROW, rows * self._row_height(width)

    def pieces(self, box: Box) -> Pieces:
        draft, amounts = self.draft, self.prompt.amounts
        draft.per_page = max(1, min(len(amounts), max(8, int(box.h / self.LEAST_ROW))))
        height = min(self._row_height(box.w), box.h / draft.per_page)
        first = draft.at // draft.per_page * draft.per_page
        pieces: Pieces = []
        cells = box.inset(-12, 0).rows(height, draft.per_page)
        for at, (cell, amount) in enumerate(zip(cells, amounts[first:], strict=False), first):
            buttons, row = cell.cut_right(self.BUTTONS, 6)
            less, value, more = buttons.centred(buttons.w, min(52, height - 4)).grid(3, 1)
            name, field, point = amount.label, draft.fields[at], partial(draft.point, at)
            result = _result(field, amount.masked)
            size = lettering.size_to_fit(result, value.w, 40 if height > 56 else 32)
            pieces += [
                ListRow(
                    row,
                    "",
                    name,
                    amount.detail,
                    pointed=at == draft.at,
                    named=amount.id in self.staging.cast,
                    click=point,
                ),
                Words(value, result, size, "gold" if field.fits else "bad", True, "centre"),
            ]
            if self.answering:
                pieces += [
                    Button(less, "−", f"{name}: one less", click=partial(draft.nudge, at, -1)),
                    Button(more, "+", f"{name}: one more", click=partial(draft.nudge, at, 1)),
                ]
        return pieces
