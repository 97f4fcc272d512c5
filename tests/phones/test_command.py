"""`tableside phone`, as a script would run it."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import cv2
import numpy as np
import pytest

from tableside.commands.phone import _as_text
from tableside.dice.device import Die, Throw
from tests.dice.camera.films import Film
from tests.lengths import first_is_quick
from tests.phones.rig import Handset

COMMAND = [sys.executable, "-m", "tableside", "phone"]
UNHURRIED = [sys.executable, "-m", "tests.phones.unhurried", "phone"]


@contextmanager
def listening(*arguments, command=COMMAND):
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    command = [*command, "--listen", "127.0.0.1:0", *arguments]
    with subprocess.Popen(command, env=env, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_it_prints_its_address_and_then_each_throw_at_once():
    frames = [cv2.imencode(".jpg", f)[1].tobytes() for f in Film().wait(1).throw(3, 5).frames]
    with listening("--json", command=UNHURRIED) as process:
        url = json.loads(process.stdout.readline())["url"]
        assert url.startswith("https://127.0.0.1:")
        with closing((phone := Handset(url)).connection):
            assert phone.status("/") == 403
            phone.join()
            for frame in frames + frames[-7:] * 6:
                assert phone.json("frame", frame)["watching"]
            line = {"faces": [3, 5], "sides": [6, 6], "sure": True}
            assert json.loads(process.stdout.readline()) == line
            while not (seen := phone.json("frame", frames[-1])["throw"]):
                time.sleep(0.05)
        assert seen["faces"] == [3, 5]
        if sys.platform != "win32":
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
            assert process.stdout.read() == ""
            assert "Traceback" not in process.stderr.read()


def test_without_json_a_numbered_die_has_its_type():
    assert _as_text(Throw((Die(17, 20), Die(3)), "camera")) == "17 (D20) 3"


def test_the_code_in_the_terminal_can_be_scanned():
    with listening() as process:
        lines = []
        while not (line := process.stdout.readline().strip("\n")).startswith("https"):
            lines.append(line)
    rows = [[sign in lit for sign in line] for line in lines for lit in ("█▀", "█▄")]
    picture = np.pad(np.kron(rows, np.full((8, 8), 255)), 32).astype(np.uint8)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == line


@pytest.mark.parametrize("address", first_is_quick("kitchen", "127.0.0.1:70000"))
def test_a_faulty_address_is_named(address):
    result = subprocess.run([*COMMAND, "--listen", address], capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"“{address}” is not an address to listen on.")
