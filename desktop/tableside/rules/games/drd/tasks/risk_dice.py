"""The Risk Dice of a task that is decided, and the card that tells all of it."""

from tableside.rules.common.group_roll import GroupRoll
from tableside.rules.common.picking import who_options
from tableside.rules.common.results import OVERRULE, TellIt, other_way, overrulable
from tableside.rules.engine.event import Event, tallies
from tableside.rules.engine.prompt import Answer, Choose, Prompt, Roll, Row, Working
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.games.drd.attempt import Task
from tableside.rules.games.drd.harm.concentration import hold_checks
from tableside.rules.games.drd.harm.enemies import struck, victory
from tableside.rules.games.drd.harm.results import (
    NO_HARM,
    catastrophe,
    collateral_row,
    shown_dice,
    strain_row,
    what_is_overruled,
    with_harm,
)
from tableside.rules.games.drd.harm.strain import GiveStrain, strained
from tableside.rules.games.drd.resolution.odds import CATASTROPHIC_DICE, risk_odds
from tableside.rules.games.drd.resolution.wording import risk_dice
from tableside.rules.games.drd.table import DrdStep, DrdTable, Hero
from tableside.rules.games.drd.tasks.verdict import TELLINGS, Verdict


class RollRisk(GroupRoll[DrdTable], kind="drd.RollRisk"):
    topic = "risk"

    task: Task
    verdicts: tuple[Verdict, ...] = ()
    spared: bool = False
    """The table has ruled that the Risk Dice do no harm."""

    def _heroes(self, table: DrdTable) -> tuple[Hero, ...]:
        """The task is decided, so its dice are owed even by someone who has since dropped."""
        heroes = tuple(hero for hero in table.present if hero.id in self.task.who)
        if not heroes:
            raise Gone("Nobody is left to roll.")
        return heroes

    def _verdict(self, hero: Hero) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.who == hero.id), None)

    def _faces(self, hero: Hero) -> tuple[int, ...]:
        return () if self.spared else self.rolled.get(hero.id, Answer()).faces

    def _is_catastrophe(self, hero: Hero) -> bool:
        failed = (verdict := self._verdict(hero)) is not None and not verdict.success
        return failed and len(self._faces(hero)) >= CATASTROPHIC_DICE

    @property
    def did_harm(self) -> bool:
        return not self.spared and any({1, 6} & {*one.faces} for one in self.rolled.values())

    @property
    def other_way(self) -> str:
        return other_way([verdict.success for verdict in self.verdicts])

    def rolls(self, table: DrdTable) -> tuple[Roll, ...]:
        return tuple(self._roll(hero) for hero in self._heroes(table) if self.task.risk_dice)

    def _roll(self, hero: Hero) -> Roll:
        count, verdict = self.task.risk_dice, self._verdict(hero)
        working = Working(odds=risk_odds(count, hero.strain))
        if verdict:
            headline = verdict.headline(self.task)
            working = Working(headline, (verdict.total,), verdict.tone, working.odds, verdict=True)
        return Roll(
            title=f"{hero.name}, roll {risk_dice(count)} (D6)",
            who=hero.id,
            note="Each 1 is Strain, and each 6 is collateral damage.",
            count=count,
            dice=shown_dice(verdict.d4s if verdict else (), ()),
            working=working,
        )

    def finish(self, table: DrdTable, rolled: dict[str, Answer]) -> Outcome[DrdTable]:
        before, heroes, then = table, self._heroes(table), list[DrdStep]()
        events = [verdict.event(self.task) for verdict in self.verdicts if verdict.story]
        for hero in heroes:
            faces, verdict = self._faces(hero), self._verdict(hero)
            if 6 in faces:
                past = table.said("collateral damage", hero.name).past or None
                said = Event(text=f"{hero.name} caused collateral damage.", prose=past, who=hero.id)
                events.append(said.but(tallies=tallies(hero.id, collateral=faces.count(6))))
            if self._is_catastrophe(hero):
                events.append(catastrophe(table, hero)[1])
            table, taken = strained(table, hero.id, faces.count(1))
            events += taken
            if verdict and not verdict.success and self.task.kind == "fend-off":
                then.append(GiveStrain(who=hero.id, why=f"Hit: {verdict.total}"))
            elif taken:
                then += hold_checks(table, hero.id)
        hits = [v.who for v in self.verdicts if v.success and self.task.kind == "attack"]
        table = table.but(results=table.results + 1)
        table, ticked = struck(table, self.task.enemy, len(hits), "".join(hits[-1:]))
        card = (
            self._card_for_all(table, heroes)
            if heroes[1:]
            else self._card_for_one(table, heroes[0])
        )
        if any(6 in self._faces(hero) for hero in heroes):
            idea = table.pack.collateral[table.results % len(table.pack.collateral)]
            card = card.but(note=f"GM, say what the collateral is. {idea}")
        card = with_harm(table, card, (hero.id for hero in heroes), self.task.enemy if hits else "")
        outcome = Outcome(
            table, [*events, *ticked], [*then, card, *(victory(table) if ticked else [])]
        )
        if self.verdicts:
            label = OVERRULE.label if self.did_harm else self.other_way
            return overrulable(before, outcome, label, Overrule(held=self, asking=self.did_harm))
        if self.did_harm:
            return overrulable(before, outcome, "No harm after all", self.but(spared=True))
        return outcome  # S adds Strain to dice that were safe

    def _harm(self, table: DrdTable, hero: Hero) -> tuple[Row, ...]:
        faces = self._faces(hero)
        rows = [catastrophe(table, hero)[0]] if self._is_catastrophe(hero) else []
        if ones := faces.count(1):
            cause = f"from {ones} ones" if ones > 1 else "from the 1"
            rows.append(strain_row(table, hero.name, ones, cause))
        if sixes := faces.count(6):
            cause = f"from {sixes} sixes" if sixes > 1 else "from the 6"
            rows.append(collateral_row(table, hero.name, cause))
        return tuple(rows)

    def _card_for_one(self, table: DrdTable, hero: Hero) -> TellIt:
        faces, verdict, harm = self._faces(hero), self._verdict(hero), self._harm(table, hero)
        card = TellIt(
            title=f"{hero.name} pays for it" if harm else f"{hero.name} gets away with it",
            who=hero.id,
            rows=(NO_HARM,) if self.task.risk_dice and not harm else harm,
            dice=shown_dice(verdict.d4s if verdict else (), faces),
        )
        if not verdict:
            return card.but(headline="Trouble!" if harm else "Safe", tone="bad" if harm else "good")
        emblem = TELLINGS[self.task.kind, verdict.success].emblem
        return card.but(
            title=verdict.title,
            headline=verdict.headline(self.task),
            sums=(verdict.total, *verdict.working),
            tone=verdict.tone,
            rows=(Row(verdict.clause or verdict.title, emblem=emblem), *card.rows),
        )

    def _card_for_all(self, table: DrdTable, heroes: tuple[Hero, ...]) -> TellIt:
        rows = []
        for hero in heroes:
            harm = "; ".join(row.detail for row in self._harm(table, hero))
            if verdict := self._verdict(hero):
                rows.append(Row(verdict.title, harm or verdict.total, verdict.tone))
            else:
                rows.append(Row(hero.name, harm or "safe", "bad" if harm else "good"))
        wins = sum(verdict.success for verdict in self.verdicts)
        title = f"{wins} of {len(self.verdicts)} succeed" if self.verdicts else "The Risk Dice fall"
        return TellIt(title=title, rows=tuple(rows))


class Overrule(DrdStep, kind="drd.Overrule"):
    """The table says who succeeds, or spares them the Risk Dice."""

    topic = "results"

    held: RollRisk
    asking: bool = False
    """Which of the two is still to be asked."""

    def ask(self, table: DrdTable) -> Prompt | Outcome[DrdTable]:
        if self.asking:
            return what_is_overruled(self.held.other_way)
        verdicts = self.held.verdicts
        won = tuple(verdict.who for verdict in verdicts if verdict.success)
        if len(verdicts) == 1:
            return self.answer(table, Answer(picks=() if won else (verdicts[0].who,)))
        options = who_options(table, (table.character(verdict.who) for verdict in verdicts))
        return Choose(
            title="GM, who succeeds?", options=options, least=0, most=len(options), chosen=won
        )

    def answer(self, table: DrdTable, answer: Answer) -> Outcome[DrdTable]:
        if self.asking:
            held = self.held.but(spared=answer.pick != "verdict")
            return Outcome(table, then=[held if answer.pick == "harm" else Overrule(held=held)])
        ruled = (verdict.but(success=verdict.who in answer.picks) for verdict in self.held.verdicts)
        verdicts = tuple(verdict.worded(table, self.held.task) for verdict in ruled)
        return Outcome(table, then=[self.held.but(verdicts=verdicts)])
