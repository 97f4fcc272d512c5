"""Carrying ash."""

from tableside.rules.engine.event import noted
from tableside.rules.engine.prompt import Amount, Answer, Numbers, Prompt, SideAction
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import counted
from tableside.rules.games.drd.table import MOST_VIALS, VIALS, VIALS_WITH_PACK, DrdStep, DrdTable


class Restock(DrdStep, kind="drd.Restock"):
    topic = "vials"

    who: str = ""
    """Empty for everyone here."""
    allowed_more: bool = False

    def ask(self, table: DrdTable) -> Prompt:
        heroes = (table.character(self.who),) if self.who else table.present
        if not heroes:
            raise Gone("Nobody is here.")
        amounts = []
        for hero in heroes:
            full = max(hero.vials, hero.vial_limit)
            suggested = full if hero.casts or hero.vials or self.who else 0
            most = MOST_VIALS if self.allowed_more else full
            amounts.append(
                Amount(hero.id, hero.name, suggested, 0, most, f"has {hero.vials}", changing=True)
            )
        return Numbers(
            title="How many vials do you carry now?",
            who=self.who or None,
            note=f"They are heavy: {VIALS} at most, or {VIALS_WITH_PACK} with a pack.",
            amounts=tuple(amounts),
            side_actions=()
            if self.allowed_more
            else (SideAction("more", "G", "The GM allows more", for_gm=True),),
            confirm="Carry them",
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        if answer.side_action:
            return Outcome(table, then=[self.but(allowed_more=True)])
        events = []
        for who, vials in answer.numbers.items():
            if vials != table.character(who).vials:
                table = table.with_character(who, vials=vials)
                said = f"{table.name_of(who)} now carries {counted(vials, 'vial')}."
                events.append(noted(said, who))
        return Outcome(table, events)
