"""What the campaign's search has found, which stands in for the list while there is something to find."""

from typing import Any

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from delvebook.characters.character import Character
from delvebook.core.wording import counted
from delvebook.operations.subjects import find_subject
from delvebook.stocking.monsters.bestiary import OWN_MONSTERS
from delvebook.ui.kit.icons import paint_icon
from delvebook.ui.kit.jobs import Job
from delvebook.ui.kit.row_list import Index, as_sidebar, paint_line
from delvebook.ui.kit.theme import GAP, colours, font_for
from delvebook.ui.kit.widgets import column, is_enter, label
from delvebook.ui.shell.outline import OutlineRow
from delvebook.ui.workspace import Workspace
from delvebook.views.search import Hit, SearchIndex

_MOST_SHOWN = 100
_ICONS = {
    "character": "user",
    "entourage": "users",
    "dungeon": "book-2",
    "level": "stairs-down",
    "room": "map-2",
    "wanderer": "skull",
    "monster": "skull",
}


class SearchResults(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._query = workspace, ""
        self._index: SearchIndex | None = None
        self._indexing: Job[SearchIndex] | None = None
        self._is_stale = True
        self.hits: list[Hit] = []
        self.count, self.list = label(role="caption", wrap=True), QListWidget()
        as_sidebar(self.list)
        self.list.setAccessibleName("Found")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setItemDelegate(_HitPainter(self))
        self.list.currentRowChanged.connect(self._go_to)
        self.list.clicked.connect(self.open_current)
        self.setLayout(column(self.count, (self.list, 1), gap=4))
        workspace.changed.connect(self._changed)

    def search(self, query: str) -> None:
        """The campaign is indexed in the background when it is first searched, and then as it changes."""
        self._query = query
        if query and self._is_stale and not self._indexing:
            rows, earlier, self._is_stale = self._workspace.records.rows(), self._index, False
            self._indexing = Job(lambda: SearchIndex(rows, earlier), self, self._indexed)
        self._show()

    def step(self, by: int) -> None:
        self.list.setCurrentRow(min(max(self.list.currentRow() + by, 0), len(self.hits) - 1))

    def open_current(self) -> None:
        """The one that is chosen, or else the first."""
        if self._indexing:
            self._indexing.drop()
            self._indexed(self._indexing.result())
        self.step(0)
        self._go_to(row := self.list.currentRow())
        if self.hits and not self.hits[row].place.record_id:
            self._workspace.opener("rules.house_rules:open_house_rules", self.window(), OWN_MONSTERS)()

    def where(self, hit: Hit) -> str:
        subject = find_subject(self._workspace.records, hit.place.record_id)
        if isinstance(subject, Character):
            return OutlineRow(subject.id, "", subject.name, subject).detail
        if hit.place.part and subject:
            return f"Wanders {subject.name}" if hit.place.kind == "wanderer" else subject.name
        return "Your own monster" if hit.place.kind == "monster" else hit.place.kind.capitalize()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.open_current()
        else:
            super().keyPressEvent(event)

    def _changed(self) -> None:
        self._is_stale = True
        if self._query:
            self.search(self._query)

    def _indexed(self, index: SearchIndex) -> None:
        self._index, self._indexing = index, None
        self.search(self._query)

    def _show(self) -> None:
        hits, total = self._index.find(self._query, _MOST_SHOWN) if self._index else ([], 0)
        some = (
            f"The first {len(hits)} of {total:,}" if total > len(hits) else counted(total, "match", "matches")
        )
        self.count.setText(some if hits else "Searching…" if self._indexing else "Nothing matches.")
        if hits != self.hits:
            row, places = self.list.currentRow(), [hit.place[:3] for hit in hits]
            chosen = self.hits[row].place[:3] if row >= 0 else None
            with QSignalBlocker(self.list):
                # Emptied first, since Qt measures the old rows as they go.
                self.list.clear()
                self.hits = hits
                self.list.addItems([hit.place.title for hit in hits])
                self.list.setCurrentRow(places.index(chosen) if chosen in places else -1)

    def _go_to(self, row: int) -> None:
        if row >= 0 and self._workspace.records.row((hit := self.hits[row]).place.record_id):
            self._workspace.reveal(hit.place.record_id, hit.place.part or hit.field)


class _HitPainter(QStyledItemDelegate):
    def __init__(self, results: SearchResults) -> None:
        super().__init__(results)
        self._results = results

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        lines = 3 if self._results.hits[index.row()].field else 2
        return QSize(0, lines * self._results.fontMetrics().height() + GAP + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        hit, theme = self._results.hits[index.row()], colours()
        fields: Any = option  # The stubs of older PySide6 leave them out.
        box: QRect = fields.rect
        painter.save()
        if self._results.list.item(index.row()).isSelected():
            painter.fillRect(box, QColor(theme.wash))
        height = self._results.fontMetrics().height()
        line = QRect(box.left() + 26, box.top() + 5, box.width() - 28, height)
        paint_icon(painter, QRect(box.left() + 3, line.top(), 17, 17), _ICONS[hit.place.kind], "muted")
        paint_line(painter, line, hit.place.title, "", theme.text)
        paint_line(painter, line.translated(0, height), self._results.where(hit), "caption", theme.muted)
        line.translate(0, 2 * height)
        before, word, after = hit.excerpt
        small, bold = font_for("caption"), QFont(font_for("caption"))
        bold.setBold(True)
        # What comes before gives way, so that the word itself is always in view.
        room = max(min(line.width() // 3, line.width() - QFontMetrics(bold).horizontalAdvance(word)), 0)
        before = QFontMetrics(small).elidedText(before, Qt.TextElideMode.ElideLeft, room)
        for text, font, colour in (
            (before, small, theme.text),
            (word, bold, theme.accent),
            (after, small, theme.text),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, max(line.width(), 0))
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, fitted)
            line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(fitted))
        painter.restore()
