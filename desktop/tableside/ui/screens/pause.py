"""Anyone can stop the game, and nobody has to say why."""

from functools import partial

from tableside.play.keyboard import Keyboard
from tableside.play.keys import BACK, Key, page_step
from tableside.play.snapshot import Snapshot
from tableside.rules.common.by_hand import SetText
from tableside.rules.engine.reducer import Begin
from tableside.ui.actions import PAUSE
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.lettering import SMALL
from tableside.ui.canvas.piece import Act, Pieces, Slab, Words, height_of
from tableside.ui.canvas.pieces.caps import Cap, cap_pieces, cap_width, caps_at_foot
from tableside.ui.canvas.pieces.headline import Title
from tableside.ui.screens.screen import Ask, Screen, sentences

PARTS = {
    "lines": ("Lines", "never in the story"),
    "veils": ("Veils", "only off screen"),
}


def pause_cap(room: Box, pause: Act) -> Pieces:
    """In the top right corner, which screens leave free."""
    cap = Cap(PAUSE, "Pause", pause)
    return cap_pieces([cap], room.inset(28, 28).cut_right(cap_width(cap))[0])


def _set_out(text: str, box: Box) -> tuple[int, list[str]]:
    """The size of its letters, and its pages. None of it may be lost off the foot."""
    if height_of(text, box.w, SMALL) > box.h:
        text = " · ".join(filter(None, text.splitlines()))
    size = next((s for s in (36, 30) if height_of(text, box.w, s) <= box.h), SMALL)
    lines, most = lettering.wrapped(text, box.w, size), max(1, lettering.lines_in(box.h, size))
    return size, ["\n".join(lines[at : at + most]) for at in range(0, len(lines), most)]


def pause_pieces(snapshot: Snapshot, box: Box, page: int) -> tuple[Pieces, bool]:
    """And whether there are other pages."""
    wordy = any(height_of(getattr(snapshot, f), box.w / 2 - 90, 30) > box.h * 0.45 for f in PARTS)
    top, box = box.cut_top(200 if wordy else box.h * 0.36, 20)
    title, words = top.centred(top.w, 200).cut_top(140)
    reason = "Nobody needs a reason. Take a breath, rewind, or change the scene."
    pieces: Pieces = [
        Title(title, "Paused", 106, align="centre"),
        Words(words._replace(h=48), reason, 34, "quiet", align="centre"),
    ]
    paged = False
    needed = max(height_of(getattr(snapshot, f), box.w / 2 - 90, 36) for f in PARTS)
    box = box._replace(h=min(box.h, max(needed, 48) + 120))
    for cell, (field, (name, meaning)) in zip(box.grid(2, 1, 28), PARTS.items(), strict=True):
        head, rest = cell.inset(34, 22).cut_top(46, 8)
        text = getattr(snapshot, field)
        size, pages = _set_out(text or "None written down.", rest)
        at, paged = page % len(pages), paged or len(pages) > 1
        heading = f"{name} ({at + 1} of {len(pages)})" if len(pages) > 1 else name
        pieces += [
            Slab(cell, "panel", 22, "rule"),
            Words(head, f"{heading}: {meaning}", 30, "gold", True),
            Words(rest, pages[at], size, "plain" if text else "quiet"),
        ]
    return pieces, paged


class Pause(Screen):
    def __init__(self, client: Keyboard, ask: Ask) -> None:
        self._client, self._ask, self.page = client, ask, 0

    def _write(self, field: str) -> None:
        step = SetText(path=(field,), label=f"the {field}", prose=True)
        self._ask(Begin(step=step), self)

    def headline(self, pieces: Pieces) -> str:
        return sentences(piece.said for piece in pieces if isinstance(piece, Words))

    def press(self, key: Key) -> bool:
        if key in ("Enter", "Space", *BACK):
            self.close()
        elif key in ("L", "V"):
            self._write("lines" if key == "L" else "veils")
        self.page += page_step(key)
        # Two people reaching for the pause key must not undo each other.
        return key not in ("F11", "Ctrl+Q")

    def pieces(self, room: Box) -> Pieces:
        caps = [Cap("Enter", "Carry on", self.close, main=True)]
        caps += [Cap(f[0].upper(), f"Change the {f}", partial(self._write, f)) for f in PARTS]
        more = Cap("→", "More", partial(self.press, "Right"))
        room = room.inset(room.w * 0.08, 36)
        box = caps_at_foot([*caps, more], room, 24)[1]
        pieces, paged = pause_pieces(self._client.snapshot(), box, self.page)
        return pieces + caps_at_foot([*caps, more] if paged else caps, room)[0]
