"""Whoever is asked can answer, and nobody is asked what is another's to decide."""

import pytest

from tableside.rules.engine.secrecy import as_seen
from tableside.rules.registry import GAMES
from tests.play.seats_at_random import questions


@pytest.mark.parametrize("game", GAMES)
def test_no_question_is_a_dead_end_or_goes_to_the_wrong_phone(game, tmp_path):
    seats_asked = 0
    for campaign, forms in questions(tmp_path / "random.tableside", game, seed=5, moves=150):
        asked, table = as_seen(campaign.prompt, "gm"), campaign.table
        is_ruling = asked.title.startswith("GM, ") or asked.note == "GM, is that enough?"
        seats_asked += bool(forms)
        assert forms or table.has_gm, asked.title
        assert not (forms and asked.title.startswith("GM, ")), asked.title
        if asked.who in {one.id for one in table.characters} and not (is_ruling or asked.secret):
            assert asked.who in forms, asked.title
    assert seats_asked > 5
