"""The frame of an after-adventure screen: the party and the haul, with a preview of what they come to."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from delvebook.errors import Refusal
from delvebook.play.haul import counted_rooms
from delvebook.records import Change
from delvebook.systems.character import Character
from delvebook.systems.common.settlement import TITLE, Settlement
from delvebook.systems.haul import Haul
from delvebook.systems.interface import RuleSet
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.haul.panel import HaulPanel
from delvebook.ui.kit.dialogs import ask, tell
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, Item, Remark, button, column, label, row
from delvebook.ui.systems.common.fields import text_field
from delvebook.ui.systems.common.party import PartyList
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.workspace import Workspace


class AdventureDialog(QDialog):
    def __init__(
        self,
        workspace: Workspace,
        parent: QWidget,
        rules: RuleSet[Any, Any],
        marks: Mapping[str, Callable[[Character], bool]],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self.workspace, self.haul = workspace, Haul()
        self.everyone = [each for each in workspace.records.all(Character) if each.system == rules.id]
        self._touched = False
        self.name = text_field("Name of the adventure", "Name this adventure, for the ledgers")
        self.party = PartyList(
            [(each, rules.describe(each)) for each in self.everyone if not each.dead], marks
        )
        self.haul_panel, self.tabs = HaulPanel(workspace, rules.id), QTabWidget()
        self.preview, self.remark = SheetView(), Remark()
        self._print = button("Print or export…", self._export, "printer")
        self._apply = button("Apply", self.accept, primary=True)
        self.name.textChanged.connect(self.revised)
        self.party.changed.connect(self.revised)
        self.haul_panel.changed.connect(self._take_haul)
        self.add_page("The haul", self.haul_panel)
        inputs = column(self.name, (self.party, 4), (self.tabs, 5))
        outcome = column(label("What it comes to", "heading"), self.remark, (self.preview, 1), gap=4)
        outcome.addStretch()
        note = label("Nothing changes until you apply it, and one Undo takes it all back.", "muted")
        buttons = row(self._print, STRETCH, note, button("Cancel", self.reject), self._apply)
        self.setLayout(column((row((inputs, 1), (outcome, 1), gap=MARGIN), 1), buttons, margin=MARGIN))
        self.resize(1160, 660)

    def settle(self) -> Settlement:
        raise NotImplementedError

    def survivors(self) -> list[Character]:
        raise NotImplementedError

    def add_page(self, title: str, *items: Item) -> None:
        page = QWidget()
        lay_out(page, *items)
        self.tabs.addTab(page, title)

    def revised(self) -> None:
        self._touched = True
        self.refresh()

    def refresh(self) -> None:
        self.haul_panel.show_haul(self.haul, {each.id: each.name for each in self.survivors()})
        fault = ""
        try:
            self.preview.show_sheet(self.settle().report)
        except Refusal as refusal:
            fault = str(refusal)
        self.remark.say(fault)
        self.preview.setVisible(not fault)
        self._print.setEnabled(not fault)
        self._apply.setEnabled(not fault)

    def run(self) -> None:
        if any(not each.dead for each in self.everyone):
            self.refresh()
            self.exec()
        else:
            tell(self.parentWidget(), "Nobody is alive under these rules. Make a character first.")
        self.deleteLater()

    def accept(self) -> None:
        def change() -> Change:
            rooms = counted_rooms(self.haul, self.workspace.records)
            return Change(self.name.text().strip() or TITLE, [*self.settle().changed, *rooms])

        if self.isVisible() and self.workspace.edit(change, self.remark):
            super().accept()

    def reject(self) -> None:
        if not self._touched or ask(self, "Nothing here has been applied yet.", "Discard it"):
            super().reject()

    def _take_haul(self, haul: Haul) -> None:
        self.haul = haul
        self.revised()

    def _export(self) -> None:
        from delvebook.ui.printing.dialog import export_sheet

        export_sheet(self.workspace, self, self.settle().report)
