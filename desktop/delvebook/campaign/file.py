"""Reading and writing one `.delve` file."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, Result, bindparam, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlmodel import SQLModel, col, delete, insert, update

from delvebook.campaign import upgrades
from delvebook.campaign.database import Database
from delvebook.campaign.history import History, PackedStep
from delvebook.campaign.schema import APPLICATION_ID, StoredRecord, StoredState, StoredStep
from delvebook.errors import Refusal
from delvebook.files import replacing
from delvebook.records import Row, new_id

_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_READONLY": "it, or its folder, is read-only",
    "SQLITE_CANTOPEN": "it has been moved or deleted, or its folder is out of reach",
    "SQLITE_BUSY": "another program is using it",
}


class DamagedCampaign(Refusal):
    """The file cannot be read whole, so a backup is worth offering."""


class Contents(Struct):
    rows: list[Row]
    history: History


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = Database(path)
        self._revision = ""
        self._stored_steps: set[int] = set()

    def read(self, before_upgrade: Callable[[], object] | None = None) -> Contents:
        """An older format is upgraded: in the file, given `before_upgrade`, or else for this read alone."""
        self._check_header()
        with self._explained("open"):
            with self._database.transaction(writing=False) as connection:
                version = self._checked_version(connection)
                if version == upgrades.format_version():
                    return self._contents(connection)
            if before_upgrade:
                before_upgrade()
            with self._database.transaction(writing=True) as connection:
                upgrades.upgrade(connection, version)
                contents = self._contents(connection)
                if not before_upgrade:
                    connection.rollback()
                return contents

    def write(self, changed: Mapping[str, Row | None], history: History) -> None:
        revision = new_id()
        steps = {step.number: step for step in history.steps}
        with self._explained("save to"), self._database.transaction(writing=True) as connection:
            claim = update(StoredState).where(col(StoredState.revision) == self._revision)
            if not connection.execute(claim, {"revision": revision, "last_done": history.last_done}).rowcount:
                raise Refusal(
                    f"Cannot save to {self.path.name}: another program has changed it since it was opened."
                )
            if changed:
                by_id = delete(StoredRecord).where(col(StoredRecord.id) == bindparam("gone"))
                connection.execute(by_id, [{"gone": id_} for id_ in changed])
            if forgotten := self._stored_steps - steps.keys():
                connection.execute(delete(StoredStep).where(col(StoredStep.number).in_(forgotten)))
            new_steps = [steps[number] for number in steps.keys() - self._stored_steps]
            _insert(connection, filter(None, changed.values()), new_steps)
        self._revision, self._stored_steps = revision, set(steps)

    def write_whole(self, contents: Contents) -> None:
        """The file appears complete or not at all."""
        with (
            self._explained("save to"),
            replacing(self.path) as draft,
            Database(draft).transaction(writing=True) as connection,
        ):
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {upgrades.format_version()}")
            SQLModel.metadata.create_all(connection, checkfirst=False)
            connection.execute(
                insert(StoredState), {"revision": new_id(), "last_done": contents.history.last_done}
            )
            _insert(connection, contents.rows, contents.history.steps)
            # SQLite would play a crashed namesake's journal back into the new file.
            self.path.with_name(f"{self.path.name}-journal").unlink(missing_ok=True)

    def _check_header(self) -> None:
        """Done without SQLite, which may write to a database merely by opening it."""
        try:
            with self.path.open("rb") as file:
                header = file.read(100)
        except OSError as error:
            raise Refusal(f"Cannot open {self.path}: {error.strerror}.") from error
        if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
            raise DamagedCampaign(f"{self.path.name} is not a Delvebook campaign. It was left untouched.")

    def _checked_version(self, connection: Connection) -> int:
        ask = connection.exec_driver_sql
        version: int = ask("PRAGMA user_version").scalar_one()
        if version > upgrades.format_version():
            raise Refusal(
                f"{self.path.name} is from a newer release of Delvebook (format {version}), and was left "
                "untouched. Update Delvebook to open it."
            )
        # A view or trigger is a program, and a campaign is only data.
        has_programs = ask(
            "SELECT count(*) FROM sqlite_master WHERE type IN ('view', 'trigger')"
        ).scalar_one()
        if version < 1 or has_programs or ask("PRAGMA quick_check(1)").scalar() != "ok":
            raise self._damaged()
        return version

    def _contents(self, connection: Connection) -> Contents:
        rows = []
        for id_, kind, owner_id, position, body, checksum in _plain_rows(connection, StoredRecord).all():
            row = Row(id_, kind, owner_id, position, body)
            if not isinstance(body, bytes) or not isinstance(position, int) or _checksum(row) != checksum:
                raise self._damaged()
            rows.append(row)
        steps = [PackedStep(*stored) for stored in _plain_rows(connection, StoredStep)]
        self._revision, last_done = _plain_rows(connection, StoredState).one()
        # SQLite keeps a value of any type in any column.
        well_typed = all(isinstance(step.name, str) and isinstance(step.edits, bytes) for step in steps)
        if not well_typed or not isinstance(last_done, int):
            raise self._damaged()
        self._stored_steps = {step.number for step in steps}
        return Contents(rows, History(steps, last_done))

    def _damaged(self) -> DamagedCampaign:
        return DamagedCampaign(f"{self.path.name} is damaged. It was left untouched.")

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        # The driver cannot even decode SQLite's complaint when it quotes a damaged schema.
        except (SQLAlchemyError, UnicodeDecodeError) as error:
            code = getattr(error.orig, "sqlite_errorname", "") if isinstance(error, DBAPIError) else ""
            cause = next((cause for prefix, cause in _CAUSES.items() if code.startswith(prefix)), None)
            if cause is None:
                raise self._damaged() from error
            raise Refusal(f"Cannot {verb} {self.path}: {cause}.") from error


def _plain_rows(connection: Connection, table: type[SQLModel]) -> Result[*tuple[Any, ...]]:
    """Tuples in column order, which load several times faster than model objects."""
    return connection.execute(select(table))


def _checksum(row: Row) -> int:
    return zlib.crc32(row.body, zlib.crc32(f"{row.id} {row.kind} {row.owner_id} {row.position}".encode()))


def _insert(connection: Connection, rows: Iterable[Row], steps: Iterable[PackedStep]) -> None:
    if records := [asdict(row) | {"checksum": _checksum(row)} for row in rows]:
        connection.execute(insert(StoredRecord), records)
    if history := [asdict(step) for step in steps]:
        connection.execute(insert(StoredStep), history)
