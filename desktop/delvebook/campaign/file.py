"""Reading and writing one `.delve` file."""

import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import astuple
from sqlalchemy import Connection, Result, bindparam, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlmodel import SQLModel, col, delete, insert, update

from delvebook import FORMAT
from delvebook.campaign.database import Database
from delvebook.campaign.history import History, PackedStep
from delvebook.campaign.lock import path_key
from delvebook.campaign.schema import APPLICATION_ID, StoredRecord, StoredState, StoredStep
from delvebook.core.errors import Refusal
from delvebook.core.files import FileInUse, is_writable, replacing, with_retries
from delvebook.core.records import Row, new_id

_OUT_OF_REACH = ("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR_DELETE", "SQLITE_IOERR_LOCK")
_IN_USE = "another program is using it"
# Compiled once and given plain tuples, which halves the time that a large edit takes to write.
_PUT_RECORD, _DROP_RECORD, _PUT_STEP, _DROP_STEP, _SET_STATE, _GET_REVISION = (
    str(statement.compile(dialect=sqlite.dialect()))
    for statement in (
        insert(StoredRecord).prefix_with("OR REPLACE"),
        delete(StoredRecord).where(col(StoredRecord.id) == bindparam("id")),
        insert(StoredStep),
        delete(StoredStep).where(col(StoredStep.number) == bindparam("number")),
        update(StoredState),
        select(col(StoredState.revision)),
    )
)


class DamagedCampaign(Refusal):
    """The file cannot be read whole, so a backup is worth offering."""


class FileContents(Struct):
    rows: list[Row]
    history: History
    id: str = field(default_factory=new_id)


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.format = FORMAT
        """As it was read. An older file stays as it is until it is first written to."""
        self._database = Database(path)
        self._revision = ""
        self._stored_steps: set[int] = set()

    def read(self) -> FileContents:
        """What the file holds, in today's format. Reading never changes it."""
        return with_retries(self._read)

    def write(self, changed: Mapping[str, Row | None], history: History, campaign_id: str) -> None:
        """Store the changed rows, of which `None` is a deletion, in one transaction."""
        revision = new_id()
        steps = {step.number: step for step in history.steps}

        def attempt() -> None:
            with self._claimed() as connection:
                _run(connection, _SET_STATE, [(revision, history.last_done, campaign_id)])
                _run(connection, _DROP_RECORD, [(id_,) for id_, row in changed.items() if row is None])
                _run(connection, _DROP_STEP, [(number,) for number in self._stored_steps - steps.keys()])
                new_steps = [steps[number] for number in steps.keys() - self._stored_steps]
                _insert(connection, filter(None, changed.values()), new_steps)

        with_retries(attempt)
        self._revision, self._stored_steps = revision, set(steps)

    def upgrade(self, contents: FileContents) -> None:
        """Store everything afresh in today's format, in one transaction."""

        def attempt() -> str:
            with self._claimed() as connection:
                SQLModel.metadata.drop_all(connection)
                return _fill(connection, contents)

        self._revision = with_retries(attempt)
        self.format, self._stored_steps = FORMAT, {step.number for step in contents.history.steps}

    def check_unchanged(self) -> None:
        """Refuse if the file is no longer the one that was last read or written."""

        def attempt() -> None:
            with self._explained("save to"), self._database.transaction(writing=False) as connection:
                self._check_revision(connection)

        with_retries(attempt)

    def write_whole(self, contents: FileContents) -> None:
        """The file appears complete or not at all."""
        with (
            self._explained("save to"),
            replacing(self.path) as draft,
            Database(draft).transaction(writing=True) as connection,
        ):
            _fill(connection, contents)
            # SQLite would play a crashed namesake's journal back into the new file.
            self.path.with_name(f"{self.path.name}-journal").unlink(missing_ok=True)

    def _read(self) -> FileContents:
        self._check_header()
        with self._explained("open"), self._database.transaction(writing=False) as connection:
            self.format = self._checked_version(connection)
            contents = self._contents(connection)
        if self.format < FORMAT:
            from delvebook.campaign.upgrade import upgrade_campaign

            try:
                contents.rows, contents.history = upgrade_campaign(contents.rows, contents.history)
            except Refusal as refusal:
                raise DamagedCampaign(f"{self._damaged()} {refusal}") from refusal
        return contents

    @contextmanager
    def _claimed(self) -> Iterator[Connection]:
        """A writing transaction, if nobody else has written since we did."""
        with self._explained("save to"), self._database.transaction(writing=True) as connection:
            self._check_revision(connection)
            yield connection

    def _check_revision(self, connection: Connection) -> None:
        if connection.exec_driver_sql(_GET_REVISION).scalar() != self._revision:
            raise Refusal(
                f"Cannot save to {self.path.name}: another program has changed it since it was opened."
            )

    def _check_header(self) -> None:
        """Done without SQLite, which may write to a database merely by opening it."""
        try:
            with self.path.open("rb") as file:
                header = file.read(100)
        except OSError as error:
            if isinstance(error, PermissionError) and self.path.is_file() and is_writable(self.path):
                raise FileInUse(f"Cannot open {self.path}: {_IN_USE}.") from error
            raise Refusal(f"Cannot open {self.path}: {error.strerror}.") from error
        if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
            raise DamagedCampaign(f"{self.path.name} is not a Delvebook campaign. It was left untouched.")

    def _checked_version(self, connection: Connection) -> int:
        ask = connection.exec_driver_sql
        version: int = ask("PRAGMA user_version").scalar_one()
        if version > FORMAT:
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

    def _contents(self, connection: Connection) -> FileContents:
        rows = []
        for id_, kind, owner_id, position, body, checksum in _plain_rows(connection, StoredRecord).all():
            row = Row(id_, kind, owner_id, position, body)
            if not isinstance(body, bytes) or not isinstance(position, int) or _checksum(row) != checksum:
                raise self._damaged()
            rows.append(row)
        steps = [PackedStep(*stored) for stored in _plain_rows(connection, StoredStep)]
        state = connection.exec_driver_sql("SELECT * FROM state").mappings().one()
        self._revision, last_done = state.get("revision", ""), state.get("last_done")
        # Before campaigns had ids, their backups were filed by the campaign's path.
        campaign_id = str(state.get("campaign_id", path_key(self.path)))
        # SQLite keeps a value of any type in any column.
        well_typed = all(isinstance(step.name, str) and isinstance(step.edits, bytes) for step in steps)
        if not well_typed or not isinstance(last_done, int) or not campaign_id.isalnum():
            raise self._damaged()
        self._stored_steps = {step.number for step in steps}
        return FileContents(rows, History(steps, last_done), campaign_id)

    def _damaged(self) -> DamagedCampaign:
        return DamagedCampaign(f"{self.path.name} is damaged. It was left untouched.")

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        # The driver cannot even decode SQLite's complaint when it quotes a damaged schema.
        except (SQLAlchemyError, UnicodeDecodeError) as error:
            code = getattr(error.orig, "sqlite_errorname", "") if isinstance(error, DBAPIError) else ""
            raise self._refusal(verb, code) from error

    def _refusal(self, verb: str, code: str) -> Refusal:
        """The cause of an SQLite error. It gives the same codes for a missing, read-only or held file."""
        start = f"Cannot {verb} {self.path}"
        if code.startswith(_OUT_OF_REACH):
            if not os.path.exists(self.path):  # noqa: PTH110, since Path.exists raises if the folder is shut
                return Refusal(f"{start}: it has been moved or deleted, or its folder is out of reach.")
            if not is_writable(self.path):
                return Refusal(f"{start}: it, or its folder, is read-only.")
            return FileInUse(f"{start}: {_IN_USE}.")
        if code.startswith("SQLITE_BUSY"):
            # SQLite has done the waiting.
            return Refusal(f"{start}: {_IN_USE}.")
        if code.startswith("SQLITE_FULL"):
            return Refusal(f"{start}: the disk is full.")
        if code.startswith("SQLITE_IOERR"):
            return Refusal(f"{start}: the disk is full or failing.")
        return self._damaged()


def _fill(connection: Connection, contents: FileContents) -> str:
    """Make the tables and store `contents` in them. Returns the new revision."""
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")
    SQLModel.metadata.create_all(connection, checkfirst=False)
    revision = new_id()
    state = {"revision": revision, "last_done": contents.history.last_done, "campaign_id": contents.id}
    connection.execute(insert(StoredState), state)
    _insert(connection, contents.rows, contents.history.steps)
    return revision


def _plain_rows(connection: Connection, table: type[SQLModel]) -> Result[*tuple[Any, ...]]:
    """Tuples in column order, which load several times faster than model objects."""
    return connection.execute(select(table))


def _checksum(row: Row) -> int:
    return zlib.crc32(row.body, zlib.crc32(f"{row.id} {row.kind} {row.owner_id} {row.position}".encode()))


def _insert(connection: Connection, rows: Iterable[Row], steps: Iterable[PackedStep]) -> None:
    _run(connection, _PUT_RECORD, [(*astuple(row), _checksum(row)) for row in rows])
    _run(connection, _PUT_STEP, list(map(astuple, steps)))


def _run(connection: Connection, statement: str, values: list[tuple[object, ...]]) -> None:
    if values:
        connection.exec_driver_sql(statement, values)
