"""The after-adventure screen: who went, what was slain and taken, and what it all comes to."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from delvebook.characters.adventure import AnyAdventure, Participant, in_progress
from delvebook.characters.character import Character
from delvebook.characters.settlement import TITLE, Settlement
from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.operations import characters
from delvebook.play.delve import Delve
from delvebook.play.haul import at_house_rate, pulled, won_in_play
from delvebook.play.session import PlaySession
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.characters.tab import lay_out
from delvebook.ui.haul.panel import HaulPanel
from delvebook.ui.kit.dialogs import fit_to_screen, tell
from delvebook.ui.kit.focus import order_stops
from delvebook.ui.kit.theme import GAP, MARGIN
from delvebook.ui.kit.timers import one_shot_timer
from delvebook.ui.kit.widgets import (
    STRETCH,
    Item,
    MessageLabel,
    button,
    column,
    label,
    panel,
    row,
    title_field,
)
from delvebook.ui.printing.dialog import export_sheet
from delvebook.ui.systems.common.party import DIED, Mark, PartyList
from delvebook.ui.workspace import Workspace

_FOR_THREE_COLUMNS = 1100
_LARGEST_USUAL_PARTY = 10


class AdventureDialog(QDialog, Generic[AnyAdventure]):
    system: ClassVar[str]
    adventure_type: type[AnyAdventure]
    participant_type: ClassVar[type[Participant]] = Participant
    marks: ClassVar[Sequence[Mark]] = (DIED,)

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self.workspace, records = workspace, workspace.records
        self.everyone = {each.id: each for each in records.all(Character) if each.system == self.system}
        living = [each for each in self.everyone.values() if not each.dead]
        begun = in_progress(records, self.adventure_type())
        party = begun.party or tuple([self.participant_type(each.id) for each in self._likely(living)])
        session = PlaySession(records, workspace.book)
        slain = {each.id for each in party if session.combatant(each.id).out == "slain"}
        party = tuple([replace(each, died=each.died or each.id in slain) for each in party])
        haul, in_play = begun.haul, {each.id for each in session.members}
        if any(each.id in in_play for each in party):
            haul = pulled(haul, won_in_play(records, haul), self.system, workspace.book)
        self.adventure = replace(begun, party=party, haul=at_house_rate(haul, workspace.book))
        self.party = PartyList(self, records, living, party, self.participant_type, self.marks)
        self._build()
        # Ticking an entourage ticks each member in turn: they are worked out together, once.
        self._soon = one_shot_timer(self, self.revise)
        for signal in (self.party.changed, self.name.textChanged):
            signal.connect(lambda: self._soon.start(0))
        self.haul.changed.connect(lambda haul: self.revise(haul=haul))
        self.add_pages()
        order_stops(self)
        self._show()

    def settle(self, adventure: AnyAdventure) -> Settlement:
        raise NotImplementedError

    def add_pages(self) -> None:
        """Whatever else the rule set asks."""

    def survivors(self) -> list[Character]:
        return [self.everyone[participant.id] for participant in self.adventure.party if participant.survived]

    def add_page(self, title: str, *items: Item) -> None:
        page = QWidget()
        lay_out(page, *items)
        self.tabs.addTab(page, title)

    def revise(self, **fields: Any) -> None:
        self._soon.stop()
        self.adventure = replace(self.adventure, name=self.name.text(), party=self.party.party, **fields)
        self.workspace.edit(lambda: characters.save_adventure(self.adventure), self.message_label)
        self._show()

    @classmethod
    def run(cls, workspace: Workspace, parent: QWidget) -> None:
        dialog = cls(workspace, parent)
        if dialog.party.items:
            dialog.exec()
        else:
            tell(parent, "Nobody is alive under these rules. Make a character first.")
        dialog.deleteLater()

    def done(self, outcome: int) -> None:
        if self._soon.isActive():
            self.revise()
        super().done(outcome)

    def _likely(self, living: list[Character]) -> list[Character]:
        """The party in play, unless an entourage with no part in it is open; or else a small campaign."""
        members = [each for each in living if each.entourage_id == (self.workspace.selected_id or None)]
        chosen = Delve.of(self.workspace.records).party or ()
        party = [each for each in living if each.id in chosen]
        if members and not any(each.id in chosen for each in members):
            return members
        return party or (living if len(living) <= _LARGEST_USUAL_PARTY else [])

    def _build(self) -> None:
        self.name = title_field("Name of the adventure")
        self.name.setText(self.adventure.name)
        self.haul, self.tabs = HaulPanel(self.workspace, self.system), QTabWidget()
        self.add_page("Slain and taken", self.haul)
        self.preview, self.message_label = SheetView(), MessageLabel()
        self._export = button("Export or print…", self._print, "printer")
        self._apply = button("Apply", self._apply_it, primary=True)
        self.who_went = column(label("Who went", "heading"), (self.party, 1), gap=14)
        outcome = column(
            label("What it comes to", "heading"), self.message_label, (self.preview, 1000), STRETCH
        )
        note = label(
            "Saved as you type. Nobody changes until you apply it, and one Undo takes it back.", "muted"
        )
        columns = row((self.tabs, 8), (outcome, 10), gap=MARGIN)
        if self.screen().availableSize().width() < _FOR_THREE_COLUMNS:
            self.tabs.insertTab(0, panel(column(self.who_went, margin=GAP)), "Who went")
        else:
            columns.insertLayout(0, self.who_went, 6)
        self.setLayout(
            column(
                self.name,
                (columns, 1),
                row(note, STRETCH, button("Close", self.reject), self._export, self._apply),
                margin=MARGIN,
            )
        )
        fit_to_screen(self, 1240, 660)

    def _show(self) -> None:
        fault, takers = "", self.survivors()
        try:
            settlement = self.settle(self.adventure)
            self.preview.show_sheet(replace(settlement.report, identity=()))
            takers = list(settlement.survivors)
        except Refusal as refusal:
            fault = str(refusal)
        self.haul.show_haul(self.adventure.haul, {each.id: each.name for each in takers})
        self.message_label.say(fault)
        self.preview.setVisible(not fault)
        for each in (self._export, self._apply):
            each.setEnabled(not fault)

    def _print(self) -> None:
        self.revise()
        if self._export.isEnabled():
            export_sheet(self.workspace, self, self.settle(self.adventure).report)

    def _apply_it(self) -> None:
        def change() -> Change:
            return characters.apply_adventure(
                self.adventure, self.settle(self.adventure), self.workspace.records
            )

        if self.isVisible():
            self.revise()
            if self.workspace.edit(change, self.message_label):
                self.workspace.announced.emit("The shares are in everyone’s ledger. Undo takes it all back.")
                self.accept()
