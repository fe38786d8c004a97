"""The one route to a PDF. The preview, the export, the printer and the batch commands all come this way."""

from collections.abc import Sequence
from datetime import date
from importlib import import_module

from delvebook.characters.sheet import Sheet
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.maps.caches import forget_plans
from delvebook.exports.pages.job import KnownEntries, PrintJob
from delvebook.exports.pages.sheet_blocks import sheet_form
from delvebook.exports.printouts import HALF_PAPERS, KINDS, Kind, Printout, title_of
from delvebook_printables.content import Document, Part
from delvebook_printables.layout import lay_out
from delvebook_printables.paper import PAPERS, Layout, Paper, Unprintable, booklet
from delvebook_printables.pdf import Progress, write_pdf

_MOST_NAMED = 8


def layout_of(
    printout: Printout,
    records: Records,
    book: Rulebook,
    known: KnownEntries | None = None,
    *,
    spend: bool = False,
) -> Layout:
    """Its pages, with every break decided. Pass the same `known` again to set only the rooms that change.

    `spend`, here and in `written`, is for a process that ends with this PDF, and keeps nothing for another.
    """
    if printout.booklet and not KINDS[printout.kind].folds:
        raise Refusal(f"The printout “{printout.kind}” cannot be folded into a booklet.")
    if printout.booklet and printout.paper not in HALF_PAPERS:
        raise Refusal("A booklet's pages are half of its paper, so it is printed on Letter or A4.")
    parts, paper = _parts(PrintJob(printout, records, book, {} if known is None else known))
    if spend:
        forget_plans()
    if not parts:
        raise Refusal("There is nothing to print. Make a character or stock a level first.")
    two_sided = printout.booklet or printout.kind is Kind.BOOK
    try:
        layout = lay_out(Document(title_of(printout, records), tuple(parts), date.today(), two_sided), paper)
    except Unprintable as error:
        raise Refusal(str(error)) from error
    return booklet(layout, PAPERS[printout.paper]) if printout.booklet else layout


def _parts(job: PrintJob) -> tuple[list[Part], Paper]:
    """The job ends here, and with it the views of a long key, before its lines take their own memory."""
    module, _, function = KINDS[job.printout.kind].builder.partition(":")
    built: list[Part | Sheet] = getattr(import_module(f"delvebook.exports.{module}"), function)(job)
    return [sheet_form(each) if isinstance(each, Sheet) else each for each in built], job.paper


def written(
    layout: Layout,
    numbers: Sequence[int] | None = None,
    progress: Progress | None = None,
    *,
    spend: bool = False,
) -> tuple[bytes, str]:
    """The PDF of all the pages or some, and a warning if any character in them has no font."""
    try:
        pdf = write_pdf(layout, numbers, progress, spend=spend)
    except Unprintable as error:
        raise Refusal(str(error)) from error
    named = ", ".join(f"{each} (U+{ord(each):04X})" for each in pdf.missing[:_MOST_NAMED])
    more = f" and {len(pdf.missing) - _MOST_NAMED} more" if pdf.missing[_MOST_NAMED:] else ""
    return pdf.data, named and f"No font has {named}{more}. A question mark in a diamond is printed instead."
