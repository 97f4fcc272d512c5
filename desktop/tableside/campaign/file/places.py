"""Where campaigns are kept, and putting a whole file there or none of it."""

import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path

from tableside.campaign.errors import CannotSave, CannotWrite
from tableside.campaign.progress import in_stage
from tableside.rules.engine.words import tidy

SUFFIX = ".tableside"
STEM_BYTES = 120
_STAGED = ".tableside-{}.part"
PIECE_BYTES = 1 << 20
_SCANNER_WAITS = (0.01, 0.04, 0.15, 0.3)
_WINDOWS_DEVICES = re.compile(
    r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE
)


def data_dir() -> Path:
    from platformdirs import user_data_path

    return user_data_path("tableside", appauthor=False)


def file_stem(name: str) -> str:
    """As much of a name as every system allows in a file's name."""
    stem = tidy(re.sub(r'[<>:"/\\|?*]', " ", name))
    stem = stem.encode()[:STEM_BYTES].decode(errors="ignore").strip(". ") or "Campaign"
    return f"_{stem}" if _WINDOWS_DEVICES.match(stem) else stem


def free_path(name: str, folder: Path | None = None, suffix: str = SUFFIX) -> Path:
    """An unused `NAME.tableside`, by default among the data folder's campaigns."""
    folder, stem = folder or data_dir() / "campaigns", file_stem(name)
    paths = (folder / (f"{stem} {n}{suffix}" if n > 1 else stem + suffix) for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def sidecar(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}-{ending}")


def is_writable(path: Path) -> bool:
    if sys.platform == "win32" and path.is_dir():
        return True  # there a folder's read-only mark means that it has its own icon
    # Root passes every access check, but was still told that this is not to be written.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def make_folder_for(path: Path, mode: int = 0o777) -> None:
    """Flushed, or a power cut could take the folder away with all that was saved in it."""
    new_folders = list(takewhile(lambda folder: not folder.exists(), path.parents))
    path.parent.mkdir(mode, parents=True, exist_ok=True)
    for folder in new_folders:
        flush_name(folder)


def remove_half_written(folder: Path) -> None:
    """What a crash left. Only for a folder in which nobody else can be writing."""
    for staged in folder.glob(_STAGED.format("*")):
        with suppress(OSError):
            staged.unlink()


def write_new(path: Path, content: bytes) -> None:
    """Never overwrites. Makes the folder if need be."""
    with _staged(path, content, make_folder=True) as staged:
        try:
            os.link(staged, path)
        except OSError:  # the name is taken, or this is a memory stick without hard links
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                raise CannotSave(
                    f"“{path}” already exists, and has been left as it is. Choose another name."
                ) from None
            try:
                _replace(staged, path)
            except OSError:
                path.unlink()  # or the next try would find the name taken by an empty file
                raise


def write_over(path: Path, content: bytes, *, private: bool = False) -> None:
    """What was there stays whole until all of `content` is on the disk. It keeps its mode,
    unless it is `private`: for its owner alone, from the first byte."""
    with _staged(path, content, make_folder=False, private=private) as staged:
        _replace(staged, path)


def _replace(staged: Path, path: Path) -> None:
    """Windows refuses while either file is open, as a new one is to a virus scanner."""
    for seconds in _SCANNER_WAITS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            staged.replace(path)
            return
        time.sleep(seconds)
    staged.replace(path)


def flush(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # which shares and some memory sticks do not offer
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def flush_name(path: Path) -> None:
    """Make a new name outlast a power cut, where the disk can."""
    # Windows cannot open a folder this way; flushing the file commits its name there.
    target, mode = (path, os.O_RDWR) if sys.platform == "win32" else (path.parent, os.O_RDONLY)
    with suppress(OSError):
        descriptor = os.open(target, mode)
        try:
            flush(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _staged(
    path: Path, content: bytes, *, make_folder: bool, private: bool = False
) -> Iterator[Path]:
    staged = path.parent / _STAGED.format(secrets.token_hex(6))
    mode = 0o600 if private else 0o666
    try:
        if make_folder:
            make_folder_for(path)
        file = open(staged, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
        try:
            with file:
                # Windows has only the read-only mark, and could not remove a file that has it.
                if not private and sys.platform != "win32":
                    with suppress(OSError):  # nothing is there, or the disk has no modes
                        shutil.copymode(path, staged)
                for at in in_stage("Writing the file", range(0, len(content), PIECE_BYTES)):
                    file.write(content[at : at + PIECE_BYTES])
                file.flush()
                flush(file.fileno())
            yield staged
        finally:
            with suppress(OSError):  # a virus scanner may be holding it
                staged.unlink()
    except OSError as error:
        raise CannotWrite(path, error) from error
    flush_name(path)
