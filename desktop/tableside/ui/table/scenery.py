"""The backdrop and the colours that go with a snapshot."""

from tableside.play.snapshot import Snapshot
from tableside.ui.canvas.ground import Scenery
from tableside.ui.canvas.pieces.artwork import Artwork, Pictures
from tableside.ui.canvas.theme import HOUSE_STYLE, Theme, theme_for
from tableside.ui.table.layout import whole_stage


def house_look(*, light: bool) -> tuple[Theme, Scenery]:
    theme = theme_for(light=light)
    return theme, Scenery(Artwork(HOUSE_STYLE.backdrop), light, plain=theme["ground"])


def look_of(
    snapshot: Snapshot, pictures: Pictures, *, light: bool, at_table: bool, on_tv: bool
) -> tuple[Theme, Scenery]:
    theme, moment = theme_for(snapshot.style, light=light), whole_stage(snapshot, on_tv=on_tv)
    glory = at_table and moment is not None and moment.kind == "victory"
    art = Artwork.of(snapshot.view.backdrop, pictures)
    return theme, Scenery(art, light, glory, theme["ground"])
