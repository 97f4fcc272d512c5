"""The card that ends an action: what happened, for the table to tell or to overrule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from tableside.rules.common.changes import Change, changes, taken_back
from tableside.rules.engine.event import Event, Moment
from tableside.rules.engine.model import Model
from tableside.rules.engine.prompt import (
    Answer,
    Prompt,
    Row,
    ShownDie,
    SideAction,
    Tell,
    Tone,
    Working,
)
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import AnyStep, Outcome, Step, T
from tableside.rules.engine.table import AnyTable, find

OVERRULE = SideAction("overrule", "Y", "Overrule", for_gm=True)
SAY_IT = "Say aloud what that looks like."
"""For a card that keeps the GM's letters, and so must not read as if it took words."""


class Offer(Model):
    """Something else to do from a card. It is shown for as long as its step does not refuse."""

    id: str
    key: str
    label: str
    detail: str = ""
    step: AnyStep
    closes: bool = False
    """The card does not come back afterwards."""

    def stands(self, table: AnyTable) -> bool:
        try:
            self.step.ask(table)
        except Refusal:
            return False
        return True


class Overruling(Model):
    """How to take a verdict back, and the step that then settles the matter another way."""

    label: str
    step: AnyStep
    changes: tuple[Change, ...]
    event: Event
    cancels: int

    @property
    def side_action(self) -> SideAction:
        return replace(OVERRULE, label=self.label)

    def outcome(self, table: T) -> Outcome[T]:
        table = taken_back(table, self.changes)
        return Outcome(table, [self.event], [self.step], cancels=self.cancels)


class TellIt(Step[AnyTable], kind="TellIt"):
    """Worded when the dice fell, so that a later edit cannot change what is told. The fields
    are those of `Tell` and `Working`."""

    topic = "results"
    gives_way = True
    confirm: ClassVar[str] = "Play on"

    title: str
    who: str | None = None
    cast: tuple[str, ...] = ()
    """Whom else it names. The card goes if any of them is removed or hidden."""
    note: str = ""
    headline: str = ""
    verdict: bool = True
    sums: tuple[str, ...] = ()
    tone: Tone = "plain"
    target: str = ""
    sentence: str = ""
    rows: tuple[Row, ...] = ()
    dice: tuple[ShownDie, ...] = ()
    moment: Moment | None = None
    invites: str = ""
    offers: tuple[Offer, ...] = ()
    overruling: Overruling | None = None
    secret: bool = False

    def ask(self, table: AnyTable) -> Prompt | Outcome[AnyTable]:
        seen = {one.id for one in (*table.characters, *table.revealed_foes)}
        if {self.who, *self.cast} - {None, *seen}:
            return Outcome(table)
        side_actions = [
            SideAction(o.id, o.key, o.label, o.detail, for_gm=o.step.for_gm)
            for o in self.offers
            if o.stands(table)
        ]
        if self.overruling:
            side_actions.append(self.overruling.side_action)
        verdict = self.verdict and bool(self.headline)
        working = Working(self.headline, self.sums, self.tone, target=self.target, verdict=verdict)
        return Tell(
            title=self.title,
            who=self.who,
            note=self.note,
            working=working if self.headline or self.sums else None,
            sentence=self.sentence,
            rows=self.rows,
            dice=self.dice,
            moment=self.moment,
            invites=self.invites,
            side_actions=tuple(side_actions),
            confirm=self.confirm,
            secret=self.secret,
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        if not answer.side_action:
            return Outcome(table)
        if answer.side_action == OVERRULE.id and self.overruling:
            return self.overruling.outcome(table)
        offer = find(self.offers, answer.side_action, "that")
        return Outcome(table, then=[offer.step] if offer.closes else [offer.step, self])


class FollowUp(Step[AnyTable], kind="FollowUp"):
    """The questions between a verdict and its card, such as a damage roll. The table can overrule
    at any of them, and that takes back what they did too."""

    steps: tuple[AnyStep, ...]
    overruling: Overruling

    @property
    def topic(self) -> str:  # type: ignore[override]
        return self.steps[0].topic

    def ask(self, table: AnyTable) -> Prompt | Outcome[AnyTable]:
        try:
            asked = self.steps[0].ask(table)
        except Refusal:
            asked = Outcome(self.steps[0].abandon(table))
        if isinstance(asked, Outcome):
            return self._went_on(table, asked)
        return replace(asked, side_actions=(*asked.side_actions, self.overruling.side_action))

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        if answer.side_action == OVERRULE.id:
            return self.overruling.outcome(table)
        return self._went_on(table, self.steps[0].answer(table, answer))

    def abandon(self, table: AnyTable) -> AnyTable:
        for step in self.steps:
            table = step.abandon(table)
        return table

    def _went_on(self, before: AnyTable, outcome: Outcome[AnyTable]) -> Outcome[AnyTable]:
        outcome = replace(outcome, then=[*outcome.then, *self.steps[1:]])
        return _covered(before, outcome, self.overruling)


def other_way(successes: Sequence[bool | None]) -> str:
    """What Y would do to these verdicts."""
    if successes[1:]:
        return "Say who succeeds"
    return "It fails after all" if successes[0] else "Let it succeed"


def overruled(label: str, who: str | None) -> Event:
    how = "" if label == OVERRULE.label else f": “{label}”"
    return Event(text=f"The table overruled the dice{how}.", kind="edit", who=who)


def overrulable(before: T, outcome: Outcome[T], label: str, instead: Step[Any]) -> Outcome[T]:
    """`outcome` settles a verdict, and its steps lead to the card. Until that is told, Y takes
    back all that came of the verdict, says so in the log, and goes on with `instead`."""
    who = next((step.who for step in outcome.then if isinstance(step, TellIt)), None)
    event = overruled(label, who)
    ruling = Overruling(label=label, step=instead, changes=(), event=event, cancels=0)
    return _covered(before, outcome, ruling)


def _covered(before: T, outcome: Outcome[T], ruling: Overruling) -> Outcome[T]:
    """The outcome, with an overruling that takes it back too."""
    events, so_far, then = list(map(Event.of, outcome.events)), ruling.event, list(outcome.then)
    event = so_far.but(
        secret=so_far.secret or any(e.secret for e in events),
        retracts=(*so_far.retracts, *(e.text for e in events if e.kind == "story")),
        tallies=(*so_far.tallies, *(t.but(amount=-t.amount) for e in events for t in e.tallies)),
    )
    ruling = ruling.but(changes=(*changes(before, outcome.table), *ruling.changes), event=event)
    if then and isinstance(card := then[0], TellIt):
        then[0] = card.but(overruling=ruling.but(cancels=len(then) - 1))
    elif then:
        then = [FollowUp(steps=tuple(then), overruling=ruling)]
    return replace(outcome, events=events, then=then)
