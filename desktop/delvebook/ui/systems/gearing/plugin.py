"""The screens of Gearing's OD&D Reference Document, as the window sees them."""

from delvebook.systems.gearing.plugin import RULES
from delvebook.ui.characters.editor import EXPERIENCE, CharacterEditor
from delvebook.ui.systems import Screens
from delvebook.ui.systems.gearing.adventure import GearingAdventure
from delvebook.ui.systems.gearing.pages import PAGES
from delvebook.ui.systems.gearing.tabs import HirelingsTab, LevelsTab

_TABS = {EXPERIENCE: LevelsTab, "Hirelings": HirelingsTab}

SCREENS = Screens(PAGES, lambda workspace: CharacterEditor(workspace, RULES, _TABS), GearingAdventure.run)
