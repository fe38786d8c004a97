"""Stocking from the command line, and the workbench on a level of 1,000 rooms."""

from functools import partial
from itertools import cycle

from PySide6.QtTest import QTest

from delvebook.core.dice import fresh_seed
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level, Room
from delvebook.operations import places
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.ui.dungeons.new_dungeon import new_dungeon
from delvebook.ui.kit.typing import flush_edits
from tests.benchmarks.table import FRAME_MS
from tests.support.dialogs import answering
from tests.support.records import BOOK, stocked_level
from tests.support.screens import filled


def measure_commands(bench):
    for rooms, goal in ((30, 0.6), (1_000, 1.15)):
        bench.command(
            f"Stock {rooms:,} rooms, to JSON",
            "stock",
            "--rooms",
            rooms,
            "--depth",
            3,
            "-o",
            "key.json",
            goal_y=goal,
        )
    bench.command(
        "Stock 1,000 rooms at depth 13, to JSON", "stock", "--rooms", 1_000, "--depth", 13, "-o", "key.json"
    )
    bench.command(
        "Stock 10,000 rooms, to JSON", "stock", "--rooms", 10_000, "--depth", 3, "-o", "key.json", runs=3
    )
    bench.command(
        "Roll 10,000 troves, to JSON",
        "treasure",
        "--count",
        10_000,
        "--depth",
        6,
        "-o",
        "troves.json",
        runs=3,
    )


def measure_dungeons(bench):
    bench.command("A dungeon of three levels, to JSON", "dungeon", "-o", "dungeon.json")
    bench.command(
        "A dungeon of ten levels of 100 rooms, to JSON",
        *("dungeon", "--levels", 10, "--rooms", 100, "-o", "dungeon.json"),
        runs=3,
    )


def measure_new_dungeon(bench):
    window = bench.window([])

    def make(_, **sizes):
        with answering(filled("Make the dungeon", **sizes)):
            new_dungeon(window.workspace, window)
        made = window.workspace.records.all(Dungeon)[-1]
        bench.until(lambda: window.editor.record_id == made.id and window.editor.is_filled)

    bench.background("Make the usual dungeon, and show it", make)
    bench.background(
        "Make ten levels of 100 rooms, and show them", partial(make, Levels=10, Rooms=100), runs=1
    )


def measure_dungeon_page(bench):
    made = make_dungeon(DungeonRequest(seed=fresh_seed(), levels=10, rooms=100), BOOK)
    window = bench.window(made)
    workspace = window.workspace
    records, dungeon_id = workspace.records, made[0].id
    level_id = records.all(Level)[0].id
    plain_rooms = [room for room in records.all(Room, level_id) if room.purpose and not room.is_major]

    def dungeon():
        return records.get(Dungeon, dungeon_id)

    def reroll_room(run):
        workspace.edit(lambda: places.reroll_purpose(records.get(Room, plain_rooms[run].id), records))

    bench.settle()
    bench.gesture("Open the page of a dungeon of 1,000 rooms", lambda _: workspace.select(dungeon_id), runs=1)
    bench.background(
        "Fill in what is out of sight", lambda _: bench.until(lambda: window.editor.is_filled), runs=1
    )
    bench.gesture(
        "Open it again",
        lambda _: workspace.select(dungeon_id),
        before=lambda _: workspace.select(level_id),
    )
    bench.gesture(
        "Re-roll a rumour",
        lambda _: workspace.edit(lambda: places.reroll_rumour(dungeon(), 0, records)),
        FRAME_MS,
    )
    bench.gesture(
        "Save a word of its story",
        lambda run: workspace.edit(lambda: places.write_story(dungeon(), "origin", f"Built {run}")),
        FRAME_MS,
    )
    workspace.select(level_id)
    bench.gesture("Re-roll what a room is", reroll_room, FRAME_MS)


def measure_workbench(bench):
    level, *rooms = stocked_level(1_000, depth=6, seed=fresh_seed())
    window = bench.window([level, *rooms])
    window.workspace.select(level.id)
    editor, page = window.editor, window.editor.rooms_page
    searches, lairs = (
        cycle(["g", "go", "gold", "stone", ""]),
        [room for room in rooms if room.monsters and room.trove],
    )

    def type_and_save(_):
        QTest.keyClicks(page.detail.notes, "a")
        flush_edits()

    bench.settle()
    bench.gesture("Select a room, of 1,000", lambda run: page.list.select([lairs[run].id]), FRAME_MS)
    bench.gesture("Type in a room, and save", type_and_save, FRAME_MS)
    bench.gesture("Re-roll a room", lambda _: page.commands.reroll(), FRAME_MS)
    bench.gesture("Undo a re-roll", lambda _: window.workspace.undo(), FRAME_MS)
    bench.gesture("Search the rooms", lambda _: page.search.setText(next(searches)), FRAME_MS, runs=20)
    bench.gesture("Filter the rooms", lambda run: page.filter.setCurrentIndex((run + 1) % 5), runs=20)
    bench.gesture("Insert a room", lambda _: page.commands.insert_room())
    bench.background("Re-roll all 1,000 rooms", lambda _: editor.reroll())
    bench.background("Turn to the summary, the first time", lambda _: editor.show_tab("Summary"), runs=1)
    bench.gesture("Turn between tabs", lambda run: editor.tabs.setCurrentIndex(run % editor.tabs.count()))
