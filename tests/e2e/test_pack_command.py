import re
import unicodedata

import pytest

from tableside.campaign.packs.builtin import builtin_pack, shipped_packs, style_of
from tableside.campaign.packs.files import read_pack
from tableside.cli import main
from tableside.play.faces import emblem_of
from tableside.rules.engine.prompt import Option
from tableside.rules.registry import load_game
from tests.campaign.campaigns import in_process, tableside

CLEAN = shipped_packs()["risktaker"].read_text("utf-8").replace('"Heal"', '"Guérir Zoë"')


def checked(path, capsys):
    status = main(["pack", "check", str(path)])
    return status, "".join(capsys.readouterr())


@pytest.mark.parametrize("name", shipped_packs())
def test_each_built_in_pack_prints_and_passes_its_check(name, tmp_path):
    (tmp_path / "pack.toml").write_bytes(in_process("pack", "export", name, text=False).stdout)
    done = in_process("pack", "check", tmp_path / "pack.toml")
    assert (done.returncode, done.stderr) == (0, "")
    assert ("is a good pack" in done.stdout, "“" in done.stdout.partition("\n")[2]) == (True, False)
    assert ("It differs" in done.stdout) == ("-" in name)


def test_an_unknown_game_lists_the_known_ones():
    done = tableside("pack", "export", "chess")
    assert (done.returncode, done.stdout) == (2, "")
    assert "risktaker-rescue" in done.stderr


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(CLEAN.replace("\n", "\r\n").encode("utf-8-sig"), id="Notepad"),
        pytest.param(CLEAN.replace("\n", "\r\n").encode("utf-16"), id="PowerShell"),
        pytest.param(unicodedata.normalize("NFD", CLEAN).replace("\n", "\r").encode(), id="Mac"),
        pytest.param(
            CLEAN.replace('"Gué', '"\u00a0 Gué').replace(" = ", " =\u00a0").encode(), id="pasted"
        ),
    ],
)
def test_a_pack_as_people_save_it_is_the_clean_one(saved, tmp_path):
    (tmp_path / "clean.toml").write_text(CLEAN, "utf-8")
    (tmp_path / "saved.toml").write_bytes(saved)
    assert read_pack(tmp_path / "saved.toml") == read_pack(tmp_path / "clean.toml")
    assert read_pack(tmp_path / "saved.toml").effects[-1].title == "Guérir Zoë"


@pytest.mark.parametrize(
    ("good", "bad", "words"),
    [
        ("healing = 1", "healing = 7", "effects, entry 10 (“Guérir Zoë”), healing: 7 is too high"),
        ("healing = 1", "heeling = 1", "no such field; the nearest is “healing”"),
        ("harm = 1", 'harm = "one"', "“one” should be a whole number"),
        ("codes = [23,", "codes = [22,", "two different digits from 1 to 6, not 22"),
        ('title = "Lose face"', "title = “Lose face”", "straight quotes"),
        ("harm = 1", "harm = –1", "column 8: – (en dash, U+2013) does not belong"),
        ("harm = 1", "harm = −1", "column 8: − (minus sign, U+2212) does not belong"),
        ("harm = 1", "harm ＝ 1", "column 6: ＝ (fullwidth equals sign, U+FF1D)"),
        ("harm = 1", "harm = \u200b1", "column 8: this character (zero width space, U+200B)"),
        ('title = "Lose face"', 'title = "Zoë’s face”', "column 20: ” (right double quotation"),
        ('title = "Lose face"', 'title = "Lose “face” now', "no closing quote"),
        ('opinions = ["a friend", ', 'opinions = ["a friend”, ', "column 22: ” (right double"),
        ('title = "Lose face"', 'title = " "', "cannot be empty"),
        ('opinions = ["a friend", ', "opinions = [", "at least 6, not 5"),
        ('accent = "#', 'accent = "', "should be a colour as #rrggbb"),
        ('id = "injury"', 'id = "1st"', "a letter first"),
        ('game = "risktaker"', 'game = "os.system"', "must name its game"),
    ],
)
def test_a_fault_is_named_with_file_line_and_cause(good, bad, words, tmp_path, capsys):
    (tmp_path / "ours.toml").write_text(CLEAN.replace(good, bad), "utf-8")
    line = CLEAN[: CLEAN.index(good)].count("\n") + 1
    status, said = checked(tmp_path / "ours.toml", capsys)
    assert status == 1
    assert said.startswith(f"{tmp_path / 'ours.toml'}, line {line}")
    assert words in said


@pytest.mark.parametrize(
    ("content", "words"),
    [
        pytest.param(b"#" * 1_000_001, "over 1 MB", id="large"),
        pytest.param(b"", "must name its game", id="empty"),
        pytest.param(CLEAN.encode("cp1252"), "not UTF-8", id="ANSI"),
        pytest.param(b"{\\rtf1\\ansi game}", "rich text", id="TextEdit"),
        pytest.param(b"PK\3\4\x14\0\xff\xff", "such as a Word document", id="Word"),
        pytest.param(b"a = " + b"[" * 9000, "not TOML", id="deep"),
        pytest.param(CLEAN.replace("[12, ", "[").encode(), "no Risk has the code 12", id="gap"),
    ],
)
def test_what_is_no_pack_is_refused(content, words, tmp_path, capsys):
    (tmp_path / "ours.toml").write_bytes(content)
    status, said = checked(tmp_path / "ours.toml", capsys)
    assert status == 1
    assert words in said


@pytest.mark.parametrize(
    ("good", "odd", "words"),
    [
        ('"Bangers"', '"Papyrus"', "style, lettering: no font is called “Papyrus”, so Inter is"),
        ('"Bangers"', '"Banger"', "The nearest is “Bangers”."),
        ('backdrop = "sea"', 'backdrop = "ocean"', "backdrop: no backdrop is called “ocean”"),
        ("healing = 1", 'healing = 1\nemblem = "wolf-hed"', "(“Guérir Zoë”), emblem: no emblem"),
    ],
)
def test_art_that_does_not_ship_is_named_and_the_pack_still_loads(
    good, odd, words, tmp_path, capsys
):
    plain = re.sub(r"(?m)^emblem = .*\n", "", CLEAN)
    (tmp_path / "ours.toml").write_text(plain.replace(good, odd), "utf-8")
    status, said = checked(tmp_path / "ours.toml", capsys)
    assert (status, words in said) == (0, True), said


def test_the_names_of_art_are_taken_as_they_were_meant():
    game = load_game("risktaker")
    pack = builtin_pack(game)
    style = style_of(game, pack.but(style=pack.style.but(lettering="cinzel", backdrop="Ocean")))
    assert (style.lettering, style.backdrop) == ("Cinzel", "sea")
    assert emblem_of(Option("bite", "Bite", emblem="wolves")) == emblem_of(
        Option("call", "Wolves", emblem="")
    )


def test_a_missing_file(tmp_path, capsys):
    assert checked(tmp_path / "no.toml", capsys) == (
        1,
        f"{tmp_path / 'no.toml'} could not be read: no such file or directory.\n",
    )
