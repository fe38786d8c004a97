"""The screens of Gearing's OD&D Reference Document, as the window sees them."""

from delvebook.ui.systems import Screens
from delvebook.ui.systems.gearing.editor import AdventurerEditor
from delvebook.ui.systems.gearing.pages import wizard_pages

SCREENS = Screens(wizard_pages, AdventurerEditor)
