"""Reading a PDF back, as a printer or a reader would see it."""

import re
from collections import Counter, defaultdict
from io import BytesIO
from itertools import product, takewhile

import pdfplumber
from pdfminer.pdftypes import resolve1

from delvebook.characters.character import Character
from delvebook.characters.sheet import Sheet
from delvebook.core.records import Records
from delvebook.dungeon.level import Level
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.printouts import Kind, Printout, usual_paper
from delvebook_printables.pdf import write_pdf
from tests.support.records import BOOK

QUARTER_INCH = 18
PAPER_SIZES = {"letter": (612, 792), "a4": (595, 842)}
ALL_PAPERS = PAPER_SIZES | {"half-letter": (396, 612), "a5": (420, 595)}


def printed(kind, *records, subject=None, **options):
    """That printout of the first record, unless another subject is named."""
    printout = Printout(kind, records[0].id if subject is None else subject, **options)
    return ReadPdf(write_pdf(layout_of(printout, Records.of(*records), BOOK)).data)


def pdf_of(*subjects, records=None, book=BOOK, paper="letter"):
    """As a batch command prints those characters or levels, or that one `Sheet`."""
    sheet = subjects[0] if subjects and isinstance(subjects[0], Sheet) else None
    characters, levels = (
        [each.id for each in subjects if isinstance(each, kind)] for kind in (Character, Level)
    )
    records = records or Records.of(*([] if sheet else subjects))
    kind = Kind.GIVEN if sheet else Kind.KEY if levels else Kind.SHEETS
    printout = Printout(kind, paper=paper or usual_paper(), sheet=sheet, only=(*characters, *levels))
    return written(layout_of(printout, records, book))[0]


def distinct_words(count, stem):
    """Words of letters alone, none inside another, so that any one that is lost is missed."""
    endings = takewhile(lambda pair: pair[0] < count, enumerate(product("bcdfghklmnprstvw", repeat=3)))
    return [stem + "".join(letters) + "a" for _, letters in endings]


class ReadPdf:
    def __init__(self, data):
        self.data = data
        self.document = pdfplumber.open(BytesIO(data))
        self.pages = self.document.pages
        self.texts = [_text(page) for page in self.pages]
        self.text = " ".join(self.texts)

    def lacks(self, words):
        return list(Counter(words) - Counter(re.findall(r"\w+", self.text)))

    def places(self, word):
        """Each place where the word stands: its page from 0, its left edge and its top."""
        return [
            (number, found["x0"], found["top"])
            for number, page in enumerate(self.pages)
            if word in self.texts[number]
            for found in page.extract_words(use_text_flow=True)
            if found["text"].strip(".,:;") == word
        ]

    def outline(self):
        return [(level, title) for level, title, *_ in self.document.doc.get_outlines()]

    def links(self, number):
        """The text under each link on a page, and the page that it leads to."""
        page, ids = self.pages[number], [each.page_obj.pageid for each in self.pages]
        return [
            (_text_inside(page, link), ids.index(resolve1(raw)["Dest"][0].objid))
            for link, raw in zip(page.annots, resolve1(page.page_obj.annots) or [], strict=True)
        ]

    def check(self, paper="letter"):
        """What must be true of every page that the program prints."""
        for page in self.pages:
            where = f"page {page.page_number}"
            assert (round(page.width), round(page.height)) == ALL_PAPERS.get(paper, paper)
            letters = [each for each in page.chars if each["text"].strip()]
            assert any(30 < each["top"] < page.height - 45 for each in letters), f"{where} is blank"
            for each in letters:
                edges = (each["x0"], each["top"], page.width - each["x1"], page.height - each["bottom"])
                assert min(edges) >= QUARTER_INCH, f"{each['text']!r} is outside the margins of {where}"
                assert each["size"] >= 6.999, f"{each['text']!r} is too small on {where}"
            assert _overlaps(letters) == [], where
            for font in resolve1(page.page_obj.resources["Font"]).values():
                [font] = resolve1(font).get("DescendantFonts", [font])
                assert "FontFile2" in resolve1(resolve1(font)["FontDescriptor"])
        return self


def _text(page):
    """In the order drawn, with a space wherever the pen jumps."""
    pieces, last = [], None
    for each in page.chars:
        if last and (abs(each["x0"] - last["x1"]) > 1 or abs(_baseline(each) - _baseline(last)) > 1):
            pieces.append(" ")
        pieces.append(each["text"])
        last = each
    return " ".join("".join(pieces).split())


def _text_inside(page, area):
    return "".join(
        each["text"]
        for each in page.chars
        if area["x0"] < (each["x0"] + each["x1"]) / 2 < area["x1"]
        and area["top"] < page.height - _baseline(each) < area["bottom"]
    ).strip(" ,;.")


def _baseline(letter):
    return letter["matrix"][5]


def _overlaps(letters):
    """Letters whose ink meets, taking it to run from just below the baseline to a capital's top."""
    found, near = [], defaultdict(list)
    for each in letters:
        left, right = each["x0"] + 0.1, each["x1"] - 0.1
        upward = each["size"] if each["matrix"][3] >= 0 else -each["size"]
        low, high = sorted((_baseline(each) - 0.15 * upward, _baseline(each) + 0.65 * upward))
        for cell in product(
            range(int(left // 8), int(right // 8) + 1), range(int(low // 8), int(high // 8) + 1)
        ):
            found += [
                (text, each["text"], round(left), round(low))
                for text, other_left, other_right, other_low, other_high in near[cell]
                if left < other_right and other_left < right and low < other_high and other_low < high
            ]
            near[cell].append((each["text"], left, right, low, high))
    return found
