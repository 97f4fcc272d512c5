"""The lists that many questions share: who, which skill, and which TN."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Any

from tableside.rules.common.display.panels import health_of
from tableside.rules.common.picking import who_options
from tableside.rules.engine.prompt import Amount, Answer, Choose, Option, Prompt
from tableside.rules.engine.refusal import Gone, Refusal
from tableside.rules.engine.secrecy import joined
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import listed, percent
from tableside.rules.games.rise.basics.modifiers import modifiers
from tableside.rules.games.rise.pack import MOST_DAMAGE_DICE, MOST_POINTS, Skill
from tableside.rules.games.rise.table import Fighter, RiseStep, RiseTable

PAGE = 10
MOST_LETTERED = 3
SPARE_LETTERS = "BCEFGHIKLMOQSTWXYZ"
"""All but the app's own, and A and D, which mean advantage and disadvantage beside a skill."""


class PickCondition(RiseStep):
    """More conditions than fit a page lie several to a row, in alphabetical order, so that all
    are in sight at once and any takes two keys."""

    row: tuple[str, ...] = ()

    def choice(self, table: RiseTable) -> Choose:
        raise NotImplementedError

    def picked(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        raise NotImplementedError

    def ask(self, table: RiseTable) -> Prompt | Outcome[RiseTable]:
        choice = self.choice(table)
        options = sorted(choice.options, key=lambda option: option.label.casefold())
        if not options:
            return self.picked(table, Answer())
        if row := [option for option in options if option.id in self.row]:
            return replace(choice, options=tuple(row))
        each = ceil(len(options) / PAGE)
        rows = (options[at : at + each] for at in range(0, len(options), each))
        return replace(choice, options=tuple(map(_shelf, rows)))

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        if not answer.side_action and len(row := answer.pick.split()) > 1:
            return Outcome(table, then=[self.but(row=tuple(row))])
        return self.picked(table, answer)


def _shelf(row: Sequence[Option]) -> Option:
    if len(row) == 1:
        return row[0]
    refusal = row[0].refusal if all(option.refusal for option in row) else ""
    return Option(" ".join(o.id for o in row), " · ".join(o.label for o in row), refusal=refusal)


def choose_lettered(title: str, options: Sequence[Option], **more: Any) -> Choose:
    """A few options that spill over the page get a letter, of their name if one is spare, so that
    they too take one key."""
    spare, lettered = list(SPARE_LETTERS), list(options)
    spilt = range(PAGE, len(options)) if len(options) <= PAGE + MOST_LETTERED else ()
    for place in spilt:
        letter = next(c for c in (*options[place].label.upper(), *spare) if c in spare)
        spare.remove(letter)
        lettered[place] = replace(options[place], key=letter)
    overleaf = listed(f"{option.label} (press {option.key})" for option in lettered if option.key)
    tip = overleaf and f"On the next page: {overleaf}."
    return Choose(title=title, options=tuple(lettered), tip=tip, **more)


def choose_who(
    table: RiseTable,
    title: str,
    among: Sequence[Fighter],
    detail: Callable[[Any], str] = lambda _: "",
    why_not: Callable[[Any], str] = lambda _: "",
    **more: Any,
) -> Choose:
    """Whoever's turn it is comes preselected, unless `chosen` says otherwise."""
    if not among:
        raise Gone("There is nobody to pick.")
    options = who_options(table, among, detail, why_not)
    if not (able := [option for option in options if not option.refusal]):
        raise Refusal(options[0].refusal)
    first = next((one for one in able if table.is_turn_of(one.id)), able[0])
    return Choose(**{"title": title, "options": options, "chosen": (first.id,), **more})


def hit_points(table: RiseTable, one: Fighter) -> str:
    state = health_of(one.hp, one.max_hp).state
    return "Dying" if one.dying else table.secret(one.id, f"{one.hp} of {one.max_hp} HP", state)


def skill_options(table: RiseTable, one: Fighter | None) -> tuple[Option, ...]:
    def detail(skill: Skill) -> str:
        attribute = table.pack.attribute_of(skill)
        if not one:
            return attribute
        return attribute + table.secret(one.id, f"  {modifiers(table, one, skill).mark}")

    return tuple(Option(skill.id, skill.name, detail(skill)) for skill in table.pack.skills)


def odds_text(table: RiseTable, chance: Callable[[], Fraction | None]) -> str:
    """Nothing at a table that has switched the odds off."""
    odds = chance() if table.show_odds else None
    return "" if odds is None else percent(odds)


def dotted(*parts: object) -> str:
    """A row's details, less those that are empty."""
    return joined(" · ", map(str, parts))


def body_amounts(one: Fighter, own: Amount, *, changing: bool) -> tuple[Amount, ...]:
    """The numbers that characters and foes both have, round one that is their own."""
    counts = (
        Amount("max_hp", "Hit points", one.max_hp, 1, MOST_POINTS),
        Amount("evasion", "Evasion", one.evasion, detail="to be hit"),
        own,
        Amount("damage_dice", "Damage D6", one.damage_dice, 0, MOST_DAMAGE_DICE),
        Amount("damage_modifier", "Damage modifier", one.damage_modifier, -99),
    )
    # Where a number can be negative, a sign is part of it.
    return tuple(replace(a, changing=changing and a.least >= 0) for a in counts)
