"""Brings format 1 records to today's shapes. No other code knows format 1."""

from delvebook.campaign.history import History
from delvebook.campaign.upgrade import characters, levels, maps
from delvebook.campaign.upgrade.records import Json, Steps, Upgrader, upgraded_history
from delvebook.core.records import Row

STEPS: list[Steps] = [characters.STEPS, levels.STEPS, maps.STEPS]
"""One entry for each module of this package, run in order on every record."""


def upgrade_campaign(rows: list[Row], history: History) -> tuple[list[Row], History]:
    upgrader = Upgrader(STEPS, rows)
    return upgrader.rows(), upgraded_history(history, upgrader)


def upgrade_records(bodies: dict[str, list[Json]]) -> dict[str, list[Json]]:
    """The same for the records of a character or house-rules file, listed by their kind."""
    return Upgrader.of_json(STEPS, bodies).as_json()
