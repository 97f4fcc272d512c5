"""What the app needs from a game."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from tableside.rules.engine.event import Audience
from tableside.rules.engine.pack import Pack
from tableside.rules.engine.prompt import Listing, Prompt
from tableside.rules.engine.step import Step, T
from tableside.rules.engine.table import Character
from tableside.rules.engine.view import Sheet, View


@dataclass(frozen=True)
class Command:
    """An action that can be begun at any prompt."""

    label: str
    step: Step[Any]
    key: str = ""
    """A capital letter. A prompt's own letters come first."""
    detail: str = ""
    """A few words at the right of its row in a hub."""
    words: tuple[str, ...] = ()
    """What else people would type in the palette to find it."""
    grave: bool = False
    """As for `Option`."""
    secret: bool = False
    """Its label is for the GM alone."""
    own: Step[Any] | None = None
    """At a character's turn: what their seat begins in place of `step`, which asks who is meant."""

    @cached_property
    def id(self) -> str:
        """From the step's kind and simple fields: `rise.EndTurn who=id3`. The room gets it as
        an option's id, so it leaves out words, such as a foe's formula."""
        given = (
            f"{name}={Command('', value).id if isinstance(value, Step) else value}"
            for name, value in self.step
            if value
            and name not in ("label", "text")
            and isinstance(value, str | int | tuple | Step)
        )
        return " ".join([self.step.kind, *given])


LOADED_GAMES: dict[str, "Game[Any]"] = {}
"""By id, for the rare step that needs its game."""


class Game(ABC, Generic[T]):
    id: str
    title: str
    table_type: type[T]
    pack_type: type[Pack]

    def __init__(self) -> None:
        LOADED_GAMES[self.id] = self

    def new_table(self, name: str, pack: Pack) -> T:
        return self.table_type(name=name, pack=pack)

    @abstractmethod
    def demo_table(self, pack: Any) -> T:
        """A ready-made campaign."""

    @abstractmethod
    def next_step(self, table: T) -> Step[T]:
        """What comes when nothing is pending. It must lead to a question on any valid table."""

    @abstractmethod
    def commands(self, table: T) -> tuple[Command, ...]:
        """This game's own; `shared_commands` adds those of every game."""

    @abstractmethod
    def view(self, table: T, prompt: Prompt, audience: Audience) -> View: ...

    @abstractmethod
    def sheets(self, table: T, audience: Audience) -> tuple[Sheet, ...]:
        """One for each character and foe, then the table's own, with the house rules."""

    @abstractmethod
    def blank_sheet(self, table: T) -> Sheet:
        """For printing. Entries without a label or value become lines to write on."""

    @abstractmethod
    def reference(self, table: T) -> tuple[Listing, ...]:
        """The rules on one page, with this campaign's own tables."""

    def adopt(self, table: T, character: Any) -> T:
        """Seat a character from another campaign of this game."""
        assert isinstance(character, Character)
        return table.seated(character.but(away=False))[0]

    def gauge(self, table: T) -> tuple[str, int] | None:
        """The name and level of the number whose rise and fall tells a session's story."""
        return None


AnyGame = Game[Any]
