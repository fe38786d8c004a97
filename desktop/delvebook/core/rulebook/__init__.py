"""The rules as a value: the books' tables, with a campaign's own laid over them."""

from delvebook.core.rulebook.rulebook import Band, HouseRules, Option, Rulebook
from delvebook.core.rulebook.tables import Table

__all__ = ["Band", "HouseRules", "Option", "Rulebook", "Table"]
