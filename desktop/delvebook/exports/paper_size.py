"""Which paper a user has, when he has not said."""

import locale
import os

PAPER_NAMES = {"letter": "Letter", "a4": "A4"}

# The territories that CLDR lists for Letter, and Windows's own names for the largest.
_LETTER_TERRITORIES = {
    *("BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"),
    *("Canada", "Mexico", "Philippines", "United States"),
}


def paper_of_locale(name: str) -> str:
    """`name` is such as `en_US.UTF-8`."""
    territory = name.partition(".")[0].partition("@")[0].rpartition("_")[2]
    return "letter" if territory in _LETTER_TERRITORIES else "a4"


def usual_paper() -> str:
    settings = filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG")))
    return paper_of_locale(next(settings, None) or locale.getlocale()[0] or "")
