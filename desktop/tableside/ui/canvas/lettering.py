"""Fonts at a size, and measuring text in them."""

import os
import re
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from tableside.text.direction import mark_of
from tableside.ui.canvas.art import PLAIN_FONT, font_family
from tableside.ui.canvas.keys import with_keys_as_shown

# Past 64 pixels Qt draws each letter from its outline, twenty times as slowly, and on a 4K screen
# that is half of all the text. It reads this when it first draws some.
os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "112")

SMALL = 24
"""Nothing on the table is smaller: it is read from the sofa."""
LEADING = 1.3
NARROWED = (1, 0.9, 0.8)
"""A line's letters are narrowed by these steps before any is cut off."""
NAME_ROOMS = (9, 7, 5.5)
"""The widths to which a name in a sentence is shortened in turn, in ems."""
FONTS_KEPT = 48
"""Qt keeps the drawn letters of every font that is held, and text is fitted to many sizes."""


Weight = bool | str
"""Whether the plain font is bold; or the name of a display font, which has one weight."""
HANDWRITING = "Caveat"
_JOINT = re.compile(r"[a-z]{1,3}|The|An?|Sir|Lady|Lord|(Dr|Mrs?|Ms)\.?|\W+")
"""No name ends on one of these."""
_SHORT_CAPITALS = {"Caveat": 1.2, "Grenze": 1.18, "Grandstander": 1.08}
"""These are drawn so much bigger, so that a size reads alike in every font."""


def family() -> str:
    return font_family(PLAIN_FONT)


@lru_cache(FONTS_KEPT)
def font(size: int, bold: Weight = False) -> QFont:
    name = bold if isinstance(bold, str) else PLAIN_FONT
    face = QFont([font_family(name), family()])
    face.setPixelSize(round(size * _SHORT_CAPITALS.get(name, 1)))
    face.setBold(bool(bold) and font_family(name) == PLAIN_FONT)
    face.setFeature(QFont.Tag("lnum"), 1)  # or Grenze's 0 is an o
    # Unhinted text keeps its proportions at every scale, so one measurement serves them all.
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return face


@lru_cache(FONTS_KEPT)
def _metrics(size: int, bold: Weight) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@lru_cache(2048)
def width(text: str, size: int, bold: Weight = False) -> float:
    return _metrics(size, bold).horizontalAdvance(text)


def _one_line(text: str) -> str:
    return with_keys_as_shown(text).replace("\n", " ")


@lru_cache(2048)
def elided(text: str, room: float, size: int, bold: Weight = False) -> str:
    line = _one_line(text)
    if width(line, size, bold) <= room + 0.5:
        return line
    return _metrics(size, bold).elidedText(line, Qt.TextElideMode.ElideRight, room)


@lru_cache(2048)
def fitted(text: str, room: float, size: int, bold: Weight = False) -> tuple[str, float]:
    """One line that fits, and the share of their width at which to draw its letters."""
    whole = _one_line(text)
    for share in NARROWED:
        if width(whole, size, bold) * share <= room + 0.5:
            return whole, share
    return elided(text, room, size, bold), 1


@lru_cache(256)
def short_name(name: str, room: float, size: int, bold: Weight = False) -> str:
    """As a table would shorten it: by whole words, and keeping the 2 of a second copy."""
    words = name.split()
    copy = [words.pop()] if words[1:] and words[-1].isdigit() else []
    telling = [n for n, word in enumerate(words) if not _JOINT.fullmatch(word)]
    forms = [
        words,
        *(words[: n + 1] for n in reversed(telling)),
        *([words[n]] for n in telling[:1]),
    ]
    for form in forms:
        if width(short := " ".join([*form, *copy]), size, bold) * NARROWED[-1] <= room:
            return short
    room -= width(f" {copy[0]}", size, bold) if copy else 0
    return " ".join([elided(" ".join(words), room, size, bold), *copy])


@lru_cache(256)
def with_short_names(
    text: str, names: tuple[str, ...], room: float, size: int, bold: Weight = False, lines: int = 1
) -> str:
    """The names in it give way, a word or two at a time, until it fits in so many lines."""
    short = text
    for each in NAME_ROOMS if names else ():
        if len(wrapped(short, room, size, bold)) <= lines:
            break
        short = text
        for name in sorted(names, key=len, reverse=True):
            short = short.replace(name, short_name(name, each * size, size, bold))
    return short


def lines_in(height: float, size: int) -> int:
    """A hair short still counts, since heights are sums of fractions."""
    return int(height / (size * LEADING) + 0.05)


def size_to_fit(text: str, room: float, size: int, least: int = SMALL, bold: Weight = True) -> int:
    """The biggest size, up to `size`, at which the text fits on one line."""
    needed = width(text, size, bold) + 1
    return size if needed <= room else max(least, int(size * room / needed) // 2 * 2)


@lru_cache(512)
def wrapped(
    text: str, room: float, size: int, bold: Weight = False, most: int = 999
) -> tuple[str, ...]:
    """At most `most` lines; the last ends in an ellipsis if there was more."""
    lines = [
        mark_of(paragraph) + line  # each line runs the way of its paragraph
        for paragraph in with_keys_as_shown(text).splitlines()
        for line in _broken(paragraph, room, size, bold)
    ]
    if len(lines) > most > 0:
        lines[most - 1] = elided(f"{lines[most - 1]} {lines[most]}…", room, size, bold)
    return tuple(lines[: max(most, 0)])


def _broken(text: str, room: float, size: int, bold: Weight) -> list[str]:
    if width(text, size, bold) <= room:
        return [text]
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(text, font(size, bold))
    layout.setTextOption(option)
    units, lines = text.encode("utf-16-le", "replace"), []  # Qt counts in UTF-16
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(room, size))
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
    layout.endLayout()
    return lines
