import pytest

from tableside.rules.engine.refusal import Refusal
from tests.rules.risus.scenes import dice, hero, playing


def advancing(cliche, **rules):
    game = playing(hero("Ann", Sailor=cliche), **rules)
    return game.pick("End the session").pick("over").pick("Sailor")


def next_session(game):
    while game.prompt.title != "GM, what happens?":
        game.enter()
    return game


def written(game):
    return [game.table.written(c, c.rating) for c in game.table.character("Ann").cliches]


def test_2_4_6_earns_a_die():
    assert written(advancing(3).roll(2, 4, 6).pick("raise")) == ["Sailor (4)"]


def test_2_4_5_earns_none():
    game = advancing(3).roll(2, 4, 5).enter()
    assert (written(game), game.prompt.title) == (["Sailor (3)"], "That was session 1")


def test_the_die_can_start_a_new_cliche():
    game = advancing(3).roll(2, 4, 6).pick("new").text("Cook")
    assert written(game) == ["Sailor (3)", "Cook (1)"]


def test_a_cliche_at_6_still_rolls_but_only_for_a_new_one():
    assert written(advancing(6).roll(*[2] * 6).text("Cook")) == ["Sailor (6)", "Cook (1)"]


def test_it_is_rolled_at_its_full_rating_and_the_faces_matter():
    game = advancing({"rating": 4, "lost": 3, "tools": "lost"})
    assert game.prompt.count == 4
    with pytest.raises(Refusal, match="faces matter"):
        game.total(12)


def test_six_funky_dice_become_five_of_the_next_size():
    game = advancing({"rating": 6, "sides": 12}, funky_dice=True).roll(*[12] * 6).pick("raise")
    assert written(game) == ["Sailor (5D20)"]


def test_all_cliches_are_offered_and_those_rolled_in_the_adventure_are_preselected():
    game = playing(hero("Ann", Sailor=3, Poet=2, Cook=1))
    game.pick("Target roll").pick("Poet").pick("5").total(7).enter()
    next_session(game.pick("End the session").pick("pause"))
    game.pick("End the session").pick("over")
    assert (len(game.prompt.options), game.prompt.chosen) == (3, ("Poet",))
    next_session(game.pick()).pick("End the session").pick("over")
    assert game.prompt.chosen == ()


def test_lucky_shots_return_each_session_but_lost_dice_do_not():
    game = playing(hero("Ann", lucky=3, Sailor={"rating": 3, "lost": 1}))
    game.pick("Target roll").pick("5").side_action("boost").numbers(lucky_shots=2).total(9).enter()
    assert game.table.character("Ann").lucky_shots_left == 1
    next_session(game.pick("End the session").pick("pause"))
    assert (game.table.session, game.table.character("Ann").lucky_shots_left) == (2, 3)
    assert dice(game, "Ann") == [2]


def test_enter_does_not_end_the_adventure():
    game = playing(hero("Ann", Sailor=2)).command("End the session").enter()
    assert game.prompt.title == "That was session 1"
    assert "The adventure was over" not in game.log


@pytest.mark.parametrize("typed", ["Cook (1)", "Cook 1"])
def test_a_new_cliche_may_be_typed_with_its_die_but_with_no_more(typed):
    game = advancing(3).roll(2, 4, 6).pick("new")
    with pytest.raises(Refusal, match="one new cliché, at 1"):
        game.text("Cook (3)")
    assert written(game.text(typed)) == ["Sailor (3)", "Cook (1)"]
