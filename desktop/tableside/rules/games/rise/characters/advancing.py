"""Writing numbers and feats on a sheet, which is all that advancing is in RISE."""

from collections.abc import Mapping

from tableside.rules.common.moments import ending
from tableside.rules.common.naming import naming
from tableside.rules.common.picking import DONE, Branch, Ways, who_options
from tableside.rules.engine.event import Event
from tableside.rules.engine.prompt import Amount, Answer, Number, Numbers, Option, Prompt
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import listed, number
from tableside.rules.games.rise.basics.picking import body_amounts
from tableside.rules.games.rise.table import Hero, OwnFeat, RiseStep, RiseTable

SKILLS_A_PAGE = 6
FEAT_IDEAS = ("Whirlwind", "Second Wind", "Battle Cry", "Trick Shot", "Silver Tongue")


def _changes(hero: Hero, amounts: tuple[Amount, ...], numbers: Mapping[str, int]) -> list[Event]:
    changed = [
        f"{a.label} {number(a.value)} → {number(numbers[a.id])}"
        for a in amounts
        if numbers[a.id] != a.value
    ]
    said = Event(text=f"{hero.name}: {listed(changed)}.", kind="edit", who=hero.id)
    return [said] if changed else []


class SetVitals(RiseStep, kind="rise.SetVitals"):
    topic = "creation"

    who: str
    new: bool = False

    def ask(self, table: RiseTable) -> Numbers:
        hero = table.character(self.who)
        heart = Amount("heart", "Heart", hero.heart, detail="FP each session")
        amounts = body_amounts(hero, heart, changing=not self.new)
        return Numbers(title=f"{hero.name}, your numbers", who=hero.id, amounts=amounts)

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        hero, numbers = table.character(self.who), answer.numbers
        raised = max(0, numbers["max_hp"] - hero.max_hp)
        hp = min(numbers["max_hp"], hero.hp + raised) if hero.hp else 0
        fp = numbers["heart"] if self.new else hero.fp
        events = [] if self.new else _changes(hero, self.ask(table).amounts, numbers)
        return Outcome(table.with_character(hero.id, hp=hp, fp=fp, **numbers), events)


class SetSkills(RiseStep, kind="rise.SetSkills"):
    topic = "creation"

    who: str
    start: int = 0

    def _amounts(self, table: RiseTable) -> tuple[Amount, ...]:
        hero, pack = table.character(self.who), table.pack
        return tuple(
            Amount(
                skill.id, skill.name, hero.rank(skill.id), -99, 99, pack.attribute_of(skill), True
            )
            for skill in pack.skills[self.start : self.start + SKILLS_A_PAGE]
        )

    def ask(self, table: RiseTable) -> Prompt | Outcome[RiseTable]:
        if not (amounts := self._amounts(table)):
            return Outcome(table)
        pages = -(-len(table.pack.skills) // SKILLS_A_PAGE)
        page = f" ({self.start // SKILLS_A_PAGE + 1} of {pages})" if pages > 1 else ""
        return Numbers(
            title=f"{table.name_of(self.who)}, your skills{page}",
            who=self.who,
            note="Each is added to 3D6. An ordinary person has 0.",
            amounts=amounts,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        hero = table.character(self.who)
        return Outcome(
            table.with_character(hero.id, skills={**hero.skills, **answer.numbers}),
            _changes(hero, self._amounts(table), answer.numbers),
            [self.but(start=self.start + SKILLS_A_PAGE)],
        )


class Advance(Branch[RiseTable], kind="rise.Advance"):
    topic = "advancing"

    who: str

    def heading(self, table: RiseTable) -> Prompt:
        title = f"{table.name_of(self.who)}, anything to add to your sheet?"
        return Prompt(title=title, who=self.who)

    def ways(self, table: RiseTable) -> Ways:
        hero, who = table.character(self.who), self.who
        top, feats = "That is the top." if hero.level >= 99 else "", (f.name for f in hero.feats)
        return {
            Option("level", "Go up a level", f"now {hero.level}", refusal=top): [self],
            Option("skills", "Skills"): [SetSkills(who=who), self],
            Option("vitals", "Hit points, Evasion, Heart, damage"): [SetVitals(who=who), self],
            Option("feat", "A feat of your own", ", ".join(feats)): [NameFeat(who=who), self],
            Option("grit", "Lose Grit" if hero.grit else "Learn Grit", "revive yourself"): [self],
            DONE: [],
        }

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        hero = table.character(self.who)
        if answer.pick == "level":
            table = table.with_character(hero.id, level=hero.level + 1)
            said = f"{hero.name} reached level {hero.level + 1}."
        elif answer.pick == "grit":
            table = table.with_character(hero.id, grit=not hero.grit)
            said = f"{hero.name} lost Grit." if hero.grit else f"{hero.name} learned Grit."
        else:
            return super().answer(table, answer)
        return Outcome(table, [Event(text=said, who=hero.id)], [self])


class NameFeat(RiseStep, kind="rise.NameFeat"):
    topic = "advancing"

    who: str

    def ask(self, table: RiseTable) -> Prompt:
        hero = table.character(self.who)
        taken = (feat.name for feat in hero.feats)
        return naming(f"{hero.name}, name your feat", FEAT_IDEAS, taken, who=hero.id)

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        return Outcome(table, then=[PriceFeat(who=self.who, name=answer.text)])


class PriceFeat(RiseStep, kind="rise.PriceFeat"):
    topic = "advancing"

    who: str
    name: str

    def ask(self, table: RiseTable) -> Prompt:
        table.character(self.who)
        title = f"GM, how many FP does {self.name} cost?"
        return Number(title=title, most=99, default=2, for_gm=True)

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        table, id = table.new_id()
        hero, feat = table.character(self.who), OwnFeat(id=id, name=self.name, cost=answer.number)
        said = Event(text=f"{hero.name} learned the feat {feat.name}.", who=hero.id)
        return Outcome(table.with_character(hero.id, feats=(*hero.feats, feat)), [said])


class ChooseAdvancer(Branch[RiseTable], kind="rise.ChooseAdvancer"):
    topic = "advancing"

    def heading(self, table: RiseTable) -> Prompt:
        return Prompt(
            title="GM, does anyone advance?",
            note="RISE leaves when and how far to you.",
            moment=ending(table, "So ends the day") if table.phase == "between" else None,
        )

    def ways(self, table: RiseTable) -> Ways:
        living = [hero for hero in table.characters if not hero.dead]
        seats = who_options(table, living, lambda hero: f"level {hero.level}")
        return {**{seat: [Advance(who=seat.id), self] for seat in seats}, DONE: []}
