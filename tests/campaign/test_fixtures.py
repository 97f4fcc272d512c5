"""Campaigns that released versions wrote. If one fails, write a migration, not a new fixture."""

import json
import shutil
from importlib.metadata import version

import pytest

from tableside.campaign.file import backups, migrations
from tableside.campaign.file.campaign import Campaign
from tableside.campaign.file.snapshot import peek
from tableside.rules.engine import reducer
from tableside.rules.engine.prompt import Answer
from tableside.rules.registry import GAMES, load_game
from tests.campaign.campaigns import in_process, play_on
from tests.campaign.write_fixtures import FIXTURES, LIBRARIES, shelved, summary, write
from tests.lengths import first_is_quick
from tests.preparing.library_keeper import library_of

OLD = sorted(FIXTURES.glob("*.tableside"))
NEW_GAMES = sorted(set(GAMES) - {fixture.name.partition("-")[0] for fixture in OLD})


@pytest.fixture(params=first_is_quick(*OLD, *NEW_GAMES), ids=lambda one: getattr(one, "stem", one))
def fixture(request, tmp_path):
    """A game that no release has had yet gets a campaign as this version writes it."""
    if request.param not in NEW_GAMES:
        return request.param
    write(request.param, fresh := tmp_path / "fresh.tableside")
    return fresh


def expected_of(fixture):
    summed_up = json.loads(fixture.with_suffix(".json").read_text("utf-8"))
    return {"pictures": [], "scenes": []} | summed_up


def test_this_release_has_a_campaign_of_each_game_with_pictures_and_scenes():
    for game in set(GAMES) - set(NEW_GAMES):
        ours = map(expected_of, FIXTURES.glob(f"{game}-{version('tableside')}*.tableside"))
        assert any(one["pictures"] and one["scenes"] for one in ours), game


@pytest.mark.parametrize("kept", sorted(LIBRARIES.iterdir()), ids=lambda one: one.stem)
def test_a_library_opens_whole(kept):
    stored = json.loads(kept.read_text("utf-8"))
    library = library_of(load_game(stored["game"]))
    library.path.parent.mkdir(parents=True)
    shutil.copy(kept, library.path)
    for foe, row in zip(library.foes(), stored["foes"], strict=True):
        assert foe.model_dump(mode="json", exclude_unset=True) == row
    assert library.news() == ""


def test_it_opens_whole_and_plays_on(fixture, path):
    shutil.copy(fixture, path)
    expected = expected_of(fixture)
    assert json.loads(in_process("export", path).stdout)["table"]["session"] == expected["session"]
    with Campaign.open(path) as campaign:
        assert summary(campaign) | shelved(campaign) == expected
        for played in campaign.journal.line():  # wherever undo can lead
            state = campaign.journal.state(played.id)
            campaign.journal.move(played.id)
            resumed, prompt = reducer.resume(campaign.game, state, lambda _: 1)
            if resumed is not state:  # only RISE's Dying have lost questions, with their attacks
                assert campaign.game.id == "rise"
                assert any(one.dying for one in state.table.fighters)
            campaign.game.view(resumed.table, prompt, "gm")
        assert campaign.prompt.gathered[-1] == 1
        campaign.play(Answer(faces=(1,) * campaign.prompt.wanted))
        play_on(campaign, 100)


@pytest.mark.long
def test_it_is_backed_up_and_comes_whole_through_a_later_format(fixture, path, monkeypatch):
    def add_a_column(db):
        db.execute("ALTER TABLE move ADD COLUMN mood TEXT NOT NULL DEFAULT 'calm'")

    shutil.copy(fixture, path)
    checksum = peek(path, "checksum")
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, add_a_column])
    with Campaign.open(path) as campaign:
        assert summary(campaign) | shelved(campaign) == expected_of(fixture)
        play_on(campaign, 5)
    with Campaign.open(path) as reopened:
        assert reopened.state == campaign.state
    [backup] = backups.backups_in(backups.folder_of(path), "format")
    assert peek(backup, "checksum") == checksum != peek(path, "checksum")
