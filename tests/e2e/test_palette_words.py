"""The palette finds a command by the words that people use for it."""

import pytest

from tableside.rules.registry import GAMES
from tests.lengths import first_is_quick


@pytest.mark.parametrize("game", first_is_quick(*GAMES))
@pytest.mark.parametrize("words", ["add player", "late"])
def test_a_player_is_added(app, game, words):
    app.demo(game).keys("Ctrl+K").type(words).keys("Enter")
    assert app.prompt.title.startswith(f"Seat {len(app.table.characters) + 1}, ")


def test_a_verdict_is_overruled(app):
    app.demo("risus").keys("T", "1", "2", "2", "111", "Enter").command("overrule")
    assert "Astrid as Sailor succeeded, though the dice said 3 against 10." in [
        event.text for event in app.controller.events
    ]


@pytest.mark.parametrize("words", ["delete campaign", "remove the campaign", "where"])
def test_deleting_the_campaign_is_not_taken_for_removing_a_character(app, words):
    head = app.demo().campaign.head
    assert "Remove Nova" not in app.keys("Ctrl+K").type(words).said
    assert str(app.campaign.path) in app.keys("Enter").said
    assert app.campaign.head == head


@pytest.mark.parametrize("words", ["delete nova", "remove nova"])
def test_a_character_is_removed(app, words):
    assert "Nova" not in [one.name for one in app.demo().command(words).table.characters]


def test_a_map_is_a_picture_to_show(app):
    said = app.demo().keys("Ctrl+K").type("map").said
    assert said.index("Show a picture") < said.index("Look at a handout")
