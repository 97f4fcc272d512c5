"""Packs as TOML files. Reading one only ever builds data."""

import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import ValidationError

from tableside.campaign.errors import CampaignError
from tableside.campaign.packs.faults import Fault, faults_of, line_of
from tableside.campaign.packs.syntax import NotText, text_of, why_not_toml
from tableside.causes import cause_of
from tableside.rules.engine.game import AnyGame
from tableside.rules.engine.pack import Pack
from tableside.rules.engine.words import listed, tidy
from tableside.rules.registry import GAMES, load_game

MOST_BYTES = 1_000_000
MOST_FAULTS = 5


class BadPack(CampaignError):
    pass


def read_pack(path: Path, game: AnyGame | None = None) -> Pack:
    """A pack for `game`, or for whichever game it names."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadPack(f"{path} could not be read: {cause_of(error)}.") from error
    if len(content) > MOST_BYTES:
        raise BadPack(f"{path} is over 1 MB, which is too large to be a pack.")
    try:
        return parse_pack(text_of(content, str(path)), str(path), game)
    except NotText as error:
        raise BadPack(str(error)) from None


def parse_pack(text: str, name: str, game: AnyGame | None = None) -> Pack:
    try:
        fields = tidied(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise BadPack(why_not_toml(text, name, error)) from error
    named = fields.get("game")
    if isinstance(named, str):
        named = fields["game"] = named.lower()
    if not isinstance(named, str) or named not in GAMES:
        games = listed((f'"{id}"' for id in GAMES), "or")
        wrong = "" if named is None else f", not “{str(named)[:40]}”"
        faults = [Fault(("game",), "game", f"a pack must name its game, as {games}{wrong}")]
    elif game and named != game.id:
        cause = f"this is a pack for {GAMES[named].title}, and the campaign plays {game.title}"
        faults = [Fault(("game",), "game", cause)]
    else:
        pack_type = load_game(named).pack_type
        try:
            return pack_type.model_validate(fields)
        except ValidationError as error:
            faults = faults_of(error, fields, pack_type)
    lines = []
    for fault in faults[:MOST_FAULTS]:
        line = line_of(fault.path, fields, text)
        lines.append(f"{name}{f', line {line}' if line else ''}: {fault}")
    if len(faults) > MOST_FAULTS:
        lines.append(f"…and {len(faults) - MOST_FAULTS} more.")
    raise BadPack("\n".join(lines))


def as_toml(pack: Pack) -> str:
    fields = pack.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
    # A line for each number would bury the wording between them.
    return re.sub(
        r"\[\n((?: +-?\d+,\n)+) *\]",
        lambda numbers: f"[{' '.join(numbers[1].split()).rstrip(',')}]",
        tomli_w.dumps(fields, indent=2),
    )


def tidied(value: Any, prose: Collection[str] = (), *, paragraphs: bool = False) -> Any:
    """Every text in it. The fields in `prose` keep their paragraphs."""
    match value:
        case str():
            return tidy(value, paragraphs=paragraphs)
        case list():
            return [tidied(item, prose) for item in value]
        case dict():
            return {tidy(k): tidied(v, prose, paragraphs=k in prose) for k, v in value.items()}
    return value
