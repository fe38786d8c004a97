"""The screens of Searchers of the Unknown Refired, as the window sees them."""

from PySide6.QtWidgets import QWidget

from delvebook.ui.systems import Screens
from delvebook.ui.systems.searchers.adventure import SearchersAdventure
from delvebook.ui.systems.searchers.editor import SearcherEditor
from delvebook.ui.systems.searchers.pages import wizard_pages
from delvebook.ui.workspace import Workspace


def _after_adventure(workspace: Workspace, parent: QWidget) -> None:
    SearchersAdventure(workspace, parent).run()


SCREENS = Screens(wizard_pages, SearcherEditor, _after_adventure)
