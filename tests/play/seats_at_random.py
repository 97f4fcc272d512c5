"""Random play in which the seats do all that they may, and the GM's phone does the rest.

`python -m tests.play.seats_at_random GAME MOVES` lists what the seats were and were not given.
"""

import os
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from tableside.play.controller import Controller
from tableside.play.filled import Filled
from tableside.play.remote import Remote
from tableside.play.roles import GM, seat
from tableside.rules.engine.secrecy import as_seen
from tests.campaign.campaigns import demo
from tests.data_folder import moved_to
from tests.flushing import without_flush
from tests.rules.random_play import TRIES, edit_steps, random_answer


def filled_at_random(prompt, rng):
    answer = random_answer(prompt, rng)
    dice = " ".join(map(str, answer.faces)) if answer.total is None else f"={answer.total}"
    if getattr(prompt, "fudge", False) and answer.total is not None:
        dice = ""
    return Filled(
        picks=answer.picks,
        dice=dice,
        number=f"={answer.number}",
        numbers={id: f"={number}" for id, number in answer.numbers.items()},
        text=answer.text,
        side_action=answer.side_action,
    )


def _meddle(gm, seats, campaign, rng):
    if seats and (rng.random() < 0.4 or not campaign.table.has_gm):
        phone = rng.choice(seats)
        phone.begin(rng.choice([step for step in phone._own_steps() if step]))
    elif rng.random() < 0.3:
        gm.begin(rng.choice(edit_steps(campaign.game, campaign.table, campaign.prompt)))
    else:
        command = rng.choice(gm.game_commands())
        gm.begin(command.step, command.label)


def questions(path, game, seed, moves):
    """Yields the campaign at each question, with each seat's form. Fails where a form cannot be
    answered as it is shown, or where nobody has one."""
    rng = random.Random(seed)
    with without_flush():
        play = Controller(demo(path, game))
    campaign, gm = play.campaign, Remote(play, GM, sys.exit)
    try:
        for _ in range(moves):
            seats = [Remote(play, seat(one.id), sys.exit) for one in campaign.table.characters]
            if len(campaign.state.actions) < 3 and rng.random() < 0.12:
                _meddle(gm, seats, campaign, rng)
                continue
            forms = {phone: form.prompt for phone in seats if (form := phone.form())}
            yield campaign, {phone.role.character: prompt for phone, prompt in forms.items()}
            mover, prompt = rng.choice([*forms.items()] or [(gm, gm.form().prompt)])
            tries = (filled_at_random(prompt, rng) for _ in range(TRIES))
            made = any(mover.fill_in(filled, mover.question) for filled in tries)
            assert made, f"{prompt.title}: {mover.refusal}"
    finally:
        play.close()


def _list(game, moves):
    given, titles = defaultdict(set), {}
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(moved_to(folder))
        for seed in range(4):
            for campaign, forms in questions(Path(folder, f"{seed}"), game, seed, moves // 4):
                asked = as_seen(campaign.prompt, "gm")
                names = {one.id for one in campaign.table.characters}
                to = "seat" if forms else "GM, though named" if asked.who in names else "GM"
                key = to, campaign.state.step.kind
                titles.setdefault(key, f"{asked.title} | {asked.note}"[:110])
                for prompt in forms.values() or [asked]:
                    given[key] |= {f"[{one.label}]" for one in prompt.side_actions}
                    given[key] |= {one.label for one in getattr(prompt, "options", ())}
    for key in sorted(titles):
        print(*key, titles[key], sep=": ")
        if given[key] and key[0] != "GM":
            print("   ", *sorted(given[key], key=lambda one: (one[0] != "[", one))[:14], sep="; ")


if __name__ == "__main__":
    _list(sys.argv[1], int(sys.argv[2]))
