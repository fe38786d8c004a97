"""The one route to a PDF. The preview, the export, the printer and the batch commands all come this way."""

from collections.abc import Sequence
from datetime import date
from importlib import import_module

from delvebook.characters.sheet import Sheet
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.exports.pages.job import Job, KnownEntries
from delvebook.exports.pages.sheet_blocks import sheet_form
from delvebook.exports.printouts import KINDS, Kind, Printout, title_of, usual_paper
from delvebook_printables.content import Document, Part
from delvebook_printables.layout import lay_out
from delvebook_printables.paper import PAPERS, Layout, Unprintable
from delvebook_printables.pdf import Progress, write_pdf

_MOST_NAMED = 8


def usual_printout(
    character_ids: Sequence[str], level_ids: Sequence[str], sheet: Sheet | None, paper: str | None
) -> Printout:
    """Sheets for characters and keys for levels, on the locale's paper unless another is named."""
    kind = (
        Kind.GIVEN
        if sheet
        else Kind.SHEETS
        if not level_ids
        else Kind.CAMPAIGN
        if character_ids
        else Kind.KEY
    )
    return Printout(kind, paper=paper or usual_paper(), sheet=sheet, only=(*character_ids, *level_ids))


def layout_of(
    printout: Printout, records: Records, book: Rulebook, known: KnownEntries | None = None
) -> Layout:
    """Its pages, with every break decided. Pass the same `known` again to set only the rooms that change."""
    module, _, function = KINDS[printout.kind].builder.partition(":")
    build = getattr(import_module(f"delvebook.exports.{module}"), function)
    built: list[Part | Sheet] = build(Job(printout, records, book, {} if known is None else known))
    parts = [sheet_form(each) if isinstance(each, Sheet) else each for each in built]
    if not parts:
        raise Refusal("There is nothing to print. Make a character or stock a level first.")
    try:
        return lay_out(
            Document(title_of(printout, records), tuple(parts), date.today()), PAPERS[printout.paper]
        )
    except Unprintable as error:
        raise Refusal(str(error)) from error


def written(
    layout: Layout, numbers: Sequence[int] | None = None, progress: Progress | None = None
) -> tuple[bytes, str]:
    """The PDF of all the pages or some, and a warning if any character in them has no font."""
    try:
        pdf = write_pdf(layout, numbers, progress)
    except Unprintable as error:
        raise Refusal(str(error)) from error
    named = ", ".join(f"{each} (U+{ord(each):04X})" for each in pdf.missing[:_MOST_NAMED])
    more = f" and {len(pdf.missing) - _MOST_NAMED} more" if pdf.missing[_MOST_NAMED:] else ""
    return pdf.data, named and f"No font has {named}{more}. A question mark in a diamond is printed instead."
