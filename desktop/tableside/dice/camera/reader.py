"""Reads the dice in one picture."""

from dataclasses import replace
from functools import partial
from math import dist
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import CONTEXT, cut_out, turning
from tableside.dice.camera.nets import numbered
from tableside.dice.camera.nets.candidate import FORGETTABLE, Candidate
from tableside.dice.camera.nets.finder import THOROUGH, Finder, Pyramid
from tableside.dice.camera.nets.locator import Locator, lying
from tableside.dice.camera.nets.long_d4s import LongD4s
from tableside.dice.camera.nets.numbered import Witness
from tableside.dice.camera.nets.numerals import Numerals
from tableside.dice.camera.nets.pips import Pips
from tableside.dice.camera.nets.recogniser import Recogniser
from tableside.dice.camera.nets.search import Search
from tableside.dice.camera.nets.sorting import Sorting, load_sorters, way_up
from tableside.dice.camera.reading import (
    SURE_DIE,
    SURE_NOTHING,
    Hints,
    Reading,
    Sighting,
    is_cocked,
)
from tableside.dice.camera.weeding import unless_echo, weeded

_TURNED_DIE = 120
"""Pixels across a die in a turned view, enough for its smallest numerals."""
_MOST_FAINT = 5
"""Of the things that only may be numbered dice, so many are read. Each can take thirty looks."""
_MOST_RECOGNISED = {True: 2, False: 40}
"""In a live frame, and in a photo. Each takes as long as thirty of the sorter's looks."""
_PLAINLY_A_DIE = 0.99
_LIKELY_TOP, _PLAIN_TOP, _LEANS_AGREE = 0.1, 0.6, 0.22


class Reader:
    """Not for two threads at once. `models` is a folder to use instead of the shipped one."""

    def __init__(self, models: Path | None = None) -> None:
        cv2.setNumThreads(1)  # on nets this small, more threads cost more and finish no sooner
        self._finder, self._spotter = Finder("finder", models), Finder("spotter", models)
        self._sorters = load_sorters(models)
        self._locator, self._numerals = Locator(models), Numerals(models)
        self._pips, self._recogniser = Pips(models), Recogniser(models)
        self._long_d4s = LongD4s(self._locator, self._numerals, self._recogniser)

    def read(self, picture: MatLike, hints: Hints | None = None) -> Reading:
        """`picture` is 8-bit BGR."""
        hints = hints or Hints()
        sorting = Sorting(self._sorters, picture, hints.flat)
        search = self._search(Pyramid(picture), sorting, hints)
        found = _worth_reading(search.found, _MOST_FAINT * hints.patience)
        found = [self._located(picture, one, hints) for one in found]
        looked_at = self._read_all(picture, found, search.settled, hints)
        seen = [one for one in looked_at if one.presence > FORGETTABLE]
        dismissed = [one for one in looked_at if all(one.box.overlap(s.box) < 0.3 for s in seen)]
        seen = self._long_d4s.added(picture, weeded(seen), search.spotted, hints)
        span, plain = max(picture.shape), {die.box for die in seen if die.is_clear}
        seen = _levelled(seen, plain, span)
        if any(die.cocked for die in seen if die.is_die):  # one view can misjudge a lean
            seen = _levelled([self.posed(picture, one, hints) for one in seen], plain, span)
        if not hints.live:  # in a video, a die that is overlooked shows as a change
            seen += self._recogniser.overlooked(picture, seen, search.spotted)
        unfinished = search.unfinished or len(found) < len(search.found)
        return Reading(tuple(seen), tuple(dismissed), unfinished)

    def counted(self, picture: MatLike, die: Sighting, hints: Hints) -> Sighting:
        """A pipped die as the pip net alone reads it."""
        counted = self._pips.count(picture, die.box, way_up(picture, die.box, hints.flat))
        return die.as_d6(counted[:6].tolist())

    def turned(self, picture: MatLike, die: Sighting, turn: float, hints: Hints) -> Sighting:
        """A numbered die read again, turned by some degrees, where the nets err in other ways."""
        scale, spin = _TURNED_DIE / die.box.size, turning(turn, mirror=False)
        side = round(2 * _TURNED_DIE * CONTEXT)
        view = cut_out(picture, die.box.x, die.box.y, 2 * die.box.size, turn, side=side)

        def in_view(box: Box) -> Box:
            x, y = spin @ (box.x - die.box.x, box.y - die.box.y) * scale + side / 2
            return Box(x, y, box.width * scale, box.height * scale)

        box, sorting = in_view(die.box), Sorting(self._sorters, view, ())
        one = sorting.looked(Candidate(box, 1, {}, pips_unasked=not hints.expects_pips), "sorter")
        one = sorting.looked(one, "judge") if one.needs_judging else one
        flat = sorted(hints.flat, key=lambda other: other.box.gap(die.box))[:8]
        witnesses = [(in_view(other.box), lying(spin @ other.lean)) for other in flat]
        located = self._locator.locate(view, box, way_up(picture, die.box, hints.flat))
        located = numbered.on_table(located, box, witnesses, max(picture.shape) * scale)
        numeral, _ = numbered.outcomes(self._numerals, view, located, hints)
        seen = replace(one, located=located, numeral=numeral).sighting(view)
        return replace(die, chances=seen.chances)

    def posed(self, picture: MatLike, die: Sighting, hints: Hints) -> Sighting:
        """With a second opinion of a pipped die's lean. Where it is unclear which face is the top,
        the first is a mean of two faces' leans, and can pass for flat."""
        if not die.pipped:
            return die
        first = Sorting(self._sorters, picture, hints.flat).leaning(die)
        tops = self._locator.locate(picture, first.box, way_up(picture, die.box, hints.flat)).tops
        leans = [pose.lean.tolist() for pose in tops if pose.chance > _LIKELY_TOP]
        # A flat die nearly always has one plain top, so with none, the worst is assumed.
        pick = min if any(pose.chance > _PLAIN_TOP for pose in tops) else max
        lean = pick(leans, key=partial(dist, first.lean), default=first.lean)
        agreed = dist(lean, first.lean) < _LEANS_AGREE
        across, down = np.mean([lean, first.lean], axis=0).tolist() if agreed else lean
        return replace(die, lean=(across, down))

    def _search(self, pyramid: Pyramid, sorting: Sorting, hints: Hints) -> Search:
        """Dice on one table are of a size, so where they are large a quick search will do."""
        pips, things = self._finder.survey(pyramid), self._spotter.survey(pyramid)
        glance = things.glance()
        if pyramid.are_large(box.size for box, score in glance if score > 0.5):
            search = Search(sorting, hints, pips, things, pyramid.quick_levels(glance))
            if search.unfinished or (search.has_plain_die and pyramid.are_large(search.sizes())):
                return search
        return Search(sorting, hints, pips, things, THOROUGH)

    def _located(self, picture: MatLike, one: Candidate, hints: Hints) -> Candidate:
        if not one.may_be_numbered:
            return one
        up = way_up(picture, one.box, hints.flat)
        return replace(one, located=self._locator.locate(picture, one.box, up))

    def _read_all(
        self, picture: MatLike, found: list[Candidate], settled: list[Sighting], hints: Hints
    ) -> list[Sighting]:
        witnesses = [(one.box, one.poses) for one in found if one.presence > SURE_DIE]
        flat = [*(die for die in settled if die.is_clear), *hints.flat]
        witnesses += [(die.box, lying(np.array(die.lean))) for die in flat]
        finished = [self._finish(picture, one, witnesses, hints) for one in found]
        for index in _worth_recognising(finished, found, hints):
            odds = self._recogniser.log_odds(picture, found[index].box)
            for stage in (found, finished):
                stage[index] = replace(stage[index], recognised=odds)
        read = [one.sighting(picture) for one in finished]
        obvious = [die for die, one in zip(read, found, strict=True) if one.is_obvious]
        obvious += [die for die in settled if die.is_clear]
        pipped = {die.pipped for die in (*settled, *read) if die.certainty > SURE_DIE}
        if pipped != {True} or hints.expects_numerals:
            read = list(map(_perhaps_ornate, read, found))
        if all(one.presence <= SURE_NOTHING for one in (*settled, *read)):
            read = list(map(_perhaps_unknown, read, found))
        return settled + [unless_echo(one, obvious) for one in read]

    def _finish(
        self, picture: MatLike, one: Candidate, witnesses: list[Witness], hints: Hints
    ) -> Candidate:
        """With its numerals read, if it has any."""
        if not (one.located and one.may_be_numbered):
            return one
        others = [witness for witness in witnesses if witness[0].gap(one.box) > 0.6]
        others = sorted(others, key=lambda witness: witness[0].gap(one.box))[:8]
        located = numbered.on_table(one.located, one.box, others, max(picture.shape))
        chances, lean = numbered.outcomes(self._numerals, picture, located, hints)
        return replace(one, numeral=chances, numeral_lean=lean)


def _worth_reading(found: list[Candidate], most_faint: int) -> list[Candidate]:
    faint = [one for one in found if one.may_be_numbered and one.presence < SURE_DIE]
    left = sorted(faint, key=lambda one: -one.presence)[most_faint:]
    return [one for one in found if not any(one is other for other in left)]


def _worth_recognising(read: list[Candidate], unread: list[Candidate], hints: Hints) -> list[int]:
    """The indices of the likeliest things in doubt. Live, one that is moving can wait."""
    plain = [one.box for one in read if one.presence >= _PLAINLY_A_DIE]
    chances = {
        index: max(one.presence, before.presence / 2)
        for index, (one, before) in enumerate(zip(read, unread, strict=True))
        if one.presence < _PLAINLY_A_DIE
        and not any(map(one.box.is_on, plain))
        and (not hints.live or any(one.box.overlap(box) > 0.6 for box in hints.still))
    }
    doubtful = [index for index, chance in chances.items() if chance > FORGETTABLE]
    return sorted(doubtful, key=lambda index: -chances[index])[: _MOST_RECOGNISED[hints.live]]


def _perhaps_ornate(read: Sighting, unread: Candidate) -> Sighting:
    """What looks like a die but cannot be read is asked about."""
    return replace(read, presence=max(read.presence, min(unread.presence * 0.8, 0.25)))


def _perhaps_unknown(read: Sighting, found: Candidate) -> Sighting:
    """A table is not surely bare while something on it has a die's shape, whatever its marks."""
    return replace(read, presence=0.25) if found.score > 0.6 else read


def _levelled(seen: list[Sighting], plain: set[Box], span: int) -> list[Sighting]:
    """Marks as cocked what leans unlike the things in `plain`, which clearly are dice."""
    clear = [die for die in seen if die.box in plain]
    return [
        replace(one, cocked=is_cocked(one, [die for die in clear if die is not one], span))
        for one in seen
    ]
