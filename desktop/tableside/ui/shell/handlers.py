"""Carries out the app's actions. Screens that few evenings need are imported when asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from tableside.campaign.errors import CannotSave
from tableside.campaign.file.places import data_dir, free_path, write_new
from tableside.dice.registry import kinds
from tableside.play.controller import Controller
from tableside.play.keyboard import Keyboard
from tableside.rules.engine.reducer import Abandon
from tableside.ui.actions import CAMPAIGN_ACTIONS, set_up_id
from tableside.ui.devices.device_bridge import DeviceBridge
from tableside.ui.screens.menu import Choice, Menu
from tableside.ui.screens.page import PageContext
from tableside.ui.screens.props import props_menu
from tableside.ui.screens.sheets import Sheets
from tableside.ui.settings import Preferences
from tableside.ui.shell.displays import Displays
from tableside.ui.shell.navigator import Navigator
from tableside.ui.shell.opening import Opening
from tableside.ui.shell.peek import Peek
from tableside.ui.shell.phone_switch import PhoneSwitch
from tableside.ui.shell.table_sounds import TableSounds

PREPARING = ("prepare", "next_scene", "next_handout", "library")


@dataclass
class Handlers:
    navigator: Navigator
    preferences: Preferences
    displays: Displays
    bridge: DeviceBridge
    opening: Opening
    context: PageContext
    sounds: TableSounds
    phones: PhoneSwitch
    peek: Peek

    def do(self, id: str, *arguments: object) -> None:
        self.by_id[id](*arguments)

    @cached_property
    def by_id(self) -> dict[str, Callable[..., object]]:
        displays, opening, preferences = self.displays, self.opening, self.preferences
        return {
            "undo": lambda: self._client.undo(),
            "redo": lambda: self._client.redo(),
            "free_roll": self._free_roll,
            "secret_roll": partial(self._free_roll, secret=True),
            "narrate": self._narrate,
            "sheets": self._sheets,
            "story": self._story,
            "peek": partial(self.peek.begin, by_key=False),
            "props": self._props,
            "picture_handout": self._picture_handout,
            "looks": self._looks,
            "paste_picture": lambda: self._picture(QGuiApplication.clipboard().mimeData()),
            "drop_picture": self._picture,
            **{id: partial(self._preparing, id) for id in PREPARING},
            "pause": self.navigator.stop_play,
            "abandon": lambda: self.navigator.ask(Abandon()),
            "drop_waiting": self._drop_waiting,
            "help": self._help,
            "palette": self._palette,
            "settings": self._settings,
            **{set_up_id(kind): partial(self._set_up, kind) for kind in kinds()},
            "type_only": partial(self.bridge.use, None),
            "keep_misread": self._keep_misread,
            "phones": self.phones.open,
            "tv": displays.choose_tv,
            "full_screen": lambda: displays.prefer(full_screen=not displays.full_screen),
            "bigger_text": partial(displays.step_text_size, 1),
            "smaller_text": partial(displays.step_text_size, -1),
            "next_text_size": partial(displays.step_text_size, 1, going_round=True),
            "theme": lambda: displays.prefer(light=not preferences.now.light),
            "motion": lambda: displays.prefer(reduced_motion=displays.wants_motion()),
            "mute": self.sounds.toggle,
            "louder": partial(self.sounds.step_volume, 1),
            "quieter": partial(self.sounds.step_volume, -1),
            "next_volume": self.sounds.next_volume,
            "campaign_menu": self._campaign_menu,
            "export": self._export,
            "edit_pack": self._edit_pack,
            "copy_characters": self._copy_characters,
            "save_copy": opening.save_copy,
            "locate": self._locate,
            "close_campaign": partial(opening.seat, None),
            "new": opening.name_new,
            "demo": opening.choose_demo,
            "open": opening.open_file,
            "quit": self.context.parent.close,
        }

    @property
    def _client(self) -> Keyboard:
        assert self.navigator.client
        return self.navigator.client

    @property
    def _controller(self) -> Controller:
        assert self.navigator.controller
        return self.navigator.controller

    def _narrate(self) -> None:
        if self._client.narrate():
            self.navigator.to_table()

    def _free_roll(self, *, secret: bool = False) -> None:
        self._client.free_roll(secret=secret)
        self.navigator.to_table()

    def _drop_waiting(self) -> None:
        if waiting := next((one for one in self._client.snapshot().waiting if one.can_drop), None):
            self.navigator.ask(Abandon(action=waiting.action))
        else:
            self.navigator.tell("No other action is waiting.")

    def _sheets(self, id: str | None = None) -> None:
        id = id or self._client.snapshot().prompt.who
        self.navigator.push(Sheets(self._client, self.navigator.ask, self.do, id))

    def _palette(self) -> None:
        from tableside.ui.screens.palette import Palette

        self.navigator.push(Palette(self.navigator.client, self.do, self.navigator.ask))

    def _help(self) -> None:
        from tableside.ui.screens.help import Help

        self.navigator.push(Help(self.navigator.client))

    def _story(self) -> None:
        from tableside.ui.story.screen import Story

        self.navigator.push(Story(self._client, self._controller.unsent, self.context.say))

    def _looks(self, path: tuple[str, ...] = ()) -> None:
        from tableside.ui.looks.changing import ChangingLooks

        ChangingLooks(self._client, self.context.parent, self.navigator.push).open(path)

    def _props(self) -> None:
        self.navigator.push(props_menu(self._client, self.navigator.ask, self._picture_handout))

    def _picture_handout(self) -> None:
        from tableside.ui.looks.changing import ChangingLooks

        self.navigator.to_table()
        ChangingLooks(self._client, self.context.parent, self.navigator.push).pick_handout()

    def _picture(self, data: QMimeData | None, path: tuple[str, ...] = ()) -> None:
        from tableside.ui.looks.changing import ChangingLooks

        changing = ChangingLooks(self._client, self.context.parent, self.navigator.push)
        changing.receive(data, self.navigator.screens[-1], path)

    def _preparing(self, id: str) -> None:
        from tableside.ui.shell.preparing import go

        go(id, self.navigator, self.context.parent)

    def _edit_pack(self) -> None:
        from tableside.ui.packs.page import PackPage

        self.navigator.open_page(PackPage(self.context, self._controller.campaign, self._client))

    def _export(self) -> None:
        from tableside.ui.files.export_page import ExportPage

        self.navigator.open_page(ExportPage(self.context, self._controller.campaign))

    def _copy_characters(self) -> None:
        from tableside.ui.files.copying import Copying

        campaign, navigator = self._controller.campaign, self.navigator
        copying = Copying(campaign, self.context.parent, navigator.push, navigator.ask)
        copying.choose_campaign(self.preferences.now.recent)

    def _set_up(self, kind: str) -> None:
        set_up = import_module(f"tableside.ui.devices.{kind}.set_up").SetUp
        self.navigator.open_page(set_up(self.context, self.bridge))

    def _keep_misread(self) -> None:
        tell = self.navigator.tell
        if not (throw := self._controller.misread):
            tell("There is a picture to save only after the camera's reading is corrected.")
            return
        read_as = " ".join(str(die.value or "unread") for die in throw.dice)
        path = free_path(f"read as {read_as}", data_dir() / "misreads", ".jpg")
        try:
            write_new(path, throw.frame)
        except CannotSave as error:
            tell(str(error))
        else:
            self._controller.misread = None
            tell(f"Saved as {path}")

    def _campaign_menu(self) -> None:
        choices = [Choice(a.label, partial(self.do, a.id)) for a in CAMPAIGN_ACTIONS]
        self.navigator.push(Menu("This campaign", choices=choices))

    def _locate(self) -> None:
        path = self._controller.campaign.path
        text = f"It is one file. To move it or delete it, close the campaign first.\n{path}"
        self.navigator.push(Menu("Where this campaign is kept", text))

    def _settings(self) -> None:
        text = "Typing the dice always works."
        self.navigator.push(Menu("Settings and dice", text, self._settings_rows, stays=True))

    def _settings_rows(self) -> list[Choice]:
        settings, kind = self.preferences.now, self.bridge.state.kind
        rows = [
            ("Text size", "next_text_size", f"{settings.text_size}%"),
            ("Theme", "theme", "light" if settings.light else "dark"),
            ("Motion", "motion", "reduced" if settings.reduced_motion else "on"),
            ("Full screen", "full_screen", "on" if self.displays.full_screen else "off"),
            ("TV window…", "tv", "open" if self.displays.tv else "closed"),
            *(
                (f"{one.title}…", set_up_id(id), "in use" if id == kind else "")
                for id, one in kinds().items()
            ),
            ("Typed dice only", "type_only", "" if kind else "in use"),
        ]
        if self.navigator.client:
            rows.append(("This campaign…", "campaign_menu", "print, pack, copy"))
        rows.append(("Phones…", "phones", "on" if self.phones.running else "off"))
        sound = Choice("Sound", partial(self.do, "next_volume"), self.sounds.state, "S")
        return [*(Choice(label, partial(self.do, id), state) for label, id, state in rows), sound]
