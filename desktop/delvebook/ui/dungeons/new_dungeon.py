"""The dialogs that make a dungeon, add a level to one, or make one a kind of place."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from delvebook.core import limits
from delvebook.core.dice import fresh_seed
from delvebook.core.records import Change
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import Dungeon, levels_of
from delvebook.dungeon.level import Level, Room
from delvebook.operations import places
from delvebook.stocking.sites.making import LEVELS, DungeonRequest, make_dungeon
from delvebook.stocking.sites.tables import sites
from delvebook.stocking.treasure.hoards import WORTH
from delvebook.ui.kit.fields import choice_field, number_field, text_field
from delvebook.ui.kit.form import ask_form, form
from delvebook.ui.kit.jobs import run_job
from delvebook.ui.kit.widgets import STRETCH, label, row
from delvebook.ui.stocking.system_field import SystemField
from delvebook.ui.workspace import Workspace

_USUAL = DungeonRequest(seed=0)
_ONCE_SAVED_MS = 5


def _site_field(book: Rulebook, chosen: str = "", first: str = "") -> QComboBox:
    field = choice_field("Kind of place", [first] if first else [])
    for site in sites(book).values():
        field.addItem(site.name, site.id)
    field.setCurrentIndex(max(0, field.findData(chosen)))
    return field


def _hoard_field() -> QSpinBox:
    field = number_field("The master’s hoard", 0, WORTH.high, " gp")
    field.setPrefix("Worth about ")
    field.setSpecialValueText("Rolled")
    field.setSingleStep(1_000)
    field.setGroupSeparatorShown(True)
    return field


def new_dungeon(workspace: Workspace, parent: QWidget) -> None:
    book, last = workspace.book, workspace.records.all(Level)[-1:]
    site, name = _site_field(book, first="Any"), text_field("Name", "Left empty, the dice name it")
    levels = number_field("Levels", LEVELS.low, LEVELS.high, value=_USUAL.levels)
    rooms = number_field("Rooms", 1, limits.ROOMS.high, value=_USUAL.rooms)
    depth = number_field("Depth", limits.DEPTH.low, limits.DEPTH.high)
    system, hoard = SystemField("Stocked for", last[0].system if last else ""), _hoard_field()
    asked: list[DungeonRequest] = []

    def take() -> None:
        request = DungeonRequest(
            seed=fresh_seed(),
            name=name.text().strip(),
            site=site.currentData() or "",
            levels=levels.value(),
            rooms=rooms.value(),
            depth=depth.value(),
            system=system.system_id,
            hoard=hoard.value(),
        )
        request.check()
        asked.append(request)

    def make() -> Change:
        made = run_job(parent, "Making the dungeon…", lambda progress: make_dungeon(asked[0], book, progress))
        # In a turn of its own, since saving it and opening its page each take a while.
        QTimer.singleShot(_ONCE_SAVED_MS, workspace, partial(workspace.select, made[0].id))
        return places.add_dungeon(made)

    about = "Mapped, stocked and ready to run. Any part can be edited or rolled again afterwards."
    size = row(levels, label("of"), rooms, label("rooms, from depth"), depth, STRETCH)
    fields = form(site, name, ("Levels", size), system, hoard)
    if ask_form(
        parent,
        "New dungeon",
        "Make the dungeon",
        label(about, "muted", wrap=True),
        fields,
        take=take,
        width=520,
    ):
        workspace.edit(make)


def add_level(workspace: Workspace, parent: QWidget, dungeon: Dungeon) -> None:
    deepest = levels_of(dungeon.id, workspace.records)[-1:]
    usual = (workspace.records.count(Room, deepest[0].id) if deepest else 0) or _USUAL.rooms
    rooms = number_field("Rooms", 1, limits.ROOMS.high, value=usual)
    about = label("It is mapped and stocked, and stairs lead down to it.", "muted", wrap=True)
    if ask_form(parent, "Add a level below", "Make the level", about, form(rooms), width=380):
        count, records = rooms.value(), workspace.records.copy()
        workspace.edit(
            lambda: run_job(
                parent,
                "Making the level…",
                lambda progress: places.add_level_below(dungeon, count, records, progress),
            )
        )


def furnish(workspace: Workspace, parent: QWidget, dungeon: Dungeon, level_ids: Sequence[str]) -> None:
    """Some or all of its levels."""
    site, hoard = _site_field(workspace.book, dungeon.site), _hoard_field()
    is_whole = len(level_ids) == len(levels_of(dungeon.id, workspace.records))
    # The levels of one dungeon are one kind of place.
    site.setEnabled(is_whole or not dungeon.site)
    about = (
        "Rooms with no description or notes get a title and a purpose, and a few become Major Rooms in "
        "place of what was diced there. Traps, keys, clues and factions are dealt. What you have "
        "typed, edited, locked or played in stays. A level that has only a number, such as “Level 4”, "
        "is given a name."
    )
    title = f"Furnish the {'dungeon' if is_whole else 'level'}"
    if ask_form(parent, title, "Furnish it", label(about, "muted", wrap=True), form(site, hoard), width=480):
        chosen, worth, records = str(site.currentData()), hoard.value(), workspace.records.copy()
        workspace.edit(
            lambda: run_job(
                parent,
                "Furnishing…",
                lambda progress: places.furnish(dungeon, chosen, level_ids, records, worth, progress),
            )
        )
