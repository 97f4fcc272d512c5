"""After every round, whoever is most hurt rolls for a Risk."""

from dataclasses import replace

from tableside.rules.common.picking import who_options
from tableside.rules.common.results import OVERRULE, overruled
from tableside.rules.engine.event import Event, noted
from tableside.rules.engine.prompt import Answer, Choose, Prompt, Roll, SideAction, Working
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import counted
from tableside.rules.games.risktaker.influence.apply_effects import ApplyEffects
from tableside.rules.games.risktaker.influence.attempt import Attempt
from tableside.rules.games.risktaker.table import Hero, RiskTakerStep, RiskTakerTable
from tableside.rules.games.risktaker.troubles import tokens
from tableside.rules.games.risktaker.troubles.edits import TROUBLE_KEY, NameNewThreat


def _doubles_threat(hero: Hero) -> int:
    return max(1, hero.damage - hero.effects_this_round)


def _doubles_sum(hero: Hero) -> str:
    difference = f"{hero.damage} Damage − {counted(hero.effects_this_round, 'Effect')}"
    if hero.damage > hero.effects_this_round:
        return difference
    return f"{difference}, but never below 1"


def _doubles_said(hero: Hero) -> str:
    return f"{hero.name} rolled doubles: +{_doubles_threat(hero)} Threat ({_doubles_sum(hero)})."


def _round_is_over(table: RiskTakerTable) -> bool:
    return table.phase == "scene" and table.threat > 0 and not table.next_up


class PickRoller(RiskTakerStep, kind="risktaker.PickRoller"):
    topic = "end-of-round"

    def ask(self, table: RiskTakerTable) -> Prompt | Outcome[RiskTakerTable]:
        if not _round_is_over(table):
            return Outcome(table)
        tied = table.most_damaged
        if not tied:
            return Outcome(table, [noted("Nobody is hurt, so nobody rolls.")])
        if len(tied) == 1:
            return Outcome(table, then=[RollForRound(who=tied[0].id)])
        longest_ago = min(tied, key=lambda hero: hero.last_round_roll)
        overdue = longest_ago if any(hero.last_round_roll for hero in tied) else None
        return Choose(
            title="Who rolls for the end of the round?",
            note=f"The most hurt rolls for a Risk. These are tied, at {tied[0].damage} Damage.",
            options=who_options(
                table, tied, lambda h: "has waited longest" if h == overdue else ""
            ),
            chosen=(longest_ago.id,),
        )

    def answer(self, table: RiskTakerTable, answer: Answer) -> Outcome[RiskTakerTable]:
        return Outcome(table, then=[RollForRound(who=answer.pick)])


class RollForRound(RiskTakerStep, kind="risktaker.RollForRound"):
    topic = "end-of-round"

    who: str
    doubles: int = 0
    """The face of the doubles just rolled, if any."""
    added: int = 0
    """The Threat that they added, until it is made a trouble."""

    def ask(self, table: RiskTakerTable) -> Prompt | Outcome[RiskTakerTable]:
        here = self.who in {hero.id for hero in table.present}
        if not here or not table.threat or table.phase != "scene":
            return Outcome(table, then=[PickRoller()])
        hero = table.character(self.who)
        title = f"{hero.name}, roll 2D6 for the end of the round"
        stakes = Working(
            lines=(f"Doubles add {_doubles_threat(hero)} Threat ({_doubles_sum(hero)})",)
        )
        if self.doubles:
            title = f"{hero.name}, roll 2D6 again"
            stakes = Working(f"Double {self.doubles}!", stakes.lines, "bad", verdict=True)
        if self.added:
            headline, target = f"Doubles: +{self.added} Threat", tokens.landing_place(table)
            stakes = replace(stakes, headline=headline, target=target)
        new_trouble = SideAction("trouble", TROUBLE_KEY, "Make it a new trouble")
        return Roll(
            title=title,
            who=hero.id,
            count=2,
            tens_and_ones=True,
            working=stakes,
            reference=table.pack.risks_by_code,
            side_actions=(new_trouble, OVERRULE) if self.added else (),
        )

    def answer(self, table: RiskTakerTable, answer: Answer) -> Outcome[RiskTakerTable]:
        if answer.side_action == "trouble":
            (naming := NameNewThreat.of(table, self.added)).ask(table)  # a refusal says why not
            return Outcome(table, then=[naming, self.but(added=0)])
        hero = table.character(self.who)
        if answer.side_action:
            ruling = overruled("The doubles add nothing", hero.id).but(
                retracts=(_doubles_said(hero),)
            )
            return Outcome(tokens.removed(table, self.added), [ruling], [RollForRound(who=hero.id)])
        tens, ones = answer.faces
        latest = max(other.last_round_roll for other in table.characters)
        table = table.with_character(hero.id, last_round_roll=latest + 1)
        if tens == ones:
            said = Event(
                text=_doubles_said(hero), prose="" if self.doubles else "Things got worse."
            )
            again = self.but(doubles=tens, added=_doubles_threat(hero))
            return Outcome(tokens.added(table, again.added), [said], [again])
        attempt, risk = Attempt(who=hero.id, dice=answer.faces), table.pack.risk_at(tens, ones)
        then = ApplyEffects(attempt=attempt, risks=(risk.id,), end_of_round=True)
        return Outcome(table, then=[then])


class NextRound(RiskTakerStep, kind="risktaker.NextRound"):
    def ask(self, table: RiskTakerTable) -> Outcome[RiskTakerTable]:
        return Outcome(self.abandon(table))

    def abandon(self, table: RiskTakerTable) -> RiskTakerTable:
        if not _round_is_over(table):
            return table
        table = table.with_each_character(lambda hero: hero.but(effects_this_round=0))
        return table.but(round=table.round + 1, waiting=table.clockwise)
