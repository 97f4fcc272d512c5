"""The values of one part of a pack, as a form."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tableside.campaign.packs.draft import PackDraft
from tableside.campaign.packs.shape import Place
from tableside.ui.packs.inputs import Count, Lines, Ticks, input_for
from tableside.ui.packs.outline import is_branch
from tableside.ui.screens.page import Page


class Cover(QWidget):
    """In place of the form of a part that the room may not see."""

    def __init__(self, page: Page, name: str, uncover: Callable[[], object]) -> None:
        super().__init__()
        self.inputs: list[QWidget] = [page.button("Show them", uncover)]
        column = QVBoxLayout(self)
        column.addWidget(page.label(f"{name} are secret. Everyone else, look away."))
        column.addWidget(self.inputs[0], alignment=Qt.AlignmentFlag.AlignLeft)
        column.addStretch()


class Form(QWidget):
    def __init__(
        self, page: Page, draft: PackDraft, place: Place, done: Callable[[Place], object]
    ) -> None:
        super().__init__()
        self.inputs: list[QWidget] = []
        self._page, self._grid = page, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, page.px(8), 0)
        self._grid.setHorizontalSpacing(page.px(24))
        self._grid.setVerticalSpacing(page.px(8))
        self._grid.setColumnStretch(1, 1)
        shape = draft.shape.at(place)
        if shape.kind == "list" and not shape.nests:
            how = "One on each line." if shape.items[0].kind == "text" else "With spaces between."
            how = "Light up those that apply." if shape.ticks else how
            self._add_about(f"{shape.note} {how}".strip())
            self._add_input(input_for(draft, place, partial(done, place)), draft.label(place))
            self._grid.addWidget(self.inputs[0], 2, 0, 1, 2)
            self._grid.setRowStretch(2 if isinstance(self.inputs[0], Lines | Ticks) else 3, 1)
            return
        if not place:
            self._add_about(
                "Pick a part to change. Each change is in play at once, and can be undone."
            )
        elif shape.kind == "list":
            self._add_about(f"{shape.note} Pick an entry to change it, or add one.".strip())
        for inner in draft.inside(place):
            if not is_branch(draft, inner):
                widget = input_for(draft, inner, partial(done, inner))
                self._add_row(widget, draft.label(inner), draft.shape.at(inner).note)
        self._grid.setRowStretch(self._grid.rowCount(), 1)

    def _add_about(self, text: str) -> None:
        self._grid.addWidget(self._page.label(text, "quiet"), self._grid.rowCount(), 0, 1, 2)

    def _add_input(self, widget: QWidget, name: str) -> None:
        widget.setAccessibleName(name)
        if isinstance(widget, Ticks):
            theme, edge = self._page.context.canvas.theme, self._page.px(2)
            widget.setStyleSheet(
                f"QListWidget::item {{ border: {edge}px solid {theme['rule']} }}"
                f"QListWidget::item:focus {{ border-color: {theme['plain']} }}"
            )
        self.inputs.append(widget)

    def _add_row(self, widget: QWidget, name: str, note: str) -> None:
        page, row = self._page, self._grid.rowCount()
        self._add_input(widget, name)
        widget.setAccessibleDescription(note)
        label = page.label(name)
        label.setFixedWidth(page.px(320))
        self._grid.addWidget(label, row, 0)
        if isinstance(widget, Lines):
            widget.setFixedHeight(page.px(104 if widget.one_paragraph else 170))
        if isinstance(widget, Ticks):
            widget.setFixedHeight(page.px(280))
        if isinstance(widget, Count | QCheckBox):
            line = QHBoxLayout()
            line.setSpacing(page.px(12))
            for part in self._stepped(widget, name) if isinstance(widget, Count) else [widget]:
                line.addWidget(part)
            line.addWidget(page.label(note, "quiet"), 1)
            self._grid.addLayout(line, row, 1)
            return
        self._grid.addWidget(widget, row, 1)
        if note:
            self._grid.addWidget(page.label(note, "quiet"), row + 1, 1)

    def _stepped(self, count: Count, name: str) -> list[QWidget]:
        count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        count.setFixedWidth(self._page.px(110))
        less = self._page.button("−", partial(count.step, -1))
        more = self._page.button("+", partial(count.step, 1))
        for button, way in ((less, "less"), (more, "more")):
            button.setAccessibleName(f"{name}: {way}")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return [less, count, more]
