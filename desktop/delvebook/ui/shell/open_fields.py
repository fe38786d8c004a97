"""Keeps the typing in fields that wait to be confirmed: number boxes, and all that is in a dialog."""

from collections.abc import Iterator
from typing import cast
from zlib import crc32

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
    QWizard,
)

from delvebook.ui.editor import SAVE_WITHIN_MS, SavedText
from delvebook.ui.kit.dialogs import settings
from delvebook.ui.kit.form import FormDialog, typed_texts
from delvebook.ui.kit.widgets import button, label
from delvebook.ui.workspace import Workspace


class OpenFields(QObject):
    """A number is taken as it stands. A dialog's text is noted in the settings until the dialog closes."""

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(workspace)
        self._window = window
        self._key = f"typing/{crc32(bytes(workspace.campaign.path))}"
        self._left_over, self._noted = str(settings().value(self._key, "")), ""
        self._number = ""
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._check)
        self._timer.start(SAVE_WITHIN_MS)
        workspace.flush_edits.connect(self._save)
        if self._left_over:
            QTimer.singleShot(0, self, self._show_left_over)

    def _check(self) -> None:
        # A number is left for one round, so that the “1” of a quickly typed “12” is never taken.
        field = _typed_number()
        typed = field.text() if field else ""
        if typed == self._number:
            self._take_number()
        self._number = typed
        self._note_dialogs()

    def _save(self) -> None:
        self._take_number()
        self._note_dialogs()

    def _take_number(self) -> None:
        if (field := _typed_number()) and (
            box := cast(QAbstractSpinBox, field.parent())
        ).hasAcceptableInput():
            field.setModified(False)
            box.interpretText()

    def _note_dialogs(self) -> None:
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


def _typed_number() -> QLineEdit | None:
    box = QApplication.focusWidget()
    field = (
        box.findChild(QLineEdit) if isinstance(box, QAbstractSpinBox) and not box.keyboardTracking() else None
    )
    return field if isinstance(field, QLineEdit) and field.isModified() else None


def _waiting_dialogs() -> Iterator[QDialog]:
    """The open dialogs that save nothing until they are confirmed."""
    widget = QApplication.activeModalWidget()
    while widget:
        saves_itself = isinstance(widget, QFileDialog | QWizard)
        if isinstance(widget, QDialog) and not saves_itself and not widget.findChild(SavedText):
            yield widget
        widget = widget.parentWidget()
