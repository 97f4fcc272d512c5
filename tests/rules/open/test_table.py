"""The open table with no game: sheets, harm, conditions and turns."""

import pytest

from tableside.rules.common.free_roll.steps import FreeRoll
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.secrecy import as_seen
from tests.rules.open.scenes import health
from tests.rules.playing import Playing


@pytest.fixture
def play():
    return Playing("open")


def section(play, title, sheet=0):
    return next(s for s in play.sheets("gm")[sheet].sections if s.title == title)


def line(play, label, sheet=0):
    return next(e for e in section(play, "Numbers", sheet).entries if e.label == label)


def by_seat(play):
    return play.command("House rules").pick("by_seat").command("Fight")


def order(play):
    return [turn.label for turn in play.view().order]


def test_a_track_is_given_to_one_character_and_stops_at_its_ends(play):
    play.begin(section(play, "Numbers").add).text("Stress").pick("track").number(2)
    edits = line(play, "Stress").edits
    with pytest.raises(Refusal, match="Juno's Stress cannot go below 0"):
        play.begin(edits.less)
    assert line(play.begin(edits.more).begin(edits.more), "Stress").pips.filled == 2
    with pytest.raises(Refusal, match="Juno's Stress cannot go above 2"):
        play.begin(edits.more)
    assert line(play.begin(edits.change).number(9), "Stress").pips.filled == 2
    assert "Stress" not in play.table.formula_values(play.table.characters[1].id)
    play.begin(line(play, "Stress").edits.remove)
    assert "Stress" not in play.table.formula_values(play.table.characters[0].id)


def test_a_count_for_everyone_goes_into_the_pack_and_reaches_latecomers(play):
    adding = section(play, "Every character's numbers", -2).add
    play.begin(adding).text("Coin").pick("count").number(5)
    play.command("A player joins").text("Late")
    assert [(a.label, a.value) for a in play.prompt.amounts] == [("Health", 10), ("Coin", 5)]
    assert "Coin" not in play.table.formula_values(play.table.foes[0].id)


@pytest.mark.parametrize("name", ["luck", "HEALTH", "d6", "2nd wind", "a, b"])
def test_a_name_that_a_formula_could_not_tell_is_refused(play, name):
    with pytest.raises(Refusal):
        play.begin(section(play, "Numbers").add).text(name)


def test_a_kept_roll_follows_the_sheet(play):
    play.begin(line(play, "Grit").edits.more).command("Roll Cutlass").roll(10)
    assert play.prompt.working.lines[0] == "10 + Grit 4 = 14"


def test_the_room_sees_the_die_of_a_foes_kept_roll_and_not_what_is_added(play):
    play.begin(FreeRoll(who=play.table.foes[0].id))
    assert play.prompt.ideas[0] == "Claw"
    assert as_seen(play.played.prompt.preview("Claw"), "table").odds is None
    room = as_seen(play.text().played.prompt, "table")
    die = room.dice[0].value
    assert (play.prompt.working.headline, room.working.headline) == (f"{die + 2}", f"{die} + •••")
    assert (room.working.lines, play.played.events[-1].text) == (
        (),
        f"Drowned Sailor rolled Claw: {die} + •••.",
    )


def test_harm_and_healing_stop_at_the_ends_and_are_told(play):
    juno = play.table.characters[0]
    assert health(play.pick("Harm").pick("Juno").number(99), juno) == 0
    assert play.view().panels[0].status == "down"
    assert health(play.pick("Heal").pick("Juno").number(99), juno) == 14
    assert "Juno went down." in play.log
    assert play.log.endswith("Juno recovered 14 (Health 0 → 14).\nJuno got up again.")
    assert play.pick("Heal").pick("Juno").number(1).log.endswith("Juno is unhurt.")


def test_initiative_orders_the_round_and_ties_go_by_seat(play):
    play.command("The GM rolls for foes").command("Fight")
    for face in (5, 18, 5, 9, 5, 20):
        play.roll(face)
    sailor = "Drowned Sailor"
    assert order(play) == [f"{sailor} 2", "Tobias", "Marisol", "Juno", "Wren", sailor]
    for _ in range(6):
        play.enter()
    assert (play.table.fight.round, play.prompt.title) == (2, f"{sailor} 2, your turn")


def test_a_kept_roll_called_initiative_comes_before_the_packs(play):
    play.begin(section(play, "Kept rolls").add).text("initiative: d6 + Grit")
    assert play.command("Fight").roll(6).table.fight.initiative == {"id1": 9}


def test_by_seat_nobody_rolls_and_a_foe_that_appears_joins_the_round(play):
    assert order(by_seat(play))[:5] == ["Juno", "Tobias", "Wren", "Marisol", "Drowned Sailor"]
    play.command("Reveal a hidden foe").pick("Giant Squid")
    assert play.table.name_of(play.table.next_up[-1]) == "Giant Squid"


def test_a_condition_with_turns_ends_after_so_many_of_its_bearers(play):
    by_seat(play).pick("Condition").pick("Juno").text("Dazed")
    for _ in range(2):
        play.begin(play.view().panels[0].conditions[0].edits.more)
    for _ in range(6):
        assert play.table.characters[0].conditions
        play.enter()
    assert not play.enter().table.characters[0].conditions
    assert play.table.characters[2].conditions


def test_the_last_blow_wins_the_fight_and_the_fallen_leave(play):
    by_seat(play).pick("Harm").pick("Drowned Sailor 2").number(7)
    assert "Drowned Sailor 2" not in order(play)
    play.pick("Harm").pick("Drowned Sailor").number(9)
    assert play.events[-1].moment.title == "Juno strikes the last blow"
    assert play.pick("End the fight").prompt.moment.kind == "victory"
    assert [foe.name for foe in play.table.foes] == ["Giant Squid"]


def test_a_fight_says_when_it_is_won_and_credits_whoever_felled_a_foe(play):
    assert by_seat(play).prompt.note == ""
    play.pick("Harm").pick("Drowned Sailor 2").number(7)
    [felled] = (one for event in play.events for one in event.tallies if one.honour == "felled")
    assert play.table.name_of(felled.who) == "Juno"
    assert play.pick("Harm").pick("Drowned Sailor").number(9).prompt.note == "Every foe is down."


def test_a_new_number_is_a_count_unless_it_is_said_otherwise(play):
    play.begin(section(play, "Numbers").add).text("Rations").enter().number(3)
    assert play.table.characters[0].own[-1].kind == "count"
