"""The one way in which a campaign changes: a state and a move give the next state."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pydantic import SerializeAsAny, SkipValidation

from tableside.rules.engine.check import checked, only_words
from tableside.rules.engine.event import SECRET_NAME, Event, Rolled, noted
from tableside.rules.engine.game import AnyGame
from tableside.rules.engine.model import FieldOf, Model
from tableside.rules.engine.pack import Pack
from tableside.rules.engine.prompt import (
    FUDGE_SIGNS,
    Answer,
    Choose,
    Prompt,
    Roll,
    Text,
    fudge_value,
)
from tableside.rules.engine.refusal import Gone, Refusal
from tableside.rules.engine.secrecy import for_the_log, worded
from tableside.rules.engine.step import AnyStep, Outcome, Step
from tableside.rules.engine.table import AnyTable
from tableside.rules.engine.words import listed

MOST_SILENT_STEPS = 2000
CREDITS = {"typed": "typed", "app": "rolled by the app"}

RollDie = Callable[[int], int]
"""Gives a face of a die with so many sides, for the rolls that the app makes."""


class Action(Model):
    """The pending steps of something that is undone as a whole."""

    id: int
    name: str = ""
    steps: tuple[AnyStep, ...]
    gathered: dict[str, tuple[int, ...]] = {}
    """Dice kept so far for the first step, by `_pool`, so that they never pass to someone else."""
    untouched: bool = False
    """Begun, but with no answer and no effect yet, so it gives way to the next action begun."""
    interrupted: bool = False
    """Another action has been begun over it since its last answer."""


class State(Model):
    table: SerializeAsAny[SkipValidation[Any]]
    actions: tuple[Action, ...] = ()
    """The last is the one being asked about; those before it wait."""
    actions_begun: int = 0

    @property
    def step(self) -> Step[Any]:
        return self.actions[-1].steps[0]


class Begin(Model):
    """Put an action on top of whatever is being asked."""

    step: AnyStep
    name: str = ""


class Abandon(Model):
    """Give up an action: the one that is being asked about, unless another is named."""

    action: int | None = None


Move = Answer | Begin | Abandon


@dataclass(frozen=True)
class Played:
    state: State
    prompt: Prompt
    events: tuple[Event, ...]
    action: int
    """The action that the move belonged to."""
    name: str


@dataclass(frozen=True)
class Waiting:
    """An action beneath the open question."""

    action: int
    name: str
    secret: bool
    can_drop: bool
    """False for the game's own next step, which would only come back."""


def start(game: AnyGame, table: AnyTable, roll_die: RollDie) -> Played:
    return _Play(game, State(table=table), roll_die).finish()


def play(game: AnyGame, state: State, move: Move, roll_die: RollDie) -> Played:
    """Raises `Refusal` for a move that is not allowed."""
    turn = _Play(game, state, roll_die)
    match move:
        case Begin():
            turn.begin(move)
        case Abandon():
            turn.abandon(move.action)
        case Answer():
            turn.join()
            turn.answer(prompt_of(state), move)
    return turn.finish()


def prompt_of(state: State) -> Prompt:
    """The open question of a state that `start` or `play` gave."""
    asked = _ask(state.actions[-1], state.table)
    if not isinstance(asked, Prompt):
        raise ValueError("this state has no open question")
    return asked


def resume(game: AnyGame, state: State, roll_die: RollDie) -> tuple[State, Prompt]:
    """A stored state and its question. One that today's rules no longer ask drops out, as it
    would in play."""
    if isinstance(asked := _peek(state.actions[-1], state.table), Prompt):
        return state, asked
    played = _Play(game, state, roll_die).finish()
    return played.state, played.prompt


def waiting(game: AnyGame, state: State) -> tuple[Waiting, ...]:
    """The other actions that have something left to ask, the next to come back first."""
    found = []
    for action in reversed(state.actions[:-1]):
        asked, step, alone = _peek(action, state.table), action.steps[0], len(action.steps) == 1
        if alone and (asked is None or step.gives_way):
            continue
        prompt = asked if isinstance(asked, Prompt) else None
        if name := action.name or (prompt and _name_for(prompt)):
            secret = name == SECRET_NAME or bool(prompt and prompt.secret)
            own = not action.name and step == game.next_step(state.table)
            found.append(Waiting(action.id, name, secret, can_drop=not own))
    return tuple(found)


def came_back(state: State) -> bool:
    """Whether the open question waited beneath an action that has since finished. Going back one
    move would then rewind that action, and not this one."""
    return state.actions[-1].interrupted


def dump_state(state: State) -> str:
    return state.model_dump_json()


def load_state(game: AnyGame, stored: str | bytes, pack: Pack, lasting_pack: Pack | None) -> State:
    fields = json.loads(stored)
    table = {**fields["table"], "pack": pack, "lasting_pack": lasting_pack}
    return State.model_validate({**fields, "table": game.table_type.model_validate(table)})


def _ask(action: Action, table: AnyTable) -> Prompt | Outcome[Any]:
    asked = action.steps[0].ask(table)
    if isinstance(asked, Roll):
        gathered = action.gathered.get(_pool(asked), ())
        # A by-hand edit can shrink a pool while it is half rolled.
        return replace(asked, gathered=gathered) if 0 < len(gathered) < asked.count else asked
    if isinstance(asked, Choose):
        if sum(not option.refusal for option in asked.options) < asked.least:
            raise Gone(f"There is nothing to pick for “{asked.title}”.")
        allowed = {option.id for option in asked.options if not (option.refusal or option.grave)}
        return replace(asked, chosen=tuple(id for id in asked.chosen if id in allowed))
    return asked


def _peek(action: Action, table: AnyTable) -> Prompt | Outcome[Any] | None:
    """None if its first step would drop out."""
    try:
        asked = _ask(action, table)
    except Refusal:
        return None
    return None if isinstance(asked, Outcome) and not asked.then else asked


def _holds_words(prompt: Prompt) -> bool:
    return bool(prompt.invites) or (isinstance(prompt, Text) and prompt.paragraphs)


def _name_for(prompt: Prompt) -> str:
    return SECRET_NAME if prompt.secret else worded(prompt.title, "table")


def _pool(roll: Roll) -> str:
    return f"{roll.who or ''} d{roll.sides}"


class _Play:
    """One move, carried on to the next question."""

    def __init__(self, game: AnyGame, state: State, roll_die: RollDie) -> None:
        self.game = game
        self.roll_die = roll_die
        self.table: AnyTable = state.table.numbered()
        self.actions = list(state.actions)
        self.begun = state.actions_begun
        self.events: list[Event] = []
        self.action = 0
        self.name = ""

    def join(self) -> None:
        """The move belongs to the action on top."""
        self.action, self.name = self.actions[-1].id, self.actions[-1].name

    def begin(self, move: Begin) -> None:
        self.begun += 1
        action = Action(id=self.begun, name=move.name, steps=(move.step,), untouched=True)
        asked = _ask(action, self.table)  # a refusal here turns the move down
        if not move.step.interjects and (isinstance(asked, Prompt) or asked.then):
            self.make_way()
        self.actions.append(action)
        self.join()
        if isinstance(asked, Outcome):
            self.apply(asked)
            said = (SECRET_NAME if e.secret else e.text.rstrip(".") for e in self.logged())
            self.name = self.name or next(said, "A change")
        elif asked.secret or not self.name:
            self.rename(_name_for(asked))

    def make_way(self) -> None:
        kept = []
        for action in self.actions:
            steps = action.steps[1:] if action.steps[0].gives_way else action.steps
            if steps and not action.untouched:
                kept.append(action.but(steps=steps, interrupted=bool(action.name)))
        self.actions = kept

    def abandon(self, id: int | None) -> None:
        action = self.actions[-1] if id is None else {a.id: a for a in self.actions}.get(id)
        if action is None:
            raise Refusal("That action is no longer waiting.")
        asked = _peek(action, self.table)
        prompt = asked if isinstance(asked, Prompt) else Prompt(title="an action")
        said = f"Abandoned: {action.name or prompt.title}"
        self.actions.remove(action)
        for step in action.steps:
            self.table = step.abandon(self.table)
        self.begun += 1
        self.action, self.name = self.begun, "Abandoning an action"
        self.events.append(noted(said, secret=prompt.secret))

    def answer(self, prompt: Prompt, answer: Answer) -> None:
        answer = checked(prompt, answer)
        if not self.actions[-1].name:
            self.rename(_name_for(prompt))
        self.mark(untouched=False, interrupted=False)
        if prompt.invites and answer.text:
            self.narrate(prompt, answer.text)
        if only_words(prompt, answer):
            return
        step, gathered = self.actions[-1].steps[0], dict(self.actions[-1].gathered)
        if isinstance(prompt, Roll) and not answer.side_action:
            gathered.pop(_pool(prompt), None)
            self.events.append(self.roll_event(prompt, answer))
            if answer.total is None:
                answer = answer.but(faces=prompt.gathered + answer.faces)
                if len(answer.faces) < prompt.count:
                    gathered[_pool(prompt)] = answer.faces
                    self.mark(gathered=gathered)
                    return
        outcome = step.answer(self.table, answer)
        then = tuple(outcome.then)
        self.apply(replace(outcome, then=then))
        # A side action, or someone else in a group, leaves a roll open: its dice are still thrown.
        still_open = isinstance(prompt, Roll) and (answer.side_action or prompt.group)
        if gathered and still_open and then and then[0].kind == step.kind:
            self.mark(gathered=gathered)

    def narrate(self, prompt: Prompt, words: str) -> None:
        action = self.actions[-1]
        self.table = action.steps[0].keep_words(self.table, words)
        told = Event(text=words, kind="narration", about=action.id, secret=prompt.secret)
        self.events.append(told)

    def roll_event(self, prompt: Roll, answer: Answer) -> Event:
        name = self.table.roller_name(prompt.who)
        faces, sides = answer.faces, prompt.sides
        if prompt.total and answer.total is not None:
            size = "F" if prompt.fudge else sides
            dice = f"{prompt.count}D{size}, {prompt.total.label} {answer.total}"
        elif prompt.fudge:
            dice = f"{' '.join(FUDGE_SIGNS[fudge_value(face)] for face in faces)} on DF"
            faces, sides = tuple(fudge_value(face) + 2 for face in faces), 3
        elif sides == 6:
            dice = listed(answer.faces)
        else:
            dice = f"{listed(answer.faces)} on D{prompt.sides}"
        credit = answer.credit or CREDITS.get(answer.source, answer.source)
        text = f"{name} rolled {dice} ({credit})."
        rolled = None
        if answer.total is None:
            rolled = Rolled(faces=faces, sides=sides, by_app=answer.source == "app")
        return Event(text=text, kind="roll", who=prompt.who, secret=prompt.secret, dice=rolled)

    def mark(self, **changes: FieldOf[Action]) -> None:
        self.actions[-1] = self.actions[-1].but(**changes)

    def rename(self, name: str) -> None:
        name = worded(name, "table")
        self.mark(name=name)
        if self.actions[-1].id == self.action:
            self.name = name

    def apply(self, outcome: Outcome[Any]) -> None:
        table: AnyTable = outcome.table
        if table.session != self.table.session and table.lasting_pack:
            table = table.but(pack=table.lasting_pack, lasting_pack=None)
        events = [Event.of(said) for said in outcome.events]
        idle = table is self.table and not events
        self.table = table.numbered()
        self.events += events
        if outcome.name:
            self.rename(outcome.name)
        action = self.actions.pop()
        if steps := (*outcome.then, *action.steps[1 + outcome.cancels :]):
            untouched = outcome.begins or (action.untouched and idle)
            self.actions.append(action.but(steps=steps, gathered={}, untouched=untouched))

    def finish(self) -> Played:
        for _ in range(MOST_SILENT_STEPS):
            if not self.actions:
                self.begun += 1
                self.actions = [Action(id=self.begun, steps=(self.game.next_step(self.table),))]
            try:
                asked = _ask(self.actions[-1], self.table)
            except Refusal as why:
                table = self.actions[-1].steps[0].abandon(self.table)
                asked = Outcome(table, [noted(f"Skipped. {why}", secret=why.secret)])
            if isinstance(asked, Outcome):
                self.apply(asked)
            elif isinstance(asked, Roll) and asked.by_app:
                faces = tuple(self.roll_die(asked.sides) for _ in range(asked.wanted))
                self.answer(asked, Answer(faces=faces, source="app"))
            else:
                if self.actions[-1].untouched and _holds_words(asked):
                    self.mark(untouched=False)  # or what was half typed would go with it
                return Played(self.state(), asked, self.logged(), self.action, self.name)
        raise RuntimeError(f"{self.game.title} keeps going without asking anything")

    def logged(self) -> tuple[Event, ...]:
        return tuple(map(for_the_log, self.events))

    def state(self) -> State:
        return State(table=self.table, actions=tuple(self.actions), actions_begun=self.begun)
