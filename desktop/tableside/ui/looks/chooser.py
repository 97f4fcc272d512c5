"""One face or backdrop: a search of those that ship, or a picture."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tableside.art import backdrops, emblems
from tableside.play.keys import BACK, Key
from tableside.play.wearers import Wearer
from tableside.rules.engine.look import Look
from tableside.ui.actions import PASTE
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Field, Pieces, Slab, Words
from tableside.ui.canvas.pieces.artwork import Artwork, Pictures
from tableside.ui.canvas.pieces.caps import HEIGHT, Cap
from tableside.ui.looks.own_pictures import PicturePlace
from tableside.ui.looks.tiles import (
    BACKDROP_SIZE,
    FACE_SIZE,
    PAGING,
    Offer,
    Tiles,
    caps_for,
    disc_of,
)
from tableside.ui.screens.screen import Screen

PICK_FILE, GUESS = "Ctrl+I", "Ctrl+G"
NOT_FOR_THE_FIELD = frozenset({"Left", "Right", PASTE})


class Chooser(Screen):
    """It starts at the present look, so that Enter alone changes nothing."""

    def __init__(
        self,
        pictures: Pictures,
        wearer: Wearer,
        take: Callable[[Look], object],
        give: Callable[[bytes], object],
        pick_file: Callable[[], object],
        paste: Callable[[], object],
    ) -> None:
        self._pictures, self.wearer, self._tiles = pictures, wearer, Tiles()
        self._wear, self._give = take, give
        self._caps = [
            Cap(PICK_FILE, "A picture from a file…", pick_file),
            Cap(PASTE, "Paste a picture", paste),
            Cap(GUESS, "Guess from the name", partial(self._take, Look())),
        ]
        self._search("")

    def _search(self, text: str) -> None:
        face, disc = self.wearer.face, disc_of(self.wearer)
        if face.kind == "scene":
            labels = {id: backdrops.TITLES[id] for id in backdrops.search(text)}
        else:
            found = (
                emblems.search(text)
                if text.strip()
                else emblems.ideas(face.name, face.hints, face.kind)
            )
            labels = {id: emblems.label(id) for id in found}
        self._text, self._tiles.at = text, 0
        self._offers = [
            Offer(label, Artwork(id), disc, partial(self._take, Look(emblem=id)))
            for id, label in labels.items()
            if text.strip() or Look(emblem=id) != face.look
        ]
        if not text.strip():
            now = Artwork.of(face, self._pictures)
            self._offers.insert(0, Offer("As it is", now, disc, self.close))

    def _take(self, look: Look) -> None:
        self._wear(look)
        self.close()

    def picture_place(self) -> PicturePlace:
        def give(picture: bytes) -> None:
            self._give(picture)
            self.close()

        return PicturePlace("backdrop" if self.wearer.is_scene else "portrait", give)

    def hide_secrets(self) -> None:
        self.close()

    @property
    def next_change(self) -> float | None:
        return 0.001 if self._tiles.filling_in else None

    @property
    def _title(self) -> str:
        return "The backdrop" if self.wearer.is_scene else f"A face for {self.wearer.name}"

    @property
    def _noun(self) -> str:
        return "backdrop" if self.wearer.is_scene else "emblem"

    def headline(self, pieces: Pieces) -> str:
        pointed = self._offers[self._tiles.at].label if self._offers else "nothing was found"
        return f"{self._title}: {pointed}."

    def press(self, key: Key) -> bool:
        if key in BACK:
            self.close()
        elif act := next((cap.act for cap in self._caps if cap.key == key), None):
            act()
        else:
            return self._tiles.press(key, self._offers)
        return True

    def pieces(self, room: Box) -> Pieces:
        pieces, box = self.framed(room, self._title, [*caps_for(self.press), *self._caps])
        pieces.insert(0, Slab(box, "panel", 22, "rule"))
        inside = box.inset(16)
        line = inside.cut_bottom(HEIGHT)[0].cut_right(PAGING)[1]
        field, inside = inside.cut_top(66, 10)
        name = f"Search the {self._noun}s"
        words = "tavern, forest, ship" if self.wearer.is_scene else "wolf, wizard, lightning"
        search = Field(field, name, self._text, f"{name}: {words}…", typed=self._search)
        pieces.append(replace(search, suggested=False, passes=NOT_FOR_THE_FIELD))
        pieces.append(Words(line.inset(12, 0), self._note, ink="quiet"))
        size = BACKDROP_SIZE if self.wearer.is_scene else FACE_SIZE
        return pieces + self._tiles.pieces(self._offers, inside, size)

    @property
    def _note(self) -> str:
        if not self._offers:
            return f"No {self._noun} has that word. Try a plainer one, in English."
        if not self.wearer.is_scene:
            return "Or drop a picture here. Emblems: game-icons.net, CC BY 3.0."
        return "Or drop a picture here. It is dimmed on the table."
