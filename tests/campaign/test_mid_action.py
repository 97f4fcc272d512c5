"""What released versions left in the middle of an action. If one fails, write a migration."""

import json
import random
import shutil
from contextlib import suppress

import pytest

from tableside.campaign.exports.booklet import PARTS
from tableside.campaign.exports.text import as_text
from tableside.campaign.file.campaign import Campaign, read_campaign
from tableside.campaign.packs.files import read_pack
from tableside.rules.engine import reducer
from tableside.rules.engine.prompt import Answer
from tableside.rules.engine.reducer import Begin
from tableside.rules.engine.refusal import Refusal
from tableside.rules.games.rise import hub
from tableside.rules.registry import load_game
from tests.campaign.campaigns import demo
from tests.campaign.write_mid_action import FIXTURES, fields_in, question
from tests.rules.random_play import random_answer


def each(pattern):
    found = sorted(FIXTURES.glob(f"*/{pattern}"))
    assert found
    return pytest.mark.parametrize("fixture", found, ids=lambda f: f"{f.parent.name}/{f.stem}")


def recorded(fixture, path):
    shutil.copy(fixture.with_suffix(".tableside"), path)
    return json.loads(fixture.read_text("utf-8"))


def is_same(prompt, then):
    """A choice may have gained or lost options, but is still among the same things."""
    now, then = question(prompt), dict(then)
    # In 0.2.0 a hub's options had their labels for ids.
    offered = {name for o in getattr(prompt, "options", ()) for name in (o.id, o.label)}
    among = then.pop("options", None)
    now.pop("options", None)
    return now == then and (not among or bool(offered.intersection(among)))


def kept(now, then):
    """`now`, without the fields that were added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: kept(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(kept, now, then))
    return now


@each("*.json")
def test_it_opens_at_the_same_question_and_undoes_and_redoes_all_the_way(fixture, path):
    then = recorded(fixture, path)
    asked = {move: one for move, _, one in then["questions"]}
    with Campaign.open(path) as campaign:
        assert campaign.head == then["head"]
        assert is_same(campaign.prompt, asked[campaign.head])
        for go, end in ((campaign.undo, 1), (campaign.redo, max(asked))):
            while go() is not None:
                assert is_same(campaign.prompt, asked[campaign.head]), campaign.head
            assert campaign.head == end


@each("*.json")
def test_every_state_undone_or_not_asks_its_question_and_takes_an_answer(fixture, path):
    then, rng, changed = recorded(fixture, path), random.Random(0), []
    journal = read_campaign(path)
    for move, kind, asked in then["questions"]:
        journal.move(move)
        state = journal.state(move)
        prompt = reducer.prompt_of(state)
        if not is_same(prompt, asked):
            changed.append((move, kind, asked, question(prompt)))
        with suppress(Refusal):
            reducer.play(journal.game, state, random_answer(prompt, rng), lambda sides: 1)
    assert changed == []


@each("*.json")
def test_its_json_export_keeps_every_field(fixture, path):
    then = recorded(fixture, path)
    export = json.loads(as_text(read_campaign(path), "json", (), "a4", "gm"))
    assert set(then["fields"]) - fields_in(export) == set()
    assert kept(export["table"], then["table"]) == then["table"]


@each("*.toml")
def test_an_exported_pack_loads_and_can_be_played(fixture):
    pack = read_pack(fixture)
    game = load_game(pack.game)
    assert reducer.start(game, game.new_table("Anew", pack), lambda sides: 1).prompt.title


@each("*-wal")
def test_moves_that_were_left_in_a_write_ahead_log_are_there(fixture, path):
    shutil.copy(fixture.with_suffix(".tableside"), path)
    shutil.copy(fixture, f"{path}-wal")
    told = ["In the file.", "In the log.", "The last words."]
    assert [one.event.text for one in read_campaign(path).recent(3, "table")] == told
    for _ in range(2):
        with Campaign.open(path) as campaign:
            assert [one.event.text for one in campaign.recent(3, "table")] == told
    assert list(path.parent.iterdir()) == [path]


def test_a_question_that_the_rules_have_since_dropped_holds_nothing_up(path, monkeypatch):
    def no_longer(step, table):
        raise Refusal("The Dying cannot attack.")

    with demo(path, "rise") as campaign:
        campaign.play(Begin(step=hub.ATTACK.step, name="Attack"))
        monkeypatch.setattr(type(campaign.state.step), "ask", no_longer)
        names = [foe.name for foe in campaign.table.foes]
    for kind in ("json", "markdown"):
        assert names[0] in as_text(read_campaign(path), kind, PARTS, "a4", "table")
    with Campaign.open(path) as campaign:
        assert campaign.prompt.title == "GM, what happens next?"
        campaign.undo()
        assert campaign.redo() == "Attack"
        campaign.play(Answer(picks=campaign.prompt.chosen))
        assert campaign.prompt.title == "Who makes the test?"
