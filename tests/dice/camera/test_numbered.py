"""Numbered dice, on rendered stills. The real photos are scored in CI."""

from dataclasses import replace
from functools import cache
from itertools import count, islice

import numpy as np
import pytest

from tableside.dice.camera.nets.labels import LOGO, Shape
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import OUTCOMES, PERHAPS_MORE, SIDES, Hints
from tests.dice.camera.films import OAK, RED, Film
from tests.lengths import first_is_quick
from training import clutter, decals, numbered, solids

reader = cache(Reader)
GRID = [(x, y) for y in (1.2, -1.2) for x in (-4, -2, 0, 2, 4)]


def table(**changes):
    return Film(**{"size": (800, 450), "die_px": 70, "tilt": 10, "colour": RED} | changes)


def outcomes(reading):
    return sorted(die.outcome for die in reading.dice)


@pytest.mark.parametrize("sides", first_is_quick(*SIDES))
def test_every_face_of_every_type(sides):
    faces = [outcome for outcome in OUTCOMES if outcome[0] == sides]
    for some in filter(None, (faces[:10], faces[10:])):
        assert outcomes(reader().read(table().lay(*some, at=GRID).picture())) == some


@pytest.mark.parametrize("tilt", [0, 35])
@pytest.mark.parametrize("base", [False, True], ids=["top", "base"])
def test_a_d4_is_read_at_its_top_or_its_base(base, tilt):
    film = table(tilt=tilt, die_px=80)
    d4 = numbered.die(np.random.default_rng(0), 4, plain=True, colour=RED, base=base)
    film.clutter = [
        solids.placed(numbered.showing(d4, face), (face * 2 - 5, 0), face) for face in (1, 2, 3, 4)
    ]
    reading = reader().read(film.picture())
    assert (reading.sides, reading.faces, reading.doubt) == ([4] * 4, [1, 2, 3, 4], "")


def test_numbered_and_pipped_dice_together_need_no_asking():
    film = table(table=OAK).lay((20, 17), 3, (100, 40), (10, 10), (6, 5), at=GRID)
    reading = reader().read(film.picture())
    assert (reading.sides, reading.faces) == ([20, 6, 100, 10, 6], [17, 3, 40, 10, 5])
    assert [die.pipped for die in reading.dice] == [False, True, False, False, False]
    assert reading.doubt == ""


@pytest.mark.parametrize("die_px", [44, 150, 300])
def test_a_die_from_small_to_filling_the_frame(die_px):
    film = table(size=(480, 480), die_px=die_px).lay((12, 7), at=[(0, 0)])
    assert outcomes(reader().read(film.picture())) == [(12, 7)]


def test_a_logo_in_place_of_the_highest_face_is_asked_about_and_mostly_guessed_to_be_that():
    guesses = []
    dice = (numbered.die(np.random.default_rng(seed), 20, colour=RED) for seed in range(200))
    for die in [die for die in dice if LOGO in die["mark"]][:12]:
        film = table(size=(320, 240))
        film.clutter = [solids.placed(numbered.showing(die, None), (0, 0), 1)]
        reading = reader().read(film.picture())
        assert reading.doubt
        guesses += outcomes(reading)
    assert guesses.count((20, 20)) > 6


def test_most_ornate_dice_are_read_and_none_is_wrong_and_sure():
    right = 0
    for seed in range(12):
        film, sides = table(size=(320, 240), die_px=80), (6, 8, 12, 20)[seed % 4]
        die = numbered.die(np.random.default_rng(seed), sides, ornate=True)
        film.clutter = [solids.placed(numbered.showing(die, seed % 5 + 1), (0, 0), seed)]
        reading = reader().read(film.picture())
        right += (is_right := outcomes(reading) == [(sides, seed % 5 + 1)])
        assert is_right or reading.doubt
    assert right >= 9


def test_a_die_too_odd_to_be_read_still_raises_a_doubt_beside_others():
    film = table(size=(480, 240), table=OAK).lay((20, 17), (10, 3), at=[(-2, 0), (0, 0)])
    die = numbered.die(np.random.default_rng(148), 12, ornate=True)
    film.clutter = [solids.placed(numbered.showing(die, 3), (2, 0), 148)]
    reading = reader().read(film.picture())
    assert (reading.faces, reading.doubt) == ([17, 3], PERHAPS_MORE)


def test_long_d4s_are_read_and_none_is_counted_twice():
    rng, right = np.random.default_rng(4), 0
    dice = (numbered.die(rng, 4) for _ in count())
    bars = (die for die in dice if die["shape"] == Shape.BAR and numbered.is_bold(die))
    for turn, bar in enumerate(islice(bars, 16)):
        film = table(size=(400, 300), die_px=56, table=OAK)
        film.clutter = [solids.placed(numbered.showing(bar, turn % 4 + 1), (0, 0), turn)]
        found = outcomes(reader().read(film.picture()))
        right += found == [(4, turn % 4 + 1)]
        assert len(found) <= 1
    assert right >= 15


def test_a_crest_beside_the_numeral_is_not_read_in_its_place():
    right = 0
    for seed in range(12):
        rng, sides = np.random.default_rng(seed), (6, 10, 12)[seed % 3]
        film, die = table(size=(320, 240), die_px=90), numbered.die(rng, sides, plain=True)
        die = numbered.crested(rng, numbered.showing(die, seed % 4 + 2), decals.crest(rng))
        film.clutter = [solids.placed(die, (0, 0), seed)]
        reading = reader().read(film.picture())
        right += (is_right := outcomes(reading) == [(sides, seed % 4 + 2)])
        assert is_right or reading.doubt
    assert right >= 10


@pytest.mark.parametrize(("face", "sure"), [(10, False), (40, True)])
def test_a_10_is_never_surely_a_percentile_die_when_a_d10_was_asked_for(face, sure):
    picture = table().lay((100, face), at=[(0, 0)]).picture()
    assert not reader().read(picture).doubt
    assert reader().read(picture, Hints(asked=(10,))).dice[0].is_clear == sure


def test_the_dice_that_were_asked_for_do_not_overrule_a_clear_view():
    picture = table().lay((8, 5), (12, 3), at=GRID).picture()
    assert outcomes(reader().read(picture, Hints(asked=(10,)))) == [(8, 5), (12, 3)]


def test_a_settled_die_is_not_read_again_and_is_dropped_once_gone():
    film = table().lay((8, 5), (12, 3), at=GRID)
    d8, d12 = reader().read(film.picture()).dice
    hints = Hints(settled=[replace(d8, chances=d12.chances)])
    assert outcomes(reader().read(film.picture(), hints)) == [(12, 3), (12, 3)]
    del film.dice[0]
    assert outcomes(reader().read(film.picture(), hints)) == [(12, 3)]


@pytest.mark.parametrize("seed", range(3))
def test_no_key_of_a_keyboard_is_surely_a_die(seed):
    film = table(table=OAK, die_px=45)
    film.clutter = clutter.keyboard(np.random.default_rng(seed), np.zeros(2))
    assert all(die.doubt for die in reader().read(film.picture()).dice)


@pytest.mark.parametrize("turn", [-25, 90])
def test_a_turned_view_under_a_slanting_camera_finds_the_same_top_faces(turn):
    picture = table(tilt=25).lay((20, 17), (20, 4), (12, 9), (8, 3), at=GRID).picture()
    dice = reader().read(picture).dice
    turned = [reader().turned(picture, die, turn, Hints(flat=dice)) for die in dice]
    assert [die.outcome for die in turned] == [(20, 17), (20, 4), (12, 9), (8, 3)]
