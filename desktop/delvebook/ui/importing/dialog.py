"""Paste or open a room list or a map, see what it would do, and add it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)

from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.dungeon.dungeon import Dungeon, dungeon_of
from delvebook.dungeon.level import Level
from delvebook.importers.reading import Reading
from delvebook.importers.sources import (
    PICTURES,
    SUFFIXES,
    TABLETOP_MAPS,
    TEXTS,
    ChoiceRefusal,
    Source,
    doubt_about,
    read_source,
    read_text,
    with_columns,
    with_reading,
)
from delvebook.importers.text import ENCODINGS
from delvebook.stocking.imported import ImportedLevel
from delvebook.ui.editor import PAUSE_MS
from delvebook.ui.importing.columns import ColumnChoices
from delvebook.ui.importing.destination import Destination
from delvebook.ui.importing.preview import ImportPreview
from delvebook.ui.importing.proposal import Proposal, propose
from delvebook.ui.importing.source_view import SourceView
from delvebook.ui.kit.dialogs import agrees_to_lose, choose_file_to_open, fit_to_screen, run_dialog
from delvebook.ui.kit.fields import ChoiceField, SearchField
from delvebook.ui.kit.jobs import Cancelled, Outcome, interruptible, run_job
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.timers import one_shot_timer
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, panel, row, small_button
from delvebook.ui.workspace import Workspace

_FILES = f"Room lists, maps and pictures ({' '.join('*' + suffix for suffix in SUFFIXES)});;All files (*)"
_EXAMPLE = """Paste your room list here, such as:

1. Gatehouse
The portcullis is rusted open.
2. Guard post
2a. Armoury"""
_INVITATION = "Paste your key, or open or drop it: text, Markdown, Word, PDF, HTML, a spreadsheet or a map."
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
    run_dialog(dialog)


def _has_plan(source: Source) -> bool:
    return any(level.plan for level in source.levels)


class ImportDialog(QDialog):
    def __init__(
        self, workspace: Workspace, parent: QWidget, level: Level | None, dungeon: Dungeon | None = None
    ) -> None:
        super().__init__(parent)
        self._workspace, self._level = workspace, level
        self._path: Path | None = None
        self._source: Source | None = None
        self._picture: Source | None = None
        """It is kept beside the list, as that level's map."""
        self._proposal: Proposal | None = None
        self.setWindowTitle("Import rooms or a map")
        self.setAcceptDrops(True)
        fit_to_screen(self, 1100, 660)
        self.text = QPlainTextEdit()
        self.text.setPlaceholderText(_EXAMPLE)
        self.text.setAccessibleName("Room list")
        self.text.setAcceptDrops(False)
        self.text.setTabChangesFocus(True)
        self._pause = one_shot_timer(self, self._read)
        self.text.textChanged.connect(self._typed)
        self.columns = ColumnChoices()
        self.columns.changed.connect(self._read_columns)
        self.source_view = SourceView()
        self.source_view.reading_chosen.connect(self._read_as)
        self.pages = SearchField("Pages", "All, or 3-7, 12")
        self.pages.setFixedWidth(130)
        self.pages.editingFinished.connect(self._pages_chosen)
        self._pages = panel(row(label("Pages"), self.pages))
        self.undiced = QCheckBox("Dice nothing in rooms that have text")
        self.undiced.setToolTip("Such rooms hold only what you wrote. The dice still fill the others.")
        self.contents = QCheckBox("Keep donjon’s monsters and treasure")
        self.contents.clicked.connect(lambda: self._read(afresh=False))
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
        self.preview.room_chosen.connect(self.source_view.point_at)
        self.preview.room_removed.connect(lambda room, drop: self.source_view.remove_room(room, drop=drop))
        self.source_view.room_pointed_at.connect(self.preview.point_at)
        self.summary, self.fault, self.warnings = label(wrap=True), MessageLabel(), MessageLabel("warning")
        self._file_name = label(role="strong", wrap=True)
        self._paste = button("Paste instead", self._paste_instead)
        self._picture_name = label(role="strong", wrap=True)
        self._no_picture = small_button("Leave the picture out", "x", self._leave_picture_out)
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
            (self._picture_name, 100),
            self._no_picture,
            STRETCH,
            self._pages,
            self.encoding,
        )
        self.source_tabs = QTabWidget()
        self.source_tabs.setAccessibleName("What was brought")
        self.source_tabs.tabBar().setAccessibleName("Views of the source")
        for page, name in (
            (self.text, "Text"),
            (self.source_view, "Where rooms start"),
            (self.columns, "Columns"),
        ):
            self.source_tabs.addTab(page, name)
        outcome = column((self.preview, 1), self.summary, self.warnings, self.fault)
        self.setLayout(
            column(
                opening,
                (row((self.source_tabs, 2), (outcome, 3), gap=MARGIN), 1),
                self.destination,
                row(
                    self.undiced,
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
        if path.suffix.lower() in (*PICTURES, *TABLETOP_MAPS):
            self._open_picture(path)
            return
        self._path = path
        self.encoding.setCurrentIndex(0)
        self.pages.clear()
        self.preview.flipped.clear()
        self._read()

    def _open_picture(self, path: Path) -> None:
        try:
            picture = self._in_background(lambda: read_source(path))
        except Refusal as refusal:
            self.fault.say(str(refusal))
            return
        if self._source and _has_plan(self._source):
            self._path = self._source = None
        self._take_picture(picture)

    def _leave_picture_out(self) -> None:
        self._take_picture(None)

    def _take_picture(self, picture: Source | None) -> None:
        """A list that has been read is not read again, which would undo the choices made about it."""
        has_list = self._path or (self._source and self._source is not self._picture)
        self._picture = picture
        if has_list and self._source and self._source.levels:
            self.destination.choose_for(self._with_picture(self._source.levels), self._workspace.records)
        if has_list:
            self._propose()
        else:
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
        suffix = path.suffix.lower() if path else ""
        for widget, shown in (
            (self._file_name, path),
            (self._paste, path),
            (self.encoding, suffix in TEXTS),
            (self._pages, suffix == ".pdf"),
        ):
            widget.setVisible(bool(shown))
        encoding, pages = self.encoding.currentData(), self.pages.text() if path else ""
        picture = self._picture

        def read() -> Source | None:
            if path:
                return read_source(path, with_contents=contents, encoding=encoding, pages=pages)
            return read_text(text, with_contents=contents) if text.strip() else picture

        source = self._take(read, suggests=afresh)
        sheets, is_document = (source.sheets, bool(source.outline)) if source else ([], False)
        self.columns.show_sheets(sheets)
        for tab, is_shown in enumerate((not path, is_document, bool(sheets))):
            self.source_tabs.setTabVisible(tab, is_shown)
        self.source_tabs.setCurrentIndex(0 if not path else 2 if sheets else 1)
        self.source_tabs.setVisible(not path or is_document or bool(sheets))

    def _pages_chosen(self) -> None:
        if self.pages.isModified():
            self.pages.setModified(False)
            self._read()

    def _read_columns(self) -> None:
        sheets = self.columns.sheets
        self._take(lambda: with_columns(sheets[0][0].file_name, sheets))

    def _read_as(self, reading: Reading) -> None:
        if source := self._source:
            self._take(lambda: with_reading(source, reading))

    def _take(self, read: Callable[[], Source | None], *, suggests: bool = False) -> Source | None:
        """Shows what `read` gives. A source that gave no rooms is kept, since another choice may."""
        fault = ""
        try:
            source = self._worked(read)
        except Refusal as refusal:
            source, fault = refusal.source if isinstance(refusal, ChoiceRefusal) else None, str(refusal)
        self._source = source
        if source and source.outline and source.reading:
            self.source_view.show_reading(source.outline, source.readings, source.reading)
        if suggests and source and source.levels:
            file = Path(source.name) if source is self._picture else self._path
            levels = self._with_picture(source.levels)
            self.destination.suggest(levels, file.stem if file else "", self._workspace.records)
        self._propose(fault)
        return source

    def _worked(self, work: Callable[[], Outcome]) -> Outcome:
        """A short list is read in place, since a progress dialog would take the keys from someone typing."""
        if not self._path and self.text.document().characterCount() < _READ_AT_ONCE:
            return work()
        return self._in_background(work)

    def _in_background(self, work: Callable[[], Outcome]) -> Outcome:
        try:
            return run_job(self, "Reading…", interruptible(work))
        except Cancelled:
            raise Refusal("Reading was cancelled.") from None

    @property
    def _picture_in_use(self) -> Source | None:
        return None if self._source and _has_plan(self._source) else self._picture

    def _with_picture(self, levels: Sequence[ImportedLevel]) -> Sequence[ImportedLevel]:
        picture = self._picture_in_use
        return [replace(levels[0], picture=picture.levels[0].picture), *levels[1:]] if picture else levels

    def _propose(self, fault: str = "") -> None:
        source, picture, proposal = self._source, self._picture_in_use, None
        self._picture_name.setText(f"Map: {picture.name}" if picture else "")
        for widget in (self._picture_name, self._no_picture):
            widget.setVisible(bool(picture))
        self.contents.setVisible(bool(source and source.has_contents))
        has_runs = bool(source and 1 < len(source.levels) <= _MOST_RUNS)
        self.each_run.setVisible(has_runs)
        warnings = [doubt] if source and (doubt := doubt_about(source)) else []
        if source and source.levels:
            try:
                is_split = has_runs and self.each_run.isChecked()
                levels = self._with_picture(source.levels if is_split else [source.as_one()])
                # A copy, since cancelled work runs on while the campaign is edited.
                records, keep_typed = self._workspace.records.copy(), self.keep_typed.isChecked()
                targets = self.destination.targets(levels, records)
                self.destination.show_targets(targets)
                depth = self.destination.first_depth
                proposal = self._worked(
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
        if self._pause.isActive():
            self._read()
        if self._path and not self._may_lose_typing():
            return
        target = self.destination.target
        apply = (
            self._workspace.edit if target and self._workspace.records.row(target.id) else self._workspace.add
        )
        if self._proposal and apply(self._change, self.fault):
            super().accept()

    def reject(self) -> None:
        if self._may_lose_typing():
            super().reject()

    def _may_lose_typing(self) -> bool:
        if not (self.text.document().isModified() and self.text.toPlainText().strip()):
            return True
        return agrees_to_lose(self, "The list that you wrote here has not been imported.", "Discard it")

    def _change(self) -> Change:
        proposal, undiced = self._proposal, self.undiced.isChecked() and not self.undiced.isHidden()
        levels = proposal.chosen(self.preview.flipped, undiced=undiced) if proposal else []
        return self.destination.change(levels, self._workspace, keep_typed=self.keep_typed.isChecked())
