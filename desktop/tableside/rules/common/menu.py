"""A hub: one question that offers a game's common commands."""

from typing import ClassVar

from tableside.rules.engine.event import SECRET_NAME
from tableside.rules.engine.game import Command
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt
from tableside.rules.engine.step import Outcome, Step, T
from tableside.rules.engine.table import find


class Menu(Step[T]):
    """It holds nothing, so that it follows whatever is done out of turn while it waits."""

    topic = "play"
    gives_way = True
    title: ClassVar[str] = "GM, what happens?"
    note: ClassVar[str] = ""

    def commands(self, table: T) -> tuple[Command, ...]:
        """The first is preselected. With none, the hub gives way to the game's next step."""
        raise NotImplementedError

    def heading(self, table: T) -> Prompt:
        """A bare `Prompt` with the title, and any note, speaker, working or reference."""
        return Prompt(title=self.title, note=self.note, resting=True)

    def ask(self, table: T) -> Prompt | Outcome[T]:
        options = tuple(
            Option(c.id, c.label, c.detail, key=c.key, grave=c.grave) for c in self.commands(table)
        )
        if not options:
            return Outcome(table)
        return Choose(**vars(self.heading(table)), options=options, chosen=(options[0].id,))

    def answer(self, table: T, answer: Answer) -> Outcome[T]:
        command = find(self.commands(table), answer.pick, "that command")
        asked = command.step.ask(table)  # a refusal here turns the pick down, and says why
        name = SECRET_NAME if isinstance(asked, Prompt) and asked.secret else command.label
        return Outcome(table, then=[command.step], name=name, begins=True)
