"""Weighs the things in a picture against each other, so that each die is counted once."""

from dataclasses import replace

from tableside.dice.camera.reading import BEYOND_DOUBT, SURE_DIE, SURE_FACE, Sighting

_SIZES_DIFFER = 1.6
"""Dice on one table seldom differ in size by more, even in perspective."""
_TYPES_DIFFER = 2.1
"""The same, where one may be a d20 and the other a small d6."""
_HUDDLED = 0.3
"""In dice: how close the middles of two numbered ones can be."""


def weeded(seen: list[Sighting]) -> list[Sighting]:
    seen = _apart([one for one in seen if not any(_is_tray(one, other) for other in seen)])
    clear = [die for die in seen if die.is_clear]
    return [_sized_up(one, clear) for one in seen]


def unless_echo(one: Sighting, obvious: list[Sighting]) -> Sighting:
    """A box that is half on a die and half on its shadow shows that die's face again."""
    echoes = (
        die.outcome == one.outcome and one.box.shared(die.box) > 0.25 * die.box.area
        for die in obvious
    )
    if one in obvious or not any(echoes):
        return one
    return replace(one, presence=min(0.4, _less_likely(one.presence, 15)))


def _less_likely(chance: float, times: float) -> float:
    return chance / (chance + (1 - chance) * times)


def _sized_up(one: Sighting, clear: list[Sighting]) -> Sighting:
    """Less likely a die, the more its size differs from those that plainly are."""

    def unlike(die: Sighting) -> float:
        ratio = die.box.size / one.box.size
        return max(ratio, 1 / ratio) / (
            _SIZES_DIFFER if die.pipped and one.pipped else _TYPES_DIFFER
        )

    odd = min((unlike(die) for die in clear if die.certainty > BEYOND_DOUBT), default=1)
    return replace(one, presence=_less_likely(one.presence, max(1, odd) ** 4))


def _is_tray(outer: Sighting, inner: Sighting) -> bool:
    """Dice in a tray look like pips on a die. A pip can pass for a 1, but for no other face."""
    small = inner.box.size < 0.4 * outer.box.size
    return (
        small
        and outer.pipped
        and inner.outcome != (6, 1)
        and inner.is_clear
        and inner.box.is_inside(outer.box)
    )


def _is_part(inner: Sighting, outer: Sighting) -> bool:
    # Two dice side by side can pass for one with a side face, though seldom for a clear one.
    clear = (outer.certainty if outer.pipped else outer.presence) > BEYOND_DOUBT
    small = inner.box.size < (0.6 if clear else 0.35) * outer.box.size
    return small and outer.presence > SURE_DIE and inner.box.is_inside(outer.box)


def _hides_another(wide: Sighting, die: Sighting) -> bool:
    """Whether a box that takes in this die plainly shows another face in the rest of it."""
    beyond = wide.box.area - wide.box.shared(die.box) > die.box.area
    plain = wide.is_die and max(wide.chances) > BEYOND_DOUBT
    return beyond and plain and wide.outcome != die.outcome


def _huddles_with(one: Sighting, die: Sighting) -> bool:
    """A pointed die leaves room in its box for much of another."""
    numbered = not (one.pipped or die.pipped) and one.presence > SURE_DIE
    return numbered and one.box.gap(die.box) > _HUDDLED


def _is_plainly_another(one: Sighting, die: Sighting) -> bool:
    """Only a d4's box is so empty. A second box on any other die may be on one of its sides."""
    clear = one.presence > BEYOND_DOUBT and max(one.chances) > SURE_FACE
    return clear and 4 in (one.sides, die.sides) and one.outcome != die.outcome


def _apart(seen: list[Sighting]) -> list[Sighting]:
    """Drops what lies inside a die, such as a side face or a big pip, and boxes round a huddle."""
    kept: list[Sighting] = []
    for one in sorted(seen, key=lambda one: -one.presence):
        if any(_is_part(one, other) for other in seen):
            continue
        under = [other for other in kept if one.box.is_on(other.box)]
        huddled = all(_huddles_with(one, die) for die in under)
        if not under or (huddled and all(_is_plainly_another(one, die) for die in under)):
            kept.append(one)
        elif huddled or (len(under) == 1 and _hides_another(one, under[0])):
            kept.append(replace(one, presence=0.4))
    return kept
