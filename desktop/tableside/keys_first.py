"""The camera's and the phones' threads wait while the window answers a key.

Python runs one thread at a time, and Qt hands over at each of a paint's hundreds of calls. So
whatever else is at work then adds its own time to the key's.
"""

import time

KEY_SECONDS = 0.025
"""Enough to paint the window and the TV."""
FREE_SECONDS = 0.05
"""After each wait, so that a held key cannot make the camera miss a throw."""
_answered_by = 0.0


def key_pressed() -> None:
    global _answered_by
    if (now := time.monotonic()) >= _answered_by + FREE_SECONDS:
        _answered_by = now + KEY_SECONDS


def give_way() -> None:
    """For other threads than the window's, before each piece of work."""
    if (left := _answered_by - time.monotonic()) > 0:
        time.sleep(left)
