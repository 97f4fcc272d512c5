"""What further views of a doubtful die may settle."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tableside.dice.camera.box import Box
from tableside.dice.camera.closer import needs_a_closer_look, pooled, read_closely
from tableside.dice.camera.pip_lookalikes import unless_lookalike
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import OUTCOMES, Sighting
from tests.dice.camera.films import Film, Lying
from training import solids


def seen(sides, chances):
    spread = tuple(chances.get(value, 0) if its == sides else 0 for its, value in OUTCOMES)
    return Sighting(Box(0, 0, 60, 60), presence=1, chances=spread, pipped=False)


@pytest.mark.parametrize(
    ("sides", "value", "rival", "settled"),
    [(12, 1, 11, False), (20, 2, 12, False), (12, 7, 1, True), (100, 10, 20, True)],
)
def test_sharpened_views_settle_any_doubt_but_that_of_a_ten(sides, value, rival, settled):
    doubtful, sharpened = seen(sides, {value: 0.79, rival: 0.2}), seen(sides, {value: 0.99})
    assert not doubtful.is_clear
    assert pooled(doubtful, [sharpened] * 3).is_clear == settled


@pytest.mark.parametrize(
    ("sides", "value", "chance", "sure"),
    [(20, 4, 0.93, False), (20, 4, 0.96, True), (20, 14, 0.93, True), (12, 4, 0.93, True)],
)
def test_a_digit_that_could_have_a_one_before_it_must_be_plainer(sides, value, chance, sure):
    die = seen(sides, {value: chance})
    assert pooled(die, [die] * 3).is_clear == sure


@pytest.mark.parametrize(
    ("views", "settled"),
    [([{3: 0.82}] * 3, True), ([{3: 0.82, 2: 0.15}] * 3, False), ([{3: 0.7}] * 3, False)],
    ids=["no rival", "a rival", "too faint"],
)
def test_a_faint_d4_is_sure_if_no_view_makes_another_of_it(views, settled):
    assert pooled(seen(4, {3: 0.8}), [seen(4, one) for one in views]).is_clear == settled


def test_but_on_a_d8_it_may_be_a_logo():
    assert not pooled(seen(8, {8: 0.85}), [seen(8, {8: 0.85})] * 3).is_clear


def test_a_one_is_looked_at_again_however_plain():
    assert needs_a_closer_look(seen(6, {1: 0.999}))
    assert not needs_a_closer_look(seen(6, {2: 0.999}))


@pytest.mark.parametrize(("size", "settled"), [(60, True), (400, False)])
def test_more_views_settle_a_small_numeral_but_not_a_large_and_odd_one(size, settled):
    die = replace(seen(10, {7: 0.85}), box=Box(0, 0, size, size))
    assert pooled(die, [seen(10, {7: 0.96})] * 3).is_clear == settled


@pytest.mark.parametrize("tilt", [0, 30])
def test_a_2_whose_small_pips_touch_is_never_sure_as_a_1(tilt):
    film = Film(tilt=tilt, die_px=44)
    die = Lying(1, (0, 0)).solid()
    die["pip"], die["one_pip"], die["two_spread"], die["two_straight"] = 0.11, 0.15, 0.12, 1
    film.clutter = [
        solids.placed(solids.showing(die, face), (x, 0), x)
        for face, x in zip((1, 2, 2, 2, 2), np.arange(-4, 5, 2), strict=True)
    ]
    one, *twos = read_closely(Reader(), film.picture()).dice
    assert (one.face, one.doubt, len(twos)) == (1, "", 4)
    assert all(two.face == 2 or two.doubt for two in twos)


@pytest.mark.parametrize(
    ("top", "pips", "sure"),
    [(225, 255, False), (225, 20, True), (90, 255, True)],
    ids=["white in glare", "black on white", "white on dark"],
)
def test_a_5_is_in_doubt_where_a_clear_dies_lowest_pips_could_make_it(top, pips, sure):
    picture = np.full((60, 60, 3), top, np.uint8)
    for place in ((19, 19), (41, 19), (30, 30), (19, 41), (41, 41)):
        cv2.circle(picture, place, 5, (pips,) * 3, -1)
    five = replace(seen(6, {5: 0.99}), box=Box(30, 30, 60, 60), pipped=True)
    assert needs_a_closer_look(five)
    assert pooled(five, unless_lookalike(picture, five, [five] * 3)).is_clear == sure
