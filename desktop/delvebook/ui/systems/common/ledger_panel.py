"""The dated ledger of XP and coin, where an entry is added or a mistaken one put right."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from delvebook.errors import Refusal
from delvebook.systems.common.ledger import AMOUNT, Entry, Ledger, entry_today, solvent
from delvebook.systems.common.rows import swapped, without
from delvebook.ui.kit.widgets import STRETCH, Remark, button, column, label, row
from delvebook.ui.systems.common.fields import number_field, text_field
from delvebook.ui.systems.common.row_list import Line, RowList

Rewrite = Callable[[str, Callable[[Ledger], Ledger], Remark], bool]
"""Given the name of the change, what it does to the ledger, and where a refusal goes."""


class LedgerPanel(QWidget):
    def __init__(self, coin: str, rewrite: Rewrite) -> None:
        super().__init__()
        self._coin, self._rewrite = coin, rewrite
        self._ledger: Ledger = ()
        self.remark = Remark()
        self.entries = RowList[int](
            "Ledger",
            ("Date", "What for", "XP", coin),
            "Nothing gained or spent yet. Add an entry below.",
            wide=1,
        )
        self.reason = text_field("What for", "What for")
        self.xp = number_field("XP gained or lost", -AMOUNT.high, AMOUNT.high, " XP")
        self.coin = number_field("Coin gained or spent", -AMOUNT.high, AMOUNT.high, f" {coin}")
        self.entries.itemSelectionChanged.connect(self._show_entry)
        buttons = row(
            button("Add entry", self._add, "plus"),
            self.entries.button_for("Correct entry", self._correct),
            self.entries.button_for("Remove entry", self._remove),
            STRETCH,
            label("Spending is a minus.", "muted"),
        )
        fields = row((self.reason, 1), self.xp, self.coin)
        self.setLayout(column((self.entries, 1), fields, buttons, self.remark))

    def show_ledger(self, ledger: Ledger) -> None:
        if ledger != self._ledger:
            self.entries.clearSelection()
            self.remark.say("")
        self._ledger = ledger
        self.entries.show_lines(reversed([Line(place, _cells(entry)) for place, entry in enumerate(ledger)]))

    def _show_entry(self) -> None:
        place = self.entries.current
        entry = Entry("") if place is None else self._ledger[place]
        self.reason.setText(entry.reason)
        self.xp.setValue(max(-AMOUNT.high, min(entry.xp, AMOUNT.high)))
        self.coin.setValue(max(-AMOUNT.high, min(entry.coin, AMOUNT.high)))

    def _typed(self) -> Entry:
        if not self.xp.value() and not self.coin.value():
            raise Refusal(f"Give the XP or the {self._coin} that were gained or lost.")
        return entry_today(self.reason.text().strip() or "By the referee", self.xp.value(), self.coin.value())

    def _change(self, name: str, changed: Callable[[Ledger], Ledger]) -> None:
        if self._rewrite(name, lambda ledger: solvent(changed(ledger), self._coin), self.remark):
            self._show_entry()

    def _add(self) -> None:
        self._change("Add a ledger entry", lambda ledger: (*ledger, self._typed()))

    def _correct(self, place: int) -> None:
        self._change(
            "Correct a ledger entry",
            lambda ledger: swapped(ledger, place, replace(self._typed(), day=ledger[place].day)),
        )

    def _remove(self, place: int) -> None:
        self._change("Remove a ledger entry", lambda ledger: without(ledger, place))


def _cells(entry: Entry) -> tuple[str, ...]:
    amounts = [f"{amount:+,}" if amount else "" for amount in (entry.xp, entry.coin)]
    return (entry.day.isoformat() if entry.day else "", entry.reason, *amounts)
