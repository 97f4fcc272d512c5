"""Each stated limit can be reached, and one more is refused."""

from itertools import count

import pytest

from tableside.rules.engine.prompt import Choose, Roll, Text
from tableside.rules.engine.refusal import Refusal
from tests.rules.playing import Playing


def add_one(playing, begin, name):
    """Names it, and takes whatever else is preselected."""
    begin(playing)
    action, named = playing.state.actions[-1].id, False
    while playing.state.actions[-1].id == action:
        prompt = playing.prompt
        if isinstance(prompt, Text) and not named:
            playing.text(name)
            named = True
        elif isinstance(prompt, Roll):
            playing.roll(*range(1, prompt.wanted + 1))
        elif isinstance(prompt, Choose) and prompt.least and not prompt.chosen:
            playing.pick(prompt.options[0].id)
        else:
            playing.enter()


def by_command(label):
    return lambda playing: playing.command(label)


def on_the_sheet(title):
    def begin(playing):
        sections = playing.sheets("gm")[0].sections
        playing.begin(next(one.add for one in sections if one.title == title))

    return begin


def first(table):
    return table.characters[0]


LIMITS = {
    "seats": ("rise", by_command("A player joins"), lambda table: table.characters, 8),
    "Risus foes": ("risus", by_command("Add a foe"), lambda table: table.foes, 40),
    "DRD foes": ("drd", by_command("Add an enemy"), lambda table: table.foes, 40),
    "RISE foes": ("rise", by_command("Bring in a foe"), lambda table: table.foes, 40),
    "open foes": ("open", by_command("Bring in a foe"), lambda table: table.foes, 40),
    "troubles": ("risktaker", by_command("New trouble"), lambda table: table.troubles, 12),
    "notes": ("drd", by_command("A note on a person"), lambda table: table.notes, 300),
    "handouts": ("drd", by_command("Write a handout"), lambda table: table.handouts, 200),
    "kept rolls": ("drd", on_the_sheet("Kept rolls"), lambda table: first(table).rolls, 30),
    "wounds": ("drd", on_the_sheet("Wounds"), lambda table: first(table).wounds, 8),
    "gear": ("rise", on_the_sheet("Gear"), lambda table: first(table).gear, 60),
}


@pytest.mark.parametrize(("game", "begin", "things", "most"), LIMITS.values(), ids=LIMITS)
def test_there_is_room_for_just_so_many(game, begin, things, most):
    playing = Playing(game)
    names = (f"Thing{n}: d6" for n in count())
    for _ in range(most - len(things(playing.table))):
        add_one(playing, begin, next(names))
    assert len(things(playing.table)) == most
    with pytest.raises(Refusal, match=rf"\b{most}\b"):
        add_one(playing, begin, next(names))
    assert len(things(playing.table)) == most
