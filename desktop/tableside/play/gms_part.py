"""What a character's question may offer that is the GM's to decide, and never a seat's."""

from tableside.rules.common.menu import Menu
from tableside.rules.engine.prompt import ROLLER, Answer, Prompt
from tableside.rules.engine.reducer import State


def gms_picks(state: State, character: str) -> set[str]:
    """A character's turn may also offer the GM's commands: an ending, or another's action."""
    step, table = state.step, state.table
    if not (isinstance(step, Menu) and table.has_gm):
        return set()
    return {
        command.id
        for command in step.commands(table)
        if command.grave or getattr(command.step, "who", None) not in (character, None)
    }


def gms_side_actions(state: State, prompt: Prompt) -> set[str]:
    """Even with no GM, a seat does not pick who rolls next."""
    return {ROLLER, *(one.id for one in prompt.side_actions if one.for_gm and state.table.has_gm)}


def is_gms(answer: Answer, state: State, prompt: Prompt, character: str) -> bool:
    barred = answer.side_action in gms_side_actions(state, prompt)
    return barred or not gms_picks(state, character).isdisjoint(answer.picks)
