"""Steps and commands that every game has."""

from collections.abc import Iterator

from tableside.rules.common.by_hand import Remove, SetText, Toggle, changed_by_hand
from tableside.rules.common.foes import RevealFoe
from tableside.rules.common.free_roll.on_sheets import kept_roll_commands
from tableside.rules.common.picking import who_options
from tableside.rules.common.props.showing import prop_commands
from tableside.rules.engine.event import Audience, Event
from tableside.rules.engine.game import Command
from tableside.rules.engine.model import PROSE_LIMIT
from tableside.rules.engine.prompt import Answer, Choose, Prompt, Text
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome, Step
from tableside.rules.engine.table import AnyTable, path_of, without


class Narrate(Step[AnyTable], kind="Narrate"):
    topic = "narration"
    interjects = True

    about: int | None = None

    def ask(self, table: AnyTable) -> Prompt:
        return Text(
            title="Write it down",
            note="Tell it in your own words. It goes into the story.",
            limit=PROSE_LIMIT,
            paragraphs=True,
            confirm="Add to the story",
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        events = [Event(text=answer.text, kind="narration", about=self.about)]
        return Outcome(table, events if answer.text else (), name="Narration")


class MoveSeat(Step[AnyTable], kind="MoveSeat"):
    topic = "by-hand"
    interjects = True

    who: str

    def ask(self, table: AnyTable) -> Prompt:
        name = table.character(self.who).name
        if len(table.characters) < 2:
            raise Gone("There is no other seat.")
        return Choose(
            title=f"Which seat does {name} take?",
            options=who_options(table, table.characters),
            chosen=(self.who,),
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        character, seat = table.character(self.who), table.seat(answer.pick)
        seats = list(without(table.characters, self.who))
        seats.insert(seat - 1, character)
        return changed_by_hand(
            table.but(characters=tuple(seats)), f"{character.name} moved to seat {seat}"
        )


def _showing_numbers(table: AnyTable) -> Iterator[Command]:
    # Not "hit points" or "stats": a GM who types those to change one would show them all.
    words = ("secret", "reveal", "hide", "enemy")
    every = Toggle(path=("show_foes_numbers",), label="Show every foe's numbers")
    if table.show_foes_numbers:
        yield Command("Keep foes' numbers secret", every, words=words)
        return
    yield Command("Show every foe's numbers, from now on", every, words=words)
    for foe in table.revealed_foes:
        one = Toggle(path=(*path_of(foe), "numbers_shown"), label=f"{foe.name}: Numbers shown")
        verb = "Hide" if foe.numbers_shown else "Show"
        yield Command(f"{verb} {foe.name}'s numbers", one, words=words)


def shared_commands(table: AnyTable, audience: Audience) -> tuple[Command, ...]:
    commands = [
        Command(
            "Hide the odds" if table.show_odds else "Show the odds",
            Toggle(path=("show_odds",), label="Show the odds"),
        ),
        Command(
            "Set lines: what never comes into the story",
            SetText(path=("lines",), label="the lines", prose=True),
        ),
        Command(
            "Set veils: what happens only off screen",
            SetText(path=("veils",), label="the veils", prose=True),
        ),
    ]
    commands += kept_roll_commands(table, audience)
    if table.has_gm:  # even with none hidden, or the list would tell
        commands.append(
            Command("Reveal a hidden foe", RevealFoe(), words=("show", "unhide", "ambush"))
        )
    if table.has_gm and table.secret_numbers:
        commands += _showing_numbers(table)
    commands += prop_commands(table)
    for character in table.characters:
        at, name = path_of(character), character.name
        away = Toggle(path=(*at, "away"), label=f"{name}: Away")
        commands += [
            Command(
                f"{name} is back" if character.away else f"{name} is away",
                away,
                words=("absent", "leaves", "returns", "player"),
            ),
            Command(f"Move {name} to another seat", MoveSeat(who=character.id)),
            Command(
                f"Remove {name}",
                Remove(path=at, label=name),
                words=("delete", "player", "character"),
                grave=True,
            ),
        ]
    for foe in table.foes_for(audience):
        remove = Remove(path=path_of(foe), label=foe.name)
        commands.append(Command(f"Remove {foe.name}", remove, grave=True, secret=foe.hidden))
    return tuple(commands)
