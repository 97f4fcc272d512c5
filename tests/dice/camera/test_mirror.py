"""Numbered dice before a camera that mirrors its picture."""

from functools import cache

import cv2
import numpy as np
import pytest

from tableside.dice.camera.closer import read_closely
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import Hints
from tableside.dice.camera.watching.watcher import Watcher
from tests.dice.camera.films import FPS, RED, Film

reader = cache(Reader)
ROW = [(x, 0) for x in (-4, -2, 0, 2, 4)]
HANDFUL = [(4, 2), (6, 5), (12, 9), (20, 17), (100, 40)]


def table():
    return Film(size=(800, 320), die_px=60, tilt=10, colour=RED)


def outcomes(reading):
    return sorted(die.outcome for die in reading.dice)


@pytest.mark.parametrize("expected", [False, True])
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_handful_reads_the_same_either_way_round_whichever_was_expected(mirrored, expected):
    picture = table().lay(*HANDFUL, at=ROW).picture()
    picture = np.fliplr(picture).copy() if mirrored else picture
    reading = read_closely(reader(), picture, Hints(mirrored=expected))
    assert (outcomes(reading), reading.doubt) == (HANDFUL, "")


@pytest.mark.parametrize("die", [(6, 2), (10, 5), (12, 2), (20, 5), (100, 50)])
def test_a_lone_mirrored_2_or_5_is_not_taken_for_the_other(die):
    picture = cv2.flip(table().lay(die, at=[(0, 0)]).picture(), 1)
    assert read_closely(reader(), picture).doubt


def test_in_play_the_first_throw_is_asked_about_and_the_next_is_taken():
    film = table().wait(0.3).throw((10, 4), (10, 7), at=ROW).throw((10, 2), at=ROW[3:])
    watcher = Watcher(reader())
    seen = (watcher.see(cv2.flip(frame, 1), n / FPS) for n, frame in enumerate(film.frames))
    first, second = filter(None, seen)
    assert first.doubt
    assert (outcomes(second.reading), second.doubt, second.lying) == ([(10, 2)], "", False)
