"""Remakes the fonts from their originals: `python packaging/make_fonts.py FOLDER...` (needs fonttools).

The folders are searched for the files named in FONTS. ReportLab applies no OpenType feature, so lining
figures and small capitals are written into each font's character map. No licence reserves these names.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parent.parent / "resources" / "delvebook_resources" / "fonts"
FONTS = {
    "Alegreya-Regular.ttf": ("Alegreya_400Regular.ttf", ["lnum"]),
    "Alegreya-Italic.ttf": ("Alegreya_400Regular_Italic.ttf", ["lnum"]),
    "Alegreya-Bold.ttf": ("Alegreya_700Bold.ttf", ["lnum"]),
    "Alegreya-BoldItalic.ttf": ("Alegreya_700Bold_Italic.ttf", ["lnum"]),
    "AlegreyaSC-Bold.ttf": ("AlegreyaSC_700Bold.ttf", ["lnum"]),
    "AlegreyaSans-Regular.ttf": ("AlegreyaSans_400Regular.ttf", ["lnum"]),
    "AlegreyaSans-Bold.ttf": ("AlegreyaSans_700Bold.ttf", ["lnum"]),
    "DejaVuSans.ttf": ("DejaVuSans.ttf", []),
    "WenQuanYiMicroHei.ttf": ("wqy-microhei.ttc", []),
}
SHAPED = {
    "NotoEmoji-Regular.ttf": "NotoEmoji_400Regular.ttf",
    **{
        name: name
        for script in ("NaskhArabic", "SerifHebrew", "SerifDevanagari", "SerifThai")
        for name in (f"Noto{script}-Regular.ttf", f"Noto{script}-Bold.ttf")
    },
}
"""These are copied as they are, since HarfBuzz needs their features."""
# The fonts above are not shaped, so they would print these backwards or unjoined.
RIGHT_TO_LEFT = [range(0x0590, 0x0900), range(0xFB1D, 0xFE00), range(0xFE70, 0xFF00)]


def freeze(font: TTFont, feature: str) -> None:
    table = font["GSUB"].table
    lookups = {
        index
        for record in table.FeatureList.FeatureRecord
        if record.FeatureTag == feature
        for index in record.Feature.LookupListIndex
    }
    for index in sorted(lookups):
        for part in table.LookupList.Lookup[index].SubTable:
            swaps = getattr(part, "ExtSubTable", part).mapping
            for cmap in font["cmap"].tables:
                cmap.cmap = {code: swaps.get(glyph, glyph) for code, glyph in cmap.cmap.items()}


def widen_space(font: TTFont) -> None:
    """Alegreya's is made for book sizes. In a stat line at 9 points it lets figures run together."""
    for code in (0x20, 0xA0):
        font["hmtx"][font.getBestCmap()[code]] = (round(font["head"].unitsPerEm * 0.235), 0)


def trim(font: TTFont) -> None:
    # ReportLab cannot make a character past U+FFFF searchable.
    wanted = [
        code
        for code in font.getBestCmap()
        if code <= 0xFFFF and not any(code in script for script in RIGHT_TO_LEFT)
    ]
    options = subset.Options(hinting=False, layout_features=["kern"], name_IDs=["*"], notdef_outline=True)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=wanted)
    subsetter.subset(font)


def found(original: str, folders: list[str]) -> Path:
    return next(path for folder in folders for path in Path(folder).rglob(original))


def main(folders: list[str]) -> None:
    for name, original in SHAPED.items():
        (TARGET / name).write_bytes(found(original, folders).read_bytes())
    for name, (original, features) in FONTS.items():
        font = TTFont(found(original, folders), fontNumber=0, recalcTimestamp=False)
        for feature in features:
            freeze(font, feature)
        if name.startswith("Alegreya"):
            widen_space(font)
        trim(font)
        font.save(TARGET / name)


if __name__ == "__main__":
    main(sys.argv[1:])
