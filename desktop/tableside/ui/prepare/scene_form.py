"""One prepared scene, laid out to be filled in."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from tableside.campaign.file.schema import content_hash
from tableside.play.prepared.foes import Found
from tableside.play.wearers import Wearer
from tableside.rules.common.prepared.blanks import Blank, Value, blanks_of, filled_in
from tableside.rules.common.prepared.scene import AnyScene, PreparedClock, PreparedHandout
from tableside.rules.engine.look import Look
from tableside.rules.engine.view import Face
from tableside.ui.actions import PASTE
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Field, Pieces, heading
from tableside.ui.canvas.pieces.artwork import Artwork
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.pieces.headline import Title
from tableside.ui.canvas.pieces.rows import TALL_ROW, Button, ListRow
from tableside.ui.prepare.desk import Desk
from tableside.ui.prepare.foe_list import FoeList
from tableside.ui.prepare.form import Form, Stop
from tableside.ui.prepare.pictures import Thumbnail
from tableside.ui.prepare.records import (
    CLOCK_EMBLEM,
    HANDOUT_EMBLEM,
    ClockRecord,
    HandoutRecord,
    Part,
    PartOfScene,
    SceneFoe,
    face_of,
)

RECORDS: dict[Part, Any] = {"foes": SceneFoe, "handouts": HandoutRecord, "clocks": ClockRecord}
HINTS = {
    "text": "What everyone sees and hears as the scene opens.",
    "notes": "What is really going on. The table never sees this.",
}
ADD_ROW = 52
NOWHERE = Box(0, 0, 0, 0)


class SceneForm:
    def __init__(self, desk: Desk, at: Callable[[], int | None]) -> None:
        """`at` gives the scene's place in the list, if there is one."""
        self._desk, self._place = desk, at
        self.form = Form(desk, self._stops, lambda: self._scene.title)

    @property
    def _at(self) -> int:
        return self._place() or 0

    @property
    def _scene(self) -> AnyScene:
        return self._desk.scenes.scene(self._at)

    @property
    def backdrop(self) -> Face:
        return self._desk.seen(Face(self._scene.title, "scene", look=self._scene.backdrop))

    def _fill(self, blank: Blank, value: Value) -> bool:
        return self._desk.scenes.put(self._at, filled_in(self._scene, blank, value))

    def _wear(self, look: Look, *pictures: bytes) -> None:
        if self.form.keep():
            self._desk.scenes.put(self._at, self._scene.but(backdrop=look), pictures)

    def give_backdrop(self, picture: bytes) -> None:
        self._wear(Look(picture=content_hash(picture)), picture)

    def _choose_backdrop(self) -> None:
        desk = self._desk
        desk.looks.choose(desk.foes.picture, Wearer(self.backdrop), self._wear, self.give_backdrop)

    def _add(self, part: PartOfScene, typed: str = "") -> None:
        def take(found: Found, hidden: bool) -> bool:
            foe = found.mustered(hidden=hidden)
            return part.add(foe, self._desk.foes.pictures_of(foe))

        if part.part == "foes":
            self._desk.push(FoeList(self._desk, "Add", take, typed))
            return
        at = len(part.items)
        handout, clock = PreparedHandout(name="A handout"), PreparedClock(name="Time runs out")
        if part.add(handout if part.part == "handouts" else clock):
            self._open(part, at)

    def _open(self, part: PartOfScene, at: int) -> None:
        self._desk.push(RECORDS[part.part](part, at))

    def _remove(self, part: PartOfScene, at: int) -> None:
        if part.replace(at, []) and at >= len(part.items):
            self.form.point(f"add {part.part}")

    def _caps(self, part: PartOfScene, at: int) -> Iterator[Cap]:
        one = part.items[at]

        def change(name: str, by: int) -> bool:
            (blank,) = blanks_of(one, name)
            value = int(blank.value) + by if by else not blank.value
            return part.replace(at, [filled_in(one, blank, value)])

        yield Cap("Enter", "Change", partial(self._open, part, at), main=True)
        musters = part.part == "foes" and one.musters
        if counted := "count" if musters else "segments" if part.part == "clocks" else "":
            yield Cap("−", "Fewer", partial(change, counted, -1))
            yield Cap("+", "More", partial(change, counted, 1))
        if musters:
            yield Cap("H", "In sight" if one.hidden else "Hidden", partial(change, "hidden", 0))
        yield Cap("Del", "Remove", partial(self._remove, part, at))

    def _row(self, part: Part, one: Any) -> ListRow:
        desk, row = self._desk, ListRow(NOWHERE._replace(h=TALL_ROW), "", one.name)
        if part == "clocks":
            detail = f"A clock of {one.segments}" + (", which stays" if one.stays else "")
            return replace(row, detail=detail, art=Artwork(CLOCK_EMBLEM))
        if part == "handouts":
            detail = "A handout, shown" if desk.scenes.is_shown(one) else "A handout"
            return replace(row, detail=detail, art=Artwork(HANDOUT_EMBLEM))
        label = one.name if one.count == 1 else f"{one.count} × {one.name}"
        label, detail = f"{label}, hidden" if one.hidden else label, one.summary(desk.scenes.pack)
        return replace(row, label=label, detail=detail, art=desk.art(face_of(one)), disc="foe_disc")

    def _things(self) -> Iterator[tuple[Stop, Callable[[], ListRow]]]:
        nouns = f"{self._desk.foes.foe_type.noun}s", "a handout", "a clock"
        for name, noun in zip(RECORDS, nouns, strict=True):
            part = PartOfScene(self._desk, self._at, name)
            for at, one in enumerate(part.items):
                stop = Stop(f"{name} {at}", one.name, caps=list(self._caps(part, at)))
                yield stop, partial(self._row, name, one)
            add = Cap("Enter", f"Add {noun}", partial(self._add, part), main=True)
            row = partial(ListRow, NOWHERE._replace(h=ADD_ROW), "", f"+ {add.label}")
            yield Stop(f"add {name}", add.label, caps=[add]), row

    def _stops(self) -> list[Stop]:
        if self._place() is None:
            return []
        blanks = blanks_of(self._scene, "title", "text", "notes")
        choose = Cap("Enter", "Choose the backdrop", self._choose_backdrop, main=True)
        return [
            *(Stop.of(blank, self._fill) for blank in blanks),
            *(stop for stop, _ in self._things()),
            Stop("backdrop", choose.label, caps=[choose]),
        ]

    def pieces(self, box: Box, status: str) -> Pieces:
        form, (title, text, notes, *_, backdrop) = self.form, self._stops()
        top, box = box.cut_top(min(150, box.h * 0.2), 14)
        picture, top = top.cut_right(top.h * 16 / 9, 24)
        line, name = top.centred(top.w, 106).cut_top(36, 2)
        art, here = self._desk.art(self.backdrop), form.at == backdrop.id
        pieces: Pieces = [
            heading(line, status),
            Thumbnail(picture, art, backdrop.label, here, click=form.clicked(backdrop)),
        ]
        if form.at == title.id:
            pieces += form.field(title, name, 36)
        else:
            pieces.append(Title(name, self._scene.title, 58, "gold", click=form.clicked(title)))
        things, words = box.cut_right(box.w * 0.4, 28)
        read, private = (300 + len(one) for one in (self._scene.text, self._scene.notes))
        share = min(0.65, max(0.35, read / (read + private)))
        for stop, cell in zip((text, notes), words.cut_top(words.h * share, 10), strict=True):
            label, field = cell.cut_top(38)
            pieces += [heading(label, stop.label), *form.field(stop, field, 24, HINTS[stop.id])]
        label, things = things.cut_top(38)
        return [*pieces, heading(label.inset(12, 0), "In this scene"), *self._thing_pieces(things)]

    def _foe_field(self, stop: Stop, box: Box) -> Field:
        """Typing opens the list. A key would not say which letter it was, on every layout."""
        add = partial(self._add, PartOfScene(self._desk, self._at, "foes"))
        passes = frozenset({"Left", PASTE})
        return Field(box, stop.label, "", f"+ {stop.label}", 24, add, passes=passes)

    def _thing_pieces(self, box: Box) -> Pieces:
        """The page that holds whatever is pointed at."""
        form, pages = self.form, list[list[tuple[Stop, ListRow]]]([[]])
        rows = [(stop, row()) for stop, row in self._things()]
        more, rest = box.cut_bottom(ADD_ROW - 6)
        whole = rest = box if sum(row.box.h for _, row in rows) <= box.h else rest
        for stop, row in rows:
            if row.box.h > rest.h and pages[-1]:
                pages.append([])
                rest = whole
            cell, rest = rest.cut_top(row.box.h)
            row = replace(row, box=cell, pointed=stop.id == form.at, click=form.clicked(stop))
            pages[-1].append((stop, row))
        at = next((n for n, page in enumerate(pages) if any(row.pointed for _, row in page)), 0)
        pieces: Pieces = [
            self._foe_field(stop, row.box) if stop.id == form.at == "add foes" else row
            for stop, row in pages[at]
        ]
        if len(pages) > 1:
            following = partial(form.point, pages[(at + 1) % len(pages)][0][0].id)
            label = f"Page {at + 1} of {len(pages)}"
            pieces.append(Button(more, label, size=24, click=following))
        return pieces
