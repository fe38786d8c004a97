"""Who went on an adventure, and what became of each."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from delvebook.systems.character import Character
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row

WENT, DIED = "Went", "Died"
_LARGEST_USUAL_PARTY = 10


def _state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked


class PartyList(QWidget):
    changed = Signal()

    def __init__(
        self, described: list[tuple[Character, str]], marks: Mapping[str, Callable[[Character], bool]]
    ) -> None:
        """`marks` are the columns of ticks after Went, each with the test of who can have it."""
        super().__init__()
        self._columns = [WENT, *marks]
        self._characters = [character for character, _ in described]
        self._items: list[QTreeWidgetItem] = []
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Party")
        self.tree.setHeaderLabels(self._columns)
        self.tree.setRootIsDecorated(False)
        self.tree.setUniformRowHeights(True)
        self.tree.setSelectionBehavior(QTreeWidget.SelectionBehavior.SelectItems)
        self.tree.setStyleSheet("QTreeView::item { padding: 2px; }")
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for character, description in described:
            item = QTreeWidgetItem(self.tree, [f"{character.name} · {description}"])
            item.setCheckState(0, _state(len(described) <= _LARGEST_USUAL_PARTY))
            for place, applies in enumerate(marks.values(), 1):
                if applies(character):
                    item.setCheckState(place, _state(False))
            self._items.append(item)
        for place in range(1, len(self._columns)):
            self.tree.resizeColumnToContents(place)
        self.tree.itemChanged.connect(self._ticked)
        everyone = button("Everyone", lambda: self._tick_all(True))
        nobody = button("Nobody", lambda: self._tick_all(False))
        self.setLayout(column(row(label("Who went", "strong"), STRETCH, everyone, nobody), self.tree, gap=4))

    @property
    def went(self) -> list[tuple[Character, set[str]]]:
        """Each with the columns that are ticked."""
        return [
            (character, {name for place, name in enumerate(self._columns) if item.checkState(place).value})
            for character, item in zip(self._characters, self._items, strict=True)
            if item.checkState(0).value
        ]

    def _ticked(self, item: QTreeWidgetItem, place: int) -> None:
        if place and item.checkState(place).value:
            with QSignalBlocker(self.tree):
                item.setCheckState(0, _state(True))
        self.changed.emit()

    def _tick_all(self, went: bool) -> None:
        with QSignalBlocker(self.tree):
            for item in self._items:
                item.setCheckState(0, _state(went))
        self.changed.emit()
