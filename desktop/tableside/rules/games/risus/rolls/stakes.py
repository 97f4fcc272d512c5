"""The working and the odds that are shown before a roll."""

from collections.abc import Mapping
from fractions import Fraction

from tableside.rules.engine.prompt import Answer, Odds, Working
from tableside.rules.engine.words import dice_words, percent
from tableside.rules.games.risus.bout import Bout, Side
from tableside.rules.games.risus.rolls import odds
from tableside.rules.games.risus.rolls.odds import Effort, Handful
from tableside.rules.games.risus.rolls.pools import (
    cliche_of,
    hit,
    is_doubled,
    pool,
    rating,
    side_name,
)
from tableside.rules.games.risus.table import RisusTable

Rolled = Mapping[str, Answer]


def added(side: Side, who: str, answer: Answer) -> int:
    """What one person's dice add to their side. A helper's typed total is a number of sixes."""
    if who == side.leader.who:
        return answer.sum
    return odds.helped(answer.faces) if answer.total is None else 6 * answer.total


def total(side: Side, rolled: Rolled) -> int:
    return sum(added(side, r.who, rolled[r.who]) for r in side.rollers if r.who in rolled)


def effort(table: RisusTable, bout: Bout, side: Side, rolled: Rolled) -> Effort:
    pools = {r.who: pool(table, bout, r).dice for r in side.rollers if r.who not in rolled}
    leader = pools.pop(side.leader.who, Handful(0))
    return Effort(leader, tuple(pools.values()), total(side, rolled))


def chance(table: RisusTable, bout: Bout, rolled: Rolled) -> Fraction | None:
    """That the first side succeeds or wins. None where there are too many dice to count."""
    whole = [effort(table, bout, side, {}) for side in bout.sides]
    if not all(side.countable for side in whole):
        return None
    now = [effort(table, bout, side, rolled) for side in bout.sides] if rolled else whole
    if bout.target is not None:
        return odds.to_reach(now[0], bout.target)
    return odds.to_win_from(now[0], now[1], odds.to_win(*whole))


def duel_chance(table: RisusTable, bout: Bout) -> Fraction | None:
    """That the attacker outlasts the defender, if these two kept on with these clichés."""
    one, other = bout.sides
    boosted = any(r.pump or r.lucky_shots or is_doubled(table, bout, r.who) for r in bout.rollers)
    left = [rating(table, bout, roller) for roller in bout.rollers]
    if len(left) > 2 or boosted or left[0] * left[1] > odds.MOST_FIGHT_STATES:
        return None
    ours, theirs = (
        tuple(pool(table, bout, roller, dice).dice for dice in range(1, most + 1))
        for roller, most in zip(bout.rollers, left, strict=True)
    )
    if ours[-1].count * theirs[-1].count > 2 * odds.MOST_FIGHT_STATES:
        return None
    deals = hit(table, bout, one, other), hit(table, bout, other, one)
    return odds.to_outlast(ours, theirs, *deals)


def _dice(table: RisusTable, bout: Bout, side: Side, rolled: Rolled) -> str:
    left = effort(table, bout, side, rolled)
    parts = (left.rolled, left.leader.count and left.leader, left.helpers and "sixes")
    return " + ".join(str(part) for part in parts if part) or "0"


def stakes(table: RisusTable, bout: Bout, rolled: Rolled, who: str = "") -> Working:
    """As `who` sees it, or else the first side. Every roller must have a cliché."""
    second = len(bout.sides) > 1 and any(r.who == who for r in bout.sides[1].rollers)
    sides = bout.sides[::-1] if second else bout.sides
    dice = [_dice(table, bout, side, rolled) for side in sides]
    if len(sides) == 1 and bout.target is None:
        return Working(dice[0])
    headline = f"{dice[0]} against {bout.target or dice[1]}"
    lines, target = [], sides[1].leader.who if len(sides) > 1 else ""
    if bout.kind == "attack":
        deals, takes = hit(table, bout, *sides), hit(table, bout, *sides[::-1])
        lines.append(f"A win takes {dice_words(deals)}; a loss costs {takes}")
        duel = duel_chance(table, bout) if table.show_odds and not rolled else None
        if duel is not None:
            lines.append(f"Wins a duel to the end: {percent(1 - duel if second else duel)}")
    if not table.show_odds:
        return Working(headline, tuple(lines), target=target)
    good = chance(table, bout, rolled)
    if good is None:
        return Working(headline, (*lines, "Too many dice to give odds"))
    words = ("succeed", "fail") if bout.target else ("win", "lose")
    bars = Odds.either("Odds", *words, 1 - good if second else good)
    return Working(headline, tuple(lines), odds=bars, target=target)


def described(table: RisusTable, side: Side, joint: str = "as") -> str:
    """`Astrid as Viking`, `Astrid the Viking`, or `Astrid's team`."""
    cliche = cliche_of(table, side.leader) if len(side.rollers) == 1 else None
    name = side_name(table, side)
    return f"{name} {joint} {cliche.name}" if cliche and not name.startswith(cliche.name) else name
