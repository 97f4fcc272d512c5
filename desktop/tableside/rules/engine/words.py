"""Small pieces of English that every game needs."""

import unicodedata
from collections.abc import Iterable
from fractions import Fraction


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 Trait`, `2 Traits`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def dice_words(count: int) -> str:
    return counted(count, "die", "dice")


def listed(items: Iterable[object], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def signed(value: int) -> str:
    """`+1`, or `−2` with a real minus sign."""
    return f"{value:+}".replace("-", "−")


def plus(value: int) -> str:
    """The tail of a sum: ` + 2`, ` − 1`, or nothing for 0."""
    return f" {'+' if value > 0 else '−'} {abs(value)}" if value else ""


def number(value: int) -> str:
    """With a real minus sign."""
    return str(value).replace("-", "−")


def percent(chance: Fraction) -> str:
    """Rounded, but never to an impossibility or a certainty that it is not."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{round(chance * 100)}%"  # halves go to even, so 3/8 and 5/8 still add up to 100


def tidy(text: str, *, paragraphs: bool = False) -> str:
    """Typed or pasted text without stray spaces and control characters."""
    kept = (c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs"))
    text = unicodedata.normalize("NFC", "".join(kept).replace("\ufeff", ""))
    if all(c.isspace() or unicodedata.category(c) == "Cf" for c in text):
        return ""  # nothing that can be seen
    lines = [" ".join(line.split()) for line in text.splitlines()]
    return "\n".join(lines).strip() if paragraphs else " ".join(filter(None, lines)).strip()
