"""The phones while they are on. Whatever they ask crosses here to the window's thread."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from tableside.campaign.errors import CannotSave
from tableside.dice.device import Device
from tableside.phones.addresses import Address, alternatives, likeliest
from tableside.phones.host import Host
from tableside.phones.pairing import Pairings
from tableside.phones.server import Server
from tableside.ui.devices.device_bridge import DeviceBridge
from tableside.ui.screens.pause import Pause
from tableside.ui.shell.navigator import Navigator

LOOK_MILLIS = 1000
NEWS_MILLIS = 16
"""The pages are told once the window has been painted, so that they hold up no key."""


class Running(QObject):
    """Making it raises `CannotListen`."""

    _crossed = Signal(object)

    def __init__(
        self,
        parent: QObject,
        navigator: Navigator,
        bridge: DeviceBridge,
        not_saved: Callable[[CannotSave], object],
        address: str,
    ) -> None:
        super().__init__()
        self._navigator, self._bridge, self._not_saved = navigator, bridge, not_saved
        self._crossed.connect(self._run, Qt.ConnectionType.QueuedConnection)
        pairings = Pairings()
        self.host = Host(self, pairings)
        self.server = Server(self.host, Address(address) if address else likeliest(pairings.host))
        self.addresses = alternatives()
        """All that this computer had when it began to listen."""
        self.is_on = True
        self.setParent(parent)
        self._news = QTimer(self, singleShot=True, interval=NEWS_MILLIS)
        self._news.timeout.connect(self.host.wake)
        self.host.wake = lambda: self._news.isActive() or self._news.start()
        self._timer = QTimer(self, interval=LOOK_MILLIS)
        self._timer.timeout.connect(self._count_phones)
        self._timer.start()
        self.follow()

    @property
    def has_lost_its_address(self) -> bool:
        """The computer has since joined another Wi-Fi."""
        return bool(self.addresses) and self.server.address not in alternatives()

    def stop(self) -> None:
        self.is_on = False
        self._timer.stop()
        self._news.stop()
        self.server.stop()
        if controller := self._navigator.controller:
            controller.phones = None
        self._bridge.lend(None)
        self.deleteLater()

    def follow(self) -> None:
        if controller := self._navigator.controller:
            controller.paused = self._navigator.pause is not None
        self.host.follow(controller)
        if controller and controller.phones is None:  # counting at every key would slow it
            controller.phones = self._connected()

    def _connected(self) -> tuple[str, ...]:
        return tuple(one.name for one in self.host.roster() if one.phone.is_connected)

    def _count_phones(self) -> None:
        controller, connected = self._navigator.controller, self._connected()
        if controller and controller.phones != connected:
            controller.phones = connected
            self._navigator.refresh()

    def _run(self, job: Callable[[], None]) -> None:
        if self.is_on:
            job()

    # What the host asks of its owner

    def call_soon(self, job: Callable[[], None]) -> None:
        self._crossed.emit(job)

    def phone_acted(self) -> None:
        navigator = self._navigator
        if (controller := navigator.controller) and navigator.client:
            controller.phones = self._connected()
            if controller.paused and not navigator.pause:
                controller.overtaken_by_phone(writing=True)  # or the next space typed would end it
                navigator.push(Pause(navigator.client, navigator.ask))
            elif navigator.pause and not controller.paused:
                navigator.pause.close()
        navigator.refresh()

    def use_camera(self, camera: Device | None) -> None:
        self._bridge.lend(camera)

    def not_saved(self, error: CannotSave) -> None:
        self._not_saved(error)
