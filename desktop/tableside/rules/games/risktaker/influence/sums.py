"""The arithmetic of an Influence, and its exact odds."""

from fractions import Fraction
from functools import cache

from tableside.rules.engine.prompt import Chance, Odds

MOST_EFFECTS = 6
MOST_RISK_POINTS = 6


def cost(effects: int) -> int:
    return max(0, 2 * effects - 1)


def most_effects(budget: int) -> int:
    return min(MOST_EFFECTS, (budget + 1) // 2)


def risk_chance(effects: int, exhaustion: int = 0) -> int:
    return effects + 1 + exhaustion


def counting_die(dice: tuple[int, ...], skilled: bool) -> int:
    return max(dice) if skilled else min(dice)


def risk_points(chance: int, dice: tuple[int, ...], skilled: bool) -> int:
    return max(0, min(MOST_RISK_POINTS, chance - counting_die(dice, skilled)))


def rerolled(dice: tuple[int, ...], face: int) -> tuple[int, ...]:
    """The dice with the lower one showing a new face."""
    lower = dice.index(min(dice))
    return (*dice[:lower], face, *dice[lower + 1 :])


@cache
def risk_odds(chance: int, skilled: bool) -> Odds:
    import icepool  # slow to import, so not before the first paint

    points = icepool.map(lambda *dice: risk_points(chance, dice, skilled), icepool.d6, icepool.d6)
    outcomes = range(points.max_outcome() + 1)
    chances = (Chance(str(n), Fraction(points.probability(n)), good=n == 0) for n in outcomes)
    return Odds("Risk Points", tuple(chances))


@cache
def reroll_odds(chance: int, dice: tuple[int, ...], skilled: bool) -> Odds:
    import icepool

    now = risk_points(chance, dice, skilled)
    after = icepool.d6.map(lambda face: risk_points(chance, rerolled(dice, face), skilled))
    return Odds(
        "After a reroll",
        (
            Chance("fewer", Fraction(after.probability("<", now)), good=True),
            Chance("same", Fraction(after.probability(now))),
            Chance("more", Fraction(after.probability(">", now))),
        ),
    )
