"""`tableside pack`: print a built-in pack, or check one of the group's own."""

from itertools import islice
from pathlib import Path

from tableside.campaign.errors import CannotSave
from tableside.campaign.file.places import write_new
from tableside.campaign.packs.builtin import builtin_pack, shipped_packs
from tableside.campaign.packs.files import BadPack, read_pack
from tableside.campaign.packs.shape import shape_of
from tableside.campaign.packs.unknown_art import unknown_art
from tableside.commands.printing import complain, write_out
from tableside.rules.engine.words import listed
from tableside.rules.registry import load_game

MOST_UNKNOWN = 20


def export(name: str, output: Path | None) -> int:
    packs = shipped_packs()
    if name not in packs:
        complain(f"There is no built-in pack “{name}”. Choose {listed(packs, 'or')}.")
        return 2
    if output is None:
        return write_out(packs[name].read_bytes())
    try:
        write_new(output, packs[name].read_bytes())
    except CannotSave as error:
        return complain(str(error))
    return 0


def check(file: Path) -> int:
    try:
        pack = read_pack(file)
    except BadPack as error:
        return complain(str(error))
    game = load_game(pack.game)
    lines, changed = [f"“{pack.title}” is a good pack for {game.title}."], []
    for key, shape in shape_of(game.pack_type).fields.items():
        if shape.kind in ("list", "table"):
            lines.append(f"{len(getattr(pack, key)):5}  {shape.label}")
        if getattr(pack, key) != getattr(builtin_pack(game), key):
            changed.append(shape.label)
    lines.append(
        f"It differs from the built-in pack in: {', '.join(changed)}."
        if changed
        else "It is the same as the built-in pack."
    )
    lines += islice(unknown_art(pack), MOST_UNKNOWN)
    return write_out("\n".join([*lines, ""]).encode())
