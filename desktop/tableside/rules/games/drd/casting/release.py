"""What comes of a cast that goes off or fails, and taking back the harm that it did."""

from tableside.rules.common.results import Offer, TellIt, overruled
from tableside.rules.engine.event import Event, noted, tallies
from tableside.rules.engine.prompt import Row
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import lookup
from tableside.rules.engine.words import counted
from tableside.rules.games.drd.attempt import Cast, Energy
from tableside.rules.games.drd.casting.working import chart_of, short_by, so_far
from tableside.rules.games.drd.harm.concentration import Maintain, gave_out
from tableside.rules.games.drd.harm.enemies import struck, victory
from tableside.rules.games.drd.harm.results import (
    NO_HARM,
    catastrophe,
    shown_dice,
    strain_row,
    with_harm,
)
from tableside.rules.games.drd.pack import Occasion
from tableside.rules.games.drd.resolution.odds import CATASTROPHIC_DICE
from tableside.rules.games.drd.resolution.wording import against
from tableside.rules.games.drd.table import MOST_VIALS, DrdTable

ENDINGS: dict[tuple[bool, bool], tuple[Occasion, str, str, str]] = {
    (False, True): ("cast works", "It works!", "{cast} works", "{cast} worked."),
    (False, False): ("cast fails", "It fizzles", "{cast} fails", "{cast} failed."),
    (True, True): ("cast hits", "A hit!", "{cast} hits {enemy}", "{cast} hit {enemy}."),
    (True, False): ("cast misses", "A miss", "{cast} misses {enemy}", "{cast} missed {enemy}."),
}
"""By whether it was aimed and whether it succeeded: its phrase, headline, title and story."""


def released(table: DrdTable, cast: Cast, *, success: bool) -> Outcome[DrdTable]:
    cast = cast if table.target_of(cast) else cast.but(enemy="")
    hero = table.character(cast.caster)
    chart = chart_of(table, cast) if cast.chart else None
    levels = ", ".join(level.name for level in cast.picked(chart)) if chart else ""
    words = {
        "cast": f"{hero.name}'s {chart.name if chart else 'cast'}",
        "enemy": table.name_of(cast.enemy) if cast.enemy else "",
    }
    when, *ending = ENDINGS[bool(cast.enemy), success]
    headline, title, story = (text.format(**words) for text in ending)
    told, past = table.said(when, words["cast"], words["enemy"])
    counts = tallies(hero.id, hits=int(success and bool(cast.enemy)))
    events, offers = [Event(text=story, prose=past or None, who=hero.id, tallies=counts)], []
    deed = Row(told or title, levels, emblem="magic-swirl" if success else "dust-cloud")
    rows = [deed, *_costs(table, hero.name, cast)]
    if not success and len(cast.risk_dice) >= CATASTROPHIC_DICE:
        disaster, said = catastrophe(table, hero)
        events.append(said)
        rows = [deed, disaster, *(row for row in rows[1:] if row != NO_HARM)]
    fleeting = cast.energy_made - cast.lasting_energy
    if success and fleeting and short_by(table, cast) + fleeting > 0:
        rows.append(Row("Ash burns out at once", "it cannot be maintained", "quiet", "smoking-orb"))
    elif success:
        keep = Maintain(who=hero.id, name=chart.name if chart else "Spell", note=levels)
        offers.append(
            Offer(
                id="maintain",
                key="M",
                label="Maintain it",
                detail="Lays a card on the table",
                step=keep,
                closes=True,
            )
        )
    total = against(table, table.resolution_ability(hero, cast) + cast.energy_made, cast)
    card = TellIt(
        title=title,
        who=hero.id,
        headline=headline,
        sums=(total, *so_far(table, cast).lines),
        tone="good" if success else "bad",
        rows=tuple(rows),
        dice=shown_dice((e.amount for e in cast.energy if e.source == "ash"), cast.risk_dice),
        offers=tuple(offers),
    )
    sums = "; ".join(filter(None, (levels, *card.sums)))
    note = noted(f"{hero.name}: {sums}.", hero.id)
    after = table.but(last=cast.but(energy=()), results=table.results + 1)
    after, ticked = struck(after, cast.enemy, success, hero.id)
    card = with_harm(after, card, [hero.id], cast.enemy if success else "")
    return Outcome(after, [note, *events, *ticked], [card, *(victory(after) if ticked else [])])


def without_harm(table: DrdTable, cast: Cast) -> tuple[DrdTable, Cast, Event]:
    """As if its Risk Dice had done nothing."""
    hero, strain = table.character(cast.caster), sum(step.strain for step in cast.energy)
    vials = min(MOST_VIALS, hero.vials + sum(step.vials > 1 for step in cast.energy))
    threatened = {card.id: card for step in cast.energy for card in step.threatened}
    broken = [card for id, card in threatened.items() if not lookup(table.maintained, id)]
    story = (line for step in cast.energy for line in step.story)
    said = overruled("The Risk Dice do no harm", hero.id).but(
        retracts=(*story, *(gave_out(table, card) for card in broken)),
        tallies=tallies(hero.id, strain=-strain),
    )
    safe = (Energy(source=e.source, amount=e.amount, vials=min(1, e.vials)) for e in cast.energy)
    table = table.with_character(hero.id, strain=max(0, hero.strain - strain), vials=vials)
    table = table.but(maintained=(*table.maintained, *broken))
    return table, cast.but(energy=tuple(safe)), said


def _costs(table: DrdTable, name: str, cast: Cast) -> list[Row]:
    rows = []
    if strain := sum(step.strain for step in cast.energy):
        rows.append(strain_row(table, name, strain, "from making energy"))
    if vials := sum(step.vials for step in cast.energy):
        rows.append(
            Row("The ash flares", f"{counted(vials, 'vial')} burnt", emblem="round-bottom-flask")
        )
    if any(step.source == "outside" and 6 in step.risk_dice for step in cast.energy):
        rows.append(Row("The source is harmed", "the GM says how", "bad", "shattered-glass"))
    return rows if rows or not cast.energy else [NO_HARM]
