"""Remakes the pictures in the docs from the real program and the sample campaign."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"

if __name__ == "__main__":
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as home:
        os.environ["DELVEBOOK_HOME"] = home
        from tests.pictures.pages import make_pages
        from tests.pictures.screens import make_screens

        make_pages(FOLDER)
        make_screens(FOLDER)
