"""The options of commands that generate a map, or write one out."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.map_styles import LOOPS, SECRETS, SIZES, STYLES, MapOptions
from delvebook.exports.maps.looks import LOOKS

_PIXELS = range(20, 301)
_GENERATOR: dict[str, tuple[Iterable[str], str]] = {
    "style": (STYLES, "the default is halls, or what suits the site"),
    "size": (SIZES, "of its rooms (default medium)"),
    "loops": (LOOPS, "ways round (default some)"),
    "secrets": (SECRETS, "secret doors (default some)"),
}


def add_generator_options(parser: ArgumentParser, names: Iterable[str] = _GENERATOR) -> None:
    add = parser.add_argument_group("options of a generated map").add_argument
    for name in names:
        choices, about = _GENERATOR[name]
        add(f"--map-{name}", type=str.lower, choices=list(choices), help=about)


def chosen_map_options(options: Namespace) -> MapOptions | None:
    """Nothing, if none was given."""
    given = {name: value for name in _GENERATOR if (value := getattr(options, f"map_{name}"))}
    return MapOptions(**given) if given else None


def add_map_output_options(parser: ArgumentParser) -> None:
    about = "-o writes one level's map as .png or .svg, as .dd2vtt (Universal VTT), or as a .zip for Foundry."
    add = parser.add_argument_group("options of a map in a file", about).add_argument
    add("--players", action="store_true", help="the players' map, in a picture or PDF")
    add("--map-look", type=str.lower, choices=list(LOOKS), help="how it is drawn (default: the level's own)")
    add("--pixels", type=int, metavar="N", help="to a square, for a tabletop; a .png is then a bare picture")


def check_map_output(options: Namespace) -> None:
    suffix = options.output.suffix.lower() if options.output else ""
    if options.players and (suffix not in (".png", ".svg", ".pdf") or options.format):
        raise Refusal(
            "--players is for a map. Give -o a name that ends in .png, .svg or .pdf, and no --format."
        )
    if options.pixels is None:
        return
    if suffix not in (".png", ".dd2vtt", ".zip") or options.pixels not in _PIXELS:
        raise Refusal(
            f"--pixels takes {_PIXELS[0]} to {_PIXELS[-1]}, and is for -o with .png, .dd2vtt or .zip."
        )
    if options.players:
        raise Refusal("A picture for a tabletop has the secret rooms, so --pixels cannot go with --players.")


def in_chosen_look(records: Records, options: Namespace) -> Records:
    """Only what is written out has it. No campaign is changed."""
    if options.map_look:
        from delvebook.operations.map_generation import set_look

        for level in records.all(Level):
            records.apply(set_look(level, options.map_look))
    return records
