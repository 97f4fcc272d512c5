"""A checked copy of a campaign file in memory, taken without changing the file."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from stat import S_ISREG
from typing import Any
from urllib.parse import quote

from tableside.campaign.errors import CampaignError, Damaged, Missing, NotACampaign, TooNew
from tableside.campaign.file import schema
from tableside.campaign.file.migrations import current_format
from tableside.campaign.file.places import sidecar
from tableside.causes import cause_of

RETRIES = 3
RECOVERY_FILES = ("journal", "wal")
"""What a crash leaves for SQLite to recover from. Format 1 was played with a write-ahead log."""

_ROLLBACK_MODE, _WAL_MODE = b"\1\1", b"\2\2"
_UNREADABLE = ("SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_BUSY", "SQLITE_READONLY", "SQLITE_FULL")


@dataclass(frozen=True)
class Snapshot:
    db: sqlite3.Connection
    stale_recovery: bool = False
    """The journal or log beside the file belongs to a file that was there before."""


def uri_of(path: PurePath, options: str) -> str:
    """All of the path is escaped, so SQLite gets it back as the system spells it. It refuses the
    `file://host/` that `as_uri` gives for a Windows share."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def connect(path: Path, options: str) -> sqlite3.Connection:
    uri = uri_of(path.absolute(), options)
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def peek(path: Path, column: str) -> Any:
    """A column of the campaign's row in the file itself, whatever lies beside it; or None."""
    try:
        with closing(connect(path, "mode=ro&immutable=1")) as db:
            db.execute("PRAGMA writable_schema = ON")  # lets a file that was cut short be read
            return db.execute(f"SELECT max({column}) FROM campaign").fetchone()[0]
    except (sqlite3.Error, UnicodeDecodeError):
        return None


def check_is_file(path: Path) -> None:
    try:
        status = path.stat()
    except FileNotFoundError:
        raise Missing(path) from None
    except OSError as error:
        raise _unreadable(path, error) from error
    if not S_ISREG(status.st_mode):
        raise _not_a_campaign(path, "it is not a file")


def needs_recovery(path: Path) -> bool:
    """Between commits a journal starts with zeros."""
    return _start_of(sidecar(path, "journal"), 1) > b"\0" or bool(
        _start_of(sidecar(path, "wal"), 1)
    )


def take_snapshot(path: Path) -> Snapshot:
    """A file that a window wrote to while it was being copied may only seem damaged."""
    for _ in range(RETRIES):
        check_is_file(path)
        before = _last_write(path)
        try:
            return _snapshot(path)
        except CampaignError:
            if _last_write(path) == before:
                raise
    return _snapshot(path)


def _last_write(path: Path) -> tuple[int, int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None


def _start_of(path: Path, size: int) -> bytes:
    if os.path.lexists(path):  # false for a name that is too long, too
        with suppress(FileNotFoundError), path.open("rb") as file:
            return file.read(size)
    return b""


def _snapshot(path: Path) -> Snapshot:
    try:
        real = path.resolve()
        start = _start_of(real, 4096)
        if not start:
            raise _not_a_campaign(path, "it is empty")
        # Two marks, so that a campaign with one of them damaged is still known for one.
        if start[68:72] != b"TBLS" and b"CREATE TABLE redo (depth" not in start:
            raise _not_a_campaign(path)
        if start[18:20] not in (_ROLLBACK_MODE, _WAL_MODE):
            raise Damaged(path)
        if start[18:20] == _ROLLBACK_MODE and not os.path.lexists(sidecar(real, "wal")):
            try:
                with closing(connect(real, "mode=ro")) as file:
                    return Snapshot(_checked(path, file))
            except sqlite3.Error:
                if not needs_recovery(real):  # which a read-only connection cannot do
                    raise
        return _recovered(path, real)
    except OSError as error:
        raise _unreadable(path, error) from error
    except sqlite3.Error as error:
        raise (_unreadable(path, error) if _is_unreadable(error) else Damaged(path)) from error


def _recovered(path: Path, real: Path) -> Snapshot:
    """SQLite recovers a private copy. It would as gladly apply another file's journal or log, so
    the file by itself is tried too, in case someone put a copy back after a crash."""
    recovered = _private_copy(path, real, RECOVERY_FILES)
    alone = _private_copy(path, real, ()) if needs_recovery(real) else None
    log = os.path.lexists(sidecar(real, "wal"))
    if alone and not (recovered and _belong_together(alone, recovered, log)):
        if recovered:
            recovered.close()
        return Snapshot(alone, stale_recovery=True)
    if alone:
        alone.close()
    if not recovered:
        raise Damaged(path)
    return Snapshot(recovered)


def _private_copy(path: Path, real: Path, endings: tuple[str, ...]) -> sqlite3.Connection | None:
    """None if it is damaged."""
    with tempfile.TemporaryDirectory(prefix="tableside-", ignore_cleanup_errors=True) as folder:
        copy = Path(folder, "copy")
        shutil.copyfile(real, copy)
        for ending in endings:
            if os.path.lexists(sidecar(real, ending)):
                shutil.copyfile(sidecar(real, ending), sidecar(copy, ending))
        try:
            with closing(connect(copy, "mode=rw")) as file:
                file.execute("PRAGMA synchronous = OFF")
                file.execute("PRAGMA journal_mode = DELETE")  # or copies would be marked as WAL
                return _checked(path, file)
        except (Damaged, UnicodeDecodeError):
            return None
        except sqlite3.Error as error:
            if _is_unreadable(error):
                raise
            return None


def _belong_together(alone: sqlite3.Connection, recovered: sqlite3.Connection, log: bool) -> bool:
    """A journal takes back at most one commit, and a write-ahead log only adds later ones."""
    edition = "SELECT id, revision, filed FROM campaign"
    id, revision, filed = alone.execute(edition).fetchone()
    recovered_id, recovered_revision, _ = recovered.execute(edition).fetchone()
    if id != recovered_id:
        return False
    if not log:
        return recovered_revision in (revision, filed)
    newest = alone.execute("SELECT * FROM move ORDER BY id DESC LIMIT 1").fetchone()
    kept = recovered.execute("SELECT * FROM move WHERE id = ?", newest[:1]).fetchone()
    return bool(kept == newest and recovered_revision >= revision)


def _checked(path: Path, file: sqlite3.Connection) -> sqlite3.Connection:
    db = schema.in_memory()
    try:
        file.execute("BEGIN")  # so that a busy file is waited for only so long
        claimed = schema.format_of(file)
        file.backup(db)
        if claimed > current_format():
            one_bit_off = (f for f in range(current_format() + 1) if (f ^ claimed).bit_count() == 1)
            if not any(schema.is_whole(db, format) for format in one_bit_off):
                raise TooNew(path)
        if claimed > current_format() or not schema.is_whole(db, claimed):
            raise Damaged(path)
    except BaseException:
        db.close()
        raise
    return db


def _is_unreadable(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(_UNREADABLE)


def _unreadable(path: Path, error: OSError | sqlite3.Error) -> CampaignError:
    return CampaignError(
        f"“{path}” could not be read: {cause_of(error)}. Check its permissions and its disk."
    )


def _not_a_campaign(path: Path, why: str = "it is some other kind of file") -> NotACampaign:
    return NotACampaign(
        f"“{path.name}” is not a Tableside campaign: {why}. Choose a .tableside file."
    )
