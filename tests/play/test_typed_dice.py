from dataclasses import replace

import pytest

from tableside.play.drafts.roll import RollDraft
from tableside.play.drafts.typed_dice import as_typed, only_dice, typed_answer
from tableside.rules.engine.prompt import Answer, Roll, Total
from tableside.rules.engine.refusal import Refusal


def roll(count=2, sides=6, total=False):
    return Roll(title="Roll", count=count, sides=sides, total=Total.of(count) if total else None)


WAYS = ["53", "5 3", "5,3", "5.3", "5;3", " 5 , 3 ", "5  3 ", "5+3", "5-3", "5 – 3", "5\xa03"]
WAYS += ["５，３", "５＋３", "５\u3000３", "5、3", "5 and 3", "5 AND 3", "5&3", "d6 5 D6: 3"]


@pytest.mark.parametrize("text", WAYS)
def test_every_way_of_typing_two_dice_gives_them_in_order(text):
    assert typed_answer(text, roll()) == typed_answer(text, roll(total=True))
    assert typed_answer(text, roll()) == Answer(faces=(5, 3))


@pytest.mark.parametrize("text", WAYS)
def test_where_words_are_invited_they_are_dice_too(text):
    draft = RollDraft(replace(roll(), invites="Say it"))
    draft.write(text)
    assert (draft.narration, draft.answer().faces) == ("", (5, 3))


@pytest.mark.parametrize("text", ["5 and a half", "And 3 more come", "D6 is the key"])
def test_words_with_numbers_in_them_stay_words(text):
    assert not only_dice(text)


@pytest.mark.parametrize(
    ("text", "sides", "faces"),
    [
        ("12", 20, (12,)),
        ("1 2", 20, (1, 2)),
        ("12,7", 12, (12, 7)),
        ("0 10", 10, (10, 10)),
        ("00", 100, (100,)),
        ("07", 100, (7,)),
        ("0", 6, (0,)),
        ("19", 9, (1, 9)),
    ],
)
def test_dice_above_d9_need_separators(text, sides, faces):
    assert typed_answer(text, roll(sides=sides)).faces == faces


@pytest.mark.parametrize("text", ["=11", "+11", "= 11"])
def test_a_total_starts_with_a_sign(text):
    assert typed_answer(text, roll(total=True)) == Answer(total=11)


@pytest.mark.parametrize(
    ("text", "count", "answer"),
    [
        ("3+4+5", 3, Answer(faces=(3, 4, 5))),
        ("3 + 4 + 5", 3, Answer(faces=(3, 4, 5))),
        ("=3+4+5", 3, Answer(faces=(3, 4, 5))),
        ("7+5", 3, Answer(total=12)),
        ("3+4", 3, Answer(faces=(3, 4))),
        ("=3+4", 3, Answer(total=7)),
        ("3+4+5", 2, Answer(faces=(3, 4, 5))),
        ("=6-2", 2, Answer(total=4)),
        ("8+3", 2, Answer(total=11)),
        ("=12−2", 2, Answer(total=10)),
        ("３＋５", 2, Answer(faces=(3, 5))),
    ],
)
def test_a_sum_is_the_faces_if_it_can_be_and_otherwise_a_total(text, count, answer):
    assert typed_answer(text, roll(count, total=True)) == answer


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("=", "Type a number"),
        ("=1 1", "between 1 and 1"),
        ("3+", "missing"),
        ("2d6", "“d”"),
        ("2d6 12", "“d”"),
        ("d6+3", "“d”"),
        ("d8 4", "“d”"),
        ("3*5", "“\\*”"),
        ("=" + "9" * 50, "at most 9 digits"),
    ],
)
def test_what_is_not_dice_is_refused_whole(text, why):
    with pytest.raises(Refusal, match=why):
        typed_answer(text, roll(total=True))


@pytest.mark.parametrize("answer", [Answer(faces=(12, 1)), Answer(total=9)])
def test_an_answer_that_is_taken_back_reads_the_same_again(answer):
    assert typed_answer(as_typed(answer), roll(sides=12, total=True)) == answer
