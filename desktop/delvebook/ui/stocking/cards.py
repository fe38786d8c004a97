"""A room's monsters and treasure, each as a card with its own dice and lock."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from delvebook.dungeon.level import Room
from delvebook.operations import rooms as room_edits
from delvebook.stocking.room_text import Line
from delvebook.stocking.steps import Stage, is_waiting
from delvebook.ui.kit.fields import show_value, tick_box
from delvebook.ui.kit.focus import ClickToAct, refill
from delvebook.ui.kit.menus import drop_down, menu_of
from delvebook.ui.kit.widgets import (
    STRETCH,
    Item,
    TextPanel,
    action,
    button,
    column,
    label,
    panel,
    row,
    small_button,
    with_buttons,
)
from delvebook.ui.stocking.commands import RoomCommands
from delvebook.ui.stocking.dice_controls import lock_button, show_lock
from delvebook.ui.stocking.lines_label import lines_label
from delvebook.views.contents import FindView
from delvebook.views.room import RoomView


def entry(lines: list[Line], *buttons: QWidget, clicked: Callable[[], object] | None = None) -> QWidget:
    """Lines of the key, with their buttons."""
    text = lines_label(lines)
    if clicked:
        ClickToAct(text, clicked)
    return with_buttons(text, *buttons)


def play_buttons(commands: RoomCommands) -> QWidget:
    roll = button("Roll…", commands.roll_for_monsters)
    roll.setToolTip("An attack, save, morale or reaction, with no encounter begun")
    return panel(row(button("Run encounter", commands.run_encounter, "swords"), roll, STRETCH))


class CardFrame(TextPanel):
    def __init__(self, title: str, *buttons: QWidget, foot: tuple[Item, ...] = ()) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.body = column(gap=4)
        layout = column(row(label(title, "heading"), STRETCH, *buttons, gap=0), self.body, *foot, gap=4)
        layout.setContentsMargins(10, 6, 6, 8)
        self.setLayout(layout)
        self._showing: object = None

    def is_new(self, *contents: object) -> bool:
        """So that typing in a room does not rebuild its cards."""
        changed, self._showing = contents != self._showing, contents
        return changed

    def fill(self, lines: Iterator[QWidget], empty: str, *contents: object) -> None:
        """The lines are made only if the `contents` that they tell of are new."""
        if self.is_new(empty, *contents):
            refill(self.body, list(lines) or [label(empty, "muted", wrap=True)])


class MonstersCard(CardFrame):
    def __init__(self, commands: RoomCommands) -> None:
        lock = lock_button("Lock the monsters", lambda: commands.toggle_lock("monsters_locked"))
        playing = play_buttons(commands)
        super().__init__(
            "Monsters",
            small_button("Place a monster", "plus", commands.place_monster),
            small_button(
                "Show the monsters’ dice", "list-details", lambda: commands.show_dice(treasure=False)
            ),
            small_button("Roll monsters", "dice-5", commands.reroll_monsters),
            lock,
            foot=(playing,),
        )
        self._commands, self._lock, self._playing = commands, lock, playing

    def show_room(self, room: Room, view: RoomView) -> None:
        show_lock(self._lock, room.monsters_locked)
        self._playing.setVisible(bool(view.groups))
        empty = (
            view.cleared_text
            or view.awaited_monster
            or ("Not yet diced." if is_waiting(room, Stage.CHECK_MONSTERS) else "None.")
        )
        self.fill(self._groups(view), empty, view.groups)

    def _groups(self, view: RoomView) -> Iterator[QWidget]:
        for place, group in enumerate(view.groups):
            remove = partial(self._commands.edit, room_edits.swap_group, place)
            yield entry(
                [group.line],
                small_button("Edit these monsters", "pencil", partial(self._commands.edit_group, place)),
                small_button("Remove these monsters", "x", remove),
                clicked=partial(self._commands.roll_for_monsters, group.kind.name),
            )


class TreasureCard(CardFrame):
    def __init__(self, commands: RoomCommands) -> None:
        lock = lock_button("Lock the treasure", lambda: commands.toggle_lock("trove_locked"))
        add = small_button("Place treasure", "plus", lambda: None)
        total, taken = label("", "muted", wrap=True), tick_box("Taken", commands.toggle_taken)
        super().__init__(
            "Treasure",
            add,
            small_button(
                "Show the treasure’s dice", "list-details", lambda: commands.show_dice(monsters=False)
            ),
            small_button("Roll treasure", "dice-5", commands.reroll_trove),
            lock,
            foot=(row((total, 1), taken),),
        )
        self._commands, self._lock, self._total, self._taken = commands, lock, total, taken
        self._protect = [
            action(self, "Say how it is protected…", commands.edit_protection),
            action(self, "Roll how it is protected", commands.reroll_protection),
        ]
        placing = (
            action(self, "Roll a trove for any depth…", commands.place_rolled_trove),
            action(self, "Write in coins and gems…", commands.edit_trove),
            action(self, "Add a magic item…", commands.add_magic),
        )
        drop_down(add, menu_of(self, "", *placing, *self._protect))

    def show_room(self, room: Room, view: RoomView) -> None:
        show_lock(self._lock, room.trove_locked)
        show_value(self._taken, room.taken)
        for only_with_treasure in (self._taken, self._total):
            only_with_treasure.setVisible(room.trove is not None)
        for each in self._protect:
            each.setEnabled(room.trove is not None)
        empty = view.awaited_treasure or (
            "Not yet diced." if is_waiting(room, Stage.CHECK_TREASURE) else "None."
        )
        self._total.setText(view.trove.total if view.trove else "")
        self.fill(self._entries(room, view), empty, room.trove, view.trove, view.keeping)

    def _entries(self, room: Room, view: RoomView) -> Iterator[QWidget]:
        commands = self._commands
        if room.trove is None or view.trove is None:
            return
        if view.kept and not view.protection:
            yield entry([view.kept])
        if view.protection:
            yield entry(
                [view.protection],
                small_button("Edit the protection", "pencil", commands.edit_protection),
                small_button("Re-roll the protection", "dice-5", commands.reroll_protection),
            )
        yield entry(
            view.trove.valuables or [Line("Coins", "none")],
            small_button("Edit the treasure", "pencil", commands.edit_trove),
            small_button("Remove the treasure", "x", partial(commands.edit, room_edits.set_trove, None)),
        )
        for place, find in enumerate(room.trove.magic):
            yield from self._items(place, view.trove.finds[place], find.locked)

    def _items(self, place: int, find: FindView, locked: bool) -> Iterator[QWidget]:
        """Bottles that were found together share their dice and their lock."""
        commands = self._commands
        lock = partial(commands.toggle_find_lock, place)
        reroll = partial(commands.edit, room_edits.reroll_find, place)
        for at, item in enumerate(find.items):
            buttons = [
                small_button("Edit this item", "pencil", partial(commands.edit_item, place, at)),
                small_button(
                    "Remove this item", "x", partial(commands.edit, room_edits.remove_item, place, at)
                ),
            ]
            if not at:
                buttons[:0] = [
                    small_button("Re-roll this item", "dice-5", reroll),
                    lock_button("Lock this item", lock, locked),
                ]
            heading = entry([Line(item.name, "")], *buttons)
            yield panel(column(heading, lines_label([Line("", item.text)]), gap=0))
