"""Casts that are kept going, and whether they hold."""

from tableside.rules.common.picking import Pick
from tableside.rules.engine.event import Event
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt, Text
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import find, without
from tableside.rules.games.drd.attempt import Maintained
from tableside.rules.games.drd.resolution.picking import PickHero
from tableside.rules.games.drd.table import LOST, DrdStep, DrdTable


class Maintain(DrdStep, kind="drd.Maintain"):
    who: str
    name: str
    note: str = ""

    def ask(self, table: DrdTable) -> Outcome[DrdTable]:
        hero, (table, id) = table.actor(self.who), table.new_id()
        card = Maintained(id=id, name=self.name, caster=hero.id, note=self.note)
        said = Event(text=f"{hero.name} maintained {self.name}.", who=hero.id)
        return Outcome(table.but(maintained=(*table.kept_up, card)), [said])


def _ended(table: DrdTable, card: Maintained, text: str) -> Outcome[DrdTable]:
    said = Event(text=text, who=card.caster)
    return Outcome(table.but(maintained=without(table.kept_up, card.id)), [said])


def gave_out(table: DrdTable, card: Maintained) -> str:
    return f"{table.name_of(card.caster)}'s {card.name} gave out."


def hold_checks(table: DrdTable, caster: str, why: str = "") -> list[DrdStep]:
    hero = table.character(caster)
    why, down = why or f"{hero.name} took Strain.", bool(hero.out)
    return [DoesItHold(card=card.id, why=why, down=down) for card in table.kept_up_by(caster)]


class DoesItHold(DrdStep, kind="drd.DoesItHold"):
    topic = "maintaining"

    card: str
    why: str
    down: bool = False
    """A caster who is down cannot maintain it, so there is nothing to ask."""

    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        card = find(table.kept_up, self.card, "that cast")
        hero = table.character(card.caster)
        if self.down or hero.strain >= LOST:
            return self.answer(table, Answer(picks=("lost",)))
        breaks = Option("lost", "Concentration breaks", "the card goes", grave=True)
        return Choose(
            title=f"GM, does {hero.name}'s {card.name} hold?",
            note=self.why,
            tip="Rule on it, or press T to make it a task first.",
            options=(Option("holds", "It holds"), breaks),
            chosen=("holds",),
            for_gm=True,
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        card = find(table.kept_up, self.card, "that cast")
        if answer.pick == "lost":
            return _ended(table, card, gave_out(table, card))
        held = f"{table.name_of(card.caster)}'s {card.name} held."
        return Outcome(table, [Event(text=held, who=card.caster)])


class LetGo(Pick[DrdTable], kind="drd.LetGo"):
    topic = "maintaining"

    def choice(self, table: DrdTable) -> Choose:
        if not table.kept_up:
            raise Gone("Nobody is maintaining a cast.")
        options = tuple(Option(c.id, c.name, table.name_of(c.caster)) for c in table.kept_up)
        return Choose(title="Which cast ends?", options=options)

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        card = find(table.kept_up, answer.pick, "that cast")
        return _ended(table, card, f"{table.name_of(card.caster)} let {card.name} go.")


class LayCard(PickHero, kind="drd.LayCard"):
    """A maintained cast put down by hand."""

    topic = "maintaining"
    title = "Who is maintaining a cast?"
    nobody = "Nobody here can maintain a cast."

    who: str = ""

    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        if not self.who:
            return super().ask(table)
        hero = table.actor(self.who)
        ideas = tuple(chart.name for chart in table.casts_of(hero)) or table.pack.casts
        title = f"{hero.name}, which cast are you maintaining?"
        return Text(title=title, who=hero.id, default=ideas[0], ideas=ideas)

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        step = Maintain(who=self.who, name=answer.text) if self.who else self.but(who=answer.pick)
        return Outcome(table, then=[step])
