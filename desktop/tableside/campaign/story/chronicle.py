"""The story as a book has it: a cast, chapters with their backdrops, and each session's honours."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, zip_longest

from tableside.campaign.file.journal import Journal, LoggedMove
from tableside.campaign.packs.builtin import style_of
from tableside.campaign.progress import in_stage
from tableside.campaign.story.chapters import PROLOGUE, Paragraph, told
from tableside.campaign.story.emblems import guessed
from tableside.campaign.story.honours import Award, awards
from tableside.rules.common.display.looks import backdrop_of, face_of
from tableside.rules.engine.event import Audience
from tableside.rules.engine.prompt import Prompt
from tableside.rules.engine.table import AnyTable
from tableside.rules.engine.view import Face, View
from tableside.rules.engine.words import listed

MOST_ABOUT = 240
"""Characters. A longer description is left to the sheet."""

_COPY_NUMBER = re.compile(r" \d+$")


@dataclass(frozen=True)
class Portrait:
    name: str
    emblem: str
    picture: bytes | None
    seat_colour: int | None
    """None for a foe."""
    player: str = ""
    about: str = ""


@dataclass(frozen=True)
class Backdrop:
    drawing: str
    """One of those that ship."""
    picture: bytes | None


@dataclass(frozen=True)
class BookChapter:
    title: str
    part: str
    """The title of an empty chapter just before it, such as a session that opens on a scene."""
    opens_session: bool
    backdrop: Backdrop
    paragraphs: tuple[Paragraph, ...]
    honours: tuple[tuple[Portrait, Award], ...] = ()
    """Of the session that it closes."""


@dataclass(frozen=True)
class Chronicle:
    cover: Backdrop
    heroes: tuple[Portrait, ...]
    foes: tuple[Portrait, ...]
    """And troubles."""
    chapters: tuple[BookChapter, ...]


def portraits(journal: Journal, table: AnyTable, audience: Audience) -> dict[str, Portrait]:
    """Of the characters, and of the foes that this audience knows of, by id."""
    faces = {sheet.id: sheet.face for sheet in journal.game.sheets(table, audience)}
    found: dict[str, Portrait] = {}
    for c in table.characters:
        face = faces.get(c.id) or face_of(c)
        taken = [
            *(one.look.emblem for one in table.characters),
            *(p.emblem for p in found.values()),
        ]
        hints = listed(hint for hint in face.hints if hint and hint != c.description)
        about = c.description if 0 < len(c.description) <= MOST_ABOUT else hints
        found[c.id] = replace(
            _portrait(journal, face, c.colour, taken), player=c.player, about=about
        )
    for foe in table.foes_for(audience):
        found[foe.id] = _portrait(journal, faces.get(foe.id) or face_of(foe), None, ())
    return found


def chronicle(journal: Journal, moves: Sequence[LoggedMove], audience: Audience) -> Chronicle:
    table = journal.state(journal.head).table
    cast = portraits(journal, table, audience)
    heroes = tuple(cast[character.id] for character in table.characters)
    chapters = tuple(_chapters(journal, moves, audience, cast))
    faced = _faced(journal, moves)
    met = [_portrait(journal, face, None, ()) for id, face in faced.items() if id not in cast]
    foes: dict[tuple[str, bytes | None], Portrait] = {}
    for foe in [*(cast[foe.id] for foe in table.foes_for(audience)), *met]:
        foes.setdefault((_COPY_NUMBER.sub("", foe.name), foe.picture), foe)  # one Guard for all
    covers = [chapter.backdrop for chapter in chapters] or [_shown(journal, journal.head)[1]]
    cover = next((backdrop for backdrop in covers if backdrop.picture), covers[0])
    return Chronicle(cover, heroes, tuple(foes.values()), chapters)


def _portrait(journal: Journal, face: Face, colour: int | None, taken: Sequence[str]) -> Portrait:
    look = guessed(face, taken).look
    return Portrait(face.name, look.emblem, journal.picture(look.picture), colour)


def _on_the_table(view: View) -> dict[str, Face]:
    foes = {foe.id: foe.face for foe in view.foes if foe.face}
    return foes | {trouble.id: trouble.face for trouble in view.troubles}


def _faced(journal: Journal, moves: Sequence[LoggedMove]) -> dict[str, Face]:
    """Every foe and trouble that the table has seen, as it last saw them. Working out each view
    would be slow, so this looks only just before anyone leaves."""
    ends = sorted({played.action: played.id for played in moves}.values())
    stages = ((id, *journal.stage(id)) for id in in_stage("Gathering the cast", ends))
    lasts = [
        id
        for (id, phase, there), (_, next_phase, still) in pairwise(stages)
        if phase != next_phase or there - still
    ]
    views = (_shown(journal, id)[0] for id in (*lasts, *ends[-1:]))
    return {id: face for view in views for id, face in _on_the_table(view).items()}


def _chapters(
    journal: Journal, moves: Sequence[LoggedMove], audience: Audience, cast: dict[str, Portrait]
) -> Iterator[BookChapter]:
    sessions = {number: [*some] for number, some in groupby(moves, key=lambda m: m.session)}
    story = told(moves, audience)
    closing = {chapter.session: chapter for chapter in story if chapter.scenes}
    part, before = "", None
    for chapter, after in zip_longest(in_stage("Gathering the chapters", story), story[1:]):
        session = chapter.session
        if not (chapter.scenes or part) and after and after.session == session:
            part = chapter.title
            continue
        closes = session and closing.get(session) is chapter
        view, backdrop = _shown(journal, chapter.last_move)
        scene = (
            view.backdrop.name if view.backdrop and view.backdrop.name not in chapter.title else ""
        )
        unnamed = chapter.key == PROLOGUE and chapter.title == f"Session {session}"  # in a demo
        yield BookChapter(
            f"{chapter.title}: {scene}" if unnamed and scene else chapter.title,
            part,
            session != before,
            backdrop,
            tuple(chapter.paragraphs),
            _honours(journal, sessions[session], cast) if closes else (),
        )
        part, before = "", session


def _shown(journal: Journal, move: int) -> tuple[View, Backdrop]:
    """What the table saw after that move. Its question is not asked again: today's rules might
    refuse it."""
    state, game = journal.state(move), journal.game
    view = game.view(state.table, Prompt(title=""), "table")
    face = view.backdrop or backdrop_of(state.table, view.title)
    look = guessed(face, usual_backdrop=style_of(game, state.table.pack).backdrop).look
    return view, Backdrop(look.emblem, journal.picture(look.picture))


def _honours(
    journal: Journal, session: Sequence[LoggedMove], cast: dict[str, Portrait]
) -> tuple[tuple[Portrait, Award], ...]:
    """With today's faces, for those who are still in the campaign."""
    table = journal.state(session[-1].id).table
    given = awards(journal.game, table, [event for played in session for event in played.events])
    if any(award.who not in cast for award in given):
        cast = portraits(journal, table, "table") | cast
    return tuple((cast[award.who], award) for award in given)
