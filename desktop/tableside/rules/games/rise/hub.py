"""The question that the table comes back to: what happens next, or whose turn it is."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tableside.rules.common.foes import FOE_KEY, FOE_WORDS, RevealFoe, who_rolls_for_foes
from tableside.rules.common.menu import Menu
from tableside.rules.common.session.scenes import NEW_SCENE
from tableside.rules.common.turns import turn_commands
from tableside.rules.common.unseen import unseen_if_hidden
from tableside.rules.engine.game import Command
from tableside.rules.engine.prompt import Choose, Prompt, Working
from tableside.rules.engine.secrecy import joined
from tableside.rules.engine.step import Outcome, Step
from tableside.rules.games.rise.attacks.damage import ChooseVictims
from tableside.rules.games.rise.attacks.victims import ChooseAttacker
from tableside.rules.games.rise.basics.modifiers import for_the_gm, why_no_major_action
from tableside.rules.games.rise.characters.advancing import ChooseAdvancer
from tableside.rules.games.rise.characters.feats import ChooseFeat, ChooseFeatUser
from tableside.rules.games.rise.characters.gear import NameGear
from tableside.rules.games.rise.conditions.between_fights import OnceSettled, PassRound
from tableside.rules.games.rise.conditions.laying import ChooseAfflicted, ChooseCondition
from tableside.rules.games.rise.conditions.recovery import ChooseCard, Tend
from tableside.rules.games.rise.conditions.rest import ChooseResters
from tableside.rules.games.rise.fights.ending import EndFight
from tableside.rules.games.rise.fights.foes import AddFoe
from tableside.rules.games.rise.fights.hidden import (
    HIDDEN_TURN_KEY,
    ChooseHiddenFoe,
    HiddenInitiative,
    LieLow,
    StayOut,
    turns_on_offer,
)
from tableside.rules.games.rise.fights.initiative import CallInitiative, latecomers
from tableside.rules.games.rise.fights.turns import Act, AttackInTurn, EndTurn, NextTurn
from tableside.rules.games.rise.pack import DYING
from tableside.rules.games.rise.session import EndSession
from tableside.rules.games.rise.skill_tests.calling import Again, ChooseSkill, ChooseTester
from tableside.rules.games.rise.skill_tests.opposed import ChooseSides
from tableside.rules.games.rise.table import Action, Fighter, Hero, Place, RiseStep, RiseTable

TEST = Command("Test", ChooseTester(), "T", "anyone, any skill", ("roll", "check", "skill"))
ATTACK = Command("Attack", ChooseAttacker(), "A", words=("hit", "strike", "shoot"))
ATTACK_IN_TURN = replace(ATTACK, step=AttackInTurn())
ATTACK_OUT_OF_TURN = replace(ATTACK, label="Attack out of turn", key="Q")
FEAT = Command("Feat", ChooseFeatUser(), "F", "spend FP", ("sneak", "legendary", "prepare"))
CONDITION = Command(
    "Condition", ChooseAfflicted(), "C", "poison, fire…", ("status", "poison", "stun")
)
RECOVER = Command("Recover", ChooseCard(), "K", "from a condition", ("cure", "revive", "first aid"))
DAMAGE = Command("Damage", ChooseVictims(), "D", words=("hurt", "wound", "hit points", "hp"))
HEAL = Command("Heal", ChooseVictims(healing=True), "H", words=("potion", "hit points", "hp"))
AGAIN = Command("Again", Again(), "X", "repeat the last roll", ("retry",))
OPPOSED = Command("Opposed test", ChooseSides(), "O", words=("contest", "versus"))
GROUP = Command("Group test", ChooseTester(group=True), "G", words=("everyone", "party"))
FOE = Command("Bring in a foe", AddFoe(), FOE_KEY, words=FOE_WORDS)
INITIATIVE = Command("Initiative", CallInitiative(), "I", "start a fight", ("combat", "battle"))
REST = Command("Short rest", OnceSettled(held=ChooseResters()), "S", words=("breather",))
EXTENDED_REST = Command(
    "Extended rest",
    OnceSettled(held=ChooseResters(extended=True)),
    "Z",
    words=("long rest", "sleep", "camp"),
)
ROUND = Command("Let a round pass", PassRound(), detail="conditions tick", words=("time", "wait"))
ADVANCE = Command("Advance a character", ChooseAdvancer(), words=("level up", "improve", "xp"))
END_SESSION = Command(
    "End the session", OnceSettled(held=EndSession()), words=("finish", "stop"), grave=True
)
END_FIGHT = Command("End the fight", EndFight(), words=("combat", "flee", "victory"), grave=True)
HIDDEN_FOE = Command("Bring in a hidden foe", AddFoe(hidden=True), words=(*FOE_WORDS, "secret"))
HIDDEN_TURN = Command("A hidden foe's turn", ChooseHiddenFoe(), HIDDEN_TURN_KEY, words=("unseen",))
"""Listed in every fight, or the list would tell."""
END_TURN_NUMBER = 4
"""The Dying have none of the three actions before it, and keep the numbers of the rest."""


def commands(table: RiseTable) -> tuple[Command, ...]:
    words = ("weapon", "item", "equipment", "loot", "inventory")
    gear = (Command(f"Give {h.name} gear", NameGear(who=h.id), words=words) for h in table.heroes)
    always = (HIDDEN_FOE, who_rolls_for_foes(table), ADVANCE, *gear)
    if not table.playing:
        return always
    common = (TEST, DAMAGE, HEAL, CONDITION, RECOVER, AGAIN, FEAT)
    rarer = (GROUP, OPPOSED, FOE, NEW_SCENE, END_SESSION, *always)
    if not table.fight:
        return (*common, INITIATIVE, REST, ATTACK, EXTENDED_REST, ROUND, *rarer)
    ending = [_end_turn(table, turn.id)] if (turn := table.turn) else []
    fight = (ATTACK_IN_TURN, ATTACK_OUT_OF_TURN, END_FIGHT, *_prepared_actions(table))
    return (*common, *ending, *turn_commands(table, skipping=False), *fight, *rarer, HIDDEN_TURN)


def next_step(table: RiseTable) -> Step[Any]:
    if not (fight := table.fight):
        return WhatNext()
    if latecomers(table):
        return CallInitiative()
    if not any(one.id in fight.order for one in table.fighters):
        return NobodyLeft()
    for foe in table.foes:
        if foe.hidden and foe.hp and foe.id not in (*fight.order, *fight.left_out):
            return HiddenInitiative(foe=foe.id)
    if table.turn:
        return TakeTurn()
    who = "".join(table.next_up[:1])
    return LieLow(foe=who) if table.lies_low(who) else unseen_if_hidden(table, who, NextTurn())


def _end_turn(table: RiseTable, who: str) -> Command:
    return Command("End the turn", unseen_if_hidden(table, who, EndTurn(who=who)), "E")


def _prepared_actions(table: RiseTable) -> Iterator[Command]:
    for hero in table.heroes:
        if hero.prepared:
            interrupt = Act(who=hero.id, action="major", prepared=True)
            yield Command(f"{hero.name} interrupts", interrupt, detail=hero.prepared)


class WhatNext(Menu[RiseTable], kind="rise.WhatNext"):
    def commands(self, table: RiseTable) -> tuple[Command, ...]:
        if not table.in_free_play:
            return ()
        more = Command("More…", More(), "M", "damage, conditions, the end")
        return (TEST, GROUP, OPPOSED, ATTACK, INITIATIVE, FOE, FEAT, REST, AGAIN, more)

    def heading(self, table: RiseTable) -> Prompt:
        dying = [hero.name for hero in table.heroes if hero.dying]
        tip = f"{dying[0]} is Dying. Press K to revive them." if dying else ""
        return Prompt(title="GM, what happens next?", tip=tip, resting=True)


class More(Menu[RiseTable], kind="rise.More"):
    title = "GM, what else?"
    for_gm = True

    def commands(self, table: RiseTable) -> tuple[Command, ...]:
        if not table.playing:
            return ()
        last = (END_SESSION, who_rolls_for_foes(table))
        if table.fight:
            later = [c for c in turn_commands(table, skipping=False)[:1] if not c.secret]
            return (DAMAGE, HEAL, GROUP, OPPOSED, AGAIN, FOE, *later, END_FIGHT, *last)
        return (DAMAGE, HEAL, CONDITION, RECOVER, ROUND, NEW_SCENE, ADVANCE, *last, EXTENDED_REST)


class NobodyLeft(RiseStep, kind="rise.NobodyLeft"):
    def ask(self, table: RiseTable) -> Outcome[RiseTable]:
        return Outcome(table.but(fight=None), ["Nobody was left to fight."])


def _every_foe_is_down(table: RiseTable) -> bool:
    return bool(table.revealed_foes) and not any(foe.hp for foe in table.revealed_foes)


class TakeTurn(Menu[RiseTable], kind="rise.TakeTurn"):
    """A hidden foe's turn is for the GM alone, and Enter leaves it lying low."""

    topic = "turns"

    def commands(self, table: RiseTable) -> tuple[Command, ...]:
        if not (turn := table.turn) or not table.playing or latecomers(table):
            return ()
        one, recover = table.anyone(turn.id), RECOVER
        own = (_end_turn(table, one.id),) if one.dying else self._actions(table, one, turn)
        if one.dying:
            how = "by Grit or an ally" if isinstance(one, Hero) and one.grit else "by an ally"
            recover = Command("Be revived", Tend(who=one.id, condition=DYING), "K", how)
        others = (
            replace(TEST, own=ChooseSkill(who=(one.id,))),
            replace(FEAT, own=ChooseFeat(who=one.id)),
            replace(CONDITION, own=ChooseCondition(who=one.id)),
            recover,
        )
        if table.is_hidden(one.id):
            show = Command("It shows itself", RevealFoe(foe=one.id), "S", "and acts")
            return (*own, show, Command("It stays out of this fight", StayOut(foe=one.id)))
        won = _every_foe_is_down(table)
        more = Command("More…", More(), "M", "damage, foes, the end")
        return (*own, *others, more, *([END_FIGHT] if won else []), *_prepared_actions(table))

    def _actions(self, table: RiseTable, one: Fighter, turn: Place) -> tuple[Command, ...]:
        def act(action: Action) -> Step[Any]:
            return unseen_if_hidden(table, one.id, Act(who=one.id, action=action))

        major = "done" if turn.major else "lost" if why_no_major_action(table, one) else ""
        return (
            replace(ATTACK_IN_TURN, detail=major or "major action"),
            Command("Other major action", act("major"), detail=major),
            Command("Minor action", act("minor"), detail="done" if turn.minor else ""),
            _end_turn(table, one.id),
        )

    def ask(self, table: RiseTable) -> Prompt | Outcome[RiseTable]:
        """The options keep their numbers; only what Enter does follows the turn."""
        asked = super().ask(table)
        if not isinstance(asked, Choose) or not (turn := table.turn):
            return asked
        one = table.anyone(turn.id)
        if one.dying:
            numbered = enumerate(asked.options, END_TURN_NUMBER)
            options = tuple(replace(o, number=n % 10) if n <= 10 else o for n, o in numbered)
            gritty = isinstance(one, Hero) and one.grit
            chosen = next(o.id for o in options if o.key == ("K" if gritty else "E"))
            return replace(asked, options=options, chosen=(chosen,))
        if turn.major or asked.secret or why_no_major_action(table, one):
            return replace(asked, chosen=(_end_turn(table, one.id).id,))
        return asked

    def heading(self, table: RiseTable) -> Prompt:
        one, hidden = table.anyone(table.next_up[0]), table.is_hidden(table.next_up[0])
        news = table.fighting.place(one.id).news
        won = "Every foe is down, so the fight can end." if _every_foe_is_down(table) else ""
        notes = won, why_no_major_action(table, one), for_the_gm(table, one), turns_on_offer(table)
        return Prompt(
            title=f"GM, it is {one.name}'s turn, unseen"
            if hidden
            else f"{one.name}, it is your turn",
            who=one.id,
            note=joined(" ", notes),
            working=Working(news[0], news[1:], "bad") if news else None,
            resting=True,
            secret=hidden,
        )
