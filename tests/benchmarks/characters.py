"""Characters from the command line, and through each wizard."""

from delvebook.systems import SYSTEMS
from delvebook.ui.wizard.start import open_wizard
from delvebook.ui.wizard.wizard import CharacterWizard
from tests.support.dialogs import click


def measure_commands(bench):
    bench.command("One character to a PDF", "character", "-o", "one.pdf", goal_y=2, runs=9)
    bench.command("20 characters to a PDF", "character", "--count", 20, "-o", "20.pdf", goal_y=3.5)
    bench.command("200 characters to a PDF", "character", "--count", 200, "-o", "200.pdf", runs=3)
    for count in (1, 1000, 10_000):
        bench.command(f"{count:,} to JSON", "character", "--count", count, "--format", "json", runs=3)


def measure_wizards(bench):
    window = bench.window([])
    for system in SYSTEMS:

        def begin(run, system=system):
            open_wizard(window.workspace, window, system)

        def finish(run):
            wizard = window.findChild(CharacterWizard)
            click(wizard, "Finish for me")

        bench.gesture(f"Open the wizard ({system})", begin, runs=7, after=finish)
        bench.gesture(f"Finish for me ({system})", finish, runs=7, before=begin)
