"""A campaign that is being played. Every change is in the file before anyone can see it."""

import os
import random
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Self

from tableside.campaign.errors import CampaignError, Lost, ReadOnly
from tableside.campaign.file import backups, migrations, schema
from tableside.campaign.file.backup_writer import BackupWriter
from tableside.campaign.file.journal import Journal, Logged
from tableside.campaign.file.live_file import Change, LiveFile
from tableside.campaign.file.lock import Lock
from tableside.campaign.file.places import flush_name, free_path, is_writable, sidecar, write_new
from tableside.campaign.file.recording import first_record, record, record_on_shelf, record_sender
from tableside.campaign.file.snapshot import RECOVERY_FILES
from tableside.causes import cause_of
from tableside.rules.engine import reducer
from tableside.rules.engine.event import Audience, Event
from tableside.rules.engine.game import AnyGame
from tableside.rules.engine.prompt import Prompt
from tableside.rules.engine.reducer import Move, Played, RollDie, State
from tableside.rules.engine.table import AnyTable


def roll_fairly(sides: int) -> int:
    return random.SystemRandom().randint(1, sides)


def read_campaign(path: Path) -> Journal:
    """A campaign as it stands, even while it is being played elsewhere."""
    db = backups.snapshot_or_offer(path).db
    migrations.migrate(db)
    return Journal(path, db)


def _obstacle_to_play(path: Path) -> str:
    cure = "so moves could not be saved. Make it writable, or play a copy."
    if backups.is_backup(path):
        return f"“{path.name}” is a backup, and newer ones will take its place. Play a copy."
    if not is_writable(path):
        return f"“{path.name}” is read-only, {cure}"
    if not is_writable(path.parent):
        return f"The folder of “{path.name}” is read-only, {cure}"
    return ""


def _set_recovery_aside(path: Path) -> None:
    for ending in RECOVERY_FILES:
        if os.path.lexists(stale := sidecar(path, ending)):
            stale.rename(free_path(path.name, path.parent, f"-stale-{ending}"))
    sidecar(path, "shm").unlink(missing_ok=True)
    flush_name(path)


class Campaign:
    """It reads from a copy in memory, which outlives whatever happens to the file."""

    def __init__(self, path: Path, roll_die: RollDie) -> None:
        self.path = path
        self._roll_die = roll_die
        self.backups = BackupWriter(backups.folder_of(path))
        with ExitStack() as opened:
            opened.callback(Lock(path).release)
            snapshot = backups.snapshot_or_offer(path)
            db = opened.enter_context(closing(snapshot.db))
            migrated = self._migrate(db)
            self.journal = Journal(path, db)
            self.game = self.journal.game
            self.state, self.prompt = self._resumed(self.head)
            id, revision = self._edition()
            backups.keep_if_newer(self.backups.folder, id, revision)
            if snapshot.stale_recovery:
                _set_recovery_aside(path)
            self._file = opened.enter_context(closing(LiveFile(path, revision)))
            if migrated:
                self._file.replace_with(db)
            opened.callback(self.backups.wait)
            self._back_up_if_due("opened")
            opened.callback(self._back_up_if_due, "closed")
            self._opened = opened.pop_all()

    @classmethod
    def create(
        cls, path: Path, game: AnyGame, table: AnyTable, roll_die: RollDie = roll_fairly
    ) -> Self:
        with closing(first_record(path, game, reducer.start(game, table, roll_die))) as db:
            write_new(path, db.serialize())
        return cls.open(path, roll_die)

    @classmethod
    def open(cls, path: Path, roll_die: RollDie = roll_fairly) -> Self:
        try:
            if not path.is_file():
                backups.snapshot_or_offer(path).db.close()
            path = path.resolve()
            if not (obstacle := _obstacle_to_play(path)):
                return cls(path, roll_die)
        except (OSError, sqlite3.Error) as error:
            obstacle = (
                f"“{path.name}” could not be opened for play: {cause_of(error)}. "
                "Nothing in it is lost. Put that right, or play a copy."
            )
        backups.snapshot_or_offer(path).db.close()  # a worse fault comes first
        raise ReadOnly(obstacle)

    @property
    def id(self) -> str:
        """It stays the same when the file is moved, copied or restored."""
        return self._edition()[0]

    @property
    def table(self) -> AnyTable:
        table: AnyTable = self.state.table
        return table

    @property
    def head(self) -> int:
        return self.journal.head

    @property
    def open_actions(self) -> set[int]:
        return {action.id for action in self.state.actions}

    @property
    def last_move(self) -> Move | None:
        return self.journal.move(self.head)

    @property
    def undo_name(self) -> str | None:
        row = self.journal.row(self.head)
        return row.name if row.parent else None

    @property
    def redo_name(self) -> str | None:
        return self.journal.row(head).name if (head := self.journal.redo_head) else None

    def recent(
        self, limit: int, audience: Audience, kinds: Collection[str] | None = None
    ) -> list[Logged]:
        return self.journal.recent(limit, audience, kinds)

    def play(self, move: Move) -> tuple[Event, ...]:
        """Raises `Refusal` or `CannotSave`. After any exception, nothing has changed."""
        [played] = self.play_all([(move, b"")]).values()
        return played.events

    def play_all(self, moves: Sequence[tuple[Move, bytes]], after: int = 0) -> dict[int, Played]:
        """As `play`, all in one commit. Each comes with what is to be kept of its sender, if
        anything. They follow the head, or take the place of all since the move `after`."""
        session, made = self.table.session, dict[int, Played]()
        state, prompt = self._resumed(after) if after else (self.state, self.prompt)
        with self._saving() as changes:
            if after:  # the file learns of it from the moves
                self.journal.db.execute("UPDATE campaign SET head = ?", (after,))
            for move, sender in moves:
                played = reducer.play(self.game, state, move, self._roll_die)
                changes += record(self.journal, state.table, move, played)
                made[self.head], state, prompt = played, played.state, played.prompt
                if sender:
                    changes.append(record_sender(self.journal, self.head, sender))
        self.state, self.prompt = state, prompt
        if self.table.session > session:
            self.backups.begin(self.content(), f"session {self.table.session}")
        return made

    def keep_picture(self, content: bytes) -> str:
        """Store what `art.pictures.fitted` gave, once, and give its id. It stays for good, since
        undo may bring back a look that shows it. Raises `CannotSave`."""
        self.shelve(pictures=[content])
        return schema.content_hash(content)

    def shelve(self, *, pictures: Iterable[bytes] = (), prepared: Iterable[bytes] = ()) -> None:
        """Store each under its hash, in one commit. Raises `CannotSave`."""
        new = {
            (shelf, id): content
            for shelf, contents in zip(schema.SHELVES, (pictures, prepared), strict=True)
            for content in contents
            if self.journal.shelved(shelf, id := schema.content_hash(content)) is None
        }
        if new:
            with self._saving() as changes:
                changes += (record_on_shelf(self.journal, *at, one) for at, one in new.items())

    def back(self, to: int = 0) -> Move | None:
        """Take back the last move, or all since the one named, and give the last."""
        if move := self.last_move:
            self._go_back(to or self.journal.row(self.head).parent)
        return move

    def undo(self) -> str | None:
        """Take back one action, and give its name."""
        if (name := self.undo_name) is not None:
            self._go_back(self.journal.row(self.head).before_action)
        return name

    def redo(self) -> str | None:
        """The exact opposite of the latest `undo` or `back`."""
        if (name := self.redo_name) is not None:
            pop = "DELETE FROM redo WHERE depth = (SELECT max(depth) FROM redo)", ()
            self._go(self.journal.redo_head, pop)
        return name

    def content(self) -> bytes:
        """Of a copy of its file, even when that is gone."""
        return self.journal.db.serialize()

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _migrate(self, db: sqlite3.Connection) -> bool:
        """In memory. The old format's backup stays for good, so a try that fails leaves none."""
        old = schema.format_of(db)
        if old == migrations.current_format():
            return False
        as_it_was = db.serialize()
        try:
            migrations.migrate(db)
        except sqlite3.Error as error:
            raise CampaignError(
                f"“{self.path.name}” could not be brought up to date: {cause_of(error)}. "
                "Nothing in it is lost."
            ) from error
        backups.back_up(self.backups.folder, as_it_was, f"format {old}")
        return True

    @contextmanager
    def _saving(self) -> Iterator[list[Change]]:
        """Changes made in memory within the block stand only if the file takes them too."""
        db, changes = self.journal.db, list[Change]()
        try:
            with db:
                db.execute("BEGIN")
                yield changes
                db.execute(*self._file.commit(changes))
        except BaseException as error:
            self.journal.key_state.cache_clear()  # the ids of those moves will be given again
            if isinstance(error, Lost):
                self._back_up_if_due(backups.RESCUED)
            raise

    def _resumed(self, move: int) -> tuple[State, Prompt]:
        return reducer.resume(self.game, self.journal.state(move), self._roll_die)

    def _go_back(self, head: int) -> None:
        self._go(head, ("INSERT INTO redo (head) VALUES (?)", (self.head,)))

    def _go(self, head: int, redo: Change) -> None:
        state, prompt = self._resumed(head)
        with self._saving() as changes:
            changes += [redo, ("UPDATE campaign SET head = ?", (head,)), schema.SUM_HEADS]
            for change in changes:
                self.journal.db.execute(*change)
        self.state, self.prompt = state, prompt

    def _edition(self) -> tuple[str, int]:
        id, revision = self.journal.db.execute("SELECT id, revision FROM campaign").fetchone()
        return id, revision

    def _back_up_if_due(self, label: str) -> None:
        # Once the file is gone, the copy in memory is the only one, and its backup must stay.
        kind = backups.RESCUED if self._file.lost() else ""
        self.backups.wait()
        if backups.is_due(self.backups.folder, *self._edition(), kind):
            self.backups.begin(self.content(), kind or label)
