"""A formula's odds as a few bars and a line of words."""

import math
from fractions import Fraction
from itertools import accumulate, count

from tableside.rules.engine.prompt import Chance, Odds
from tableside.rules.engine.words import number
from tableside.rules.formulas.formula import Formula
from tableside.rules.formulas.odds import EXPLOSIONS, Chances, chances

MOST_BARS = 24
TAIL = 0.001
DEPTH = f"Counted to {EXPLOSIONS} explosions a die"


def summary(formula: Formula) -> str:
    odds = chances(formula)
    least, most = number(min(odds)), number(max(odds))
    if least == most:
        return f"Always {least}"
    mean = round(math.fsum(result * float(chance) for result, chance in odds.items()), 2) + 0.0
    average = f"{mean:.2f}".rstrip("0").rstrip(".").replace("-", "−")
    if explodes(formula):
        return f"{average} on average. {DEPTH}"
    return f"From {least} to {most}, {average} on average"


def explodes(formula: Formula) -> bool:
    return any(dice.explodes for dice in formula.dice)


def chart(formula: Formula, most_bars: int) -> Odds:
    return Odds(summary(formula), bars(chances(formula), most_bars), spread=True)


def bars(odds: Chances, most: int) -> tuple[Chance, ...]:
    """A bar for each result if there is room. If not, the end bars take in the far tails, and then
    each bar takes a round number of results."""
    least, greatest = low, high = min(odds), max(odds)
    if high - low >= most:
        upto = dict(zip(odds, accumulate(map(float, odds.values())), strict=True))
        low = next(result for result, chance in upto.items() if chance >= TAIL * 0.99)
        high = next(result for result, chance in upto.items() if chance > 1 - TAIL * 0.99)
    widths = (width * 10**power for power in count() for width in (1, 2, 5))
    width = next(w for w in widths if (high - 1) // w - (low - 1) // w < most)
    starts = range((low - 1) // width * width + 1, high + 1, width)
    sums = [Fraction(0)] * len(starts)
    for result, chance in odds.items():
        sums[(min(max(result, low), high) - starts[0]) // width] += chance

    def label(start: int) -> str:
        first, last = max(start, least), min(start + width - 1, greatest)
        if start == starts[0] and least < first:
            return f"≤{number(last)}"
        if start == starts[-1] and last < greatest:
            return f"≥{number(first)}"
        if first == last:
            return number(first)
        return f"{first}–{last}" if first >= 0 else f"{number(first)} to {number(last)}"

    return tuple(Chance(label(start), chance) for start, chance in zip(starts, sums, strict=True))
