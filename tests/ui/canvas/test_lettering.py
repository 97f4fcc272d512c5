import pytest

from tableside.ui.canvas import lettering


@pytest.mark.parametrize(
    "text", ["🎲 lucky 🐉 dice " * 9, "龍の騎士" * 20, "W" * 90, "<b>a</b> " * 20]
)
def test_wrapping_loses_nothing_and_fits(qapp, text):
    lines = lettering.wrapped(text, 300, 24)
    assert len(lines) > 1
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(lettering.width(line, 24) <= 301 for line in lines)


def test_text_that_is_cut_short_says_so(qapp):
    assert lettering.wrapped("one\ntwo\nthree", 300, 24, most=2)[-1].endswith("…")


def test_the_shipped_font_is_the_one_in_use(qapp):
    from PySide6.QtGui import QFontDatabase

    name = lettering.family()
    assert name in QFontDatabase.applicationFontFamilies(0)


def test_text_that_fits_keeps_its_size_whatever_the_rounding(qapp):
    assert {lettering.size_to_fit("Heal", 600 + n / 7, 28) for n in range(200)} == {28}


def test_a_sentence_names_a_macs_own_keys(qapp, monkeypatch):
    monkeypatch.setattr("tableside.ui.canvas.keys.MAC", True)
    said, shown = "Ctrl+K, Ctrl+Shift+Z or Alt+P, in F1", "⌘K, ⇧⌘Z or ⌃P, in F1"
    assert lettering.wrapped(said, 2000, 24) == (lettering.elided(said, 2000, 24),) == (shown,)


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Doc Rime", "Doc Rime"),
        ("Lady Wilhelmina Featherstonehaugh-Cholmondeley", "Lady Wilhelmina"),
        ("Lady Wilhelmina Featherstonehaugh-Cholmondeley", "Wilhelmina"),
        ("Goblin Archer of the Northernmost Wastes 12", "Goblin Archer 12"),
    ],
)
def test_a_name_is_shortened_by_whole_words(qapp, name, short):
    assert lettering.short_name(name, lettering.width(short, 24), 24) == short


def test_a_name_of_one_long_word_keeps_its_number(qapp):
    short = lettering.short_name(f"{'W' * 40} 3", 200, 24)
    assert short.endswith("W… 3")
    assert lettering.width(short, 24) <= 201


def test_a_line_is_narrowed_before_it_is_cut(qapp):
    whole = lettering.width(text := "The vault shuts at midnight", 24)
    assert lettering.fitted(text, whole, 24) == (text, 1)
    assert lettering.fitted(text, whole * 0.85, 24) == (text, 0.8)
    assert lettering.fitted(text, whole * 0.7, 24)[0].endswith("…")
