"""How Risus's table looks: clichés as dice that wear away, teams and the turn order."""

from dataclasses import replace

from tableside.rules.common.by_hand import count_edits
from tableside.rules.common.display.entries import own_count
from tableside.rules.common.display.looks import backdrop_of
from tableside.rules.common.display.panels import panel_of, scene_view
from tableside.rules.common.turns import turn_order
from tableside.rules.engine.event import Audience
from tableside.rules.engine.prompt import Listing, Prompt, Row, Tone
from tableside.rules.engine.table import path_of
from tableside.rules.engine.view import Card, EditActions, Entry, Health, Panel, Pips, Turn, View
from tableside.rules.engine.words import listed
from tableside.rules.games.risus.characters.edits import SetDice
from tableside.rules.games.risus.cliche import Cliche
from tableside.rules.games.risus.table import Anyone, Hero, RisusTable

MOST_PIPS = 8
UNFIT = "?!"
MARKS = {
    UNFIT: ("Inappropriate", "A win can take 3 dice."),
    "½": ("Half dice", "Until its tools are found."),
    "×": ("Cannot be rolled", "Until its tools are found."),
}


def dice_entry(one: Anyone, cliche: Cliche, label: str, tone: Tone = "plain") -> Entry:
    path = (*path_of(one), "cliches", cliche.id, "lost")
    edits = count_edits(path, f"{one.name}'s {cliche.name}", step=SetDice)
    if cliche.rating > MOST_PIPS:
        return Entry(label, f"{cliche.dice} of {cliche.rating}", tone=tone, edits=edits)
    return Entry(label, pips=Pips(cliche.dice, cliche.rating, "die"), tone=tone, edits=edits)


def _marks(table: RisusTable, cliche: Cliche) -> list[str]:
    marks = {"kept": [], "lost": ["½"], "needed": ["×"]}[cliche.tools]
    unfit = table.fight and any(cliche.id in f.inappropriate for f in table.fight.fighters)
    return [*marks, UNFIT] if unfit else marks


def _mark_cards(table: RisusTable) -> list[Card]:
    """A card explains each mark for as long as somebody in play has it."""
    used = {mark for one in table.in_play for c in one.cliches for mark in _marks(table, c)}
    return [
        Card(f"mark {mark}", f"{mark} {title}", note=note)
        for mark, (title, note) in MARKS.items()
        if mark in used
    ]


def _cliche_entry(table: RisusTable, one: Anyone, cliche: Cliche) -> Entry:
    sides, gear = table.sides_of(cliche), sum(gear.dice for gear in cliche.gear)
    # Marks go first, so that they outlast a long name on a narrow panel.
    marks = ["" if sides == 6 else f"D{sides}", f"+{gear}" if gear else "", *_marks(table, cliche)]
    name = f"[{cliche.name}]" if table.double_pumps(cliche) else cliche.name
    tone: Tone = "bad" if not cliche.usable else "gold" if UNFIT in marks else "plain"
    return dice_entry(one, cliche, " ".join(filter(None, [*marks, name])), tone)


def _statuses(table: RisusTable) -> dict[str, str]:
    if table.fight is None:
        return {}
    status = {fighter.id: "out" for fighter in table.fighters}
    for unit in table.units:
        status |= dict.fromkeys(unit.members, "team")
        status[unit.leader] = "leads" if unit.is_team else ""
    coming = () if table.fight_is_over else table.next_up
    return status | dict(zip(coming, ("turn", "next"), strict=False))


def hints(one: Anyone) -> list[str]:
    """A face is guessed from the clichés where the name says nothing."""
    return [cliche.name for cliche in one.cliches]


def _health(one: Anyone, out: bool) -> Health | None:
    """Any cliché at 0 is defeat, so the bar is that of the most worn."""
    worst = min(one.cliches, key=lambda cliche: cliche.dice / cliche.rating, default=None)
    if worst is None:
        return None
    if out:
        return Health(0, worst.rating, "down")
    state = "unruffled" if not worst.lost else "on the ropes" if worst.dice == 1 else "rattled"
    return Health(worst.dice, worst.rating, state)


def _panel(table: RisusTable, one: Anyone, status: str | None) -> Panel:
    """`status` is None for someone who is in no fight."""
    entries = [_cliche_entry(table, one, c) for c in one.cliches]
    if table.fight and table.fight.spare_given and status is not None:
        fighter = table.fighter(one.id)
        edits = count_edits(("fight", "fighters", one.id, "spare"), f"{one.name}'s spare dice")
        pips = Pips(fighter.spare, max(2, fighter.spare), "die")
        entries.insert(0, _counted("Spare dice", pips, edits))
    status = status or ("defeated" if one.defeated else "")
    out = status in ("out", "defeated")
    if isinstance(one, Hero):
        if one.lucky_shots or one.lucky_shots_left:
            edits = own_count(one, "lucky_shots_left", "Lucky Shots")
            pips = Pips(one.lucky_shots_left, max(one.lucky_shots, one.lucky_shots_left), "token")
            entries.append(_counted("Lucky Shots", pips, edits))
        if one.hook:
            entries.append(Entry(f"Hook: {one.hook}", tone="quiet"))
        return panel_of(table, one, status, entries=entries, out=out, hints=hints(one))
    subtitle, health = "horde" if one.horde else "", _health(one, out)
    return panel_of(
        table, one, status, (), entries, out=out, subtitle=subtitle, hints=hints(one), health=health
    )


def _counted(label: str, pips: Pips, edits: EditActions) -> Entry:
    if pips.of > MOST_PIPS:
        return Entry(label, str(pips.filled), tone="gold", edits=edits)
    return Entry(label, pips=pips, tone="gold", edits=edits)


def _order(table: RisusTable) -> tuple[Turn, ...]:
    """The fallen come last."""
    teams = {
        unit.leader: "×2" if unit.team.doubled else "team" for unit in table.units if unit.team
    }
    up = table.still_up
    fallen = (
        Turn(table.name_of(f.id), out=True, who=f.id) for f in table.fighters if f.id not in up
    )
    return (*turn_order(table, lambda who: teams.get(who, "")), *fallen)


def _team_cards(table: RisusTable) -> list[Card]:
    return [
        Card(
            unit.team.id,
            f"Led by {table.name_of(unit.leader)}",
            "Team: next attack ×2" if unit.team.doubled else "Team",
            f"with {listed(map(table.name_of, unit.members[1:]))}" if unit.is_team else "",
        )
        for unit in (table.units if table.fight else ())
        if unit.team
    ]


def targets(table: RisusTable) -> Listing:
    return Listing("Target numbers", tuple(Row(t.label, str(t.number)) for t in table.pack.targets))


def view(table: RisusTable, prompt: Prompt, audience: Audience) -> View:
    status, marks = _statuses(table), _mark_cards(table)
    scene = scene_view(table, audience, lambda one: _panel(table, one, status.get(one.id)))
    backdrop = backdrop_of(table, scene.title, *(card.name for card in table.cards))
    scene = replace(scene, backdrop=backdrop, cards=(*_team_cards(table), *marks))
    if table.fight:
        return replace(
            scene, title=table.fight.name, premise=table.scene or "", order=_order(table)
        )
    return replace(scene, boards=(targets(table),) if table.playing else ())
