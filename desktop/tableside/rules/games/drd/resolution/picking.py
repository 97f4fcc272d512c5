"""Picking who acts, and the Abilities of their Resolution Ability."""

from dataclasses import replace
from typing import ClassVar

from tableside.rules.common.picking import who_options
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt, Working
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import number
from tableside.rules.games.drd.attempt import Attempt
from tableside.rules.games.drd.pack import Ability
from tableside.rules.games.drd.resolution.wording import ability_guide, ability_sum
from tableside.rules.games.drd.table import DrdStep, DrdTable, Hero

MIX = "_mix"


class PickHero(DrdStep):
    """Everyone here by seat, with whoever is not able refused. With one able, nothing is asked."""

    title: ClassVar[str]
    nobody: ClassVar[str]
    """The refusal when none is able."""

    def choice(self, options: tuple[Option, ...]) -> Choose:
        return Choose(title=self.title, options=options)

    def able(self, hero: Hero) -> bool:
        return not hero.out

    def why_not(self, hero: Hero) -> str:
        return f"{hero.name} is {hero.out}."

    def detail(self, table: DrdTable, hero: Hero) -> str:
        return f"Strain {hero.strain}" if hero.strain else ""

    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        if not (able := tuple(hero.id for hero in table.present if self.able(hero))):
            raise Gone(self.nobody)
        if len(able) == 1:
            return self.answer(table, Answer(picks=able))
        options = who_options(
            table,
            table.present,
            lambda hero: hero.out or self.detail(table, hero),
            lambda hero: "" if self.able(hero) else self.why_not(hero),
        )
        return self.choice(options)


class PickAbilities(DrdStep):
    """One digit takes an Ability twice; a mix is one question further."""

    topic = "abilities"

    mixing: bool = False

    def heroes(self, table: DrdTable) -> tuple[Hero, ...]:
        raise NotImplementedError

    def so_far(self) -> Attempt:
        raise NotImplementedError

    def then(self, abilities: tuple[str, ...]) -> DrdStep:
        raise NotImplementedError

    def ask(self, table: DrdTable) -> Prompt:
        heroes, before = self.heroes(table), self.so_far().abilities
        alone = heroes[0] if len(heroes) == 1 else None
        name = alone.name if alone else "Everyone"

        def option(ability: Ability) -> Option:
            score = number(sum(map(alone.score, self._taken((ability.id,))))) if alone else ""
            return Option(
                ability.id, ability.name if self.mixing else f"{ability.name} twice", score
            )

        def preview(picks: tuple[str, ...]) -> Working | None:
            if not picks or MIX in picks:
                return None
            attempt = self.so_far().but(abilities=self._taken(picks))
            if alone:
                return Working(ability_sum(table, alone, attempt))
            totals = (f"{h.name} {number(table.resolution_ability(h, attempt))}" for h in heroes)
            return Working(lines=(", ".join(totals),))

        choice = Choose(
            title=f"{name}, pick one or two Abilities",
            who=alone.id if alone else None,
            options=tuple(map(option, table.pack.abilities)),
            preview=preview,
            reference=ability_guide(table.pack),
        )
        if self.mixing:
            return replace(choice, note="Each counts once.", most=2)
        options = (*choice.options, Option(MIX, "Two different ones, or one once", key="M"))
        chosen = before[:1] if before[:1] == before[1:] else ()
        return replace(choice, title=f"{name}, which Ability fits?", options=options, chosen=chosen)

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        if MIX in answer.picks:
            return Outcome(table, then=[self.but(mixing=True)])
        return Outcome(table, then=[self.then(self._taken(answer.picks))])

    def _taken(self, picks: tuple[str, ...]) -> tuple[str, ...]:
        return picks if self.mixing else picks * 2
