"""Something that fills the window and takes its keys."""

from collections.abc import Callable, Iterable
from functools import partial

from tableside.play.keyboard import Keyboard
from tableside.play.keys import Key
from tableside.rules.engine.reducer import Move
from tableside.ui.actions import PEEK, Do
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.lettering import width
from tableside.ui.canvas.piece import Pieces, Slab, Words
from tableside.ui.canvas.pieces.artwork import Artwork
from tableside.ui.canvas.pieces.caps import Cap, caps_at_foot
from tableside.ui.canvas.pieces.headline import Headline, Title

CORNER = 200
"""The width at the top right that is left for the pause key."""


def peek_caps(client: Keyboard, do: Do) -> list[Cap]:
    """With one screen, and something to hide."""
    cap = Cap(PEEK, "Hold to peek", partial(do, "peek"), main=client.peeking, held=True)
    return [cap] if client.can_peek else []


def sentences(parts: Iterable[str]) -> str:
    """For a screen reader, which pauses only at a full stop."""
    return " ".join(part if part[-1] in ".?!…" else f"{part}." for part in parts if part)


def framing(room: Box, title: str, caps: Iterable[Cap]) -> tuple[Pieces, Box, Box]:
    """A title above and a bar of keys beneath; the room beside the title, and between the two."""
    foot, box = caps_at_foot(caps, room.inset(48, 0).cut_top(18)[1].cut_bottom(4)[1], 22)
    bar = Slab(room.cut_top(box.bottom + 18)[1], "glass", 0)
    head, box = box.cut_top(76, 8)
    head = head.cut_right(CORNER)[1]
    name, beside = head.cut_left(min(head.w, width(title, 64, True) * 1.1 + 10), 20)
    return [bar, Title(name, title), *foot], beside, box


def dialog_title(text: str, box: Box) -> Words:
    """A long one is in plain letters, which can wrap."""
    if width(text, 46, True) <= box.w:
        return Title(box, text, 46)
    return Words(box, text, 42, bold=True)


class Screen:
    closed = False
    """It is taken down once the key or click is done with."""

    def pieces(self, room: Box) -> Pieces:
        """Called after every key, click and change, so it only describes."""
        raise NotImplementedError

    def headline(self, pieces: Pieces) -> str:
        """What a screen reader says on coming here, and whenever it changes."""
        return next((f"{p.text}." for p in pieces if isinstance(p, Words | Headline)), "")

    def press(self, key: Key) -> bool:
        """False leaves the key to the window's own actions."""
        return False

    @property
    def next_change(self) -> float | None:
        """In how many seconds it will look different by itself."""
        return None

    def for_tv(self, room: Box) -> Pieces:
        """What the TV shows in place of the table while this is up. Most give nothing."""
        return []

    def hide_secrets(self) -> None:
        """The TV has gone, so everyone is about to look here."""

    def closing(self) -> None:
        """It may be about to go, or the campaign beneath it, without a key of its own."""

    @property
    def backdrop(self) -> Artwork | None:
        """In place of the table's."""
        return None

    def close(self) -> None:
        self.closed = True

    def framed(self, room: Box, title: str, caps: Iterable[Cap] = ()) -> tuple[Pieces, Box]:
        """A title above and keys beneath, and the room between them."""
        pieces, _, box = framing(room, title, [*caps, Cap("Esc", "Close", self.close)])
        return pieces, box


Ask = Callable[[Move, Screen | None], bool]
"""Makes a move from another screen. Any question that it leads to is asked at the table, after
which the screen that is given comes up again."""
