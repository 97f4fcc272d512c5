"""The table as it is played from: which keys apply now, and what they do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tableside.play.drafts.choose import ChoiceDraft
from tableside.play.drafts.roll import RollDraft
from tableside.play.keyboard import Keyboard
from tableside.play.keys import BACK, PAD_LETTERS, Key, character_of
from tableside.play.snapshot import Snapshot
from tableside.rules.engine.prompt import Choose, Roll, Text
from tableside.rules.engine.step import Step
from tableside.ui.actions import DROP, NEXT_HANDOUT, NEXT_SCENE, PAUSE, PREPARE, Do, action_for
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.lettering import SMALL, elided
from tableside.ui.canvas.piece import Act, Pieces, Slab, without_editor
from tableside.ui.canvas.pieces import caps as key_caps
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.theme import Ink
from tableside.ui.prompts.bodies import body_of
from tableside.ui.prompts.body import Answering, AnyBody
from tableside.ui.screens.screen import Screen, peek_caps, sentences
from tableside.ui.table.by_hand import ByHand
from tableside.ui.table.controls import Controls
from tableside.ui.table.layout import MARGIN, table_pieces
from tableside.ui.table.motion import Motion
from tableside.ui.table.recent import offer_words
from tableside.ui.table.toolbar import toolbar


def _is_typed(key: Key, now: Snapshot) -> bool:
    return len(key) == 1 and key.isalpha() and now.draft.takes_letter(key)


def _is_stray(key: Key, now: Snapshot) -> bool:
    """Whether a key that the table has no use for goes into the number, and not to the window."""
    if key == "Space":
        return now.draft.is_typing
    return _is_typed(key, now) or not action_for(key)


class TableScreen(Screen):
    def __init__(self, client: Keyboard, do: Do, wants_motion: Callable[[], bool]) -> None:
        self._client, self._do = client, do
        self.by_hand = ByHand(self._by_hand)
        self.motion = Motion(wants_motion)
        self._shown = client.snapshot()

    def _by_hand(self, step: Step[Any]) -> None:
        asked = self._client.snapshot().draft
        if self._client.begin(step) and self._client.snapshot().draft is not asked:
            self.by_hand.let_go()

    @property
    def next_change(self) -> float | None:
        return self._shown.offer_seconds or None

    def headline(self, pieces: Pieces) -> str:
        now, prompt = self._shown, self._shown.prompt
        if now.covered:
            return sentences((now.notice, prompt.title, prompt.note))
        if said := now.refusal or now.notice or now.draft.doubt:
            return said
        working = (prompt.working.headline, *prompt.working.lines) if prompt.working else ()
        note = prompt.handout.text if prompt.handout else prompt.note
        return sentences((*(e.text for e in now.events), prompt.title, note, prompt.tip, *working))

    # Keys

    def press(self, key: Key) -> bool:
        client, now = self._client, self._client.last_snapshot()
        if key == PAUSE:
            return False
        if client.ignores(key):
            return True
        if now.covered:
            act = client.back if key in BACK else client.sight.uncover if key == "Enter" else None
            if act:
                act()
            return bool(act)
        if key.startswith("Ctrl+"):
            return False
        client.clear_messages()
        if self.by_hand.press(key):
            return True
        self.by_hand.let_go()
        return self._command(key, now) or (_is_stray(key, now) and client.takes_stray(key))

    def _command(self, key: Key, now: Snapshot) -> bool:
        if _is_typed(key, now):
            return False
        # In mid-number a game's letter is a slip, such as the d of 2d6.
        is_slip = now.draft.is_typing and bool(character_of(key))
        return self._answer(key, now) or (not is_slip and self._out_of_turn(key, now))

    def _answer(self, pressed: Key, now: Snapshot) -> bool:
        client, prompt, key = self._client, now.prompt, pressed.removeprefix("Alt+")
        rolling = isinstance(prompt, Roll)
        if not (
            now.draft.is_typing or (isinstance(prompt, Roll) and prompt.group and key == "Pad*")
        ):
            key = PAD_LETTERS.get(key, key)
        offered = () if now.draft.takes_words and key == pressed else prompt.side_actions
        if side_action := next((a for a in offered if a.key == key), None):
            client.side_action(side_action.id)
        elif client.press(pressed) or (key != pressed and key not in "+=-" and client.press(key)):
            pass
        elif key == "Enter":
            client.confirm()
        elif key in BACK or (key == "Backspace" and now.can_correct):
            client.drop() if now.came_back else client.back()
        elif key == "R" and rolling:
            client.let_app_roll(now.question)
        elif key == "U" and rolling:
            client.use_offer(now.question)
        else:
            return False
        return True

    def _out_of_turn(self, pressed: Key, now: Snapshot) -> bool:
        key = pressed.removeprefix("Alt+")
        key = PAD_LETTERS.get(key, key)
        pool = now.view.pools[0].edits if now.view.pools else None
        if step := pool and {"+": pool.more, "=": pool.more, "-": pool.less}.get(key):
            self._client.begin(step)
        elif command := next((c for c in self._client.game_commands() if c.key == key), None):
            self._client.begin(command.step, command.label)
        else:
            return False
        return True

    def _click(self, key: Key) -> None:
        self.by_hand.let_go()
        if _is_typed(key, self._client.snapshot()):
            key = f"Alt+{key}"
        if not self.press(key) and (action := action_for(key)):
            self._do(action.id)

    def _answers(self, now: Snapshot, id: str) -> Act | None:
        """A click on a card, a trouble or someone picks it, where the question is about them."""
        draft, client = now.draft, self._client
        if offer := next((a for a in now.prompt.side_actions if id in a.targets), None):
            return partial(client.side_action, offer.id, id)
        if isinstance(draft, ChoiceDraft) and any(o.id == id for o in draft.prompt.options):
            return partial(client.pick, id)
        return None

    # What is shown

    def _cap(self, key: Key, label: str, *, main: bool = False) -> Cap:
        return Cap(key, label, partial(self._click, key), main)

    def _prompt_caps(self, now: Snapshot, body: AnyBody) -> list[Cap]:
        cap, prompt, draft = self._cap, now.prompt, now.draft
        if now.covered:
            return [Cap("Enter", "Show it", self._client.sight.uncover, True), cap("Esc", "Back")]
        caps = [cap("Enter", prompt.confirm, main=True)] if draft.can_confirm else []
        if now.offer:
            caps.insert(0, cap(body.key_for("U"), offer_words(now.offer), main=True))
        caps += [cap(body.key_for(a.key), a.label) for a in prompt.side_actions if not a.detail]
        caps += body.caps()
        if isinstance(prompt, Roll):
            caps.append(cap(body.key_for("R"), "Roll for me"))
        if now.came_back:
            caps.append(cap("Esc", "Drop it"))
        elif now.can_correct and not (isinstance(draft, RollDraft) and draft.typed):
            caps.append(Cap("⌫", "Correct the dice", self._client.back))
        elif now.undo_name is not None:
            caps.append(cap("Esc", "Back"))
        return caps

    def _game_caps(self, now: Snapshot, body: AnyBody) -> list[Cap]:
        if now.can_keep_misread:
            return [self._cap("Ctrl+S", "Save the misread picture on this computer, for a report")]
        prompt, caps = now.prompt, []
        if waiting := next((one for one in now.waiting if one.can_drop), None):
            others = sum(one.can_drop for one in now.waiting) - 1
            name = elided(waiting.name, 480, SMALL, True)
            names = sentences([f"{name} and {others} more" if others else name])
            caps.append(
                self._cap(DROP, f"Waiting: {names} Drop it", main=not now.draft.takes_words)
            )
        if now.covered:
            return caps
        coming = self._coming_caps(now)
        if isinstance(prompt, Text):
            return caps + coming
        taken = {side_action.key for side_action in prompt.side_actions}
        taken |= {option.key for option in prompt.options} if isinstance(prompt, Choose) else set()
        key_for = "Alt+{}".format if now.draft.is_typing else body.key_for
        own = [
            self._cap(key_for(command.key), command.label)
            for command in self._client.game_commands()
            if command.key and command.key not in taken
        ]
        caps += own + coming if now.view.order else coming + own  # in a fight, its keys come first
        return [*caps, self._cap(PREPARE, "Prepare")]

    def _coming_caps(self, now: Snapshot) -> list[Cap]:
        offers = (
            (NEXT_SCENE, "scene", now.coming.scene),
            (NEXT_HANDOUT, "handout", now.coming.handout),
        )
        return [
            self._cap(key, elided(name, 280, SMALL) or f"Next {what}")
            for key, what, name in offers
            if name is not None
        ]

    def _notice(self, now: Snapshot) -> tuple[str, Ink]:
        status = now.device.status
        if now.notice:
            return now.notice, "gold"
        if status and status.state == "trouble" and isinstance(now.prompt, Roll):
            return status.message, "bad"
        return "", "quiet"

    def pieces(self, room: Box) -> Pieces:
        client = self._client
        now = self._shown = client.snapshot()
        send = partial(client.send, question=now.question)
        body = body_of(
            now,
            client.sight.picture,
            Answering(self._click, send, client.side_action, client.write),
        )
        self.by_hand.clear()
        controls = Controls(
            self.by_hand,
            self._prompt_caps(now, body),
            peek_caps(client, self._do) + self._game_caps(now, body),
            self._notice(now),
            partial(self._do, "sheets"),
            partial(self._answers, now),
        )
        bar, table = room.cut_bottom(key_caps.HEIGHT + 2)
        pieces = table_pieces(now, body, table, self.motion, controls)
        if bubble := self.by_hand.bubble(room):
            pieces = without_editor(pieces)  # or it would take the + and the −
        pieces.append(Slab(bar, "glass", 0, name="Keys that always work"))
        bar = bar.inset(MARGIN, 1)
        return pieces + toolbar(now, bar, self._press_anywhere, self._do) + bubble

    def _press_anywhere(self, key: Key) -> None:
        if action := action_for(key):
            self._do(action.id)
        else:
            self.press(key)
