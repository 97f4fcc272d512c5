"""How the open table looks."""

from collections.abc import Iterator
from dataclasses import replace

from tableside.rules.common.display.entries import condition_face, own_item
from tableside.rules.common.display.panels import health_of, panel_of, scene_view
from tableside.rules.common.turns import turn_order
from tableside.rules.engine.event import Audience
from tableside.rules.engine.prompt import Prompt, Tone
from tableside.rules.engine.view import Count, Entry, Panel, Pips, Turn, View
from tableside.rules.engine.words import counted, number
from tableside.rules.games.open.pack import Condition
from tableside.rules.games.open.people.values import value_edits
from tableside.rules.games.open.table import Enemy, OpenTable, SheetValue, Someone

PANEL_ORDER = ("reserve", "count", "track", "stat")
MOST_BOXES = 20


def view(table: OpenTable, prompt: Prompt, audience: Audience) -> View:
    status = dict(zip(table.next_up, ("acting", "next"), strict=False))
    scene = scene_view(table, audience, lambda one: _panel(table, one, status.get(one.id, "")))
    return replace(scene, order=_order(table))


def _order(table: OpenTable) -> tuple[Turn, ...]:
    if not (fight := table.fight):
        return ()
    scores = {} if fight.by_seat else {who: number(n) for who, n in fight.initiative.items()}
    order = turn_order(table, lambda who: table.secret(who, scores.get(who, "")))
    return tuple(replace(turn, out=table.is_down(table.anyone(turn.who))) for turn in order)


def value_entry(one: Someone, held: SheetValue) -> Entry:
    name, edits = held.value.name, value_edits(one, held)
    if held.value.kind == "track" and held.size <= MOST_BOXES:
        return Entry(name, pips=Pips(held.now, held.size, "box"), edits=edits)
    return Entry(name, f"{held.now} of {held.size}" if held.size else number(held.now), edits=edits)


def condition_entries(table: OpenTable, one: Someone) -> Iterator[Entry]:
    known = {condition.name.casefold(): condition for condition in table.pack.conditions}
    for affliction in one.conditions:
        name, edits = (
            affliction.name,
            replace(own_item(one, "conditions", affliction, "turns"), change=None),
        )
        condition = known.get(affliction.id) or Condition(name=name)
        turns = f"({counted(affliction.turns, 'turn')})" if affliction.turns else ""
        face = condition_face(name, condition.emblem)
        yield Entry(name, turns, None, "good" if condition.good else "bad", edits, face)


def _count(one: Someone, held: SheetValue) -> Count:
    low: Tone = "bad" if held.now * 4 <= held.size else "plain"
    tone = low if held.value.health else "gold"
    return Count(held.value.name, held.now, held.size or None, tone, value_edits(one, held))


def _panel(table: OpenTable, one: Someone, status: str) -> Panel:
    health, down = table.health(one), table.is_down(one)
    held = sorted(table.held(one), key=lambda h: (h != health, PANEL_ORDER.index(h.value.kind)))
    big = [h for h in held if h.value.kind in ("reserve", "count")][:2]
    counts = [_count(one, h) for h in big]
    rest = [value_entry(one, h) for h in held if h not in big]
    bar = health_of(health.left, health.size) if health else None
    conditions = condition_entries(table, one)
    if isinstance(one, Enemy):
        return panel_of(
            table, one, status, counts, rest[:2], out=down, health=bar, conditions=conditions
        )
    stats = {h.value.name for h in held if h.value.kind == "stat"}
    rest = [replace(entry, tone="quiet") if entry.label in stats else entry for entry in rest]
    status = status or ("down" if down else "")
    bar = bar if health in big else None  # over another number it would read as that one's
    return panel_of(table, one, status, counts, rest, health=bar, conditions=conditions)
