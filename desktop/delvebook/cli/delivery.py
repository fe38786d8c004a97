"""Writes a command's result where it was asked for: to standard output, a file, or both."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack

from delvebook.cli.output import Printed, Result, chosen_format, show, tell, warn
from delvebook.core.errors import Refusal
from delvebook.core.files import json_bytes, replacing
from delvebook.dungeon.level import Level


def deliver(result: Result, options: Namespace, save: Callable[[], None]) -> None:
    """Write the result. The files change last, so that a refusal leaves them as they were."""
    with ExitStack() as stack:
        if options.output:
            draft = stack.enter_context(replacing(options.output))
            draft.write_bytes(_render(result, chosen_format(options), options))
        if options.format or not options.output:
            show(_render(result, options.format or "text", options))
        elif options.report_seed:
            show(f"Seed {options.seed}\n".encode())
        save()
    if options.report_seed and options.format == "csv":
        tell(f"Seed {options.seed}")


def _render(result: Result, form: str, options: Namespace) -> bytes:
    if form == "pdf":
        from delvebook.cli.printing import pdf_of

        return pdf_of(result.pdf(), options)
    if form == "map":
        return _map_file(result.pdf(), options)
    if form == "json":
        return json_bytes(result.json())
    return {"text": result.text, "markdown": result.markdown, "csv": result.csv}[form]().encode()


def _map_file(printed: Printed, options: Namespace) -> bytes:
    from delvebook.exports.maps import files

    suffix, levels, records = options.output.suffix.lower(), printed.of_type(Level), printed.records
    if len(levels) != 1:
        pick = "Pick one with “export --only”." if levels else "There is no level here."
        raise Refusal(f"A {suffix} file holds the map of one level. {pick}")
    if suffix in (".png", ".svg") and not options.pixels:
        return files.map_picture(levels[0], records, suffix, players=options.players)
    data = files.tabletop_file(levels[0], records, printed.book, suffix, options.pixels)
    warn(files.secret_doors_note(levels[0], records) if suffix == ".dd2vtt" else "")
    return data
