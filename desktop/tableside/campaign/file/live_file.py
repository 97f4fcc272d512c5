"""The file of an open campaign. A commit is on the disk when it returns."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tableside.campaign.errors import CannotSave, Lost
from tableside.campaign.file.places import sidecar
from tableside.campaign.file.snapshot import connect, needs_recovery, peek
from tableside.causes import cause_of

Change = tuple[str, Sequence[Any]]

SYNCHRONOUS = "EXTRA"


def next_revision(revision: int) -> int:
    return max(revision + 1, time.time_ns())


class LiveFile:
    def __init__(self, path: Path, revision: int) -> None:
        self._path = path
        self._revision = revision
        self._lost: Lost | None = None
        self._db = connect(path, "mode=rw")
        try:
            self._db.execute("PRAGMA fullfsync = ON")  # macOS's plain flush stops at the drive
            self._db.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
            # A commit ends by zeroing the journal's header and flushing that. Deleting the journal
            # takes as many flushes, and Windows and macOS do not make a deletion last.
            self._db.execute("PRAGMA journal_mode = PERSIST")
            sidecar(path, "journal").touch()  # if it cannot be made, no move could be
            self._opened = path.stat()
        except BaseException:
            self._db.close()
            raise

    def replace_with(self, db: sqlite3.Connection) -> None:
        """In one commit."""
        revision = next_revision(self._revision)
        db.execute("UPDATE campaign SET revision = ?, filed = ?", (revision, self._revision))
        db.backup(self._db, progress=_give_up_if_busy)
        self._revision = revision

    def commit(self, changes: Sequence[Change]) -> Change:
        """All of them or none. Gives the change that stamped the file's new revision."""
        if lost := self.lost():
            raise lost
        revision = next_revision(self._revision)
        stamp = (
            "UPDATE campaign SET revision = ?1, filed = ?2 WHERE revision = ?2",
            (revision, self._revision),
        )
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                if not self._db.execute(*stamp).rowcount:
                    self._lost = Lost(self._path, "replaced by another file")
                    raise self._lost
                for change in changes:
                    self._db.execute(*change)
        except sqlite3.Error as error:
            raise CannotSave(
                f"That move was not made, because “{self._path.name}” could not be saved: "
                f"{cause_of(error)}. Nothing before it is lost. Put that right and try again, "
                "or save a copy somewhere else."
            ) from error
        self._revision = revision
        return stamp

    def lost(self) -> Lost | None:
        """Why the path no longer leads to this campaign, if it does not."""
        if not self._lost and (how := self._how_lost()):
            self._lost = Lost(self._path, how)
        return self._lost

    def close(self) -> None:
        """Leaves no journal, unless a failing disk keeps SQLite from rolling one back."""
        with suppress(sqlite3.Error):
            if not self.lost():
                self._db.execute("PRAGMA journal_mode = DELETE")
        self._db.close()
        with suppress(OSError):
            if not needs_recovery(self._path):
                sidecar(self._path, "journal").unlink()

    def _how_lost(self) -> str:
        try:
            # Windows keeps an open file in its place, and its shares need not keep a file's number.
            if not os.path.samestat(self._path.stat(), self._opened) and os.name != "nt":
                return "replaced by another file"
            # Asked afresh: our own connection could answer from its cache of a file written over.
            if peek(self._path, "revision") != self._revision and not needs_recovery(self._path):
                return "replaced by another file"
        except OSError:
            return "deleted or moved"
        return ""


def _give_up_if_busy(status: int, *_: int) -> None:
    """Python would otherwise try again for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("another program is using it")
