"""Encounters from the command line, and running a mapped level of 200 rooms among 500 characters."""

from msgspec.structs import replace

from delvebook.core.dice import fresh_seed
from delvebook.dungeon.level import Mode
from delvebook.operations import exploring
from delvebook.play.delve import Delve
from delvebook.play.log import KEPT, LogEntry, RollLog
from delvebook.stocking.merge import generated_plan
from delvebook.systems.play import WanderingCheck
from delvebook.ui.play import commands
from delvebook.ui.play.run import RunScreen
from tests.benchmarks.table import FRAME_MS
from tests.support.dialogs import click
from tests.support.play import group
from tests.support.records import character, stocked_level


def measure_commands(bench):
    for count, runs in ((12, 5), (10_000, 3)):
        options = ("--count", count, "--depth", 3, "-o", "met.json")
        bench.command(f"Roll {count:,} encounters, to JSON", "encounter", *options, runs=runs)
    bench.command("A page of encounters, to a PDF", "encounter", "--count", 12, "-o", "met.pdf")


def measure_window(bench):
    seed = fresh_seed()
    heroes = [character(f"Hero {n}", "solstice", seed + n, level=1 + n % 4) for n in range(500)]
    level, *rooms = stocked_level(200, seed=seed)
    rooms[0] = replace(rooms[0], monsters=(group(*[3] * 30),), mode=Mode.RANDOM)
    plan = generated_plan(level, rooms, seed)
    full = RollLog(
        entries=tuple(
            LogEntry(f"Hero {n}: Sword", "Hits Orc 2 for 5", "17 = rolled 16, FC +1") for n in range(KEPT)
        )
    )
    delve = Delve(party=tuple(each.id for each in heroes[:12]), wandering=WanderingCheck(0, 1))
    window = bench.window([*heroes, level, *rooms, plan, full, delve])
    workspace = window.workspace
    bench.gesture(
        "Open Run on 200 rooms, the first time", lambda _: commands.open_run(workspace, window), runs=1
    )
    screen = RunScreen.of(workspace, window)
    click(screen, "Players’ window")
    for room in rooms[30:]:
        screen.runner.act(exploring.enter_room, room.id)

    def finish_painting(_=None):
        bench.until(lambda: screen.map.view.is_painted and screen.players.view.is_painted)

    def reveal(run):
        screen.runner.act(exploring.enter_room, rooms[run + 1].id)
        bench.until(lambda: screen.players.view.is_painted)

    bench.gesture("Reveal a room", reveal, before=finish_painting)
    screen.dice.setText("3d6")
    bench.gesture(
        "Roll in the dice box, with a full log", lambda _: screen.dice.returnPressed.emit(), FRAME_MS
    )
    bench.gesture("Pass a turn", lambda _: click(screen, "Next turn"))
    bench.gesture(
        "Enter a room of 30 monsters", lambda _: commands.run_room(workspace, window, rooms[0].id), runs=1
    )
    finish_painting()
    bench.gesture("Begin a round", lambda _: screen.encounter.next.click())
    monsters = screen.encounter.monsters
    bench.gesture("Group attack", lambda _: monsters.attack.click(), after=lambda _: workspace.undo())
    bench.gesture("Group save", lambda _: monsters.save.click(), after=lambda _: monsters.select(()))
    screen.party.rows.choose(heroes[0].id)
    bench.gesture(
        "Wound or heal a character", lambda number: click(screen.party, ("Wound", "Heal")[number % 2])
    )
