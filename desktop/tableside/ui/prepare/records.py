"""The forms for a foe, a handout and a clock."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Literal

from tableside.campaign.file.schema import content_hash
from tableside.play.wearers import Wearer
from tableside.rules.common.prepared.blanks import Blank, blanks_of, filled_in
from tableside.rules.common.prepared.scene import PreparedClock, PreparedFoe, PreparedHandout
from tableside.rules.engine.look import Look
from tableside.rules.engine.table import M
from tableside.rules.engine.view import Face
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Act, Pieces
from tableside.ui.canvas.pieces.artwork import Artwork, Emblem, Portrait
from tableside.ui.looks.own_pictures import PicturePlace
from tableside.ui.prepare.desk import Desk
from tableside.ui.prepare.pictures import ClockFace, Thumbnail
from tableside.ui.prepare.record import Record

Part = Literal["foes", "handouts", "clocks"]
HANDOUT_EMBLEM, CLOCK_EMBLEM = "scroll-unfurled", "sands-of-time"


def face_of(foe: PreparedFoe) -> Face:
    return Face(foe.name, "foe" if foe.musters else "trouble", look=foe.look)


@dataclass(frozen=True)
class PartOfScene:
    """A scene's foes, its handouts or its clocks."""

    desk: Desk
    scene: int
    part: Part

    @property
    def items(self) -> list[Any]:
        scenes = self.desk.scenes
        there = self.scene < len(scenes.statuses)
        return list(getattr(scenes.scene(self.scene), self.part)) if there else []

    def replace(self, at: int, new: list[Any], pictures: list[bytes] | None = None) -> bool:
        """The item there, by none, one or more. Raises `Refusal`."""
        items, scenes = self.items, self.desk.scenes
        items[at : at + 1] = new
        blank = Blank((self.part,), "This scene", "")
        scene = filled_in(scenes.scene(self.scene), blank, tuple(items))
        return scenes.put(self.scene, scene, pictures or ())

    def add(self, one: Any, pictures: list[bytes] | None = None) -> bool:
        return self.replace(len(self.items), [one], pictures)


class InScene(Record[M], Generic[M]):
    def __init__(self, part: PartOfScene, at: int) -> None:
        self._part, self._at = part, at
        super().__init__(part.desk)

    def get(self) -> M | None:
        return next(iter(self._part.items[self._at :]), None)

    def put(self, one: M, picture: bytes = b"") -> bool:
        return self._part.replace(self._at, [one], [picture] if picture else [])

    def _remove(self) -> None:
        if self._part.replace(self._at, []):
            self.close()

    def actions(self, one: M) -> dict[str, Act]:
        return {"Remove from the scene": self._remove}


class FoeRecord(Record[PreparedFoe]):
    def blanks(self, one: PreparedFoe) -> list[Blank]:
        notes = blanks_of(one, "notes") if one.musters else []
        return [*blanks_of(one, "name"), *one.blanks(self.desk.scenes.pack), *notes]

    def _wear(self, look: Look, picture: bytes = b"") -> None:
        if self._form.keep() and (foe := self.get()):
            self.put(foe.but(look=look), picture)

    def _give(self, picture: bytes) -> None:
        self._wear(Look(picture=content_hash(picture)), picture)

    def picture_place(self) -> PicturePlace:
        return PicturePlace("portrait", self._give)

    def actions(self, one: PreparedFoe) -> dict[str, Act]:
        desk, wearer = self.desk, Wearer(self.desk.seen(face_of(one)))
        choose = partial(desk.looks.choose, desk.foes.picture, wearer, self._wear, self._give)
        return {"Choose a face…": choose}

    def picture(self, one: PreparedFoe, box: Box) -> Pieces:
        return [Portrait(box, self.desk.art(face_of(one)), "foe_disc")]


class SceneFoe(InScene[PreparedFoe], FoeRecord):
    title = "In this scene"

    def blanks(self, one: PreparedFoe) -> list[Blank]:
        name, *rest = super().blanks(one)
        return [name, *(blanks_of(one, "count", "hidden") if one.musters else ()), *rest]

    def actions(self, one: PreparedFoe) -> dict[str, Act]:
        keep = {"Keep in the library": partial(self.desk.foes.keep_copy, one)}
        return FoeRecord.actions(self, one) | keep | super().actions(one)


class LibraryFoe(FoeRecord):
    title = "In the library"

    def __init__(self, desk: Desk, foe: PreparedFoe, renamed: Callable[[str], object]) -> None:
        self._name, self._renamed = foe.name, renamed
        super().__init__(desk)

    def get(self) -> PreparedFoe | None:
        return self.desk.foes.kept(self._name)

    def put(self, one: PreparedFoe, picture: bytes = b"") -> bool:
        if kept := self.desk.foes.keep(self.get(), one, picture):
            self._follow(one)
        return kept

    def _follow(self, foe: PreparedFoe | None) -> None:
        if foe and foe.name != self._name:
            self._name = foe.name
            self._renamed(foe.name)

    def take_back(self, *, redo: bool) -> None:
        self._follow(self.desk.foes.take_back(redo=redo))


class HandoutRecord(InScene[PreparedHandout]):
    title = "A handout"

    def blanks(self, one: PreparedHandout) -> list[Blank]:
        return blanks_of(one, "name", "text")

    def _give(self, picture: bytes) -> None:
        if self._form.keep() and (handout := self.get()):
            self.put(handout.but(picture=content_hash(picture) if picture else ""), picture)

    def picture_place(self) -> PicturePlace:
        return PicturePlace("handout", self._give)

    def _show(self, handout: PreparedHandout) -> None:
        if self.desk.scenes.show(handout):
            self.desk.to_table()

    def actions(self, one: PreparedHandout) -> dict[str, Act]:
        actions: dict[str, Act] = {
            "Choose a picture…": partial(self.desk.looks.pick_file, self.picture_place())
        }
        if one.picture:
            actions["No picture"] = partial(self._give, b"")
        return actions | {"Show it to the table": partial(self._show, one)} | super().actions(one)

    def picture(self, one: PreparedHandout, box: Box) -> Pieces:
        if not one.picture:
            return [Emblem(box.inset(40), HANDOUT_EMBLEM, "faint")]
        art = Artwork("", one.picture, self.desk.foes.picture(one.picture) or b"")
        return [Thumbnail(box, art, "Its picture", cropped=False)]


class ClockRecord(InScene[PreparedClock]):
    title = "A clock"

    def blanks(self, one: PreparedClock) -> list[Blank]:
        return blanks_of(one, "name", "segments", "stays")

    def picture(self, one: PreparedClock, box: Box) -> Pieces:
        return [ClockFace(box.centred(box.h - 60, box.h - 60), one.segments)]
