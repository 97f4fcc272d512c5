"""Moving through a form, and typing in it. What was typed is kept on leaving its blank."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tableside.play.drafts.typed_numbers import read_number
from tableside.play.keys import Key
from tableside.rules.common.prepared.blanks import Blank, Value
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.words import number, tidy
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.lettering import SMALL
from tableside.ui.canvas.piece import Act, Field, Pieces, Role, Slab, Words
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.pieces.rows import Button, ListRow
from tableside.ui.prepare.desk import Desk

STEPS = {"Tab": 1, "Down": 1, "Enter": 1, "Shift+Tab": -1, "Up": -1}
SIGNS = {"Del": "Delete", "−": "-"}
"""The keys that caps stand for."""


@dataclass(frozen=True)
class Stop:
    """Somewhere that the keyboard can be: a blank, or something that has keys of its own."""

    id: str
    label: str
    blank: Blank | None = None
    fill: Callable[[Value], object] = lambda _: True
    """It may raise `Refusal`, or give False."""
    caps: Sequence[Cap] = ()

    @classmethod
    def of(cls, blank: Blank, fill: Callable[[Blank, Value], object]) -> "Stop":
        return cls(".".join(blank.path), blank.label, blank, partial(fill, blank))

    @property
    def is_typed(self) -> bool:
        return self.blank is not None and not isinstance(self.blank.value, bool)


def run_cap(key: Key, caps: Sequence[Cap]) -> bool:
    """A letter works with Alt too."""
    key = {"=": "+", "Backspace": "Delete"}.get(key, key.removeprefix("Pad"))
    for cap in caps:
        if cap.act and SIGNS.get(cap.key, cap.key) in (key, key.removeprefix("Alt+")):
            cap.act()
            return True
    return False


class Form:
    def __init__(
        self, desk: Desk, stops: Callable[[], list[Stop]], about: Callable[[], str]
    ) -> None:
        """`about` names what is being filled in."""
        self._desk, self._stops, self._about = desk, stops, about
        self.at = ""
        self._typed: str | None = None
        self._purpose = self._refused = ""
        self._is_prose = False

    @property
    def stop(self) -> Stop | None:
        return next((stop for stop in self._stops() if stop.id == self.at), None)

    def _follow(self, stop: Stop | None) -> None:
        """Words belong to one blank as it stood. An undo may put another's in its place."""
        blank, purpose = stop and stop.blank, ""
        if blank:
            purpose = f"prepare {self._about()} {self.at} {zlib.crc32(str(blank.value).encode())}"
        if purpose != self._purpose:
            self._purpose, self._is_prose = purpose, bool(blank and blank.prose)
            self._typed = self._desk.unsent.text(purpose) or None

    def _write(self, text: str) -> None:
        self._typed = text
        self._desk.clear_messages()
        if self._is_prose:
            self._desk.unsent.keep(self._purpose, text)

    def attempt(self, act: Act) -> bool:
        try:
            return act() is not False
        except Refusal as why:
            self._desk.fault = str(why)
            return False

    def keep(self) -> bool:
        """Whether nothing that was typed is left waiting. If not, the desk says why."""
        self._follow(stop := self.stop)
        typed, purpose = self._typed, self._purpose
        self._desk.clear_messages()
        if typed is None or not (stop and (blank := stop.blank)):
            return True
        if not self.attempt(lambda: stop.fill(_read(blank, typed))):
            return False
        self._desk.unsent.keep(purpose, "")
        self._typed, self._refused = None, ""
        return True

    def leave(self) -> bool:
        """What cannot be kept holds the form open once. After that, prose waits in its blank."""
        if not self.keep() and self._refused != repr(self._typed):
            self._refused = repr(self._typed)
            return False
        self._desk.clear_messages()
        self.at, self._typed, self._purpose, self._refused = "", None, "", ""
        return True

    def point(self, id: str) -> bool:
        if not self.keep():
            return False
        self.at = id
        return True

    def then(self, act: Act) -> Act:
        """For a key or a click that has nothing to do with the blank."""
        return lambda: self.keep() and self.attempt(act)

    def clicked(self, stop: Stop, act: Act | None = None) -> Act:
        """By default, it does what Enter would there."""
        act = act or next((cap.act for cap in stop.caps if cap.key == "Enter"), None)
        return lambda: self.point(stop.id) and act and self.attempt(act)

    def _changed(self, stop: Stop, by: int) -> Act:
        def change() -> object:
            now = self.stop  # with whatever had been typed in it
            assert now
            assert now.blank
            value = now.blank.value
            return now.fill(not value if isinstance(value, bool) else int(value) + by)

        return self.clicked(stop, change)

    def caps(self) -> list[Cap]:
        if not (stop := self.stop):
            return []
        if not stop.blank:
            return [replace(cap, act=cap.act and self.then(cap.act)) for cap in stop.caps]
        caps = [Cap("Enter", "Next", partial(self.step, 1), main=True)]
        if not stop.is_typed:
            caps.append(Cap("Space", "Tick", self._changed(stop, 0)))
        return [*caps, Cap("Shift+Enter", "New line")] if stop.blank.prose else caps

    def step(self, by: int) -> None:
        ids = [stop.id for stop in self._stops()]
        self.point(ids[(ids.index(self.at) + by) % len(ids) if self.at in ids else 0])

    def takes_sign(self, key: Key) -> bool:
        """Where there is a number, the pad's signs are signs, and not Esc and Page Down."""
        if key not in ("Pad+", "Pad-") or not (stop := self.stop):
            return False
        if stop.blank and type(stop.blank.value) is int:
            self._write(f"{self._typed or ''}{key[-1]}")
            return True
        return run_cap(key, self.caps())

    def press(self, key: Key) -> bool:
        if run_cap(key, self.caps()):
            return True
        if key in STEPS:
            self.step(STEPS[key])
        return key in STEPS

    def field(self, stop: Stop, box: Box, size: int = 28, hint: str = "") -> Pieces:
        """The editor where it is pointed at, and otherwise its text."""
        assert stop.blank
        value = stop.blank.value
        text = value if isinstance(value, str) else number(value)
        if stop.id == self.at:
            self._follow(stop)
            text = text if self._typed is None else self._typed
            whole = not stop.blank.prose and self._typed is None
            return [Field(box, stop.label, text, hint, size, self._write, suggested=whole)]
        name = f"{stop.label}: {text or 'empty'}"
        slab = Pressable(box, "raised", 12, name=name, click=self.clicked(stop))
        return [slab, Unsaid(box.inset(16, 10), text or hint, size, "plain" if text else "quiet")]

    def row(self, stop: Stop, box: Box) -> Pieces:
        """With its label."""
        blank = stop.blank
        assert blank
        if isinstance(blank.value, bool):
            here, tick = stop.id == self.at, self._changed(stop, 0)
            row = ListRow(box, "", blank.label, tickable=True, click=tick)
            return [replace(row, ticked=blank.value, pointed=here)]
        if isinstance(blank.value, str):
            label, field = box.cut_top(36)
            said = f"{blank.label}. {blank.note}" if blank.note else blank.label
            return [Words(label, said, SMALL, "quiet"), *self.field(stop, field)]
        numbers, label = box.cut_right(232, 10)
        less, rest = numbers.cut_left(54, 6)
        more, field = rest.cut_right(54, 6)
        return [
            Words(label, blank.label, 26),
            Button(less, "−", f"Less {blank.label}", click=self._changed(stop, -1)),
            *self.field(stop, field),
            Button(more, "+", f"More {blank.label}", click=self._changed(stop, 1)),
        ]


@dataclass(frozen=True)
class Pressable(Slab):
    @property
    def role(self) -> Role:
        return "button"


@dataclass(frozen=True)
class Unsaid(Words):
    """What lies beneath it says the same to a screen reader."""

    @property
    def said(self) -> str:
        return ""


def _read(blank: Blank, typed: str) -> Value:
    if isinstance(blank.value, str):
        return tidy(typed, paragraphs=blank.prose)
    return read_number(typed, blank.value)
