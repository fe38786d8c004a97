"""Parses a batch command and runs it. Each command is a module with `add_options` and `run`."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from delvebook import __version__
from delvebook.cli import COMMANDS
from delvebook.cli.delivery import deliver
from delvebook.cli.output import chosen_format, show, tell
from delvebook.core import limits
from delvebook.core.dice import fresh_seed
from delvebook.core.errors import Refusal
from delvebook.core.files import same_file
from delvebook.core.rulebook import Rulebook


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See “{self.prog} --help”.")

    def _print_message(self, message: str, file: object = None) -> None:
        # argparse would pass over a failure to write the help or the version.
        show(message.encode())


def run(arguments: list[str]) -> int:
    try:
        _run(_parse(arguments))
    except Refusal as refusal:
        tell(f"delvebook: {refusal}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parse(arguments: list[str]) -> Namespace:
    parser = _Parser(
        prog="delvebook",
        description="With no arguments, or with FILE.delve, opens the window. The commands need no display.",
    )
    parser.add_argument("--version", action="version", version=f"Delvebook {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in arguments[:1] if arguments[0] in COMMANDS else COMMANDS:
        summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if arguments[0] == name:
            module = import_module(f"delvebook.cli.{'import_characters' if name == 'import' else name}")
            module.add_options(command)
            command.set_defaults(run=module.run)
            _add_common_options(command)
    options = parser.parse_args(arguments)
    for name, value in vars(options).items():
        if isinstance(value, str):
            setattr(options, name, _as_text(value))
    return options


def _as_text(argument: str) -> str:
    """Python hands over the bytes that the locale cannot read as surrogates, which no file can hold."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise Refusal(f"{argument!a} is not readable text. Set the terminal to UTF-8.") from None


def _add_common_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("options of every command").add_argument
    add("--seed", type=int, metavar="N", help="the same seed and options give the same result")
    add("-o", "--output", type=Path, metavar="FILE", help="a .pdf, .md, .json, .csv or .txt file, or a map")
    add("--format", type=str.lower, choices=["text", "json", "markdown", "csv"], help="for standard output")
    add("--into", type=Path, metavar="FILE.delve", help="also add the result to this campaign")
    add = parser.add_argument_group("options of a PDF").add_argument
    add(
        "--printout",
        metavar="NAME",
        help="such as sheet, fillable, cards, key, spread, one-page, book or map",
    )
    add(
        "--paper", type=str.lower, choices=["letter", "a4", "half-letter", "a5"], help="default: the locale's"
    )
    add("--booklet", action="store_true", help="half-size pages in folding order, two to a side of the paper")
    add("--author", default="", metavar="NAME", help="the referee's name, for a book's title page")
    add("--no-exits", action="store_true", help="leave sizes and exits out of a key")
    add("--no-pencil-lines", action="store_true", help="leave the lines to write on out of a key")


def _check_output_is_no_input(options: Namespace) -> None:
    inputs = [path for name, path in vars(options).items() if isinstance(path, Path) and name != "output"]
    if options.output and any(same_file(options.output, path) for path in inputs):
        raise Refusal(
            f"-o would write over {options.output.name}, which this command uses. Give another name."
        )


def _run(options: Namespace) -> None:
    if chosen_format(options) != "pdf" and (options.printout or options.booklet):
        raise Refusal(f"{'--printout' if options.printout else '--booklet'} is for a PDF. Add -o FILE.pdf.")
    _check_output_is_no_input(options)
    seed_is_fresh = options.seed is None
    options.report_seed = seed_is_fresh and options.command not in ("export", "import")
    options.seed = fresh_seed() if seed_is_fresh else limits.SEED.check(options.seed)
    if options.into:
        from delvebook.cli.into import run_into

        run_into(options)
    else:
        deliver(options.run(options, Rulebook()), options, save=lambda: None)
