"""What is brought to the import dialog (pasted text, a file or a picture), and how it is read."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)

from delvebook.core.errors import Refusal
from delvebook.importers.reading import Reading
from delvebook.importers.sources import (
    PICTURES,
    SUFFIXES,
    TABLETOP_MAPS,
    TEXTS,
    ChoiceRefusal,
    Source,
    read_source,
    read_text,
    with_columns,
    with_reading,
)
from delvebook.importers.text import ENCODINGS
from delvebook.stocking.imported import ImportedLevel
from delvebook.ui.editor import PAUSE_MS
from delvebook.ui.importing.columns import ColumnChoices
from delvebook.ui.importing.source_view import SourceView
from delvebook.ui.kit.dialogs import agrees_to_lose, choose_file_to_open
from delvebook.ui.kit.fields import SearchField, choice_field
from delvebook.ui.kit.jobs import Cancelled, Outcome, interruptible, run_job
from delvebook.ui.kit.timers import one_shot_timer
from delvebook.ui.kit.widgets import STRETCH, button, label, panel, row, small_button

_FILES = f"Room lists, maps and pictures ({' '.join('*' + suffix for suffix in SUFFIXES)});;All files (*)"
_EXAMPLE = """Paste your room list here, such as:

1. Gatehouse
The portcullis is rusted open.
2. Guard post
2a. Armoury"""
_READ_AT_ONCE = 30_000


class Intake(QObject):
    """The dialog lays out its `bar`, its `tabs` and its tick for donjon's `contents`."""

    file_opened = Signal()
    was_read = Signal(str, bool)
    """With why it gave no rooms, if it gave none, and whether it is new and not only read in another way."""
    picture_changed = Signal()
    picture_refused = Signal(str)

    def __init__(self, dialog: QWidget) -> None:
        super().__init__(dialog)
        self._dialog = dialog
        self._path: Path | None = None
        self.source: Source | None = None
        self._picture: Source | None = None
        """It is kept beside the list, as that level's map."""
        self._waited = 0.0
        """Seconds that the reading took, while its preview is being worked out."""
        self.text = QPlainTextEdit()
        self.text.setPlaceholderText(_EXAMPLE)
        self.text.setAccessibleName("Room list")
        self.text.setAcceptDrops(False)
        self.text.setTabChangesFocus(True)
        self._pause = one_shot_timer(self, self._read)
        self.text.textChanged.connect(lambda: self._pause.start(PAUSE_MS))
        self.columns = ColumnChoices()
        self.columns.changed.connect(self._read_columns)
        self.source_view = SourceView()
        self.source_view.reading_chosen.connect(self._read_as)
        self.pages = SearchField("Pages", "All, or 3-7, 12")
        self.pages.setFixedWidth(130)
        self.pages.editingFinished.connect(self._pages_chosen)
        self._pages = panel(row(label("Pages"), self.pages))
        self.contents = QCheckBox("Keep donjon’s monsters and treasure")
        self.contents.clicked.connect(lambda: self._read(afresh=False))
        self._file_name = label(role="strong", wrap=True)
        self._paste = button("Paste instead", self.paste_instead)
        self._picture_name = label(role="strong", wrap=True)
        self._no_picture = small_button("Leave the picture out", "x", lambda: self._take_picture(None))
        self.encoding = choice_field("Encoding", {"": "Letters: automatic", **ENCODINGS})
        self.encoding.setToolTip("If letters look wrong, choose the alphabet that the file was saved in.")
        self.encoding.activated.connect(lambda: self._read())
        self.bar = row(
            button("Open a file…", self._choose_file, "folder-open"),
            self._paste,
            (self._file_name, 100),
            (self._picture_name, 100),
            self._no_picture,
            STRETCH,
            self._pages,
            self.encoding,
        )
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("What was brought")
        self.tabs.tabBar().setAccessibleName("Views of the source")
        for page, name in (
            (self.text, "Text"),
            (self.source_view, "Where rooms start"),
            (self.columns, "Columns"),
        ):
            self.tabs.addTab(page, name)

    @property
    def file_stem(self) -> str:
        file = Path(self.source.name) if self.source and self.source is self._picture else self._path
        return file.stem if file else ""

    def levels(self, *, as_one: bool = False) -> list[ImportedLevel]:
        """What was read, with the picture as the first level's map."""
        if not (self.source and self.source.levels):
            return []
        first, *others = [self.source.as_one()] if as_one else self.source.levels
        picture = self._picture_in_use
        return [replace(first, picture=picture.levels[0].picture) if picture else first, *others]

    def finish(self) -> bool:
        """Reads any last typing. False if the user would rather keep a list that a file has covered."""
        if self._pause.isActive():
            self._read()
        return not self._path or self.may_lose_typing(
            f"{self._path.name} will be imported, but not the list that you wrote here.", "Import the file"
        )

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() in (*PICTURES, *TABLETOP_MAPS):
            self._open_picture(path)
            return
        self._path = path
        self.encoding.setCurrentIndex(0)
        self.pages.clear()
        self.file_opened.emit()
        self._read()

    def _open_picture(self, path: Path) -> None:
        try:
            picture = self._in_background(lambda: read_source(path))
        except Refusal as refusal:
            self.picture_refused.emit(str(refusal))
            return
        if self._has_plan:
            self._path = self.source = None
        self._take_picture(picture)

    def _take_picture(self, picture: Source | None) -> None:
        """A list that has been read is not read again, which would undo the choices made about it."""
        has_list = self._path or (self.source and self.source is not self._picture)
        self._picture = picture
        if has_list:
            self._show_extras()
            self.picture_changed.emit()
        else:
            self._read()

    def _choose_file(self) -> None:
        if path := choose_file_to_open(self._dialog, "Open a room list or a map", _FILES):
            self.open_file(path)

    def paste_instead(self) -> None:
        self._path = None
        self._read()
        self.text.setFocus()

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

        source = self._take(read, afresh=afresh)
        sheets, is_document = (source.sheets, bool(source.outline)) if source else ([], False)
        self.columns.show_sheets(sheets)
        for tab, is_shown in enumerate((not path, is_document, bool(sheets))):
            self.tabs.setTabVisible(tab, is_shown)
        self.tabs.setCurrentIndex(0 if not path else 2 if sheets else 1)
        self.tabs.setVisible(not path or is_document or bool(sheets))

    def _pages_chosen(self) -> None:
        if self.pages.isModified():
            self.pages.setModified(False)
            self._read()

    def _read_columns(self) -> None:
        sheets = self.columns.sheets
        self._take(lambda: with_columns(sheets[0][0].file_name, sheets))

    def _read_as(self, reading: Reading) -> None:
        if source := self.source:
            self._take(lambda: with_reading(source, reading))

    def _take(self, read: Callable[[], Source | None], *, afresh: bool = False) -> Source | None:
        """Takes what `read` gives. A source that gave no rooms is kept, since another choice may."""
        fault, began = "", monotonic()
        try:
            source = self.worked(read)
        except Refusal as refusal:
            source, fault = refusal.source if isinstance(refusal, ChoiceRefusal) else None, str(refusal)
        self.source = source
        if source and source.outline and source.reading:
            self.source_view.show_reading(source.outline, source.readings, source.reading)
        self._show_extras()
        self._waited = monotonic() - began
        self.was_read.emit(fault, afresh)
        self._waited = 0
        return source

    def worked(self, work: Callable[[], Outcome]) -> Outcome:
        """A short list is read in place, since a progress dialog would take the keys from someone typing."""
        if not self._path and self.text.document().characterCount() < _READ_AT_ONCE:
            return work()
        return self._in_background(work)

    def _in_background(self, work: Callable[[], Outcome]) -> Outcome:
        try:
            return run_job(self._dialog, "Reading…", interruptible(work), waited=self._waited)
        except Cancelled:
            raise Refusal("Reading was cancelled.") from None

    @property
    def _has_plan(self) -> bool:
        return bool(self.source and any(level.plan for level in self.source.levels))

    @property
    def _picture_in_use(self) -> Source | None:
        return None if self._has_plan else self._picture

    def _show_extras(self) -> None:
        picture = self._picture_in_use
        self._picture_name.setText(f"Map: {picture.name}" if picture else "")
        for widget in (self._picture_name, self._no_picture):
            widget.setVisible(bool(picture))
        self.contents.setVisible(bool(self.source and self.source.has_contents))

    def may_lose_typing(self, warning: str, agreeing: str) -> bool:
        if not (self.text.document().isModified() and self.text.toPlainText().strip()):
            return True
        return agrees_to_lose(self._dialog, warning, agreeing)
