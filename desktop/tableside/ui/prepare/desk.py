"""What the GM's screens share, and the cover that hides them from the room."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tableside.campaign.file.campaign import Campaign
from tableside.campaign.packs.builtin import style_of
from tableside.campaign.story.emblems import guessed
from tableside.play.keys import BACK, Key
from tableside.play.prepared.foes import FoeFinder
from tableside.play.prepared.scenes import PreparedScenes
from tableside.play.unsent import Unsent
from tableside.rules.engine.view import Face
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.lettering import SMALL, width
from tableside.ui.canvas.piece import Pieces, Slab, Words, height_of
from tableside.ui.canvas.pieces.artwork import Artwork
from tableside.ui.canvas.pieces.caps import Cap, caps_at_foot
from tableside.ui.looks.changing import ChangingLooks
from tableside.ui.screens.screen import Screen, dialog_title, framing, sentences

COVER = "Prepared scenes are secret", "Everyone else, look away."


@dataclass
class Desk:
    scenes: PreparedScenes
    foes: FoeFinder
    looks: ChangingLooks
    campaign: Campaign
    unsent: Unsent
    push: Callable[[Screen], object]
    to_table: Callable[[], object]
    uncovered: bool = False
    fault: str = ""

    @property
    def covered(self) -> bool:
        return not self.uncovered and self.scenes.client.role.audience != "gm"

    @property
    def trouble(self) -> str:
        return self.fault or self.scenes.client.refusal or self.foes.message

    @property
    def message(self) -> str:
        return self.trouble or self.foes.news or self.scenes.client.notice

    def clear_messages(self) -> None:
        self.fault = self.foes.message = self.foes.news = ""
        self.scenes.client.clear_messages()

    def take_back(self, *, redo: bool = False) -> None:
        """Undo or redo whatever is next, be it a change to the library or to the campaign."""
        if self.foes.is_next(redo=redo):
            self.foes.take_back(redo=redo)
        elif redo:
            self.scenes.client.redo()
        else:
            self.scenes.client.undo()

    def seen(self, face: Face) -> Face:
        """With the emblem or backdrop that the table would guess."""
        return guessed(face, usual_backdrop=style_of(self.campaign.game, self.scenes.pack).backdrop)

    def art(self, face: Face) -> Artwork:
        return Artwork.of(self.seen(face), self.foes.picture)


class Private(Screen):
    """On a screen that everyone shares, it is covered until somebody lifts the cover."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def pointed(self) -> str:
        """For a screen reader: where the keyboard is."""
        raise NotImplementedError

    def take(self, key: Key) -> bool:
        raise NotImplementedError

    def uncovered_pieces(self, room: Box) -> Pieces:
        raise NotImplementedError

    def hide_secrets(self) -> None:
        self.desk.uncovered = False

    def _uncover(self) -> None:
        self.desk.uncovered = True

    def _leave(self) -> None:
        self.closing()
        self.desk.to_table()

    def headline(self, pieces: Pieces) -> str:
        if self.desk.covered:
            return sentences(COVER)
        return self.desk.message or self.pointed()

    def press(self, key: Key) -> bool:
        if not self.desk.covered:
            return self.take(key)
        if key == "Enter":
            self._uncover()
        elif key in BACK:
            self._leave()
        # A letter was meant for a secret, and must not begin narration for the room to read.
        return key == "Enter" or key in BACK or len(key) == 1

    def pieces(self, room: Box) -> Pieces:
        if not self.desk.covered:
            return self.uncovered_pieces(room)
        box = room.centred(min(900, room.w - 80), 260)
        caps = Cap("Enter", "Show it", self._uncover, main=True), Cap("Esc", "Back", self._leave)
        foot, inside = caps_at_foot(caps, box.inset(44, 28))
        title, note = inside.cut_top(60, 10)
        words = dialog_title(COVER[0], title), Words(note, COVER[1], 28, "quiet")
        return [Slab(box, "panel", 22, "faint"), *words, *foot]

    def framed(self, room: Box, title: str, caps: Iterable[Cap] = ()) -> tuple[Pieces, Box]:
        """Any message goes beside the title. `caps` has its own Esc."""
        pieces, line, box = framing(room, title, caps)
        if said := self.desk.message:
            line = line._replace(w=min(line.w, width(said, SMALL) + 30))
            line = line.centred(line.w, height_of(said, line.w - 28, SMALL, most=2) + 12)
            fill, ink = ("alarm", "bad") if self.desk.trouble else ("panel", "gold")
            pieces += [Slab(line, fill, 10), Words(line.inset(14, 6), said, SMALL, ink)]
        return pieces, box
