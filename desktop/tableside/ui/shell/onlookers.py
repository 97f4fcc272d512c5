"""Who is looking at the main window, and what becomes of secrets when that changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tableside.play.keys import Key
from tableside.play.roles import GM, SHARED, Role
from tableside.ui.canvas.canvas import Canvas
from tableside.ui.shell.displays import Displays
from tableside.ui.shell.navigator import Navigator
from tableside.ui.shell.peek import Peek


@dataclass
class Onlookers:
    navigator: Navigator
    displays: Displays
    peek: Peek
    canvas: Canvas

    @property
    def role(self) -> Role:
        """With no TV, everyone is looking at this window."""
        return GM if self.displays.tv_is_up or self.peek.on else SHARED

    @contextmanager
    def redrawing(self) -> Iterator[None]:
        """If the TV's going takes a field from under the typist, their words are cut short."""
        navigator = self.navigator
        cut_off = self._follow_role() and self.canvas.has_new_words and not navigator.page_is_up
        yield
        if cut_off and navigator.controller and not self.canvas.has_a_field:
            navigator.controller.words_cut_short()

    def _follow_role(self) -> bool:
        """Whether the TV has just gone."""
        if not (client := self.navigator.client):
            return False
        room_has_come, was_peeking = (client.role, self.role) == (GM, SHARED), client.peeking
        client.peeking = self.peek.on and not self.displays.tv_is_up
        if client.role != self.role:
            client.become(self.role)
        for screen in self.navigator.screens if room_has_come else ():
            screen.hide_secrets()
        return room_has_come and not was_peeking

    def is_rest_of_words(self, key: Key) -> bool:
        """Of typing whose field has gone. The table ignores those itself, and says so."""
        client = self.navigator.client
        if not client or self.navigator.at_table or self.canvas.has_a_field:
            return False
        return client.is_rest_of_words(key)
