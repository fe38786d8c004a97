"""Importing room lists and maps, and the map on screen."""

import os
import time
from pathlib import Path

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QAbstractItemView

from delvebook.core.records import Change
from delvebook.dungeon.level import Level, rooms_of
from delvebook.dungeon.room_list import added
from delvebook.stocking.merge import generated_plan
from delvebook.stocking.steps import Stocker
from delvebook.ui.importing.dialog import ImportDialog
from delvebook.ui.maps.panel import MapPanel
from tests.benchmarks.table import FRAME_MS
from tests.support.records import BOOK
from tests.support.stocking import a_level

NOTES = "The floor is slick with something that was once a carpet. A draught comes from the north."


def measure_room_lists(bench):
    from delvebook.importers.sources import read_source

    forms = {
        "md": ("", "## {0}. Hall {0}\n{1}\n\n1. Sleep\n2. Web\n\n"),
        "txt": ("", "{0}. Hall {0}\n{1}\n"),
        "csv": ("key;title;notes\n", "{0};Hall {0};{1}\n"),
    }
    for suffix, (header, entry) in forms.items():
        seconds = []
        for rooms in (1_000, 10_000):
            path = bench.folder / f"{rooms}.{suffix}"
            path.write_text(header + "".join(entry.format(key + 1, NOTES) for key in range(rooms)))
            seconds.append(min(_seconds(read_source, path) for _ in range(3)))
        bench.table.ratio(f"Read 10,000 rooms from .{suffix}", seconds[1], seconds[0], "times 1,000", 12)
    bench.command("Stock a list of 1,000 rooms, to JSON", "stock", "1000.txt", "-o", "key.json")


def measure_the_import_preview(bench):
    window = bench.window([])
    for rooms in (30, 1_000):
        path = bench.folder / f"Key of {rooms}.md"
        path.write_text("".join(f"## {key + 1}. Hall\n{NOTES}\n\n" for key in range(rooms)))
        dialog = ImportDialog(window.workspace, window, None)
        dialog.show()
        bench.settle()
        _measure_one_import(bench, dialog, path, rooms)


def _measure_one_import(bench, dialog, path, rooms):
    bench.background(f"Read and preview {rooms:,} rooms", lambda _: dialog.intake.open_file(path))
    view = dialog.preview.findChild(QAbstractItemView) or dialog.preview
    bench.gesture(
        "Select one of them",
        lambda run: view.setCurrentIndex(view.indexAt(QPoint(60, 10 + 20 * run))),
        FRAME_MS,
    )
    bench.background("Import them", lambda _: dialog.accept(), runs=1)


def measure_generated_maps(bench):
    for rooms in (30, 1_000):
        bench.command(
            f"Stock {rooms:,} rooms with a new map, to Markdown",
            "stock",
            "--rooms",
            rooms,
            "--map",
            "-o",
            "key.md",
        )


def measure_a_large_map(bench):
    if not (samples := os.environ.get("DELVEBOOK_SAMPLES")):
        bench.table.skipped("DELVEBOOK_SAMPLES is not set")
        return
    path = Path(samples).resolve() / "donjon" / "adnd_189_rooms.json"
    bench.command("Stock the 189-room donjon map, to a PDF", "stock", path, "--depth", 4, "-o", "key.pdf")
    window = bench.window([])
    workspace = window.workspace

    def import_stock_and_draw(_):
        dialog = ImportDialog(workspace, window, None)
        dialog.intake.open_file(path)
        dialog.accept()
        level = workspace.records.get(Level, workspace.selected_id)
        workspace.edit(
            lambda: Change("Stock", Stocker(level, workspace.book).stock(rooms_of(level, workspace.records)))
        )
        window.editor.show_tab("Map")
        while not window.findChild(MapPanel).view.is_painted:
            bench.settle()

    # Once only, since a second run would find the drawing already made.
    bench.gesture("Import, stock and draw the 189-room map", import_stock_and_draw, goal_ms=1_000, runs=1)
    canvas = window.findChild(MapPanel).view
    canvas.zoom(4)
    bench.gesture("Pan it", lambda _: canvas.pan(QPointF(-9, -7)), FRAME_MS, runs=61)
    bench.gesture("Zoom it", lambda run: canvas.zoom(1.3 if run % 2 else 0.8), FRAME_MS)


def measure_a_drawn_level_of_1000_rooms(bench):
    level = a_level(3)
    rooms = Stocker(level, BOOK).stock(added(level, [], 1_000))
    window = bench.window([level, *rooms, generated_plan(level, rooms, 1)])
    window.workspace.select(level.id)
    page = window.editor.rooms_page
    window.editor.show_tab("Map")
    while not page.map.view.is_painted:
        bench.settle()
    bench.gesture(
        "Select a room on a map of 1,000", lambda run: window.workspace.focus(rooms[run * 40].id), FRAME_MS
    )
    bench.gesture("Change its mark", lambda _: page.commands.toggle_lock())


def _seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start
