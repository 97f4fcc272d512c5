"""Putting foes on the table and revealing them, under names that give no hidden one away."""

from itertools import chain, count
from typing import Any

from tableside.rules.common.by_hand import Toggle
from tableside.rules.engine.event import Audience, Event
from tableside.rules.engine.game import Command
from tableside.rules.engine.model import NAME_LIMIT
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt
from tableside.rules.engine.refusal import Gone, Refusal
from tableside.rules.engine.step import Outcome, Step, T
from tableside.rules.engine.table import AnyTable, F, Foe, Table, find
from tableside.rules.engine.words import listed

MOST_FOES = 40
FOE_KEY = "B"
"""Brings in a foe, in every game that has them."""
FOE_WORDS = ("add enemy", "new foe", "monster", "villain", "npc")


def _stem(name: str) -> str:
    stem, _, last = name.rpartition(" ")
    return stem if stem and last.isdecimal() else name


def free_name(table: AnyTable, wanted: str, audience: Audience = "gm") -> str:
    """`Goblin`, or `Goblin 2` if somebody whom the audience knows of is called that already."""
    taken = {one.name.casefold() for one in (*table.characters, *table.foes_for(audience))}
    numbered = (f"{_stem(wanted)[: NAME_LIMIT - len(str(n)) - 1]} {n}" for n in count(2))
    return next(name for name in chain([wanted], numbered) if name.casefold() not in taken)


def _shown_as(table: T, id: str, wanted: str) -> T:
    """A foe comes into sight under a name that gives no sign of those who are still hidden. One
    of them that has the name gives it up."""
    name = free_name(table, wanted, "table")
    table = table.with_foe(id, name=name, hidden=False)
    for foe in table.foes:
        if foe.hidden and foe.name.casefold() == name.casefold():
            table = table.with_foe(foe.id, name=free_name(table, name))
    return table


def revealed(table: T, id: str) -> T:
    """One of a numbered crowd takes the next number that the table would expect."""
    name = any_foe(table, id).name
    crowd = any(_stem(name) == foe.name for foe in table.foes)
    return _shown_as(table, id, _stem(name) if crowd else name)


def check_room_for_foe(table: AnyTable) -> None:
    if len(table.foes) >= MOST_FOES:
        raise Refusal(f"There is room for {MOST_FOES} foes. Remove some first.")


def with_new_foe(table: T, foe: Foe) -> tuple[T, str]:
    """Give a foe a new id and a name of its own, and put it on the table."""
    check_room_for_foe(table)
    table, id = table.new_id()
    unseen = foe.but(id=id, name=free_name(table, foe.name), hidden=True)
    table = table.but(foes=(*table.foes, unseen))
    return table if foe.hidden else _shown_as(table, id, foe.name), id


def with_copies(table: T, id: str, copies: int) -> Outcome[T]:
    """More of a foe that has just been added."""
    names = []
    for _ in range(copies):
        table, copy = with_new_foe(table, any_foe(table, id))
        names.append(table.name_of(copy))
    return Outcome(table, [f"{listed(names)} came too."] if names else [])


def any_foe(table: Table[Any, F, Any], id: str) -> F:
    """A foe, even a hidden one: for preparing it, never for play."""
    return find(table.foes, id, "that foe")


class RevealFoe(Step[AnyTable], kind="RevealFoe"):
    topic = "secrets"
    interjects = True

    foe: str = ""
    """Empty to ask."""

    def ask(self, table: AnyTable) -> Prompt | Outcome[AnyTable]:
        if table.is_hidden(self.foe):
            return self.answer(table, Answer(picks=(self.foe,)))
        hidden = tuple(Option(foe.id, foe.name) for foe in table.foes if foe.hidden)
        if not hidden:
            raise Gone("No foe is hidden.")
        return Choose(title="Which foes appear?", options=hidden, most=len(hidden), secret=True)

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        for id in answer.picks:
            table = revealed(table, id)
        events = [Event(text=f"{table.name_of(id)} appeared.", who=id) for id in answer.picks]
        return Outcome(table, events, name="Revealing a foe")


def who_rolls_for_foes(table: AnyTable) -> Command:
    """Switches the standing setting."""
    switch = Toggle(path=("app_rolls_for_foes",), label="The app rolls for foes")
    if table.app_rolls_for_foes:
        return Command("The GM rolls for foes from now on", switch)
    return Command("The app rolls for foes from now on", switch, words=("automatic", "auto roll"))
