"""What else happens at a table, none of which may pass for a sure throw."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tableside.dice.camera.box import Box
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import PERHAPS_MORE, Reading, Sighting
from tableside.dice.camera.watching.landing import PERHAPS_KNOCKED
from tableside.dice.camera.watching.motion import Motion, Snapshot
from tableside.dice.camera.watching.track import Track
from tableside.dice.camera.watching.watcher import Watcher
from tests.dice.camera.films import FPS, PLACES, Film
from tests.dice.camera.test_throws import OFFERED, empty, reader, throws
from tests.lengths import first_is_quick


def sure(film, **options):
    return [one for one in throws(film, **options) if isinstance(one, list)]


@pytest.mark.parametrize("by", first_is_quick((1.2, 0.3), (0.2, 0), (5, 1)))
def test_a_die_that_a_bump_turns_over_after_a_long_calm_is_only_offered(by):
    film = Film().lay(3).wait(3).tip_over(0, 5, by).wait(1)
    assert throws(film, expected=1) == [OFFERED]


@pytest.mark.long
def test_a_spare_die_that_a_thrown_one_knocks_over_does_not_make_up_the_number():
    film = Film().lay(3, at=[(0, 1)]).wait(3).throw(6, at=[(0, -0.3)], rest=0)
    film.tip_over(0, 5, (0.3, 1.6)).wait(1.5)
    assert throws(film, expected=2) == [PERHAPS_KNOCKED]


@pytest.mark.long
def test_a_die_that_rolls_out_of_view_is_asked_about():
    film = empty().wait(1).lay(3, 5, at=[(-3, -7), (3, -7)])
    for step in range(1, 9):
        left = max(0, 1 - step / 6)
        film.dice[0] = replace(film.dice[0], at=(-3, -7 * left), tip=left * 3, turn=left * 4)
        film.dice[1] = replace(film.dice[1], at=(3, -7 + 2 * step), tip=step * 0.4, turn=step)
        film.wait(0)
    film.dice.pop()
    assert throws(film.wait(2), expected=2) == [PERHAPS_MORE]


@pytest.mark.long
def test_a_die_that_stays_hidden_under_a_hand_is_asked_about():
    film = empty().wait(1).reach((4, -2)).lay(3, 5, at=[PLACES[0], (4, -2)]).wait(2.5)
    assert throws(film, expected=2) == [PERHAPS_MORE]


@pytest.mark.long
def test_a_doubtful_throw_does_not_become_sure_when_the_next_question_wants_fewer_dice():
    film = empty().wait(1).reach((4, -2)).lay(3, 5, at=[PLACES[0], (4, -2)])
    watcher, changes_at, landings = Watcher(reader()), len(film.frames) + 5, []
    for number, frame in enumerate(film.wait(2).frames):
        watcher.expect(2 if number < changes_at else 1, 6)
        landings.append(watcher.see(frame, number / FPS))
    assert [landing.doubt for landing in landings if landing] == [PERHAPS_MORE]


@pytest.mark.long
def test_a_die_set_down_while_another_is_thrown_is_asked_about():
    film = empty().wait(1).reach((4, -2)).lay(6, at=[(4, -2)]).throw(3, rest=0).reach(None)
    assert sure(film.wait(2), expected=2) == []


@pytest.mark.parametrize("steps", first_is_quick(1, 6), ids=["a jolt", "a slow turn"])
def test_a_die_that_a_knock_to_the_camera_brings_into_view_is_no_throw(steps):
    film = Film(size=(900, 360)).lay(4, at=[(8.5, 0)]).wait(2 + steps / FPS + 1.5)
    lefts = np.interp(range(len(film.frames)), [2 * FPS, 2 * FPS + steps], [0, 150]).astype(int)
    film.frames = [f[:, x : x + 640].copy() for f, x in zip(film.frames, lefts, strict=True)]
    assert sure(film, expected=1) == []


@pytest.mark.long
@pytest.mark.parametrize("blur", [4, 9])
def test_the_focus_coming_back_does_not_repeat_a_throw(blur):
    film = empty().throw(3, 5).wait(3, blur=blur).wait(1.5)
    assert sure(film, expected=2) == [[3, 5]]


@pytest.mark.long
def test_dice_that_a_lamp_shows_in_a_dim_room_are_no_throw():
    film = Film().lay(2, 4).dim(0.03, 3)
    for frame in film.frames:
        cv2.circle(frame, (30, 30), 12, (200, 200, 200), -1)  # a candle
    assert sure(film.dim(1, 1.5), expected=2) == []


def test_a_die_set_down_while_the_picture_stalls_for_a_second_is_only_offered():
    film = empty().wait(1.7).lay(6).wait(1.5)
    assert throws(film, expected=1, skip=range(15, 32)) == [OFFERED]


@pytest.mark.long
def test_a_drifting_camera_does_not_hide_the_hand_that_left_a_die():
    film = empty().wait(1).reach((0, 0)).lay(4, at=[(0, 0)]).reach(None, steps=1).wait(1.5)
    for number, frame in enumerate(film.frames):
        frame[cv2.inRange(frame, (0, 80, 0), (90, 130, 60)) > 0] = (64, 105, 38)  # no grain
        drift = np.array([[1, 0, 30 - 1.6 * number], [0, 1, 0]])
        frame[:] = cv2.warpAffine(frame, drift, frame.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
    assert sure(film, expected=1) == []


@pytest.mark.parametrize("by", first_is_quick((1.2, 0.3), (0.2, 1.9)))
def test_a_die_that_the_reader_never_saw_lying_is_not_thrown_by_tipping_it_over(by):
    film = Film().lay(5, at=[PLACES[2]]).lay(3).wait(2)
    tipped_at = len(film.frames)
    film.tip_over(1, 6, by).wait(1)

    class Late(Reader):
        def read(self, picture, hints):
            seen = super().read(picture, hints).sightings
            return Reading(tuple(one for one in seen if number >= tipped_at or one.box.x > 320))

    watcher, seen = Watcher(Late()), []
    watcher.expect(1, 6)
    for number, frame in enumerate(film.frames):
        seen.append(watcher.see(frame, number / FPS))
    assert [(one.reading.faces, one.lying) for one in seen if one] == [([6], True)]


@pytest.mark.parametrize("table_slides", [False, True])
def test_an_arm_that_fills_most_of_the_picture_is_not_taken_for_the_camera_moving(table_slides):
    rng = np.random.default_rng(0)
    table = cv2.resize(rng.integers(57, 64, (180, 400, 3), np.uint8), None, fx=2, fy=2)
    arm = cv2.resize(rng.integers(100, 220, (8, 20, 3), np.uint8), (800, 280))

    def frame(by):
        left = by * table_slides
        return np.vstack([arm[:, by : by + 640], table[280:, left : left + 640]])

    motion = Motion(Snapshot(frame(0), 0), Snapshot(frame(16), 1 / FPS))
    assert motion.pan == pytest.approx((-16 * table_slides, 0), abs=1)


def test_a_die_does_not_inherit_the_arrival_of_a_fist_that_passed_for_one():
    snapshot = Snapshot(empty().frames[0], 0)
    fist = Sighting(Box(320, 180, 200, 200), presence=0.7, chances=(1.0,))
    track = Track(fist, snapshot)
    track.free = True
    track.update(replace(fist, box=Box(320, 180, 50, 50)), snapshot, Motion(snapshot, snapshot))
    assert track.free is None
