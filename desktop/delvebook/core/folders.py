"""Where the program keeps its own files."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Holds the settings, the first campaign, backups and the error log."""
    chosen = os.environ.get("DELVEBOOK_HOME")
    folder = Path(chosen) if chosen else user_data_path("Delvebook", appauthor=False)
    # If it cannot be made, whatever is then written there says so.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder
