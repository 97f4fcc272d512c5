"""The free roll, by keys and by a device."""

import pytest
from PySide6.QtGui import QGuiApplication

from tableside.dice.device import Die, Throw
from tableside.play.keyboard import Keyboard
from tableside.play.roles import seat
from tableside.rules.common.free_roll.steps import FreeRoll
from tableside.rules.engine.prompt import Answer
from tableside.rules.registry import GAMES
from tests.ui.devices import ScriptedDevice
from tests.ui.driving import said_in


def verdict(app):
    return app.prompt.working.headline


@pytest.mark.parametrize("game", GAMES)
def test_one_key_rolls_from_a_text_field_and_the_words_are_still_there(app, game):
    app.demo(game).keys("Alt+N").type("Half a tho").keys("Ctrl+R").type("2d6 + 3")
    assert "From 5 to 15, 10 on average: 5 3%, 6 6%" in app.said
    app.keys("Enter", "35", "Enter")
    assert "3 + 5 + 3 = 11" in app.said
    assert app.keys("Enter").draft.text == "Half a tho"


def test_a_fault_is_shown_as_it_is_typed_and_the_text_stays(app):
    app.demo("rise").keys("Ctrl+R").type("4d6kh5")
    assert "At character 4, after “4d6”: that keeps 5 dice" in app.said
    app.keys("Enter", "Backspace", "3", "Enter")
    assert app.prompt.title == "GM, roll 4D6"


def test_at_a_result_the_key_offers_the_same_again_and_cards_do_not_pile_up(app):
    hub = app.demo("rise").prompt.title
    app.keys("Ctrl+R").type("d20+1").keys("Enter", "7", "Enter", "Ctrl+R", "Enter", "19", "Enter")
    assert verdict(app) == "20"
    app.keys("Ctrl+R").type("d%").keys("Enter", "00", "Enter")
    assert verdict(app) == "100"
    assert app.keys("Enter").prompt.title == hub
    assert app.keys("Ctrl+Z").client.notice == "Undid: Rolling d%"


@pytest.mark.parametrize(
    ("keys", "result"),
    [("+ - 0 +", "+1"), ("Pad- Pad- 0 0", "−2"), ("1356", "+1"), ("- 3", "−3"), ("= 0", "0")],
)
def test_fudge_dice_are_typed_as_signs_as_d6s_or_as_a_total(app, keys, result):
    app.demo("risktaker").keys("Ctrl+R").type("4dF").keys("Enter", *keys.split(), "Enter")
    assert verdict(app) == result


def test_a_device_throws_mixed_sizes_in_one_handful_and_then_what_explodes(app):
    device = ScriptedDevice(app.demo("rise"))
    app.keys("Ctrl+R").type("2d6! + d% - d4").keys("Enter")
    handful = Die(3, 4), Die(6), Die(40, 100, tens=True), Die(2), Die(7, 10)
    device.report(Throw(handful, "camera"))
    assert app.prompt.title == "GM, roll D6 again"
    device.throw(5)
    assert app.prompt.working.lines[0] == "(6 + 5 + 2) + 47 − 3 = 57"


def test_d6s_from_a_device_stand_for_fudge_dice_once_the_table_says_so(app):
    device = ScriptedDevice(app.demo("rise"))
    app.keys("Ctrl+R").type("4dF").keys("Enter")
    device.throw(1, 4, 5, 6)
    assert verdict(app.keys("U")) == "+1"
    assert app.keys("Backspace").draft.typed == "-0++"


def test_a_secret_roll_never_reaches_the_tv(app):
    app.demo("rise").window.displays.use_tv(QGuiApplication.primaryScreen())
    app.keys("Ctrl+Shift+R").type("Ambush: d20+700")
    for keys in (["Enter"], ["13", "Enter"], ["Enter"]):
        shown = said_in(app.window.displays.tv)
        assert not any(secret in shown for secret in ("Ambush:", "700", "713"))
        app.keys(*keys)
    assert "713" in app.campaign.recent(1, "gm", ("note",))[0].event.text
    assert "713" not in said_in(app.window.displays.tv)


def test_a_kept_roll_is_rolled_from_the_palette_and_from_its_sheet(app):
    app.demo("risus").keys("Ctrl+R", "Alt+W", "1").type("Axe: d8").keys("Enter", "4", "Enter")
    app.keys("W", "Enter").command("roll axe")
    assert app.prompt.title == "Astrid, roll D8 for Axe"
    app.keys("R", "Enter", "V").click("Axe").keys("R", "5", "Enter")
    assert verdict(app) == "5"


def test_a_players_free_rolls_count_among_their_dice_unless_the_die_is_huge(app):
    app.demo("risus").keys("Ctrl+R", "Alt+W", "1").type("d20 + d1000").keys("Enter")
    app.keys("17", "Enter", "1000", "Enter")
    (reading := app.client.sight.reading()).read_on()
    assert [(one.sides, one.mean) for _, one in app.client.sight.dice(reading)] == [(20, 17)]


def test_a_seat_rolls_for_itself_alone(app):
    who = app.demo("rise").table.characters[1].id
    phone = Keyboard(app.controller, seat(who), lambda _: None)
    assert not phone.begin(FreeRoll(who=who, secret=True))
    assert phone.begin(FreeRoll(who=who, own=True))
    assert (app.prompt.who, app.prompt.secret, app.prompt.side_actions) == (who, False, ())
    assert phone.send(Answer(text="d6"), phone.question)
