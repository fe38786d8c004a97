"""The secrets, and every number with its working, for the referee to override."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt

from delvebook.characters.character import Character
from delvebook.characters.magic import MagicItem, owner_text
from delvebook.characters.sheet import Figure
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab, Hero
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import Item, column, label, panel, row
from delvebook.ui.systems.common.tabs import lay_out


class SecretsTab(CharacterTab[Hero]):
    def __init__(self, editor: CharacterEditor[Hero], *more: Item) -> None:
        super().__init__(editor)
        self._figures: dict[str, Figure] = {}
        self.numbers = RowList[str]("Numbers", ("Number", "Is", "Working"))
        self.numbers.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.unknown = RowList[Any]("Unidentified magic", ("Seems to be", "Really is", "What it does"))
        self._in_full = label(role="muted", wrap=True)
        identify = self.unknown.button_for("Identify", self._identify)
        self._unknown = panel(column(self.unknown, row(identify, (self._in_full, 1))))
        self.unknown.itemSelectionChanged.connect(self._show_in_full)
        override = self.numbers.button_for(
            "Override…", lambda key: editor.open_figure(self._figures[key]), default=True
        )
        hint = label("Not for the players: this tab shows what unidentified magic is.", "muted", wrap=True)
        lay_out(self, (self._unknown, 2), (self.numbers, 4), row(override, (hint, 1)), *more)

    def figures(self, hero: Hero) -> Iterable[Figure]:
        """Those with a key are listed."""
        raise NotImplementedError

    def unidentified(self, hero: Hero) -> list[Line[Any]]:
        raise NotImplementedError

    def identified(self, hero: Hero, which: Any) -> Hero:
        """`which` is the value of one of those lines."""
        raise NotImplementedError

    def refresh(self, character: Character, hero: Hero) -> None:
        self._figures = {each.key: each for each in self.figures(hero) if each.key}
        self.numbers.show_lines(
            Line(key, (each.label, each.value + "*" * each.overridden, _parts(each.working)))
            for key, each in self._figures.items()
        )
        self.unknown.show_lines(unknown := self.unidentified(hero))
        self._unknown.setVisible(bool(unknown))
        self._show_in_full()

    def _show_in_full(self) -> None:
        self._in_full.setText("".join(each.text(2) for each in self.unknown.selectedItems()))

    def _identify(self, which: Any) -> None:
        self.editor.change("Identify a magic item", lambda hero: self.identified(hero, which))


def _parts(working: str) -> str:
    return re.sub(r"^-?[\d,]+ (= )?", "", working)


class FindsTab(SecretsTab[Hero]):
    """For a rule set whose magic items are not worn or wielded."""

    def __init__(
        self,
        editor: CharacterEditor[Hero],
        finds: Callable[[Hero], Iterable[MagicItem]],
        revise_find: Callable[[Hero, MagicItem, MagicItem], Hero],
    ) -> None:
        super().__init__(editor)
        self._finds, self._revise_find = finds, revise_find

    def unidentified(self, hero: Hero) -> list[Line[Any]]:
        """One that came in a player's copy has no truth to show."""
        return [
            Line(each, (each.apparent, each.name, owner_text(each)))
            for each in self._finds(hero)
            if each.name and not each.identified
        ]

    def identified(self, hero: Hero, which: MagicItem) -> Hero:
        return self._revise_find(hero, which, replace(which, identified=True))
