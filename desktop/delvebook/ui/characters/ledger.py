"""The dated ledger of XP and coins, in any rule set."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from delvebook.characters.editing import Editing
from delvebook.characters.hero import MOST_COINS, BaseHero, LedgerEntry
from delvebook.characters.inventory import COIN_NAMES
from delvebook.core.records import Change
from delvebook.operations import characters
from delvebook.ui.characters.tab import CharacterTab
from delvebook.ui.kit.fields import choice_field, number_field, text_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row

_METALS = {"gp": "Gold", "sp": "Silver"}


class Ledger(QWidget):
    def __init__(self, tab: CharacterTab[Any]) -> None:
        super().__init__()
        self._tab, self._coins = tab, tab.rules.inventory.coins
        self._metals = [coin for coin in _METALS if coin in self._coins]
        columns = ("Date", "What for", "XP", *map(_METALS.__getitem__, self._metals))
        self.entries = RowList[int]("Ledger", columns, "Nothing gained or spent yet.", wide=1)
        buttons = row(
            button("Add entry…", lambda: self._ask_entry(None), "plus"),
            self.entries.button_for("Correct…", self._ask_entry, default=True),
            self.entries.button_for(
                "Strike out", lambda line: tab.attempt(characters.correct_ledger_entry, line, None)
            ),
            STRETCH,
        )
        self.setLayout(column((self.entries, 1), buttons))

    def show_ledger(self, hero: BaseHero) -> None:
        """The newest entry is first."""
        two_classes = len(self._tab.rules.upkeep.progress(hero, self._tab.book)) > 1
        lines = []
        for line, entry in enumerate(hero.ledger):
            xp = f"{entry.xp:+,} {entry.xp_class if two_classes else ''}".strip() if entry.xp else ""
            lines.append(
                Line(line, (entry.date, entry.text, xp, *(_coins(entry, coin) for coin in self._metals)))
            )
        self.entries.show_lines(reversed(lines))

    def _ask_entry(self, line: int | None) -> None:
        tab = self._tab
        old = LedgerEntry(text="") if line is None else tab.hero.ledger[line]
        date = text_field("Date", text=old.date)
        text = text_field("What for", "A reward, a bribe, a night at the inn", old.text)
        coin_names = COIN_NAMES if len(self._coins) > 1 else _METALS
        names = {"xp": "XP", **{coin: coin_names[coin] for coin in self._coins}}
        amounts = {
            key: number_field(
                name, -MOST_COINS, MOST_COINS, value=max(-MOST_COINS, min(getattr(old, key), MOST_COINS))
            )
            for key, name in names.items()
        }
        classes = [each.xp_class for each in tab.rules.upkeep.progress(tab.hero, tab.book)]
        xp_class = choice_field("XP goes to", classes, old.xp_class)
        fields = form(text, date, amounts["xp"], xp_class, *list(amounts.values())[1:])
        fields.setRowVisible(xp_class, xp_class.count() > 1)

        def entered(at: Editing) -> Change:
            entry = replace(
                old,
                date=date.text().strip(),
                text=text.text().strip() or "By the referee",
                xp_class=xp_class.currentText(),
                **{key: field.value() for key, field in amounts.items()},
            )
            if line is None:
                return characters.add_ledger_entry(at, entry)
            return characters.correct_ledger_entry(at, line, entry)

        hint = label("Spending is a minus. XP is entered as it is, with no bonus added.", "muted", wrap=True)
        tab.refusal_bar.ask("A ledger entry", "Keep", entered, fields, hint)


def _coins(entry: LedgerEntry, coin: str) -> str:
    counts = {"": getattr(entry, coin), " at home": getattr(entry, f"home_{coin}")}
    return ", ".join(f"{count:+,}{where}" for where, count in counts.items() if count)
