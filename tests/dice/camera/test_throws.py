"""What is and is not a throw, on rendered films."""

from dataclasses import replace
from functools import cache, partial

import cv2
import numpy as np
import pytest

from tableside.dice.camera import reading
from tableside.dice.camera.area import WHOLE, Area
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.watching.landing import PERHAPS_COCKED, PERHAPS_PLACED
from tableside.dice.camera.watching.watcher import Watcher
from tests.dice.camera.films import BLACK, FPS, OAK, PLACES, RED, SLATE, Film
from tests.lengths import first_is_quick
from training import numbered, solids

reader = cache(Reader)
OFFERED = "offered"


def landings(film, area=WHOLE, expected=0, skip=range(0)):
    watcher = Watcher(reader(), area)
    watcher.expect(expected, 6)
    seen = (watcher.see(f, n / FPS) for n, f in enumerate(film.frames) if n not in skip)
    return [landing for landing in seen if landing]


def throws(film, **options):
    """The faces of each sure throw; an unsure one gives its doubt, and other dice OFFERED."""
    found = landings(film, **options)
    return [OFFERED if one.lying else one.doubt or one.reading.faces for one in found]


def empty(**options):
    return Film(**options).wait(0.3)


def with_spares(*faces):
    return Film().lay(*faces, at=PLACES[3:]).wait(0.6)


def test_a_throw_is_reported_once_left_to_right_within_half_a_second():
    film = empty().throw(6, 1, 4, rest=3)
    (landing,) = landings(film)
    assert (landing.reading.faces, landing.doubt, landing.lying) == ([6, 1, 4], "", False)
    assert 0.1 < landing.time - film.rested_at < 0.5


@pytest.mark.parametrize(
    "set_up",
    first_is_quick(
        {"table": OAK, "colour": RED, "tilt": 38},
        {"table": SLATE, "colour": BLACK},
        {"tilt": 35, "roll": 180},
        {"tilt": 35, "roll": 90},
    ),
    ids=["steep", "black on black", "upside down", "on its side"],
)
def test_other_set_ups(set_up):
    (faces,) = throws(empty(**set_up).throw(2, 3, 5))
    assert sorted(faces) == [2, 3, 5]


def test_dice_lying_there_from_the_start_are_no_throw():
    assert throws(Film().lay(3, 5).wait(2)) == []


@pytest.mark.long
def test_spare_dice_and_clutter_are_ignored():
    film, rng = Film().lay(6, 6, at=PLACES[3:]), np.random.default_rng(3)
    things = {
        partial(numbered.die, sides=20): (-7, 3),
        solids.token: (7, -3),
        solids.pencil: (5, 4),
    }
    film.clutter = [solids.placed(make(rng), at, 0.2) for make, at in things.items()]
    assert throws(film.wait(0.6).throw(2, 6)) == [[2, 6]]


@pytest.mark.long
def test_the_same_faces_in_the_same_places_are_two_throws():
    film = empty().throw(3, 5).gather().throw(3, 5)
    assert throws(film) == [[3, 5], [3, 5]]


@pytest.mark.long
def test_the_very_same_picture_after_a_cut_to_the_bare_table_is_a_second_throw():
    film = empty().throw(3, 5)
    film.frames *= 2
    assert throws(film) == [[3, 5], [3, 5]]


@pytest.mark.parametrize("pause", first_is_quick(0, 3), ids=["passing", "resting"])
def test_a_hand_over_the_dice_is_no_throw(pause):
    film = empty().throw(3, 5).reach(PLACES[0]).wait(pause).reach(PLACES[1]).reach(None).wait(1)
    assert throws(film) == [[3, 5]]


def test_a_die_left_behind_is_no_throw():
    assert throws(empty().throw(3, 5, 2).gather(0, 2, rest=1.5)) == [[3, 5, 2]]


@pytest.mark.long
def test_a_die_pushed_aside_by_the_gathering_hand_is_no_throw():
    film = empty().throw(3, 5).reach(PLACES[1])
    film.dice[1].at, film.dice[1].turn = (1.8, -0.5), 1
    assert throws(film.wait(0.3).gather(0, rest=1)) == [[3, 5]]


@pytest.mark.parametrize("again", first_is_quick(2, 5), ids=["another face", "the same face"])
def test_a_reroll_reports_only_the_die_thrown_again(again):
    film = empty().throw(3, 5).gather(1).throw(again, at=[(1.5, 0)])
    assert throws(film) == [[3, 5], [again]]


def test_a_pool_over_several_throws():
    film = empty().throw(1, 4).throw(4, 6, at=[PLACES[3], PLACES[2]])
    assert throws(film) == [[1, 4], [4, 6]]


def test_a_die_that_rolls_on_is_waited_for():
    assert throws(empty().throw(1, 4, 2, late=0.9)) == [[1, 4, 2]]


def test_a_knock_to_the_table_is_no_throw():
    assert throws(empty().throw(3, 5, 1).knock_table()) == [[3, 5, 1]]


@pytest.mark.parametrize("by", first_is_quick((0.4, 0.2), (1.5, -1), (-4, 1)))
def test_a_knock_to_the_camera_is_no_throw_and_the_next_throw_counts(by):
    film = with_spares(2, 4).knock_camera(by).throw(6, at=[(3, 1)])
    assert throws(film) == [[6]]


@pytest.mark.parametrize("light", first_is_quick(0.02, 0.4, 1.4), ids=["off", "dimmed", "glaring"])
def test_the_light_changing_is_no_throw(light):
    assert throws(with_spares(2, 4).dim(light, 2).dim(1).throw(1)) == [[1]]


def test_dice_found_when_the_light_comes_on_are_no_throw():
    assert throws(Film().lay(2, 4).dim(0.02).dim(1, 1.5)) == []


def test_a_throw_under_a_dim_lamp():
    assert throws(Film().dim(0.3).throw(5, 2)) == [[5, 2]]


def test_a_cocked_die_is_asked_about():
    assert throws(empty().throw(3, 5, 2, tips=[0, 0.5, 0])) == [reading.COCKED]


@pytest.mark.long
def test_a_lone_cocked_die_is_told_by_the_throws_before_it():
    film = empty().throw(3, 5, 2).gather().throw(4, at=[(0, 0)], tips=[0.5])
    assert throws(film) == [[3, 5, 2], reading.COCKED]


def test_a_cocked_die_that_is_the_very_first_is_asked_about():
    assert throws(empty(tilt=0).throw(4, at=[(0, 0)], tips=[0.55])) == [PERHAPS_COCKED]


def test_in_play_so_is_a_first_die_that_is_cocked_straight_at_the_camera():
    film = empty(tilt=30).throw(4, at=[(0, 0)], rest=0)
    film.dice[0].turn, film.dice[0].tip = -np.pi / 2, 0.52
    (landing,) = landings(film.wait(1), expected=1)
    assert np.hypot(*landing.reading.dice[0].lean) < 0.2
    assert landing.doubt == PERHAPS_COCKED


@pytest.mark.long
def test_a_die_that_lay_there_earlier_shows_what_flat_looks_like():
    film = Film(tilt=30).lay(3).wait(0.8).gather(rest=1).throw(4, at=[(2, 0)])
    assert throws(film, expected=1) == [[4]]


@pytest.mark.long
def test_under_a_slanting_camera_only_the_first_lone_die_is_asked_about():
    film = empty(tilt=33).throw(4, at=[(0, 0)]).gather().throw(2, at=[(1, 1)])
    assert throws(film) == [PERHAPS_COCKED, [2]]


@pytest.mark.long
@pytest.mark.parametrize("expected", [0, 3], ids=["unasked", "asked for three"])
def test_a_die_that_the_reader_does_not_see_is_asked_about(expected):
    class Blind(Reader):
        def read(self, picture, hints):
            seen = super().read(picture, hints).sightings
            return reading.Reading(tuple(one for one in seen if one.box.x < 400))

    watcher, film = Watcher(Blind()), empty().throw(3, 5, 1)
    watcher.expect(expected, 6)
    (landing,) = filter(None, (watcher.see(f, n / FPS) for n, f in enumerate(film.frames)))
    assert (landing.reading.faces, landing.doubt) == ([3, 5], reading.PERHAPS_MORE)


@pytest.mark.long
@pytest.mark.parametrize(("expected", "doubt"), [(2, ""), (0, reading.PERHAPS_NO_DIE)])
def test_faint_dice_are_believed_if_they_were_thrown_and_are_those_asked_for(expected, doubt):
    class Unsure(Reader):
        def read(self, picture, hints):
            seen = super().read(picture, hints).dice
            return reading.Reading(tuple(replace(one, presence=0.7) for one in seen))

    watcher, film = Watcher(Unsure()), empty().throw(3, 5)
    watcher.expect(expected, 6)
    (landing,) = filter(None, (watcher.see(f, n / FPS) for n, f in enumerate(film.frames)))
    assert (landing.reading.faces, landing.doubt) == ([3, 5], doubt)


def test_a_spare_die_that_the_reader_finds_only_as_a_hand_leaves_it_is_not_in_the_throw():
    film = with_spares(3).wait(1).reach(PLACES[3]).wait(0.3).reach(None, steps=1)
    found_at = len(film.frames)
    film.lay(5, at=[(6, -2)]).wait(1)

    class Late(Reader):
        def read(self, picture, hints):
            return super().read(picture, hints) if number >= found_at else reading.Reading()

    watcher, seen = Watcher(Late()), []
    for number, frame in enumerate(film.frames):
        seen.append(watcher.see(frame, number / FPS))
    assert [landing.reading.faces for landing in seen if landing] == [[5]]


def test_fewer_dice_than_were_asked_for_are_a_sure_part_of_the_pool():
    assert throws(empty().throw(3, 5), expected=5) == [[3, 5]]


def test_dice_that_come_between_two_frames_with_no_hand_near_were_thrown():
    assert throws(empty().lay(3, 5).wait(0.8)) == [[3, 5]]


def test_a_die_cut_by_the_frame_is_asked_about():
    film = empty()
    edge = film.camera.on_table(film.camera.width - 11, 180)
    assert throws(film.throw(3, 5, at=[PLACES[0], tuple(edge)])) == [reading.CUT]


def test_only_dice_in_the_rolling_area_count():
    film = empty().throw(3, 5, 6)
    assert throws(film, area=Area(left=0.1, right=0.62)) == [[3, 5]]


@pytest.mark.long
def test_a_die_hidden_by_the_hand_is_waited_for_when_the_game_wants_it():
    film = empty().reach((4, -2)).lay(3, 5, at=[PLACES[0], (4, -2)])
    film.reach((4.5, -1.6), steps=4).reach((3.6, -2), steps=4).reach(None).wait(1)
    (landing,) = landings(film, expected=2)
    assert (landing.reading.faces, landing.doubt) == ([3, 5], PERHAPS_PLACED)


def test_dice_that_came_while_the_picture_stalled_were_not_seen_thrown():
    film = with_spares(2).throw(3, 5, rest=3)
    (landing,) = landings(film, skip=range(8, 40))
    assert (landing.reading.faces, landing.lying) == ([3, 5], True)


def test_a_stall_does_not_repeat_a_throw():
    assert throws(empty().throw(3, 5, rest=4), skip=range(20, 50)) == [[3, 5]]


def test_a_still_table_is_not_read_again():
    class Counting(Reader):
        reads = 0

        def read(self, picture, hints):
            self.reads += 1
            return super().read(picture, hints)

    counting = Counting()
    watcher = Watcher(counting)
    for number, frame in enumerate(Film().lay(3, 5).wait(5).frames):
        watcher.see(frame, number / FPS)
    assert 0 < counting.reads < 10


@pytest.mark.long
def test_a_camera_held_in_the_hand():
    film = empty(table=OAK).throw(3, 5, rest=2)
    for number, frame in enumerate(film.frames):
        drift = np.array([[1, 0, 25 * np.sin(number / 7)], [0, 1, 12 * np.cos(number / 5)]])
        frame[:] = cv2.warpAffine(frame, drift, frame.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
    (landing,) = landings(film)
    assert (landing.reading.faces, landing.doubt) == ([3, 5], "")
    assert landing.time - film.rested_at < 0.5


@pytest.mark.parametrize("held", first_is_quick((0.6, OAK), (2, OAK), (2, SLATE)))
def test_dice_held_on_an_open_hand_are_only_offered(held):
    pause, table = held
    film = Film(table=table).wait(0.7).reach((0, 0)).lay(2, 6, at=[(-0.8, -0.4), (0.8, -0.4)])
    for die in film.dice:
        die.height = 2.9
    film.wait(pause).dice.clear()
    assert throws(film.reach(None).wait(0.3).throw(3, 5)) == [OFFERED, [3, 5]]


@pytest.mark.long
def test_a_throw_snatched_up_while_something_else_moves_is_not_lost():
    film = empty().throw(3, 5, rest=0.35).gather()
    for number, frame in enumerate(film.frames):
        cv2.circle(frame, (520 + number % 2 * 30, 80), 16, (150, 170, 220), -1)
    assert throws(film) == [[3, 5]]


@pytest.mark.long
def test_a_d20_that_stops_where_the_last_one_lay_is_not_lost_on_a_slow_computer():
    film = Film(die_px=44).wait(0.5).throw((20, 17), rest=12).gather(rest=0.6).throw((20, 20))
    dropped = {number for number in range(len(film.wait(0.7).frames)) if number % 3}
    assert [one.reading.faces for one in landings(film, skip=dropped)] == [[17], [20]]


@pytest.mark.parametrize(
    ("first", "turned", "outcome"),
    [(0.95, 0.6, reading.UNCLEAR), (0.8, 0.97, [5]), (0.8, 0.9, reading.UNCLEAR)],
)
def test_a_numeral_that_is_not_plain_is_sure_only_if_turned_views_agree(first, turned, outcome):
    def five(die, chance):
        chances = [{(8, 5): chance, (8, 6): 1 - chance}.get(one, 0) for one in reading.OUTCOMES]
        return replace(die, chances=tuple(chances), pipped=False)

    class Scripted(Reader):
        def read(self, picture, hints):
            return reading.Reading(tuple(five(d, first) for d in super().read(picture, hints).dice))

        def turned(self, picture, die, turn, hints):
            return five(die, turned)

    watcher, film = Watcher(Scripted()), empty(tilt=0).throw(3, at=[(0, 0)])
    (landing,) = filter(None, (watcher.see(f, n / FPS) for n, f in enumerate(film.frames)))
    assert (landing.doubt or landing.reading.faces) == outcome


def on_a_black_mat():
    return Film(table=(0.002, 0.002, 0.002)).wait(2)


def test_a_bare_black_mat_is_no_dark_room():
    assert throws(on_a_black_mat().throw(5, 2), expected=2) == [[5, 2]]


def test_dice_that_a_lamp_shows_on_a_black_mat_are_only_offered():
    film = on_a_black_mat().lay(5, 2).dim(0, 2).dim(1, 1.5)
    assert throws(film, expected=2) == [OFFERED]
