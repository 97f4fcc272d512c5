"""What a character's question may offer that is the GM's to decide, and never a seat's."""

from dataclasses import replace

from tableside.rules.common.menu import Menu
from tableside.rules.engine.prompt import ROLLER, Answer, Choose, Prompt
from tableside.rules.engine.reducer import Begin, Move, State


def gms_picks(state: State, prompt: Prompt, character: str) -> set[str]:
    """A character's turn may also offer the GM's commands: an ending, or another's action."""
    step, table = state.step, state.table
    if not (isinstance(prompt, Choose) and table.has_gm):
        return set()
    if not isinstance(step, Menu):
        return {option.id for option in prompt.options if option.for_gm}
    return {
        command.id
        for command in step.commands(table)
        if command.grave
        or command.step.for_gm
        or getattr(command.step, "who", None) not in (character, None)
    }


def gms_side_actions(state: State, prompt: Prompt) -> set[str]:
    """Even with no GM, a seat does not pick who rolls next."""
    return {ROLLER, *(one.id for one in prompt.side_actions if one.for_gm and state.table.has_gm)}


def is_all_gms(state: State, prompt: Prompt) -> bool:
    """The whole question, whomever it names and whoever began its action."""
    options = prompt.options if isinstance(prompt, Choose) and not prompt.side_actions else ()
    only_rulings = bool(options) and all(option.for_gm for option in options)
    return state.table.has_gm and (prompt.for_gm or only_rulings)


def is_gms(answer: Answer, state: State, prompt: Prompt, character: str) -> bool:
    barred = answer.side_action in gms_side_actions(state, prompt)
    return barred or not gms_picks(state, prompt, character).isdisjoint(answer.picks)


def own_way(move: Move, state: State) -> Begin | None:
    """What a seat means by a command of its turn that would ask the GM who is meant."""
    if not (isinstance(move, Answer) and isinstance(state.step, Menu)):
        return None
    picked = (one for one in state.step.commands(state.table) if (one.id,) == move.picks)
    return next((Begin(step=one.own, name=one.label) for one in picked if one.own), None)


def own_part(prompt: Prompt, character: str) -> Choose | None:
    """Of a question for the whole table: the options that are this character's to take."""
    if not (character and isinstance(prompt, Choose)):
        return None
    own = tuple(option for option in prompt.options if option.whose == character)
    return replace(prompt, options=own, chosen=(), side_actions=()) if own else None
