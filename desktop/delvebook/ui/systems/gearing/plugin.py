"""The screens of Gearing's OD&D Reference Document, as the window sees them."""

from PySide6.QtWidgets import QWidget

from delvebook.systems.gearing.plugin import RULES
from delvebook.ui.characters.details_tab import DetailsTab
from delvebook.ui.characters.editor import DETAILS, EXPERIENCE, GEAR, REFEREE, CharacterEditor
from delvebook.ui.characters.gear_tab import GearTab
from delvebook.ui.characters.referee_tab import RefereeTab
from delvebook.ui.editor import Editor
from delvebook.ui.systems import Screens
from delvebook.ui.systems.gearing.adventure import GearingAdventure
from delvebook.ui.systems.gearing.pages import wizard_pages
from delvebook.ui.systems.gearing.tabs import HirelingsTab, LevelsTab
from delvebook.ui.workspace import Workspace


def _editor(workspace: Workspace) -> Editor:
    return CharacterEditor(
        workspace,
        RULES,
        {
            GEAR: GearTab,
            EXPERIENCE: LevelsTab,
            "Hirelings": HirelingsTab,
            DETAILS: DetailsTab,
            REFEREE: RefereeTab,
        },
    )


def _after_adventure(workspace: Workspace, parent: QWidget) -> None:
    GearingAdventure(workspace, parent).run()


SCREENS = Screens(wizard_pages, _editor, _after_adventure)
