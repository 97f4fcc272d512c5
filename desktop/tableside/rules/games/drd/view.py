"""How DRD's table looks."""

from dataclasses import replace

from tableside.rules.common.by_hand import Remove, count_edits, item_edits
from tableside.rules.common.display.entries import condition_face, own_count, own_item
from tableside.rules.common.display.panels import health_of, panel_of, scene_view
from tableside.rules.engine.event import Audience
from tableside.rules.engine.prompt import Listing, Prompt, Row, Tone
from tableside.rules.engine.table import path_of
from tableside.rules.engine.view import Card, Count, EditActions, Entry, Health, Panel, Pips, View
from tableside.rules.engine.words import number, signed
from tableside.rules.games.drd.attempt import MOST_SCORE, Maintained
from tableside.rules.games.drd.casting.working import ChartListing
from tableside.rules.games.drd.harm.strain import SetStrain
from tableside.rules.games.drd.pack import Ability
from tableside.rules.games.drd.resolution.odds import MUSCLE
from tableside.rules.games.drd.resolution.wording import scale
from tableside.rules.games.drd.table import INCAPACITATED, LOST, MOST_SHIFT, DrdTable, Enemy, Hero

RISK_DIE = Listing(
    "A Risk Die",
    (Row("Strain", "1"), Row("Safe", "2 to 5"), Row("Collateral damage", "6")),
)
ENERGY = Listing(
    "Energy, for a Risk Die each",
    (Row("Muscle", f"+{MUSCLE}"), Row("A vial of ash", "+D4"), Row("Outside", "ask the GM")),
)
TRACK = ("Fresh", "Strained", "Strained", "Faltering", "Down", "Lost")
LEADING_LINES = 4
"""Of a hero's panel. Tab leaves their weaker Abilities until it has been round the table."""


def view(table: DrdTable, prompt: Prompt, audience: Audience) -> View:
    def panel(one: Hero | Enemy) -> Panel:
        return _panel(table, one, prompt) if isinstance(one, Hero) else _enemy_panel(table, one)

    scene = scene_view(table, audience, panel)
    if table.phase == "creation":
        return replace(scene, title=table.name, foes=(), boards=(scale(table.pack), RISK_DIE))
    boards: tuple[Listing, ...] = () if prompt.moment or table.revealed_foes else (RISK_DIE, ENERGY)
    if isinstance(prompt.reference, ChartListing):
        boards = prompt.reference.columns
    return replace(scene, cards=cards(table), boards=boards)


def cards(table: DrdTable) -> tuple[Card, ...]:
    def card(cast: Maintained) -> Card:
        edits = item_edits(("maintained", cast.id), cast.name)
        return Card(cast.id, cast.name, table.name_of(cast.caster), cast.note, edits=edits)

    return tuple(map(card, table.kept_up))


def strain_entry(hero: Hero, label: str = "Strain") -> Entry:
    tone: Tone = "bad" if hero.strain >= INCAPACITATED - 1 else "plain" if hero.strain else "quiet"
    edits = count_edits((*path_of(hero), "strain"), f"{hero.name}'s Strain", step=SetStrain)
    return Entry(label, pips=Pips(hero.strain, LOST, "box"), tone=tone, edits=edits)


def wound_entries(hero: Hero) -> tuple[Entry, ...]:
    return tuple(
        _condition(wound.name, "bleeding-wound", own_item(hero, "wounds", wound))
        for wound in hero.wounds
    )


def ability_entry(hero: Hero, ability: Ability, tone: Tone = "plain") -> Entry:
    path, label = (*path_of(hero), "abilities", ability.id), f"{hero.name}'s {ability.name}"
    edits = count_edits(path, label, least=-MOST_SCORE)
    return Entry(ability.name, number(hero.score(ability.id)), tone=tone, edits=edits)


def _panel(table: DrdTable, hero: Hero, prompt: Prompt) -> Panel:
    vials = own_count(hero, "vials", "vials")
    best_first = sorted(table.pack.abilities, key=lambda ability: -hero.score(ability.id))
    strain = strain_entry(hero, TRACK[hero.strain])
    entries = [strain]
    if casts := table.casts_of(hero):
        entries.append(Entry(f"★ {', '.join(chart.name for chart in casts)}"))
    entries += [ability_entry(hero, ability, "quiet") for ability in best_first]
    entries[LEADING_LINES:] = [replace(entry, reached="last") for entry in entries[LEADING_LINES:]]
    counts = (
        Count("Strain", hero.strain, tone="bad" if hero.strain else "quiet", edits=strain.edits),
        Count("Vials", hero.vials, tone="gold" if hero.vials else "quiet", edits=vials),
    )
    status = "acting" if prompt.who == hero.id else ""
    state = [_condition(hero.out.capitalize(), "knockout")] if hero.out else []
    return panel_of(
        table,
        hero,
        status,
        counts,
        entries,
        out=bool(hero.out),
        hints=hints(table, hero),
        conditions=(*state, *wound_entries(hero)),
    )


def hints(table: DrdTable, one: Hero | Enemy) -> tuple[str, ...]:
    """What to guess a face from: a character's best Ability."""
    if isinstance(one, Enemy):
        return ()
    return (max(table.pack.abilities, key=lambda ability: one.score(ability.id)).name,)


def _condition(name: str, emblem: str, edits: EditActions | None = None) -> Entry:
    return Entry(name, tone="bad", edits=edits, face=condition_face(name, emblem))


def edge_entry(enemy: Enemy) -> Entry:
    edits = own_count(enemy, "shift", "edge", least=-MOST_SHIFT)
    return Entry("Edge", signed(enemy.shift) if enemy.shift else "0", edits=edits)


def base_edits(enemy: Enemy) -> EditActions:
    return own_count(enemy, "base", "base Class")


def _enemy_panel(table: DrdTable, enemy: Enemy) -> Panel:
    edge = edge_entry(enemy)
    assert edge.edits
    edits = replace(edge.edits, remove=Remove(path=path_of(enemy), label=enemy.name))
    counts = [Count("Class", enemy.resolution_class, edits=edits)]
    base = Entry(f"Base {enemy.base}", f"edge {edge.value}", tone="quiet", edits=base_edits(enemy))
    entries = [base] if enemy.shift else []
    left = max(0, enemy.hits - enemy.hits_taken)
    health = Health(0, 1, "defeated") if enemy.defeated else None
    if enemy.hits and not enemy.defeated:
        taken = count_edits(
            (*path_of(enemy), "hits_taken"), f"the hits that {enemy.name} has taken"
        )
        counts.append(Count("hits", enemy.hits_taken, enemy.hits, edits=taken))
        health = health_of(max(1, left), enemy.hits)
    return panel_of(table, enemy, "", counts, entries, out=enemy.defeated, health=health)
