"""A level's map as the file that `-o` names."""

from argparse import Namespace
from collections.abc import Sequence

from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Level
from delvebook.exports.maps import files


def map_file(
    level_ids: Sequence[str], records: Records, book: Rulebook, options: Namespace
) -> tuple[bytes, str]:
    """The file, and a warning of what its format could not hold."""
    suffix = options.output.suffix.lower()
    if len(level_ids) != 1:
        pick = "Pick one with “export --only”." if level_ids else "There is no level here."
        raise Refusal(f"A {suffix} file holds the map of one level. {pick}")
    level = records.get(Level, level_ids[0])
    if suffix in (".png", ".svg") and not options.pixels:
        return files.map_picture(level, records, suffix, players=options.players), ""
    data = files.tabletop_file(level, records, book, suffix, options.pixels)
    return data, files.secret_doors_note(level, records) if suffix == ".dd2vtt" else ""
