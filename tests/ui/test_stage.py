"""The story on the table: faces, troubles, moments and the TV's look."""

import re
import time

import pytest
from PySide6.QtGui import QAccessible, QGuiApplication
from PySide6.QtWidgets import QWidget

from tableside.rules.engine.prompt import Choose
from tableside.rules.registry import GAMES, load_game
from tableside.ui.canvas import lettering
from tableside.ui.canvas.ground import SKY
from tableside.ui.canvas.piece import Animated, height_of
from tableside.ui.canvas.pieces.dice import DieFace
from tableside.ui.canvas.pieces.headline import Headline
from tableside.ui.canvas.pieces.rows import Button, ListRow
from tableside.ui.table.motion import Banner, Confetti, FlyingToken
from tableside.ui.table.people.plate import Plate
from tableside.ui.table.scene.spotlight import Pair
from tableside.ui.table.scene.troubles import TroubleCard
from tests.rules.rise import crowd as rise_crowd
from tests.rules.risus import crowd as risus_crowd
from tests.ui.driving import said_in, shown_in
from tests.ui.risktaker import GAME, rich, to_the_roll


def pieces(canvas, kind):
    return [piece for piece in canvas.pieces if isinstance(piece, kind)]


def tv_of(app):
    app.window.displays.use_tv(QGuiApplication.primaryScreen())
    return app.settle().window.displays.tv


def last_blow(app):
    return app.seat(GAME, rich().but(threat=1, troubles=())).keys("I", "1", "Enter", "66", "Enter")


@pytest.mark.parametrize("game", GAMES)
def test_every_hero_has_a_face_of_their_own(app, game):
    heroes = [plate for plate in pieces(app.demo(game).window.canvas, Plate) if plate.seat]
    assert len({hero.actor.art.emblem for hero in heroes} - {""}) == len(app.table.characters)


def test_a_click_on_a_trouble_aims_at_it_and_its_tokens_fly(app):
    app.seat(GAME, rich()).keys("I", "1").click("Trouble: The cracking wall")
    assert "Minutes from giving way, 6 left, aimed at" in app.said
    app.keys("Enter", "66", "Enter")
    wall = next(card for card in pieces(app.window.canvas, TroubleCard) if card.aimed_at)
    [token] = pieces(app.window.canvas, FlyingToken)
    assert (wall.count, wall.box.holds(*token.start.middle)) == (5, True)


def test_a_click_on_a_card_spends_it(app):
    to_the_roll(app).keys("25", "Enter").click("Card: Smoke")
    assert (app.table.traits, app.prompt.wanted) == ((), 1)


def test_tab_comes_to_troubles_after_the_numbers_and_cards(app):
    app.seat(GAME, rich()).keys("Tab", "Tab", "Delete")
    assert (app.table.traits, len(app.table.troubles)) == ((), 3)


def test_things_keep_their_places_through_a_turn(app):
    app.seat(GAME, rich())
    places = set()
    for key in ("I", "1", "2", "Enter", "Enter", "7", "Esc", "25", "Enter", "Enter", "Alt+-"):
        app.keys(key)
        places.add(tuple(piece.box for piece in pieces(app.window.canvas, TroubleCard | Plate)))
    assert len(places) == 1


def test_a_moment_takes_no_key(app):
    assert "The last blow" in pieces(last_blow(app).window.canvas, Banner)[0].said
    app.type("Down he goes").keys("Enter")
    assert app.prompt.title == "Victory!"
    assert not pieces(app.window.canvas, Banner)
    assert pieces(app.window.canvas, Confetti)
    assert "Nova: Heavy hitter, removed 1 Threat" in app.said


def test_a_moments_words_wrap_rather_than_being_cut(app):
    app.demo("rise").keys("T", "1", "1", "1", "666", "Enter")
    if isinstance(app.prompt, Choose):
        app.keys("Enter")
    [banner] = pieces(app.window.canvas, Banner)
    [words] = [piece for piece in banner.pieces if "free Legendary Feat" in piece.said]
    assert height_of(words.text, words.box.w, words.size, True) <= words.box.h + 1


def test_reduced_motion_stills_a_moment(app):
    app.window.displays.prefer(reduced_motion=True)
    [banner] = pieces(last_blow(app).window.canvas, Animated)
    assert not [box for age in range(26) for box in banner.moving(age / 10)]
    assert not pieces(app.keys("Enter").window.canvas, Animated)


def test_frames_stop_when_nothing_moves(app, monkeypatch):
    canvas, now = app.demo().window.canvas, time.monotonic()
    with monkeypatch.context() as stopped:
        stopped.setattr(time, "monotonic", lambda: now)
        app.keys("-")
        assert canvas._frames.isActive()
    app.wait_until(lambda: not canvas._frames.isActive())


def test_the_tv_has_no_tick_boxes_keys_or_keypad(app):
    tv = tv_of(app.seat(GAME, rich()).keys("I", "1"))
    rows = pieces(tv, ListRow)
    assert [row.ticked for row in rows[:2]] == [True, False]
    assert not [row for row in rows if row.key or row.letter or row.tickable]
    app.keys("Enter")
    assert not pieces(tv, Button)
    assert "Key 1" in app.said
    assert "Key 1" not in said_in(tv)


def test_a_screen_reader_is_told_what_each_thing_is(app):
    widgets = shown_in(app.seat(GAME, rich()).keys("I", "1").window, QWidget)
    found = {
        re.split("[,:]", widget.accessibleName())[0]: QAccessible.queryAccessibleInterface(widget)
        for widget in widgets
    }
    role = QAccessible.Role
    wanted = {
        "Hurt someone on purpose": role.CheckBox,
        "Roll (Enter)": role.Button,
        "The question": role.Grouping,
        "Risk Points": role.Graphic,
        "The dam is breaking": role.StaticText,
    }
    assert {name: found[name].role() for name in wanted} == wanted
    assert [found[name].state().checked for name in ("Hurt someone on purpose", "Heal")] == [1, 0]


@pytest.mark.parametrize("game", ["risus", "drd", "rise", "open"])
def test_while_the_table_talks_the_tv_shows_the_story_and_not_the_menu(app, game):
    tv = tv_of(app.demo(game))
    app.keys("N").type("The door gives way").keys("Enter")
    assert "GM, what happens" in app.said
    assert "GM, what happens" not in said_in(tv)
    assert "The story so far\n“The door gives way”" in said_in(tv)


def test_the_dice_and_their_verdict_are_bigger_than_the_scenes_title(app):
    tv = tv_of(to_the_roll(app).keys("25", "Enter"))
    sizes = {piece.text: piece.size for piece in pieces(tv, Headline)}
    assert sizes["2 Risk Points"] > sizes["The dam is breaking"]
    assert [die.box.w >= 180 for die in pieces(tv, DieFace)] == [True, True]


def test_a_victorys_headline_stands_in_the_dimmed_sky(app):
    tv = tv_of(last_blow(app).keys("Enter"))
    for canvas in (tv, app.window.canvas):
        [words] = pieces(canvas, Headline)
        assert words.box.y + words.size <= canvas.room.h * SKY


@pytest.mark.parametrize("game", ["rise", "open"])
def test_with_eight_players_conditions_still_sit_on_them(app, game):
    table, rules = app.demo(game).table, app.campaign.game
    hidden = next(one for one in table.characters if one.conditions)
    for n in range(4):
        table = rules.adopt(table, hidden.but(name=f"Twin {n}"))
    app.seat(rules, table)
    assert len([one for one in pieces(app.window.canvas, Plate) if one.seat]) == 8
    assert f"{hidden.name}: Hidden" in app.said


def test_troubles_keep_their_places_through_an_exposition_of_three(app):
    tv = tv_of(app.demo())

    def places():
        return [[card.box for card in pieces(c, TroubleCard)] for c in (tv, app.window.canvas)]

    before = places()
    app.keys("2", "3", "Enter")
    assert places() == before
    assert [len(pieces(canvas, Pair)) for canvas in (tv, app.window.canvas)] == [3, 3]


def test_the_tv_says_whose_turn_it_is_without_the_menu(app):
    tv = tv_of(app.seat_state(load_game("rise"), rise_crowd.crowded()))
    assert "Minor action" in app.said
    assert "Minor action" not in said_in(tv)
    assert "it is your turn" in said_in(tv)
    assert "suffers from poison" in said_in(tv)


def test_a_note_names_keys_only_where_there_is_a_keyboard(app):
    tv = tv_of(app.demo("risus"))
    app.keys("B")
    assert "Ctrl+B" in app.said
    assert "Name the foe" in said_in(tv)
    assert "Ctrl+B" not in said_in(tv)


def test_foes_names_are_whole_at_the_largest_text(app):
    app.window.displays.prefer(text_size=130)
    tv = tv_of(app.seat_state(load_game("risus"), risus_crowd.crowded()))
    for canvas in (tv, app.window.canvas):
        foes = [plate for plate in pieces(canvas, Plate) if not plate.seat]
        assert len(foes) == 4
        for foe in foes:
            name = foe.actor.name
            assert lettering.short_name(name, foe.line.w, lettering.SMALL, True) == name
