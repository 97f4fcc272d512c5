"""Whose each move was, and the changes from phones that stay when the table goes back."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tableside.campaign.file.campaign import Campaign, roll_fairly
from tableside.rules.engine import reducer
from tableside.rules.engine.reducer import Begin, Move
from tableside.rules.engine.refusal import Refusal


class Owner(NamedTuple):
    character: str = ""
    moves: int = 1
    """How many were sent as one, and so are taken back as one."""
    by_phone: bool = False
    words: str = ""
    """Those that were being written at the keyboard, and went along with a phone's answer."""

    def stored(self) -> bytes:
        """Nothing, for the keyboard's."""
        return (
            json.dumps([self.character, self.moves, self.words]).encode() if self.by_phone else b""
        )

    @classmethod
    def read(cls, stored: bytes) -> "Owner":
        character, moves, words = json.loads(stored)
        return cls(character, moves, True, words)


class Edit(NamedTuple):
    """One move of a finished action that a phone made beside the game."""

    move: Move
    owner: Owner
    logged: list[str]


def edits_on_top(
    campaign: Campaign, owners: Mapping[int, Owner], but: str | None = None
) -> tuple[int, list[Edit]]:
    """The last move that is no phone's edit, and the edits since. `but` is a phone whose own
    are to count as moves."""
    journal, open = campaign.journal, campaign.open_actions
    beneath, edits, run = journal.head, list[Edit](), list[Edit]()
    action = 0
    for played in journal.latest_first():
        owner = owners.get(played.id, Owner())
        if not owner.by_phone or owner.character == but or played.action in open:
            break
        if (run and played.action != action) or not (move := journal.move(played.id)):
            break
        action = played.action
        run.insert(0, Edit(move, owner, [event.text for event in played.events]))
        if isinstance(move, Begin):
            if move.name and not move.step.interjects:  # one of the game's commands
                break
            beneath, edits, run = journal.row(played.id).parent, run + edits, []
    return beneath, edits


def stand_after(campaign: Campaign, move: int, edits: Sequence[Edit]) -> bool:
    """Whether, made after that move, they would do just what they did, and leave its question."""
    start, _ = reducer.resume(campaign.game, campaign.journal.state(move), roll_fairly)
    state = start
    for edit in edits:
        try:
            played = reducer.play(campaign.game, state, edit.move, roll_fairly)
        except Refusal:
            return False
        if [event.text for event in played.events] != edit.logged:
            return False
        state = played.state
    return state.step == start.step and reducer.came_back(state) == reducer.came_back(start)
