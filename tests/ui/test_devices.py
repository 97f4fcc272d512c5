"""Throws arriving at the table."""

import io

import pytest
from PIL import Image

from tableside.dice.device import Die, Settling, Status, Throw
from tableside.ui.canvas.pieces.dice import DieFace
from tests.ui.devices import ScriptedDevice
from tests.ui.risktaker import GAME, rich, to_the_roll


@pytest.fixture
def camera(app):
    to_the_roll(app)
    return ScriptedDevice(app)


@pytest.fixture
def jpeg():
    Image.new("RGB", (160, 90), "brown").save(picture := io.BytesIO(), "JPEG")
    return picture.getvalue()


def faces(app):
    return [die.value for die in app.prompt.dice]


def test_a_sure_throw_is_taken_hands_free_with_its_picture(app, camera, jpeg):
    assert camera.expected == 2
    camera.throw(2, 5, picture=jpeg)
    assert faces(app) == [2, 5]
    assert "The dice as the camera saw them" in app.said
    assert "read by the camera" in app.said
    assert camera.expected == 0


def test_a_die_of_the_wrong_type_does_not_look_like_a_guess_that_enter_would_take(app, camera):
    camera.report(Throw((Die(4, 12),), "camera"))
    shown = [one for one in app.window.canvas.pieces if isinstance(one, DieFace) and one.value]
    assert [(one.value, one.sides, one.mark) for one in shown if not one.click] == [
        (4, 12, "wrong")
    ]


def test_someone_typing_the_same_dice_a_moment_later_changes_nothing(app, camera):
    camera.throw(2, 5)
    assert app.keys("25", "Enter").prompt.title == "Nova rolled"
    camera.now += 1.1
    assert "what goes wrong" in app.keys("Enter").prompt.title


def test_nor_does_someone_clicking_them_in(app, camera):
    camera.throw(2)
    assert "Die: 5" not in app.click("Key 5").said
    camera.now += 1.1
    assert "Die: 5" in app.click("Key 5").said


def test_a_typed_digit_keeps_the_device_out(app, camera):
    app.keys("1")
    camera.throw(2, 5)
    assert faces(app.keys("6", "Enter")) == [1, 6]


def test_a_correction_offers_to_save_the_picture(app, camera, jpeg, data_home):
    camera.throw(2, 5, frame=jpeg)
    app.keys("Backspace", "26", "Enter")
    assert faces(app) == [2, 6]
    assert not (data_home / "misreads").exists(), "nothing is stored unasked"
    app.click("Save the misread picture")
    assert (data_home / "misreads" / "read as 2 5.jpg").read_bytes() == jpeg


def test_an_unsure_throw_asks_with_the_guess_filled_in(app, camera):
    camera.throw(2, 5, doubt="One die may be cocked.")
    assert "One die may be cocked. Enter if this is right" in app.said
    assert app.prompt.title == "Nova, roll 2D6"
    assert faces(app.keys("Enter")) == [2, 5]


def test_too_many_dice_never_spill_into_the_next_roll(app, camera):
    camera.throw(2, 5, 6)
    assert "3 dice were thrown" in app.said
    app.keys("Enter")
    assert app.prompt.title == "Nova, roll 2D6"
    app.keys("25", "Enter", "T", "1")
    assert "Use the" not in app.said


def test_a_reroll_holds_the_kept_die_in_software(app, camera):
    camera.throw(2, 5)
    camera.now += 2
    app.keys("T", "1")
    camera.throw(1)
    assert sorted(faces(app)) == [1, 5]


def test_an_early_throw_is_offered(app):
    app.seat(GAME, rich()).keys("I", "1", "2", "5")
    ScriptedDevice(app).throw(3, 5)
    app.keys("Enter").click("Use the 3 and 5 just thrown?")
    assert faces(app) == [3, 5]


def test_dice_set_down_before_the_question_are_only_offered(app):
    app.seat(GAME, rich()).keys("I", "1", "2", "5")
    tray = ScriptedDevice(app)
    tray.report(Settling((Die(3),)))
    app.keys("Enter")
    tray.throw(3, 5)
    assert "Use the 3 and 5 just thrown?" in app.said


def test_nothing_is_played_during_a_pause(app, camera):
    app.keys("P")
    camera.throw(2, 5)
    assert app.keys("Enter").prompt.title == "Nova, roll 2D6"


def test_trouble_is_named_and_typing_still_works(app, camera):
    camera.report(Status("trouble", "The camera is unplugged."))
    assert "The camera is unplugged." in app.said
    assert "Camera not working" in app.said
    assert faces(app.keys("25", "Enter")) == [2, 5]
    camera.report(Status("ready"))
    assert "Camera ready" in app.said


def test_a_device_that_was_put_away_is_not_heard(app, camera):
    app.command("typed dice only")
    camera.throw(2, 5)
    assert camera.stopped
    assert app.prompt.title == "Nova, roll 2D6"
    assert app.restart().window.preferences.now.device is None


@pytest.mark.parametrize("typed", [("2", "5", "Enter"), ("=", "7", "Enter"), ("+", "7", "Enter")])
def test_a_slow_typist_is_ignored_to_the_end_of_the_dice(app, camera, typed):
    camera.throw(2, 5)
    head = app.campaign.head
    camera.now += 0.4
    for key in typed:
        camera.now += 0.5
        app.keys(key)
    assert app.campaign.head == head
    assert "that key was ignored" in app.said


@pytest.mark.parametrize("meanwhile", [("-",), ("S",), ("P",)], ids=["by hand", "aside", "pause"])
def test_dice_still_settling_when_something_else_happens_are_offered(app, camera, meanwhile):
    camera.report(Settling((Die(2),)))
    app.keys(*meanwhile)
    camera.throw(2, 5)
    app.window.navigator.to_table()
    assert faces(app.click("Use the 2 and 5")) == [2, 5]


def test_dice_that_were_typed_while_they_settled_are_not_offered_again(app, camera):
    camera.report(Settling((Die(2), Die(5))))
    app.keys("25", "Enter", "T", "1")
    camera.throw(2, 5)
    assert "Use the" not in app.said


@pytest.mark.parametrize("meanwhile", ["-", "S"])
def test_a_doubt_stands_through_other_moves(app, camera, meanwhile):
    camera.throw(2, 5, doubt="One die may be cocked.")
    app.keys(meanwhile)
    camera.throw(3)
    assert app.prompt.gathered == ()
    assert "Only some of the dice were thrown again" in app.said


def test_a_stray_space_does_not_turn_a_guess_into_typing(app, camera):
    camera.throw(2, 5, doubt="One die may be cocked.")
    assert faces(app.keys("Space", "26", "Enter")) == [2, 6]
