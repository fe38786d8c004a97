"""Encounters from the command line, and play on a campaign of 500 characters and 5,000 rooms."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from delvebook.core.dice import fresh_seed
from delvebook.play import clock
from delvebook.play.ending import Ending, end_encounter
from delvebook.play.log import KEPT, Entry, RollLog
from delvebook.stocking.room_text import group_name
from delvebook.systems.play import WanderingCheck
from delvebook.ui.play import commands
from delvebook.ui.play.dock import PlayDock
from tests.support.dialogs import click
from tests.support.records import character, stocked_level


def measure_commands(bench):
    for count, runs in ((12, 5), (10_000, 3)):
        options = ("--count", count, "--depth", 3, "-o", "met.json")
        bench.command(f"Roll {count:,} encounters, to JSON", "encounter", *options, runs=runs)
    bench.command("A page of encounters, to a PDF", "encounter", "--count", 12, "-o", "met.pdf")


def measure_window(bench):
    seed = fresh_seed()
    heroes = [character(f"Hero {n}", "solstice", seed + n, level=1 + n % 4) for n in range(500)]
    level, *rooms = stocked_level(5_000, seed=seed)
    full = RollLog(
        entries=tuple(
            Entry(f"Hero {n}: Sword", "Hits Orc 2 for 5", "17 = rolled 16, FC +1") for n in range(KEPT)
        )
    )
    window = bench.window([*heroes, level, *rooms, full])
    workspace = window.workspace
    bench.gesture("Show a level of 5,000 rooms, the first time", lambda _: workspace.select(level.id), runs=1)
    bench.gesture("Open the play aids", lambda _: commands.toggle_aids(workspace, window), runs=1)
    dock = PlayDock.of(workspace, window)
    party = tuple(each.id for each in heroes[:12])
    dock.runner.act("Set out", lambda at, _: at.update(party=party, wandering=WanderingCheck(0, 1)))
    dock.log.expression.setText("3d6")
    bench.gesture("Roll in the dice box, with a full log", lambda _: click(dock, "Roll"))

    lair = max(rooms, key=lambda room: sum(group.count for group in room.monsters))
    commands.run_room(workspace, window, lair.id)
    bench.gesture(
        f"The tracker: 12 against {group_name(lair.monsters[0])}", lambda _: dock.encounter.next.click()
    )
    dock.encounter.rows.choose(heroes[0].id)
    bench.gesture("Wound or heal a character", lambda number: click(dock, ("Wound", "Heal")[number % 2]))

    def open_rolls(_):
        QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
        click(dock, "Attack or save…")

    def roll_in_turn():
        dialog = QApplication.activeModalWidget()
        bench.gesture("Roll an attack", lambda _: dialog.roll.click())
        dialog.accept()

    bench.gesture("Open a character's rolls", open_rolls)
    QTimer.singleShot(0, roll_in_turn)
    click(dock, "Attack or save…")
    dock.runner.act("End", lambda at, _: end_encounter(at, Ending()))
    dock.tabs.setCurrentIndex(1)
    bench.gesture("Pass a turn", lambda _: dock.runner.act("Pass a turn", clock.pass_turn))
