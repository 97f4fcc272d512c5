"""Something that may be a die, and how the nets' opinions of it add up."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import Floats
from tableside.dice.camera.nets.labels import NUMBERED, Shape
from tableside.dice.camera.nets.locator import Located, Pose, lying
from tableside.dice.camera.nets.models import softmax
from tableside.dice.camera.reading import BEYOND_DOUBT, D6, OUTCOMES, UNASKED, Sighting

LEAN = slice(NUMBERED + 1, NUMBERED + 3)
FORGETTABLE = 0.05
"""A presence too low to be worth reporting."""
_JUDGE_SAY = 0.6
"""Its share in whether a thing is a die."""
_FACE_SAYS = 0.65, 0.55
"""The other nets' weight and the judge's in how many pips there are, or a numeral."""
_LAST_SAYS = 0.75, 1.0
"""The weight of all the others, and the recogniser's, in whether a thing is a die."""


@dataclass(frozen=True)
class Candidate:
    box: Box
    score: float
    """The finder's, or the spotter's."""
    looks: dict[str, list[Floats]]
    """By net, a view each: the chances of no die, 1 to 6 pips and numerals; then the lean,
    or from the judge the way to the die's middle and the log of its size."""
    located: Located | None = None
    numeral: Floats | None = None
    """The chance of each of OUTCOMES if it is numbered, once that has been read."""
    numeral_lean: Floats | None = None
    pips_unasked: bool = False
    recognised: float | None = None
    """The recogniser's log odds, if it has been asked."""

    def with_look(self, net: str, look: Floats) -> "Candidate":
        return replace(self, looks=self.looks | {net: [*self.looks.get(net, []), look]})

    @cached_property
    def classes(self) -> Floats:
        """The looks' geometric mean, with what the other nets make of its being numbered."""
        logs = {
            net: np.log(np.array(looks)[:, : NUMBERED + 1] + 1e-5).mean(axis=0)
            for net, looks in self.looks.items()
        }
        if {"classifier", "sorter"} <= {*logs}:  # to the classifier, a numbered die is no die
            no_pips = [0, NUMBERED]
            shares = np.log(softmax(logs["sorter"][no_pips]))
            logs["classifier"][no_pips] = logs["classifier"][0] + shares
        judged = logs.pop("judge", None)
        classes = softmax(np.mean([*logs.values()], axis=0))
        if judged is not None:
            classes[0] *= (_odds(classes) / _odds(np.exp(judged))) ** _JUDGE_SAY
            faces = classes[1:]
            faces[:] = faces.sum() * softmax(_FACE_SAYS @ np.array([np.log(faces), judged[1:]]))
            if classes[1:].argmax() == 0:  # the others can take a small numeral for one pip
                share = np.exp(judged[NUMBERED]) / np.exp(judged[1:]).sum() / 2
                classes[[1, NUMBERED]] += np.array([-share, share]) * classes[1]
        if self.pips_unasked:
            die = classes[1:].sum()
            classes[1:NUMBERED] *= UNASKED
            classes[1:] *= die / classes[1:].sum()
        if self.located:
            other = self.located.shapes[Shape.OTHER]
            classes[NUMBERED] *= 0.55 * ((1.01 - other) / (other + 0.01)) ** 0.6
        if self.numeral is not None:
            classes[NUMBERED] *= 0.11 * np.exp(3.2 * self.numeral.max())
        return classes / float(classes.sum())

    @cached_property
    def numbered(self) -> float:
        """The chance that it is, if it is a die."""
        return float(self.classes[NUMBERED] / self.classes[1:].sum())

    @cached_property
    def presence(self) -> float:
        """A logistic fit to candidates in photos and renders that were held out."""
        odds = 0.48 * _odds(self.classes) ** 1.4 * (self.score / (1.01 - self.score)) ** 0.75
        if self.recognised is not None:
            odds = odds ** _LAST_SAYS[0] * np.exp(_LAST_SAYS[1] * self.recognised)
        return float(odds / (1 + odds))

    @property
    def certainty(self) -> float:
        """The chance that it is a die of its likeliest class."""
        return self.presence * float(self.classes[1:].max() / self.classes[1:].sum())

    @property
    def is_obvious(self) -> bool:
        return bool(self.score > 0.5 and self.classes[1:].max() > 0.99)

    @property
    def is_one_pip(self) -> bool:
        """If it is a die. A small numeral can pass for that."""
        return bool(self.classes[1:].argmax() == 0)

    @property
    def is_doubtful(self) -> bool:
        """Whether another look could change what is made of it."""
        return self.presence > FORGETTABLE / 2 and not self.is_obvious

    @property
    def needs_judging(self) -> bool:
        one_pip = self.is_one_pip and not self.is_obvious
        unclear = self.numbered < 0.9 and self.certainty < BEYOND_DOUBT
        return self.presence > FORGETTABLE / 2 and (self.presence < 0.98 or one_pip or unclear)

    @property
    def lean(self) -> Floats:
        looks = [look for net in ("sorter", "classifier") for look in self.looks.get(net, [])]
        return np.asarray(np.mean(looks, axis=0)[LEAN])

    @property
    def may_be_numbered(self) -> bool:
        return self.numbered > 0.2 and self.presence > FORGETTABLE / 4

    @cached_property
    def poses(self) -> list[Pose]:
        if self.located and self.numbered >= 0.5:
            return self.located.poses
        return lying(self.lean)

    def sighting(self, picture: MatLike) -> Sighting:
        chances = np.zeros(len(OUTCOMES)) if self.numeral is None else self.numeral * self.numbered
        chances[D6] += self.classes[1:NUMBERED] / self.classes[1:].sum()
        pipped = self.numbered < 0.5
        lean = self.lean if pipped or self.numeral_lean is None else self.numeral_lean
        seen = Sighting(self.box, self.presence, tuple(chances.tolist()), tuple(lean.tolist()))
        return replace(seen, cut=self.box.is_cut(picture.shape), pipped=pipped)


def _odds(classes: Floats) -> float:
    """Of its being a die."""
    return float(classes[1:].sum() / (classes[0] + 1e-3))
