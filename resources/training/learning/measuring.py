"""Scores the reader on what training held out: `python -m training.learning.measuring PHOTOS`."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tableside.dice.camera.closer import read_closely
from tableside.dice.camera.nets.labels import SIDES_OF, Shape
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import OUTCOMES, SIDES
from training import everyday, grounds, numbered, scenes, solids
from training.learning import corpus
from training.render import Camera

_SEED = 1_000_000
"""Beyond every shard's."""
_SIDE = 560


@dataclass(frozen=True)
class Case:
    groups: list[str]
    name: str
    picture: np.ndarray
    dice: list[tuple[int, int]]
    """Sides and face."""


def photos(folder: Path) -> Iterator[Case]:
    for label, picture in corpus.labelled(folder, held_out=True):
        dice = [(box[5] if box[5:] else 6, box[4]) for box in label.get("boxes", [])]
        groups = ["photos of pips"]
        if "clip" in label:
            groups = ["photos of numerals", f"photos of a d{dice[0][0]} {label.get('d4', '')}"]
        if all(face for _, face in dice):
            yield Case(groups, label["file"], picture, dice)


def handfuls(count: int, typefaces: tuple[Path, ...], *, plain: bool) -> Iterator[Case]:
    """One of each type, up to 20° off overhead, with a d6 45 to 70 px along."""
    for number in range(count):
        rng = np.random.default_rng([_SEED, number])
        die_px, tilt = rng.uniform(45, 70), np.radians(rng.uniform(0, 20))
        camera = Camera(_SIDE, _SIDE, die_px, tilt, rng.normal(0, 0.2), rng.uniform(22, 40))
        dice = [scenes.numbered_die(rng, sides, typefaces, logos=False) for sides in SIDES]
        if plain:
            lots = dict(OUTCOMES[int(index)] for index in rng.permutation(len(OUTCOMES)))
            dice = [
                numbered.showing(numbered.die(rng, sides, plain=True), face)
                for sides, face in sorted(lots.items())
            ]
        pips = int(rng.integers(1, 7)) * (number % 2)
        if pips:
            dice[SIDES.index(6)] = solids.showing(solids.die(rng), pips)
        dice = scenes.arrange(rng, dice, camera, margin=die_px * 1.3, tries=200)
        told = [scenes.describe(die, camera) for die in dice if die["planes"]]
        faces = [(SIDES_OF[Shape(int(die["shape"]))], int(die["faces"][0])) for die in told]
        scene = scenes.shot(rng, dice, camera, grounds.texture(rng, (), None, busy=0.5), 0.35)
        yield Case(
            ["seven plain dice" if plain else "seven of any make"],
            str(number),
            scene.picture(),
            faces + [(6, pips)] * (pips > 0),
        )


def ornate(count: int, typefaces: tuple[Path, ...]) -> Iterator[Case]:
    """One die, up to 35° off overhead, at the size of a d6 55 to 90 px along."""
    for number in range(count):
        rng, sides = np.random.default_rng([_SEED + 2, number]), SIDES[number % len(SIDES)]
        die_px, tilt = rng.uniform(55, 90), np.radians(rng.uniform(0, 20 if sides == 20 else 35))
        camera = Camera(scenes.SIDE, scenes.SIDE, die_px, tilt, rng.normal(0, 0.2))
        die = scenes.numbered_die(rng, sides, typefaces, logos=False, ornate=True)
        dice = scenes.arrange(rng, [die], camera, margin=die_px * 1.3)
        scene = scenes.shot(rng, dice, camera, grounds.texture(rng, (), None, busy=0.5), 0.35)
        face = int(scenes.describe(dice[0], camera)["faces"][0])
        yield Case(["one ornate die"], str(number), scene.picture(), [(sides, face)])


def bare(count: int) -> Iterator[Case]:
    for number in range(count):
        scene = scenes.bare(np.random.default_rng([_SEED + 1, number]), scenes.Scraps())
        yield Case(["renders without dice"], str(number), scene.picture(), [])


def everyday_things(count: int, share: Path) -> Iterator[Case]:
    found = list(everyday.scenes(share, held_out=True))
    for number, scene in enumerate(found[:: max(1, len(found) // count)][:count]):
        yield Case(["photos without dice"], str(number), scene.picture(), [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder that holds train and train-numerals")
    parser.add_argument("--models", type=Path, help="a folder of them, other than the shipped one")
    parser.add_argument("--share", type=Path, default="/usr/share", help="has fonts and pictures")
    parser.add_argument("--renders", type=int, default=160, help="how many of each kind")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    reader, results = Reader(args.models), defaultdict(list)
    typefaces = corpus.typefaces(args.share, held_out=True)
    for cases in (
        photos(args.photos / "train"),
        photos(args.photos / "train-numerals"),
        handfuls(args.renders, (), plain=True),
        handfuls(args.renders, typefaces, plain=False),
        ornate(args.renders, typefaces),
        bare(args.renders),
        everyday_things(args.renders, args.share),
    ):
        for case in cases:
            reading = read_closely(reader, case.picture)
            right = sorted(die.outcome for die in reading.dice) == sorted(case.dice)
            for group in case.groups:
                results[group].append((right, not reading.doubt))
    for group, pairs in sorted(results.items()):
        rights, sure = np.array(pairs).T
        print(
            f"{group:24}{len(pairs):4}: {rights.mean():6.1%} right, "
            f"{(rights & sure).mean():6.1%} hands-free, {(sure & ~rights).sum()} silent"
        )


if __name__ == "__main__":
    main()
