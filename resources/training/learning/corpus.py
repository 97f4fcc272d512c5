"""What the nets learn from: real photos, and shards of rendered scenes."""

import json
import re
import zlib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np

from tableside.dice.camera.nets.labels import NUMBERED, SHAPES, SIDES_OF
from training import cutouts, everyday, trials
from training.scenes import NUMBERED_DIE, UNREADABLE, Scene, Scraps, awkward, bare, collage, scene

Subject = Literal[
    "pips",
    "numerals",
    "awkward",
    "bare",
    "tricky",
    "lookalikes",
    "small",
    "untakeable",
    "pictured",
    "mottled",
    "uncommon",
    "crested",
    "uncountable",
    "glassy",
    "branded",
    "ringed",
    "sixes",
]
Label = dict[str, Any]
SHARD = 500
"""Scenes in a shard."""
_MAKERS = {
    "awkward": awkward,
    "bare": bare,
    "tricky": trials.pipped,
    "lookalikes": trials.lookalikes,
    "small": trials.small,
    "mottled": trials.mottled,
    "uncommon": trials.uncommon,
    "crested": trials.crested,
    "glassy": trials.glassy,
    "branded": trials.branded,
    "ringed": trials.ringed,
    "sixes": trials.sixes,
    "uncountable": trials.uncountable,
    "untakeable": trials.untakeable,
    "pictured": trials.pictured,
}
_COLLAGES = 6
"""Of the scenes of pips, one in this many is a collage."""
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


def _labels(folder: Path) -> list[Label]:
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def is_held_out(label: Label) -> bool:
    """A third of the clips of numbered dice, and a tenth of the photos of pips."""
    name, share = (label["clip"], 3) if "clip" in label else (label["file"], 10)
    return zlib.crc32(name.encode()) % share == 0


def labelled(folder: Path, every: int = 1, *, held_out: bool) -> Iterator[tuple[Label, np.ndarray]]:
    for label in _labels(folder)[::every]:
        if is_held_out(label) == held_out:
            yield label, _opened(folder / label["file"])


def photos(folder: Path, every: int) -> list[Scene]:
    """The photos to train on, shrunk to no more detail than the nets use."""
    found = []
    for label, picture in labelled(folder, every, held_out=False):
        boxes = label.get("boxes", [])
        rows = [[*box[:4], NUMBERED if box[5:] else box[4], np.nan, np.nan] for box in boxes]
        things, scale = np.array(rows, "f4").reshape(-1, 7), 0.6
        things[(things[:, 2:4] - things[:, :2]).min(1) < _SMALLEST_DIE, 4] = UNREADABLE
        if len(things):
            largest = _LARGEST_DIE * (1.4 if boxes[0][5:] else 1)
            scale = min(1, largest / float(np.median(things[:, 2:4] - things[:, :2])))
        things[:, :4] *= scale
        dice = [_numbered(row, *box[4:]) for row, box in zip(things, boxes, strict=True) if box[5:]]
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        found.append(Scene(small, things, real=True, numbered=np.array(dice, NUMBERED_DIE)))
    return found


def _numbered(row: np.ndarray, face: int | None, sides: int) -> np.ndarray:
    die = np.zeros((), NUMBERED_DIE)
    die["box"], die["lean"], die["points"], die["faces"][0] = row[:4], np.nan, np.nan, face or 0
    die["shape"] = next(shape for shape in SHAPES if SIDES_OF[shape] == sides)
    return die


def typefaces(share: Path, *, held_out: bool) -> tuple[Path, ...]:
    """Those under `share` whose digits suit a die. A sixth of the families are held out."""
    unfit = re.compile(
        r"ital|obli|it\.|i\.|thin|hair|extralight|outline|_k\.|d050000", re.IGNORECASE
    )
    return tuple(
        path
        for path in sorted(share.glob("fonts*/**/*.[ot]tf"))
        if not path.is_symlink()
        and not unfit.search(path.name)
        and (zlib.crc32(path.parent.name.encode()) % 6 == 0) == held_out
    )


def _drawings(share: Path, every: int) -> list[np.ndarray]:
    """The Open Clip Art Library, less its dice and the few files that are huge."""
    found = []
    for path in sorted((share / "openclipart/png").rglob("*.png"))[:: 2 * every]:
        header = path.read_bytes()[16:24]
        area = int.from_bytes(header[:4]) * int.from_bytes(header[4:])
        if re.search("dice|domino", str(path)) or not 48**2 < area < 900**2:
            continue
        drawing = cv2.imread(path, cv2.IMREAD_UNCHANGED)
        if drawing is not None and drawing.shape[2:] == (4,) and drawing.dtype == np.uint8:
            scale = 128 / max(drawing.shape)
            if min(drawing.shape[:2]) * scale > 16:
                found.append(
                    cv2.resize(drawing, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
                )
    return found


def scraps(real: list[Scene], share: Path, every: int) -> Scraps:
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
    faces, drawings = typefaces(share, held_out=False), _drawings(share, every)
    if not faces or not drawings:
        raise SystemExit(f"{share} lacks fonts or clip art. See docs/code/camera-models.md.")
    pictures = everyday.pictures(share, every)
    return Scraps(patches, [die for die in dice if die], drawings, faces, pictures)


def _render(subject: Subject, number: int, index: int, real: Scraps) -> Scene:
    rng = np.random.default_rng([len(subject), ord(subject[0]), number, index])
    if subject in _MAKERS:
        return _MAKERS[subject](rng, real)
    if subject == "pips" and real.dice and index % _COLLAGES == 0:
        return collage(rng, real)
    return scene(rng, real, numerals=subject == "numerals")


def shard(subject: Subject, number: int, real: Scraps, size: int) -> Iterator[Scene]:
    return (_render(subject, number, index, real) for index in range(size))
