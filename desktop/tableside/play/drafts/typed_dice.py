"""Dice as people type them."""

import re

from tableside.play.drafts.typed_numbers import (
    LONGEST,
    MOST_DIGITS,
    SIGNS,
    plain,
    refuse_others,
    terms,
)
from tableside.rules.engine.prompt import FUDGE_SIGNS, Answer, Roll, fudge_value
from tableside.rules.engine.refusal import Refusal
from tableside.text.signs import plain_signs

SEPARATORS = " ,.;"
FUDGE_FACES = {"-": 1, "0": 3, "+": 6}
_BETWEEN = re.compile(r"[、。]|(?<=[\d ])(?:and|&)(?= ?\d)", re.IGNORECASE)


def _bare(text: str, sides: str = r"\d+") -> str:
    """Without what people put round their dice: `3 and 4`, `d6 4`. A `2d6` stays, to be refused,
    since what follows it may be a total."""
    text = re.sub(rf"(?i)\bd{sides}[ :]+(?=\d)", " ", " ".join(plain_signs(text).split()))
    return _BETWEEN.sub(" ", text).strip()


def only_dice(text: str) -> bool:
    """Whether it is dice rather than words."""
    bare = _bare(text) if len(text) <= LONGEST else text.strip()
    return bool(bare) and all(c.isdecimal() or c in SEPARATORS + SIGNS for c in bare)


def _face(number: str, sides: int) -> int:
    """A D10 shows its 10 as 0, and percentile dice 100 as 00."""
    if len(number) > MOST_DIGITS:
        raise Refusal(f"A D{sides} has no such face. Put a space between the dice.")
    return sides if number == {10: "0", 100: "00"}.get(sides) else int(number)


def typed_answer(text: str, roll: Roll) -> Answer:
    """Up to a D9 each digit is a die. Whether the dice fit the roll is for the rules to say."""
    text = _bare(plain(text), str(roll.sides))
    if roll.fudge:
        return _fudge(text)
    if not any(sign in text for sign in SIGNS):
        refuse_others(text, SEPARATORS)
        numbers = re.findall(r"\d" if roll.sides <= 9 else r"\d+", text)
        return Answer(faces=tuple(_face(number, roll.sides) for number in numbers))
    summed, is_list = terms(text), text[0] not in SIGNS
    faces = tuple(_face(term.lstrip(SIGNS if is_list else "+"), roll.sides) for term in summed)
    # What follows = is not always a sum of faces: it may count successes.
    one_each = len(faces) == roll.wanted and (len(faces) > 1 or not roll.total)
    # 6-2 is two dice, and so is 3+4 where more are wanted: read as a total, it would pass unseen.
    if (is_list or one_each) and all(1 <= face <= roll.sides for face in faces):
        return Answer(faces=faces)
    return Answer(total=sum(map(int, summed)))


def _fudge(text: str) -> Answer:
    """Signs, or the faces of D6s that stand in for them, or a total."""
    bare = "".join(sign for sign in text if sign not in SEPARATORS)
    if re.fullmatch(r"=[-+]?\d{1,3}|[-+][1-9]\d{0,2}", bare):
        return Answer(total=int(bare.removeprefix("=")))
    if re.fullmatch(r"[-+0]*|[1-6]*", bare):
        return Answer(faces=tuple(FUDGE_FACES.get(sign) or int(sign) for sign in bare))
    raise Refusal("Type +, − or 0 for each die, or the faces of D6s, or = and the total.")


def as_typed(answer: Answer, *, fudge: bool = False) -> str:
    if fudge and answer.faces:
        return plain("".join(FUDGE_SIGNS[fudge_value(face)] for face in answer.faces))
    return " ".join(map(str, answer.faces)) if answer.total is None else f"={answer.total}"
