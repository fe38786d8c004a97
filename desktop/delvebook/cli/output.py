"""Where a command's result goes: standard output, a file, a campaign."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct

from delvebook.errors import Refusal
from delvebook.files import json_bytes, replacing
from delvebook.records import Change

FORMATS = {".pdf": "pdf", ".md": "markdown", ".json": "json", ".csv": "csv", ".txt": "text"}


class Result(Struct, frozen=True, kw_only=True):
    """Each form is a function, so only the one asked for is built and only its libraries load."""

    json: Callable[[], object]
    text: Callable[[], str]
    markdown: Callable[[], str]
    csv: Callable[[], str]
    pdf: Callable[[str | None], bytes]
    """Given the paper asked for, if any was."""
    change: Callable[[], Change] | None = None
    """What `--into` adds to a campaign."""


def warn(message: str) -> None:
    print(f"delvebook: warning: {message}", file=sys.stderr)


def chosen_format(options: Namespace) -> str:
    target: Path | None = options.output
    if target is None:
        return str(options.format or "text")
    if target.suffix.lower() not in FORMATS:
        raise Refusal(f"Cannot tell what to write to {target.name}. End its name in {', '.join(FORMATS)}.")
    return FORMATS[target.suffix.lower()]


def render(result: Result, form: str, paper: str | None) -> bytes:
    if form == "pdf":
        return result.pdf(paper)
    if form == "json":
        return json_bytes(result.json())
    return {"text": result.text, "markdown": result.markdown, "csv": result.csv}[form]().encode()


def deliver(result: Result, options: Namespace, save: Callable[[], None]) -> None:
    """A refusal from either the output file or the campaign leaves the other as it was."""
    with ExitStack() as stack:
        if options.output:
            draft = stack.enter_context(replacing(options.output))
            draft.write_bytes(render(result, chosen_format(options), options.paper))
        shown = b""
        if options.format or not options.output:
            shown = render(result, options.format or "text", options.paper)
        save()
    sys.stdout.buffer.write(shown)
    sys.stdout.flush()
