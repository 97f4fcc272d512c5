"""Finding foes wherever they are written down, keeping them, and bringing them in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from tableside.campaign.errors import CampaignError
from tableside.campaign.preparation.library import Library
from tableside.play.controller import Controller
from tableside.play.prepared.scenes import PreparedScenes
from tableside.rules.common.foes import MOST_FOES
from tableside.rules.common.prepared.scene import PreparedFoe
from tableside.rules.common.prepared.steps import BringIn
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Step
from tableside.text.counting import count_and_name, rank, words_of
from tableside.text.search import folded

Source = Literal["library", "prepared", "on the table", "ready-made"]


class Change(NamedTuple):
    """To a foe of the library."""

    before: PreparedFoe | None
    after: PreparedFoe | None
    position: int
    """Where the campaign stood, which tells what came last."""


@dataclass(frozen=True)
class Found:
    foe: PreparedFoe
    source: Source
    count: int = 1

    def mustered(self, *, hidden: bool = False) -> PreparedFoe:
        """Raises `Refusal` for a count that no table could take."""
        if not self.foe.musters:
            return self.foe
        if not 1 <= self.count <= MOST_FOES:
            raise Refusal(f"From 1 to {MOST_FOES} can come at once.")
        return self.foe.but(count=self.count, hidden=hidden)


class FoeFinder:
    """A change to the library gives whether it was made. If not, `message` says why."""

    def __init__(self, scenes: PreparedScenes, controller: Controller) -> None:
        self.scenes, self.foe_type = scenes, scenes.staging.foe_type
        self._campaign = controller.campaign
        self._library = Library(self._campaign.game.id, self.foe_type)
        self._done: list[Change] = []
        self._undone: list[Change] = []
        self._everyone: tuple[object, list[Found]] = None, []
        self.message = self.news = ""

    def picture(self, id: str) -> bytes | None:
        return self._campaign.journal.picture(id) or self._library.picture(id)

    def pictures_of(self, foe: PreparedFoe) -> list[bytes]:
        return [one] if foe.look.picture and (one := self.picture(foe.look.picture)) else []

    # Finding

    def _kept(self) -> tuple[PreparedFoe, ...]:
        try:
            foes = self._library.foes()
        except CampaignError as error:
            self.message = str(error)
            return ()
        self.message = self._library.news() or self.message
        return foes

    def kept(self, name: str) -> PreparedFoe | None:
        return next((foe for foe in self._kept() if folded(foe.name) == folded(name)), None)

    def _written_down(self) -> Iterator[Found]:
        scenes, table = self.scenes, self._campaign.table
        for foe in sorted(self._kept(), key=lambda foe: folded(foe.name)):
            yield Found(foe, "library")
        for at in range(len(scenes.statuses)):
            yield from (Found(foe, "prepared") for foe in scenes.scene(at).foes)
        yield from (Found(foe, "on the table") for foe in scenes.staging.on_table(table))
        yield from (Found(foe, "ready-made") for foe in self.foe_type.ready_made(table.pack))

    def everyone(self) -> list[Found]:
        """A name stands once for each set of numbers that goes by it. The pack's give way."""
        if self._everyone[0] != (now := (self._kept(), self.scenes.client.question)):
            self._everyone = now, self._gathered()
        return self._everyone[1]

    def _gathered(self) -> list[Found]:
        names: set[str] = set()
        found: dict[tuple[str, str], Found] = {}
        for one in self._written_down() if self.scenes.client.role.runs_the_game else ():
            name, summary = folded(one.foe.name), one.foe.summary(self.scenes.pack)
            copy = one.source == "on the table" and (name.rstrip("0123456789 "), summary) in found
            if not (copy or (one.source == "ready-made" and name in names)):
                found.setdefault((name, summary), one)
                names.add(name)
        return list(found.values())

    # The library

    def keep(self, old: PreparedFoe | None, new: PreparedFoe | None, picture: bytes = b"") -> bool:
        """In place of `old`. `picture` is for a look that nobody has stored yet."""
        if old == (new := new and new.alone()):
            return True
        if kept := self._changed(old, new, picture):
            self._done.append(Change(old, new, self._campaign.head))
            self._undone.clear()
        return kept

    def _changed(self, old: PreparedFoe | None, new: PreparedFoe | None, picture: bytes) -> bool:
        pictures = [picture] if picture else self.pictures_of(new) if new else []
        try:
            self._library.change(old.name if old else "", new, *pictures)
        except CampaignError as error:
            self.message = str(error)
            return False
        self.message = self._library.news()
        return True

    def keep_copy(self, foe: PreparedFoe) -> bool:
        """In place of any that has its name."""
        old = self.kept(foe.name)
        if kept := self.keep(old, foe):
            where = " in place of the old one" if old not in (None, foe.alone()) else ""
            self.news = f"{foe.name} is in the library{where}."
        return kept

    def is_next(self, *, redo: bool) -> bool:
        """Whether the change to undo or redo is the library's, and not the campaign's."""
        changes = self._undone if redo else self._done
        return bool(changes) and changes[-1].position == self._campaign.head

    def take_back(self, *, redo: bool = False) -> PreparedFoe | None:
        """Undo or redo a change to the library, and give the foe as it now is."""
        source, target = (self._undone, self._done) if redo else (self._done, self._undone)
        if not source:
            self.news = f"There is nothing to {'redo' if redo else 'undo'} in the library."
        elif self._changed(source[-1].after, source[-1].before, b""):
            before, after, _ = source.pop()
            target.append(Change(after, before, self._campaign.head))
            self.news = f"{'Redid' if redo else 'Undid'}: a change to the library"
            return before
        return None

    # The table

    def bring_in(self, found: Found, *, hidden: bool = False) -> bool:
        def step() -> Step[Any]:
            foe = found.mustered(hidden=hidden)
            self._campaign.shelve(pictures=self.pictures_of(foe))
            return BringIn(game=self._campaign.game.id, foe=foe.model_dump(mode="json"))

        return self.scenes.client.begin_made(step)


def search(text: str, everyone: list[Found]) -> list[Found]:
    """The best first. A number is part of the name of whoever has it there: Ten Thousand Bees."""
    count, name = count_and_name(text)
    whole, wanted = words_of(text), words_of(name)
    ranked = []
    for one in everyone:
        numbered = wanted and whole != wanted and rank(whole, one.foe.name) in (0, 1, 2)
        if numbered and words_of(one.foe.name)[0] == whole[0]:
            ranked.append((0 if one.source != "on the table" else 4, one))
        elif (place := rank(wanted, one.foe.name)) is not None:
            ranked.append((place, Found(one.foe, one.source, count if one.foe.musters else 1)))
    return [one for _, one in sorted(ranked, key=lambda pair: pair[0])]
