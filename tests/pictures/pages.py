"""The sample pages in the docs, printed from a generated dungeon and its party."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from delvebook.campaign.campaign import read_campaign
from delvebook.characters.character import Character
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.dungeon import Dungeon
from delvebook.dungeon.level import Level
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.preview.previewer import page_picture
from delvebook.exports.printouts import Kind, Printout
from delvebook_printables.content import Bookmark
from delvebook_printables.paper import Layout, Page
from tests.support.batch import batch

WIDTH = 765
SEED = 12
PARTY = ("Fighting Man", "Cleric", "Magic User", "Scout")


def make_pages(folder):
    """Writes `sample-pages.pdf`, and `pages-*.png`, each two of its pages side by side."""
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "sample.delve"
        assert batch("dungeon", "--site", "crypt", "--rooms", 20, "--seed", SEED, "--into", path).code == 0
        for place, calling in enumerate(PARTY):
            assert (
                batch(
                    "character",
                    "--class",
                    calling,
                    "--race",
                    "Human",
                    "--level",
                    2,
                    "--seed",
                    SEED + place,
                    "--into",
                    path,
                ).code
                == 0
            )
        records = read_campaign(path)
    [dungeon], level, leader = records.all(Dungeon), records.all(Level)[0], records.all(Character)[0]
    pages, starts = [], {}
    for kind, subject_id, title in (
        (Kind.BOOK, dungeon.id, ""),
        (Kind.SPREAD, level.id, "A level as a spread"),
        (Kind.RUMOURS, dungeon.id, "Rumour slips"),
        (Kind.ITEM_CARDS, dungeon.id, "Magic item cards"),
        (Kind.SHEETS, "", "The party"),
        (Kind.FILLABLE, leader.id, "A fillable sheet"),
    ):
        layout = layout_of(Printout(kind, subject_id), records, Rulebook())
        own = [Page(page.marks) for page in layout.pages] if title else layout.pages
        if title:
            own[0].bookmarks.append((Bookmark(kind, title), 0))
        starts[kind] = len(pages)
        pages += own
    pdf, _ = written(Layout(dungeon.name, layout.paper, pages, layout.attachment))
    (folder / "sample-pages.pdf").write_bytes(pdf)
    second_of_key = 1 + next(
        number for number, page in enumerate(pages) if any(each.title == "Key" for each, _ in page.bookmarks)
    )
    spreads = {
        "main": (starts[Kind.SHEETS], second_of_key),
        "players": (starts[Kind.FILLABLE], starts[Kind.RUMOURS]),
        "dungeon": (starts[Kind.SPREAD], starts[Kind.SPREAD] + 1),
    }
    for name, numbers in spreads.items():
        left, right = (_framed(pdf, number) for number in numbers)
        spread = Image.new("L", (2 * left.width + 16, left.height), "white")
        spread.paste(left)
        spread.paste(right, (left.width + 16, 0))
        spread.quantize(16).save(folder / f"pages-{name}.png", optimize=True)


def _framed(pdf, number):
    picture = page_picture(pdf, number, WIDTH)
    return ImageOps.expand(Image.frombytes("L", (picture.width, picture.height), picture.pixels), 1, "grey")
