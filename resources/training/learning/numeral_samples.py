"""Endless examples for the locator and the numeral net."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from tableside.dice.camera.inputs import CONTEXT, EDGE, brightened, cut_out, turning
from tableside.dice.camera.nets.labels import ASKEW, D4_FACES, LOGO, MARKS, NUMBERED, Shape
from tableside.dice.camera.nets.locator import CELLS, SIDE, sides_in_view
from tableside.dice.camera.nets.numerals import BEARINGS, levelled, numeral_patch, side_patch
from training.learning.samples import Example, framed, quarter_turns, recoloured
from training.scenes import NUMBERED_DIE, Scene

_EITHER_WAY_UP = [LOGO, *(MARKS.index(text) for text in ("0", "00", "1", "11", "8"))]
_UNKNOWN = [*[np.nan] * 4, -1]
"""A slip and a turn."""
_MIRRORED = {"2": 0.2, "5": 0.2, "7": 0.2, "4": 0.08, "6": 0.08, "9": 0.08}
"""How often a numeral with that digit is also shown mirrored, as no numeral. Any other, mirrored
and upside down, is itself."""
Patch = tuple[np.ndarray, list[float]]


def _others(rng: Generator, scene: Scene, chance: float) -> list[np.ndarray]:
    """The rows of some things that are no numbered dice."""
    faces = scene.things[:, 4]
    rows = [*scene.things[(faces >= 0) & (faces < NUMBERED)][:6], *scene.mistakes[:3]]
    return [row for row in rows if rng.random() < chance]


def _posed(row: np.ndarray) -> np.ndarray | None:
    """A pipped die whose lean is known, as if it had a numeral in the middle of its top."""
    if not row[4] or np.isnan(row[5]):
        return None
    die, edge = np.zeros((), NUMBERED_DIE), (row[2:4] - row[:2]).max() * EDGE
    die["shape"], die["lean"] = Shape.OTHER, row[5:]
    die["points"][:3] = (row[:2] + row[2:4] + row[5:] * edge) / 2, (edge / 2, 0), (0, edge / 2)
    return die


def crops(rng: Generator, scene: Scene) -> Iterator[Example]:
    """For the locator. The target is the shape, lean, log height and four points, in cells."""
    picture = scene.picture()
    others = [(row[:4], _posed(row)) for row in _others(rng, scene, 0.45)]
    for box, die in [*((die["box"], die) for die in scene.numbered), *others]:
        lean = 0 if die is None else np.hypot(*die["lean"])
        if die is not None and die["shape"] == Shape.D20 and lean > 0.42 and rng.random() < 0.5:
            continue  # nobody should read a d20 from so low, so its squarest face is the likelier
        size, rough = (box[2:] - box[:2]).max(), 2 if rng.random() < 0.15 else 1
        middle = (box[:2] + box[2:]) / 2 + rng.normal(0, 0.035 * size * rough, 2)
        size *= 2 ** rng.normal(0, 0.12 * rough)
        # Its faces are closer together than a cube's, so the way up matters at a gentler lean.
        turn, mirror = quarter_turns(rng, lean * 1.5)
        turn += rng.normal(0, 11)
        crop = cut_out(picture, middle[0], middle[1], size, turn, mirror=mirror, side=SIDE)
        target = np.full(12, np.nan, np.float32)
        target[0] = Shape.OTHER if die is None else die["shape"]
        if die is not None and np.isfinite(lean):
            linear, cell = turning(turn, mirror=mirror), size * CONTEXT / CELLS
            height = np.linalg.norm(die["points"][1:3], 2) if die["shape"] != Shape.D4 else cell
            target[1:4] = *(linear @ die["lean"]), np.log(height / cell)
            target[4:] = ((die["points"] - middle) @ linear.T / cell).ravel()
        yield brightened(framed(rng, recoloured(rng, crop, real=scene.real))), target


def patches(rng: Generator, scene: Scene) -> Iterator[Example]:
    """For the numeral net. The target is the mark, the shape, and the patch's slip and turn."""
    picture = scene.picture()
    cut = [_nothing(rng, picture, row[:4]) for row in _others(rng, scene, 0.15)]
    for die in scene.numbered:
        if not np.isfinite(die["points"]).all():
            continue
        if die["shape"] == Shape.D4:
            cut += _sides(rng, picture, die)
        else:
            cut += [_numeral(rng, picture, die, upright=rng.random() < 0.62) for _ in range(2)]
            if rng.random() < max(_MIRRORED.get(digit, 0) for digit in MARKS[die["mark"]]):
                cut.append(_mirrored(_numeral(rng, picture, die, upright=True)[0], rng.integers(2)))
    for patch, target in cut:
        patch = recoloured(rng, patch, real=scene.real)
        yield levelled(~patch if rng.random() < 0.2 else patch), np.array(target, np.float32)


def _mirrored(patch: np.ndarray, axis: int | np.integer = 1) -> Patch:
    return np.flip(patch, int(axis)).copy(), [ASKEW, -1, *_UNKNOWN]


def _nothing(rng: Generator, picture: np.ndarray, box: np.ndarray) -> Patch:
    """Off the middle, where a key or a counter has a numeral of its own."""
    size, axes = (box[2:] - box[:2]).max(), turning(rng.uniform(0, 360), mirror=False)
    middle = (box[:2] + box[2:]) / 2 + axes[0] * size * 0.4
    return numeral_patch(picture, middle, axes * size * rng.uniform(0.2, 0.4)), [
        ASKEW,
        -1,
        *_UNKNOWN,
    ]


def _numeral(rng: Generator, picture: np.ndarray, die: np.ndarray, *, upright: bool) -> Patch:
    (middle, right, up, _), mark = die["points"], int(die["mark"])
    rough = 1 if rng.random() < 0.55 else 0.35  # a first look, or a corrected one
    turn, size = rng.uniform(-28, 28) * rough, rng.normal(0, 0.13 * rough)
    shift = rng.normal(0, 0.1 * rough, 2)
    if len(MARKS[mark]) == 2 and rng.random() < 0.25:  # as if the other digit was missed
        shift[0] += rng.uniform(0.12, 0.35) * rng.choice([1, 1, -1])
    slip, whole = [np.radians(turn), *shift, size, -1], 0.0
    if mark == LOGO:
        whole, slip[0] = rng.uniform(0, 360), np.nan
    elif upright:
        whole = 180 * (mark in _EITHER_WAY_UP and rng.random() < 0.4)
    elif rng.random() < 0.1:  # between two faces, or on half of a numeral
        way = rng.uniform(0, 2 * np.pi)
        shift = np.array([np.cos(way), np.sin(way)]) * rng.uniform(0.6, 0.85)
        mark, slip = ASKEW, _UNKNOWN
    else:
        if mark in _EITHER_WAY_UP:
            turn = rng.uniform(42, 138) + 180 * rng.integers(2)
        elif rng.random() < (0.7 if MARKS[mark] in ("6", "9") else 0.2):
            whole = 180
        else:
            turn = rng.uniform(42, 318)
        mark, slip[0], slip[4] = ASKEW, np.nan, round((turn + whole) / 360 * BEARINGS) % BEARINGS
    axes = np.column_stack([right, -up]) @ (np.eye(2) + rng.normal(0, 0.04, (2, 2)))
    axes = axes @ turning(turn + whole, mirror=False) * np.exp(size)
    return numeral_patch(picture, middle + axes @ shift, axes), [mark, int(die["shape"]), *slip]


def _sides(rng: Generator, picture: np.ndarray, die: np.ndarray) -> list[Patch]:
    cut, edge = [], np.linalg.norm(die["points"] - die["points"].mean(0))
    sides = sides_in_view(die["points"])
    for squareness, corners in [*sides, *(side for side in sides if side[0] > 0.55)]:
        if squareness < 0.27 and rng.random() < 0.5:
            continue
        if rng.random() < 0.4 and die["faces"].all():
            corners = np.roll(corners, rng.integers(1, 3)).tolist()
        slack = edge * rng.uniform(0.006, 0.02 + 0.035 * squareness)
        points = die["points"][corners] + rng.normal(0, slack, (3, 2))
        mark, lot = D4_FACES + die["faces"][corners[0]] - 1, rng.random()
        if lot < 0.02:  # half off the die
            points, mark = points + (points[1] + points[2] - 2 * points[0]) * 0.4, ASKEW
        elif lot < 0.12 and squareness > 0.6:  # one side taken for a whole d4 seen from above
            points = np.roll(points, rng.integers(3), axis=0)
            points[0], mark = points.mean(0) + rng.normal(0, edge * 0.05, 2), ASKEW
        elif lot < 0.05 and len(sides) == 3:  # and the other way about
            points[corners.index(0)], mark = die["points"][6 - sum(corners)], ASKEW
        cut.append((side_patch(picture, points), [mark, -1, *_UNKNOWN]))
        if mark > D4_FACES and squareness > 0.3 and rng.random() < 0.06:
            cut.append(_mirrored(cut[-1][0]))
    return cut
