"""The files that the pages are made of. Any key may fetch them, and nothing else is served."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from aiohttp import web

from tableside.art import backdrops, emblems

_TYPES = {
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "otf": "font/otf",
    "ttf": "font/ttf",
}
"""Not `mimetypes`, which on Windows may call a script plain text, so that no browser runs it."""
LASTING = "private, max-age=86400"


@cache
def _shipped() -> dict[str, Traversable]:
    data = files("tableside_data")
    found = {
        f"{folder}/{file.name}": file
        for folder in ("phones", "phones/draw", "fonts")
        for file in (data / folder).iterdir()
        if file.name.rpartition(".")[2] in _TYPES
    }
    return found | {"icon.svg": data / "icon.svg"}


def page(name: str, kind: str) -> web.Response:
    """`kind` is that of the phone's key."""
    folder = files("tableside_data") / "phones"
    head, html = ((folder / f"{part}.html").read_text("utf-8") for part in ("head", name))
    return web.Response(
        text=html.replace("<!-- head.html -->", head).replace("{kind}", kind),
        content_type="text/html",
        headers={"Cache-Control": "no-store"},
    )


def served(path: str) -> web.Response:
    folder, _, name = path.partition("/")
    id, _, ending = (name or path).rpartition(".")
    if path in _shipped():
        content = _shipped()[path].read_bytes()
    elif (folder, ending) == ("emblems", "svg"):
        content = emblems.svg(id)
    elif (folder, ending) == ("backdrops", "svg"):
        content = backdrops.svg(id)
    else:
        raise web.HTTPNotFound
    caching = "no-store" if folder == "phones" else LASTING
    return web.Response(
        body=content, headers={"Content-Type": _TYPES[ending], "Cache-Control": caching}
    )
