"""The keyboard and the phones, when they get in each other's way."""

import random
from contextlib import closing
from dataclasses import replace
from hashlib import blake2b

import pytest

from tableside.campaign.errors import CannotSave
from tableside.campaign.file import recording
from tableside.campaign.file.campaign import Campaign, read_campaign
from tableside.campaign.file.live_file import LiveFile
from tableside.campaign.file.places import free_path
from tableside.campaign.preparation.adventure import shipped_adventure
from tableside.dice.device import Die, Throw
from tableside.play import controller
from tableside.play.controller import Controller
from tableside.play.drafts.roll import RollDraft
from tableside.play.filled import Filled
from tableside.play.keyboard import Keyboard
from tableside.play.prepared.scenes import PreparedScenes
from tableside.play.remote import Remote
from tableside.play.roles import GM, SHARED, seat
from tableside.rules.common.by_hand import SetText
from tableside.rules.common.commands import Narrate
from tableside.rules.common.free_roll.steps import FreeRoll
from tableside.rules.engine.prompt import ROLLER, Answer, Roll, Text, Total
from tableside.rules.engine.secrecy import as_seen
from tableside.rules.games.drd.attempt import Maintained
from tableside.rules.games.drd.characters.legendary_acts import TellAct
from tableside.rules.games.rise.basics.attempt import trying
from tableside.rules.games.rise.skill_tests.calling import SkillTest
from tableside.rules.games.rise.table import Affliction, Fight, Place
from tableside.rules.games.risktaker.troubles.edits import NameNewThreat
from tableside.rules.games.risus.characters.creation import Build
from tests.campaign.campaigns import demo, read_log
from tests.flushing import without_flush
from tests.rules.playing import Playing
from tests.rules.random_play import random_answer

NOTES = SetText(path=("gm_notes",), label="the notes", prose=True)


class Table:
    """`keyboard` is the shared screen, and `gm` the GM's phone. The clock stands still."""

    def __init__(self, game, **changes):
        with without_flush():
            self._sit_at(demo(free_path(game), game, **changes))

    def _sit_at(self, campaign):
        self.campaign, self.play = campaign, Controller(campaign, clock=lambda: 0)
        self.keyboard = Keyboard(self.play, SHARED, pytest.fail)
        self.gm = Remote(self.play, GM, pytest.fail)

    def restart(self):
        self.play.close()
        with without_flush():
            self._sit_at(Campaign.open(self.campaign.path))

    def seat(self, name):
        id = next(one.id for one in self.campaign.table.characters if one.name == name)
        return Remote(self.play, seat(id), pytest.fail)

    def command(self, label):
        return next(one.step for one in self.gm.game_commands() if one.label.startswith(label))

    def answer(self, **fields):
        assert self.keyboard.send(Answer(**fields), self.play.question), self.keyboard.refusal

    def pick(self, label):
        self.answer(picks=(next(o.id for o in self.campaign.prompt.options if label in o.label),))

    def press(self, *keys):
        assert all(map(self.keyboard.press, keys))

    @property
    def log(self):
        return [one.event.text for one in read_log(self.campaign.journal, "gm")]


@pytest.fixture
def sit():
    tables = []
    yield lambda game, **changes: tables.append(Table(game, **changes)) or tables[-1]
    tables[0].play.close()


def edits(phone, label):
    sheet = next(one for one in phone.sight.sheets() if one.id == phone.role.character)
    return next(e.edits for s in sheet.sections for e in s.entries if e.label == label)


def fill_in(phone, **filled):
    assert phone.fill_in(Filled(**filled), phone.question), phone.refusal


def to_exposition(table):
    while not isinstance(prompt := table.campaign.prompt, Roll):
        table.answer(picks=(prompt.options[0].id,))
    return table.seat("Nova")


def to_a_hit(table):
    """Bram's card, in DRD."""
    assert table.keyboard.begin(table.command("Attack"))
    for label in ("Bram", "Slag Hound", "Physical"):
        table.pick(label)
    table.answer()
    table.answer(faces=(4, 4))
    return table.seat("Bram")


# Words


def test_the_keyboards_words_come_back_when_the_answer_that_took_them_is_taken_back(sit):
    nova = to_exposition(table := sit("risktaker"))
    table.keyboard.write("They meet on the roof.")
    fill_in(nova, dice="3", text="It rains.")
    assert nova.take_back(nova.question)
    assert table.play.draft.text == "They meet on the roof."


@pytest.mark.parametrize("doubt", ["", "It is cocked."])
def test_a_phones_words_go_along_with_the_throw_that_it_takes(sit, doubt):
    nova = to_exposition(table := sit("risktaker"))
    throw = Throw((Die(4, 6),), "camera", doubt=doubt)
    table.keyboard.thrown(throw, table.play.intake.request, out_of_sight=False)
    assert nova.use_offer(Filled(text="It rains."), nova.question)
    assert table.log.count("It rains.") == 1
    assert nova.form().guess == (4,) if doubt else not nova.form()


def test_words_stay_when_a_phone_rewords_their_question(sit):
    nova = to_exposition(table := sit("risktaker"))
    title = table.campaign.prompt.title
    table.keyboard.write("They meet on the roof.")
    assert nova.edit(edits(nova, "Name").change, Filled(text="Supernova"))
    assert table.campaign.prompt.title != title
    assert table.play.draft.text == "They meet on the roof."
    assert nova.take_back(nova.question)
    assert table.play.draft.text == "They meet on the roof."


def test_and_when_it_changes_the_very_note_that_is_being_written(sit):
    nova = (table := sit("risktaker")).seat("Nova")
    describing = edits(nova, "Description").change
    assert table.keyboard.begin(describing)
    table.keyboard.write("Tall, and scorched.")
    assert nova.edit(describing, Filled(text="Short."))
    assert table.play.draft.text == "Tall, and scorched."


def test_narration_typed_at_the_keyboard_comes_back_when_a_phone_takes_it_back(sit):
    table = sit("rise")
    assert table.keyboard.narrate()
    table.answer(text="The bridge sways.")
    assert table.gm.take_back(table.gm.question)
    assert table.play.draft.text == "The bridge sways."


def test_words_on_a_card_that_gives_way_go_into_the_story(sit):
    table = sit("risktaker")
    assert table.keyboard.begin(edits(table.seat("Nova"), "Budget").more)
    table.pick("Influence")
    table.answer(picks=(table.campaign.prompt.options[0].id,))
    table.answer(faces=(6, 6))
    table.keyboard.write("The wall holds.")
    assert table.keyboard.begin(edits(table.seat("Brick"), "Budget").more)
    assert (table.play.draft.text, "The wall holds." in table.log) == ("The wall holds.", False)
    assert table.keyboard.begin(table.command("End the session"))
    assert table.log.count("The wall holds.") == 1


def test_words_beside_a_die_are_kept_after_esc_as_the_notice_says(sit):
    to_exposition(table := sit("risktaker"))
    table.keyboard.write("They meet on the roof.")
    assert table.keyboard.back()
    assert "is kept" in table.keyboard.notice
    to_exposition(table)
    assert table.play.draft.text == "They meet on the roof."


def test_a_phone_does_not_take_back_what_was_prepared_unseen(sit):
    table = sit("rise")
    scenes = PreparedScenes(table.keyboard, table.play)
    assert scenes.load(shipped_adventure(table.campaign.game))
    assert not table.gm.take_back(table.gm.question)
    assert table.gm.refusal == controller.ONLY_UNDO
    assert scenes.statuses


# Going back


def to_rolled(table):
    """Sable's test, whose dice the keyboard has just given."""
    sable = table.seat("Sable")
    test = SkillTest(attempts=trying([sable.role.character], "melee"), tn=10)
    assert table.keyboard.begin(test)
    table.answer(faces=(1, 2, 4))
    return table.seat("Pip")


@pytest.mark.parametrize("who", ["keyboard", "gm"])
def test_going_back_leaves_what_a_phone_has_changed_since(sit, who):
    pip = to_rolled(table := sit("rise"))
    assert pip.edit(edits(pip, "Name").change, Filled(text="Pippa"))
    assert pip.begin(edits(pip, "Feat Points").more)
    assert pip.edit(pip.narration(), Filled(text="Pip whistles."))
    changed = table.campaign.table.character(pip.role.character)
    assert table.keyboard.snapshot().can_correct
    assert table.keyboard.back() if who == "keyboard" else table.gm.take_back(table.gm.question)
    assert table.play.draft.typed.replace(" ", "") == "124"
    assert table.keyboard.back()
    assert table.campaign.state.step.kind == "rise.WhatNext"
    assert table.campaign.table.character(pip.role.character) == changed
    [*_, chapter], _ = pip.sight.latest_story(1)
    assert [line.text for line in chapter.paragraphs].count("Pip whistles.") == 1
    assert pip.take_back(pip.question)
    assert "Pip whistles." not in table.log


def test_and_so_it_does_after_a_restart(sit):
    pip = to_rolled(table := sit("rise"))
    assert pip.edit(edits(pip, "Name").change, Filled(text="Pippa"))
    assert pip.edit(pip.narration(), Filled(text="Pip whistles."))
    table.restart()
    assert table.keyboard.snapshot().can_correct
    assert table.keyboard.back()
    assert table.play.draft.typed == "1 2 4"
    table.restart()
    pip = table.seat("Pippa")
    assert "Pip whistles." in table.log
    assert pip.take_back(pip.question)
    assert "Pip whistles." not in table.log
    assert isinstance(table.campaign.prompt, Roll)


def going_back(table):
    pip = to_rolled(table)
    assert pip.edit(edits(pip, "Name").change, Filled(text="Pippa"))
    assert pip.edit(pip.narration(), Filled(text="Pip whistles."))
    return table.keyboard, Keyboard.back


def editing(table):
    pip = table.seat("Pip")
    return pip, lambda pip: pip.edit(edits(pip, "Name").change, Filled(text="Pippa"))


def rolling_out_of_turn(table):
    phone, _ = to_initiative(table)
    return phone, lambda phone: phone.fill_in(Filled(dice="456"), phone.question)


def leaving_words_on_a_card(table):
    assert table.keyboard.begin(edits(table.seat("Nova"), "Budget").more)
    table.pick("Influence")
    table.answer(picks=(table.campaign.prompt.options[0].id,))
    table.answer(faces=(6, 6))
    table.keyboard.write("The wall holds.")
    return table.keyboard, lambda keyboard: keyboard.begin(table.command("End the session"))


SEVERAL_MOVES = [
    ("rise", going_back),
    ("rise", editing),
    ("rise", rolling_out_of_turn),
    ("risktaker", leaving_words_on_a_card),
]


@pytest.mark.parametrize(("game", "prepare"), SEVERAL_MOVES)
def test_no_kill_can_part_the_moves_of_one_key_or_tap(sit, monkeypatch, game, prepare):
    client, act = prepare(table := sit(game))
    commit, stored, head = LiveFile.commit, [], table.campaign.head

    def watched(file, changes):
        stamp = commit(file, changes)
        with closing(read_campaign(table.campaign.path)) as journal:
            stored.append(journal.line())
        return stamp

    monkeypatch.setattr(LiveFile, "commit", watched)
    assert act(client)
    assert table.campaign.head > head + 1
    assert stored == [table.campaign.journal.line()]


@pytest.mark.parametrize(("game", "prepare"), SEVERAL_MOVES)
def test_a_full_disk_leaves_no_trace_of_any_of_them(sit, monkeypatch, game, prepare):
    client, act = prepare(table := sit(game))
    monkeypatch.setattr(recording, "KEY_SHARE", 10**6)  # so that each is a key for the next
    before, failed = (table.campaign.state, table.log, table.play.draft.text), []

    def full(*_):
        raise CannotSave("The disk is full.")

    with monkeypatch.context() as disk:
        disk.setattr(LiveFile, "commit", full)
        disk.setattr(client, "_not_saved", failed.append)
        assert not act(client)
    assert failed
    assert (table.campaign.state, table.log, table.play.draft.text) == before
    assert table.keyboard.begin(NOTES)
    monkeypatch.setattr(recording, "KEY_SHARE", 0)
    table.answer(text="The troll lies.")
    state = table.campaign.state
    table.restart()
    assert table.campaign.state == state


def test_a_key_does_not_read_back_the_move_that_it_has_made(sit, monkeypatch):
    table = sit("rise")
    monkeypatch.setattr(table.campaign.journal, "move", lambda _: pytest.fail("It was read."))
    to_rolled(table)
    assert table.keyboard.snapshot().can_correct


def test_it_stops_at_a_phones_change_that_rests_on_the_move_before(sit):
    pip = (table := sit("rise")).seat("Pip")
    assert table.keyboard.begin(edits(pip, "Feat Points").more)
    assert pip.edit(edits(pip, "Feat Points").change, Filled(number="20"))
    head = table.campaign.head
    table.keyboard.back()
    assert (table.campaign.head, table.keyboard.notice) == (head, controller.RESTS_ON_IT)
    assert not table.gm.take_back(table.gm.question)
    assert table.keyboard.undo()
    assert table.campaign.head < head


def test_going_back_through_any_other_change_says_so(sit):
    pip = (table := sit("rise")).seat("Pip")
    assert table.keyboard.begin(edits(pip, "Feat Points").more)
    name = table.campaign.undo_name
    assert table.keyboard.back()
    assert table.keyboard.notice == f"Undid: {name}"


def test_what_the_gms_phone_calls_for_is_gone_back_through(sit):
    table = to_a_turn(sit)
    turn = table.campaign.prompt.who
    assert table.gm.begin(table.command("End the turn"), "End the turn")
    assert table.campaign.prompt.who != turn
    assert table.keyboard.back()
    assert table.campaign.prompt.who == turn


# Numbers and dice


def test_typed_numbers_outlast_a_side_action_and_a_phones_change_to_another_row(sit):
    table = sit("drd")
    assert table.keyboard.begin(table.command("Restock"))
    table.press("7")
    assert table.keyboard.side_action("more")
    bram = table.seat("Bram")
    assert bram.begin(edits(bram, "Vials").more)
    assert table.keyboard.confirm()
    assert table.campaign.table.characters[0].vials == 7


def to_a_test(sit):
    sable = (table := sit("rise")).seat("Sable")
    assert table.keyboard.begin(SkillTest(attempts=trying([sable.role.character], "melee"), tn=10))
    return table


@pytest.mark.parametrize("taken_back", [False, True])
def test_advantage_wants_only_the_die_that_it_adds(sit, taken_back):
    table = to_a_test(sit)
    table.press("1", "2", "4")
    if taken_back:
        assert table.keyboard.confirm()
        assert table.keyboard.back()
    assert table.keyboard.side_action("advantage")
    assert not table.play.draft.takes_letter("D")
    table.press("6")
    assert table.keyboard.confirm()
    assert "Sable rolled 1, 2, 4 and 6 (typed)." in table.log


def test_dice_that_are_now_too_many_are_refused_or_typed_over(sit):
    table = to_a_test(sit)
    table.answer(side_action="advantage")
    table.press("1", "2", "4", "6")
    table.answer(side_action="disadvantage")
    assert not table.keyboard.confirm()
    assert table.keyboard.refusal.startswith("That is 4 dice.")
    table.press("3", "3", "5")
    assert table.keyboard.confirm()
    assert "Sable rolled 3, 3 and 5 (typed)." in table.log


@pytest.mark.parametrize("given", [True, False])
def test_typed_dice_wait_while_a_modifier_is_asked_for(sit, given):
    table = to_a_test(sit)
    table.press("1", "2", "4")
    assert table.keyboard.side_action("modifier")
    table.answer(number=2) if given else table.keyboard.back()
    assert table.play.draft.read.faces == (1, 2, 4)


def test_but_not_for_another_test_once_that_one_is_undone(sit):
    table = to_a_test(sit)
    test = table.campaign.state.step
    table.press("1", "2", "4")
    assert table.keyboard.side_action("modifier")
    assert table.keyboard.undo()
    assert table.keyboard.begin(test)
    assert not table.play.draft.typed


@pytest.mark.parametrize(
    ("typed", "sides", "faces"),
    [("1", 20, (1, 2)), ("=7", 6, (2,)), ("3+4", 6, (2,)), ("1", 8, (2,))],
)
def test_what_was_typed_never_changes_its_meaning_with_the_dice(typed, sides, faces):
    asked = Roll(title="Roll", count=2, sides=20 if sides == 20 else 6, total=Total(2, 40))
    draft = RollDraft(asked)
    assert all(map(draft.press, typed))
    draft.follow(replace(asked, count=3, sides=sides))
    draft.press("2")
    assert draft.read == Answer(faces=faces)


@pytest.mark.parametrize(("game", "roller"), [("rise", "The GM"), ("risktaker", "The table")])
def test_the_log_and_the_card_agree_on_who_rolled_for_nobody(sit, game, roller):
    table = sit(game)
    assert table.keyboard.begin(FreeRoll())
    table.answer(text="2d6")
    table.answer(faces=(3, 4))
    assert table.campaign.prompt.title == f"{roller} rolled 2d6"
    assert f"{roller} rolled 3 and 4 (typed)." in table.log


@pytest.mark.parametrize("key", ["R", "-"])
def test_a_key_meant_for_dice_that_a_phone_has_just_given_is_ignored(sit, key):
    table = sit("rise")
    sable = table.seat("Sable")
    assert sable.edit(sable.standing_offers["free_roll"], Filled(text="d6 + d8"))
    fill_in(sable, dice="3")
    assert table.keyboard.ignores(key)


def test_a_phones_dice_are_for_one_roll_whatever_the_gm_does_to_its_terms(sit):
    sable = (table := sit("rise")).seat("Sable")
    assert sable.edit(edits(sable, "Feat Points").change, Filled(number="9"))
    assert table.keyboard.begin(SkillTest(attempts=trying([sable.role.character], "melee"), tn=20))
    purpose = sable.form().purpose
    table.answer(side_action="advantage")
    table.answer(side_action="modifier")
    table.answer(number=2)
    assert sable.form().purpose == purpose
    table.answer(faces=(1, 2, 3, 4))
    table.pick("Reroll")
    assert sable.form().prompt.count == 4
    assert sable.form().purpose != purpose


def to_initiative(table):
    """The keyboard has picked the last of the heroes to roll."""
    assert table.keyboard.begin(table.command("Initiative"))
    while not isinstance(prompt := table.campaign.prompt, Roll):
        table.answer(picks=prompt.chosen)
    _, second, *_, last = table.campaign.table.characters
    table.answer(side_action=ROLLER, picks=(last.id,))
    return table.seat(second.name), last


def test_a_seat_that_rolls_out_of_turn_leaves_the_keyboards_roller_and_dice(sit):
    phone, roller = to_initiative(table := sit("rise"))
    head = table.campaign.head
    table.press("1", "2")
    fill_in(phone, dice="456")
    assert phone.take_back(phone.question)
    assert table.campaign.head == head
    fill_in(phone, dice="556")
    assert not table.keyboard.ignores("4")
    table.press("4")
    assert table.keyboard.confirm()
    assert f"{roller.name} rolled 1, 2 and 4 (typed)." in table.log


def test_nor_does_it_lose_the_throw_that_was_in_the_air(sit):
    phone, roller = to_initiative(table := sit("rise"))
    request = table.play.intake.request
    fill_in(phone, dice="456")
    table.keyboard.thrown(Throw((Die(1), Die(2), Die(4)), "tray"), request, out_of_sight=False)
    assert table.keyboard.use_offer(table.play.question)
    assert f"{roller.name} rolled 1, 2 and 4 (from the tray)." in table.log


# The shared screen's cover


def test_a_seats_narration_does_not_cover_the_secret_that_is_being_typed(sit):
    table = sit("rise")
    assert table.keyboard.begin(NOTES)
    table.keyboard.write("The troll")
    pip = table.seat("Pip")
    assert pip.edit(Narrate(), Filled(text="Pip whistles."))
    assert pip.take_back(pip.question)
    table.keyboard.write("The troll lies.")
    assert table.keyboard.confirm()
    assert table.campaign.table.gm_notes == "The troll lies."


def test_a_secret_that_the_gms_phone_goes_on_to_is_covered(sit):
    table = sit("rise")
    assert table.keyboard.begin(table.command("Bring in a hidden foe"))
    assert not table.keyboard.sight.covered
    fill_in(table.gm, text="Assassin")
    assert "Assassin" in table.campaign.prompt.title
    assert "Assassin" not in repr(table.keyboard.snapshot().prompt)
    table.keyboard.sight.uncover()
    assert "Assassin" in table.keyboard.snapshot().prompt.title


def test_a_secret_field_that_holds_unsent_words_is_not_blank(sit):
    table = sit("rise")
    assert table.keyboard.begin(NOTES)
    table.keyboard.write("The troll lies.")
    assert table.keyboard.back()
    assert table.keyboard.begin(NOTES)
    assert table.play.draft.text == "The troll lies."
    assert table.keyboard.snapshot().covered


def test_a_blank_secret_that_was_waiting_comes_back_covered(sit):
    table = sit("rise")
    assert table.gm.begin(NOTES)
    assert table.keyboard.narrate()
    table.answer(text="Dusk.")
    assert table.keyboard.snapshot().covered


# What is the GM's


def test_a_seat_does_not_take_back_the_gms_overruling(sit):
    bram = to_a_hit(table := sit("drd"))
    assert bram.may_take_back
    table.answer(side_action="overrule")
    assert not bram.take_back(bram.question)


def test_a_seat_does_not_decide_that_an_enemy_is_defeated(sit):
    bram = to_a_hit(table := sit("drd"))
    assert bram.form().prompt.side_actions == ()
    assert not bram.fill_in(Filled(side_action="defeat"), bram.question)
    assert bram.refusal == "That is for the GM."
    fill_in(table.gm, side_action="defeat")


def test_a_seat_neither_hides_nor_hands_on_a_free_roll_that_was_begun_for_it(sit):
    table = sit("rise")
    sable = table.seat("Sable")
    assert table.keyboard.begin(FreeRoll(who=sable.role.character))
    assert sable.form().prompt.side_actions == ()


def test_a_seats_own_question_is_still_its_own_after_undo_and_redo(sit):
    table = sit("risktaker")
    brick = table.seat("Brick")
    assert brick.begin(edits(brick, "Budget").change)
    assert table.keyboard.undo()
    assert table.keyboard.redo()
    assert brick.form()
    assert table.keyboard.undo()
    assert table.keyboard.begin(edits(table.seat("Nova"), "Budget").change)
    assert not brick.form()


def test_only_the_latest_moves_are_remembered_as_a_seats(sit, monkeypatch):
    monkeypatch.setattr(controller, "REMEMBERED", 3)
    table = sit("risktaker")
    brick = table.seat("Brick")
    for _ in range(6):
        assert brick.begin(edits(brick, "Budget").more)
    assert len(table.play.begun_by) == 3
    assert [brick.take_back(brick.question) for _ in range(4)] == [True, True, True, False]


def ailing(game):
    """Changes to the demo, so that its first sheet has lines that raise questions for the GM."""
    hero, *others = (table := Playing(game).table).characters
    if game == "rise":
        ailments = (Affliction(id="burning"), Affliction(id="bleeding"))
        pack = table.pack.but(deadly_debuffs=3)
        return {"characters": (hero.but(conditions=ailments), *others), "pack": pack}
    if game == "drd":
        return {"maintained": (Maintained(id="ward", name="Ward", caster=hero.id),)}
    return {}


@pytest.mark.parametrize(
    ("game", "kinds"),
    [
        ("rise", {"rise.PriceFeat", "rise.ConfirmDeath", "rise.ChooseTarget"}),
        ("drd", {"drd.DoesItHold"}),
        ("risus", {"risus.AddGear"}),
    ],
)
def test_a_seat_is_asked_none_of_the_gms_questions_that_its_own_sheet_raises(sit, game, kinds):
    table, rng, raised = sit(game, **ailing(game)), random.Random(1), set()
    phone = table.seat(table.campaign.table.characters[0].name)
    sections = next(one for one in phone.sight.sheets() if one.id == phone.role.character).sections
    steps = [
        step for s in sections for e in s.entries if e.edits for step in vars(e.edits).values()
    ]
    steps = [step for step in (*steps, *(section.add for section in sections)) if step]
    start = table.campaign.head
    for step in [*steps, *[step for step in steps if not step.interjects] * 4]:
        phone.begin(step)
        for _ in range(6):
            if table.campaign.state.actions[-1].id not in table.play.begun_by:
                break
            asked = as_seen(table.campaign.prompt, "gm")
            if asked.title.startswith("GM, "):
                raised.add(table.campaign.state.step.kind)
                assert not phone.form(), asked.title
                assert not phone.send(random_answer(asked, rng), phone.question)
            table.gm.send(random_answer(asked, rng), table.gm.question)
        while table.campaign.head != start:
            table.play.undo()
    assert raised >= kinds


def test_a_seat_neither_sets_the_terms_of_its_test_nor_judges_it(sit):
    sable = (table := sit("rise")).seat("Sable")
    assert table.keyboard.begin(SkillTest(attempts=trying([sable.role.character], "melee")))
    assert sable.form().prompt.side_actions == ()
    assert not sable.fill_in(Filled(side_action="advantage"), sable.question)
    fill_in(sable, dice="1 2 4")
    assert table.campaign.prompt.note == "GM, is that enough?"
    assert not sable.form()
    assert not sable.fill_in(Filled(picks=("success",)), sable.question)
    fill_in(table.gm, picks=("success",))


def to_a_turn(sit):
    """Sable's, and she has two conditions."""
    demo = Playing("rise").table
    places = tuple(Place(id=one.id, initiative=10) for one in demo.characters[1:])
    first, sable, *others = demo.characters
    fight = Fight(places=(*places, Place(id=first.id, initiative=1)))
    sable = sable.but(fp=12, conditions=(Affliction(id="drunk"), Affliction(id="prone")))
    changes = {"characters": (first, sable, *others), "foes": ()}
    return sit("rise", fight=fight.but(waiting=fight.order), **changes)


@pytest.mark.parametrize(
    ("label", "asked"),
    [
        ("Feat", "Sable, which feat? You have 12 FP"),
        ("Test", "Sable, which skill?"),
        ("Condition", "What does Sable become?"),
        ("Recover", "Recover from what?"),
    ],
)
def test_a_seat_at_its_turn_does_not_wait_for_the_gm_to_say_who(sit, label, asked):
    sable = (table := to_a_turn(sit)).seat("Sable")
    turn = sable.form().prompt
    fill_in(sable, picks=(next(one.id for one in turn.options if one.label == label),))
    assert sable.form().prompt.title == asked
    assert sable.take_back(sable.question)
    assert sable.form().prompt == turn
    table.pick(label)
    assert table.campaign.prompt.title.startswith(("Who ", "Recover from"))


def pick_on(phone, label):
    fill_in(phone, picks=(next(o.id for o in phone.form().prompt.options if label in o.label),))


def test_a_seat_recovers_from_its_own_conditions_alone(sit):
    sable = (table := to_a_turn(sit)).seat("Sable")
    pick_on(sable, "Recover")
    assert [one.label for one in sable.form().prompt.options] == ["Sable: Drunk", "Sable: Prone"]
    pips = next(one.id for one in table.campaign.prompt.options if one.label.startswith("Pip"))
    assert not sable.fill_in(Filled(picks=(pips,)), sable.question)


def test_the_rulings_in_a_seats_own_feat_are_the_gms(sit):
    sable = (table := to_a_turn(sit)).seat("Sable")
    for label in ("Feat", "Targeting", "Pip", "Neck"):
        pick_on(sable, label)
    assert not sable.form(), "the Evasion that it adds"
    table.answer(number=0)
    fill_in(sable, dice="6 6 5 5")
    pick_on(sable, "Keep")
    for label in ("Poisoned", "Poisoned", ""):
        assert not sable.form(), table.campaign.prompt.title
        table.pick(label)
    table.answer(side_action="change")
    assert not sable.form(), "the dice of the damage"


def test_a_seat_rerolls_its_own_dice_in_a_group_and_settles_nobody_elses(sit):
    sable, pip = (table := sit("rise")).seat("Sable"), table.seat("Pip")
    for phone in (sable, pip):
        assert phone.edit(edits(phone, "Feat Points").change, Filled(number="5"))
    both = trying([sable.role.character, pip.role.character], "melee")
    assert table.keyboard.begin(SkillTest(attempts=both, tn=15))
    for phone in (sable, pip):
        fill_in(phone, dice="1 2 4")
    assert [one.label for one in sable.form().prompt.options] == ["Sable: Reroll"]
    assert not table.seat("Hadrin").form()
    for barred in ("accept", pip.form().prompt.options[0].id):
        assert not sable.fill_in(Filled(picks=(barred,)), sable.question)
    assert not sable.fill_in(Filled(side_action="overrule"), sable.question)
    pick_on(sable, "Reroll")
    assert isinstance(sable.form().prompt, Roll)


def test_with_no_gm_a_seat_names_the_trouble_that_its_roll_has_made(sit):
    nova = (table := sit("risktaker")).seat("Nova")
    assert table.keyboard.begin(NameNewThreat.of(table.campaign.table, 0))
    fill_in(nova, text="The flood")


def test_a_seat_does_not_waive_the_limits_on_its_character(sit):
    zog = (table := sit("risus")).seat("Zog")
    assert table.keyboard.begin(Build(who=zog.role.character))
    assert not [option for option in zog.form().prompt.options if "GM" in option.label]
    assert not zog.fill_in(Filled(picks=("waive",)), zog.question)
    fill_in(table.gm, picks=("waive",))


def test_prose_of_one_paragraph_waits_after_esc_whatever_is_played_meanwhile(sit):
    ilse = (table := sit("drd")).seat("Ilse")
    act = TellAct(who=ilse.role.character)
    assert table.keyboard.begin(act)
    table.keyboard.write("She held the gate alone.")
    assert table.keyboard.back()
    assert ilse.begin(edits(ilse, "Vials").less)
    assert table.keyboard.begin(act)
    assert table.play.draft.text == "She held the gate alone."


def test_a_phones_old_draft_is_not_for_a_number_that_has_changed_since(sit):
    brick = sit("risktaker").seat("Brick")
    budget = edits(brick, "Budget")
    before = brick.form_for(budget.change).purpose
    assert brick.begin(edits(brick, "Damage").more)
    assert brick.form_for(budget.change).purpose == before
    assert brick.begin(budget.more)
    assert brick.form_for(budget.change).purpose != before


def test_but_its_unsent_prose_stays_when_someone_else_rewrites_the_same_line(sit):
    nova = (table := sit("risktaker")).seat("Nova")
    describing = edits(nova, "Description").change
    before = nova.form_for(describing).purpose
    assert table.gm.edit(describing, Filled(text="Short."))
    assert nova.form_for(describing).purpose == before


def test_a_phones_unsent_paragraph_is_known_by_the_name_that_0_3_1_gave_it(sit):
    ilse = (table := sit("drd")).seat("Ilse")
    assert table.keyboard.begin(TellAct(who=ilse.role.character))
    action = table.campaign.state.actions[-1]
    purpose = repr((action.id, action.steps, {}, Text, ilse.role.character))
    name = blake2b(f"{table.campaign.id} {purpose}".encode(), digest_size=8).hexdigest()
    assert ilse.form().purpose == name
