"""Preparing, in the real window."""

import random
from unittest import mock

import pytest
from PIL import Image

from tableside.campaign.file.places import data_dir
from tableside.campaign.preparation.adventure_file import read_adventure
from tableside.play.remote import Remote
from tableside.play.roles import GM
from tableside.rules.registry import GAMES
from tableside.ui.prepare.desk import Private
from tests.e2e.monkey import MEDDLING, TEXTS
from tests.lengths import first_is_quick
from tests.ui.driving import said_in
from tests.ui.file_dialogs import choosing
from tests.ui.test_layout import faults_in

SECRET = "Xyzzy"
PRESSES = 80


def open_tv(app):
    app.command("tv window").keys("1")
    app.window.activateWindow()
    return app.settle().window.displays.tv


def scenes_of(app):
    scenes = app.controller.scenes
    return [scenes.scene(at) for at in range(len(scenes.listed))]


def new_scene(app, title, text, notes):
    """It ends at “Add foes”."""
    app.keys("Alt+N").type(title).keys("Enter").type(text).keys("Enter").type(notes).keys("Enter")


def write_three_scenes(app, photo):
    app.demo("rise").keys("Ctrl+E", "Enter")
    new_scene(app, "The forest road", "A rope lies across the road.", f"{SECRET}: they flee.")
    app.type("3 goblins").keys("Enter")
    app.keys("Tab", "Tab", "Enter").type("The bridge burns").keys("Enter").type("4").keys("Esc")

    new_scene(app, "The cellar", "It smells of wet fur.", f"{SECRET}: the key is here.")
    app.keys("Enter").type("2 cellar rats").keys("Enter", "Enter").type("9").keys("Enter")
    app.type("8").keys("Esc", "Enter")
    app.keys("Tab", "Enter").type("A torn map").keys("Enter").type("North, then down.")
    with choosing(app, photo):
        app.keys("Tab", "Tab", "Enter")
    app.keys("Esc")

    new_scene(app, "The lair", "Something large turns over.", f"{SECRET}: it can be bribed.")
    app.keys("Enter").type("troll").keys("Alt+H", "Enter", "Shift+Tab", "Shift+Tab", "Shift+Tab")
    app.keys("Shift+Tab", "Shift+Tab", "Enter")
    with choosing(app, photo):
        app.keys("Ctrl+I")
    app.keys("Esc")


def run_them(app, tv):
    """No name or number of a foe is typed."""

    def foes():
        return [(foe.name, foe.hp) for foe in app.table.revealed_foes]

    def seen():
        assert SECRET not in said_in(tv)
        return said_in(tv)

    assert "The forest road" in app.said
    assert "The forest road" not in seen()
    app.keys("F5")
    assert foes() == [("Goblin", 7), ("Goblin 2", 7), ("Goblin 3", 7)]
    assert all(words in seen() for words in ("A rope lies", "Goblin 3", "The bridge burns"))
    assert f"{SECRET}: they flee." in app.said
    app.keys("Enter", "I")
    for throw in ("654", "123", "124", "234"):
        app.keys(throw, "Enter")
    app.keys("Enter")
    assert app.prompt.title == "Ada, it is your turn"

    app.keys("F5")
    assert (app.table.fight, app.table.cards) == (None, ())
    assert foes() == [("Cellar Rat", 9), ("Cellar Rat 2", 9)]
    assert "A torn map" not in seen()
    app.keys("Enter", "F6")
    assert "A torn map" in seen()
    assert app.client.sight.picture(app.prompt.handout.picture)

    app.keys("Enter", "F5", "Enter")
    assert "Troll" not in seen()
    assert app.client.sight.picture(app.table.backdrop.picture)
    app.command("reveal").keys("1", "Enter")
    assert (foes(), "Troll" in seen()) == ([("Troll", 45)], True)


def test_an_adventure_is_prepared_moved_and_run_with_the_tv_up(app, tmp_path):
    file, photo = tmp_path / "The Salt Road.adventure", tmp_path / "map.png"
    Image.radial_gradient("L").resize((600, 900)).save(photo)
    write_three_scenes(app, photo)
    with choosing(app, file):
        app.keys("F", "Enter")
    written = scenes_of(app)

    app.keys("Ctrl+W", str(list(GAMES).index("rise") + 1), "Enter")
    app.keys("1").type("Ada").keys("Enter").pick("Warrior", "Everyone is here")
    tv = open_tv(app)
    before = said_in(tv)
    with choosing(app, file):
        app.keys("Ctrl+E", "L", "1")
    assert (scenes_of(app), said_in(tv)) == (written, before)
    run_them(app.keys("Esc"), tv)


def test_only_the_scenes_that_are_asked_for_are_saved(app, tmp_path):
    def saved(label):
        with choosing(app, file := tmp_path / f"{label}.adventure"):
            app.keys("F").click(label)
        return [scene.title for scene in read_adventure(file, app.campaign.game).scenes]

    app.demo("rise").keys("Ctrl+E", "Enter", "L", "2", "2", "S")
    first, second, third = (scene.title for scene in scenes_of(app))
    assert saved("From this one on") == [second, third]
    assert saved("Only this one") == [second]
    assert saved("Those that are not skipped") == [first, third]


def test_by_mouse_alone(app):
    app.demo("drd").click("Commands").type("prepare").click("Prepare scenes", "Show it")
    app.click("+ New scene", "Read aloud").type("Hello.").click("+ Add foes", "Slag Hound")
    app.click("One more", "Hidden", "Add 2 × Slag Hound", "2 × Slag Hound", "More Base Class")
    app.click("Done", "+ Add a clock", "Less Segments", "Done", "Choose the backdrop", "Desert")
    app.click("Put it on the table")
    assert (app.prompt.passage, app.table.backdrop.emblem) == ("Hello.", "desert")
    assert [(foe.hidden, foe.base) for foe in app.table.foes] == [(True, 8)] * 2
    assert [card.segments for card in app.table.cards] == [5]


def test_three_goblins_come_in_during_play(app):
    app.demo("rise").keys("T", "Ctrl+B", "Enter").type("3 goblins").keys("Enter")
    assert [foe.name for foe in app.table.foes[-3:]] == ["Goblin", "Goblin 2", "Goblin 3"]
    assert (app.window.navigator.at_table, app.campaign.state.step.kind) == (
        True,
        "rise.ChooseTester",
    )


@pytest.mark.parametrize("key", ["Ctrl+E", "Ctrl+B"])
def test_one_screen_is_covered_first_and_again_when_the_tv_goes(app, key):
    app.demo("rise").keys("Ctrl+E", "Enter", "L", "2", "Esc", key)
    assert ("look away" in app.said, "Toad" in app.said) == (True, False)
    open_tv(app.keys("Esc"))
    assert "Toad" in app.keys(key).said
    app.window.displays.use_tv(None)
    assert ("look away" in app.said, "Toad" in app.said) == (True, False)


@pytest.mark.parametrize("game", GAMES)
def test_a_new_campaign_can_start_with_our_adventure(app, game):
    app.window.do("new", game)
    app.keys("Tab", "Enter")
    assert len(scenes_of(app)) == 3
    assert scenes_of(app)[0].title not in app.said


def test_what_was_being_typed_is_kept_when_the_window_closes(app):
    app.demo("risus").keys("Ctrl+E", "Enter", "N", "Tab").type("Half a sent")
    app.window.opening.remember(app.campaign)
    assert scenes_of(app.restart().keys("Enter"))[0].text == "Half a sent"


def test_words_typed_where_there_is_no_blank_do_nothing(app):
    app.demo("rise").keys("Ctrl+E", "Enter", "L", "2", "Enter", "Shift+Tab")
    head = app.campaign.head
    app.type("2 rats run to the inn")
    assert (app.campaign.head, "SCENE 1 OF 3" in app.said) == (head, True)


@pytest.mark.parametrize("key", ["Ctrl+E", "Ctrl+B"])
def test_words_typed_at_the_cover_are_not_narrated_to_the_room(app, key):
    app.demo("rise").keys(key).type("nine vampires")
    assert ("look away" in app.said, app.campaign.head) == (True, 1)


def test_the_rest_of_a_private_note_goes_nowhere_when_the_tv_is_unplugged(app):
    app.window.clock = lambda: 0
    open_tv(app.demo("rise"))
    app.keys("Ctrl+E", "N", "Tab", "Tab").type(SECRET).window.displays.use_tv(None)
    app.type(" and the ring").keys("Enter")
    assert ("look away" in app.said, SECRET in app.said) == (True, False)
    app.window.clock = lambda: 2
    assert scenes_of(app.keys("Enter", "Esc"))[0].notes == SECRET


def test_words_stay_with_their_scene_when_a_phone_undoes_it(app):
    phone = Remote(app.demo("rise").controller, GM, pytest.fail)
    app.keys("Ctrl+E", "Enter", "L", "2", "N", "Tab").type("For the fourth.")
    before = scenes_of(app)[:3]
    assert phone.undo()
    app.window.refresh()
    assert scenes_of(app.keys("Tab", "Shift+Tab")) == before
    app.keys("Ctrl+Y", "Tab")
    assert scenes_of(app)[3].text == "For the fourth."


@pytest.mark.parametrize("name", ["Mr McTavish", "Élise", "'Arry"])
def test_a_foe_named_straight_at_add_foes_keeps_its_first_letter(app, name):
    new_scene(app.demo("rise").keys("Ctrl+E", "Enter"), "The inn", "", "")
    app.type(name).keys("Enter", "Esc", "Enter")
    assert [foe.name for foe in scenes_of(app)[0].foes] == [name]


def test_signs_count_as_they_do_at_the_table_and_on_the_number_pad_too(app):
    new_scene(app.demo("rise").keys("Ctrl+E", "Enter"), "The road", "", "")
    app.type("3 goblins").keys("Enter", "Shift+Tab", "Pad+", "Pad+", "Pad-")
    assert scenes_of(app)[0].foes[0].count == 4
    app.keys("Enter", "Tab", "Pad-", "Tab", "Tab").type("++").keys("Esc")
    [goblins] = scenes_of(app)[0].foes
    assert (goblins.count, goblins.hit_points) == (3, 9)


def test_a_full_stop_in_a_files_name_does_not_cost_it_its_ending(app, tmp_path):
    app.demo("rise").keys("Ctrl+E", "Enter", "N", "Esc")
    with choosing(app, tmp_path / "Act 1. The Fall"):
        app.keys("F")
    saved = read_adventure(tmp_path / "Act 1. The Fall.adventure", app.campaign.game)
    assert saved.title == "Act 1. The Fall"


def test_the_scenes_that_are_saved_are_those_that_were_offered(app, tmp_path):
    app.demo("rise").keys("Ctrl+E", "Enter", "L", "2", "F", "Ctrl+Z")
    with choosing(app, file := tmp_path / "All.adventure"):
        app.keys("Enter")
    assert len(read_adventure(file, app.campaign.game).scenes) == 3


def test_words_are_kept_when_a_pause_leads_away_from_them(app):
    app.demo("rise").keys("Ctrl+E", "Enter", "N").type("The inn").click("Pause").keys("L")
    assert scenes_of(app)[0].title == "The inn"


def test_changing_a_scenes_foe_does_not_replace_the_librarys_of_that_name(app):
    new_scene(app.demo("rise").keys("Ctrl+E", "Enter"), "The road", "", "")
    app.type("ogre").keys("Enter", "Enter").type("30").keys("Esc", "Enter")
    app.keys("Shift+Tab", "Enter", "Tab", "Tab", "Tab").type("5").keys("Esc", "Esc", "B")
    assert "The library has another Ogre" in app.type("ogre").keys("Down", "Enter").said
    assert app.window.navigator.screens[-1].desk.foes.kept("Ogre").hit_points == 30


@pytest.mark.parametrize("leaving", [(), ("Esc",)])
def test_undo_takes_back_the_librarys_changes_and_the_scenes_in_their_order(app, leaving):
    def kept():
        return len(scenes_of(app)[0].foes), bool(
            app.window.navigator.screens[1].desk.foes.kept("Troll")
        )

    new_scene(app.demo("rise").keys("Ctrl+E", "Enter"), "The road", "", "")
    app.type("troll").keys("Enter").click("Troll", "Keep in the library").keys(*leaving)
    seen = [kept()]
    for key in ("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Shift+Z"):
        app.keys(key)
        seen.append(kept())
    assert seen == [(1, True), (1, False), (0, False), (1, False), (1, True)]


def test_a_wrong_number_is_refused_in_its_blank_and_never_traps_the_gm(app):
    app.demo("rise").keys("Ctrl+B", "Enter").type("ogre").keys("Enter", "Enter").type("0")
    assert "Hit points cannot go below 1." in app.keys("Enter").said
    app.keys("Ctrl+A").type("30+5").keys("Enter").type("lots").keys("Esc", "Esc", "Enter")
    assert (app.table.foes[-1].name, app.table.foes[-1].hp) == ("Ogre", 35)


def test_a_faulty_file_is_named_and_changes_nothing(app, tmp_path):
    (file := tmp_path / "Holiday.adventure").write_text("Dear all")
    app.demo("rise").keys("Ctrl+E", "Enter")
    before = app.campaign.path.read_bytes()
    with choosing(app, file):
        app.keys("L", "1")
    assert "“Holiday.adventure” is not a Tableside adventure" in app.said
    assert app.campaign.path.read_bytes() == before


@pytest.mark.parametrize("text_size", [100, 130])
def test_every_screen_fits(app, text_size):
    app.resize(1280, 720).window.displays.prefer(text_size=text_size)
    app.demo("rise").keys("Ctrl+E", "Enter", *["L", "2"] * 4, "1", "Enter")
    for _ in range(11):
        assert not list(faults_in(app.window.canvas))
        if app.focus.accessibleName() == "Add foes" or not app.window.canvas.has_a_field:
            assert not list(faults_in(app.keys("Enter").window.canvas))
            app.keys("Esc")
        app.keys("Tab")


@pytest.mark.parametrize("game", first_is_quick(*GAMES))
def test_random_keys_and_clicks_break_nothing(app, game):
    rng = random.Random(game)
    keys = [*MEDDLING, *["Enter", "Tab"] * 14, *(f"Alt+{letter}" for letter in "CHKMNRSUD"), "F5"]
    app.resize(800, 450).demo(game).keys("Ctrl+E", "Enter", "L", "2")
    with mock.patch("tableside.ui.files.dialogs._chosen", return_value=None):
        for _ in range(PRESSES):
            if not any(isinstance(one, Private) for one in app.window.navigator.screens[-2:]):
                app.window.navigator.to_table()
                app.keys(rng.choice(["Ctrl+E", "Ctrl+E", "Ctrl+B"]), "Enter")
            if (luck := rng.random()) < 0.55:
                app.keys(rng.choice([key for key in keys if key not in ("F2", "Ctrl+K")]))
            elif luck < 0.85 and (buttons := app.buttons()):
                button = rng.choice(buttons)
                app.click_at(button.mapTo(app.window, button.rect().center()))
            else:
                app.type(rng.choice([*TEXTS[:6], "3 ", "-1", "12"])[:8])
    prepared, path = scenes_of(app), app.campaign.path
    app.restart().window.opening.open_file(path)
    assert len(scenes_of(app)) == len(prepared)
    assert not list(data_dir().glob("library/*damaged*"))
