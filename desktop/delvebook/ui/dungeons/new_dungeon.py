"""The dialogs that make a dungeon, add a level to one, or make one a kind of place."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSpinBox, QWidget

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
from delvebook.ui.kit.fields import choice_field, limit_field, number_field, text_field, tick_box
from delvebook.ui.kit.form import ask_form, ask_value, form
from delvebook.ui.kit.jobs import run_job
from delvebook.ui.kit.widgets import STRETCH, label, row
from delvebook.ui.stocking.system_field import SystemField
from delvebook.ui.workspace import Workspace

_USUAL = DungeonRequest(seed=0)
_ONCE_SAVED_MS = 5


def _site_names(book: Rulebook) -> dict[str, str]:
    return {site.id: site.name for site in sites(book).values()}


def _hoard_field() -> QSpinBox:
    field = number_field("The master’s hoard", 0, WORTH.high, " gp")
    field.setPrefix("Worth about ")
    field.setSpecialValueText("Rolled")
    field.setSingleStep(1_000)
    field.setGroupSeparatorShown(True)
    return field


def new_dungeon(workspace: Workspace, parent: QWidget) -> None:
    book, last = workspace.book, workspace.records.all(Level)[-1:]
    site = choice_field("Kind of place", {"": "Any", **_site_names(book)})
    name = text_field("Name", "Left empty, the dice name it")
    levels = limit_field("Levels", LEVELS, _USUAL.levels)
    rooms = limit_field("Rooms", limits.ROOMS, _USUAL.rooms)
    depth = limit_field("Depth", limits.DEPTH)
    system, hoard = SystemField("Stocked for", last[0].system if last else ""), _hoard_field()

    def take() -> DungeonRequest:
        request = DungeonRequest(
            seed=fresh_seed(),
            name=name.text().strip(),
            site=site.currentData(),
            levels=levels.value(),
            rooms=rooms.value(),
            depth=depth.value(),
            system=system.system_id,
            hoard=hoard.value(),
        )
        request.check()
        return request

    def make(request: DungeonRequest) -> Change:
        made = run_job(parent, "Making the dungeon…", partial(make_dungeon, request, book))
        # In a turn of its own, since saving it and opening its page each take a while.
        QTimer.singleShot(_ONCE_SAVED_MS, workspace, partial(workspace.select, made[0].id))
        return places.add_dungeon(made)

    about = "Mapped, stocked and ready to run. Any part can be edited or rolled again afterwards."
    size = row(levels, label("of"), rooms, label("rooms, from depth"), depth, STRETCH)
    body = label(about, "muted", wrap=True), form(site, name, ("Levels", size), system, hoard)
    if request := ask_value(parent, "New dungeon", "Make the dungeon", *body, take=take, width=520):
        workspace.edit(lambda: make(request))


def add_level(workspace: Workspace, parent: QWidget, dungeon: Dungeon) -> None:
    deepest = levels_of(dungeon.id, workspace.records)[-1:]
    usual = (workspace.records.count(Room, deepest[0].id) if deepest else 0) or _USUAL.rooms
    rooms = limit_field("Rooms", limits.ROOMS, usual)
    about = label("It is mapped and stocked, and stairs lead down to it.", "muted", wrap=True)
    if ask_form(parent, "Add a level below", "Make the level", about, form(rooms), width=380):
        make = partial(places.add_level_below, dungeon, rooms.value(), workspace.records.copy())
        workspace.edit(lambda: run_job(parent, "Making the level…", make))


def furnish(workspace: Workspace, parent: QWidget, dungeon: Dungeon, level_ids: Sequence[str]) -> None:
    """Some or all of its levels."""
    site, hoard = choice_field("Kind of place", _site_names(workspace.book), dungeon.site), _hoard_field()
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
    afresh = tick_box(
        "Deal new rooms and rumours in place of those dealt before",
        ticked=not places.unfurnished(level_ids, workspace.records),
    )
    tables = tick_box("Draw wandering tables to suit the place, except over edited ones")
    parts = (label(about, "muted", wrap=True), form(site, hoard), tables)
    # Another kind of place has other rooms.
    site.currentIndexChanged.connect(lambda: afresh.setChecked(site.currentData() != dungeon.site))
    site.currentIndexChanged.connect(lambda: afresh.setEnabled(site.currentData() == dungeon.site))
    if ask_form(parent, title, "Furnish it", *parts, *([afresh] if dungeon.site else []), width=480):
        records = workspace.records.copy()
        make = partial(
            places.furnish,
            dungeon,
            site.currentData(),
            level_ids,
            records,
            hoard.value(),
            afresh=afresh.isChecked(),
            new_tables=tables.isChecked(),
        )
        workspace.edit(lambda: run_job(parent, "Furnishing…", make))
