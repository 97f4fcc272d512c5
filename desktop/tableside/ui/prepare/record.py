"""One foe, handout or clock, as a form."""

from collections.abc import Iterator
from functools import partial
from typing import Generic

from tableside.play.keys import BACK, Key, page_step
from tableside.rules.common.prepared.blanks import Blank, Value, filled_in
from tableside.rules.engine.table import M
from tableside.ui.actions import action_for
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Act, Pieces, Slab, Words
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.pieces.rows import Button
from tableside.ui.looks.own_pictures import PicturePlace
from tableside.ui.prepare.desk import Desk, Private
from tableside.ui.prepare.form import Form, Stop

ROW, LABELLED, GAP = 54, 94, 8
LEAST_PROSE = 150


class Record(Private, Generic[M]):
    """Each change is kept as it is made."""

    title = ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._form = Form(desk, self._stops, lambda: str(getattr(self.get(), "name", "")))
        self._firsts: list[str] = []
        self._page = 0
        self._form.step(0)

    def get(self) -> M | None:
        """None once it is gone, as after an undo."""
        raise NotImplementedError

    def put(self, one: M, picture: bytes = b"") -> bool:
        raise NotImplementedError

    def blanks(self, one: M) -> list[Blank]:
        raise NotImplementedError

    def actions(self, one: M) -> dict[str, Act]:
        """Beneath its picture, by label."""
        return {}

    def picture(self, one: M, box: Box) -> Pieces:
        raise NotImplementedError

    def picture_place(self) -> PicturePlace | None:
        return None

    def take_back(self, *, redo: bool) -> None:
        self.desk.take_back(redo=redo)

    def _fill(self, blank: Blank, value: Value) -> bool:
        one = self.get()
        return one is None or value == blank.value or self.put(filled_in(one, blank, value))

    def _act(self, label: str) -> object:
        """Looked up afresh, since leaving a blank may just have changed the thing."""
        return (one := self.get()) and self.actions(one).get(label, bool)()

    def _stops(self) -> list[Stop]:
        done = Stop("done", "Done", caps=[Cap("Enter", "Done", self._done, main=True)])
        if not (one := self.get()):
            return [done]
        actions = (
            Stop(label, label, caps=[Cap("Enter", label, partial(self._act, label), main=True)])
            for label in self.actions(one)
        )
        return [*(Stop.of(blank, self._fill) for blank in self.blanks(one)), done, *actions]

    def _done(self) -> None:
        if self._form.leave():
            self.close()

    def closing(self) -> None:
        self._form.keep()

    def _turn_page(self, by: int = 1) -> None:
        if self._firsts:
            self._form.point(self._firsts[(self._page + by) % len(self._firsts)])

    def pointed(self) -> str:
        return f"{self.title}: {stop.label}." if (stop := self._form.stop) else self.title

    def take(self, key: Key) -> bool:
        if self._form.takes_sign(key):
            return True
        if key in BACK:
            self._done()
        elif key not in ("Left", "Right") and (by := page_step(key)):
            self._turn_page(by)
        elif (action := action_for(key)) and action.id in ("undo", "redo"):
            self._form.then(partial(self.take_back, redo=action.id == "redo"))()
        else:
            return self._form.press(key) or len(key) == 1 or not self._form.keep()
        return True

    def uncovered_pieces(self, room: Box) -> Pieces:
        form, one, stops = self._form, self.get(), self._stops()
        caps = [*form.caps(), Cap("Tab", "Move on"), Cap("Esc", "Done", self._done)]
        paper = self.framed(room, "", caps)[1]
        paper = paper.centred(min(paper.w, 1560), paper.h)
        side, main = paper.inset(34, 24).cut_left(min(380, paper.w * 0.26), 44)
        hint, main = main.cut_bottom(32, 4)
        pages = list(_pages([stop for stop in stops if stop.blank], main))
        self._firsts = [page[0][0].id for page in pages]
        here = (n for n, page in enumerate(pages) if any(s.id == form.at for s, _ in page))
        self._page = next(here, min(self._page, len(pages) - 1))
        if len(pages) > 1:
            caps.append(Cap("PgDn", f"Page {self._page + 1} of {len(pages)}", self._turn_page))
        pieces = [Slab(paper, "glass", 22, "rule"), *self.framed(room, self.title, caps)[0]]
        picture, side = side.cut_top(min(side.w, side.h * 0.5), 20)
        if one:
            pieces += self.picture(one, picture)
            pieces += (piece for stop, box in pages[self._page] for piece in form.row(stop, box))
        else:
            pieces.append(Words(main, "It is no longer there.", 28, "quiet"))
        if (stop := form.stop) and stop.blank and not isinstance(stop.blank.value, str):
            pieces.append(Words(hint, stop.blank.note, ink="quiet"))
        actions = [stop for stop in stops if not stop.blank]
        for stop, cell in zip(actions, side.rows(ROW + 2, len(actions)), strict=True):
            cell = cell.inset(0, 4)
            pieces.append(Button(cell, stop.label, size=24, click=form.clicked(stop)))
            if stop.id == form.at:
                pieces.append(Slab(cell, "", 10, "gold", 3))
        return pieces


def _pages(stops: list[Stop], box: Box) -> Iterator[list[tuple[Stop, Box]]]:
    """Numbers and ticks go two abreast where there is room. Prose takes what is left."""
    page: list[tuple[Stop, Box]] = []
    rest, beside = box, None
    for stop in stops:
        assert stop.blank
        wide = isinstance(stop.blank.value, str)
        if beside and not wide:
            page.append((stop, beside))
            beside = None
            continue
        height = LEAST_PROSE if stop.blank.prose else LABELLED if wide else ROW
        if page and height > rest.h:
            yield page
            page, rest = [], box
        cell, rest = rest.cut_top(rest.h if stop.blank.prose else height, GAP)
        cell, beside = (cell, None) if wide or box.w < 900 else cell.grid(2, 1, 44)
        page.append((stop, cell))
    if page:
        yield page
