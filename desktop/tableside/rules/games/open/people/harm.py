"""Harm, healing and conditions."""

from collections.abc import Iterator

from tableside.rules.common.moments import fall, last_blow
from tableside.rules.common.naming import naming
from tableside.rules.common.picking import who_options
from tableside.rules.engine.event import Event, Tally, noted
from tableside.rules.engine.prompt import Answer, Choose, Number, Prompt
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.secrecy import two_ways
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import listed
from tableside.rules.games.open.pack import MOST
from tableside.rules.games.open.table import Affliction, OpenStep, OpenTable

CONDITIONS = ("Stunned", "Poisoned", "Frightened", "Hidden", "Blessed")


def fall_or_rise(before: OpenTable, after: OpenTable, who: str, by: str = "") -> Iterator[Event]:
    one = after.anyone(who)
    if after.is_hidden(who) or after.is_down(one) == before.is_down(before.anyone(who)):
        return
    if not after.is_down(one):
        yield Event(text=f"{one.name} got up again.", who=who)
        return
    moment = fall(one, "down")
    if by and after.is_foe(who) and after.won:
        moment = last_blow(after.anyone(by), "The last blow")
    tallies = (Tally(who=by, honour="felled"),) if by and after.is_foe(who) else ()
    yield Event(text=f"{one.name} went down.", who=who, moment=moment, tallies=tallies)


def harmed(
    table: OpenTable, who: str, harm: int, by: str = "", *, veiled: bool = False
) -> Outcome[OpenTable]:
    """Harm below 0 heals. It is told as it was dealt, since how much of it fitted is a secret.
    If `veiled`, so is the amount that a foe takes."""
    one = table.one(who)
    if not (harm and (health := table.health(one))):
        return Outcome(table)
    now = health.now + (harm if health.value.kind == "track" else -harm)
    after = table.with_value(who, health.id, now := max(0, min(now, health.size)))
    sums = table.secret(who, f" ({health.value.name} {health.now} → {now})")
    by, name = "" if by == who else by, one.name
    if harm > 0:
        text = f"{name} took {harm} harm{sums}."
        prose = f"{table.name_of(by)} hurt {name}." if by else f"{name} was hurt."
        tallies = [Tally(who=who, honour="wounds", amount=harm)]
        tallies += [Tally(who=by, honour="harm", amount=harm)] if by else []
        if veiled and table.keeps_numbers(who):
            text, tallies = two_ways(text, prose), []
    else:
        healed = -harm if table.keeps_numbers(who) else abs(now - health.now)
        if not healed:
            return Outcome(table, [noted(f"{name} is unhurt.", who)])
        text, prose, tallies = f"{name} recovered {healed}{sums}.", f"{name} recovered.", []
    said = Event(text=text, prose=prose, who=who, tallies=tuple(tallies))
    return Outcome(after, [said, *fall_or_rise(table, after, who, by)])


class Harm(OpenStep, kind="open.Harm"):
    """In a fight it is the doing of whoever has the turn."""

    topic = "harm"

    heals: bool = False
    who: str = ""

    def ask(self, table: OpenTable) -> Prompt:
        if self.who:
            name = table.one(self.who).name
            title = f"How much does {name} {'recover' if self.heals else 'take'}?"
            return Number(title=title, most=MOST, default=1)
        if not (living := [one for one in table.in_play if table.health(one)]):
            raise Gone("Nobody here has health. Add it to their sheet first.")
        title = "Who is healed?" if self.heals else "Who is harmed?"
        return Choose(title=title, options=who_options(table, living))

    def answer(self, table: OpenTable, answer: Answer) -> Outcome[OpenTable]:
        if not self.who:
            return Outcome(table, then=[self.but(who=answer.pick)])
        harm = -answer.number if self.heals else answer.number
        return harmed(table, self.who, harm, table.acting)


class Afflict(OpenStep, kind="open.Afflict"):
    topic = "conditions"
    interjects = True

    who: str = ""

    def ask(self, table: OpenTable) -> Prompt:
        if not self.who:
            return Choose(title="Who gets a condition?", options=who_options(table, table.in_play))
        one = table.anyone(self.who)
        return naming(
            f"What has befallen {one.name}?",
            tuple(condition.name for condition in table.pack.conditions) or CONDITIONS,
            (affliction.name for affliction in one.conditions),
            note="It stays until it is removed, or given a number of turns.",
            secret=table.is_hidden(one.id),
        )

    def answer(self, table: OpenTable, answer: Answer) -> Outcome[OpenTable]:
        if not self.who:
            return Outcome(table, then=[self.but(who=answer.pick)])
        one, new = table.anyone(self.who), Affliction(name=answer.text)
        conditions = {affliction.id: affliction for affliction in (*one.conditions, new)}
        said = Event(text=f"{one.name} was {new.name}.", who=one.id, secret=table.is_hidden(one.id))
        return Outcome(table.with_anyone(one.id, conditions=tuple(conditions.values())), [said])


def turn_passed(table: OpenTable, who: str) -> Outcome[OpenTable]:
    one = table.anyone(who)
    left = tuple(c.but(turns=max(0, c.turns - 1)) for c in one.conditions if c.turns != 1)
    ended = [affliction.name for affliction in one.conditions if affliction.turns == 1]
    said = noted(f"{one.name} is no longer {listed(ended, 'or')}.", who)
    return Outcome(table.with_anyone(who, conditions=left), [said] if ended else [])
