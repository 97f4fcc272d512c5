"""What an action counted on can be changed by hand before the action is over."""

from tableside.rules.common.by_hand import SetNumber, Toggle
from tests.rules.drd import scenes as drd
from tests.rules.risktaker import scenes as risktaker
from tests.rules.risus import scenes as risus


def test_a_cast_goes_on_when_the_vial_that_it_was_to_burn_is_taken_away():
    playing = drd.touch(drd.demo(vials=1)).pick("ash")
    playing.begin(SetNumber(path=("characters", drd.hero(playing).id, "vials"), label="", by=-1))
    assert playing.prompt.title == "Ilse, make energy?"


def test_a_pump_lapses_when_pumping_is_switched_off():
    people = risus.hero("Ninja", Ninja=4), risus.foe("Troll", Brute=3)
    playing = risus.fighting(*people, pumping=True).side_action("boost").pick("Ninja")
    assert playing.numbers(pump=2).prompt.count == 6
    assert playing.begin(Toggle(path=("house_rules", "pumping"), label="")).prompt.count == 4


def test_someone_who_is_back_late_keeps_their_budget_only_in_a_two_parter():
    for part, budget in ((1, 0), (2, 7)):
        late = risktaker.hero("Wisp", away=True, budget=7)
        playing = risktaker.scene(risktaker.hero(), risktaker.hero("Brick"), late, part=part)
        playing.command("Wisp is back").pick("keep")
        assert playing.table.character("Wisp").budget == budget
