"""Choosing which cleared rooms an adventure is to be credited with."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from delvebook.core.records import Records
from delvebook.dungeon.dungeon import level_label
from delvebook.play.haul import Offer
from delvebook.play.skirmish import place_of
from delvebook.ui.kit.form import FormDialog
from delvebook.ui.kit.widgets import label


def choose_offers(parent: QWidget, offers: list[Offer], records: Records) -> list[Offer]:
    tree = QTreeWidget()
    tree.setAccessibleName("Cleared rooms")
    tree.setHeaderLabels(["Room", "What"])
    tree.setUniformRowHeights(True)
    levels: dict[str, QTreeWidgetItem] = {}
    items = []
    for offer in offers:
        if offer.level.id not in levels:
            levels[offer.level.id] = made = QTreeWidgetItem(tree, [level_label(offer.level, records)])
            made.setFlags(made.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            made.setFirstColumnSpanned(True)
        item = QTreeWidgetItem(levels[offer.level.id], [place_of(offer.room), str(offer)])
        item.setCheckState(0, Qt.CheckState.Checked if offer.likely else Qt.CheckState.Unchecked)
        items.append(item)
    tree.expandAll()
    tree.setColumnWidth(0, 220)
    dialog = FormDialog(parent, "Pull from cleared rooms")
    dialog.resize(620, 460)
    hint = label("Untick what the party left behind. It will be offered again next time.", "muted", wrap=True)
    if not dialog.ask("Pull these", lambda: True, hint, (tree, 1)):
        return []
    return [
        each for each, item in zip(offers, items, strict=True) if item.checkState(0) == Qt.CheckState.Checked
    ]
