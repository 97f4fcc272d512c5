import pytest

from tableside.dice.device import Die, Throw
from tableside.dice.intake import Intake
from tableside.rules.engine.prompt import Answer, Roll, Tell


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


@pytest.fixture
def intake():
    return Intake(Clock())


def roll(count=2, **more):
    return Roll(title="Roll", count=count, **{"who": "nova", **more})


def throw(*faces, sides=6, source="camera", **more):
    return Throw(tuple(Die(face, sides) for face in faces), source, **more)


def arrive(intake, thrown, **more):
    take = intake.arrive(thrown, intake.request, **more)
    return take and take.answer


def test_a_throw_answers_the_open_request_and_says_where_it_came_from(intake):
    intake.ask(roll())
    read = Answer(faces=(3, 5), source="camera", credit="read by the camera")
    assert arrive(intake, throw(3, 5)) == read


def test_equal_throws_in_a_row_are_two_throws(intake):
    for _ in range(2):
        intake.ask(roll())
        assert arrive(intake, throw(4, 4)).faces == (4, 4)
        intake.answered("device")


def test_a_throw_meant_for_an_earlier_request_is_dropped(intake):
    intake.ask(roll())
    earlier = intake.request
    intake.ask(roll())
    assert intake.arrive(throw(3, 5), earlier) is None
    assert intake.offer is None


def test_the_first_typed_digit_claims_the_request(intake):
    intake.ask(roll())
    assert arrive(intake, throw(3, 5), claimed=True) is None
    intake.answered("typist")
    assert intake.offer is None, "or the same dice would be offered to the next roll"


def test_dice_that_were_typed_do_not_answer_the_next_roll_too(intake):
    intake.ask(roll())
    intake.answered("typist")
    intake.ask(roll())
    intake.clock.now += 1.5
    assert arrive(intake, throw(3, 5)) is None
    intake.clock.now += 1
    assert arrive(intake, throw(3, 5))


def test_the_keyboard_is_deaf_for_a_second_after_a_device_answers(intake):
    intake.answered("device")
    assert intake.deaf
    intake.clock.now += 1.01
    assert not intake.deaf


@pytest.mark.parametrize(
    ("prompt", "thrown"),
    [
        (Tell(title="Told", who="nova"), throw(3, 5)),
        (roll(hands_free=False), throw(3, 5)),
        (roll(), throw(3, 5, lying=True)),
    ],
    ids=["no request", "an Exposition", "dice already lying there"],
)
def test_some_throws_are_only_offered(intake, prompt, thrown):
    intake.ask(prompt)
    assert arrive(intake, thrown) is None
    intake.ask(roll())
    assert intake.offer == thrown
    assert intake.use_offer().answer.faces == (3, 5)
    assert intake.use_offer() is None


def test_a_d6_thrown_with_dice_that_the_camera_cannot_read_waits_for_its_own_roll(intake):
    intake.ask(d30s := roll(sides=30))
    assert arrive(intake, throw(5)) is None
    assert (intake.query, intake.offer, intake.use_offer()) == (None, None, None)
    intake.ask(roll(1))
    intake.answered("typist", d30s)
    assert intake.use_offer().answer.faces == (5,)


def test_a_typist_who_never_stops_is_heard_again(intake):
    intake.answered("device")
    for _ in range(10):
        intake.clock.now += 0.3
        intake.still_typing()
    intake.clock.now += 0.1
    assert not intake.deaf


def test_only_the_latest_throw_is_offered(intake):
    arrive(intake, throw(1, 1))
    arrive(intake, throw(2, 6))
    intake.ask(roll())
    assert intake.offer == throw(2, 6)


@pytest.mark.parametrize(
    "lapse",
    [
        lambda intake: setattr(intake.clock, "now", intake.clock.now + 20),
        lambda intake: intake.ask(roll(who="brick")),
        lambda intake: intake.taken_back(),
    ],
    ids=["20 s", "a change of turn", "an undo"],
)
def test_an_offer_lapses(intake, lapse):
    intake.ask(roll(hands_free=False))
    arrive(intake, throw(3, 5))
    assert intake.offer
    lapse(intake)
    assert intake.offer is None


def test_too_few_dice_are_passed_on_to_be_kept(intake):
    intake.ask(roll(7, gathered=(1, 2, 3)))
    assert arrive(intake, throw(6, 6, 6)).faces == (6, 6, 6)


@pytest.mark.parametrize(
    ("prompt", "thrown", "why", "guess"),
    [
        (roll(), throw(1, 2, 3), "3 dice were thrown, and this takes 2", ()),
        (roll(4, gathered=(1, 2, 3)), throw(1, 2), "this takes 1 die", ()),
        (roll(), throw(3, 5, doubt="A die is cocked."), "cocked", (3, 5)),
        (roll(), throw(3, None), "could not be read", ()),
        (roll(1, sides=20), throw(3, source="tray"), "That was a D6, and this takes a D20", ()),
        (roll(), throw(3, 9, sides=None), "A D6 has no 9", ()),
        (roll(), throw(0, 2, sides=None), "A D6 has no 0", ()),
    ],
)
def test_any_doubt_is_put_to_the_table(intake, prompt, thrown, why, guess):
    intake.ask(prompt)
    assert arrive(intake, thrown) is None
    assert why in intake.query.why
    assert intake.query.guess == guess


def test_throwing_all_the_dice_again_settles_a_doubt_and_throwing_one_does_not(intake):
    intake.ask(roll(tens_and_ones=True))
    arrive(intake, throw(3, 5, doubt="A die is cocked."))
    assert arrive(intake, throw(2)) is None
    assert arrive(intake, throw(4)) is None
    assert arrive(intake, throw(2, 6)).faces == (2, 6)
    assert intake.query is None


def mixed(*dice, **more):
    """Pairs of sides and value."""
    return Throw(tuple(Die(value, sides, sides == 100) for sides, value in dice), "camera", **more)


@pytest.mark.parametrize(
    ("prompt", "thrown"),
    [
        (roll(1, hands_free=False), throw(3, 5)),
        (roll(sides=4, hands_free=False), throw(3, source="tray")),
        (roll(sides=4), throw(3, source="tray", lying=True)),
        (roll(sides=4), throw(5, sides=None, source="tray", lying=True)),
        (roll(), throw(3, None, lying=True)),
        (roll(1, sides=100), mixed((100, 30), lying=True)),
    ],
)
def test_only_what_can_be_used_is_offered(intake, prompt, thrown):
    intake.ask(prompt)
    assert arrive(intake, thrown) is None
    assert (intake.offer, intake.use_offer(), intake.query) == (None, None, None)


def test_of_a_mixed_handful_the_dice_that_fit_are_offered(intake):
    intake.ask(roll())
    arrive(intake, mixed((6, 2), (8, 7), (6, 5), lying=True))
    assert intake.offer.dice == (Die(2), Die(5))
    assert intake.use_offer().answer.faces == (2, 5)
    intake.ask(roll(1, sides=8))
    assert intake.follow_on() is None, "it was not seen thrown either"
    assert intake.offer.dice == (Die(7, 8),)


@pytest.mark.parametrize(
    ("prompt", "thrown", "cure"),
    [
        (roll(1), [3], "Enter if this is right; or type the die, or throw it again."),
        (roll(1), [3, 5], "Throw the right dice, or type the result."),
        (roll(), [3, None], "Type the dice, or throw both again."),
        (roll(7, gathered=(1, 2)), [3, 4, None], "Type the dice, or throw all 3 again."),
    ],
)
def test_only_the_dice_in_doubt_are_asked_for_again(intake, prompt, thrown, cure):
    intake.ask(prompt)
    arrive(intake, throw(*thrown, doubt="A die looks cocked."))
    assert intake.query.cure == cure


def test_a_d8_and_two_d6s_thrown_together_answer_two_rolls_in_a_row(intake):
    intake.ask(roll(1, sides=8))
    assert arrive(intake, mixed((6, 2), (8, 7), (6, 5))).faces == (7,)
    intake.ask(roll(who="rats"))
    intake.answered("device")
    assert intake.follow_on().answer.faces == (2, 5)
    intake.ask(roll())
    assert (intake.follow_on(), intake.unused, intake.offer) == (None, "", None)


@pytest.mark.parametrize(
    ("then", "offered"),
    [
        (roll(3), True),
        (roll(hands_free=False), True),
        (roll(secret=True), True),
        (roll(1), False),
        (roll(sides=4), False),
        (Tell(title="Told"), False),
    ],
)
def test_dice_of_another_type_that_are_not_just_what_is_asked_next_are_named(intake, then, offered):
    intake.ask(roll(1, sides=8))
    arrive(intake, mixed((20, 17), (6, 2), (8, 7), (6, 5)))
    intake.ask(then)
    assert intake.follow_on() is None
    assert intake.unused == "A D20 and 2D6 were not used."
    assert bool(intake.offer) == offered


def test_the_wrong_dice_are_named_and_the_right_ones_may_then_come_one_by_one(intake):
    intake.ask(roll(sides=4))
    assert arrive(intake, throw(3, 4)) is None
    assert intake.query.why == "Those were 2D6, and this takes 2D4."
    assert arrive(intake, throw(2, sides=4)).faces == (2,)


@pytest.mark.parametrize(
    ("tens", "ones", "result"), [(100, 5, 5), (10, 10, 10), (100, 10, 100), (90, 9, 99)]
)
def test_a_d_percent_and_a_d10_make_1_to_100_together_or_in_turn(intake, tens, ones, result):
    pair = (100, tens), (10, ones)
    for first, second in (pair, pair[::-1]):
        intake.ask(roll(1, sides=100))
        assert arrive(intake, mixed(first, second)).faces == (result,)
        intake.ask(roll(1, sides=100))
        assert arrive(intake, mixed(first)) is None
        assert "too, or type the result" in intake.query.cure
        assert arrive(intake, mixed(second)).faces == (result,)


@pytest.mark.parametrize(
    ("sides", "dice"),
    [(100, [(10, 3), (10, 5)]), (100, [(100, 30), (10, 5), (10, 6)]), (10, [(100, 10)])],
)
def test_percentile_dice_are_never_paired_by_guess(intake, sides, dice):
    intake.ask(roll(2, sides=sides))
    assert arrive(intake, mixed(*dice)) is None
    assert intake.query.guess == ()


def test_a_tray_may_give_a_d100_whole(intake):
    intake.ask(roll(1, sides=100))
    assert arrive(intake, throw(50, sides=100, source="tray")).faces == (50,)
