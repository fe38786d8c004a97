"""The choice of what each column of a table is read as."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from delvebook.importers.room_table import LEFT_OUT
from delvebook.importers.tables import CellGrid, TableLayout, headers_of
from delvebook.ui.kit.fields import choice_field
from delvebook.ui.kit.focus import refill
from delvebook.ui.kit.widgets import STRETCH, column, label, panel, scrolling

_USES = {
    "key": "Key",
    "title": "Title",
    "seen": "Seen at once",
    "notes": "Notes",
    "mode": "Mode",
    "": "Notes, under its header",
    LEFT_OUT: "Leave out",
}

Sheets = list[tuple[CellGrid, TableLayout]]


class ColumnChoices(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sheets: Sheets = []
        self.boxes: list[QComboBox] = []
        self._sheet = choice_field("Sheet")
        self._sheet.activated.connect(self._show_sheet)
        self.has_header = QCheckBox("The table has a row of headers")
        self.has_header.clicked.connect(self._header_chosen)
        self._columns = column()
        self._area = scrolling(panel(self._columns))
        self._area.setAccessibleName("Columns")
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self._sheet, self.has_header, (self._area, 1)))

    def show_sheets(self, sheets: Sheets) -> None:
        self.sheets = list(sheets)
        self._sheet.clear()
        self._sheet.addItems([grid.sheet for grid, _ in sheets])
        self._sheet.setVisible(len(sheets) > 1)
        if sheets:
            self._show_sheet()

    def _show_sheet(self) -> None:
        grid, layout = self.sheets[self._sheet.currentIndex()]
        self.has_header.setChecked(layout.header is not None)
        form, self.boxes = QFormLayout(), []
        for at, header in enumerate(headers_of(grid, layout)):
            use = layout.uses[at] if at < len(layout.uses) else ""
            box = choice_field(header or f"Column {at + 1}", _USES, use)
            box.currentIndexChanged.connect(lambda _, at=at: self._use_chosen(at))
            name = self.fontMetrics().elidedText(box.accessibleName(), Qt.TextElideMode.ElideRight, 100)
            form.addRow(label(name), box)
            self.boxes.append(box)
        refill(self._columns, [panel(column(form, STRETCH))])

    def _use_chosen(self, chosen: int) -> None:
        use = self.boxes[chosen].currentData()
        for at, box in enumerate(self.boxes):
            if at != chosen and use in ("key", "title", "mode") and box.currentData() == use:
                with QSignalBlocker(box):
                    box.setCurrentIndex(box.findData(""))
        self._change(uses=tuple([box.currentData() for box in self.boxes]))

    def _header_chosen(self, has_header: bool) -> None:
        self._change(header=0 if has_header else None)
        self._show_sheet()

    def _change(self, **fields: object) -> None:
        grid, layout = self.sheets[self._sheet.currentIndex()]
        self.sheets[self._sheet.currentIndex()] = (grid, replace(layout, **fields))
        self.changed.emit()
