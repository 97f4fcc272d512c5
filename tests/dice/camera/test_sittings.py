"""A small sample of the films in `tests.benchmarks.throws`, with every trick that a hand has."""

import pytest

from tableside.dice.camera.reader import Reader
from tests.dice.camera.sittings import Sitting, verdicts, watched

BY_HAND = ("place", "turn", "flick", "uncover", "palm")


def outcome(sitting, path):
    acts = sitting.close()
    found = verdicts(acts, watched(path, acts, Reader()))
    return [(act.name, verdict) for act, verdict, _ in found if verdict != "nothing"]


def benchmark_sitting(seed, throws, path):
    acts = Sitting(seed, path, polyhedral=bool(seed % 2)).play(throws)
    return verdicts(acts, watched(path, acts, Reader()))


@pytest.mark.long
@pytest.mark.parametrize("seed", [500, 501])
def test_what_a_hand_does_with_dice_is_only_offered_and_a_throw_still_counts(seed, tmp_path):
    sitting = Sitting(seed, tmp_path / "a.avi")
    for trick in (*BY_HAND, "push", "hover", "gather"):
        getattr(sitting, trick)()
    sitting.throw(2)
    *tricks, last = outcome(sitting, tmp_path / "a.avi")
    assert {verdict for _, verdict in tricks} == {"offered"}
    assert ("place", "offered") in tricks
    assert last == ("throw", "taken")


@pytest.mark.long
def test_a_lone_cocked_die_and_a_die_as_pale_as_the_table_are_asked_about(tmp_path):
    sitting = Sitting(502, tmp_path / "a.avi")
    sitting.throw(3)
    sitting.cocked()
    sitting.pale()
    assert outcome(sitting, tmp_path / "a.avi") == [
        ("throw", "taken"),
        ("cocked", "asked"),
        ("pale", "asked"),
    ]


@pytest.mark.long
@pytest.mark.parametrize(
    ("seed", "throws", "act", "verdict"),
    [
        (125, 3, "flick", "offered"),
        (126, 8, "pale", "asked"),
        (19, 3, "pale", "asked"),
        (321, 1, "pale", "asked"),
        (1088, 1, "pale", "asked"),
        (1096, 3, "place", "offered"),
        (1304, 2, "place", "offered"),
        (1472, 9, "place", "offered"),
        (1616, 8, "place", "offered"),
        (2249, 8, "uncover", "offered"),
        (2315, 8, "uncover", "offered"),
        (1588, 5, "cocked", "asked"),
        (1759, 3, "cocked", "asked"),
    ],
    ids=[
        "flicked after a long wait",
        "pale and still rolling",
        "black on black",
        "pale among spares",
        "pale and in another's shadow",
        "set down before a swaying camera",
        "set down by fingers like a shadow",
        "set down in a corner by fingertips",
        "swept in by a hand as brown as the table",
        "uncovered by a fist like a shadow, whose highlight seems to roll",
        "uncovered on a cloth whose pattern is like a handful of dice",
        "cocked, and too dark to show its edges",
        "cocked, and too mottled to show them",
    ],
)
def test_tricks_that_leave_little_trace(seed, throws, act, verdict, tmp_path):
    found = benchmark_sitting(seed, throws, tmp_path / "a.avi")
    assert {its for one, its, _ in found if one.name == act} == {verdict}


@pytest.mark.long
@pytest.mark.parametrize(
    "seed", [8, 16, 234], ids=["over lying dice", "with dice on its palm", "told only by the grain"]
)
def test_a_hand_as_brown_as_the_table_makes_no_throw(seed, tmp_path):
    acts = Sitting(seed, tmp_path / "a.avi").play(10)
    found = [
        verdict for _, verdict, _ in verdicts(acts, watched(tmp_path / "a.avi", acts, Reader()))
    ]
    assert "wrong" not in found
    assert found.count("taken") >= 7


@pytest.mark.long
@pytest.mark.parametrize("seed", [800, 802, 806])
def test_nor_does_one_of_just_the_colour_of_a_table_with_no_grain(seed, tmp_path):
    sitting = Sitting(seed, tmp_path / "a.avi", camouflage=True)
    sitting.throw(2)
    for trick in ("uncover", "gather", "palm", "place", "gather", "uncover", "gather"):
        getattr(sitting, trick)()
    sitting.throw(1)
    first, *tricks, last = outcome(sitting, tmp_path / "a.avi")
    assert first == last == ("throw", "taken")
    assert {verdict for _, verdict in tricks} == {"offered"}


@pytest.mark.long
@pytest.mark.parametrize(
    ("seed", "throws"),
    [
        (238, 7),
        (259, 2),
        (262, 1),
        (235, 2),
        (349, 7),
        (355, 4),
        (359, 9),
        (1350, 1),
        (1415, 6),
        (1438, 8),
        (1657, 1),
        (1727, 2),
        (2095, 5),
        (2380, 5),
        (2045, 3),
        (2910, 6),
    ],
    ids=[
        "a spare found anew",
        "a numeral like one pip",
        "the first die cocked",
        "a spare uncovered",
        "a pipped die cocked",
        "a 14 like a 4",
        "a cocked die with two faces like its top",
        "a 5 in glare like a 1",
        "a flagged 1 like a 7",
        "a spare that a handful flew over",
        "d20s after a first die that was cocked",
        "a 9 whose dot is lost",
        "a 1 that a blotch makes a 4",
        "a die just thrown, half under a finger",
        "a 0 that speckle makes an 8",
        "a faint die left over for the next question",
    ],
)
def test_sittings_that_tempt_a_wrong_throw(seed, throws, tmp_path):
    found = benchmark_sitting(seed, throws, tmp_path / "a.avi")
    assert "wrong" not in [verdict for _, verdict, _ in found]
    assert found[-1][1] in ("taken", "asked")


@pytest.mark.long
@pytest.mark.parametrize(
    ("seed", "throws"),
    [
        *[(287, 2), (269, 1), (245, 1), (230, 4), (256, 2), (332, 4), (1110, 2), (1340, 7)],
        *[(1434, 3), (1635, 1), (1542, 3), (1361, 1), (1874, 6), (2216, 4), (2246, 5)],
        *[(2354, 5), (2714, 1), (2541, 7), (2741, 2)],
    ],
    ids=[
        "near the edge",
        "beside still fingers",
        "near a turned die",
        "near a gathered die",
        "as the hand draws back",
        "beside a spare under a finger",
        "slowly out from under a still hand",
        "from afar, past something that stirred",
        "boxed by its top alone, as if cocked",
        "over a spare, before a swaying camera",
        "over a mark like a die",
        "a long d4",
        "where a gathered die showed the same face",
        "with long shadows that reach the edge",
        "where gathered dice lay, before a drifting camera",
        "over a spare that the reader then loses",
        "white on a dark mat, with a rim that the blur lightens",
        "on a page too bright to follow the exposure",
        "beside a spare that has two tracks",
    ],
)
def test_throws_that_look_a_little_like_tricks_are_taken(seed, throws, tmp_path):
    found = benchmark_sitting(seed, throws, tmp_path / "a.avi")
    assert found[-1][1] == "taken"


@pytest.mark.long
def test_a_die_slipped_in_among_those_of_an_open_throw_is_not_taken_with_them(tmp_path):
    found = benchmark_sitting(1693, 3, tmp_path / "a.avi")
    assert [verdict for act, verdict, _ in found if act.name == "uncover"] == ["asked"]


@pytest.mark.long
def test_an_open_throw_is_not_lost_when_a_hand_covers_it(tmp_path):
    found = benchmark_sitting(1835, 4, tmp_path / "a.avi")
    assert "nothing" not in [verdict for act, verdict, _ in found if act.name == "throw"]


@pytest.mark.long
def test_dice_that_look_just_like_a_spare_still_in_its_place_are_not_passed_over(tmp_path):
    assert benchmark_sitting(2550, 2, tmp_path / "a.avi")[-1][1] == "asked"


@pytest.mark.long
def test_a_die_whose_box_jitters_is_not_overlooked(tmp_path):
    *_, (_, verdict, landing) = benchmark_sitting(320, 6, tmp_path / "a.avi")
    assert verdict in ("taken", "asked")
    assert landing.reading.faces == [3, 3]
