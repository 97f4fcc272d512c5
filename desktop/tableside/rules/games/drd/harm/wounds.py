"""Words for what Strain has done to someone. They change no roll."""

from tableside.rules.common.naming import naming
from tableside.rules.engine.event import Event
from tableside.rules.engine.prompt import Answer, Prompt
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Outcome
from tableside.rules.games.drd.resolution.picking import PickHero
from tableside.rules.games.drd.table import MOST_WOUNDS, DrdTable, Hero, Wound

WOUND_KEY = "I"
IDEAS = ("Bruised ribs", "Burnt hand", "Twisted ankle", "Deep cut", "Ringing ears", "Shaken")


class NameWound(PickHero, kind="drd.NameWound"):
    topic = "strain"
    interjects = True
    title = "Whose wound is it?"
    nobody = "Nobody here has any Strain to put into words."

    who: str = ""

    def able(self, hero: Hero) -> bool:
        return hero.strain > 0

    def why_not(self, hero: Hero) -> str:
        return f"{hero.name} has no Strain."

    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        if not self.who:
            return super().ask(table)
        hero = table.character(self.who)
        if len(hero.wounds) >= MOST_WOUNDS:
            raise Refusal(f"{hero.name} has {MOST_WOUNDS} wounds already. Remove one first.")
        return naming(
            f"{hero.name}, what is the wound?",
            IDEAS,
            (wound.name for wound in hero.wounds),
            who=hero.id,
            note="It stays beside your Strain until all of that has gone.",
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        if not self.who:
            return Outcome(table, then=[self.but(who=answer.pick)])
        table, id = table.new_id()
        hero, wound = table.character(self.who), Wound(id=id, name=answer.text)
        said = Event(text=f"{hero.name} came away hurt: “{wound.name}”.", who=hero.id)
        table = table.with_character(hero.id, wounds=(*hero.wounds, wound))
        return Outcome(table, [said], name=f"{hero.name}'s wound")
