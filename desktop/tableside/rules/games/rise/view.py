"""How RISE's table looks."""

from dataclasses import replace

from tableside.rules.common.by_hand import Remove, count_edits
from tableside.rules.common.display.entries import condition_face, own_count
from tableside.rules.common.display.panels import health_of, panel_of, scene_view
from tableside.rules.common.turns import turn_order
from tableside.rules.engine.event import Audience
from tableside.rules.engine.prompt import Listing, Prompt, Row, Tone
from tableside.rules.engine.table import path_of
from tableside.rules.engine.view import Card, Count, EditActions, Entry, Health, Panel, Turn, View
from tableside.rules.engine.words import counted
from tableside.rules.games.rise.basics.feat_costs import feat_cost
from tableside.rules.games.rise.basics.modifiers import (
    damage_text,
    evasion,
    halved_by,
    poison_damage,
)
from tableside.rules.games.rise.characters.edits import body_edits
from tableside.rules.games.rise.characters.gear import gear_entry
from tableside.rules.games.rise.conditions.recovery import EndCondition, Tend
from tableside.rules.games.rise.fights.turns import Act
from tableside.rules.games.rise.pack import DYING, POISONED, Condition
from tableside.rules.games.rise.table import Enemy, Fighter, Hero, RiseTable


def view(table: RiseTable, prompt: Prompt, audience: Audience) -> View:
    status = _statuses(table)

    def panel(one: Fighter) -> Panel:
        if isinstance(one, Hero):
            return _hero_panel(table, one, status.get(one.id, ""))
        return _foe_panel(table, one, status.get(one.id, ""))

    scene = scene_view(table, audience, panel)
    if table.phase == "creation":
        return replace(scene, title=table.name, foes=())
    return replace(
        scene,
        order=_order(table, audience),
        cards=tuple(_prepared(hero) for hero in table.heroes if hero.prepared),
        boards=(feats(table),) if table.pack.feats and not scene.foes else (),
    )


def feats(table: RiseTable) -> Listing:
    rows = (Row(feat.name, f"{feat_cost(table, feat.id)} FP") for feat in table.pack.feats)
    return Listing("Feats", tuple(rows))


def _acting(table: RiseTable) -> str:
    return turn.id if (turn := table.turn) else ""


def _order(table: RiseTable, audience: Audience) -> tuple[Turn, ...]:
    def initiative(who: str) -> str:
        """Less the dice, which everyone saw, it is a foe's skill."""
        return table.secret(who, str(table.fighting.place(who).initiative))

    order = turn_order(table, initiative)
    seen = (turn for turn in order if audience == "gm" or not table.is_hidden(turn.who))
    return tuple(
        replace(t, now=t.now and bool(table.turn), out=table.anyone(t.who).dying) for t in seen
    )


def _prepared(hero: Hero) -> Card:
    drop = Remove(path=(*path_of(hero), "prepared"), label=f"{hero.name}'s prepared action")
    edits = EditActions(change=Act(who=hero.id, action="major", prepared=True), remove=drop)
    return Card(f"{hero.id} prepared", "Prepared", hero.name, hero.prepared or "", edits=edits)


def condition_entry(table: RiseTable, one: Fighter, condition: Condition) -> Entry:
    """Plus and minus move its count, and Enter gives the ways to be rid of it."""
    held, count, what = table.affliction(one.id, condition.id), "turns_left", "turns left"
    value = f"({counted(held.turns_left, 'turn')})" if held.turns_left else ""
    if held.id == DYING:
        count, what, value = "ticks", "rounds", f"({counted(held.ticks, 'round')})"
    elif held.id == POISONED:
        count, what, value = "ticks", "ticks", f"({poison_damage(table, held)} next)"
    path = (*path_of(one), "conditions", held.id, count)
    counting = count_edits(path, f"{one.name}'s {condition.name}, {what}")
    tend, end = Tend(who=one.id, condition=held.id), EndCondition(who=one.id, condition=held.id)
    edits = replace(counting, change=tend, remove=end)
    return Entry(
        condition.name,
        value,
        tone="bad" if condition.debuff or condition.id in table.pack.with_dying else "good",
        edits=edits if one in table.fighters else None,
        face=condition_face(condition.name, condition.emblem),
        reached="before the seats",
    )


def _statuses(table: RiseTable) -> dict[str, str]:
    """Each word outranks those before it."""
    everyone: tuple[Fighter, ...] = (*table.characters, *table.foes)
    status = dict.fromkeys(
        [who for who in table.next_up[1:] if not table.is_hidden(who)][:1], "next"
    )
    status |= {one.id: "dying" for one in everyone if one.dying}
    status[_acting(table)] = "acting"
    return status | {one.id: "dead" for one in everyone if one.dead}


def _hit_points(one: Fighter) -> Count:
    tone: Tone = "bad" if one.hp * 4 <= one.max_hp else "plain"
    edits = body_edits((*path_of(one), "hp"), f"{one.name}'s HP")
    return Count("HP", one.hp, one.max_hp, tone, edits)


def _evasion(table: RiseTable, one: Fighter, tone: Tone = "plain") -> Entry:
    edits = own_count(one, "evasion", "Evasion")
    if halved_by(table, one):
        return Entry("Evasion, halved", str(evasion(table, one)), tone="bad", edits=edits)
    return Entry("Evasion", str(one.evasion), tone=tone, edits=edits)


def _health(one: Fighter) -> Health:
    return Health(one.hp, one.max_hp, "dead") if one.dead else health_of(one.hp, one.max_hp)


def _conditions(table: RiseTable, one: Fighter) -> list[Entry]:
    """A fallen foe's state says that it is down."""
    unsaid = (DYING, *table.pack.with_dying) if isinstance(one, Enemy) and one.dying else ()
    return [condition_entry(table, one, c) for c in table.conditions_of(one) if c.id not in unsaid]


def _hero_panel(table: RiseTable, hero: Hero, status: str) -> Panel:
    entries = [_evasion(table, hero, "quiet")]
    fp = Count("FP", hero.fp, tone="gold", edits=own_count(hero, "fp", "FP"))
    if free := hero.free_legendary_feats:
        edits = own_count(hero, "free_legendary_feats", "free Legendary Feats")
        entries.append(Entry("★ Legendary", f"{free} free", tone="gold", edits=edits))
    if weapon := table.in_hand(hero):
        damage = damage_text(weapon.damage_dice, weapon.damage_modifier)
        gear = gear_entry(table, hero, weapon)
        entries.append(replace(gear, value=damage, tone="quiet", reached="last"))
    return panel_of(
        table,
        hero,
        status,
        (_hit_points(hero), fp),
        entries,
        out=hero.dead,
        health=_health(hero),
        conditions=_conditions(table, hero),
    )


def _foe_panel(table: RiseTable, foe: Enemy, status: str) -> Panel:
    dodge = _evasion(table, foe)
    counts = (
        _hit_points(foe),
        Count("Evasion", evasion(table, foe), tone=dodge.tone, edits=dodge.edits),
    )
    return panel_of(
        table,
        foe,
        status if foe.hp else "",
        counts,
        out=not foe.hp,
        health=_health(foe),
        conditions=_conditions(table, foe),
    )
