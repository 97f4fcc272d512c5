"""What further views of a doubtful die may settle."""

from dataclasses import replace

import numpy as np
import pytest

from tableside.dice.camera.box import Box
from tableside.dice.camera.closer import needs_a_closer_look, pooled, read_closely
from tableside.dice.camera.nets.labels import NUMBERED
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import OUTCOMES, Sighting
from tableside.dice.camera.watching.legibility import Legibility
from tests.dice.camera.films import PLACES, Film, Lying, need_the_renderer
from tests.dice.camera.studio import Studio
from training import decals, solids


def seen(sides, chances):
    spread = tuple(chances.get(value, 0) if its == sides else 0 for its, value in OUTCOMES)
    return Sighting(Box(0, 0, 60, 60), presence=1, chances=spread, pipped=False)


@pytest.mark.parametrize(
    ("sides", "value", "rival", "settled"),
    [
        (12, 1, 11, False),
        (20, 2, 12, False),
        (12, 7, 1, False),
        (12, 7, 2, True),
        (100, 10, 20, True),
    ],
)
def test_sharpened_views_settle_any_doubt_but_that_of_a_ten_or_a_flagged_1(
    sides, value, rival, settled
):
    doubtful, sharpened = seen(sides, {value: 0.79, rival: 0.2}), seen(sides, {value: 0.99})
    assert not doubtful.is_clear
    assert pooled(doubtful, [sharpened] * 3).is_clear == settled


@pytest.mark.parametrize(("rival", "sure"), [(9, False), (8, True)])
def test_a_slight_chance_that_a_6_is_a_9_counts_for_more_than_another_doubt(rival, sure):
    die = seen(12, {6: 0.96, rival: 0.025})
    assert pooled(die, [die] * 3).is_clear == sure


@pytest.mark.parametrize(
    ("sides", "value", "chance", "sure"),
    [(20, 4, 0.93, False), (20, 4, 0.96, True), (20, 14, 0.93, True), (12, 4, 0.93, True)],
)
def test_a_digit_that_could_have_a_one_before_it_must_be_plainer(sides, value, chance, sure):
    die = seen(sides, {value: chance})
    assert pooled(die, [die] * 3).is_clear == sure


@pytest.mark.parametrize(
    ("views", "settled"),
    [([{3: 0.82}] * 3, True), ([{3: 0.82, 2: 0.15}] * 3, False), ([{3: 0.7}] * 3, False)],
    ids=["no rival", "a rival", "too faint"],
)
def test_a_faint_d4_is_sure_if_no_view_makes_another_of_it(views, settled):
    assert pooled(seen(4, {3: 0.8}), [seen(4, one) for one in views]).is_clear == settled


def test_but_on_a_d8_it_may_be_a_logo():
    assert not pooled(seen(8, {8: 0.85}), [seen(8, {8: 0.85})] * 3).is_clear


def test_a_type_that_is_often_illegible_must_be_plainer_until_it_reads_well_again():
    legibility, fair, plain = Legibility(), seen(10, {8: 0.92}), seen(10, {8: 0.99})
    legibility.learn([seen(10, {5: 0.5})] * 3)
    dice = fair, plain, seen(20, {8: 0.92})
    assert [legibility.judged(die).is_clear for die in dice] == [False, True, True]
    legibility.learn([legibility.judged(fair)] * 6)
    assert legibility.judged(fair).is_clear


def test_a_one_is_looked_at_again_however_plain():
    assert needs_a_closer_look(seen(6, {1: 0.999}))
    assert not needs_a_closer_look(seen(6, {2: 0.999}))


@pytest.mark.parametrize(
    ("first", "counted", "sure"),
    [
        ({3: 0.6, 5: 0.4}, {3: 0.99, 5: 0.01}, True),
        ({5: 0.99, 3: 0.01}, {5: 0.6, 3: 0.4}, False),
        ({1: 0.99, 2: 0.01}, {1: 0.3}, False),
    ],
    ids=["settled", "doubted", "perhaps a numeral"],
)
def test_the_pip_net_has_the_greater_say(first, counted, sure):
    die = replace(seen(6, first), pipped=True)
    assert needs_a_closer_look(die)
    assert pooled(die, [seen(6, counted)]).is_clear == sure


@pytest.mark.parametrize(("size", "settled"), [(60, True), (400, False)])
def test_more_views_settle_a_small_numeral_but_not_a_large_and_odd_one(size, settled):
    die = replace(seen(10, {7: 0.85}), box=Box(0, 0, size, size))
    assert pooled(die, [seen(10, {7: 0.96})] * 3).is_clear == settled


@pytest.mark.parametrize("tilt", [0, 30])
def test_a_2_whose_small_pips_touch_is_read_as_a_2(tilt):
    film = Film(tilt=tilt, die_px=44)
    die = Lying(1, (0, 0)).solid()
    die["pip"], die["one_pip"], die["two_spread"], die["two_straight"] = 0.11, 0.15, 0.12, 1
    film.clutter = [
        solids.placed(solids.showing(die, face), (x, 0), x)
        for face, x in zip((1, 2, 2, 2, 2), np.arange(-4, 5, 2), strict=True)
    ]
    one, *twos = read_closely(Reader(), film.picture()).dice
    assert (one.face, one.doubt, len(twos)) == (1, "", 4)
    assert [two.face for two in twos] == [2] * 4


def overprinted(tops, face):
    film = Film(die_px=44)
    for decal, place in zip(tops, PLACES, strict=True):
        die = solids.overprinted(Lying(1, place).solid(), decal, 0.42, face)
        film.clutter.append(solids.placed(die, place, place[0]))
    return read_closely(Reader(), film.picture()).dice


@pytest.mark.parametrize(("logo", "discs"), [(decals.design, 0), (decals.crest, 1)])
def test_a_logo_on_a_pipped_die_is_asked_about_and_guessed_to_be_its_6(logo, discs):
    """One of the crests is a filled disc, which is a large pip to anybody."""
    rng = np.random.default_rng(0)
    dice = overprinted([logo(rng) for _ in PLACES], NUMBERED)
    assert [die.outcome for die in dice if not die.doubt] == [(6, 1)] * discs
    assert [die.outcome for die in dice].count((6, 6)) >= 4


@pytest.mark.parametrize("face", [3, 6])
def test_but_stars_and_hearts_are_pips(face):
    rng = np.random.default_rng(0)
    dice = overprinted([decals.fancy_pips(rng, face) for _ in PLACES], face)
    assert [(die.face, die.doubt) for die in dice] == [(face, "")] * len(PLACES)


def test_a_clear_die_in_glare_is_never_sure_as_the_5_that_its_top_and_bottom_make():
    need_the_renderer()
    rng = np.random.default_rng([13, 5424])
    studio, die = Studio(rng), Lying(1, (0, 0), colour=(0.3, 0.35, 0.15)).solid()
    die["clear"], die["ghost"], die["cloudy"], die["shine"], die["gloss"] = 1, 0.95, 0.1, 0.9, 120
    die["dimple"], faces = 0, [3, 4, 3, 4, 3]
    dice = [
        solids.placed(solids.showing(die, face), studio.camera.on_table(100 + 110 * n, 180), n)
        for n, face in enumerate(faces)
    ]
    read = read_closely(Reader(), studio.frame(dice, ())).dice
    assert all(one.face == face or one.doubt for one, face in zip(read, faces, strict=True))
