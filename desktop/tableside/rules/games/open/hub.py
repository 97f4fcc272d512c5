"""What can be done between rolls, in a fight and out of one."""

from collections.abc import Iterator
from dataclasses import replace

from tableside.rules.common.foes import FOE_KEY, FOE_WORDS, who_rolls_for_foes
from tableside.rules.common.free_roll.steps import FreeRoll, PickRoller, RollFormula
from tableside.rules.common.menu import Menu
from tableside.rules.common.session.scenes import NEW_SCENE
from tableside.rules.common.turns import turn_commands
from tableside.rules.engine.game import Command
from tableside.rules.engine.prompt import Choose, Prompt
from tableside.rules.engine.step import Outcome
from tableside.rules.games.open import fights
from tableside.rules.games.open.people.foes import AddFoe
from tableside.rules.games.open.people.harm import Afflict, Harm
from tableside.rules.games.open.rolls.calling import CallRoll, rolls_for
from tableside.rules.games.open.session import EndSession
from tableside.rules.games.open.table import OpenStep, OpenTable

DICE = Command("Roll dice", PickRoller(held=FreeRoll()), "D", "any formula")
HARM = Command("Harm", Harm(), "H", words=("damage", "hurt", "wound"))
HEAL = Command("Heal", Harm(heals=True), "A", words=("aid", "recover", "rest"))
CONDITION = Command("Condition", Afflict(), "C", words=("status", "effect"))
FOE = Command("Bring in a foe", AddFoe(), FOE_KEY, words=FOE_WORDS)
SCENE = replace(NEW_SCENE, key="S")
END = Command("End the session", EndSession(), "E", words=("finish", "stop"), grave=True)
END_TURN = Command("End the turn", fights.EndTurn(), "X", words=("next", "done", "pass"))
END_FIGHT = Command("End the fight", fights.EndFight(), "F", words=("flee", "victory"), grave=True)


def _fight(table: OpenTable) -> Command:
    order = "by seat" if fights.goes_by_seat(table) else "by initiative"
    return Command("Fight", fights.StartFight(), "F", order, ("initiative", "combat", "turns"))


def _rolls(table: OpenTable) -> list[Command]:
    return [Command(r.name, CallRoll(roll=r.name), words=("roll",)) for r in table.pack.rolls]


def commands(table: OpenTable) -> Iterator[Command]:
    if table.playing:
        yield from (END_TURN, *turn_commands(table)) if table.acting else ()
        yield from (DICE, HARM, HEAL, CONDITION, FOE, END_FIGHT if table.fight else _fight(table))
        yield from (SCENE, END)
    else:  # no letters, so that making characters stays uncluttered
        yield replace(FOE, key="")
    yield from _rolls(table)
    yield Command("Bring in a hidden foe", AddFoe(hidden=True), words=(*FOE_WORDS, "secret"))
    yield who_rolls_for_foes(table)


def next_step(table: OpenTable) -> OpenStep:
    return (fights.next_in_fight(table, table.fight) or TakeTurn()) if table.fight else FreePlay()


class FreePlay(Menu[OpenTable], kind="open.FreePlay"):
    note = "Play on until the dice are needed."

    def commands(self, table: OpenTable) -> tuple[Command, ...]:
        if not table.in_free_play:
            return ()
        return (*_rolls(table), DICE, _fight(table), HARM, HEAL, CONDITION, FOE, SCENE, END)


class TakeTurn(Menu[OpenTable], kind="open.TakeTurn"):
    """Rolls keep their numbers from one turn to the next, and Enter ends the turn."""

    topic = "turns"

    def commands(self, table: OpenTable) -> tuple[Command, ...]:
        if not table.playing or not table.present or next_step(table) != self:
            return ()
        one = table.anyone(table.acting)
        return (
            *(Command(r.name, CallRoll(roll=r.name, who=one.id)) for r in rolls_for(table, one)),
            *(
                Command(r.name, RollFormula.kept(one.id, r), detail=table.secret(one.id, r.formula))
                for r in one.rolls
                if r.id != "initiative"
            ),
            replace(DICE, step=FreeRoll(who=one.id, own=True)),
            *(HARM, HEAL, CONDITION, END_TURN),
            *([END_FIGHT] if table.won else ()),
        )

    def heading(self, table: OpenTable) -> Prompt:
        who, note = table.acting, "Every foe is down." if table.won else ""
        return Prompt(title=f"{table.name_of(who)}, your turn", who=who, note=note, resting=True)

    def ask(self, table: OpenTable) -> Prompt | Outcome[OpenTable]:
        asked = super().ask(table)
        return replace(asked, chosen=(END_TURN.id,)) if isinstance(asked, Choose) else asked
