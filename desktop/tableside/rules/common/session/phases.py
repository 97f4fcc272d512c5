"""From one session to the next, in any game."""

from tableside.rules.common.picking import who_options
from tableside.rules.engine.event import Event
from tableside.rules.engine.prompt import Answer, Choose, Prompt, Tell
from tableside.rules.engine.step import AnyStep, Outcome, Step, T
from tableside.rules.engine.table import AnyTable


class OpenSession(Step[T], kind="OpenSession"):
    def refreshed(self, table: T) -> Outcome[T]:
        """Whatever comes back every session."""
        return Outcome(table)

    def ask(self, table: T) -> Outcome[T]:
        fresh = self.refreshed(table.cleared().but(session=table.session + 1, phase="play"))
        heading = Event(text=f"Session {fresh.table.session}", kind="heading")
        return Outcome(fresh.table, [heading, *fresh.events], [Previously()])


class Previously(Step[AnyTable], kind="Previously"):
    """Opens every session but the first. It comes after `session` has gone up."""

    topic = "sessions"

    def ask(self, table: AnyTable) -> Prompt | Outcome[AnyTable]:
        if table.session < 2:
            return Outcome(table)
        return Tell(
            title=f"Previously, on {table.name}",
            note="Someone read the recap aloud, in their best announcer's voice.",
            look_back="last session",
            confirm=f"Begin session {table.session}",
        )


class RollCall(Step[AnyTable], kind="RollCall"):
    topic = "arrivals"

    def ask(self, table: AnyTable) -> Prompt | Outcome[AnyTable]:
        if len(table.characters) == 1:
            return self.answer(table, Answer(picks=(table.characters[0].id,)))
        return Choose(
            title="Who is here?",
            note="Anyone away is skipped, and keeps their sheet.",
            options=who_options(table, table.characters, lambda character: character.player),
            most=len(table.characters),
            chosen=tuple(character.id for character in table.present or table.characters),
            confirm="That's us",
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        return Outcome(table.with_each_character(lambda c: c.but(away=c.id not in answer.picks)))


class BetweenSessions(Step[AnyTable], kind="BetweenSessions"):
    topic = "sessions"

    opening: AnyStep
    """The game's own step that starts a session."""

    def ask(self, table: AnyTable) -> Prompt:
        return Tell(
            title=f"That was session {table.session}",
            note="Everything is saved. Close the app, and this is where you will come back to.",
            tip="Ctrl+P makes a book of the story so far.",
            look_back="this session",
            confirm=f"Start session {table.session + 1}",
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        name = f"Starting session {table.session + 1}"
        return Outcome(table, then=[RollCall(), self.opening], name=name)
