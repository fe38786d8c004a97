"""The readings of the stocking and treasure tables that a campaign may change."""

from delvebook.core.rulebook import Option

SILVER_TO_GOLD = Option("stocking.silver-to-gold", "Silver pieces to one gold piece", 10, least=1, most=100)
GEMS_ALIKE = Option("stocking.gems-alike", "Roll one value for all the gems in a trove", False)
BOOK_LISTS = Option("stocking.book-lists", "Draw wandering tables from the exact 1974 lists", False)

OPTIONS = (SILVER_TO_GOLD, GEMS_ALIKE, BOOK_LISTS)
