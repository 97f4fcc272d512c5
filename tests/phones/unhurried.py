"""`python -m tests.phones.unhurried ARGUMENTS` is `tableside`, but it misses no frame that a phone
posts, and times each by its place in the film. So a test need not send them in real time."""

import sys
from collections import deque

import pytest

from tableside.cli import main
from tableside.dice.camera import phone
from tests.dice.camera.phone import miss_no_frame


class Queue(deque):
    """In place of the one that keeps only the latest."""

    def __init__(self, maxlen):
        super().__init__()

    pop = deque.popleft


if __name__ == "__main__":
    phone.deque = Queue
    miss_no_frame(pytest.MonkeyPatch(), phone._PostedFeed)
    sys.exit(main())
