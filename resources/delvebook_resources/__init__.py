"""Rule tables, fonts and icons."""

from pathlib import Path

# Qt and ReportLab open these by name, so the package is always installed as real files.
FOLDER = Path(__file__).parent
TABLES = FOLDER / "tables"
FONTS = FOLDER / "fonts"
ICONS = FOLDER / "icons"
SAMPLE_CAMPAIGN = FOLDER / "Sample campaign.delve"
# The build copies the docs in; a checkout has them at its top.
MANUAL = FOLDER / "manual" if (FOLDER / "manual").is_dir() else FOLDER.parents[1] / "docs"
