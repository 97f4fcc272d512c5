"""What the table does next. DRD has no turns: the GM calls for whatever the story needs."""

from dataclasses import replace

from tableside.rules.common.foes import FOE_KEY, FOE_WORDS
from tableside.rules.common.menu import Menu
from tableside.rules.common.session.scenes import NEW_SCENE
from tableside.rules.engine.event import Moment
from tableside.rules.engine.game import Command
from tableside.rules.engine.prompt import Prompt
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import listed
from tableside.rules.games.drd.attempt import Task
from tableside.rules.games.drd.casting.declaring import ChooseCaster, ChooseLevel
from tableside.rules.games.drd.casting.energy import PowerCast
from tableside.rules.games.drd.casting.vials import Restock
from tableside.rules.games.drd.characters.legendary_acts import EndSession
from tableside.rules.games.drd.harm.concentration import LayCard, LetGo
from tableside.rules.games.drd.harm.enemies import Defeat, NameEnemy
from tableside.rules.games.drd.harm.strain import GiveStrain, RemoveStrain
from tableside.rules.games.drd.harm.wounds import WOUND_KEY, NameWound
from tableside.rules.games.drd.table import DrdStep, DrdTable
from tableside.rules.games.drd.tasks.declaring import ChooseActors
from tableside.rules.games.drd.tasks.rolling import RollResolution, task_name


class Again(DrdStep, kind="drd.Again"):
    def ask(self, table: DrdTable) -> Outcome[DrdTable]:
        last = table.last
        if last is None:
            raise Gone("There is no task or cast to repeat yet.")
        step: DrdStep
        if isinstance(last, Task):
            step = RollResolution(task=last)
        else:
            step = ChooseLevel(cast=last) if last.chart else PowerCast(cast=last)
        step.ask(table)  # refuses now, rather than dropping out later, if someone is gone
        return Outcome(table, then=[step], name=_last_name(table))


def _last_name(table: DrdTable) -> str:
    try:
        if isinstance(table.last, Task):
            return task_name(table, table.last)
        return f"{table.name_of(table.last.caster)}'s cast" if table.last else ""
    except Gone:
        return ""


def common_commands(table: DrdTable) -> tuple[Command, ...]:
    """Always the same nine, so that their numbers can be learned."""
    return (
        Command("Task", ChooseActors(), "T", "beat a Class", ("roll", "check", "test", "try")),
        Command(
            "Attack", ChooseActors(kind_of_task="attack"), "A", words=("hit", "fight", "shoot")
        ),
        Command(
            "Defend",
            ChooseActors(kind_of_task="fend-off"),
            "D",
            "an enemy attacks",
            ("dodge", "parry", "block", "fend off"),
        ),
        Command("Cast", ChooseCaster(), "C", words=("spell", "magic", "energy")),
        Command("Again", Again(), "X", _last_name(table), ("repeat", "retry")),
        Command(
            "Group task", ChooseActors(group=True), "G", words=("everyone", "party", "all roll")
        ),
        Command(
            "Risk Dice alone", ChooseActors(kind_of_task="risk"), "K", words=("danger", "hazard")
        ),
        Command("Give Strain", GiveStrain(), "S", words=("damage", "hurt", "wound", "harm")),
        Command("Add an enemy", NameEnemy(), FOE_KEY, words=FOE_WORDS),
    )


HIDDEN_ENEMY = Command("Add a hidden enemy", NameEnemy(hidden=True), words=("foe", "secret"))
RARER_COMMANDS = (
    Command("Remove Strain", RemoveStrain(), "H", words=("heal", "rest", "recover")),
    Command("Restock vials", Restock(), words=("ash", "sugar", "buy", "refill")),
    Command("An enemy is defeated", Defeat(), "O", words=("kill", "dead", "foe"), grave=True),
    Command("Let a cast go", LetGo(), "L", words=("drop", "end spell", "dispel")),
    Command("Lay a maintained cast", LayCard(), "M", words=("concentrate", "spell", "card")),
    HIDDEN_ENEMY,
    NEW_SCENE,
    Command("End the session", EndSession(), "E", "Legendary Acts", ("level up",), grave=True),
)
WOUND = Command("Name a wound", NameWound(), WOUND_KEY, words=("injury", "hurt", "scar"))


class WhatNext(Menu[DrdTable], kind="drd.WhatNext"):
    title = "GM, what happens next?"

    def commands(self, table: DrdTable) -> tuple[Command, ...]:
        if not table.in_free_play:
            return ()
        return (*common_commands(table), Command("More", More(), detail="rest, vials, the end"))


class Victory(WhatNext, kind="drd.Victory"):
    """The same question before a victory, which so costs no key. It lasts until the next result."""

    results: int

    def commands(self, table: DrdTable) -> tuple[Command, ...]:
        return super().commands(table) if table.is_won(self.results) else ()

    def heading(self, table: DrdTable) -> Prompt:
        foes = [enemy.name for enemy in table.revealed_foes]
        beaten = listed(foes) if len(foes) < 4 else f"all {len(foes)} enemies"
        title = f"You have beaten {beaten}"
        moment = Moment(kind="victory", headline="Victory!", above=table.scene, title=title)
        return replace(super().heading(table), moment=moment)


class More(Menu[DrdTable], kind="drd.More"):
    title = "GM, what else?"

    def commands(self, table: DrdTable) -> tuple[Command, ...]:
        return (*RARER_COMMANDS, WOUND, Command("Back", WhatNext())) if table.playing else ()
