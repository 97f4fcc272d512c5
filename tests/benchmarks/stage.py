"""A real X server and a throwaway data folder, for measuring the real window."""

import os
import subprocess
import sys
import tempfile
import traceback
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from unittest import mock


@contextmanager
def x_server(*, watched=False, screens=1):
    """Sets the environment, for this process and its children. If it is `watched`, the screen is
    in the file that this gives."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{1920 * screens}x1080x24"]
        command += ["-noreset", "-nolisten", "tcp", *["-fbdir", folder] * watched]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
            display = f":{xvfb.stdout.readline().decode().strip()}"
            env = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "XDG_DATA_HOME": folder}
            # Launches run from compiled bytecode, as an installed copy does.
            env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
            try:
                with mock.patch.dict(os.environ, env):
                    yield Path(folder, "Xvfb_screen0")
            finally:
                xvfb.terminate()


@contextmanager
def real_window(*, screens=1):
    """A driver of the window in this process, and a list of the exceptions that it meets."""
    from PySide6.QtWidgets import QApplication

    from tableside.commands.app import warm_up
    from tableside.ui.app import ARGUMENTS
    from tableside.ui.shell.heap import share_one_heap
    from tests.ui.driving import Driver

    share_one_heap()
    faults = []

    def caught(_, error, __):
        faults.append(error)
        traceback.print_exception(error)

    with x_server(screens=screens), mock.patch.object(sys, "excepthook", caught):
        qt = QApplication(ARGUMENTS)
        app = Driver()
        warm_up()
        import_module("icepool")  # waits for it, as a player would have
        try:
            yield app, faults
        finally:
            app.quit()
            qt.shutdown()


def run_for(seconds):
    from PySide6.QtCore import QEventLoop, QTimer

    QTimer.singleShot(round(seconds * 1000), (loop := QEventLoop()).quit)
    loop.exec()


def report(what, figure, most, unit):
    """Prints a figure beside its target, and gives whether it missed."""
    missed = figure > most
    print(f"{what}: {figure:.3g} {unit} (target {most} {unit}){' MISSED' * missed}", flush=True)
    return missed
