"""Losing and finding the tools of a trade, and special gear."""

from typing import cast

from tableside.rules.common.naming import naming
from tableside.rules.common.picking import Pick, who_options
from tableside.rules.engine.event import Event
from tableside.rules.engine.prompt import Answer, Choose, Number, Option, Prompt
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import dice_words
from tableside.rules.games.risus.cliche import Gear, Tools
from tableside.rules.games.risus.table import RisusStep, RisusTable

TOOLS = {
    "kept": "Has the tools",
    "lost": "Lost them: half dice",
    "needed": "Lost them: cannot be rolled",
}


class ChangeGear(Pick[RisusTable], kind="risus.ChangeGear"):
    topic = "gear"
    interjects = True

    who: str = ""
    cliche: str = ""

    def choice(self, table: RisusTable) -> Choose:
        if not self.who:
            owners = [one for one in table.in_play if one.cliches]
            if not owners:
                raise Refusal("Nobody has a cliché yet.")
            return Choose(title="Whose tools or gear?", options=who_options(table, owners))
        one = table.one(self.who)
        if not self.cliche:
            options = (Option(c.id, table.written(c), TOOLS[c.tools]) for c in one.cliches)
            return Choose(title=f"{one.name}, for which cliché?", who=one.id, options=(*options,))
        cliche = one.cliche(self.cliche)
        return Choose(
            title=f"GM, what about {one.name}'s {cliche.name}?",
            options=(
                *(
                    Option(id, label, "now" if id == cliche.tools else "")
                    for id, label in TOOLS.items()
                ),
                Option("gear", "Gains special gear", "more dice"),
            ),
            chosen=("lost" if cliche.tools == "kept" else "kept",),
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        if not self.cliche:
            picked = self.but(cliche=answer.pick) if self.who else self.but(who=answer.pick)
            return Outcome(table, then=[picked])
        if answer.pick == "gear":
            gear = AddGear(who=self.who, cliche=self.cliche)
            gear.ask(table)
            return Outcome(table, then=[gear])
        one = table.one(self.who)
        trade = one.cliche(self.cliche).name
        said = f"{one.name} lost the tools of the {trade}'s trade."
        if answer.pick == "kept":
            said = f"{one.name} had the tools of the {trade}'s trade again."
        return Outcome(
            table.with_cliche(self.who, self.cliche, tools=cast(Tools, answer.pick)), [said]
        )


class AddGear(RisusStep, kind="risus.AddGear"):
    topic = "gear"

    who: str
    cliche: str
    name: str = ""

    def ask(self, table: RisusTable) -> Prompt:
        one = table.anyone(self.who)
        cliche, secret = one.cliche(self.cliche), table.is_hidden(one.id)
        if table.phase == "creation" and not table.is_foe(one.id):
            raise Refusal("Nobody starts with special gear. It has to be found in play.")
        if not self.name:
            held = (gear.name for gear in cliche.gear)
            return naming(f"What does {one.name} gain?", table.pack.gear, held, secret=secret)
        return Number(
            title=f"GM, how many dice does {self.name} add?",
            note=f"To every roll of {cliche.name}.",
            least=1,
            most=30,
            default=1,
            secret=secret,
            for_gm=True,
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        if not self.name:
            return Outcome(table, then=[self.but(name=answer.text)])
        one = table.anyone(self.who)
        cliche, (table, id) = one.cliche(self.cliche), table.new_id()
        gear = (*cliche.gear, Gear(id=id, name=self.name, dice=answer.number))
        said = f"{one.name} gained {self.name}: +{dice_words(answer.number)} to {cliche.name}."
        event = Event(
            text=said,
            prose=f"{one.name} came by {self.name}.",
            who=one.id,
            secret=table.is_hidden(one.id),
        )
        return Outcome(table.with_cliche(one.id, cliche.id, gear=gear), [event])
