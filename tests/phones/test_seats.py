"""What a seat may do, and what it may not."""

import io

import pytest
from PIL import Image

from tableside.campaign.errors import CannotSave
from tableside.dice.device import Die, Throw
from tableside.rules.common.by_hand import SetNumber, Toggle
from tableside.rules.common.commands import Narrate
from tableside.rules.common.props.handouts import WriteHandout
from tableside.rules.common.props.notes import WriteNote
from tableside.rules.common.props.timers import StartTimer
from tableside.rules.engine.prompt import Answer, Choose, Roll
from tableside.rules.engine.reducer import Begin

MOVED_ON = {"refusal": "The game has moved on since that question."}
NOT_YOURS = {"refusal": "That question is someone else's."}


def to_exposition(table):
    """Nova is asked for 1D6, with words invited."""
    nova = table.seat("Nova")
    while not isinstance(prompt := table.campaign.prompt, Roll):
        assert nova.answer(picks=[prompt.options[0].id]) == {}
    return nova


def to_influence(table):
    nova = table.seat("Nova")
    assert nova.send("edit", step=nova.edits("Budget")["change"], number="6") == {}
    assert nova.answer(picks=["influence"]) == {}
    return nova


def command(gm, words):
    found = next(one for one in gm.state("commands")["commands"] if words in one["label"])
    return gm.send("begin", step=found["step"])


def test_a_character_is_one_phones_until_it_or_the_table_lets_go(table):
    nova, other = table.seat("Nova"), table.scan().join()
    assert other.state()["taken"] == [nova.id]
    assert other.send("sit", character=nova.id) == {"refusal": "Another phone has Nova."}
    assert "own seat first" in nova.send("sit", character=table.id_of("Brick"))["refusal"]
    assert nova.send("stand") == {}
    assert other.sit("Nova").state()["seat"] == nova.id
    table.does(table.host.send_away, table.host.pairings.phone(other.key))
    assert nova.sit("Nova").state()["form"]


def test_only_the_seat_that_is_asked_can_answer(table):
    nova, brick, nobody = table.seat("Nova"), table.seat("Brick"), table.scan().join()
    head = table.head
    assert brick.state()["form"] is None
    assert brick.state()["prompt"]["title"] == nova.state()["form"]["prompt"]["title"]
    for other in (brick, nobody):
        assert other.answer(picks=[brick.id]) == NOT_YOURS
        assert other.send("roll") == NOT_YOURS
        for do in ("undo", "redo", "drop", "take_back", "use_offer", "film"):
            assert other.send(do)["refusal"]
    assert table.head == head
    assert nova.answer(picks=[brick.id]) == {}
    assert table.head != head


def test_an_answer_counts_once_however_it_comes_again(table):
    nova = to_exposition(table)
    sent = nova.move("answer", dice="4")
    assert nova.json("move", sent) == nova.json("move", sent) == {}
    assert nova.json("move", sent | {"id": "a second tap"}) == MOVED_ON
    assert table.campaign.table.character(nova.id).budget == 4
    assert "Nova rolled 4 (typed on a phone)." in table.log


def test_an_answer_that_loses_a_race_with_the_keyboard_is_dropped(table):
    nova = to_exposition(table)
    sent = nova.move("answer", dice="4")
    table.play(Answer(side_action="idea"))
    assert nova.json("move", sent) == MOVED_ON


def test_a_move_from_before_a_restart_answers_nothing_after_it(table):
    nova = table.seat("Nova")
    late = nova.move("answer", picks=[table.id_of("Brick")])
    table.stop()
    table.start()
    assert nova.state()["seat"] == nova.id
    assert nova.last["question"].partition(".")[2] == late["question"].partition(".")[2]
    assert nova.json("move", late) == MOVED_ON


@pytest.mark.parametrize(
    ("dice", "why"), [("7", "A D6 has no 7"), ("35", "That is 2 dice"), ("x", "“x” is not part")]
)
def test_faulty_dice_are_refused_in_the_keyboards_words(table, dice, why):
    assert to_exposition(table).answer(dice=dice)["refusal"].startswith(why)


def test_the_app_rolls_when_asked_and_the_log_says_so(table):
    assert to_exposition(table).send("roll", text="We talk.") == {}
    assert "We talk." in table.log
    assert [line for line in table.log if line.endswith("(rolled by the app).")]


def test_odds_follow_the_ticks_and_the_table_sees_them_too(table):
    nova = to_influence(table)
    first, second, *_ = (o["id"] for o in nova.state()["form"]["prompt"]["options"])

    def working(*picks):
        asking = {"question": nova.last["question"], "filled": {"picks": picks}}
        return nova.json("preview", asking)["form"]["working"]

    one, two = working(first), working(first, second)
    assert one["odds"] != two["odds"]
    assert sum(chance["chance"]["share"] for chance in two["odds"]["chances"]) == pytest.approx(1)
    assert table.controller.draft.ticks == (first, second)
    table.play(Begin(step=Toggle(path=("show_odds",), label="odds")))
    nova.state()
    assert working(first)["odds"] is None
    assert b"percent" not in nova.fetch("state")[1]


def test_a_seat_takes_back_its_own_last_answer_and_no_other(table):
    nova, brick = to_exposition(table), table.seat("Brick")
    nova.answer(dice="4")
    assert brick.send("take_back") == {"refusal": "The last answer was not yours."}
    back = nova.move("take_back")
    assert nova.json("move", back) == {}
    assert nova.json("move", back | {"id": "a second tap"}) == MOVED_ON
    assert nova.answer(dice="5") == {}
    assert brick.answer(picks=[nova.id]) == {}
    assert not nova.state()["may_take_back"]
    assert table.campaign.table.character(nova.id).budget == 5


def test_a_change_to_a_sheet_holds_nobody_up_and_is_taken_back_whole(table):
    brick, asked = table.seat("Brick"), table.campaign.prompt.title
    head, change = table.head, brick.edits("Player")["change"]
    assert brick.send("begin", step=change)["form"]["prompt"]["kind"] == "Text"
    assert brick.send("edit", step=change, text="x" * 4001)["refusal"].startswith("That is 4001")
    assert table.head == head
    assert brick.send("edit", step=change, text="<b>Sam</b>") == {}
    assert table.campaign.table.character(brick.id).player == "<b>Sam</b>"
    assert table.campaign.prompt.title == asked
    assert brick.send("take_back") == {}
    assert table.head == head


def test_a_nudge_that_is_sent_again_is_made_once(table):
    brick = table.seat("Brick")
    more = brick.move("begin", step=brick.edits("Budget")["more"])
    for sent in (more, more, more | {"id": "another tap"}):
        assert brick.json("move", sent) == {}
    assert table.campaign.table.character(brick.id).budget == 2


def test_a_seat_cannot_change_another_sheet_even_with_its_handle(table):
    nova, brick, gm = table.seat("Nova"), table.seat("Brick"), table.scan("gm").join()
    handles = [*filter(None, nova.edits("Budget").values())]
    handles += [one["step"] for one in gm.state("commands")["commands"] if "Brick" not in str(one)]
    head = table.head
    assert [sheet["title"] for sheet in brick.state("sheets")["sheets"]] == ["Brick"]
    assert brick.state("commands")["commands"] == []
    for handle in handles:
        assert brick.send("begin", step=handle)["refusal"]
        assert brick.send("edit", step=handle, number="9")["refusal"]
        assert brick.json("preview", {"step": handle})["refusal"]
    assert table.head == head


def test_a_change_begun_at_the_keyboard_is_no_seats_to_finish(table):
    brick = table.seat("Brick")
    table.play(Begin(step=SetNumber(path=("characters", "id3", "budget"), label="Budget")))
    assert brick.answer(number="9") == NOT_YOURS


def test_with_no_gm_the_tables_question_is_any_seats(table):
    brick, gm, nobody = table.seat("Brick"), table.scan("gm").join(), table.scan().join()
    assert command(gm, "End the session") == {}
    while table.campaign.prompt.who:
        table.play(Answer(picks=getattr(table.campaign.prompt, "chosen", ())))
    assert nobody.answer() == NOT_YOURS
    assert brick.state()["form"]["prompt"]["title"] == table.campaign.prompt.title


@pytest.mark.parametrize("game", ["risus", "drd", "rise"])
def test_with_a_gm_it_is_the_gms(open_table, game):
    table = open_table(game)
    seats = [table.seat(one.name) for one in table.campaign.table.characters]
    gm = table.scan("gm").join()
    assert command(gm, "another seat")["form"]
    while table.campaign.prompt.who:
        assert gm.send("drop") == {}
    assert [seat.answer() for seat in seats] == [NOT_YOURS] * len(seats)
    assert gm.state()["form"]


def test_narration_from_a_phone_leaves_the_keyboards_own_alone(table):
    brick = table.seat("Brick")
    table.play(Begin(step=Narrate()))
    table.does(table.keyboard.write, "Half a thought")
    assert brick.send("edit", step="narrate", text="The dam groans.") == {}
    assert table.controller.draft.text == "Half a thought"
    lines = brick.state("story")["story"]["chapters"][-1]["lines"]
    assert lines[-1] == {"text": "The dam groans.", "narrated": True}


def test_words_typed_at_the_keyboard_go_along_with_a_phones_answer(table):
    nova = to_exposition(table)
    table.does(table.keyboard.write, "They meet on the roof.")
    nova.answer(dice="3", text="It rains.")
    assert "They meet on the roof.\n\nIt rains." in table.log


def test_a_doubted_throw_is_confirmed_from_the_seat(table):
    nova = to_influence(table)
    nova.answer(picks=[table.campaign.prompt.options[0].id])
    while isinstance(table.campaign.prompt, Choose):
        nova.answer(picks=table.campaign.prompt.chosen)
    throw = Throw((Die(3), Die(5)), "camera", doubt="A die is tilted.")
    request = table.controller.intake.request
    table.does(lambda: table.keyboard.thrown(throw, request, out_of_sight=False))
    form = nova.state()["form"]
    assert (form["doubt"], form["guess"]) == ("A die is tilted.", [3, 5])
    nova.answer(dice="3 5")
    assert "Nova rolled 3 and 5 (read by the camera)." in table.log
    assert table.campaign.last_move.source == "camera"


def test_a_photo_becomes_the_seats_own_portrait(table):
    brick, nobody, photo = table.seat("Brick"), table.scan().join(), io.BytesIO()
    Image.new("RGB", (768, 1024), "teal").save(photo, "JPEG")
    assert nobody.json("portrait", photo.getvalue())["refusal"]
    assert brick.json("portrait", photo.getvalue()) == {}
    faces = {one["name"]: one["face"]["picture"] for one in nobody.state()["view"]["panels"]}
    assert [name for name, picture in faces.items() if picture] == ["Brick"]
    assert Image.open(io.BytesIO(nobody.fetch(f"pictures/{faces['Brick']}")[1])).size == (512, 512)
    assert "damaged" in brick.json("portrait", photo.getvalue()[:2000])["refusal"]


def test_the_pause_stops_the_phones_and_keeps_nothing_of_who_called_it(open_table, data_home):
    table = open_table("rise")
    one, other = (table.seat(hero.name) for hero in table.campaign.table.characters[:2])
    gm = table.scan("gm").join()
    table.does(table.campaign.backups.wait)

    def stored():
        files = {path: path.read_bytes() for path in data_home.rglob("*") if path.is_file()}
        return files, {id: list(kept) for id, kept in table.host._replies.items()}

    before = stored()
    assert one.send("pause", question="") == {}
    assert stored() == before
    seen, seen_by_other = one.state(), other.state()
    assert seen["pause"] == {"lines": "", "veils": ""}
    assert {key for key in seen if seen[key] != seen_by_other[key]} <= {"seat", "form"}
    assert gm.answer() == one.send("begin", step="narrate") == {"refusal": "The game is paused."}
    assert other.send("carry_on")["refusal"]
    assert gm.send("carry_on") == {}
    assert one.state()["pause"] is None


def test_a_move_that_cannot_be_saved_says_so_on_the_phone_and_the_computer(table, monkeypatch):
    def full(*_):
        raise CannotSave("The disk is full.")

    nova = table.seat("Nova")
    monkeypatch.setattr(table.campaign, "play_all", full)
    assert "could not be saved" in nova.answer(picks=[table.id_of("Brick")])["refusal"]
    assert len(table.unsaved) == 1


def test_seats_belong_to_their_campaign(table):
    nova, gm = table.seat("Nova"), table.scan("gm").join()
    table.open("rise")
    assert nova.state()["seat"] == ""
    assert gm.state() == {
        "closed": "This phone is not the GM's screen for the campaign that is open."
    }
    assert gm.send("undo", question="")["refusal"]
    table.open(None)
    assert nova.state() == {"closed": "No campaign is open on the computer."}


def test_a_waiting_page_hears_of_a_key_at_once(open_table):
    table = open_table(waiting=25)
    brick = table.seat("Brick")
    brick.state()
    brick.start(f"state?since={brick.tag}")
    table.play(Answer(picks=(brick.id,)))
    status, content = brick.finish()
    assert status == 200
    assert table.campaign.prompt.title.encode() in content


def test_a_free_roll_is_the_seats_own_and_play_returns_to_where_it_was(open_table):
    table = open_table("rise")
    sable, pip, asked = table.seat("Sable"), table.seat("Pip"), table.campaign.prompt.title
    assert sable.send("begin", step="free_roll")["form"]["prompt"]["side_actions"] == []
    assert sable.send("edit", step="free_roll", text="d6", side_action="secret")["refusal"]
    assert sable.send("edit", step="free_roll", text="2d")["refusal"]
    assert table.campaign.prompt.title == asked
    assert sable.send("edit", step="free_roll", text="2d6+3") == {}
    assert pip.answer(dice="66") == NOT_YOURS
    assert sable.answer(dice="2 5") == {}
    assert pip.state()["working"]["headline"] == "10"
    assert sable.answer() == {}
    assert table.campaign.prompt.title == asked


def test_a_handout_reaches_the_seats_once_it_is_shown_and_a_secret_note_never(open_table):
    table = open_table("rise")
    sable, gm = table.seat("Sable"), table.scan("gm").join()
    for step, words in (
        (WriteNote(secret=True), ("Old Maud", "She did it")),
        (WriteHandout(), ("A letter", "Come alone")),
    ):
        table.play(Begin(step=step))
        for text in words:
            assert gm.answer(text=text) == {}
            sable.state("story")
    assert sable.last["prompt"]["handout"]["text"] == "Come alone"
    assert gm.answer() == {}
    assert [one["name"] for one in sable.state("story")["story"]["handouts"]] == ["A letter"]
    assert b"Maud" not in sable.received


def test_a_running_timer_is_news_every_second(table):
    nova, now = table.seat("Nova"), [0]
    table.controller.timers._clock, table.controller.timers._at = lambda: now[0], 0
    table.play(Begin(step=StartTimer()))
    while table.campaign.state.step.interjects:
        table.play(table.controller.draft.answer())
    first = nova.state()["view"]["cards"][-1]["countdown"]["left"]
    now[0] += 2
    assert nova.state(since=nova.tag)["view"]["cards"][-1]["countdown"]["left"] == first - 2


@pytest.mark.parametrize(("game", "may"), [("risktaker", True), ("rise", False)])
def test_a_seat_is_offered_to_end_a_pause_only_where_there_is_no_gm(open_table, game, may):
    table = open_table(game)
    assert table.seat(table.campaign.table.characters[0].name).state()["may_carry_on"] == may


def test_with_no_campaign_open_a_seat_may_join_and_the_gm_is_told_to_open_it(table):
    table.open(None)
    assert "closed" in table.scan().join().state()
    refused = table.scan("gm").json("join", {"key": "a" * 32})
    assert refused == {"refusal": "Open the campaign on the computer first."}


def test_a_phone_is_listed_by_its_make(table):
    browser = {"User-Agent": "Mozilla/5.0 (Linux; Android 15) Mobile"}
    assert table.scan().status("join", {"key": "a" * 32}, **browser) == 200
    table.scan().join()
    assert [phone.make for phone in table.host.pairings.phones] == ["Android", "phone"]


def test_the_story_comes_in_chapters_with_their_titles(table):
    nova = to_exposition(table)
    nova.answer(dice="4")
    assert nova.state("story")["story"]["chapters"][-1]["title"].startswith("Session 1")
