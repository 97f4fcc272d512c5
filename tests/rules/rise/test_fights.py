import pytest

from tableside.rules.engine.prompt import ROLLER
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.secrecy import as_seen
from tests.rules.rise.scenes import Scene


def order(scene):
    return [(turn.label, turn.detail) for turn in scene.view("gm").order]


def test_initiative_counts_as_a_success_and_orders_the_turns():
    scene = Scene(skills={"initiative": 2}).command("Initiative")
    scene.side_action(ROLLER, "orc").roll(6, 6, 1).roll(1, 2, 2).roll(6, 5, 4).carry_on()
    assert order(scene) == [("Bo", "15"), ("Orc", "13"), ("Ada", "7")]
    assert (scene.ada.fp, scene.prompt.title) == (2, "Bo, it is your turn")


def test_the_gm_orders_ties_and_the_order_lasts():
    scene = Scene().command("Initiative").roll(1, 2, 6).roll(1, 3, 5).roll(2, 3, 4).enter()
    scene.pick("orc").pick("bo").next_round()
    assert order(scene) == [("Orc", "9"), ("Bo", "9"), ("Ada", "9")]


@pytest.mark.parametrize(("faces", "acts_now"), [((6, 6, 5), False), ((1, 2, 4), True)])
def test_a_latecomer_acts_this_round_only_if_their_place_is_to_come(faces, acts_now):
    scene = Scene(fight=True).command("Bring in a foe").text("Goblin").numbers()
    scene.roll(*faces).carry_on()
    assert scene.prompt.title == "Ada, it is your turn"
    goblin = scene.table.foes[-1].id
    assert scene.table.next_up == (
        ("ada", "orc", goblin, "bo") if acts_now else ("ada", "orc", "bo")
    )
    assert goblin in scene.next_round().table.next_up


def test_actions_are_ticked_off_as_a_reminder_only():
    scene = Scene(fight=True).pick("Attack").enter().roll(1, 2, 3).carry_on()
    assert scene.details["Attack"] == "done"
    assert scene.prompt.chosen == (scene.option("End the turn"),)
    assert scene.pick("Attack").enter().prompt.title == "Ada, roll 3D6 to hit Orc"


def test_coming_back_later_does_not_tick_twice():
    scene = Scene("poisoned", fight=True).command("Come back")
    scene.command("End the turn").command("End the turn")
    assert (scene.prompt.title, scene.ada.hp) == ("Ada, it is your turn", 39)


def test_damage_takes_a_total_or_other_dice():
    scene = Scene(damage_dice=2, damage_modifier=1, fight=True)
    assert scene.pick("Attack").enter().roll(4, 5, 6).total(7).orc.hp == 32
    scene.carry_on().command("Again").roll(4, 5, 6).side_action("change").numbers(
        dice=1, modifier=-3
    )
    assert scene.roll(2).orc.hp == 32


def test_the_skill_of_the_last_attack_is_remembered():
    scene = Scene(fight=True).pick("Attack").side_action("skill").enter().roll(1, 2, 3).carry_on()
    assert scene.pick("Attack").enter().prompt.working.lines == ("Ranged +0",)


def test_a_sneak_attack_has_advantage_rerolls_each_1_once_and_ends_hidden():
    assert "sneak" not in Scene(fp=1, fight=True).pick("Attack").enter().side_actions
    scene = (
        Scene("hidden", fp=1, damage_dice=3, fight=True).pick("Attack").enter().side_action("sneak")
    )
    scene.roll(1, 4, 5, 6).enter().roll(1, 3, 1)
    assert scene.prompt.count == 2
    assert (scene.roll(1, 6).orc.hp, scene.conditions(), scene.ada.fp) == (30, [], 0)


@pytest.mark.parametrize(
    ("part", "injury"),
    [
        ("head", "confused"),
        ("eyes", "unaware"),
        ("arms", "shaky"),
        ("legs", "clumsy"),
        ("torso", "fatigued"),
    ],
)
def test_a_targeted_hit_injures(part, injury):
    scene = Scene(fp=1, fight=True).command("Feat").pick("ada").pick("targeting").enter()
    assert scene.pick(part).number(2).roll(4, 5, 6).conditions("orc") == [injury]


def test_the_evasion_increase_is_asked_once_and_the_gm_picks_for_the_neck():
    scene = (
        Scene(fp=2, fight=True)
        .pick("Attack")
        .enter()
        .side_action("targeting")
        .pick("neck")
        .number(2)
    )
    assert scene.roll(3, 5, 6).prompt.title == "Ada misses Orc"
    scene.carry_on().pick("Attack").enter().side_action("targeting").pick("neck").roll(4, 5, 6)
    assert scene.pick_condition("silenced").roll(1).conditions("orc") == ["silenced"]


def test_a_hit_to_the_neck_may_poison_at_any_strength_or_only_hurt():
    scene = Scene(fp=2, fight=True, table={"aim": {"neck": 0}})
    scene.pick("Attack").enter().side_action("targeting").pick("neck").roll(4, 5, 6)
    assert scene.side_action("none").roll(1).conditions("orc") == []
    scene.carry_on().pick("Attack").enter().side_action("targeting").pick("neck").roll(4, 5, 6)
    scene.pick_condition("poisoned").pick("rare").roll(1)
    assert (scene.orc.conditions[0].poison, scene.orc.hp) == ("rare", 38)


def test_a_hit_to_the_neck_still_hurts_when_the_pack_has_no_injuries():
    pack = Scene().table.pack
    pack = pack.but(conditions=tuple(c.but(debuff=False) for c in pack.conditions))
    scene = Scene(fp=1, fight=True, table={"aim": {"neck": 0}, "pack": pack})
    scene.pick("Attack").enter().side_action("targeting").pick("neck").roll(4, 5, 6)
    assert scene.roll(3).orc.hp == 37


def test_an_attack_of_opportunity_is_melee_out_of_turn_and_no_major_action():
    scene = Scene("exhausted", fp=1, skills={"ranged": 5}, fight=True).pick("End the turn")
    scene.command("Feat").pick("ada").pick("opportunity").pick("orc")
    assert scene.prompt.working.lines == ("Melee +0",)
    scene.roll(4, 5, 6).roll(3).carry_on()
    assert (scene.prompt.title, scene.orc.hp, scene.ada.fp) == ("Orc, it is your turn", 37, 0)


def prepared():
    return Scene(fp=1, fight=True).command("Feat").pick("ada").pick("prepare").text("Trip him")


def test_a_prepared_action_ends_the_turn_and_can_interrupt():
    scene = prepared()
    assert scene.prompt.title == "Orc, it is your turn"
    assert [(card.title, card.note) for card in scene.view().cards] == [("Prepared", "Trip him")]
    scene.pick("Ada interrupts").pick("Attack").enter().roll(4, 5, 6).roll(2).carry_on()
    assert (scene.prompt.title, scene.orc.hp, scene.view().cards) == (
        "Orc, it is your turn",
        38,
        (),
    )


def test_the_dying_neither_interrupt_nor_attack_by_a_feat_or_by_repeating():
    with pytest.raises(Refusal, match="Ada is Dying, and cannot interrupt"):
        prepared().hurt("ada", 40).pick("Ada interrupts")
    scene = Scene(fp=20).command("Attack").pick("ada").pick("orc").roll(1, 2, 3).carry_on()
    with pytest.raises(Refusal, match="Ada is Dying, and cannot attack"):
        scene.hurt("ada", 40).command("Again")
    scene.command("Feat").pick("ada")
    with pytest.raises(Refusal, match="Ada is Dying, and cannot attack"):
        scene.pick("opportunity")


def test_a_prepared_action_lapses_at_its_owners_next_turn():
    scene = prepared().pick("End the turn")
    assert scene.ada.prepared
    assert scene.pick("End the turn").ada.prepared is None


def test_a_fallen_foe_is_passed_over_and_leaves_when_the_fight_ends():
    scene = Scene(fight=True).hurt("orc", 50).pick("End the turn")
    assert scene.prompt.title == "Bo, it is your turn"
    assert scene.option("End the fight") not in scene.prompt.chosen
    scene.pick("End the fight").side_action("fallen")
    assert (scene.table.fight, scene.table.foes) == (None, ())


def test_the_turn_moves_on_when_its_owner_leaves():
    assert Scene(fight=True).command("Ada is away").prompt.title == "Orc, it is your turn"


def test_an_attack_on_someone_who_is_removed_drops_out_and_refunds_its_feat():
    scene = Scene("hidden", fp=1, fight=True).pick("Attack").enter().side_action("sneak")
    scene.command("Remove Orc")
    assert (scene.prompt.title, scene.ada.fp) == ("Ada, it is your turn", 1)


def test_a_short_rest_heals_by_the_total_up_to_the_maximum():
    scene = Scene("tipsy", "exhausted", "slowed", hp=5, skills={"recovery": 2}).hurt("bo", 3)
    scene.command("Short rest").enter().roll(2, 2, 3).roll(4, 5, 6)
    assert (scene.ada.hp, scene.ada.fp, scene.bo.hp) == (14, 2, 40)
    assert scene.conditions() == ["slowed"]


def test_someone_with_no_usable_feat_is_told_why():
    with pytest.raises(Refusal, match="Ada is Cursed"):
        Scene("cursed", fp=9).command("Feat").pick("ada")


def test_ending_a_turn_twice_does_not_burn_twice():
    scene = Scene("burning", fight=True).command("End the turn").roll(3)
    with pytest.raises(Refusal, match="ending already"):
        scene.command("End the turn")
    assert (scene.carry_on().ada.hp, scene.prompt.title) == (37, "Orc, it is your turn")


def test_a_result_card_does_not_come_back_once_play_has_moved_on():
    scene = Scene(fight=True).pick("Attack").enter().roll(1, 2, 3)
    assert scene.give("orc", "prone").prompt.title == "Ada misses Orc"
    assert scene.command("Again").roll(1, 2, 4).enter().prompt.title == "Ada, it is your turn"
    scene.command("Again").roll(1, 2, 5).command("End the turn")
    assert scene.prompt.title == "Orc, it is your turn"


@pytest.mark.parametrize(("changed", "dice"), [({}, 2), ({"dice": 5}, 5)])
def test_damage_that_the_app_rolls_takes_other_dice_for_one_blow(changed, dice):
    scene = Scene(orc={"damage_dice": 2, "skill": 20}, table={"app_rolls_for_foes": True})
    scene.command("Attack").pick("orc").pick("ada")
    assert (scene.prompt.confirm, scene.ada.hp) == ("The app rolls", 40)
    faces = [die.value for die in scene.numbers(**changed).prompt.dice]
    assert (len(faces), scene.ada.hp, scene.orc.damage_dice) == (dice, 40 - sum(faces), 2)


def test_a_latecomer_has_their_place_in_the_order_from_the_first_screen():
    scene = Scene(fight=True).command("Bring in a foe").text("Goblin").numbers().roll(1, 2, 4)
    assert [name for name, _ in order(scene)] == ["Ada", "Orc", "Goblin", "Bo"]


def test_a_is_for_whoever_has_the_turn_at_a_result_card_too():
    scene = Scene(fight=True).pick("Attack").enter().roll(1, 2, 3)
    [attack] = [command for command in scene.commands() if command.key == "A"]
    assert scene.begin(attack.step).prompt.title == "Ada, whom do you attack?"
    assert scene.command("Attack out of turn").prompt.title == "Who attacks?"


def lurking():
    return Scene(orc={"hidden": True}, fight=True).pick("End the turn").command("A hidden foe")


def public(scene):
    return " ".join(event.text for event in scene.events if not event.secret)


def test_a_hidden_foes_turn_costs_no_key_and_only_the_gm_is_told_of_it():
    scene = Scene(orc={"hidden": True}, fight=True).pick("End the turn")
    assert (scene.prompt.title, scene.prompt.secret) == ("Bo, it is your turn", False)
    assert scene.prompt.note == "Unseen, it is also the turn of Orc: press Z."
    assert as_seen(scene.played.prompt, "table").note == ""
    assert scene.pick("End the turn").prompt.note == ""
    assert scene.pick("End the turn").command("A hidden foe").prompt.secret


def test_a_hidden_foe_with_a_condition_is_asked_so_that_it_ticks():
    poisoned = {"hidden": True, "conditions": [{"id": "poisoned", "poison": "rare"}]}
    scene = Scene(orc=poisoned, fight=True).pick("End the turn")
    assert (scene.prompt.title, scene.orc.hp) == ("GM, it is Orc's turn, unseen", 36)


def test_enter_removes_no_foe_when_a_fight_ends_and_one_key_removes_the_fallen():
    def won():
        return Scene(fight=True).hurt("orc", 40).command("End the fight")

    assert [foe.name for foe in won().enter().table.foes] == ["Orc"]
    assert won().side_action("fallen").table.foes == ()


def test_a_hidden_foe_keeps_its_place_and_the_gm_gets_its_turn_unseen():
    scene = lurking()
    assert (scene.prompt.title, scene.prompt.secret) == ("GM, it is Orc's turn, unseen", True)
    assert [turn.label for turn in scene.view("gm").order if turn.now] == ["Orc"]
    assert [turn.label for turn in scene.view().order] == ["Ada", "Bo"]
    assert (scene.enter().prompt.title, scene.orc.hidden) == ("Bo, it is your turn", True)


def test_a_hidden_foe_can_attack_and_only_the_wound_is_seen():
    scene = lurking().pick("Attack").pick("bo").roll(6, 6, 5).roll(4)
    assert (scene.bo.hp, scene.orc.hidden, scene.prompt.secret) == (36, True, True)
    assert "Bo was grazed (4 damage" in public(scene)
    assert "Orc" not in public(scene)


def test_a_hidden_foe_can_show_itself_or_stay_out():
    assert lurking().pick("It shows itself").prompt.title == "Orc, it is your turn"
    scene = lurking().pick("It stays out").next_round().pick("End the turn")
    assert scene.prompt.title == "Bo, it is your turn"


def test_the_app_rolls_a_hidden_foes_initiative_in_secret():
    scene = Scene(orc={"hidden": True}).command("Initiative").roll(1, 2, 3).roll(1, 2, 4).enter()
    assert "orc" in scene.table.fight.order
    assert "Orc" not in public(scene)
