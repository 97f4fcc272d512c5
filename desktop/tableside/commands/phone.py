"""`tableside phone`: a phone as the camera, with no game and no display."""

import json
import queue
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TextIO

import segno

from tableside.campaign.errors import CannotSave
from tableside.commands.printing import complain, output_failed
from tableside.dice.device import Device, Report, Status, Throw
from tableside.phones import advice
from tableside.phones.addresses import CannotListen, address_at, likeliest
from tableside.phones.host import Host
from tableside.phones.pairing import Pairings
from tableside.phones.server import Server


class _Terminal:
    """Owns the camera, on the main thread, and prints what it reports."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._camera: Device | None = None

    def call_soon(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)

    def phone_acted(self) -> None:
        """There is no game to draw."""

    def not_saved(self, error: CannotSave) -> None:
        complain(str(error))

    def use_camera(self, camera: Device | None) -> None:
        if self._camera:
            self._camera.stop()
        self._camera = camera
        if camera:
            camera.start(lambda report: self.call_soon(partial(self._print, report)))

    def run(self) -> None:
        while True:
            with suppress(queue.Empty):
                self._jobs.get(timeout=0.25)()  # Windows sees Ctrl+C only between waits

    def _print(self, report: Report) -> None:
        match report:
            case Throw(lying=True):
                complain(f"Already there, so not a throw: {_as_text(report)}")
            case Throw():
                print(_as_json(report) if self._as_json else _as_text(report), flush=True)
            case Status("ready"):
                complain("The phone is filming. Throw the dice.")
            case Status("trouble", message):
                complain(message)


def run(listen: str | None, *, as_json: bool) -> int:
    terminal, pairings = _Terminal(as_json), Pairings("command")
    try:
        address = likeliest(pairings.host) if listen is None else address_at(listen)
        server = Server(Host(terminal, pairings), address, kinds=("camera",))
    except CannotListen as error:
        return complain(str(error))
    try:
        url = server.url("camera")
        if as_json:
            print(json.dumps({"url": url}), flush=True)
        _invite(url, sys.stderr if as_json else sys.stdout)
        terminal.run()
    except KeyboardInterrupt:
        pass
    except OSError as error:
        return output_failed(error)
    finally:
        server.stop()
        terminal.use_camera(None)
    return 0


def _invite(url: str, out: TextIO) -> None:
    segno.make(url, error="l").terminal(out, compact=True, border=2)
    lines = url, "", "Scan this with the phone. Ctrl+C stops.", *advice.WARNING, *advice.NOT_THERE
    print(*lines, sep="\n", file=out, flush=True)


def _as_text(throw: Throw) -> str:
    faces = " ".join(die.with_type for die in throw.dice)
    return f"{faces}  ({throw.doubt})" if throw.doubt else faces


def _as_json(throw: Throw) -> str:
    faces, sides = [die.value for die in throw.dice], [die.sides for die in throw.dice]
    return json.dumps({"faces": faces, "sides": sides, "sure": not throw.doubt})
