"""The reader and the advice, on rendered stills. The real photos are scored in CI."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from tableside.dice.camera import advice
from tableside.dice.camera.box import Box
from tableside.dice.camera.closer import read_closely
from tableside.dice.camera.nets.candidate import LEAN, Candidate
from tableside.dice.camera.nets.finder import Survey
from tableside.dice.camera.nets.models import SHIPPED
from tableside.dice.camera.nets.recogniser import Recogniser
from tableside.dice.camera.nets.sorting import Sorting, load_sorters
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import (
    COCKED,
    OUTCOMES,
    PERHAPS_MORE,
    TOO_BUSY,
    UNCLEAR,
    Hints,
    Reading,
    Sighting,
)
from tableside.dice.camera.weeding import weeded
from tests.dice.camera.films import OAK, RED, Film
from training import clutter, solids

reader = cache(Reader)


def test_every_face_is_read_left_to_right():
    places = [(x, x % 3 - 1) for x in range(-5, 6, 2)]
    reading = reader().read(Film().lay(4, 1, 6, 2, 5, 3, at=places).picture())
    assert (reading.faces, reading.doubt) == ([4, 1, 6, 2, 5, 3], "")


def test_a_lean_misjudged_in_one_view_does_not_cock_a_flat_die(monkeypatch):
    def misjudging(sorting, net, box, view=0, spin=0, look=Sorting.look):
        seen = look(sorting, net, box, view, spin)
        seen[LEAN] += 0.45 * (view == 0 and box.x < 250)
        return seen

    monkeypatch.setattr(Sorting, "look", misjudging)
    reading = reader().read(Film().lay(3, 5, 4).picture())
    assert (reading.faces, reading.doubt) == ([3, 5, 4], "")


def test_touching_dice_are_told_apart():
    film = Film(table=OAK).lay(6, 6, 4, 5, at=[(0, 0), (1.01, 0), (0, 1.01), (1.01, 1.01)])
    for die in film.dice:
        die.turn = 0
    assert sorted(reader().read(film.picture()).faces) == [4, 5, 6, 6]


@pytest.mark.parametrize("die_px", [26, 90, 330])
def test_dice_from_tiny_to_a_third_of_the_frame(die_px):
    film = Film(size=(1280, 720), die_px=die_px).lay(2, 5, at=[(-0.9, 0), (0.9, 0)])
    assert reader().read(film.picture()).faces == [2, 5]


def test_other_things_on_the_table_are_no_dice():
    film, rng = Film(table=OAK), np.random.default_rng(0)
    makes = [clutter.plug, solids.token, solids.block, solids.bead, solids.pencil]
    film.clutter = [solids.placed(m(rng), (3 * i - 7, i % 2 * 3), 1) for i, m in enumerate(makes)]
    film.clutter.append(solids.placed(solids.mug(rng), (0, -3), 0))
    assert reader().read(film.picture()).faces == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (4000, 3), (17, 31)])
def test_a_picture_of_any_shape(shape):
    assert reader().read(np.full((*shape, 3), 200, np.uint8)).faces == []


@pytest.mark.parametrize(
    ("set_up", "spoil", "expected"),
    [
        ({}, lambda picture: picture, []),
        ({}, lambda picture: picture // 5, [advice.TOO_DARK]),
        ({}, lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.6), [advice.BLURRED]),
        ({"die_px": 16}, lambda picture: picture, [advice.TOO_SMALL]),
        ({"tilt": 35}, lambda picture: picture, [advice.TOO_LOW_FOR_D20]),
        ({"tilt": 50}, lambda picture: picture, [advice.TOO_LOW]),
        ({}, lambda picture: picture[:80], [advice.NO_DICE]),
        ({}, lambda picture: np.full_like(picture, 255), [advice.GLARE]),
    ],
    ids=["good", "dark", "blurred", "small", "low for a d20", "low", "bare", "glare"],
)
def test_set_up_is_told_what_to_fix(set_up, spoil, expected):
    picture = spoil(Film(**set_up).lay(3, 5, 4).picture())
    assert advice.advise(picture, reader().read(picture)) == expected


def test_glare_that_hides_only_the_tops_of_the_dice_is_named_in_set_up_and_in_play():
    film = Film(colour=RED, tilt=25, die_px=40).lay(3, 5, 4)
    film.clutter, film.dice = [die.solid() for die in film.dice], []
    for die in film.clutter:
        die["shine"], die["gloss"] = 1.6, 12
    picture = film.picture()
    reading = read_closely(reader(), picture)
    assert advice.SHINE in advice.advise(picture, reading)
    told = [advice.explained(doubt, picture, reading) for doubt in (UNCLEAR, COCKED, TOO_BUSY, "")]
    assert told == [advice.SHINE, advice.SHINE, TOO_BUSY, ""]


@pytest.mark.parametrize(("pipped", "told"), [(False, advice.TOO_SMALL), (True, UNCLEAR)])
def test_a_numeral_in_doubt_needs_more_pixels_than_pips_do(pipped, told):
    picture = Film(die_px=30).lay(3).picture()
    (die,) = reader().read(picture).dice
    doubtful = replace(die.as_d6([0.5, 0.5, 0, 0, 0, 0]), pipped=pipped)
    assert advice.explained(UNCLEAR, picture, Reading((doubtful,))) == told


def test_a_low_camera_that_is_upside_down_is_read_by_the_lean_of_earlier_dice():
    earlier = reader().read(Film(tilt=25, roll=180).lay(2, 3, 5).picture()).dice
    picture = Film(tilt=42, roll=180).lay(1, 2, 3, 4, 5, 6).picture()
    assert sorted(reader().read(picture, Hints(flat=earlier)).faces) == [1, 2, 3, 4, 5, 6]


def test_what_was_dismissed_is_not_looked_at_again(monkeypatch):
    film = Film(table=OAK, die_px=45)
    film.clutter = clutter.keyboard(np.random.default_rng(1), np.zeros(2))
    looks, look = [], Sorting.look
    monkeypatch.setattr(Sorting, "look", lambda *given: looks.append(given) or look(*given))
    first = reader().read(film.picture())
    at_first = len(looks)
    reader().read(film.picture(), Hints(settled=first.sightings + first.dismissed))
    assert first.dismissed
    assert len(looks) - at_first < at_first / 2


def test_a_picture_with_too_much_to_examine_is_read_in_part_and_is_unsure(monkeypatch):
    picture = Film().lay(3, 5).picture()
    specks = [(Box(x, y, 14, 14), 0.2) for x in range(20, 620, 16) for y in (12, 28, 330, 346)]
    proposals = Survey.proposals
    monkeypatch.setattr(Survey, "proposals", lambda *given: proposals(*given) + specks)
    reading = reader().read(picture, Hints(live=True))
    assert (reading.faces, reading.doubt) == ([3, 5], TOO_BUSY)
    assert 0 < len(reading.dismissed) < len(specks) / 2

    settled = reading.dismissed
    for _ in range(8):  # as the watcher does, frame after frame
        reading = reader().read(picture, Hints(settled=settled, live=True))
        settled += reading.dismissed
    assert (reading.faces, reading.doubt) == ([3, 5], "")


def test_a_table_full_of_dice_is_not_too_much_to_examine():
    places = [(x, y) for x in range(-7, 8, 2) for y in (-3.6, -1.2, 1.2, 3.6)]
    faces = [index % 6 + 1 for index in range(len(places))]
    reading = reader().read(Film().lay(*faces, at=places).picture())
    assert sorted(reading.faces) == sorted(faces)
    assert not reading.unfinished


@pytest.mark.parametrize("off", [(0.28, 0), (-0.15, 0.22)])
def test_the_judge_moves_a_box_that_takes_in_a_shadow_onto_the_die(off):
    picture = Film(die_px=50).lay(6, at=[(0, 0)]).picture()
    (true,) = (die.box for die in reader().read(picture).dice)
    wide = Box(true.x, true.y, true.width * 1.3, true.height * 1.3)
    one = Candidate(wide.moved(*np.multiply(off, true.size)), 0.4, {})
    sorting = Sorting(load_sorters(None), picture, ())
    judged = sorting.looked(sorting.looked(one, "sorter"), "judge")
    assert sorting.weighed(judged).box.overlap(true) > 0.7 > one.box.overlap(true)


def test_a_box_round_one_die_that_shows_the_face_of_another_raises_a_doubt():
    def seen(box, presence, face):
        return Sighting(box, presence, tuple(float(one == (6, face)) for one in OUTCOMES))

    die, wide = seen(Box(100, 130, 60, 60), 0.95, 3), Box(92, 100, 82, 92)
    assert Reading(tuple(weeded([die, seen(wide, 0.8, 2)]))).doubt == PERHAPS_MORE
    assert weeded([die, seen(wide, 0.8, 3)]) == [die]


def test_a_die_in_the_empty_corner_of_a_d4s_box_is_not_lost():
    def seen(box, presence, outcome, chance=1.0):
        chances = tuple(chance * (one == outcome) for one in OUTCOMES)
        return Sighting(box, presence, chances, pipped=False)

    d6, corner = seen(Box(116, 204, 104, 104), 1, (6, 3)), Box(89, 185, 88, 88)
    assert Reading(tuple(weeded([d6, seen(corner, 0.99, (4, 1))]))).sides == [4, 6]
    for unsure in (seen(corner, 0.99, (4, 1), 0.5), seen(corner, 0.99, (8, 1))):
        reading = Reading(tuple(weeded([d6, unsure])))
        assert (reading.sides, reading.doubt) == ([6], PERHAPS_MORE)
    assert weeded([d6, seen(d6.box.moved(9, 9), 0.99, (4, 1))]) == [d6]


def test_the_recogniser_tells_a_die_from_a_key():
    film = Film(table=OAK, die_px=45).lay(1, at=[(-5, 0)])
    film.clutter = clutter.keyboard(np.random.default_rng(1), np.array([9, 0]))
    picture = film.picture()
    reading = reader().read(picture)
    odds, (die,), key = Recogniser().log_odds, reading.dice, reading.dismissed[0]
    assert odds(picture, key.box) < 0 < odds(picture, die.box)


def test_live_the_recogniser_sees_two_things_at_most_and_none_that_moves_or_is_plain(monkeypatch):
    asked = []
    monkeypatch.setattr(Recogniser, "log_odds", lambda _, __, box: asked.append(box) or 0)
    picture = Film().lay(3, 5, 4).picture()
    at_rest = Hints(live=True, still=[die.box for die in reader().read(picture).dice])
    reader().read(picture, at_rest)
    monkeypatch.setattr(Candidate, "presence", 0.7)
    reader().read(picture, Hints(live=True))
    assert not asked
    reader().read(picture, at_rest)
    assert len(asked) == 2


def test_the_models_fit_in_16_mb():
    assert sum(len(model.read_bytes()) for model in SHIPPED.iterdir()) <= 16_000_000
