"""The few questions that are asked in a window of their own."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, QStandardPaths, Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMainWindow, QMessageBox, QWidget

from delvebook.core.errors import Refusal
from delvebook.core.folders import data_folder

_FRAME = QSize(16, 48)


def settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


def _referees_window() -> QWidget | None:
    """The dialog that is in use, or else the main window. The active window may be the players', or none."""
    active = QApplication.activeModalWidget() or QApplication.activeWindow()
    if isinstance(active, QDialog | QMainWindow):
        return active
    shown = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    return next((each for each in shown if isinstance(each, QMainWindow)), None)


def tell(parent: QWidget | None, message: str) -> None:
    """With no parent, it opens over the window that the referee is using."""
    ask(parent, message)


@contextmanager
def refusals_told(parent: QWidget) -> Iterator[None]:
    """A refusal ends the block, and is shown in a dialog."""
    try:
        yield
    except Refusal as refusal:
        tell(parent, str(refusal))


def ask(parent: QWidget | None, message: str, *choices: str) -> str | None:
    """The choice made, or None for Cancel. The first is the default."""
    box = _message_box(parent, message)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    box.addButton(QMessageBox.StandardButton.Cancel if choices else QMessageBox.StandardButton.Ok)
    if buttons:
        box.setDefaultButton(buttons[0])
    run_dialog(box)
    chosen = [
        choice for choice, button in zip(choices, buttons, strict=True) if button is box.clickedButton()
    ]
    return chosen[0] if chosen else None


def agrees_to_lose(parent: QWidget, message: str, verb: str, instead: str = "Cancel") -> bool:
    """Asks before something is thrown away. Enter and Escape both keep it."""
    box = _message_box(parent, message)
    lose = box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(instead, QMessageBox.ButtonRole.RejectRole))
    run_dialog(box)
    return box.clickedButton() is lose


def _message_box(parent: QWidget | None, message: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Delvebook", message, parent=parent or _referees_window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def choose_file_to_open(parent: QWidget, title: str, name_filter: str) -> Path | None:
    dialog = QFileDialog(parent, title, _last_folder(), name_filter)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def choose_file_to_save(
    parent: QWidget,
    title: str,
    name_filter: str,
    suggested_name: str,
    others: Collection[str] = (),
    *,
    replaces: bool = True,
) -> Path | None:
    """The name ends as `suggested_name` does, unless it is typed with one of the `others`.

    Unless the caller `replaces` a file that is there, the user is not asked whether to.
    """
    suffix = Path(suggested_name).suffix
    dialog = QFileDialog(parent, title, _last_folder(), name_filter)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replaces)
    # The dialog adds the suffix itself, so that it asks before replacing the file that is really written.
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(suggested_name)
    path = _chosen(dialog)
    if path is None or path.suffix.lower() in (suffix, *others):
        return path
    # To Qt, “St. Cuthbert” has a suffix already.
    path = path.with_name(path.name + suffix)
    if replaces and path.exists():
        return path if agrees_to_lose(parent, f"{path.name} exists already.", "Replace it") else None
    return path


def _last_folder() -> str:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return str(settings().value("folder", documents if Path(documents).is_dir() else str(Path.home())))


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if run_dialog(dialog) else None
    if path:
        settings().setValue("folder", str(path.parent))
    return path


def fit_to_screen(window: QWidget, width: int, height: int) -> None:
    """Gives it that size, or as much of it as the screen has room for."""
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() - _FRAME))


def remembered(name: str) -> QByteArray:
    """A saved part of the window's layout, or nothing."""
    value = settings().value(f"window/{name}")
    return value if isinstance(value, QByteArray) else QByteArray()


def run_dialog(dialog: QDialog) -> bool:
    """Shows it until it is closed, and says whether it was accepted. It is deleted soon after."""
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted
