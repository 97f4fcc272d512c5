"""The arithmetic of tasks, Risk Dice and energy, and its exact odds.

Everything is counted in closed form or a few small tables, so no pool holds up a key.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import ceil, comb, prod

from tableside.rules.engine.prompt import Chance, Odds
from tableside.rules.games.drd.table import INCAPACITATED

MUSCLE = 3
BEST_ROLL = 8
CATASTROPHIC_DICE = 2
MOST_ASH_STEPS = 30
"""Odds are left out for a cast that could burn more vials than this, one at a time."""

SIXTH = Fraction(1, 6)


def success_chance(short: int) -> Fraction:
    """That 2D4 make up what the Resolution Ability is short by."""
    return Fraction(sum(a + b >= short for a in range(1, 5) for b in range(1, 5)), 16)


def mishap_chance(risk_dice: int) -> Fraction:
    """That any Risk Die shows 1 or 6."""
    return 1 - Fraction(2, 3) ** risk_dice


def at_most(hits: int, dice: int, each: Fraction) -> Fraction:
    terms = (comb(dice, k) * each**k * (1 - each) ** (dice - k) for k in range(min(hits, dice) + 1))
    return sum(terms, Fraction(0))


def to_spare(strain: int) -> int:
    """How much more Strain leaves someone standing."""
    return INCAPACITATED - 1 - strain


def task_odds(shorts: Iterable[int], risk_dice: int) -> Odds:
    """For everyone in a task, by what each is short of. Each rolls `risk_dice`."""
    chances = [success_chance(short) for short in shorts]
    everyone = prod(chances, start=Fraction(1))
    if len(chances) > 1:
        nobody = prod((1 - chance for chance in chances), start=Fraction(1))
        some = Chance("some", 1 - everyone - nobody)
        return Odds("Succeed", (Chance("all", everyone, good=True), some, Chance("none", nobody)))
    failure = "disaster" if risk_dice >= CATASTROPHIC_DICE else "fail"
    bars = [Chance("succeed", everyone, good=True), Chance(failure, 1 - everyone)]
    if risk_dice:
        bars.append(Chance("mishap", mishap_chance(risk_dice)))
    return Odds("Odds", tuple(bars))


def risk_odds(risk_dice: int, strain: int = 0, *, six_strains: bool = False) -> Odds:
    mishap = mishap_chance(risk_dice)
    bars = [Chance("safe", 1 - mishap, good=True), Chance("mishap", mishap)]
    standing = at_most(to_spare(strain), risk_dice, 2 * SIXTH if six_strains else SIXTH)
    if 0 < standing < 1:
        bars.append(Chance("down", 1 - standing))
    return Odds("Odds", tuple(bars))


def _cast_odds(clean: Fraction, cast: Fraction) -> Odds:
    bars = (
        Chance("unhurt", clean, good=True),
        Chance("strained", cast - clean, good=True),
        Chance("fails", 1 - cast),
    )
    return Odds("Cast", bars)


def muscle_odds(short: int, strain: int) -> Odds:
    """Of a cast, if the caster keeps to muscle until it works or they drop."""
    steps = ceil(short / MUSCLE)
    # Only the Risk Dice before the last can stop it.
    standing = at_most(to_spare(strain), max(0, steps - 1), 2 * SIXTH)
    return _cast_odds(at_most(0, steps, 2 * SIXTH), standing)


def outside_odds(short: int, strain: int, amount: int, risk_dice: int) -> Odds:
    """Of a cast, from this one draw on an outside source."""
    if amount < short:
        return risk_odds(risk_dice, strain)
    return _cast_odds(at_most(0, risk_dice, SIXTH), Fraction(1))


@lru_cache(maxsize=64)
def ash_odds(short: int, strain: int, vials: int) -> Odds | None:
    """Of a cast, if the caster keeps to ash until it works, they drop or the vials run out."""
    steps = min(short, vials)
    if steps > MOST_ASH_STEPS:
        return None
    clean = cast = Fraction(0)
    # The D4s and the Risk Dice are independent, so the ways that each can fall are counted apart.
    missing = Counter({short: 1})
    risks = Counter({(0, vials): 1})  # by Strain taken and vials left
    for step in range(1, steps + 1):
        enough = sum(ways * max(0, 5 - gap) for gap, ways in missing.items())
        missing = _after_d4(missing)
        weight = Fraction(enough, 24**step)
        cast += weight * 6 * sum(ways for (_, left), ways in risks.items() if left)
        risks = _after_risk_die(risks, to_spare(strain))
        clean += weight * sum(ways for (taken, _), ways in risks.items() if not taken)
    return _cast_odds(clean, cast)


def _after_d4(missing: Counter[int]) -> Counter[int]:
    after: Counter[int] = Counter()
    for gap, ways in missing.items():
        for face in range(1, min(5, gap)):
            after[gap - face] += ways
    return after


def _after_risk_die(risks: Counter[tuple[int, int]], spare: int) -> Counter[tuple[int, int]]:
    after: Counter[tuple[int, int]] = Counter()
    for (taken, vials), ways in risks.items():
        if vials:
            after[taken, vials - 1] += 4 * ways
            after[taken, max(0, vials - 2)] += ways
            if taken < spare:
                after[taken + 1, vials - 1] += ways
    return after
