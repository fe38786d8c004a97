"""The Room menu, whose commands are also the list's context menu and its shortcuts."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from delvebook.stocking.room_text import MODE_NAMES
from delvebook.ui.kit.menus import DELETE_KEYS, bind_keys, menu_of, offer_menu_on_rows
from delvebook.ui.kit.widgets import action
from delvebook.ui.stocking.detail_cards import DetailCommands
from delvebook.ui.stocking.rooms_page import RoomsPage


class RoomMenu:
    def __init__(self, page: RoomsPage, editor: QWidget) -> None:
        self._page, commands, act = page, page.commands, partial(action, editor)
        add = act("&Add a room", self._add, "Ctrl+Shift+A", "plus")
        insert = act("&Insert a room after it", self._insert, "Ctrl+Shift+I", "row-insert-bottom")
        delete = bind_keys(page.list, act("&Delete", commands.delete, icon_name="trash"), *DELETE_KEYS)
        self.renumber = act("Re&number the rooms…", self._renumber, icon_name="list-numbers")
        """It concerns them all, so it is in the Level menu."""
        modes = [
            # In a text field on a Mac, these keys type # and €.
            bind_keys(page.list, act(name, partial(commands.set_mode, mode)), f"Alt+{number}")
            for number, (mode, name) in enumerate(MODE_NAMES.items(), 1)
        ]
        rolling = [
            act("&Re-roll", commands.reroll, "Ctrl+R", "dice-5"),
            act("Re-roll the &monsters", commands.reroll_monsters, "Ctrl+Shift+M"),
            act("Re-roll the &treasure", commands.reroll_trove, "Ctrl+T"),
            act("&Lock or unlock", commands.toggle_lock, "Ctrl+L", "lock"),
            act("Show t&he dice", commands.show_dice, "Ctrl+Shift+H", "list-details"),
            act("&Place a monster…", commands.place_monster, "Ctrl+Shift+B", "skull"),
        ]
        playing = [
            act("Run the &encounter", commands.run_encounter, "F6", "swords"),
            act("Roll &for its monsters…", commands.roll_for_monsters, "Shift+F6"),
        ]
        marking = [
            act("&Cleared", commands.toggle_cleared, "Ctrl+Shift+K", "circle-check"),
            act("Treasure ta&ken", commands.toggle_taken, "Ctrl+Shift+G", "coins"),
        ]
        moving = [
            act("Move &up", partial(commands.move, -1), "Alt+Shift+Up"),
            act("Move d&own", partial(commands.move, 1), "Alt+Shift+Down"),
        ]
        going = [
            act("Ne&xt room", partial(page.step_through, 1), "Ctrl+PgDown"),
            act("Previous room", partial(page.step_through, -1), "Ctrl+PgUp"),
        ]
        details = DetailCommands(commands).add_menu(editor, "Traps, clues and Ma&jor Rooms")
        self.menu: QMenu = menu_of(
            editor,
            "&Room",
            *(*rolling, menu_of(editor, "&Stocked as", *modes), details, None),
            *(*playing, *marking, None),
            *(add, act("Add se&veral…", commands.add_several), insert, *moving, delete, None),
            *going,
        )
        self.for_selection = [
            details.menuAction(),
            *rolling,
            *playing,
            *modes,
            *marking,
            *moving,
            *going,
            insert,
            delete,
        ]
        page.add_tools(add, insert, self.renumber, delete)
        offer_menu_on_rows(page.list, lambda _: self.menu)

    def _renumber(self) -> None:
        self._page.commands.renumber(walking=self._page.is_on_map)

    def _add(self) -> None:
        self._page.commands.add_rooms()
        self._page.detail.title.setFocus()

    def _insert(self) -> None:
        self._page.commands.insert_room()
        self._page.detail.title.setFocus()
