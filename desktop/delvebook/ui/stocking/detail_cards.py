"""A room's details, and its traps and tricks, as cards."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from delvebook.core.records import Change
from delvebook.dungeon.details import HAZARDS, Detail, DetailKind
from delvebook.dungeon.level import Room
from delvebook.operations import places
from delvebook.ui.kit.focus import refill
from delvebook.ui.kit.menus import drop_down, menu_of
from delvebook.ui.kit.widgets import action, column, label, small_button, with_buttons
from delvebook.ui.stocking.cards import CardFrame
from delvebook.ui.stocking.commands import RoomCommands
from delvebook.ui.stocking.dealt import dealt_line, edit_texts, led, linked_label
from delvebook.views.details import DetailView
from delvebook.views.room import RoomView

_SLOTS = "**Stars** make bold. {harm} is this depth’s damage; {dodge}, {poison} and {magic} are saves."
_TARGET_SLOTS = " {room} and {monsters} follow the room that it points at."
_HAZARD_FIELDS = {
    "name": "Name",
    "seen": "Clue",
    "trigger": "Trigger",
    "answer": "Effect",
    "bypass": "Way round",
}
_NOT_ROLLED = ("hoard", "history", "lock")
_MAJORS = {"set": "A &set piece", "recurring": "A &recurring encounter", "master": "The &master of the place"}


class DetailCommands:
    def __init__(self, commands: RoomCommands) -> None:
        self._commands, self._open_level = commands, commands.open_level

    def run(self, operation: Callable[..., Change], *given: object) -> None:
        """On the selected room, with the records last."""
        self._open_level.edit(
            lambda: operation(self._commands.room, *given, self._open_level.workspace.records)
        )

    def roll(self, kind: DetailKind) -> None:
        self.run(places.roll_detail, kind, len(self._commands.room.details))

    def write(self, kind: DetailKind) -> None:
        self.edit(
            len(self._commands.room.details), Detail(kind=kind, props=(kind,) if kind in HAZARDS else ())
        )

    def edit(self, place: int, blank: Detail | None = None) -> None:
        old = blank or self._commands.room.details[place]
        names = _HAZARD_FIELDS if old.kind in HAZARDS else {"seen": "Seen", "answer": "For the referee"}
        if old.kind in ("purpose", "major", "secret door", *_NOT_ROLLED):
            names = {"answer": "For the referee"}
        texts = {key: (name, getattr(old, key)) for key, name in names.items()}
        title = f"The {old.kind}" if old.kind in (*HAZARDS, "clue", "key") else "The detail"
        typed = edit_texts(
            self._open_level.parent, title, texts, _SLOTS + (_TARGET_SLOTS if old.pointer else "")
        )
        if typed is not None and any(typed.values()):
            self.run(places.write_detail, place, replace(old, **typed))

    def add_menu(self, parent: QWidget, title: str = "") -> QMenu:
        act = partial(action, parent)
        majors = [act(text, partial(self.run, places.make_major, role)) for role, text in _MAJORS.items()]
        return menu_of(
            parent,
            title,
            act("Roll a &trap", partial(self.roll, "trap")),
            act("Roll a t&rick", partial(self.roll, "trick")),
            act("Roll a &clue to something near", partial(self.roll, "clue")),
            act("Roll a &detail", partial(self.roll, "detail")),
            None,
            act("&Write a trap…", partial(self.write, "trap")),
            act("Write a tric&k…", partial(self.write, "trick")),
            act("Write a d&etail…", partial(self.write, "detail")),
            None,
            menu_of(parent, "Make it a &Major Room", *majors),
        )


class DetailsCard(CardFrame):
    """With `hazards`, it has the traps and tricks. Without, it has the rest."""

    def __init__(self, commands: RoomCommands, *, hazards: bool) -> None:
        add = small_button("Add a trap, trick, clue or detail", "plus", lambda: None)
        super().__init__("Traps and tricks" if hazards else "Details", add)
        self._details = DetailCommands(commands)
        self._workspace = commands.open_level.workspace
        self._hazards = hazards
        drop_down(add, self._details.add_menu(self))
        self.body.setSpacing(6)

    def show_room(self, room: Room, view: RoomView) -> None:
        own = [each for each in view.details if each.is_hazard == self._hazards]
        signs = [] if self._hazards or room.cleared else list(view.monster_signs)
        self.setVisible(bool(own or signs))
        if self.is_new(own, signs, [each.is_kept for each in room.details]):
            refill(self.body, [*self._lines(room, own), *[self._sign(*each) for each in signs]])

    def _lines(self, room: Room, views: list[DetailView]) -> Iterator[QWidget]:
        details = self._details
        for view in views:
            if view.place < 0:
                yield linked_label(self._workspace, led(view.lead, view.text))
                continue
            stored = room.details[view.place]
            lines = (
                [led(view.lead, ""), *[led(*part) for part in view.parts]]
                if view.is_hazard
                else [
                    led("Seen", view.seen) if view.seen else "",
                    led("" if view.seen else view.lead, view.answer),
                ]
            )
            text = column(linked_label(self._workspace, "\n".join(filter(None, lines))), gap=0)
            if view.stale:
                text.addWidget(
                    label("What this tells of has changed. Edit or remove it.", "warning", wrap=True)
                )
            roll = partial(details.run, places.roll_detail, stored.kind, view.place)
            remove = partial(details.run, places.swap_detail, view.place)
            yield dealt_line(
                text,
                f"this {stored.kind}",
                is_kept=stored.is_kept,
                reroll=None if stored.kind in _NOT_ROLLED else roll,
                edit=partial(details.edit, view.place),
                lock=partial(details.run, places.toggle_detail_lock, view.place),
                remove=None if stored.kind in ("purpose", "major", "hoard") else remove,
            )

    def _sign(self, place: int, sign: str) -> QWidget:
        reroll = partial(self._details.run, places.reroll_doing, place)
        die = small_button("Re-roll what the monsters are doing", "dice-5", reroll)
        return with_buttons(linked_label(self._workspace, led("Seen", sign)), die)
