"""The Solstice sheet, entourage and return to town, among 500 characters in 50 entourages."""

from delvebook.characters.character import Character, Entourage
from delvebook.core.dice import Roller, fresh_seed
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice.making.orders import made_to_order
from delvebook.ui.systems.solstice.adventure import SolsticeAdventure
from tests.benchmarks.table import FRAME_MS
from tests.support.dialogs import click
from tests.support.solstice import BOOK, Table
from tests.support.solstice_window import pick, tab


def stables():
    table, roller = Table(), Roller(fresh_seed())

    def made(**order):
        return made_to_order(CharacterRequest(**order), BOOK, roller)[1]

    for _ in range(50):
        table.found(made(level=7, gold=20_000), [made(level=3)], [made(henchman=True) for _ in range(8)])
    return [*table.records.all(Entourage), *table.records.all(Character)]


def measure_solstice(bench):
    window = bench.window(stables())
    workspace, listing = window.workspace, window.session.campaign_list
    characters, entourages = workspace.records.all(Character), workspace.records.all(Entourage)

    def switch(run):
        workspace.select(characters[run * 7].id)

    bench.gesture(
        "Scroll 50 entourages", lambda run: listing.tree.verticalScrollBar().setValue(run * 700), FRAME_MS
    )
    bench.gesture(
        "Search them", lambda run: listing.search.setText(("h", "hen", "elf", "")[run % 4]), FRAME_MS
    )
    listing.search.clear()
    bench.gesture("Switch between members' sheets", switch, FRAME_MS)
    for title in ("Gear", "Experience"):
        tab(window, title)
        bench.gesture(f"Switch with the {title} tab open", switch, FRAME_MS)
    bench.gesture(
        "Turn to each member's Referee tab", lambda run: tab(window, "Referee"), FRAME_MS, after=switch
    )
    casters = [each for each in characters[:150] if workspace.select(each.id) or window.editor.has_spells()]
    workspace.select(casters[-1].id)
    tab(window, "Spells")
    bench.gesture(
        "Switch with the Spells tab open",
        lambda run: workspace.select(casters[run % len(casters)].id),
        FRAME_MS,
    )

    workspace.select(characters[0].id)
    gear = tab(window, "Gear")
    click(gear, "Shop")
    pick(gear.shop.wares, "Dagger")
    bench.gesture("Buy", lambda run: click(gear, "Buy"))

    bench.gesture("Switch between entourages", lambda run: workspace.select(entourages[run].id), FRAME_MS)
    tab(window, "Referee").allowance.setValue(999)
    members = tab(window, "Members")
    bench.gesture("Hire six", lambda run: click(members, "Hire six"), runs=5)

    dialogs = []

    def open_dialog(run):
        dialogs.append(SolsticeAdventure(workspace, window))
        dialogs[-1].show()

    workspace.select(entourages[0].id)
    bench.gesture("Open After the adventure", open_dialog, runs=5, after=lambda run: dialogs[-1].hide())
    dialogs[-1].show()
    bench.gesture("Preview the shares", lambda run: dialogs[-1].xp_percent.setValue(run))
    dialogs[-1].hide()
