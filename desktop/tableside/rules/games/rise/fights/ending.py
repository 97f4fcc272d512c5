"""Ending a fight, and clearing its foes away."""

from dataclasses import replace

from tableside.rules.common.moments import fight_ended, victory
from tableside.rules.common.picking import who_options
from tableside.rules.engine.event import Moment, noted
from tableside.rules.engine.prompt import Answer, Choose, Prompt, SideAction, Tell
from tableside.rules.engine.step import Outcome
from tableside.rules.games.rise.basics.picking import hit_points
from tableside.rules.games.rise.conditions.between_fights import SettleTicks
from tableside.rules.games.rise.table import RiseStep, RiseTable

ENDINGS: dict[str | None, str] = {
    "victory": "The fight was won.",
    "fall": "The fight was lost.",
    None: "The fight was over.",
}


def _ending(table: RiseTable) -> Moment | None:
    """None if both sides are still standing."""
    rounds, scene = table.fighting.round, table.scene or ""
    if not any(hero.hp for hero in table.heroes):
        return Moment(kind="fall", headline="Defeat", above=scene, title="The whole party is down")
    if table.revealed_foes and not any(foe.hp for foe in table.revealed_foes):
        return victory(scene, rounds)
    return None


class EndFight(RiseStep, kind="rise.EndFight"):
    topic = "initiative"

    new_scene: bool = False
    """One follows, and clears the foes away itself."""

    def ask(self, table: RiseTable) -> Prompt | Outcome[RiseTable]:
        foes, ending = table.revealed_foes, _ending(table)
        if self.new_scene and ending:
            return Tell(title="The fight is over", moment=ending, confirm="On to the next scene")
        if self.new_scene or not foes:
            return self.answer(table, Answer())
        options = who_options(table, foes, lambda f: "dead" if f.dead else hit_points(table, f))
        clear = SideAction("fallen", "W", "End it, and remove the fallen")
        return Choose(
            title="The fight is over. Which foes leave the table?",
            options=tuple(replace(option, grave=True) for option in options),
            least=0,
            most=len(foes),
            side_actions=() if all(foe.hp for foe in foes) else (clear,),
            confirm="End the fight",
            moment=ending,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        ending = _ending(table)
        events = [fight_ended(table.fighting.round, ENDINGS[ending.kind if ending else None])]
        fallen = (foe.id for foe in table.revealed_foes if answer.side_action and not foe.hp)
        if gone := dict.fromkeys((*answer.picks, *fallen)):
            events.append(noted(f"{table.names_of(gone)} left the table."))
        table = table.but(fight=None, foes=tuple(foe for foe in table.foes if foe.id not in gone))
        table = table.with_each_character(lambda hero: hero.but(prepared=None))
        return Outcome(table, events, [SettleTicks()], "Ending the fight")
