"""`tableside read`: the dice in photos, and the throws in videos."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from tableside.causes import cause_of
from tableside.commands.printing import complain, output_failed
from tableside.dice.camera.capture.photos import open_photo
from tableside.dice.camera.capture.videos import video_frames
from tableside.dice.camera.choice import CameraError
from tableside.dice.camera.closer import read_closely
from tableside.dice.camera.marks import as_die, jpeg, ringed
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import Reading
from tableside.dice.camera.watching.watcher import Watcher

if TYPE_CHECKING:  # the camera package must set OpenCV's environment before it loads
    from cv2.typing import MatLike


@dataclass(frozen=True)
class _Result:
    reading: Reading
    doubt: str
    picture: "MatLike"
    ms: float | None = None
    """How long a photo took to read."""
    at: float | None = None
    """How many seconds into a video a throw was decided."""


def run(files: Sequence[str], *, as_json: bool, annotate: Path | None) -> int:
    try:
        reader = Reader()
    except CameraError as error:
        return complain(str(error))
    status = 0
    try:
        for file in files:
            try:
                for result in _results(reader, Path(file)):
                    print((_as_json if as_json else _as_text)(file, result), flush=True)
                    if annotate:
                        _save(annotate, Path(file), result)
            except CameraError as error:
                status = complain(str(error))
    except OSError as error:
        return output_failed(error) or status
    return status


def _results(reader: Reader, path: Path) -> Iterator[_Result]:
    if (photo := open_photo(path)) is not None:
        began = perf_counter()
        reading = read_closely(reader, photo)
        yield _Result(reading, reading.doubt, photo, ms=(perf_counter() - began) * 1000)
        return
    watcher, throws = Watcher(reader), 0
    for frame, time in video_frames(path):
        landing = watcher.see(frame, time)
        if landing and not landing.lying:
            throws += 1
            yield _Result(landing.reading, landing.doubt, frame, at=time)
    if not throws:
        complain(f"{path}: no throw seen.")


def _as_json(file: str, result: _Result) -> str:
    reading = result.reading
    line = {"file": file, "faces": reading.faces, "sides": reading.sides, "sure": not result.doubt}
    when = {"ms": round(result.ms or 0, 1)} if result.at is None else {"at": round(result.at, 3)}
    return json.dumps(line | when)


def _as_text(file: str, result: _Result) -> str:
    where = file if result.at is None else f"{file} at {result.at:.2f} s"
    faces = " ".join(as_die(die).with_type for die in result.reading.dice) or "no dice"
    return f"{where}: {faces}  ({result.doubt})" if result.doubt else f"{where}: {faces}"


def _save(folder: Path, source: Path, result: _Result) -> None:
    """Under a name that is free, since the folder may hold the photos themselves."""
    stem = source.stem if result.at is None else f"{source.stem}-{result.at:.2f}s"
    names = (f"{stem}.jpg" if n == 1 else f"{stem}-{n}.jpg" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        free = next(folder / name for name in names if not os.path.lexists(folder / name))
        free.write_bytes(jpeg(ringed(result.picture, result.reading)))
    except OSError as error:
        raise CameraError(f"Cannot save a picture in {folder}: {cause_of(error)}.") from error
