"""The art that ships, as Qt draws it. Sizes are in the screen's own pixels."""

from functools import cache, lru_cache
from importlib.resources import files

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontDatabase, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from tableside.art import backdrops, emblems, fonts

PLAIN_FONT, BOOK_FONT = fonts.PLAIN, "Literata"


@cache
def font_family(name: str) -> str:
    """Loads a font that ships, and gives its family. Any other name gives the plain one."""
    if name not in fonts.FILES:
        return font_family(PLAIN_FONT)
    for file in fonts.FILES[name]:
        face = files("tableside_data") / "fonts" / file
        QFontDatabase.addApplicationFontFromData(face.read_bytes())
    return name


def emblem(id: str, colour: QColor | str, pixels: int) -> QPixmap:
    """A square, clear but for the emblem."""
    return _emblem(id, QColor(colour).rgba(), max(1, pixels))


@lru_cache(256)
def _emblem(id: str, rgba: int, pixels: int) -> QPixmap:
    colour = QColor.fromRgba(rgba)
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setOpacity(colour.alphaF())
        QSvgRenderer(emblems.svg(id, colour.name())).render(painter, QRectF(image.rect()))
    return QPixmap.fromImage(image)


def backdrop_image(id: str, width: int, height: int) -> QImage:
    """Not dimmed, and cropped to fill the size. It is not kept, and any thread may ask for it."""
    image = QImage(max(1, width), max(1, height), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    drawing = QSvgRenderer(backdrops.svg(id))
    whole = drawing.viewBoxF()  # scaled here, since the renderer would stretch it to the image
    whole.setSize(whole.size().scaled(image.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    whole.moveCenter(QRectF(image.rect()).center())
    with QPainter(image) as painter:
        drawing.render(painter, whole)
    return image
