import pytest

from tableside.rules.common.adding_foes import NameFoe
from tableside.rules.common.campaign_edits.retelling import AddLine
from tableside.rules.engine.prompt import Answer
from tableside.rules.engine.reducer import Begin
from tableside.rules.games.risktaker.troubles.edits import SetThreat
from tableside.ui.table.scene.recap import Chart, Turning
from tests.campaign.campaigns import read_story
from tests.ui.test_tv import open_tv


def told(app):
    story = read_story(app.campaign.journal, "table")
    return [scene.text.split()[0] for chapter in story for scene in chapter.scenes]


def shown(app):
    """From the top of the window down."""
    return [p.said for p in sorted(app.window.canvas.pieces, key=lambda p: p.box.y) if p.said]


@pytest.fixture
def played(app):
    return app.demo().keys(
        "2", "Enter", "4", "Enter", "1", "Enter", "5", "Enter", "1", "Enter", "6", "Enter"
    )


def test_scenes_are_put_in_story_order_by_keys_and_stay_so(played):
    table = played.table
    played.keys("J", "E", "E")
    assert [line.split()[0] for line in shown(played) if "shared" in line] == [
        "Wisp",
        "Nova",
        "Brick",
    ]
    played.keys("L", "Ctrl+Z", "Esc").restart().keys("Enter")
    assert (told(played), played.table) == (["Wisp", "Nova", "Brick"], table)
    played.keys("J", "Tab")
    assert [line.split()[0] for line in shown(played) if "shared" in line] == [
        "Nova",
        "Brick",
        "Wisp",
    ]


def test_scenes_are_put_in_story_order_by_clicks(played):
    played.click("Story", "Nova shared", "Later", "Later", "Close")
    assert told(played) == ["Brick", "Wisp", "Nova"]
    assert "Doc Rime, who is in the scene?" in played.said


def test_a_line_is_added_to_an_earlier_scene_reworded_and_left_out(played):
    played.keys("J", "Up", "Up", "N").type("<b>On teh roof</b>").keys("Enter", "Down", "R")
    played.type("<b>On the roof</b> 龍").keys("Enter")
    lines = shown(played)
    assert lines[lines.index("<b>On the roof</b> 龍") - 1].startswith("Nova shared")
    played.keys("Up", "Delete")
    assert told(played) == ["<b>On", "Brick", "Wisp"]
    assert "<b>On the roof</b> 龍" in played.keys("Esc").said
    assert "teh" not in played.said
    assert "Nova shared" not in played.said


def test_narration_that_is_too_long_is_refused_and_kept_in_the_field(played):
    played.keys("J", "N").focus.setPlainText("x" * 4001)
    assert "there is room for 4000" in played.keys("Enter").said
    assert played.focus.toPlainText() == "x" * 4001


def test_the_log_is_searched_and_a_find_is_shown_in_its_place(played):
    played.keys("J", "Tab", "F").type("ROLLED brïck")
    assert [line for line in shown(played) if "rolled" in line] == ["Brick rolled 5 (typed)."]
    assert "1 line with" in played.said
    assert "Nova rolled 4" in played.keys("Esc").said
    assert played.window.screen_reader.said == "Brick rolled 5 (typed)."
    assert "No line has those words" in played.keys("F").type("dragon").said


@pytest.mark.long
def test_a_long_story_scrolls_to_either_end(played):
    for n in range(60):
        played.keys("J", "N") if n == 0 else played.keys("N")
        played.type(f"L{n}.").keys("Enter")
    assert "Nova shared" in played.keys(*["PageUp"] * 6).said
    assert "L59." not in played.said
    assert "L59." in played.keys(*["PageDown"] * 8).said


@pytest.fixture
def long_story(played, monkeypatch):
    """It takes many stretches to read."""
    monkeypatch.setattr("tableside.ui.story.past.STRETCH", 2)
    for n in range(80):
        played.client.begin(AddLine(text=f"L{n}."))
    return played


def is_read(app):
    return "Reading" not in app.said


def test_a_long_story_opens_at_its_end_and_is_searched_once_it_is_read(long_story):
    app = long_story.keys("J")
    assert {"L79.", "Reading"} <= {line.split()[0] for line in shown(app)}
    app.keys("F").type("nova shared").wait_until(lambda: is_read(app))
    assert "3 lines with" in app.said


def test_a_scene_is_moved_in_the_whole_story_even_before_that_is_read(long_story):
    long_story.keys("J", "E", "E", "E")
    assert told(long_story)[-5:] == ["L75.", "L79.", "L76.", "L77.", "L78."]


def test_a_change_far_back_in_a_long_story_is_undone_in_place_and_leaves_the_log(long_story):
    app = long_story.keys("J").wait_until(lambda: is_read(long_story))
    app.keys(*["PageUp"] * 8, "Down", "Down", "Delete")
    assert "Brick shared" not in app.said
    assert "Brick shared" in app.keys("Ctrl+Z").said
    assert "left out" not in app.keys("Tab").said


def test_the_place_is_kept_while_a_long_story_is_read_again_for_the_gm(long_story):
    app = long_story.keys("J").wait_until(lambda: is_read(long_story))
    app.keys(*["PageUp"] * 8, "Down")
    app.window.displays.use_tv(app.window.screen())
    assert "L79." not in app.said
    app.wait_until(lambda: is_read(app)).keys("Down", "Delete")
    assert told(app)[:3] == ["Nova", "Wisp", "L0."]


def test_the_log_keeps_a_hidden_foe_to_itself(app):
    app.demo("drd")
    steps = (command.step for command in app.campaign.game.commands(app.table))
    app.window.navigator.ask(
        Begin(step=next(s for s in steps if isinstance(s, NameFoe)).but(hidden=True))
    )
    app.window.navigator.ask(Answer(text="Lurker"))
    assert "Lurker" not in app.keys("Alt+J", "Tab").said
    assert "The log" in app.said
    app.window.displays.use_tv(app.window.screen())
    assert "Secret: Lurker" in app.settle().said


def test_a_session_ends_on_the_threat_over_time_and_the_next_opens_on_a_recap(played):
    played.keys("N").type("Wisp found the bomb.").keys("Enter")
    for by in (5, -20, -5):
        played.window.navigator.ask(Begin(step=SetThreat(path=("threat",), label="Threat", by=by)))
    while played.prompt.title != "That was session 1":
        played.keys("Enter")
    assert "Threat over time: from 20 to 0, and 25 at most" in played.said
    pieces = played.window.canvas.pieces
    assert [p.title for p in pieces if isinstance(p, Turning)] == [
        "At its height, 25",
        "Sharpest fall, −20",
        "The last of it",
    ]
    played.restart().keys("Enter", "Enter", "Enter")
    assert played.prompt.title == "Previously, on Harbour City Heroes"
    assert {"Wisp found the bomb.", "Victory! The Threat is gone."} <= set(shown(played))
    assert not any(isinstance(piece, Chart) for piece in played.window.canvas.pieces)


def test_each_player_s_dice_are_shown_against_fair_ones(app):
    assert "Nobody has thrown a die yet." in app.demo().keys("J", "D").said
    app.keys("Esc", "Esc", "2", "Enter", "4", "Enter", "J", "D")
    assert "D6, 1 die: 4.00 on average, against 3.5." in app.said
    assert "Nova shared a scene" in app.keys("Esc").said


def test_the_rest_of_a_secret_line_is_not_taken_for_keys_when_the_tv_goes(played):
    played.window.clock = lambda: 0
    played.play(Begin(step=AddLine(text="The butler did it.", secret=True)))
    open_tv(played)
    head = played.campaign.head
    played.keys("J", "N").type("He").window.displays.use_tv(None)
    played.type(" left no trace").keys("Enter")
    assert (played.campaign.head, "trace" in played.said) == (head, False)


def test_a_rewording_waits_when_its_line_is_taken_back(played):
    played.keys("J", "R", "Ctrl+A").type("Wisp told all.")
    assert played.client.undo()
    head = played.campaign.head
    assert "That line has been taken back" in played.keys("Enter").said
    assert (played.campaign.head, played.focus.toPlainText()) == (head, "Wisp told all.")


def test_a_rewording_outlasts_esc_and_is_set_against_the_old_words(played):
    old = played.keys("J", "R").focus.toPlainText()
    played.keys("Ctrl+A").type("Wisp told all.").keys("Esc", "Esc")
    assert "Wisp told all." not in played.said
    assert played.keys("J", "R").focus.toPlainText() == "Wisp told all."
    assert played.keys("Alt+Z").focus.toPlainText() == old
    assert "Wisp told all." in shown(played.keys("Alt+Z", "Enter"))
