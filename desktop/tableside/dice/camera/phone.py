"""A camera whose frames are handed to it, as a phone's page posts them."""

from collections import deque
from collections.abc import Iterator
from threading import Condition
from time import monotonic

import cv2
import numpy as np

from tableside.dice.camera.advice import NO_DICE, TOO_LOW_FOR_D20, advise
from tableside.dice.camera.capture.feed import Feed
from tableside.dice.camera.capture.source import Frame
from tableside.dice.camera.choice import CameraChoice
from tableside.dice.camera.device import CameraDevice, preview_of
from tableside.dice.camera.reader import Reader
from tableside.dice.camera.reading import Reading
from tableside.dice.camera.watching.landing import Landing
from tableside.dice.camera.watching.watcher import Watcher
from tableside.dice.device import Status

PHONE = CameraChoice(kind="phone", address="the phone")
ADVICE_SECONDS = 2.0


class _PostedFeed(Feed):
    def __init__(self) -> None:
        self._posted: deque[tuple[bytes, float]] = deque(maxlen=1)
        self._arrived = Condition()
        super().__init__(PHONE)

    @property
    def status(self) -> Status:
        """Allowing the camera takes as long as it takes."""
        return super().status if self._flowing or self._fault else Status("connecting")

    def post(self, jpeg: bytes) -> None:
        with self._arrived:
            self._posted.append((jpeg, monotonic()))
            self._arrived.notify()

    def _live(self) -> Iterator[Frame]:
        while not self._stopping.is_set():
            with self._arrived:
                if not self._arrived.wait_for(lambda: self._posted, 0.1):
                    continue
                jpeg, time = self._posted.pop()
            if (picture := cv2.imdecode(np.frombuffer(jpeg, "u1"), cv2.IMREAD_COLOR)) is not None:
                yield picture, time


class PhoneCamera(CameraDevice):
    def __init__(self) -> None:
        super().__init__(PHONE)
        self.throws = 0
        self.last_throw: Reading | None = None
        self.advice: tuple[str, ...] = ()
        """What to change, for the phone to show."""
        self._advised_at = float("-inf")

    @property
    def is_watching(self) -> bool:
        return self._feed is not None and not self._stopping.is_set()

    def post(self, jpeg: bytes) -> None:
        """From any thread. A frame that has not been looked at yet is dropped."""
        if isinstance(self._feed, _PostedFeed):
            self._feed.post(jpeg)

    def _open_feed(self) -> Feed:
        return _PostedFeed()

    def _saw(self, reader: Reader, watcher: Watcher, frame: Frame, landing: Landing | None) -> None:
        """A throw's own reading gives advice. Another is made only while there is trouble."""
        picture, time = frame
        last = self.last_throw
        going_well = last and not (last.doubt or {*self.advice} - {TOO_LOW_FOR_D20})
        if landing and not landing.lying:
            self.throws, self.last_throw = self.throws + 1, landing.reading
            advice = tuple(advise(landing.frame, landing.reading, watcher.level.flat))
        elif not going_well and time - self._advised_at > ADVICE_SECONDS:
            advice = preview_of(reader, picture, watcher).advice
        else:
            return
        gathered = self.last_throw and advice == (NO_DICE,)
        self.advice, self._advised_at = () if gathered else advice, time
