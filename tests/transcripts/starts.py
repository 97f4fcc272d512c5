"""The tables that transcripts start from. Each puts some rare rules within a few moves."""

from tableside.rules.engine.props import Prop
from tests.rules.drd import scenes as drd
from tests.rules.open import scenes as open_table
from tests.rules.playing import Playing
from tests.rules.rise import scenes as rise
from tests.rules.risktaker import scenes as risktaker
from tests.rules.risus import scenes as risus


def demo(game):
    return lambda: Playing(game).table


def new(game):
    return lambda: Playing.new(game).table


def veterans():
    """Near a victory, a learned Skill and a new Power."""
    nova = risktaker.hero(
        skills=["Piloting"], learning={"Stealth": 3}, powers=["Flight"], customs=["Blind"]
    )
    brick = risktaker.hero("Brick", powers=["Stone", "Leap"], power_points=2, damage=4, budget=3)
    heroes = nova.but(damage=1, exhaustion=1, power_points=3), brick
    troubles = {"Vane": 1, "Wall": 2}
    return risktaker.scene(*heroes, traits=["Fog"], troubles=troubles, threat=4).table


def brawlers(**rules):
    viking = risus.hero("Astrid", lucky=3, Viking=4, Poet=1)
    others = risus.hero("Fabio", Barber=3), risus.hero("Zog", Wizard=6, Chef=2)
    foes = risus.foe("Troll", Brute=4, Cook=2), risus.foe("Spy", hidden=True, Sneak=2)
    return viking, *others, *foes


def teamed():
    """Astrid leads the others against the Troll, and has one die left."""
    playing = risus.fighting(*brawlers()[:4]).command("Team up").pick("Astrid", "Fabio", "Zog")
    table = playing.pick("Viking").pick("Chef").table
    viking, poet = table.character("Astrid").cliches
    return table.with_character("Astrid", cliches=(viking.but(lost=3), poet))


def funky():
    people = (
        risus.hero("Astrid", Viking={"rating": 6, "sides": 8}, Poet=1),
        risus.hero("Zog", Sorcerer={"rating": 3, "double_pump": True}),
        risus.foe("Troll", Brute={"rating": 2, "sides": 10}),
    )
    return risus.fighting(*people, pumping=True, funky_dice=True).table


def strained():
    """Ilse maintains a cast, at Strain 3 and with one vial. The Hound can take two hits."""
    playing = drd.tough(drd.demo(equalling=True, strain=3, vials=1), "Slag Hound", 2)
    return drd.maintained(playing).table


def afflicted(*conditions, **more):
    return lambda: rise.Scene(*conditions, **more).table


def dying():
    scene = rise.Scene(fight=True, grit=True, fp=6, table={"app_rolls_for_foes": True})
    return scene.hurt("ada", 99).carry_on().command("End the turn").carry_on().table


def ambush():
    """The Orc is hidden. Bo's turn is about to end, and then Ada's poison ticks."""
    scene = rise.Scene("poisoned", poison="rare", fight=True, orc={"hidden": True})
    table = scene.command("End the turn").carry_on().table
    return table.with_character("ada", prepared="Duck")


def with_props():
    cards = (Prop(id="alarm", name="The alarm", segments=4, filled=3),)
    return open_table.party("open-2d6").table.but(cards=cards)


RISE_RULES = {"dear_legendary_feat": True, "reroll_catastrophes": True, "slow_healing": True}
STARTS = {
    "risktaker": {
        "demo": demo("risktaker"),
        "new": new("risktaker"),
        "veterans": veterans,
        "setup": lambda: risktaker.scene(phase="setup", threat=0, round=0, waiting=()).table,
    },
    "risus": {
        "demo": demo("risus"),
        "new": new("risus"),
        "fight": lambda: risus.fighting(*brawlers()).table,
        "teamed": teamed,
        "funky": funky,
    },
    "drd": {"demo": demo("drd"), "new": new("drd"), "strained": strained},
    "rise": {
        "demo": demo("rise"),
        "new": new("rise"),
        "flush": afflicted("hidden", "blessed", fight=True, fp=30, hp=20),
        "ticking": afflicted("poisoned", "bleeding", "burning", poison="rare", fight=True, fp=6),
        "drunk": afflicted("drunk", "impaired", fp=24, hp=9, table={"house_rules": RISE_RULES}),
        "dying": dying,
        "ambush": ambush,
    },
    "open": {
        "demo": demo("open"),
        "new": new("open"),
        "d20": lambda: open_table.party("open-d20").table,
        "2d6": with_props,
        "pool": lambda: open_table.party("open-pool").table,
    },
}
