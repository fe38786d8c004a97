"""The readings of the treasure tables that a campaign may change."""

from delvebook.core.rulebook import Option

SILVER_TO_GOLD = Option("stocking.silver-to-gold", "Silver pieces to one gold piece", 10, least=1, most=100)
GEMS_ALIKE = Option("stocking.gems-alike", "Roll one value for all the gems in a trove", False)

OPTIONS = (SILVER_TO_GOLD, GEMS_ALIKE)
