"""What the nets learn from: real photos, and shards of rendered scenes kept on disk."""

import json
import pickle
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np

from training import cutouts
from training.scenes import UNREADABLE, Scene, bare, collage, scene

SHARD = 500
"""Scenes in a shard."""
FIRST_BARE = 500
"""Shards from this number on show no dice."""
_COLLAGES = 8
"""Of the scenes with dice, one in this many is a collage."""
_STOCK = (
    *("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png"),
    *("grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "rocket.jpg", "text.png"),
)
"""Those of scikit-image's sample photos that are free of copyright, and are not blank."""
_LARGEST_DIE = 72
_SMALLEST_DIE = 22
"""In the photos, the pips of a die under this many pixels cannot be counted."""


def _opened(path: Path) -> np.ndarray:
    if (picture := cv2.imread(path)) is None:
        raise SystemExit(f"{path} is missing, or is no photo.")
    return picture


def photos(folder: Path) -> list[Scene]:
    """The photos that labels.jsonl lists, shrunk to no more detail than the nets use."""
    found = []
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        picture = _opened(folder / label["file"])
        things = np.array([[*box, np.nan, np.nan] for box in label.get("boxes", [])], "f4")
        things = things.reshape(-1, 7)
        things[(things[:, 2:4] - things[:, :2]).min(1) < _SMALLEST_DIE, 4] = UNREADABLE
        scale = 0.6
        if len(things):
            scale = min(1, _LARGEST_DIE / float(np.median(things[:, 2:4] - things[:, :2])))
        things[:, :4] *= scale
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        found.append(Scene(picture, things, real=True))
    return found


@dataclass(frozen=True)
class Scraps:
    """Pieces of real photos, for the renderer to work in."""

    patches: list[np.ndarray]
    """With some texture and no dice."""
    dice: list[cutouts.Cutout]


def scraps(real: list[Scene]) -> Scraps:
    folder, nothing = Path(str(files("skimage")), "data"), np.zeros((0, 7))
    stock = [Scene(_opened(folder / name), nothing) for name in _STOCK]
    rng, patches = np.random.default_rng(0), []
    for photo in real * 4 + stock * 80:
        picture, side = photo.picture(), int(rng.integers(120, 280))
        if min(picture.shape[:2]) <= side:
            continue
        y, x = rng.integers(np.array(picture.shape[:2]) - side)
        boxes, patch = photo.things, picture[y : y + side, x : x + side]
        clear = (boxes[:, :2] > (x + side, y + side)).any(1) | (boxes[:, 2:4] < (x, y)).any(1)
        if clear.all() and patch[..., 1].std() > 14:
            patches.append(patch)
    dice = [cutouts.cut(photo.picture(), thing) for photo in real for thing in photo.things]
    return Scraps(patches, [die for die in dice if die])


def _render(number: int, index: int, real: Scraps) -> Scene:
    rng = np.random.default_rng([number, index])
    if number >= FIRST_BARE:
        return bare(rng, real.patches)
    if real.dice and index % _COLLAGES == 0:
        return collage(rng, real.patches, real.dice)
    return scene(rng, real.patches)


def shard(number: int, real: Scraps, work: Path) -> list[Scene]:
    path = work / f"scenes-{number:03}.pickle"
    if not path.exists():
        scenes = [_render(number, index, real) for index in range(SHARD)]
        path.with_suffix(".part").write_bytes(pickle.dumps(scenes))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())
