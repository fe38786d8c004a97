"""The rules as a value: the books' tables, with a campaign's own laid over them."""

from delvebook.rulebook.house_rules import HouseRules, Option
from delvebook.rulebook.rulebook import Band, Rulebook
from delvebook.rulebook.tables import Table

__all__ = ["Band", "HouseRules", "Option", "Rulebook", "Table"]
