"""Files that let the table down, faults, and what the computer remembers."""

import sys
import threading
from contextlib import contextmanager

import pytest

from tableside.campaign.file.campaign import Campaign
from tableside.ui.settings import load_settings
from tableside.ui.shell import faults
from tableside.ui.table.scene import header
from tests.ui.file_dialogs import choosing


@pytest.fixture
def played(app):
    """The path of a closed campaign."""
    path = app.demo().keys("2", "Enter", "4", "Enter").campaign.path
    app.keys("Ctrl+W")
    return path


def test_a_campaign_is_kept_where_one_chooses(app, tmp_path):
    with choosing(app, tmp_path / "Zoë's"):
        app.keys("1", "Alt+W")
    assert app.campaign.path == tmp_path / "Zoë's.tableside"


def test_a_games_variants_are_offered_when_a_campaign_is_made(app):
    assert "RiskTaker, Heroes and villains, ticked" in app.keys("1").said
    app.type("The Job").keys("Down", "Enter")
    assert (app.table.name, app.table.pack.title) == ("The Job", "RiskTaker: The Alarm Is Ringing")
    app.keys("Ctrl+W", "1").click("RiskTaker: Everyone Comes Home", "Start")
    assert app.table.pack.effects[0].title == "Pull someone clear"
    assert "Another pack" not in app.keys("Ctrl+W", "2").said


def test_a_new_campaign_never_replaces_a_file(app, played):
    before = played.read_bytes()
    with choosing(app, played):
        assert "already exists" in app.keys("1", "Alt+W").said
    assert played.read_bytes() == before


def test_a_demo_that_is_there_already_is_carried_on(app, played):
    app.window.opening.open_demo("risktaker", played)
    assert app.table.characters[0].budget == 4


def test_what_is_no_campaign_is_named_and_left_alone(app, tmp_path):
    (path := tmp_path / "empty.tableside").touch()
    with choosing(app, path):
        assert "“empty.tableside” is not a Tableside campaign" in app.keys("O").said
    assert path.read_bytes() == b""
    assert "NEW CAMPAIGN" in app.keys("Enter").said


def test_a_damaged_file_offers_its_backup(app, played):
    played.write_bytes(damaged := played.read_bytes()[:5000])
    app.keys("Enter").click("Restore that backup")
    assert app.campaign.path != played
    assert app.table.name == "Harbour City Heroes"
    assert played.read_bytes() == damaged


def test_a_deleted_campaign_offers_its_backup(app, played):
    played.unlink()
    app.window.opening.open_file(played)
    assert app.settle().click("Restore that backup").table.characters[0].budget == 4


def test_a_read_only_file_offers_a_copy(app, played):
    played.chmod(0o444)
    assert "read-only" in app.keys("Enter").said
    assert app.click("Play a copy").table.characters[0].budget == 4


def test_a_campaign_that_is_open_elsewhere_says_so(app, played):
    with Campaign.open(played):
        assert "already open in another window" in app.keys("Enter").said


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file in its place")
def test_play_moves_to_a_copy_when_the_file_is_replaced(app, tmp_path):
    path = app.demo().keys("2", "Enter").campaign.path
    app.campaign.backups.wait()
    (tmp_path / "other").write_bytes(b"something else")
    (tmp_path / "other").replace(path)
    assert "not saved" in app.keys("4", "Enter").said
    with choosing(app, tmp_path / "rescued"):
        app.keys("2", "4", "Enter")
    assert app.campaign.path == tmp_path / "rescued.tableside"
    assert app.table.characters[0].budget == 4
    assert path.read_bytes() == b"something else"


@pytest.mark.qt_no_exception_capture
def test_a_fault_is_logged_and_shown_and_play_goes_on(app, monkeypatch, caplog):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    faults.catch_faults(app.window)
    app.demo().keys("2", "Enter")
    with monkeypatch.context() as broken:
        broken.setattr("tableside.rules.engine.reducer.play", lambda *_: 1 / 0)
        app.keys("4", "Enter").wait_until(lambda: "Something went wrong" in app.said)
    assert "ZeroDivisionError" in app.said
    assert "ZeroDivisionError" in caplog.text
    app.keys("Enter", "5", "Enter")
    assert app.table.characters[0].budget == 5


def test_the_look_is_remembered(app):
    app.keys("F2", "1", "2", "3", "Esc").restart()
    settings = app.window.preferences.now
    assert (settings.text_size, settings.light, settings.reduced_motion) == (115, True, True)
    assert app.window.grab().toImage().pixelColor(5, 5).lightness() > 200
    assert app.keys("F11").window.isFullScreen()


def test_unreadable_settings_are_set_aside(app, data_home):
    data_home.mkdir(exist_ok=True)
    (data_home / "settings.json").write_text('{"text_size": ')
    assert app.restart().window.preferences.now.text_size == 100
    assert (data_home / "settings (unreadable).json").read_text() == '{"text_size": '


def test_the_screen_stays_awake_while_a_campaign_is_open(app, monkeypatch):
    awake = []

    @contextmanager
    def presenting(**_):
        awake.append(True)
        yield
        awake.clear()

    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    app.demo().wait_until(lambda: bool(awake))
    app.keys("Ctrl+W").wait_until(lambda: not awake)


@pytest.mark.parametrize("cure", ["Undo the last action", "Close the campaign"])
def test_a_table_that_cannot_be_drawn_can_be_left(app, monkeypatch, cure):
    def figure(shown, *more, draw=header._figure):
        assert shown.count != 21
        return draw(shown, *more)

    monkeypatch.setattr(header, "_figure", figure)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    faults.catch_faults(app.demo().window)
    app.keys("+").wait_until(lambda: "Something went wrong" in app.said)
    app.click(cure).settle()
    assert ("Threat: 20" if "Undo" in cure else "NEW CAMPAIGN") in app.said


def test_a_failed_backup_is_told_once_and_play_goes_on(app, data_home):
    data_home.mkdir(parents=True, exist_ok=True)
    (data_home / "backups").touch()
    app.demo().campaign.backups.wait()
    assert "No backup could be made" in app.keys("+").said
    assert "No backup" not in app.keys("+").said
    assert app.table.threat == 22


def test_the_campaign_menu_leads_to_the_pack_and_to_closing(app):
    app.demo().click("Settings", "This campaign", "Edit the pack")
    assert "pack" in app.window.navigator.page.accessibleName().lower()
    app.keys("Esc").click("Settings", "This campaign", "Close the campaign")
    assert app.campaign is None


def test_a_session_is_remembered_without_the_campaign_being_closed(app):
    def remembered(summary):
        app.wait_until(lambda: [one.summary for one in load_settings().recent] == [summary])

    app.keys("0", "Enter")
    remembered("Open table, not begun")
    app.keys("1", "Enter", "Enter", "Enter").pick("Everyone is here")
    remembered("Open table, session 1")
