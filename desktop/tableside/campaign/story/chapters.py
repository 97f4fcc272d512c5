"""The story as the group tells it: chapters of scenes, in their order and their words."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

from tableside.campaign.file.journal import LoggedMove
from tableside.rules.common.campaign_edits.retelling import MoveScene
from tableside.rules.engine.event import Audience, Event

PROLOGUE = "prologue"
PARAGRAPH = 320
"""Characters, past which the game's own sentences start a new paragraph with the next scene."""

_SUMS = re.compile(r" \((?:\d+|[^()]*(?:[+−]\d|→|\d of \d)[^()]*)\)")
_ONE_CLAUSE = re.compile(
    r"(?!(?:The|An?|That|This|It|There|Then) )"
    r"(?P<who>(?:[A-Z\d]\w* )+)(?!.*\band )(?P<did>[a-z][^.,:]*)\."
)


@dataclass(eq=False, slots=True)
class Line:
    key: str
    text: str
    narrated: bool
    secret: bool
    logged: str = ""
    """Its words in the log."""


class Paragraph(NamedTuple):
    text: str
    narrated: bool


@dataclass(eq=False, slots=True)
class Scene:
    """What one action added to the story."""

    key: str
    action: int
    session: int
    lines: list[Line] = field(default_factory=list)
    momentous: bool = False
    """It had its moment on the stage."""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(eq=False)
class Chapter:
    key: str
    heading: Line
    scenes: list[Scene] = field(default_factory=list)
    session: int = 0
    last_move: int = 1
    """The last that was played in it, before the next session began."""

    @property
    def title(self) -> str:
        return self.heading.text

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """The group's own, and between them the game's sentences run together."""
        paragraphs: list[Paragraph] = []
        for scene in self.scenes:
            for at, (text, narrated) in enumerate(_sentences(scene.lines)):
                last = paragraphs[-1] if paragraphs else Paragraph("", narrated=True)
                full = not at and (scene.momentous or len(last.text) > PARAGRAPH)
                unfinished = not last.text.rstrip('”"').endswith((".", "!", "?", "…"))
                if narrated or last.narrated or full or unfinished or "\n" in text:
                    paragraphs += [Paragraph(part, narrated) for part in text.splitlines() if part]
                else:
                    paragraphs[-1] = Paragraph(f"{last.text} {text}", narrated=False)
        return paragraphs


def _sentences(lines: list[Line]) -> list[Paragraph]:
    """Two short ones in a row about the same person become one."""
    sentences: list[Paragraph] = []
    first = None
    for line in lines:
        clause = _ONE_CLAUSE.fullmatch(line.text) if not line.narrated else None
        if first and clause and first["who"] == clause["who"]:
            joined = f"{first['who']}{first['did']} and {clause['did']}."
            sentences[-1], clause = Paragraph(joined, narrated=False), None
        else:
            sentences.append(Paragraph(line.text, line.narrated))
        first = clause
    return sentences


def prose_of(event: Event) -> str:
    if event.kind != "story":
        return event.text if event.prose is None else event.prose
    prose = _SUMS.sub("", event.text) if event.prose is None else event.prose
    in_a_hurry = prose.partition(" ")[0].islower()  # a foe named "skeleton", but not "iRobot"
    return prose[0].upper() + prose[1:] if in_a_hurry else prose


def told(moves: Iterable[LoggedMove], audience: Audience) -> list[Chapter]:
    """`moves` are oldest first."""
    telling = Telling()
    for played in moves:
        telling.add(played)
    return telling.known_to(audience)


def shifted(story: list[Chapter], key: str, by: int) -> MoveScene | None:
    """The step that takes a scene or chapter one place earlier (-1) or later (1), if any."""
    places = [chapter.key for chapter in story] + [""]
    if key not in places:  # a chapter's own key stands for its end
        places = [k for c in story for k in (*(scene.key for scene in c.scenes), c.key)]
    to = places.index(key) + (2 if by > 0 else -1)
    return MoveScene(what=key, before=places[to]) if 0 <= to < len(places) else None


class Telling:
    """The story so far, to which more can be added."""

    def __init__(self) -> None:
        self._in_play = Chapter(PROLOGUE, Line(PROLOGUE, "Prologue", False, False))
        self._chapters = [self._in_play]
        self._lines = {PROLOGUE: (self._in_play.heading, PROLOGUE)}
        """Each with the key of its scene, or of the chapter that it heads."""
        self._by_action: dict[int, Scene] = {}
        self._first_action = math.inf
        self._homes = {PROLOGUE: self._in_play}
        """The chapter of each scene, and each chapter itself, by key."""
        self._known: dict[Chapter, dict[Audience, Chapter | None]] = {}
        """Each as an audience reads it, until it changes."""

    def add(self, played: LoggedMove) -> None:
        if played.id == 1 and played.session:  # a demo starts in mid-session
            self._in_play.heading.text = f"Session {played.session}"
            self._in_play.session = played.session
        self._first_action = min(self._first_action, played.action)
        for key, event in played.keyed() if played.events else ():
            self._add(key, event, played)
        if played.session == self._in_play.session:
            self._changing(self._in_play.key).last_move = played.id

    def way_back(self, played: LoggedMove) -> Callable[[], None] | None:
        """For a move that only retells, and is about to be added: what would take it out again."""
        if len(played.events) != 1:
            return None
        [(key, event)] = played.keyed()
        if event.moved and event.moved[0] in self._homes:
            return partial(self._move, event.moved[0], self._following(event.moved[0]))
        if event.reworded and event.reworded[0] in self._lines:
            return partial(self._reword, event.reworded[0], self._lines[event.reworded[0]][0].text)
        return partial(self._unwrite, key) if event.kind == "narration" else None

    def known_to(self, audience: Audience) -> list[Chapter]:
        story = []
        for chapter in self._chapters:
            known = self._known.setdefault(chapter, {})
            if audience not in known:
                known[audience] = _as_read(chapter, audience)
            story.append(known[audience])
        return [chapter for chapter in story if chapter]

    def _changing(self, key: str) -> Chapter:
        self._known.pop(chapter := self._homes[key], None)
        return chapter

    def _add(self, key: str, event: Event, played: LoggedMove) -> None:
        if event.moved:
            self._move(*event.moved)
        elif event.reworded and event.reworded[0] in self._lines:
            self._reword(*event.reworded)
        if event.retracts and played.action in self._by_action:
            scene = self._by_action[played.action]
            scene.lines = [line for line in scene.lines if line.logged not in event.retracts]
            self._changing(scene.key)
        if event.kind not in ("heading", "story", "narration"):
            return
        line = Line(key, prose_of(event), event.kind == "narration", event.secret, event.text)
        if event.kind == "heading":
            self._in_play = self._homes[key] = Chapter(key, line, session=played.session)
            self._chapters.append(self._in_play)
            self._lines[key] = line, key
            self._by_action.pop(played.action, None)
            return
        action = played.action if event.about is None else event.about
        if action < self._first_action:
            return  # it belongs to a scene from before these moves
        if action not in self._by_action:
            self._by_action[action] = Scene(key, action, played.session)
            self._homes[key] = self._in_play
            self._in_play.scenes.append(self._by_action[action])
        scene = self._by_action[action]
        scene.lines.append(line)
        scene.momentous |= event.moment is not None
        self._lines[key] = line, scene.key
        self._changing(scene.key)

    def _reword(self, key: str, text: str) -> None:
        line, holder = self._lines[key]
        line.text = text
        self._changing(holder)

    def _unwrite(self, key: str) -> None:
        if key not in self._lines:
            return
        line, holder = self._lines.pop(key)
        scenes = self._changing(holder).scenes
        scene = next(one for one in scenes if one.key == holder)
        scene.lines.remove(line)
        if holder == key:  # the line began it
            scenes.remove(scene)
            del self._by_action[scene.action], self._homes[key]

    def _following(self, key: str) -> str:
        """What a scene or a chapter comes before, as a move names it."""
        home = self._homes[key]
        chapters = [*(chapter.key for chapter in self._chapters), ""]
        keys = chapters if home.key == key else [*(one.key for one in home.scenes), home.key]
        return keys[keys.index(key) + 1]

    def _move(self, what: str, before: str) -> None:
        home, goal, chapters = self._homes.get(what), self._homes.get(before), self._chapters
        if home is None or what == before:
            return  # a recap reads only the last sessions, and may not hold both ends
        if home.key == what and (goal or not before) and goal is not home:
            chapters.remove(home)
            chapters.insert(chapters.index(goal) if goal else len(chapters), home)
        elif home.key != what and goal:
            scene = self._changing(what).scenes.pop([one.key for one in home.scenes].index(what))
            places = [*(other.key for other in goal.scenes), goal.key]
            self._changing(before).scenes.insert(places.index(before), scene)
            self._homes[what] = goal


def _as_read(chapter: Chapter, audience: Audience) -> Chapter | None:
    """Without what was left out or is not for them. None if nothing is left."""

    def shows(line: Line) -> bool:
        return bool(line.text) and (audience == "gm" or not line.secret)

    scenes = [
        Scene(scene.key, scene.action, scene.session, lines, scene.momentous)
        for scene in chapter.scenes
        if (lines := [*filter(shows, scene.lines)])
    ]
    named = shows(chapter.heading)
    if not scenes and (not named or chapter.key == PROLOGUE):
        return None
    untitled = Line(chapter.key, "Untitled", False, chapter.heading.secret)
    return replace(chapter, heading=chapter.heading if named else untitled, scenes=scenes)
