"""The moments that several games put on the stage."""

from collections.abc import Sequence

from tableside.rules.engine.event import Event, Moment
from tableside.rules.engine.table import AnyTable, Character, Foe
from tableside.rules.engine.words import counted, listed


def opening(headline: str, scene: str | None, foes: Sequence[Foe], leader: Foe | None) -> Moment:
    against = listed(foe.name for foe in foes) if len(foes) < 4 else f"{len(foes)} foes"
    return Moment(
        kind="opening",
        headline=headline,
        above=scene or "",
        who=leader.id if leader else None,
        title=f"Against {against}" if foes else "",
    )


def victory(scene: str | None, rounds: int) -> Moment:
    title = f"Won in {counted(rounds, 'round')}"
    return Moment(kind="victory", headline="Victory!", above=scene or "", title=title)


def fight_ended(rounds: int, prose: str) -> Event:
    return Event(text=f"The fight ended after {counted(rounds, 'round')}.", prose=prose)


def fall(one: Character | Foe, state: str, headline: str = "Down!") -> Moment:
    return Moment(kind="fall", headline=headline, who=one.id, title=f"{one.name} is {state}")


def last_blow(by: Character | Foe, headline: str, text: str = "") -> Moment:
    title = f"{by.name} strikes the last blow"
    return Moment(kind="last_blow", headline=headline, who=by.id, title=title, text=text)


def ending(table: AnyTable, headline: str, title: str = "", text: str = "") -> Moment:
    above = f"Session {table.session}"
    return Moment(kind="ending", headline=headline, above=above, title=title, text=text)


def scene_heading(title: str) -> Event:
    opening = Moment(kind="opening", headline=title, above="A new scene")
    return Event(text=title, kind="heading", moment=opening)
