"""The packs and the help that ship with the app."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from tableside.art import backdrops, fonts
from tableside.rules.engine.game import AnyGame
from tableside.rules.engine.pack import Honour, Pack, Style


@dataclass(frozen=True)
class Topic:
    title: str
    text: str


def _read(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files("tableside_data") / folder / f"{name}.toml").read_text("utf-8"))


def shipped_packs() -> dict[str, Traversable]:
    """By name: each game's id, and after it its variants, such as `risktaker-rescue`."""
    packs = (files("tableside_data") / "packs").iterdir()
    named = {pack.name.removesuffix(".toml"): pack for pack in packs if pack.name.endswith(".toml")}
    return {name: named[name] for name in sorted(named)}


@cache
def builtin_pack(game: AnyGame) -> Pack:
    return game.pack_type.model_validate(_read("packs", game.id))


def variants(game: AnyGame) -> tuple[Pack, ...]:
    """The standard pack, then any others that ship for the game."""
    names = (name for name in shipped_packs() if name.startswith(f"{game.id}-"))
    others = (game.pack_type.model_validate(_read("packs", name)) for name in names)
    return builtin_pack(game), *others


def style_of(game: AnyGame, pack: Pack) -> Style:
    """With nothing left empty, and only art that ships."""
    style, own = pack.style, pack.style.model_dump(exclude_defaults=True)
    if len(own) < len(Style.model_fields):  # or else a launch need not read the standard pack
        style = builtin_pack(game).style.but(**own)
    if (backdrop := style.backdrop.lower()) not in backdrops.TITLES:
        backdrop = backdrops.guess(backdrop)
    return style.but(lettering=fonts.family(style.lettering), backdrop=backdrop)


def honours_of(game: AnyGame, pack: Pack) -> tuple[Honour, ...]:
    return pack.honours or builtin_pack(game).honours


@cache
def help_topics(game: AnyGame) -> dict[str, Topic]:
    """By `Step.topic`: the game's own, in reading order, then those of every game."""
    own, shared = _read("help", game.id), _read("help", "shared")
    topics = own | {key: topic for key, topic in shared.items() if key not in own}
    return {key: Topic(topic["title"], topic["text"].strip()) for key, topic in topics.items()}
