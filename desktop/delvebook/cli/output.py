"""A command's result, and what it says on standard output and standard error."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from msgspec import Struct, field

from delvebook.characters.sheet import Sheet
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Record, Records
from delvebook.core.records.record_set import AnyRecord
from delvebook.core.rulebook import Rulebook

FORMATS = {".pdf": "pdf", ".md": "markdown", ".json": "json", ".csv": "csv", ".txt": "text"}
MAP_SUFFIXES = (".png", ".svg", ".dd2vtt", ".zip")
FORMATS |= dict.fromkeys(MAP_SUFFIXES, "map")


class Printed(Struct, frozen=True):
    """What a PDF or a map is made from: some of a campaign's characters and levels, or one sheet."""

    book: Rulebook
    records: Records = field(default_factory=Records)
    subjects: Sequence[Record] = ()
    """Characters and levels, which are printed as `records` has them."""
    sheet: Sheet | None = None

    def of_type(self, type_: type[AnyRecord]) -> list[AnyRecord]:
        return [found for each in self.subjects if (found := self.records.find(type_, each.id))]


class Result(Struct, frozen=True, kw_only=True):
    """Each form is a function, so only the one asked for is built and only its libraries load."""

    json: Callable[[], object]
    text: Callable[[], str]
    markdown: Callable[[], str]
    csv: Callable[[], str]
    pdf: Callable[[], Printed]
    change: Callable[[], Change] | None = None
    """What `--into` adds to a campaign."""


def warn(*messages: str) -> None:
    """An empty one is passed over."""
    for message in filter(None, messages):
        tell(f"delvebook: warning: {message}")


def chosen_format(options: Namespace) -> str:
    target: Path | None = options.output
    if target is None:
        return str(options.format or "text")
    if target.suffix.lower() not in FORMATS:
        raise Refusal(f"Cannot tell what to write to {target.name}. End its name in {', '.join(FORMATS)}.")
    return FORMATS[target.suffix.lower()]


def show(data: bytes) -> None:
    """Write to standard output. A reader that has had enough, such as `head`, is no failure."""
    if sys.stdout is None:
        raise Refusal("Cannot write to standard output: it is closed. Give -o FILE.")
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except OSError as error:
        _abandon(sys.stdout)
        if not isinstance(error, BrokenPipeError):
            raise Refusal(f"Cannot write to standard output: {error.strerror}.") from error


def tell(line: str) -> None:
    """Write to standard error, if it can be done."""
    if sys.stderr is not None:
        try:
            print(line, file=sys.stderr, flush=True)
        except OSError:
            _abandon(sys.stderr)


def _abandon(stream: TextIO) -> None:
    """Python would try the unwritten rest again at exit, and complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
