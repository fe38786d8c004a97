"""What the middle of the window shows for the selected record."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from delvebook.core.records import Change, Step
from delvebook.ui.kit.typing_runs import Splice, TypingRun
from delvebook.ui.kit.widgets import MessageLabel
from delvebook.ui.workspace import Workspace

PAUSE_MS = 300
SAVE_WITHIN_MS = 500
"""Counted from the first key that is not saved, so steady typing cannot put it off."""


class Editor(QWidget):
    """Built once and reused for every record of its kind, so that switching is quick."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.record_id = ""

    def refresh(self, step: Step | None) -> None:
        """Show `record_id` as it now is. `step` is what changed, or None if the record was just selected."""
        raise NotImplementedError

    def menus(self) -> list[QMenu]:
        """For the menu bar, while this editor is showing."""
        return []


class SavedText(QObject):
    """Saves a text field as it is typed, and before anything else is edited, selected, undone or closed.

    Each run of typing is one step of Undo.
    """

    def __init__(
        self,
        field: QLineEdit | QPlainTextEdit,
        workspace: Workspace,
        make_change: Callable[[str], Change | None],
        message_label: MessageLabel | None = None,
    ) -> None:
        super().__init__(field)
        self._field, self._workspace, self._make_change, self._message_label = (
            field,
            workspace,
            make_change,
            message_label,
        )
        self._showing = self._saving = False
        self._text, self._run = self.text, TypingRun()
        self._due = QTimer(self)
        self._due.setSingleShot(True)
        self._due.timeout.connect(self._save)
        workspace.flush_edits.connect(self.save)
        field.textChanged.connect(self._typed)
        field.installEventFilter(self)

    @property
    def text(self) -> str:
        return self._field.text() if isinstance(self._field, QLineEdit) else self._field.toPlainText()

    @property
    def is_busy(self) -> bool:
        """Whether the field is ahead of the campaign."""
        return self._due.isActive() or self._saving

    def show(self, text: str) -> None:
        """Show the stored text, without disturbing someone who is typing it."""
        if self.is_busy or text == self.text:
            return
        # After Undo the cursor goes to what changed. Qt counts in UTF-16.
        changed_up_to = Splice.between(self.text, text).end if self._field.hasFocus() else 0
        position = len(text[:changed_up_to].encode("utf-16-le")) // 2
        self._showing = True
        if isinstance(self._field, QLineEdit):
            self._field.setText(text)
            self._field.setCursorPosition(position)
        else:
            self._field.setPlainText(text)
            cursor = self._field.textCursor()
            cursor.setPosition(min(position, self._field.document().characterCount() - 1))
            self._field.setTextCursor(cursor)
        self._showing = False
        self._text, self._run = self.text, TypingRun()
        if self._message_label:
            self._message_label.say("")

    def save(self) -> None:
        if self._due.isActive():
            self._save()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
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

        self._due.stop()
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
        self._text = text
        if not self._due.isActive():
            self._due.start(SAVE_WITHIN_MS)
