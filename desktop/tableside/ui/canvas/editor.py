"""The one real text editor, so that input methods, pasting and screen readers all work."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPalette, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from tableside.keys_first import key_pressed
from tableside.play.keys import Key, is_digit
from tableside.ui.canvas import lettering
from tableside.ui.canvas.keys import Held, key_of, types
from tableside.ui.canvas.piece import Field
from tableside.ui.canvas.theme import Theme

_COMMAND_KEYS = {"Enter", "Esc", "Tab", "Shift+Tab", "PageUp", "PageDown", "Pause"}
_WHEN_UNTOUCHED = {"Pad+", "Pad-", "Backspace", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y"}
_EDITING = {"Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X", "Ctrl+Backspace", "Ctrl+Delete"}
_ARROWS = ("Left", "Right", "Up", "Down")


class Editor(QPlainTextEdit):
    def __init__(
        self, parent: QWidget, pressed: Callable[[QKeyEvent, bool], bool], held: Held
    ) -> None:
        super().__init__(parent)
        self._pressed, self._held = pressed, held
        self._field: Field | None = None
        self._look: tuple[object, ...] = ()
        self._key_began_here = False
        self._first_key: tuple[str, Key] = ("", "")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(False)  # a picture dropped on it is the window's
        self.document().setDocumentMargin(0)
        self.textChanged.connect(self._typed)

    def cover(self, field: Field, rect: QRect, theme: Theme, scale: float) -> None:
        before, self._field = self._field, None
        if (look := (theme, round(field.size * scale))) != self._look:
            self._look = look
            self.setFont(lettering.font(look[1]))
            self.setPalette(_palette(theme))
        if not before or before.name != field.name or self.toPlainText() != field.text:
            self.setPlainText(field.text)
            self.moveCursor(QTextCursor.MoveOperation.End)
            self._key_began_here = False
            if field.suggested and "\n" not in field.text and len(field.text) <= 80:
                self.selectAll()  # so that typing replaces a name, but never a long note
        self.setPlaceholderText(field.hint)
        self.setAccessibleName(field.name)
        self.setGeometry(rect)
        self._field = field
        self.show()
        self.raise_()

    def put_away(self) -> None:
        self._field = None
        self.hide()

    def _typed(self) -> None:
        if self._field and self._field.typed:
            self._field.typed(self.toPlainText())

    def _is_command(self, event: QKeyEvent) -> bool:
        key, document, field = key_of(event), self.document(), self._field
        if types(event) or not field:
            return False
        on_pad = bool(event.modifiers() & Qt.KeyboardModifier.KeypadModifier)
        if key in field.passes or (on_pad and key in field.pad_keys and document.isEmpty()):
            return True
        if key in ("Up", "Down"):
            return document.lineCount() < 2 or (field.suggested and not document.isUndoAvailable())
        if key in _WHEN_UNTOUCHED:
            untouched = not document.isUndoAvailable() and not document.isRedoAvailable()
            return untouched and (key != "Backspace" or document.isEmpty())
        function_key = key[:1] == "F" and key[1:].isdigit()
        modified = key.startswith(("Alt+", "Ctrl+")) and not key.endswith(_ARROWS)
        return key in _COMMAND_KEYS or function_key or (modified and key not in _EDITING)

    def _read_lone_digit(self, event: QKeyEvent) -> None:
        """AZERTY's 3 types a quote, which may begin a sentence. Sent alone, it was the die."""
        (typed, first), key, text = self._first_key, key_of(event), self.toPlainText()
        plays = is_digit(first) and self._field and first in self._field.pad_keys
        if not text:
            self._first_key = event.text(), key
        elif key == "Enter" and plays and text == typed:
            self.setPlainText(first)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key_pressed()
        self._read_lone_digit(event)
        repeat = self._held.pressed(event)
        self._key_began_here |= not repeat
        taken = self._is_command(event) and self._pressed(event, repeat)
        if not taken and self._key_began_here and key_of(event) not in _COMMAND_KEYS:
            super().keyPressEvent(event)
        event.accept()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._held.released(event)

    def focusNextPrevChild(self, _: bool) -> bool:
        return False


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(), QPalette.ColorRole
    inks = {
        role.Base: "raised",
        role.Text: "plain",
        role.PlaceholderText: "quiet",
        role.Highlight: "mark",
        role.HighlightedText: "on_mark",
    }
    for part, ink in inks.items():
        palette.setColor(part, QColor(theme[ink]))
    return palette
