"""The cells of a table view, saved as they are typed."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QTableView, QWidget

from delvebook.core.records import Change
from delvebook.ui.editor import SavedText
from delvebook.ui.kit.item_views import Index
from delvebook.ui.workspace import Workspace

TextChange = Callable[[str], Change | None]


class SavedCells(QStyledItemDelegate):
    """Becomes the view's delegate. Escape puts back what the cell held when it was opened."""

    finished = Signal()
    """The typing is over, so its faults may be shown."""

    def __init__(
        self, view: QTableView, workspace: Workspace, cell_change: Callable[[Index], TextChange]
    ) -> None:
        super().__init__(view)
        self._workspace, self._cell_change = workspace, cell_change
        self._editor: QLineEdit | None = None
        self._opened_as, self.is_typing = "", False
        self.closeEditor.connect(self._close)
        view.setItemDelegate(self)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if not isinstance(editor, QLineEdit):
            super().setEditorData(editor, index)
            return
        if editor is not self._editor:
            self._editor, self.is_typing = editor, True
            self._saved = SavedText(editor, self._workspace, lambda text: self._change(text))
        if not self._saved.is_busy:
            self._change: TextChange = self._cell_change(index)
            self._opened_as = str(index.data(Qt.ItemDataRole.EditRole))
            self._saved.show(self._opened_as)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if editor is self._editor:
            self._saved.save()
        else:
            super().setModelData(editor, model, index)

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if editor is self._editor:
            self._editor, self.is_typing = None, False
            # Later, since the model may be in the middle of a reset.
            QTimer.singleShot(0, self, self.finished.emit)
        super().destroyEditor(editor, index)

    def _close(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        if self._editor is editor and hint == QStyledItemDelegate.EndEditHint.RevertModelCache:
            self._editor.setText(self._opened_as)
            self._saved.save()
        self.is_typing = False
        self.finished.emit()
