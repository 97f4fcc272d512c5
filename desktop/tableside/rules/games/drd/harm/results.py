"""What the result card of a task or a cast shows of harm, and what it offers the GM."""

from collections.abc import Iterable
from dataclasses import replace

from tableside.rules.common.results import SAY_IT, Offer, TellIt
from tableside.rules.engine.event import Event
from tableside.rules.engine.prompt import Choose, Option, Row, ShownDie
from tableside.rules.games.drd.harm.enemies import Defeat
from tableside.rules.games.drd.harm.strain import GiveStrain
from tableside.rules.games.drd.harm.wounds import WOUND_KEY, NameWound
from tableside.rules.games.drd.table import DrdTable, Hero

MOST_SHOWN_DICE = 10
NO_HARM = Row("The Risk Dice do no harm", emblem="checked-shield")


def shown_dice(d4s: Iterable[int], risk_dice: Iterable[int]) -> tuple[ShownDie, ...]:
    risks = [ShownDie(face, mark="counts" if face in (1, 6) else "plain") for face in risk_dice]
    dice = (*(ShownDie(face, 4) for face in d4s), *risks)
    return dice if len(dice) <= MOST_SHOWN_DICE else ()


def strain_row(table: DrdTable, name: str, amount: int, cause: str) -> Row:
    told = table.said("strain", name).told or f"{name} is strained"
    return Row(told, f"{amount} Strain, {cause}", "bad", "broken-heart")


def collateral_row(table: DrdTable, name: str, cause: str) -> Row:
    told = table.said("collateral damage", name).told or "Something is hit"
    return Row(told, f"Collateral damage, {cause}", "bad", "broken-wall")


def catastrophe(table: DrdTable, hero: Hero) -> tuple[Row, Event]:
    told, past = table.said("catastrophe", hero.name)
    said = Event(text=f"{hero.name}'s failure was a catastrophe.", prose=past or None, who=hero.id)
    return Row(told or "It is a disaster", "Catastrophe", "bad", "bright-explosion"), said


def what_is_overruled(verdict: str) -> Choose:
    """Where Risk Dice did harm, the table can take back that, the verdict, or both."""
    options = (
        Option("verdict", verdict, "the Risk Dice stand"),
        Option("harm", "The Risk Dice do no harm"),
        Option("both", "Both"),
    )
    return Choose(title="What does the table overrule?", options=options, chosen=("verdict",))


def with_harm(table: DrdTable, card: TellIt, heroes: Iterable[str], hit: str) -> TellIt:
    """`hit` is the enemy that was hit, if one was."""
    rows, offers = list(card.rows), list(card.offers)
    for enemy in (enemy for enemy in table.revealed_foes if enemy.id == hit):
        if enemy.defeated:
            rows.append(Row(f"{enemy.name} is defeated", tone="good", emblem="knockout"))
        elif enemy.hits:
            rows.append(
                Row(
                    f"{enemy.name} is still standing",
                    table.secret(enemy.id, f"{enemy.hits_taken} of {enemy.hits} hits taken"),
                    emblem="cracked-shield",
                )
            )
        label, step = f"Mark {enemy.name} defeated", Defeat(enemy=hit)
        offers.append(Offer(id="defeat", key="O", label=label, detail="The GM decides", step=step))
    fallen = (hero for hero in map(table.character, heroes) if hero.out)
    rows += [
        Row(f"{hero.name} is {hero.out}", f"Strain {hero.strain}", "bad", "falling")
        for hero in fallen
    ]
    harms = [place for place, row in enumerate(rows) if row.tone == "bad"]
    if card.who and harms and harms[0]:
        rows[harms[0]] = replace(rows[harms[0]], lead="BUT" if card.tone == "good" else "AND")
    if card.who and harms and table.character(card.who).strain:
        wound = NameWound(who=card.who)
        offers.append(Offer(id="wound", key=WOUND_KEY, label="Name the wound", step=wound))
    more = Offer(
        id="strain", key="S", label="Add Strain", step=GiveStrain(likeliest=card.who or "")
    )
    return card.but(rows=tuple(rows), offers=(*offers, more), note=card.note or SAY_IT, target=hit)
