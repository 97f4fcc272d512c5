"""Naming things and saying who a character is, so that nobody has to type."""

from collections.abc import Iterable
from typing import Any, Literal

from tableside.rules.engine.model import NAME_LIMIT, PROSE_LIMIT
from tableside.rules.engine.prompt import Answer, Prompt, Text
from tableside.rules.engine.step import Outcome, Step, T
from tableside.rules.engine.table import AnyTable

Part = Literal["player", "pronouns", "description"]
QUESTIONS: dict[Part, tuple[str, tuple[str, ...]]] = {
    "player": ("Who plays {}?", ()),
    "pronouns": ("What are {}'s pronouns?", ("they/them", "she/her", "he/him")),
    "description": ("Describe {} in a line", ()),
}


def unused(pool: tuple[str, ...], taken: Iterable[str]) -> tuple[str, ...]:
    """The names that are not in use, numbered once all of them are."""
    used, ideas, lap = {name.casefold() for name in taken}, pool, 1
    while pool and not (ideas := tuple(name for name in ideas if name.casefold() not in used)):
        lap += 1
        ideas = tuple(f"{name[: NAME_LIMIT - len(str(lap)) - 1]} {lap}" for name in pool)
    return ideas


def naming(title: str, pool: tuple[str, ...], taken: Iterable[str], **more: Any) -> Text:
    """A text prompt that suggests unused names."""
    ideas = unused(pool, taken)
    return Text(title=title, default=ideas[0], ideas=ideas, **more)


def naming_character(table: AnyTable, pool: tuple[str, ...]) -> Text:
    """Asks for the name of whoever takes the next seat, and refuses if there is none."""
    table.check_free_seat()
    return naming(
        f"Seat {len(table.characters) + 1}, name your character",
        pool,
        (character.name for character in table.characters),
        note="You can rename anything later.",
    )


class NameCharacter(Step[T]):
    """The first step of making one, in a game whose pack suggests `names`."""

    topic = "creation"

    def ask(self, table: T) -> Prompt:
        return naming_character(table, table.pack.names)


class Describe(Step[AnyTable], kind="Describe"):
    topic = "creation"

    who: str
    part: Part

    def ask(self, table: AnyTable) -> Prompt:
        question, ideas = QUESTIONS[self.part]
        character = table.character(self.who)
        return Text(
            title=question.format(character.name),
            who=self.who,
            current=getattr(character, self.part),
            tip="Leave it empty to skip.",
            ideas=ideas,
            limit=PROSE_LIMIT,
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        return Outcome(table.with_character(self.who, **{self.part: answer.text}))


def describing(who: str) -> list[Step[Any]]:
    return [Describe(who=who, part=part) for part in QUESTIONS]
