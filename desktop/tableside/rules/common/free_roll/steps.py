"""The free roll: a formula, its dice and its result. Then play returns to where it was."""

from functools import partial

from tableside.rules.common.free_roll.keeping import NameRoll, sheet_of
from tableside.rules.common.free_roll.throwing import Throwing, addressed
from tableside.rules.common.free_roll.typed import (
    EXAMPLES,
    TYPED_LIMIT,
    kept_rolls,
    name_and_formula,
    preview,
    rollable,
    tells_numbers,
    with_odds,
)
from tableside.rules.common.picking import who_options
from tableside.rules.common.results import Offer, TellIt
from tableside.rules.engine.event import SECRET_NAME, noted
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt, SideAction, Text, Working
from tableside.rules.engine.secrecy import two_ways
from tableside.rules.engine.step import Outcome, Step
from tableside.rules.engine.table import AnyTable, KeptRoll
from tableside.rules.formulas.formula import Formula
from tableside.rules.formulas.reading import names_in_dice
from tableside.rules.formulas.scoring import Result

ROLLER = SideAction("who", "W", "Who rolls", for_gm=True)
IN_SECRET = SideAction("secret", "S", "In secret", for_gm=True)
IN_THE_OPEN = SideAction("secret", "S", "In the open")
NOBODY = "nobody"


class FreeRoll(Step[AnyTable], kind="FreeRoll"):
    topic = "free-roll"
    interjects = True

    who: str | None = None
    secret: bool = False
    text: str = ""
    """What the field holds at first."""
    own: bool = False
    """Begun from a seat, which rolls for nobody else and never in secret."""

    def ask(self, table: AnyTable) -> Prompt:
        hidden = table.is_hidden(self.who or "")
        secret = self.secret or hidden
        masked = table.keeps_numbers(self.who or "")
        ideas = (*(r.name if masked else str(r) for r in kept_rolls(table, self.who)), *EXAMPLES)
        secrecy = (IN_THE_OPEN if secret else IN_SECRET,) if table.has_gm and not hidden else ()
        question = "what do you roll in secret?" if secret else "what do you roll?"
        return Text(
            title=addressed(table, self.who, question),
            who=self.who,
            current=self.text,
            default=ideas[0],
            ideas=ideas,
            limit=TYPED_LIMIT,
            preview=partial(preview, table, self.who),
            side_actions=() if self.own else (ROLLER, *secrecy),
            confirm="Roll it",
            secret=secret,
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        if answer.side_action:
            held = self.but(text=answer.text[:TYPED_LIMIT])
            if answer.side_action == ROLLER.id:
                return Outcome(table, then=[PickRoller(held=held)], begins=True)
            return Outcome(table, then=[held.but(secret=not self.secret)], begins=True)
        name, text = name_and_formula(table, self.who, answer.text)
        rollable(table, self.who, text)
        roll = RollFormula(who=self.who, secret=self.secret, name=name, text=text)
        called = SECRET_NAME if roll.is_secret(table) else f"Rolling {name or text}"
        return Outcome(table, then=[roll], name=called)


class PickRoller(Step[AnyTable], kind="PickRoller"):
    topic = "free-roll"

    held: FreeRoll

    def ask(self, table: AnyTable) -> Prompt:
        nobody = Option(NOBODY, table.roller_name(None), key="G")
        return Choose(
            title="Who rolls?",
            options=(*who_options(table, table.in_play), nobody),
            chosen=(self.held.who or NOBODY,),
            secret=self.held.secret,
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        who = None if answer.pick == NOBODY else answer.pick
        return Outcome(table, then=[self.held.but(who=who)], begins=True)


class RollFormula(Throwing[AnyTable], kind="RollFormula"):
    topic = "free-roll"
    interjects = True

    name: str = ""
    text: str

    @classmethod
    def kept(cls, who: str | None, roll: KeptRoll) -> "RollFormula":
        return cls(who=who, name=roll.name, text=roll.formula)

    def formula(self, table: AnyTable) -> Formula:
        return rollable(table, self.who, self.text)

    def purpose(self, table: AnyTable) -> str:
        """A roll that was kept without a name is called by its formula."""
        return "" if self.name == self.text else self.name

    def working(self, table: AnyTable, formula: Formula) -> Working:
        return with_odds(table, formula, secret=tells_numbers(table, self.who, self.text))

    def hides_dice(self, table: AnyTable) -> bool:
        if not (self.who and tells_numbers(table, self.who, self.text)):
            return False
        sized = names_in_dice(self.text, table.formula_values(self.who))
        return bool(sized) or sum(dice.count for dice in self.formula(table).dice) > 1

    def settle(self, table: AnyTable, result: Result) -> Outcome[AnyTable]:
        who, secret = self.who, self.is_secret(table)
        title = f"{table.roller_name(who)} rolled {self.name or self.text}"
        veiled = two_ways if tells_numbers(table, who, self.text) else lambda words, _="": words
        written = veiled(f" ({self.text})") if self.purpose(table) else ""
        said = f"{title}{written}: {veiled(result.working or result.verdict, result.masked)}."
        keep = NameRoll(who=who, name=self.name, formula=self.text)
        known = any((r.name, r.formula) == (self.name, self.text) for r in kept_rolls(table, who))
        label = f"Keep it on {sheet_of(table, who)}"
        offer = Offer(id="keep", key="W", label=label, step=keep, closes=True)
        card = RollCard(
            title=title,
            who=None if table.is_hidden(who or "") else who,
            headline=veiled(result.verdict, result.masked),
            sums=(veiled(result.working), veiled(str(result.formula))),
            dice=() if self.hides_dice(table) else result.shown,
            offers=() if secret or known else (offer,),
            secret=secret,
            text=self.name if known else f"{self.name}: {self.text}".removeprefix(": "),
        )
        return Outcome(table, [noted(said, who, secret=secret)], [card])


class RollCard(TellIt, kind="RollCard"):
    topic = "free-roll"
    confirm = "Carry on"

    text: str
    """To roll it again."""
