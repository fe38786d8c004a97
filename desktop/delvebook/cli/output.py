"""Where a command's result goes: standard output, a file, a campaign."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TextIO

from msgspec import Struct, field

from delvebook.characters.sheet import Sheet
from delvebook.core.errors import Refusal
from delvebook.core.files import json_bytes, replacing
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import Rulebook

FORMATS = {".pdf": "pdf", ".md": "markdown", ".json": "json", ".csv": "csv", ".txt": "text"}
MAP_SUFFIXES = (".png", ".svg", ".dd2vtt", ".zip")
FORMATS |= dict.fromkeys(MAP_SUFFIXES, "map")


class Printed(Struct, frozen=True):
    """What a PDF or a map is made from: some of a campaign's characters and levels, or one sheet."""

    book: Rulebook
    records: Records = field(default_factory=Records)
    character_ids: tuple[str, ...] = ()
    level_ids: tuple[str, ...] = ()
    sheet: Sheet | None = None


class Result(Struct, frozen=True, kw_only=True):
    """Each form is a function, so only the one asked for is built and only its libraries load."""

    json: Callable[[], object]
    text: Callable[[], str]
    markdown: Callable[[], str]
    csv: Callable[[], str]
    pdf: Callable[[], Printed]
    change: Callable[[], Change] | None = None
    """What `--into` adds to a campaign."""


def warn(message: str) -> None:
    tell(f"delvebook: warning: {message}")


def chosen_format(options: Namespace) -> str:
    target: Path | None = options.output
    if target is None:
        return str(options.format or "text")
    if target.suffix.lower() not in FORMATS:
        raise Refusal(f"Cannot tell what to write to {target.name}. End its name in {', '.join(FORMATS)}.")
    return FORMATS[target.suffix.lower()]


def render(result: Result, form: str, options: Namespace) -> bytes:
    if form == "pdf":
        return _pdf(result.pdf(), options)
    if form == "map":
        return _map(result.pdf(), options)
    if form == "json":
        return json_bytes(result.json())
    return {"text": result.text, "markdown": result.markdown, "csv": result.csv}[form]().encode()


def _pdf(printed: Printed, options: Namespace) -> bytes:
    from delvebook.cli.printing import pdf_of

    ids = (*printed.character_ids, *printed.level_ids)
    data, warning = pdf_of(ids, printed.sheet, printed.records, printed.book, options)
    if warning:
        warn(warning)
    return data


def _map(printed: Printed, options: Namespace) -> bytes:
    from delvebook.cli.map_files import map_file

    data, warning = map_file(printed.level_ids, printed.records, printed.book, options)
    if warning:
        warn(warning)
    return data


def deliver(result: Result, options: Namespace, save: Callable[[], None]) -> None:
    """Write the result. The files change last, so that a refusal leaves them as they were."""
    with ExitStack() as stack:
        if options.output:
            draft = stack.enter_context(replacing(options.output))
            draft.write_bytes(render(result, chosen_format(options), options))
        if options.format or not options.output:
            show(render(result, options.format or "text", options))
        elif options.report_seed:
            show(f"Seed {options.seed}\n".encode())
        save()
    if options.report_seed and options.format == "csv":
        tell(f"Seed {options.seed}")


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
