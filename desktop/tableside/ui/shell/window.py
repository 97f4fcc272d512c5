"""The window: it joins the parts together, and draws whatever is up after every change."""

import time

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from tableside.campaign.file.campaign import Campaign
from tableside.dice.device import Report, Status, Throw
from tableside.play.controller import Controller
from tableside.play.keyboard import Keyboard
from tableside.play.keys import Key
from tableside.rules.engine.prompt import Roll
from tableside.rules.engine.words import listed
from tableside.ui.actions import MUTE, PAUSE, PEEK, action_for
from tableside.ui.canvas.canvas import Canvas
from tableside.ui.canvas.keys import key_of
from tableside.ui.devices.device_bridge import DeviceBridge
from tableside.ui.screens.page import PageContext
from tableside.ui.screens.start import Start
from tableside.ui.screens.table import TableScreen
from tableside.ui.settings import Preferences
from tableside.ui.shell.awake import Awake
from tableside.ui.shell.displays import Displays
from tableside.ui.shell.handlers import Handlers
from tableside.ui.shell.heap import Sweeper, give_back
from tableside.ui.shell.navigator import Navigator
from tableside.ui.shell.onlookers import Onlookers
from tableside.ui.shell.opening import Opening
from tableside.ui.shell.peek import Peek
from tableside.ui.shell.phone_switch import PhoneSwitch
from tableside.ui.shell.screen_reader import ScreenReader
from tableside.ui.shell.table_sounds import TableSounds

OVER_PAGES = (PAUSE, "F8", "Pause", "F11", MUTE, "Ctrl+Q")
"""These work on a page too, whichever of its widgets has the keyboard."""


def _take_a_copy(drop: QDropEvent) -> None:
    """If a move were accepted, the file manager would delete the original."""
    drop.setDropAction(Qt.DropAction.CopyAction)
    drop.accept()


class Window(QWidget):
    _appeared = False

    def __init__(self) -> None:
        super().__init__()
        self.clock = time.monotonic
        self.preferences, self.navigator = Preferences(), Navigator(self.refresh)
        self.canvas, self.screen_reader = Canvas(self), ScreenReader(self)
        self.displays = Displays(self, self.canvas, self.navigator, self.preferences)
        self.bridge = DeviceBridge(self, self.preferences, self._open_request)
        self.opening = Opening(self, self.navigator, self.preferences, self.seat, self.appear)
        self.sounds = TableSounds(self.preferences, self._note)
        navigator, say = self.navigator, self.screen_reader.say
        context = PageContext(
            self, self.canvas, say, navigator.push, navigator.close_page, self.refresh
        )
        self.phones = PhoneSwitch(self, navigator, self.bridge, self.opening.not_saved)
        self.peek = Peek(self, self.refresh)
        self._onlookers = Onlookers(navigator, self.displays, self.peek, self.canvas)
        self.do = Handlers(
            navigator,
            self.preferences,
            self.displays,
            self.bridge,
            self.opening,
            context,
            self.sounds,
            self.phones,
            self.peek,
        ).do
        navigator.start_at(Start(self.preferences.now.recent, self.do), None, None)
        self._awake: Awake | None = None
        self._trouble = ""
        self._session: int | None = None
        self._sweeper = Sweeper(self)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.refresh)
        self.bridge.thrown.connect(self._thrown)
        self.bridge.reported.connect(self._reported)
        self.bridge.changed.connect(self.refresh)
        self.canvas.setAccessibleName("The table")
        self.canvas.pressed.connect(self.press)
        self.canvas.changed.connect(self.refresh)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._watch_keys)
        self.setWindowTitle("Tableside")
        self.setAcceptDrops(True)
        self.setMinimumSize(800, 450)
        self.setGeometry(self.screen().availableGeometry())

    def appear(self) -> None:
        """Show the window; whatever is slow waits until it has been painted."""
        if self._appeared:
            return
        self._appeared = True
        self.displays.restyle()
        self.displays.show_window()
        self.canvas.take_focus()
        QTimer.singleShot(50, self, self._resume_device)

    def refresh(self) -> None:
        navigator, tv = self.navigator, self.displays.tv
        navigator.go_back_if_done()
        if navigator.controller:
            navigator.controller.device = self.bridge.state
        self.phones.follow()
        self._follow_timers()
        self._follow_session()
        with self._onlookers.redrawing():
            self._draw()
        if tv:
            tv.refresh_next()
        self.sounds.follow(navigator.client)
        self._sweeper.put_off()
        roll = navigator.controller and navigator.controller.campaign.prompt
        self.bridge.expect(*((roll.wanted, roll.sides) if isinstance(roll, Roll) else (0, 0)))
        tick = navigator.controller.timers.next_tick if navigator.controller else None
        if seconds := min(filter(None, (navigator.screens[-1].next_change, tick)), default=None):
            self._timer.start(int(seconds * 1000) + 1)

    def _draw(self) -> None:
        navigator = self.navigator
        self.displays.restyle()
        if page := navigator.page:
            page.follow()
            page.setGeometry(self.rect())
            page.setVisible(navigator.page_is_up)
        self.canvas.setVisible(not navigator.page_is_up)
        if not navigator.page_is_up:
            top, pieces = navigator.screens[-1], navigator.pieces(self.canvas.room)
            self.canvas.show_pieces(pieces)
            self.screen_reader.follow(top.headline(pieces), pieces)

    def _follow_timers(self) -> None:
        if controller := self.navigator.controller:
            controller.timers.pause(self.navigator.pause is not None)
            if ended := controller.timers.just_ended():
                controller.notice = f"Time is up: {listed(ended)}."
                self.sounds.ring()

    def _follow_session(self) -> None:
        """Or after a crash the start screen would say that a campaign had not begun."""
        controller = self.navigator.controller
        if controller and controller.campaign.table.session != self._session:
            self._session = controller.campaign.table.session
            QTimer.singleShot(300, self, self._settle_in)

    def _note(self, text: str) -> None:
        """On the table, if that is what is up. It is not worth a message elsewhere."""
        if self.navigator.controller and self.navigator.at_table:
            self.navigator.tell(text)

    # Keys

    def press(self, key: Key) -> None:
        if key == PEEK and self.navigator.client:
            self.peek.begin(by_key=True)
        elif not (self._onlookers.is_rest_of_words(key) or self.navigator.screens[-1].press(key)):
            self._act(key)
        self.refresh()

    def _act(self, key: Key) -> None:
        if (action := action_for(key)) and (self.navigator.client or not action.in_play):
            self.do(action.id)

    def _watch_keys(self, _: QWidget | None, focus: QWidget | None) -> None:
        if focus and self.navigator.page and self.navigator.page.isAncestorOf(focus):
            focus.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if isinstance(event, QKeyEvent) and pressed and (key := key_of(event)) in OVER_PAGES:
            self._act(key)
            return True
        return False

    # The campaign

    def seat(self, campaign: Campaign | None) -> None:
        """Play this campaign, in place of any other."""
        self.navigator.drop_page()
        for screen in self.navigator.screens:
            screen.closing()
        if leaving := self.navigator.controller:
            self.opening.remember(leaving.campaign)
            leaving.close()
            give_back()
        if campaign:
            controller = Controller(campaign, lambda: self.clock())
            client = Keyboard(controller, self._onlookers.role, self.opening.not_saved)
            table = TableScreen(client, self.do, self.displays.wants_motion)
            self.navigator.start_at(table, controller, client)
            # Qt takes [*] in a title for a placeholder, unless it is doubled.
            self.setWindowTitle(f"{campaign.table.name.replace('[*]', '[*][*]')} – Tableside")
            self._session = None
        else:
            self.navigator.start_at(Start(self.preferences.now.recent, self.do), None, None)
            self.setWindowTitle("Tableside")
            if self._awake:
                self._awake.stop()
            self._awake = None
        self.refresh()

    def _settle_in(self) -> None:
        if controller := self.navigator.controller:
            self.opening.remember(controller.campaign)
            self._awake = self._awake or Awake()

    # The dice device

    def _resume_device(self) -> None:
        if trouble := self.bridge.resume():
            self.navigator.tell(trouble)

    def _open_request(self) -> int:
        """Dice thrown while the table is covered answer nothing."""
        controller = self.navigator.controller
        return controller.intake.request if controller and self.navigator.at_table else 0

    def _thrown(self, throw: Throw, request: int) -> None:
        if client := self.navigator.client:
            client.thrown(throw, request, out_of_sight=not self.navigator.at_table)

    def _reported(self, report: Report) -> None:
        if isinstance(report, Status) and (controller := self.navigator.controller):
            if report.state == "trouble":
                controller.notice = self._trouble = report.message
            elif controller.notice == self._trouble:
                controller.notice = ""

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data, navigator = event.mimeData(), self.navigator
        if (
            navigator.client
            and not (navigator.page or navigator.is_waiting)
            and (data.hasUrls() or data.hasImage())
        ):
            _take_a_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _take_a_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _take_a_copy(event)
        self.activateWindow()
        x, y = (event.position() / self.canvas.scale).toTuple()
        faces = (p.face for p in self.canvas.pieces if p.face and p.box.holds(x, y))
        self.do("drop_picture", event.mimeData(), next((f.path for f in faces if f.path), ()))
        self.refresh()

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.canvas.setGeometry(self.rect())
        if page := self.navigator.page:
            page.setGeometry(self.rect())
            page.restyle()

    def closeEvent(self, _: QCloseEvent) -> None:
        self.peek.end()
        self.bridge.start(None)
        self.phones.turn_off()
        self.sounds.player.hush()
        self.seat(None)
        self.displays.use_tv(None)
        self._timer.stop()
