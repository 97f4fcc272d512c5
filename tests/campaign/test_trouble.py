"""Files that cannot be played, or stop being playable: the cause is named and nothing is lost."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PureWindowsPath
from unittest.mock import DEFAULT, Mock

import pytest

from tableside.campaign.errors import (
    CampaignError,
    CannotSave,
    InUse,
    NotACampaign,
    ReadOnly,
    TooNew,
)
from tableside.campaign.file import backups, migrations, places, schema, snapshot
from tableside.campaign.file.campaign import Campaign, read_campaign
from tests.campaign.campaigns import demo, exposition, narrate, play_on, save_copy

posix = pytest.mark.skipif(os.name == "nt", reason="Windows keeps an open file in its place")


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def refused(path, error, words):
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(error, match=words):
        Campaign.open(path)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


@contextmanager
def full_disk(room=0):
    """The system refuses this process any write past so many bytes of a file."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "it is empty"), (b"x", "other kind"), (b"Dear diary" * 999, "other kind")],
)
def test_a_file_that_is_not_a_campaign(path, content, words):
    path.write_bytes(content)
    refused(path, NotACampaign, f"not a Tableside campaign: .*{words}")


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_the_database_of_another_program(path, mode):
    run_sql(path, f"PRAGMA journal_mode = {mode}; CREATE TABLE campaign (id)")
    refused(path, NotACampaign, "other kind of file")


def test_a_folder_and_a_missing_file(path):
    refused(path, CampaignError, "There is no file")
    with pytest.raises(NotACampaign, match="not a file"):
        Campaign.open(path.parent)


@pytest.mark.parametrize(
    "sql",
    [
        "PRAGMA user_version = 99",
        f"PRAGMA user_version = {migrations.current_format() + 1}",
        "UPDATE campaign SET game = 'chess'",
    ],
)
def test_a_campaign_from_a_newer_version(path, sql):
    demo(path).close()
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(sql)
        schema.seal(db)
    refused(path, TooNew, "newer version")


@pytest.mark.parametrize(
    "place", [r"\\nas\games\Zoë #1 100%?.tableside", r"C:\Games\a b", r"\\?\UNC\nas\games\a"]
)
def test_sqlite_is_given_a_windows_path_as_windows_spells_it(place, tmp_path, monkeypatch):
    if os.name == "nt":
        pytest.skip("elsewhere such a path is the name of a file, which shows what SQLite opened")
    monkeypatch.chdir(tmp_path)
    sqlite3.connect(snapshot.uri_of(PureWindowsPath(place), "mode=rwc"), uri=True).close()
    assert [file.name for file in tmp_path.iterdir()] == [place]


@posix
def test_a_path_that_starts_like_a_share(campaign, path):
    with closing(snapshot.connect(Path(f"/{path}"), "mode=ro")) as db:
        assert db.execute("SELECT head FROM campaign").fetchall() == [(1,)]


@posix
def test_a_name_too_long_for_its_journal_is_played_as_a_copy(campaign, path):
    campaign.close()
    long = path.rename(path.with_name("x" * 239 + ".tableside"))
    refused(long, ReadOnly, "name too long.*play a copy")
    with Campaign.open(backups.copy_campaign(long)) as copy:
        play_on(copy, 1)


def test_on_windows_a_folder_with_its_own_icon_is_not_read_only(tmp_path, monkeypatch):
    tmp_path.chmod(0o555)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        assert places.is_writable(tmp_path)
    tmp_path.chmod(0o755)


@pytest.mark.parametrize(("refusals", "kept"), [(3, b"new"), (99, b"old")])
def test_on_windows_a_scanner_is_waited_for_but_not_for_ever(refusals, kept, tmp_path, monkeypatch):
    (file := tmp_path / "settings.json").write_bytes(b"old")
    scanning = Mock(wraps=Path.replace, side_effect=[PermissionError] * refusals + [DEFAULT])
    with monkeypatch.context() as windows, suppress(CannotSave):
        windows.setattr(sys, "platform", "win32")
        windows.setattr(Path, "replace", lambda *paths: scanning(*paths))
        places.write_over(file, b"new")
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [kept]


def test_a_read_only_campaign_can_be_exported_and_played_as_a_copy(campaign, path):
    play_on(campaign, 10).close()
    path.chmod(0o444)
    refused(path, ReadOnly, "read-only")
    assert read_campaign(path).head == 11
    with Campaign.open(backups.copy_campaign(path)) as copy:
        assert copy.state == campaign.state
        play_on(copy, 1)


@posix
def test_a_read_only_folder(path):
    demo(path).close()
    path.parent.chmod(0o555)
    refused(path, ReadOnly, "The folder of .* is read-only")
    path.parent.chmod(0o755)


@posix
def test_a_campaign_that_is_open_in_another_window(campaign, path, tmp_path):
    link = tmp_path / "shortcut.tableside"
    link.symlink_to(path)
    for name in (path, link):
        with pytest.raises(InUse, match="already open in another window"):
            Campaign.open(name)
    opening = (
        "import sys, tableside.campaign.file.campaign as c; c.Campaign.open(c.Path(sys.argv[1]))"
    )
    other = subprocess.run([sys.executable, "-c", opening, path], capture_output=True, check=False)
    assert b"already open in another window" in other.stderr
    exposition(campaign)
    campaign.close()
    Campaign.open(path).close()


@posix
@pytest.mark.parametrize("replace", [os.replace, shutil.copyfile])
@pytest.mark.parametrize("moves_on", [True, False])
def test_a_campaign_replaced_while_open(campaign, path, tmp_path, replace, moves_on):
    other = tmp_path / "other.tableside"
    play_on(demo(other, name="From the other laptop"), 5).close()
    theirs = other.read_bytes()
    play_on(campaign, 30).backups.wait()
    ours = campaign.state
    replace(other, path)
    if moves_on:
        with pytest.raises(CannotSave, match="replaced by another file while it was open"):
            narrate(campaign, "And then")
        save_copy(campaign, tmp_path / "saved.tableside")
        with Campaign.open(tmp_path / "saved.tableside") as saved:
            assert saved.state == campaign.state == ours
    campaign.close()
    assert path.read_bytes() == theirs
    rescued = backups.backups_in(backups.folder_of(path))[0]
    assert rescued.stem.endswith("rescued")
    with Campaign.open(backups.restore(rescued, path)) as restored:
        assert restored.state == ours


@posix
def test_an_older_copy_of_the_same_campaign_counts_as_a_replacement(campaign, path):
    narrate(campaign, "Monday")
    campaign.backups.wait()
    monday = path.read_bytes()
    narrate(campaign, "Tuesday")
    campaign.backups.wait()
    path.write_bytes(monday)
    with pytest.raises(CannotSave, match="replaced"):
        narrate(campaign, "Wednesday")
    campaign.close()
    assert path.read_bytes() == monday


@posix
def test_a_campaign_deleted_while_open(campaign, path):
    path.unlink()
    with pytest.raises(CannotSave, match="deleted or moved"):
        exposition(campaign)


def test_a_file_written_while_it_is_read_is_not_called_damaged(campaign, path, monkeypatch):
    play_on(campaign, 40).close()
    whole, load = path.read_bytes(), snapshot._snapshot
    path.write_bytes(whole[:-4096])

    def overtaken(*arguments):
        try:
            return load(*arguments)
        finally:
            path.write_bytes(whole)

    monkeypatch.setattr(snapshot, "_snapshot", overtaken)
    assert read_campaign(path).head == 41


def test_a_file_that_was_only_touched_plays_on(campaign, path):
    play_on(campaign, 3).backups.wait()
    os.utime(path, (1, 1))
    play_on(campaign, 3)
    assert read_campaign(path).head == 7


def test_on_a_full_disk_the_move_is_refused_and_can_be_made_later(campaign, path, tmp_path):
    play_on(campaign, 10).backups.wait()
    before = campaign.state
    with full_disk():
        for change in (lambda: narrate(campaign, "No room"), campaign.undo):
            with pytest.raises(CannotSave, match="the disk is full"):
                change()
        with pytest.raises(CannotSave, match="the disk is full"):
            demo(tmp_path / "new.tableside")
    assert (campaign.state, campaign.head) == (before, 11)
    narrate(campaign, "Room again")
    campaign.close()
    assert list(tmp_path.iterdir()) == [path]
    with Campaign.open(path) as reopened:
        assert (reopened.state, reopened.head) == (campaign.state, 12)


@pytest.mark.parametrize("room", range(0, 24_000, 3000))
def test_a_campaign_that_fills_the_disk_is_whole_by_itself_once_closed(campaign, path, room):
    with full_disk(path.stat().st_size + room):
        with pytest.raises(CannotSave, match="the disk is full"):
            play_on(campaign, 1000)
        shown = campaign.head, campaign.state
        campaign.close()
    assert list(path.parent.iterdir()) == [path]
    with Campaign.open(path.rename(path.with_name("moved.tableside"))) as moved:
        assert (moved.head, moved.state) == shown


def test_a_campaign_opens_on_a_full_disk_and_plays_once_there_is_room(path):
    demo(path).close()
    with full_disk():
        campaign = Campaign.open(path)
        with pytest.raises(CannotSave, match="the disk is full"):
            exposition(campaign)
    with campaign:
        exposition(campaign)


def test_a_write_that_fails_on_a_memory_stick_leaves_its_name_free(tmp_path, monkeypatch):
    def refused(*_):
        raise PermissionError

    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(os, "link", refused)
    monkeypatch.setattr(places, "_replace", refused)
    with pytest.raises(CannotSave):
        places.write_new(stick / "copy.tableside", b"whole")
    assert list(stick.iterdir()) == []
