"""The lettering and the faces with which one snapshot is drawn."""

from dataclasses import dataclass, replace

from tableside.play.snapshot import Snapshot
from tableside.rules.engine.view import Face
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Pieces
from tableside.ui.canvas.pieces.artwork import Artwork, Pictures, Portrait
from tableside.ui.canvas.pieces.lines import Line
from tableside.ui.canvas.theme import Ink, completed, disc_ink, seat_ink


@dataclass(frozen=True)
class Actor:
    """Anyone on the stage: a character, a foe or a trouble."""

    name: str
    art: Artwork
    disc: Ink
    ink: Ink

    def portrait(self, box: Box) -> Portrait:
        return Portrait(box, self.art, self.disc)


class Staging:
    def __init__(self, snapshot: Snapshot, pictures: Pictures) -> None:
        view, self._pictures = snapshot.view, pictures
        self.font = completed(snapshot.style).lettering
        everyone = [(one.id, one.name, one.face, one.colour) for one in (*view.panels, *view.foes)]
        everyone += [(one.id, one.face.name, one.face, None) for one in view.troubles]
        self.cast = {
            id: Actor(name, self.art(face), disc_ink(colour), seat_ink(colour))
            for id, name, face, colour in everyone
        }

    def names_in(self, *texts: str) -> tuple[str, ...]:
        said = "\n".join(texts)
        return tuple(actor.name for actor in self.cast.values() if actor.name in said)

    def naming(self, pieces: Pieces) -> Pieces:
        """A line whose label is someone's name may shorten it."""
        names = {actor.name for actor in self.cast.values()}
        return [
            replace(one, named=True) if isinstance(one, Line) and one.label in names else one
            for one in pieces
        ]

    def art(self, face: Face | None) -> Artwork:
        return Artwork.of(face, self._pictures)
