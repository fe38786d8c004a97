"""One table of the house rules. Each edit goes into force at once, unless it leaves a fault."""

from collections.abc import Callable

from PySide6.QtWidgets import QTableView, QWidget

from delvebook.campaign.house_rules import group_of
from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.core.rulebook import Rulebook
from delvebook.core.rulebook.editing import Editable, TableFault, UnfinishedTable
from delvebook.core.rulebook.editing_cells import Cells, columns_of, heading
from delvebook.core.rulebook.editing_rows import with_row_added, with_row_removed
from delvebook.core.rulebook.readings import source_of
from delvebook.core.rulebook.tables import book_table
from delvebook.operations.house_rules import set_table
from delvebook.ui.kit.row_list import Index
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, row
from delvebook.ui.rules.table_model import CellsModel, ChoiceDelegate
from delvebook.ui.workspace import Workspace

_NARROWEST, _WIDEST, _NAME_WIDTH = 48, 320, 150


class RuleTablePage(QWidget):
    def __init__(self, workspace: Workspace, table: Editable) -> None:
        super().__init__()
        self._workspace, self._table = workspace, table
        self._title, self._group = label(role="heading"), label(role="caption")
        self.about, self.fault = label(role="muted", wrap=True), MessageLabel()
        self.model, self.view = CellsModel(), QTableView()
        self.view.setAccessibleName("Rows")
        self.view.setModel(self.model)
        self._cells = ChoiceDelegate(self.view, workspace, self._cell_change)
        self._cells.finished.connect(self.refresh)
        self.view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.view.setAlternatingRowColors(True)
        self.view.setTabKeyNavigation(False)
        self.view.setWordWrap(False)
        self.view.setCornerButtonEnabled(False)
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.model.edited.connect(lambda: self._put(self.model.cells))
        self._remove = button("Remove row", self._remove_row, "trash")
        self._discard = button("Discard these edits", lambda: self._put(self._table.cells(workspace.book)))
        self._reset = button("Reset to the book", lambda: self._put(self._table.cells(Rulebook())), "refresh")
        self.view.selectionModel().currentChanged.connect(self._enable)
        buttons = row(
            button("Add row", self._add_row, "plus"), self._remove, STRETCH, self._discard, self._reset
        )
        self.setLayout(
            column(column(self._group, self._title, self.about, gap=2), (self.view, 1), self.fault, buttons)
        )

    def show_table(self, table: Editable) -> None:
        self.finish_typing()
        self._table = table
        self.refresh()
        self.view.setCurrentIndex(self.model.index(-1, -1))
        self.view.scrollToTop()
        self.view.horizontalScrollBar().setValue(0)
        metrics = self.fontMetrics()
        for place, each in enumerate(self.model.columns):
            texts = [heading(each.key), *(cells.get(each.key, "") for cells in self.model.cells)]
            least = _NAME_WIDTH if each.key in ("name", "notes") else _NARROWEST
            self.view.setColumnWidth(
                place, max(least, min(metrics.horizontalAdvance(max(texts, key=len)) + 24, _WIDEST))
            )

    def finish_typing(self) -> None:
        if editor := self.view.indexWidget(self.view.currentIndex()):
            self.view.commitData(editor)
            self.view.closeEditor(editor, ChoiceDelegate.EndEditHint.NoHint)

    def refresh(self) -> None:
        table, book, printed = self._table, self._workspace.book, book_table(self._table.name)
        unfinished = self._workspace.records.find(UnfinishedTable, table.unfinished_id)
        cells, fault = unfinished.cells if unfinished else table.cells(book), None
        try:
            if unfinished and not self._cells.is_typing:
                table.checked(cells)
        except Refusal as refusal:
            fault = refusal
        self.model.show_cells(
            columns_of(table.row_type), cells, fault if isinstance(fault, TableFault) else None
        )
        self.fault.say(
            f"{fault} Until that is put right, the table stays in force as it was." if fault else ""
        )
        self._group.setText(group_of(table.name))
        self._title.setText(f"{printed.title} ({printed.die})" if printed.die else printed.title)
        advice = "Double-click a cell to change it." if cells else "Press Add row to make the first."
        self.about.setText(
            " ".join(filter(None, [f"Source: {source_of(table.name, book)}", printed.note, advice]))
        )
        self._discard.setVisible(unfinished is not None)
        self._reset.setEnabled(table.name in book.house_rules.tables)
        self._enable()

    def _enable(self) -> None:
        self._remove.setEnabled(self.view.currentIndex().isValid())

    def _put(self, cells: list[Cells]) -> None:
        self._workspace.edit(lambda: self._change(cells))
        self.refresh()

    def _cell_change(self, index: Index) -> Callable[[str], Change]:
        cells, place, key = list(self.model.cells), index.row(), self.model.columns[index.column()].key
        return lambda text: self._change([*cells[:place], {**cells[place], key: text}, *cells[place + 1 :]])

    def _change(self, cells: list[Cells]) -> Change:
        return set_table(self._workspace.book.house_rules, self._table, cells)

    def _add_row(self) -> None:
        self.finish_typing()
        try:
            cells, place = with_row_added(self._table, self.model.cells, self.view.currentIndex().row())
        except Refusal as refusal:
            self.fault.say(str(refusal))
            return
        self._put(cells)
        needed = [
            number
            for number, each in enumerate(self.model.columns)
            if each.required and not cells[place][each.key]
        ]
        self.view.setFocus()
        self.view.setCurrentIndex(self.model.index(place, needed[0] if needed else 0))
        self.view.edit(self.view.currentIndex())

    def _remove_row(self) -> None:
        self.finish_typing()
        place = self.view.currentIndex().row()
        self._put(with_row_removed(self._table, self.model.cells, place))
        self.view.setCurrentIndex(self.model.index(min(place, len(self.model.cells) - 1), 0))
