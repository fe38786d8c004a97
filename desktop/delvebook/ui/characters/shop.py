"""The shop, the list of belongings and the running totals, which the wizard and the living sheet share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLabel, QTabBar, QWidget

from delvebook.characters.inventory import Belonging, Inventory, ShopItem
from delvebook.characters.sheet import Figure
from delvebook.ui.kit.fields import SearchField, choice_field
from delvebook.ui.kit.row_list import Line, RowList, WrappedList
from delvebook.ui.kit.widgets import MessageLabel, card, column, explain, label, row, tooltip


class ShopTotals(QWidget):
    """Its owner lays out `caution`, under the belongings, where it moves nothing in the shop."""

    def __init__(self) -> None:
        super().__init__()
        self.figures: dict[str, QLabel] = {}
        self.caution, self._tiles = MessageLabel("warning"), row()
        self.setLayout(self._tiles)

    def show_totals(self, totals: Sequence[Figure], cautions: Sequence[str]) -> None:
        for total in totals:
            if total.label not in self.figures:
                self.figures[total.label] = label(role="heading")
                self._tiles.addWidget(
                    tile := card(row(label(total.label, "muted"), (self.figures[total.label], 1)))
                )
                tile.setContentsMargins(0, -6, 0, -6)
                tile.setToolTip(explain(total.label))
            self.figures[total.label].setText(total.value)
            self.figures[total.label].setToolTip(tooltip(total.working))
        self.caution.say(" ".join(cautions))


class Shop(QWidget):
    """Shelves with a search across all of them. Its owner adds his buttons to `till`."""

    def __init__(self, inventory: Inventory[Any]) -> None:
        super().__init__()
        self._priced = inventory.has_prices
        columns = ("Item", inventory.coins[0], inventory.bulk_title) if self._priced else ("Item",)
        self.wares = WrappedList[ShopItem]("Shop", (*columns, "Notes"), "Nothing here matches.")
        self.wares.widest_column, self.wares.row_padding = RowList.widest_column, 6
        self.shelf, self.search = QTabBar(), SearchField("Search the shop")
        self.shelf.setAccessibleName("Shelf")
        self.shelf.setExpanding(False)
        self.shelf.setDrawBase(False)
        self.shelf.setStyleSheet("QTabBar::tab { padding: 6px 7px; }")
        self.about = label(role="muted", wrap=True)
        self.about.setMinimumHeight(self.about.fontMetrics().lineSpacing() * 3)
        self.till = row((self.about, 1))
        self._shelves: list[list[Line[ShopItem]]] = []
        self.shelf.tabBarClicked.connect(self.search.clear)
        self.shelf.currentChanged.connect(self._turn)
        self.search.setMinimumWidth(self.fontMetrics().averageCharWidth() * 11)
        self.search.textChanged.connect(self._turn)
        self.search.returnPressed.connect(self._go_to_first)
        self.wares.itemSelectionChanged.connect(self._describe)
        self.setLayout(column(row(self.shelf, (self.search, 1)), (self.wares, 1), self.till, gap=4))

    def show_shelves(self, shelves: Mapping[str, Sequence[ShopItem]], funds: int) -> None:
        self._shelves = [[self._line(each, funds) for each in shelf] for shelf in shelves.values()]
        for title in list(shelves)[self.shelf.count() :]:
            self.shelf.addTab(title)
            # A hidden tab bar does not tell its layout, and would keep the height of an empty one.
            self.shelf.updateGeometry()
        self._fill()

    def _line(self, item: ShopItem, funds: int) -> Line[ShopItem]:
        cells = (item.name, f"{item.cost:,}", item.bulk) if self._priced else (item.name,)
        return Line(item, (*cells, item.notes), item.cost > funds or bool(item.fault))

    def _go_to_first(self) -> None:
        if self.wares.topLevelItemCount():
            self.wares.setCurrentIndex(self.wares.model().index(0, 0))
            self.wares.setFocus()

    def _turn(self) -> None:
        self.wares.clearSelection()
        self._fill()
        self.wares.scrollToTop()

    def _fill(self) -> None:
        lines = self._shelves[self.shelf.currentIndex()]
        if wanted := self.search.text().strip().casefold():
            lines = [
                line for shelf in self._shelves for line in shelf if wanted in " ".join(line.cells).casefold()
            ]
        self.wares.show_lines(lines)
        self._describe()

    def _describe(self) -> None:
        if item := self.wares.current:
            self.about.setText(item.fault or item.details or item.notes)
        elif self._priced:
            self.about.setText("Double-click to buy. What is grey is too dear, or cannot be used.")
        else:
            self.about.setText("The rules set no prices: enter what is paid in the ledger.")


class Belongings(RowList[Belonging]):
    """A character's gear. `place` moves the chosen row, and is for the owner to lay out."""

    def __init__(
        self, inventory: Inventory[Any], move: Callable[[Belonging, str], object], empty: str
    ) -> None:
        columns = ("Item", "Where", inventory.bulk_title) if inventory.bulk_title else ("Item", "Where")
        super().__init__("Belongings", columns, empty, wide=0)
        self.place = choice_field("Where it is")
        self.place.setMinimumContentsLength(9)
        self.place.setPlaceholderText("Where")
        self.place.activated.connect(
            lambda at: at and self.current and move(self.current, self.place.currentData())
        )
        self.itemSelectionChanged.connect(self._show_places)

    def show_belongings(self, things: Sequence[Belonging]) -> None:
        self.show_lines(
            Line(each, (each.counted_name, each.place, each.bulk)[: self.columnCount()], each.group == "home")
            for each in things
        )
        self._show_places()

    def _show_places(self) -> None:
        thing = self.current
        with QSignalBlocker(self.place):
            self.place.clear()
            for place, text in ({"": thing.place, **thing.moves} if thing else {}).items():
                self.place.addItem(text, place)
            self.place.setCurrentIndex(0)
        self.place.setEnabled(bool(thing and thing.moves))
