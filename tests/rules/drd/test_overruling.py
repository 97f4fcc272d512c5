import pytest

from tableside.rules.common.results import SAY_IT
from tableside.rules.engine import reducer
from tests.rules.drd.scenes import (
    declare,
    demo,
    enemy,
    harm,
    hero,
    maintained,
    side_actions,
    terms,
    touch,
    tough,
)
from tests.rules.story import totals


def test_a_failure_that_is_let_pass_is_no_catastrophe_but_its_risk_dice_stand():
    playing = terms(declare(demo(), "Casting", "Sense"), 8, risk=2).roll(1, 1).roll(1, 3)
    assert playing.side_action("overrule").enter().prompt.title == "Ilse succeeds"
    assert (harm(playing), hero(playing).strain) == (["1 Strain"], 1)
    assert "The table overruled the dice" in playing.log


def test_a_last_hit_that_is_overruled_leaves_the_enemy_standing():
    playing = tough(demo(), "Slag Hound", 1).command("Attack").pick("Bram").pick("Slag")
    assert enemy(playing.pick("Physical").numbers().roll(4, 4), "Slag Hound").defeated
    hound = enemy(playing.side_action("overrule"), "Slag Hound")
    assert (hound.defeated, hound.hits_taken) == (False, 0)


def test_a_hit_is_taken_back_with_the_strain_that_it_gave():
    playing = demo().command("Defend").pick("Ilse").pick("Slag").pick("Physical").numbers()
    assert "overrule" in side_actions(playing.roll(1, 1))
    assert playing.number(2).side_action("overrule").prompt.title == "Ilse fends off Slag Hound"
    assert hero(playing).strain == 0


def test_a_cast_that_stopped_short_can_be_let_work():
    playing = touch(demo()).pick("stop").side_action("overrule")
    assert playing.prompt.title == "Ilse's Thermic Touch works"
    assert "maintain" in side_actions(playing)


def test_in_a_group_the_gm_says_who_succeeds():
    playing = terms(demo().command("Group task").pick("Ilse", "Bram").pick("Physical"), 20)
    assert playing.side_action("overrule").pick("Bram").prompt.title == "1 of 2 succeed"


def test_the_harm_of_risk_dice_alone_can_be_taken_back():
    playing = demo().command("Risk Dice alone").pick("Ilse").number(2).roll(1, 6)
    assert hero(playing).strain == 1
    assert (hero(playing.side_action("overrule")).strain, harm(playing)) == (0, [])
    assert "The table overruled the dice: “No harm after all”." in playing.log


@pytest.mark.parametrize(("what", "title"), [("harm", "Ilse fails"), ("both", "Ilse succeeds")])
def test_the_risk_dice_of_a_task_can_be_overruled(what, title):
    playing = terms(declare(demo(), "Casting", "Sense"), 8, risk=2).roll(1, 1).roll(1, 6)
    assert playing.side_action("overrule").pick(what).prompt.title == title
    assert (harm(playing), hero(playing).strain, playing.prompt.note) == ([], 0, SAY_IT)
    assert not {"strain", "collateral"} & {honour for _, honour in totals(playing)}


def test_the_risk_dice_of_a_cast_can_be_overruled():
    playing = touch(demo(vials=5), "A cart").pick("muscle").roll(1).pick("ash").roll(4).roll(6)
    assert (hero(playing).strain, hero(playing).vials) == (1, 3)
    playing.side_action("overrule").pick("harm")
    assert playing.prompt.title == "Ilse's Thermic Touch works"
    assert (harm(playing), hero(playing).strain, hero(playing).vials) == ([], 0, 4)
    assert "Ilse took 1 Strain." in {line for e in playing.events for line in e.retracts}
    assert totals(playing) == {("Ilse", "energy"): 7}


def test_a_caster_who_no_longer_falls_goes_on_making_energy():
    playing = touch(demo(strain=3), "A cart").pick("muscle").roll(1)
    assert playing.prompt.title == "Ilse's Thermic Touch fails"
    assert playing.side_action("overrule").pick("harm").prompt.title == "Ilse, make energy?"
    assert hero(playing).strain == 3
    assert playing.pick("ash").roll(4).roll(3).prompt.title == "Ilse's Thermic Touch works"


def test_one_who_gave_up_still_fails_without_the_harm():
    playing = touch(demo(), "A cart").pick("muscle").roll(1).pick("stop")
    assert playing.side_action("overrule").pick("harm").prompt.title.endswith("fails")


def test_strain_past_the_end_of_the_track_is_not_given_back():
    playing = touch(demo(strain=3)).pick("outside").numbers(energy=9, risk=3).roll(1, 1, 1)
    assert hero(playing).strain == 5
    assert hero(playing.side_action("overrule").pick("harm")).strain == 3


def test_a_maintained_cast_that_the_strain_broke_comes_back_with_it():
    playing = maintained(demo())
    cards = playing.table.maintained
    assert not touch(playing).pick("muscle").roll(1).pick("lost").table.maintained
    assert playing.side_action("overrule").pick("harm").table.maintained == cards
    assert "Ilse's Thermic Touch gave out." in {t for e in playing.events for t in e.retracts}


def test_one_that_held_is_not_doubled():
    playing = touch(maintained(demo())).pick("muscle").roll(1).pick("holds")
    assert len(playing.side_action("overrule").pick("harm").table.maintained) == 1


def test_a_cast_that_was_stored_without_the_cards_at_stake_loads():
    playing = touch(demo()).pick("muscle").roll(1)
    stored = reducer.dump_state(playing.state)
    older = stored.replace(',"threatened":[]', "")
    assert older != stored
    assert reducer.load_state(playing.game, older, playing.table.pack, None) == playing.state
