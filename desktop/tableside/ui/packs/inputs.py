"""The widget for one value of a pack, chosen by its shape."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QWidget,
)

from tableside.art import backdrops, fonts
from tableside.campaign.packs.draft import PackDraft
from tableside.campaign.packs.shape import Place, Shape
from tableside.play.drafts.typed_numbers import terms
from tableside.rules.engine.model import COUNT_LIMIT, NAME_LIMIT
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.words import tidy
from tableside.ui.packs.emblem_input import EmblemInput

Done = Callable[[], object]

ART = {"font": {name: name for name in fonts.FILES}, "backdrop": backdrops.TITLES}


class Lines(QPlainTextEdit):
    """Wrapped text that is done when it is left; or, if it is one paragraph, on Enter."""

    def __init__(self, text: str, done: Done, *, one_paragraph: bool) -> None:
        super().__init__()
        self._done, self.one_paragraph = done, one_paragraph
        self.setPlainText(text)
        self.setTabChangesFocus(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.one_paragraph and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._done()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._done()


class Count(QLineEdit):
    """It keeps whatever is typed, for the pack's own check to take or to name."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self._least = -COUNT_LIMIT if shape.least is None else shape.least
        self._most = COUNT_LIMIT if shape.most is None else shape.most

    def step(self, by: int) -> None:
        number = typed + by if isinstance(typed := _number(self.text()), int) else 0
        self.setText(str(max(self._least, min(number, self._most))))
        self.selectAll()
        self.textEdited.emit(self.text())
        self.editingFinished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            super().keyPressEvent(event)


class Pick(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the form must not change a rule


class Ticks(QListWidget):
    """Some of many, side by side. Space or a click ticks one."""

    def __init__(
        self, names: dict[str, str], ticked: list[str], settle: Callable[[Any], object]
    ) -> None:
        super().__init__()
        self._ids, self._ticked, self._settle = list(names), list(ticked), settle
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.setSpacing(2)
        self.addItems(list(names.values()))
        for at, id in enumerate(names):
            self.item(at).setSelected(id in ticked)
        self.itemSelectionChanged.connect(self._changed)

    def _changed(self) -> None:
        now = [id for at, id in enumerate(self._ids) if self.item(at).isSelected()]
        self._ticked = [id for id in dict.fromkeys([*self._ticked, *now]) if id in now]
        self._settle(self._ticked)


def input_for(draft: PackDraft, place: Place, done: Done) -> QWidget:
    """Typing goes into the draft at once; `done` is called when a change is complete."""
    shape, value = draft.shape.at(place), draft.at(place)

    def put(new: Any) -> None:
        draft.set(place, None if shape.optional and new == "" else new)

    def settle(new: Any) -> None:
        put(new)
        done()

    if choices := draft.referred(shape) or {c: _worded(c) for c in shape.choices}:
        choices = _with_gone(choices, [value] * (value is not None))
        return _pick({None: "None", **choices} if shape.optional else choices, value, settle)
    if shape.ticks:
        return Ticks(_with_gone(draft.referred(shape.items[0]), value), value, settle)
    if shipped := ART.get(shape.art):
        names = {"": "Not chosen", **shipped}
        return _pick(names | {value: names.get(value, value)}, value, settle)
    if shape.art == "emblem":
        return EmblemInput(value or "", settle)
    if shape.kind == "switch":
        box = QCheckBox("Yes")
        box.setChecked(bool(value))
        box.toggled.connect(settle)
        return box
    if shape.kind == "number":
        line = QLineEdit() if shape.optional else Count(shape)
        return _line(str("" if value is None else value), lambda t: put(_number(t)), done, line)
    if shape.kind == "list" and shape.items[0].kind == "number":
        numbers = " ".join(map(str, value))
        return _line(
            numbers, lambda text: put([*map(_number, re.findall(r"[^\s,;]+", text))]), done
        )
    if shape.kind == "list":
        lines = Lines("\n".join(value), done, one_paragraph=False)
        lines.textChanged.connect(
            lambda: put([*filter(None, map(tidy, lines.toPlainText().splitlines()))])
        )
        return lines
    if (shape.most or 0) > NAME_LIMIT:
        words = Lines(value or "", done, one_paragraph=True)
        words.textChanged.connect(lambda: put(tidy(words.toPlainText())))
        return words
    return _line(value or "", put, done)


def _with_gone(names: dict[Any, str], ids: list[Any]) -> dict[Any, str]:
    return names | {id: f"{id} (removed)" for id in ids if id not in names}


def _worded(choice: Any) -> str:
    return str(choice).replace("_", " ").replace("-", " ").capitalize() or "None"


def _number(text: str) -> int | str:
    """What is no number stays as it was typed, for the pack's own check to name."""
    try:
        return sum(map(int, terms(text)))
    except Refusal:
        return text


def _line(
    text: str, put: Callable[[str], object], done: Done, line: QLineEdit | None = None
) -> QLineEdit:
    line = line or QLineEdit()
    line.setText(text)
    line.textEdited.connect(lambda typed: put(tidy(typed)))
    line.editingFinished.connect(done)
    return line


def _pick(choices: dict[Any, str], value: Any, settle: Callable[[Any], object]) -> Pick:
    pick, values = Pick(), list(choices)
    pick.addItems(list(choices.values()))
    pick.setCurrentIndex(values.index(value))
    pick.currentIndexChanged.connect(lambda at: settle(values[at]))
    return pick
