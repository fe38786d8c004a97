"""The secrets, and every number with its working, for the referee to override."""

from PySide6.QtCore import Qt

from delvebook.characters.character import Character
from delvebook.characters.editing import Hero
from delvebook.characters.inventory import Belonging
from delvebook.characters.magic import owner_text
from delvebook.characters.sheet import Figure
from delvebook.operations import gear
from delvebook.ui.characters.tab import CharacterTab, lay_out
from delvebook.ui.kit.row_list import Line, RowList, WrappedList
from delvebook.ui.kit.widgets import STRETCH, column, label, panel, row


class RefereeTab(CharacterTab[Hero]):
    def build(self) -> None:
        self.numbers = RowList[Figure]("Numbers", ("Number", "Is", "Working"))
        self.numbers.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.unknown = WrappedList[Belonging](
            "Unidentified magic", ("Seems to be", "Really is", "What it does")
        )
        identify = self.unknown.button_for("Identify", self.refusal_bar.bound(gear.identify))
        self._unknown = panel(column(self.unknown, row(identify, STRETCH)))
        override = self.numbers.button_for("Override…", self.ask_override, default=True)
        hint = label("Not for the players: this tab shows what unidentified magic is.", "muted", wrap=True)
        self.used = label(wrap=True)
        self.more = column()
        lay_out(
            self,
            self.used,
            (self._unknown, 2),
            (self.numbers, 4),
            row(override, (hint, 1)),
            self.more,
            self.refusal_bar,
        )

    def refresh(self, character: Character, hero: Hero) -> None:
        self.numbers.show_lines(
            Line(each, (each.label, f"{each.value}*" if each.overridden else each.value, each.working))
            for each in self.rules.numbers(hero, self.book)
            if each.key
        )
        unknown = [
            Line(each, (each.counted_name, each.magic.name, owner_text(each.magic)))
            for each in self.rules.inventory.belongings(hero, self.book)
            if each.magic and each.magic.is_secret
        ]
        self.unknown.show_lines(unknown)
        self._unknown.setVisible(bool(unknown))
        used = [
            f"Used or lost: {each.apparent}. Really {each.name}. {owner_text(each)}"
            for each in dict.fromkeys(self.rules.hero(character).gone_unknown)
        ]
        self.used.setText("\n".join(used))
        self.used.setVisible(bool(used))
