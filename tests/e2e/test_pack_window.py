import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItemIterator

from tableside.art import emblems
from tableside.campaign.packs.builtin import builtin_pack, shipped_packs
from tableside.play.remote import Remote
from tableside.play.roles import GM
from tableside.rules.common.campaign_edits.retelling import AddLine
from tableside.rules.registry import GAMES
from tableside.ui.packs.emblem_input import EmblemInput
from tests.campaign.campaigns import play_on, read_log
from tests.e2e.test_preparing import open_tv
from tests.lengths import first_is_quick
from tests.ui.driving import shown_in
from tests.ui.file_dialogs import choosing

FIRST_EFFECT = ("Down", "Right", "Down")


def editing(app, game="risktaker"):
    return app.demo(game).command("edit the pack")


def tab_to(app, name):
    for _ in range(40):
        if app.keys("Tab").focus.accessibleName() == name:
            return app
    raise AssertionError(f"Tab never reaches {name!r}")


def retype(app, name, text):
    return tab_to(app, name).keys("Ctrl+A", "Backspace").type(text)


def outline(app):
    return app.window.navigator.page.findChild(QTreeWidget)


def items(app):
    return [place.value() for place in QTreeWidgetItemIterator(outline(app))]


def go_to(app, *labels):
    """By clicks on the tree."""
    tree = outline(app)
    for label in labels:
        item = next(item for item in items(app) if item.text(0).strip().startswith(label))
        tree.scrollToItem(item)
        QTest.mouseClick(tree.viewport(), Qt.LeftButton, pos=tree.visualItemRect(item).center())
    return app.settle()


def to_effects(app):
    """Gives the first seat Budget by an Exposition each, and opens her Effects."""
    for partner in "2111":
        app.keys(partner, "Enter", "4", "Enter")
    while "your turn" not in app.prompt.title:
        app.keys("23", "Enter") if hasattr(app.prompt, "count") else app.keys("Enter")
    return app.keys("I")


def test_an_effect_is_reworded_and_changed_by_keys_in_mid_question_and_then_played(app):
    to_effects(app.demo()).command("edit the pack").keys(*FIRST_EFFECT)
    retype(app, "Title", "<b>Smite</b> Zoë")
    retype(app, "Threat", "-3").keys("Esc")
    assert "<b>Smite</b> Zoë, −3 Threat" in app.said
    app.restart().keys("Enter", "1", "Enter", "66", "Enter")
    assert app.table.threat == 17


def test_a_change_by_clicks_is_undone_here_or_at_the_table(app):
    go_to(editing(app), "Risks", "Get hurt").click("Damage: more", "Damage: more", "Undo")
    assert app.table.pack.risks[4].damage == 2
    app.click("Close")
    assert app.campaign.undo_name == "“Get hurt”: Damage → 2"
    assert app.keys("Ctrl+Z").table.pack == builtin_pack(app.campaign.game)


def test_a_change_for_this_scene_ends_with_it(app):
    go_to(editing(app).click("For this Scene only"), "Effects", "Heal")
    retype(app, "Title", "Bail water").keys("Esc")
    assert app.table.pack.effects[-1].title == "Bail water"
    app.command("end the session")
    while app.prompt.title != "That was session 1":
        app.keys("Enter")
    app.keys("Enter", "Enter", "Enter")
    assert (app.table.session, app.table.pack.effects[-1].title) == (2, "Heal")


def test_this_scene_s_changes_are_dropped(app):
    go_to(editing(app).click("For this Scene only"), "Risks", "Get hurt").click("Damage: more")
    assert app.table.pack != builtin_pack(app.campaign.game)
    assert app.click("Drop this Scene").table.pack == builtin_pack(app.campaign.game)


def test_a_risk_is_added_and_codes_are_moved_to_it_in_two_steps(app):
    go_to(editing(app), "Risks", "Lose the credit").click("Add").type("Flood the cellar")
    retype(app, "Codes", "65, 64").keys("Enter")
    assert "Not in play yet: risks: the code 64 is given more than once" in app.said
    assert app.table.pack.risk_at(6, 5).title == "Lose the credit"
    retype(go_to(app, "Lose the credit"), "Codes", "63").keys("Esc")
    assert app.table.pack.risk_at(6, 5).title == "Flood the cellar"


def test_a_click_that_ends_an_edit_still_lands(app):
    retype(editing(app).keys(*FIRST_EFFECT), "Title", "Smite")
    [down] = [button for button in app.buttons() if button.text() == "Down"]
    spot = down.mapTo(app.window, down.rect().center())
    for half in (QTest.mousePress, QTest.mouseRelease):
        half(app.window.windowHandle(), Qt.LeftButton, pos=spot)
        app.settle()
    assert app.table.pack.effects[1].title == "Smite"


def test_closing_on_a_fault_warns_once_and_changes_nothing(app):
    retype(editing(app).keys(*FIRST_EFFECT), "Title", "W" * 61).keys("Esc")
    assert "there is room for 60 characters" in app.said
    assert (app.keys("Esc").window.navigator.page, app.campaign.head) == (None, 1)


@pytest.mark.parametrize("way", ["Ctrl+Z", "For this Scene only"])
def test_a_held_back_change_that_was_set_aside_can_be_brought_back(app, way):
    go_to(editing(app), "Risks", "Lose the credit").click("Add").type("Flood the cellar")
    retype(app, "Codes", "65, 64").keys("Enter")
    go_to(app, "Get hurt")
    if way == "Ctrl+Z":
        app.keys(way)
    else:
        app.click(way)
    assert "Not in play yet" not in app.said
    app.keys("Ctrl+Shift+Z") if way == "Ctrl+Z" else app.click("Bring it back")
    assert "Not in play yet: risks: the code 64 is given more than once" in app.said
    retype(go_to(app, "Lose the credit"), "Codes", "63").keys("Esc")
    assert app.table.pack.risk_at(6, 5).title == "Flood the cellar"


def test_an_export_says_that_it_lacks_a_change_that_is_held_back(app, tmp_path):
    retype(editing(app).keys(*FIRST_EFFECT), "Threat", "many").keys("Enter")
    with choosing(app, tmp_path / "ours.toml"):
        app.click("Export")
    assert "ours.toml, without the change that is not in play yet" in app.said


def test_what_is_being_typed_when_the_app_closes_is_kept(app):
    retype(editing(app).keys(*FIRST_EFFECT), "Text", "Unfinished bu")
    assert app.restart().keys("Enter").table.pack.effects[0].text == "Unfinished bu"


def test_a_new_skill_is_offered_by_name_wherever_the_pack_refers_to_skills(app):
    go_to(editing(app, "rise"), "Skills").click("Add").type("Sailing")
    go_to(app, "Conditions", "Burning")
    tab_to(app, "Disadvantage on").keys("End", "Space")
    tab_to(app, "Skill for an ally's help").keys("End")
    go_to(app, "Ready-made characters").keys("Down", "Right", "Down").click("Sailing: more")
    pack = app.table.pack
    sailing, burning = pack.skills[-1], next(c for c in pack.conditions if c.name == "Burning")
    assert (sailing.name, pack.callings[0].skills[sailing.id]) == ("Sailing", 1)
    assert (burning.disadvantage, burning.aid) == ((sailing.id,), sailing.id)


def test_the_players_are_not_told_what_changed_about_a_ready_made_foe(app):
    go_to(go_to(editing(app, "rise"), "Ready-made foes").click("Show them"), "Troll")
    retype(app, "Hit points", "777").keys("Enter").click("Up")
    assert 777 in [foe.hit_points for foe in app.table.pack.foes]
    app.click("Remove").keys("Esc")
    told = [app.said, *(one.event.text for one in read_log(app.campaign.journal, "table"))]
    assert [text for text in told if "777" in text or "Troll" in text] == []


def foes_in_sight(app):
    """The rows beneath theirs, and the fields of the form."""
    foes = next(item for item in items(app) if "foes" in item.text(0).lower())
    return foes.childCount() + len(shown_in(app.window.navigator.page, QLineEdit))


@pytest.mark.parametrize("game", ["rise", "open"])
def test_ready_made_foes_are_covered_on_one_screen(app, game):
    outline(editing(app, game)).setCurrentItem(
        next(item for item in items(app) if "foes" in item.text(0).lower())
    )
    head = app.keys("Right").campaign.head
    assert ("look away" in app.click("Add").said, foes_in_sight(app)) == (True, 0)
    assert foes_in_sight(app.click("Show them")) == len(app.table.pack.foes)
    assert app.campaign.head == head


def test_they_are_covered_when_the_tv_goes_and_what_was_typed_is_kept(app):
    open_tv(app.demo("rise"))
    go_to(app.command("edit the pack"), "Ready-made foes", "Troll")
    retype(app, "Hit points", "777").window.displays.use_tv(None)
    assert ("look away" in app.said, foes_in_sight(app)) == (True, 0)
    assert 777 in [foe.hit_points for foe in app.table.pack.foes]


def test_numbers_are_read_as_they_are_at_the_table(app):
    tab_to(editing(app).keys(*FIRST_EFFECT), "Threat")
    for typed, number in (("8-3", 5), ("−2", -2), ("1d6", -2)):
        assert app.keys("Ctrl+A").type(typed).keys("Enter").table.pack.effects[0].threat == number
    assert "“1d6” should be a whole number" in app.said


def test_a_number_out_of_range_is_named_and_held_back(app):
    retype(editing(app).keys(*FIRST_EFFECT), "Threat", "-12").keys("Esc")
    assert ("-12 is too low; the least is -9" in app.said, app.campaign.head) == (True, 1)
    retype(app, "Threat", "−4 - 4").keys("Down", "Down", "Esc")
    assert app.table.pack.effects[0].threat == -9


def test_undo_here_leaves_a_phones_move_alone(app):
    go_to(editing(app), "Risks", "Get hurt").click("Damage: more", "Damage: more")
    assert Remote(app.controller, GM, pytest.fail).begin(AddLine(text="Meanwhile."))
    app.click("Undo", "Undo")
    assert app.table.pack == builtin_pack(app.campaign.game)
    assert "Meanwhile." in [one.event.text for one in read_log(app.campaign.journal, "table")]


def test_what_a_phone_has_undone_does_not_come_back_with_the_next_change(app):
    go_to(editing(app), "Risks", "Get hurt").click("Damage: more")
    assert Remote(app.controller, GM, pytest.fail).undo()
    app.window.refresh()
    hurt = app.settle().click("Threat: more").table.pack.risks[4]
    assert (hurt.damage, hurt.threat) == (1, 1)


def test_lettering_and_backdrops_are_picked_from_those_that_ship(app):
    tab_to(go_to(editing(app), "Lettering"), "Lettering").type("Gre")
    tab_to(app, "Backdrop").type("Vo")
    style = app.keys("Esc").table.pack.style
    assert (style.lettering, style.backdrop) == ("Grenze", "volcano")


def test_a_cast_chart_is_changed(app):
    go_to(editing(app, "drd"), "Cast charts", "Thermic", "Categories", "Mass", "Levels", "A coin")
    assert (
        app.click("Class: more").table.pack.charts[0].categories[0].levels[0].resolution_class == 2
    )


def test_a_list_is_edited_a_line_each(app):
    retype(go_to(editing(app), "Skills"), "Skills", " Juggling ").keys("Enter", "Enter")
    assert app.type("Yodelling").keys("Esc").table.pack.skills == ("Juggling", "Yodelling")


def test_a_ready_made_variant_is_taken_up(app):
    editing(app).click("Ready-made").click("RiskTaker: Everyone Comes Home")
    assert "Pull someone clear" in [item.text(0).strip() for item in items(app)]
    assert app.keys("Esc").table.pack.scenes[0].title == "The ferry is rolling over"


@pytest.mark.parametrize("game", first_is_quick(*GAMES))
def test_a_pack_is_exported_and_imported_into_another_campaign(app, game, tmp_path):
    retype(editing(app, game), "Title", "Our “own” règles").keys("Enter")
    ours = app.table.pack
    with choosing(app, tmp_path / "ours"):
        app.click("Export")
    assert 'title = "Our “own” règles"' in (tmp_path / "ours.toml").read_text("utf-8")
    editing(app, game)
    with choosing(app, tmp_path / "ours.toml"):
        app.click("Import")
    assert app.table.pack == ours != builtin_pack(app.campaign.game)


@pytest.mark.parametrize(
    ("name", "words"),
    [("risktaker", "line 47: effects, entry 1"), ("drd", "a pack for DRD, and the campaign plays")],
)
def test_a_faulty_pack_is_refused_and_changes_nothing(app, name, words, tmp_path):
    text = shipped_packs()[name].read_text("utf-8").replace("threat = -1", "threat = -99")
    (tmp_path / "bad.toml").write_text(text, "utf-8")
    editing(app)
    with choosing(app, tmp_path / "bad.toml"):
        app.click("Import")
    assert "bad.toml" in app.said
    assert words in app.said
    assert app.campaign.head == 1


@pytest.mark.parametrize("game", first_is_quick(*GAMES))
def test_every_part_opens_unchanged_and_every_list_takes_a_new_entry(app, game):
    open_tv(app.demo(game))
    app.command("edit the pack")
    buttons = {button.accessibleName(): button for button in app.buttons()}
    for at in range(len(items(app))):
        outline(app).setCurrentItem(items(app)[at])
        before = app.table.pack
        if items(app)[at].childCount() and buttons["Add"].isEnabled():
            buttons["Add"].click()
            assert app.table.pack != before, app.window.navigator.page.message.text()
            buttons["Undo"].click()
    app.keys("Esc")
    assert app.campaign.head == 1


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_play_goes_on_whatever_is_added_removed_or_moved_in_mid_action(app, game):
    app.demo(game)
    rng, changes = random.Random(game), 0
    for lap in range(6):
        play_on(app.campaign, 25, lap, meddling=0.1)
        app.controller.start_over()
        app.command("edit the pack")
        buttons = {button.accessibleName(): button for button in app.buttons()}
        for _ in range(8):
            outline(app).setCurrentItem(rng.choice(items(app)))
            before = app.table.pack
            buttons[rng.choice(["Add", "Remove", "Remove", "Remove", "Up"])].click()
            changes += app.table.pack != before
            if "Not in play yet" in app.said:
                buttons["Undo"].click()
        app.keys("Esc")
        app.campaign.game.sheets(app.table, "gm")
    assert changes > 5


@pytest.mark.qt_log_ignore("This plugin does not support", extend=True)  # offscreen, of a pop-up
def test_an_emblem_is_found_by_a_word_for_it(app):
    retype(editing(app).keys(*FIRST_EFFECT), "Emblem", "sword")
    field = app.window.findChild(EmblemInput)
    offered = field.completer().completionModel()
    best = offered.index(0, 0).data()
    assert offered.rowCount() > 5
    field.completer().popup().hide()
    QTest.keyClick(field, Qt.Key_Return)
    assert app.settle().table.pack.effects[0].emblem == best
    assert emblems.exists(best)
