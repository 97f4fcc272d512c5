"""Taking Strain and losing it."""

from dataclasses import replace

from tableside.rules.common.by_hand import SetNumber
from tableside.rules.common.moments import fall
from tableside.rules.engine.event import Event, tallies
from tableside.rules.engine.prompt import (
    Amount,
    Answer,
    Choose,
    Number,
    Numbers,
    Option,
    Prompt,
    SideAction,
    Working,
)
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import AnyTable
from tableside.rules.games.drd.harm.concentration import hold_checks
from tableside.rules.games.drd.resolution.picking import PickHero
from tableside.rules.games.drd.table import LOST, DrdStep, DrdTable, Hero


def strained(table: DrdTable, who: str, amount: int) -> tuple[DrdTable, list[Event]]:
    """Whoever calls this also asks whether the character's casts hold."""
    before = table.character(who).strain
    if not amount or before >= LOST:
        return table, []
    table = table.with_character(who, strain=min(LOST, before + amount))
    hero = table.character(who)
    took = f"{hero.name} took {amount} Strain"
    said = Event(text=f"{took}.", who=who, tallies=tallies(who, strain=amount))
    if not hero.out:
        return table, [
            said.but(prose=table.said("strain", hero.name).past or f"{hero.name} felt the strain.")
        ]
    moment = fall(hero, hero.out, "Lost!" if hero.strain >= LOST else "Down!")
    prose = f"{hero.name} was {hero.out}."
    return table, [said.but(text=f"{took} and was {hero.out}.", prose=prose, moment=moment)]


class GiveStrain(PickHero, kind="drd.GiveStrain"):
    topic = "strain"
    for_gm = True
    nobody = "Nobody here can take more Strain."

    who: str = ""
    why: str = ""
    """The working of the roll that let the hit through."""
    likeliest: str = ""

    def able(self, hero: Hero) -> bool:
        return hero.strain < LOST

    def choice(self, options: tuple[Option, ...]) -> Choose:
        return Choose(
            title="GM, who is hit or strained?", options=options, chosen=(self.likeliest,)
        )

    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        if not self.who:
            return super().ask(table)
        if not self.able(hero := table.character(self.who)):
            return Outcome(table, then=hold_checks(table, hero.id))

        def preview(amount: int) -> Working:
            then = strained(table, hero.id, amount)[0].character(hero.id)
            change, lines = f"Strain {hero.strain} → {then.strain}", (self.why,) if self.why else ()
            if then.out:
                return Working(f"{change}: {then.out}", lines, "bad")
            return Working(change, lines)

        return Number(
            title=f"GM, how much Strain does {hero.name} take?",
            note="0 is a hit that leaves no mark. 4 in all incapacitates; at 5 they are lost.",
            most=LOST,
            default=0 if hero.strain + 1 >= LOST else 1,
            preview=preview,
            confirm="Give it",
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        name = table.name_of(self.who or answer.pick)
        if not self.who:
            return Outcome(table, then=[self.but(who=answer.pick)], name=f"{name}'s Strain")
        table, events = strained(table, self.who, answer.number)
        if not events:
            text, prose = f"{name} was hit, and took no Strain.", f"{name} shrugged off a hit."
            events = [Event(text=text, prose=prose, who=self.who)]
        return Outcome(table, events, hold_checks(table, self.who, f"{name} was hit."))


class RemoveStrain(DrdStep, kind="drd.RemoveStrain"):
    topic = "strain"

    def ask(self, table: DrdTable) -> Prompt:
        hurt = [hero for hero in table.present if hero.strain]
        if not hurt:
            raise Gone("Nobody here has any Strain.")
        amounts = (
            Amount(h.id, h.name, int(h.strain < LOST), most=h.strain, detail=f"has {h.strain}")
            for h in hurt
        )
        return Numbers(
            title="GM, how much Strain goes?",
            amounts=tuple(amounts),
            side_actions=(
                SideAction("all", "A", "A full rest", "All Strain goes, but the lost stay lost"),
            ),
            confirm="Remove it",
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        rested = {hero.id: hero.strain for hero in table.present if hero.strain < LOST}
        events = []
        for who, amount in (rested if answer.side_action else answer.numbers).items():
            if amount:
                hero = table.character(who)
                wounds = hero.wounds if amount < hero.strain else ()
                table = table.with_character(who, strain=hero.strain - amount, wounds=wounds)
                text, prose = f"{hero.name} recovered {amount} Strain.", f"{hero.name} recovered."
                events.append(Event(text=text, prose=prose, who=who))
        return Outcome(table, events)


class SetStrain(SetNumber, kind="drd.SetStrain"):
    """Strain given by hand threatens a maintained cast like any other."""

    def write_number(self, table: AnyTable, number: int) -> Outcome[AnyTable]:
        edit = super().write_number(table, number)
        assert isinstance(edit.table, DrdTable)
        checks = hold_checks(edit.table, self.path[1]) if number > self.now(table) else []
        return replace(edit, then=checks)
