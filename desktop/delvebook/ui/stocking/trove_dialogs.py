"""Editing a trove, and how it is protected."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from delvebook.core import limits
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.limits import MOST_COINS
from delvebook.dungeon.monster import Coins
from delvebook.dungeon.trove import Trove, Valuable
from delvebook.stocking.treasure.hoards import WORTH
from delvebook.stocking.treasure.rolling import roll_gem, roll_jewel
from delvebook.stocking.treasure.treasure_tables import PROTECTIONS
from delvebook.ui.kit.fields import GrowingText, choice_field, limit_field, number_field, text_field
from delvebook.ui.kit.form import ask_form, ask_value, form
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.real_dice import roll
from delvebook.ui.kit.widgets import STRETCH, Item, column, label, row, small_button
from delvebook.ui.stocking.open_level import OpenLevel


class Pieces(QWidget):
    """Gems or jewels, a row each."""

    def __init__(
        self, title: str, one: str, pieces: tuple[Valuable, ...], make: Callable[[Roller], Valuable]
    ) -> None:
        super().__init__()
        self._one = one
        self.table = table = QTableWidget(0, 2)
        table.setAccessibleName(title)
        table.setHorizontalHeaderLabels(["Kind", "gp"])
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        table.setColumnWidth(1, 70)
        table.verticalHeader().hide()
        table.setTabKeyNavigation(False)
        add = small_button(f"Add a {one}", "plus", lambda: self._roll(make))
        remove = small_button(f"Remove the {one}", "x", lambda: table.removeRow(table.currentRow()))
        self.setLayout(column(row(label(title, "strong"), STRETCH, add, remove, gap=0), table, gap=2))
        for piece in pieces:
            self._add(piece)

    def _roll(self, make: Callable[[Roller], Valuable]) -> None:
        with suppress(Cancelled):
            self._add(roll(self, make))
            self.table.setCurrentCell(self.table.rowCount() - 1, 0)

    def _add(self, piece: Valuable) -> None:
        place = self.table.rowCount()
        self.table.insertRow(place)
        for cell, value in enumerate((piece.kind, piece.value)):
            item = QTableWidgetItem()
            item.setData(Qt.ItemDataRole.EditRole, value)
            self.table.setItem(place, cell, item)

    def pieces(self) -> tuple[Valuable, ...]:
        def cell(place: int, number: int) -> str:
            return str(self.table.model().index(place, number).data()).strip()

        found = [Valuable(cell(at, 0) or self._one, int(cell(at, 1))) for at in range(self.table.rowCount())]
        if any(piece.value < 0 for piece in found):
            raise Refusal(f"A {self._one} cannot be worth less than nothing.")
        return tuple(found)


def edit_trove(open_level: OpenLevel, trove: Trove) -> Trove | None:
    book = open_level.workspace.book
    sp = number_field("Silver", 0, MOST_COINS, " sp", trove.coins.sp)
    gp = number_field("Gold", 0, MOST_COINS, " gp", trove.coins.gp)
    gems = Pieces("Gems", "gem", trove.gems, lambda roller: roll_gem(trove.depth, book, roller))
    jewelry = Pieces("Jewelry", "jewel", trove.jewelry, lambda roller: roll_jewel(book, roller))
    notes = text_field("Also", "Anything else: a map, a key, a bolt of silk", trove.notes)
    hint = label("This level reads each gp as one sp, since silver does gold’s work.", "muted")

    def take() -> Trove:
        coins, also = Coins(sp.value(), gp.value()), notes.text().strip()
        return replace(trove, coins=coins, gems=gems.pieces(), jewelry=jewelry.pieces(), notes=also)

    body: tuple[Item, ...] = (
        form(("Coins", row(sp, gp)), notes),
        (row(gems, jewelry), 1),
        *([hint] if open_level.room_text.rules.coin == "sp" else []),
    )
    return ask_value(open_level.parent, "The treasure", "Keep", *body, take=take, width=640)


def choose_hoard(open_level: OpenLevel) -> tuple[int, int] | None:
    """A depth to roll it for, and a worth in gp that is 0 if it is to be rolled."""
    depth = limit_field("Depth", limits.DEPTH, open_level.level.depth)
    worth = number_field("Or worth about", 0, WORTH.high, " gp")
    worth.setSpecialValueText("Whatever is rolled")
    worth.setSingleStep(500)
    worth.valueChanged.connect(lambda gp: depth.setEnabled(not gp))
    hint = label("A deeper trove is a richer one. Stocking the level leaves it as it is.", "muted", wrap=True)
    fields = form(("As for depth", depth), worth)
    agreed = ask_form(open_level.parent, "Place a rolled trove", "Roll it", hint, fields, width=360)
    return (depth.value(), worth.value()) if agreed else None


def edit_protection(open_level: OpenLevel, kind: str, detail: str) -> tuple[str, str] | None:
    kinds = choice_field("Protection", PROTECTIONS, kind)
    words = GrowingText("How", "Where it is, and what guards it", text=detail)
    fields = form(("It is", kinds), words)
    agreed = ask_form(open_level.parent, "How the treasure is protected", "Keep", fields)
    return (kinds.currentText(), words.toPlainText().strip()) if agreed else None
