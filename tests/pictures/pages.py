"""The sample pages in the docs, printed from the sample campaign."""

from PIL import Image, ImageOps

from delvebook.campaign.campaign import read_campaign
from delvebook.characters.character import Character, Entourage
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.level import Level
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.preview.previewer import page_picture
from delvebook.exports.printouts import Kind, Printout
from delvebook_printables.paper import Layout, Page
from delvebook_resources import SAMPLE_CAMPAIGN

WIDTH = 765


def make_pages(folder):
    """Writes `pages-*.png`, each two pages side by side, and all of them as `sample-pages.pdf`."""
    records = read_campaign(SAMPLE_CAMPAIGN)
    [level], [entourage] = records.all(Level), records.all(Entourage)
    leader = records.all(Character)[0]

    def page(kind, subject_id, number=0):
        layout = layout_of(Printout(kind, subject_id), records, Rulebook.of(records))
        return layout.paper, layout.pages[number]

    spreads = {
        "main": [page(Kind.SHEETS, leader.id), page(Kind.KEY, level.id, 1)],
        "players": [page(Kind.SHEETS, "", -1), page(Kind.CARDS, entourage.id)],
        "dungeon": [page(Kind.BOOK, level.id), page(Kind.ONE_PAGE, level.id)],
    }
    papers, pages = zip(*[each for spread in spreads.values() for each in spread], strict=True)
    pdf, _ = written(Layout("Delvebook sample pages", papers[0], [Page(each.marks) for each in pages]))
    (folder / "sample-pages.pdf").write_bytes(pdf)
    for place, name in enumerate(spreads):
        left, right = (_framed(pdf, 2 * place + side) for side in (0, 1))
        spread = Image.new("L", (2 * left.width + 16, left.height), "white")
        spread.paste(left)
        spread.paste(right, (left.width + 16, 0))
        spread.quantize(16).save(folder / f"pages-{name}.png", optimize=True)


def _framed(pdf, number):
    picture = page_picture(pdf, number, WIDTH)
    return ImageOps.expand(Image.frombytes("L", (picture.width, picture.height), picture.pixels), 1, "grey")
