"""Gathering the party, and getting from one session to the next."""

from tableside.rules.common.session.gathering import Gathering
from tableside.rules.common.session.phases import OpenSession
from tableside.rules.engine.event import noted
from tableside.rules.engine.prompt import Option, Spotlight
from tableside.rules.engine.step import Outcome
from tableside.rules.games.rise.characters.advancing import ChooseAdvancer
from tableside.rules.games.rise.characters.creation import NameHero
from tableside.rules.games.rise.table import RiseStep, RiseTable


class OpenRiseSession(OpenSession[RiseTable], kind="rise.OpenSession"):
    def refreshed(self, table: RiseTable) -> Outcome[RiseTable]:
        table = table.with_each_character(lambda h: h.but(fp=h.heart, free_legendary_feats=0))
        return Outcome(table, [noted("Everyone starts with FP equal to their Heart.")])


class Gather(Gathering[RiseTable], kind="rise.Gather"):
    welcome = Spotlight(
        "Welcome to RISE",
        "Roll three six-sided dice, add a skill, and reach the Target Number. Succeed with a pair "
        "or a triple and you earn Feat Points to spend on daring things. One of you is the GM, "
        "and needs no seat.",
    )

    ways = {
        Option("quick", "Ready-made character", "a name and a calling"): NameHero(),
        Option("full", "Your own numbers", "copy them from a sheet"): NameHero(full=True),
    }
    opening = OpenRiseSession()


class EndSession(RiseStep, kind="rise.EndSession"):
    def ask(self, table: RiseTable) -> Outcome[RiseTable]:
        table.check_playing()
        table = table.with_each_character(lambda hero: hero.but(fp=0, free_legendary_feats=0))
        said = noted("The session ended, and unspent FP with it.")
        table = table.but(phase="between")
        return Outcome(table, [said], [ChooseAdvancer()], "The end of the session")
