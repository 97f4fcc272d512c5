"""Writing an export over an older one, but never over a campaign."""

import os
from pathlib import Path

from tableside.campaign.errors import CannotSave, CannotWrite
from tableside.campaign.file.places import SUFFIX, write_over
from tableside.campaign.file.snapshot import peek

_CAMPAIGN_ENDINGS = tuple(SUFFIX + ending for ending in ("", "-journal", "-wal", "-shm", "-lock"))


def save_export(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
            path.write_bytes(content)
            return
        real = Path(os.path.realpath(path))  # `resolve` fails on a link to itself
    except OSError as error:
        raise CannotWrite(path, error) from error
    if real.name.lower().endswith(_CAMPAIGN_ENDINGS) or peek(real, "id"):
        raise CannotSave(f"“{path}” is a campaign's file, so nothing was written. Choose another.")
    write_over(real, content)
