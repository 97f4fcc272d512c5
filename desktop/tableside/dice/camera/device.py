"""A camera as a dice device: one thread fetches frames and another watches them for throws."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Event, Thread, current_thread

from cv2.typing import MatLike

from tableside.dice.camera.advice import advise, explained
from tableside.dice.camera.area import Area
from tableside.dice.camera.capture.feed import Feed
from tableside.dice.camera.capture.source import Frame
from tableside.dice.camera.capture.webcams import ask_permission
from tableside.dice.camera.choice import CameraChoice, CameraError
from tableside.dice.camera.closer import read_closely
from tableside.dice.camera.marks import as_die, close_up, jpeg
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import Reading
from tableside.dice.camera.watching.landing import Landing
from tableside.dice.camera.watching.watcher import Watcher
from tableside.dice.device import Listener, Status, Throw
from tableside.keys_first import give_way

_PREVIEW_SECONDS = 0.25
"""How often set-up reads the dice that it rings."""


@dataclass(frozen=True)
class Preview:
    frame: MatLike
    reading: Reading
    """Of the rolling area, in the frame's own pixels."""
    advice: tuple[str, ...]


class CameraDevice:
    kind = "camera"

    def __init__(self, choice: CameraChoice) -> None:
        self.choice = choice
        self.status = Status("connecting")
        self.preview: Preview | None = None
        """The newest frame, while rehearsing."""
        self.rehearsed: Throw | None = None
        """The last throw made while rehearsing."""
        self._rehearsing = False
        self._expected = (0, 0)
        self._stopping = Event()
        self._feed: Feed | None = None
        self._thread: Thread | None = None

    def start(self, listener: Listener) -> None:
        self.stop()
        if self.choice.kind == "webcam":
            ask_permission()
        self.status, self._stopping = Status("connecting"), Event()
        self._feed = self._open_feed()
        self._thread = Thread(
            target=self._run,
            args=(self._feed, listener, self._stopping),
            name="camera",
            daemon=True,
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self.preview = None
        if self._feed and self._thread and self._thread is not current_thread():
            self._feed.stop()
            # Long enough to free the camera for the next device, unless its driver hangs.
            self._thread.join(timeout=0.1)
            self._feed.join(timeout=0.1)

    def expect(self, count: int, sides: int) -> None:
        self._expected = count, sides

    def rehearse(self, rehearsing: bool) -> None:
        """While on, throws show in `preview` and `rehearsed` only, so set-up never plays a roll."""
        self._rehearsing, self.preview, self.rehearsed = rehearsing, None, None

    def mark(self, area: Area) -> None:
        """Count only the throws that land in `area`."""
        self.choice = CameraChoice.model_validate({**dict(self.choice), "area": area})

    def _open_feed(self) -> Feed:
        return Feed(self.choice, earlier=self._feed)

    def _saw(self, reader: Reader, watcher: Watcher, frame: Frame, landing: Landing | None) -> None:
        """Called for every frame, once any throw in it has been reported."""

    def _run(self, feed: Feed, listener: Listener, stopping: Event) -> None:
        def tell(report: Status | Throw) -> None:
            if not stopping.is_set():
                if isinstance(report, Status):
                    self.status = report
                listener(report)

        tell(Status("connecting"))
        try:
            self._watch(feed, tell, stopping)
        except CameraError as error:
            tell(Status("trouble", str(error)))
        except Exception as error:  # a dead thread would look like a camera that sees nothing
            tell(Status("trouble", f"The dice reader stopped: {error}. Choose the camera again."))
            raise
        finally:
            feed.stop()

    def _watch(self, feed: Feed, tell: Callable[[Status | Throw], None], stopping: Event) -> None:
        reader, previewed_at = Reader(), 0.0
        watcher = Watcher(reader, self.choice.area)
        while not stopping.is_set():
            frame, status = feed.take(timeout=0.2), feed.status
            if status != self.status:
                tell(status)
            if frame is None:
                continue
            give_way()
            picture, time = frame
            if watcher.area != self.choice.area:
                watcher = Watcher(reader, self.choice.area)
            watcher.expect(*self._expected)
            if landing := watcher.see(picture, time):
                if self._rehearsing:
                    self.rehearsed = _throw(landing, picture)
                else:
                    tell(_throw(landing, picture))
            self._saw(reader, watcher, frame, landing)
            if not self._rehearsing:
                continue
            if (shown := self.preview) and time - previewed_at < _PREVIEW_SECONDS:
                self.preview = replace(shown, frame=picture)
            else:
                self.preview, previewed_at = preview_of(reader, picture, watcher), time


def _throw(landing: Landing, frame: MatLike) -> Throw:
    return Throw(
        dice=tuple(map(as_die, landing.reading.dice)),
        source="camera",
        doubt=explained(landing.doubt, landing.frame, landing.reading),
        lying=landing.lying,
        picture=jpeg(close_up(landing.frame, landing.reading)),
        frame=jpeg(frame),
    )


def preview_of(reader: Reader, frame: MatLike, watcher: Watcher) -> Preview:
    (height, width), area, hints = frame.shape[:2], watcher.area, watcher.hints()
    left, top, right, bottom = area.window(width, height)
    part = frame[top:bottom, left:right]
    no_dice = [one for one in hints.settled if not one.is_die]
    found = read_closely(reader, part, replace(hints, asked=(), settled=no_dice)).sightings
    seen = [s for s in found if area.holds(s.box.x, s.box.y, width, height)]
    advice = advise(part, Reading(tuple(seen)), hints.flat)
    return Preview(frame, Reading(tuple(s.moved(left, top) for s in seen)), tuple(advice))
