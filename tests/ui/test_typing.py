"""What people in a hurry type is never dropped, or taken for something else."""

import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from tableside.ui.canvas import keys
from tests.ui.devices import ScriptedDevice
from tests.ui.risktaker import GAME, rich, to_the_roll


def narration(app):
    return [one.event.text for one in app.campaign.recent(5, "table", ["narration"])]


def to_tell_it(app):
    app.seat(GAME, rich()).keys("I", "1", "Enter", "66", "Enter")
    assert app.prompt.title == "Tell it, Nova"
    return app


def send(app, code, held, text):
    QApplication.sendEvent(app.focus, QKeyEvent(QEvent.KeyPress, code, held, text))
    return app.settle()


def test_a_sum_of_faces_is_the_dice(app):
    app.demo("risus").keys("T", "1", "2", "2").type("3+4+5").keys("Enter")
    assert "12 against 10" in app.said


def test_a_sum_of_damage_shows_before_enter_and_is_dealt(app):
    app.demo("rise").keys("D", "5", "Enter").type("8+3")
    assert "8 + 3 = 11" in app.said
    assert app.keys("Enter").table.foes[0].hp == 1


def test_a_sign_changes_a_count_and_equals_sets_it(app):
    app.demo("rise").keys("Tab", "1", "Enter").type("−7")
    assert "30 − 7 = 23" in app.said
    app.keys("Enter", "Tab", "1", "Enter").type("+5").keys("Enter")
    assert app.table.characters[0].hp == 28
    assert app.keys("Tab", "1", "Enter").type("=4").keys("Enter").table.characters[0].hp == 4


@pytest.mark.parametrize("typed", ["2d6", "3*4", "1.5", "#5", "1/2"])
def test_no_character_is_dropped_so_that_the_rest_passes_for_a_number(app, typed):
    head = app.demo("rise").keys("D", "5", "Enter").campaign.head
    assert app.type(typed).keys("Enter").campaign.head == head
    assert "is not part of a number" in app.refusal


def test_a_sentence_at_tell_it_is_narration(app):
    before = to_tell_it(app).table
    app.type("Tam lifts the chandelier + 2 more").keys("Enter")
    assert narration(app) == ["Tam lifts the chandelier + 2 more"]
    assert (app.table.traits, app.table.threat) == (before.traits, before.threat)
    assert app.prompt.who == before.characters[1].id


def test_commands_take_a_modifier_there_and_the_words_wait(app):
    threat = to_tell_it(app).type("Rain").table.threat
    app.keys("Alt+C").type("Wet roof").keys("Enter", "Alt+-")
    assert (app.table.traits[-1].name, app.table.threat) == ("Wet roof", threat - 1)
    assert narration(app.restart().keys("Enter").type(" falls").keys("Enter")) == ["Rain falls"]


def test_words_and_the_die_share_an_expositions_field(app):
    app.demo().keys("2", "Enter").type("2 old friends meet").keys("Enter")
    assert (narration(app), app.table.characters[0].budget) == (["2 old friends meet"], 0)
    assert app.type("4").keys("Enter").table.characters[0].budget == 4
    assert len(narration(app)) == 1


def test_dice_typed_just_after_a_device_read_them_are_not_narration(app):
    device = ScriptedDevice(app.seat(GAME, rich()).keys("I", "1", "Enter"))
    device.throw(6, 6)
    app.keys("66", "Enter")
    device.now += 5
    assert app.prompt.title == "Tell it, Nova"
    assert not narration(app.keys("Enter"))


def test_altgr_types(app):
    send(to_tell_it(app), Qt.Key_L, Qt.ControlModifier | Qt.AltModifier, "ł")
    assert app.draft.text == "ł"


@pytest.mark.parametrize(
    "keys",
    ["", "N", "Ctrl+K", "J F", "J D", "V", "Ctrl+P", "Ctrl+L", "Ctrl+R", "F1", "F2 7", "F2 9 2"],
)
def test_one_key_pauses_everywhere(app, keys):
    assert "Pause (Alt+P)" in to_the_roll(app).said
    assert "Paused" in app.keys(*keys.split(), "Alt+P").said


def test_a_mac_has_its_own_keys_shown_its_own_way(app, monkeypatch):
    monkeypatch.setattr(keys, "MAC", True)
    send(to_tell_it(app), 0x3A0, Qt.AltModifier, "π")
    assert app.draft.text == "π"
    assert {"Commands (⌘K)", "Pause (⌃P)", "Rules (⌘/)"} <= set(app.said.splitlines())
    assert "Paused" in send(app, Qt.Key_P, Qt.MetaModifier, "").said
    assert "Settings and dice" in app.keys("Enter", "Ctrl+,").said
    assert [keys.shown_as(key) for key in ("Ctrl+Shift+Z", "F11")] == ["⇧⌘Z", "⌃⌘F"]


def test_an_action_that_waits_is_shown_and_one_key_drops_it(app):
    app.demo("drd").keys("T", "1", "C")
    assert "Waiting: Ilse's task" in app.said
    asked = app.prompt.title
    assert "Waiting" not in app.keys("Ctrl+D").said
    assert app.prompt.title == asked


@pytest.mark.parametrize(
    ("game", "words", "command"),
    [
        ("risktaker", "add player", "join"),
        ("rise", "late", "join"),
        ("risus", "reword", "story"),
        ("drd", "fullscreen", "full screen"),
        ("drd", "remove player", "remove ilse"),
        ("rise", "rewrite", "story"),
        ("risktaker", "leave", "is away"),
    ],
)
def test_the_palette_knows_the_words_that_people_use(app, game, words, command):
    found = app.demo(game).keys("Ctrl+K").type(words).buttons()
    assert command in " ".join(button.accessibleName().lower() for button in found[:2])


def test_text_stops_at_its_largest(app):
    sizes = [
        app.keys(key).window.preferences.now.text_size for key in ["Ctrl++"] * 4 + ["Ctrl+-"] * 3
    ]
    assert sizes == [115, 130, 130, 130, 115, 100, 100]


@pytest.mark.parametrize("phased", [True, False])
def test_one_flick_of_a_trackpad_turns_one_page(app, phased):
    canvas, pressed, phase = app.window.canvas, [], Qt.ScrollPhase
    canvas.pressed.connect(pressed.append)
    for step in [phase.ScrollBegin, *[phase.ScrollUpdate] * 12, *[phase.ScrollMomentum] * 20]:
        by, at = QPoint(0, -42), QPointF(9, 9)
        step = step if phased else phase.NoScrollPhase
        canvas.wheelEvent(QWheelEvent(at, at, by, by, Qt.NoButton, Qt.NoModifier, step, False))
    assert pressed.count("WheelDown") == 1


@pytest.mark.parametrize(
    ("game", "keys", "typed"),
    [
        ("rise", "D 5 Enter", "2 plus 3"),
        ("rise", "D 5 Enter", "5 points"),
        ("rise", "T 1 1 Enter", "3d6"),
        ("rise", "T 1 1 Enter", "3 then 4 then 5"),
        ("risus", "T 1 2 2", "3 4 or 5"),
        ("risus", "T 1 2 2", "12 total"),
        ("drd", "T 1 1", "7even"),
    ],
)
def test_words_in_a_number_are_refused_and_never_run_as_commands(app, game, keys, typed):
    head = app.demo(game).keys(*keys.split()).campaign.head
    assert app.type(typed).keys("Enter").campaign.head == head
    assert "is not part of a number" in app.refusal


def test_a_command_is_still_clicked_or_held_with_alt_in_the_middle_of_a_number(app):
    app.demo("rise").keys("T", "1", "1", "Enter").type("3 ")
    assert "4D6" in app.click("Advantage").prompt.title
    assert "3D6" in app.type("3 ").keys("Alt+D").prompt.title


def test_a_count_taken_too_low_says_so_plainly(app):
    app.demo("rise").keys("Tab", "1", "Enter").type("-35").keys("Enter")
    assert app.refusal == "The number must be at least 0, not −5."


@pytest.mark.skipif(sys.platform != "linux", reason="this is X11's scan code")
@pytest.mark.parametrize(("rest", "budget", "told"), [("", 3, []), ('Oui"', 0, ['"Oui"'])])
def test_azertys_digit_row_gives_an_expositions_die_or_begins_its_words(app, rest, budget, told):
    app.demo().keys("2", "Enter")
    three = QKeyEvent(QEvent.KeyPress, Qt.Key_QuoteDbl, Qt.NoModifier, 12, 0, 0, '"')
    QApplication.sendEvent(app.focus, three)
    app.type(rest).keys("Enter")
    assert (app.table.characters[0].budget, narration(app)) == (budget, told)


@pytest.mark.parametrize(
    ("game", "keys", "then"),
    [
        ("risus", "1 1 2 2 3 + 4 + 5 Enter Enter", "GM, what happens?"),
        ("drd", "1 1 1 8 . 1 . 1 Enter 3 4 Enter 2 Enter Enter", "GM, what happens next?"),
        ("rise", "4 1 Enter 4 5 6 Enter 1 + 2 Enter Enter", "GM, what happens next?"),
    ],
)
def test_a_gms_game_is_played_from_the_number_pad(app, game, keys, then):
    app.demo(game)
    for key in keys.split():
        assert not app.keys(f"Pad{key}").refusal
    assert app.prompt.title == then
    assert app.campaign.recent(1, "table", ["roll"])


def test_ticks_on_another_page_are_counted_as_being_elsewhere(app):
    table = rich()
    table = table.with_character(
        table.characters[0].id, custom_effects=({"id": "x", "name": "Fog", "trait": "Fog"},)
    )
    app.seat(GAME, table).keys("I", "1", "2", "PageDown", "1")
    assert "with 2 ticked elsewhere" in app.said
    assert "with 1 ticked elsewhere" in app.keys("PageDown").said


def test_a_doubt_at_a_reroll_speaks_of_one_die(app):
    camera = ScriptedDevice(to_the_roll(app))
    app.keys("12", "Enter", "T", "1")
    camera.throw(4, doubt="The die is cocked.")
    assert "or type the die, or throw it again." in app.said


@pytest.mark.parametrize("slip", ["7", "34", "1+"])
def test_a_refused_die_does_not_hold_back_the_words_typed_after_it(app, slip):
    assert app.demo().keys("2", "Enter").type(slip).keys("Enter", "Ctrl+A").refusal
    assert narration(app.type("We talk").keys("Enter")) == ["We talk"]


def test_a_threat_above_its_start_is_no_share_of_it(app):
    assert "Threat: 20" in app.demo().said
    said = app.keys("+", "+").said
    assert "Threat: 22" in said
    assert "of 20" not in said


@pytest.mark.parametrize("typed", ["3 and 4 and 5", "3-4-5"])
def test_dice_are_read_with_what_people_put_between_them(app, typed):
    app.demo("rise").keys("T", "1", "1", "Enter").type(typed).keys("Enter")
    assert app.campaign.last_move.faces == (3, 4, 5)


def test_advantage_that_is_remembered_late_costs_no_typing(app):
    app.demo("rise").keys("T", "1", "1", "Enter", "345", "A", "D", "M", "2", "Enter", "Enter")
    assert app.campaign.last_move.faces == (3, 4, 5)
    app.keys("Backspace", "A", "6", "Enter")
    assert app.campaign.last_move.faces == (3, 4, 5, 6)
