"""The screens of Searchers of the Unknown Refired, as the window sees them."""

from PySide6.QtWidgets import QApplication

from delvebook.characters.settlement import Settlement
from delvebook.systems.searchers import numbers, sheets
from delvebook.systems.searchers.adventure import Expedition, settle
from delvebook.systems.searchers.hero import Searcher
from delvebook.systems.searchers.plugin import RULES
from delvebook.ui.characters.editor import DETAILS, EXPERIENCE, SPELLS, CharacterEditor
from delvebook.ui.kit.widgets import action, tool_button
from delvebook.ui.systems import Screens
from delvebook.ui.systems.common.adventure import AdventureDialog
from delvebook.ui.systems.searchers.pages import PAGES
from delvebook.ui.systems.searchers.tabs import LevelsTab, SearcherDetailsTab, SpellsTab
from delvebook.ui.workspace import Workspace


class SearcherEditor(CharacterEditor[Searcher]):
    def __init__(self, workspace: Workspace) -> None:
        tabs = {SPELLS: SpellsTab, EXPERIENCE: LevelsTab, DETAILS: SearcherDetailsTab}
        super().__init__(workspace, RULES, tabs)
        copy = action(self, "Copy stat line", self._copy_stat_line, icon_name="copy")
        self.subheader.insertWidget(self.subheader.indexOf(self.player), tool_button(copy))

    def has_spells(self) -> bool:
        return bool(self.hero.spells or numbers.spell_limit(self.hero).total)

    def _copy_stat_line(self) -> None:
        line = sheets.stat_line(self.character.name, self.hero, self.workspace.book)
        QApplication.clipboard().setText(line)
        self.workspace.announced.emit(f"Copied: {line}")


class SearchersAdventure(AdventureDialog[Expedition]):
    system = RULES.id
    adventure_type = Expedition

    def settle(self, adventure: Expedition) -> Settlement:
        return settle(adventure, self.workspace.records)


SCREENS = Screens(PAGES, SearcherEditor, SearchersAdventure.run)
