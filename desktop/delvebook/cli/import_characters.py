"""`delvebook import`: characters from a file or a PDF sheet, added to a campaign or updated in it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from delvebook.cli.output import Printed, Result, warn
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.exports.text.csv_text import csv_text, facts_table
from delvebook.exports.text.sheet_text import inline
from delvebook.operations.returns import keep_both, update_characters
from delvebook.returning import read_homecoming
from delvebook.views.character_changes import character_changes


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a .delvechar file, or a PDF sheet that Delvebook made"
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--keep-both", action="store_true", help="add a copy of anyone whom the campaign already has")
    add("--replace", action="store_true", help="update him even from a copy that seems older")


def run(options: Namespace, book: Rulebook) -> Result:
    if options.into is None:
        raise Refusal("Say which campaign the characters go to, with --into FILE.delve.")
    records: Records = options.records
    coming = read_homecoming(options.file, records, book, options.history)
    copying = options.keep_both and coming.knows_anyone
    if coming.seems_older and not (copying or options.replace):
        older = next(each for each in coming.returns if each.older)
        raise Refusal(f"{older.sent.name}: {older.older} Say --keep-both, or --replace to lose that.")
    change = keep_both(coming) if copying else update_characters(coming)
    told: list[dict[str, Any]] = []
    for each in coming.returns:
        original, after = (None, each.copy) if copying else (each.original, each.updated)
        changes = character_changes(original or each.sent, after, book)
        outcome = "added" if original is None else "updated" if changes else "unchanged"
        told.append({"name": after.name, "outcome": outcome, "changes": changes})
        for caution in each.unread if copying else (*filter(None, [each.older, each.handed]), *each.unread):
            warn(f"{after.name}: {caution}")

    def lines(bullet: str, escaped: Any = str) -> str:
        return "".join(
            f"{escaped(each['name'])}: {each['outcome']}\n"
            + "".join(f"{bullet}{escaped(line)}\n" for line in each["changes"])
            for each in told
        )

    def printed() -> Printed:
        after = records.copy()
        after.apply(change)
        return Printed(book, after, change.put)

    return Result(
        json=lambda: told,
        text=lambda: lines("  "),
        markdown=lambda: lines("\n- ", inline).replace("\n\n- ", "\n- "),
        csv=lambda: csv_text(facts_table(told)),
        pdf=printed,
        change=lambda: change,
    )
