"""What the user last chose to print, and how."""

import os

from PySide6.QtCore import QLocale, QSettings

from delvebook.exports.offers import Offer
from delvebook.exports.printouts import (
    HALF_PAPERS,
    KINDS,
    PAPER_NAMES,
    KeyOptions,
    Printout,
    paper_of_locale,
    usual_paper,
)
from delvebook.ui.kit.dialogs import settings

_TICKS = {"exits": True, "pencil_lines": True, "dice": False}


def remember(name: str, value: str | bool) -> None:
    settings().setValue(f"printing/{name}", value)


def chosen_paper(stored: QSettings | None = None) -> str:
    paper = (stored or settings()).value("printing/paper")
    if isinstance(paper, str) and paper in PAPER_NAMES:
        return paper
    # A program started from the desktop on macOS or Windows has no locale in its environment.
    return usual_paper() if "LANG" in os.environ else paper_of_locale(QLocale.system().name())


def is_ticked(name: str, stored: QSettings | None = None) -> bool:
    return bool((stored or settings()).value(f"printing/{name}", _TICKS.get(name, False), bool))


def author(stored: QSettings | None = None) -> str:
    return str((stored or settings()).value("printing/author", ""))


def chosen_printout(offer: Offer) -> Printout:
    """That offer, with the choices that apply to it."""
    paper = chosen_paper(stored := settings())
    key = KeyOptions(*(is_ticked(name, stored) for name in KeyOptions.__struct_fields__))
    booklet = is_ticked(f"booklet {offer.kind}", stored) and KINDS[offer.kind].folds and paper in HALF_PAPERS
    return Printout(
        offer.kind, offer.subject_id, paper, key, only=offer.only, booklet=booklet, author=author(stored)
    )


def chosen_offer(offers: list[Offer]) -> Offer:
    """The choice is kept apart for characters, entourages and levels, which each begin with their own."""
    kind = settings().value(f"printing/instead of {offers[0].name}")
    return next((offer for offer in offers if offer.kind == kind), offers[0])


def remember_offer(offer: Offer, offers: list[Offer]) -> None:
    """A blank sheet, say, is no choice about what is selected, and is not offered first next time."""
    if (offer.subject_id, offer.only) == (offers[0].subject_id, offers[0].only):
        remember(f"instead of {offers[0].name}", offer.kind.value)
