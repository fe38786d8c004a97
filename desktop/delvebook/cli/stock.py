"""`delvebook stock`: a level from a room count, a room list or a map."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from delvebook.cli.dungeon_options import add_dungeon_options, add_site_option, depth_of, with_table_from
from delvebook.cli.map_options import (
    add_generator_options,
    add_map_output_options,
    check_map_output,
    chosen_map_options,
    in_chosen_look,
)
from delvebook.cli.output import Printed, Result, chosen_format, warn
from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.records import Record, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.dungeon.dungeon import Dungeon, dungeon_of, new_dungeon
from delvebook.dungeon.level import Level, Room, in_order
from delvebook.dungeon.maps.level_map import stored_plan
from delvebook.dungeon.monster import BAND
from delvebook.dungeon.room_list import added
from delvebook.exports.json_facts import level_facts
from delvebook.exports.text import key_text
from delvebook.operations.dungeons import add_level
from delvebook.stocking.imported import ImportedLevel, unknown_monsters_warning
from delvebook.stocking.levels import DEFAULT_DUNGEON, create_level, with_rivals
from delvebook.stocking.monsters.wandering import THEMES, rival_party
from delvebook.stocking.steps import Stocker
from delvebook.views.level import LevelView, level_view


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        nargs="?",
        type=Path,
        metavar="SOURCE",
        help="a key (text, Markdown, HTML, Word, PDF or a table), or a map",
    )
    add(
        "--encoding",
        default="",
        metavar="NAME",
        help="the encoding of SOURCE, such as cp1252, if it is misread",
    )
    add("--pages", default="", metavar="LIST", help="the pages of a PDF to read, such as 3-7,12")
    add(
        "--reading",
        type=int,
        default=1,
        metavar="N",
        help="which way to find SOURCE's rooms, if it warns of another",
    )
    add("--rooms", type=int, metavar="N", help="stock this many numbered rooms instead")
    add_dungeon_options(parser)
    add(
        "--monsters",
        type=Path,
        metavar="FILE",
        help="the wandering table, as a spreadsheet, a document or Foundry's JSON",
    )
    add("--theme", type=str.lower, choices=THEMES, default="", help="draw a wandering table of one kind")
    add_site_option(parser, "make the level this kind of place, with its Major Rooms")
    add("--map", action="store_true", help="with --rooms, draw a new map as well")
    add("--named-rivals", action="store_true", help="make rival parties by the character rules (slower)")
    add("--dungeon", metavar="NAME", help="the dungeon that the level belongs to")
    add("--name", metavar="NAME", help="the level's name")
    add("--no-dressing", action="store_true", help="leave out Delvebook's own features, containers and traps")
    add(
        "--keep-contents",
        action="store_true",
        help="place the monsters and treasure that SOURCE's text gives",
    )
    add("--as-written", action="store_true", help="the same, and dice nothing in a room that has text")
    add_generator_options(parser)
    add_map_output_options(parser)


def run(options: Namespace, book: Rulebook) -> Result:
    check_map_output(options)
    needs_map = options.rooms is not None and (options.players or chosen_format(options) == "map")
    options.map = bool(options.map or needs_map or chosen_map_options(options))
    level, rooms, others = _unstocked(options, book)
    if options.site:
        level, rooms, others = _furnished(with_rivals(level, book), rooms, others, options, book)
    else:
        level, rooms = with_rivals(level, book), Stocker(level, book).stock(rooms)

    parts = [*rooms, *others]

    def view() -> LevelView:
        return level_view(level, Records.of(level, *parts), book)

    return Result(
        json=lambda: level_facts(view()),
        text=lambda: key_text.text(view()),
        markdown=lambda: key_text.markdown(view()),
        csv=lambda: key_text.csv(view()),
        pdf=lambda: Printed(book, in_chosen_look(Records.of(level, *parts), options), [level]),
        change=lambda: add_level(level, parts),
    )


def _furnished(
    level: Level, rooms: list[Room], others: list[Record], options: Namespace, book: Rulebook
) -> tuple[Level, list[Room], list[Record]]:
    from delvebook.stocking.sites.decks import Decks
    from delvebook.stocking.sites.furnishing import Furnisher
    from delvebook.stocking.sites.making import site_plan

    if options.no_dressing:
        raise Refusal("--site adds Delvebook's own rooms, and --no-dressing leaves them out. Choose one.")
    records = Records.of(level, *rooms, *others)
    dungeon = replace(dungeon_of(level, records), site=options.site, seed=options.seed)
    if options.map:
        decks = Decks(dungeon, records, book)
        plan = site_plan(
            rooms, options.seed, decks, options.map_style or "", options=chosen_map_options(options)
        )
        others = [dungeon, stored_plan(level.id, plan)]
        records = Records.of(level, *rooms, *others)
    furnisher = Furnisher(dungeon, records, book)
    furnisher.furnish([level.id], new_tables=not options.theme)
    latest = {each.id: each for each in (*others, *furnisher.changed())}
    draft = furnisher.draft(level.id)
    others = [each for each in latest.values() if not isinstance(each, Level | Room)]
    return draft.level, list(draft.rooms.values()), others


def _unstocked(options: Namespace, book: Rulebook) -> tuple[Level, list[Room], list[Record]]:
    if (options.source is None) == (options.rooms is None):
        raise Refusal("Give either --rooms N or a file that lists the rooms, but not both.")
    if options.source and options.map:
        raise Refusal("--map draws a new map for --rooms N. Leave it out when the rooms come from a file.")
    imported = _imported(options) if options.source else None
    dungeon = new_dungeon(options.dungeon or (imported and imported.dungeon) or DEFAULT_DUNGEON)
    level = _level(options, book, dungeon, imported)
    if imported:
        from delvebook.stocking.merge import merged

        result = merged(
            level, _with_contents(imported, level, options, book), dungeon_name=dungeon.name, book=book
        )
        return result.level, in_order(result.rooms), [dungeon, *result.map_parts]
    rooms = added(level, [], limits.ROOMS.check(options.rooms))
    if options.site or not options.map:
        return level, rooms, [dungeon]
    from delvebook.stocking.merge import generated_plan

    plan = generated_plan(level, rooms, options.seed, options=chosen_map_options(options))
    return level, rooms, [dungeon, plan]


def _imported(options: Namespace) -> ImportedLevel:
    from delvebook.importers.sources import doubt_about, read_source, with_reading

    with_contents = options.keep_contents or options.as_written
    source = read_source(
        options.source, with_contents=with_contents, encoding=options.encoding, pages=options.pages
    )
    ways = listed([f"{number} for {each.name}" for number, each in enumerate(source.readings, 1)], "or")
    if not 1 <= options.reading <= max(1, len(source.readings)):
        raise Refusal(f"{source.name} has no reading {options.reading}. Give --reading {ways or 1}.")
    if options.reading > 1:
        source = with_reading(source, source.readings[options.reading - 1])
    elif doubt := doubt_about(source):
        warn(f"{doubt} Give --reading {ways}." if source.readings[1:] else doubt)
    imported = source.as_one()
    if not imported.rooms:
        raise Refusal(f"{options.source.name} lists no rooms. To number a picture of a map, use the window.")
    warn(*imported.warnings)
    return imported


def _with_contents(
    imported: ImportedLevel, level: Level, options: Namespace, book: Rulebook
) -> ImportedLevel:
    if not (imported.table or options.keep_contents or options.as_written):
        return imported
    from delvebook.stocking.written_contents import with_table_found, with_written_found

    if not (options.monsters or options.theme):
        imported, warning = with_table_found(imported, level, book)
        warn(warning)
    if options.keep_contents or options.as_written:
        imported = with_written_found(imported, [None] * len(imported.rooms), level, book)
        warn(unknown_monsters_warning([imported]))
    return replace(imported, undiced=options.as_written)


def _level(options: Namespace, book: Rulebook, dungeon: Dungeon, imported: ImportedLevel | None) -> Level:
    if options.monsters and options.theme:
        raise Refusal("--theme draws a wandering table, and --monsters gives one. Choose one of them.")
    depth = depth_of(options)
    if options.depth is None and imported and imported.depth not in (None, depth):
        warn(f"{options.source.name} says depth {imported.depth}, but is stocked for 1. Give --depth.")
    level = create_level(
        book,
        dungeon_id=dungeon.id,
        name=options.name or (imported and imported.name) or f"Level {depth}",
        depth=depth,
        seed=options.seed,
        system=options.system,
        theme=options.theme,
    )
    if not options.named_rivals:
        level = replace(level, special=rival_party(depth, BAND))
    if options.monsters:
        level = with_table_from(options.monsters, level, book)
    return replace(level, dressing=not options.no_dressing)
