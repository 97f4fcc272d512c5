import pytest

from tableside.rules.common.by_hand import SetNumber
from tableside.rules.common.commands import shared_commands
from tableside.rules.common.display.sheets import all_sheets
from tableside.rules.common.foes import FOE_KEY, MOST_FOES, free_name
from tableside.rules.common.picking import who_options
from tableside.rules.engine.refusal import Refusal
from tests.rules.playing import Playing
from tests.rules.toy import Monster, NameMonster, PlayingToy


def monsters(*names, **more):
    return [Monster(id=f"m{n}", name=name, **more) for n, name in enumerate(names)]


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        ("Bat", "Bat"),
        ("rat", "rat 3"),
        ("Rat 2", "Rat 3"),
        ("Ada", "Ada 2"),
        ("W" * 60, "W" * 58 + " 2"),
    ],
)
def test_every_foe_gets_a_name_of_its_own(wanted, given):
    assert free_name(PlayingToy(foes=monsters("Rat", "Rat 2", "W" * 60)).table, wanted) == given


def test_foes_can_be_added_without_typing():
    playing = PlayingToy()
    for _ in range(3):
        playing.begin(NameMonster()).text().enter()
    assert [foe.name for foe in playing.table.foes] == ["Rat", "Bat", "Rat 2"]


def test_there_is_a_limit():
    with pytest.raises(Refusal, match="room for 40 foes"):
        PlayingToy(foes=monsters(*["Rat"] * MOST_FOES)).begin(NameMonster())


ENDINGS = {
    "answered": lambda playing: playing.number(5),
    "abandoned": lambda playing: playing.abandon(),
    "dropped": lambda p: p.begin(SetNumber(path=("foes", "id4", "size"), label="x")).number(0),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_hidden_foe_is_secret_until_it_is_revealed(ending):
    playing = PlayingToy().pick("Plant")
    assert "monster" not in playing.public
    assert "Wyrm" not in playing.text("Wyrm").public
    assert "Wyrm" not in ENDINGS[ending](playing).public
    assert "Wyrm" not in repr(shared_commands(playing.table, "table"))
    assert "Wyrm appeared." in playing.command("Reveal").pick("Wyrm").public


def test_notes_are_on_the_gms_sheets_alone():
    table = PlayingToy(foes=monsters("Rat", notes="Rabid"), gm_notes="Doom").table

    def shown(audience):
        sheets = all_sheets(table, audience, lambda _: ())
        return [e.value for sheet in sheets for section in sheet.sections for e in section.entries]

    assert {"Rabid", "Doom"} <= set(shown("gm"))
    assert not {"Rabid", "Doom"} & set(shown("table"))


def test_everyone_keeps_their_number_and_hidden_foes_leave_no_gap():
    foes = [Monster(id="h", name="Wyrm", hidden=True), *monsters(*"abcdefgh")]
    table = PlayingToy(foes=foes).table
    options = who_options(table, (table.characters[1], *table.foes))
    assert [option.number for option in options] == [2, 4, 5, 6, 7, 8, 9, 0, None]


def numbers(playing):
    return {o.label: o.number for o in who_options(playing.table, playing.table.revealed_foes)}


def test_a_foe_keeps_its_number_whoever_else_comes_or_goes():
    playing = PlayingToy(foes=[Monster(id="h", name="Wyrm", hidden=True), *monsters("Rat", "Bat")])
    assert numbers(playing.command("Reveal").pick("Wyrm")) == {"Rat": 4, "Bat": 5, "Wyrm": 6}
    assert numbers(playing.command("Remove Rat")) == {"Bat": 5, "Wyrm": 6}
    assert numbers(playing.command("Remove Cy")) == {"Bat": 5, "Wyrm": 6}


def guards():
    hidden = [Monster(id=f"h{n}", name=f"Guard {n}", hidden=True) for n in range(2, 6)]
    return PlayingToy(foes=[*monsters("Guard"), *hidden])


def test_a_new_foes_name_gives_no_sign_of_hidden_ones():
    playing = guards().begin(NameMonster()).text("Guard").enter()
    assert [*numbers(playing)] == ["Guard", "Guard 2"]
    assert len({foe.name for foe in playing.table.foes}) == 6
    rats = PlayingToy(foes=monsters("Rat", hidden=True))
    assert rats.begin(NameMonster()).prompt.default == "Rat"


def test_a_revealed_foes_name_gives_no_sign_of_hidden_ones():
    playing = guards().command("Reveal").pick("Guard 5")
    assert ([*numbers(playing)], playing.events[-1].text) == (
        ["Guard", "Guard 2"],
        "Guard 2 appeared.",
    )
    agent = PlayingToy(foes=monsters("Agent 47", hidden=True)).command("Reveal").pick("Agent")
    assert [*numbers(agent)] == ["Agent 47"]


def test_the_commands_are_the_same_whether_or_not_anyone_is_hidden():
    tables = (guards().table, PlayingToy(foes=monsters("Guard")).table)
    assert shared_commands(tables[0], "table") == shared_commands(tables[1], "table")


@pytest.mark.parametrize("game", ["drd", "rise", "open"])
@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("3 goblins", ["Goblin", "Goblin 2", "Goblin 3"]),
        ("Wolf x2", ["Wolf", "Wolf 2"]),
        ("Unit 9", ["Unit 9"]),
        ("Seven Sisters", ["Seven Sisters"]),
    ],
)
def test_a_count_may_be_typed_with_the_name(game, typed, names):
    playing = Playing(game, Playing(game).table.but(foes=()))
    add = next(c for c in playing.game.commands(playing.table) if c.key == FOE_KEY)
    playing.begin(add.step).text(typed).enter()
    assert [foe.name for foe in playing.table.foes] == names


@pytest.mark.parametrize(
    ("name", "points"), [("Cave troll", 45), ("Trolls", 45), ("洞窟Troll", 45), ("Patroller", 12)]
)
def test_a_foe_starts_from_the_ready_made_one_that_its_name_has_as_a_word(name, points):
    playing = Playing("rise").command("Bring in a foe").text(name)
    assert playing.table.foes[-1].max_hp == points
