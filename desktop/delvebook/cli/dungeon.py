"""`delvebook dungeon`: a whole dungeon, mapped and stocked."""

from argparse import ArgumentParser, Namespace

from delvebook.cli.dungeon_options import add_dungeon_options, add_site_option, depth_of
from delvebook.cli.map_options import (
    add_generator_options,
    add_map_output_options,
    check_map_output,
    in_chosen_look,
)
from delvebook.cli.output import Printed, Result
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import Dungeon, levels_of
from delvebook.exports.json_facts import dungeon_facts, level_facts
from delvebook.exports.text import key_text
from delvebook.operations.places import add_dungeon
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.views.dungeon import dungeon_view
from delvebook.views.level import LevelView, level_view


def add_options(parser: ArgumentParser) -> None:
    parser.set_defaults(usual_printout="book")
    add = parser.add_argument
    add("--levels", type=int, default=3, metavar="N", help="default %(default)s")
    add("--rooms", type=int, default=30, metavar="N", help="to a level (default %(default)s)")
    add_dungeon_options(parser)
    add_site_option(parser, "the kind of place; left out, the seed chooses")
    add("--name", default="", metavar="NAME", help="left out, the site names it")
    add(
        "--hoard",
        type=int,
        default=0,
        metavar="GP",
        help="about what the master's hoard is worth; left out, it is rolled",
    )
    add_generator_options(parser, ["style"])
    add_map_output_options(parser)


def run(options: Namespace, book: Rulebook) -> Result:
    check_map_output(options)
    asked = {name: getattr(options, name) for name in ("seed", "levels", "rooms", "system", "hoard")}
    asked["map_style"] = options.map_style or ""
    made = make_dungeon(
        DungeonRequest(**asked, name=options.name.strip(), site=options.site or "", depth=depth_of(options)),
        book,
    )
    records = in_chosen_look(Records.of(*made), options)
    dungeon = records.get(Dungeon, made[0].id)
    page, levels = dungeon_view(dungeon, records), levels_of(dungeon.id, records)

    def views() -> list[LevelView]:
        return [level_view(level, records, book) for level in levels]

    def csv() -> str:
        if len(levels) > 1:
            raise Refusal("A CSV file holds one level. Give --levels 1, or choose another format.")
        return key_text.csv(views()[0])

    return Result(
        json=lambda: {**dungeon_facts(page), "levels": list(map(level_facts, views()))},
        text=lambda: "\n\n".join([key_text.dungeon_text(page), *map(key_text.text, views())]),
        markdown=lambda: "\n".join([key_text.dungeon_markdown(page), *map(key_text.markdown, views())]),
        csv=csv,
        pdf=lambda: Printed(book, records, levels),
        change=lambda: add_dungeon(made),
    )
