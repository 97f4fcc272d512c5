"""A page of ordinary widgets over the table, for set-up and editing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from tableside.ui.actions import PAUSE
from tableside.ui.canvas import lettering
from tableside.ui.canvas.art import font_family
from tableside.ui.canvas.canvas import Canvas
from tableside.ui.canvas.keys import key_of, shown_as
from tableside.ui.canvas.theme import Theme
from tableside.ui.screens.screen import Screen

Role = Literal["plain", "quiet", "heading", "title", "good", "bad"]


@dataclass(frozen=True)
class PageContext:
    """The little that a page needs of the window."""

    parent: QWidget
    canvas: Canvas
    """For its scale and theme."""
    say: Callable[[str], object]
    """To a screen reader."""
    push: Callable[[Screen], object]
    close: Callable[[], object]
    refresh: Callable[[], object]


class Page(QFrame):
    """Fill `body`, and add buttons to `foot`. Esc closes it; Tab and Enter work as anywhere."""

    def __init__(self, context: PageContext, title: str) -> None:
        super().__init__(context.parent)
        self.context = context
        self.setAccessibleName(title)
        self.setObjectName("page")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.restyle()
        context.canvas.ground.changed.connect(self.update)
        self.body, self.foot = QVBoxLayout(), QHBoxLayout()
        self.message = self.label("", "bad")
        self.message.hide()
        bottom = QHBoxLayout()
        bottom.addLayout(self.foot)
        bottom.addStretch()
        self.done = self.button("Close (Esc)", context.close)
        bottom.addWidget(self.done)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(self.px(48), self.px(24), self.px(48), self.px(24))
        layout.setSpacing(self.px(14))
        self._head = QHBoxLayout()
        self._head.addWidget(self.label(title, "title"), 1)
        layout.addLayout(self._head)
        layout.addLayout(self.body, 1)
        layout.addWidget(self.message)
        layout.addLayout(bottom)

    def px(self, size: float) -> int:
        """A length on a 1920×1080 screen, in this window's pixels."""
        return max(1, round(size * self.context.canvas.scale))

    def restyle(self) -> None:
        self.setStyleSheet(_style(self.context.canvas.theme, self.px))

    def label(self, text: str = "", role: Role = "plain") -> QLabel:
        """Wrapped, and never taken for markup."""
        label = QLabel(self)
        label.setTextFormat(Qt.TextFormat.PlainText)
        label.setWordWrap(True)
        label.setProperty("role", role)
        label.setText(text)
        return label

    def button(self, text: str, act: Callable[[], object]) -> QPushButton:
        button = QPushButton(text.replace("&", "&&"), self)
        button.setAccessibleName(text)
        button.setAutoDefault(True)  # Enter presses it when it has the focus
        button.clicked.connect(lambda: act())
        return button

    def offer_pause(self, pause: Callable[[], object]) -> None:
        button = self.button(f"Pause ({shown_as(PAUSE)})", pause)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._head.addWidget(button)

    def say(self, text: str, role: Role = "bad") -> None:
        """Show a fault or a result above the buttons, and announce it. Empty text clears it."""
        self.message.setProperty("role", role)
        self.message.style().polish(self.message)
        self.message.setText(text)
        self.message.setVisible(bool(text))
        self.context.say(text)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.context.canvas.ground.paint(painter, self.rect())
            painter.setOpacity(0.6)  # a page has much small print
            painter.fillRect(self.rect(), self.context.canvas.theme["ground"])

    def first_focus(self) -> QWidget:
        """What has the keyboard when the page opens."""
        return self.done

    def follow(self) -> None:
        """Called after every change to the campaign, wherever it was made."""

    def closing(self) -> None:
        """Stop any timer or thread. The page is deleted afterwards."""

    def showEvent(self, _: QShowEvent) -> None:
        """After a pause, the keyboard would otherwise stay with the table that this covers."""
        (self.focusWidget() or self.first_focus()).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_of(event) == "Esc":
            self.context.close()


def is_typing(event: QKeyEvent) -> bool:
    """Whether a key that came to a list was meant for a field."""
    text = event.text().strip()
    return event.matches(QKeySequence.StandardKey.Paste) or (bool(text) and text.isprintable())


def _style(t: Theme, px: Callable[[float], int]) -> str:
    fields = "QLineEdit, QPlainTextEdit, QTextEdit, QComboBox, QAbstractItemView"
    focused = ", ".join(f"{kind}:focus" for kind in (*fields.split(", "), "QPushButton"))
    return f"""
    * {{ font-family: "{lettering.family()}"; font-size: {px(26)}px; color: {t["plain"]};
        selection-background-color: {t["mark"]}; selection-color: {t["on_mark"]};
        placeholder-text-color: {t["quiet"]}; outline: 0; }}
    QDialog {{ background: {t["ground"]}; }}
    QScrollArea, QScrollArea > QWidget > QWidget {{ background: transparent; border: 0; }}
    QLabel[role=title] {{ font-size: {px(60)}px; font-family: "{font_family(t["lettering"])}"; }}
    QLabel[role=heading] {{ font-weight: bold; color: {t["quiet"]}; }}
    QLabel[role=quiet], *:disabled {{ color: {t["quiet"]}; }}
    QLabel[role=good] {{ color: {t["good"]}; }}
    QLabel[role=bad] {{ color: {t["bad"]}; }}
    {fields}, QPushButton, QMenu {{ background: {t["panel"]}; padding: {px(7)}px {px(12)}px;
        border: {px(2)}px solid {t["rule"]}; border-radius: {px(10)}px; }}
    QPushButton {{ background: {t["raised"]}; padding: {px(8)}px {px(22)}px; font-weight: bold; }}
    QPushButton:disabled {{ background: transparent; font-weight: normal; }}
    QPushButton:hover, QPushButton:checked {{ background: {t["picked"]}; }}
    {focused} {{ border-color: {t["gold"]}; }}
    QAbstractItemView::item {{ padding: {px(3)}px {px(6)}px; border-radius: {px(8)}px;
        border: {px(2)}px solid transparent; }}
    QAbstractItemView::item:selected, QMenu::item:selected {{ background: {t["picked"]};
        color: {t["plain"]}; border-color: {t["gold"]}; }}
    QComboBox::drop-down {{ border: 0; width: {px(44)}px; }}
    QComboBox::down-arrow {{ width: 0; height: 0; border: {px(9)}px solid {t["panel"]};
        border-top: {px(11)}px solid {t["quiet"]}; border-bottom: 0; }}
    QCheckBox, QRadioButton {{ spacing: {px(12)}px; padding: {px(4)}px; }}
    QCheckBox:focus, QRadioButton:focus {{ color: {t["gold"]}; text-decoration: underline; }}
    *::indicator {{ width: {px(24)}px; height: {px(24)}px; border-radius: {px(6)}px;
        border: {px(3)}px solid {t["faint"]}; background: {t["panel"]}; }}
    QRadioButton::indicator {{ border-radius: {px(14)}px; }}
    *::indicator:checked {{ background: {t["gold"]}; border-color: {t["gold"]}; }}
    QScrollBar {{ background: transparent; width: {px(16)}px; }}
    QScrollBar::handle {{ background: {t["faint"]}; border-radius: {px(7)}px;
        min-height: {px(40)}px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    """
