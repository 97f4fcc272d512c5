"""Starting a fight, changing who is in it, and ending it."""

from itertools import groupby

from tableside.rules.common.by_hand import changed_by_hand
from tableside.rules.common.foes import FOE_KEY
from tableside.rules.common.naming import naming
from tableside.rules.common.picking import who_options
from tableside.rules.engine.event import Event, Moment
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt, Tell
from tableside.rules.engine.refusal import Gone, Refusal
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import counted
from tableside.rules.games.risus.characters.recovery import HandBack
from tableside.rules.games.risus.regrouping import enlisted
from tableside.rules.games.risus.rolls.calls import best_cliche
from tableside.rules.games.risus.table import Anyone, Fight, RisusStep, RisusTable

NO_FOES = "With no foe, each is against the others."
ADD_ONE = f"{FOE_KEY} brings one in."


def _check_peace(table: RisusTable) -> None:
    if table.fight:
        raise Gone("A fight is going on already.")


class StartFight(RisusStep, kind="risus.StartFight"):
    topic = "fights"

    def ask(self, table: RisusTable) -> Prompt | Outcome[RisusTable]:
        _check_peace(table)
        able = [one for one in table.in_play if not one.defeated]
        if len(able) < 2:
            raise Refusal("A fight needs two who are undefeated. Add a foe, or hand dice back.")
        if len(table.in_play) == 2 and table.revealed_foes:
            return Outcome(table, then=[NameFight(fighters=(able[0].id, able[1].id))])
        options = who_options(
            table,
            table.in_play,
            lambda one: "defeated" if one.defeated else best_cliche(table, one),
            lambda one: f"{one.name} has a cliché at 0. Hand dice back." if one.defeated else "",
        )
        return Choose(
            title="Who is in the fight?",
            note="" if table.revealed_foes else NO_FOES,
            tip="" if table.revealed_foes else ADD_ONE,
            options=options,
            least=2,
            most=len(able),
            chosen=tuple(one.id for one in able),
            confirm="Continue",
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        return Outcome(table, then=[NameFight(fighters=answer.picks)])


class NameFight(RisusStep, kind="risus.NameFight"):
    topic = "fights"

    fighters: tuple[str, ...]

    def ask(self, table: RisusTable) -> Prompt:
        _check_peace(table)
        note = "Any contest will do. Its kind decides which clichés are appropriate."
        return naming("What kind of fight is it?", table.pack.fights, (), note=note)

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        return Outcome(table, then=[FirstBlow(fighters=self.fighters, name=answer.text)])


class FirstBlow(RisusStep, kind="risus.FirstBlow"):
    topic = "fights"

    fighters: tuple[str, ...]
    name: str

    def _fighters(self, table: RisusTable) -> list[Anyone]:
        return [one for one in table.in_play if one.id in self.fighters]

    def ask(self, table: RisusTable) -> Prompt:
        _check_peace(table)
        fighters = self._fighters(table)
        if len(fighters) < 2:
            raise Gone("There is nobody left to fight.")
        return Choose(
            title="GM, who attacks first?",
            note="Turns go on from there: clockwise, with the foes after the last seat.",
            options=who_options(table, fighters),
            chosen=(fighters[0].id,),
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        ids = [one.id for one in self._fighters(table)]
        first = ids.index(answer.pick)
        others = tuple(one.id for one in table.in_play if one.id not in ids)
        table = table.but(fight=Fight(name=self.name, bystanders=others))
        for who in (*ids[first:], *ids[:first]):
            table = enlisted(table, who)
        if len({fighter.side for fighter in table.fighting.fighters}) == 1:
            for who in ids:
                table = table.with_fighter(who, side=who)
        names = table.names_of(ids)
        sides = (table.names_of(side) for _, side in groupby(ids, table.is_foe))
        text = " against ".join(sides)
        moment = Moment(kind="opening", headline=self.name, above="A fight breaks out", text=text)
        said = Event(text=f"{self.name} began, between {names}.", moment=moment)
        return Outcome(table, [said], name="Starting a fight")


def _winners(table: RisusTable) -> list[str]:
    """If everyone ends at 0, whoever won the last roll."""
    up = [who for unit in table.units for who in unit.members]
    last = [f.id for f in table.fighters if f.id == table.fighting.last_winner]
    return up or last


def _beaten_foes(table: RisusTable) -> list[str]:
    kept = _winners(table)
    return [f.id for f in table.fighters if table.is_foe(f.id) and f.id not in kept]


def at_peace(table: RisusTable) -> RisusTable:
    """Teams and spare dice go with the fight."""
    last = table.last_bout
    return table.but(fight=None, last_bout=None if last and last.in_fight else last)


class FightOver(RisusStep, kind="risus.FightOver"):
    def _moment(self, table: RisusTable) -> Moment:
        fight, winners = table.fighting, _winners(table)
        won = not all(map(table.is_foe, winners))
        names = table.names_of(winners) or "Nobody"
        if len(winners) > 4:
            names = f"All {len(winners)} who still stand"
        return Moment(
            kind="victory" if won else "fall",
            headline="Victory!" if won else "Defeat",
            above=fight.name,
            who=min(winners, key=lambda who: who != fight.last_winner, default=None),
            title=f"{names} won, in {counted(fight.round, 'round')}",
            text="The winners say what becomes of the losers.",
        )

    def ask(self, table: RisusTable) -> Prompt:
        title, moment = "The fight is over", self._moment(table)
        if not _beaten_foes(table):
            return Tell(title=title, moment=moment, confirm="End the fight")
        options = (
            Option("clear", "Clear the beaten foes away", grave=True),
            Option("keep", "Keep them on the table", "they will be back"),
        )
        return Choose(title=title, moment=moment, options=options, chosen=("keep",))

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        name, winners = table.fighting.name, table.names_of(_winners(table)) or "nobody"
        text = f"{name} was over. {self._moment(table).title}."
        said = Event(text=text, prose=f"When the dust settled, {winners} had won.")
        gone = _beaten_foes(table) if "clear" in answer.picks else []
        table = at_peace(table).but(foes=tuple(foe for foe in table.foes if foe.id not in gone))
        return Outcome(table, [said], [HandBack(if_any=True)], name="The end of the fight")


class StopFight(RisusStep, kind="risus.StopFight"):
    new_scene: bool = False
    """One follows. A fight that has been decided still ends as such."""

    def ask(self, table: RisusTable) -> Outcome[RisusTable]:
        if self.new_scene and table.fight_is_over:
            return FightOver().answer(table, Answer())
        said = f"{table.fighting.name} broke off."
        return Outcome(at_peace(table), [said], [HandBack(if_any=True)], name="Ending the fight")


class ChangeFighters(RisusStep, kind="risus.ChangeFighters"):
    topic = "fights"

    def ask(self, table: RisusTable) -> Prompt:
        listed_now = {fighter.id for fighter in table.fighting.fighters}
        return Choose(
            title="Who is in the fight?",
            note="Anyone who joins attacks last. Anyone who leaves keeps the dice they have.",
            options=who_options(table, table.in_play),
            most=len(table.in_play),
            chosen=tuple(one.id for one in table.in_play if one.id in listed_now),
            confirm="Continue",
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        fight = table.fighting
        out = tuple(one.id for one in table.in_play if one.id not in answer.picks)
        table = table.with_fight(
            fighters=tuple(fighter for fighter in fight.fighters if fighter.id not in out),
            waiting=tuple(who for who in fight.waiting if who not in out),
            bystanders=out,
        )
        return changed_by_hand(table, f"the fight now has {table.names_of(answer.picks)} in it")
