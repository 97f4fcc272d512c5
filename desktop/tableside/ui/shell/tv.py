"""A second window for the TV: the table, without the controls or the GM's secrets."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QScreen
from PySide6.QtWidgets import QWidget

from tableside.play.client import Client
from tableside.play.controller import Controller
from tableside.play.roles import TABLE
from tableside.ui.canvas.canvas import Canvas
from tableside.ui.canvas.piece import Pieces, inert, without_editor
from tableside.ui.canvas.pieces import caps
from tableside.ui.canvas.pieces.headline import headline
from tableside.ui.canvas.theme import HOUSE_STYLE
from tableside.ui.prompts.bodies import body_of
from tableside.ui.screens.pause import pause_pieces
from tableside.ui.settings import Preferences
from tableside.ui.shell.navigator import Navigator
from tableside.ui.table.controls import Controls
from tableside.ui.table.layout import table_pieces
from tableside.ui.table.motion import Motion
from tableside.ui.table.recent import offer_words
from tableside.ui.table.scenery import look_of


class Tv(Canvas):
    """When its screen is unplugged it hides, and it comes back with the screen."""

    dismissed = Signal()

    def __init__(
        self,
        screen: QScreen,
        window: QWidget,
        navigator: Navigator,
        preferences: Preferences,
        wants_motion: Callable[[], bool],
    ) -> None:
        super().__init__()
        self.motion = Motion(wants_motion)
        self._window, self._navigator, self._preferences = window, navigator, preferences
        self._is_due = False
        self._watching: tuple[Controller, Client] | None = None
        self._screen_name = screen.name()
        self.setWindowTitle("Tableside TV")
        self.setAccessibleName("The table, for the TV")
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.changed.connect(self.refresh)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self.screen_added)
        app.screenRemoved.connect(self.screen_removed)
        self._show_on(screen)

    def _show_on(self, screen: QScreen) -> None:
        self.setScreen(screen)
        if screen is self._window.screen():  # to be dragged across, or shared in a call
            self.resize(960, 540)
            self.showNormal()
        else:
            self.setCursor(Qt.CursorShape.BlankCursor)
            self.setGeometry(screen.geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)  # showFullScreen takes the focus
            self.show()

    def screen_removed(self, screen: QScreen) -> None:
        if screen.name() == self._screen_name:
            self.hide()
            self._navigator.tell(
                "The TV is gone. Its window comes back when it is plugged in again."
            )
        elif len(QGuiApplication.screens()) < 2:  # it may be the TV, or be mirrored to it
            self.dismissed.emit()
            self._navigator.tell("One screen is left, so the TV window has closed.")

    def screen_added(self, screen: QScreen) -> None:
        if self.isHidden() and screen.name() == self._screen_name:
            self._show_on(screen)
            self._navigator.refresh()

    def client(self) -> Client | None:
        if not (controller := self._navigator.controller):
            self._watching = None
        elif not self._watching or self._watching[0] is not controller:
            self._watching = controller, Client(controller, TABLE, lambda _: None)
        return self._watching[1] if self._watching else None

    def refresh_next(self) -> None:
        """Once the main window is painted, so that a TV holds up no key. Qt queues painting at
        this same priority."""
        if not self._is_due:
            self._is_due = True
            last = Qt.EventPriority.LowEventPriority.value
            QGuiApplication.postEvent(self, QEvent(QEvent.Type.User), last)

    def customEvent(self, _: QEvent) -> None:
        self._is_due = False
        self.refresh()

    def refresh(self) -> None:
        client, settings = self.client(), self._preferences.now
        theme, scenery = look_of(
            client, light=settings.light, at_table=not self._navigator.pause, on_tv=True
        )
        self.restyle(theme, settings.text_size / 100, scenery)
        room = self.room
        if shown := self._navigator.screens[-1].for_tv(room):
            pieces: Pieces = shown
        elif not client:
            name = room.centred(room.w, 150)
            pieces = [headline("Tableside", name, HOUSE_STYLE.lettering, 130, "gold", "centre")]
        elif pause := self._navigator.pause:
            box = room.inset(room.w * 0.08, 36).cut_bottom(caps.HEIGHT, 24)[1]
            pieces, _ = pause_pieces(client.snapshot(), box, pause.page)
        else:
            now, controls = client.snapshot(), Controls(on_tv=True)
            if now.offer:
                controls.notice = offer_words(now.offer), "gold"
            pieces = table_pieces(
                now, body_of(now, client.sight.picture, None), room, self.motion, controls
            )
        self.show_pieces(without_editor(inert(pieces)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Some desktops give it the keyboard regardless; that still types at the controls."""
        QGuiApplication.sendEvent(self._window.focusWidget() or self._window, event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.keyPressEvent(event)

    def closeEvent(self, _: QCloseEvent) -> None:
        self.dismissed.emit()
