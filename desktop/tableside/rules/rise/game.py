"""RISE, as the app sees it."""

from typing import Any

from tableside.rules.event import Audience
from tableside.rules.foes import who_rolls_for_foes
from tableside.rules.game import Command, Game
from tableside.rules.house_rules import ChooseHouseRules
from tableside.rules.prompt import Listing, Prompt
from tableside.rules.rise import demo, hub, sheets, view
from tableside.rules.rise.creation import NameHero
from tableside.rules.rise.enemies import AddFoe
from tableside.rules.rise.initiative import CallInitiative, latecomers
from tableside.rules.rise.pack import RisePack
from tableside.rules.rise.session import Gather, OpenSession
from tableside.rules.rise.table import Hero, RiseTable
from tableside.rules.rise.turn import EndTurn, GiveTurn, NextTurn
from tableside.rules.sessions import BetweenSessions, RollCall
from tableside.rules.step import Step
from tableside.rules.view import Sheet, View


class Rise(Game[RiseTable]):
    id = "rise"
    title = "RISE"
    table_type = RiseTable
    pack_type = RisePack

    def demo_table(self, pack: RisePack) -> RiseTable:
        return demo.demo_table(pack)

    def next_step(self, table: RiseTable) -> Step[Any]:
        if table.phase == "creation":
            return Gather()
        if not table.characters:
            return NameHero()
        if table.phase == "between":
            return BetweenSessions(opening=OpenSession())
        if not table.present:
            return RollCall()
        if not table.fight:
            return hub.WhatNext()
        if latecomers(table):
            return CallInitiative()
        if not any(one.id in table.fight.order for one in table.fighters):
            return hub.NobodyLeft()
        return hub.TakeTurn() if table.turn else NextTurn()

    def commands(self, table: RiseTable) -> tuple[Command, ...]:
        always = (
            Command("Bring in a hidden foe", AddFoe(hidden=True)),
            who_rolls_for_foes(table),
            Command("A player joins: ready-made character", NameHero()),
            Command("A player joins: own numbers", NameHero(full=True)),
            Command("House rules", ChooseHouseRules()),
            hub.ADVANCE,
        )
        if table.phase != "play":
            return always
        common = (hub.TEST, hub.DAMAGE, hub.HEAL, hub.CONDITION, hub.RECOVER, hub.AGAIN, hub.FEAT)
        rarer = (hub.ATTACK, hub.GROUP, hub.OPPOSED, hub.FOE, hub.SCENE, hub.END_SESSION)
        if not table.fight:
            return (*common, hub.INITIATIVE, hub.REST, *rarer, hub.ROUND, *always)
        turn, order = table.turn, table.fight.order
        ending = [Command("End the turn", EndTurn(who=turn.id), "E")] if turn else []
        return (
            *common,
            *ending,
            hub.LATER,
            *rarer,
            hub.END_FIGHT,
            *hub.prepared_actions(table),
            *(
                Command(f"Give the turn to {one.name}", GiveTurn(who=one.id))
                for one in table.fighters
                if one.id in order
            ),
            *always,
        )

    def view(self, table: RiseTable, prompt: Prompt, audience: Audience) -> View:
        return view.view(table, audience)

    def sheets(self, table: RiseTable, audience: Audience) -> tuple[Sheet, ...]:
        return sheets.sheets(table, audience)

    def blank_sheet(self, table: RiseTable) -> Sheet:
        return sheets.blank_sheet(table)

    def reference(self, table: RiseTable) -> tuple[Listing, ...]:
        return sheets.reference(table)

    def adopt(self, table: RiseTable, character: Hero) -> RiseTable:
        """They arrive rested, with their sheet and nothing of the other campaign's evening."""
        table, feats = table.with_new_ids(character.feats)
        hero = character.but(hp=character.max_hp, dead=False, conditions=(), last_victim="")
        hero = hero.but(fp=hero.heart, free_legendary_feats=0, prepared=None, feats=feats)
        return super().adopt(table, hero)

    def gauge(self, table: RiseTable) -> tuple[str, int] | None:
        playing = table.phase != "creation"
        return ("The party's HP", sum(hero.hp for hero in table.present)) if playing else None


GAME = Rise()
