"""The two ways in which the rules say no. Their messages are shown to the table."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """A move that the rules do not allow. Nothing has changed."""

    secret = False
    """The message is for the GM alone."""

    def __init__(self, why: str, tip: str = "") -> None:
        """The `tip` is a sentence that names a key, so it is not shown on the TV or a phone."""
        super().__init__(why)
        self.tip = tip


class Gone(Refusal):
    """What a step is about has left the table, so the step drops out."""


@contextmanager
def refusing(*, in_secret: bool) -> Iterator[None]:
    try:
        yield
    except Refusal as why:
        why.secret = in_secret
        raise
