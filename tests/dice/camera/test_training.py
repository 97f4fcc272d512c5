"""The parts of the training that need no torch: a wrong label would be taught unseen."""

import numpy as np
import pytest

from tableside.dice.camera.reader import Reader
from tests.dice.camera.films import RED, Film, need_the_renderer
from training import cutouts, scenes
from training.learning import samples


def test_the_renderer_is_seeded():
    need_the_renderer()
    first, again, other = (
        scenes.scene(np.random.default_rng(seed), scenes.Scraps()) for seed in (1, 1, 2)
    )
    assert first.pixels == again.pixels != other.pixels


def on_white(*places):
    film = Film(table=(0.8, 0.8, 0.8), colour=RED, tilt=0, die_px=48).lay(5, 2, at=places)
    box = scenes.outline(film.dice[0].solid(), film.camera)
    return film.picture(), np.array([*box, 5])


def test_a_die_that_is_cut_out_and_pasted_keeps_its_face_and_gets_its_box():
    die, table = cutouts.cut(*on_white((0, 0))), np.full((200, 300, 3), 0.3, np.float32)
    label = cutouts.paste(
        np.random.default_rng(0), table, die, np.array([90, 120]), 50, np.zeros(2)
    )
    (seen,) = Reader().read((np.sqrt(table) * 255).astype(np.uint8)).dice
    assert label[4] == seen.face == 5
    assert np.add(label[:2], label[2:4]) / 2 == pytest.approx((seen.box.x, seen.box.y), abs=4)


def test_a_die_that_touches_another_is_not_cut_out():
    assert cutouts.cut(*on_white((0, 0), (1.2, 0))) is None


def test_only_dice_that_touch_are_taught_as_a_pair_that_is_no_die():
    def pair(*lefts):
        things = np.array([[left, 0, left + 40, 40, 3, 0, 0] for left in lefts], "f4")
        return samples.pair(np.random.default_rng(0), scenes.Scene(b"", things))

    assert pair(0, 40)[:5].tolist() == [0, 0, 80, 40, 0]
    assert pair(0, 60) is None
    assert pair(0, 10) is None  # one behind the other, so the box is nearly that of the nearer


def test_scenes_with_nothing_to_cut_do_not_stall_the_training():
    bare = [scenes.Scene(b"", np.zeros((0, 7)))]
    assert not list(samples.shuffled(np.random.default_rng(0), bare, lambda *_: iter(())))
