"""Making characters, within the game's limits unless the GM waives them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from tableside.rules.common.naming import NameCharacter, describing
from tableside.rules.common.picking import DONE, Branch, Ways
from tableside.rules.engine.model import PROSE_LIMIT
from tableside.rules.engine.prompt import Amount, Answer, Numbers, Option, Prompt, Text
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import replaced
from tableside.rules.games.risus.characters.budget import Budget, HeroStep
from tableside.rules.games.risus.characters.new_cliches import AddCliche, smallest
from tableside.rules.games.risus.characters.stock import introduced
from tableside.rules.games.risus.pack import MOST_DICE
from tableside.rules.games.risus.table import Hero, RisusTable

LUCKY = "lucky"


class NameHero(NameCharacter[RisusTable], kind="risus.NameHero"):
    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        table, who = table.seated(Hero(id="", name=answer.text))
        then = [AddCliche(who=who), Build(who=who)]
        return Outcome(table, then=then, name=f"Making {answer.text}")


class Build(HeroStep, Branch[RisusTable], kind="risus.Build"):
    def heading(self, table: RisusTable) -> Prompt:
        title = f"{table.character(self.who).name}, what else are you?"
        return Prompt(title=title, who=self.who, working=self.budget(table).working)

    def ways(self, table: RisusTable) -> Ways:
        budget, who = self.budget(table), self.who
        hero, bonus = budget.hero, f"+{budget.words(budget.bonus)}"
        add = Option("cliche", "Add a cliché", refusal=budget.plus(smallest()).fault)
        shots = f"{table.pack.limits.lucky_shots_per_die} for a die"
        hook = Option("hook", "Hook: a flaw to trip you up", "taken" if hero.hook else bonus)
        tale = Option("tale", "Tale: your story so far", "taken" if hero.tale else bonus)
        limits = "GM: keep the limits" if hero.limits_waived else "GM: waive the limits"
        unspent = f"{budget.words(budget.left)} unspent" if budget.left >= budget.die else ""
        unfinished = budget.fault if hero.cliches else "Add a cliché first."
        return {
            add: [AddCliche(who=who), self],
            Option("share", "Move dice, or buy Lucky Shots", shots): [ShareDice(who=who), self],
            hook: [WriteBonus(who=who, part="hook"), self],
            tale: [WriteBonus(who=who, part="tale"), self],
            Option("describe", "Player, pronouns and looks"): [*describing(who), self],
            Option("waive", limits, for_gm=True): [self],
            replace(DONE, detail=unspent, refusal=unfinished): [],
        }

    def likeliest(self, table: RisusTable, options: Sequence[Option]) -> str:
        budget = self.budget(table)
        return "cliche" if budget.left >= budget.die else "share" if budget.fault else DONE.id

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        if answer.pick == DONE.id:
            return Outcome(table, [introduced(table, self.who)])
        if answer.pick == "waive":
            waived = not table.character(self.who).limits_waived
            table = table.with_character(self.who, limits_waived=waived)
        return super().answer(table, answer)


class ShareDice(HeroStep, kind="risus.ShareDice"):
    def _shared(self, table: RisusTable, numbers: Mapping[str, int]) -> Budget:
        hero = table.character(self.who)
        cliches = tuple(c.but(rating=numbers[c.id]) for c in hero.cliches if numbers[c.id])
        shots = min(MOST_DICE, numbers[LUCKY] * table.pack.limits.lucky_shots_per_die)
        return Budget(table, hero.but(cliches=cliches, lucky_shots=shots, lucky_shots_left=shots))

    def ask(self, table: RisusTable) -> Prompt:
        budget, limits = self.budget(table), table.pack.limits
        hero = budget.hero
        most = MOST_DICE if hero.limits_waived else limits.most_at_creation
        amounts = [Amount(c.id, c.name, c.rating, 0, max(most, c.rating)) for c in hero.cliches]
        shots = f"{limits.lucky_shots_per_die} shots each"
        amounts.append(
            Amount(LUCKY, "Dice for Lucky Shots", budget.lucky_lots, 0, MOST_DICE, shots)
        )
        return Numbers(
            title=f"{hero.name}, share out your dice",
            who=hero.id,
            note="A cliché at 0 is dropped. A Lucky Shot adds a die to one roll.",
            amounts=tuple(replace(amount, changing=True) for amount in amounts),
            preview=lambda numbers: self._shared(table, numbers).working,
            confirm="Like this",
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        budget = self._shared(table, answer.numbers)
        if budget.fault:
            raise Refusal(budget.fault)
        return Outcome(table.but(characters=replaced(table.characters, budget.hero)))


class WriteBonus(HeroStep, kind="risus.WriteBonus"):
    part: Literal["hook", "tale"]

    def ask(self, table: RisusTable) -> Prompt:
        hero = table.character(self.who)
        current: str = getattr(hero, self.part)
        if self.part == "hook":
            title, note = "what is your Hook?", "A real flaw, which the GM may use against you."
            taken = {other.hook for other in table.characters}
            ideas = tuple(sorted(table.pack.hooks, key=lambda hook: hook in taken))
        else:
            title, note = "what is your Tale?", "Tell the table your life so far, or write it here."
            ideas = ("Told aloud at the table.",)
        return Text(
            title=f"{hero.name}, {title}",
            who=hero.id,
            note="Clear it to give the bonus back." if current else note,
            current=current,
            default="" if current else ideas[0],
            ideas=ideas,
            limit=PROSE_LIMIT,
            paragraphs=self.part == "tale",
        )

    def answer(self, table: RisusTable, answer: Answer) -> Outcome[RisusTable]:
        return Outcome(table.with_character(self.who, **{self.part: answer.text}))
