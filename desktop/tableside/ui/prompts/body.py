"""The part of the question's panel that shows the answer in the making."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tableside.play.drafts.draft import AnyDraft
from tableside.play.keys import Key
from tableside.play.snapshot import DeviceState
from tableside.rules.engine.prompt import Answer
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Pieces
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.prompts.staging import Staging

D = TypeVar("D", bound=AnyDraft)


@dataclass(frozen=True)
class Answering:
    """What clicks on the question do. The TV has none."""

    press: Callable[[Key], object]
    send: Callable[[Answer], object]
    side_action: Callable[[str], object]
    write: Callable[[str], object]


class Body(Generic[D]):
    def __init__(
        self, draft: D, device: DeviceState, staging: Staging, answering: Answering | None
    ) -> None:
        self.draft, self.prompt, self.device = draft, draft.prompt, device
        self.staging, self.answering = staging, answering

    def press(self, key: Key) -> None:
        if self.answering:
            self.answering.press(key)

    def send(self, answer: Answer) -> None:
        if self.answering:
            self.answering.send(answer)

    def side_action(self, id: str) -> None:
        if self.answering:
            self.answering.side_action(id)

    def write(self, text: str) -> None:
        if self.answering:
            self.answering.write(text)

    def key_for(self, key: Key) -> Key:
        """In a field the bare key would be typed. The TV shows no keys."""
        if not self.answering:
            return ""
        return f"Alt+{key}" if key and self.draft.takes_words else key

    @property
    def note(self) -> str:
        note, tip = self.prompt.note, self.prompt.tip
        return f"{note} {tip}".strip() if tip and self.answering else note

    @property
    def hint(self) -> str:
        """A sentence on whatever is pointed at."""
        return ""

    @property
    def fault(self) -> str:
        """What is wrong with what has been thrown or typed so far."""
        return ""

    def caps(self) -> list[Cap]:
        return []

    def heights(self, width: float) -> tuple[float, float]:
        """The least that it needs, and what it would like."""
        raise NotImplementedError

    def pieces(self, box: Box) -> Pieces:
        raise NotImplementedError


AnyBody = Body[Any]
