"""The backdrops that ship, and a guess at one from a scene's words."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from tableside.art import lexicon
from tableside.art.words import halves, matches, words_in

TITLES = {
    "city": "City at night",
    "dawn": "City at dawn",
    "village": "Village",
    "castle": "Castle",
    "foundry": "Foundry",
    "graveyard": "Graveyard",
    "forest": "Forest",
    "swamp": "Swamp",
    "snow": "Snowy mountains",
    "desert": "Desert",
    "volcano": "Volcano",
    "sea": "Sea",
    "space": "Space",
    "cave": "Cave",
    "dungeon": "Dungeon",
    "tavern": "Tavern",
    "hall": "Great hall",
    "laboratory": "Laboratory",
}
USUAL = "city"


def svg(id: str) -> bytes:
    """Of 1920 by 1080. An id that this version lacks gives the usual one."""
    name = id if id in TITLES else USUAL
    return (files("tableside_data") / f"art/backdrops/{name}.svg").read_bytes()


def guess(title: str, more_words: Sequence[str] = (), usual: str = USUAL) -> str:
    """By a place that is named, else by what is found in one, else the `usual` one."""
    for known in _words().values():
        for text in (title, *more_words):
            # Where it happens comes last: "Ambush in the forest", "The castle dungeon".
            found = max(matches(text, known), key=lambda m: (m.length, m.end), default=None)
            if phrase := found.phrase if found else next(halves(text, known), ""):
                return known[phrase]
    return usual


def search(text: str) -> list[str]:
    """Those whose names have words that begin so, and then the guess, if there is one."""
    starts = [f" {word}" for word in words_in(text)]
    named = (id for id in TITLES if all(s in f" {id} {TITLES[id].lower()}" for s in starts))
    return [id for id in dict.fromkeys([*named, guess(text, usual="")]) if id]


@cache
def _words() -> dict[str, dict[str, str]]:
    sections: dict[str, dict[str, str]] = {}
    for section, [id], phrases in lexicon.entries("backdrop-words.txt"):
        sections.setdefault(section, {}).update(dict.fromkeys(phrases, id))
    return sections
