"""Where the program keeps its own files."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Holds the settings, the first campaign, backups and the error log."""
    chosen = os.environ.get("DELVEBOOK_HOME")
    return Path(chosen) if chosen else user_data_path("Delvebook", appauthor=False)
