"""Solstice's screens, each imported when it is first opened."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from delvebook.systems.solstice.making.draft import Draft
from delvebook.ui.editor import Editor
from delvebook.ui.systems import Command, Screens
from delvebook.ui.wizard.page import Drafting, DraftPage
from delvebook.ui.workspace import Workspace


def _pages(drafting: Drafting[Draft]) -> Sequence[DraftPage[Draft]]:
    from delvebook.ui.systems.solstice.abilities_page import AbilitiesPage
    from delvebook.ui.systems.solstice.calling_pages import ClassPage, RacePage, TradesPage
    from delvebook.ui.systems.solstice.outfit_pages import ShopPage, SpellsPage
    from delvebook.ui.systems.solstice.person_pages import HitPointsPage, NamePage

    pages = (AbilitiesPage, RacePage, ClassPage, TradesPage, HitPointsPage, NamePage, ShopPage, SpellsPage)
    return [page(drafting) for page in pages]


def _character_editor(workspace: Workspace) -> Editor:
    from delvebook.ui.systems.solstice.editor import HeroEditor

    return HeroEditor(workspace)


def _entourage_editor(workspace: Workspace) -> Editor:
    from delvebook.ui.systems.solstice.entourage_editor import EntourageEditor

    return EntourageEditor(workspace)


def _found(workspace: Workspace, parent: QWidget) -> None:
    from delvebook.ui.systems.solstice.founding import found_entourage

    found_entourage(workspace, parent)


def _after_adventure(workspace: Workspace, parent: QWidget) -> None:
    from delvebook.ui.systems.solstice.adventure import SolsticeAdventure

    SolsticeAdventure(workspace, parent).run()


SCREENS = Screens(
    _pages, _character_editor, _after_adventure, _entourage_editor, [Command("Found an entourage…", _found)]
)
