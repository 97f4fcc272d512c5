"""Reading a campaign: its moves, the states that they led to, and its log."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json

from tableside.campaign.errors import TooNew
from tableside.campaign.file.delta import unsqueeze
from tableside.campaign.file.schema import SENDER, Shelf, in_memory
from tableside.campaign.progress import in_stage
from tableside.rules.engine import reducer
from tableside.rules.engine.event import Audience, Event
from tableside.rules.engine.pack import Pack
from tableside.rules.engine.prompt import Answer
from tableside.rules.engine.reducer import Abandon, Begin, Move, State
from tableside.rules.registry import GAMES, load_game

MOVES: dict[str, type[Move]] = {"answer": Answer, "begin": Begin, "abandon": Abandon}

STRETCH = 500
"""Moves that are read in a few milliseconds."""

_EVENTS = TypeAdapter(tuple[Event, ...], config=Event.model_config)
_LOGGED = "id, action, session, gauge_name, gauge, events"
_LINE = f"""
WITH RECURSIVE line AS (
    SELECT id, parent, action, session, gauge_name, gauge, events FROM move WHERE id = ?
    UNION ALL
    SELECT m.id, m.parent, m.action, m.session, m.gauge_name, m.gauge, m.events
    FROM move AS m JOIN line ON m.id = line.parent WHERE m.id < line.id
)
SELECT {_LOGGED} FROM line
"""


class Row(NamedTuple):
    """A move as it is stored. 0 and "" stand for none."""

    id: int
    parent: int
    before_action: int
    action: int
    name: str
    session: int
    gauge_name: str
    gauge: int
    answer: str
    events: str
    pack: str
    lasting_pack: str
    key_move: int
    state: bytes


class Logged(NamedTuple):
    event: Event
    action: int
    move: int
    session: int


class LoggedMove(NamedTuple):
    """A move on the line that leads to the head, secrets and all."""

    id: int
    action: int
    session: int
    gauge: tuple[str, int] | None
    events: tuple[Event, ...]

    def keyed(self) -> list[tuple[str, Event]]:
        """Later events refer to an event by its move and its place in that move: "12.0"."""
        return [(f"{self.id}.{place}", event) for place, event in enumerate(self.events)]


def _logged_move(
    id: int, action: int, session: int, gauge_name: str, gauge: int, stored: str
) -> LoggedMove:
    events = _EVENTS.validate_json(stored) if stored != "[]" else ()
    return LoggedMove(id, action, session, (gauge_name, gauge) if gauge_name else None, events)


class Journal:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path = path
        self.db = db
        (game,) = db.execute("SELECT game FROM campaign").fetchone()
        if game not in GAMES:
            raise TooNew(path)
        self.game = load_game(game)
        self.pack = lru_cache(maxsize=4)(self._pack)
        self.key_state = lru_cache(maxsize=2)(self._key_state)
        self._recent: dict[object, tuple[int, list[Logged]]] = {}

    @property
    def head(self) -> int:
        head: int = self.db.execute("SELECT head FROM campaign").fetchone()[0]
        return head

    @property
    def redo_head(self) -> int:
        top = self.db.execute("SELECT head FROM redo ORDER BY depth DESC LIMIT 1").fetchone()
        return top[0] if top else 0

    def row(self, id: int) -> Row:
        query = f"SELECT {', '.join(Row._fields)} FROM move WHERE id = ?"
        return Row(*self.db.execute(query, (id,)).fetchone())

    def move(self, id: int) -> Move | None:
        if not (stored := self.row(id).answer):
            return None
        [(kind, fields)] = json.loads(stored).items()
        return MOVES[kind].model_validate(fields)

    def state(self, id: int) -> State:
        row = self.row(id)
        stored = self._stored(row)
        try:
            lasting = self.pack(row.lasting_pack) if row.lasting_pack else None
            return reducer.load_state(self.game, stored, self.pack(row.pack), lasting)
        except ValueError as error:  # the checksum held, so these are fields that we do not know
            raise TooNew(self.path) from error

    def stage(self, id: int) -> tuple[str, set[str]]:
        """The phase after that move, and the ids of all that had a face and was in sight. It is
        far quicker than `state`."""
        table = from_json(self._stored(self.row(id)))["table"]
        lists = (one for one in table.values() if isinstance(one, list))
        faces = (one for some in lists for one in some if isinstance(one, dict) and "look" in one)
        return table["phase"], {one["id"] for one in faces if not one.get("hidden")}

    def picture(self, id: str) -> bytes | None:
        """A JPEG or a PNG, by the id in a `Look`."""
        return self.shelved("picture", id)

    def shelved(self, shelf: Shelf, id: str) -> bytes | None:
        found = self.db.execute(f"SELECT content FROM {shelf} WHERE id = ?", (id,)).fetchone()
        return found[0] if found else None

    def senders(self, limit: int) -> dict[int, bytes]:
        """Of the latest moves that were stored with one, oldest first."""
        query = "SELECT id, content FROM prepared WHERE id LIKE ? ORDER BY rowid DESC LIMIT ?"
        rows = self.db.execute(query, (f"{SENDER}%", limit)).fetchall()
        return {int(id.removeprefix(SENDER)): sender for id, sender in reversed(rows)}

    def latest_first(self) -> Iterator[LoggedMove]:
        """From the head back to the start, lazily."""
        return starmap(_logged_move, self.db.execute(_LINE, (self.head,)))

    def ids_after(self, start: int) -> list[int] | None:
        """Of the line that leads from that move to the head, if it does. 0 is before the first."""
        id, ids = self.head, []
        forks = "SELECT id, parent FROM move WHERE id > ? AND id <= ? AND parent != id - 1"
        parents = dict(self.db.execute(forks, (start, id)))
        while id > start:
            ids.append(id)
            id = parents.get(id, id - 1)
        return ids[::-1] if id == start else None

    def moves(self, ids: Sequence[int]) -> list[LoggedMove]:
        """`ids` are in order."""
        query, wanted = f"SELECT {_LOGGED} FROM move WHERE id BETWEEN ? AND ? ORDER BY id", set(ids)
        rows = self.db.execute(query, (ids[0], ids[-1])) if ids else ()
        return [_logged_move(*row) for row in rows if row[0] in wanted]

    def line(self) -> list[LoggedMove]:
        """From the start to the head."""
        ids = self.ids_after(0) or []
        stretches = in_stage("Reading the sessions", range(0, len(ids), STRETCH))
        return [played for at in stretches for played in self.moves(ids[at : at + STRETCH])]

    def end_of_session(self, session: int) -> int:
        """The line's last move in that session or before it; 0 if there is none."""
        found = self.db.execute(f"{_LINE} WHERE session <= ? LIMIT 1", (self.head, session))
        return next((id for id, *_ in found), 0)

    def has_secrets(self) -> bool:
        """Whether any event was one, in a move that has been undone or not."""
        query = """SELECT 1 FROM move WHERE instr(events, '"secret":true') LIMIT 1"""
        return bool(self.db.execute(query).fetchall())

    def copy(self) -> "Journal":
        """For another thread to read, and then close."""
        self.db.backup(db := in_memory())
        return Journal(self.path, db)

    def close(self) -> None:
        self.db.close()

    def recent(
        self, limit: int, audience: Audience, kinds: Collection[str] | None = None
    ) -> list[Logged]:
        """The last `limit` events, oldest first, in the words that the story now has for them."""
        asked = limit, audience, None if kinds is None else frozenset(kinds)
        known_head, known = self._recent.get(asked, (0, []))
        found: list[Logged] = []
        reworded: dict[str, str] = {}
        for played in self.latest_first():
            if played.id == known_head and not reworded:  # spares a long walk for a rare kind
                found += reversed(known)
                break
            for key, event in reversed(played.keyed()):
                if event.reworded:
                    reworded.setdefault(*event.reworded)
                wanted = (kinds is None or event.kind in kinds) and event.is_for(audience)
                event = event.seen_by(audience)
                if wanted and (text := reworded.get(key, event.text)):
                    event = event if text == event.text else event.but(text=text)
                    found.append(Logged(event, played.action, played.id, played.session))
            if len(found) >= limit:
                break
        self._recent[asked] = self.head, found[:limit][::-1]
        return found[:limit][::-1]

    def _pack(self, hash: str) -> Pack:
        (content,) = self.db.execute("SELECT content FROM pack WHERE hash = ?", (hash,)).fetchone()
        return self.game.pack_type.model_validate(json.loads(content))

    def _stored(self, row: Row) -> bytes:
        return unsqueeze(row.state, self.key_state(row.key_move) if row.key_move else b"")

    def _key_state(self, id: int) -> bytes:
        return unsqueeze(self.row(id).state)
