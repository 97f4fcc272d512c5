"""Finding foes by name and count: "3 goblins"."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, count

from tableside.play.keys import BACK, Key, page_step, step_of
from tableside.play.prepared.foes import Found, search
from tableside.rules.common.prepared.scene import PreparedFoe
from tableside.rules.engine.model import NAME_LIMIT
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.words import tidy
from tableside.text.counting import count_and_name, count_and_one
from tableside.ui.actions import action_for
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Field, Pieces, Slab, Words, height_of
from tableside.ui.canvas.pieces.artwork import Portrait
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.pieces.headline import Title
from tableside.ui.canvas.pieces.rows import TALL_ROW, Button, ListRow
from tableside.ui.prepare.desk import Desk, Private
from tableside.ui.prepare.form import run_cap
from tableside.ui.prepare.records import LibraryFoe, face_of

SOURCES = {
    "library": "In your library",
    "prepared": "From a prepared scene",
    "on the table": "On the table",
    "ready-made": "Ready-made",
}


class FoeList(Private):
    def __init__(
        self,
        desk: Desk,
        verb: str = "",
        take: Callable[[Found, bool], bool] | None = None,
        typed: str = "",
    ) -> None:
        """`take` is told whether they hide. Without it, the list is only to be looked after."""
        super().__init__(desk)
        self._verb, self._take_with, self._kind = verb, take, desk.foes.foe_type
        self._text, self._at, self._per_page, self._hidden = typed, 0, 1, False
        self._searched: tuple[object, list[Found]] = None, []

    @property
    def _found(self) -> list[Found]:
        if self._searched[0] != (now := (self._text, self.desk.foes.everyone())):
            self._searched = now, search(*now)
        return self._searched[1]

    @property
    def _pointed(self) -> Found | None:
        """None at the last row, which makes a new one."""
        return next(iter(self._found[self._at :]), None)

    def _write(self, text: str) -> None:
        self.desk.clear_messages()
        self._text, self._at = text, 0

    def _point(self, at: int) -> None:
        self._at = at % (len(self._found) + 1)

    def _turn_page(self, by: int = 1) -> None:
        pages = len(self._found) // self._per_page + 1
        self._point((self._at // self._per_page + by) % pages * self._per_page)

    @property
    def _asked(self) -> tuple[int, str]:
        """How many, and of what. A number may be part of a name."""
        many, name = count_and_name(self._text)
        in_name = (found := self._pointed) and found.count != many
        return (1, self._text) if in_name else (many, name)

    def _retype(self, many: int, name: str) -> None:
        self._text = f"{many} {name}" if many > 1 else name

    def _follow(self, many: int, name: str) -> None:
        self._retype(many, name)
        self._at = 0

    def _count(self, by: int) -> None:
        many, name = self._asked
        self._retype(many + by, name)

    def _hide(self) -> None:
        self._hidden = not self._hidden

    @property
    def _new_name(self) -> str:
        return count_and_one(tidy(self._text))[1][:NAME_LIMIT].strip()

    def _make(self) -> None:
        stem = self._new_name or f"New {self._kind.noun}"
        names = chain([stem], (f"{stem[: NAME_LIMIT - 5]} {n}" for n in count(2)))
        foe = self._kind(name=next(name for name in names if not self.desk.foes.kept(name)))
        if self.desk.foes.keep(None, foe):
            self._open(foe)

    def _open(self, foe: PreparedFoe) -> None:
        follow = partial(self._follow, self._asked[0])
        follow(foe.name)
        self.desk.push(LibraryFoe(self.desk, foe, follow))

    def _change(self, found: Found) -> None:
        """One from elsewhere is copied into the library first."""
        foes, foe = self.desk.foes, found.foe
        if foes.kept(foe.name) not in (None, foe.alone()):
            self.desk.fault = f"The library has another {foe.name}. Alt+K puts this in its place."
        elif found.source == "library" or foes.keep_copy(foe):
            self._open(foe)

    def _remove(self, found: Found) -> None:
        if self.desk.foes.keep(found.foe, None):
            self.desk.foes.news = f"{found.foe.name} has left the library. Undo brings it back."

    def _take(self, found: Found) -> None:
        assert self._take_with
        try:
            if self._take_with(found, self._hidden):
                self.close()
        except Refusal as why:
            self.desk.fault = str(why)

    def _caps(self) -> list[Cap]:
        found, foes, taking = self._pointed, self.desk.foes, self._take_with is not None
        caps = [Cap("Enter", "Make it", self._make, main=True)]
        if found:
            take = Cap("Enter", f"{self._verb} {_label(found)}", partial(self._take, found), True)
            change = Cap("Alt+C" if taking else "Enter", "Change", partial(self._change, found))
            caps = [take, change] if taking else [replace(change, main=True)]
            if found.source == "library":
                caps.append(Cap("Alt+R", "Remove", partial(self._remove, found)))
            else:
                caps.append(Cap("Alt+K", "Keep in the library", partial(foes.keep_copy, found.foe)))
        caps.append(Cap("Alt+M", f"New {self._kind.noun}", self._make))
        if len(self._found) >= self._per_page:
            caps.append(Cap("PgDn", "More", self._turn_page))
        return [*caps, Cap("Ctrl+Z", "Undo", foes.take_back), Cap("Esc", "Close", self.close)]

    @property
    def _musters(self) -> bool:
        return self._kind.musters and self._take_with is not None

    def pointed(self) -> str:
        if not (found := self._pointed):
            return f"Make a new {self._kind.noun}: {self._new_name}"
        hidden = ", hidden" if self._hidden else ""
        return f"{_label(found)}{hidden}. {found.foe.summary(self.desk.scenes.pack)}"

    def take(self, key: Key) -> bool:
        self.desk.clear_messages()
        if key in BACK:
            self.close()
        elif step := step_of(key):
            self._point(self._at + step)
        elif step := page_step(key):
            self._turn_page(step)
        elif key == "Alt+H" and self._musters:
            self._hide()
        elif (action := action_for(key)) and action.id == "redo":
            self.desk.foes.take_back(redo=True)
        else:
            return run_cap(key, self._caps())
        return True

    def uncovered_pieces(self, room: Box) -> Pieces:
        noun, found = self._kind.noun, self._found
        self._at = min(self._at, len(found))
        title = f"{self._verb} {noun}s" if self._take_with else "The library"
        pieces, box = self.framed(room, title, self._caps())
        side, paper = box.cut_right(min(520, box.w * 0.32), 24)
        field, rows = paper.inset(24, 20).cut_top(66, 12)
        pieces += [Slab(paper, "glass", 22, "rule"), Slab(side, "glass", 22, "rule")]
        if self._musters:
            hide, field = field.cut_right(290, 10)
            more, field = field.cut_right(66, 6)
            less, field = field.cut_right(66, 10)
            pieces += [
                Button(less, "−", "Fewer", click=partial(self._count, -1)),
                Button(more, "+", "One more", click=partial(self._count, 1)),
                ListRow(
                    hide, "Alt+H", "Hidden", ticked=self._hidden, tickable=True, click=self._hide
                ),
            ]
        hint = "How many, and of what: 3 goblins" if self._musters else "A few letters of a name"
        pieces.append(Field(field, hint, self._text, hint, typed=self._write, suggested=False))
        return pieces + self._rows(rows) + self._close_up(side.inset(30, 24))

    def _rows(self, box: Box) -> Pieces:
        self._per_page = max(1, int(box.h / TALL_ROW))
        first, found, pieces = self._at // self._per_page * self._per_page, self._found, Pieces()
        for at, cell in enumerate(box.rows(TALL_ROW, self._per_page), first):
            row = ListRow(cell, "", "", pointed=at == self._at, click=partial(self._point, at))
            if at < len(found):
                foe, label = found[at].foe, _label(found[at])
                summary, art = foe.summary(self.desk.scenes.pack), self.desk.art(face_of(foe))
                pieces.append(replace(row, label=label, detail=summary, art=art, disc="foe_disc"))
            elif at == len(found):
                new = f"+ Make “{self._new_name}”" if self._new_name else "+ Make a new one"
                kept = "It is kept in your library, for every campaign of this game."
                pieces.append(replace(row, label=new, detail=kept, click=self._make))
        return pieces

    def _close_up(self, box: Box) -> Pieces:
        if not (found := self._pointed):
            return []
        foe, summary = found.foe, found.foe.summary(self.desk.scenes.pack)
        face, box = box.cut_top(min(260, box.h * 0.35), 12)
        name, box = box.cut_top(56)
        source, box = box.cut_top(36, 10)
        numbers, notes = box.cut_top(height_of(summary, box.w, 28, most=4), 16)
        return [
            Portrait(face, self.desk.art(face_of(foe)), "foe_disc"),
            Title(name, foe.name, 44, align="centre"),
            Words(source, SOURCES[found.source], ink="quiet", align="centre"),
            Words(numbers, summary, 28, "gold", align="centre"),
            Words(notes, foe.notes),
        ]


def _label(found: Found) -> str:
    return found.foe.name if found.count == 1 else f"{found.count} × {found.foe.name}"
