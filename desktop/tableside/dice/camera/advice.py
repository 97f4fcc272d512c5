"""What to change about the camera, judged from one frame."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np
from cv2.typing import MatLike

from tableside.dice.camera.box import Box
from tableside.dice.camera.inputs import EDGE, cut_out
from tableside.dice.camera.reading import COCKED, SURE_FACE, UNCLEAR, Reading, Sighting

TOO_DARK = "Too dark. Turn on a lamp, or bring one closer."
TOO_SMALL = "The dice are too small. Bring the camera closer, or mark a smaller rolling area."
BLURRED = "Blurred. Focus the camera, wipe its lens, or move it a little further away."
GLARE = "The picture is washed out. Move the lamp so that it does not reflect into the camera."
SHINE = "A die's top is lost in glare. Move the lamp to one side, or tilt the camera a little."
TOO_LOW = "The camera sees much of the dice's sides. Raise it to look more straight down."
TOO_LOW_FOR_D20 = "The camera is too low for a D20. Raise it, if you throw one."
NO_DICE = "No dice seen. Throw a few; if they get no rings, bring the camera closer."

_LOWEST, _LOWEST_FOR_D20 = 0.68, 0.45
"""As leans: about 43° and 27° off overhead. Past 21°, a d20's top is not its squarest face."""
_SMALLEST, _SMALLEST_NUMBERED = 26, 50
"""In pixels across a die."""
_CAUSES = {UNCLEAR: (TOO_DARK, TOO_SMALL, BLURRED, GLARE, SHINE), COCKED: (SHINE,)}
"""Of each doubt. A die whose top is blank is read by a side, and so seems cocked."""


def advise(frame: MatLike, reading: Reading, flat: Sequence[Sighting] = ()) -> list[str]:
    """Empty when all is well. `flat` holds dice that have lain before this camera."""
    levels, dice = frame[::4, ::4].max(axis=2), reading.dice
    brightest = [cut_out(frame, d.box.x, d.box.y, d.box.size * 0.7).max() for d in dice]
    if (np.median(brightest) if dice else np.percentile(levels, 99.5)) < 70:
        return [TOO_DARK]
    if not dice:
        return [GLARE if np.mean(levels > 252) > 0.5 else NO_DICE]
    unclear = [die for die in dice if max(die.chances) < SURE_FACE]
    size = median(die.box.size for die in dice)
    least = _SMALLEST if all(die.pipped for die in unclear) else _SMALLEST_NUMBERED
    small = size < max(least, 0.024 * max(frame.shape))
    # A d20 seen from too low may pass for one seen from above, so other dice are believed first.
    witnesses = [die for die in (*dice, *flat) if die.sides != 20] or dice
    lean = median(float(np.hypot(*die.lean)) for die in witnesses)
    washed_out = bool(reading.doubt) and np.mean(levels > 252) > 0.2
    faults = {
        TOO_SMALL: small,
        BLURRED: not small and median(_sharpness(frame, die.box) for die in dice) < 0.36,
        GLARE: washed_out,
        SHINE: not washed_out and any(_is_blank(frame, die) for die in unclear),
        TOO_LOW: lean > _LOWEST,
        TOO_LOW_FOR_D20: _LOWEST >= lean > _LOWEST_FOR_D20,
    }
    return [advice for advice, applies in faults.items() if applies]


def explained(doubt: str, frame: MatLike, reading: Reading) -> str:
    """The cause of a doubt, where that can be put right. Nobody looks at set-up in play."""
    causes = advise(frame, reading) if doubt in _CAUSES else []
    return next((cause for cause in causes if cause in _CAUSES[doubt]), doubt)


def _is_blank(frame: MatLike, die: Sighting) -> bool:
    """Whether its top is bright, and has next to no marks."""
    edge = die.box.size * EDGE
    x, y = (die.box.x, die.box.y) + np.array(die.lean) * edge / 2
    darkest, palest = np.percentile(cut_out(frame, x, y, edge * 0.4).mean(axis=2), [3, 97])
    return bool(darkest > max(150, 0.85 * palest))


def _sharpness(frame: MatLike, box: Box) -> float:
    """How much of their steepness a die's edges lose when blurred: little, if they already are."""
    crop = cut_out(frame, box.x, box.y, box.size * 0.8).astype(np.float32)

    def steepest(sigma: float) -> float:
        smooth = cv2.GaussianBlur(crop, (0, 0), sigma)
        slope = np.hypot(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1))
        return float(np.percentile(slope, 98)) + 1

    return 1 - steepest(2.5) / steepest(0.7)
