"""What someone's conditions do to their numbers right now."""

from dataclasses import dataclass

from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.words import listed, plus, signed
from tableside.rules.games.rise.basics.dice import capped
from tableside.rules.games.rise.pack import EVERY_ATTACK, EVERY_TEST, POISONED, Skill
from tableside.rules.games.rise.table import Affliction, Fighter, RiseTable

EDGES = {-2: "Double disadvantage", -1: "Disadvantage", 1: "Advantage", 2: "Double advantage"}
MARKS = {-2: "DD", -1: "D", 0: "", 1: "A", 2: "AA"}

Terms = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Modifiers:
    """What goes into a test, each with its cause."""

    bonuses: Terms
    shifts: Terms

    @property
    def bonus(self) -> int:
        return sum(amount for _, amount in self.bonuses)

    @property
    def edge(self) -> int:
        return capped(sum(steps for _, steps in self.shifts))

    @property
    def bonus_line(self) -> str:
        return ", ".join(f"{cause} {signed(amount)}" for cause, amount in self.bonuses)

    @property
    def edge_line(self) -> str:
        """`Advantage: GM ×2, less Tipsy`."""
        ups, downs = (
            ", ".join(c if n == sign else f"{c} ×{abs(n)}" for c, n in self.shifts if n * sign > 0)
            for sign in (1, -1)
        )
        if not self.edge:
            return f"{ups} and {downs} cancel" if ups else ""
        causes, against = (ups, downs) if self.edge > 0 else (downs, ups)
        line = f"{EDGES[self.edge]}: {causes}"
        return f"{line}, less {against}" if against else line

    @property
    def mark(self) -> str:
        """`+2 A`, with the letters of RISE's own sheets."""
        return f"{signed(self.bonus)} {MARKS[self.edge]}".strip()


def modifiers(
    table: RiseTable,
    one: Fighter,
    skill: Skill,
    bonuses: Terms = (),
    shifts: Terms = (),
    *,
    attacking: bool = False,
    lifted: bool = False,
) -> Modifiers:
    """`lifted` leaves out the conditions that the GM may judge not to matter."""
    conditions = [c for c in table.conditions_of(one) if not (lifted and c.gm_decides)]
    names = {EVERY_TEST, skill.id, skill.attribute, *([EVERY_ATTACK] if attacking else [])}
    bonuses = (*((c.name, c.bonus) for c in conditions), *bonuses)
    shifts = (
        *((c.name, 1) for c in conditions if names.intersection(c.advantage)),
        *((c.name, -1) for c in conditions if names.intersection(c.disadvantage)),
        *shifts,
    )
    return Modifiers(
        ((skill.name, one.rank(skill.id)), *(term for term in bonuses if term[1])),
        tuple(term for term in shifts if term[1]),
    )


def halved_by(table: RiseTable, one: Fighter) -> str:
    return next((c.name for c in table.conditions_of(one) if c.halves_evasion), "")


def evasion(table: RiseTable, one: Fighter) -> int:
    return one.evasion // 2 if halved_by(table, one) else one.evasion


def feats_banned_by(table: RiseTable, one: Fighter) -> str:
    return next((c.name for c in table.conditions_of(one) if c.bans_feats), "")


def why_no_major_action(table: RiseTable, one: Fighter) -> str:
    bans = [c.name for c in table.conditions_of(one) if c.bans_major_actions]
    return f"{one.name} is {listed(bans)}: no major action." if bans else ""


def why_no_attack(one: Fighter) -> str:
    return f"{one.name} is Dying, and cannot attack." if one.dying else ""


def check_major_action(table: RiseTable, one: Fighter) -> None:
    if why := why_no_major_action(table, one):
        raise Refusal(why)


def for_the_gm(table: RiseTable, one: Fighter) -> str:
    """The conditions that depend on the fiction."""
    judged = [c for c in table.conditions_of(one) if c.gm_decides]
    if len(judged) == 1:
        return f"GM decides. {judged[0].name}: {judged[0].text}"
    return f"GM decides what {listed(c.name for c in judged)} allow." if judged else ""


def poison_damage(table: RiseTable, held: Affliction) -> int:
    """Of the next tick."""
    doublings = min(held.ticks, table.pack.poison_ticks - 1)
    return table.pack.poison(held.poison).damage << doublings


def recovery_target(table: RiseTable, held: Affliction) -> int:
    if held.target:
        return held.target
    if held.id == POISONED:
        return table.pack.poison(held.poison).target
    return table.pack.default_target


def damage_text(dice: int, modifier: int) -> str:
    """`2D6 + 1`."""
    return f"{dice}D6{plus(modifier)}" if dice else str(max(0, modifier))
