"""Declaring a cast: who, which, and its Class from the chart."""

from tableside.rules.engine.prompt import (
    Answer,
    Choose,
    Number,
    Option,
    Prompt,
    SideAction,
    Working,
)
from tableside.rules.engine.step import Outcome
from tableside.rules.games.drd.attempt import Cast
from tableside.rules.games.drd.casting.energy import PowerCast
from tableside.rules.games.drd.casting.working import CastStep, chart_listing, chart_of, so_far
from tableside.rules.games.drd.pack import MOST_CLASS
from tableside.rules.games.drd.resolution.picking import PickHero
from tableside.rules.games.drd.resolution.wording import ability_sum, scale
from tableside.rules.games.drd.table import DrdTable, Hero

NO_CHART = "_none"


class ChooseCaster(PickHero, kind="drd.ChooseCaster"):
    topic = "casting"
    title = "Who casts?"
    nobody = "Nobody here is fit to cast."

    def detail(self, table: DrdTable, hero: Hero) -> str:
        casts = table.casts_of(hero)
        return f"{len(casts)} casts" if casts[1:] else casts[0].name if casts else "no chart"

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        return begin_cast(table, answer.pick)


def begin_cast(table: DrdTable, caster: str, enemy: str = "") -> Outcome[DrdTable]:
    cast = Cast(caster=caster, abilities=(table.pack.casting_ability,) * 2, enemy=enemy)
    return Outcome(table, then=[ChooseCast(cast=cast)], name=f"{table.name_of(caster)}'s cast")


class ChooseCast(CastStep, kind="drd.ChooseCast"):
    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        hero = table.actor(self.cast.caster)
        charts = table.casts_of(hero)
        if len(charts) < 2:
            return self.answer(table, Answer(picks=(charts[0].id if charts else NO_CHART,)))
        options = (Option(chart.id, chart.name, note=chart.text) for chart in charts)
        return Choose(
            title=f"{hero.name}, which cast?",
            who=hero.id,
            options=(*options, Option(NO_CHART, "Something else", "the GM sets the Class")),
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        if answer.pick == NO_CHART:
            return Outcome(table, then=[SetCastClass(cast=self.cast)])
        return Outcome(table, then=[ChooseLevel(cast=self.cast.but(chart=answer.pick))])


class SetCastClass(CastStep, kind="drd.SetCastClass"):
    def ask(self, table: DrdTable) -> Prompt:
        hero = table.actor(self.cast.caster)
        return Number(
            title=f"GM, what Class is {hero.name}'s cast?",
            note="There is no chart for this one. Charts are written on a character's sheet.",
            most=MOST_CLASS,
            default=table.pack.usual_class,
            preview=lambda number: so_far(table, self.cast.but(resolution_class=number)),
            reference=scale(table.pack),
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        return Outcome(table, then=[PowerCast(cast=self.cast.but(resolution_class=answer.number))])


class ChooseLevel(CastStep, kind="drd.ChooseLevel"):
    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        hero, chart = table.actor(self.cast.caster), chart_of(table, self.cast)
        category = self.cast.open_category(chart)
        if not category:
            return Outcome(table, then=[PowerCast(cast=self.cast.rated(chart))])
        if len(category.levels) == 1:
            return self.answer(table, Answer(picks=(category.levels[0].name,)))

        def preview(picks: tuple[str, ...]) -> Working:
            cast = (self._with(table, picks[0]) if picks else self.cast).rated(chart)
            if not cast.open_category(chart):
                return so_far(table, cast)
            ability = ability_sum(table, hero, cast)
            return Working(f"Class {cast.resolution_class} so far", (ability,))

        return Choose(
            title=f"{hero.name}'s {chart.name}: {category.name}",
            who=hero.id,
            options=tuple(
                Option(level.name, level.name, f"+{level.resolution_class} Class")
                for level in category.levels
            ),
            side_actions=()
            if self.cast.levels
            else (SideAction("no-chart", "W", "Without the chart"),),
            working=preview(()),
            preview=preview,
            reference=chart_listing(table, self.cast),
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        if answer.side_action:
            cast = self.cast.but(chart="")
            return Outcome(table, then=[SetCastClass(cast=cast)])
        return Outcome(table, then=[self.but(cast=self._with(table, answer.pick))])

    def _with(self, table: DrdTable, level: str) -> Cast:
        category = self.cast.open_category(chart_of(table, self.cast))
        assert category
        return self.cast.but(levels={**self.cast.levels, category.name: level})
