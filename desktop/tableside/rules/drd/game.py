"""DRD, as the app sees it."""

from typing import Any

from tableside.rules.drd import demo, sheets, view
from tableside.rules.drd.charts import LearnCast, free_chart_id, known_charts
from tableside.rules.drd.creation import Gather, NameHero
from tableside.rules.drd.enemies import NameEnemy
from tableside.rules.drd.hub import RARER_COMMANDS, WhatNext, common_commands
from tableside.rules.drd.pack import DrdPack
from tableside.rules.drd.session import OpenSession
from tableside.rules.drd.table import DrdTable, Hero
from tableside.rules.event import Audience
from tableside.rules.game import Command, Game
from tableside.rules.house_rules import ChooseHouseRules
from tableside.rules.prompt import Listing, Prompt
from tableside.rules.sessions import BetweenSessions, RollCall
from tableside.rules.step import Step
from tableside.rules.view import Sheet, View


class Drd(Game[DrdTable]):
    id = "drd"
    title = "DRD"
    table_type = DrdTable
    pack_type = DrdPack

    def demo_table(self, pack: DrdPack) -> DrdTable:
        return demo.demo_table(pack)

    def next_step(self, table: DrdTable) -> Step[Any]:
        if table.phase == "creation":
            return Gather()
        if not table.characters:
            return NameHero()
        if table.phase == "between":
            return BetweenSessions(opening=OpenSession())
        return WhatNext() if table.present else RollCall()

    def commands(self, table: DrdTable) -> tuple[Command, ...]:
        always = (
            Command("A player joins", NameHero()),
            Command("House rules", ChooseHouseRules()),
            *(Command(f"{h.name} learns a cast", LearnCast(who=h.id)) for h in table.characters),
        )
        if table.phase != "play":
            return (*always, Command("Add a hidden enemy", NameEnemy(hidden=True)))
        return (*common_commands(table), *RARER_COMMANDS, *always)

    def view(self, table: DrdTable, prompt: Prompt, audience: Audience) -> View:
        return view.view(table, prompt, audience)

    def sheets(self, table: DrdTable, audience: Audience) -> tuple[Sheet, ...]:
        return sheets.sheets(table, audience)

    def blank_sheet(self, table: DrdTable) -> Sheet:
        return sheets.blank_sheet(table)

    def reference(self, table: DrdTable) -> tuple[Listing, ...]:
        return sheets.reference(table)

    def adopt(self, table: DrdTable, character: Hero) -> DrdTable:
        table, acts = table.with_new_ids(act.but(session=0) for act in character.legendary_acts)
        table = super().adopt(table, character.but(legendary_acts=acts, casts=()))
        for chart in character.casts:
            who = table.characters[-1]
            if known_charts(table).get(chart.id, chart) != chart:
                chart = chart.but(id=free_chart_id(table, chart.name))
            table = table.with_character(who.id, casts=(*who.casts, chart))
        return table

    def gauge(self, table: DrdTable) -> tuple[str, int] | None:
        strain = sum(hero.strain for hero in table.characters)
        return ("Strain", strain) if table.session else None


GAME = Drd()
