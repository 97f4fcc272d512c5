"""Starting the application."""

import signal
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from tableside.campaign.file.places import SUFFIX
from tableside.ui.canvas import lettering
from tableside.ui.shell import faults
from tableside.ui.shell.heap import share_one_heap
from tableside.ui.shell.opening import Opening
from tableside.ui.shell.window import Window

ARGUMENTS = ["tableside", "-style", "Fusion"]
"""`setStyle` would have PySide build all of QStyle's enums before the first paint."""


class Application(QApplication):
    window: Window | None = None

    def event(self, event: QEvent) -> bool:
        """macOS hands over a campaign from the Finder as an event, not as an argument. It
        does the same with words of the command line, such as the path of Python's script."""
        if isinstance(event, QFileOpenEvent) and self.window:
            if (path := Path(event.file())).suffix.lower() == SUFFIX:
                self.window.opening.open_file(path)
            return True
        return super().event(event)


def run(begin: Callable[[Opening], object], painted: Callable[[], object]) -> int:
    """`begin` opens whatever the command line asked for; `painted` follows the first paint."""
    share_one_heap()
    faults.start_log()
    app = Application(ARGUMENTS)
    app.setApplicationName("Tableside")
    app.setDesktopFileName("tableside")
    app.setFont(lettering.family())
    app.setWindowIcon(QIcon(str(files("tableside_data") / "icon.svg")))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every answer is saved already
    window = app.window = Window()
    faults.catch_faults(window)
    begin(window.opening)
    window.appear()
    QTimer.singleShot(150, window, painted)
    return app.exec() if window.isVisible() else 0  # it may have been closed while it waited
