"""Text fields and table cells that are saved as they are typed."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStyledItemDelegate, QTableView, QWidget

from delvebook.core.records import Change
from delvebook.ui.kit.marked_edit import MarkedEdit, qt_length
from delvebook.ui.kit.row_list import Index
from delvebook.ui.kit.typing import SAVES_ITSELF, PendingSave, Splice, TypingRun
from delvebook.ui.kit.widgets import MessageLabel
from delvebook.ui.workspace import Workspace

TextChange = Callable[[str], Change | None]


class SavedText(QObject):
    """Saves a text field as it is typed, and before anything else is edited, selected, undone or closed.

    Each run of typing is one step of Undo.
    """

    def __init__(
        self,
        field: QLineEdit | QPlainTextEdit | MarkedEdit,
        workspace: Workspace,
        make_change: TextChange,
        message_label: MessageLabel | None = None,
    ) -> None:
        super().__init__(field)
        self.setObjectName(SAVES_ITSELF)
        self._field, self._workspace, self._make_change, self._message_label = (
            field,
            workspace,
            make_change,
            message_label,
        )
        self._showing = self._saving = False
        self._text = self._shown = self.text
        self._run = TypingRun()
        self._pending = PendingSave(field, self._save)
        field.textChanged.connect(self._typed)
        field.installEventFilter(self)

    @property
    def text(self) -> str:
        return self._field.marked() if isinstance(self._field, MarkedEdit) else self._words

    @property
    def _words(self) -> str:
        return self._field.text() if isinstance(self._field, QLineEdit) else self._field.toPlainText()

    @property
    def is_busy(self) -> bool:
        """Whether the field is ahead of the campaign."""
        return self._pending.is_waiting or self._saving

    def show(self, text: str) -> None:
        """Show the stored text, without disturbing someone who is typing it."""
        if self.is_busy or text in (self._text, self._shown):
            return
        field, before = self._field, self._words
        self._showing = True
        if isinstance(field, MarkedEdit):
            field.set_marked(text)
        elif isinstance(field, QLineEdit):
            field.setText(text)
        else:
            field.setPlainText(text)
        self._showing = False
        # After Undo, the cursor goes to what changed.
        changed_up_to = Splice.between(before, self._words).end if field.hasFocus() else 0
        position = qt_length(self._words[:changed_up_to])
        if isinstance(field, QLineEdit):
            field.setCursorPosition(position)
        else:
            cursor = field.textCursor()
            cursor.setPosition(min(position, field.document().characterCount() - 1))
            field.setTextCursor(cursor)
        self._text, self._shown, self._run = self.text, text, TypingRun()
        if self._message_label:
            self._message_label.say("")

    def save(self) -> None:
        self._pending.flush()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.save()
        # The field would keep Undo and Redo for itself, but the campaign has one history.
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
        )

    def _save(self) -> None:
        def make_change() -> Change | None:
            change = self._make_change(self._text)
            return change and replace(change, merge_key=self._run.id)

        self._saving = True
        try:
            self._workspace.edit(make_change, self._message_label)
        finally:
            self._saving = False

    def _typed(self) -> None:
        if self._showing or (text := self.text) == self._text:
            return
        if not self._run.extend(self._text, text):
            self.save()
            self._run = TypingRun(self._text, text)
        self._text = self._shown = text
        # Timed from the first key that is not saved, so that steady typing cannot put it off.
        if not self._pending.is_waiting:
            self._pending.start()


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
