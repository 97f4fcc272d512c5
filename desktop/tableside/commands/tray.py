"""`tableside tray`: list the serial ports, or print a tray's throws as they come."""

import json
import queue

from tableside.commands.printing import complain, output_failed, write_out
from tableside.dice.device import Report, Status, Throw
from tableside.dice.tray.device import TrayDevice
from tableside.dice.tray.ports import FASTEST_BAUD, TrayChoice, find_ports, port_at


def run(port: str | None, *, plain: bool, baud: int | None, as_json: bool) -> int:
    if baud is not None and not 0 < baud <= FASTEST_BAUD:
        complain(f"{baud} is not a baud rate. Most trays use 9600 or 115200.")
        return 2
    if port is None:
        return _list_ports(as_json)
    choice = TrayChoice(port=port_at(port, find_ports()), plain=plain, baud=baud)
    try:
        return _listen(TrayDevice(choice, just_picked=True, paced=False), as_json)
    except KeyboardInterrupt:
        return 0
    except OSError as error:
        return output_failed(error)


def _list_ports(as_json: bool) -> int:
    if not (ports := find_ports()):
        complain("No serial ports. Plug the tray in, with a cable that carries data.")
        return 0
    width = max(len(port.address) for port in ports)
    if as_json:
        lines = [json.dumps({"port": port.address, "name": port.name}) for port in ports]
    else:
        lines = [f"{port.address:{width}}  {port.name}" for port in ports]
    return write_out("\n".join([*lines, ""]).encode(errors="surrogateescape"))


def _listen(device: TrayDevice, as_json: bool) -> int:
    # Bounded, so that a slow reader of our output holds the tray back instead of filling memory.
    reports: queue.Queue[Report] = queue.Queue(maxsize=256)
    device.start(reports.put)
    try:
        while True:
            try:
                report = reports.get(timeout=0.25)  # Windows sees Ctrl+C only between waits
            except queue.Empty:
                continue
            match report:
                case Throw(lying=True):
                    complain(f"Already there, so not a throw: {_faces(report)}")
                case Throw(doubt=""):
                    print(_as_json(report) if as_json else _faces(report), flush=True)
                case Throw():  # kept off standard output, where a script would take it for a roll
                    complain(f"Not counted: {_faces(report)}. {report.doubt}")
                case Status("ready"):
                    complain(f"Listening to {device.choice.port.label}. Ctrl+C stops.")
                case Status("trouble", message):
                    complain(message)
                    if not device.has_opened:
                        return 1
    finally:
        device.stop()


def _faces(throw: Throw) -> str:
    return " ".join(map(str, throw.dice))


def _as_json(throw: Throw) -> str:
    return json.dumps({"faces": [die.value for die in throw.dice]})
