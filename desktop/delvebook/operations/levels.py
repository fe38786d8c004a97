"""Edits to a level as a whole, and to its wandering table."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Record, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.sequences import swapped
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import stored_plan
from delvebook.dungeon.maps.map_styles import MapOptions
from delvebook.dungeon.maps.plan import Plan, Progress
from delvebook.dungeon.monster import EVENT, Monster
from delvebook.dungeon.room_list import added
from delvebook.operations.map_stairs import righted
from delvebook.stocking.levels import for_system, with_rivals, with_special
from delvebook.stocking.merge import generated_plan
from delvebook.stocking.monsters.bestiary import beast_called, renamed, with_own_monster, without_own_monster
from delvebook.stocking.monsters.table_odds import odds, roll_faults, table_rows, with_dice
from delvebook.stocking.monsters.wandering import with_new_table
from delvebook.stocking.revising import saved_key
from delvebook.stocking.sites.tables import items, sites
from delvebook.stocking.steps import Stage, Stocker


def set_name(level: Level, name: str) -> Change:
    if not name.strip():
        raise Refusal("The level needs a name.")
    return Change("Name the level", [replace(level, name=name.strip())])


def note_saved_key(level: Level, rooms: Sequence[Room], path: str) -> Change:
    """Remembers what an exported key said, so that its edits can be told apart when it is imported."""
    return Change("", [saved_key(level, rooms, path)])


def write_notes(level: Level, notes: str) -> Change:
    return Change("Write the level’s notes", [replace(level, notes=notes)])


def set_depth(level: Level, depth: int, records: Records) -> Change:
    level = replace(level, depth=depth)
    return Change("Change the depth", [level, *righted(level, records)], merge_key=f"{level.id} depth")


def set_system(level: Level, rooms: Sequence[Room], system: str, book: Rulebook) -> Change:
    restated = for_system(level, rooms, system, book) if system != level.system else []
    return Change("Change the level’s rule set", restated)


def set_dressing(level: Level, rooms: Sequence[Room], book: Rulebook, *, on: bool) -> Change:
    level = replace(level, dressing=on)
    return Change(
        f"Switch dressing {'on' if on else 'off'}", [level, *map(Stocker(level, book).redressed, rooms)]
    )


def toggle_lock(level: Level) -> Change:
    return Change(
        f"{'Unlock' if level.locked else 'Lock'} the level", [replace(level, locked=not level.locked)]
    )


def toggle_step_lock(level: Level, stage: Stage) -> Change:
    verb = "Unlock" if stage in level.locked_steps else "Lock"
    return Change(f"{verb} step {stage}", [replace(level, locked_steps=level.locked_steps ^ {int(stage)})])


def draw_table(level: Level, book: Rulebook, theme: str, roller: Roller) -> Change:
    site = sites(book).get(level.site)
    return Change(
        "Draw a wandering table",
        [with_new_table(level, book, theme, roller, items(site.kinds) if site else ())],
    )


def replace_table(level: Level, name: str, source: Level, book: Rulebook) -> Change:
    """With the wandering table of `source`, its dice and its special."""
    level = replace(level, table=source.table, table_dice=source.table_dice)
    return Change(name, [with_special(level, source.special, book)])


def set_table_dice(level: Level, typed: str) -> Change:
    """With none, the rows are equally likely."""
    return Change("Change the wandering table’s dice", [with_dice(level, typed.strip())])


def set_row_use(level: Level, place: int, use: str, book: Rulebook) -> Change:
    monster = level.entries[place]
    return _swap_row(
        f"Change how {monster.name} is met", level, place, book, replace(monster, use=use, locked=True)
    )


def give_figures(level: Level, place: int, monster: Monster, book: Rulebook) -> Change:
    """To a row that named an unknown monster, which joins the bestiary too."""
    row = replace(monster, roll=level.entries[place].roll, locked=True)
    swap = _swap_row("", level, place, book, row)
    return Change(f"Add {monster.name} to the bestiary", [*swap.put, with_own_monster(book, monster)])


def set_special(level: Level, special: Monster | None, book: Rulebook) -> Change:
    """A rival party is made anew, even in place of one of the same sort."""
    level = replace(level, special=special, table_draws=level.table_draws + 1)
    return Change("Change the special", [with_rivals(level, book)])


def add_row(level: Level, monster: Monster) -> Change:
    """On a table with dice of its own, it takes the first total that no row has, if there is one."""
    rows = table_rows(level) if level.table_dice else []
    totals = sorted(odds(level.table_dice)) if rows and not roll_faults(level) else []
    free = next((str(total) for total in totals if not any(row.low <= total <= row.high for row in rows)), "")
    table = (*level.table, replace(monster, roll=free, locked=True))
    return Change(f"Add {monster.name} to the table", [replace(level, table=table)])


def remove_row(level: Level, place: int, book: Rulebook) -> Change:
    return _swap_row(f"Remove {level.entries[place].name} from the table", level, place, book)


def toggle_row_lock(level: Level, place: int, book: Rulebook) -> Change:
    monster = level.entries[place]
    name = f"{'Unlock' if monster.locked else 'Lock'} {monster.name}"
    return _swap_row(name, level, place, book, replace(monster, locked=not monster.locked))


def unlock_rows(level: Level) -> Change:
    table = tuple([replace(each, locked=False) for each in level.table])
    return Change("Unlock the wandering table", [replace(level, table=table)])


def write_cell(level: Level, place: int, before: Monster, cell: str, typed: str, book: Rulebook) -> Change:
    """`before` is the row as it was when the typing began, however often that is saved."""
    text, edited = typed.strip(), before
    if cell == "roll" and not level.table_dice:
        if text == str(place + 1):
            return Change("Edit the wandering table")
        level = with_dice(level, f"d{len(level.table)}")
    if text != getattr(before, cell):
        edited = replace(before, **{cell: text})
        if cell == "name" and before.use != EVENT:
            edited = replace(renamed(before, text, level.depth, book), roll=before.roll, use=before.use)
        elif cell == "name" and (beast := beast_called(text, book)):
            known = beast.at_depth(level.depth)
            edited = replace(known, roll=before.roll, number=before.number or known.number)
        elif cell == "hd" and before.use == EVENT and text:
            edited = replace(edited, use="", number=before.number or "1")
        edited = replace(edited, locked=True)
    return _swap_row("Edit the wandering table", level, place, book, edited)


def add_to_bestiary(monster: Monster, book: Rulebook, old_name: str = "") -> Change:
    """In place of the referee's own monster called `old_name`. Tables and rooms keep the copies they have."""
    if old_name:
        others = Rulebook(without_own_monster(book, old_name))
        return Change(f"Edit {monster.name} in the bestiary", [with_own_monster(others, monster)])
    return Change(f"Add {monster.name} to the bestiary", [with_own_monster(book, monster)])


def remove_from_bestiary(name: str, book: Rulebook) -> Change:
    return Change(f"Remove {name} from the bestiary", [without_own_monster(book, name)])


def _swap_row(name: str, level: Level, place: int, book: Rulebook, *new: Monster) -> Change:
    """The special is the row after the last."""
    if place < len(level.table):
        return Change(name, [replace(level, table=swapped(level.table, place, *new))])
    return Change(name, [with_special(level, new[0] if new else None, book)])


def make_blank_level(level: Level, dungeon: Dungeon, book: Rulebook) -> Change:
    """A new level with no rooms, and a blank grid to draw them on."""
    return Change(f"Make {level.name}", [with_rivals(level, book), dungeon, stored_plan(level.id, Plan())])


def make_level(
    level: Level,
    dungeon: Dungeon,
    count: int,
    book: Rulebook,
    progress: Progress,
    *,
    stock: bool,
    map_style: str,
) -> Change:
    """A new level with `count` numbered rooms, and a map unless `map_style` is empty."""
    rooms, stocker = added(level, [], count), Stocker(level, book)
    records: list[Record] = [with_rivals(level, book), dungeon]
    for done, room in enumerate(rooms):
        records.append(stocker.roll(room) if stock else room)
        progress(done, count)
    if map_style:
        records.append(generated_plan(level, rooms, level.seed, progress, MapOptions(style=map_style)))
    return Change(f"Make {level.name}", records)
