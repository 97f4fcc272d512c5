"""The second window."""

import random
from types import SimpleNamespace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tableside.rules.common.by_hand import SetNumber, SetText, Toggle
from tableside.rules.engine.prompt import Answer
from tableside.rules.engine.reducer import Begin
from tableside.rules.games.rise.basics.attempt import trying
from tableside.rules.games.rise.skill_tests.calling import SkillTest
from tests.lengths import first_is_quick
from tests.rules.random_play import random_answer
from tests.ui.devices import ScriptedDevice
from tests.ui.driving import said_in, shown_in
from tests.ui.risktaker import to_the_roll


def open_tv(app):
    app.command("tv window").keys("1")
    return app.window.displays.tv


def test_the_tv_follows_the_table_without_controls(app):
    tv = open_tv(to_the_roll(app))
    app.keys("2")
    assert "Die: 2" in said_in(tv)
    app.keys("Ctrl+K")
    assert "Nova, roll 2D6" in said_in(tv)
    assert "Ctrl+K" not in said_in(tv)
    assert not shown_in(tv, QAbstractButton)


def test_a_pause_covers_the_tv_too(app):
    tv = open_tv(to_the_roll(app))
    app.keys("P", "L").type("Spiders").keys("Enter")
    assert "Spiders" in said_in(tv)
    assert "Threat" not in said_in(tv)


@pytest.mark.parametrize("game", first_is_quick("risus", "drd", "rise", "open"))
def test_hidden_foes_and_notes_never_reach_the_tv(app, game):
    tv, shown = open_tv(app.demo(game)), []
    foe = ("foes", app.table.foes[0].id)

    def play(move):
        app.play(move)
        app.window.refresh()
        shown.append(said_in(tv))

    play(Begin(step=Toggle(path=(*foe, "hidden"), label="Hidden")))
    for path in ((*foe, "name"), (*foe, "notes"), ("gm_notes",)):
        play(Begin(step=SetText(path=path, label="Xyzzy's text")))
        app.type("Xyzzy")
        shown.append(said_in(tv))
        play(Answer(text="Xyzzy"))
    assert "Xyzzy" in app.said + app.keys("V").said
    app.keys("Esc", "Ctrl+Z", "Ctrl+Shift+Z")
    rng = random.Random(1)
    for _ in range(60):
        if app.table.foes[0].hidden:
            play(random_answer(app.prompt, rng))
            if not app.table.foes[0].hidden:  # the GM has brought it on
                shown.pop()
    assert not [said for said in shown if "Xyzzy" in said]


def test_without_a_tv_the_only_screen_keeps_secrets_too(app):
    app.demo("risus")
    foe = app.table.foes[0]
    app.window.navigator.ask(Begin(step=Toggle(path=("foes", foe.id, "hidden"), label="Hidden")))
    assert f"Foe: {foe.name}" not in app.said
    tv = open_tv(app)
    assert f"Foe: {foe.name}" in app.said
    tv.close()
    assert app.settle().window.displays.tv is None
    assert f"Foe: {foe.name}" not in app.said


def test_play_goes_on_while_the_tv_is_unplugged(app, qapp):
    tv = open_tv(to_the_roll(app))
    qapp.screenRemoved.emit(tv.screen())
    assert not tv.isVisible()
    assert "The TV is gone" in app.said
    app.keys("25", "Enter")
    qapp.screenAdded.emit(app.window.screen())
    assert tv.isVisible()
    assert "2 Risk Points" in said_in(tv)


def start_a_secret(app):
    """With a hidden foe called Xyzzy, whose name is being changed."""
    foe = ("foes", app.table.foes[0].id)
    app.window.navigator.ask(Begin(step=Toggle(path=(*foe, "hidden"), label="Hidden")))
    app.window.navigator.ask(Begin(step=SetText(path=(*foe, "name"), label="the name")))
    app.type("Xyzzy").keys("Enter")
    app.window.navigator.ask(Begin(step=SetText(path=(*foe, "name"), label="Xyzzy's name")))
    assert "Xyzzy" in app.settle().said


@pytest.mark.parametrize(
    "come_upon",
    [
        lambda app: app.window.displays.tv.close(),
        lambda app: QApplication.instance().screenRemoved.emit(app.window.displays.tv.screen()),
        lambda app: app.restart().keys("Enter"),
        lambda app: app.keys("Enter").command("tv window").keys("2", "Esc"),
    ],
    ids=["the TV closes", "the TV is unplugged", "next week", "going back"],
)
def test_a_secret_question_waits_before_it_shows_on_the_only_screen(app, come_upon):
    open_tv(app.demo("risus"))
    start_a_secret(app)
    come_upon(app)
    assert "Xyzzy" not in app.settle().keys("1").said + app.window.screen_reader.said
    assert "Change Xyzzy's name" in app.click("Show it").said


def test_the_rest_of_a_secret_answer_is_not_narrated_when_the_tv_is_unplugged(app):
    app.window.clock = lambda: 0
    tv = open_tv(app.demo("risus"))
    start_a_secret(app)
    head = app.type("Baro").campaign.head
    QApplication.instance().screenRemoved.emit(tv.screen())
    app.type("n Plugh").keys("Enter")
    assert (app.campaign.head, "Xyzzy" in app.said, "TV is gone" in app.said) == (head, False, True)


def test_an_open_palette_forgets_hidden_foes_when_the_tv_goes(app):
    tv = open_tv(app.demo("risus"))
    start_a_secret(app)
    assert "Remove Xyzzy" in app.keys("Enter", "Ctrl+K").type("remove x").said
    tv.close()
    assert "Xyzzy" not in app.settle().said + app.type("xy").said


def test_the_tv_says_why_dice_were_not_taken(app):
    tv = open_tv(to_the_roll(app))
    camera = ScriptedDevice(app)
    camera.throw(1, 2, 3)
    assert "3 dice were thrown" in said_in(tv)
    app.keys("37", "Enter")
    assert "A D6 has no 7" in said_in(tv)
    camera.throw(3, 5, lying=True)
    assert "Use the 3 and 5 lying there?" in said_in(tv)


def test_a_refusal_about_a_hidden_foe_stays_off_the_tv(app):
    tv = open_tv(app.demo("rise"))
    app.window.navigator.ask(Begin(step=SetNumber(path=("session",), label="Xyzzy", by=-99)))
    assert "Xyzzy cannot go below" in app.said
    assert "Xyzzy" not in said_in(tv)
    tv.close()
    assert "Xyzzy" not in app.settle().said


def test_the_tv_stays_covered_while_a_line_is_written(app):
    tv = open_tv(to_the_roll(app))
    app.keys("P", "L").type("Spiders")
    assert "Threat" not in said_in(tv)


def test_secrets_are_put_away_when_the_tv_is_the_screen_that_is_left(app):
    hidden = next(foe for foe in app.demo("rise").table.foes if foe.hidden)
    assert "mirroring" in app.command("tv window").said
    assert hidden.name in app.keys("1").said
    app.window.displays.tv.screen_removed(SimpleNamespace(name=lambda: "The laptop's own"))
    assert "the TV window has closed" in app.said
    assert hidden.name not in app.said


def test_keys_that_land_on_the_tv_still_type(app):
    tv = open_tv(app.demo())
    app.keys("C")
    QTest.keyClicks(tv, "pvc")
    assert app.keys("Enter").table.traits[0].name == "pvc"


def test_the_only_screen_offers_no_turn_to_a_hidden_foe(app):
    hidden = next(foe for foe in app.demo("rise").table.foes if foe.hidden)
    app.keys("I")
    while not app.table.turn or app.prompt.secret:
        app.keys("Enter" if app.prompt.secret or not hasattr(app.prompt, "count") else "R")
    assert "Give the turn to Hadrin" in app.keys("Ctrl+K").type("give the turn").said
    assert hidden.name not in app.said
    open_tv(app.keys("Esc"))
    assert hidden.name in app.keys("Ctrl+K").type("give the turn").said


def test_the_only_screen_covers_the_list_of_foes_to_reveal(app):
    hidden = next(foe for foe in app.demo("rise").table.foes if foe.hidden)
    assert hidden.name not in app.keys("Ctrl+K").type("reveal").said
    assert hidden.name not in app.keys("Enter").said
    assert hidden.name in app.keys("Enter").said


def test_a_refusal_reaches_the_tv_without_its_keys(app):
    tv = open_tv(app.demo())
    assert "Pick from the list first. Press a number" in app.keys("Enter").said
    assert "Pick from the list first." in said_in(tv)
    assert "Press" not in said_in(tv)


def test_a_doubt_reaches_the_tv_without_its_keys(app):
    tv = open_tv(to_the_roll(app))
    ScriptedDevice(app).throw(2, 5, doubt="One die may be cocked.")
    assert "Enter if this is right" in app.said
    assert "One die may be cocked. Is this right?" in said_in(tv)
    assert "Enter" not in said_in(tv)


def test_a_victory_has_the_whole_tv_though_the_gm_has_a_list(app):
    tv = open_tv(app.demo("drd"))
    app.keys("O", "1", "2", "3", "Enter")
    assert {"Victory!", "GM, what happens next?"} <= {*app.said.splitlines()}
    assert "Victory!" in said_in(tv)
    assert "story so far" not in said_in(tv)
    assert next(p for p in tv.pieces if p.said == "Victory!").box.right > tv.room.w * 0.7


def test_a_feat_that_could_be_used_is_said_to_be_on_offer(app):
    table = app.demo("rise").table
    hero = table.characters[0].id
    tv = open_tv(app.seat(app.campaign.game, table.with_character(hero, fp=12)))
    app.play(Begin(step=SkillTest(attempts=trying([hero], "melee"), tn=10)))
    app.window.refresh()
    assert "On offer · Legendary Feat, 12 FP" in said_in(tv)
