"""RiskTaker, as the app sees it."""

from collections.abc import Iterator
from typing import Any

from tableside.rules.common.session.game import SessionGame
from tableside.rules.common.turns import turn_commands
from tableside.rules.engine.game import Command
from tableside.rules.engine.step import Step
from tableside.rules.games.risktaker import demo, reference, sheets, view
from tableside.rules.games.risktaker.characters.gains import NameTrait
from tableside.rules.games.risktaker.pack import RiskTakerPack
from tableside.rules.games.risktaker.scene.ending import EndSession
from tableside.rules.games.risktaker.scene.opening import ChooseStarter, Gather, SetScene
from tableside.rules.games.risktaker.scene.prepared import PreparedTrouble, RiskTakerStaging
from tableside.rules.games.risktaker.scene.turn import TakeTurn
from tableside.rules.games.risktaker.table import Hero, RiskTakerTable
from tableside.rules.games.risktaker.troubles.edits import TROUBLE_KEY, MoveTokens, NameTrouble


class RiskTaker(SessionGame[RiskTakerTable]):
    id = "risktaker"
    title = "RiskTaker"
    table_type = RiskTakerTable
    pack_type = RiskTakerPack
    gathering = Gather()
    staging = RiskTakerStaging(PreparedTrouble)

    demo_table = staticmethod(demo.demo_table)
    view = staticmethod(view.view)
    blank_sheet = staticmethod(sheets.blank_sheet)
    reference = staticmethod(reference.reference)
    sheets = staticmethod(sheets.sheets)

    def in_session(self, table: RiskTakerTable) -> Step[Any]:
        if table.phase == "scene":
            return TakeTurn()
        return SetScene() if table.part == 1 else ChooseStarter()

    def own_commands(self, table: RiskTakerTable) -> Iterator[Command]:
        if table.phase == "scene":
            yield Command("New Trait card", NameTrait(), "C", words=("add trait", "index card"))
            yield from turn_commands(table)
            yield Command("End the session now", EndSession(), words=("stop", "finish"), grave=True)
        if table.phase in ("setup", "scene"):
            words = ("add villain", "foe", "enemy", "danger")
            yield Command("New trouble", NameTrouble(), TROUBLE_KEY, words=words)
        if table.phase == "scene" and table.troubles:
            yield Command("Move tokens between troubles", MoveTokens(), words=("share", "threat"))

    def adopt(self, table: RiskTakerTable, character: Hero) -> RiskTakerTable:
        hero = character.rested().but(budget=0, damage=0, last_round_roll=0, aim="")
        for field in ("skills", "powers", "custom_effects"):
            table, renewed = table.with_new_ids(getattr(hero, field))
            hero = hero.but(**{field: renewed})
        return super().adopt(table, hero)

    def gauge(self, table: RiskTakerTable) -> tuple[str, int] | None:
        return ("Threat", table.threat) if table.round else None


GAME = RiskTaker()
