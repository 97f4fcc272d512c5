"""All night in the real window. `python -m tests.e2e.soak [MOVES] [SEED]`

A round is an evening of each game, in a campaign that is closed and reopened. An evening is made
of spells, and between two spells the TV, the sound, the phones and the dice device come and go.
After each evening the file must hold every move that was shown. After each round nothing that has
gone may be left in memory, and the threads, files, sockets and Qt objects are counted.

What makes 100,000 moves affordable:

- The window is as small as it can be. A move by key, phone or device is laid out and painted at
  once. The rest go straight to the keyboard's client; one in eight of those is laid out, and
  they are painted together when the event loop next turns, as on a busy computer.
- The table's clock jumps with every move, so nothing waits for a die's echo or a timer.
- Most rolls by device are the emulated tray's, whose time passes only while it is used. The
  camera has to watch its clip in real time.
- The campaigns are in a temporary folder, and are not flushed. Point TMPDIR at a RAM disk.
- Sounds are mixed and played, into miniaudio's null device.

Ctrl+C ends it after the round, with its figures.
"""

import logging
import random
import signal
import sys
import tempfile
import threading
import time
from array import array
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

from PIL import Image
from PySide6.QtCore import QMimeData, QUrl

from hardware.emulator.bench import Bench
from hardware.emulator.tools import build
from tableside.campaign.file.campaign import read_campaign
from tableside.campaign.preparation.adventure import shipped_adventure
from tableside.play.prepared.scenes import PreparedScenes
from tableside.play.wearers import wearers
from tableside.rules.engine.prompt import Roll
from tableside.rules.registry import GAMES
from tests.benchmarks.stage import real_window, report
from tests.campaign.campaigns import digest
from tests.e2e import guests, leaks
from tests.e2e.guests import until
from tests.flushing import without_flush
from tests.phones.rig import turn_on
from tests.rules.random_play import TRIES, random_answer, random_move
from tests.ui.random_keys import keys_for

ROUNDS, WARM_UP = 20, 4
SPELL = 250
SECONDS_A_MOVE = 5
DEVICES = (
    *("tray", "", "tray", "stream", "tray", "", "tray", "filming", "tray", "", "tray"),
    *("tray", "", "tray", "", "tray", ""),
)
"""For one spell after another. All that comes and goes has a period of its own."""
THROWS = {"tray": 7, "camera": 2}
ASIDES = (
    *(("V", "PageDown"), ("J", "Down"), ("F1", "Down"), ("Ctrl+K",), ("F8",), ("Ctrl+L", "Enter")),
    *(("Ctrl+E", "Enter"), ("Ctrl+B", "Enter"), ("F5",), ("F6",), ("Ctrl+Z",), ("Ctrl+Y",)),
)


class Ledger:
    """Every state of one campaign that was shown. It is compact, since memory is being watched."""

    def __init__(self, campaign):
        self.path, self.last = campaign.path, campaign.state
        self._heads, self._digests, self._checked = array("I"), array("I"), 0

    def note(self, campaign):
        self._heads.append(campaign.head)
        self._digests.append(digest(campaign.state))

    def check(self):
        """All that are new since the last time, and one in a hundred of the others."""
        with closing((journal := read_campaign(self.path)).db):
            assert journal.state(journal.head) == self.last, "the file is behind the screen"
            for at in (*range(0, self._checked, 100), *range(self._checked, len(self._heads))):
                found = digest(journal.state(self._heads[at]))
                assert found == self._digests[at], f"move {self._heads[at]} is not as it was shown"
        self._checked = len(self._heads)


class Night:
    def __init__(self, app, bench, folder, seed=0):
        self.app, self.window, self._bench, self._folder = app, app.window, bench, folder
        self.rng, self.seen, self.most_megabytes = random.Random(seed), Counter(), 0
        self._ledgers, self._spells, self._last_move = {}, 0, None
        self._pages = [guests.Page(app, kind) for kind in ("seat", "gm", "seat", "seat")]
        self._clip = guests.clip()
        self._threads, self._before = set(threading.enumerate()), leaks.passing(leaks.objects())
        self._seconds = self._by_camera = 0
        self.window.clock = lambda: self._seconds

    def round(self, spells, moves):
        """So many spells of each game, of so many moves. Gives what is held afterwards."""
        self.most_megabytes = 0
        for game in GAMES:
            ledger = self._open(game)
            for _ in range(spells):
                with self._going_on():
                    self._spell(moves)
            for page in self._here:
                page.leave()
            ledger.last = self.app.campaign.state
            self.window.do("close_campaign")
            with self._going_on():
                ledger.check()
        self.window.phones.turn_off()
        self.window.displays.use_tv(None)
        self.window.sounds.player.hush()
        self.window.canvas.stand_ins.catch_up()
        with self._going_on():
            until(self.app, lambda: set(threading.enumerate()) <= self._threads, "threads to end")
            left = leaks.passing(leaks.objects()) - self._before
            assert not left, f"still in memory: {dict(left)}"
        return leaks.level(self.window)

    @contextmanager
    def _going_on(self):
        """A fault is reported like one in a slot, and does not cost the rest of the night."""
        try:
            yield
        except Exception:
            sys.excepthook(*sys.exc_info())

    def _open(self, game):
        app = self.app
        if ledger := self._ledgers.get(game):
            self.window.opening.open_file(ledger.path)
            assert app.campaign.state == ledger.last, "it reopened somewhere else"
        else:
            ledger = self._ledgers[game] = Ledger(app.demo(game).campaign)
        campaign, play = app.campaign, app.campaign.play_all

        def noted(moves, after=0):
            made, (move, _) = play(moves, after), moves[-1]
            ledger.note(campaign)
            self._last_move = move
            self.seen["moves"] += 1
            self._by_camera += getattr(move, "source", "") == "camera"
            return made

        campaign.play_all = noted
        if not campaign.table.prepared and (adventure := shipped_adventure(campaign.game)):
            assert PreparedScenes(app.client, app.controller).load(adventure)
        return ledger

    # Coming and going

    @property
    def _here(self):
        return [page for page in self._pages if page.is_here]

    def _spell(self, moves):
        n, self._spells = self._spells, self._spells + 1
        kind = DEVICES[n % len(DEVICES)]
        self._furnish(n)
        self._phones(n, on=n % 7 in (1, 2, 3) or kind == "filming")
        if n % 2:
            self._give_picture()
        device = self._device(kind)
        with self._going_on():
            if device and n % 9 == 0:
                device.drop_out()
                self.seen[f"drop-outs, {device.kind}"] += 1
            self._play(moves // 2, device)
        if device:
            device.leave()
        with self._going_on():
            self._play(moves - moves // 2, None)
            self.window.refresh()
            for page in self._here:
                page.catch_up()
        self.most_megabytes = max(self.most_megabytes, leaks.megabytes())
        leaks.delete_what_is_due()

    def _furnish(self, n):
        displays, settings = self.window.displays, self.window.preferences.now
        if displays.tv_is_up != (wanted := n % 11 in (2, 3, 4)):
            displays.use_tv(self.window.screen() if wanted else None)
            self.seen["TV opened"] += wanted
        if settings.muted != (n % 13 > 3):
            self.app.keys("Ctrl+M")
        if settings.reduced_motion != (n % 19 > 4):
            self.window.do("motion")

    def _phones(self, n, *, on):
        if on and not self.window.phones.running:
            turn_on(self.app)
            self.app.keys("Esc")
        elif self.window.phones.running and not on:
            for page in self._here:
                page.expect_the_end()
            self.app.keys("F4", "O")
            assert not self.window.phones.running
        for at, page in enumerate(self._pages):
            wanted = on and n % 6 != at + 2
            if wanted and not page.is_here:
                page.come(guests.TABS[(n + at) % len(guests.TABS)])
                self.seen["phones came"] += 1
            elif page.is_here and not wanted:
                page.leave()

    def _device(self, kind):
        if kind == "tray":
            return guests.Tray(self.app, self._bench, self._folder / "tray")
        cameras = {"stream": guests.Stream, "filming": guests.Filming}
        return cameras[kind](self.app, self._clip) if kind else None

    def _give_picture(self):
        """A new one each time, dropped on somebody or on the backdrop."""
        file, data, head = self._folder / "picture.jpg", QMimeData(), self.app.campaign.head
        Image.frombytes("RGB", (4, 3), self.rng.randbytes(36)).resize((800, 600)).save(file)
        data.setUrls([QUrl.fromLocalFile(file)])
        self.window.do("drop_picture", data, self.rng.choice(wearers(self.app.client)).face.path)
        assert self.app.campaign.head != head, f"no picture was taken: {self.app.refusal}"
        self.seen["pictures"] += 1
        self.window.refresh()

    # Playing

    def _play(self, moves, device):
        app, rng, seen = self.app, self.rng, self.seen
        end, throws = seen["moves"] + moves, THROWS[device.kind] if device else 0
        while (before := seen["moves"]) < end:
            self._seconds += SECONDS_A_MOVE
            luck = rng.random()
            if throws and self._is_for_a_device():
                throws -= 1
                self.window.refresh()
                self._throw(device)
            elif luck < 0.025:
                self.window.refresh()
                app.keys(*keys_for(app, rng))
                seen["moves by key"] += seen["moves"] - before
            elif luck < 0.029:
                app.keys(*rng.choice(ASIDES))
            elif luck < 0.05 and self._here:
                self._tap()
            if not self.window.navigator.at_table:
                self.window.navigator.to_table()
            if seen["moves"] == before:  # guessing at a legal answer by keys would take all night
                self._send_any()
                if luck > 0.875:
                    self.window.refresh()

    def _send_any(self):
        app, campaign = self.app, self.app.campaign
        for attempt in range(TRIES):
            app.client.sight.uncover()
            meddling = 0 if attempt else 0.05
            move = random_move(campaign.game, campaign.state, campaign.prompt, self.rng, meddling)
            if app.play(move):
                return
        raise AssertionError(f"stuck at {app.prompt.title!r}: {app.refusal}")

    def _tap(self):
        """By the seat that is asked if it is here, or else by the GM. A camera may be late."""
        prompt, before = self.app.campaign.prompt, self.seen["moves"] - self._by_camera
        asked = [page for page in self._here if page.state["seat"] == prompt.who]
        for page in (asked or [page for page in self._here if page.kind == "gm"])[:1]:
            taken = page.answer(random_answer(prompt, self.rng))
            made = self.seen["moves"] - self._by_camera - before
            assert made == taken or (taken and made == 2 and prompt.group), (made, taken)
            self.seen["moves by phone"] += made

    def _is_for_a_device(self):
        app, roll, intake = self.app, self.app.campaign.prompt, self.app.controller.intake
        in_the_way = app.client.sight.covered or app.draft.is_typing or intake.query
        return isinstance(roll, Roll) and roll.hands_free and roll.sides == 6 and not in_the_way

    def _throw(self, device):
        """The tray's dice must be taken as they lie. A busy computer shows the camera too few
        frames, so it may ask, or miss a throw, but must never take the wrong number."""
        app, intake, head = self.app, self.app.controller.intake, self.app.campaign.head
        faces = device.throw(self.rng, app.campaign.prompt.wanted)
        if device.kind == "tray":
            until(app, lambda: app.campaign.head != head or intake.query, f"{faces} to be taken")
        if app.campaign.head == head:
            self.seen[f"throws not taken, {device.kind}"] += 1
            assert device.kind == "camera" or intake.query.guess == faces, intake.query
        else:
            assert (self._last_move.source, self._last_move.faces) == (device.kind, faces)
            self.seen[f"rolls, {device.kind}"] += 1


def main(moves=100_000, seed=0):
    levels, enough, logged = [], threading.Event(), mock.Mock(level=logging.WARNING)
    signal.signal(signal.SIGINT, lambda *_: enough.set())
    logging.basicConfig()
    logging.root.addHandler(logged)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Bench(build())) as bench,
        without_flush(),
        mock.patch("tableside.art.sounds.BACKENDS", ["NULL"]),
        mock.patch.object(threading, "excepthook", lambda fault: sys.excepthook(*fault[:3])),
        real_window() as (app, faults),
    ):
        bench.calibrate()
        night = Night(app.resize(800, 450), bench, Path(folder), seed)
        spells = max(1, moves // (ROUNDS * len(GAMES) * SPELL))
        while night.seen["moves"] < moves and not enough.is_set():
            levels.append(night.round(spells, SPELL) | {"most MB": round(night.most_megabytes)})
            print(
                night.seen["moves"], f"moves, {time.process_time():.0f} s:", levels[-1], flush=True
            )
    print(dict(sorted(night.seen.items())))
    warm, last = levels[:WARM_UP][-1], levels[-1]
    missed = report("Exceptions and warnings", len(faults) + logged.handle.call_count, 0, "")
    missed |= report("Memory growth after warm-up", 100 * (last["MB"] / warm["MB"] - 1), 10, "%")
    for what in leaks.EXACT:
        missed |= report(f"Leaked {what}", last[what] - warm[what], 0, "")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
