"""A line is painted twice, with one word changed: where the pictures differ is where it stands."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.piece import Words
from tableside.ui.canvas.theme import theme_for
from tests.ui.fonts import can_draw


@pytest.fixture(autouse=True)
def _hebrew(qapp):
    if not can_draw("שרה"):
        pytest.skip("needs a font with Hebrew, and offscreen has none of Windows' own")


def ink(text, width, height):
    image = QImage(1000, 200, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        Words(Box(0, 0, width, height), text, 30).paint(Brush(painter, theme_for(), 1))
    return np.array(image.constBits()).reshape(200, 1000, 4)[..., 1]


def across(text, word, width=1000, height=40):
    """From 0 at the left of the word's line to 1 at its right."""
    picture = ink(text, width, height)
    rows, columns = np.nonzero(
        abs(picture - ink(text.replace(word, word[::-1]), width, height).astype(int)) > 128
    )
    line = np.nonzero(picture[rows.min() : rows.max()].any(axis=0))[0]
    return (columns.mean() - line.min()) / np.ptp(line)


@pytest.mark.parametrize(
    ("text", "word", "side"),
    [
        ("שרה קפצה אל Bob ונפלה מהגג", "שרה", "right"),
        ("Bob קפץ מהגג אל הנהר", "Bob", "right"),
        ("שרה shared a scene with Bob", "שרה", "left"),
        ("שרה: 17 damage", "שרה", "left"),
    ],
)
def test_the_first_word_stands_where_a_reader_starts(qapp, text, word, side):
    assert across(text, word) == pytest.approx({"left": 0.1, "right": 0.9}[side], abs=0.12)


def test_a_later_line_runs_the_way_of_its_paragraph(qapp):
    text = "שרה קפצה מהגג אל הנהר ושחתה\xa0עד Bob\xa0and\xa0Nova אז"
    assert across(text, "אז", 480, 200) < 0.2
