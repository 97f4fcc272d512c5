"""Making troubles, and moving their tokens by hand."""

from collections.abc import Mapping
from dataclasses import replace

from tableside.rules.common.by_hand import (
    SetNumber,
    SetText,
    changed_by_hand,
    count_edits,
    item_edits,
)
from tableside.rules.common.naming import naming
from tableside.rules.engine.event import Event
from tableside.rules.engine.prompt import Amount, Answer, Choose, Numbers, Option, Prompt, Working
from tableside.rules.engine.refusal import Gone, Refusal
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import AnyTable, find
from tableside.rules.engine.view import EditActions
from tableside.rules.engine.words import counted
from tableside.rules.games.risktaker.table import (
    MOST_TROUBLES,
    RiskTakerStep,
    RiskTakerTable,
    Trouble,
)
from tableside.rules.games.risktaker.troubles import tokens

TROUBLE_KEY = "B"


class NameTrouble(RiskTakerStep, kind="risktaker.NameTrouble"):
    topic = "troubles"
    interjects = True

    def tokens_from(self, table: RiskTakerTable) -> tuple[str, int]:
        return tokens.spared(table)

    def ask(self, table: RiskTakerTable) -> Prompt:
        if table.phase != "setup" and not (table.phase == "scene" and table.threat):
            raise Gone("The Scene is over.")
        if len(table.troubles) >= MOST_TROUBLES:
            raise Refusal(f"There is room for {MOST_TROUBLES} troubles. Remove one first.")
        _, count = self.tokens_from(table)
        note = "A villain, a danger, or people to save."
        return naming(
            "Name the new trouble",
            table.pack.troubles,
            (trouble.name for trouble in table.troubles),
            note=f"{note} It takes {count} of the Threat." if count else note,
            confirm="Put it on the table",
        )

    def answer(self, table: RiskTakerTable, answer: Answer) -> Outcome[RiskTakerTable]:
        source, count = self.tokens_from(table)
        table, id = table.new_id()
        table = table.but(troubles=(*table.troubles, Trouble(id=id, name=answer.text, start=count)))
        share = f", with {count} of the Threat" if count else ""
        said = Event(
            text=f"New trouble: {answer.text}{share}.",
            prose=f"Then came {table.troubles[-1].called}." if count else "",
        )
        return Outcome(tokens.shifted(table, {source: -count, id: count}), [said])


class NameNewThreat(NameTrouble, kind="risktaker.NameNewThreat"):
    """Makes a trouble of the Threat that a roll has just added."""

    interjects = False

    source: str
    count: int
    known: tuple[str, ...]
    """The troubles that there were then. Once there is another, this has been done."""

    @classmethod
    def of(cls, table: RiskTakerTable, count: int) -> "NameNewThreat":
        known = tuple(trouble.id for trouble in table.troubles)
        return cls(source=tokens.landing_place(table), count=count, known=known)

    def tokens_from(self, table: RiskTakerTable) -> tuple[str, int]:
        heaps = {trouble.id: trouble.threat for trouble in table.troubles}
        if tuple(heaps) != self.known or heaps.get(self.source, table.loose) < self.count:
            raise Gone("That Threat has moved on.")
        return self.source, self.count


class RenameTrouble(RiskTakerStep, kind="risktaker.RenameTrouble"):
    topic = "troubles"
    interjects = True

    clicked: str = ""

    def ask(self, table: RiskTakerTable) -> Prompt | Outcome[RiskTakerTable]:
        if self.clicked:
            return self.answer(table, Answer(picks=(self.clicked,)))
        options = tuple(Option(t.id, t.name, emblem=t.look.emblem) for t in table.troubles)
        return Choose(title="Which trouble gets a new name?", options=options)

    def answer(self, table: RiskTakerTable, answer: Answer) -> Outcome[RiskTakerTable]:
        name = find(table.troubles, answer.pick, "that trouble").name
        return Outcome(table, then=[SetText(path=("troubles", answer.pick, "name"), label=name)])


class MoveTokens(RiskTakerStep, kind="risktaker.MoveTokens"):
    topic = "troubles"
    interjects = True

    def ask(self, table: RiskTakerTable) -> Prompt:
        if not (table.troubles and table.threat):
            raise Gone("There is no trouble to put tokens on.")
        return Numbers(
            title=f"Where does the {table.threat} Threat lie?",
            amounts=tuple(
                Amount(t.id, t.name, t.threat, most=table.threat, changing=True)
                for t in table.troubles
            ),
            preview=lambda counts: self._working(table, counts),
            confirm="Move the tokens",
        )

    def _working(self, table: RiskTakerTable, counts: Mapping[str, int]) -> Working:
        loose = table.threat - sum(counts.values())
        if loose < 0:
            return Working(f"{counted(-loose, 'token')} too many", tone="bad")
        return Working(f"{counted(loose, 'token')} loose")

    def answer(self, table: RiskTakerTable, answer: Answer) -> Outcome[RiskTakerTable]:
        if (placed := sum(answer.numbers.values())) > table.threat:
            raise Refusal(f"That is {placed} tokens, and the Threat is {table.threat}.")
        troubles = tuple(t.but(threat=answer.numbers[t.id]) for t in table.troubles)
        said = ", ".join(f"{trouble.threat} Threat on {trouble.name}" for trouble in troubles)
        return changed_by_hand(table.but(troubles=troubles), said)


class SetThreat(SetNumber, kind="risktaker.SetThreat"):
    """The whole and its troubles change together."""

    def write_number(self, table: AnyTable, number: int) -> Outcome[AnyTable]:
        assert isinstance(table, RiskTakerTable)
        if number < 0:
            raise Refusal(f"{self.label} cannot go below 0.")
        was = self.now(table)
        if self.path[0] == "troubles":
            table = tokens.shifted(table, {self.path[1]: number - was})
        elif number > was:
            table = tokens.added(table, number - was)
        else:
            table = tokens.removed(table, was - number)
        return self.write(table, number, f"{self.label} {was} → {number}")


def threat_edits() -> EditActions:
    return count_edits(("threat",), "Threat", step=SetThreat)


def trouble_edits(id: str, name: str, *, has_tokens: bool) -> EditActions:
    """Removing a trouble leaves its tokens loose."""
    at = ("troubles", id)
    counting = count_edits((*at, "threat"), f"the Threat on {name}", step=SetThreat)
    item = item_edits(at, name)
    return replace(item, less=counting.less, more=counting.more) if has_tokens else item
