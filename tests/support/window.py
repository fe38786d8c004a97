"""Using the main window through its menus."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMenu

from delvebook.campaign.campaign import read_campaign
from delvebook.ui.kit.dialogs import settings
from delvebook.ui.shell.window import MainWindow


def started_window(path=None):
    window = MainWindow()
    window.showNormal()
    window.resize(1280, 720)
    window.start(path)
    return window


def menu_action(window, *titles):
    """`menu_action(window, "File", "Open…")`. A title may be cut short."""
    actions = window.menuBar().actions()
    for title in titles:
        action = next(each for each in actions if each.text().replace("&", "").startswith(title))
        for menu in window.findChildren(QMenu) + window.editor.menus():
            if menu.menuAction() is action:
                menu.aboutToShow.emit()
                actions = menu.actions()
    return action


def choose(window, *titles):
    action = menu_action(window, *titles)
    assert action.isEnabled(), f"{titles} is disabled"
    action.trigger()


def on_disk(window):
    """What a program that opened the campaign file now would find."""
    return read_campaign(window.workspace.campaign.path)


def unfinished_typing():
    """What the next launch would offer as left in a dialog."""
    stored = settings()
    return [stored.value(key) for key in stored.allKeys() if key.startswith("typing/")]


def drop(widget, *paths):
    """Drags files onto it, as a file manager does. Says whether it took them."""
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = (Qt.DropAction.CopyAction, dragged, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, entering := QDragEnterEvent(QPoint(), *how))
    if entering.isAccepted():
        QApplication.sendEvent(widget, QDropEvent(QPointF(), *how))
    return entering.isAccepted()
