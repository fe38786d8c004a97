"""After the adventure: the party and the haul on the left, and on the right what they come to."""

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QWidget

from delvebook.errors import Refusal
from delvebook.play.haul import at_house_rate, counted_rooms
from delvebook.records import Change
from delvebook.systems.character import Entourage
from delvebook.systems.haul import Haul
from delvebook.systems.sheet import Note, Notes, Sheet
from delvebook.systems.solstice import adventure as adventures
from delvebook.systems.solstice.adventure import Goer
from delvebook.systems.solstice.lineup import SYSTEM, Stable
from delvebook.systems.solstice.report import report
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.haul.panel import HaulPanel
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, Remark, button, column, label, row, title_field
from delvebook.ui.systems.common.fields import number_field, text_field, tick_box
from delvebook.ui.systems.solstice.party_list import PartyList
from delvebook.ui.workspace import Workspace


def after_the_adventure(workspace: Workspace, parent: QWidget) -> None:
    workspace.typing_wanted.emit()
    dialog = AdventureDialog(workspace, parent)
    dialog.exec()
    dialog.deleteLater()


class AdventureDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("After the adventure")
        self._workspace = workspace
        begun = adventures.in_progress(workspace.records)
        if not begun.party and workspace.records.find(Entourage, workspace.selected_id):
            living = Stable(workspace.records).lineup(workspace.selected_id).living
            begun = replace(begun, party=tuple(Goer(member.id) for member in living))
        self._adventure = replace(begun, haul=at_house_rate(begun.haul, workspace.book))
        self._build()
        # Ticking an entourage ticks each member in turn: they are worked out together, once.
        self._soon = QTimer(self)
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self._keep)
        for signal in (
            self.party.changed,
            self.name.textChanged,
            self.date.textChanged,
            self.xp_percent.valueChanged,
        ):
            signal.connect(lambda: self._soon.start(0))
        self.haul.changed.connect(self._set_haul)
        self._show()

    def _build(self) -> None:
        begun = self._adventure
        self.name, self.date = title_field("Name of the adventure"), text_field("Date")
        self.name.setText(begun.name)
        self.date.setText(begun.date)
        self.date.setMaximumWidth(130)
        self.party, self.haul = PartyList(self._workspace, begun.party), HaulPanel(self._workspace, SYSTEM)
        self.xp_percent = number_field("Part of the XP that is given", 0, 100, "%", begun.xp_percent)
        self.xp_percent.setToolTip("Lower it for foes who were far beneath the party")
        self.bank = tick_box("Leave the gold at home", self._keep, ticked=begun.bank)
        self.preview, self.remark = SheetView(), Remark()
        self._needing_party = [
            button("Export or print…", self._export, "printer"),
            button("Apply", self._apply, primary=True),
        ]
        lists = row(
            (column(label("Who went", "heading"), (self.party, 1)), 5),
            (column(label("Slain and taken", "heading"), (self.haul, 1)), 8),
            (column(label("What it comes to", "heading"), (self.preview, 1)), 10),
            gap=MARGIN,
        )
        footer = row(
            label("XP given"),
            self.xp_percent,
            self.bank,
            (self.remark, 1000),
            STRETCH,
            button("Close", self.reject),
            *self._needing_party,
        )
        self.setLayout(
            column(row((self.name, 1), label("Date"), self.date), (lists, 1), footer, margin=MARGIN)
        )
        self.resize(1240, 660)

    def done(self, outcome: int) -> None:
        if self._soon.isActive():
            self._keep()
        super().done(outcome)

    def _set_haul(self, haul: Haul) -> None:
        self._adventure = replace(self._adventure, haul=haul)
        self._keep()

    def _keep(self) -> None:
        self._soon.stop()
        self._adventure = replace(
            self._adventure,
            name=self.name.text(),
            date=self.date.text().strip(),
            party=self.party.party,
            xp_percent=self.xp_percent.value(),
            bank=self.bank.isChecked(),
        )
        self._workspace.edit(lambda: Change("", [self._adventure]), self.remark)
        self._show()

    def _show(self) -> None:
        takers = {}
        try:
            reckoning = adventures.settle(
                Stable(self._workspace.records), self._workspace.book, self._adventure
            )
            self._sheet = report(self._adventure, reckoning)
            takers = {award.member.id: award.member.name for award in reckoning.awards}
        except Refusal as refusal:
            self._sheet = Sheet("", "", (), (Notes("", (Note("", str(refusal)),)),))
        self.preview.show_sheet(replace(self._sheet, identity=()))
        self.haul.show_haul(self._adventure.haul, takers)
        for each in self._needing_party:
            each.setEnabled(bool(self._adventure.party))

    def _export(self) -> None:
        from delvebook.ui.printing.dialog import export_sheet

        self._keep()
        export_sheet(self._workspace, self, self._sheet)

    def _apply(self) -> None:
        self._keep()
        records, adventure = self._workspace.records, self._adventure

        def change() -> Change:
            stable = Stable(records)
            adventures.settle(stable, self._workspace.book, adventure)
            return stable.change(
                f"Return from {adventure.name.strip() or 'an adventure'}",
                *counted_rooms(adventure.haul, records),
            )

        if self._workspace.edit(change, self.remark):
            self._workspace.announced.emit("The shares are in everyone's ledger. Undo takes it all back.")
            self.accept()
