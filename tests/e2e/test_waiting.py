"""Slow work shows how far it has got, and can be cancelled."""

import shutil
import threading
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer

from tableside.campaign.file import backups, migrations
from tableside.campaign.file.campaign import Campaign
from tableside.campaign.file.places import write_new
from tableside.campaign.progress import in_stage
from tableside.ui.files import export_page
from tests.ui.file_dialogs import choosing
from tests.ui.test_looks import drop

FORMAT_1 = min((Path(__file__).parents[1] / "campaign" / "fixtures").glob("*-0.1.0.tableside"))


def endless(*_, **__):
    for _ in in_stage("Toiling", count(), 1000):
        time.sleep(0.005)


def then_held(job, until):
    """It does its work, shows progress, and does not return before it is let go."""

    def held(*arguments):
        result = job(*arguments)
        next(iter(in_stage("Toiling", [result])))
        deadline = time.monotonic() + 60
        while not until():
            assert time.monotonic() < deadline, "it was never let go"
            time.sleep(0.005)
        return result

    return held


@contextmanager
def when_waiting(app, act):
    def look():
        if "Toiling" in app.said and "Cancel" in app.said:
            timer.stop()
            act()

    timer = QTimer(interval=20, timeout=look)
    timer.start()
    try:
        yield
        assert not timer.isActive(), "no progress was shown"
    finally:
        timer.stop()


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FORMAT_1, tmp_path / "old.tableside"))


def test_a_cancelled_export_writes_nothing_and_can_be_made_again(app, tmp_path, monkeypatch):
    app.demo().keys("Ctrl+P")
    with monkeypatch.context() as slow:
        slow.setattr(export_page, "as_pdf", endless)
        with when_waiting(app, lambda: app.keys("Ctrl+W", "Esc")), choosing(app, tmp_path / "a"):
            app.keys("Enter")
    assert "Nothing was saved." in app.said
    assert list(tmp_path.iterdir()) == []
    with choosing(app, tmp_path / "a"):
        app.keys("Enter")
    assert (tmp_path / "a.pdf").exists()


def test_the_window_can_be_closed_during_an_export(app, tmp_path, monkeypatch):
    monkeypatch.setattr(export_page, "as_pdf", endless)
    app.demo().keys("Ctrl+P")
    with when_waiting(app, app.window.close), choosing(app, tmp_path / "a"):
        app.keys("Enter")
    assert list(tmp_path.iterdir()) == []


def test_a_slow_preview_shows_its_progress_and_ends_with_the_page(app, monkeypatch):
    monkeypatch.setattr(export_page, "laid_out", endless)
    app.demo().keys("Ctrl+P").wait_until(lambda: "Toiling: " in app.said)
    app.click("Markdown").wait_until(lambda: app.window.navigator.page.preview.is_shown)
    app.click("PDF").wait_until(lambda: "Toiling: " in app.said).keys("Esc")
    assert app.window.navigator.at_table


def test_a_cancelled_migration_leaves_the_file_as_it_was_and_play_where_it_was(
    app, old, monkeypatch
):
    playing = app.demo().campaign
    with monkeypatch.context() as slow, when_waiting(app, lambda: app.click("Cancel")):
        slow.setattr(migrations, "rewrite", endless)
        app.window.opening.open_file(old)
    assert app.campaign is playing
    assert "Toiling" not in app.said
    assert old.read_bytes() == FORMAT_1.read_bytes()
    assert backups.backups_in(backups.folder_of(old)) == []
    app.window.opening.open_file(old)
    assert app.campaign.path == old


def test_a_campaign_that_opens_as_the_window_is_closed_is_let_go(app, old, monkeypatch):
    open_too_late = then_held(Campaign.open, until=lambda: not app.window.isVisible())
    with monkeypatch.context() as slow, when_waiting(app, app.window.close):
        slow.setattr(Campaign, "open", open_too_late)
        app.window.opening.open_file(old)
    assert app.campaign is None
    Campaign.open(old).close()


def test_a_picture_that_is_cancelled_is_not_shown(app, tmp_path, monkeypatch):
    monkeypatch.setattr("tableside.ui.looks.own_pictures.fitted", endless)
    (photo := tmp_path / "map.jpg").touch()
    head = app.demo().campaign.head
    with when_waiting(app, lambda: app.keys("Esc")), choosing(app, photo):
        app.command("show a picture")
    assert (app.campaign.head, app.window.navigator.at_table) == (head, True)


def test_work_is_cancelled_when_a_pause_leads_away_from_it(app, old, monkeypatch):
    """Or it would go on unseen, and change the campaign beneath whoever is writing."""

    def write_lines():
        app.keys("Alt+P", "L").type("No spiders")
        writing.set()

    playing, writing = app.demo().campaign, threading.Event()
    with monkeypatch.context() as slow, when_waiting(app, write_lines):
        slow.setattr(Campaign, "open", then_held(Campaign.open, until=writing.is_set))
        app.window.opening.open_file(old)
    assert app.campaign is playing
    assert app.keys("Enter").table.lines == "No spiders"


def test_a_campaign_that_is_asked_for_twice_is_opened_once(app, old, monkeypatch):
    def ask_again():
        app.window.opening.open_file(old)
        said.append(app.said)
        asked_again.set()

    asked_again, said = threading.Event(), []
    with monkeypatch.context() as slow, when_waiting(app, ask_again):
        slow.setattr(Campaign, "open", then_held(Campaign.open, until=asked_again.is_set))
        app.window.opening.open_file(old)
    assert "Toiling" in said[0]
    assert app.campaign.path == old


def test_no_picture_can_be_dropped_on_the_progress(app, tmp_path, old, monkeypatch):
    def drop_and_cancel():
        agreed.append(drop(app, tmp_path / "map.jpg"))
        app.keys("Esc", "Esc")

    app.demo()
    agreed = []
    monkeypatch.setattr(migrations, "rewrite", endless)
    with when_waiting(app, drop_and_cancel):
        app.window.opening.open_file(old)
    assert agreed == [None]


def test_a_copy_that_is_finished_as_the_window_is_closed_is_not_opened(app, tmp_path, monkeypatch):
    write_too_late = then_held(write_new, until=lambda: not app.window.isVisible())
    app.demo()
    monkeypatch.setattr("tableside.ui.shell.opening.write_new", write_too_late)
    with when_waiting(app, app.window.close), choosing(app, tmp_path / "a"):
        app.window.opening.save_copy(carry_on=True)
    assert app.campaign is None
    Campaign.open(tmp_path / "a.tableside").close()
