"""Rule tables, fonts and icons."""

from pathlib import Path

# Qt and ReportLab open these by name, so the package is always installed as real files.
FOLDER = Path(__file__).parent
TABLES = FOLDER / "tables"
FONTS = FOLDER / "fonts"
ICONS = FOLDER / "icons"
