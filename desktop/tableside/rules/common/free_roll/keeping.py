"""Keeping a formula by name on a sheet."""

from functools import partial

from tableside.rules.common.by_hand import Path, changed_by_hand, with_value
from tableside.rules.common.free_roll.typed import (
    EXAMPLES,
    TYPED_LIMIT,
    kept_rolls,
    name_and_formula,
    preview,
    rollable,
)
from tableside.rules.engine.model import NAME_LIMIT
from tableside.rules.engine.prompt import Answer, Prompt, Text
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Outcome, Step
from tableside.rules.engine.table import (
    AnyTable,
    KeptRoll,
    find,
    lookup,
    name_for_foes_roll,
    path_of,
)

MOST_KEPT = 30


def rolls_path(table: AnyTable, who: str | None) -> Path:
    return (*path_of(table.anyone(who)), "rolls") if who else ("rolls",)


def sheet_of(table: AnyTable, who: str | None) -> str:
    return f"{table.name_of(who)}'s sheet" if who else "the table's sheet"


def _is_secret(table: AnyTable, who: str | None) -> bool:
    return who is not None and (table.is_hidden(who) or table.keeps_numbers(who))


def _kept(table: AnyTable, who: str | None, new: KeptRoll, old: str = "") -> Outcome[AnyTable]:
    """It takes the place of `old`, and of any roll of its own name."""
    rolls = {(new.id if r.id == old else r.id): r for r in kept_rolls(table, who)} | {new.id: new}
    if len(rolls) > MOST_KEPT:
        raise Refusal(f"A sheet has room for {MOST_KEPT} rolls. Remove one first.")
    changed = with_value(table, rolls_path(table, who), tuple(rolls.values()))
    said = f"kept {new.name} on {sheet_of(table, who)}"
    return changed_by_hand(changed, said, secret=_is_secret(table, who))


class NameRoll(Step[AnyTable], kind="NameRoll"):
    """For a formula that has just been rolled."""

    topic = "free-roll"

    who: str | None = None
    name: str = ""
    formula: str

    def ask(self, table: AnyTable) -> Prompt:
        secret, kept = _is_secret(table, self.who), kept_rolls(table, self.who)
        is_foe = lookup(table.foes, self.who)
        usual = name_for_foes_roll(kept) if is_foe else self.formula[:NAME_LIMIT]
        return Text(
            title=f"What is {self.formula} called?",
            who=self.who,
            note=f"It is kept on {sheet_of(table, self.who)}.",
            default=self.name or usual,
            confirm="Keep it",
            secret=secret,
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        return _kept(table, self.who, KeptRoll(name=answer.text, formula=self.formula))


class WriteRoll(Step[AnyTable], kind="WriteRoll"):
    """From the sheet: a new roll, or a change to one."""

    topic = "free-roll"
    interjects = True

    who: str | None = None
    roll: str = ""

    def ask(self, table: AnyTable) -> Prompt:
        old = find(kept_rolls(table, self.who), self.roll, "that roll") if self.roll else None
        return Text(
            title=f"Change {old.name}" if old else f"A roll for {sheet_of(table, self.who)}",
            who=self.who,
            note="A name, a colon and a formula, as in “Sword: d20 + 5”.",
            current=str(old or ""),
            default=str(old or EXAMPLES[0]),
            limit=TYPED_LIMIT,
            preview=partial(preview, table, self.who),
            confirm="Keep it",
            secret=_is_secret(table, self.who),
        )

    def answer(self, table: AnyTable, answer: Answer) -> Outcome[AnyTable]:
        name, formula = name_and_formula(table, self.who, answer.text)
        rollable(table, self.who, formula)
        if self.roll:
            name = name or find(kept_rolls(table, self.who), self.roll, "that roll").name
        if not name:
            return Outcome(table, then=[NameRoll(who=self.who, formula=formula)])
        return _kept(table, self.who, KeptRoll(name=name, formula=formula), self.roll)
