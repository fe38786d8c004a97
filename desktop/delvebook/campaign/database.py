"""Transactions on one SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, event
from sqlmodel import create_engine


class Database:
    """Each transaction opens the file afresh, so one that has been moved or replaced is noticed at once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)
        event.listen(self._engine, "begin", self._begin)

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[Connection]:
        with self._engine.connect().execution_options(writing=writing) as connection, connection.begin():
            yield connection

    def _connect(self) -> sqlite3.Connection:
        # mode=rw never creates a file. With the driver's own transactions off, ours cover DDL too.
        address = "file:" + quote(os.fsencode(self.path), safe="")
        connection = sqlite3.connect(f"{address}?mode=rw", uri=True, isolation_level=None)
        connection.execute("PRAGMA trusted_schema = OFF")
        return connection

    @staticmethod
    def _begin(connection: Connection) -> None:
        writing = connection.get_execution_options().get("writing")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
