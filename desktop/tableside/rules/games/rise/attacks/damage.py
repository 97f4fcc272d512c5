"""Rolling damage, and the GM dealing it or healing it."""

from dataclasses import replace
from functools import partial

from tableside.rules.common.picking import Pick
from tableside.rules.common.results import TellIt
from tableside.rules.engine.prompt import (
    Amount,
    Answer,
    Chance,
    Choose,
    Number,
    Numbers,
    Odds,
    Option,
    Prompt,
    Roll,
    Row,
    ShownDie,
    SideAction,
    Total,
    Working,
)
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import lookup
from tableside.rules.engine.words import dice_words, listed
from tableside.rules.games.rise.basics.attempt import added, shown_dice
from tableside.rules.games.rise.basics.consequences import Consequences, sentence
from tableside.rules.games.rise.basics.dice import Faces, chance_of_damage
from tableside.rules.games.rise.basics.modifiers import damage_text
from tableside.rules.games.rise.basics.picking import PickCondition, choose_who, hit_points
from tableside.rules.games.rise.conditions.laying import ChoosePoison
from tableside.rules.games.rise.pack import DYING, MOST_DAMAGE_DICE, MOST_POINTS, POISONED
from tableside.rules.games.rise.table import Fighter, RiseStep, RiseTable

MOST_FACES_SHOWN = 6


def still_here(table: RiseTable, ids: tuple[str, ...]) -> list[Fighter]:
    if not (here := [one for one in table.fighters if one.id in ids]):
        raise Gone("They are no longer in play.")
    return here


def _names(some: list[Fighter]) -> str:
    return listed(one.name for one in some) if len(some) < 3 else f"all {len(some)}"


class RollDamage(RiseStep, kind="rise.RollDamage"):
    topic = "damage"

    victims: tuple[str, ...]
    dice: int
    modifier: int = 0
    by: str | None = None
    healing: bool = False
    reroll_ones: bool = False
    first: Faces = ()
    """The first throw, while its ones are thrown again."""
    lines: tuple[Row, ...] = ()
    hit: str = ""
    """The working of the attack, to keep it in sight."""
    verdict: str = ""
    attack_dice: tuple[ShownDie, ...] = ()

    def _roller(self, table: RiseTable) -> Fighter | None:
        return lookup(table.fighters, self.by)

    def working(self, table: RiseTable) -> Working:
        victim, *others = still_here(table, self.victims)
        odds, sneak = None, "Sneak Attack: each 1 is thrown again" if self.reroll_ones else ""
        if table.show_odds and not (others or self.healing or self.first) and victim.hp:
            needed = victim.hp - self.modifier
            chance = chance_of_damage(needed, self.dice, reroll_ones=self.reroll_ones)
            if chance is not None:
                foe = table.is_foe(victim.id)
                bars = Chance("falls", chance, good=foe), Chance("stands", 1 - chance, good=not foe)
                odds = Odds("", bars)
        headline = damage_text(self.dice, self.modifier)
        headline += "" if others else table.secret(victim.id, f" on {hit_points(table, victim)}")
        working = Working(headline, tuple(filter(None, (self.hit, sneak))), target=victim.id)
        if self.verdict and not self.first:
            lines = (
                self.hit,
                f"Now {headline}",
                sneak,
                *(row.label for row in reversed(self.lines)),
            )
            lines_said = tuple(filter(None, lines))
            working = Working(self.verdict, lines_said, "good", target=victim.id, verdict=True)
        for_room = working if table.keeps_numbers(victim.id) else None
        return replace(working, odds=odds, for_room=for_room)

    def ask(self, table: RiseTable) -> Prompt | Outcome[RiseTable]:
        victims, roller = still_here(table, self.victims), self._roller(table)
        if not self.dice:
            return self._dealt(table, Answer())
        what = f"{self.dice}D6 {'healing for' if self.healing else 'damage to'} {_names(victims)}"
        if self.first:
            what = f"{dice_words(self.first.count(1))} again, for the 1s"
        title = f"{roller.name if roller else 'GM'}, roll {what}"
        return Roll(
            title=title,
            who=roller.id if roller else None,
            count=self.first.count(1) or self.dice,
            total=None if self.reroll_ones else Total.of(self.dice),
            dice=shown_dice(self.first, [face for face in self.first if face > 1])
            or self.attack_dice,
            working=self.working(table),
            side_actions=()
            if self.first
            else (SideAction("change", "M", "Other dice or modifier"),),
            by_app=roller is not None and table.app_rolls_for(roller.id),
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        if answer.side_action:
            return Outcome(table, then=[SetDamage(roll=self)])
        if self.reroll_ones and not self.first and 1 in answer.faces:
            return Outcome(table, then=[self.but(first=answer.faces)])
        faces = (*(face for face in self.first if face > 1), *answer.faces)
        return self._dealt(table, answer.but(faces=faces))

    def _dealt(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        points, victims = max(0, answer.sum + self.modifier), still_here(table, self.victims)
        effects, roller = Consequences(table), self._roller(table)
        faces = answer.faces if len(answer.faces) <= MOST_FACES_SHOWN else ()
        thrown = added(faces or (answer.sum,), self.modifier)
        amount = f"{points} {'healing' if self.healing else 'damage'}"
        sums = f"{thrown} = {amount}" if self.dice and (self.modifier or faces[1:]) else amount
        effects.record(None, f"{sums}.", "note")
        apply(effects, victims, points, healing=self.healing, by=self.by or "")
        effects.rows += self.lines  # the blow is told first
        title = f"{roller.name} hits {_names(victims)}" if roller else "The dice have spoken"
        card = TellIt(title=title, who=self.by, headline=amount, dice=shown_dice(faces, faces))
        lines = tuple(line for line in (sums, self.hit) if line not in ("", amount))
        return effects.told(
            card.but(sums=lines, target=victims[0].id, tone="good" if self.healing else "plain")
        )


def apply(
    effects: Consequences, victims: list[Fighter], points: int, *, healing: bool, by: str = ""
) -> None:
    for victim in victims:
        if healing:
            effects.heal(victim.id, points)
        else:
            effects.hurt(victim.id, points, by=by)


class SetDamage(RiseStep, kind="rise.SetDamage"):
    topic = "damage"

    roll: RollDamage

    def ask(self, table: RiseTable) -> Prompt:
        victims, by = still_here(table, self.roll.victims), self.roll.by
        by_app = by is not None and table.app_rolls_for(by)
        return Numbers(
            title=f"A hit on {_names(victims)}! How many dice?" if by else "How many dice?",
            note="A change is for this once. The usual damage is on the sheet." if by else "",
            amounts=(
                Amount("dice", "D6", self.roll.dice, 0, MOST_DAMAGE_DICE, changing=True),
                Amount("modifier", "Modifier", self.roll.modifier, -99, 99),
            ),
            dice=self.roll.attack_dice,
            preview=lambda numbers: self.roll.but(**numbers).working(table),
            confirm="The app rolls" if by_app else "Roll",
            for_gm=True,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        return Outcome(table, then=[self.roll.but(**answer.numbers)])


class ChooseVictims(Pick[RiseTable], kind="rise.ChooseVictims"):
    topic = "damage"

    healing: bool = False

    def choice(self, table: RiseTable) -> Choose:
        title = "Who is healed?" if self.healing else "Who takes damage?"
        everyone = table.fighters
        return choose_who(
            table, title, everyone, partial(hit_points, table), most=len(everyone), chosen=()
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        return Outcome(table, then=[HowMuch(victims=answer.picks, healing=self.healing)])


class HowMuch(RiseStep, kind="rise.HowMuch"):
    topic = "damage"

    victims: tuple[str, ...]
    healing: bool

    def ask(self, table: RiseTable) -> Prompt:
        victims = still_here(table, self.victims)

        def preview(points: int) -> Working:
            effects = Consequences(table)
            apply(effects, victims[:3], points, healing=self.healing)
            # Trying one number after another would find the one at which a foe falls.
            for_room = Working() if any(table.keeps_numbers(one.id) for one in victims) else None
            return Working(lines=tuple(map(sentence, effects.rows[:3])), for_room=for_room)

        return Number(
            title=f"How much {'healing for' if self.healing else 'damage to'} {_names(victims)}?",
            least=1,
            most=MOST_POINTS,
            default=1,
            side_actions=(SideAction("dice", "D", "Roll dice for it"),),
            preview=preview,
            confirm="Heal" if self.healing else "Deal it",
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        if answer.side_action:
            roll = RollDamage(victims=self.victims, dice=1, healing=self.healing)
            return Outcome(table, then=[SetDamage(roll=roll)])
        effects = Consequences(table)
        apply(effects, still_here(table, self.victims), answer.number, healing=self.healing)
        return effects.outcome()


class ChooseInjury(PickCondition, kind="rise.ChooseInjury"):
    topic = "targeting"

    damage: RollDamage
    part: str

    def choice(self, table: RiseTable) -> Choose:
        victim = table.fighter(self.damage.victims[0])
        injuries = (c for c in table.pack.conditions if c.debuff and c.id != DYING)
        options = (Option(c.id, c.name, c.text) for c in injuries)
        return Choose(
            title=f"GM, what does a hit to the {self.part} do to {victim.name}?",
            options=tuple(options),
            side_actions=(SideAction("none", "O", "Only damage"),),
            for_gm=True,
        )

    def picked(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        effects, victim = Consequences(table, self.damage.lines), self.damage.victims[0]
        if answer.picks == (POISONED,):
            return effects.outcome(ChoosePoison(who=victim), self.damage)
        effects.afflict(victim, *answer.picks)
        return effects.outcome(self.damage.but(lines=tuple(effects.rows)))
