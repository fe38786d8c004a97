"""The room that the party is in, as the key prints it, with what can be done there."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from delvebook.core.records import Change
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.plan import Cell
from delvebook.dungeon.maps.stairs import stairs_by_pin
from delvebook.operations import exploring, play
from delvebook.play.exploring import Exploration, exits_from
from delvebook.play.session import PlaySession
from delvebook.stocking.room_text import Line, RoomText
from delvebook.ui.kit.fields import text_field
from delvebook.ui.kit.focus import SingleClicks
from delvebook.ui.kit.marked_document import marked_html
from delvebook.ui.kit.theme import Colours
from delvebook.ui.kit.themed_text import ThemedText
from delvebook.ui.kit.widgets import button, column
from delvebook.ui.play.runner import PlayRunner
from delvebook.ui.play.widgets import Face, Grid, RollButton
from delvebook.ui.saved_text import SavedText
from delvebook.views.exits import door_side
from delvebook.views.room import RoomView, room_view

_COMPASS: dict[Cell | None, str] = {
    (0, -1): ", north",
    (1, 0): ", east",
    (0, 1): ", south",
    (-1, 0): ", west",
}
_STAIRS = {
    "up": "Go up the stairs",
    "down": "Go down the stairs",
    "pit": "Go down the pit",
    "shaft": "Take the shaft",
}
_NOWHERE = "<p class=muted>Click the room that the party enters. It is shown here as the key prints it.</p>"
_READING = "<p class=muted>The party is not here. <a href=back>Back to the party</a></p>"


def _paragraph(lead: str, text: str, look: str = "") -> str:
    return f"<p><b{look}>{escape(lead)}{':' if lead and text else ''}</b> {escape(text)}</p>"


def room_html(room: RoomView) -> str:
    def lines(some: list[Line]) -> str:
        return "".join(_paragraph(each.lead, each.text) for each in some)

    parts = [f"<h3>{escape(room.heading)}</h3>", marked_html(" ".join(filter(None, (room.seen, room.signs))))]
    if room.ways:
        parts.append(f"<p class=muted>{escape(str(room.ways))}</p>")
    for detail in sorted(room.details, key=lambda each: each.is_hazard):
        parts.append(_paragraph(detail.lead, detail.line.text, " class=hazard" if detail.is_hazard else ""))
    if room.notes:
        parts.append(f"<p class=muted>Notes</p>{marked_html(room.notes)}")
    return "".join([*parts, lines(room.monster_lines), lines(room.treasure_lines)])


class RunRoom(QWidget):
    reading_ended = Signal()

    def __init__(self, runner: PlayRunner) -> None:
        super().__init__()
        self._runner = runner
        self._room_id = self._level_id = ""
        self._notes_before: str | None = None
        """The room's or level's notes without the one that is being typed, once that has been saved."""
        self._offers: list[Callable[[], object]] = []
        self.text = ThemedText("The room", _style_sheet)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.text.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.text.document().setDocumentMargin(10)
        self.text.anchorClicked.connect(lambda address: self.read(address.toString()))
        self.encounter = button(
            "Run the encounter", lambda: runner.act(play.run_encounter, self._room_id), "swords", primary=True
        )
        # Each offer gives its place to the next once it is taken.
        SingleClicks(self.encounter)
        self.ways = Grid("", self._way_button, 26)
        self.ways.title.hide()
        self.jot = text_field("Jot a note")
        self._jotted = SavedText(self.jot, runner.workspace, self._with_note)
        self.jot.editingFinished.connect(self._finish_note)
        self.setLayout(column((self.text, 1), self.encounter, self.ways, self.jot, gap=4))

    def show_room(self, session: PlaySession, room: Room | None, view: RoomView | None) -> None:
        self.text.show_html(room_html(view) if view else _NOWHERE)
        if not self._jotted.is_busy:
            self._finish_note()
        self._room_id, fight = room.id if room else "", session.fight
        self._level_id = session.level.id if session.level else ""
        self.jot.setVisible(bool(self._level_id))
        self.jot.setPlaceholderText(f"Jot a note {'in this room' if room else 'on this level'}")
        can_join = fight and room and room.monsters and not room.cleared and room.id not in fight.room_ids
        self.encounter.setVisible(bool(can_join if fight else view and (view.groups or view.recurring)))
        self.encounter.setText("They join the encounter" if fight else "Run the encounter")
        # A new text clears it.
        self.encounter.setShortcut("F6")
        offers = self._offers_in(session, room) if room and not fight else []
        self._offers = [act for _, act in offers]
        for place, cell in enumerate(self.ways.cells(len(offers))):
            cell.show_face(Face(str(place), offers[place][0], "›"))

    def _offers_in(self, session: PlaySession, room: Room) -> list[tuple[str, Callable[[], object]]]:
        act, seen = self._runner.act, Exploration.of(room.owner_id, session)
        offers: list[tuple[str, Callable[[], object]]] = []
        if room.trove and not room.taken:
            offers.append(("Take the treasure", partial(act, exploring.take_trove, room.id)))
        for way in exits_from(plan_of(room.owner_id, session.records), room.local_id):
            side = _COMPASS.get(way.heading, "")
            if (door := way.door) and seen.is_hidden(door):
                side = door_side(room, door.id, session.records)
                offers.append((f"Reveal door, {side}", partial(act, exploring.reveal_secret_door, door)))
                continue
            for stairs in filter(None, (way.stairs, *way.further_stairs)):
                if stairs.kind in _STAIRS:
                    offers.append((_STAIRS[stairs.kind] + side, partial(act, exploring.take_stairs, stairs)))
        for stairs in stairs_by_pin(room, session.records):
            if stairs.kind in _STAIRS:
                offers.append((_STAIRS[stairs.kind], partial(act, exploring.take_stairs, stairs)))
        return offers

    def _way_button(self) -> RollButton:
        made = RollButton("line")
        SingleClicks(made)
        # Left on the button, the keyboard could press the next offer, and show the players a secret door.
        made.clicked.connect(lambda: self.text.setFocus())
        made.clicked.connect(lambda: self._offers[int(made.face.key)]())
        return made

    def _with_note(self, note: str) -> Change:
        records = self._runner.workspace.records
        place = records.get(Room, self._room_id) if self._room_id else records.get(Level, self._level_id)
        if self._notes_before is None:
            self._notes_before = place.notes
        return exploring.jot(place, self._notes_before, note)

    def _finish_note(self) -> None:
        """Left in the box, it would be typed over by the next."""
        self._jotted.save()
        if self.jot.text().strip():
            self._runner.workspace.announced.emit(
                f"Added to the {'room' if self._room_id else 'level'}’s notes."
            )
        self._notes_before = None
        self._jotted.show("")

    def read(self, room_id: str) -> None:
        """Shows another room until something happens. The party stays put, and the players see nothing."""
        records = self._runner.workspace.records
        self._finish_note()
        if room_id == self._room_id or not (room := records.find(Room, room_id)):
            self.reading_ended.emit()
            return
        self.text.show_html(_READING + room_html(room_view(room, records, text_for(self._runner.session()))))
        for own in (self.encounter, self.ways, self.jot):
            own.hide()


def text_for(session: PlaySession) -> RoomText:
    return RoomText(session.level.system if session.level else session.system, session.book)


def _style_sheet(theme: Colours) -> str:
    return (
        f"h3 {{ color: {theme.accent}; margin: 0 0 4px 0; }} p {{ margin: 5px 0; }}"
        f"a {{ color: {theme.accent}; }}"
        f".muted {{ color: {theme.muted}; }} .hazard {{ color: {theme.error}; }}"
    )
