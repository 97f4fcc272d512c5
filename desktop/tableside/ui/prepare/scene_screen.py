"""The prepared scenes in their order, with one of them open."""

from dataclasses import replace
from functools import partial

from tableside.play.keys import BACK, DIGITS, Key, page_step, step_of
from tableside.ui.actions import PREPARE, action_for
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Pieces, Slab, Words
from tableside.ui.canvas.pieces.artwork import Artwork
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.pieces.rows import Button, ListRow
from tableside.ui.looks.own_pictures import PicturePlace
from tableside.ui.prepare import adventures
from tableside.ui.prepare.desk import Desk, Private
from tableside.ui.prepare.foe_list import FoeList
from tableside.ui.prepare.form import run_cap
from tableside.ui.prepare.scene_form import SceneForm

ROW = 84
STATUSES = {
    "playing": "On the table",
    "played": "Played",
    "skipped": "Skipped",
    "next": "Next",
    "waiting": "Later",
}
WELCOME = (
    "A prepared scene has a backdrop, a text to read aloud, your private notes, and whatever is "
    "waiting there. In play, one key puts the next on the table.\n\nStart with a new scene, or "
    "load an adventure."
)


class SceneScreen(Private):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scenes, self._open = desk.scenes, SceneForm(desk, lambda: self._at)
        self._form, statuses = self._open.form, self._statuses
        current = (statuses.index(one) for one in ("playing", "next") if one in statuses)
        self._wanted = next(current, 0)

    @property
    def _statuses(self) -> list[str]:
        statuses: list[str] = [*self._scenes.statuses]
        if "waiting" in statuses:
            statuses[statuses.index("waiting")] = "next"
        return statuses

    @property
    def _at(self) -> int | None:
        count = len(self._scenes.statuses)
        return min(self._wanted, count - 1) if count else None

    def _go(self, at: int) -> None:
        if self._form.leave():
            self._wanted = at % max(1, len(self._statuses))

    def _add(self, *, copy: bool = False) -> None:
        """A copy follows its original, and a new scene goes last."""
        scenes, at = self._scenes, (self._at or 0) + 1 if copy else len(self._statuses)
        scene = scenes.scene(at - 1) if copy else scenes.staging.scene_type(title=f"Scene {at + 1}")
        if scenes.add(at, scene):
            self._go(at)
            self._form.point("title")

    def _move(self, at: int, by: int) -> None:
        if 0 <= at + by < len(self._statuses) and self._scenes.move(at, at + by):
            self._wanted = at + by

    def _play(self, at: int) -> None:
        if self._scenes.play(at):
            self.desk.to_table()

    def _remove(self, at: int) -> None:
        title = self._scenes.scene(at).title
        if self._form.leave() and self._scenes.remove(at):
            self.desk.foes.news = f"“{title}” is removed. Undo brings it back."

    def _back(self) -> None:
        self._form.leave() if self._form.stop else self.close()

    def _close(self) -> None:
        if self._form.leave():
            self.close()

    def closing(self) -> None:
        self._form.keep()

    def picture_place(self) -> PicturePlace | None:
        there = self._at is not None and not self.desk.covered
        return PicturePlace("backdrop", self._open.give_backdrop) if there else None

    @property
    def backdrop(self) -> Artwork | None:
        return None if self._at is None or self.desk.covered else self.desk.art(self._open.backdrop)

    def _commands(self, *, in_form: bool) -> list[Cap]:
        """In the form they take Alt, so that words typed in the wrong place can do no harm."""
        desk, at, caps = self.desk, self._at, [Cap("N", "New scene", self._add)]
        if at is not None:
            waits = self._scenes.statuses[at] == "waiting"
            mark = partial(self._scenes.mark, at, "skipped" if waits else "waiting")
            caps += [
                Cap("T", "Put it on the table", partial(self._play, at)),
                Cap("S", "Skip" if waits else "Put back", mark),
                Cap("U", "Move up", partial(self._move, at, -1)),
                Cap("D", "Move down", partial(self._move, at, 1)),
                Cap("C", "Copy", partial(self._add, copy=True)),
                Cap("R", "Remove the scene", partial(self._remove, at)),
                Cap("F", "Save to a file…", partial(adventures.save, desk, at)),
            ]
        caps += [
            Cap("L", "Load an adventure…", partial(adventures.load, desk, self._go)),
            Cap("B", "The library", lambda: desk.push(FoeList(desk))),
        ]
        if in_form:
            caps = [replace(cap, key=f"Alt+{cap.key}") for cap in caps]
        caps.append(Cap("Ctrl+Z", "Undo", desk.take_back))
        return [replace(cap, act=cap.act and self._form.then(cap.act)) for cap in caps]

    def _caps(self) -> list[Cap]:
        in_form, first = self._form.stop is not None, self._form.caps()
        if not in_form and self._at is not None:
            first = [Cap("Enter", "Change it", partial(self._form.step, 0), main=True)]
        back = Cap("Esc", "To the list" if in_form else "Close", self._back)
        return [*first, *self._commands(in_form=in_form), back]

    def pointed(self) -> str:
        if (at := self._at) is None:
            return "Preparation. There are no scenes yet."
        if stop := self._form.stop:
            return f"{stop.label}."
        return f"Scene {at + 1}: {self._scenes.scene(at).title}. {STATUSES[self._statuses[at]]}."

    def take(self, key: Key) -> bool:
        if self._form.takes_sign(key):
            return True
        if key == PREPARE:
            self._close()
        elif key in BACK:
            self._back()
        elif key in ("PageDown", "PageUp"):
            self._go((self._at or 0) + page_step(key))
        elif (action := action_for(key)) and action.id == "redo":
            self._form.then(partial(self.desk.take_back, redo=True))()
        else:
            return self._in_form(key) if self._form.stop else self._in_list(key)
        return True

    def _in_form(self, key: Key) -> bool:
        if key == "Left":
            self._back()
            return True
        used = self._form.press(key) or run_cap(key, self._commands(in_form=True))
        # A stray letter must not reach the window, where it would begin narration on the TV.
        return used or len(key) == 1 or not self._form.keep()

    def _in_list(self, key: Key) -> bool:
        self.desk.clear_messages()
        if (at := self._at) is None:
            return run_cap("N" if key == "Enter" else key, self._commands(in_form=False))
        if key in ("Enter", "Tab", "Right"):
            self._form.step(0)
        elif step := step_of(key) or (key.startswith("Wheel") and page_step(key)):
            self._go(at + step)
        elif key in tuple(DIGITS[: len(self._statuses)]):
            self._go(DIGITS.index(key))
        else:
            return run_cap("R" if key == "Delete" else key, self._commands(in_form=False))
        return True

    def uncovered_pieces(self, room: Box) -> Pieces:
        pieces, box = self.framed(room, "Preparation", self._caps())
        # Room is left for the most keys that there can be, so that nothing moves.
        most = [Cap("Enter", "x" * 52), *self._commands(in_form=True), Cap("Esc", "To the list")]
        box = box._replace(h=min(box.h, self.framed(room, "", most)[1].h))
        index, paper = box.cut_left(min(440, box.w * 0.26), 20)
        pieces += [Slab(index, "glass", 22, "rule"), Slab(paper, "glass", 22, "rule")]
        pieces += self._index(index.inset(12))
        if (at := self._at) is None:
            return [*pieces, Words(paper.inset(60, 50), WELCOME, 32, "quiet")]
        statuses = self._statuses
        status = f"Scene {at + 1} of {len(statuses)} · {STATUSES[statuses[at]]}"
        return pieces + self._open.pieces(paper.inset(30, 20), status)

    def _index(self, box: Box) -> Pieces:
        statuses, at, pieces = self._statuses, self._at or 0, Pieces()
        new, rest = box.cut_bottom(52, 6)
        if len(statuses) > rest.h // ROW:
            more, rest = rest.cut_bottom(44, 4)
            following = (at // (room := max(1, int(rest.h / ROW))) + 1) * room
            go = partial(self._go, following if following < len(statuses) else 0)
            pieces.append(Button(more, "More scenes", size=24, click=go))
        room = max(1, int(rest.h / ROW))
        first = at // room * room
        for n, cell in enumerate(rest.rows(ROW, min(room, len(statuses) - first)), first):
            title, status = self._scenes.scene(n).title, statuses[n]
            row = ListRow(cell, str(n + 1), title, STATUSES[status], click=partial(self._go, n))
            here, skipped = n == at, status == "skipped"
            pointed = here and not self._form.stop
            pieces.append(replace(row, ticked=here, pointed=pointed, barred=skipped))
        return [*pieces, Button(new, "+ New scene", size=26, click=self._form.then(self._add))]
