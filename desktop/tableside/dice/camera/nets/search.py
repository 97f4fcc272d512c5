"""Searches one picture: for pipped dice, and then for numbered ones if there may be any."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from tableside.dice.camera.box import Box
from tableside.dice.camera.nets.candidate import Candidate
from tableside.dice.camera.nets.finder import Level, Proposal, Survey
from tableside.dice.camera.nets.labels import NUMBERED
from tableside.dice.camera.nets.sorting import Sorting
from tableside.dice.camera.reading import BEYOND_DOUBT, SURE_DIE, Hints, Sighting

_SUSPECT = 0.1
"""A chance of numerals that calls for the full search."""
_CROWDED = 1.45
"""How much larger dice must be for a search to tell them apart when they touch."""
_SPARE_LOOKS, _LOOKS_A_DIE = 60, 8
"""A pass over the proposals may take so many looks, and so many more for each die that it finds."""


class Search:
    """`pips` is the finder's survey, and `things` the spotter's."""

    def __init__(
        self, sorting: Sorting, hints: Hints, pips: Survey, things: Survey, levels: Sequence[Level]
    ) -> None:
        self.settled: list[Sighting] = []
        """Those of the hints' that are still there."""
        self.found: list[Candidate] = []
        self.spotted: list[Box] = []
        """All that the spotter proposed, the likeliest first, if there may be numbered dice."""
        self.unfinished = False
        """Whether the faintest proposals were left unexamined, for want of time."""
        self._sorting, self._hints = sorting, hints
        self._done: list[Box] = []
        self._numbered: list[Box] = []
        self._suspect = hints.expects_numerals
        self._spotted = cache(lambda: things.proposals(levels))
        if hints.expects_pips:
            self._for_pips(pips.proposals(levels))
        if self._may_have_numerals(things.glance()):
            self._for_numerals()
            self.spotted = [box for box, _ in self._spotted()]

    def sizes(self) -> Iterator[float]:
        """Of the dice. One that touches another or is in doubt counts as smaller than it is."""
        dice = [one for one in self._all if one.presence >= 0.5]
        for die in dice:
            alone = all(die.box.gap(other.box) > 1.25 for other in dice if other is not die)
            yield die.box.size / (1 if alone and die.certainty > SURE_DIE else _CROWDED)

    @property
    def has_plain_die(self) -> bool:
        return any(one.certainty >= BEYOND_DOUBT for one in self._all)

    @property
    def _all(self) -> list[Candidate | Sighting]:
        return [*self.found, *self.settled]

    def _for_pips(self, proposals: Iterable[Proposal]) -> None:
        for one in self._unread(proposals):
            one = self._sorting.looked(one, "classifier")
            if not one.is_obvious or one.is_one_pip:
                no_pips, one = one.classes[0], self._sorting.looked(one, "sorter")
                self._suspect |= one.looks["sorter"][0][NUMBERED] > _SUSPECT
                if min(no_pips, one.numbered) > 0.5:
                    if self._suspect:  # once found, numbered dice need no look for pips
                        self._for_plain_numerals()
                    continue  # the spotter places a numbered die better
            self.found.append(one := self._sorting.weighed(one))
            illegible = one.certainty < SURE_DIE < one.presence  # as pips, so perhaps a d4
            if one.numbered < 0.2 and not illegible:
                self._done.append(one.box)

    def _may_have_numerals(self, glance: Iterable[Proposal]) -> bool:
        """A quick look, which spares a table of pipped dice the full search."""
        if self._suspect or not self.has_plain_die:
            return True
        boxes = (one.box for one in self._unread(glance))
        return any(self._sorting.look("sorter", box)[NUMBERED] > _SUSPECT for box in boxes)

    def _for_plain_numerals(self) -> None:
        for one in self._unread(pair for pair in self._spotted() if pair[1] > 0.5):
            one = self._sorting.looked(one, "sorter")
            if _is_numbered(one):
                self.found.append(one)
                self._numbered.append(one.box)

    def _for_numerals(self) -> None:
        for one in self._unread(self._spotted()):
            self.found.append(one := self._sorting.weighed(self._sorting.looked(one, "sorter")))
            if _is_numbered(one):
                self._numbered.append(one.box)

    def _unread(self, proposals: Iterable[Proposal]) -> Iterator[Candidate]:
        """Those that are not settled, not looked at already, and no part of a clear die."""
        pips = [one.box for one in self.found if one.certainty > BEYOND_DOUBT]
        allowed = self._sorting.looks_taken + _SPARE_LOOKS * self._hints.patience
        for box, score in proposals:
            if any(box.overlap(other) > 0.7 for other in self._done) or any(
                box.overlap(die) > 0.5 or box.is_inside(die) for die in pips + self._numbered
            ):
                continue
            if known := next((s for s in self._hints.settled if s.box.overlap(box) > 0.7), None):
                self.settled.append(replace(known, box=box, cocked=False))
                self._done.append(box)
            elif self._sorting.looks_taken < allowed + _LOOKS_A_DIE * self._count_of_dice():
                yield Candidate(box, score, {}, pips_unasked=not self._hints.expects_pips)
            else:
                self.unfinished = True

    def _count_of_dice(self) -> int:
        return sum(one.presence > SURE_DIE for one in self.found)


def _is_numbered(one: Candidate) -> bool:
    return one.presence * one.numbered > 0.98
