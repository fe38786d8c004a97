"""Launch, and the window's own gestures, on a campaign of 500 characters and 5,000 rooms."""

import gc
import json
import sys
from functools import cache
from statistics import median

import psutil
from PySide6.QtTest import QTest

from delvebook.campaign.campaign import create_campaign
from delvebook.characters.character import Character
from delvebook.core.dice import fresh_seed
from delvebook.core.records import Records
from delvebook.dungeon.level import Level
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.systems import SYSTEMS
from delvebook.ui.kit.typing import flush_edits
from delvebook.ui.wizard.start import roll_character
from tests.benchmarks import fresh_window
from tests.benchmarks.table import CLICK_MS, FRAME_MS
from tests.support.records import BOOK, character, stocked_level
from tests.support.window import menu_action

EMPTY_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Empty(QMainWindow):
    def paintEvent(self, event):
        {then}
        os._exit(0)
app = QApplication([])
window = Empty()
window.resize(1440, 880)
window.show()
app.exec()
"""
OUR_WINDOW = """
import os, sys
from delvebook.__main__ import main
from delvebook.ui import launch
load_qt = launch.load_qt
def load_and_watch():
    load_qt()
    from delvebook.ui.shell.window import MainWindow
    start = MainWindow.{method}
    def stop(window, argument):
        start(window, argument)
        {then}
        os._exit(0)
    MainWindow.{method} = stop
launch.load_qt = load_and_watch
main()
"""


@cache
def large_campaign():
    systems, seed = list(SYSTEMS), fresh_seed()
    characters = [
        character(None, systems[number % 5 % 3], seed + number, level=1 + number % 4) for number in range(500)
    ]
    sizes = [1000, *[200] * 20]
    levels = [
        stocked_level(rooms, depth, seed + depth, name=f"Level {depth}")
        for depth, rooms in enumerate(sizes, 1)
    ]
    return [*characters, *(record for level in levels for record in level)]


def measure_launch(bench):
    path = bench.folder / "Large.delve"
    create_campaign(path, Records.of(*large_campaign()).rows())

    def launched(script, then="", method="paintEvent"):
        return bench.process([sys.executable, "-c", script.format(then=then, method=method), path], runs=1)

    # In turn, so that a busy moment falls on all alike.
    rounds = [
        (
            launched(OUR_WINDOW),
            launched(EMPTY_WINDOW),
            launched(OUR_WINDOW, "window.repaint()", "start"),
            launched(EMPTY_WINDOW, "import sqlmodel"),
        )
        for _ in range(7)
    ]
    painted, empty, usable, floor = map(median, zip(*rounds, strict=True))
    bench.table.ratio("To first paint", painted, empty, "× empty", 2)
    bench.table.ratio("To a usable campaign", usable, floor, "× with sqlmodel", 1.25)
    bench.command("Export it all, to JSON", "export", path, "--format", "json", runs=3)
    bench.command("Add a character with --into", "character", "--into", path, runs=3)


def measure_first_showings(bench):
    records = Records.of(*large_campaign(), *make_dungeon(DungeonRequest(seed=fresh_seed()), BOOK))
    tours = []
    for number in range(3):
        create_campaign(path := bench.folder / f"Fresh {number}.delve", records.rows())
        tours.append(json.loads(bench.output_of([sys.executable, "-P", fresh_window.__file__, path])))
    for name in tours[0]:
        bench.table.gesture(name, [tour[name] for tour in tours], bench.y, CLICK_MS)


def measure_the_campaign_list(bench):
    window = bench.window(large_campaign())
    workspace, listing = window.workspace, window.session.campaign_list
    characters, levels = workspace.records.all(Character), workspace.records.all(Level)
    bench.gesture("Show a sheet, the first time", lambda _: workspace.select(characters[-1].id), runs=1)
    bench.gesture("Switch between sheets", lambda run: workspace.select(characters[run * 7].id), FRAME_MS)
    bench.gesture(
        "Scroll the list", lambda run: listing.tree.verticalScrollBar().setValue(run * 700), FRAME_MS
    )
    listing.search.setText("e")
    listing.results.open_current()
    bench.gesture("Search", lambda run: listing.search.setText(("e", "el", "elf", "")[run % 4]), FRAME_MS)
    listing.search.clear()
    bench.gesture("Type in a name, and save", lambda run: type_and_save(window, window.editor.name), FRAME_MS)
    bench.gesture("Roll a character", lambda run: roll_character(workspace, window), FRAME_MS)
    for verb in ("Undo", "Redo"):
        entry = menu_action(window, "Edit", verb)
        bench.gesture(verb, lambda run, entry=entry: entry.trigger(), FRAME_MS)
    bench.gesture(
        "Show a level of 1,000 rooms, the first time", lambda _: workspace.select(levels[0].id), runs=1
    )
    bench.gesture(
        "Switch between levels of 200 rooms", lambda run: workspace.select(levels[1 + run % 20].id), FRAME_MS
    )


def measure_memory(bench):
    window = bench.window(large_campaign())
    window.workspace.select(window.workspace.records.all(Character)[0].id)

    def resident_after(edits):
        for number in range(edits):
            window.editor.player.setText(f"Player {number}")
            flush_edits()
            QTest.qWait(1)
            bench.settle()
        gc.collect()
        own = psutil.Process()
        return sum(process.memory_info().rss for process in (own, *own.children())) / 1e6

    warm = resident_after(300)
    bench.table.figure(
        "Growth over 1,000 edits, preview process included", resident_after(1000) - warm, "MB", 2
    )


def type_and_save(window, field):
    QTest.keyClicks(field, "a")
    flush_edits()
