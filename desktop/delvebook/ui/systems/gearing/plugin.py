"""The screens of Gearing's OD&D Reference Document, as the window sees them."""

from PySide6.QtWidgets import QWidget

from delvebook.ui.systems import Screens
from delvebook.ui.systems.gearing.adventure import GearingAdventure
from delvebook.ui.systems.gearing.editor import AdventurerEditor
from delvebook.ui.systems.gearing.pages import wizard_pages
from delvebook.ui.workspace import Workspace


def _after_adventure(workspace: Workspace, parent: QWidget) -> None:
    GearingAdventure(workspace, parent).run()


SCREENS = Screens(wizard_pages, AdventurerEditor, _after_adventure)
