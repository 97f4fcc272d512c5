"""A game's foes, kept in the data folder for all of its campaigns.

It is one small file, replaced whole and flushed at every change, under the lock that campaigns
use. Pictures lie beside it, by their hash. Every change is backed up at once, so a damaged or
missing file is mended without asking: there is nothing to lose by it.
"""

import json
import re
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

from tableside.campaign.errors import CampaignError, CannotSave, InUse, TooNew
from tableside.campaign.file.lock import Lock
from tableside.campaign.file.places import (
    data_dir,
    free_path,
    make_folder_for,
    write_new,
    write_over,
)
from tableside.campaign.file.schema import content_hash
from tableside.causes import cause_of
from tableside.rules.common.prepared.scene import PreparedFoe
from tableside.text.search import folded

FORMAT = 1
MOST_FOES = 2000
CHANGES_KEPT, DAYS_KEPT = 10, 30
"""Backups: the latest changes, and the last change of each of the latest days that had any."""
PATIENCE_SECONDS = 2

Foes = tuple[PreparedFoe, ...]


def _checksum(fields: dict[str, Any]) -> int:
    rest = {key: value for key, value in fields.items() if key != "checksum"}
    return zlib.crc32(json.dumps(rest).encode())


def _if_whole(content: bytes | None) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        fields = json.loads(content or b"")
        if isinstance(fields, dict) and fields.get("checksum") == _checksum(fields):
            return fields
    return None


def _content_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


class Library:
    """Foes are known by name. Anything here may raise `CampaignError`, and then changes nothing."""

    def __init__(self, game: str, foe_type: type[PreparedFoe]) -> None:
        self._game, self._foe_type = game, foe_type
        self.path = data_dir() / "library" / f"{game}.json"
        self.backups = data_dir() / "backups" / "library" / game
        self._picture_folders = self.path.parent / "pictures", self.backups.parent / "pictures"
        self._read: tuple[bytes, Foes] | None = None
        self._news, self._opened = "", False

    def news(self) -> str:
        """A mended file or a failed backup. It is given once."""
        news, self._news = self._news, ""
        return news

    def foes(self) -> Foes:
        """As the file has them now, since another window may have changed it."""
        with self._naming_faults("read"):
            if (foes := self._foes_if_whole()) is None:
                with self._locked():
                    foes = self._mended()
        if foes and not self._opened:
            self._opened = True
            self._back_up_if_due()
        return foes

    def _back_up_if_due(self) -> None:
        """For a library that was copied here, or whose last backup failed."""
        with self._backing_up():
            newest = next(iter(self._backups()), None)
            if not newest or _content_of(newest) != _content_of(self.path):
                with self._locked():
                    pictures = [self.picture(foe.look.picture) for foe in self._mended()]
                    self._back_up(self.path.read_bytes(), *filter(None, pictures))

    @contextmanager
    def _backing_up(self) -> Iterator[None]:
        try:
            yield
        except (CannotSave, OSError, sqlite3.Error):
            self._news = f"The library is saved, but no backup could be made in “{self.backups}”."

    def change(self, name: str, new: PreparedFoe | None, picture: bytes | None = None) -> None:
        """Put `new`, with its picture, in place of any foe of this name."""
        with self._naming_faults("saved"), self._locked():
            foes = [foe for foe in self._mended() if folded(foe.name) != folded(name)]
            if new and any(folded(foe.name) == folded(new.name) for foe in foes):
                raise CannotSave(f"The library has “{new.name}” already. Choose another name.")
            if new and len(foes) >= MOST_FOES:
                raise CannotSave(f"The library has room for {MOST_FOES}. Remove some first.")
            if picture:
                self._write_picture(self._picture_folders[0], picture)
            self._write((*foes, new.alone()) if new else tuple(foes), picture)

    def picture(self, id: str) -> bytes | None:
        """From the backups, if it is damaged or gone."""
        for folder in self._picture_folders if re.fullmatch(r"[0-9a-f]+", id) else ():
            with suppress(OSError):
                if content_hash(content := (folder / id).read_bytes()) == id:
                    return content
        return None

    @contextmanager
    def _naming_faults(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            why = f"The library, “{self.path}”, could not be {verb}: {cause_of(error)}."
            raise CampaignError(f"{why} Nothing in it is lost.") from error

    @contextmanager
    def _locked(self) -> Iterator[None]:
        make_folder_for(self.path)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                lock = Lock(self.path)
                break
            except InUse:
                if time.monotonic() > deadline:
                    raise CannotSave("Another window is saving the library. Try again.") from None
                time.sleep(0.01)
        try:
            yield
        finally:
            lock.release_for_now()

    def _backups(self) -> list[Path]:
        """Newest first."""
        return sorted(self.backups.glob(f"{'[0-9]' * 7} ????-??-??.json"), reverse=True)

    def _foes_if_whole(self) -> Foes | None:
        content = _content_of(self.path)
        if content is None:
            return None if self._backups() else ()
        if not self._read or self._read[0] != content:
            if not (fields := _if_whole(content)) or fields.get("game") != self._game:
                return None
            try:
                foes = tuple(map(self._foe_type.model_validate, fields["foes"]))
            except (ValueError, KeyError) as error:  # the checksum held
                raise TooNew(self.path) from error
            if fields["format"] > FORMAT:
                raise TooNew(self.path)
            self._read = content, foes
        return self._read[1]

    def _mended(self) -> Foes:
        """Under the lock."""
        if (foes := self._foes_if_whole()) is not None:
            return foes
        good = next((one for one in self._backups() if _if_whole(_content_of(one))), None)
        fault = "The library's file was gone."
        if (damaged := _content_of(self.path)) is not None:
            aside = free_path(f"{self._game} (damaged)", self.path.parent, ".json")
            write_new(aside, damaged)
            fault = f"The library was damaged, and that file is kept as “{aside.name}”."
        if good:
            write_over(self.path, good.read_bytes())
            self._news = f"{fault} Its newest good backup has been restored."
        else:
            self._write(())
            self._news = f"{fault} This computer has no good backup of it."
        return self._foes_if_whole() or ()

    def _write(self, foes: Foes, picture: bytes | None = None) -> None:
        rows = [foe.model_dump(mode="json", exclude={"count", "hidden"}) for foe in foes]
        fields = {"format": FORMAT, "game": self._game, "foes": rows}
        content = json.dumps({**fields, "checksum": _checksum(fields)}, ensure_ascii=False).encode()
        write_over(self.path, content)
        self._read = content, foes
        with self._backing_up():
            self._back_up(content, *filter(None, [picture]))

    def _write_picture(self, folder: Path, picture: bytes) -> None:
        if _content_of(path := folder / content_hash(picture)) != picture:
            make_folder_for(path)
            write_over(path, picture)

    def _back_up(self, content: bytes, *pictures: bytes) -> None:
        for picture in pictures:
            self._write_picture(self._picture_folders[1], picture)
        earlier = self._backups()
        number = int(earlier[0].name[:7]) + 1 if earlier else 1
        write_new(self.backups / f"{number:07} {date.today()}.json", content)
        backups = self._backups()
        by_day = {backup.stem[8:]: backup for backup in reversed(backups)}
        for old in set(backups[CHANGES_KEPT:]) - set([*by_day.values()][-DAYS_KEPT:]):
            with suppress(OSError):
                old.unlink()
