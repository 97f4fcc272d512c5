"""Why a file could not be read or written, in words that tell a person what to put right."""

import errno
import sqlite3
import sys

_FULL = "the disk is full"
_EVERYWHERE = {errno.ENOSPC: _FULL, errno.EDQUOT: _FULL, errno.EFBIG: _FULL}
_BY_SYSTEM = {
    "win32": {
        errno.EACCES: "another program has it open, or it is protected",
        errno.EINVAL: "its name is not allowed, or it is kept online and could not be fetched",
    },
    "darwin": {
        errno.EPERM: "it is locked, or Privacy & Security keeps Tableside out of its folder",
        errno.EDEADLK: "it is kept online and has not been downloaded",
    },
}
"""Their own words for these, such as "resource deadlock avoided" for iCloud, help nobody."""
_OF_SQLITE = {
    "SQLITE_FULL": _FULL,
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_BUSY": "another program is using it",
    "SQLITE_CANTOPEN": "the system would not open it, or a file beside it",
}


def cause_of(error: OSError | sqlite3.Error) -> str:
    """To follow a colon."""
    if isinstance(error, sqlite3.Error):
        name = getattr(error, "sqlite_errorname", "")
        return next((why for kind, why in _OF_SQLITE.items() if name.startswith(kind)), str(error))
    known = _EVERYWHERE | _BY_SYSTEM.get(sys.platform, {})
    if error.errno == errno.EINVAL and getattr(error, "winerror", None):
        known = {}  # it stands for any code of Windows' that has no errno, and has its own words
    return known.get(error.errno or 0) or (error.strerror or str(error)).lower().rstrip(".")
