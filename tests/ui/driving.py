"""Using the real window as a player does: by key events, clicks and what is on the screen."""

import os

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from tableside.campaign.file.campaign import Campaign
from tableside.campaign.file.places import free_path
from tableside.rules.engine import reducer
from tableside.rules.engine.secrecy import as_seen
from tableside.ui.canvas.stand_ins import StandIns
from tableside.ui.shell.window import Window

os.environ["TABLESIDE_LISTEN"] = "127.0.0.1:0"  # even random keys must not open a port to the Wi-Fi

ALIASES = {"Enter": "Return", "PageDown": "PgDown", "PageUp": "PgUp", "Delete": "Del"}


class Driver:
    def __init__(self, qtbot=None, size=(1920, 1080)):
        self.qtbot, self.size = qtbot, size
        self.launch()

    def launch(self):
        self.window = Window()
        self.window.appear()
        self.resize(*self.size)
        return self

    def resize(self, width, height):
        self.size = width, height
        self.window.showNormal()
        self.window.resize(width, height)
        self.window.activateWindow()
        return self.settle()

    def quit(self):
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        """Quit, and start again at the start screen."""
        self.quit()
        return self.launch()

    def demo(self, game="risktaker"):
        self.window.opening.open_demo(game, None)
        return self.settle()

    def seat(self, game, table):
        """Open a new campaign at `table`."""
        self.window.seat(Campaign.create(free_path(table.name), game, table))
        return self.settle()

    def seat_state(self, game, state):
        """Open a new campaign at a state with steps pending."""
        self.seat(game, state.table)
        for step in [step for action in state.actions for step in reversed(action.steps)]:
            self.play(reducer.Begin(step=step))
        self.window.refresh()
        return self.settle()

    def play(self, move):
        """Without a key, and without drawing."""
        return self.client.send(move, self.client.question)

    @property
    def client(self):
        return self.window.navigator.client

    @property
    def controller(self):
        return self.window.navigator.controller

    @property
    def draft(self):
        return self.controller.draft

    @property
    def campaign(self):
        return self.controller and self.controller.campaign

    @property
    def table(self):
        return self.campaign.table

    @property
    def prompt(self):
        return as_seen(self.campaign.prompt, "gm")

    @property
    def refusal(self):
        return self.client.refusal

    @property
    def said(self):
        """Everything that a screen reader would find in the window, a line each."""
        return said_in(self.window)

    def settle(self):
        QApplication.processEvents()
        let_the_tv_follow()
        return self

    def wait_until(self, done, seconds=30):
        self.qtbot.waitUntil(done, timeout=seconds * 1000)
        return self

    @property
    def focus(self):
        return QApplication.activePopupWidget() or self.window.focusWidget() or self.window

    def keys(self, *keys):
        """Each is `3`, `S`, `+`, `Enter`, `Ctrl+Shift+Z`, `Pad/`…; a run of digits is pressed
        one by one."""
        for key in keys:
            for one in key if key.isdigit() else [key]:
                self._press(one)
        return self

    def _press(self, key):
        pad = key.startswith("Pad")
        key = key.removeprefix("Pad")
        head, _, last = key.rpartition("+") if key[-1] != "+" else (key[:-2], "", "+")
        combined = QKeySequence("+".join(filter(None, (head, ALIASES.get(last, last)))))[0]
        held = combined.keyboardModifiers()
        QTest.keyClick(self.focus, combined.key(), held | Qt.KeypadModifier if pad else held)
        self.settle()

    def type(self, text):
        """Text in any script, into whatever has the keyboard."""
        for letter in text:
            code = ord(letter.upper()) if letter.isascii() else Qt.Key_unknown
            QApplication.sendEvent(
                self.focus, QKeyEvent(QEvent.KeyPress, code, Qt.NoModifier, letter)
            )
        return self.settle()

    def command(self, words):
        """Through the palette: the first command that has these words."""
        return self.keys("Ctrl+K").type(words).keys("Enter")

    def pick(self, *labels):
        """By digit, turning pages as needed: the options whose labels start so."""
        for label in labels:
            draft = self.draft
            for _ in range(draft.pages):
                found = [d for d, o in draft.shown().items() if o.label.startswith(label)]
                if found:
                    break
                self.keys("PageDown")
            assert found, f"no {label!r} in {[o.label for o in self.prompt.options]}"
            self.keys(found[0])
        return self

    def buttons(self):
        return shown_in(self.window, QAbstractButton)

    def click(self, *names):
        """The controls whose accessible names start so, or else hold these words. The click goes
        to whatever is really on top at that place."""
        for name in names:
            named = [(b.accessibleName() or b.text(), b) for b in self.buttons()]
            found = [b for said, b in named if said.startswith(name)]
            found = found or [b for said, b in named if name in said]
            assert found, f"no {name!r} among {[said for said, _ in named]}"
            self.click_at(found[0].mapTo(self.window, found[0].rect().center()))
        return self

    def click_at(self, point):
        QTest.mouseClick(self.window.windowHandle(), Qt.LeftButton, pos=point)
        return self.settle()

    def shot(self, path):
        assert self.window.grab().save(str(path))
        return self


def let_the_tv_follow():
    QApplication.sendPostedEvents(None, QEvent.Type.User)


def shown_in(window, kind):
    """The widgets that a screen reader finds, once the stand-ins have caught up."""
    let_the_tv_follow()
    for stand_ins in window.findChildren(StandIns):
        stand_ins.catch_up()
    return [widget for widget in window.findChildren(kind) if widget.isVisible()]


def said_in(window):
    lines = (
        widget.accessibleName() or (widget.text() if isinstance(widget, QLabel) else "")
        for widget in shown_in(window, QWidget)
    )
    return "\n".join(filter(None, lines))
