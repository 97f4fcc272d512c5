"""The codes, one at a time lest the wrong one be scanned; who is connected; and what to try."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from tableside.phones import advice
from tableside.phones.host import Host, Listed
from tableside.phones.pairing import Kind
from tableside.phones.server import Server
from tableside.play.keys import BACK, DIGITS, Key
from tableside.rules.engine.words import listed
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.lettering import SMALL
from tableside.ui.canvas.piece import Pieces, Slab, Words, heading, height_of
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.pieces.headline import Title
from tableside.ui.canvas.pieces.rows import ListRow
from tableside.ui.canvas.theme import Ink
from tableside.ui.phones.code import Code
from tableside.ui.screens.screen import Screen, sentences

TABS: dict[Kind, tuple[Key, str]] = {
    "seat": ("S", "Seats"),
    "camera": ("C", "Camera"),
    "gm": ("G", "GM's screen"),
}
STEPS: dict[Kind, str] = {
    "seat": "Join this computer's Wi-Fi, scan the code with the phone's camera, and tap your "
    "character.",
    "camera": "Scan the code, allow the camera, and prop the phone over the table.",
    "gm": "This code shows every secret to the one phone that scans it.",
}
ABOUT_SEATS = "A seat's phone shows nothing that the room may not see. The keyboard still works."
PATIENCE_SECONDS: dict[Kind, float] = {"seat": 20, "camera": 60, "gm": 60}
"""With no phone after this long, the screen says what may be wrong. A warning takes a while."""
ROW = 78

Paragraph = tuple[str, int, Ink]


class PhonesScreen(Screen):
    def __init__(
        self,
        host: Host,
        server: Server,
        addresses: list[str],
        turn_on: Callable[[str], object],
        turn_off: Callable[[], object],
    ) -> None:
        self._host, self._server, self._addresses = host, server, addresses
        self._turn_on, self._turn_off = turn_on, turn_off
        self._kind: Kind = "seat"
        self._uncovered = ""
        """The one GM's code that may be shown. The next is covered again."""
        self._on_tv = self._asked_for_help = False
        self._opened_at, self._note = monotonic(), ""
        self._listed: list[Listed] = []
        self._first = 0

    @property
    def next_change(self) -> float:
        return 1

    def hide_secrets(self) -> None:
        self._uncovered = ""

    # Keys

    def _show(self, kind: Kind) -> None:
        self._kind, self._uncovered, self._asked_for_help = kind, "", False
        self._opened_at = monotonic()

    def _uncover(self) -> None:
        self._uncovered = self._server.url("gm")

    def _send_away(self, one: Listed) -> None:
        self._note = f"Sent away: {one.name}. Its code has changed, and the other phones stay."
        self._host.send_away(one.phone)

    def _change_codes(self) -> None:
        self._note = "Every code has changed, so every phone has to scan again."
        self._host.change_every_code()

    def _toggle_tv(self) -> None:
        self._on_tv = not self._on_tv

    def _toggle_help(self) -> None:
        self._asked_for_help, self._opened_at = not self._helps, monotonic()

    def _turn_page(self) -> None:
        self._first += len(self._listed)

    def _leave(self, then: Callable[[], object]) -> None:
        self.close()
        then()

    def _caps(self) -> list[Cap]:
        caps = [Cap("Enter", "Show the code", self._uncover, True)] if self._can_uncover else []
        tv = "Take the code off the TV" if self._on_tv else "Seats' code on the TV"
        caps += [
            Cap("T", tv, self._toggle_tv),
            Cap(
                "H", "Back to the steps" if self._helps else "Help with joining", self._toggle_help
            ),
            Cap("X", "Change every code", self._change_codes),
        ]
        if len(addresses := self._addresses) > 1:
            following = addresses[(addresses.index(self._server.address) + 1) % len(addresses)]
            move = partial(self._leave, partial(self._turn_on, following))
            caps.append(Cap("A", f"Use {following}", move))
        if len(self._listed) < len(self._host.roster()):
            caps.append(Cap("PageDown", "More phones", self._turn_page))
        return [*caps, Cap("O", "Turn phones off", partial(self._leave, self._turn_off))]

    def press(self, key: Key) -> bool:
        acts: dict[Key, Callable[[], object] | None] = {cap.key: cap.act for cap in self._caps()}
        acts |= {letter: partial(self._show, kind) for kind, (letter, _) in TABS.items()}
        acts |= {
            d: partial(self._send_away, one) for d, one in zip(DIGITS, self._listed, strict=False)
        }
        acts |= dict.fromkeys((*BACK, "F4"), self.close)
        if act := acts.get(key):
            self._note = ""
            act()
        return act is not None

    # What is shown

    @property
    def _helps(self) -> bool:
        waited = monotonic() - self._opened_at > PATIENCE_SECONDS[self._kind]
        nobody = not any(one.phone.is_connected for one in self._host.roster())
        return self._asked_for_help or (nobody and waited)

    @property
    def _can_uncover(self) -> bool:
        covered = self._kind == "gm" and self._uncovered != self._server.url("gm")
        return covered and self._host.in_play and not self._host.has_gm

    @property
    def _cover(self) -> str:
        """What stands in the code's place, if anything does."""
        if self._kind != "gm":
            return ""
        if self._host.has_gm:
            return "The GM's phone is in. To use another, send that one away."
        if not self._host.in_play:
            return "Open the campaign first."
        return "For the GM alone. Everyone else, phones down." if self._can_uncover else ""

    def _paragraphs(self) -> list[Paragraph]:
        if self._helps:
            first, *causes = advice.NOT_THERE
            return [(first, 34, "gold"), *((cause, 30, "plain") for cause in causes)]
        if self._kind == "seat":
            return [(STEPS["seat"], 40, "plain"), (ABOUT_SEATS, 30, "quiet")]
        why, *ways = advice.WARNING
        steps: Paragraph = STEPS[self._kind], 36, "plain"
        return [steps, (why, 30, "quiet"), *((way, 30, "gold") for way in ways)]

    def headline(self, pieces: Pieces) -> str:
        here = [one.name for one in self._host.roster() if one.phone.is_connected]
        connected = f"Connected: {', '.join(here)}" if here else "No phone is connected"
        words = (self._cover, *(text for text, _, _ in self._paragraphs()))
        return self._note or sentences((f"Phones: {TABS[self._kind][1]}", connected, *words))

    def pieces(self, room: Box) -> Pieces:
        box = self.framed(room, "Phones", self._caps())[1]
        roster, box = box.cut_right(box.w * 0.29, 24)
        listed = self._roster(roster)
        pieces = self.framed(room, "Phones", self._caps())[0]
        tabs, inside = box.inset(24, 18).cut_top(60, 16)
        pieces.append(Slab(box, "panel", 22, "rule"))
        for cell, (kind, (key, label)) in zip(tabs.grid(3, 1, 12), TABS.items(), strict=True):
            show = partial(self._show, kind)
            pieces.append(ListRow(cell, key, label, ticked=kind == self._kind, click=show))
        url, inside = inside.cut_bottom(36, 10)
        code, words = inside.cut_left(min(inside.h, inside.w * 0.48), 30)
        code = code.cut_top(code.w)[0]
        if cover := self._cover:
            uncover = self._uncover if self._can_uncover else None
            pieces += [
                Slab(code, "raised", 16, click=uncover, name="Show the code" if uncover else ""),
                Words(code.centred(code.w - 80, 170), cover, 30, align="centre"),
            ]
        else:
            address, name = self._server.url(self._kind), f"The code: {TABS[self._kind][1]}"
            pieces.append(Code(code, address, name))
            pieces += [] if self._note else [Words(url, address, ink="quiet")]
        pieces += [Words(url, self._note, ink="gold")] if self._note else []
        return pieces + _set_out(self._paragraphs(), words) + listed

    def _roster(self, box: Box) -> Pieces:
        everyone = self._host.roster()
        head, rest = box.inset(24, 18).cut_top(40, 6)
        hint, rest = rest.cut_bottom(36)
        fit = min(len(DIGITS), max(1, int(rest.h / ROW)))
        self._first = self._first if self._first < len(everyone) else 0
        self._listed = everyone[self._first :][:fit]
        rows = [
            ListRow(cell, digit, one.name, _state_of(one), click=partial(self._send_away, one))
            for cell, digit, one in zip(
                rest.inset(-12, 0).rows(ROW, fit), DIGITS, self._listed, strict=False
            )
        ]
        words = Words(hint, "Its number sends one away.", ink="quiet")
        nobody = Words(rest.cut_top(40)[0], "Nobody yet.", 28, "quiet")
        slab = Slab(box, "panel", 22, "rule")
        return [slab, heading(head, "At the table"), *rows, words if rows else nobody]

    def for_tv(self, room: Box) -> Pieces:
        """Only ever the seats' code, whichever is on this screen."""
        if not self._on_tv:
            return []
        box = room.inset(room.w * 0.06, room.h * 0.1)
        code, words = box.cut_left(min(box.h, box.w / 2), 70)
        title, words = words.cut_top(110, 20)
        here = [one.name for one in self._host.roster() if one.is_seated]
        seated = f"Seated: {listed(here)}" if here else ""
        paragraphs: list[Paragraph] = [(STEPS["seat"], 40, "plain"), (seated, 36, "gold")]
        return [
            Code(code.cut_top(code.w)[0], self._server.url("seat"), "The code: Seats"),
            Title(title, "Take your seat"),
            *_set_out(paragraphs, words),
        ]


def _state_of(one: Listed) -> str:
    return f"{one.phone.make}, {'connected' if one.phone.is_connected else 'asleep or away'}"


def _set_out(paragraphs: list[Paragraph], box: Box) -> Pieces:
    pieces: Pieces = []
    cramped = sum(height_of(text, box.w, size) + 16 for text, size, _ in paragraphs) > box.h
    for text, roomy, ink in paragraphs:
        size = SMALL if cramped else roomy
        part, box = box.cut_top(height_of(text, box.w, size) + 1, 16)
        pieces.append(Words(part, text, size, ink))
    return pieces
