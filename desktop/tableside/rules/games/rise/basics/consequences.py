"""Damage, healing and conditions, with everything that follows from them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from tableside.rules.common.display.panels import health_step
from tableside.rules.common.moments import fall, last_blow
from tableside.rules.common.phrases import Said, phrased
from tableside.rules.common.results import SAY_IT, TellIt
from tableside.rules.engine.event import Event, EventKind, Moment, Tally, tallies
from tableside.rules.engine.model import FieldOf
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt, Row, Tone
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.secrecy import joined, two_ways, worded
from tableside.rules.engine.step import Outcome, Step
from tableside.rules.engine.table import without
from tableside.rules.engine.words import counted, listed
from tableside.rules.games.rise.pack import DYING, POISONED, Occasion
from tableside.rules.games.rise.table import Action, Affliction, Fighter, Hero, RiseStep, RiseTable

WOUNDS: tuple[tuple[float, Occasion], ...] = (
    (0.4, "terrible wound"),
    (0.15, "wound"),
    (0, "graze"),
)
"""By the least share of a victim's hit points that a blow takes."""


def debuffs(table: RiseTable, who: str) -> int:
    return sum(condition.debuff for condition in table.conditions_of(table.anyone(who)))


def sentence(row: Row) -> str:
    if worded(row.detail, "table"):
        return f"{row.label} ({row.detail})."
    return f"{row.label}{two_ways(f' ({row.detail})') if row.detail else ''}."


class Consequences:
    """A run of changes to the table, with the words for each and any question that they raise."""

    def __init__(self, table: RiseTable, rows: Iterable[Row] = ()) -> None:
        self.table = table
        self.rows = list(rows)
        self.events: list[Event] = []
        self.questions: list[RiseStep] = []

    def outcome(self, *then: Step[Any], name: str = "") -> Outcome[RiseTable]:
        return Outcome(self.table, self.events, [*self.questions, *then], name)

    def told(self, card: TellIt, *then: Step[Any], name: str = "") -> Outcome[RiseTable]:
        return self.outcome(card.but(rows=(*card.rows, *self.rows), note=SAY_IT), *then, name=name)

    def record(self, who: str | None, text: str, kind: EventKind = "story") -> None:
        self.events.append(Event(text=text, kind=kind, who=who))

    def say(self, who: str, row: Row, prose: str = "", **amounts: int) -> None:
        """A row for the card and the log, with any sentence for the chronicle and any tallies."""
        self.rows.append(row)
        kind: EventKind = "story" if prose else "note"
        text = sentence(replace(row, label=prose.removesuffix(".")) if prose else row)
        said = Event(text=text, kind=kind, prose=prose or None, who=who)
        self.events.append(said.but(tallies=tallies(who, **amounts)))

    def _said(self, when: Occasion, who: str, now: str, past: str) -> Said:
        """In the pack's words; or else their name, and what they do and did."""
        name = self.table.name_of(who)
        said = phrased(self.table.pack.phrases, when, name)
        return Said(said.told or f"{name} {now}", said.past or f"{name} {past}.")

    def mark(self, moment: Moment | None = None, counts: Iterable[Tally] = ()) -> None:
        """Gives the latest event a moment on the stage, or more tallies."""
        said = self.events[-1]
        self.events[-1] = said.but(moment=moment or said.moment, tallies=(*said.tallies, *counts))

    def change(self, who: str, **changes: FieldOf[Fighter]) -> None:
        self.table = self.table.with_anyone(who, **changes)

    def hurt(self, who: str, damage: int, cause: str = "", by: str = "") -> None:
        """`cause` is a condition, and `by` an attacker."""
        one, damage = self.table.anyone(who), max(0, damage)
        if one.dead:
            return
        left = max(0, one.hp - damage)
        wound = next(wound for least, wound in WOUNDS if damage >= least * one.max_hp)
        if self.table.keeps_numbers(who):  # the words tell no more than the bar does
            steps = health_step(one.hp, one.max_hp) - health_step(left, one.max_hp)
            _, wound = WOUNDS[max(0, len(WOUNDS) - 1 - steps)]
        now, past = self._said(wound, who, "is hurt", "was hurt")
        if not damage:
            now, past = self._said("no damage", who, "is unharmed", "was unharmed")
        if cause:
            now, past = f"{one.name} suffers from {cause}", f"{one.name} suffered from {cause}."
        detail = (
            f"{damage} damage while Dying"
            if one.dying
            else joined(", ", (f"{damage} damage", self.table.secret(who, f"{one.hp} → {left} HP")))
        )
        row = Row(
            now, detail, "bad" if damage else "plain", "bleeding-wound" if damage else "shield"
        )
        self.say(who, row, past, wounds=damage)
        self.change(who, hp=left)
        if one.dying and damage:
            self._ask_if_dead(ConfirmDeath(who=who, cause="damage"))
        if by and self.table.is_foe(who):
            self.mark(counts=tallies(by, damage=damage, felled=int(one.hp > 0 == left)))
        self.match_dying_to_hp(who, by)

    def heal(self, who: str, points: int) -> None:
        one = self.table.anyone(who)
        if one.dying and points > 0:
            self.revive(who)
        elif one.hp == one.max_hp:
            self.say(who, Row(f"{one.name} is unhurt", emblem="heart-plus"))
        else:
            now = min(one.max_hp, one.hp + max(0, points))
            self.change(who, hp=now)
            detail = self.table.secret(who, f"{one.hp} → {now} HP")
            told, past = self._said("healing", who, "is healed", "was healed")
            self.say(who, Row(told, detail, "good", "heart-plus"), past)

    def revive(self, who: str) -> None:
        rounds, stages = self.table.affliction(who, DYING).ticks, self.table.pack.lingering
        one = self.table.anyone(who)
        detail = f"1 HP, after {counted(rounds, 'round')}" if rounds else "1 HP"
        self.change(who, hp=1, conditions=without(one.conditions, DYING))
        told, past = self._said("revival", who, "is revived", "was revived")
        self.say(who, Row(told, detail, "good", "angel-wings"), past)
        self.afflict(who, *stages[min(max(rounds, 1), len(stages)) - 1].conditions)

    def match_dying_to_hp(self, who: str, by: str = "") -> None:
        """Keep Dying in step with hit points, however they were changed."""
        one = self.table.anyone(who)
        if one.dead:
            self.change(who, hp=0, conditions=())
        elif not one.hp and not one.dying:
            self.afflict(who, DYING, *self.table.pack.with_dying)
            self._fell(who, by)
        elif one.hp and one.dying:
            self._lose(who, DYING)

    def _fell(self, who: str, by: str) -> None:
        """Words the row and the event that Dying has just given."""
        name, table = self.table.name_of(who), self.table
        told, past = self._said("fall", who, "is down", "went down")
        self.rows[-1] = Row(told, table.condition(DYING).name, "bad", "knockout", "AND")
        self.events[-1] = self.events[-1].but(prose=past)
        if not table.is_foe(who):
            self.mark(fall(table.anyone(who), "Dying"))
        elif by and not table.is_foe(by) and not any(foe.hp for foe in table.revealed_foes):
            self.mark(last_blow(table.anyone(by), "Felled!", f"{name} goes down."))

    def afflict(self, who: str, *conditions: str, poison: str = "") -> None:
        before, gained = debuffs(self.table, who), {}
        for id in dict.fromkeys(conditions):
            one, condition = self.table.anyone(who), self.table.condition(id)
            if one.dead:
                return
            # Whoever is stunned with a major action in hand loses that one, not the next.
            turn = self.table.turn if self.table.is_turn_of(who) else None
            fresh = turn is not None and (turn.major or not condition.bans_major_actions)
            held, name = Affliction(id=id, turns_left=condition.turns, fresh=fresh), condition.name
            if id == POISONED:
                doses = [poison, *(old.poison for old in one.conditions if old.id == id)]
                dose = max(map(self.table.pack.poison, doses), key=lambda p: (p.damage, p.target))
                held, name = held.but(poison=dose.id), f"{name} ({dose.name})"
            elif one.has(id) and not condition.turns:
                continue
            self.change(who, conditions=(*without(one.conditions, id), held))
            if id == DYING:
                self.change(who, hp=0)
            gained[name] = condition
        if gained:
            name, (first, *_) = self.table.name_of(who), gained.values()
            tone: Tone = "bad" if any(c.debuff for c in gained.values()) else "plain"
            row = Row(f"{name} is {listed(gained)}", tone=tone, emblem=first.emblem)
            self.say(who, row, f"{name} became {listed(c.name for c in gained.values())}.")
        now = debuffs(self.table, who)
        if now > before and now >= self.table.pack.deadly_debuffs:
            self._ask_if_dead(ConfirmDeath(who=who, cause="debuffs"))

    def cure(self, who: str, condition: str, why: str = "") -> None:
        if condition == DYING:
            self.revive(who)
        else:
            self._lose(who, condition, why)

    def _lose(self, who: str, id: str, why: str = "") -> None:
        one, condition = self.table.anyone(who), self.table.condition(id)
        self.change(who, conditions=without(one.conditions, id))
        row = Row(f"{one.name} is no longer {condition.name}", why, "good", condition.emblem)
        self.say(who, row, f"{one.name} was no longer {condition.name}.")

    def exert(self, who: str, deed: Action | Literal["feat"]) -> None:
        """An action is ticked off the turn, and Bleeding takes its toll."""
        if deed == "free":
            return
        if deed != "feat" and self.table.is_turn_of(who):
            self.table = self.table.with_place(who, **{deed: True})
        for condition in self.table.conditions_of(self.table.anyone(who)):
            if damage := getattr(condition, f"damage_after_{deed}"):
                self.hurt(who, damage, condition.name)

    def pay(self, who: str, feat: str, cost: int, *, told: bool = True) -> None:
        """One that only shapes a roll is not `told` in the chronicle."""
        hero = self.table.character(who)
        self.change(who, fp=hero.fp - cost)
        price = f"{hero.fp} → {hero.fp - cost} FP" if cost else "free"
        row = Row(f"{hero.name} uses {feat}", price, "gold", "sparkles")
        self.say(who, row, f"{hero.name} used {feat}." if told else "", feats=cost)

    def _ask_if_dead(self, question: "ConfirmDeath") -> None:
        if question not in self.questions:
            self.questions.append(question)


class ConfirmDeath(RiseStep, kind="rise.ConfirmDeath"):
    topic = "dying"

    who: str
    cause: Literal["damage", "debuffs"]

    def ask(self, table: RiseTable) -> Prompt:
        one, count = table.fighter(self.who), debuffs(table, self.who)
        if not (one.dying if self.cause == "damage" else count >= table.pack.deadly_debuffs):
            raise Gone(f"{one.name} is out of danger.")
        why = "was hurt while Dying" if self.cause == "damage" else f"has {count} debuffs at once"
        return Choose(
            title=f"GM, does {one.name} die?",
            note=f"{one.name} {why}. By the rules, that is the end.",
            options=(
                Option("lives", "Not yet"),
                Option("dies", "Yes, this is the end", grave=True),
            ),
            chosen=("lives",),
            for_gm=True,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        one = table.fighter(self.who)
        if answer.pick == "lives":
            return Outcome(table, [Event(text=f"{one.name} clung to life.", who=one.id)])
        table = table.with_anyone(one.id, dead=True, hp=0, conditions=())
        if isinstance(one, Hero):
            table = table.with_character(one.id, prepared=None)
        moment = fall(one, "dead", "Farewell") if isinstance(one, Hero) else None
        return Outcome(table, [Event(text=f"{one.name} died.", who=one.id, moment=moment)])
