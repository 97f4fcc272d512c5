import pytest
from PySide6.QtGui import QFont, QRawFont

from tableside.art import backdrops, fonts
from tableside.ui.canvas import art


@pytest.mark.parametrize("name", fonts.FILES)
def test_each_font_loads_and_has_the_letters_of_european_names(qapp, name):
    face = QRawFont.fromFont(QFont(art.font_family(name)))
    assert face.familyName() == name
    assert all(face.supportsCharacter(ord(letter)) for letter in "Az9éøßŁźőŞč’“…")


def test_a_font_that_does_not_ship_gives_the_plain_one(qapp):
    assert art.font_family("../Comic Sans") == "Inter"


def test_an_emblem_is_drawn_once_in_its_colour_on_nothing(qapp):
    drawn = art.emblem("plain-circle", "#6cbdf0", 64)
    image = drawn.toImage()
    assert (image.width(), image.pixelColor(32, 32).name()) == (64, "#6cbdf0")
    assert image.pixelColor(0, 0).alpha() == 0
    assert art.emblem("plain-circle", "#6CBDF0", 64) is drawn


@pytest.mark.parametrize("id", backdrops.TITLES)
@pytest.mark.parametrize("size", [(96, 72), (168, 72)])
def test_each_backdrop_fills_a_screen_of_any_shape(qapp, id, size):
    image = art.backdrop_image(id, *size)
    colours = [image.pixel(x, y) for x in range(size[0]) for y in range(size[1])]
    assert colours.count(0xFF000000) < 5  # unpainted
    assert len(set(colours)) > 500
