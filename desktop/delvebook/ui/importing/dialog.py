"""Paste or open a room list or a map, see what it would do, and add it."""

from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QWidget,
)

from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.dungeon.dungeon import Dungeon, dungeon_of
from delvebook.dungeon.level import Level
from delvebook.importers.sources import (
    doubt_about,
)
from delvebook.ui.importing.destination import Destination
from delvebook.ui.importing.intake import Intake
from delvebook.ui.importing.preview import ImportPreview
from delvebook.ui.importing.proposal import Proposal, propose
from delvebook.ui.kit.dialogs import fit_to_screen, run_dialog
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, row
from delvebook.ui.workspace import Workspace

_INVITATION = "Paste your key, or open or drop it: text, Markdown, Word, PDF, HTML, a spreadsheet or a map."
_MOST_RUNS = 100
_WARNINGS_SHOWN = 3


def import_rooms(workspace: Workspace, parent: QWidget, level_id: str = "", path: Path | None = None) -> None:
    import_into(workspace, parent, workspace.records.find(Level, level_id), path)


def import_into(
    workspace: Workspace,
    parent: QWidget,
    level: Level | None,
    path: Path | None = None,
    dungeon: Dungeon | None = None,
) -> None:
    """A level that is not in the campaign yet joins it with its rooms and its `dungeon`, or not at all."""
    dialog = ImportDialog(workspace, parent, level, dungeon)
    if path:
        dialog.intake.open_file(path)
    run_dialog(dialog)


class ImportDialog(QDialog):
    def __init__(
        self, workspace: Workspace, parent: QWidget, level: Level | None, dungeon: Dungeon | None = None
    ) -> None:
        super().__init__(parent)
        self._workspace, self.intake = workspace, Intake(self)
        self._proposal: Proposal | None = None
        self.setWindowTitle("Import rooms or a map")
        self.setAcceptDrops(True)
        fit_to_screen(self, 1100, 660)
        self.undiced = QCheckBox("Dice nothing in rooms that have text")
        self.undiced.setToolTip("Such rooms hold only what you wrote. The dice still fill the others.")
        dungeon = dungeon or (dungeon_of(level, workspace.records) if level else None)
        self.destination = Destination(
            level, dungeon, is_open=bool(level and workspace.records.row(level.id))
        )
        self.each_run = QCheckBox("A level for each run of numbers")
        self.each_run.setChecked(True)
        self.keep_typed = QCheckBox("Keep what I typed here")
        self.keep_typed.setChecked(True)
        for choice in (self.destination.changed, self.each_run.clicked, self.keep_typed.clicked):
            choice.connect(lambda: self._propose())
        self.preview = ImportPreview()
        lines = self.intake.source_view
        self.preview.room_chosen.connect(lines.point_at)
        self.preview.room_removed.connect(lambda room, drop: lines.remove_room(room, drop=drop))
        lines.room_pointed_at.connect(self.preview.point_at)
        self.summary, self.fault, self.warnings = label(wrap=True), MessageLabel(), MessageLabel("warning")
        self.add = button("Import", self.accept, primary=True)
        self.add.setDefault(True)
        outcome = column((self.preview, 1), self.summary, self.warnings, self.fault)
        middle = row((self.intake.tabs, 2), (outcome, 3), gap=MARGIN)
        ticks = self.undiced, self.intake.contents, self.each_run, self.keep_typed
        foot = row(*ticks, STRETCH, button("Cancel", self.reject), self.add)
        self.setLayout(column(self.intake.bar, (middle, 1), self.destination, foot, margin=MARGIN))
        self.intake.text.textChanged.connect(lambda: self.add.setEnabled(True))
        self.intake.file_opened.connect(self.preview.flipped.clear)
        self.intake.picture_refused.connect(self.fault.say)
        self.intake.picture_changed.connect(self._picture_changed)
        self.intake.was_read.connect(self._was_read)
        self.intake.paste_instead()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.intake.open_file(
            Path(next(url for url in event.mimeData().urls() if url.isLocalFile()).toLocalFile())
        )

    def _was_read(self, fault: str, afresh: bool) -> None:
        if afresh and (levels := self.intake.levels()):
            self.destination.suggest(levels, self.intake.file_stem, self._workspace.records)
        self._propose(fault)

    def _picture_changed(self) -> None:
        if levels := self.intake.levels():
            self.destination.choose_for(levels, self._workspace.records)
        self._propose()

    def _propose(self, fault: str = "") -> None:
        source, proposal = self.intake.source, None
        has_runs = bool(source and 1 < len(source.levels) <= _MOST_RUNS)
        self.each_run.setVisible(has_runs)
        warnings = [doubt] if source and (doubt := doubt_about(source)) else []
        if source and source.levels:
            try:
                levels = self.intake.levels(as_one=not (has_runs and self.each_run.isChecked()))
                # A copy, since cancelled work runs on while the campaign is edited.
                records, keep_typed = self._workspace.records.copy(), self.keep_typed.isChecked()
                targets = self.destination.targets(levels, records)
                self.destination.show_targets(targets)
                depth = self.destination.first_depth
                proposal = self.intake.worked(
                    lambda: propose(levels, targets, records, keep_typed=keep_typed, depth=depth)
                )
                warnings += [*proposal.warnings, *[warning for level in levels for warning in level.warnings]]
            except Refusal as refusal:
                fault = str(refusal)
        elif source and not fault:
            return  # Its refusal is still shown.
        self._proposal = proposal
        rooms = [room for level in proposal.levels for room in level.rooms] if proposal else []
        self.undiced.setVisible(any(room.notes or room.seen for room in rooms))
        more = [f"And {len(warnings) - _WARNINGS_SHOWN:,} more."] if len(warnings) > _WARNINGS_SHOWN else []
        self.warnings.say("\n".join(warnings[:_WARNINGS_SHOWN] + more))
        self.fault.say(fault)
        self.add.setEnabled(bool(proposal))
        self.keep_typed.setVisible(bool(proposal and proposal.meets_typed_text))
        self.summary.setText(proposal.summary if proposal else "" if fault else _INVITATION)
        self.preview.show_import(proposal, can_edit=bool(proposal and source and source.outline))

    def accept(self) -> None:
        if not self.intake.finish():
            return
        target = self.destination.target
        apply = (
            self._workspace.edit if target and self._workspace.records.row(target.id) else self._workspace.add
        )
        if self._proposal and apply(self._change, self.fault):
            super().accept()

    def reject(self) -> None:
        if self.intake.may_lose_typing("The list that you wrote here has not been imported.", "Discard it"):
            super().reject()

    def _change(self) -> Change:
        proposal, undiced = self._proposal, self.undiced.isChecked() and not self.undiced.isHidden()
        levels = proposal.chosen(self.preview.flipped, undiced=undiced) if proposal else []
        return self.destination.change(levels, self._workspace, keep_typed=self.keep_typed.isChecked())
