"""Asking the system for a file. A dialog belongs to the window, or Qt's own would take the
large lettering of the page that opened it."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from tableside.campaign.file.places import file_stem, free_path


def documents() -> Path:
    """Not the home folder, which Windows and macOS keep out of sight."""
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(folder) if Path(folder).is_dir() else Path.home()


def file_to_write(
    parent: QWidget, title: str, name: str, kind: str, suffix: str, *, may_replace: bool = True
) -> Path | None:
    """The dialog adds the suffix itself, so that it asks before replacing the right file."""
    dialog = QFileDialog(parent.window(), title, str(documents()), f"{kind} (*.{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not may_replace)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(f"{file_stem(name)}.{suffix}")
    path = _chosen(dialog)
    if path and not (path.suffix[1:].isalpha() or path.exists()):  # "Act 1. The Fall" has none
        return free_path(path.name, path.parent, f".{suffix}")
    return path


def file_to_read(parent: QWidget, title: str, folder: Path, kind: str, suffix: str) -> Path | None:
    dialog = QFileDialog(parent.window(), title, str(folder), f"{kind} (*.{suffix});;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
