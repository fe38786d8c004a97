"""Answering real modal dialogs, as a user would."""

from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QProgressDialog

from delvebook.ui.kit.focus import lay_out_now
from delvebook.ui.kit.real_dice import own_dice, own_dice_action


def find_button(parent, text):
    [found] = [
        button
        for button in parent.findChildren(QAbstractButton)
        if button.isVisibleTo(parent) and text in (button.text().replace("&", ""), button.accessibleName())
    ]
    return found


def click(parent, text):
    # Or a button that has just appeared would change its size between the press and the release.
    lay_out_now()
    QTest.mouseClick(find_button(parent, text), Qt.MouseButton.LeftButton)


def double_click(widget, at=None):
    """Through the window, so that the second click goes to whatever is there by then."""
    top = widget.window()
    QApplication.processEvents()
    QTest.mouseDClick(
        top.windowHandle(), Qt.MouseButton.LeftButton, pos=widget.mapTo(top, at or widget.rect().center())
    )


@contextmanager
def answering(*answers):
    """Each answer is called with the next modal dialog that opens inside the block, and all must be used."""
    waiting, seen, failures = list(answers), [], []

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in seen or isinstance(dialog, QProgressDialog):
            return
        seen.append(dialog)
        # From a timer of its own, since an answer may open the next dialog and wait for it.
        QTimer.singleShot(0, lambda: answer(dialog))

    def answer(dialog):
        try:
            assert waiting, f"unexpected dialog: {getattr(dialog, 'text', dialog.windowTitle)()}"
            waiting.pop(0)(dialog)
        except BaseException as failure:
            failures.append(failure)
            dialog.reject()

    if already_open := QApplication.activeModalWidget():
        seen.append(already_open)
    timer = QTimer(interval=5)
    timer.timeout.connect(look)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
    if failures:
        raise failures[0]
    assert not waiting, "a dialog that was expected never opened"


def fail_unanswered_dialogs(application, seconds=45):
    """A dialog that nothing answers is closed, and fails its test by name."""
    last_seen = None

    def look():
        nonlocal last_seen
        dialog, before = QApplication.activeModalWidget(), last_seen
        last_seen = dialog
        if dialog and dialog is before and not isinstance(dialog, QProgressDialog):
            title = dialog.windowTitle()
            dialog.reject()
            raise AssertionError(f"nothing answered the dialog {title!r}")

    timer = QTimer(application, interval=seconds * 1000)
    timer.timeout.connect(look)
    timer.start()


def file_named(path):
    def choose(dialog):
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return choose


def message(containing, choose="OK"):
    def read(dialog):
        assert containing in dialog.text()
        click(dialog, choose)

    return read


def throwing(*throws):
    """An answer for the dialog of real dice, which must ask for just these."""

    def answer(dialog):
        for faces in throws:
            assert dialog.isVisible(), f"{faces} was not asked for"
            dialog.field.setText(str(faces))
            click(dialog, "Next")
        assert not dialog.isVisible(), f"{dialog.question} was asked for too"

    return answer


def toggle_own_dice():
    own_dice_action().setChecked(own_dice())
    own_dice_action().trigger()
