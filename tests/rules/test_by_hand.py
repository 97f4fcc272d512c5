import pytest

from tableside.rules.common.by_hand import Remove, SetChoice, SetNumber, SetText, Toggle
from tableside.rules.engine.event import SECRET_NAME
from tableside.rules.engine.refusal import Refusal
from tests.rules.playing import Playing
from tests.rules.toy import HUB, Monster, PlayingToy

ADA = ("characters", "id1")
WYRM = ("foes", "wyrm")


def with_wyrm(hidden):
    return PlayingToy(foes=[Monster(id="wyrm", name="Wyrm", hidden=hidden)])


def test_no_more_is_asked_for_than_the_model_takes():
    assert PlayingToy().begin(SetNumber(path=(*ADA, "dice"), label="dice")).prompt.most == 9


def test_a_nudge_is_logged_and_named():
    playing = PlayingToy().begin(SetNumber(path=(*ADA, "coins"), label="Ada's coins", by=1))
    assert playing.coins == [1, 0, 0]
    assert (playing.log, playing.played.name) == (
        "By hand: Ada's coins 0 → 1.",
        "Ada's coins 0 → 1",
    )


@pytest.mark.parametrize(
    ("path", "by", "why"),
    [(("coins",), -1, "below 0"), (("dice",), 7, "above 9"), (("marks", "luck"), -2, "below 0")],
)
def test_the_models_own_limits_hold(path, by, why):
    with pytest.raises(Refusal, match=f"It cannot go {why}"):
        PlayingToy().begin(SetNumber(path=(*ADA, *path), label="It", by=by))


def test_a_path_leads_through_dicts():
    playing = PlayingToy().begin(SetNumber(path=(*ADA, "marks", "luck"), label="luck"))
    assert playing.prompt.default == 1
    assert playing.number(7).table.characters[0].marks == {"luck": 7}
    playing.begin(Remove(path=(*ADA, "marks", "luck"), label="luck"))
    assert playing.table.characters[0].marks == {}


def test_a_name_cannot_be_emptied_but_prose_can():
    playing = PlayingToy(lines="Spiders").begin(SetText(path=(*ADA, "name"), label="name")).text()
    playing.begin(SetText(path=("lines",), label="lines", prose=True)).text()
    assert (playing.table.characters[0].name, playing.table.lines) == ("Ada", "")


def test_a_choice_starts_at_the_present_value():
    choice = SetChoice(path=(*ADA, "sides"), label="die", choices={"6": "D6", "8": "D8"})
    playing = PlayingToy().begin(choice)
    assert playing.prompt.chosen == ("6",)
    assert playing.pick("D8").table.characters[0].sides == 8


def test_an_edit_of_something_removed_meanwhile_drops_out():
    playing = PlayingToy().begin(SetNumber(path=(*ADA, "coins"), label="coins"))
    assert playing.begin(Remove(path=ADA, label="Ada")).prompt.title == HUB
    with pytest.raises(Refusal, match="no longer on the table"):
        playing.begin(Remove(path=ADA, label="Ada"))


@pytest.mark.parametrize(
    "step",
    [
        SetNumber(path=(*WYRM, "size"), label="Wyrm", by=1),
        SetNumber(path=(*WYRM, "size"), label="Wyrm"),
        SetText(path=(*WYRM, "name"), label="Wyrm"),
        Remove(path=WYRM, label="Wyrm"),
    ],
)
def test_edits_of_a_hidden_foe_are_secret(step):
    playing = with_wyrm(hidden=True).begin(step)
    assert "Wyrm" not in playing.public
    if playing.prompt.title != HUB:
        playing.enter()
    assert "Wyrm" in playing.log
    assert "Wyrm" not in playing.public


@pytest.mark.parametrize("path", [("gm_notes",), (*WYRM, "notes")])
def test_the_gms_notes_are_secret(path):
    playing = with_wyrm(hidden=False).begin(SetText(path=path, label="notes", prose=True))
    assert playing.prompt.secret
    assert playing.text("It is a dragon").events[-1].secret
    assert playing.played.name == SECRET_NAME


def test_revealing_a_foe_is_not():
    playing = with_wyrm(hidden=True).begin(Toggle(path=(*WYRM, "hidden"), label="Wyrm: Hidden"))
    assert "Wyrm: Hidden → no" in playing.public


def test_a_switch_is_logged_as_it_now_stands():
    switch = Toggle(path=("show_odds",), label="Odds")
    assert PlayingToy().begin(switch).begin(switch).log.splitlines() == [
        "By hand: Odds → no.",
        "By hand: Odds → yes.",
    ]


def test_a_key_that_a_sheet_no_longer_has_is_refused():
    with pytest.raises(Refusal, match="no longer on the table"):
        PlayingToy().begin(Remove(path=(*ADA, "marks", "doom"), label="Doom"))


def test_a_foe_is_hidden_from_its_sheet():
    playing = Playing("drd")
    assert playing.begin(playing.entry("Hidden").edits.change).table.foes[0].hidden
