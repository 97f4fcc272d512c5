"""Grounds that teem with things like dice: game boards, cards, lettering and mottled stone."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from training import colours, grounds
from training.grounds import SIDE, cloud

_ALPHABETS = ("ABCDEGHKLMNOOPQRSTUWY", "aabdeeghiklmnoopqrstuy", "00123456789", "0123456789$%?!:.")


class _Printer:
    """Draws on BGR sheets. A place is the middle of what is drawn."""

    def __init__(
        self, rng: Generator, typefaces: Sequence[Path], drawings: Sequence[np.ndarray]
    ) -> None:
        self.rng, self._drawings = rng, drawings
        self._typefaces = [typefaces[index] for index in rng.integers(len(typefaces), size=3)]
        self.paper = colours.white(rng) if rng.random() < 0.4 else colours.anything(rng)
        self.paper += (1 - self.paper) * rng.choice([0, 0.6])
        self.ink = colours.ink_for(rng, self.paper)
        if colours.lightness(self.paper) > 0.5 and rng.random() < 0.6:
            self.ink = colours.black(rng)

    def blank(self, width: int, height: int, colour: np.ndarray | None = None) -> np.ndarray:
        return np.full((height, width, 3), (self.paper if colour is None else colour) * 255, "u1")

    def write(self, sheet: np.ndarray, at: np.ndarray, size: float, letters: int) -> None:
        rng = self.rng
        text = "".join(rng.choice(list(_ALPHABETS[rng.integers(len(_ALPHABETS))]), letters))
        font = _font(self._typefaces[rng.integers(3)], max(4, int(size)))
        ink = self.ink if rng.random() < 0.7 else colours.anything(rng)
        edge = int(size / 14) * (rng.random() < 0.2)
        page = Image.fromarray(sheet)
        ImageDraw.Draw(page).text(
            at.tolist(),
            text,
            _ink(ink),
            font,
            anchor="mm",
            stroke_width=edge,
            stroke_fill=_ink(colours.ink_for(rng, ink)),
        )
        sheet[:] = page

    def drawing(self) -> np.ndarray:
        """BGRA, at times as a stencil in one ink."""
        drawing = self._drawings[int(self.rng.integers(len(self._drawings)))]
        if self.rng.random() < 0.4:
            grey = drawing[..., 1]
            dark = (grey <= np.median(grey[drawing[..., 3] >= drawing[..., 3].max()])) * 1
            height, width = grey.shape
            drawing = np.dstack([self.blank(width, height, self.ink), drawing[..., 3] * dark])
        return drawing.astype(np.uint8)

    def field(self, width: int, height: int) -> np.ndarray:
        """One space of a board, or a card."""
        rng, extent, short = self.rng, np.array([width, height]), min(width, height)
        field = self.blank(width, height, colours.anything(rng) if rng.random() < 0.25 else None)
        if rng.random() < 0.4:
            field[: int(height * rng.uniform(0.15, 0.3))] = _ink(colours.dyed(rng))
        style = rng.choice(["drawing", "pattern", "sign", "words"], p=[0.4, 0.1, 0.25, 0.25])
        if style == "drawing":
            _lay(field, self.drawing(), extent / 2, short * rng.uniform(0.5, 0.95), 0)
        elif style == "pattern":  # as on a playing card
            suit = self.drawing()
            for row in np.linspace(0.22, 0.78, rng.integers(2, 5)):
                for column in (0.3, 0.7):
                    _lay(field, suit, extent * (column, row), short * 0.24, 0)
            self.write(field, extent * 0.1, short * 0.18, 1)
        elif style == "sign":
            at = extent * rng.uniform(0.35, 0.65, 2)
            self.write(field, at, short * rng.uniform(0.3, 0.8), int(rng.integers(1, 4)))
        for row in (0.36, 0.5, 0.64, 0.88) if style == "words" else (0.12, 0.88):
            if rng.random() < 0.6:
                size = short * rng.uniform(0.1, 0.2)
                self.write(field, extent * (0.5, row), size, int(rng.integers(3, 9)))
        cv2.rectangle(field, (0, 0), (extent - 1).tolist(), _ink(self.ink), int(rng.integers(1, 4)))
        return field


@lru_cache(64)
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


def _ink(colour: np.ndarray) -> tuple[int, ...]:
    return tuple((colour * 255).astype(int).tolist())


def _lay(sheet: np.ndarray, picture: np.ndarray, at: np.ndarray, size: float, turn: float) -> None:
    """Of a BGR or BGRA picture, with its longer side `size` long."""
    if picture.shape[2] == 3:
        picture = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)
    scale = max(size / max(picture.shape), 2 / min(picture.shape[:2]))
    picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    middle = np.array(picture.shape[1::-1]) / 2
    move = np.array(cv2.getRotationMatrix2D(middle.tolist(), turn, 1), np.float64)
    move[:, 2] += at - middle
    laid = cv2.warpAffine(picture, move, sheet.shape[1::-1], borderMode=cv2.BORDER_CONSTANT)
    cover = laid[..., 3] * np.float32(1 / 255)
    sheet[:] = cv2.blendLinear(np.ascontiguousarray(laid[..., :3]), sheet, cover, 1 - cover)


def _board(printer: _Printer, sheet: np.ndarray) -> None:
    """Rows of spaces, each with a name, a price or a picture."""
    rng, top = printer.rng, 0
    width = int(2 ** rng.uniform(4.8, 7))
    while top < SIDE:
        height = int(width * rng.choice([1, rng.uniform(1.2, 1.8)]))
        for left in range(0, SIDE, width) if rng.random() < 0.75 else ():
            place = sheet[top : top + height, left : left + width]
            place[:] = printer.field(width, height)[: len(place), : place.shape[1]]
        top += height


def _cards(printer: _Printer, sheet: np.ndarray) -> None:
    rng = printer.rng
    size = 2 ** rng.uniform(5.5, 7.6)
    for _ in range(rng.integers(2, 9)):
        card = printer.field(int(size * rng.uniform(0.5, 0.75)), int(size))
        _lay(sheet, card, rng.uniform(0, SIDE, 2), size, rng.uniform(0, 360))


def _poster(printer: _Printer, sheet: np.ndarray) -> None:
    """Lines of type of every size, as on a box lid, a rule book or a newspaper."""
    rng, top = printer.rng, 0.0
    sheet[:] = printer.blank(SIDE, SIDE) if rng.random() < 0.7 else sheet
    while top < SIDE:
        size = 2 ** rng.uniform(3.3, 6.8)
        at = np.array([rng.uniform(100, 220), top + size / 2])
        printer.write(sheet, at, size, int(rng.uniform(200, 640) / size))
        top += size * rng.uniform(0.9, 1.5)


def _pictures(printer: _Printer, sheet: np.ndarray) -> None:
    rng = printer.rng
    for size in np.sort(2 ** rng.uniform(4.3, 8.3, rng.integers(6, 26)))[::-1]:
        _lay(sheet, printer.drawing(), rng.uniform(0, SIDE, 2), size, rng.uniform(0, 360))


def _track(printer: _Printer, sheet: np.ndarray) -> None:
    """Long triangles and rows of rings, as for backgammon and ludo."""
    rng = printer.rng
    sheet[:] = printer.blank(SIDE, SIDE) if rng.random() < 0.6 else sheet
    pitch, inks = int(rng.integers(18, 60)), [_ink(colours.anything(rng)) for _ in range(3)]
    for index, x in enumerate(range(0, SIDE, pitch)):
        point = np.array([[x, 0], [x + pitch, 0], [x + pitch // 2, min(200, pitch * 5)]], "i4")
        cv2.fillConvexPoly(sheet, point, inks[index % 2], cv2.LINE_AA)
        for y in range(SIDE - pitch // 2, int(rng.integers(120, SIDE)), -pitch):
            at, radius = (x + pitch // 2, y), int(pitch * 0.44)
            cv2.circle(sheet, at, radius, inks[rng.integers(3)], -1, cv2.LINE_AA)
            cv2.circle(sheet, at, radius, _ink(printer.ink), 1, cv2.LINE_AA)


def _mottled(printer: _Printer, sheet: np.ndarray) -> None:
    """Granite, bouclé and gravel: lumps the size of a die or a pip, with bright spots on them."""
    rng = printer.rng
    base = colours.anything(rng) * (rng.uniform(0.15, 0.5) if rng.random() < 0.6 else 1)
    spot = colours.ink_for(rng, base) if rng.random() < 0.6 else np.minimum(1, base * 3)
    across = int(rng.integers(14, 70))
    spots = (cloud(rng, across) * cloud(rng, across * 2) - rng.uniform(0.3, 0.7)).clip(0)
    spots = (spots * rng.uniform(2, 9)).clip(0, 1)[..., None]
    relief = 1 + (cloud(rng, int(across * rng.uniform(0.4, 1.5))) - 0.6) * rng.uniform(0.3, 1.3)
    sheet[:] = ((base + (spot - base) * spots) * relief[..., None] * 255).clip(0, 255)


_PRINTS = (*[_board] * 4, _cards, _cards, _poster, _poster, _pictures, _pictures, _track, _mottled)


def sheet(rng: Generator, typefaces: Sequence[Path], drawings: Sequence[np.ndarray]) -> np.ndarray:
    """A texture, for `grounds.laid`."""
    printer, sheet = _Printer(rng, typefaces, drawings), grounds.texture(rng, (), None, busy=0.3)
    for _ in range(rng.choice([1, 2], p=[0.8, 0.2])):
        _PRINTS[rng.integers(len(_PRINTS))](printer, sheet)
    if rng.random() < 0.06:
        _mottled(printer, sheet)
    return cv2.flip(sheet, 0)  # the table's y runs up the picture
