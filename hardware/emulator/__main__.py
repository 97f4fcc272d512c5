"""Start the emulated tray, and play the hand that sets dice into it."""

import argparse
import contextlib
import fcntl
import random
import signal
import sys
from pathlib import Path

from hardware.emulator.bench import POCKETS, SPOTS, Bench, tilted, underside
from hardware.emulator.cable import Cable
from hardware.emulator.tools import BUILDS, ToolError, build

HELP = """\
  3 5        lift all dice, then set these in from the left
  - 4        a dash leaves that pocket as it is
  roll 2     the same with so many random dice; Enter alone rolls two
  lift       empty the pockets
  cock 1     tilt a die in pocket 1
  dead 2 5   kill sensor 5 of pocket 2; also: stuck 2 5, mend
  reset, unplug, plug, quit"""
LIFT_MILLIS = 350
CLOSE_MILLIS = 2000
"""Long enough for a throw to close, so that the next command cannot join it."""


def throw(bench: Bench, cable: Cable, faces: list[str]) -> None:
    if len(faces) > POCKETS:
        raise ValueError
    dice = {pocket: _index(face, 6) + 1 for pocket, face in enumerate(faces) if face != "-"}
    for pocket in dice if "-" in faces else range(POCKETS):
        bench.put(pocket, None)
    cable.wait(LIFT_MILLIS)
    for pocket, face in dice.items():
        bench.put(pocket, underside(face, random.randrange(4)))
    if dice:
        cable.wait(CLOSE_MILLIS)


def obey(bench: Bench, cable: Cable, words: list[str]) -> None:
    """Raises ValueError for words that are no command."""
    match words:
        case [] | ["roll"]:
            obey(bench, cable, ["roll", "2"])
        case ["roll", count]:
            faces = random.choices("123456", k=_index(count, POCKETS) + 1)
            print("Rolled", *faces, flush=True)
            throw(bench, cable, faces)
        case ["lift"]:
            throw(bench, cable, [])
        case ["cock", pocket]:
            bench.put(_index(pocket, POCKETS), tilted(random.randint(1, 6)))
        case ["dead" | "stuck" as fault, pocket, spot]:
            sensor = bench.sensors[_index(pocket, POCKETS)][_index(spot, SPOTS)]
            sensor.gain, sensor.shorted = 0, fault == "stuck"
            bench.refresh()
        case ["mend"]:
            for sensors in bench.sensors:
                for sensor in sensors:
                    sensor.gain, sensor.shorted = 1, False
            bench.refresh()
        case ["reset"]:
            bench.reset()
        case ["unplug"]:
            cable.unplug()
        case ["plug"]:
            cable.plug()
        case _:
            throw(bench, cable, words)


def _index(word: str, most: int) -> int:
    return range(1, most + 1).index(int(word))


def play(port: Path, *, calibrated: bool) -> None:
    with contextlib.closing(Bench(build())) as bench:
        if calibrated:
            bench.calibrate()
        cable = Cable(bench, port)
        cable.plug()
        try:
            print(f"The tray is on {port}\n{HELP}", flush=True)
            for line in sys.stdin:
                words = line.lower().replace(",", " ").split()
                if words == ["quit"]:
                    break
                try:
                    obey(bench, cable, words)
                except ValueError:
                    print(f"Not understood. Try:\n{HELP}", flush=True)
        finally:
            cable.unplug()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m hardware.emulator", description=__doc__)
    parser.add_argument("--port", type=Path, default=BUILDS / "port", help="where to link the port")
    parser.add_argument("--uncalibrated", action="store_true", help="start as a newly built tray")
    options = parser.parse_args()
    port = options.port.absolute()
    if port.exists() and not (port.is_symlink() and port.resolve().is_relative_to("/dev/pts")):
        parser.error(f"{port} already exists")
    for ending in (signal.SIGTERM, signal.SIGHUP):  # leave no link to a port that others will get
        signal.signal(ending, signal.default_int_handler)
    print("Compiling the firmware and starting the tray…", file=sys.stderr)
    try:
        port.parent.mkdir(parents=True, exist_ok=True)
        with Path(f"{port}.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            play(port, calibrated=not options.uncalibrated)
    except BlockingIOError:
        parser.error(f"another emulated tray is on {port}; choose another with --port")
    except (ToolError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


if __name__ == "__main__":
    sys.exit(main())
