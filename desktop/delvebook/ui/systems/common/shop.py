"""Shelves of things to choose from, with a search across all of them."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QTabBar, QWidget

from delvebook.ui.kit.fields import SearchField
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import column, row

Ware = TypeVar("Ware")


class Shop(QWidget, Generic[Ware]):
    def __init__(self, columns: Sequence[str]) -> None:
        super().__init__()
        self.wares = RowList[Ware]("Shop", columns, "Nothing here matches.")
        self.shelf = QTabBar()
        self.shelf.setAccessibleName("Shelf")
        self.shelf.setExpanding(False)
        self.shelf.setDrawBase(False)
        self.search = SearchField("Search the shop")
        self.search.returnPressed.connect(self._go_to_first)
        self._shelves: Mapping[str, Sequence[Line[Ware]]] = {}
        self.shelf.tabBarClicked.connect(self.search.clear)
        self.shelf.currentChanged.connect(self._turn)
        self.search.textChanged.connect(self._turn)
        self.setLayout(column(row(self.shelf, (self.search, 1)), (self.wares, 1), gap=4))

    def show_shelves(self, shelves: Mapping[str, Sequence[Line[Ware]]]) -> None:
        self._shelves = shelves
        for title in list(shelves)[self.shelf.count() :]:
            self.shelf.addTab(title)
        self._fill()

    def _go_to_first(self) -> None:
        if self.wares.topLevelItemCount():
            self.wares.setCurrentIndex(self.wares.model().index(0, 0))
            self.wares.setFocus()

    def _turn(self) -> None:
        self.wares.clearSelection()
        self._fill()
        self.wares.scrollToTop()

    def _fill(self) -> None:
        shelves = list(self._shelves.values())
        if wanted := self.search.text().strip().casefold():
            lines = [line for shelf in shelves for line in shelf if wanted in " ".join(line.cells).casefold()]
        else:
            lines = list(shelves[self.shelf.currentIndex()])
        self.wares.show_lines(lines)
