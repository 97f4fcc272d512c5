"""The dice being entered."""

from functools import cached_property, partial
from math import ceil

from tableside.dice.intake import can_read
from tableside.dice.registry import kind_of
from tableside.dice.sorting import sort
from tableside.play.drafts.roll import RollDraft
from tableside.play.drafts.typed_numbers import in_print
from tableside.play.keys import DIGITS
from tableside.rules.engine.prompt import FUDGE, Answer, Option, Roll, ShownDie, fudge_value
from tableside.rules.engine.words import number
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Pieces, Words
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.pieces.dice import DieFace, Picture, dice_boxes
from tableside.ui.canvas.pieces.lines import LINE
from tableside.ui.canvas.pieces.rows import ListRow
from tableside.ui.prompts import keypad
from tableside.ui.prompts.body import Body

BIG_DIE, SMALL_DIE, LEAST_DIE = 200, 120, 72
GROUP_ROW = 38


class RollBody(Body[RollDraft]):
    prompt: Roll

    @cached_property
    def _read(self) -> Answer | None:
        return self.draft.read

    @property
    def _follows_a_verdict(self) -> bool:
        working = self.prompt.working
        return bool(working and working.verdict and working.headline)

    @property
    def _biggest(self) -> int:
        """A verdict's dice stay the biggest, and so does a scene that is being played."""
        return SMALL_DIE if self._follows_a_verdict or self.prompt.spotlight else BIG_DIE

    @property
    def _kept(self) -> tuple[ShownDie, ...]:
        """Dice that still lie beside those to come. A verdict's are shown with the verdict."""
        return () if self._follows_a_verdict else self.prompt.dice

    @property
    def fault(self) -> str:
        query = self.draft.query
        if self.draft.doubt and query and query.guess and not self.answering:
            return f"{query.why} Is this right?"  # its cure names a key
        return self.draft.doubt or self.draft.fault

    def caps(self) -> list[Cap]:
        return [Cap("↓", "Next roller", partial(self.press, "Down"))] if self.prompt.group else []

    def _hand_over(self, to: Option) -> None:
        if isinstance(answer := self.draft.hand_over(to), Answer):
            self.send(answer)

    @property
    def _group_height(self) -> float:
        return ceil(len(self.prompt.group) / 2) * GROUP_ROW

    @property
    def _is_small(self) -> bool:
        """One die, which can sit beside the keypad."""
        roll = self.prompt
        return (
            roll.count == 1
            and roll.sides <= 6
            and not (self._kept or roll.group or self.draft.query)
        )

    @property
    def _beneath(self) -> float:
        """The room for the instruction and the keypad."""
        if self.answering:
            return LINE + keypad.HEIGHT + 20
        return LINE + 12 if self._instruction() else 0

    def heights(self, width: float) -> tuple[float, float]:
        rest = self._beneath + LINE * self.prompt.tens_and_ones
        count = self.prompt.count + len(self._kept)
        tray = Box(0, 0, width, self._biggest * (1 if count <= 5 else 1.3))
        dice = max(cell.bottom for cell in dice_boxes(max(1, count), tray, self._biggest))
        least_group = min(self._group_height, 2 * GROUP_ROW) + 14 * bool(self.prompt.group)
        least = (
            rest - 12
            if self._is_small and self.answering
            else rest + min(dice, LEAST_DIE) + least_group
        )
        return least, rest + dice + self._group_height + 14 * bool(self.prompt.group)

    def pieces(self, box: Box) -> Pieces:
        roll = self.prompt
        pieces: Pieces = []
        if roll.group:
            room = min(self._group_height, box.h - self._beneath - LEAST_DIE - 14)
            group, box = box.cut_top(max(1, (room + 1) // GROUP_ROW) * GROUP_ROW, 14)
            pieces += self._group(group)
        beside = None
        if self._is_small and self.answering and box.h < 220:
            beside, box = box.cut_left(min(box.h, SMALL_DIE), 24)
            box = box._replace(h=max(self._beneath, beside.w))
        beneath, box = box.cut_bottom(self._beneath)
        line, pad = beneath.cut_top(12)[1].cut_top(LINE, 8)
        box = beside or box
        if beneath.h:
            pieces.append(Words(line, self._instruction(), ink="quiet"))
        if self.draft.query and self.draft.query.throw.picture:
            picture, box = box.cut_right(min(300, box.h * 1.8), 16)
            pieces.append(Picture(picture, self.draft.query.throw.picture))
        if note := self._sum():
            size = lettering.size_to_fit(note, box.w, int(min(96, box.h * 0.7)))
            pieces.append(Words(box, note, size, "plain" if self._read else "bad", bold=True))
        else:
            pieces += self._dice(box)
        if not self.answering:
            return pieces
        if roll.fudge:
            return pieces + keypad.keypad(["+", "0", "-", "Backspace"], pad, self.press)
        is_sum = self.draft.is_sum
        by_digit = is_sum or roll.sides > 9
        keys = list(DIGITS if by_digit else DIGITS[: roll.sides])
        if by_digit and not is_sum and roll.wanted > 1:
            keys.append(",")
        if roll.total and not is_sum:
            keys.append("=")
        faces = roll.sides == 6 and not by_digit
        return pieces + keypad.keypad([*keys, "Backspace"], pad, self.press, faces=faces)

    def _sum(self) -> str:
        """What stands in place of the dice, unless they can be told."""
        typed, read, total = in_print(self.draft.typed), self._read, self.prompt.total
        if read and read.total is None:
            return ""
        label = total.label.capitalize() if total else "Total"
        if not read:
            return f"{label}: _" if typed in ("=", "+") else f"{typed}_"
        summed, result = typed.lstrip("=+ "), number(read.total or 0)
        return f"{label}: {result}" if summed == result else f"{label}: {summed} = {result}"

    def _for_the_room(self) -> str:
        roll = self.prompt
        if roll.tens_and_ones:
            return "Now the ones die." if roll.gathered else "The tens die first, then the ones."
        return f"{roll.wanted} more to come." if roll.gathered else ""

    def _instruction(self) -> str:
        roll, device = self.prompt, self.device.watching
        if not self.answering:
            return self._for_the_room()
        if roll.fudge:
            return "Type +, − or 0 for each die, or use D6s."
        readable = can_read(device, roll)
        watching = device and roll.hands_free and readable
        if roll.tens_and_ones and roll.gathered:
            return "Now the ones die."
        if roll.tens_and_ones and watching:
            return f"Tens die first, then ones. {kind_of(device).order}"
        if roll.tens_and_ones:
            return "Agree which die is the tens, and type it first."
        if not readable and not (roll.count > 1 and (roll.total or roll.sides > 9)):
            only = kind_of(device).only
            return f"Type the dice: {only}." if roll.count > 1 else f"Type the die: {only}."
        if roll.gathered:
            ask = f"Throw or type {roll.wanted} more" if watching else f"Type {roll.wanted} more"
        elif roll.count > 1:
            ask = "Throw or type the dice" if watching else "Type the dice"
        else:
            return "Throw or type the die." if watching else "Type the die."
        ways = [ask]
        if roll.sides > 9 and roll.wanted > 1:
            ways.append("with spaces")
        if roll.total:
            of_all = f" of all {roll.count}" if roll.gathered else ""
            ways.append(f"or = and the {roll.total.label}{of_all}")
        return f"{', '.join(ways)}."

    def _face(self, face: int) -> tuple[int, int]:
        return (fudge_value(face), FUDGE) if self.prompt.fudge else (face, self.prompt.sides)

    def _dice(self, box: Box) -> Pieces:
        roll = self.prompt
        dice: list[tuple[int | None, int, str]] = [(d.value, d.sides, d.mark) for d in self._kept]
        dice += [(*self._face(face), "plain") for face in roll.gathered]
        full = len(dice) + roll.wanted
        seen = self.draft.query.throw.dice if self.draft.query else self.device.settling
        if self.draft.typed or not seen:
            for face in self._read.faces if self._read else ():
                fits = 1 <= face <= roll.sides and len(dice) < full
                unsure = self.draft.query and self.draft.given
                mark = ("unsure" if unsure else "plain") if fits else "wrong"
                dice.append((*self._face(face), mark))
        else:
            others = sort(seen, roll).others if self.draft.query else ()
            for die in seen:
                mark = "wrong" if die in others else "unsure"
                dice.append((die.value, die.sides or roll.sides, mark))
        sides, to_come = self._face(1)[1], min(full - len(dice), 200)
        dice += [(None, sides, "plain" if n else "next") for n in range(to_come)]
        names, box = box.cut_bottom(LINE * roll.tens_and_ones)
        cells = dice_boxes(len(dice), box, self._biggest)
        if len(cells) < len(dice):  # a huge pool: show the stretch that is being typed
            filled = sum(face is not None for face, _, _ in dice)
            dice = dice[max(0, filled + 1 - len(cells)) :]
        pieces: Pieces = [DieFace(cell, *die) for cell, die in zip(cells, dice, strict=False)]
        if roll.tens_and_ones:
            for cell, name in zip(cells[len(self._kept) :], ("tens", "ones"), strict=False):
                under = Box(cell.x - 6, cell.bottom, cell.w + 12, names.h)
                pieces.append(Words(under, name, ink="quiet", align="centre"))
        return pieces

    def _group(self, box: Box) -> Pieces:
        group, rows = self.prompt.group, max(1, int(box.h / GROUP_ROW + 0.05))
        at = next((n for n, one in enumerate(group) if one.id == self.prompt.who), 0)
        first = at // (2 * rows) * (2 * rows)
        return [
            ListRow(
                cell,
                "",
                one.label,
                one.detail,
                ticked=bool(one.refusal),
                pointed=one.id == self.prompt.who,
                named=True,
                click=partial(self._hand_over, one),
            )
            for cell, one in zip(box.grid(2, rows, 8, 0), group[first:], strict=False)
        ]
