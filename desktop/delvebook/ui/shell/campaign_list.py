"""The list at the left of the window, with its search box."""

from collections import Counter
from collections.abc import Container, Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QItemSelectionModel, QObject, QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPixmap, QShortcut
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem, QWidget

from delvebook.characters.character import Character, Entourage
from delvebook.core.records import Step
from delvebook.core.rulebook import HouseRules
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level
from delvebook.ui.kit.fields import SearchField
from delvebook.ui.kit.focus import order_stops
from delvebook.ui.kit.icons import paint_icon
from delvebook.ui.kit.row_list import Index, as_sidebar, paint_line, text_width
from delvebook.ui.kit.theme import GAP, colours, metrics_for
from delvebook.ui.kit.widgets import column, label
from delvebook.ui.shell.outline import CampaignOutline, OutlineRow
from delvebook.ui.workspace import Workspace
from delvebook.views.character import may_advance

if TYPE_CHECKING:
    from delvebook.ui.shell.search_results import SearchResults

_ID = Qt.ItemDataRole.UserRole
_ICONS = {Character.kind: "user", Entourage.kind: "users", Level.kind: "stairs-down", Dungeon.kind: "map-2"}


class CampaignList(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._outline = CampaignOutline(workspace.records)
        self.entries: dict[str, OutlineRow] = {}
        self.items: dict[str, QTreeWidgetItem] = {}
        self._captions: dict[str, tuple[object, tuple[str, str]]] = {}
        self.search = SearchField("Search the campaign", "Search the campaign")
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(lambda: self.results.open_current())
        for key, act in (
            ("Down", lambda: self.results.step(1)),
            ("Up", lambda: self.results.step(-1)),
            ("Esc", self.search.clear),
        ):
            shortcut = QShortcut(QKeySequence(key), self.search)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(act)
        self.tree = QTreeWidget()
        as_sidebar(self.tree)
        self.tree.setAccessibleName("Campaign")
        self.tree.setHeaderHidden(True)
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.tree.setIndentation(12)
        self.tree.setItemDelegate(_RowPainter(self))
        self.tree.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.tree.installEventFilter(self)
        self.tree.itemSelectionChanged.connect(self._chosen)
        self._nothing = label("Characters and levels will be listed here.", "muted", wrap=True)
        self._column = column(self.search, self._nothing, self.tree, margin=GAP)
        self.setLayout(self._column)
        self.setMinimumWidth(180)
        workspace.changed.connect(self._changed)
        workspace.selection_changed.connect(self._show_selection)
        workspace.group_changed.connect(self._show_selection)
        self.refresh()

    @cached_property
    def results(self) -> "SearchResults":
        from delvebook.ui.shell.search_results import SearchResults

        (made := SearchResults(self._workspace)).hide()
        self._column.addWidget(made)
        order_stops(self)
        return made

    def entry_at(self, index: Index) -> OutlineRow:
        return self.entries[index.data(_ID)]

    def eventFilter(self, tree: QObject, event: QEvent) -> bool:
        """Keeps Del and its like, pressed on a heading, from acting on the record that is open."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        index, pressed = self.tree.currentIndex(), QKeySequence(event.keyCombination())
        on_heading = index.isValid() and self.entry_at(index).subject is None
        shortcuts: Iterable[QShortcut] = self.tree.findChildren(QShortcut)
        if on_heading and any(pressed in keys for keys in map(QShortcut.keys, shortcuts)):
            event.accept()
            return True
        return False

    def advancement(self, entry: OutlineRow) -> str:
        """Says so, if it is a character who has the XP for a new level."""
        return (
            may_advance(entry.subject, self._workspace.book) if isinstance(entry.subject, Character) else ""
        )

    def captions(self, entry: OutlineRow) -> tuple[str, str]:
        """Its detail and advancement, which are kept, since they take longer to work out than to paint."""
        basis, kept = (entry, self._workspace.book), self._captions.get(entry.id)
        if kept is None or kept[0] != basis:
            kept = self._captions[entry.id] = basis, (entry.detail, self.advancement(entry))
        return kept[1]

    def refresh(self) -> None:
        """Only the rows that differ are touched, since a list of hundreds is slow to fill again."""
        old, self.entries = self.entries, {entry.id: entry for entry in self._outline.entries()}
        if len(old) != len(self.entries) or _shape(old, old) != _shape(self.entries, self.entries):
            self._rearrange(old)
        for id_, entry in self.entries.items():
            if entry != old.get(id_, entry):
                self.items[id_].setText(0, entry.name)
                self.tree.update(self.tree.indexFromItem(self.items[id_]))
        self._nothing.setVisible(not self.entries and not self.search.text())

    def _changed(self, step: Step) -> None:
        if any(edit.row.kind in _ICONS or not (edit.before and edit.after) for edit in step.edits):
            self.refresh()
        if step.touches(HouseRules):
            self.tree.viewport().update()

    def _rearrange(self, old: dict[str, OutlineRow]) -> None:
        folded: set[str] = set()
        scrolled = self.tree.verticalScrollBar().value()
        self.tree.blockSignals(True)
        if _shape(old, self.entries) != _shape(self.entries, old):
            folded = {id_ for id_, item in self.items.items() if item.childCount() and not item.isExpanded()}
            self.items = {}
            self.tree.clear()
        for id_ in reversed([each for each in self.items if each not in self.entries]):
            self._parent_item(old[id_]).removeChild(self.items.pop(id_))
        places = Counter[str]()
        for id_, entry in self.entries.items():
            if id_ not in self.items:
                item = self.items[id_] = self._item(entry)
                self._parent_item(entry).insertChild(places[entry.parent_id], item)
                if not isinstance(entry.subject, Character | Level):
                    item.setExpanded(id_ not in folded)
            places[entry.parent_id] += 1
        self.items = {id_: self.items[id_] for id_ in self.entries}
        self.tree.blockSignals(False)
        self.tree.verticalScrollBar().setValue(scrolled)
        self._show_selection()

    def _parent_item(self, entry: OutlineRow) -> QTreeWidgetItem:
        return self.items[entry.parent_id] if entry.parent_id else self.tree.invisibleRootItem()

    def _item(self, entry: OutlineRow) -> QTreeWidgetItem:
        item, height = QTreeWidgetItem([entry.name]), metrics_for("").height()
        item.setData(0, _ID, entry.id)
        item.setSizeHint(0, QSize(0, 2 * height + GAP if entry.subject else height + 12))
        if not entry.subject:
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        return item

    def _search(self, query: str) -> None:
        self.results.search(query.strip())
        self.results.setVisible(bool(query.strip()))
        self.tree.setVisible(not query.strip())
        self._nothing.setVisible(not query.strip() and not self.entries)

    def _chosen(self) -> None:
        """Only characters can be selected together."""
        ids = [id_ for id_, item in self.items.items() if item.isSelected()]
        characters = [id_ for id_ in ids if isinstance(self.entries[id_].subject, Character)]
        current = self.tree.currentIndex().data(_ID)
        if characters[1:]:
            self._workspace.select_group(characters)
        elif ids:
            self._workspace.select(current if current in ids else ids[0])
        self._show_selection(move_to_it=False)

    def _show_selection(self, move_to_it: bool = True) -> None:
        self.tree.blockSignals(True)
        ids = self._workspace.group or [self._workspace.selected_id]
        wanted = [self.items[id_] for id_ in ids if id_ in self.items]
        if {item.data(0, _ID) for item in self.tree.selectedItems()} != set(ids):
            self.tree.clearSelection()
            if move_to_it and wanted and self.tree.currentIndex().data(_ID) not in ids:
                self.tree.setCurrentItem(wanted[0], 0, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            for item in wanted:
                item.setSelected(True)
        self.tree.blockSignals(False)


def _shape(entries: dict[str, OutlineRow], among: Container[str]) -> list[tuple[str, str]]:
    """Each of those rows and its parent, in order."""
    return [(id_, entry.parent_id) for id_, entry in entries.items() if id_ in among]


class _RowPainter(QStyledItemDelegate):
    def __init__(self, campaign_list: CampaignList) -> None:
        super().__init__(campaign_list)
        self._list = campaign_list

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, theme = self._list.entries[index.data(_ID)], colours()
        fields: Any = option  # The stubs of older PySide6 leave them out.
        box: QRect = fields.rect
        ground = theme.wash if self._list.items[entry.id].isSelected() else theme.window
        painter.fillRect(box, QColor(ground))
        if entry.subject is None:
            painter.save()
            paint_line(painter, box.adjusted(2, 0, 0, 0), entry.name, "strong", theme.accent)
            painter.restore()
        else:
            dead = isinstance(entry.subject, Character) and entry.subject.dead
            texts = ("skull" if dead else _ICONS[entry.subject.kind], entry.name, *self._list.captions(entry))
            ratio = self._list.devicePixelRatioF()
            painter.drawPixmap(box.topLeft(), _row_picture(texts, ground, box.width(), box.height(), ratio))


@lru_cache(maxsize=48)
def _row_picture(
    texts: tuple[str, str, str, str], ground: str, width: int, height: int, ratio: float
) -> QPixmap:
    """Qt paints every row again when one is added or removed."""
    (icon_name, name, detail, words), theme = texts, colours()
    box, half = QRect(0, 0, width, height), height // 2
    picture = QPixmap(box.size() * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor(ground))
    with QPainter(picture) as painter:
        paint_icon(painter, QRect(2, box.center().y() - 8, 18, 18), icon_name, "muted")
        taken = text_width(words, "caption") + 6 if words else 0
        if words:
            paint_line(painter, box.adjusted(width - taken, 4, 0, -half), words, "caption", theme.warning)
        paint_line(painter, box.adjusted(26, 4, -taken, -half), name, "", theme.text)
        paint_line(painter, box.adjusted(26, half, 0, -4), detail, "caption", theme.muted)
    return picture
