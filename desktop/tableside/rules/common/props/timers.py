"""Countdowns in real time."""

from tableside.rules.common.by_hand import Remove, SetText, changed_by_hand, with_value
from tableside.rules.common.naming import naming
from tableside.rules.common.picking import Branch, Ways
from tableside.rules.common.props.cards import laying
from tableside.rules.engine.prompt import Amount, Answer, Numbers, Option, Prompt
from tableside.rules.engine.props import MOST_MINUTES, Prop, Timer
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Outcome, Step
from tableside.rules.engine.table import AnyTable, find
from tableside.rules.engine.view import Card, Countdown, EditActions

IDEAS = ("Time left", "Until the guards return", "To make a plan", "A break")
MINUTE = 60
USUAL = 5 * MINUTE


def on_the_clock(seconds: int) -> str:
    """`4:05`, or `1:04:05`."""
    minutes, seconds = divmod(seconds, MINUTE)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _how_long(seconds: int) -> Numbers:
    amounts = (
        Amount("minutes", "Minutes", seconds // MINUTE, most=MOST_MINUTES),
        Amount("seconds", "Seconds", seconds % MINUTE, most=MINUTE - 1),
    )
    note = "It starts at once, and waits while the game is paused."
    return Numbers(title="How long?", note=note, amounts=amounts, confirm="Start")


def _started(table: AnyTable, answer: Answer) -> tuple[AnyTable, Timer]:
    if not (seconds := answer.numbers["minutes"] * MINUTE + answer.numbers["seconds"]):
        raise Refusal("A timer needs at least one second.")
    table, run = table.new_id()
    return table, Timer(run=run, seconds=seconds)


class StartTimer(Step[AnyTable], kind="StartTimer"):
    topic = "timers"
    interjects = True

    name: str = ""

    def ask(self, table: AnyTable) -> Prompt:
        if self.name:
            return _how_long(USUAL)
        return naming("What is the timer for?", IDEAS, (prop.name for prop in table.cards))

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        if not self.name:
            return Outcome(table, then=[self.but(name=answer.text)])
        table, timer = _started(table, answer)
        return laying(table, Prop(id="", name=self.name, timer=timer), "timer")


class TimerStep(Step[AnyTable]):
    topic = "timers"
    interjects = True

    card: str

    def name(self, table: AnyTable) -> str:
        return find(table.cards, self.card, "that timer").name

    def timer(self, table: AnyTable) -> Timer:
        timer = find(table.cards, self.card, "that timer").timer
        assert timer
        return timer

    def changed(self, table: AnyTable, timer: Timer, how: str) -> Outcome[AnyTable]:
        table = with_value(table, ("cards", self.card, "timer"), timer)
        return changed_by_hand(table, f"{self.name(table)}, {how}")


class NudgeTimer(TimerStep, kind="NudgeTimer"):
    more: bool

    def ask(self, table: AnyTable) -> Outcome[AnyTable]:
        timer = self.timer(table)
        if not self.more and timer.seconds <= MINUTE:
            raise Refusal(f"{self.name(table)} has no minute to lose.")
        if self.more and timer.seconds >= MOST_MINUTES * MINUTE:
            raise Refusal(f"A timer runs for {MOST_MINUTES} minutes at most.")
        timer = timer.but(seconds=timer.seconds + (MINUTE if self.more else -MINUTE))
        return self.changed(table, timer, "a minute more" if self.more else "a minute less")


class SwitchTimer(TimerStep, kind="SwitchTimer"):
    def ask(self, table: AnyTable) -> Outcome[AnyTable]:
        timer = self.timer(table)
        how = "running again" if timer.stopped else "stopped"
        return self.changed(table, timer.but(stopped=not timer.stopped), how)


class RestartTimer(TimerStep, kind="RestartTimer"):
    def ask(self, table: AnyTable) -> Prompt:
        return _how_long(self.timer(table).seconds)

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        table, timer = _started(table, answer)
        return self.changed(table, timer, f"started again at {on_the_clock(timer.seconds)}")


class ChangeTimer(TimerStep, Branch[AnyTable], kind="ChangeTimer"):
    def heading(self, table: AnyTable) -> Prompt:
        return Prompt(title=self.name(table), tip="Plus and minus on it give and take a minute.")

    def ways(self, table: AnyTable) -> Ways:
        at, name = ("cards", self.card), self.name(table)
        switch = "Let it run" if self.timer(table).stopped else "Stop it"
        return {
            Option("switch", switch): [SwitchTimer(card=self.card)],
            Option("restart", "Start it again", "at any time"): [RestartTimer(card=self.card)],
            Option("rename", "Rename it"): [SetText(path=(*at, "name"), label=name)],
            Option("remove", "Remove it", grave=True): [Remove(path=at, label=name)],
        }


def timer_card(prop: Prop, timer: Timer) -> Card:
    """As it was at the start. Whoever has a clock brings it up to date."""
    edits = EditActions(
        less=NudgeTimer(card=prop.id, more=False),
        more=NudgeTimer(card=prop.id, more=True),
        change=ChangeTimer(card=prop.id),
        remove=Remove(path=("cards", prop.id), label=prop.name),
    )
    countdown = Countdown(timer.run, timer.seconds, timer.seconds, not timer.stopped)
    note = on_the_clock(timer.seconds)
    return Card(prop.id, prop.name, note=note, edits=edits, countdown=countdown)
