"""The list at the left of both windows: tables under the headings of their groups."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from delvebook.campaign.house_rules import GROUPS, group_of
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.theme import font_for
from delvebook.ui.kit.widgets import tooltip

_NAME = Qt.ItemDataRole.UserRole


class Topic(NamedTuple):
    name: str
    """A table's name, or "" for a page that stands above the groups."""
    title: str
    icon_name: str = ""
    colour: str = "accent"


class TopicList(QTreeWidget):
    turned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Contents")
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setFixedWidth(264)
        self._entries: list[Topic] = []
        self._items: dict[str, QTreeWidgetItem] = {}
        self.name = ""
        self.currentItemChanged.connect(self._turn)

    @property
    def names(self) -> list[str]:
        return list(self._items)

    def show_entries(self, entries: Iterable[Topic]) -> None:
        """The page stays the same if it is still listed, and is otherwise the first."""
        entries = sorted(entries, key=lambda entry: GROUPS.index(group_of(entry.name)) if entry.name else -1)
        if entries == self._entries:
            return
        self._entries, scrolled = entries, self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            self._items = {}
            groups = {"": self.invisibleRootItem()}
            for entry in entries:
                group = entry.name and group_of(entry.name)
                if group not in groups:
                    groups[group] = self._heading(group)
                item = self._items[entry.name] = QTreeWidgetItem(groups[group], [entry.title])
                item.setData(0, _NAME, entry.name)
                item.setToolTip(0, tooltip(entry.title))
                if entry.icon_name:
                    item.setIcon(0, icon(entry.icon_name, entry.colour))
            self.expandAll()
            self.verticalScrollBar().setValue(scrolled)
            self.name = self.name if self.name in self._items else next(iter(self._items), "")
            if self._items:
                self.turn_to(self.name)

    def turn_to(self, name: str) -> None:
        self.setCurrentItem(self._items[name])

    def _heading(self, title: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self, [title])
        item.setFont(0, font_for("strong"))
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        return item

    def _turn(self, item: QTreeWidgetItem | None) -> None:
        if item and (name := item.data(0, _NAME)) is not None:
            self.name = name
            self.turned.emit()
