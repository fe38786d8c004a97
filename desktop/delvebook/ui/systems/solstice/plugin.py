"""Solstice's screens, as the window sees them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from delvebook.systems.solstice.making.draft import Draft
from delvebook.ui.systems import Command, Screens
from delvebook.ui.systems.solstice.adventure import SolsticeAdventure
from delvebook.ui.systems.solstice.editor import HeroEditor
from delvebook.ui.systems.solstice.entourage_editor import EntourageEditor
from delvebook.ui.systems.solstice.founding import found_entourage
from delvebook.ui.systems.solstice.wizard.choice_pages import AlignmentPage, ClassPage, RacePage
from delvebook.ui.systems.solstice.wizard.dice_page import DicePage
from delvebook.ui.systems.solstice.wizard.number_pages import HitPointsPage, TradesPage
from delvebook.ui.systems.solstice.wizard.outfit_pages import GearPage, HeroNamePage, SpellsPage
from delvebook.ui.wizard.page import Drafting, DraftPage
from delvebook.ui.workspace import Workspace


def _pages(drafting: Drafting[Draft]) -> Sequence[DraftPage[Draft]]:
    pages = (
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
    return [page(drafting) for page in pages]


def _after_adventure(workspace: Workspace, parent: QWidget) -> None:
    SolsticeAdventure(workspace, parent).run()


SCREENS = Screens(
    _pages, HeroEditor, _after_adventure, EntourageEditor, [Command("Found an entourage…", found_entourage)]
)
