"""What every request must pass: its address, its key, and the limits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from io import BytesIO
from time import monotonic

from aiohttp import web
from PIL import Image
from pydantic import ValidationError

from tableside.phones.addresses import authority
from tableside.phones.connections import Connections
from tableside.phones.host import SentAway
from tableside.phones.limits import PICTURE_BYTES, PICTURE_SIDE, Allowance, Limits
from tableside.phones.pairing import Kind, Pairings, Phone, hashed
from tableside.rules.engine.refusal import Refusal

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
NO_KEY = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Tableside</title>'
    '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="dark">'
    "<h1>This code does not work</h1><p>Scan the one that is on the table's screen now."
)
TOO_MANY = "That is too many at once. Wait a moment."

log = logging.getLogger(__name__)


@dataclass
class Caller:
    """Whoever holds one key: a phone, or anyone with a code."""

    kind: Kind
    phone: Phone | None
    requests: Allowance
    moves: Allowance
    portraits: Allowance
    open_requests: int = 0


Route = Callable[[web.Request, Caller], Awaitable[web.Response]]


def spend(allowance: Allowance) -> None:
    if not allowance.spend():
        raise web.HTTPTooManyRequests(text=TOO_MANY)


class Guard:
    def __init__(self, pairings: Pairings, connections: Connections, limits: Limits) -> None:
        self._pairings, self._connections, self._limits = pairings, connections, limits
        self._callers: dict[str, Caller] = {}

    async def answer(self, request: web.Request, route: Route) -> web.Response:
        """No error's own text is sent or logged where it could quote a key or a secret."""
        try:
            response = await self._admit(request, route)
        except Refusal as why:
            response = web.json_response({"refusal": str(why)})
        except SentAway:
            response = web.Response(status=403, text=NO_KEY, content_type="text/html")
        except ValidationError:
            response = web.Response(status=400, text="That was not understood.")
        except web.HTTPClientError as error:
            response = web.Response(status=error.status, text=error.text)
        except Exception:
            log.exception("A fault in answering a phone")
            response = web.Response(status=500, text="Something went wrong on the computer.")
        if response.status >= 400:
            response.force_close()
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    async def _admit(self, request: web.Request, route: Route) -> web.Response:
        _check_address(request)
        caller = self._caller(request)
        spend(caller.requests)
        if caller.open_requests >= self._limits.open_requests:
            raise web.HTTPTooManyRequests(text=TOO_MANY)
        self._count(caller, 1)
        try:
            with self._connections.serving(request.get_extra_info("peername"), request.secure):
                return await route(request, caller)
        finally:
            self._count(caller, -1)

    @staticmethod
    def _count(caller: Caller, by: int) -> None:
        caller.open_requests += by
        if phone := caller.phone:
            phone.open_requests, phone.heard_at = caller.open_requests, monotonic()

    def _caller(self, request: web.Request) -> Caller:
        key, limits = request.match_info.get("key", ""), self._limits
        phone = self._pairings.phone(key)
        kind = phone.kind if phone else self._pairings.code(key)
        if not kind or request.secure != (kind != "seat"):
            raise SentAway
        if (id := hashed(key)) not in self._callers:
            live = {one.id for one in self._pairings.phones}
            live |= set(map(hashed, list(self._pairings.codes.values())))
            self._callers = {id: one for id, one in self._callers.items() if id in live}
            requests, moves = Allowance(limits.requests), Allowance(limits.moves)
            self._callers[id] = Caller(kind, phone, requests, moves, Allowance(limits.portraits))
        caller = self._callers[id]
        caller.kind, caller.phone = kind, phone  # a phone may come in again with the same key
        return caller

    async def body(self, request: web.Request, most: int) -> bytes:
        """Its length must be stated, so that too much is refused before any of it is read."""
        if (length := request.content_length) is None:
            raise web.HTTPLengthRequired
        if length > most:
            raise web.HTTPRequestEntityTooLarge(most, length, text="That is too large to send.")
        try:
            async with asyncio.timeout(self._limits.patience):
                return await request.content.readexactly(length)
        except (TimeoutError, EOFError, ConnectionError, web.RequestPayloadError):
            raise web.HTTPRequestTimeout from None

    async def jpeg(self, request: web.Request) -> bytes:
        """Only its head is decoded here: a small file can hold an enormous picture."""
        content = await self.body(request, PICTURE_BYTES)
        try:
            with Image.open(BytesIO(content), formats=("JPEG",)) as picture:
                side = max(picture.size)
        except Image.DecompressionBombError:
            side = PICTURE_SIDE + 1
        except (OSError, ValueError):
            raise web.HTTPUnsupportedMediaType(text="That is not a JPEG.") from None
        if side > PICTURE_SIDE:
            text = f"A picture can be at most {PICTURE_SIDE} pixels across."
            raise web.HTTPRequestEntityTooLarge(PICTURE_SIDE, side, text=text)
        return content


def _check_address(request: web.Request) -> None:
    """Another site's page gets nothing, even under a name that it has pointed at this computer."""
    host, port, *_ = request.get_extra_info("sockname") or ("", 0)
    here = authority(host, port).removesuffix(":443" if request.secure else ":80")
    own = f"{request.scheme}://{here}"
    origin = request.headers.get("Origin", own if request.method == "GET" else "")
    if request.headers.get("Host") != here or origin != own:
        raise web.HTTPForbidden(text="That did not come from this computer's own page.")
