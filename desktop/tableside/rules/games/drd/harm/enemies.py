"""Adding enemies, moving their Class and defeating them. They never roll."""

from itertools import count

from tableside.rules.common.adding_foes import NameFoes, RateFoes
from tableside.rules.common.foes import FOE_KEY, MOST_FOES, any_foe, with_copies
from tableside.rules.common.moments import last_blow
from tableside.rules.common.picking import Pick
from tableside.rules.engine.event import Event, noted
from tableside.rules.engine.prompt import Amount, Answer, Choose, Numbers, Option, Prompt
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import DIGITS, lookup
from tableside.rules.games.drd.harm.prepared import PreparedEnemy
from tableside.rules.games.drd.pack import MOST_CLASS
from tableside.rules.games.drd.resolution.wording import enemy_class, scale
from tableside.rules.games.drd.table import MOST_HITS, DrdStep, DrdTable


def enemy_options(table: DrdTable) -> tuple[Option, ...]:
    if not table.standing:
        raise Gone("No enemy is standing.", tip=f"Press {FOE_KEY} to bring one in.")
    # They are numbered from 1, and each keeps its number whoever else falls or appears.
    seats, spare = len(table.characters), count(DIGITS.stop)
    numbers = {
        e.id: (table.foe_numbers.get(e.id) or next(spare)) - seats for e in table.revealed_foes
    }
    digits = {id: number % 10 for id, number in numbers.items() if number in DIGITS}
    return tuple(
        Option(e.id, e.name, table.secret(e.id, enemy_class(e)), number=digits.get(e.id))
        for e in table.standing
    )


def struck(table: DrdTable, id: str, hits: int, by: str) -> tuple[DrdTable, list[Event]]:
    """Successes tick off an enemy's hits, if the GM has given it any."""
    enemy = lookup(table.standing, id)
    if not (enemy and enemy.hits and hits):
        return table, []
    taken = min(enemy.hits, enemy.hits_taken + hits)
    count = table.secret(id, f"{enemy.name} has taken {taken} of {enemy.hits} hits.")
    events = [noted(count)]
    if taken == enemy.hits:
        blow = last_blow(table.anyone(by), "Felled!") if table.standing == (enemy,) else None
        events.append(Event(text=f"{enemy.name} was defeated.", moment=blow))
    return table.with_foe(id, hits_taken=taken, defeated=taken == enemy.hits), events


class RateEnemy(RateFoes[DrdTable], kind="drd.RateEnemy"):
    topic = "enemies"

    def question(self, table: DrdTable) -> Prompt:
        enemy = any_foe(table, self.foe)
        masked = table.keeps_numbers(enemy.id)
        return Numbers(
            title=f"GM, how tough is {enemy.name}?",
            note="Enemies never roll. Characters attack them, and fend them off, at this Class.",
            amounts=(
                Amount(
                    "base", "Base Class", enemy.base, most=MOST_CLASS, changing=True, masked=masked
                ),
                self.how_many(table, "count", MOST_FOES),
                Amount(
                    "hits",
                    "Hits it can take",
                    most=MOST_HITS,
                    detail="0: the GM decides",
                    masked=masked,
                ),
            ),
            reference=scale(table.pack),
            confirm="Add",
        )

    def outcome(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        table = table.with_foe(self.foe, base=answer.numbers["base"], hits=answer.numbers["hits"])
        return with_copies(table, self.foe, answer.numbers["count"] - 1)


class NameEnemy(NameFoes[DrdTable], kind="drd.NameEnemy"):
    topic = "enemies"
    on_paper, rating = PreparedEnemy, RateEnemy


class Defeat(Pick[DrdTable], kind="drd.Defeat"):
    topic = "enemies"
    for_gm = True

    enemy: str = ""
    """Empty to ask."""

    def choice(self, table: DrdTable) -> Choose:
        options = tuple(o for o in enemy_options(table) if self.enemy in ("", o.id))
        if not options:
            raise Gone("That enemy is no longer standing.")
        return Choose(
            title="GM, who is defeated?", options=options, most=len(options), confirm="Defeated"
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        for id in answer.picks:
            table = table.with_foe(id, defeated=True)
        events = [f"{table.name_of(id)} was defeated." for id in answer.picks]
        # From a result card, the victory takes the card's place, so that it costs no key.
        replaces = bool(self.enemy) and not table.standing
        return Outcome(table, events, victory(table), cancels=int(replaces))


class Won(DrdStep, kind="drd.Won"):
    results: int

    def ask(self, table: DrdTable) -> Outcome[DrdTable]:
        return Outcome(table.but(won_at=self.results))


def victory(table: DrdTable) -> list[DrdStep]:
    """What follows an enemy's defeat."""
    return [] if table.standing else [Won(results=table.results)]
