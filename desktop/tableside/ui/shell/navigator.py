"""Which screen or page is up, and over which campaign."""

from collections.abc import Callable

from tableside.play.controller import Controller
from tableside.play.keyboard import Keyboard
from tableside.rules.engine.reducer import Move
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Pieces
from tableside.ui.screens.menu import Menu
from tableside.ui.screens.page import Page
from tableside.ui.screens.pause import Pause, pause_cap
from tableside.ui.screens.screen import Screen
from tableside.ui.screens.waiting import Waiting


class Navigator:
    controller: Controller | None = None
    client: Keyboard | None = None
    """The keyboard's."""
    page: Page | None = None

    def __init__(self, refresh: Callable[[], object]) -> None:
        self.refresh = refresh
        self._screens: list[Screen] = []
        self._beneath_page: list[Screen] = []
        self._back_to: tuple[int, Screen] | None = None

    def start_at(
        self, first: Screen, controller: Controller | None, client: Keyboard | None
    ) -> None:
        self.controller, self.client = controller, client
        self._screens, self._back_to = [first], None

    @property
    def screens(self) -> list[Screen]:
        """From the first, which is the table or the start, to the one on top."""
        return [screen for screen in self._screens if not screen.closed]

    @property
    def at_table(self) -> bool:
        """Nothing covers the first screen."""
        return len(self.screens) == 1 and not self.page

    @property
    def is_waiting(self) -> bool:
        return any(isinstance(screen, Waiting) for screen in self.screens)

    @property
    def page_is_up(self) -> bool:
        """A pause or a message comes up over a page, which is there again afterwards."""
        return bool(self.page) and self.screens[-1] in self._beneath_page

    @property
    def pause(self) -> Pause | None:
        """The TV stays covered by it while lines or veils are written."""
        screens = (*self.screens, self._back_to and self._back_to[1])
        return next((screen for screen in screens if isinstance(screen, Pause)), None)

    def stop_play(self) -> None:
        assert self.client
        if not any(isinstance(screen, Pause) for screen in self.screens):
            self.push(Pause(self.client, self.ask))

    def pieces(self, room: Box) -> Pieces:
        """Of the screen on top. Any that covers a campaign's table shows the pause key."""
        *beneath, top = self.screens
        if self.client and beneath and not isinstance(top, Pause):
            return top.pieces(room) + pause_cap(room, self.stop_play)
        return top.pieces(room)

    def _keep_only(self, screens: list[Screen]) -> None:
        """Work never goes on unseen: it would end in the midst of something else."""
        for screen in self.screens:
            if isinstance(screen, Waiting) and screen not in screens:
                screen.closing()
        self._screens = screens

    def _put_on_top(self, screen: Screen) -> None:
        """It replaces any other of its kind, so that Esc is never far from the table."""
        self._keep_only([one for one in self.screens if type(one) is not type(screen)] + [screen])

    def push(self, screen: Screen) -> None:
        self._put_on_top(screen)
        self.refresh()

    def to_table(self) -> None:
        self.close_screens()
        self.close_page()

    def close_screens(self) -> None:
        self._keep_only(self._screens[:1])

    def open_page(self, page: Page) -> None:
        self.close_page()
        self.page, self._beneath_page = page, self.screens
        if self.client:
            page.offer_pause(self.stop_play)
        self.refresh()
        page.first_focus().setFocus()

    def close_page(self) -> None:
        self.drop_page()
        self.refresh()

    def drop_page(self) -> None:
        if page := self.page:
            self.page = None
            page.closing()
            page.hide()
            page.deleteLater()

    def tell(self, text: str) -> None:
        """A line on the table until the next key; with no table, a message."""
        if self.controller:
            self.controller.notice = text
            self.refresh()
        else:
            self.push(Menu("Tableside", text))

    def ask(self, move: Move, back_to: Screen | None = None) -> bool:
        """See `Ask`."""
        assert self.controller
        assert self.client
        campaign, screens = self.controller.campaign, self.screens
        for screen in screens if back_to else ():
            screen.closing()
        begun = campaign.state.actions_begun
        made = self.client.send(move, self.client.question)
        if made and back_to and campaign.state.actions[-1].id == begun + 1:
            self._back_to = begun + 1, back_to
            self.to_table()
        elif not back_to and screens == self.screens:  # unless a message has come up
            self.to_table()
        return made

    def go_back_if_done(self) -> None:
        if self._back_to and self.controller:
            action, screen = self._back_to
            if all(pending.id != action for pending in self.controller.campaign.state.actions):
                self._back_to = None
                self._put_on_top(screen)
