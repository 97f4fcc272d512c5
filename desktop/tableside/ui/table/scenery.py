"""The backdrop and the colours that go with what a client sees."""

from tableside.play.client import Client
from tableside.ui.canvas.ground import Scenery
from tableside.ui.canvas.pieces.artwork import Artwork
from tableside.ui.canvas.theme import HOUSE_STYLE, Theme, theme_for
from tableside.ui.table.layout import whole_stage


def look_of(
    client: Client | None, *, light: bool, at_table: bool, on_tv: bool = False
) -> tuple[Theme, Scenery]:
    """With no campaign open, it is Tableside's own."""
    if not client:
        theme = theme_for(light=light)
        return theme, Scenery(Artwork(HOUSE_STYLE.backdrop), light, plain=theme["ground"])
    snapshot = client.last_snapshot()
    theme, moment = theme_for(snapshot.style, light=light), whole_stage(snapshot, on_tv=on_tv)
    glory = at_table and moment is not None and moment.kind == "victory"
    art = Artwork.of(snapshot.view.backdrop, client.sight.picture)
    return theme, Scenery(art, light, glory, theme["ground"])
