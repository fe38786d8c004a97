"""Solstice's screens, as the window sees them."""

from delvebook.ui.systems import Command, Screens
from delvebook.ui.systems.solstice.adventure import SolsticeAdventure
from delvebook.ui.systems.solstice.editor import HeroEditor
from delvebook.ui.systems.solstice.entourage_editor import EntourageEditor
from delvebook.ui.systems.solstice.founding import found_entourage
from delvebook.ui.systems.solstice.wizard.choice_pages import AlignmentPage, ClassPage, RacePage
from delvebook.ui.systems.solstice.wizard.dice_page import DicePage
from delvebook.ui.systems.solstice.wizard.number_pages import HitPointsPage, TradesPage
from delvebook.ui.systems.solstice.wizard.outfit_pages import GearPage, HeroNamePage, SpellsPage

_PAGES = (
    DicePage,
    RacePage,
    ClassPage,
    TradesPage,
    HitPointsPage,
    AlignmentPage,
    GearPage,
    SpellsPage,
    HeroNamePage,
)
_FOUND = Command("Found an entourage…", found_entourage)

SCREENS = Screens(_PAGES, HeroEditor, SolsticeAdventure.run, EntourageEditor, [_FOUND])
