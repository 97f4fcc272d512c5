"""The numbers on a sheet: changing one by hand, and adding another."""

from dataclasses import replace

from tableside.rules.common.by_hand import Remove, SetNumber, changed_by_hand, count_edits
from tableside.rules.common.campaign_edits.change_pack import ChangePack, pack_of
from tableside.rules.common.naming import naming
from tableside.rules.engine.model import COUNT_LIMIT
from tableside.rules.engine.prompt import Answer, Choose, Number, Option, Prompt
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import AnyTable, path_of
from tableside.rules.engine.view import EditActions
from tableside.rules.formulas.reading import check_names
from tableside.rules.games.open.pack import MOST, MOST_VALUES, Value
from tableside.rules.games.open.people.harm import fall_or_rise
from tableside.rules.games.open.table import OpenStep, OpenTable, SheetValue, Someone

IDEAS = ("Luck", "Stress", "Armour", "Coin", "Ammunition", "Experience", "Strength")
EVERYONE = {"characters": "every character", "foes": "every foe"}
KINDS = (
    Option("count", "A count", "goes up and down"),
    Option("reserve", "A reserve", "so many left of so many"),
    Option("track", "A track", "boxes that fill"),
    Option("stat", "A stat", "for formulas"),
    Option("health", "Health", "a reserve that harm empties"),
)


class SetValue(SetNumber, kind="open.SetValue"):
    """Past either end it stops there. A secret one is never refused, since that would tell it."""

    def now(self, table: AnyTable) -> int:
        assert isinstance(table, OpenTable)
        return table.value(self.path[1], self.path[3]).now

    def write_number(self, table: AnyTable, number: int) -> Outcome[AnyTable]:
        assert isinstance(table, OpenTable)
        who, held = self.path[1], table.value(self.path[1], self.path[3])
        number = max(0, min(number, held.size)) if held.size else number
        if self.by and number == held.now and not table.keeps_numbers(who):
            raise Refusal(f"{self.label} cannot go {'above' if self.by > 0 else 'below'} {number}.")
        outcome = super().write_number(table, number)
        assert isinstance(outcome.table, OpenTable)
        return replace(outcome, events=[*outcome.events, *fall_or_rise(table, outcome.table, who)])


def value_edits(one: Someone, held: SheetValue) -> EditActions:
    at, label = path_of(one), f"{one.name}'s {held.value.name}"
    edits = count_edits((*at, "values", held.id), label, least=-COUNT_LIMIT, step=SetValue)
    if held.value not in one.own:
        return edits
    return replace(edits, remove=Remove(path=(*at, "own", held.id), label=label))


class AddValue(OpenStep, kind="open.AddValue"):
    """It asks for whichever part it still lacks."""

    topic = "sheet"
    interjects = True

    who: str
    """An id; or one of `EVERYONE`, and then it goes into the pack."""
    name: str = ""
    sort: str = ""

    def _names(self, table: OpenTable) -> set[str]:
        own = () if self.who in EVERYONE else table.anyone(self.who).own
        names = (n for v in (*table.pack.values, *own) for n in (v.id, v.name, v.group))
        return {name.casefold() for name in names}

    def ask(self, table: OpenTable) -> Prompt:
        owner, secret = EVERYONE.get(self.who) or table.name_of(self.who), table.is_hidden(self.who)
        if not self.name:
            return naming(f"What else does {owner} have?", IDEAS, self._names(table), secret=secret)
        if not self.sort:
            title = f"What is {self.name}?"
            return Choose(title=title, options=KINDS, chosen=("count",), secret=secret)
        sized = self.sort not in ("count", "stat")
        title = f"How big is {self.name}?" if sized else f"What does {self.name} start at?"
        asked = Number(title=title, least=1 if sized else -MOST, most=MOST, default=6 * sized)
        return replace(asked, masked=table.keeps_numbers(self.who), secret=secret)

    def answer(self, table: OpenTable, answer: Answer) -> Outcome[OpenTable]:
        if (name := self.name or answer.text).casefold() in self._names(table):
            raise Refusal(f"There is a number called {name} already.")
        if not self.name:
            check_names([name])
            return Outcome(table, then=[self.but(name=name)])
        if not self.sort:
            return Outcome(table, then=[self.but(sort=answer.pick)])
        health = self.sort == "health"
        kind = "reserve" if health else self.sort
        fields = {"name": name, "kind": kind, "start": answer.number, "health": health}
        if self.who in EVERYONE:
            old = pack_of(table, for_now=False).model_dump()["values"]
            said = f"{EVERYONE[self.who]} has {name}"
            change = ChangePack(fields={"values": [*old, {**fields, "who": self.who}]}, said=said)
            return Outcome(table, then=[change])
        one, value = table.anyone(self.who), Value.model_validate(fields)
        if len(one.own) == MOST_VALUES:
            raise Refusal(f"A sheet has room for {MOST_VALUES} numbers of its own.")
        values = {id: n for id, n in one.values.items() if id != value.id}
        sizes = {id: n for id, n in one.sizes.items() if id != value.id}
        table = table.with_anyone(one.id, own=(*one.own, value), values=values, sizes=sizes)
        return changed_by_hand(table, f"{one.name} has {name}", secret=table.is_foe(one.id))
