"""Which camera was chosen: all that has to be remembered about it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote, urlsplit, urlunsplit

from pydantic import BaseModel, ConfigDict, Field

from tableside.dice.camera.area import WHOLE, Area

_SCHEMES = ("http", "https", "rtsp", "rtsps")
_LOGIN = re.compile(r"(?P<name>[^:/?\[]*)(:(?!\d+/[^@]*=)(?P<password>.*))?@")
"""A password may hold any character. An @ in a query, after a port and a path, ends none."""


class CameraError(Exception):
    """The chosen camera cannot be used. The text gives the cause and the cure."""


class CameraChoice(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    kind: Literal["webcam", "stream", "video"]
    address: str = Field(repr=False)
    """A webcam's name, a video's path or a stream's URL, which may hold a password."""
    socket: str = ""
    """Where a webcam was plugged in, which only tells two of the same name apart."""
    area: Area = WHOLE

    @property
    def label(self) -> str:
        """Fit for a shared screen: of a stream, the host alone. Some put a password in the path."""
        if self.kind == "stream":
            return urlsplit(self.address).netloc.rpartition("@")[2]
        return Path(self.address).name if self.kind == "video" else self.address

    def among(self, present: Sequence["CameraChoice"]) -> "CameraChoice | None":
        """This webcam as it is plugged in now: by name, because indices change between boots."""
        named = [other for other in present if other.address == self.address]
        return min(named, key=lambda other: other.socket != self.socket, default=None)


def stream_at(typed: str, name: str = "", password: str = "") -> CameraChoice:
    """From an address as a phone app shows it, which is often without its scheme."""
    typed = typed.strip().strip("\"'<>")
    scheme, rest = typed.split("://", 1) if "://" in typed else ("http", typed)
    if within := _LOGIN.match(rest):
        name = name or unquote(within["name"])
        password = password or unquote(within["password"] or "")
        rest = rest[within.end() :]
    login = f"{quote(name, safe='')}:{quote(password, safe='')}@" if name or password else ""
    try:
        parts = urlsplit(f"{scheme}://{login}{rest}")
        usable = parts.hostname and " " not in parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or parts.scheme not in _SCHEMES:
        raise CameraError(
            "That is not a stream's address. It looks like http://192.168.1.20:8080/video, "
            "or starts with rtsp://."
        )
    return CameraChoice(kind="stream", address=urlunsplit(parts))


def video_at(path: Path) -> CameraChoice:
    return CameraChoice(kind="video", address=str(path.expanduser().absolute()))
