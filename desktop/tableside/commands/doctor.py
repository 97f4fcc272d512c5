"""`tableside doctor`: what this computer has, and the cure for what it lacks.

It changes nothing, opens no port and takes no picture. Whatever may be broken is imported
inside the check that reports on it.
"""

import os
import platform
import shutil
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Literal

from tableside.campaign.file.places import SUFFIX, data_dir
from tableside.causes import cause_of
from tableside.commands import display
from tableside.commands.printing import write_out
from tableside.rules.engine.words import counted

OPENCV = "opencv-python" if sys.platform == "win32" else "opencv-python-headless"
LIBRARIES = ("PySide6-Essentials", OPENCV, "numpy", "pydantic", "pyserial")
LEAST_FREE_MB = 100
USB_DEVICES = Path("/sys/bus/usb/devices")
CH340 = "1a86:7523"


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "PROBLEM"]
    text: str


def _versions() -> Iterator[Finding]:
    from sqlite3 import sqlite_version

    kind = "stand-alone" if getattr(sys, "frozen", False) else "installed with Python"
    yield Finding("ok", f"Tableside {version('tableside')}, {kind}")
    yield Finding("ok", f"Python {platform.python_version()} on {platform.platform()}")
    yield Finding("ok", f"SQLite {sqlite_version}")
    for library in LIBRARIES:
        try:
            yield Finding("ok", f"{library} {version(library)}")
        except PackageNotFoundError:
            yield Finding("PROBLEM", f"{library} is not installed. Install Tableside again.")


def _display() -> Iterator[Finding]:
    if why := display.why_no_window():
        # Having no desktop is no fault: this may be a remote shell.
        verdict: Literal["note", "PROBLEM"] = "note" if why == display.NO_DISPLAY else "PROBLEM"
        yield Finding(verdict, f"No window can open, because {why}")
    elif sys.platform == "linux":
        yield _window_system(next(one for one in display.platforms() if not display.why_not(one)))
    if not display.missing_libraries(display.FOR_QT):
        import_module("tableside.ui.app")
        yield Finding("ok", "Qt loads.")


def _window_system(name: str) -> Finding:
    if name == "xcb":
        return Finding("ok", f"X11 answers at {os.environ['DISPLAY']}.")
    if name.startswith("wayland"):
        return Finding("ok", "Wayland answers.")
    return Finding("note", f"QT_QPA_PLATFORM is “{name}”. Unset it if no window appears.")


def _data_folder() -> Iterator[Finding]:
    folder = data_dir()
    campaigns = folder / "campaigns"
    nearest = next(one for one in (campaigns, *campaigns.parents) if os.path.lexists(one))
    try:
        with tempfile.TemporaryFile(dir=nearest):
            count = len(list(campaigns.glob(f"*{SUFFIX}")))
    except OSError as error:
        elsewhere = ", or set XDG_DATA_HOME to another" if sys.platform == "linux" else ""
        cause = f"Nothing can be saved in {nearest}: {cause_of(error)}."
        yield Finding("PROBLEM", f"{cause}\nMake it a folder that you may write to{elsewhere}.")
        return
    yield Finding("ok", f"{folder} holds {counted(count, 'campaign')}.")
    free = shutil.disk_usage(nearest).free // 10**6
    if free < LEAST_FREE_MB:
        yield Finding("PROBLEM", f"Only {free} MB are free. Make room, or moves may be refused.")
    else:
        yield Finding("ok", f"{free:,} MB are free.")


def _cameras() -> Iterator[Finding]:
    from tableside.dice.camera.capture.backends import lacks
    from tableside.dice.camera.capture.webcams import find_webcams
    from tableside.dice.camera.nets.models import load_net
    from tableside.dice.camera.reader import Reader

    for is_problem, text in lacks():
        yield Finding("PROBLEM" if is_problem else "note", text)
    webcams = find_webcams()
    for webcam in webcams:
        if _forbidden(webcam.socket):
            cure = "Run “sudo usermod -aG video $USER”, then log out and in again."
            yield Finding("PROBLEM", f"You have no permission to use {webcam.name}.\n{cure}")
        else:
            yield Finding("ok", webcam.name)
    if not webcams:
        yield Finding("note", "No webcam. Plug one in, use a phone, or type the dice.")
    Reader()
    load_net("recogniser", None)  # which a reader leaves until it is in doubt
    yield Finding("ok", "The dice reader loads.")


def _ports() -> Iterator[Finding]:
    from tableside.dice.tray.ports import find_ports, how_to_get_permission

    ports = find_ports()
    for port in ports:
        if port.usb_id and _forbidden(port.address):
            cure = how_to_get_permission(port.address)
            yield Finding("PROBLEM", f"You have no permission to use {port.label}.\n{cure}")
        else:
            yield Finding("ok", port.label)
    with_a_port = [port.usb_id for port in ports if port.usb_id]
    if _usb_ids().count(CH340) > with_a_port.count(CH340):
        yield Finding(
            "PROBLEM",
            "A CH340 board is plugged in but has no port. The braille service brltty takes these.\n"
            "If nobody here uses a braille display: sudo apt remove brltty, and plug it in again.",
        )
    elif not with_a_port:
        yield Finding("note", "No USB port. A tray needs a cable for data, not only for power.")


def _forbidden(device: str) -> bool:
    return device.startswith("/dev/") and not os.access(device, os.R_OK | os.W_OK)


def _usb_ids() -> list[str]:
    """Of all that is plugged in, with or without a driver. Only Linux tells."""
    return [
        f"{vendor.read_text().strip()}:{vendor.with_name('idProduct').read_text().strip()}"
        for vendor in USB_DEVICES.glob("*/idVendor")
    ]


def _art() -> Iterator[Finding]:
    from tableside.art import backdrops, emblems

    emblems.svg(emblems.guess("Troll"))
    backdrops.svg(backdrops.guess("Forest"))
    yield Finding("ok", "The emblems and backdrops load.")
    import_module("miniaudio")
    yield Finding("ok", "The sound player loads.")


CHECKS = {
    "Versions": _versions,
    "Display": _display,
    "Data folder": _data_folder,
    "Art": _art,
    "Cameras": _cameras,
    "Serial ports": _ports,
}


def _findings(check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except Exception as error:  # a broken install can raise anything, and the rest must still run
        cause = f"{type(error).__name__}: {str(error).strip()}"
        yield Finding("PROBLEM", f"{cause}\nA part may be missing. Install Tableside again.")


def run() -> int:
    """The exit status is 1 if there is a problem. A note is not one."""
    lines, problems = [], 0
    for title, check in CHECKS.items():
        lines.append(title)
        for finding in _findings(check):
            problems += finding.verdict == "PROBLEM"
            lines.append(f"  {finding.verdict:9}{textwrap.indent(finding.text, ' ' * 11).lstrip()}")
    found = counted(problems, "problem") if problems else "No problems"
    lines.append(f"\n{found} found.\n")
    return write_out("\n".join(lines).encode(errors="surrogateescape")) or int(problems > 0)
