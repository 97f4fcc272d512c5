"""Cards that the table lays for whatever matters in the story. One can be a clock or a counter."""

from dataclasses import replace

from tableside.rules.common.by_hand import SetNumber, count_edits, item_edits
from tableside.rules.common.naming import naming
from tableside.rules.engine.event import Event
from tableside.rules.engine.model import COUNT_LIMIT
from tableside.rules.engine.prompt import Answer, Number, Prompt
from tableside.rules.engine.props import MOST_SEGMENTS, Prop
from tableside.rules.engine.step import Outcome, Step, T
from tableside.rules.engine.table import AnyTable
from tableside.rules.engine.view import Card, Entry, Pips
from tableside.rules.engine.words import number

IDEAS = ("Help is on its way", "The roof is giving way", "Someone is watching")
"""A pack may list `cards` in their place."""
COUNTERS = ("Torches", "Gold", "Rations", "Clues", "Alarm")


def laid(table: T, prop: Prop) -> T:
    """Under a new id."""
    table, id = table.new_id()
    return table.but(cards=(*table.cards, prop.but(id=id)))


def laying(table: T, prop: Prop, what: str) -> Outcome[T]:
    said = f"New {what}: {prop.name}"
    return Outcome(laid(table, prop), [Event(text=f"{said}.", kind="edit")], name=said)


class LayProp(Step[AnyTable], kind="LayProp"):
    topic = "cards"
    interjects = True

    clock: bool = False
    name: str = ""

    def ask(self, table: AnyTable) -> Prompt:
        if self.name:
            tip = "Plus fills one as time runs out."
            return Number(
                title="How many segments?", tip=tip, least=2, most=MOST_SEGMENTS, default=6
            )
        return naming(
            "What happens when the clock is full?" if self.clock else "What does the card say?",
            getattr(table.pack, "cards", IDEAS),
            (prop.name for prop in table.cards),
            note="A clue, a danger or a running joke. It changes no dice.",
            confirm="Lay the clock" if self.clock else "Lay the card",
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        if not self.clock:
            return laying(table, Prop(id="", name=answer.text), "card")
        if not self.name:
            return Outcome(table, then=[self.but(name=answer.text)])
        return laying(table, Prop(id="", name=self.name, segments=answer.number), "clock")


class LayCounter(Step[AnyTable], kind="LayCounter"):
    topic = "cards"
    interjects = True

    name: str = ""

    def ask(self, table: AnyTable) -> Prompt:
        if self.name:
            title = f"{self.name}: how many to start with?"
            return Number(title=title, least=-COUNT_LIMIT, most=COUNT_LIMIT, confirm="Lay it")
        return naming("What is counted?", COUNTERS, (prop.name for prop in table.cards))

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        if not self.name:
            return Outcome(table, then=[self.but(name=answer.text)])
        return laying(table, Prop(id="", name=self.name, count=answer.number), "counter")


def card_of(prop: Prop) -> Card:
    at = ("cards", prop.id)
    if prop.count is not None:
        set_it = SetNumber(path=(*at, "count"), label=prop.name, least=-COUNT_LIMIT)
        edits = replace(item_edits(at, prop.name, count="count"), change=set_it)
        return Card(prop.id, prop.name, note=number(prop.count), edits=edits, counts=True)
    if not prop.segments:
        return Card(prop.id, prop.name, edits=item_edits(at, prop.name))
    return Card(
        prop.id,
        prop.name,
        note=f"{prop.filled} of {prop.segments}",
        pips=Pips(prop.filled, prop.segments, "clock"),
        edits=item_edits(at, prop.name, count="filled"),
    )


def finer_points(prop: Prop) -> list[Entry]:
    """For the sheet: what cannot be changed on the card itself."""
    at = ("cards", prop.id)
    if prop.count is not None:
        return [Entry("Its name", prop.name, tone="quiet", edits=item_edits(at, prop.name))]
    edits = count_edits((*at, "segments"), f"the segments of {prop.name}", least=2)
    segments = Entry("Its segments", str(prop.segments), tone="quiet", edits=edits)
    return [segments] if prop.segments else []
