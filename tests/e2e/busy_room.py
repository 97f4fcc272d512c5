"""A camera and a tray that never stop throwing dice, and drop out now and then."""

import random
import threading
import time
from contextlib import contextmanager

from tableside.dice.camera.choice import stream_at
from tableside.dice.camera.device import CameraDevice
from tableside.dice.tray.device import TrayDevice
from tableside.dice.tray.ports import Port, TrayChoice
from tests.dice.camera.films import Film
from tests.dice.camera.phone import Phone


@contextmanager
def _repeating(work):
    """Calls `work(wait)` over and over in a thread, until the block ends."""
    done = threading.Event()

    def repeat():
        while not done.is_set():
            work(done.wait)

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def looping_camera(*, drop_every=0, rest=0, **film):
    """Gives a function that makes the device. The stream stalls after so many loops."""
    clip = Film(**film).wait(0.3).throw(4).gather().throw(2, 5).gather().frames
    loops = iter(range(1, 10**9))
    with Phone(clip[0]) as phone:

        def show(wait):
            if phone.has_played:
                phone.stalled = bool(drop_every) and next(loops) % drop_every == 0
                wait(7 if phone.stalled else rest)
                phone.stalled = False
                phone.play(clip)
            wait(0.05)

        with _repeating(show):
            yield lambda: CameraDevice(stream_at(phone.url))


@contextmanager
def busy_tray(bench, cable, *, drop_every):
    """The same for the emulated firmware. It is unplugged after so many throws."""
    rng, throws = random.Random(0), iter(range(1, 10**9))

    def throw(wait):
        bench.set_dice(*rng.choices(range(1, 7), k=rng.randint(1, 3)))
        wait(2)
        if next(throws) % drop_every == 0:
            cable.unplug()
            wait(2)
            cable.plug()
        bench.set_dice()
        wait(0.4)

    with _repeating(throw):
        yield lambda: TrayDevice(TrayChoice(port=Port(address=str(cable.path))), just_picked=True)


def idle(app, seconds, until=lambda: False):
    end = time.monotonic() + seconds
    while time.monotonic() < end and not until():
        time.sleep(0.01)
        app.settle()
