"""Reading "3 goblins": how many, and of what."""

import re
from functools import lru_cache
from string import capwords

from tableside.text.search import folded

NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
COUNTS = {word: n for n, word in enumerate(NUMBERS, 1)} | {"a": 1, "an": 1}
PLURALS = (
    *(("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")),
    *(("ouse", "ice"), ("oose", "eese"), ("us", "i"), ("child", "children"), ("ox", "oxen")),
)
"""English endings, for one and for many."""
_BEFORE = re.compile(
    rf"(\d{{1,4}}(?!\d)|(?:{'|'.join(COUNTS)})(?= ))(?: ?[x*](?= |$)| ?×)? ?(.*)", re.I
)
_AFTER = re.compile(r"(.*?)(?: [x*]? ?| ?× ?)(\d{1,4})", re.I)


def count_and_name(text: str) -> tuple[int, str]:
    """`3 goblins`, `three goblins`, `3x goblin`, `goblin x3`, `goblins 3`; else one."""
    text = " ".join(text.split())
    if found := _BEFORE.fullmatch(text):
        return COUNTS.get(found[1].lower()) or int(found[1]), found[2]
    if found := _AFTER.fullmatch(text):
        return int(found[2]), found[1]
    return 1, text


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", folded(text))


@lru_cache(4096)
def _forms(name: str) -> tuple[str, ...]:
    """Each word of a name, as one and as many, between spaces: " wolf wolfs wolves "."""
    return tuple(
        " ".join(
            ["", word, *(word.removesuffix(a) + b for a, b in PLURALS if word.endswith(a)), ""]
        )
        for word in words_of(name)
    )


def rank(wanted: list[str], name: str) -> int | None:
    """The lower the better; None unless each wanted word begins one of the name's."""
    forms = _forms(name)
    anywhere = "".join(forms)
    for part in wanted:
        if f" {part}" not in anywhere:
            return None
    if not wanted or f" {wanted[0]}" not in forms[0]:
        return 3
    if len(wanted) != len(forms):
        return 2
    return 0 if all(f" {part} " in anywhere for part in wanted) else 1


def _one_of(name: str) -> str:
    """A guess at what a single one is called."""
    for many, one in (
        ("bies", "bie"),
        ("ies", "y"),
        ("lves", "lf"),
        ("ches", "ch"),
        ("ss", "ss"),
        ("s", ""),
    ):
        if name.endswith(many) and len(name) > len(many) + 1:
            return name.removesuffix(many) + one
    return name


def count_and_one(text: str) -> tuple[int, str]:
    """`3 goblins` is 3 and `Goblin`."""
    many, name = count_and_name(text)
    name = _one_of(name) if many > 1 else name
    return many, capwords(name) if name.islower() else name


def several(text: str) -> tuple[int, str]:
    """The same, where a name is expected: `Unit 9` and `Seven Sisters` stay as they are."""
    many, name = count_and_one(text)
    counts = re.search(r"^\d+[x×]? | [x×] ?\d+$", text, re.I)
    return (many, name) if counts and many > 1 and name else (1, text)


def mentions(text: str, name: str) -> bool:
    """`Old Orc` and `orcs` mention an Orc, and `Sorcerer` does not. Scripts that have no spaces
    need none."""
    return bool(re.search(rf"(?<![a-z]){re.escape(folded(name))}(e?s)?(?![a-z])", folded(text)))
