"""The dated ledger of XP and coin, where an entry is added or a mistaken one put right."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from delvebook.characters.hero import AMOUNT, BaseHero, LedgerEntry
from delvebook.core.errors import Refusal
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.fields import number_field, text_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, label, row


class LedgerList(QWidget):
    def __init__(
        self,
        coins: Sequence[str],
        ask_entry: Callable[[int | None], object],
        strike_out: Callable[[int], object],
    ) -> None:
        """`ask_entry` is given the place of the entry to correct, or None for a new one."""
        super().__init__()
        columns = ("Date", "What for", "XP", *coins)
        self.entries = RowList[int]("Ledger", columns, "Nothing gained or spent yet.", wide=1)
        self.buttons = row(
            button("Add entry…", lambda: ask_entry(None), "plus"),
            self.entries.button_for("Correct…", ask_entry, default=True),
            self.entries.button_for("Strike out", strike_out),
            STRETCH,
        )
        self.setLayout(column((self.entries, 1), self.buttons))

    def show_entries(self, entries: Sequence[Sequence[str]]) -> None:
        """The newest is shown first."""
        self.entries.show_lines(reversed([Line(place, cells) for place, cells in enumerate(entries)]))


class LedgerPanel(LedgerList):
    """For a rule set with one coin, whose hero is in one class."""

    def __init__(self, metal: str, coin: str, editor: CharacterEditor[Any]) -> None:
        super().__init__([metal], self._ask_entry, self._strike_out)
        self._metal, self._coin, self._editor = metal, coin, editor
        self._ledger: tuple[LedgerEntry, ...] = ()
        self.message_label = MessageLabel()
        self.buttons.insertWidget(self.buttons.count() - 1, self.message_label, 1000)

    def show_ledger(self, ledger: tuple[LedgerEntry, ...]) -> None:
        self._ledger = ledger
        self.message_label.say("")
        self.show_entries(list(map(_cells, ledger)))

    def _change(
        self, name: str, changed: Callable[[BaseHero], BaseHero], message_label: MessageLabel
    ) -> bool:
        return self._editor.change(name, changed, message_label)

    def _strike_out(self, place: int) -> None:
        self._change(
            "Strike out a ledger entry", lambda hero: hero.correcting(place, None), self.message_label
        )

    def _ask_entry(self, place: int | None) -> None:
        old, dialog = (
            LedgerEntry(text="") if place is None else self._ledger[place],
            FormDialog(self, "A ledger entry"),
        )
        reason = text_field("What for", "A reward, a bribe, a night at the inn")
        reason.setText(old.text)
        xp = number_field("XP", -AMOUNT.high, AMOUNT.high, value=max(-AMOUNT.high, min(old.xp, AMOUNT.high)))
        coin = number_field(
            self._metal,
            -AMOUNT.high,
            AMOUNT.high,
            f" {self._coin}",
            max(-AMOUNT.high, min(old.gp + old.sp, AMOUNT.high)),
        )

        def entered(hero: BaseHero) -> BaseHero:
            if not xp.value() and not coin.value():
                raise Refusal("Give the XP or coins that were gained or lost.")
            entry = replace(
                old,
                text=reason.text().strip() or "By the referee",
                xp=xp.value(),
                **{self._coin: coin.value()},
            )
            return hero.entering(entry) if place is None else hero.correcting(place, entry)

        name = "Add a ledger entry" if place is None else "Correct a ledger entry"
        hint = label("Spending is a minus.", "muted")
        dialog.ask(
            "Keep", lambda: self._change(name, entered, dialog.message_label), form(reason, xp, coin), hint
        )


def _cells(entry: LedgerEntry) -> tuple[str, ...]:
    amounts = [f"{amount:+,}" if amount else "" for amount in (entry.xp, entry.gp + entry.sp)]
    return (entry.date, entry.text, *amounts)
