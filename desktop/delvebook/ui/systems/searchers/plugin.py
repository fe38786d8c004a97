"""The screens of Searchers of the Unknown Refired, as the window sees them."""

from delvebook.ui.systems import Screens
from delvebook.ui.systems.searchers.editor import SearcherEditor
from delvebook.ui.systems.searchers.pages import wizard_pages

SCREENS = Screens(wizard_pages, SearcherEditor)
