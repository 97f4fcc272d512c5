"""How the app looks, on its own screen and on the TV."""

import sys
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from tableside.ui.canvas.canvas import Canvas
from tableside.ui.screens.menu import Choice, Menu
from tableside.ui.settings import TEXT_SIZES, Preferences
from tableside.ui.shell.navigator import Navigator
from tableside.ui.shell.tv import Tv
from tableside.ui.table.scenery import look_of

TO_EXTEND = {
    "win32": "Press the Windows key and P, and choose Extend.",
    "darwin": "In System Settings, Displays, use it as an extended display.",
}.get(sys.platform, "Make it a second screen in the display settings.")


class Displays:
    tv: Tv | None = None

    def __init__(
        self, window: QWidget, canvas: Canvas, navigator: Navigator, preferences: Preferences
    ) -> None:
        self._window, self._canvas = window, canvas
        self._navigator, self._preferences = navigator, preferences

    @property
    def tv_is_up(self) -> bool:
        return self.tv is not None and not self.tv.isHidden()

    @property
    def full_screen(self) -> bool:
        return self._window.isFullScreen()

    def wants_motion(self) -> bool:
        return not self._preferences.now.reduced_motion

    def show_window(self) -> None:
        full = self._preferences.now.full_screen
        self._window.showFullScreen() if full else self._window.showMaximized()

    def prefer(self, **changes: Any) -> None:
        self._preferences.change(**changes)
        if "full_screen" in changes:
            self.show_window()
        self._navigator.refresh()

    def step_text_size(self, by: int, *, going_round: bool = False) -> None:
        at = sum(size < self._preferences.now.text_size for size in TEXT_SIZES) + by
        at = at % len(TEXT_SIZES) if going_round else min(max(at, 0), len(TEXT_SIZES) - 1)
        self.prefer(text_size=TEXT_SIZES[at])

    def restyle(self) -> None:
        """The window takes the colours and the backdrop of the scene that it shows."""
        navigator, settings = self._navigator, self._preferences.now
        theme, scenery = look_of(
            navigator.client, light=settings.light, at_table=navigator.at_table
        )
        if own := next(filter(None, (screen.backdrop for screen in navigator.screens)), None):
            scenery = replace(scenery, art=own)
        self._canvas.restyle(theme, settings.text_size / 100, scenery)

    def choose_tv(self) -> None:
        choices, own = [], self._window.screen()
        for screen in sorted(QGuiApplication.screens(), key=lambda one: one is own):
            name = (
                "On this screen, in a window"
                if screen is own
                else f"On {screen.model() or screen.name()}"
            )
            size = f"{screen.size().width()}×{screen.size().height()}"
            choices.append(Choice(name, partial(self.use_tv, screen), size))
        if self.tv:
            choices.append(Choice("Close the TV window", partial(self.use_tv, None)))
        text = "The TV shows the table alone. This window keeps the controls and a GM's secrets."
        if len(QGuiApplication.screens()) < 2:
            text += f"\nA TV that shows this very menu is mirroring this screen. {TO_EXTEND}"
        self._navigator.push(Menu("Where is the TV?", text, choices))

    def use_tv(self, screen: QScreen | None) -> None:
        if old := self.tv:
            self.tv = None
            old.hide()
            old.deleteLater()
        if screen:
            self.tv = Tv(
                screen, self._window, self._navigator, self._preferences, self.wants_motion
            )
            self.tv.dismissed.connect(partial(self.use_tv, None))
            self._window.activateWindow()
        self._navigator.refresh()
