"""Rounds and turns, and the actions of a turn."""

from tableside.rules.common.results import TellIt
from tableside.rules.common.unseen import unseen_if_hidden
from tableside.rules.engine.event import noted
from tableside.rules.engine.prompt import Answer, Option, Prompt
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.games.rise.attacks.attack import Attack
from tableside.rules.games.rise.attacks.victims import ChooseVictim
from tableside.rules.games.rise.basics.consequences import Consequences, sentence
from tableside.rules.games.rise.basics.modifiers import check_major_action
from tableside.rules.games.rise.basics.picking import choose_lettered, skill_options
from tableside.rules.games.rise.conditions.ticks import TurnEnds, begin_turn
from tableside.rules.games.rise.skill_tests.calling import ChooseSkill
from tableside.rules.games.rise.table import Action, Enemy, Place, RiseStep, RiseTable

NO_ROLL, ATTACK = "no roll", "an attack"


class NextTurn(RiseStep, kind="rise.NextTurn"):
    def ask(self, table: RiseTable) -> Outcome[RiseTable]:
        fight = table.fighting
        if not table.next_up:
            known = {hero.id for hero in table.characters} | {foe.id for foe in table.foes}
            places = (
                Place(id=p.id, initiative=p.initiative) for p in fight.places if p.id in known
            )
            fight = fight.but(round=fight.round + 1, places=tuple(places))
            event = noted(f"Round {fight.round}.")
            return Outcome(table.but(fight=fight.but(waiting=fight.order)), [event])
        one = table.fighter(table.next_up[0])
        effects = Consequences(table.with_place(one.id, begun=True))
        begin_turn(effects, one.id)
        effects.table = effects.table.with_place(one.id, news=tuple(map(sentence, effects.rows)))
        # A fallen foe's turn passes by itself, as long as somebody else will have one.
        fallen = isinstance(one, Enemy) and one.dying
        if fallen and any(not isinstance(o, Enemy) or o.hp for o in table.fighters):
            effects.events = [e for e in effects.events if e.kind != "note"]
            return effects.outcome(EndTurn(who=one.id))
        return effects.outcome()


class EndTurn(RiseStep, kind="rise.EndTurn"):
    who: str

    def ask(self, table: RiseTable) -> Outcome[RiseTable]:
        if not table.is_turn_of(self.who):
            return Outcome(table)
        if table.fighting.place(self.who).ending:
            raise Gone(f"{table.name_of(self.who)}'s turn is ending already.")
        table = table.with_place(self.who, ending=True)
        then = [TurnEnds(who=self.who), PassTurn(who=self.who)]
        return Outcome(table, then=then, name=f"The end of {table.name_of(self.who)}'s turn")


class PassTurn(RiseStep, kind="rise.PassTurn"):
    who: str

    def ask(self, table: RiseTable) -> Outcome[RiseTable]:
        return Outcome(self.abandon(table))

    def abandon(self, table: RiseTable) -> RiseTable:
        """Even then the turn is over, or its Burning would be rolled twice."""
        if not table.fight or not any(p.id == self.who and p.ending for p in table.fight.places):
            return table
        if not table.is_hidden(self.who):
            table = table.with_fight(lying_low=())
        return table.with_place(self.who, ending=False).after_turn(self.who)


class AttackInTurn(RiseStep, kind="rise.AttackInTurn"):
    """In a fight, A is for whoever's turn it is, at the turn's list and at any other question."""

    def ask(self, table: RiseTable) -> Outcome[RiseTable]:
        if not (turn := table.turn) or turn.ending:
            raise Gone("The next turn has not begun. Finish this first.", tip="Q interrupts it.")
        if (one := table.anyone(turn.id)).dying:
            raise Gone("The Dying cannot attack.", tip="Press Q for someone else's attack.")
        step = unseen_if_hidden(table, one.id, ChooseVictim(held=Attack.by(table, one)))
        step.ask(table)  # refuses now, rather than dropping out later
        return Outcome(table, then=[step])


class Act(RiseStep, kind="rise.Act"):
    """A major or minor action, with or without a test."""

    topic = "turns"

    who: str
    action: Action
    prepared: bool = False

    def ask(self, table: RiseTable) -> Prompt:
        one = table.fighter(self.who)
        if self.action == "major":
            check_major_action(table, one)
        title, options = f"{one.name}, your {self.action} action", [Option(NO_ROLL, "No roll")]
        if self.prepared:
            if not (prepared := table.hero(one.id).prepared):
                raise Gone(f"{one.name} has no prepared action.")
            if one.dying:
                raise Gone(f"{one.name} is Dying, and cannot interrupt.")
            title = f"{one.name} interrupts: {prepared}"
            options.insert(0, Option(ATTACK, "Attack"))
        return choose_lettered(
            title=title,
            who=one.id,
            options=(*options, *skill_options(table, one)),
            chosen=(options[0].id,),
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        effects, one = Consequences(table), table.fighter(self.who)
        if self.prepared:
            effects.change(one.id, prepared=None)
            effects.record(
                one.id, f"{one.name} was ready, and cut in: “{table.hero(one.id).prepared}”."
            )
        if answer.pick == ATTACK:
            return effects.outcome(ChooseVictim(held=Attack.by(table, one)))
        if answer.pick != NO_ROLL:
            test = ChooseSkill(who=(one.id,), action=self.action).answer(effects.table, answer)
            return effects.outcome(*test.then)
        effects.record(one.id, f"{one.name} took a {self.action} action.", "note")
        effects.exert(one.id, self.action)
        card = TellIt(title=f"{one.name} acts", who=one.id)
        return effects.told(card) if effects.rows else effects.outcome()
