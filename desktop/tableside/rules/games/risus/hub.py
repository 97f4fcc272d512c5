"""What the GM can call for, in a fight and out of one."""

from dataclasses import replace

from tableside.rules.common.foes import FOE_KEY, FOE_WORDS, who_rolls_for_foes
from tableside.rules.common.menu import Menu
from tableside.rules.common.turns import turn_commands
from tableside.rules.engine.game import Command
from tableside.rules.engine.prompt import Prompt
from tableside.rules.games.risus.characters.foes import AddFoe
from tableside.rules.games.risus.characters.gear import ChangeGear
from tableside.rules.games.risus.characters.recovery import HandBack
from tableside.rules.games.risus.fights import fight
from tableside.rules.games.risus.fights.teams import Disband, DropOut, FormTeam
from tableside.rules.games.risus.rolls.calls import Again, CallRoll
from tableside.rules.games.risus.session import EndSession
from tableside.rules.games.risus.sheets import side_choice
from tableside.rules.games.risus.table import RisusTable

TARGET = Command("Target roll", CallRoll(), "T", "beat a number", ("check", "test", "skill"))
SINGLE = Command(
    "Single action", CallRoll(conflict="single"), "S", "one roll each", ("opposed", "contest")
)
FIGHT = Command("Fight", fight.StartFight(), "F", "until the dice run out", ("combat", "attack"))
AGAIN = Command("Again", Again(), "X", "repeat the last roll", ("repeat",))
FOE = Command("Add a foe", AddFoe(), FOE_KEY, words=FOE_WORDS)
HORDE = Command("Add a horde", AddFoe(horde=True), "Z", "many, as one cliché", ("mob", "minions"))
HAND_BACK = Command("Hand dice back", HandBack(), "H", words=("heal", "recover", "rest"))
GEAR = Command("Tools and gear", ChangeGear(), "G", "lost or found", ("item", "equipment"))
END = Command(
    "End the session", EndSession(), "E", "and advancement", ("finish", "stop"), grave=True
)


class FreePlay(Menu[RisusTable], kind="risus.FreePlay"):
    note = "Play on until the dice are needed."

    def heading(self, table: RisusTable) -> Prompt:
        """Its list has no room for a new scene, so it says where that is until there is one."""
        return replace(super().heading(table), tip="" if table.scene else "Ctrl+K sets a scene.")

    def commands(self, table: RisusTable) -> tuple[Command, ...]:
        if not table.in_free_play:
            return ()
        roller = who_rolls_for_foes(table)
        return (TARGET, SINGLE, FIGHT, AGAIN, FOE, HORDE, HAND_BACK, GEAR, END, roller)


def fight_commands(table: RisusTable) -> list[Command]:
    commands = [Command("Team up", FormTeam(), "M"), *turn_commands(table)]
    if any(unit.is_team for unit in table.units):
        commands.append(Command("Disband a team", Disband(), grave=True))
        commands.append(Command("Drop out of a team", DropOut(), grave=True))
    return [
        *commands,
        Command("End the fight", fight.StopFight(), "F", words=("stop", "flee"), grave=True),
        Command("Join or leave the fight", fight.ChangeFighters()),
        *(
            Command(f"{table.turn_name(who)} changes sides", side_choice(table, who))
            for who in table.turn_takers
        ),
    ]
