"""The real program, just launched, which shows each screen once and prints how long each took, as JSON.

It is a process of its own that imports no screen, so each showing pays for whatever it must still load.
"""

import json
import time
from itertools import pairwise

from delvebook.__main__ import main as launch
from delvebook.ui.launch import load_qt

DIALOGS = {
    "New dungeon": "dungeons.new_dungeon:new_dungeon",
    "Stock a level": "stocking.new_level:new_level",
    "Import rooms": "shell.commands:import_file",
    "Roll a trove": "stocking.treasure_roller:open_treasure_roller",
    "New character": "wizard.start:new_character",
    "Roll a party": "characters.party:open_party",
    "The house rules": "rules.house_rules:open_house_rules",
    "The rules reference": "rules.reference:open_reference",
    "The manual": "shell.help:open_manual",
}


def showings(window):
    """Each one's name, and what shows it."""
    from delvebook.characters.character import Character
    from delvebook.dungeon.level import Level
    from delvebook.operations.arrivals import discard_draft
    from delvebook.systems import SYSTEMS
    from delvebook.ui.systems import screens

    workspace = window.workspace
    for name, screen in DIALOGS.items():
        yield name, workspace.opener(screen, window)
    for system in SYSTEMS:
        yield f"The wizard ({system})", workspace.opener("wizard.start:open_wizard", window, system)
        workspace.edit(lambda: discard_draft(workspace.records))
        hero = next(each for each in workspace.records.all(Character) if each.system == system)
        yield f"The play page ({system})", lambda hero=hero: workspace.select(hero.id)
        yield from _other_tabs(window.editor.tabs, system)
        after_adventure = screens(system).after_adventure
        yield f"After the adventure ({system})", lambda show=after_adventure: show(workspace, window)
    yield "Export PDF", workspace.opener("printing.dialog:open_export", window)
    largest, *_, mapped = workspace.records.all(Level)
    yield "A level of 1,000 rooms", lambda: workspace.select(largest.id)
    yield "A dungeon's page", lambda: workspace.select(mapped.dungeon_id)
    yield "A mapped level", lambda: workspace.select(mapped.id)
    yield from _other_tabs(window.editor.tabs, "level")
    yield "Run", workspace.opener("play.commands:toggle_run", window)
    yield "The players' window", workspace.opener("play.commands:toggle_players_window", window)


def _other_tabs(tabs, whose):
    for place in range(1, tabs.count()):
        if tabs.isTabVisible(place):
            yield f"The {tabs.tabText(place)} tab ({whose})", lambda place=place: tabs.setCurrentIndex(place)


def idle(is_over):
    """The longest time for which the window did not answer."""
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer, beats = QEventLoop(), QTimer(interval=1), [time.perf_counter()]
    timer.timeout.connect(lambda: loop.quit() if beats.append(time.perf_counter()) or is_over() else None)
    timer.start()
    loop.exec()
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(beats))


def seconds_to_show(show):
    """Up to the repaint. A dialog is then closed, and the window left alone for a moment."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication, QDialog

    def painted():
        QApplication.processEvents()
        QApplication.processEvents()
        ends.append(time.perf_counter())
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, QDialog) and dialog.isVisible():
                dialog.reject()

    start, ends = time.perf_counter(), []
    QTimer.singleShot(0, painted)
    show()
    idle(lambda: ends and time.perf_counter() > ends[0] + 0.2)
    return ends[0] - start


def tour(window):
    from PySide6.QtWidgets import QApplication

    from delvebook.ui.shell.warm_up import WarmUp

    try:
        warm_up = window.findChild(WarmUp)
        times = {"The longest pause while screens are readied": idle(lambda: not warm_up.timer.isActive())}
        times.update((name, seconds_to_show(show)) for name, show in showings(window))
        print(json.dumps(times))
    finally:
        QApplication.exit()


def main():
    load_qt()
    from PySide6.QtCore import QTimer

    from delvebook.ui.shell.window import MainWindow

    def start_and_tour(window, path, start=MainWindow.start):
        window.showNormal()
        window.resize(1280, 720)
        start(window, path)
        QTimer.singleShot(50, lambda: tour(window))

    MainWindow.start = start_and_tour
    launch()


if __name__ == "__main__":
    main()
