"""Gathering the party, and getting from one session to the next."""

from tableside.rules.common.moments import ending
from tableside.rules.common.session.gathering import Gathering
from tableside.rules.common.session.phases import OpenSession
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt, Spotlight
from tableside.rules.engine.step import Outcome
from tableside.rules.games.risus.advancement import EndAdventure
from tableside.rules.games.risus.characters.creation import Build, NameHero
from tableside.rules.games.risus.characters.stock import TakeStock
from tableside.rules.games.risus.table import RisusStep, RisusTable


class OpenRisusSession(OpenSession[RisusTable], kind="risus.OpenSession"):
    def refreshed(self, table: RisusTable) -> Outcome[RisusTable]:
        """Lucky Shots return by themselves; lost dice only when the GM hands them back."""
        return Outcome(table.with_each_character(lambda h: h.but(lucky_shots_left=h.lucky_shots)))


class Gather(Gathering[RisusTable], kind="risus.Gather"):
    welcome = Spotlight(
        "Welcome to Risus",
        "You are a handful of clichés, each worth a few dice. Whenever one could help, roll its "
        "dice and add them up. One of you is the GM, and needs no seat.",
    )
    ways = {
        Option("own", "Make a character", "a name and some clichés"): NameHero(),
        Option("stock", "Take a ready-made one"): TakeStock(),
    }
    opening = OpenRisusSession()

    def finishing_touches(self, table: RisusTable) -> list[RisusStep]:
        return [Build(who=hero.id) for hero in table.present if not hero.cliches]


class EndSession(RisusStep, kind="risus.EndSession"):
    topic = "advancement"

    def ask(self, table: RisusTable) -> Prompt:
        table.check_playing()
        return Choose(
            title="GM, is the adventure over too?",
            options=(
                Option("over", "Yes: roll to improve clichés", grave=True),
                Option("pause", "No: to be continued", "everything stays as it is"),
            ),
            chosen=("pause",),
            moment=ending(table, "That's a wrap"),
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        then = [EndAdventure(), CloseSession()] if answer.pick == "over" else [CloseSession()]
        return Outcome(table, then=then)


class CloseSession(RisusStep, kind="risus.CloseSession"):
    def ask(self, table: RisusTable) -> Outcome[RisusTable]:
        return Outcome(table.but(phase="between"), name="The end of the session")
