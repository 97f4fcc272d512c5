"""The tables of a campaign file, and the checks that tell whether their content is whole."""

import hashlib
import sqlite3
import zlib
from contextlib import closing
from itertools import pairwise
from typing import Literal

from tableside.campaign.progress import in_stage
from tableside.rules.registry import GAMES

APPLICATION_ID = int.from_bytes(b"TBLS")

FIRST_TABLES = """
CREATE TABLE campaign (
    id TEXT NOT NULL,
    game TEXT NOT NULL,
    head INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    filed INTEGER NOT NULL
);
CREATE TABLE pack (hash TEXT PRIMARY KEY, content TEXT NOT NULL);
CREATE TABLE redo (depth INTEGER PRIMARY KEY, head INTEGER NOT NULL);
CREATE TABLE move (
    id INTEGER PRIMARY KEY,
    parent INTEGER NOT NULL,
    before_action INTEGER NOT NULL,
    action INTEGER NOT NULL,
    name TEXT NOT NULL,
    session INTEGER NOT NULL,
    gauge_name TEXT NOT NULL,
    gauge INTEGER NOT NULL,
    answer TEXT NOT NULL,
    events TEXT NOT NULL,
    pack TEXT NOT NULL,
    lasting_pack TEXT NOT NULL,
    key_move INTEGER NOT NULL,
    state BLOB NOT NULL
);
"""
"""Format 1, letter for letter. A new file is these tables after every migration."""

Shelf = Literal["picture", "prepared"]
"""A table of things that states hold by their hash alone."""
SHELVES: tuple[Shelf, ...] = ("picture", "prepared")
SHELF = "CREATE TABLE {} (id TEXT PRIMARY KEY, checksum INTEGER NOT NULL, content BLOB NOT NULL)"
SENDER = "sender of "
"""With a move's id, it names the row of `prepared` that says whose phone sent that move. A field
of the move itself would make earlier releases refuse the file."""
HEADS_COLUMN = "ALTER TABLE campaign ADD COLUMN heads INTEGER NOT NULL DEFAULT 0"
_HEADS = "head + (SELECT coalesce(sum(head), 0) FROM redo)"
SUM_HEADS = f"UPDATE campaign SET heads = {_HEADS}", ()
"""Ends every change to the head or the redo stack. No single bit leaves their sum as it was."""


def in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


def first_format() -> sqlite3.Connection:
    db = in_memory()
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")
    db.executescript(FIRST_TABLES)
    return db


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def content_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def shelf_checksum(id: str, content: bytes) -> int:
    """Its id is a hash already, but one that is too slow to check at every opening."""
    return zlib.crc32(content, zlib.crc32(id.encode()))


def checksum(db: sqlite3.Connection, after: int, so_far: int) -> int:
    """A CRC-32 that runs on through every column of the later moves."""
    columns = " || ".join(f'"{column[1]}"' for column in db.execute("PRAGMA table_info(move)"))
    query = f"SELECT CAST({columns} AS BLOB) FROM move WHERE id > ? ORDER BY id"
    (last,) = db.execute("SELECT coalesce(max(id), 0) FROM move").fetchone()
    for (row,) in in_stage("Checking every move", db.execute(query, (after,)), last):
        so_far = zlib.crc32(row or b"", so_far)
    return so_far


def seal(db: sqlite3.Connection) -> None:
    """Work the checksum out afresh."""
    db.execute("UPDATE campaign SET checksum = ?", (_whole_checksum(db, format_of(db)),))
    db.execute(*SUM_HEADS)


def is_whole(db: sqlite3.Connection, format: int) -> bool:
    """As a campaign of this format. SQLite itself checks only structure."""
    try:
        return (
            format >= 1
            and db.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,)
            and db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            and (format > 1 or _is_of_first_format(db))
            and db.execute("SELECT checksum FROM campaign").fetchall()
            == [(_whole_checksum(db, format),)]
            and _has_its_types(db)
            and _has_its_packs(db)
            and (format == 1 or _has_its_shelves(db))
            and (_heads_agree(db) if format == 1 else _heads_add_up(db))
        )
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def _whole_checksum(db: sqlite3.Connection, format: int) -> int:
    """Since format 2 it starts from the format, the tables, and the campaign's id and game."""
    names = db.execute("SELECT id, game FROM campaign").fetchone() or ()
    start = "\n".join(map(str, (format, *_definitions(db), *names)))
    return checksum(db, 0, zlib.crc32(start.encode()) if format > 1 else 0)


def _definitions(db: sqlite3.Connection) -> list[str]:
    query = "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name"
    return [sql for (sql,) in db.execute(query)]


def _is_of_first_format(db: sqlite3.Connection) -> bool:
    games = [game for (game,) in db.execute("SELECT game FROM campaign")]
    with closing(first_format()) as first:
        return _definitions(db) == _definitions(first) and all(game in GAMES for game in games)


def _has_its_types(db: sqlite3.Connection) -> bool:
    """One bit turns a text into a blob of the same bytes, which no checksum would notice."""
    for table in ("campaign", "pack", "move"):
        columns = db.execute(f"PRAGMA table_info({table})").fetchall()
        wrong = " OR ".join(f"typeof(\"{name}\") != '{t.lower()}'" for _, name, t, *_ in columns)
        if db.execute(f"SELECT 1 FROM {table} WHERE {wrong}").fetchone():
            return False
    return True


def _has_its_packs(db: sqlite3.Connection) -> bool:
    packs = db.execute("SELECT hash, CAST(content AS BLOB) FROM pack").fetchall()
    return bool(packs) and all(hash == content_hash(content) for hash, content in packs)


def _has_its_shelves(db: sqlite3.Connection) -> bool:
    return all(
        isinstance(id, str) and isinstance(content, bytes) and sum == shelf_checksum(id, content)
        for shelf in SHELVES
        for id, sum, content in db.execute(f"SELECT id, checksum, content FROM {shelf}")
    )


def _heads_add_up(db: sqlite3.Connection) -> bool:
    return db.execute(f"SELECT heads = {_HEADS} FROM campaign").fetchall() == [(1,)]


def _heads_agree(db: sqlite3.Connection) -> bool:
    """Format 1 has no sum. But from the newest move, each undo led to the next of the redo stack
    and the last to the head, so a head that is wrong by one bit seldom passes."""
    stack = [head for (head,) in db.execute("SELECT head FROM redo ORDER BY depth")]
    stack += db.execute("SELECT head FROM campaign").fetchone()
    ways_back = "SELECT parent, before_action FROM move WHERE id = ?"
    return stack[:1] == [*db.execute("SELECT max(id) FROM move").fetchone()] and all(
        earlier in (db.execute(ways_back, (later,)).fetchone() or ())
        for later, earlier in pairwise(stack)
    )
