"""The ways in to changing a look: a command, a sheet, a drop and a paste."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tableside.art.photos import PhotoError
from tableside.campaign.progress import Cancelled
from tableside.play.keyboard import Keyboard
from tableside.play.wearers import Wearer, wearers
from tableside.rules.common.display.looks import SetLook
from tableside.rules.engine.look import Look
from tableside.ui.canvas.pieces.artwork import Artwork, Pictures
from tableside.ui.looks import own_pictures
from tableside.ui.looks.chooser import Chooser
from tableside.ui.looks.faces import Faces
from tableside.ui.looks.own_pictures import Picture, PicturePlace, TakesPictures
from tableside.ui.looks.tiles import Offer
from tableside.ui.screens.menu import Menu
from tableside.ui.screens.screen import Screen
from tableside.ui.screens.waiting import slowly


@dataclass
class ChangingLooks:
    client: Keyboard
    parent: QWidget
    push: Callable[[Screen], object]

    def open(self, path: tuple[str, ...] = ()) -> None:
        """At the look that is at `path` on the table, or else at them all."""
        if wearer := self._wearer_at(path):
            self._choose(wearer)
        else:
            self.push(Faces(self.client, "Faces and the backdrop", self._choose))

    def receive(self, data: QMimeData | None, on: Screen, path: tuple[str, ...] = ()) -> None:
        """A picture was dropped or pasted on that screen, and perhaps on the look at `path`."""
        with self._refusals_shown():
            picture = self._patiently(own_pictures.carried_by(data))
            if isinstance(on, TakesPictures):
                if place := on.picture_place():
                    place.give(picture(place.shape))
            elif self.client.handout_up and not path:
                self.client.hand_out_picture(picture("handout"))
            elif wearer := self._wearer_at(path):
                self._give(picture, wearer)
            else:
                self._ask_whose(picture)

    def pick_handout(self) -> None:
        self.pick_file(PicturePlace("handout", self.client.hand_out_picture))

    def _wearer_at(self, path: tuple[str, ...]) -> Wearer | None:
        return next((one for one in wearers(self.client) if one.face.path == path), None)

    def _ask_whose(self, picture: Picture) -> None:
        def chosen(wearer: Wearer) -> None:
            self._give(picture, wearer, asking)

        def hand_out() -> None:
            with self._refusals_shown():
                self.client.hand_out_picture(picture("handout"))
                asking.close()

        picture("portrait")  # so that what is no picture is refused before anything is asked
        handout = Offer("A handout", Artwork("scroll-unfurled"), "card", hand_out)
        asking = Faces(self.client, "Whose picture is this?", chosen, handout)
        self.push(asking)

    def _choose(self, wearer: Wearer) -> None:
        def take(look: Look) -> None:
            self.client.begin(SetLook.of(wearer.face, look))

        give = partial(self.client.give_picture, wearer.face)
        self.choose(self.client.sight.picture, wearer, take, give)

    def choose(
        self,
        pictures: Pictures,
        wearer: Wearer,
        take: Callable[[Look], object],
        give: Callable[[bytes], object],
    ) -> None:
        """A look for anything, on the table or not. `give` takes a fitted picture."""

        def pick_file() -> None:
            self.pick_file(chooser.picture_place())

        def paste() -> None:
            self.receive(QGuiApplication.clipboard().mimeData(), chooser)

        chooser = Chooser(pictures, wearer, take, give, pick_file, paste)
        self.push(chooser)

    def pick_file(self, place: PicturePlace) -> None:
        if picture := own_pictures.picked(self.parent):
            with self._refusals_shown():
                place.give(self._patiently(picture)(place.shape))

    def _give(self, picture: Picture, wearer: Wearer, asking: Screen | None = None) -> None:
        with self._refusals_shown():
            fitted = picture("backdrop" if wearer.is_scene else "portrait")
            self.client.give_picture(wearer.face, fitted)
            if asking:
                asking.close()

    def _patiently(self, picture: Picture) -> Picture:
        """A phone's photo takes most of a second, and play goes on meanwhile: the rest of a roll
        or a sentence must not arrive without its start."""
        patiently = partial(slowly, "Fitting the picture", push=self.push, keeping_keys=4)
        return lambda shape: patiently(partial(picture, shape))

    @contextmanager
    def _refusals_shown(self) -> Iterator[None]:
        try:
            with suppress(Cancelled):
                yield
        except PhotoError as error:
            self.push(Menu("That cannot be used as a picture", str(error)))
