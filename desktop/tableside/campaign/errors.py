"""What can go wrong with a campaign's files. Each message names the cause and the cure."""

import os
from pathlib import Path

from tableside.causes import cause_of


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
    """It is whole, but cannot be played where it is. A copy can."""


class Damaged(CampaignError):
    def __init__(self, path: Path, backup: Path | None = None, fault: str = "") -> None:
        cure = (
            _offer(backup) or "This computer has no good backup of it; open a copy if you have one."
        )
        fault = fault or f"“{path.name}” is damaged."
        super().__init__(f"{fault} It has been left untouched. {cure}")
        self.backup = backup


class Missing(Damaged):
    def __init__(self, path: Path, backup: Path | None = None) -> None:
        said = f"There is no file “{path}”. Was it moved or renamed? {_offer(backup)}"
        CampaignError.__init__(self, said.strip())
        self.backup = backup


def _offer(backup: Path | None) -> str:
    if not backup:
        return ""
    return f"The newest good backup, “{backup}”, can be restored under a new name."


class CannotSave(CampaignError):
    """Nothing was written, and the move was not applied."""


class CannotWrite(CannotSave):
    def __init__(self, path: Path, error: OSError) -> None:
        no_folder = isinstance(error, FileNotFoundError) and not os.path.lexists(path.parent)
        self.cause = "there is no such folder" if no_folder else cause_of(error)
        super().__init__(f"“{path}” could not be written: {self.cause}. Choose another place.")


class Lost(CannotSave):
    """The file was taken away while it was open."""

    def __init__(self, path: Path, how: str) -> None:
        super().__init__(
            f"“{path.name}” was {how} while it was open, so that move was not made. "
            "Everything before it is still here: save a copy and play on in that."
        )
