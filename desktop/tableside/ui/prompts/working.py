"""The sums and the odds."""

from dataclasses import dataclass
from math import ceil

from tableside.rules.engine.prompt import Odds, Working
from tableside.rules.engine.words import percent
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.lettering import SMALL
from tableside.ui.canvas.piece import Graphic, Pieces, Words, height_of

CHART = 108
SPREAD = 132
LABEL = 30


def _bar_width(odds: Odds) -> float:
    return max(70, *(lettering.width(chance.label, SMALL) + 16 for chance in odds.chances))


def _in_words(odds: Odds) -> str:
    return f"{odds.title}: " + ", ".join(f"{c.label} {percent(c.chance)}" for c in odds.chances)


@dataclass(frozen=True)
class Chart(Graphic):
    overhang = (7, 3)

    odds: Odds

    @property
    def said(self) -> str:
        return _in_words(self.odds)

    def paint(self, brush: Brush) -> None:
        chances = self.odds.chances
        likeliest = max(chance.chance for chance in chances) or 1
        for cell, chance in zip(self.box.grid(len(chances), 1), chances, strict=True):
            label, above = cell.cut_bottom(LABEL)
            brush.text(label, chance.label, ink="quiet", align="centre")
            height = max(2, (above.h - LABEL) * float(chance.chance / likeliest))
            bar, above = above.cut_bottom(height)
            ink = "good" if chance.good else "mark" if chance.mixed else "token"
            brush.slab(bar.inset(6, 0), ink, min(4, height / 2))
            figure = above.cut_bottom(LABEL)[0].inset(-6, 0)
            brush.text(figure, percent(chance.chance), align="centre")


@dataclass(frozen=True)
class Spread(Chart):
    """Many narrow bars. The likeliest has its figures, and as many others as there is room for."""

    def paint(self, brush: Brush) -> None:
        chances = self.odds.chances
        top = max(range(len(chances)), key=lambda at: chances[at].chance)
        words = (text for one in chances for text in (one.label, percent(one.chance)))
        wide = max(lettering.width(text, SMALL) for text in words) + 6
        plot = self.box.cut_left(min(self.box.w, max(wide, 80) * len(chances)))[0]
        if wide * len(chances) > plot.w:
            plot = plot.inset((wide - plot.w / len(chances)) / 2, 0)
        cells = plot.grid(len(chances), 1)
        every = ceil(wide / cells[0].w - 0.01)
        heights = [
            max(2, (plot.h - 2 * LABEL) * float(c.chance / chances[top].chance)) for c in chances
        ]
        for at, (cell, chance) in enumerate(zip(cells, chances, strict=True)):
            label, above = cell.cut_bottom(LABEL)
            named = (at - top) % every == 0
            bar = above.cut_bottom(heights[at])[0].inset(min(6, cell.w / 10), 0)
            brush.slab(bar, "gold" if named else "faint", min(4, heights[at] / 2))
            if named:
                beneath = max(heights[max(0, at - every // 2) : at + every // 2 + 1])
                figure = above.cut_bottom(beneath)[1].cut_bottom(LABEL)[0]
                brush.text(label.centred(wide, LABEL), chance.label, ink="quiet", align="centre")
                brush.text(figure.centred(wide, LABEL), percent(chance.chance), align="centre")


def working_pieces(working: Working, box: Box, *, big: bool = False) -> Pieces:
    """From the top of the box, and no taller than it; less is said where it is short."""
    odds = working.odds if working.odds and working.odds.chances else None
    size = lettering.size_to_fit(working.headline, box.w, 60 if big else 28, 28)
    texts = [(line, 26 if big else SMALL, "quiet", False) for line in working.lines if line]
    if working.headline:
        texts.insert(len(texts) * big, (working.headline, size, working.tone, True))
    pieces: Pieces = []
    if odds and odds.spread:
        texts.append((odds.title, SMALL, "quiet", False))
        heights = sum(height_of(text, box.w, size, bold) for text, size, _, bold in texts)
        if heights + SPREAD <= box.h + 0.5:
            pieces.append(Spread(box.cut_top(heights)[1]._replace(h=SPREAD), odds))
    elif odds:
        chart_width = min(box.w, _bar_width(odds) * len(odds.chances))
        beside = box.w - chart_width - 14
        widths = [lettering.width(text, size, bold) for text, size, _, bold in texts]
        heights = sum(height_of(text, box.w, size, bold) for text, size, _, bold in texts)
        fits_beside = max(0, *widths, lettering.width(odds.title, SMALL)) <= beside
        if fits_beside and max(CHART, heights + LABEL) <= box.h + 0.5:
            pieces += _chart(odds, box._replace(h=max(CHART, heights + LABEL)), chart_width)
        elif heights + CHART + 6 <= box.h + 0.5 and beside >= 100:
            pieces += _chart(odds, box._replace(h=heights + CHART + 6), chart_width)
        else:
            texts.insert(min(len(texts), 2), (_in_words(odds), SMALL, "plain", False))
    for text, size, ink, bold in texts:
        most = lettering.lines_in(box.h, size)
        if height := height_of(text, box.w, size, bold, most):
            line, box = box.cut_top(height)
            wide = min(line.w, lettering.width(text, size, bold) + 1)
            pieces.append(Words(line._replace(w=wide), text, size, ink, bold))
    return pieces


def _chart(odds: Odds, box: Box, width: float) -> Pieces:
    chart, beside = box.cut_bottom(CHART)[0].cut_right(width, 8)
    fits = lettering.width(odds.title, SMALL) <= beside.w
    title = beside.cut_bottom(LABEL if fits else 2 * SMALL * lettering.LEADING)[0]
    return [Words(title, odds.title, ink="quiet", align="right"), Chart(chart, odds)]


def working_height(working: Working | None, width: float, *, big: bool = False) -> float:
    pieces = working_pieces(working, Box(0, 0, width, 9999), big=big) if working else []
    return max((piece.box.bottom for piece in pieces), default=0)
