"""Settles which emblem or backdrop each face shows, so that every front end shows the same."""

from collections.abc import Collection
from dataclasses import replace

from tableside.art import emblems
from tableside.campaign.story.emblems import guessed
from tableside.rules.engine.pack import Style
from tableside.rules.engine.prompt import Option, Row
from tableside.rules.engine.view import Entry, Face, Panel, View


def emblem_of(row: Row | Option) -> str:
    """Empty where it has none."""
    if row.emblem is None or (row.emblem and emblems.exists(row.emblem)):
        return row.emblem or ""
    is_risk = isinstance(row, Row) and row.tone == "bad"
    name, *more = (row.emblem, row.label) if row.emblem else (row.label,)
    return emblems.guess(name, more, "risk" if is_risk else "effect")


def _entries(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    return tuple(replace(e, face=guessed(e.face)) if e.face else e for e in entries)


def _panel(panel: Panel, taken: Collection[str] = ()) -> Panel:
    face = panel.face or Face(panel.name, "hero" if panel.seat else "foe")
    entries, conditions = _entries(panel.entries), _entries(panel.conditions)
    return replace(panel, face=guessed(face, taken), entries=entries, conditions=conditions)


def with_emblems(view: View, style: Style) -> View:
    """Every panel gets a face, and no two heroes are guessed alike."""
    taken = {panel.face.look.emblem for panel in view.panels if panel.face}
    panels = []
    for panel in view.panels:
        panels.append(panel := _panel(panel, taken))
        taken.add(panel.face.look.emblem if panel.face else "")
    backdrop = view.backdrop or Face(view.title, "scene")
    return replace(
        view,
        panels=tuple(panels),
        foes=tuple(map(_panel, view.foes)),
        troubles=tuple(replace(one, face=guessed(one.face)) for one in view.troubles),
        backdrop=guessed(backdrop, usual_backdrop=style.backdrop),
    )
