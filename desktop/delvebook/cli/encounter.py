"""`delvebook encounter`: wandering encounters, rolled ahead of play."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from delvebook.characters.sheet import Sheet
from delvebook.cli.dungeon_options import add_dungeon_options, depth_of, with_table_from
from delvebook.cli.output import Printed, Result
from delvebook.core import limits
from delvebook.core.records import Change
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import Dungeon, new_dungeon
from delvebook.dungeon.level import Level
from delvebook.dungeon.monster import BAND
from delvebook.exports.play_pages import encounter_facts, encounters_ahead, encounters_csv
from delvebook.exports.text.sheet_text import sheet_markdown, sheet_text
from delvebook.operations.dungeons import add_level
from delvebook.play.encounters import Encounter, as_rooms, rolled_ahead
from delvebook.stocking.levels import create_level
from delvebook.stocking.monsters.wandering import rival_party
from delvebook.stocking.room_text import RoomText


def add_options(parser: ArgumentParser) -> None:
    add_dungeon_options(parser, "encounters")
    parser.add_argument("--monsters", type=Path, metavar="FILE", help="the wandering table, as for “stock”")


def run(options: Namespace, book: Rulebook) -> Result:
    dungeon = new_dungeon("Wandering encounters")
    count = limits.BATCH_COUNT.check(options.count)
    level, room_text = _level(options, book, dungeon), RoomText(options.system, book)

    def encounters() -> Iterator[Encounter]:
        return rolled_ahead(level, book, count, options.seed)

    def sheet() -> Sheet:
        return encounters_ahead(level, book, count, options.seed)

    def change() -> Change:
        limits.ROOMS.check(count)
        return add_level(level, [dungeon, *as_rooms(level, list(encounters()))])

    return Result(
        json=lambda: [{**encounter_facts(each, room_text), "seed": options.seed} for each in encounters()],
        text=lambda: sheet_text(sheet()),
        markdown=lambda: sheet_markdown(sheet()),
        csv=lambda: encounters_csv(encounters(), room_text),
        pdf=lambda: Printed(book, sheet=sheet()),
        change=change,
    )


def _level(options: Namespace, book: Rulebook, dungeon: Dungeon) -> Level:
    """With the table that `stock` draws for the same depth and seed."""
    depth = depth_of(options)
    level = create_level(
        book,
        dungeon_id=dungeon.id,
        name=f"Depth {depth}",
        depth=depth,
        seed=options.seed,
        system=options.system,
    )
    if options.monsters:
        return with_table_from(options.monsters, level, book)
    return replace(level, special=rival_party(depth, BAND))
