"""Endless shuffled examples for the spotter, the sorter and the judge."""

from collections.abc import Callable, Iterator
from itertools import count

import cv2
import numpy as np
from numpy.random import Generator

from tableside.dice.camera.inputs import (
    CROP,
    JUDGE_CROP,
    JUDGE_ZOOM,
    OUTSIDE,
    STRIDE,
    brightened,
    cut_out,
    turning,
)
from tableside.dice.camera.nets import pips
from tableside.dice.camera.nets.labels import NUMBERED, Shape
from training.scenes import Scene

WINDOW = 128
"""Pixels along the side of a spotter's example."""
_SMALLEST, _LARGEST = 10, 100
_PLAIN_SHAPES = Shape.D6, Shape.BAR
"""The most like a key, a counter or a pipped die."""
Example = tuple[np.ndarray, np.ndarray]
Cut = Callable[[Generator, Scene], Iterator[Example]]


def overlaps(box: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Intersection over union."""
    shared = np.minimum(box[2:4], boxes[:, 2:4]) - np.maximum(box[:2], boxes[:, :2])
    shared = shared.clip(0).prod(1)
    return shared / (np.prod(box[2:4] - box[:2]) + (boxes[:, 2:4] - boxes[:, :2]).prod(1) - shared)


def recoloured(rng: Generator, picture: np.ndarray, *, real: bool) -> np.ndarray:
    """Renders are varied already; the photos show few colours, so they are changed more."""
    mixing = np.eye(3)
    if rng.random() < (0.6 if real else 0.25):
        mixing = mixing[rng.permutation(3)]
    if rng.random() < 0.4:
        mixing += (1 / 3 - mixing) * min(1, rng.uniform(-0.3, 1.2))
    contrast = rng.uniform(0.45 if real else 0.75, 1.2)
    lift = rng.uniform(-15, 15 + 110 * max(0, 1 - contrast))
    mixing *= contrast * rng.normal(1, 0.06, (3, 1))
    picture = cv2.transform(picture, np.column_stack([mixing, [lift] * 3]))
    if real and rng.random() < 0.25:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1.1))
    return cv2.bitwise_not(picture) if real and rng.random() < 0.1 else picture


def quarter_turns(rng: Generator, lean: float = 0) -> tuple[float, bool]:
    """A turn, and whether to mirror. A steep view is mostly left the right way up."""
    chance = 0.4 if np.isnan(lean) else 0.7 if lean < 0.35 else 0.45 if lean < 0.55 else 0.12
    return 90.0 * rng.integers(4) * (rng.random() < chance), rng.random() < 0.5


def framed(rng: Generator, crop: np.ndarray) -> np.ndarray:
    """At times as if the picture ended just beyond the die."""
    if rng.random() < 0.06:
        for turns in np.flatnonzero(rng.random(4) < 0.6):
            np.rot90(crop, int(turns))[: int(len(crop) * rng.uniform(0.03, 0.14))] = OUTSIDE
    return crop


def glinted(rng: Generator, crop: np.ndarray) -> np.ndarray:
    """With a lamp's image or two in a die's top. A moulded face is a little dished, so it mirrors
    the lamp as a fleck or a curl. They are smaller than pips, or plain pips would be doubted."""
    side = len(crop)
    light = np.zeros((4 * side,) * 2, np.float32)
    for _ in range(rng.integers(1, 4)):
        middle = 4 * side * (0.5 + rng.normal(0, rng.choice([0.04, 0.13]), 2))
        axes = 4 * side * rng.uniform(0.012, 0.048) * np.array([1, rng.uniform(0.3, 0.8)])
        arc, width, grown = (360, -1, 1) if rng.random() < 0.65 else (150, 3, 2)
        shape = middle.astype(int).tolist(), (axes * grown).astype(int).tolist()
        cv2.ellipse(light, *shape, rng.uniform(0, 360), 0, arc, rng.uniform(0.4, 1.5), width)
    soft = cv2.GaussianBlur(light, (0, 0), rng.uniform(1.5, 4))
    share = cv2.resize(soft, (side, side), interpolation=cv2.INTER_AREA).clip(0, 1)[..., None]
    return np.asarray(crop + (rng.uniform(225, 255) - crop).clip(0) * share, np.uint8)


def decoy(rng: Generator, scene: Scene, picture: np.ndarray) -> np.ndarray | None:
    """A box that holds no die: bare table, part of a die, a huddle, or the gap between two."""
    dice = scene.things[scene.things[:, 4] != 0]
    centre, size = rng.random(2) * picture.shape[1::-1], 14 * 2 ** rng.uniform(0, 3)
    if len(dice) and rng.random() < 0.6:
        near = dice[rng.integers(len(dice))]
        size = (near[2:4] - near[:2]).max()
        centre = (near[:2] + near[2:4]) / 2 + rng.normal(0, 0.4 * size, 2)
        size *= 2 ** rng.uniform(-1.6, 1.4)
    box = np.array([*(centre - size / 2), *(centre + size / 2), 0, np.nan, np.nan])
    # Many of the photos' boxes are loose, so a smaller box may be the die itself.
    return None if (overlaps(box, dice) > (0.12 if scene.real else 0.26)).any() else box


def pair(rng: Generator, scene: Scene) -> np.ndarray | None:
    """A box round two dice that touch, which can pass for one die and its side."""
    dice = scene.things[(scene.things[:, 4] > 0) & (scene.things[:, 4] < NUMBERED)][:16, :4]
    if len(dice) < 2:
        return None
    low, high = (
        np.minimum(dice[:, None, :2], dice[:, :2]),
        np.maximum(dice[:, None, 2:], dice[:, 2:]),
    )
    sizes = (dice[:, 2:] - dice[:, :2]).max(1)
    spans = (high - low).max(2) / np.maximum(sizes[:, None], sizes)
    touching = np.argwhere((spans > 1.45) & (spans < 2.05))
    if not len(touching):
        return None
    one, other = touching[rng.integers(len(touching))]
    box = np.array([*low[one, other], *high[one, other], 0, np.nan, np.nan])
    middle, size = (box[:2] + box[2:4]) / 2, (box[2:4] - box[:2]).max()
    centred = np.abs((dice[:, :2] + dice[:, 2:]) / 2 - middle).max(1) < 0.15 * size
    return None if centred.any() else box


def _subjects(rng: Generator, scene: Scene, picture: np.ndarray) -> list[np.ndarray]:
    """The rows of some of a scene's dice, and of some things that could pass for one."""
    faces = scene.things[:, 4]
    dice, clutter = rng.permutation(scene.things[faces > 0])[:10], scene.things[faces == 0]
    others = [*rng.permutation(scene.mistakes)[:3], decoy(rng, scene, picture), pair(rng, scene)]
    things = [die for die in dice if rng.random() < (0.12 if die[4] == NUMBERED else 0.6)]
    boxes = [die["box"] for die in scene.numbered if scene.real or die["shape"] in _PLAIN_SHAPES]
    things += [np.array([*box, NUMBERED, np.nan, np.nan]) for box in boxes if rng.random() < 0.5]
    things += [thing for thing in clutter if rng.random() < 0.35]
    things += [thing for thing in others if rng.random() < 0.45 and thing is not None]
    things += [*rng.permutation(scene.hard)[:3]]
    far = np.array(picture.shape[1::-1])
    return [
        thing
        for thing in things
        if size_of(thing) >= 10 and np.abs(2 * middle_of(thing) / far - 1).max() < 1
    ]


def size_of(thing: np.ndarray) -> float:
    return float((thing[2:4] - thing[:2]).max())


def middle_of(thing: np.ndarray) -> np.ndarray:
    return (thing[:2] + thing[2:4]) / 2


def view(
    rng: Generator,
    picture: np.ndarray,
    thing: np.ndarray,
    middle: np.ndarray,
    size: float,
    *,
    side: int,
    real: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """A crop, and what was done to a direction in the picture to make it."""
    turn, mirror = quarter_turns(rng, np.hypot(*thing[5:]) if 0 < thing[4] < NUMBERED else 0)
    turn += rng.normal(0, 9)
    crop = cut_out(picture, middle[0], middle[1], size, turn, mirror=mirror, side=side)
    if rng.random() < 0.15:  # a picture stretched to another shape, or a wide lens's edge
        squeeze = np.diag(rng.permutation([1.06, rng.uniform(0.68, 0.95)]))
        warp = np.column_stack([squeeze, (np.eye(2) - squeeze) @ [side / 2, side / 2]])
        crop = cv2.warpAffine(crop, warp, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return brightened(framed(rng, recoloured(rng, crop, real=real))), turning(turn, mirror=mirror)


def crops(rng: Generator, scene: Scene) -> Iterator[Example]:
    """For the sorter. The target is the face and the lean."""
    picture = scene.picture()
    for thing in _subjects(rng, scene, picture):
        middle = middle_of(thing) + rng.normal(0, 0.045 * size_of(thing), 2)
        size = size_of(thing) * 2 ** rng.normal(0, 0.14)
        crop, linear = view(rng, picture, thing, middle, size, side=CROP, real=scene.real)
        yield crop, np.array([thing[4], *(linear @ thing[5:])], np.float32)


def close_crops(rng: Generator, scene: Scene) -> Iterator[Example]:
    """For the pip net, of dice alone. The target is the face."""
    picture, hard = scene.picture(), np.reshape(scene.hard, (-1, 7))
    some = scene.things[rng.random(len(scene.things)) < 0.3][:10]
    for die in np.concatenate([some, hard]):
        if die[4] <= 0 or size_of(die) < 20:
            continue
        if scene.real and die[4] == NUMBERED and rng.random() < 0.7:
            continue
        middle = middle_of(die) + rng.normal(0, 0.035 * size_of(die), 2)
        size = size_of(die) * pips.ZOOM * 2 ** rng.normal(0, 0.11)
        crop, _ = view(rng, picture, die, middle, size, side=pips.SIDE, real=scene.real)
        if size_of(die) > 32 and rng.random() < 0.2:
            crop = glinted(rng, crop)
        yield crop, die[4:5].astype(np.float32)


def wide_crops(rng: Generator, scene: Scene) -> Iterator[Example]:
    """For the judge. The target is the face, the way to the die's middle, and its log size.

    Some boxes are far out, as when a finder takes in a die's shadow.
    """
    picture, dice = scene.picture(), scene.things[scene.things[:, 4] != 0]
    for thing in _subjects(rng, scene, picture):
        exact = thing[4] > 0 and not scene.real  # the photos' boxes are loose
        shift, growth = (0.16, 0.33) if exact and rng.random() < 0.1 else (0.045, 0.14)
        middle = middle_of(thing) + rng.normal(0, shift * size_of(thing), 2)
        size = size_of(thing) * 2 ** rng.normal(0, growth)
        box = np.array([*(middle - size / 2), *(middle + size / 2)])
        if exact:
            own = overlaps(box, thing[None])[0]
            if own < 0.3 or (overlaps(box, dice) > own - 0.15).sum() > 1:
                continue
        crop, linear = view(
            rng, picture, thing, middle, size * JUDGE_ZOOM, side=JUDGE_CROP, real=scene.real
        )
        slip = [*(linear @ (middle_of(thing) - middle) / size), np.log(size_of(thing) / size)]
        yield crop, np.array([thing[4], *(slip if exact else [np.nan] * 3)], np.float32)


def _targets(boxes: np.ndarray, faces: np.ndarray, *, real: bool) -> np.ndarray:
    """Planes: the heat wanted, its weight, the box as the net gives it, and the box's weight."""
    cells = WINDOW // STRIDE
    target, middles = np.zeros((7, cells, cells), np.float32), np.arange(cells) + 0.5
    target[1] = 1
    for box, face in zip(boxes / STRIDE, faces, strict=True):
        centre, extent = (box[:2] + box[2:]) / 2, box[2:] - box[:2]
        if (box[2:] < 0).any() or (box[:2] > cells).any():
            continue
        dx, dy = centre[0] - middles[None, :], centre[1] - middles[:, None]
        away, size = dx * dx + dy * dy, extent.max()
        if face == 0:
            # So small, a bead looks like a 1. The spotter may propose it; the sorter decides.
            if size * STRIDE < 48:
                target[1][away < max(1, size * 0.3) ** 2] *= 0.1
            continue
        inside = (centre >= 0).all() and (centre < cells).all()
        if face < 0 or not inside or not _SMALLEST <= size * STRIDE <= _LARGEST:
            target[1][away < max(1, min(2, size * 0.35)) ** 2] = 0
            continue
        heat = np.exp((away.min() - away) / (2 * max(0.45, size * 0.13) ** 2))
        mine = (heat > target[0]) & (heat > 0.3)
        target[0] = np.maximum(target[0], heat)
        for plane, value in zip(target[2:], (dx, dy, *np.log(extent), heat), strict=True):
            np.copyto(plane, value, where=mine, casting="unsafe")
    target[6] *= 0.25 if real else 1
    return target


def windows(rng: Generator, scene: Scene) -> Iterator[Example]:
    """For the spotter."""
    picture, dice = scene.picture(), scene.things[scene.things[:, 4] != 0]
    typical = float(np.median(dice[:, 2:4] - dice[:, :2])) if len(dice) else 36
    least = max(13 / typical, 0.2 if scene.real else 0.42)
    for _ in range(2):
        scale = least * max(1, min(1.15, 80 / typical) / least) ** (rng.random() ** 1.7)
        targets = dice
        if len(scene.hard) and rng.random() < 0.3:
            targets = rng.permutation(scene.hard)[:1]
        elif len(scene.mistakes) and rng.random() < 0.4:
            targets = rng.permutation(scene.mistakes)[:1]
            scale = max(least, min(1.5, rng.uniform(11, 30) / (targets[0, 2] - targets[0, 0])))
        elif len(dice) and rng.random() < 0.08:  # so close that a pip is as large as a die
            scale = rng.uniform(60, 170) / typical
        span, shape = WINDOW / scale, np.array(picture.shape[1::-1])
        centre = span * 0.45 + rng.random(2) * (shape - span * 0.9)
        if len(targets) and (targets is not dice or rng.random() < 0.5):
            near = targets[rng.integers(len(targets))]
            centre = (near[:2] + near[2:4]) / 2 + rng.uniform(-0.35, 0.35, 2) * span
            centre = centre.clip(np.minimum(span * 0.4, shape / 2), shape - span * 0.4)
        turn, mirror = quarter_turns(rng)
        source, shrink = picture, 1.0
        if scale < 0.6:
            source, shrink = cv2.resize(picture, None, fx=0.5, fy=0.5), 0.5
        linear = turning(turn, mirror=mirror) * scale * rng.normal(1, 0.04, 2)
        shift = (WINDOW - 1) / 2 - linear / shrink @ (centre * shrink - 0.5)
        warp = np.column_stack([linear / shrink, shift])
        window = cv2.warpAffine(source, warp, (WINDOW, WINDOW), borderValue=OUTSIDE)
        corners = (scene.things[:, :4].reshape(-1, 2, 2) - centre) @ linear.T + WINDOW / 2
        boxes = np.column_stack([corners.min(1), corners.max(1)])
        window = recoloured(rng, window, real=scene.real)
        if len(dice) and rng.random() < 0.05:  # a picture that holds little but one die
            kept = boxes[scene.things[:, 4] != 0]
            kept = kept[np.abs(kept - WINDOW / 2).sum(1).argmin()]
            margins = rng.uniform(0, 0.25, 4) * (kept[2] - kept[0]) * (-1, -1, 1, 1)
            left, top, right, bottom = (kept + margins).clip(0).astype(int)
            window[:top] = window[bottom:] = window[:, :left] = window[:, right:] = OUTSIDE
            middles = (boxes[:, :2] + boxes[:, 2:]) / 2
            boxes[((middles < (left, top)) | (middles > (right, bottom))).any(1)] -= 9 * WINDOW
        yield window, _targets(boxes, scene.things[:, 4], real=scene.real)


def shuffled(rng: Generator, scenes: list[Scene], cut: Cut) -> Iterator[Example]:
    """Endless, unless the scenes have nothing to cut."""
    waiting: list[Example] = []
    for passes in count():
        if passes and not waiting:
            return
        for index in rng.permutation(len(scenes)):
            waiting += cut(rng, scenes[index])
            while len(waiting) > 600:
                yield waiting.pop(rng.integers(len(waiting)))
