"""A step asks the table one question and turns the answer into what happens next."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import PlainSerializer, PlainValidator

from tableside.rules.engine.event import Event
from tableside.rules.engine.model import Model
from tableside.rules.engine.prompt import Answer, Prompt
from tableside.rules.engine.table import AnyTable

T = TypeVar("T", bound=AnyTable)

STEP_KINDS: dict[str, type["Step[Any]"]] = {}
_NOW_SHARED = {
    "risktaker": ("ComeBackToMe", "GiveTurn", "SkipTurn"),
    "risus": ("ComeBackToMe", "GiveTurn", "SkipTurn", "SetScene"),
    "drd": ("OpenSession", "SetScene"),
    "rise": ("ComeBackToMe", "GiveTurn", "SkipTurn", "SetScene"),
    "open": ("OpenSession", "SetScene"),
}
FORMER_KINDS = {
    **{f"{game}.{kind}": kind for game, kinds in _NOW_SHARED.items() for kind in kinds},
    **dict.fromkeys(("Nudge", "drd.NudgeAbility", "drd.SetAbility"), "SetNumber"),
    "risktaker.NudgeThreat": "risktaker.SetThreat",
    "drd.NudgeStrain": "drd.SetStrain",
    "rise.NudgeRank": "rise.SetRank",
    "open.NudgeValue": "open.SetValue",
}
"""Kinds that old campaigns hold, and the kind that loads each of them now."""


class Step(Model, Generic[T]):
    """Campaigns store a step by its `kind` and its fields: `class Roll(Step, kind="game.Roll")`.
    A base that is never stored states no kind. Steps hold ids, never copies or seat numbers."""

    kind: ClassVar[str]
    topic: ClassVar[str] = ""
    """The page of help for this step."""
    interjects: ClassVar[bool] = False
    """An edit, narration or the like: play returns to whatever was being asked."""
    gives_way: ClassVar[bool] = False
    """A hub or a result card: it does not wait beneath the next action begun."""
    for_gm: ClassVar[bool] = False
    """A result card or a character's turn that offers it does so to the GM alone."""

    def __init_subclass__(cls, kind: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.kind = kind
        if kind and STEP_KINDS.setdefault(kind, cls) is not cls:
            raise TypeError(f"Two steps are stored as {kind}")

    def __class_getitem__(cls, table: Any) -> Any:
        """The table's type is for mypy. pydantic would make a class for each use of one, which
        slows a launch, so it makes only the base of each game's steps."""
        of_a_game = cls is Step and table not in (T, Any, AnyTable)
        return super().__class_getitem__(table) if of_a_game else cls

    def ask(self, table: T) -> "Prompt | Outcome[T]":
        """The question, or the outcome where there is nothing to ask.

        It is asked afresh after every change to the table. Raising `Gone` drops the step.
        """
        raise NotImplementedError

    def answer(self, table: T, answer: Answer) -> "Outcome[T]":
        """`answer` fits the prompt already. Raising `Refusal` leaves everything as it was."""
        return Outcome(table)

    def keep_words(self, table: T, words: str) -> T:
        """Words that the prompt invited become narration. This may put them on the table too."""
        return table

    def abandon(self, table: T) -> T:
        """Put right what would be left half done if this step were given up or dropped out."""
        return table


@dataclass(frozen=True)
class Outcome(Generic[T]):
    table: T
    events: Iterable[Event | str] = ()
    """A plain string is a story event."""
    then: Iterable[Step[Any]] = ()
    """The steps that replace this one, first to last."""
    name: str = ""
    """Names the whole action, for undo."""
    begins: bool = False
    """The answer only chose what to do, as at a hub, so the action can still give way."""
    cancels: int = 0
    """So many of the steps that were to follow this one are dropped."""


def _load(stored: Any) -> Step[Any]:
    if isinstance(stored, Step):
        return stored
    fields = dict(stored)
    kind = fields.pop("step", None)
    kind = FORMER_KINDS.get(kind, kind)
    if kind not in STEP_KINDS:
        raise ValueError(f"unknown step {kind!r}")
    return STEP_KINDS[kind].model_validate(fields)


def _dump(step: Step[Any]) -> dict[str, Any]:
    if not step.kind:
        raise TypeError(f"{type(step).__name__} states no kind, so it cannot be stored")
    return {"step": step.kind, **step.model_dump(mode="json")}


AnyStep = Annotated[Step[Any], PlainValidator(_load), PlainSerializer(_dump)]
"""The type for a stored field that holds a step of any kind."""
