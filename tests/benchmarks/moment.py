"""A victory at 1080p, in the window and on the TV. `python -m tests.benchmarks.moment`"""

import random
import statistics
import sys
import time
from functools import partial

import psutil
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication

from tableside.ui.table.motion import Confetti
from tests.benchmarks.stage import real_window, report, run_for
from tests.flushing import without_flush
from tests.ui import risktaker
from tests.ui.random_keys import keys_for

IDLE_SECONDS = 10
VICTORIES = 9
MOVES = 250


class Paints(QObject):
    def __init__(self, canvas):
        super().__init__()
        self.count = 0
        canvas.installEventFilter(self)

    def eventFilter(self, _, event):
        self.count += event.type() == QEvent.Paint
        return False


def win(app):
    with without_flush():
        app.seat(risktaker.GAME, risktaker.rich().but(threat=1, troubles=()))
    app.keys("I", "1", "Enter", "66", "Enter")
    run_for(0.5)
    app.keys("Enter")
    assert any(isinstance(piece, Confetti) for piece in app.window.canvas.pieces)


class TvsTurn(QObject):
    """The TV is drawn after the window. This holds it back, to time the two apart."""

    def __init__(self, tv):
        super().__init__()
        self._tv = tv

    def eventFilter(self, _, event):
        return event.type() == QEvent.User

    def millis(self, press):
        """Until X has the window's new picture, and until it has the TV's too."""
        self._tv.installEventFilter(self)
        start = time.perf_counter()
        press()
        QGuiApplication.sync()
        window = time.perf_counter() - start
        self._tv.removeEventFilter(self)
        QGuiApplication.sendEvent(self._tv, QEvent(QEvent.User))
        QGuiApplication.sync()
        return 1000 * window, 1000 * (time.perf_counter() - start)


def keys_in_victories(app, turn):
    """The letters of a line of narration, and the Enter that commits it, all as confetti falls."""
    letters, enters = [], []
    for _ in range(VICTORIES):
        win(app)
        app.window.canvas.ground.finish()
        for letter in "The dam holds.":
            run_for(0.1)
            letters.append(turn.millis(partial(app.type, letter)))
        run_for(0.1)
        head = app.campaign.head
        enters.append(turn.millis(partial(app.keys, "Enter")))
        assert app.campaign.head != head
    return letters, enters


def keys_in_play(app, turn):
    """Those that commit a move, of random play."""
    rng, times = random.Random(0), []
    with without_flush():
        app.demo()
    app.window.canvas.ground.finish()
    while len(times) < MOVES:
        for key in keys_for(app, rng):
            run_for(0.02)
            head, taken = app.campaign.head, turn.millis(partial(app.keys, key))
            if app.campaign.head != head:
                times.append(taken)
    return times


def report_both(what, times):
    window, tv = map(statistics.median, zip(*times, strict=True))
    missed = report(f"{what}, until the window has it, median", window, 16, "ms")
    return missed | report(f"{what}, until the TV has it too", tv, 16, "ms")


def main():
    with real_window(screens=2) as (app, faults):
        app.window.displays.use_tv(QGuiApplication.primaryScreen())
        (tv := app.window.displays.tv).setGeometry(1920, 0, 1920, 1080)
        win(app)
        run_for(0.3)
        paints, start = [Paints(app.window.canvas), Paints(tv)], time.perf_counter()
        run_for(3)
        rate = min(one.count for one in paints) / (time.perf_counter() - start)
        missed = report("Time a frame in a victory, on the slower screen", 1000 / rate, 16.7, "ms")
        letters, enters = keys_in_victories(app, turn := TvsTurn(tv))
        missed |= report_both("Any key in a victory", letters + enters)
        missed |= report_both("The key that ends a victory", enters)
        app.demo()
        run_for(10)  # until the sound device is let go
        (me := psutil.Process()).cpu_percent()
        run_for(IDLE_SECONDS)
        missed |= report("CPU when idle", me.cpu_percent(), 1, "%")
        missed |= report_both("A key that commits a move", keys_in_play(app, turn))
        missed |= report("Memory", me.memory_info().rss / 1e6, 250, "MB")
    return int(missed or bool(faults))


if __name__ == "__main__":
    sys.exit(main())
