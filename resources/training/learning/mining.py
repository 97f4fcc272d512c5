"""Finds what the nets get wrong, so that the next round dwells on it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle, product
from pathlib import Path

import cv2
import numpy as np

from tableside.dice.camera.inputs import brightened, cut_out
from tableside.dice.camera.nets.finder import Finder, Pyramid
from tableside.dice.camera.nets.labels import NUMBERED
from tableside.dice.camera.nets.models import Net, softmax
from training.learning.samples import overlaps
from training.scenes import UNREADABLE, Scene

_ZOOMS = (1, 0.55, 1, 0.55, 1.6)


def mined(scenes: Iterable[Scene], models: Path) -> Iterator[Scene]:
    """The scenes with their mistakes noted, less those that have neither dice nor mistakes."""
    spotters = {way: Finder(way[0], models) for way in product(("spotter", "finder"), _ZOOMS)}
    sorter = Net("sorter", models)
    for scene, name, zoom in zip(scenes, cycle(("spotter", "finder")), cycle(_ZOOMS)):
        picture, dice = scene.picture(), scene.things[scene.things[:, 4] != 0]
        pyramid, rows = Pyramid(cv2.resize(picture, None, fx=zoom, fy=zoom)), []
        for box, score in spotters[name, zoom].survey(pyramid).proposals()[:24]:
            centre, half = np.array([box.x, box.y]), np.array([box.width, box.height]) / 2
            row = np.array([*(centre - half), *(centre + half), 0, np.nan, np.nan]) / zoom
            if (overlaps(row, dice) > (0.1 if scene.real else 0.26)).any():
                continue
            # A few photos have a die that nobody labelled.
            if not (scene.real and score > 0.3 and _chance(sorter, picture, row) < 0.1):
                rows.append(row)
        if rows or len(dice) or scene.real:
            hard = [row for row in [*scene.things, *rows] if _is_hard(sorter, picture, row)]
            yield replace(scene, mistakes=_table(rows[:8]), hard=_table(hard))


def miscounted(scenes: Iterable[Scene], models: Path) -> Iterator[Scene]:
    """The scenes with each die noted that the sorter doubts or misreads, however badly."""
    sorter = Net("sorter", models)
    for scene in scenes:
        picture, dice = scene.picture(), scene.things[scene.things[:, 4] > 0]
        yield replace(scene, hard=_table([d for d in dice if _chance(sorter, picture, d) < 0.96]))


def _table(rows: list[np.ndarray]) -> np.ndarray:
    return np.array(rows, "f4").reshape(-1, 7)


def _chance(sorter: Net, picture: np.ndarray, row: np.ndarray) -> float:
    """That the sorter gives to the row's own label."""
    (x, y), size = (row[:2] + row[2:4]) / 2, (row[2:4] - row[:2]).max()
    logits = sorter.run(brightened(cut_out(picture, x, y, size)))[: NUMBERED + 1]
    return float(softmax(logits)[int(row[4])])


def _is_hard(sorter: Net, picture: np.ndarray, row: np.ndarray) -> bool:
    x, y = (row[:2] + row[2:4]) / 2
    if row[4] == UNREADABLE or not (0 <= x < picture.shape[1] and 0 <= y < picture.shape[0]):
        return False
    hopeless = 0.03 if row[4] else 0  # such a die is illegible or mislabelled
    return hopeless < _chance(sorter, picture, row) < 0.96
