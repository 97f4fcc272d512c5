"""An adventure as one file: a zip of its script, as JSON, and its pictures.

Nothing in one is unpacked to the disk or run, and no more of it is read than its limits allow.
"""

import io
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tableside.art.photos import PhotoError
from tableside.art.pictures import check_fitted, without_metadata
from tableside.campaign.errors import CampaignError, CannotSave, TooNew
from tableside.campaign.file.places import write_over
from tableside.campaign.file.schema import content_hash
from tableside.campaign.packs.faults import faults_of
from tableside.campaign.packs.files import tidied
from tableside.campaign.packs.shape import name_of
from tableside.campaign.packs.syntax import NotText, text_of, why_not_json
from tableside.campaign.preparation.adventure import FORMAT, Adventure, script_type
from tableside.campaign.progress import in_stage
from tableside.causes import cause_of
from tableside.rules.common.prepared.scene import AnyScene
from tableside.rules.engine.game import AnyGame
from tableside.rules.engine.words import tidy
from tableside.rules.registry import GAMES

SUFFIX = ".adventure"
SCRIPT = "adventure.json"
MOST_BYTES = 64_000_000
"""Of the file, and of all that it holds."""
MOST_SCRIPT_BYTES = 4_000_000
MOST_VALUES = 100_000
MOST_PICTURES = 400
MOST_FAULTS = 3

_SCRIPT = re.compile(rf"(?P<folder>[^/.][^/]*/|){re.escape(SCRIPT)}", re.IGNORECASE)
_PICTURE = re.compile(r"pictures/([^/]{1,95}\.(?:jpe?g|png))", re.IGNORECASE)
_CLUTTER = re.compile(r".*/|__MACOSX/.*|(.*/)?(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)")
"""Folders, and what a Mac or Windows adds when one is zipped by hand."""
_NAMED_IN_UTF8 = 0x800
_BROKEN_ZIP = zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError


class BadAdventure(CampaignError):
    pass


class _Fault(Exception):
    """Its text follows the file's name."""


def write_adventure(path: Path, adventure: Adventure) -> None:
    """It replaces any file there, once it is whole. What could not be loaded is not written."""
    pictures = adventure.pictures
    names = {id: f"{id}.{'png' if one[1:4] == b'PNG' else 'jpg'}" for id, one in pictures.items()}
    scenes = (scene.with_pictures(lambda id: names.get(id, "")) for scene in adventure.scenes)
    fields = {"format": FORMAT, "game": adventure.game, "title": adventure.title}
    fields["scenes"] = [scene.model_dump(mode="json") for scene in scenes]
    script, file = json.dumps(fields, ensure_ascii=False, indent=1).encode(), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(SCRIPT, script, zipfile.ZIP_DEFLATED)
        for id, picture in pictures.items():
            archive.writestr(f"pictures/{names[id]}", picture)
    try:
        _fields_of(_members(file.getvalue())[SCRIPT])
    except _Fault as fault:
        raise CannotSave(f"“{path.name}” was not written, because it {fault}") from None
    write_over(path, file.getvalue())


def read_adventure(path: Path, game: AnyGame) -> Adventure:
    """Raises `CampaignError`, which names the file and its fault."""
    try:
        if path.exists() and not path.is_file():
            raise _Fault(f"is not a file. Choose one that ends in {SUFFIX}.")
        with path.open("rb") as file:
            members = _members(file.read(MOST_BYTES + 1))
        fields = _fields_of(members.pop(SCRIPT))
        if isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
            raise TooNew(path)
        return _adventure(fields, members, game)
    except OSError as error:
        raise BadAdventure(f"“{path.name}” could not be read: {cause_of(error)}.") from error
    except _Fault as fault:
        raise BadAdventure(f"“{path.name}” {fault} Nothing was loaded.") from None


def _members(content: bytes) -> dict[str, bytes]:
    """The script, and the pictures by their own names."""
    if len(content) > MOST_BYTES:
        raise _Fault(f"is over {MOST_BYTES // 10**6} MB, the most for an adventure.")
    if not content.startswith(b"PK"):
        raise _Fault("is not a Tableside adventure: it is some other kind of file.")
    too_many = _Fault(f"holds over {MOST_PICTURES} pictures, the most for an adventure.")
    if content.count(b"PK\1\2") > 3 * MOST_PICTURES:  # a list of millions takes long to read
        raise too_many
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            listed = _listed(archive)
            if len(listed) > MOST_PICTURES + 1:
                raise too_many
            return {name: _unpacked(archive, member) for name, member in listed.items()}
    except _BROKEN_ZIP:
        raise _Fault("is damaged, or was cut short.") from None


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.orig_filename
    if not member.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # a Mac writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return tidy(name[:500].replace("\\", "/"))


def _listed(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    named = [(_name_of(member), member) for member in archive.infolist()]
    named = [(whole, member) for whole, member in named if not _CLUTTER.fullmatch(whole)]
    if not (script := next(filter(None, (_SCRIPT.fullmatch(whole) for whole, _ in named)), None)):
        if near := next((whole for whole, _ in named if SCRIPT in whole.lower()), None):
            raise _Fault(f"has no {SCRIPT} at its top, only “{near[:80]}”.")
        raise _Fault(f"is not a Tableside adventure: it has no {SCRIPT}.")
    listed = {}
    for whole, member in named:
        picture = _PICTURE.fullmatch(whole.removeprefix(script["folder"]))
        name = picture[1] if picture else SCRIPT
        if not picture and whole != script[0]:
            raise _Fault(
                f"holds “{whole[:80]}”, which has no place in an adventure. "
                f"It may hold only {SCRIPT}, and JPEGs and PNGs in “pictures”."
            )
        if name in listed:
            raise _Fault(f"holds “{name}” twice.")
        if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise _Fault(f"has “{name}” under a password or an unusual compression.")
        listed[name] = member
    if listed[SCRIPT].file_size > MOST_SCRIPT_BYTES:
        raise _Fault(
            f"has over {MOST_SCRIPT_BYTES // 10**6} MB of text, the most for an adventure."
        )
    if sum(member.file_size for member in listed.values()) > MOST_BYTES:
        raise _Fault(f"unpacks to over {MOST_BYTES // 10**6} MB, the most for an adventure.")
    return listed


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """A plain `read` would inflate all there is before it found that the stated size is false."""
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two fields, and lose the first without a word."""
    if len(fields := dict(pairs)) < len(pairs):
        [(twice, _)] = Counter(key for key, _ in pairs).most_common(1)
        key, owner = tidy(twice[:40]), tidy(name_of(fields)[:40])
        raise _Fault(f"gives “{key}” twice for “{owner}”, in {SCRIPT}.")
    return fields


def _fields_of(script: bytes) -> dict[str, Any]:
    try:
        fields = json.loads(text := text_of(script, SCRIPT), object_pairs_hook=_each_once)
        if not isinstance(fields, dict):
            raise _Fault(f"is not a Tableside adventure: its {SCRIPT} is something else.")
        values: list[Any] = [fields]
        for value in values:
            if isinstance(value, dict | list):
                values += value.values() if isinstance(value, dict) else value
            if len(values) > MOST_VALUES:
                raise _Fault(f"has over {MOST_VALUES:,} values, the most for an adventure.")
        return dict(tidied(fields, ("text", "notes")))
    except NotText as error:
        raise _Fault(f"has a fault in {error}") from None
    except json.JSONDecodeError as error:
        raise _Fault(f"has a fault in {why_not_json(text, SCRIPT, error)}") from None
    except (ValueError, RecursionError):
        raise _Fault(f"is damaged: its {SCRIPT} is not UTF-8 JSON.") from None


def _adventure(fields: dict[str, Any], pictures: dict[str, bytes], game: AnyGame) -> Adventure:
    if "game" in fields:
        fields["game"] = str(fields["game"]).lower()
    if (named := fields.get("game", game.id)) != game.id:
        other = GAMES[named].title if named in GAMES else f"a game called “{named[:40]}”"
        raise _Fault(f"is an adventure for {other}, and this campaign plays {game.title}.")
    try:
        script = script_type(game).model_validate(fields)
    except ValidationError as error:
        faults = faults_of(error, fields, script_type(game), "an adventure")[:MOST_FAULTS]
        raise _Fault(f"has a fault in {SCRIPT}. {' '.join(map(str, faults))}") from None
    files = _picture_files(script.scenes, pictures)
    shown = {file: pictures[file] for file in files.values()}
    try:
        check_fitted(shown)
        kept = {
            file: without_metadata(shown[file], f"“{file}”")
            for file in in_stage("Taking in the pictures", shown)
        }
    except PhotoError as error:
        raise _Fault(f"has a bad picture: {error}") from None
    ids = {file: content_hash(picture) for file, picture in kept.items()}
    scenes = tuple(scene.with_pictures(lambda name: ids[files[name]]) for scene in script.scenes)
    return Adventure(game.id, script.title, scenes, {ids[file]: kept[file] for file in kept})


def _picture_files(scenes: Iterable[AnyScene], files: Collection[str]) -> dict[str, str]:
    """The file for each name that a scene uses. Windows and Macs tell no capitals apart."""
    known = {file.casefold(): file for file in files} | {file: file for file in files}
    found = {}
    for scene in scenes:
        for name in sorted(scene.pictures):
            own = name.removeprefix("pictures/")
            if not (file := known.get(own) or known.get(own.casefold())):
                raise _Fault(f"lacks the picture “{name}”, which “{scene.title}” shows.")
            found[name] = file
    return found
