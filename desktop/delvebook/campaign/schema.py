"""The tables of a `.delve` file. A change here needs a new format."""

from sqlmodel import Field, SQLModel

APPLICATION_ID = int.from_bytes(b"DLVE")


class StoredRecord(SQLModel, table=True):
    __tablename__ = "record"

    id: str = Field(primary_key=True)
    kind: str
    owner_id: str
    position: int
    body: bytes
    checksum: int
    """SQLite checks its own structure, but would not notice a changed byte in `body`."""


class StoredStep(SQLModel, table=True):
    __tablename__ = "history"

    number: int = Field(primary_key=True)
    name: str
    edits: bytes


class StoredState(SQLModel, table=True):
    __tablename__ = "state"

    revision: str = Field(primary_key=True)
    """New with each write, so a writer can tell that someone else has written."""
    last_done: int
    """History past this number has been undone."""
    campaign_id: str
    """Names its backups, wherever the file is moved."""
