"""Whole packs: the ready-made ones, and TOML files in and out."""

from collections.abc import Callable
from functools import partial

from tableside.campaign.errors import CampaignError
from tableside.campaign.exports.saving import save_export
from tableside.campaign.packs.builtin import variants
from tableside.campaign.packs.files import as_toml, read_pack
from tableside.rules.engine.game import AnyGame
from tableside.rules.engine.pack import Pack
from tableside.ui.files.dialogs import documents, file_to_read, file_to_write
from tableside.ui.screens.menu import Choice, Menu
from tableside.ui.screens.page import Page

Use = Callable[[Pack], object]


def choose_ready_made(page: Page, game: AnyGame, use: Use) -> None:
    choices = [Choice(pack.title, partial(use, pack), pack.blurb) for pack in variants(game)]
    text = "It takes the place of this pack. Undo brings yours back."
    page.context.push(Menu("Ready-made packs", text, choices))


def import_pack(page: Page, game: AnyGame, use: Use) -> None:
    if path := file_to_read(page, "Import a pack", documents(), "Packs", "toml"):
        try:
            use(read_pack(path, game))
        except CampaignError as error:
            page.say(f"{error}\nNothing was changed.")


def export_pack(page: Page, pack: Pack, *, held_back: bool) -> None:
    if path := file_to_write(page, "Export the pack", pack.title, "Packs", "toml"):
        try:
            save_export(path, as_toml(pack).encode())
        except CampaignError as error:
            page.say(str(error))
        else:
            if held_back:
                page.say(f"Saved as {path}, without the change that is not in play yet.")
            else:
                page.say(f"Saved as {path}", "good")
