"""The Legendary Acts that end a session."""

from tableside.rules.common.moments import ending
from tableside.rules.common.picking import Branch, Ways, who_options
from tableside.rules.engine.event import Event, noted
from tableside.rules.engine.model import PROSE_LIMIT
from tableside.rules.engine.prompt import (
    Amount,
    Answer,
    Choose,
    Numbers,
    Option,
    Prompt,
    SideAction,
    Text,
)
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import counted, listed, number, signed
from tableside.rules.games.drd.attempt import MOST_SCORE
from tableside.rules.games.drd.casting.chart_writing import LearnCast
from tableside.rules.games.drd.casting.charts import rewarded
from tableside.rules.games.drd.table import DrdStep, DrdTable, LegendaryAct


class EndSession(DrdStep, kind="drd.EndSession"):
    topic = "legendary-acts"

    def ask(self, table: DrdTable) -> Prompt:
        table.check_playing()
        tonight = {
            hero.id: sum(act.session == table.session for act in hero.legendary_acts)
            for hero in table.characters
        }
        owed = bool(table.present) and not any(tonight.values())
        heroes = who_options(
            table, table.present, lambda h: counted(tonight[h.id], "act") if tonight[h.id] else ""
        )
        refusal = "Give somebody a Legendary Act first." if owed else ""
        return Choose(
            title="Whose deed becomes a legend?" if owed else "Another Legendary Act?",
            options=(
                *heroes,
                Option("end", "End the session", number=0, refusal=refusal, grave=True),
            ),
            moment=ending(
                table,
                "Legendary Acts",
                title="What will you still be retelling next month?",
                text="Talk it over. Somebody is remembered for it, and may grow from it.",
            ),
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        name = "The end of the session"
        if answer.pick != "end":
            return Outcome(table, then=[TellAct(who=answer.pick), self], name=name)
        said = noted(f"Session {table.session} ended.")
        return Outcome(table.cleared().but(phase="between"), [said], name=name)


class TellAct(DrdStep, kind="drd.TellAct"):
    topic = "legendary-acts"

    who: str

    def ask(self, table: DrdTable) -> Prompt:
        hero = table.character(self.who)
        return Text(
            title=f"{hero.name}, what was your Legendary Act?",
            who=hero.id,
            default="A deed worth retelling.",
            ideas=table.pack.legendary_acts,
            limit=PROSE_LIMIT,
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        table, id = table.new_id()
        hero = table.character(self.who)
        act = LegendaryAct(id=id, session=table.session, text=answer.text)
        table = table.with_character(hero.id, legendary_acts=(*hero.legendary_acts, act))
        prose = f"{hero.name} passed into legend that day. “{answer.text}”"
        said = Event(text=f"{hero.name}'s Legendary Act: {answer.text}", prose=prose, who=hero.id)
        return Outcome(table, [said], [ChooseReward(who=hero.id, act=id)])


class ChooseReward(Branch[DrdTable], kind="drd.ChooseReward"):
    topic = "legendary-acts"

    who: str
    act: str

    def heading(self, table: DrdTable) -> Prompt:
        return Prompt(title=f"What does {table.name_of(self.who)} gain by it?", who=self.who)

    def ways(self, table: DrdTable) -> Ways:
        return {
            Option("ability", "An Ability bonus"): [RaiseAbility(who=self.who, act=self.act)],
            Option("cast", "A new cast"): [LearnCast(who=self.who, act=self.act)],
            Option("glory", "Only the glory"): [],
        }


class RaiseAbility(DrdStep, kind="drd.RaiseAbility"):
    topic = "legendary-acts"

    who: str
    act: str

    def ask(self, table: DrdTable) -> Prompt:
        hero = table.character(self.who)
        amounts = (
            Amount(
                ability.id,
                ability.name,
                most=min(MOST_SCORE, MOST_SCORE - hero.score(ability.id)),
                detail=f"now {number(hero.score(ability.id))}",
            )
            for ability in table.pack.abilities
        )
        return Numbers(
            title=f"{hero.name}, what do you add?",
            who=hero.id,
            note="Agree it with the GM. +1 to one Ability is a real step.",
            amounts=tuple(amounts),
            side_actions=(SideAction("glory", "G", "Only the glory"),),
            confirm="Take it",
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        if answer.side_action:
            return Outcome(table)
        hero = table.character(self.who)
        gains = {a: answer.numbers[a.id] for a in table.pack.abilities if answer.numbers[a.id]}
        if not gains:
            raise Refusal("Add at least 1 to an Ability.", tip="G takes only the glory.")
        raised = {ability.id: hero.score(ability.id) + gain for ability, gain in gains.items()}
        reward = listed(f"{signed(gain)} {ability.name}" for ability, gain in gains.items())
        table = table.with_character(hero.id, abilities={**hero.abilities, **raised})
        prose = f"{hero.name} came out of it stronger."
        said = Event(text=f"{hero.name} gained {reward}.", prose=prose, who=hero.id)
        return Outcome(rewarded(table, hero.id, self.act, reward), [said])
