"""Loading an adventure into the campaign, and saving its scenes as one."""

from collections.abc import Callable
from functools import partial

from tableside.campaign.errors import CampaignError
from tableside.campaign.preparation.adventure import Adventure, shipped_adventure
from tableside.campaign.preparation.adventure_file import SUFFIX, read_adventure, write_adventure
from tableside.campaign.progress import Cancelled
from tableside.rules.common.prepared.scene import AnyScene
from tableside.rules.engine.model import NAME_LIMIT
from tableside.rules.engine.words import counted, tidy
from tableside.ui.files.dialogs import documents, file_to_read, file_to_write
from tableside.ui.prepare.desk import Desk
from tableside.ui.screens.menu import Choice, Menu
from tableside.ui.screens.waiting import slowly

KIND = "Tableside adventures", SUFFIX.removeprefix(".")


def load(desk: Desk, go: Callable[[int], object]) -> None:
    """`go` is given the place of its first scene."""

    def take(adventure: Adventure) -> None:
        first = len(desk.scenes.statuses)
        if desk.scenes.load(adventure):
            go(first)
            desk.foes.news = (
                f"“{adventure.title}” is loaded: {counted(len(adventure.scenes), 'scene')}."
            )

    def from_file() -> None:
        if path := file_to_read(desk.looks.parent, "Load an adventure", documents(), *KIND):
            try:
                read = partial(read_adventure, path, desk.campaign.game)
                take(slowly(f"Loading {path.name}", read, desk.push))
            except Cancelled:
                desk.foes.news = "Nothing was loaded."
            except CampaignError as error:
                desk.push(Menu("That adventure was not loaded", str(error)))

    choices = [Choice("From a file…", from_file)]
    if ours := shipped_adventure(desk.campaign.game):
        choices.append(Choice(ours.title, partial(take, ours), "comes with Tableside"))
    desk.push(Menu("Load an adventure", "Its scenes go after any that are here.", choices))


def save(desk: Desk, at: int) -> None:
    """`at` is the place of the scene that is open. A choice that repeats another is left out."""
    statuses = desk.scenes.statuses
    ways = {
        "All of them": range(len(statuses)),
        "From this one on": range(at, len(statuses)),
        "Up to this one": range(at + 1),
        "Only this one": [at],
        "Those that are not skipped": [n for n, one in enumerate(statuses) if one != "skipped"],
        "Those that are still to play": [n for n, one in enumerate(statuses) if one == "waiting"],
    }
    choices: dict[tuple[int, ...], Choice] = {}
    for label, places in ways.items():
        write = partial(_write, desk, tuple(map(desk.scenes.scene, places)))
        choice = Choice(label, write, counted(len(places), "scene"))
        choices.setdefault(tuple(places), choice)
    choices.pop((), None)
    if len(choices) == 1:
        _write(desk, (desk.scenes.scene(at),))
    else:
        desk.push(Menu("Which scenes are saved?", "", list(choices.values())))


def _write(desk: Desk, scenes: tuple[AnyScene, ...]) -> None:
    name = desk.campaign.table.name
    if path := file_to_write(desk.looks.parent, "Save the adventure", name, *KIND):
        title = tidy(path.stem)[:NAME_LIMIT].strip() or name
        try:
            if path.suffix.lower() != SUFFIX and path.exists():  # such as the campaign itself
                raise CampaignError(f"“{path.name}” is not an adventure, so it was left as it is.")
            write = partial(write_adventure, path, desk.scenes.as_adventure(title, scenes))
            slowly(f"Saving {path.name}", write, desk.push, unwanted=None)
        except Cancelled:
            desk.foes.news = "Nothing was saved."
        except CampaignError as error:
            desk.push(Menu("The adventure was not saved", str(error)))
        else:
            desk.foes.news = f"Saved, private notes and all, as {path}"
