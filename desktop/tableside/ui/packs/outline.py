"""The parts of a pack, as a tree."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from tableside.campaign.packs.draft import PackDraft
from tableside.campaign.packs.shape import Place


def is_branch(draft: PackDraft, place: Place) -> bool:
    """Whether it has a row of the tree, and not a row of its holder's form."""
    shape = draft.shape.at(place)
    return draft.at(place) is not None and (
        shape.nests or (shape.kind == "list" and len(place) == 1)
    )


class Outline(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self._items: dict[Place, QTreeWidgetItem] = {}
        self.setAccessibleName("Parts of the pack")
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setExpandsOnDoubleClick(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(lambda item: item.setExpanded(not item.isExpanded()))
        self.itemExpanded.connect(self._mark)
        self.itemCollapsed.connect(self._mark)

    @property
    def place(self) -> Place:
        return next((at for at, item in self._items.items() if item is self.currentItem()), ())

    def fill(self, draft: PackDraft, current: Place, covered: list[Place]) -> None:
        """Keeps what was open, and goes to `current` or as near to it as there still is. What is
        `covered` has no rows beneath it."""
        opened = {at for at, item in self._items.items() if item.isExpanded()}
        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self._items = {}
        self.clear()
        self._items[()] = QTreeWidgetItem(self)
        self._branch(draft, (), covered)
        while current not in self._items:
            last = current[-1]
            current = (*current[:-1], last - 1) if isinstance(last, int) and last else current[:-1]
        for at, item in self._items.items():
            item.setExpanded(at in opened or at == current[:-1][: len(at)])
        self.relabel(draft)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.setCurrentItem(self._items[current])
        self.blockSignals(False)

    def relabel(self, draft: PackDraft) -> None:
        for at, item in self._items.items():
            item.setData(0, Qt.ItemDataRole.AccessibleTextRole, draft.label(at))
            item.setData(0, Qt.ItemDataRole.UserRole, max(0, len(at) - 1))
            self._mark(item)

    def _mark(self, item: QTreeWidgetItem) -> None:
        """The style's own arrows and indents are tiny, and take no colour from the theme."""
        indent = "\N{EM SPACE}" * item.data(0, Qt.ItemDataRole.UserRole)
        sign = "" if not item.childCount() else "  ▼" if item.isExpanded() else "  ▶"
        item.setText(0, indent + item.data(0, Qt.ItemDataRole.AccessibleTextRole) + sign)

    def _branch(self, draft: PackDraft, place: Place, covered: list[Place]) -> None:
        for inner in () if place in covered else draft.inside(place):
            if is_branch(draft, inner):
                holder = self._items[place] if place else self.invisibleRootItem()
                self._items[inner] = QTreeWidgetItem(holder)
                self._branch(draft, inner, covered)
