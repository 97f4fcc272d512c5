"""Spending Feat Points from the list of feats."""

from functools import partial

from tableside.rules.common.picking import Pick
from tableside.rules.common.results import TellIt
from tableside.rules.engine.prompt import Answer, Choose, Option, Prompt, Text
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.table import find
from tableside.rules.games.rise.attacks.attack import Attack
from tableside.rules.games.rise.attacks.victims import ChooseVictim
from tableside.rules.games.rise.basics.attempt import Attempt
from tableside.rules.games.rise.basics.consequences import Consequences
from tableside.rules.games.rise.basics.feat_costs import (
    LEGENDARY_FEAT,
    OPPORTUNITY,
    PREPARE,
    REROLL,
    SNEAK,
    TARGETING,
    feat_cost,
    why_no_sneak_attack,
    why_not_feat,
    why_not_pay,
)
from tableside.rules.games.rise.basics.modifiers import why_no_attack, why_no_major_action
from tableside.rules.games.rise.basics.picking import choose_who
from tableside.rules.games.rise.fights.turns import EndTurn
from tableside.rules.games.rise.skill_tests.calling import ChooseSkill
from tableside.rules.games.rise.table import Hero, RiseStep, RiseTable

OWN = "own:"


class ChooseFeatUser(Pick[RiseTable], kind="rise.ChooseFeatUser"):
    topic = "feats"

    def choice(self, table: RiseTable) -> Choose:
        title, why_not = "Who uses a feat?", partial(_why_none, table)
        return choose_who(table, title, table.heroes, lambda hero: f"{hero.fp} FP", why_not)

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        return Outcome(table, then=[ChooseFeat(who=answer.pick)])


def _why_not(table: RiseTable, hero: Hero, feat: str) -> str:
    if why := why_not_feat(table, hero, feat):
        return why
    if feat == REROLL:
        return "A reroll is offered right after a roll."
    if feat == PREPARE and not table.is_turn_of(hero.id):
        return "An action is prepared on your own turn in a fight."
    if feat in (SNEAK, TARGETING, OPPORTUNITY) and (why := why_no_attack(hero)):
        return why
    if feat == SNEAK and (why := why_no_sneak_attack(table, hero)):
        return why
    return why_no_major_action(table, hero) if feat in (PREPARE, SNEAK, TARGETING) else ""


def _options(table: RiseTable, hero: Hero) -> tuple[Option, ...]:
    options = []
    for feat in table.pack.feats:
        free = feat.id == LEGENDARY_FEAT and hero.free_legendary_feats
        price = "free" if free else f"{feat_cost(table, feat.id)} FP"
        refusal = _why_not(table, hero, feat.id)
        options.append(Option(feat.id, feat.name, price, feat.text, refusal=refusal))
    for own in hero.feats:
        refusal = why_not_pay(table, hero, own.cost)
        options.append(Option(OWN + own.id, own.name, f"{own.cost} FP", refusal=refusal))
    return tuple(options)


def _why_none(table: RiseTable, hero: Hero) -> str:
    if any(not option.refusal for option in _options(table, hero)):
        return ""
    return why_not_pay(table, hero, 0) or f"{hero.name} has {hero.fp} FP, and no feat to use now."


class ChooseFeat(RiseStep, kind="rise.ChooseFeat"):
    topic = "feats"

    who: str

    def ask(self, table: RiseTable) -> Prompt:
        hero = table.hero(self.who)
        if why := _why_none(table, hero):
            raise Refusal(why)
        return Choose(
            title=f"{hero.name}, which feat? You have {hero.fp} FP",
            who=hero.id,
            options=_options(table, hero),
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        hero, feat = table.hero(self.who), answer.pick
        if feat == PREPARE:
            return Outcome(table, then=[Prepare(who=hero.id)])
        if feat == LEGENDARY_FEAT:
            return Outcome(table, then=[ChooseSkill(who=(hero.id,), legendary=True)])
        if feat in (SNEAK, TARGETING, OPPORTUNITY):
            attack = Attack.by(table, hero)
            if feat == OPPORTUNITY:
                melee = Attempt(who=hero.id, skill=table.pack.melee_skill)
                weapon = table.in_hand(hero, melee.skill)
                attack = Attack(attempts=(melee,), weapon=weapon.id if weapon else "")
            return Outcome(table, then=[ChooseVictim(held=attack, feat=feat)])
        used = table.pack.feat(feat) or find(hero.feats, feat.removeprefix(OWN), "that feat")
        effects = Consequences(table)
        effects.pay(hero.id, used.name, used.cost)
        effects.exert(hero.id, "feat")
        return effects.told(TellIt(title=f"{hero.name} uses {used.name}", who=hero.id))


class Prepare(RiseStep, kind="rise.Prepare"):
    topic = "feats"

    who: str

    def ask(self, table: RiseTable) -> Prompt:
        hero = table.hero(self.who)
        if why := _why_not(table, hero, PREPARE):
            raise Refusal(why)
        return Text(
            title=f"{hero.name}, what do you prepare?",
            who=hero.id,
            note="Your turn ends. Until your next, you can interrupt anyone with it.",
            default="Attack the first to move",
            ideas=("Attack the first to move", "Guard an ally", "Slam the door"),
            confirm="Prepare",
        )

    def answer(self, table: RiseTable, answer: Answer) -> Outcome[RiseTable]:
        effects, feat = Consequences(table), find(table.pack.feats, PREPARE, "that feat")
        effects.pay(self.who, feat.name, feat.cost)
        effects.change(self.who, prepared=answer.text)
        effects.exert(self.who, "feat")
        return effects.outcome(EndTurn(who=self.who))
