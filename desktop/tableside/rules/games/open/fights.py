"""Taking turns, by initiative or by seat."""

from dataclasses import replace

from tableside.rules.common.free_roll.throwing import Throwing
from tableside.rules.common.moments import fight_ended, opening, victory
from tableside.rules.common.results import TellIt
from tableside.rules.engine.event import Event, noted
from tableside.rules.engine.prompt import Prompt, Working
from tableside.rules.engine.refusal import Gone, Refusal
from tableside.rules.engine.step import Outcome
from tableside.rules.formulas.formula import Bonus, Formula
from tableside.rules.formulas.reading import read_formula
from tableside.rules.formulas.scoring import Result
from tableside.rules.games.open.people.harm import turn_passed
from tableside.rules.games.open.table import Fight, OpenStep, OpenTable


def goes_by_seat(table: OpenTable) -> bool:
    return table.house_rules.by_seat or not table.pack.initiative


def next_in_fight(table: OpenTable, fight: Fight) -> OpenStep | None:
    """Whatever has to be settled before someone's turn."""
    if late := next((one for one in table.fighters if one.id not in fight.initiative), None):
        return Initiative(who=late.id)
    return None if table.next_up else NewRound()


class StartFight(OpenStep, kind="open.StartFight"):
    def ask(self, table: OpenTable) -> Outcome[OpenTable]:
        if table.fight or not table.playing:
            raise Gone("A fight cannot start now.")
        foes = [foe for foe in table.revealed_foes if not table.is_down(foe)]
        moment = opening("Fight!", table.scene, foes, next(iter(foes), None))
        said = Event(text="A fight broke out.", moment=moment)
        return Outcome(table.but(fight=Fight(by_seat=goes_by_seat(table))), [said], [NewRound()])


class Initiative(Throwing[OpenTable], kind="open.Initiative"):
    topic = "turns"

    who: str

    def ask(self, table: OpenTable) -> Prompt | Outcome[OpenTable]:
        needed = table.fight and self.who not in table.fight.initiative
        if not (needed and any(one.id == self.who for one in table.fighters)):
            return Outcome(table)
        return super().ask(table)

    def _text(self, table: OpenTable) -> str:
        """A kept roll called Initiative comes before the pack's."""
        own = (roll.formula for roll in table.anyone(self.who).rolls if roll.id == "initiative")
        return "0" if table.fighting.by_seat else next(own, table.pack.initiative)

    def _values(self, table: OpenTable) -> dict[str, int]:
        return table.pack.zeros | table.formula_values(self.who)

    def formula(self, table: OpenTable) -> Formula:
        """One that cannot be rolled is 0."""
        try:
            return read_formula(self._text(table), self._values(table))
        except Refusal:
            return Formula((Bonus(0),))

    def purpose(self, table: OpenTable) -> str:
        return "initiative"

    def working(self, table: OpenTable, formula: Formula) -> Working:
        return Working(table.secret(self.who, str(formula)))

    def hides_dice(self, table: OpenTable) -> bool:
        return table.sizes_secretly(self.who, self._text(table), self._values(table))

    def settle(self, table: OpenTable, result: Result) -> Outcome[OpenTable]:
        fight, who = table.fighting, self.who
        fight = fight.but(initiative={**fight.initiative, who: result.total})
        said = f"{table.name_of(who)}'s initiative: {result.working or result.verdict}."
        event = noted(table.secret(who, said), who)
        return Outcome(table.but(fight=fight).joining_round(who), [] if fight.by_seat else [event])


class NewRound(OpenStep, kind="open.NewRound"):
    """If one is due. It follows a change of turn, so that any result card gives way to that."""

    def ask(self, table: OpenTable) -> Outcome[OpenTable]:
        if not (fight := table.fight) or next_in_fight(table, fight) != self:
            return Outcome(table)
        fight = fight.but(round=fight.round + 1, waiting=table.turn_takers)
        return Outcome(table.but(fight=fight), [noted(f"Round {fight.round}.")])


class EndTurn(OpenStep, kind="open.EndTurn"):
    def ask(self, table: OpenTable) -> Outcome[OpenTable]:
        if not (who := table.acting):
            raise Gone("It is nobody's turn.")
        name = f"The end of {table.name_of(who)}'s turn"
        return replace(turn_passed(table.after_turn(who), who), then=[NewRound()], name=name)


class EndFight(OpenStep, kind="open.EndFight"):
    """Foes that are down leave the table."""

    def ask(self, table: OpenTable) -> Outcome[OpenTable]:
        rounds = max(1, table.fighting.round)
        card = TellIt(title="The fight is won", moment=victory(table.scene, rounds))
        said = fight_ended(rounds, "The fight was won." if table.won else "The fight was over.")
        foes = tuple(foe for foe in table.foes if foe.hidden or not table.is_down(foe))
        after = table.but(fight=None, foes=foes)
        return Outcome(after, [said], [card] if table.won else [], "Ending the fight")
