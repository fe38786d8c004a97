"""The referee's tab, with the rules that he has set aside for this character."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.sheet import Figure
from delvebook.systems.solstice import magic
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.pages import gear_blocks
from delvebook.systems.solstice.plugin import RULES
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, column, panel, row
from delvebook.ui.systems.common.referee_tab import SecretsTab


class RefereeTab(SecretsTab[Hero]):
    def __init__(self, editor: CharacterEditor[Hero]) -> None:
        allowed = RowList[str]("Rules set aside", ("Rule set aside",))
        set_aside = panel(
            column(allowed, row(allowed.button_for("Enforce it again", self._enforce), STRETCH))
        )
        super().__init__(editor, (set_aside, 1))
        self.allowed, self._set_aside = allowed, set_aside

    def refresh(self, character: Character, hero: Hero) -> None:
        super().refresh(character, hero)
        self.allowed.show_lines(Line(each, (each,)) for each in hero.overruled)
        self._set_aside.setVisible(bool(hero.overruled))

    def figures(self, hero: Hero) -> Iterable[Figure]:
        return RULES.numbers(hero, self.workspace.book)

    def unidentified(self, hero: Hero) -> list[Line[Any]]:
        who = Profile(hero, self.workspace.book)
        return [
            Line(item.id, (item.counted_name, item.magic.name, gear_blocks.magic_text(who, item.magic)))
            for item in hero.items
            if item.magic and not item.magic.identified
        ]

    def identified(self, hero: Hero, which: int) -> Hero:
        return magic.identify(hero, which)

    def _enforce(self, rule: str) -> None:
        self.editor.change(
            "Enforce a rule again",
            lambda hero: replace(hero, overruled=tuple(each for each in hero.overruled if each != rule)),
        )
