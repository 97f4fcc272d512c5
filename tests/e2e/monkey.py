"""Seeded random keys and clicks at every screen. `python -m tests.e2e.monkey [PRESSES] [SEED]`

Each bout takes one of `WAYS_IN` and wanders on from there. Meanwhile dice are thrown, pictures are
dropped, the TV comes and goes, and the game moves beneath the screen, as a phone would move it.
File dialogs give files of the right kind and of the wrong one. No device is ever opened.
"""

import pkgutil
import random
import shutil
import string
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtWidgets import QApplication, QFileDialog

import tableside.ui
from tableside.dice.device import Die, Throw
from tableside.play.remote import Remote
from tableside.play.roles import GM
from tableside.rules.engine.refusal import Refusal
from tableside.rules.registry import GAMES
from tableside.ui.actions import ACTIONS
from tableside.ui.screens.page import Page
from tableside.ui.screens.screen import Screen
from tests.benchmarks.stage import real_window, report
from tests.campaign.campaigns import picture
from tests.e2e.leaks import delete_what_is_due
from tests.flushing import without_flush
from tests.rules.random_play import TRIES, random_answer, random_move

ANSWERING = [*string.digits * 2, *"123456" * 4, *["Enter"] * 26, "Space", "Up", "Down", "Down"]
MEDDLING = [
    *string.ascii_uppercase,
    *(f"Alt+{letter}" for letter in "ABCDHKLMNRSTUWZ"),
    *"+-=,.",
    *("Esc", "Esc", "Esc", "Backspace", "Delete", "Tab", "Tab", "Shift+Tab", "Left", "Right"),
    *("PageUp", "PageDown", "Pad+", "Pad-", "Pad*", "Pad/", "Shift+Enter", "Home", "End"),
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+A", "F5", "F6"),
]
TEXTS = ["<b>x</b>", "Zoë", "龍 🎲", "a", "e", "&&", "W" * 70, '"', "%s {0}", "set", " ", "3 gob"]
TEXTS += ["2d6+1", "4dF", "d%", "99999999999"]
SIZES = [(1280, 720), (800, 450), (800, 450), (800, 1000)]
BOUT = 50


def _scene(app):
    app.window.do("prepare")
    return app.keys("Enter" if _top(app).desk.covered else "Down", "N")


def _scene_foe(app):
    _scene(app).click("+ Add").keys("Alt+M", "Esc", "Enter")
    app.click(app.controller.scenes.scene(-1).foes[0].name)


def _library(app):
    app.window.do("library")
    return app.keys("Enter" if _top(app).desk.covered else "Down")


def _doing(*actions, keys=()):
    def go(app):
        for action in actions:
            app.window.do(action)
        app.keys(*keys)

    return go


WAYS_IN = {
    "screens.table.TableScreen": _doing(),
    "screens.start.Start": _doing("close_campaign"),
    "screens.new_campaign.NewCampaign": lambda app: app.window.do("new", app.campaign.game.id),
    "screens.menu.Menu": _doing("props"),
    "screens.help.Help": _doing("help"),
    "screens.palette.Palette": _doing("palette"),
    "screens.pause.Pause": _doing("pause"),
    "screens.sheets.Sheets": _doing("sheets"),
    "story.screen.Story": _doing("story"),
    "looks.faces.Faces": _doing("looks"),
    "looks.chooser.Chooser": _doing("looks", keys=["Enter"]),
    "phones.screen.PhonesScreen": lambda app: app.window.phones.turn_on(),
    "prepare.scene_screen.SceneScreen": _scene,
    "prepare.foe_list.FoeList": _library,
    "prepare.records.LibraryFoe": lambda app: _library(app).keys("Alt+M"),
    "prepare.records.SceneFoe": _scene_foe,
    "prepare.records.HandoutRecord": lambda app: _scene(app).click("+ Add a handout"),
    "prepare.records.ClockRecord": lambda app: _scene(app).click("+ Add a clock"),
    "packs.page.PackPage": _doing("edit_pack"),
    "files.export_page.ExportPage": _doing("export"),
    "devices.camera.set_up.SetUp": _doing("set_up_camera"),
    "devices.tray.set_up.SetUp": _doing("set_up_tray"),
}
"""From the table to each screen. A new screen needs a line here."""


def _name(kind):
    return f"{kind.__module__}.{kind.__name__}".removeprefix("tableside.ui.")


def every_screen():
    """But for those that only others are made from, and the one that is gone within a key."""

    def leaves(kind):
        below = [one for one in kind.__subclasses__() if one.__module__.startswith("tableside.")]
        return {leaf for one in below for leaf in leaves(one)} or {_name(kind)}

    for module in pkgutil.walk_packages(tableside.ui.__path__, "tableside.ui."):
        import_module(module.name)
    return {name for name in leaves(Screen) | leaves(Page) if not name.endswith(".Waiting")}


def _top(app):
    navigator = app.window.navigator
    return navigator.page if navigator.page_is_up else navigator.screens[-1]


class Monkey:
    def __init__(self, app, folder, seed):
        self.app, self.rng, self._folder = app, random.Random(seed), folder
        self.visits = Counter()
        """How many presses each screen and each kind of question got."""
        self._clicked = Counter()
        (folder / "a picture.png").write_bytes(picture("teal"))
        shutil.copy(Path(__file__).with_name("night-shift.toml"), folder)

    @contextmanager
    def caged(self):
        with (
            mock.patch("tableside.ui.files.dialogs._chosen", self._file),
            mock.patch("serial.tools.list_ports.comports", list),
            mock.patch("cv2_enumerate_cameras.enumerate_cameras", return_value=[]),
            mock.patch("tableside.ui.devices.device_bridge.DeviceBridge.start"),
        ):
            yield self
        while popup := QApplication.activePopupWidget():
            popup.close()

    def _file(self, dialog):
        """What it saves, it may open later."""
        dialog.deleteLater()
        rng, files = self.rng, sorted(self._folder.iterdir())
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            chosen = self._folder / f"{rng.randrange(9)}.{dialog.defaultSuffix()}"
        else:
            right = [file for file in files if f"*{file.suffix}" in dialog.nameFilters()[0]]
            chosen = rng.choice(files if rng.random() < 0.3 else right or files)
        return chosen if rng.random() < 0.8 else None

    def bout(self, game, screen, presses, *, fresh=True):
        """It is led back whenever it has been elsewhere for a while."""
        app, away = self.app, 0
        self._go_to(game, screen, fresh=fresh)
        for _ in range(presses):
            if away > 10 or not app.window.isVisible():
                self._go_to(game, screen, fresh=False)
            self.visits[here := _name(type(_top(app)))] += 1
            if app.campaign and app.window.navigator.at_table:
                self.visits[f"a question: {type(app.prompt).__name__}"] += 1
            away = 0 if here == screen else away + 1
            self._meddle()
        if app.window.isVisible():
            self._find_the_way_out()
            self._find_the_way_on()
        delete_what_is_due()

    def _go_to(self, game, screen, *, fresh):
        app = self.app
        if not app.window.isVisible():
            app.restart()
        self._find_the_way_out()
        if fresh or not app.campaign:
            app.demo(game)
        while app.controller.still_writing:  # or the way in would be taken for the rest of it
            time.sleep(0.1)
        WAYS_IN[screen](app)
        app.window.refresh()
        app.settle()
        assert _name(type(_top(app))) == screen or not fresh, f"no way in to {screen}"

    def _meddle(self):
        app, rng, luck, window = self.app, self.rng, self.rng.random(), self.app.window
        if luck < 0.3:
            app.keys(rng.choice(ANSWERING))
        elif luck < 0.52:
            app.keys(rng.choice(MEDDLING))
        elif luck < 0.78 and (buttons := app.buttons()):
            self._click(buttons)
        elif luck < 0.81:
            app.click_at(QPoint(rng.randrange(window.width()), rng.randrange(window.height())))
        elif luck < 0.87:
            app.type(rng.choice(TEXTS))
        elif luck < 0.91 and not window.navigator.page:
            window.do(rng.choice([a.id for a in ACTIONS if app.client or not a.in_play]))
        elif luck < 0.99 and app.client:
            rng.choice([self._move_beneath] * 4 + [self._throw, self._throw, self._drop])()
        elif rng.random() < 0.4:
            window.displays.use_tv(None if window.displays.tv else window.screen())
        else:
            app.resize(*rng.choice(SIZES))
        if luck >= 0.87:
            window.refresh()
            app.settle()
        if window.isFullScreen() or window.isMaximized():  # a large window is slow to paint
            app.resize(*app.size)

    def _click(self, buttons):
        """Of a few, the one that has been clicked least."""
        some = {b.accessibleName() or b.text(): b for b in self.rng.choices(buttons, k=4)}
        self._clicked[name := min(some, key=self._clicked.__getitem__)] += 1
        self.app.click_at(some[name].mapTo(self.app.window, some[name].rect().center()))

    def _move_beneath(self):
        app, campaign, rng = self.app, self.app.campaign, self.rng
        phone = Remote(app.controller, GM, app.window.opening.not_saved)
        if (luck := rng.random()) < 0.4:
            phone.is_current(phone.question) and (phone.undo() if luck < 0.3 else phone.redo())
        else:
            move = random_move(campaign.game, campaign.state, campaign.prompt, rng, 0.4)
            phone.send(move, phone.question)

    def _throw(self):
        rng, sides = self.rng, self.rng.choice([6, 6, 6, 20, 10])
        dice = tuple(Die(rng.randint(1, sides), sides) for _ in range(rng.randint(1, 4)))
        throw = Throw(dice, "camera", rng.choice(["", "", "A die is cocked."]), rng.random() < 0.2)
        self.app.window.bridge.thrown.emit(throw, self.app.controller.intake.request)

    def _drop(self):
        if not self.app.window.navigator.page:
            data, others = QMimeData(), sorted(self._folder.iterdir())
            file = self.rng.choice([self._folder / "a picture.png", self.rng.choice(others)])
            data.setUrls([QUrl.fromLocalFile(file)])
            self.app.window.do("drop_picture", data)

    def _find_the_way_out(self):
        """Esc leads back to the table or the start."""
        for _ in range(30):
            if self.app.window.navigator.at_table:
                return
            self.app.keys("Esc")
        raise AssertionError(f"no way out of {_top(self.app)}, with the keys at {self.app.focus}")

    def _find_the_way_on(self):
        app = self.app
        for _ in range(TRIES if app.campaign else 0):
            app.client.sight.uncover()  # as Enter does, at a secret question
            try:
                if app.play(random_answer(app.prompt, self.rng)):
                    app.window.refresh()
                    return
            except Refusal:
                pass
        assert not app.campaign, f"no answer is taken at {app.prompt.title!r}"


def main(presses=20_000, seed=0):
    """A lap has a bout at each screen and more at the table, all in one campaign."""
    lap, games = [*WAYS_IN, *["screens.table.TableScreen"] * 6], list(GAMES)
    with (
        tempfile.TemporaryDirectory() as folder,
        without_flush(),
        mock.patch("tableside.art.sounds.BACKENDS", ["NULL"]),
        real_window() as (app, faults),
        Monkey(app.resize(800, 450), Path(folder), seed).caged() as monkey,
    ):
        for n in range(presses // BOUT):
            laps, at = divmod(n, len(lap))
            if at == 0:
                monkey.rng.shuffle(lap)
                print(f"{n * BOUT:,} presses, {len(faults)} exceptions", flush=True)
            try:
                monkey.bout(games[(seed + laps) % len(games)], lap[at], BOUT, fresh=at == 0)
            except Exception:
                sys.excepthook(*sys.exc_info())
                app.restart()
    print(f"{presses:,} presses:", dict(monkey.visits.most_common()))
    unseen = every_screen() - monkey.visits.keys()
    missed = report(f"Screens never reached {sorted(unseen)}", len(unseen), 0, "")
    return int(missed | report("Exceptions", len(faults), 0, ""))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
