"""A whole session through `play/` alone, with secrets planted.

`python -m tests.play.whole_session GAME FOLDER`
"""

import gc
import random
import sys
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType

from tableside.campaign.file.campaign import Campaign
from tableside.campaign.packs.builtin import builtin_pack
from tableside.play.controller import Controller
from tableside.play.keyboard import Keyboard
from tableside.play.roles import GM, SHARED, TABLE, seat
from tableside.rules.registry import load_game
from tests.flushing import without_flush
from tests.rules.random_play import TRIES, random_answer

NAME, NOTE = "Xyzzy", "Plugh"
MOVES_A_SESSION, MOST_MOVES = 60, 600


def texts_in(root):
    """Every string that can be reached from it, through closures too."""
    seen, queue = set(), [root]
    while queue:
        if id(thing := queue.pop()) in seen or isinstance(thing, type | ModuleType):
            continue
        seen.add(id(thing))
        if isinstance(thing, str):
            yield thing
        elif isinstance(thing, FunctionType):
            queue += thing.__closure__ or ()
        else:
            queue += gc.get_referents(thing)


def with_secrets(game):
    table = game.demo_table(builtin_pack(game)).but(gm_notes=NOTE)
    for foe in table.foes:
        table = table.with_foe(foe.id, notes=NOTE)
    if table.foes:
        table, id = table.new_id()
        table = table.but(foes=(*table.foes, table.foes[0].but(id=id, name=NAME, hidden=True)))
    return table


def play_a_session(game, path):
    """From the demo to the end of the session after it. Gives who made the moves."""
    rng, roll_die = random.Random(1), partial(random.Random(3).randint, 1)
    with without_flush():
        controller = Controller(Campaign.create(path, game, with_secrets(game), roll_die))
    campaign, movers, revealed = controller.campaign, set(), False

    def join(role):
        return Keyboard(controller, role, not_saved=sys.exit)

    gm, shared, tv = join(GM), join(SHARED), join(TABLE)
    seats = [join(seat(one.id)) for one in campaign.table.characters]
    assert not campaign.table.foes or NAME in repr(gm.snapshot().view)
    last = campaign.table.session + 2
    for n in range(1, MOST_MOVES):
        if campaign.table.session == last:
            controller.close()
            return movers
        revealed |= any(NAME in foe.name for foe in campaign.table.revealed_foes)
        seen = [*texts_in(tv.snapshot()), *texts_in((seats[0].snapshot(), seats[0].sight.sheets()))]
        seen += [repr((now := shared.snapshot()).prompt), repr(now)]
        for secret in (NOTE,) if revealed else (NAME, NOTE):
            assert not [text for text in seen if secret in text], campaign.prompt.title
        ending = next(
            (c for c in gm.game_commands() if c.label.startswith("End the session")), None
        )
        if ending and n % MOVES_A_SESSION == 0 and gm.begin(ending.step, ending.label):
            continue
        mover = next((one for one in seats if one.snapshot().may_answer), gm)
        # The GM may have a ruling to make at a seat's question.
        tries = (
            (who, random_answer(campaign.prompt, rng)) for who in [mover] * TRIES + [gm] * TRIES
        )
        tries = ((who, one) for who, one in tries if not (ending and ending.id in one.picks))
        mover = next((who for who, one in tries if who.send(one, who.question)), None)
        assert mover, gm.refusal
        movers.add("the GM" if mover is gm else "a seat")
    raise AssertionError("the session did not end")


if __name__ == "__main__":
    print(
        *sorted(play_a_session(load_game(sys.argv[1]), Path(sys.argv[2], "s.tableside"))), sep=", "
    )
    assert "PySide6" not in sys.modules
