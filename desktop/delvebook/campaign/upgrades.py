"""The steps that bring an older file to today's format."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sqlalchemy import Connection

if TYPE_CHECKING:
    from alembic.operations import Operations

STEPS: list[Callable[["Operations"], None]] = []
"""The first takes format 1 to format 2. One that reshapes records also clears the history, which holds
them in their old shape."""


def format_version() -> int:
    return len(STEPS) + 1


def upgrade(connection: Connection, from_version: int) -> None:
    """Runs inside the caller's transaction. Foreign keys are off, so rebuilding a table deletes no rows."""
    from alembic.migration import MigrationContext
    from alembic.operations import Operations

    operations = Operations(MigrationContext.configure(connection))
    for step in STEPS[from_version - 1 :]:
        step(operations)
    connection.exec_driver_sql(f"PRAGMA user_version = {format_version()}")
