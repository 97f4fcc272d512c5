"""The rolls of the games that ship."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.secrecy import as_seen
from tests.rules.open.scenes import health, party


def odds(play):
    working = play.prompt.working
    return {chance.label: chance.chance for chance in working.odds.chances}


def brute_force(count, sides, called):
    falls = Counter(map(called, product(range(1, sides + 1), repeat=count)))
    return {name: Fraction(n, sides**count) for name, n in falls.items()}


def check(difficulty, ways=0):
    play = party("open-d20").pick("Check").pick("Brannoch").pick("Might")
    for _ in range(ways):
        play.side_action("way")
    return play.numbers(Difficulty=difficulty)


def action(skill, extra=0):
    return (
        party("open-pool")
        .pick("Action")
        .pick("Vesper")
        .pick(skill)
        .numbers(**{"Extra dice": extra})
    )


@pytest.mark.parametrize(
    ("difficulty", "ways", "faces", "verdict"),
    [
        (12, 0, (9,), "12, Success"),
        (12, 0, (8,), "11, Failure"),
        (30, 0, (20,), "23, Triumph"),
        (2, 0, (1,), "4, Disaster"),
        (12, 1, (1, 15), "18, Success"),
        (12, 2, (20, 3), "6, Failure"),
        (12, 3, (17,), "20, Success"),
    ],
)
def test_a_d20_against_a_difficulty(difficulty, ways, faces, verdict):
    assert check(difficulty, ways).roll(*faces).prompt.working.headline == verdict


@pytest.mark.parametrize(("ways", "count", "keep"), [(0, 1, max), (1, 2, max), (2, 2, min)])
def test_the_odds_of_a_check_match_brute_force(ways, count, keep):
    def called(faces):
        usual = "Success" if keep(faces) + 3 >= 15 else "Failure"
        return {20: "Triumph", 1: "Disaster"}.get(keep(faces), usual)

    assert odds(check(15, ways)) == brute_force(count, 20, called)


@pytest.mark.parametrize(
    ("total", "verdict"),
    [(4, "6, Miss"), (5, "7, Partial"), (7, "9, Partial"), (8, "10, Full success")],
)
def test_two_dice_give_a_miss_a_partial_or_a_full_success(total, verdict):
    play = party("open-2d6").pick("Risk").pick("Odile").pick("Bold").enter().total(total)
    assert play.prompt.working.headline == verdict
    assert play.prompt.working.lines[0] == f"{total} on 2D6 + Bold 2 = {total + 2}"


@pytest.mark.parametrize(
    ("skill", "extra", "count"), [("Sneak", 0, 3), ("Sneak", 2, 5), ("Rig", 0, 1)]
)
def test_a_pool_takes_its_size_from_the_sheet_and_is_read_by_its_highest(skill, extra, count):
    def called(faces):
        usual = {6: "Clean", 5: "Messy", 4: "Messy"}.get(max(faces), "Botched")
        return "Flawless" if faces.count(6) > 1 else usual

    play = action(skill, extra)
    assert odds(play) == brute_force(count, 6, called)
    assert play.roll(*(4, 1, 2, 3, 3)[:count]).prompt.working.headline == "4, Messy"


@pytest.mark.parametrize("extra", [0, -3])
def test_with_no_dice_two_are_rolled_for_the_lowest(extra):
    assert action("Know", extra).roll(6, 2).prompt.working.headline == "2, Botched"


def test_a_pool_too_large_for_odds_is_rolled_without_and_an_absurd_one_is_refused():
    assert odds(action("Sneak", 7))
    assert (play := action("Sneak", 8)).prompt.working.odds is None
    assert play.roll(*[6] * 11).prompt.working.headline == "6, Flawless"
    with pytest.raises(Refusal, match="too many dice"):
        action("Sneak", 500)


def test_a_change_to_the_sheet_in_mid_roll_counts():
    play = action("Sneak")
    sneak = next(e for s in play.sheets()[0].sections for e in s.entries if e.label == "Sneak")
    assert play.roll(2).begin(sneak.edits.more).prompt.wanted == 3


def test_only_those_whose_sheet_suits_a_roll_are_offered_it():
    assert [o.label for o in party("open-2d6").pick("Risk").prompt.options] == ["Odile", "Finch"]


def strike(face):
    return party("open-d20").pick("Strike").pick("Brannoch").enter().roll(face)


def test_a_hit_is_followed_by_its_harm_and_a_natural_20_by_more():
    play = strike(7)
    assert (play.prompt.working.headline, play.prompt.sides) == ("12, Hit", 10)
    assert health(play.roll(2), play.table.foes[0]) == 1
    assert strike(6).prompt.working.headline == "11, Miss"
    assert strike(20).prompt.count == 2


def test_overruling_takes_the_harm_back_and_calls_it_something_else():
    play = strike(7).roll(10)
    assert play.table.won
    play.side_action("overrule").pick("Miss")
    assert (play.prompt.working.headline, health(play, play.table.foes[0])) == ("12, Miss", 6)


def test_the_room_learns_no_number_of_a_foe_from_a_roll_by_it_or_against_it():
    def seen(**numbers):
        play = party("open-d20")
        foe = play.table.foes[0]
        play.state = play.state.but(table=play.table.with_foe(foe.id, values=foe.values | numbers))
        shown = []
        for who, target, face in (("Brannoch", "Goblin", 2), ("Goblin", "Isaude", 3)):
            play.pick("Strike").pick(who).pick(target)
            shown.append(as_seen(play.played.prompt, "table"))
            shown.append(as_seen(play.roll(face).played.prompt, "table"))
            shown += [event.seen_by("table") for event in play.played.events]
            play.enter()
        return shown

    assert seen(defence=13, attack=1) == seen(defence=19, attack=6)
