"""The campaign for scripts."""

from collections.abc import Collection
from typing import Any

from pydantic_core import to_json

from tableside.campaign.exports.booklet import shared_table
from tableside.campaign.file.campaign import roll_fairly
from tableside.campaign.file.journal import Journal
from tableside.campaign.story.chapters import told
from tableside.campaign.story.log import logged, logged_as_retold
from tableside.rules.engine import reducer
from tableside.rules.engine.event import SECRET_NAME, Audience
from tableside.rules.engine.secrecy import worded
from tableside.rules.engine.table import AnyTable


def as_json(journal: Journal, parts: Collection[str], audience: Audience) -> str:
    state = journal.state(journal.head)
    table, prompt = state.table, reducer.resume(journal.game, state, roll_fairly)[1]
    asked = {"title": worded(prompt.title, audience), "who": prompt.who}
    if audience != "gm" and prompt.secret:
        asked = {"title": SECRET_NAME, "who": None}
    moves = journal.line()
    log = logged(moves, audience) if audience == "gm" else logged_as_retold(moves, audience)
    fields = {
        "game": journal.game.id,
        "table": table_fields(shared_table(table, parts, audience), audience),
        "prompt": asked,
        "pack": table.pack.model_dump(mode="json")
        | {name: [] for name in table.pack.gm_only if audience != "gm"},
        "story": [
            {"title": chapter.title, "scenes": [[x.text for x in s.lines] for s in chapter.scenes]}
            for chapter in told(moves, audience)
        ],
        "log": [
            {"session": one.session, **one.event.model_dump(include={"kind", "who", "text"})}
            for one in log
        ],
    }
    return to_json(fields, indent=2).decode() + "\n"


def table_fields(table: AnyTable, audience: Audience) -> dict[str, Any]:
    fields = table.model_dump(mode="json")
    if audience != "gm":
        fields |= {"gm_notes": "", "prepared": "", "laid_by_scene": []}
        fields["notes"] = [note for note in fields["notes"] if not note["secret"]]
        foes = [
            {**dumped, **dict.fromkeys(table.secret_fields(foe)), "notes": ""}
            for foe, dumped in zip(table.foes, fields["foes"], strict=True)
        ]
        kept = [foe.id for foe in table.foes if table.keeps_numbers(foe.id)]
        fields = {**_unnumbered(fields, kept), "foes": foes}
        fields = _without(fields, [foe.id for foe in table.foes if foe.hidden])
    return fields


def _unnumbered(value: Any, ids: list[str]) -> Any:
    """Without the numbers in any record of one of these, such as its initiative."""
    if isinstance(value, list):
        return [_unnumbered(inner, ids) for inner in value]
    if not isinstance(value, dict):
        return value
    return {
        key: None if value.get("id") in ids and type(inner) is int else _unnumbered(inner, ids)
        for key, inner in value.items()
    }


def _without(value: Any, ids: list[str]) -> Any:
    """Whatever stands for one of these: its record, its place in the turn order, its number."""
    if isinstance(value, dict):
        return {key: _without(inner, ids) for key, inner in value.items() if key not in ids}
    if isinstance(value, list):
        owners = ((x.get("id") or x.get("who")) if isinstance(x, dict) else x for x in value)
        return [
            _without(x, ids) for x, owner in zip(value, owners, strict=True) if owner not in ids
        ]
    return None if value in ids else value
