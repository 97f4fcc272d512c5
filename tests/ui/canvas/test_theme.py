import io

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage

from tableside.art import backdrops
from tableside.campaign.packs.builtin import builtin_pack
from tableside.rules.engine.pack import Style
from tableside.rules.registry import GAMES, load_game
from tableside.ui.canvas.ground import SKY, Scenery, drawn
from tableside.ui.canvas.pieces.artwork import Artwork
from tableside.ui.canvas.theme import disc_ink, luminance, seat_ink, theme_for

TONES = ("plain", "quiet", "gold", "good", "bad")
SEATS = tuple(map(seat_ink, range(8)))
WRITTEN_ON = {
    "ground": TONES + SEATS,
    "panel": TONES + SEATS,
    "picked": TONES,
    "raised": ("plain", "quiet"),
    "alarm": ("bad",),
    "burst": ("gold",),
    "card": ("card_ink", "card_quiet"),
    **dict.fromkeys(("mark", *map(disc_ink, (None, *range(8)))), ("on_mark",)),
    **dict.fromkeys(("die", "dropped_die"), ("pip",)),
}
PERVERSE = [
    Style(accent=colour, danger=colour, ground=colour)
    for colour in ("#000000", "#ffffff", "#0000ff", "#ffff00")
]
STYLES = [Style(), *(builtin_pack(load_game(id)).style for id in GAMES), *PERVERSE]


def contrast(one, other):
    return (np.maximum(one, other) + 0.05) / (np.minimum(one, other) + 0.05)


@pytest.mark.parametrize("light", [False, True])
def test_every_ink_meets_wcag_aa_on_its_grounds_whatever_the_pack_asks_for(light):
    weak = [
        f"{ink} on {ground} in {style}"
        for style in STYLES
        for theme in [theme_for(style, light=light)]
        for ground, inks in WRITTEN_ON.items()
        for ink in inks
        if contrast(luminance(theme[ground]), luminance(theme[ink])) < 4.5
    ]
    assert not weak


def png(rgb):
    image, file = QImage(rgb.tobytes(), 96, 54, QImage.Format_RGB888), QBuffer()
    image.save(file, "PNG")
    return bytes(file.data())


def luminances(rgb):
    shares = rgb / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


def grounds(*, light, glory=False, rows=54):
    """White, black, noise, every pure colour, and each backdrop that ships: a pixel a row."""
    noise = np.random.default_rng(0).integers(0, 256, (54, 96, 3), np.uint8)
    own = [png(rgb) for rgb in (noise | 255, noise & 0, noise, (noise >> 7) * 255)]
    scenes = [*(("", picture) for picture in own), *((id, None) for id in backdrops.TITLES)]
    images = [drawn(Scenery(Artwork(id), light, glory), own, QSize(96, 54)) for id, own in scenes]
    return np.vstack(
        [np.frombuffer(i.bits(), np.uint8).reshape(-1, 4)[: rows * 96, 2::-1] for i in images]
    )


@pytest.mark.parametrize("light", [False, True])
def test_text_keeps_its_contrast_on_any_backdrop(qapp, light):
    bare, glory = grounds(light=light), grounds(light=light, glory=True)
    sky = grounds(light=light, glory=True, rows=int(54 * SKY))
    for style in STYLES:
        theme = theme_for(style, light=light)
        opacity, *glass = bytes.fromhex(theme["glass"][1:])
        behind_glass = glory + (np.array(glass) - glory) * opacity / 255
        needs = [(bare, TONES, 4.5), (behind_glass, TONES + SEATS, 4.5)]
        for pixels, inks, least in [*needs, (bare, ["danger"], 3), (sky, ["gold"], 3)]:
            extremes = np.percentile(luminances(pixels), [0, 100])
            for ink in inks:
                assert contrast(extremes, luminance(theme[ink])).min() >= least, (ink, style)


def test_a_daylight_photo_keeps_its_shapes_when_it_is_dimmed(qapp):
    photo, saved = Image.new("L", (96, 54), 140), io.BytesIO()
    photo.paste(220, (0, 0, 96, 27))
    photo.save(saved, "PNG")
    shown = drawn(Scenery(Artwork("forest")), saved.getvalue(), QSize(96, 54))
    sky, hills = (shown.pixelColor(48, y).green() for y in (5, 50))
    assert sky > hills * 1.15
