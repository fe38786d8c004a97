"""Using the main window through its menus."""

from PySide6.QtWidgets import QMenu

from delvebook.campaign.campaign import read_campaign
from delvebook.ui.shell.window import MainWindow


def started_window(path=None):
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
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
