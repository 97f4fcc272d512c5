"""One session in brief: a recap to read aloud, and the rise and fall of the game's gauge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from tableside.campaign.file.journal import Journal, LoggedMove
from tableside.campaign.story.chapters import PROLOGUE, Scene, told
from tableside.rules.engine.event import Audience
from tableside.rules.engine.words import signed

MOST_SCENES = 5


@dataclass(frozen=True)
class TurningPoint:
    at: int
    """Its place among the levels."""
    title: str
    text: str


@dataclass(frozen=True)
class Curve:
    name: str
    levels: tuple[int, ...]
    """At the start, and after each action that told of something or moved the gauge."""
    turning_points: tuple[TurningPoint, ...]


@dataclass(frozen=True)
class LookBack:
    title: str
    lines: tuple[str, ...]
    """The scenes that mattered most, in story order."""
    curve: Curve | None
    """None if the gauge never moved."""


def look_back(journal: Journal, session: int, audience: Audience) -> LookBack:
    since = list(takewhile(lambda m: m.session >= session, journal.latest_first()))[::-1]
    chapters = [c for c in told(since, audience) if any(s.session == session for s in c.scenes)]
    scenes = [s for chapter in chapters for s in chapter.scenes if s.session == session]
    titles = (chapter.title for chapter in chapters if chapter.key != PROLOGUE)
    texts = {scene.action: _gist(scene) for scene in scenes}
    points = _points([played for played in since if played.session == session], set(texts))
    swings = {action: abs(level - was) for (_, was), (action, level) in pairwise(points)}
    name = next((m.gauge[0] for m in since if m.gauge and m.session == session), "")
    return LookBack(
        next(titles, f"Session {session}"),
        tuple(_recap(scenes, swings)),
        _curve(name, points, texts) if any(swings.values()) else None,
    )


def _gist(scene: Scene) -> str:
    """The group's own words where they wrote any."""
    narration = " ".join(line.text for line in scene.lines if line.narrated)
    return " ".join((narration or scene.text).split())


def _recap(scenes: list[Scene], swings: dict[int, int]) -> Iterator[str]:
    last_swing = next((action for action in reversed(swings) if swings[action]), None)

    def weight(scene: Scene) -> tuple[bool, bool, bool, int, int]:
        narrated = any(line.narrated for line in scene.lines)
        at_an_end = scene in (scenes[0], scenes[-1]) or scene.action == last_swing
        return at_an_end, narrated, scene.momentous, swings.get(scene.action, 0), len(scene.text)

    best = sorted(scenes, key=weight, reverse=True)[:MOST_SCENES]
    for scene in (scene for scene in scenes if scene in best):
        *before, ending = scene.lines
        if scene.action == last_swing and before:  # how it ended must not be lost in a long line
            yield _gist(replace(scene, lines=before))
            scene = replace(scene, lines=[ending])
        yield _gist(scene)


def _points(moves: list[LoggedMove], told_of: set[int]) -> list[tuple[int, int]]:
    """Actions and the level that each left."""
    points: list[tuple[int, int]] = []
    for played in moves:
        if played.gauge is None:
            continue
        point = played.action, played.gauge[1]
        if len(points) > 1 and points[-1][0] == played.action:
            points[-1] = point
        elif not points or (
            point != points[-1] and (point[1] != points[-1][1] or point[0] in told_of)
        ):
            points.append(point)
    return points


def _curve(name: str, points: list[tuple[int, int]], texts: dict[int, str]) -> Curve:
    levels = tuple(level for _, level in points)
    changes = {at: levels[at] - levels[at - 1] for at in range(1, len(levels))}
    fall, rise = min(changes, key=changes.__getitem__), max(changes, key=changes.__getitem__)
    peak = levels.index(max(levels))
    titles = {}
    if changes[rise] > 0:
        titles[rise] = f"Sharpest rise, {signed(changes[rise])}"
    if peak:
        titles[peak] = f"At its height, {levels[peak]}"
    if not levels[-1] and (falls := [at for at, change in changes.items() if change < 0]):
        titles[falls[-1]] = "The last of it"
    if changes[fall] < 0:
        titles.setdefault(fall, f"Sharpest fall, {signed(changes[fall])}")
    marked = (
        TurningPoint(at, titles[at], texts.get(points[at][0], "Changed by hand."))
        for at in sorted(titles)
    )
    return Curve(name, levels, tuple(marked))
