"""A full table, for screenshots."""

from tableside.rules.common.foes import with_new_foe
from tableside.rules.games.drd.attempt import Maintained
from tableside.rules.games.drd.table import Enemy, Hero
from tests.rules.playing import Playing

# Name, player, Strain and vials.
PARTY = (
    ("Ilse Vandermeer-Okonkwo", "Alexandra", 1, 7),
    ("Bram the Unreasonably Tall", "Christopher", 3, 0),
    ("Quill", "Sam", 0, 2),
    ("Odile de Saint-Ferréol", "Maximiliane", 2, 15),
    ("Tamsin Ashgrove-Whitlock", "Jo", 4, 10),
    ("Magister Emeric Thornquist", "Bartholomew", 0, 9),
)
ENEMIES = (
    ("Foundry Guard Sergeant", 6, 1),
    ("Slag Hound", 7, 0),
    ("The Overseer of the Ninth Furnace", 9, -2),
    ("Clockwork Automaton", 8, 3),
)


def crowded():
    """Six players and four enemies, with a cast waiting for its energy."""
    demo = Playing("drd").table
    table = demo.but(characters=(), foes=())
    for seat, (name, player, strain, vials) in enumerate(PARTY):
        like = demo.characters[seat % 4]
        hero = Hero(
            id="",
            name=name,
            player=player,
            pronouns=like.pronouns,
            abilities=like.abilities,
            strain=strain,
            vials=vials,
            has_pack=vials > 10,
            casts=like.casts,
        )
        table, _ = table.seated(hero)
    for name, base, shift in ENEMIES:
        table, _ = with_new_foe(table, Enemy(id="", name=name, base=base, shift=shift))
    for seat, name, note in ((3, "Thermic Touch", "A cart, Extreme"), (5, "Bent Light", "")):
        table, id = table.new_id()
        card = Maintained(id=id, name=name, caster=table.characters[seat].id, note=note)
        table = table.but(maintained=(*table.maintained, card))
    playing = Playing("drd", table)
    playing.command("Cast").pick("Ilse").pick("A cart").pick("Conductive")
    return playing.pick("muscle").roll(3).state
