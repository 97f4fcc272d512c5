"""The parts of sheets that are the same in every game."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal

from tableside.rules.common.by_hand import Remove, SetText
from tableside.rules.common.display.entries import Entries
from tableside.rules.common.display.looks import face_of
from tableside.rules.common.foes import RevealFoe
from tableside.rules.common.free_roll.on_sheets import rolls_section
from tableside.rules.common.session.house_rules import house_rule_options
from tableside.rules.engine.event import Audience
from tableside.rules.engine.table import AnyTable, Character, Foe, path_of
from tableside.rules.engine.view import EditActions, Entry, Section, Sheet


def identity(table: AnyTable, character: Character) -> Section:
    own = Entries.of(table, character)
    entries = (
        own.name("name", "Name"),
        own.prose("player", "Player"),
        own.prose("pronouns", "Pronouns"),
        own.prose("description", "Description"),
        own.switch("away", "Away"),
    )
    return Section("Who", entries)


BLANK_IDENTITY = Section("Who", tuple(map(Entry, ("Name", "Player", "Pronouns", "Description"))))


def _foe_identity(table: AnyTable, foe: Foe, audience: Audience) -> Section:
    own, remove = Entries.of(table, foe), Remove(path=path_of(foe), label=foe.name)
    name, hidden = own.name("name", "Name"), own.switch("hidden", "Hidden")
    assert name.edits
    if foe.hidden:
        hidden = replace(hidden, edits=EditActions(change=RevealFoe(foe=foe.id)))
    entries = [replace(name, edits=replace(name.edits, remove=remove)), hidden]
    if table.secret_numbers and not table.show_foes_numbers:
        entries.append(own.switch("numbers_shown", "Numbers shown"))
    if audience == "gm":
        notes = SetText(path=(*own.at, "notes"), label=f"the GM's notes on {foe.name}", prose=True)
        entries.append(Entry("GM's notes", foe.notes, edits=EditActions(change=notes)))
    return Section("Who", tuple(entries))


def _campaign(table: AnyTable, audience: Audience) -> Section:
    own = Entries(table)
    entries = [
        own.name("name", "Campaign name"),
        own.switch("show_odds", "Show the odds"),
        own.prose("lines", "Lines: never in the story"),
        own.prose("veils", "Veils: only off screen"),
    ]
    if table.has_gm and table.foes_roll:
        entries.append(own.switch("app_rolls_for_foes", "The app rolls for foes"))
    if table.has_gm and table.secret_numbers:
        entries.append(own.switch("show_foes_numbers", "Show every foe's numbers"))
    if table.has_gm and audience == "gm":
        entries.append(own.prose("gm_notes", "GM's notes"))
    return Section("Campaign", tuple(entries))


def all_sheets(
    table: AnyTable,
    audience: Audience,
    sections: Callable[[Any], Iterable[Section]],
    *own: Section,
    hints: Callable[[Any], Iterable[str]] = lambda _: (),
) -> tuple[Sheet, ...]:
    """A game gives the `sections` of a character or a foe, and its `own` for the table's sheet.
    `hints` are those of the panels' faces."""

    def sheet(one: Character | Foe, who: Section) -> Sheet:
        parts = (who, *sections(one), rolls_section(table, one.id))
        kind: Literal["foe", "character"] = "foe" if isinstance(one, Foe) else "character"
        return Sheet(one.id, one.name, parts, kind, face_of(one, hints(one)))

    shared = (_campaign(table, audience), _house_rules(table), *own, rolls_section(table, None))
    return (
        *(sheet(character, identity(table, character)) for character in table.characters),
        *(sheet(foe, _foe_identity(table, foe, audience)) for foe in table.foes_for(audience)),
        Sheet("table", "The table", shared, "table"),
    )


def blank(*sections: Section) -> Sheet:
    return Sheet("blank", "Character", (BLANK_IDENTITY, *sections))


def to_fill_in(title: str, *labels: str, lines: int = 0) -> Section:
    """For a blank sheet: labelled lines, and then bare ones."""
    return Section(title, tuple(map(Entry, (*labels, *[""] * lines))))


def _house_rules(table: AnyTable) -> Section:
    rules = Entries(table, ("house_rules",))
    switches = (rules.switch(rule.id, rule.label) for rule in house_rule_options(table))
    return Section("House rules", tuple(switches))
