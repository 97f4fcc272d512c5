"""What further views of a doubtful die may settle."""

import pytest

from tableside.dice.camera.box import Box
from tableside.dice.camera.reading import OUTCOMES, Sighting
from tableside.dice.camera.watching.closer import pooled


def seen(sides, chances):
    spread = tuple(chances.get(value, 0) if its == sides else 0 for its, value in OUTCOMES)
    return Sighting(Box(0, 0, 60, 60), presence=1, chances=spread, pipped=False)


@pytest.mark.parametrize(
    ("sides", "value", "rival", "settled"),
    [(12, 1, 11, False), (20, 2, 12, False), (12, 1, 7, True), (100, 10, 20, True)],
)
def test_sharpened_views_settle_any_doubt_but_that_of_a_ten(sides, value, rival, settled):
    doubtful, sharpened = seen(sides, {value: 0.79, rival: 0.2}), seen(sides, {value: 0.99})
    assert not doubtful.is_clear
    assert pooled(doubtful, [sharpened] * 3).is_clear == settled
