"""Standard output and standard error, either of which may be full or closed."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from delvebook.core.errors import Refusal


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
