"""Turning a played move into the changes that store it."""

import json
import secrets
import sqlite3
import time
from pathlib import Path

from tableside.campaign.file import migrations, schema
from tableside.campaign.file.delta import squeeze
from tableside.campaign.file.journal import MOVES, Journal, Row
from tableside.campaign.file.live_file import Change
from tableside.rules.engine import reducer
from tableside.rules.engine.game import AnyGame
from tableside.rules.engine.pack import Pack
from tableside.rules.engine.reducer import Move, Played
from tableside.rules.engine.table import AnyTable

KEY_SHARE = 4
"""A state becomes a new key once it costs over a quarter of what the old key did."""


def first_record(path: Path, game: AnyGame, played: Played) -> sqlite3.Connection:
    db, now = migrations.empty(), time.time_ns()
    fields = secrets.token_hex(6), game.id, now, now
    db.execute("INSERT INTO campaign VALUES (?, ?, 0, 0, ?, ?, 0)", fields)
    schema.seal(db)
    record(Journal(path, db), None, None, played)
    return db


def record(
    journal: Journal, before: AnyTable | None, move: Move | None, played: Played
) -> list[Change]:
    """Add the move to the journal in memory, and give the changes that did so."""
    db, table = journal.db, played.state.table
    parent = journal.row(journal.head) if before else None
    changes: list[Change] = []

    def stored(pack: Pack | None) -> str:
        if pack is None:
            return ""
        if before and parent and (pack is before.pack or pack is before.lasting_pack):
            return parent.pack if pack is before.pack else parent.lasting_pack
        content = pack.model_dump_json()
        hash = schema.content_hash(content.encode())
        changes.append(("INSERT OR IGNORE INTO pack VALUES (?, ?)", (hash, content)))
        return hash

    before_action = 0
    if parent:
        before_action = parent.before_action if parent.action == played.action else parent.id
    gauge_name, gauge = journal.game.gauge(table) or ("", 0)
    events = ",".join(event.model_dump_json(exclude_defaults=True) for event in played.events)
    key_move, state = _squeezed(journal, parent, reducer.dump_state(played.state).encode())
    last, so_far = db.execute(
        "SELECT (SELECT max(id) FROM move), checksum FROM campaign"
    ).fetchone()
    row = Row(
        id=(last or 0) + 1,
        parent=parent.id if parent else 0,
        before_action=before_action,
        action=played.action,
        name=played.name,
        session=table.session,
        gauge_name=gauge_name,
        gauge=gauge,
        answer=_dumped(move) if move else "",
        events=f"[{events}]",
        pack=stored(table.pack),
        lasting_pack=stored(table.lasting_pack),
        key_move=key_move,
        state=state,
    )
    columns, marks = ", ".join(Row._fields), ", ".join("?" * len(row))
    changes += [(f"INSERT INTO move ({columns}) VALUES ({marks})", row), ("DELETE FROM redo", ())]
    for change in changes:
        db.execute(*change)
    checksum = schema.checksum(db, row.id - 1, so_far)
    seal = "UPDATE campaign SET head = ?, checksum = ?", (row.id, checksum)
    db.execute(*seal)
    db.execute(*schema.SUM_HEADS)
    return [*changes, seal, schema.SUM_HEADS]


def record_on_shelf(journal: Journal, shelf: schema.Shelf, id: str, content: bytes) -> Change:
    row = id, schema.shelf_checksum(id, content), content
    change = f"INSERT INTO {shelf} VALUES (?, ?, ?)", row
    journal.db.execute(*change)
    return change


def record_sender(journal: Journal, move: int, sender: bytes) -> Change:
    return record_on_shelf(journal, "prepared", f"{schema.SENDER}{move}", sender)


def _dumped(move: Move) -> str:
    kind = next(name for name, kind in MOVES.items() if isinstance(move, kind))
    fields = move.model_dump(mode="json", exclude_defaults=True)
    return json.dumps({kind: fields}, separators=(",", ":"))


def _squeezed(journal: Journal, parent: Row | None, state: bytes) -> tuple[int, bytes]:
    if parent:
        key = parent.key_move or parent.id
        delta = squeeze(state, journal.key_state(key))
        if len(delta) * KEY_SHARE <= len(journal.row(key).state):
            return key, delta
    return 0, squeeze(state)
