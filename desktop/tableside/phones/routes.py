"""What a page can ask for. Each address begins with a key: `/KEY/move`."""

import asyncio
import json
import re
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from aiohttp import web

from tableside.art.photos import PhotoError
from tableside.art.pictures import fitted
from tableside.phones import files
from tableside.phones.guard import Caller, Guard, Route, spend
from tableside.phones.host import Host
from tableside.phones.limits import MOVE_BYTES, Limits
from tableside.phones.messages import Asking, Joining, Sent, Showing
from tableside.phones.pairing import Kind, Phone
from tableside.phones.wire import digest
from tableside.rules.engine.refusal import Refusal

T = TypeVar("T")
PAGES: dict[Kind, str] = {"seat": "table", "gm": "table", "camera": "camera"}


class Routes:
    """These run on the server's thread, and hand whatever touches the game to its owner."""

    def __init__(self, host: Host, guard: Guard, limits: Limits) -> None:
        self._host, self._guard, self._limits = host, guard, limits
        self._news = asyncio.Event()

    def application(self) -> web.Application:
        routes: list[tuple[str, str, Route]] = [
            ("GET", "/{key}/", self._page),
            ("GET", "/{key}/state", self._state),
            ("GET", "/{key}/pictures/{id}", self._picture),
            ("GET", "/{key}/{path:.+}", self._file),
            ("POST", "/{key}/join", self._join),
            ("POST", "/{key}/move", self._move),
            ("POST", "/{key}/preview", self._preview),
            ("POST", "/{key}/portrait", self._portrait),
            ("POST", "/{key}/frame", self._frame),
            ("*", "/{path:.*}", self._file),  # with no key, so the guard turns it down
        ]
        application = web.Application()
        for method, path, route in routes:
            application.router.add_route(method, path, partial(self._guard.answer, route=route))
        return application

    def wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def _owner_does(self, job: Callable[[], T]) -> T:
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)

        self._host.owner.call_soon(run)
        return await asyncio.wrap_future(future)

    async def _page(self, _: web.Request, caller: Caller) -> web.Response:
        return files.page(PAGES[caller.kind] if caller.phone else "join", caller.kind)

    async def _file(self, request: web.Request, _: Caller) -> web.Response:
        return files.served(request.match_info["path"])

    async def _join(self, request: web.Request, _: Caller) -> web.Response:
        joining = Joining.model_validate_json(await self._guard.body(request, MOVE_BYTES))
        named = re.search("iPhone|iPad|Android", request.headers.get("User-Agent", ""))
        code, make = request.match_info["key"], named[0] if named else "phone"
        await self._owner_does(partial(self._host.join, code, joining.key, make))
        return web.json_response({})

    async def _state(self, request: web.Request, caller: Caller) -> web.Response:
        """Waits until the state is another than the page has. A page that is slow to ask again
        misses what came between, so nothing ever queues up for it."""
        phone, showing = _phone(caller, "seat", "gm"), Showing.model_validate(dict(request.query))
        try:
            async with asyncio.timeout(self._limits.waiting):
                while True:
                    news = self._news
                    state = await self._owner_does(partial(self._host.state, phone, showing))
                    body = json.dumps(state, separators=(",", ":")).encode()
                    if (tag := digest(body)) != showing.since:
                        headers = {"ETag": f'"{tag}"', "Content-Type": "application/json"}
                        return web.Response(body=body, headers=headers)
                    await news.wait()
        except TimeoutError:
            return web.Response(status=204)

    async def _picture(self, request: web.Request, caller: Caller) -> web.Response:
        phone, id = _phone(caller, "seat", "gm"), request.match_info["id"]
        if not (content := await self._owner_does(partial(self._host.picture, phone, id))):
            raise web.HTTPNotFound
        kind = "image/png" if content.startswith(b"\x89PNG") else "image/jpeg"
        return web.Response(
            body=content, content_type=kind, headers={"Cache-Control": files.LASTING}
        )

    async def _move(self, request: web.Request, caller: Caller) -> web.Response:
        phone = _phone(caller, "seat", "gm", "camera")
        spend(caller.moves)
        sent = Sent.model_validate_json(await self._guard.body(request, MOVE_BYTES))
        return web.json_response(await self._owner_does(partial(self._host.move, phone, sent)))

    async def _preview(self, request: web.Request, caller: Caller) -> web.Response:
        phone = _phone(caller, "seat", "gm")
        spend(caller.moves)
        asking = Asking.model_validate_json(await self._guard.body(request, MOVE_BYTES))
        return web.json_response(await self._owner_does(partial(self._host.preview, phone, asking)))

    async def _portrait(self, request: web.Request, caller: Caller) -> web.Response:
        phone = _phone(caller, "seat")
        spend(caller.portraits)
        photo = await self._guard.jpeg(request)
        try:
            picture = await asyncio.to_thread(fitted, photo, "portrait", "The photo")
        except PhotoError as error:
            raise Refusal(str(error)) from None
        await self._owner_does(partial(self._host.set_portrait, phone, picture))
        return web.json_response({})

    async def _frame(self, request: web.Request, caller: Caller) -> web.Response:
        """The first one since phones were turned on makes that phone the dice device."""
        phone, frame = _phone(caller, "camera"), await self._guard.jpeg(request)
        if not self._host.camera.device:
            await self._owner_does(partial(self._host.film, phone))
        return web.json_response(self._host.camera.post(frame))


def _phone(caller: Caller, *kinds: Kind) -> Phone:
    if not caller.phone or caller.kind not in kinds:
        raise web.HTTPForbidden(text="This key is not for that.")
    return caller.phone
