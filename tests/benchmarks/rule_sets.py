"""Searchers, Gearing's rules, house rules and the rules reference, in the large campaign."""

from PySide6.QtCore import Qt

from delvebook.characters.character import Character
from delvebook.ui.play.widgets import RollButton
from delvebook.ui.rules.house_rules import HouseRulesDialog
from delvebook.ui.rules.reference import Reference
from delvebook.ui.systems.gearing.adventure import GearingAdventure
from delvebook.ui.systems.searchers.plugin import SearchersAdventure
from tests.benchmarks.campaign import large_campaign
from tests.benchmarks.table import FRAME_MS
from tests.support.dialogs import answering, click
from tests.support.screens import filled, turn_to

ADVENTURES = {"searchers": SearchersAdventure, "gearing": GearingAdventure}


def measure_commands(bench):
    for system in ADVENTURES:
        make = ("character", "--system", system)
        bench.command(f"One character to a PDF ({system})", *make, "-o", "one.pdf", goal_y=1.15)
        bench.command(f"20 characters to a PDF ({system})", *make, "--count", 20, "-o", "20.pdf", goal_y=1.5)
        bench.command(f"1,000 to JSON ({system})", *make, "--count", 1_000, "--format", "json", runs=1)


def measure_living_sheets(bench):
    window = bench.window(large_campaign())
    for system in ADVENTURES:
        _measure_one_system(bench, window, system)


def _measure_one_system(bench, window, system):
    workspace = window.workspace
    ids = [each.id for each in workspace.records.all(Character) if each.system == system]
    workspace.select(ids[-1])
    play = turn_to(window.editor, "Play")
    bench.gesture(
        f"Wound and heal from the sheet ({system})", lambda run: click(play, ("Wound", "Heal")[run % 2])
    )
    bench.gesture(
        f"Roll a save from the sheet ({system})",
        lambda run: window.editor.tab.saves.findChild(RollButton).click(),
        FRAME_MS,
    )
    for title in ("Play", "Sheet", "Gear", "Experience"):
        tab = turn_to(window.editor, title)
        bench.gesture(
            f"Switch character on the {title} tab ({system})",
            lambda run: workspace.select(ids[run]),
            FRAME_MS,
        )

    def add_entry(run):
        with answering(filled("Keep", XP=100)):
            click(tab, "Add entry…")

    bench.gesture(f"Add a ledger entry ({system})", add_entry)
    dialog = _opened(
        bench, f"Open After the adventure ({system})", lambda: ADVENTURES[system](workspace, window)
    )
    party = list(dialog.party.items.values())
    bench.gesture(
        f"Tick who went ({system})",
        lambda run: party[run].setCheckState(0, Qt.CheckState.Checked),
        runs=12,
    )
    dialog.deleteLater()


def _opened(bench, name, build):
    dialogs = []

    def show(run):
        dialogs.append(build())
        dialogs[-1].show()

    bench.gesture(name, show, runs=5, after=lambda run: dialogs[-1].deleteLater())
    show(0)
    return dialogs[-1]


def measure_house_rules(bench):
    window = bench.window(large_campaign())
    dialog = _opened(bench, "Open the house rules", lambda: HouseRulesDialog(window.workspace, window))
    box = next(iter(dialog.settings.fields.values()))
    bench.gesture("Change a setting", lambda run: box.click())
    names, model = dialog.contents.names, dialog.table.model
    bench.gesture("Turn to a table", lambda run: dialog.contents.turn_to(names[run + 1]), runs=len(names) - 1)
    dialog.contents.turn_to("monsters.book")
    bench.settle()
    bench.gesture("Edit a monster", lambda run: model.setData(model.index(run, 0), f"Grue {run}"))
    dialog.deleteLater()


def measure_the_reference(bench):
    window = bench.window([])
    reference = _opened(bench, "Open the rules reference", lambda: Reference(window.workspace, window))
    names, words = reference.contents.names, "giant spider poison"
    bench.gesture("Turn to a page", lambda run: reference.contents.turn_to(names[run]), runs=len(names))
    bench.gesture(
        "Type in the search",
        lambda run: reference.search.setText(words[: run + 1]),
        FRAME_MS,
        runs=len(words),
    )
    reference.deleteLater()
