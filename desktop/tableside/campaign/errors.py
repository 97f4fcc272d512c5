"""What can go wrong with a campaign's files. Each message names the cause and the cure."""

import errno
import sqlite3
from pathlib import Path


class CampaignError(Exception):
    """Its text is a whole message for the table."""


class NotACampaign(CampaignError):
    pass


class TooNew(CampaignError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"“{path.name}” was written by a newer version of Tableside. "
            "Update Tableside to open it. The file has not been changed."
        )


class InUse(CampaignError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"“{path.name}” is already open in another window. Play it there, or close that first."
        )


class ReadOnly(CampaignError):
    def __init__(self, path: Path, what: str = "") -> None:
        super().__init__(
            f"{what or f'“{path.name}”'} is read-only, so moves could not be saved. "
            "Make it writable, or play a copy."
        )


class IsBackup(ReadOnly):
    def __init__(self, path: Path) -> None:
        CampaignError.__init__(
            self, f"“{path.name}” is a backup, and newer ones will take its place. Play a copy."
        )


class Damaged(CampaignError):
    def __init__(self, path: Path, backup: Path | None = None, cause: str = "is damaged") -> None:
        cure = (
            f"The newest good backup, “{backup}”, can be restored under a new name."
            if backup
            else "This computer has no good backup of it; open a copy if you have one."
        )
        super().__init__(f"“{path.name}” {cause}. It has been left untouched. {cure}")
        self.backup = backup


class CannotSave(CampaignError):
    """Nothing was written, and the move was not applied."""


class CannotWrite(CannotSave):
    def __init__(self, path: Path, error: OSError) -> None:
        self.cause = cause_of(error)
        super().__init__(f"“{path}” could not be written: {self.cause}. Choose another place.")


class Lost(CannotSave):
    """The file was taken away while it was open."""

    def __init__(self, path: Path, how: str) -> None:
        super().__init__(
            f"“{path.name}” was {how} while it was open, so that move was not made. "
            "Everything before it is still here: save a copy and play on in that."
        )


def cause_of(error: OSError | sqlite3.Error) -> str:
    """Why a file could not be read or written, to follow a colon."""
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return "the disk is full"
        return (error.strerror or str(error)).lower()
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_FULL":
        return "the disk is full"
    if name.startswith("SQLITE_IOERR"):
        return "the disk is full or failing"
    if name.startswith("SQLITE_BUSY"):
        return "another program is writing to it"
    return str(error)
