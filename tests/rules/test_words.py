from fractions import Fraction

import pytest

from tableside.rules.engine.words import counted, listed, percent, signed, tidy


def test_counts_lists_and_signs():
    assert [counted(n, "die", "dice") for n in range(3)] == ["0 dice", "1 die", "2 dice"]
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [signed(-2), signed(0), signed(1)] == ["−2", "+0", "+1"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\ufeff Zoe\u0308\u00a0\tRime\r\n", "Zoë Rime"),
        ("a \x00 b\x1b", "a b"),
        ("one\n\ntwo", "one two"),
        ("half \ud83c", "half"),
        ("\u200b \u2060", ""),
        ("<b>👩\u200d🚀</b> می\u200cروم", "<b>👩\u200d🚀</b> می\u200cروم"),
    ],
    ids=["pasted", "control", "lines", "surrogate", "invisible", "joiners"],
)
def test_tidy(typed, kept):
    assert tidy(typed) == kept


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/1296", "<1%"),
        ("3/8", "38%"),
        ("5/8", "62%"),
        ("215/216", ">99%"),
        ("1", "100%"),
    ],
)
def test_a_percentage_is_never_a_false_certainty(chance, shown):
    assert percent(Fraction(chance)) == shown
