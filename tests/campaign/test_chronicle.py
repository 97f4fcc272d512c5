import base64
import re

import pytest

from tableside.campaign.exports.booklet import PARTS, booklet
from tableside.campaign.exports.text import as_text
from tableside.campaign.file.campaign import read_campaign
from tableside.campaign.file.format_1.events import enrich
from tableside.campaign.packs.builtin import builtin_pack
from tableside.campaign.preparation.adventure import shipped_adventure
from tableside.campaign.story.chapters import Chapter, Line, Scene, prose_of
from tableside.campaign.story.chronicle import chronicle
from tableside.rules.common.adding_foes import NameFoe
from tableside.rules.common.by_hand import Remove, SetText
from tableside.rules.common.campaign_edits.retelling import Reword
from tableside.rules.common.prepared.steps import BringIn
from tableside.rules.engine.event import Event
from tableside.rules.engine.prompt import Answer
from tableside.rules.engine.reducer import Begin
from tableside.rules.engine.table import path_of
from tableside.rules.games.risktaker.troubles.edits import SetThreat
from tableside.rules.registry import GAMES
from tests.campaign.campaigns import (
    demo,
    exposition,
    give_picture,
    narrate,
    picture,
    play_on,
    read_log,
    read_story,
)
from tests.campaign.write_mid_action import FIXTURES
from tests.lengths import first_is_quick

FIRST_GAMES = ("risktaker", "risus", "drd", "rise")
LEDGER = re.compile(
    r"[+−]\d|→|\(\d|\[\d|\d (to|against|of) \d|But:"
    r"|\d (Threat|Budget|Strain|HP|FP|energy|damage|dice|die)\b"
)


def ledger_in(journal):
    lines = [x.text for c in read_story(journal, "gm") for s in c.scenes for x in s.lines]
    assert len(lines) > 10
    return sorted({line for line in lines if LEDGER.search(line)})


@pytest.mark.parametrize("game", first_is_quick(*FIRST_GAMES))
def test_sessions_of_earlier_releases_read_as_prose_and_keep_their_log(game):
    for name in (f"0.2.0/{game}-demo", f"{game}-0.1.0"):
        journal = read_campaign(FIXTURES / f"{name}.tableside")
        assert ledger_in(journal) == []
        story = [x.event.text for x in read_log(journal, "gm") if x.event.kind == "story"]
        assert any(map(LEDGER.search, story))


@pytest.mark.parametrize(
    ("game", "text", "prose"),
    [
        (
            "risktaker",
            "Zoë: Wreck what you aimed at (−1 Threat); Heal (Bo −1 Damage); Ice lash. "
            "But: Wear yourself out (+1 Risk Chance).",
            "Zoë wrecked what they aimed at, healed Bo and used “Ice lash”, "
            "but wore themselves out.",
        ),
        ("risktaker", "The round ended badly for Zoë: Draw attention.", "Then Zoë drew attention."),
        ("risktaker", "A wall cracks. The Threat stood at 20.", "A wall cracks."),
        (
            "risus",
            "Vex as Spy beat Zog, 20 to 7. Zog lost 1 die: no dice. Zog fell.",
            "Vex as Spy got the better of Zog. Zog fell.",
        ),
        ("drd", "Odile took 5 Strain and was lost.", "Odile was lost."),
        ("rise", "Pip took 4 damage from poison (13 → 9 HP).", "Pip took a wound from poison."),
    ],
)
def test_an_old_event_gains_a_sentence_and_keeps_its_words(game, text, prose):
    enrich(game, event := {"text": text, "who": "id1"})
    assert (event["text"], event["prose"]) == (text, prose)


def test_an_old_session_has_its_honours_and_its_dice():
    journal = read_campaign(FIXTURES / "risktaker-0.1.0.tableside")
    pages, log = booklet(journal, PARTS, "table"), read_log(journal, "table")
    titles = {award.title for c in pages.chronicle.chapters for _, award in c.honours}
    assert "Heavy hitter" in titles
    for chapter in pages.chronicle.chapters:
        number = re.match(r"Session (\d+)|", chapter.title)[1]
        texts = [
            (x.event.who, x.event.text)
            for x in log
            if str(x.session) == number and x.event.kind == "story"
        ]
        for award in (award for _, award in chapter.honours if award.title == "Heavy hitter"):
            blows = sum(text.count("−1 Threat") for who, text in texts if who == award.who)
            assert award.text == f"removed {blows} Threat"
    _, throws = pages.dice[0]
    rolls = (x.event.text for x in log if x.event.kind == "roll" and x.event.who == throws.who)
    faces = "".join(roll.rpartition(" rolled ")[2] for roll in rolls if "by the app" not in roll)
    assert throws.counts == tuple(faces.count(face) for face in "123456")


def test_the_group_s_words_stand_by_themselves_between_the_game_s_sentences(campaign):
    exposition(campaign)
    exposition(campaign)
    narrate(campaign, "We paid (+4) in 1920.\nIt rained.")
    [chapter] = booklet(campaign.journal, PARTS, "table").chronicle.chapters
    plain, *narrated = chapter.paragraphs
    assert re.fullmatch(r"Nova [^()]+\. Brick [^()]+\.", plain.text)
    assert narrated == [("We paid (+4) in 1920.", True), ("It rained.", True)]


def test_two_short_sentences_about_one_person_become_one():
    told = ["Pip took a wound.", "Pip fell.", "Pip died.", "Guard 2 hit Pip.", "Guard 3 fled."]
    scene = Scene("", 0, 1, [Line("", text, False, False) for text in told])
    [(text, _)] = Chapter("", scene.lines[0], [scene]).paragraphs
    assert text == "Pip took a wound and fell. Pip died. Guard 2 hit Pip. Guard 3 fled."


@pytest.mark.parametrize("game", first_is_quick(*GAMES))
def test_today_s_sessions_read_as_prose(game, path):
    with demo(path, game) as campaign:
        assert ledger_in(play_on(campaign, 400).journal) == []


@pytest.mark.parametrize("game", first_is_quick(*FIRST_GAMES))
def test_old_sessions_of_every_game_earn_honours_that_its_pack_has(game):
    journal = read_campaign(FIXTURES / f"{game}-0.1.0.tableside")
    earned = {tally.honour for x in read_log(journal, "table") for tally in x.event.tallies}
    assert earned
    assert earned <= {honour.id for honour in builtin_pack(journal.game).honours}


def test_the_page_has_the_table_s_pictures_but_not_a_hidden_foe_s(path):
    face, place, lurker = picture("red"), picture("green", "backdrop"), picture("blue")
    with demo(path, "rise") as campaign:
        narrate(campaign, "It begins.")
        give_picture(campaign, face, "characters", campaign.table.characters[0].id)
        give_picture(campaign, place)
        steps = (command.step for command in campaign.game.commands(campaign.table))
        campaign.play(Begin(step=next(s for s in steps if isinstance(s, NameFoe)).but(hidden=True)))
        campaign.play(Answer(text="Lurker"))
        while not any(foe.name == "Lurker" for foe in campaign.table.foes):
            play_on(campaign, 1, meddling=0)
        id = give_picture(campaign, lurker, "foes", campaign.table.foes[-1].id)
        for audience, counts in (("table", [1, 1, 0]), ("gm", [1, 1, 1])):
            page = as_text(campaign.journal, "html", PARTS, "a4", audience)
            assert [
                page.count(base64.b64encode(p).decode()) for p in (face, place, lurker)
            ] == counts
        assert id not in as_text(campaign.journal, "json", PARTS, "a4", "table")


def test_a_moment_starts_a_paragraph_however_short_the_last_was():
    def scene(text, momentous=False):
        return Scene(text, 1, 1, [Line(text, text, narrated=False, secret=False)], momentous)

    scenes = [scene("It rained."), scene("The dam held."), scene("The wall fell.", momentous=True)]
    chapter = Chapter("1", Line("1", "Session 1", narrated=False, secret=False), scenes)
    assert [one.text for one in chapter.paragraphs] == [
        "It rained. The dam held.",
        "The wall fell.",
    ]


def test_the_latest_lines_follow_a_rewording_that_came_after_they_were_last_read(campaign):
    narrate(campaign, "Blurted")
    assert campaign.recent(1, "table", ("narration",))[0].event.text == "Blurted"
    [line] = read_story(campaign.journal, "table")[-1].scenes[-1].lines
    campaign.play(Begin(step=Reword(line=line.key, text="Considered")))
    assert campaign.recent(1, "table", ("narration",))[0].event.text == "Considered"


def test_what_they_faced_has_the_troubles_of_sessions_that_are_over(path):
    with demo(path, "risktaker") as campaign:
        troubles, journal = {trouble.name for trouble in campaign.table.troubles}, campaign.journal
        play_on(campaign, 20, meddling=0)
        campaign.play(Begin(step=SetThreat(path=("threat",), label="Threat")))
        campaign.play(Answer(number=0))
        for _ in range(100):
            if campaign.table.session == 1:
                play_on(campaign, 1, meddling=0)
        assert troubles.isdisjoint(trouble.name for trouble in campaign.table.troubles)
        assert troubles <= {one.name for one in chronicle(journal, journal.line(), "table").foes}


@pytest.mark.parametrize("game", ["risus", "drd", "rise", "open"])
def test_what_they_faced_has_a_foe_that_came_and_went_but_none_that_stayed_hidden(path, game):
    with demo(path, game) as campaign:
        journal, scenes = campaign.journal, shipped_adventure(campaign.game).scenes
        model = next(foe for scene in scenes for foe in scene.foes)
        for name, hidden in (("Pedlar", False), ("Lurker", True)):
            foe = model.but(name=name, hidden=hidden, count=1).model_dump(mode="json")
            campaign.play(Begin(step=BringIn(game=game, foe=foe)))
            at = path_of(campaign.table.foes[-1])
            campaign.play(Begin(step=SetText(path=(*at, "name"), label="the name")))
            campaign.play(Answer(text=f"The {name}"))
            campaign.play(Begin(step=Remove(path=at, label=name)))
        narrate(campaign, "The road is empty again.")
        names = {one.name for one in chronicle(journal, journal.line(), "table").foes}
        assert names - {foe.name for foe in campaign.table.foes} == {"The Pedlar"}


def test_only_sentences_about_someone_are_run_together():
    said = ["That was the end of Vane.", "That was the end of the dam.", "Bo fell.", "Bo rose."]
    scene = Scene("1.0", 1, 1, [Line("", text, narrated=False, secret=False) for text in said])
    [paragraph] = Chapter("", scene.lines[0], [scene]).paragraphs
    assert paragraph.text == f"{said[0]} {said[1]} Bo fell and rose."


def test_the_games_sentences_begin_with_a_capital_and_the_groups_as_they_were_typed():
    assert prose_of(Event(text="skeleton appeared.")) == "Skeleton appeared."
    assert prose_of(Event(text="iRobot appeared.")) == "iRobot appeared."
    assert prose_of(Event(text="we run", kind="narration")) == "we run"
