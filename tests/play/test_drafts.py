"""Answers in the making, with no window."""

from tableside.play.drafts.choose import ChoiceDraft
from tableside.play.drafts.number import NumbersDraft
from tableside.play.filled import Filled
from tableside.play.unsent import Unsent
from tableside.rules.engine.prompt import (
    Amount,
    Answer,
    Choose,
    Numbers,
    Option,
)

AMOUNTS = Numbers(title="", amounts=(Amount("hp", "HP", 30, changing=True), Amount("to", "To", 5)))


def typed(draft, *keys):
    for key in keys:
        assert draft.press(key)
    return draft


def test_numbers_that_were_taken_back_are_typed_over():
    draft = NumbersDraft(AMOUNTS)
    draft.restore(Answer(numbers={"hp": 4, "to": 2}))
    draft.press("7")
    assert draft.answer().numbers == {"hp": 7, "to": 2}


def test_on_a_phone_too_a_sign_changes_a_count_and_is_part_of_any_other_number():
    assert Filled(numbers={"hp": "-2", "to": "-2"}).answer_to(AMOUNTS).numbers == {
        "hp": 28,
        "to": -2,
    }


def test_unsent_words_for_one_question_outlast_those_for_another():
    unsent = Unsent("ours")
    for purpose, text in (("note", "Mara lit it"), ("story", "It rained"), ("story", "")):
        unsent.keep(purpose, text)
    unsent.close()
    assert (Unsent("ours").text("note"), Unsent("ours").text("story")) == ("Mara lit it", "")


def test_digits_in_the_last_row_never_run_on_into_the_first():
    draft = typed(NumbersDraft(AMOUNTS), "Down", "4", "2", "7")
    assert draft.answer().numbers == {"hp": 30, "to": 427}


def test_a_full_width_digit_in_a_field_for_words_is_still_a_pick():
    draft = ChoiceDraft(Choose(title="", options=(Option("a", "A"), Option("b", "B")), invites="?"))
    draft.write("２ ")
    assert (draft.narration, draft.answer().picks) == ("", ("b",))
