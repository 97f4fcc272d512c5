"""What the room can work out of a foe's numbers from its dice."""

import json

import pytest

from tableside.campaign.packs.files import parse_pack
from tableside.rules.common.display.shown import sheets_for
from tableside.rules.common.free_roll.keeping import WriteRoll
from tableside.rules.engine import reducer
from tableside.rules.engine.secrecy import as_seen
from tableside.rules.registry import load_game
from tests.rules.playing import Playing

PACK = """
game = "open"
title = "Pools"
credit = "Made up for the tests"
values = [
  { name = "Health", kind = "reserve", start = 30, health = true },
  { name = "Skill", start = 3 },
  { name = "Might", start = 7 },
  { name = "Armour", start = 2 },
]
foes = [{ name = "Ogre", rolls = ["Club: 3d8", "d12 + 17"] }]
rolls = [
  { name = "Pool", formula = "(Skill)d6kh1", results = [{ name = "Done" }] },
  { name = "Smash", formula = "d20", results = [{ name = "Hit", harm = "d4 + Might" }] },
  { name = "Stab", formula = "d20", results = [{ name = "Hit", harm = "d12 - Target Armour" }] },
  { name = "Rage", formula = "d6! + Might", results = [{ name = "Done" }] },
  { name = "Feint", formula = "d20 + d4 - Target Might", results = [{ name = "Done" }] },
  { name = "Crush", formula = "d20", results = [{ name = "Hit", harm = "Might" }] },
]
"""


def brawl(**changes):
    play = Playing("open", load_game("open").new_table("Test", parse_pack(PACK, "pools")))
    play.pick("Make a character").text("Ada").enter().text().pick("Everyone is here")
    return Playing("open", play.command("Bring in a foe").text().enter().table.but(**changes))


def dice_in_sight(play):
    prompt, logged = play.played.prompt, [e.dice for e in play.events if e.dice and not e.secret]
    return [len(dice.faces) for dice in logged], len(prompt.dice)


@pytest.mark.parametrize("shown", [False, True])
def test_a_pool_that_a_foes_sheet_sizes_is_rolled_out_of_sight(shown):
    play = brawl(show_foes_numbers=shown).pick("Pool").pick("Ogre")
    assert play.prompt.secret != shown
    assert dice_in_sight(play.roll(1, 2, 5)) == (([3], 3) if shown else ([], 0))
    assert as_seen(play.played.prompt, "table").working.headline.endswith("Done")


def test_a_foes_kept_pool_is_too_but_a_characters_is_not():
    assert dice_in_sight(brawl(app_rolls_for_foes=True).command("Roll Club")) == ([], 0)
    assert dice_in_sight(brawl().pick("Pool").pick("Ada").roll(1, 2, 5)) == ([3], 3)


def test_the_room_gets_a_foes_harm_and_not_the_die_that_it_came_from():
    play = brawl().pick("Smash").pick("Ogre").roll(15).roll(4)
    assert dice_in_sight(play) == ([1], 1)
    assert as_seen(play.played.prompt, "table").rows[0].label == "Ada takes 11"


def test_harm_that_a_foes_armour_lessens_is_not_told():
    play = brawl().pick("Stab").pick("Ada").roll(15).roll(11)
    assert play.prompt.rows[0].label == "Ogre takes 9"
    assert as_seen(play.played.prompt, "table").rows[0].label == "Ogre is hit"
    assert [e.text for e in play.played.events if e.kind == "story"] == ["Ada hurt Ogre."]


def test_enter_neither_ends_a_won_fight_nor_removes_its_foes():
    play = brawl().pick("Fight").command("Harm").pick("Ogre").number(30)
    assert play.enter().table.fight
    assert not play.command("End the fight").table.foes


def test_harm_that_is_one_foes_bare_number_is_not_told_when_another_takes_it():
    play = brawl().command("Bring in a foe").text("Imp").enter()
    play.pick("Crush").pick("Ogre").pick("Imp").roll(15)
    assert play.prompt.rows[0].label == "Imp takes 7"
    assert as_seen(play.played.prompt, "table").rows[0].label == "Imp is hit"
    assert "Ogre hurt Imp." in [e.text for e in play.played.events]


def test_a_foes_roll_with_no_name_does_not_go_by_its_formula():
    play = brawl(app_rolls_for_foes=True)
    lines = [e for sheet in play.sheets() for section in sheet.sections for e in section.entries]
    assert not any("17" in one.label for one in (*lines, *play.commands()))
    assert play.command("Roll Attack").prompt.title == "Ogre rolled Attack"


def test_nor_does_one_that_was_stored_under_its_formula():
    play = brawl()
    stored = json.loads(reducer.dump_state(play.state))
    stored["table"]["foes"][0]["rolls"] = [{"name": "d12 + 17", "formula": "d12 + 17"}]
    table = reducer.load_state(play.game, json.dumps(stored), play.table.pack, None).table
    assert [*map(str, table.foes[0].rolls)] == ["Attack: d12 + 17"]
    assert "d12" not in repr([(e.label, e.value) for e in rooms_entries(play.game, table)])


def rooms_entries(game, table):
    sheet = next(one for one in sheets_for(game, table, "table") if one.id == table.foes[0].id)
    return [entry for section in sheet.sections for entry in section.entries]


def test_a_second_roll_with_no_name_does_not_replace_the_first():
    play = brawl()
    play.begin(WriteRoll(who=play.table.foes[0].id)).text("d4").enter()
    assert [*map(str, play.table.foes[0].rolls)][1:] == ["Attack: d12 + 17", "Attack 2: d4"]


@pytest.mark.parametrize(("roll", "who"), [("Rage", "Ogre"), ("Feint", "Ada")])
def test_a_foes_number_stays_secret_while_more_dice_are_asked_for(roll, who):
    play = brawl().pick(roll).pick(who).roll(6)
    assert "Might 7" in play.prompt.working.headline
    assert "Might" not in repr(as_seen(play.played.prompt, "table"))
