"""A roll, from its target number to its dice. Everyone in it rolls at one prompt."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from tableside.rules.common.group_roll import GroupRoll
from tableside.rules.common.picking import Pick, who_options
from tableside.rules.engine.event import noted
from tableside.rules.engine.prompt import (
    ROLLER,
    Amount,
    Answer,
    Choose,
    Number,
    Numbers,
    Option,
    Prompt,
    Roll,
    SideAction,
    Tell,
    Total,
    Working,
)
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import percent
from tableside.rules.games.risus.bout import Bout, Roller, Side
from tableside.rules.games.risus.pack import MOST_TARGET
from tableside.rules.games.risus.rolls import pools
from tableside.rules.games.risus.rolls.choosing import INAPPROPRIATE, Choosing, RuleInappropriate
from tableside.rules.games.risus.rolls.result import ApplyRoll
from tableside.rules.games.risus.rolls.stakes import chance, described, stakes, total
from tableside.rules.games.risus.table import RisusStep, RisusTable

OTHER_TARGET = "other"
MOST_GEAR_DICE = 99
BOOST = SideAction("boost", "A", "Add dice")


def _is_ready(bout: Bout) -> bool:
    return all(roller.cliche for roller in bout.rollers)


def _left_to_app(table: RisusTable, bout: Bout) -> bool:
    """No player rolls, so no question about the dice would come up by itself."""
    return all(table.app_rolls_for(roller.who) for roller in bout.rollers)


class Prepare(Choosing, kind="risus.Prepare"):
    def ready(self, table: RisusTable, bout: Bout) -> Outcome[RisusTable]:
        needs_target = bout.kind == "target" and bout.target is None
        return Outcome(table, then=[SetTarget(bout=bout) if needs_target else Throw(bout=bout)])


class SetTarget(RisusStep, kind="risus.SetTarget"):
    topic = "targets"

    bout: Bout
    typed: bool = False

    def ask(self, table: RisusTable) -> Prompt | Outcome[RisusTable]:
        bout = pools.current(table, self.bout)
        if not _is_ready(bout):
            return Outcome(table, then=[Prepare(bout=bout)])
        title, side = "GM, how hard is it?", bout.sides[0]
        note = f"For {described(table, side)}. The same deed is easier for some clichés."

        def preview(target: int) -> Working:
            return stakes(table, bout.but(target=target), {})

        side_actions = (BOOST,) if _left_to_app(table, bout) else ()
        if self.typed:
            return Number(
                title=title,
                note=note,
                side_actions=side_actions,
                least=1,
                most=MOST_TARGET,
                default=10,
                preview=preview,
            )
        scale = {str(target.number): target for target in table.pack.targets}
        options = []
        for id, target in scale.items():
            odds = chance(table, bout.but(target=target.number), {}) if table.show_odds else None
            detail = f"needs {id}" if odds is None else f"needs {id} · {percent(odds)}"
            options.append(Option(id, target.label, detail))
        return Choose(
            title=title,
            note=note,
            side_actions=side_actions,
            options=(*options, Option(OTHER_TARGET, "Another number", number=0)),
            chosen=(options[min(1, len(options) - 1)].id,),
            preview=lambda picks: preview(int(picks[0])) if picks and picks[0] in scale else None,
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        if answer.side_action:
            return Outcome(table, then=[PickRoller(bout=self.bout, to="boost")])
        if not self.typed and answer.pick == OTHER_TARGET:
            return Outcome(table, then=[self.but(typed=True)])
        target = answer.number if self.typed else int(answer.pick)
        return Outcome(table, then=[Throw(bout=self.bout.but(target=target))])


class Throw(GroupRoll[RisusTable], kind="risus.Throw"):
    topic = "rolling"

    bout: Bout
    tied_at: int = 0

    def ask(self, table: RisusTable) -> Prompt | Outcome[RisusTable]:
        bout = pools.current(table, self.bout)
        leaders = [[side.leader.who for side in b.sides] for b in (bout, self.bout)]
        if not _is_ready(bout) or leaders[0] != leaders[1]:
            return Outcome(table, then=[Prepare(bout=bout)])
        asked = super().ask(table)
        if not isinstance(asked, Roll):
            return asked
        if asked.by_app:
            return self._before_the_app_rolls(table, bout) or asked
        working = stakes(table, bout, self.rolled, str(asked.who))
        if self.tied_at:
            asked = replace(asked, note=f"A tie at {self.tied_at}: roll again. {asked.note}")
        return replace(asked, working=working, side_actions=self._side_actions(table, bout))

    def _before_the_app_rolls(self, table: RisusTable, bout: Bout) -> Tell | None:
        """Between two foes. For one alone, the GM had the chance while setting the target."""
        if self.rolled or self.roller or self.tied_at or len(bout.sides) == 1:
            return None
        first, second = (described(table, side) for side in bout.sides)
        return Tell(
            title=f"{first} against {second}",
            who=bout.sides[0].leader.who,
            working=stakes(table, bout, {}),
            side_actions=self._side_actions(table, bout),
            confirm="The app rolls",
        )

    def _side_actions(self, table: RisusTable, bout: Bout) -> tuple[SideAction, ...]:
        if self.rolled or self.tied_at:
            return ()
        side_actions = (BOOST, SideAction("switch", "W", "Switch cliché"))
        return (*side_actions, INAPPROPRIATE) if bout.in_fight else side_actions

    def rolls(self, table: RisusTable) -> tuple[Roll, ...]:
        bout = pools.current(table, self.bout)
        rolls = (_roll(table, bout, side, roller) for side in bout.sides for roller in side.rollers)
        return self.with_the_app_last(table, rolls)

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        if not (answer.side_action or answer.faces) and answer.total is None:  # "The app rolls"
            return Outcome(table, then=[self.but(roller=self.now_rolling(table))])
        if answer.side_action in ("", ROLLER):
            return super().answer(table, answer)
        bout = pools.current(table, self.bout)
        if answer.side_action == INAPPROPRIATE.id:
            owners = {r.cliche: r.who for r in bout.rollers if pools.cliche_of(table, r)}
            return Outcome(table, then=[RuleInappropriate(cliches=owners), self])
        to: Literal["boost", "switch"] = "boost" if answer.side_action == BOOST.id else "switch"
        return Outcome(table, then=[PickRoller(bout=bout, to=to)])

    def finish(self, table: RisusTable, rolled: dict[str, Answer]) -> Outcome[RisusTable]:
        bout = pools.current(table, self.bout)
        totals = [total(side, rolled) for side in bout.sides]
        if len(totals) == 2 and totals[0] == totals[1]:
            again = Throw(bout=bout, tied_at=totals[0])
            return Outcome(table, [noted(f"A tie at {totals[0]}.")], [again])
        return Outcome(table, then=[ApplyRoll.of(table, bout, rolled)])


def _roll(table: RisusTable, bout: Bout, side: Side, roller: Roller) -> Roll:
    pool = pools.pool(table, bout, roller)
    count, sides = pool.dice.count, pool.dice.sides
    note, typed = f"{pool.working}.", Total.of(count, sides)
    if pools.is_inappropriate(table, bout, roller):
        note = f"Inappropriate {note}"
    if roller != side.leader:
        typed = Total(0, count, "number of sixes")
        counting = "Only sixes count, or one higher die." if sides > 6 else "Only sixes count."
        note = f"{note} {counting}"
    return Roll(
        title=f"{table.name_of(roller.who)}, roll {pool.dice}",
        who=roller.who,
        note=note,
        count=count,
        sides=sides,
        total=typed,
        confirm="Done",
    )


class PickRoller(Pick[RisusTable], kind="risus.PickRoller"):
    topic = "rolling"

    bout: Bout
    to: Literal["boost", "switch"]

    def ask(self, table: RisusTable) -> Prompt | Outcome[RisusTable]:
        bout = pools.current(table, self.bout)
        return super().ask(table) if _is_ready(bout) else Outcome(table, then=[Prepare(bout=bout)])

    def choice(self, table: RisusTable) -> Choose:
        bout = pools.current(table, self.bout)
        return Choose(
            title="Who adds dice?" if self.to == "boost" else "Who switches cliché?",
            options=who_options(
                table,
                (table.one(roller.who) for roller in bout.rollers),
                lambda one: pools.pool(table, bout, bout.roller(one.id)).name,
            ),
            chosen=(min((roller.who for roller in bout.rollers), key=table.is_foe),),
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        bout, who = pools.current(table, self.bout), answer.pick
        if self.to == "boost":
            return Outcome(table, then=[Boost(bout=bout, who=who)])
        blank = bout.with_roller(Roller(who=who))
        if not bout.in_fight:  # a team made for this roll alone has not formed yet
            blank = blank.but(sides=tuple(side.but(led=False) for side in blank.sides))
        return Outcome(table, then=[Prepare(bout=blank, switching=who)])


class Boost(RisusStep, kind="risus.Boost"):
    topic = "boosts"

    bout: Bout
    who: str

    def _with(self, table: RisusTable, numbers: Mapping[str, int]) -> Bout:
        bout = pools.current(table, self.bout)
        return bout.with_roller(bout.roller(self.who).but(**numbers))

    def ask(self, table: RisusTable) -> Prompt | Outcome[RisusTable]:
        bout = pools.current(table, self.bout)
        if not _is_ready(bout) or all(roller.who != self.who for roller in bout.rollers):
            return Outcome(table, then=[Prepare(bout=bout)])
        roller, amounts = bout.roller(self.who), []
        if left := pools.lucky_shots_left(table, self.who):
            shots = roller.lucky_shots
            amounts.append(Amount("lucky_shots", "Lucky Shots", shots, 0, left, f"{left} left"))
        if table.house_rules.pumping:
            cliche, most = pools.cliche_of(table, roller), pools.rating(table, bout, roller)
            detail = "2 dice each" if cliche and table.double_pumps(cliche) else "lost afterwards"
            amounts.append(Amount("pump", "Pump", roller.pump, 0, most, detail))
        gear = pools.gear_dice(table, roller)
        amounts.append(Amount("gear", "Gear dice", gear, 0, max(gear, MOST_GEAR_DICE), "this roll"))

        def preview(numbers: Mapping[str, int]) -> Working:
            boosted = self._with(table, numbers)
            working, after = stakes(table, boosted, {}, self.who), boosted.roller(self.who)
            if after.pump and after.pump >= pools.rating(table, boosted, after):
                return replace(working, lines=("Pumping to 0 is defeat",), tone="bad")
            return working

        return Numbers(
            title=f"{table.name_of(self.who)}, what do you add?",
            who=self.who,
            note="Say so before anyone rolls. It lasts through ties, and is paid once.",
            amounts=tuple(replace(amount, changing=True) for amount in amounts),
            preview=preview,
            confirm="Add them",
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        return Outcome(table, then=[Prepare(bout=self._with(table, answer.numbers))])
