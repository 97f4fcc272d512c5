import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from types import SimpleNamespace

import cv2
import pytest

from tableside.cli import main
from tableside.commands import doctor
from tableside.dice.camera.capture import backends, webcams
from tableside.dice.camera.capture.webcams import Webcam
from tableside.dice.tray import ports
from tableside.dice.tray.ports import Port
from tests.campaign.campaigns import demo, tableside

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the devices here are Linux's")

TRAY = Port(address="/dev/ttyUSB0", name="CH340 USB serial", usb_id="1a86:7523")
WEBCAM = Webcam("Desk Cam", "/dev/video0", 0)


@pytest.fixture
def computer(no_desktop, monkeypatch, tmp_path, capsys):
    """One with nothing plugged in, until a test says otherwise."""

    def examine():
        return main(["doctor"]), capsys.readouterr().out

    def plug_in_usb(usb_id):
        (device := tmp_path / "1-1").mkdir()
        for name, number in zip(("idVendor", "idProduct"), usb_id.split(":"), strict=True):
            (device / name).write_text(f"{number}\n")

    this = SimpleNamespace(ports=[], webcams=[], forbidden=set())
    this.examine, this.plug_in_usb = examine, plug_in_usb
    monkeypatch.setattr(ports, "find_ports", lambda: this.ports)
    monkeypatch.setattr(webcams, "find_webcams", lambda: this.webcams)
    monkeypatch.setattr(doctor, "USB_DEVICES", tmp_path)
    monkeypatch.setattr(os, "access", lambda path, *_, **__: path not in this.forbidden)
    return this


def test_a_computer_with_no_display_and_no_devices_is_healthy(computer, data_home):
    status, said = computer.examine()
    assert status == 0
    titles = [line for line in said.splitlines() if line[:1].isalpha()]
    assert titles == [*doctor.CHECKS, "No problems found."]
    assert f"Tableside {version('tableside')}" in said
    assert f"PySide6-Essentials {version('PySide6-Essentials')}" in said
    assert "note     No window can open, because there is no display" in said
    assert f"ok       {data_home} holds 0 campaigns." in said
    assert "note     No webcam." in said
    assert "note     No USB port." in said
    assert list(data_home.parent.iterdir()) == []


def test_a_display_is_found_and_then_missed(computer, x11):
    assert f"ok       X11 answers at {os.environ['DISPLAY']}." in computer.examine()[1]
    x11.terminate()
    x11.wait()
    status, said = computer.examine()
    assert status == 1
    assert "does not answer. Check DISPLAY." in said


def test_a_setting_that_hides_the_window_is_pointed_out(computer, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert "note     QT_QPA_PLATFORM is “offscreen”. Unset it" in computer.examine()[1]


def test_a_missing_library_gets_its_cure_and_the_rest_is_still_checked(no_desktop, spoil):
    spoil("libEGL.so.1")
    done = tableside("doctor")
    assert (done.returncode, done.stderr) == (1, "")
    assert "missing: libEGL.so.1.\n           On Debian or Ubuntu: sudo apt install" in done.stdout
    assert "The dice reader loads." in done.stdout


def test_a_broken_part_is_named_and_the_rest_is_still_checked(no_desktop, tmp_path, monkeypatch):
    (tmp_path / "cv2.py").write_text("raise ImportError('half of OpenCV is gone')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    done = tableside("doctor")
    assert (done.returncode, done.stderr) == (1, "")
    assert "PROBLEM  ImportError: half of OpenCV is gone" in done.stdout
    assert "Install Tableside again.\nSerial ports" in done.stdout


def test_campaigns_are_counted_and_left_alone(computer, data_home):
    demo(data_home / "campaigns" / "Evening.tableside").close()
    before = {path: path.is_file() and path.read_bytes() for path in data_home.rglob("*")}
    assert "holds 1 campaign." in computer.examine()[1]
    assert {path: path.is_file() and path.read_bytes() for path in data_home.rglob("*")} == before


def test_a_data_folder_that_cannot_be_made_is_a_problem(computer, data_home):
    data_home.write_text("in the way")
    status, said = computer.examine()
    assert status == 1
    assert f"Nothing can be saved in {data_home}: not a directory." in said
    assert said.endswith("\n1 problem found.\n")


def test_a_nearly_full_disk_is_a_problem(computer, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=7_500_000))
    assert "PROBLEM  Only 7 MB are free." in computer.examine()[1]


def test_devices_are_listed(computer):
    computer.ports, computer.webcams = [TRAY], [WEBCAM]
    computer.plug_in_usb(TRAY.usb_id)
    status, said = computer.examine()
    assert status == 0
    assert "Cameras\n  ok       Desk Cam\n" in said
    assert "Serial ports\n  ok       CH340 USB serial on /dev/ttyUSB0\n\n" in said


def test_a_forbidden_device_gets_its_group_unless_it_is_built_in(computer):
    computer.ports, computer.webcams = [TRAY, Port(address="/dev/ttyS0")], [WEBCAM]
    computer.forbidden = {TRAY.address, "/dev/ttyS0", WEBCAM.socket}
    status, said = computer.examine()
    assert status == 1
    assert "use Desk Cam.\n           Run “sudo usermod -aG video $USER”" in said
    assert "on /dev/ttyUSB0.\n           Run “sudo usermod -aG dialout $USER”" in said
    assert said.endswith("\n2 problems found.\n")


@pytest.mark.parametrize(("usb_id", "blamed"), [("1a86:7523", True), ("046d:c077", False)])
def test_a_board_with_no_port_is_blamed_on_brltty(computer, usb_id, blamed):
    computer.plug_in_usb(usb_id)
    status, said = computer.examine()
    assert (status, "sudo apt remove brltty" in said) == (blamed, blamed)


WATCHED = """
import sys
from serial.tools import list_ports, list_ports_common
from tableside.cli import main

board = list_ports_common.ListPortInfo(sys.argv[1])
board.vid, board.pid = 0x2341, 0x43
list_ports.comports = lambda: [board]
sys.addaudithook(lambda event, args: event == "open" and print(args[0], file=sys.stderr))
main(["doctor"])
"""


def test_no_port_is_opened(no_desktop):
    ours, theirs = os.openpty()
    with os.fdopen(ours), os.fdopen(theirs):
        port = os.ttyname(theirs)
        command = [sys.executable, "-c", WATCHED, port]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert f"ok       Arduino on {port}" in done.stdout
    opened = done.stderr.splitlines()
    assert any(path.endswith(".onnx.gz") for path in opened), "the watch itself works"
    assert port not in opened


def test_an_opencv_without_media_foundation_is_a_problem_on_windows(computer, monkeypatch):
    monkeypatch.setattr(backends, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(backends, "has", lambda backend: backend != cv2.CAP_MSMF)
    status, said = computer.examine()
    assert status == 1
    assert "PROBLEM  This build of OpenCV has no Media Foundation" in said


def test_an_opencv_without_ffmpeg_is_a_note(computer, monkeypatch):
    monkeypatch.setattr(backends, "has", lambda backend: backend != cv2.CAP_FFMPEG)
    status, said = computer.examine()
    assert status == 0
    assert "note     This build of OpenCV has no FFmpeg" in said


def test_a_library_that_is_not_installed_is_named(computer, monkeypatch):
    monkeypatch.setattr(doctor, "LIBRARIES", ("opencv-python", "numpy"))
    assert "PROBLEM  opencv-python is not installed." in computer.examine()[1]
