"""Keeps what is typed in a dialog, in case the program is stopped before it is confirmed."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QPlainTextEdit,
    QWidget,
)

from delvebook.campaign.lock import path_key
from delvebook.ui.kit.dialogs import settings
from delvebook.ui.kit.form import FormDialog, typed_texts
from delvebook.ui.kit.typing import SAVE_WITHIN_MS, SAVES_ITSELF
from delvebook.ui.kit.widgets import button, label
from delvebook.ui.workspace import Workspace


class DialogNotes(QObject):
    """The text is noted in the settings until its dialog closes. What is left over is offered next time."""

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(workspace)
        self._window = window
        self._key = f"typing/{path_key(workspace.campaign.path)}"
        self._left_over, self._noted = str(settings().value(self._key, "")), ""
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.take)
        self._timer.start(SAVE_WITHIN_MS)
        if self._left_over:
            QTimer.singleShot(0, self, self._show_left_over)

    def take(self) -> None:
        note = "\n\n".join(
            f"{dialog.windowTitle()}, {name}:\n{text}"
            for dialog in _waiting_dialogs()
            for name, text in typed_texts(dialog).items()
        )
        if note != self._noted:
            self._noted = note
            self._write()

    def _write(self) -> None:
        stored, text = settings(), "\n\n".join(filter(None, [self._left_over, self._noted]))
        if text:
            stored.setValue(self._key, text)
        else:
            stored.remove(self._key)
        stored.sync()

    def _show_left_over(self) -> None:
        text = QPlainTextEdit(self._left_over)
        text.setReadOnly(True)
        text.setAccessibleName("What you typed")

        def copy() -> bool:
            QApplication.clipboard().setText(self._left_over)
            return True

        about = label("Delvebook was stopped while this was still in a dialog.", wrap=True)
        dialog = FormDialog(self._window, "Your unfinished typing")
        if dialog.ask("Copy it", copy, about, (text, 1), others=(button("Discard it", dialog.accept),)):
            self._left_over = ""
            self._write()


def _waiting_dialogs() -> Iterator[QDialog]:
    """The open dialogs that save nothing until they are confirmed."""
    widget = QApplication.activeModalWidget()
    while widget:
        saves_itself = isinstance(widget, QFileDialog) or widget.findChild(QObject, SAVES_ITSELF)
        if isinstance(widget, QDialog) and not saves_itself:
            yield widget
        widget = widget.parentWidget()
