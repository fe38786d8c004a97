"""The batch commands: a thin second door to the same code as the window."""

from pathlib import Path

COMMANDS = {
    "character": "make characters",
    "party": "roll a party that is ready to play, with a convention pack as its PDF",
    "stock": "stock a dungeon level",
    "dungeon": "make a whole dungeon, mapped and stocked",
    "treasure": "roll treasure troves",
    "encounter": "roll wandering encounters ahead of play",
    "import": "add characters to a campaign, or update them, from a file or a PDF sheet",
    "export": "write out a campaign, or one thing in it",
}


def is_batch(arguments: list[str]) -> bool:
    """Anything but no arguments, or one that names a file."""
    if len(arguments) != 1:
        return bool(arguments)
    word = arguments[0]
    return word in COMMANDS or word.startswith("-") or not (Path(word).suffix or Path(word).is_file())
