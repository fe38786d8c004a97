"""Edits to a level as a whole, and to its wandering table."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Record
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.plan import Progress
from delvebook.dungeon.monster import Monster
from delvebook.dungeon.room_list import added
from delvebook.stocking.levels import for_system, with_rivals, with_special
from delvebook.stocking.merge import generated_plan
from delvebook.stocking.monsters.bestiary import renamed, with_own_monster
from delvebook.stocking.monsters.wandering import with_new_table
from delvebook.stocking.revising import saved_key
from delvebook.stocking.sites.tables import items, sites
from delvebook.stocking.steps import Stage, Stocker
from delvebook.stocking.workbench import swapped


def set_name(level: Level, name: str) -> Change:
    if not name.strip():
        raise Refusal("The level needs a name.")
    return Change("Name the level", [replace(level, name=name.strip())])


def note_saved_key(level: Level, rooms: Sequence[Room]) -> Change:
    """Remembers what an exported key said, so that its edits can be told apart when it is imported."""
    return Change("", [saved_key(level, rooms)])


def write_notes(level: Level, notes: str) -> Change:
    return Change("Write the level’s notes", [replace(level, notes=notes)])


def set_depth(level: Level, depth: int) -> Change:
    return Change("Change the depth", [replace(level, depth=depth)], merge_key=f"{level.id} depth")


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


def replace_table(
    level: Level, name: str, table: tuple[Monster, ...], special: Monster | None, book: Rulebook
) -> Change:
    return Change(name, [with_special(replace(level, table=table), special, book)])


def set_special(level: Level, special: Monster | None, book: Rulebook) -> Change:
    """A rival party is made anew, even in place of one of the same sort."""
    level = replace(level, special=special, table_draws=level.table_draws + 1)
    return Change("Change the special", [with_rivals(level, book)])


def add_row(level: Level, monster: Monster) -> Change:
    table = (*level.table, replace(monster, locked=True))
    return Change(f"Add {monster.name} to the table", [replace(level, table=table)])


def remove_row(level: Level, place: int, book: Rulebook) -> Change:
    return _swap_row(f"Remove {_row(level, place).name} from the table", level, place, book)


def toggle_row_lock(level: Level, place: int, book: Rulebook) -> Change:
    monster = _row(level, place)
    name = f"{'Unlock' if monster.locked else 'Lock'} {monster.name}"
    return _swap_row(name, level, place, book, replace(monster, locked=not monster.locked))


def unlock_rows(level: Level) -> Change:
    table = tuple([replace(each, locked=False) for each in level.table])
    return Change("Unlock the wandering table", [replace(level, table=table)])


def write_cell(level: Level, place: int, before: Monster, cell: str, typed: str, book: Rulebook) -> Change:
    """`before` is the row as it was when the typing began, however often that is saved."""
    text, edited = typed.strip(), before
    if text != getattr(before, cell):
        edited = (
            renamed(before, text, level.depth, book) if cell == "name" else replace(before, **{cell: text})
        )
        edited = replace(edited, locked=True)
    return _swap_row("Edit the wandering table", level, place, book, edited)


def add_to_bestiary(monster: Monster, book: Rulebook) -> Change:
    return Change(f"Add {monster.name} to the bestiary", [with_own_monster(book, monster)])


def _row(level: Level, place: int) -> Monster:
    return [*level.table, *filter(None, [level.special])][place]


def _swap_row(name: str, level: Level, place: int, book: Rulebook, *new: Monster) -> Change:
    """The special is the row after the last."""
    if place < len(level.table):
        return Change(name, [replace(level, table=swapped(level.table, place, *new))])
    return Change(name, [with_special(level, new[0] if new else None, book)])


def make_level(
    level: Level,
    dungeon: Dungeon,
    count: int,
    book: Rulebook,
    progress: Progress,
    *,
    stock: bool,
    draw_map: bool,
) -> Change:
    """A new level with `count` numbered rooms."""
    rooms, stocker = added(level, [], count), Stocker(level, book)
    records: list[Record] = [with_rivals(level, book), dungeon]
    for done, room in enumerate(rooms):
        records.append(stocker.roll(room) if stock else room)
        progress(done, count)
    if draw_map:
        records.append(generated_plan(level, rooms, level.seed, progress))
    return Change(f"Make {level.name}", records)
