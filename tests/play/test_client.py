"""Who may see and do what."""

import subprocess
import sys

import pytest

from tableside.campaign.file.campaign import Campaign
from tableside.play.controller import Controller
from tableside.play.keyboard import Keyboard
from tableside.play.roles import GM, SHARED, TABLE, seat
from tableside.rules.common.by_hand import SetText, Toggle
from tableside.rules.engine.prompt import Answer
from tableside.rules.engine.reducer import Begin
from tableside.rules.games.rise.attacks.damage import RollDamage
from tableside.rules.registry import GAMES, load_game
from tests.campaign.campaigns import demo, narrate
from tests.lengths import first_is_quick
from tests.play.whole_session import NAME, texts_in, with_secrets


@pytest.fixture
def join(tmp_path):
    """`join(role, game)`: the first call says which demo is played."""
    opened = []

    def join(role, game="risktaker"):
        if not opened:
            game = load_game(game)
            campaign = Campaign.create(tmp_path / "c.tableside", game, with_secrets(game))
            opened.append(Controller(campaign))
            join.campaign = campaign
        return Keyboard(opened[0], role, pytest.fail)

    yield join
    opened[0].close()


@pytest.mark.parametrize("game", first_is_quick(*GAMES))
def test_a_whole_session_needs_no_qt_and_shows_nobody_a_secret(game, tmp_path):
    command = [sys.executable, "-m", "tests.play.whole_session", game, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    movers = "a seat" if game == "risktaker" else "a seat, the GM"
    assert (done.stdout.strip(), done.stderr) == (movers, "")


def test_the_search_for_secrets_would_find_one(join):
    assert NAME in texts_in(join(GM, "rise").snapshot())


def test_an_answer_that_is_sent_twice_counts_once(join):
    keyboard = join(SHARED)
    now = keyboard.snapshot()
    answer = Answer(picks=(now.prompt.options[-1].id,))
    assert [keyboard.send(answer, now.question) for _ in range(2)] == [True, False]
    assert keyboard.refusal == "The game has moved on since that question."


def test_a_seat_answers_and_changes_only_what_is_its_own(join):
    gm = join(GM)
    nova, brick = (join(seat(one.id)) for one in join.campaign.table.characters[:2])
    answer = Answer(picks=(gm.snapshot().prompt.options[-1].id,))
    more_budget = gm.snapshot().view.panels[0].counts[0].edits.more
    for stranger in (brick, join(TABLE)):
        assert not stranger.send(answer, stranger.question)
        assert not stranger.begin(more_budget)
        assert not stranger.undo()
    assert nova.send(answer, nova.question)
    assert nova.begin(more_budget)
    assert join.campaign.table.characters[0].budget == 1


def test_the_shared_screen_covers_a_secret_question_until_it_is_asked_for(join):
    keyboard, tv = join(SHARED, "rise"), join(TABLE)
    keyboard.send(Begin(step=SetText(path=("gm_notes",), label="the plot", prose=True)), 0)
    assert keyboard.snapshot().covered
    assert not keyboard.send(Answer(text="Oops"), keyboard.question)
    for client in (keyboard, tv):
        client.sight.uncover()
    assert (keyboard.snapshot().covered, tv.snapshot().covered) == (False, True)


def test_a_secret_question_is_announced_on_the_one_screen_and_not_even_hinted_on_the_tv(join):
    keyboard, tv = join(SHARED, "rise"), join(TABLE)
    assert join(GM).begin(SetText(path=("gm_notes",), label="notes", prose=True))
    assert keyboard.snapshot().prompt.title == "A question for the GM alone"
    assert tv.snapshot().prompt.title == "One moment"
    assert (tv.sight.rulebook().topic, join(GM).sight.rulebook().topic) == ("", "by-hand")


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_is_refused_a_step_that_is_not_on_its_sheet(join, game):
    join(GM, game)
    for one in join.campaign.table.characters:
        player = join(seat(one.id))
        assert not player.begin(SetText(path=("name",), label="the campaign's name"))
        assert player.refusal == "A seat can change only its own sheet."


def test_answering_does_not_make_the_next_action_a_seats_own(join):
    controller = join(GM)._controller
    nova, brick = (one.id for one in join.campaign.table.characters[:2])
    controller.play(Answer(picks=(brick,)), nova)
    assert controller.begun_by == {}


def test_a_side_action_leads_from_a_roll_to_a_number(join):
    keyboard = join(GM, "rise")
    assert keyboard.begin(RollDamage(victims=(join.campaign.table.foes[0].id,), dice=2))
    assert keyboard.side_action("change")
    assert keyboard.snapshot().prompt.title == "How many dice?"


def test_the_latest_story_starts_with_what_came_before_the_first_session(tmp_path):
    with demo(tmp_path / "c.tableside", session=0, phase="setup") as campaign:
        narrate(campaign, "Long ago.")
        chapters, earlier = Keyboard(Controller(campaign), GM, pytest.fail).sight.latest_story(2)
    assert (chapters[0].paragraphs[0].text, earlier) == ("Long ago.", False)


def test_a_secret_action_that_waits_is_named_to_the_gm_alone(join):
    gm, keyboard = join(GM, "rise"), join(SHARED)
    foe = ("foes", join.campaign.table.revealed_foes[0].id)
    assert gm.begin(SetText(path=(*foe, "name"), label="its name"), "The twist")
    assert gm.begin(Toggle(path=(*foe, "hidden"), label="Hidden"))
    assert gm.begin(SetText(path=("name",), label="the name"))
    assert "The twist" in [one.name for one in gm.snapshot().waiting]
    assert "The twist" not in [one.name for one in keyboard.snapshot().waiting]


def test_the_keyboard_is_shown_the_draft_itself_and_the_tv_a_copy(join):
    keyboard, tv = join(SHARED), join(TABLE)
    assert keyboard.snapshot().draft is keyboard._controller.draft
    assert tv.snapshot().draft is not keyboard._controller.draft


def test_no_misread_picture_is_on_offer_before_there_was_one(join):
    assert not join(SHARED).snapshot().can_keep_misread
