"""What the gear tabs have in common."""

from collections.abc import Callable
from functools import reduce

from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from delvebook.characters.magic import MagicItem
from delvebook.ui.characters.editor import CharacterTab, Hero
from delvebook.ui.haul.loot_dialog import LootDialog
from delvebook.ui.kit.fields import text_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.widgets import STRETCH, button, row

NO_GEAR = "Nothing at all. Open the shop, or add an item."


def ways_to_add(
    tab: CharacterTab[Hero],
    shop: QWidget,
    ask_own: Callable[[], object],
    with_loot: Callable[[Hero, MagicItem], Hero],
    *more: QPushButton,
) -> QBoxLayout:
    """The shop starts closed, and the tab is refreshed when it opens."""
    editor = tab.editor

    def turn_shop() -> None:
        shop.setVisible(opener.isChecked())
        tab.refresh(editor.character, editor.hero)

    def ask_magic() -> None:
        if found := LootDialog(tab, tab.workspace.book).choose():
            editor.change(f"Add {found[0].known_name}", lambda hero: reduce(with_loot, found, hero))

    shop.hide()
    opener = button("Shop", turn_shop, "shopping-cart")
    opener.setCheckable(True)
    return row(
        opener, button("Own item…", ask_own, "plus"), button("Magic item…", ask_magic, "wand"), *more, STRETCH
    )


def ask_own_item(tab: CharacterTab[Hero], with_item: Callable[[Hero, str], Hero], *fields: QWidget) -> None:
    dialog, name = FormDialog(tab, "Add an item"), text_field("Name", "As the players know it")

    def keep() -> bool:
        typed = name.text().strip()
        return tab.editor.change(f"Add {typed}", lambda hero: with_item(hero, typed), dialog.message_label)

    dialog.ask("Keep", keep, form(name, *fields))
