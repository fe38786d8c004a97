"""Rows of a list that grow to show all of one column's text."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from delvebook.ui.kit.row_list import Index

_PADDING = 16
"""Of the style sheet and the style together, across a cell."""


class WrappedColumn(QStyledItemDelegate):
    """Becomes the column's delegate. A tree wraps text, but does not make its rows taller for it."""

    def __init__(self, view: QTreeView, column: int) -> None:
        super().__init__(view)
        self._view = view
        view.setWordWrap(True)
        view.setUniformRowHeights(False)
        view.setVerticalScrollMode(QTreeView.ScrollMode.ScrollPerPixel)
        view.setItemDelegateForColumn(column, self)
        view.header().sectionResized.connect(view.scheduleDelayedItemsLayout)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        metrics, width = self._view.fontMetrics(), self._view.columnWidth(index.column())
        room = QRect(0, 0, max(width - _PADDING, 1), 0)
        text = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, str(index.data() or ""))
        return QSize(width, text.height() + 6)
