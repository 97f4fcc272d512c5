"""Art that a pack names and Tableside lacks. It is no fault, since something stands in for it."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

from tableside.art import backdrops, emblem_file, fonts
from tableside.campaign.packs.draft import PackDraft
from tableside.campaign.packs.faults import place_in_words
from tableside.campaign.packs.shape import Place
from tableside.rules.engine.pack import Pack


def unknown_art(pack: Pack) -> Iterator[str]:
    """A sentence or two about each."""
    draft = PackDraft(pack)
    shipped: dict[str, Collection[str]] = {
        "font": fonts.FILES,
        "backdrop": backdrops.TITLES,
        "emblem": emblem_file.ids(),
    }
    known = {art: {name.lower(): name for name in names} for art, names in shipped.items()}
    for place in _values(draft, ()):
        art, name = draft.shape.at(place).art, draft.at(place)
        if art and name and name.lower() not in known[art]:
            instead = f"{fonts.PLAIN} is used" if art == "font" else "one is guessed"
            said = f"no {art} is called “{name}”, so {instead}."
            for near in get_close_matches(name.lower(), known[art], n=1):
                said += f" The nearest is “{known[art][near]}”."
            yield f"{place_in_words(place, draft.fields)}: {said}"


def _values(draft: PackDraft, place: Place) -> Iterator[Place]:
    for inner in draft.inside(place):
        yield from _values(draft, inner) if isinstance(draft.at(inner), dict | list) else [inner]
