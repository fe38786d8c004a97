"""Characters from the command line, and through each wizard."""

from PySide6.QtWidgets import QApplication

from delvebook.systems import SYSTEMS
from delvebook.ui.characters.party import PartyDialog
from delvebook.ui.wizard.start import open_wizard
from tests.benchmarks.table import FRAME_MS
from tests.benchmarks.timing import delvebook
from tests.support.dialogs import click
from tests.support.screens import field


def measure_commands(bench):
    bench.command("One character to a PDF", "character", "-o", "one.pdf", goal_y=1.15)
    bench.command("20 characters to a PDF", "character", "--count", 20, "-o", "20.pdf", goal_y=1.5)
    bench.command("200 characters to a PDF", "character", "--count", 200, "-o", "200.pdf", goal_y=5, runs=3)
    bench.memory("2,000 characters to a PDF", delvebook("character", "--count", 2_000, "-o", "2000.pdf"), 300)
    bench.command("A convention pack for six", "party", "--level", 3, "-o", "pack.pdf", goal_y=3.5)
    for count, runs in ((1, 3), (1_000, 1), (10_000, 1)):
        bench.command(f"{count:,} to JSON", "character", "--count", count, "--format", "json", runs=runs)


def measure_wizards(bench):
    window = bench.window([])
    for system in SYSTEMS:

        def begin(run, system=system):
            open_wizard(window.workspace, window, system)

        def finish(run):
            click(QApplication.activeModalWidget(), "Finish for me")

        bench.gesture(f"Open the wizard ({system})", begin, runs=7, after=finish)
        bench.gesture(f"Finish for me ({system})", finish, runs=7, before=begin)

        begin(0)
        wizard = QApplication.activeModalWidget()
        turns = len(wizard.steps) - 2
        bench.gesture(f"Next page ({system})", lambda run, wizard=wizard: wizard.next(), runs=turns)
        click(wizard, "Finish for me")


def measure_party(bench):
    window = bench.window([])
    dialog = PartyDialog(window.workspace, window, "solstice")
    dialog.show()
    field(dialog, "Level").setValue(3)
    bench.gesture("Roll six of third level", lambda run: click(dialog, "Roll again"))
    bench.gesture("Roll one of them again", lambda run: dialog.seats[run % 6].again.click(), FRAME_MS)
    bench.gesture("Keep them", lambda _: click(dialog, "Keep them"), runs=1)
