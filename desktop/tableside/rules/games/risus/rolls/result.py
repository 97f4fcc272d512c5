"""What a roll comes to: who takes the hit, what was spent, and who fell."""

from dataclasses import replace
from typing import Self

from tableside.rules.common.moments import last_blow
from tableside.rules.common.picking import who_options
from tableside.rules.common.results import OVERRULE, overrulable, overruled
from tableside.rules.engine.event import Event, Moment, Tally, noted
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt, Row, ShownDie, Working
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import replaced
from tableside.rules.engine.words import counted, dice_words
from tableside.rules.games.risus.bout import Bout, Roller, Side
from tableside.rules.games.risus.losing_dice import worn
from tableside.rules.games.risus.regrouping import fell, regrouped
from tableside.rules.games.risus.rolls import pools
from tableside.rules.games.risus.rolls.stakes import Rolled, added, total
from tableside.rules.games.risus.rolls.verdict import Verdict
from tableside.rules.games.risus.table import Anyone, RisusStep, RisusTable

NOBODY = "nobody"
MOST_DICE_SHOWN = 8


def _sum(side: Side, rolled: Rolled) -> str:
    """`3 + 4 + 5 + 2 + 12 help = 26`."""
    lead = rolled[side.leader.who]
    parts = [str(n) for n in (lead.faces if 0 < len(lead.faces) <= MOST_DICE_SHOWN else [lead.sum])]
    if helpers := side.rollers[1:]:
        parts.append(f"{sum(added(side, r.who, rolled[r.who]) for r in helpers)} help")
    return f"{' + '.join(parts)} = {total(side, rolled)}" if len(parts) > 1 else parts[0]


class ApplyRoll(RisusStep, kind="risus.Land"):
    topic = "teams"

    bout: Bout
    totals: tuple[int, ...]
    sums: tuple[str, ...]
    dice: tuple[ShownDie, ...] = ()
    no_volunteer: bool = False
    overruled: bool = False

    @classmethod
    def of(cls, table: RisusTable, bout: Bout, rolled: Rolled) -> Self:
        totals = tuple(total(side, rolled) for side in bout.sides)
        best = bout.sides[totals.index(max(totals))].leader
        faces, sides = rolled[best.who].faces, pools.pool(table, bout, best).dice.sides
        dice = tuple(ShownDie(face, sides) for face in faces if len(faces) <= MOST_DICE_SHOWN)
        sums = tuple(_sum(side, rolled) for side in bout.sides)
        return cls(bout=bout, totals=totals, sums=sums, dice=dice)

    def _verdict(self, table: RisusTable) -> Verdict:
        return Verdict(table, pools.current(table, self.bout), self.totals, self.overruled)

    @property
    def _turned(self) -> Self:
        return self.but(overruled=not self.overruled, no_volunteer=False)

    def ask(self, table: RisusTable) -> Prompt | Outcome[RisusTable]:
        verdict = self._verdict(table)
        bout, loser = verdict.bout, verdict.ranked[-1]
        if not verdict.hit or len(loser.rollers) == 1:
            return self._apply(verdict, loser.leader.who if verdict.hit else "")
        hit = verdict.hit * (1 if self.no_volunteer else 2)
        dice = {r.who: pools.rating(table, bout, r) - r.pump for r in loser.rollers}

        def left(one: Anyone) -> str:
            now = dice[one.id]
            return f"{dice_words(now)} → {now - hit if now > hit else 'out'}"

        options = who_options(table, map(table.one, dice), left)
        working = Working("The team lost", (verdict.score,), "bad", verdict=True)
        overruling = (replace(OVERRULE, label=verdict.other_way),)
        if self.no_volunteer:
            return Choose(
                title=f"{table.name_of(loser.leader.who)}, who takes the hit?",
                who=loser.leader.who,
                note=f"With no volunteer, the leader says who loses {dice_words(hit)}.",
                options=options,
                chosen=(max(dice, key=dice.__getitem__),),
                working=working,
                side_actions=overruling,
            )
        free = all(option.number for option in options)  # or a foe has the 0
        return Choose(
            title="Team, does anyone volunteer?",
            note=f"A volunteer loses {hit} dice, not {hit // 2}, and the leader's next attack "
            "has double dice.",
            options=(
                *options,
                Option(NOBODY, "Nobody", "the leader picks", key="O", number=0 if free else None),
            ),
            chosen=(NOBODY,),
            working=working,
            side_actions=overruling,
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        if answer.side_action:
            return Outcome(table, [overruled(self._verdict(table).other_way, None)], [self._turned])
        if answer.pick == NOBODY:
            return Outcome(table, then=[self.but(no_volunteer=True)])
        return self._apply(self._verdict(table), answer.pick, volunteered=not self.no_volunteer)

    def _apply(
        self, verdict: Verdict, victim: str, *, volunteered: bool = False
    ) -> Outcome[RisusTable]:
        bout, card, costs = verdict.bout, verdict.card(), _Costs(verdict)
        if victim:
            costs.take_hit(victim, volunteered)
        for roller in bout.rollers:
            costs.pay(roller)
        costs.count_fallen(victim if volunteered else "")
        if bout.target:
            sums = [f"{self.sums[0]} against {bout.target}"]
        else:
            names = (pools.side_name(verdict.table, side) for side in bout.sides)
            sums = [f"{name}: {sum}" for name, sum in zip(names, self.sums, strict=True)]
        rows = (*card.rows, *costs.rows)
        card = card.but(rows=rows, sums=tuple(sums), dice=self.dice, target=victim)
        said = verdict.event().but(tallies=tuple(costs.tallies), moment=self._all_sixes(card.who))
        # Pumps and Lucky Shots are for one roll.
        for roller in bout.rollers:
            bout = bout.with_roller(Roller(who=roller.who, cliche=roller.cliche))
        outcome = Outcome(costs.table.but(last_bout=bout), [said, *costs.events], [card])
        return overrulable(verdict.table, outcome, verdict.other_way, self._turned)

    def _all_sixes(self, who: str | None) -> Moment | None:
        if self.overruled or len(self.dice) < 3 or {*self.dice} != {ShownDie(6)}:
            return None
        return Moment(
            kind="triple_six", headline="All sixes!", who=who, faces=(6,) * len(self.dice)
        )


class _Costs:
    """Works a verdict into the table, and gathers what the card and the log say of it."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict, self.table, self.bout = verdict, verdict.table, verdict.bout
        self.winner = verdict.ranked[0].leader.who
        self.rows: list[Row] = []
        self.events: list[Event] = []
        won = verdict.first_side_won or not self.bout.target
        self.tallies = [Tally(who=self.winner, honour="wins" if won else "failures")]

    def _lose(self, who: str, dice: int, now: str, past: str) -> None:
        cliche, in_fight = self.bout.roller(who).cliche, self.bout.in_fight
        self.table, left = worn(self.table, who, cliche, dice, in_fight=in_fight)
        self.rows.append(Row(now, left, "bad", "broken-heart"))
        self.events.append(noted(f"{past}: {left}.", who))

    def take_hit(self, victim: str, volunteered: bool) -> None:
        """An attack uses up the turn and any doubling; a volunteer earns a new doubling."""
        table, hit, name = self.table, self.verdict.hit, self.table.name_of(victim)
        attacker, teams = table.unit_of(self.bout.sides[0].leader.who), table.fighting.teams
        if attacker.team:
            teams = replaced(teams, attacker.team.but(doubled=False))
        table = table.after_turn(attacker.leader) if self.bout.on_turn else table
        if hit > 1:
            self.tallies.append(Tally(who=self.winner, honour="upsets"))
        if volunteered:
            hit, teams = (
                hit * 2,
                tuple(t.but(doubled=True) if victim in t.members else t for t in teams),
            )
            self.tallies.append(Tally(who=victim, honour="volunteering"))
            self.events.append(Event(text=f"{name} took the blow for the team.", who=victim))
        self.table = table.with_fight(teams=teams, last_winner=self.winner)
        dice = dice_words(hit)
        self._lose(victim, hit, f"{name} loses {dice}", f"{name} lost {dice}")
        self.tallies.append(Tally(who=self.winner, honour="hits", amount=hit))
        self.tallies.append(Tally(who=victim, honour="bruises", amount=hit))

    def pay(self, roller: Roller) -> None:
        who, name = roller.who, self.table.name_of(roller.who)
        if pools.cliche_of(self.table, roller):
            self.table = self.table.with_cliche(who, roller.cliche, challenged=True)
        if self.bout.in_fight and roller.cliche:
            self.table = self.table.with_fighter(who, cliche=roller.cliche)
        if roller.lucky_shots:
            shots = pools.lucky_shots_left(self.table, who) - roller.lucky_shots
            self.table = self.table.with_character(who, lucky_shots_left=shots)
            spent = counted(roller.lucky_shots, "Lucky Shot")
            self.rows.append(Row(f"{name} spends {spent}", f"{shots} left", "gold", "clover"))
            self.events.append(noted(f"{name} spent {spent}: {shots} left."))
        if roller.pump:
            spare = 0 if self.bout.in_fight else pools.spare_dice(self.table, self.bout, who)
            dice, lost = dice_words(roller.pump), max(0, roller.pump - spare)
            self._lose(who, lost, f"{name} pumps away {dice}", f"{name} pumped away {dice}")

    def _down(self, table: RisusTable) -> list[str]:
        ids = [roller.who for roller in self.bout.rollers]
        if self.bout.in_fight:
            return [who for who in ids if who not in table.still_up]
        return [who for who in ids if table.one(who).defeated]

    def count_fallen(self, volunteer: str) -> None:
        fallen = [
            who for who in self._down(self.table) if who not in self._down(self.verdict.table)
        ]
        self.table, regrouping = regrouped(self.table, volunteer if volunteer in fallen else "")
        for who in fallen:
            event, name = fell(self.table, who), self.table.name_of(who)
            if self.verdict.hit and who != self.winner:
                self.tallies.append(Tally(who=self.winner, honour="knockouts"))
                side = self.table.fighter(self.winner).side  # which a pump to 0 can lose the fight
                if all(unit.side == side for unit in self.table.units):
                    event = event.but(moment=last_blow(self.table.anyone(self.winner), "Knockout!"))
            self.events.append(event)
            self.rows.append(Row(f"{name} falls", tone="bad", emblem="knockout", lead="AND"))
        self.events += regrouping
        self.rows += [Row(event.text.rstrip("."), tone="gold") for event in regrouping]
