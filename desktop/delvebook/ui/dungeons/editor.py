"""A dungeon's page: its levels, its story, its factions and what is said of it."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QToolButton, QWidget

from delvebook.core.marked_text import Block, Span, stored
from delvebook.core.records import Change, Step
from delvebook.core.wording import counted, quoted
from delvebook.dungeon.details import Rumour
from delvebook.dungeon.dungeon import STORY, Dungeon, levels_of
from delvebook.operations import places, subjects
from delvebook.stocking.sites.tables import sites
from delvebook.ui.dungeons.new_dungeon import add_level, furnish
from delvebook.ui.editor import Editor
from delvebook.ui.kit.fields import GrowingText, tick_box
from delvebook.ui.kit.focus import refill, swap
from delvebook.ui.kit.marked_edit import MarkedEdit
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.timers import one_shot_timer
from delvebook.ui.kit.widgets import (
    STRETCH,
    MessageLabel,
    TextPanel,
    button,
    card,
    column,
    label,
    panel,
    row,
    scrolling,
    small_button,
    title_field,
)
from delvebook.ui.saved_text import SavedText
from delvebook.ui.stocking.cards import CardFrame
from delvebook.ui.stocking.dealt import dealt_line, edit_texts, led, linked_label
from delvebook.ui.stocking.dice_controls import lock_button, show_lock
from delvebook.ui.workspace import Workspace
from delvebook.views.details import RoomReference
from delvebook.views.dungeon import DungeonView, FactionView, RumourView, dungeon_view

_FACTION_FIELDS = {
    "name": "Name",
    "leader": "Leader",
    "leader_text": "Who",
    "wants": "Wants",
    "offers": "Offers",
}
_FEW_LEVELS, _PAINTED_MS = 4, 100
_CREDIT = "What is rolled on this page comes from Delvebook’s own tables, not Solstice’s."


def _links(rooms: list[tuple[RoomReference, str]], between: str) -> str:
    spans = [span for room, text in rooms for span in (Span(text, room=room.id), Span(between))]
    return stored([Block("paragraph", (tuple(spans[:-1]),))])


class DungeonEditor(Editor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        name = title_field("Dungeon name")
        self.message_label = MessageLabel("warning")
        self._about = label("", "muted")
        self._about.setMinimumWidth(1)
        self._name = SavedText(
            name, workspace, lambda text: subjects.rename(self.dungeon, text), self.message_label
        )
        self._furnish = button("Furnish…", self._ask_to_furnish, "wand")
        self._furnish.setToolTip(
            "Make it a temple, a mine or another kind of place, or deal its details afresh"
        )
        self.levels = CardFrame("Levels", small_button("Add a level below", "plus", self._add_level))
        self.factions = CardFrame(
            "Factions",
            small_button(
                "Find factions among the monsters", "refresh", partial(self._roll, places.find_factions)
            ),
        )
        self.rumours = CardFrame(
            "Rumours",
            small_button("Write a rumour", "pencil", self._write_rumour),
            small_button("Roll a rumour", "plus", self._add_rumour),
        )
        self.factions.body.setSpacing(10)
        self._told: list[tuple[RumourView, Rumour]] = []
        self._shown_id, self._soon = "", one_shot_timer(self, self._finish_opening, _PAINTED_MS)
        self.story = {part: GrowingText(title, least_lines=1) for part, title in STORY.items()}
        self.story["hooks"].setPlaceholderText("Why the party should go there, one reason to a line")
        self._texts: dict[str, SavedText] = {}
        self._locks: dict[str, QToolButton] = {}
        self._dice: list[QToolButton] = []
        notes = MarkedEdit("Dungeon notes", "Anything else. It prints after the story.", least_lines=2)
        self._notes = SavedText(notes, workspace, lambda text: places.write_notes(self.dungeon, text))
        parts = list(map(self._story_part, STORY))
        self._credit = label(_CREDIT, "caption", wrap=True)
        own_notes = column(row(label("Notes", "strong"), STRETCH, notes.tools), notes, gap=2)
        content = TextPanel()
        content.setLayout(
            column(self.levels, card(*parts), self.factions, self.rumours, own_notes, self._credit, STRETCH)
        )
        page = scrolling(content, "The dungeon’s page", sideways=False)
        self._page, self._name_field = page, name
        heading = column(row((name, 1), self._furnish), row(label(" "), (self._about, 1), gap=0), gap=0)
        layout = column(heading, (page, 1), self.message_label, gap=6)
        layout.setContentsMargins(MARGIN - 4, 8, MARGIN - 4, 8)
        self.setLayout(layout)

    def _story_part(self, part: str) -> QLayout:
        title, field = STORY[part], self.story[part]
        self._texts[part] = SavedText(
            field, self.workspace, lambda text: places.write_story(self.dungeon, part, text)
        )
        self._locks[part] = lock_button(
            f"Lock “{title}”", partial(self._edit, places.toggle_story_lock, part)
        )
        die = small_button(f"Re-roll “{title}”", "dice-5", partial(self._roll, places.reroll_story, part))
        self._dice.append(die)
        return column(row(label(title, "strong"), STRETCH, die, self._locks[part], gap=0), field, gap=0)

    @property
    def dungeon(self) -> Dungeon:
        return self.workspace.records.get(Dungeon, self.record_id)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            QTimer.singleShot(0, self, self._leave_the_name)

    def _leave_the_name(self) -> None:
        """Qt starts in the dungeon's name, which the first key pressed would change."""
        if self._name_field.hasFocus():
            self._page.setFocus()

    def refresh(self, step: Step | None) -> None:
        dungeon = self.dungeon
        view = dungeon_view(dungeon, self.workspace.records)
        site = sites(self.workspace.book).get(dungeon.site)
        self.message_label.say("")
        self._name.show(dungeon.name)
        self._notes.show(dungeon.notes)
        size = (counted(len(view.levels), "level"), counted(sum(each.rooms for each in view.levels), "room"))
        self._about.setText(" · ".join([site.name, *size] if site else size))
        for part, text in self._texts.items():
            text.show(getattr(dungeon, part))
            show_lock(self._locks[part], part in dungeon.locked)
        for each in (*self._dice, *self._locks.values(), self._credit):
            each.setVisible(bool(site))
        self.levels.fill(self._levels(view), "", view.levels, bool(site))
        is_new, self._shown_id = self._shown_id != dungeon.id, dungeon.id
        if is_new:
            self._page.verticalScrollBar().setValue(0)
        if is_new and len(view.levels) > _FEW_LEVELS:
            # They are out of sight, and would double the time that the page takes to appear.
            self.factions.hide()
            self.rumours.hide()
            self._soon.start()
        else:
            self._show_lower_cards(view)

    @property
    def is_filled(self) -> bool:
        return not self._soon.isActive()

    def _finish_opening(self) -> None:
        if dungeon := self.workspace.records.find(Dungeon, self.record_id):
            self._show_lower_cards(dungeon_view(dungeon, self.workspace.records))

    def _show_lower_cards(self, view: DungeonView) -> None:
        dungeon, factions = self.dungeon, map(self._faction, view.factions)
        self.factions.fill(factions, "No two peoples live here.", view.factions, dungeon.factions)
        if self.rumours.is_new(view.rumours, dungeon.rumours):
            self._show_rumours(view)
        self.factions.setVisible(bool(view.factions) or dungeon.site in sites(self.workspace.book))
        self.rumours.show()

    def _show_rumours(self, view: DungeonView) -> None:
        """If one has changed, the other lines stay."""
        old = self._told
        self._told = [(each, self.dungeon.rumours[each.place]) for each in view.rumours]
        changed = [place for place, told in enumerate(self._told) if [told] != old[place : place + 1]]
        if not old or len(old) != len(self._told) or len(changed) > 1:
            lines = [self._rumour(number, *told) for number, told in enumerate(self._told, 1)]
            refill(self.rumours.body, lines or [label("Nothing is said of it yet.", "muted")])
        elif changed:
            [place] = changed
            swap(self.rumours.body, place, self._rumour(place + 1, *self._told[place]))

    def _levels(self, view: DungeonView) -> Iterator[QWidget]:
        for level in view.levels:
            about = f"depth {level.depth}, {counted(level.rooms, 'room')}"
            majors = _links([(room, f"{room.key}.\xa0{title}") for room, title in level.majors], " · ")
            text = linked_label(self.workspace, "\n".join(filter(None, (led(level.name, about), majors))))
            go = small_button(f"Open {level.name}", "chevron-right", partial(self.workspace.select, level.id))
            yield panel(row((text, 1), go, gap=0))
        if not view.site:
            yield label(
                "Furnish it to give its rooms purposes, traps and clues, and to fill in this page.",
                "muted",
                wrap=True,
            )

    def _faction(self, view: FactionView) -> QWidget:
        lines = [led(line.lead, line.text) for line in view.about]
        rooms = _links([(room, str(room)) for room in view.rooms], ", ")
        lines.append(led(view.members, rooms) if rooms else "None is left.")
        faction = self.dungeon.factions[view.place]
        return dealt_line(
            column(
                label(view.name, "strong", wrap=True), linked_label(self.workspace, "\n".join(lines)), gap=1
            ),
            view.name,
            is_kept=faction.locked,
            reroll=partial(self._roll, places.reroll_faction, view.place),
            edit=partial(self._edit_faction, view.place),
            lock=partial(self._edit, places.toggle_faction_lock, view.place),
            remove=partial(self._edit, places.swap_faction, view.place),
        )

    def _rumour(self, number: int, view: RumourView, rumour: Rumour) -> QWidget:
        return dealt_line(
            linked_label(self.workspace, led(str(number), f"{quoted(view.text)} {view.note}")),
            f"rumour {number}",
            is_kept=rumour.edited or rumour.locked,
            reroll=partial(self._roll, places.reroll_rumour, view.place),
            edit=partial(self._edit_rumour, view.place, rumour),
            lock=partial(self._edit, places.toggle_rumour_lock, view.place),
            remove=partial(self._edit, places.swap_rumour, view.place),
        )

    def _edit(self, operation: Callable[..., Change], *given: object) -> None:
        self.workspace.edit(lambda: operation(self.dungeon, *given), self.message_label)

    def _roll(self, operation: Callable[..., Change], *given: object) -> None:
        self._edit(operation, *given, self.workspace.records)

    def _add_rumour(self) -> None:
        self._roll(places.reroll_rumour, len(self.dungeon.rumours))

    def _write_rumour(self) -> None:
        self._edit_rumour(len(self.dungeon.rumours), Rumour(text=""))

    def _edit_rumour(self, place: int, old: Rumour) -> None:
        true = tick_box("It is true", ticked=old.true)
        texts = {"text": ("What is said", old.text), "truth": ("For the referee", old.truth)}
        hint = "{title} and {monsters} follow the room that it is about." if old.pointer else ""
        if typed := edit_texts(self, "The rumour", texts, hint, [true], needed="text"):
            self._roll(places.write_rumour, place, replace(old, true=true.isChecked(), **typed))

    def _edit_faction(self, place: int) -> None:
        old = self.dungeon.factions[place]
        texts = {key: (name, getattr(old, key)) for key, name in _FACTION_FIELDS.items()}
        typed = edit_texts(
            self, "The faction", texts, "{enemy} and {master} follow those names.", needed="name"
        )
        if typed and (new := replace(old, **typed)) != old:
            self._edit(places.swap_faction, place, replace(new, locked=True))

    def _add_level(self) -> None:
        if self.dungeon.site:
            add_level(self.workspace, self, self.dungeon)
        else:
            self.workspace.opener("stocking.new_level:new_level", self)()

    def _ask_to_furnish(self) -> None:
        level_ids = [level.id for level in levels_of(self.record_id, self.workspace.records)]
        furnish(self.workspace, self, self.dungeon, level_ids)
