"""Weighs a numbered die's shapes, poses and numerals into the chance of each outcome."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import Floats
from tableside.dice.camera.nets.labels import LOGO, MARKS, SHAPES, SIDES_OF, Shape, marks_for
from tableside.dice.camera.nets.locator import Located, Pose
from tableside.dice.camera.nets.numerals import Look, Numerals
from tableside.dice.camera.reading import LOGO_GUESS, OUTCOMES, UNASKED, USUAL_LENS, Hints

Witness = tuple[Box, list[Pose]]
"""Another die on the same table, and how it may be lying."""

_MEANS = np.array(
    [
        [
            [sides == SIDES_OF[shape] and mark in marks for mark in range(len(MARKS))]
            for sides, marks in ((sides, marks_for(sides, face)) for sides, face in OUTCOMES)
        ]
        for shape in SHAPES
    ],
    float,
)
"""For each shape, outcome and mark: whether that mark on that shape means that outcome."""
_FOREIGN = 1 - _MEANS.sum(1)
_HIGHEST = np.array([[(SIDES_OF[shape],) * 2 == one for one in OUTCOMES] for shape in SHAPES])
_TENS = [OUTCOMES.index((10, 10)), OUTCOMES.index((100, 10))]
_ONE_FACE = 0.22
"""In dice. Only a d20 has numerals closer together than this."""
_ILLEGIBLE = 0.15
"""The odds that a numeral must well exceed."""
_UNLIKELY = 0.03
"""A pose that is not worth reading. Its chance goes to no outcome."""


def on_table(found: Located, box: Box, witnesses: Sequence[Witness], span: float) -> Located:
    """Favours the poses that lean as the other dice do, in a picture `span` pixels long."""

    def agreement(pose: Pose, other: Box, theirs: list[Pose]) -> float:
        apart = np.array([box.x - other.x, box.y - other.y]) / span
        # Flat dice lean away from the point below the lens, by how much depends on the lens.
        spread, lean = 0.13**2 + 0.12 * float(apart @ apart), pose.lean - USUAL_LENS * apart
        misses = [float(np.sum((lean - their.lean) ** 2)) / (2 * spread) for their in theirs]
        return 0.05 + float(np.exp(-np.array(misses)) @ [their.chance for their in theirs])

    def weighed(poses: list[Pose], one_face: float) -> list[Pose]:
        if len(poses) < 2 or not witnesses:
            return poses
        # A faint pose on a likelier one's face gets no help, or a cocked die would pass for flat.
        faces = [
            next(p for p in poses if dist(p.points[0], pose.points[0]) <= one_face)
            for pose in poses
        ]
        fits = np.log([[agreement(pose, *witness) for witness in witnesses] for pose in faces])
        before = np.array([pose.chance for pose in poses])
        after = before * np.exp(fits.mean(1) * min(len(witnesses) + 0.3, 2.3))
        after *= before.sum() / after.sum()
        return [replace(poses[index], chance=after[index]) for index in np.argsort(-after)]

    one_face = _ONE_FACE * box.size * (found.shapes[Shape.D20] < 0.5)
    return Located(found.shapes, weighed(found.tops, one_face), weighed(found.tetrahedra, 0))


def outcomes(
    numerals: Numerals, picture: MatLike, found: Located, hints: Hints
) -> tuple[Floats, Floats]:
    """The chance of each of OUTCOMES, and the lean of the likeliest pose."""
    asked, shapes = hints.asked, found.shapes[: len(SHAPES)] + 1e-4
    shapes *= [1 if not asked or SIDES_OF[shape] in asked else UNASKED for shape in SHAPES]
    shapes /= shapes.sum()
    d4, shapes[Shape.D4] = float(shapes[Shape.D4]), 0
    poses = [(d4 * pose.chance, pose) for pose in found.tetrahedra]
    poses += [((1 - d4) * pose.chance, pose) for pose in found.tops]
    # Even a die that cannot be read has a likeliest type.
    guess = int((found.shapes[: len(SHAPES)]).argmax())
    chances, whole, lean, best = _MEANS[guess].any(1) * 1e-6, 1.0, np.zeros(2), 0.0
    for weight, pose in sorted(poses, key=lambda pair: -pair[0])[:3]:
        if weight < _UNLIKELY:
            break
        if len(pose.points) == 4:
            read = numerals.on_sides(picture, pose, mirrored=hints.mirrored)
            read = np.pad(read, (0, len(OUTCOMES) - 4))
        else:
            looks = numerals.on_top(picture, pose, mirrored=hints.mirrored)
            looks += numerals.with_a_ten(picture, looks, SIDES_OF[SHAPES[shapes.argmax()]])
            read = _top(looks, shapes / shapes.sum())
        # A pose that leads to nothing legible was less likely than it looked.
        kept = weight * (0.3 + 0.7 * float(read.sum()))
        chances, whole = chances + kept * read, whole - weight + kept
        if kept > best:
            lean, best = pose.lean, kept
    if 10 in asked and 100 not in asked:  # some d10s have a 10 too, and only the side faces differ
        chances[_TENS] += np.array([1, -1]) * chances[_TENS[1]] * UNASKED
    return chances / whole, lean


def _top(looks: list[Look], shapes: Floats) -> Floats:
    fits = np.array([shapes * np.sqrt(look.shapes[: len(SHAPES)] + 0.01) for look in looks])
    odds = fits.T @ np.array([look.odds for look in looks])
    scores: Floats = np.einsum("som,sm->o", _MEANS, odds)
    scores += LOGO_GUESS * odds[:, LOGO] @ _HIGHEST
    nothing = _ILLEGIBLE * fits[0].sum() + odds[:, LOGO].sum() + 0.1 * (odds * _FOREIGN).sum()
    return scores / float(scores.sum() + nothing)
