"""Changing anything on the table by hand, in any game.

A path leads from the table to a value: field names, the ids of items in a tuple, and the keys
of a dict. The models' own validation decides what may be written there.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from tableside.rules.engine.event import SECRET_NAME, Event
from tableside.rules.engine.model import COUNT_LIMIT, NAME_LIMIT, PROSE_LIMIT, Model
from tableside.rules.engine.prompt import Answer, Choose, Number, Option, Prompt, Text
from tableside.rules.engine.refusal import Gone, Refusal
from tableside.rules.engine.step import Outcome, Step, T
from tableside.rules.engine.table import AnyTable, find, replaced, without
from tableside.rules.engine.view import EditActions

Path = tuple[str, ...]
_NOTHING = object()


def value_at(holder: Any, path: Path) -> Any:
    for key in path:
        if isinstance(holder, Model):
            holder = getattr(holder, key)
        elif isinstance(holder, tuple):
            holder = find(holder, key, "that")
        elif isinstance(holder, dict) and key in holder:
            holder = holder[key]
        else:
            raise Gone("That is no longer on the table.")
    return holder


def with_value(holder: Any, path: Path, value: Any) -> Any:
    key, rest = path[0], path[1:]
    if rest:
        value = with_value(value_at(holder, (key,)), rest, value)
    if isinstance(holder, Model):
        return holder.but(**{key: None if value is _NOTHING else value})
    if isinstance(holder, tuple):
        return without(holder, key) if value is _NOTHING else replaced(holder, value)
    return {k: v for k, v in {**holder, key: value}.items() if v is not _NOTHING}


def why_not(label: str, error: ValidationError) -> str:
    fault = error.errors()[0]
    bounds = fault.get("ctx", {})
    if "ge" in bounds:
        return f"{label} cannot go below {bounds['ge']}."
    if "le" in bounds:
        return f"{label} cannot go above {bounds['le']}."
    if fault["type"] == "string_too_long":
        return f"{label} is too long: there is room for {bounds['max_length']} characters."
    if fault["type"] == "too_long":
        return f"{label} has room for {bounds['max_length']} of those."
    if fault["type"] == "string_too_short":
        return f"{label} cannot be empty."
    return f"{label}: {fault['msg'].removeprefix('Value error, ')}"


def changed_by_hand(table: T, said: str, *, secret: bool = False) -> Outcome[T]:
    """`said` names the action too."""
    event = Event(text=f"By hand: {said}.", kind="edit", secret=secret)
    return Outcome(table, [event], name=SECRET_NAME if secret else said)


class Edit(Step[AnyTable]):
    topic = "by-hand"
    interjects = True

    path: Path
    label: str
    """What the value is called, with its owner: "Nova's Budget"."""

    def is_secret(self, table: AnyTable) -> bool:
        """Whether even its label is."""
        if self.path[0] == "foes":
            return self.path[-1] == "notes" or value_at(table, self.path[:2]).hidden
        if self.path[0] == "notes":
            return bool(value_at(table, self.path[:2]).secret)
        return self.path[0] == "gm_notes" or any(map(table.is_hidden, self.path))

    def is_secret_number(self, table: AnyTable) -> bool:
        """One of a foe's own, or one that the table keeps under its id, such as its initiative."""
        if self.path[0] != "foes":
            return any(map(table.keeps_numbers, self.path))
        return bool(table.secret_fields(value_at(table, self.path[:2])) & set(self.path[2:3]))

    def write(self, table: AnyTable, value: Any, said: str) -> Outcome[AnyTable]:
        try:
            changed = with_value(table, self.path, value)
        except ValidationError as error:
            raise Refusal(why_not(self.label, error)) from None
        secret = self.is_secret(table) and (value is _NOTHING or self.is_secret(changed))
        return changed_by_hand(changed, said, secret=secret or self.is_secret_number(table))


class SetNumber(Edit, kind="SetNumber"):
    """A game subclasses it for a number whose change has consequences."""

    by: int = 0
    """A nudge. With none, the number is asked for."""
    least: int = 0
    unwritten: int = 0
    """What an entry of a dict counts as until it is written, such as a skill with no rank."""

    def now(self, table: AnyTable) -> int:
        holder, key = value_at(table, self.path[:-1]), self.path[-1]
        if isinstance(holder, dict):
            return int(holder.get(key, self.unwritten))
        return int(value_at(holder, (key,)))

    def write_number(self, table: AnyTable, number: int) -> Outcome[AnyTable]:
        return self.write(table, number, f"{self.label} {self.now(table)} → {number}")

    def _most(self, table: AnyTable) -> int:
        holder = value_at(table, self.path[:-1])
        field = isinstance(holder, Model) and type(holder).model_fields.get(self.path[-1])
        bounds = field.metadata if field else ()
        return int(next((bound.le for bound in bounds if hasattr(bound, "le")), COUNT_LIMIT))

    def question(self, table: AnyTable) -> Number:
        return Number(
            title=f"Set {self.label}",
            least=self.least,
            most=self._most(table),
            default=self.now(table),
            changing=True,
            masked=self.is_secret_number(table),
            confirm="Set",
            secret=self.is_secret(table),
        )

    def ask(self, table: AnyTable) -> Prompt | Outcome[AnyTable]:
        if self.by:
            return self.write_number(table, self.now(table) + self.by)
        return self.question(table)

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        return self.write_number(table, answer.number)


class SetText(Edit, kind="SetText"):
    prose: bool = False
    """Prose may be long or empty; a name is neither."""

    def ask(self, table: AnyTable) -> Prompt:
        current = value_at(table, self.path)
        return Text(
            title=f"Change {self.label}",
            current=current,
            default="" if self.prose else current,
            limit=PROSE_LIMIT if self.prose else NAME_LIMIT,
            paragraphs=self.prose,
            confirm="Change",
            secret=self.is_secret(table) or self.is_secret_number(table),
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        said = f"changed {self.label}" if self.prose else f"{self.label} → {answer.text}"
        return self.write(table, answer.text, said)


class SetChoice(Edit, kind="SetChoice"):
    choices: dict[str, str]
    """Labels by value."""

    def ask(self, table: AnyTable) -> Prompt:
        return Choose(
            title=f"Change {self.label}",
            options=tuple(Option(value, label) for value, label in self.choices.items()),
            chosen=(str(value_at(table, self.path)),),
            secret=self.is_secret(table) or self.is_secret_number(table),
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        return self.write(table, answer.pick, f"{self.label} → {self.choices[answer.pick]}")


class Toggle(Edit, kind="Toggle"):
    def ask(self, table: AnyTable) -> Outcome[AnyTable]:
        on = not value_at(table, self.path)
        return self.write(table, on, f"{self.label} → {'yes' if on else 'no'}")


class Remove(Edit, kind="Remove"):
    def ask(self, table: AnyTable) -> Outcome[AnyTable]:
        value_at(table, self.path)
        return self.write(table, _NOTHING, f"removed {self.label}")


@lru_cache(512)  # every view asks for much the same ones as the last
def count_edits(
    path: Path, label: str, *, least: int = 0, unwritten: int = 0, step: type[SetNumber] = SetNumber
) -> EditActions:
    change = step(path=path, label=label, least=least, unwritten=unwritten)
    return EditActions(less=change.but(by=-1), more=change.but(by=1), change=change)


@lru_cache(512)
def item_edits(path: Path, label: str, *, count: str = "") -> EditActions:
    """For a thing in a list: rename it, remove it, and nudge its one number if it has one."""
    counting = count_edits((*path, count), label) if count else EditActions()
    rename = SetText(path=(*path, "name"), label=label)
    return replace(counting, change=rename, remove=Remove(path=path, label=label))
