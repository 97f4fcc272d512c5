"""Scenes of the kinds that the reader gets wrong most often."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from tableside.dice.camera.nets.labels import NUMBERED, Shape
from training import clutter, colours, decals, grounds, numbered, prints, scenes, solids
from training.render import Camera, Pattern, Solid
from training.scenes import SIDE, Lighting, Scene, Scraps

_SMALL = (4, 4, 4, 4, 4, 4, 6, 6, 6, 8, 8, 10, 10, 10, 100, 100, 12, 12, 20, 20)
_EMBLEMS = 5
"""One drawing in so many serves as a logo, since the atlas of decals cannot hold them all."""


def _camera(rng: Generator, sizes: tuple[int, int], tilts: tuple[int, int]) -> Camera:
    die_px, tilt = float(np.exp(rng.uniform(*np.log(sizes)))), rng.uniform(*tilts)
    roll = rng.normal(0, 0.12) if tilt > 42 or rng.random() < 0.6 else rng.uniform(0, 2 * np.pi)
    distance = SIDE / die_px * rng.uniform(1.5, 5)
    return Camera(SIDE, SIDE, die_px, np.radians(tilt), roll, distance)


def _printed(rng: Generator, scraps: Scraps) -> np.ndarray:
    return prints.sheet(rng, scraps.typefaces, scraps.drawings)


def _odds_and_ends(rng: Generator, most: int) -> list[Solid]:
    count = rng.integers(most + 1)
    return [solids.scaled(clutter.anything(rng), rng.uniform(0.5, 1.2)) for _ in range(count)]


def _faint(rng: Generator) -> Solid:
    """Pale and plain, or with pips that are only drilled."""
    die = solids.die(rng)
    if not die["clear"] and rng.random() < 0.7:
        body = (colours.white, colours.white, colours.wood, colours.grey)[rng.integers(4)](rng)
        die["body"], die["pattern"] = colours.linear(body), Pattern.PLAIN
        die["ink"] = colours.linear(colours.ink_for(rng, body))
        if rng.random() < 0.45:
            die["ink"], die["dimple"] = die["body"] * rng.uniform(0.25, 0.9), rng.uniform(0.7, 1.8)
    return die


def pipped(rng: Generator, scraps: Scraps) -> Scene:
    """Under a low camera, faint, very near or far off, or on a game's board."""
    kind = rng.choice(["low", "faint", "near", "far", "board"], p=[0.3, 0.2, 0.1, 0.12, 0.28])
    sizes = {"near": (70, 130), "far": (15, 25)}.get(kind, (24, 66))
    camera = _camera(rng, sizes, (40, 64) if kind == "low" else (0, 44))
    count = int(min(12, (SIDE / camera.die_px) ** 2 / 5 + 1.5))
    makes = [_faint(rng) if kind == "faint" else solids.die(rng) for _ in range(3)]
    least = -3 if kind == "faint" else 0  # those below 1 become 1s
    things = [
        solids.showing(makes[make], max(1, int(rng.integers(least, 7))))
        for make in rng.integers(len(makes), size=count)
    ]
    own = np.sqrt(makes[0]["body"]) * rng.uniform(0.75, 1.1)
    base = own.clip(0, 1) if rng.random() < (0.7 if kind == "faint" else 0.25) else None
    things += _odds_and_ends(rng, count // 2)
    things = scenes.arrange(rng, things, camera, margin=camera.die_px * 0.4)
    if kind == "board" or rng.random() < 0.08:
        return scenes.shot(rng, things, camera, _printed(rng, scraps), 0.8)
    return scenes.shot(rng, things, camera, grounds.texture(rng, scraps.patches, base, 0.6), 0.9)


def uncountable(rng: Generator, scraps: Scraps) -> Scene:
    """Pips in glare, touching, or seen through the die, and a few numerals that pass for pips.

    Even a face that cannot be seen keeps its label, which teaches a net how far to trust a trace.
    """
    camera = _camera(rng, (24, 58), (0, 42) if rng.random() < 0.85 else (40, 60))
    camera = replace(camera, distance=rng.uniform(12, 45))

    def die(lot: float) -> Solid:
        if lot < 0.06:
            sides = int(rng.choice([6, 6, 6, 4, 8, 12]))
            return scenes.numbered_die(rng, sides, scraps.typefaces, ornate=lot < 0.006)
        thing = _faint(rng) if lot < 0.14 else solids.die(rng)
        if 0.14 < lot < 0.26 and thing["clear"] < 0.6:
            return die(lot)
        if rng.random() < 0.12:
            thing["two_spread"] = thing["pip"] * rng.uniform(0.9, 1.4)
        thing = solids.showing(thing, int(rng.integers(1, 7)))
        angle = rng.uniform(0, 0.5) * (rng.random() < 0.05)
        return solids.tipped(thing, angle, rng.uniform(0, 2 * np.pi))

    things = [die(lot) for lot in rng.random(int(min(22, (SIDE / camera.die_px) ** 2 / 3.5 + 1)))]
    things = scenes.arrange(rng, things, camera, margin=camera.die_px * 0.5)
    own = np.sqrt(things[0]["body"]).clip(0, 1) if rng.random() < 0.15 else None
    sheet = grounds.texture(rng, scraps.patches, own, 0.6)
    blur, lighting = (
        rng.uniform(0.1, 0.8),
        rng.choice(["any", "harsh", "glare"], p=[0.6, 0.05, 0.35]),
    )
    return scenes.shot(rng, things, camera, sheet, blur, lighting=lighting, only_legible=False)


def glassy(rng: Generator, scraps: Scraps) -> Scene:
    """Clear dice from above, mostly in glare, where a 3 on top and the 4 below can make a 5."""
    camera = replace(_camera(rng, (28, 52), (0, 12)), distance=rng.uniform(20, 45))

    def die() -> Solid:
        thing = solids.die(rng)
        thing["ghost"], thing["cloudy"] = rng.uniform(0.5, 1), rng.random() ** 2
        face = int(rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 5, 6]))
        return solids.showing(thing, face) if thing["clear"] > 0.6 else die()

    things = [die() for _ in range(int(min(22, (SIDE / camera.die_px) ** 2 / 3.5)))]
    things = scenes.arrange(rng, things, camera, margin=camera.die_px * 0.5)
    sheet = grounds.texture(rng, scraps.patches, None, 0.6)
    lighting: Lighting = "glare" if rng.random() < 0.7 else "any"
    return scenes.shot(rng, things, camera, sheet, 0.3, lighting=lighting, only_legible=False)


def branded(rng: Generator, scraps: Scraps) -> Scene:
    """D6s with a logo or a small 6 on top, among the 1s and the fancy pips that these are like."""

    def die(lot: float) -> Solid:
        if lot < 0.1:
            return numbered.showing(numbered.die(rng, 6, typefaces=scraps.typefaces), 6)
        if lot < 0.25:
            return numbered.branded(rng, numbered.die(rng, 6), _logo(rng, scraps))
        thing, face = solids.die(rng), int(rng.integers(2, 7))
        if lot < 0.5:
            return solids.overprinted(thing, _logo(rng, scraps), rng.uniform(0.27, 0.47), NUMBERED)
        if lot < 0.65:
            return solids.overprinted(thing, decals.fancy_pips(rng, face), 0.46, face)
        return solids.showing(thing, 1 if lot < 0.9 else face)

    return _crowded(rng, scraps, _camera(rng, (30, 66), (0, 40)), die)


def ringed(rng: Generator, scraps: Scraps) -> Scene:
    """Dice whose pips are rings, as a casino's may be, and plain 1s. Neither is a logo."""

    def die(lot: float) -> Solid:
        thing = solids.die(rng)
        thing["hollow"] = rng.uniform(0.25, 0.6) * (lot < 0.5)
        return solids.showing(thing, max(1, int(rng.integers(-2, 7))))

    return _crowded(rng, scraps, _camera(rng, (28, 66), (0, 42)), die)


def _crowded(
    rng: Generator, scraps: Scraps, camera: Camera, die: Callable[[float], Solid]
) -> Scene:
    things = [die(lot) for lot in rng.random(int(min(22, (SIDE / camera.die_px) ** 2 / 3.5 + 1)))]
    things = scenes.arrange(rng, things, camera, margin=camera.die_px * 0.5)
    return scenes.shot(rng, things, camera, grounds.texture(rng, scraps.patches, None, 0.6), 0.4)


def _logo(rng: Generator, scraps: Scraps) -> int:
    lot, emblems = rng.random(), scraps.drawings[::_EMBLEMS]
    if lot < 0.5:
        return decals.emblem(emblems[int(rng.integers(len(emblems)))])
    return decals.crest(rng) if lot < 0.7 else decals.design(rng)


def lookalikes(rng: Generator, scraps: Scraps) -> Scene:
    """A board, cards or print, with no dice on them."""
    camera = _camera(rng, (22, 60), (0, 50))
    things = scenes.arrange(rng, _odds_and_ends(rng, 6 * (rng.random() < 0.5)), camera)
    return scenes.shot(rng, things, camera, _printed(rng, scraps), 0.5)


def pictured(rng: Generator, scraps: Scraps) -> Scene:
    """Dice of every kind among photos of other things, or under one harsh lamp."""
    camera = _camera(rng, (24, 80), (0, 60 if rng.random() < 0.3 else 35))
    makes = [_faint(rng) if rng.random() < 0.4 else solids.die(rng) for _ in range(3)]
    things = [
        scenes.numbered_die(rng, int(rng.choice(_SMALL)), scraps.typefaces, ornate=lot < 0.08)
        if lot < 0.25 and camera.die_px > 33
        else solids.showing(makes[rng.integers(3)], max(1, int(rng.integers(-1, 7))))
        for lot in rng.random(int(min(8, (SIDE / camera.die_px) ** 2 / 8 + 1.5)))
    ]
    things = scenes.arrange(rng, things + _odds_and_ends(rng, 2), camera, camera.die_px * 0.4)
    kind = rng.choice(["print", "things", "photo", "table"], p=[0.45, 0.15, 0.1, 0.3])
    if kind == "print":
        sheet = prints.sheet(rng, scraps.typefaces, scraps.pictures)
    elif kind == "photo":
        photo = scraps.pictures[int(rng.integers(len(scraps.pictures)))][..., :3]
        sheet = cv2.resize(photo, (grounds.SIDE,) * 2, interpolation=cv2.INTER_CUBIC)
    else:
        sheet = grounds.texture(rng, scraps.patches, None, 0.5)
        if kind == "things":
            grounds.illustrate(rng, sheet, scraps.pictures)
    return scenes.shot(
        rng, things, camera, sheet, 0.6, lighting="harsh" if kind == "table" else "any"
    )


def small(rng: Generator, scraps: Scraps) -> Scene:
    """Numbered dice as a webcam sees them in play, with many d4s and d10s."""
    return _in_play(rng, scraps, partial(scenes.numbered_die, rng, bold=True))


def mottled(rng: Generator, scraps: Scraps) -> Scene:
    """The same, with few plain dice. Speckle and veins are what hide a numeral most often."""

    def die(sides: int, typefaces: tuple[Path, ...]) -> Solid:
        thing = scenes.numbered_die(rng, sides, typefaces, ornate=rng.random() < 0.1)
        plain = thing["pattern"] == Pattern.PLAIN and not (thing["clear"] or thing["trim"])
        return die(sides, typefaces) if plain and rng.random() < 0.5 else thing

    return _in_play(rng, scraps, die)


def sixes(rng: Generator, scraps: Scraps) -> Scene:
    """6s and 9s, many with their dot or line lost. A bare 6 is surely one only on a d6 or a d8."""

    def die(_: int, typefaces: tuple[Path, ...]) -> Solid:
        sides, bare = int(rng.choice([10, 12, 12, 20, 20])), rng.random() < 0.35
        thing = numbered.die(rng, sides, bare=bare, typefaces=typefaces)
        return numbered.showing(thing, int(rng.choice([6, 9])))

    return _in_play(rng, scraps, die)


def uncommon(rng: Generator, scraps: Scraps) -> Scene:
    """Long d4s among pencils, and clear dice from above, whose lowest pips show through."""
    camera = _camera(rng, (30, 64), (0, 12 if rng.random() < 0.5 else 38))

    def long_d4() -> Solid:
        die = scenes.numbered_die(rng, 4, scraps.typefaces, ornate=rng.random() < 0.1)
        return die if die["shape"] == Shape.BAR else long_d4()

    def pipped_die(*, clear: bool) -> Solid:
        die = solids.showing(solids.die(rng), int(rng.integers(1, 7)))
        die["ghost"] = rng.uniform(0.5, 1)
        return die if die["clear"] > 0.7 or not clear else pipped_die(clear=True)

    things = [long_d4() for _ in range(rng.integers(3) * (camera.die_px > 35))]
    things += [solids.pencil(rng) for _ in range(rng.integers(2))] + _odds_and_ends(rng, 2)
    things += [pipped_die(clear=lot < 0.6) for lot in rng.random(int(SIDE / camera.die_px))]
    things = scenes.arrange(rng, things, camera, margin=camera.die_px * 0.6, tries=12)
    return scenes.shot(rng, things, camera, grounds.texture(rng, scraps.patches, None, 0.6), 0.5)


def crested(rng: Generator, scraps: Scraps) -> Scene:
    """Themed dice, on which a crest takes the numeral's place or pushes it aside."""
    camera = _camera(rng, (50, 84), (0, 35))
    things, emblems = [], scraps.drawings[::_EMBLEMS]
    for lot in rng.random(int((SIDE / camera.die_px) ** 2 / 3 + 2)):
        sides = _SMALL[rng.integers(6, len(_SMALL))]
        die = scenes.numbered_die(rng, sides, scraps.typefaces, ornate=rng.random() < 0.2)
        crest = decals.crest(rng)
        if rng.random() < 0.3:
            crest = decals.emblem(emblems[int(rng.integers(len(emblems)))])
        things.append((numbered.crested if lot < 0.6 else numbered.branded)(rng, die, crest))
    things = scenes.arrange(rng, things, camera, margin=camera.die_px * 0.55, tries=12)
    return scenes.shot(rng, things, camera, grounds.texture(rng, scraps.patches, None, 0.5), 0.4)


def _in_play(
    rng: Generator, scraps: Scraps, die: Callable[[int, tuple[Path, ...]], Solid]
) -> Scene:
    camera = _camera(rng, (38, 60), (0, 28))
    camera = replace(camera, distance=rng.uniform(18, 45))
    things = [
        die(_SMALL[index], scraps.typefaces)
        for index in rng.integers(len(_SMALL), size=int((SIDE / camera.die_px) ** 2 / 3.5 + 2))
    ]
    things = scenes.arrange(rng, things, camera, margin=camera.die_px * 0.55, tries=12)
    busy = rng.random() < 0.25
    sheet = _printed(rng, scraps) if busy else grounds.texture(rng, scraps.patches, None, 0.6)
    return scenes.shot(rng, things, camera, sheet, 0.4)


def untakeable(rng: Generator, scraps: Scraps) -> Scene:
    """Cocked d6s and logos, which must be asked about, among dice that are much the same."""
    camera = _camera(rng, (28, 62), (0, 42))
    things, emblems = [], scraps.drawings[::_EMBLEMS]
    for _ in range(int(min(16, (SIDE / camera.die_px) ** 2 / 3.5 + 2))):
        if camera.die_px > 36 and rng.random() < 0.3:
            die = scenes.numbered_die(rng, _SMALL[rng.integers(6, len(_SMALL))], scraps.typefaces)
            logo = decals.emblem(emblems[int(rng.integers(len(emblems)))])
            things.append(numbered.branded(rng, die, logo))
            continue
        die = solids.showing(solids.die(rng), int(rng.integers(1, 7)))
        if camera.die_px > 36 and rng.random() < 0.15:
            die = scenes.numbered_die(rng, 6, scraps.typefaces)
        angle = rng.uniform(0.1, 0.75) * (rng.random() < 0.6)
        things.append(solids.tipped(die, angle, rng.uniform(0, 2 * np.pi)))
    things = scenes.arrange(rng, things, camera, margin=camera.die_px * 0.55, tries=12)
    return scenes.shot(rng, things, camera, grounds.texture(rng, scraps.patches, None, 0.6), 0.5)
