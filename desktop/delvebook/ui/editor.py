"""What the middle of the window shows for the selected record."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from delvebook.records import Change, Step
from delvebook.ui.kit.widgets import Remark
from delvebook.ui.workspace import Workspace

PAUSE_MS = 300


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
    """Saves a text field on a pause, and before anything else is edited, selected, undone or closed."""

    def __init__(
        self,
        field: QLineEdit | QPlainTextEdit,
        workspace: Workspace,
        make_change: Callable[[str], Change | None],
        remark: Remark | None = None,
    ) -> None:
        super().__init__(field)
        self._field, self._workspace, self._make_change, self._remark = field, workspace, make_change, remark
        self._showing = self._saving = False
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._unsaved = False
        self._pause.timeout.connect(self.save)
        workspace.typing_wanted.connect(self.save)
        field.textChanged.connect(self._typed)
        field.installEventFilter(self)

    @property
    def text(self) -> str:
        return self._field.text() if isinstance(self._field, QLineEdit) else self._field.toPlainText()

    def show(self, text: str) -> None:
        """Show the stored text, without disturbing someone who is typing it."""
        if self._unsaved or self._saving or text == self.text:
            return
        self._showing = True
        if isinstance(self._field, QLineEdit):
            self._field.setText(text)
            self._field.setCursorPosition(len(text) if self._field.hasFocus() else 0)
        else:
            self._field.setPlainText(text)
        self._showing = False
        if self._remark:
            self._remark.say("")

    def save(self) -> None:
        if self._unsaved:
            self._unsaved, self._saving = False, True
            try:
                self._workspace.edit(lambda: self._make_change(self.text), self._remark)
            finally:
                self._saving = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The field would keep Undo and Redo for itself, but the campaign has one history.
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
        )

    def _typed(self) -> None:
        if not self._showing:
            self._unsaved = True
            self._pause.start(PAUSE_MS)
