"""What phones cost the keyboard and the launch. `python -m tests.benchmarks.phones_cost [ROUNDS]`

Each pair takes turns, to share the noise. The webcam and the phones are played by other processes
at the lowest priority, since real ones take nothing from this computer.
"""

import multiprocessing
import os
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import psutil

from tableside.dice.camera.device import CameraDevice
from tableside.dice.device import Throw
from tests.benchmarks import keys_with_camera
from tests.benchmarks.phones import eight_heroes, film, sit
from tests.benchmarks.stage import real_window, report, run_for, x_server
from tests.benchmarks.table import APP, committing, launch, random_key_times, stop
from tests.e2e.busy_room import idle
from tests.flushing import without_flush
from tests.phones.rig import beside_window, turn_on

ROUNDS = 16
KEYS = 50
LAUNCHES = 15
PROCESSES = multiprocessing.get_context("spawn")
WITHOUT_PHONES = """
import sys, types
class PhoneSwitch:
    def __init__(self, *_): pass
    def open(self): pass
    follow = turn_off = open
sys.modules["tableside.ui.shell.phone_switch"] = types.SimpleNamespace(PhoneSwitch=PhoneSwitch)
sys.modules["tableside.phones"] = None
import tableside.__main__
"""


def launches():
    programs = APP, [sys.executable, "-c", WITHOUT_PHONES]
    seconds, megabytes = ([], []), ([], [])
    with x_server(watched=True) as frame_buffer:
        for _ in range(LAUNCHES):
            for n, program in enumerate(programs):
                process, taken = launch(frame_buffer, "demo", program=program)
                time.sleep(1)
                seconds[n].append(taken)
                megabytes[n].append(psutil.Process(process.pid).memory_info().rss / 1e6)
                stop(process)
    missed = False
    for what, figures, unit in (("Launch", seconds, "s"), ("Memory", megabytes, "MB")):
        off, without = map(statistics.median, figures)
        print(f"{what}: {off:.4g} {unit} with phones off, {without:.4g} with their code cut out")
        missed |= report("  The one over the other", off / without, 1.02, "times")
    return missed


def type_while_it_reads(app, seed):
    """Ten keys a second, once a first throw has been read. The phones are served between keys."""
    throws = []

    def reported(said):
        if isinstance(said, Throw):
            throws.append(said)

    app.window.bridge.reported.connect(reported)
    idle(app, 60, lambda: throws)
    app.window.bridge.reported.disconnect(reported)
    assert throws, "the camera read nothing"
    return random_key_times(app, KEYS, lambda: run_for(0.09), seed)[:KEYS]


def with_webcam(app, seed):
    choices, done = PROCESSES.Queue(), PROCESSES.Event()
    webcam = PROCESSES.Process(target=keys_with_camera.serve, args=(choices, done))
    webcam.start()
    app.window.bridge.use(CameraDevice(choices.get()))
    psutil.Process(webcam.pid).nice(19)
    times = type_while_it_reads(app, seed)
    app.window.bridge.use(None)
    done.set()
    webcam.join()
    return times


def with_phones(app, seed):
    server, names = turn_on(app), [one.name for one in app.table.characters]
    app.keys("Esc")
    with ProcessPoolExecutor(1, PROCESSES, os.nice, (19,)) as phones:
        beside_window(phones.submit(sit, server.url("seat"), names).result)
        beside_window(phones.submit(film, server.url("camera")).result)
        times = type_while_it_reads(app, seed)
        app.window.phones.running.host.change_every_code()
        app.window.phones.turn_off()
    return times


def key_by_key(webcam, phones):
    """Both had the same keys, whose costs differ far more than the two set-ups do."""
    return [b.millis / a.millis for a, b in zip(webcam, phones, strict=True) if a.moved and b.moved]


def keys(rounds):
    times = {with_webcam: [], with_phones: []}
    with real_window() as (app, faults):
        app.window.bridge.thrown.disconnect()  # or the keys that follow each throw would be ignored
        for seed in range(rounds):
            for way in list(times)[:: -1 if seed % 2 else 1]:
                with without_flush():
                    app.seat(*eight_heroes())
                times[way].append(way(app, seed))
    webcam, phones = (committing([key for one in some for key in one]) for some in times.values())
    by_round = [key_by_key(*pair) for pair in zip(*times.values(), strict=True)]
    ratios = sorted(map(statistics.median, by_round))
    print(f"Keys that commit, median: {phones:.3g} ms with nine phones, {webcam:.3g} with a webcam")
    print(f"  Round by round: {ratios[0]:.2f} to {ratios[-1]:.2f} times")
    ratio = statistics.median(one for some in by_round for one in some)
    return report("  The one over the other, key by key", ratio, 1, "times") or bool(faults)


if __name__ == "__main__":
    sys.exit(int(keys(*map(int, sys.argv[1:] or [ROUNDS])) | launches()))
