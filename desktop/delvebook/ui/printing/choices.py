"""What the user last chose to print, and on which paper."""

import os

from PySide6.QtCore import QLocale

from delvebook.exports.offers import Offer
from delvebook.exports.printouts import PAPER_NAMES, paper_of_locale, usual_paper
from delvebook.ui.kit.dialogs import settings


def chosen_paper() -> str:
    paper = settings().value("printing/paper")
    if isinstance(paper, str) and paper in PAPER_NAMES:
        return paper
    # A program started from the desktop on macOS or Windows has no locale in its environment.
    return usual_paper() if "LANG" in os.environ else paper_of_locale(QLocale.system().name())


def remember_paper(paper: str) -> None:
    settings().setValue("printing/paper", paper)


def dice_wanted() -> bool:
    return bool(settings().value("printing/dice", False, bool))


def remember_dice(wanted: bool) -> None:
    settings().setValue("printing/dice", wanted)


def chosen_offer(offers: list[Offer]) -> Offer:
    """The choice is kept apart for characters, entourages and levels, which each begin with their own."""
    kind = settings().value(_key(offers))
    return next((offer for offer in offers if offer.kind == kind), offers[0])


def remember_offer(offer: Offer, offers: list[Offer]) -> None:
    """A blank sheet, say, is no choice about what is selected, and is not offered first next time."""
    if offer.subject_id == offers[0].subject_id:
        settings().setValue(_key(offers), offer.kind.value)


def _key(offers: list[Offer]) -> str:
    return f"printing/instead of {offers[0].name}"
