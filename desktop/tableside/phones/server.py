"""Listening for phones, on a thread of its own: seats over HTTP, and the rest over HTTPS."""

import asyncio
import errno
import logging
import selectors
import socket
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from threading import Thread

from aiohttp import web

from tableside.campaign.errors import CannotSave
from tableside.causes import cause_of
from tableside.keys_first import give_way
from tableside.phones import pairing
from tableside.phones.addresses import Address, CannotListen, authority, home_address
from tableside.phones.certificate import context_for
from tableside.phones.connections import Connections
from tableside.phones.guard import Guard
from tableside.phones.host import Host
from tableside.phones.limits import HEADER_BYTES, MOST_HEADERS, Limits
from tableside.phones.pairing import KINDS, Kind
from tableside.phones.routes import Routes

SCHEMES: dict[Kind, str] = {"seat": "http", "camera": "https", "gm": "https"}
USUAL_PORTS = {"http": 8470, "https": 8471}

_UNHEARD = logging.Logger("aiohttp", logging.CRITICAL + 1)
"""What aiohttp says of a faulty request quotes it, key and all."""


class _Selector(selectors.DefaultSelector):
    """Whatever wakes the server, it first waits for the key that is being answered."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(timeout)
        give_way()
        return ready


class Server:
    """It listens from when it is made until `stop`. Making it raises `CannotListen`."""

    def __init__(
        self,
        host: Host,
        address: Address,
        kinds: tuple[Kind, ...] = KINDS,
        limits: Limits | None = None,
    ) -> None:
        self._host, self._limits = host, limits or Limits()
        everywhere = ip_address(address.host).is_unspecified
        self.address = home_address() if everywhere else address.host
        """The one that is in the codes."""
        with ExitStack() as opened:
            self._listeners = {
                scheme: opened.enter_context(_listen(address, scheme, host.pairings.ports))
                for scheme in sorted({SCHEMES[kind] for kind in kinds}, reverse=True)
            }
            try:
                pairing.folder().mkdir(0o700, parents=True, exist_ok=True)
                self._tls = context_for(self.address, pairing.folder())
            except (CannotSave, OSError) as error:
                raise CannotListen(f"The phones' certificate could not be kept. {error}") from None
            self._ports = {name: one.getsockname()[1] for name, one in self._listeners.items()}
            host.pairings.listening_at(self.address, self._ports)
            self._opened = opened.pop_all()
        self._stopping: Future[None] = Future()
        started: Future[None] = Future()
        self._thread = Thread(target=self._run, args=(started,), name="phones", daemon=True)
        self._thread.start()
        started.result(timeout=30)

    def url(self, kind: Kind) -> str:
        """What its code holds. It is a secret, so it is never logged."""
        scheme, key = SCHEMES[kind], self._host.pairings.codes[kind]
        return f"{scheme}://{authority(self.address, self._ports[scheme])}/{key}/"

    def stop(self) -> None:
        self._host.wake = lambda: None
        self._stopping.set_result(None)
        self._thread.join()
        self._opened.close()

    def _run(self, started: Future[None]) -> None:
        """On the same kind of loop everywhere: Windows' own logs a fault when a phone drops off."""
        with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(_Selector())) as runner:
            runner.run(self._serve(started))

    async def _serve(self, started: Future[None]) -> None:
        loop, limits, host = asyncio.get_running_loop(), self._limits, self._host
        connections = Connections(limits)
        routes = Routes(host, Guard(host.pairings, connections, limits), limits)
        runner = web.AppRunner(
            routes.application(),
            access_log=None,
            logger=_UNHEARD,
            handler_cancellation=True,
            keepalive_timeout=limits.patience,
            lingering_time=1,
            auto_decompress=False,
            max_line_size=HEADER_BYTES,
            max_field_size=HEADER_BYTES,
            max_headers=MOST_HEADERS,
            shutdown_timeout=0.05,
        )
        await runner.setup()
        assert runner.server
        accepting = [
            loop.create_task(
                connections.accept(one, runner.server, self._tls if name == "https" else None)
            )
            for name, one in self._listeners.items()
        ]
        host.wake = lambda: loop.call_soon_threadsafe(routes.wake)
        started.set_result(None)
        await asyncio.wrap_future(self._stopping)
        for task in accepting:
            task.cancel()
        connections.close()
        await asyncio.sleep(0.01)  # for the transports to see that
        await runner.cleanup()


def _listen(address: Address, scheme: str, remembered: dict[str, int]) -> socket.socket:
    """A port that is named is that of HTTPS. Otherwise: last time's, the usual one, or any."""
    last = address.port if address.port and scheme == "https" else 0
    liked = remembered.get(scheme), USUAL_PORTS[scheme] if address.port is None else None
    for port in () if last else filter(None, liked):
        with suppress(OSError, OverflowError):
            return _bound(address.host, port)
    try:
        return _bound(address.host, last)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise CannotListen(f"{address.host} is not an address of this computer.") from None
        where = authority(address.host, last) if last else address.host
        raise CannotListen(
            f"Phones cannot be listened for at {where}: {cause_of(error)}."
        ) from None


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    listener.setblocking(False)
    return listener
