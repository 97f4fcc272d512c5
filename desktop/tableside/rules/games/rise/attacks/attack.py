"""An attack against Evasion, and aiming it at a part of the body."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from tableside.rules.common.results import TellIt
from tableside.rules.engine.prompt import (
    Answer,
    Choose,
    Number,
    Option,
    Prompt,
    SideAction,
    Working,
)
from tableside.rules.engine.refusal import Gone
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import find, lookup
from tableside.rules.games.rise.attacks.damage import ChooseInjury, RollDamage, SetDamage
from tableside.rules.games.rise.basics.attempt import Attempt, Result
from tableside.rules.games.rise.basics.consequences import Consequences
from tableside.rules.games.rise.basics.feat_costs import (
    OPPORTUNITY,
    REROLL,
    SNEAK,
    TARGETING,
    feat_cost,
    feat_name,
    why_no_sneak_attack,
    why_not_feat,
)
from tableside.rules.games.rise.basics.modifiers import (
    Terms,
    damage_text,
    evasion,
    halved_by,
    why_no_attack,
)
from tableside.rules.games.rise.basics.picking import dotted
from tableside.rules.games.rise.pack import HIDDEN, BodyPart
from tableside.rules.games.rise.skill_tests.scoring import Detour
from tableside.rules.games.rise.skill_tests.skill_roll import SkillRoll
from tableside.rules.games.rise.table import Fighter, Item, RiseTable


class Attack(SkillRoll, kind="rise.Attack"):
    topic = "attacks"
    is_attack = True
    verdicts = ("hit", "miss")
    headlines = ("a hit", "a miss")

    terms_set: bool = True
    victim: str = ""
    body_part: str = ""
    weapon: str = ""

    @classmethod
    def by(cls, table: RiseTable, one: Fighter) -> Self:
        """With the weapon in hand; or with the skill that they last used, or else their best."""
        if weapon := table.in_hand(one):
            attempt = Attempt(who=one.id, skill=weapon.skill)
            return cls(attempts=(attempt,), action="major", weapon=weapon.id)
        skills = [skill.id for skill in table.pack.attack_skills]
        skill = one.attack_skill if one.attack_skill in skills else max(skills, key=one.rank)
        return cls(attempts=(Attempt(who=one.id, skill=skill),), action="major")

    @property
    def own(self) -> Attempt:
        return self.attempts[0]

    def check(self, table: RiseTable) -> None:
        super().check(table)
        if not self.rolled and (why := why_no_attack(table.fighter(self.own.who))):
            raise Gone(why)
        if self.victim:
            table.fighter(self.victim)
        if self.body_part:
            self.part(table)

    def wielded(self, table: RiseTable) -> Item | None:
        weapons = table.weapons_of(table.anyone(self.own.who))
        return lookup(weapons, self.weapon)

    def part(self, table: RiseTable) -> BodyPart:
        return find(table.pack.body_parts, self.body_part, "that body part")

    def target(self, table: RiseTable) -> int | None:
        if not self.victim:
            return None
        return evasion(table, table.fighter(self.victim)) + table.aim.get(self.body_part, 0)

    def goal(self, table: RiseTable) -> str:
        if not self.victim:
            return ""
        return table.secret(self.victim, f"Evasion {self.target(table)}", "its Evasion")

    def opponent(self, attempt: Attempt) -> str:
        return self.victim

    def _evasion_lines(self, table: RiseTable) -> tuple[str, ...]:
        if not self.victim:
            return ()
        victim = table.fighter(self.victim)
        causes = [f"halved by {cause}"] if (cause := halved_by(table, victim)) else []
        if self.body_part:
            causes.append(f"+{table.aim.get(self.body_part, 0)} for {self.part(table).name}")
        usual = table.secret(victim.id, f" {victim.evasion}")
        return (f"Evasion{usual}, {', '.join(causes)}",) if causes else ()

    def particulars(self, table: RiseTable, attempt: Attempt, working: Working) -> Working:
        lines = working.lines + self._evasion_lines(table)
        if weapon := self.wielded(table):
            damage = damage_text(weapon.damage_dice, weapon.damage_modifier)
            lines = (f"{lines[0]} · {weapon.name}, {damage}", *lines[1:])
        return replace(working, lines=lines, target=self.victim)

    def outcome(self, table: RiseTable, result: Result) -> Working:
        return replace(super().outcome(table, result), target=self.victim)

    def sums(self, table: RiseTable, result: Result) -> tuple[str, ...]:
        return super().sums(table, result) + self._evasion_lines(table)

    def purpose(self, table: RiseTable, attempt: Attempt) -> str:
        return f"to hit {table.name_of(self.victim)}"

    def shifts(self, table: RiseTable, attempt: Attempt) -> Terms:
        return (("Sneak Attack", int(SNEAK in attempt.feats)),)

    def side_actions_of_skill(self, table: RiseTable) -> tuple[SideAction, ...]:
        other = self.rearmed(table)
        if other == self or OPPORTUNITY in self.own.feats:
            return ()
        label = f"Use {(other.wielded(table) or table.skill(other.own.skill)).name}"
        if not other.weapon and table.weapons_of(table.anyone(self.own.who)):
            label += ", no weapon"
        return (SideAction("skill", "W", label),)

    def rearmed(self, table: RiseTable) -> Self:
        """With the next weapon. After the last come the attack skills with none."""
        ways = [(item.id, item.skill) for item in table.weapons_of(table.anyone(self.own.who))]
        ways += [("", skill.id) for skill in table.pack.attack_skills]
        now = self.weapon, self.own.skill
        weapon, skill = ways[(ways.index(now) + 1) % len(ways) if now in ways else 0]
        return self.with_attempt(self.own.who, skill=skill).but(weapon=weapon)

    def side_actions(self, table: RiseTable, attempt: Attempt) -> tuple[SideAction, ...]:
        one, side_actions = table.fighter(attempt.who), list(super().side_actions(table, attempt))
        if REROLL in attempt.feats:  # it is the same attack again
            return tuple(side_actions)
        for feat, key, why_not in (
            (SNEAK, "S", why_no_sneak_attack(table, one)),
            (TARGETING, "T", why_not_feat(table, one, TARGETING)),
        ):
            if not why_not and feat not in attempt.feats:
                price = f"{feat_cost(table, feat)} FP"
                side_actions.append(SideAction(feat, key, feat_name(table, feat), price))
        return (*side_actions, *self.side_actions_of_skill(table))

    def shifted(self, table: RiseTable, side_action: str, who: str = "") -> Self:
        if side_action == "skill":
            return self.rearmed(table)
        return super().shifted(table, side_action, who)

    def side_action(self, table: RiseTable, attempt: Attempt, id: str) -> Outcome[RiseTable]:
        if id == TARGETING:
            return Outcome(table, then=[ChooseBodyPart(held=self)])
        if id == SNEAK:
            effects, attack = self.use_feat(table, attempt.who, id)
            return effects.outcome(attack)
        return super().side_action(table, attempt, id)

    def title(self, table: RiseTable, results: Sequence[Result]) -> str:
        if self.own.catastrophe:
            return super().title(table, results)
        did = "hits" if results[0].success else "misses"
        return f"{results[0].one.name} {did} {table.name_of(self.victim)}"

    def story(self, table: RiseTable, result: Result) -> str:
        attack = f"{result.one.name} attacked {table.name_of(self.victim)}"
        if SNEAK in self.own.feats:
            attack = f"{result.one.name} struck at {table.name_of(self.victim)} from hiding"
        if result.attempt.catastrophe:
            return f"{attack}, and it went catastrophically wrong."
        return f"{attack}, and hit." if result.success else f"{attack}, but missed."

    def follow(self, effects: Consequences, results: Sequence[Result]) -> None:
        who, table = self.own.who, effects.table
        effects.change(who, last_victim=self.victim)
        if OPPORTUNITY not in self.own.feats:
            effects.change(who, attack_skill=self.own.skill)
            if self.wielded(table):
                effects.table = effects.table.with_character(who, last_weapon=self.weapon)
        plain = Attempt(who=who, skill=self.own.skill)
        again = Attack(attempts=(plain,), victim=self.victim, action="major", weapon=self.weapon)
        effects.table = effects.table.but(last_roll=again)
        hidden = any(condition.id == HIDDEN for condition in table.conditions_of(results[0].one))
        if hidden and SNEAK in self.own.feats:
            effects.cure(who, HIDDEN, "Sneak Attack")
        if results[0].success and self.body_part and (injury := self.part(table).injury):
            effects.afflict(self.victim, injury)

    def close(
        self, effects: Consequences, results: Sequence[Result], card: TellIt
    ) -> Outcome[RiseTable]:
        if not results[0].success:
            return effects.told(card.but(target=self.victim))
        one = results[0].one
        dealer = self.wielded(effects.table) or one
        damage = RollDamage(
            victims=(self.victim,),
            dice=dealer.damage_dice,
            modifier=dealer.damage_modifier,
            by=one.id,
            reroll_ones=SNEAK in self.own.feats,
            lines=tuple(effects.rows),
            hit=card.sums[0],
            verdict=card.headline,
            attack_dice=card.dice,
        )
        if self.body_part and not self.part(effects.table).injury:
            return effects.outcome(ChooseInjury(damage=damage, part=self.part(effects.table).name))
        # The app would roll at once, and leave no question at which to change the dice.
        by_app = damage.dice and effects.table.app_rolls_for(one.id)
        return effects.outcome(SetDamage(roll=damage) if by_app else damage)


class ChooseBodyPart(Detour[Attack], kind="rise.ChooseBodyPart"):
    topic = "targeting"

    def ask(self, table: RiseTable) -> Prompt | Outcome[RiseTable]:
        attack = self.test
        attack.check(table)
        one = table.fighter(attack.own.who)
        if why_not_feat(table, one, TARGETING):
            return Outcome(table, then=[attack])

        def option(part: BodyPart) -> Option:
            injury = table.condition(part.injury).name if part.injury else "GM picks"
            harder = f"Evasion +{table.aim[part.id]}" if part.id in table.aim else ""
            return Option(part.id, part.name, dotted(injury, harder))

        def preview(picks: tuple[str, ...]) -> Working | None:
            if not picks or picks[0] not in table.aim:
                return None
            return attack.but(body_part=picks[0]).working(table, attack.own)

        return Choose(
            title=f"{one.name}, where do you aim?",
            who=one.id,
            options=tuple(map(option, table.pack.body_parts)),
            preview=preview,
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        effects, attack = self.test.use_feat(table, self.test.own.who, TARGETING)
        attack = attack.but(body_part=answer.pick)
        return effects.outcome(attack if answer.pick in table.aim else SetAim(held=attack))


class SetAim(Detour[Attack], kind="rise.SetAim"):
    topic = "targeting"

    def ask(self, table: RiseTable) -> Prompt:
        attack = self.test
        attack.check(table)
        return Number(
            title=f"GM, how much Evasion does aiming at the {attack.part(table).name} add?",
            note="The rules give no number. Yours is remembered, on the table's sheet.",
            most=99,
            default=2,
            preview=lambda more: attack.working(self._with(table, more), attack.own),
            for_gm=True,
        )

    def _with(self, table: RiseTable, more: int) -> RiseTable:
        return table.but(aim={**table.aim, self.test.body_part: more})

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        return Outcome(self._with(table, answer.number), then=[self.held])
