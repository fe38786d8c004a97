"""Paste or open a room list or a map, see what it would do, and add it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QPlainTextEdit,
    QWidget,
)

from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.dungeon.dungeon import Dungeon, dungeon_of
from delvebook.dungeon.level import Level
from delvebook.importers.sources import (
    SUFFIXES,
    TEXTS,
    ChoiceRefusal,
    Source,
    read_source,
    read_text,
    with_columns,
)
from delvebook.importers.text import ENCODINGS
from delvebook.stocking.imported import ImportedLevel
from delvebook.ui.editor import PAUSE_MS
from delvebook.ui.importing.columns import ColumnChoices
from delvebook.ui.importing.destination import Destination
from delvebook.ui.importing.preview import ImportPreview
from delvebook.ui.importing.proposal import propose
from delvebook.ui.kit.dialogs import ask, choose_file_to_open, fit_to_screen
from delvebook.ui.kit.fields import ChoiceField
from delvebook.ui.kit.jobs import Cancelled, Outcome, interruptible, run_job
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, panel, row
from delvebook.ui.workspace import Workspace

_FILES = f"Room lists, maps and pictures ({' '.join('*' + suffix for suffix in SUFFIXES)});;All files (*)"
_EXAMPLE = """Paste your room list here, such as:

1. Gatehouse
The portcullis is rusted open.
2. Guard post
2a. Armoury"""
_INVITATION = "Paste a list, or open or drop a file: text, Markdown, a spreadsheet, a map or a picture."
_MOST_RUNS = 100
_WARNINGS_SHOWN = 3
_READ_AT_ONCE = 30_000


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
        dialog.open_file(path)
    dialog.exec()
    dialog.deleteLater()


class ImportDialog(QDialog):
    def __init__(
        self, workspace: Workspace, parent: QWidget, level: Level | None, dungeon: Dungeon | None = None
    ) -> None:
        super().__init__(parent)
        self._workspace, self._level = workspace, level
        self._path: Path | None = None
        self._source: Source | None = None
        self._levels: list[ImportedLevel] = []
        self.setWindowTitle("Import rooms or a map")
        self.setAcceptDrops(True)
        fit_to_screen(self, 920, 600)
        self.text = QPlainTextEdit()
        self.text.setPlaceholderText(_EXAMPLE)
        self.text.setAccessibleName("Room list")
        self.text.setAcceptDrops(False)
        self.text.setTabChangesFocus(True)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._read)
        self.text.textChanged.connect(self._typed)
        self.columns = ColumnChoices()
        self.columns.changed.connect(self._read_columns)
        self.contents = QCheckBox("Keep donjon’s monsters and treasure, as notes")
        self.contents.clicked.connect(lambda: self._read(afresh=False))
        dungeon = dungeon or (dungeon_of(level, workspace.records) if level else None)
        self.destination = Destination(
            level, dungeon, is_open=bool(level and workspace.records.row(level.id))
        )
        self.each_run = QCheckBox("One level for each run of numbers")
        self.each_run.setChecked(True)
        self.keep_typed = QCheckBox("Keep what I typed here")
        self.keep_typed.setChecked(True)
        for choice in (self.destination.changed, self.each_run.clicked, self.keep_typed.clicked):
            choice.connect(lambda: self._propose())
        self.preview = ImportPreview()
        self.summary, self.fault, self.warnings = label(wrap=True), MessageLabel(), MessageLabel("warning")
        self._file_name = label(role="strong", wrap=True)
        self._paste = button("Paste instead", self._paste_instead)
        self.encoding = ChoiceField()
        self.encoding.setAccessibleName("Encoding")
        self.encoding.setToolTip("If letters look wrong, choose the alphabet that the file was saved in.")
        self.encoding.addItem("Letters: automatic", "")
        for codec, name in ENCODINGS.items():
            self.encoding.addItem(name, codec)
        self.encoding.activated.connect(lambda: self._read())
        self.add = button("Import", self.accept, primary=True)
        self.add.setDefault(True)
        opening = row(
            button("Open a file…", self._choose_file, "folder-open"),
            self._paste,
            (self._file_name, 100),
            STRETCH,
            self.encoding,
        )
        self._source_pane = panel(column((self.text, 1), (self.columns, 1)))
        self._source_pane.setFixedWidth(310)
        outcome = column((self.preview, 1), self.summary, self.warnings, self.fault)
        self.setLayout(
            column(
                opening,
                (row(self._source_pane, (outcome, 1), gap=MARGIN), 1),
                self.destination,
                row(
                    self.contents,
                    self.each_run,
                    self.keep_typed,
                    STRETCH,
                    button("Cancel", self.reject),
                    self.add,
                ),
                margin=MARGIN,
            )
        )
        self._read()
        self.text.setFocus()

    def open_file(self, path: Path) -> None:
        self._path = path
        self.encoding.setCurrentIndex(0)
        self._read()

    def _choose_file(self) -> None:
        if path := choose_file_to_open(self, "Open a room list or a map", _FILES):
            self.open_file(path)

    def _paste_instead(self) -> None:
        self._path = None
        self._read()
        self.text.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_file(Path(next(url for url in event.mimeData().urls() if url.isLocalFile()).toLocalFile()))

    def _typed(self) -> None:
        self.add.setEnabled(True)
        self._pause.start(PAUSE_MS)

    def _read(self, *, afresh: bool = True) -> None:
        self._pause.stop()
        path, text, contents = self._path, self.text.toPlainText(), self.contents.isChecked()
        self._file_name.setText(path.name if path else "")
        for widget, shown in ((self._file_name, path), (self._paste, path), (self.text, not path)):
            widget.setVisible(bool(shown))
        self.encoding.setVisible(bool(path and path.suffix.lower() in TEXTS))
        encoding = self.encoding.currentData()
        self._source, sheets = None, []
        try:
            if path or text.strip():
                self._source = self._worked(
                    lambda: (
                        read_source(path, with_contents=contents, encoding=encoding)
                        if path
                        else read_text(text, with_contents=contents)
                    )
                )
                sheets = self._source.sheets
        except Refusal as refusal:
            self._propose(fault=str(refusal))
            sheets = refusal.source.sheets if isinstance(refusal, ChoiceRefusal) else []
        else:
            if afresh and self._source:
                self.destination.suggest(
                    self._source.levels, path.stem if path else "", self._workspace.records
                )
            self._propose()
        self.columns.show_sheets(sheets)
        self._source_pane.setVisible(bool(sheets) or not path)

    def _read_columns(self) -> None:
        sheets, self._source = self.columns.sheets, None
        try:
            self._source = self._worked(lambda: with_columns(sheets[0][0].file_name, sheets))
        except Refusal as refusal:
            self._propose(fault=str(refusal))
        else:
            self._propose()

    def _worked(self, work: Callable[[], Outcome]) -> Outcome:
        """A short list is read in place, since a progress dialog would take the keys from someone typing."""
        if not self._path and self.text.document().characterCount() < _READ_AT_ONCE:
            return work()
        try:
            return run_job(self, "Reading…", interruptible(work))
        except Cancelled:
            raise Refusal("Reading was cancelled.") from None

    def _propose(self, fault: str = "") -> None:
        source, proposal = self._source, None
        self.contents.setVisible(bool(source and source.has_contents))
        has_runs = bool(source and 1 < len(source.levels) <= _MOST_RUNS)
        self.each_run.setVisible(has_runs)
        self._levels = []
        if source:
            try:
                levels = source.levels if has_runs and self.each_run.isChecked() else [source.as_one()]
                # A copy, since cancelled work runs on while the campaign is edited.
                records, keep_typed = self._workspace.records.copy(), self.keep_typed.isChecked()
                targets = self.destination.targets(levels, records)
                self.destination.show_targets(targets)
                proposal = self._worked(lambda: propose(levels, targets, records, keep_typed=keep_typed))
                self._levels = levels
            except Refusal as refusal:
                fault = str(refusal)
        warnings = [*(proposal.warnings if proposal else ())]
        warnings += [warning for level in self._levels for warning in level.warnings]
        more = [f"And {len(warnings) - _WARNINGS_SHOWN:,} more."] if len(warnings) > _WARNINGS_SHOWN else []
        self.warnings.say("\n".join(warnings[:_WARNINGS_SHOWN] + more))
        self.fault.say(fault)
        self.add.setEnabled(bool(proposal))
        self.keep_typed.setVisible(bool(proposal and proposal.meets_typed_text))
        self.summary.setText(proposal.summary if proposal else "" if fault else _INVITATION)
        self.preview.show_import(
            *((proposal.fates, proposal.notes, proposal.drawn) if proposal else ((), "", None))
        )

    def accept(self) -> None:
        if self._pause.isActive():
            self._read()
        target = self.destination.target
        apply = (
            self._workspace.edit if target and self._workspace.records.row(target.id) else self._workspace.add
        )
        if self._levels and apply(self._change, self.fault):
            super().accept()

    def reject(self) -> None:
        is_typed = self.text.document().isModified() and self.text.toPlainText().strip()
        if not is_typed or ask(self, "The list that you wrote here has not been imported.", "Discard it"):
            super().reject()

    def _change(self) -> Change:
        return self.destination.change(self._levels, self._workspace, keep_typed=self.keep_typed.isChecked())
