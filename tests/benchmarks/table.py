"""The window at 1080p under Xvfb, with no camera. `python -m tests.benchmarks.table`"""

import random
import statistics
import subprocess
import sys
import time
from contextlib import nullcontext
from typing import NamedTuple

import psutil
from PySide6.QtGui import QGuiApplication

from tableside.rules.registry import GAMES
from tests.benchmarks.stage import real_window, report, x_server
from tests.flushing import without_flush
from tests.ui.random_keys import keys_for

LAUNCHES = 7
KEYS = 600
FLUSHED_KEYS = 200
IDLE_SECONDS = 20
APP = [sys.executable, "-m", "tableside"]


def is_painted(frame_buffer):
    """Whether the last row of the screen, which X leaves black, has been drawn."""
    with frame_buffer.open("rb") as screen:
        screen.seek(-4000, 2)
        return any(screen.read(3))


def launch(frame_buffer, *arguments, program=APP):
    while is_painted(frame_buffer):
        time.sleep(0.01)
    start, process = time.perf_counter(), subprocess.Popen([*program, *arguments])
    while not is_painted(frame_buffer):
        assert process.poll() is None, "the app did not start"
        time.sleep(0.005)
    return process, time.perf_counter() - start


def stop(process):
    process.terminate()
    process.wait()


def from_outside():
    missed = False
    with x_server(watched=True) as frame_buffer:
        for arguments in ([], *(["demo", game] for game in GAMES)):
            times = []
            for _ in range(LAUNCHES):
                process, seconds = launch(frame_buffer, *arguments)
                times.append(seconds)
                stop(process)
            what = f"First paint, {' '.join(['tableside', *arguments])}"
            missed |= report(what, statistics.median(times), 1, "s")
        process, _ = launch(frame_buffer, "demo")
        try:
            time.sleep(3)
            app = psutil.Process(process.pid)
            missed |= report("CPU when idle", app.cpu_percent(IDLE_SECONDS), 1, "%")
            missed |= report("Memory", app.memory_info().rss / 1e6, 200, "MB")
        finally:
            stop(process)
    return missed


class Pressed(NamedTuple):
    millis: float
    """Until X has the new picture."""
    cpu_millis: float
    """Of the window's own thread."""
    moved: bool


def committing(times):
    return statistics.median(key.millis for key in times if key.moved)


def key_times(app, game, keys=KEYS, *, flush=False, between=lambda: time.sleep(0.02)):
    """The flush is the disk's own time, so the targets are for keys without it."""
    with nullcontext() if flush else without_flush():
        app.demo(game)
    return random_key_times(app, keys, between)


def random_key_times(app, keys, between, seed=0):
    rng, times = random.Random(seed), []
    app.window.canvas.ground.finish()
    app.settle()
    while len(times) < keys:
        for key in keys_for(app, rng):
            head, start, cpu = app.campaign.head, time.perf_counter(), time.thread_time()
            app.keys(key)
            QGuiApplication.sync()
            taken, used = time.perf_counter() - start, time.thread_time() - cpu
            times.append(Pressed(1000 * taken, 1000 * used, app.campaign.head != head))
            between()  # by default, faster than any typist
            app.settle()
    return times


def report_keys(what, times):
    p99 = statistics.quantiles([key.cpu_millis for key in times], n=100)[98]
    missed = report(f"{what}, median of keys that commit", committing(times), 16, "ms")
    return missed | report(f"{what}, CPU time of all keys, 99th percentile", p99, 16, "ms")


def report_flushed_keys(what, times):
    print(f"{what}, median of keys that commit: {committing(times):.3g} ms (no target)", flush=True)


def report_stolen(before):
    """On a virtual machine, other guests can hold a core for 100 ms in the middle of a key."""
    stolen = getattr(psutil.cpu_times(), "steal", 0) - getattr(before, "steal", 0)
    print(f"  The host took {stolen:.1f} s of CPU from this machine meanwhile.")


def main():
    missed = from_outside()
    with real_window() as (app, faults):
        for game in GAMES:
            before = psutil.cpu_times()
            what = f"Key to repainted, {game}"
            missed |= report_keys(f"{what}, without the flush", key_times(app, game))
            flushed = key_times(app, game, FLUSHED_KEYS, flush=True)
            report_flushed_keys(f"{what}, with the flush", flushed)
            report_stolen(before)
        missed |= report("Memory after play", psutil.Process().memory_info().rss / 1e6, 200, "MB")
    return int(missed or bool(faults))


if __name__ == "__main__":
    sys.exit(main())
