"""Arabic, Hebrew, Devanagari, Thai and emoji: shaped and in the right direction."""

import subprocess
import sys
from importlib.util import find_spec

import pypdfium2
import pytest
from msgspec.structs import replace

from delvebook.core.marked_text import Block, Span, stored
from delvebook.core.records import Records
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.printouts import Kind, Printout
from delvebook_printables.fonts import measurer
from tests.support.pdfs import ReadPdf, printed
from tests.support.records import BOOK, bare_level, character

pytestmark = pytest.mark.skipif(not find_spec("uharfbuzz"), reason="HarfBuzz has no wheel for this machine")

NAMES = ["عبد الرحمن", "אַבְרָהָם", "श्रीकृष्ण", "น้ำผึ้ง", "🐉", "👨‍👩‍👧", "🇫🇷", "👍🏽", "❤️‍🔥"]


def letters(pdf, wanted):
    """Those of the first page, from top to bottom and then from left to right."""
    found = [each for each in pdf.pages[0].chars if each["text"] and each["text"][0] in wanted]
    return "".join(
        each["text"] for each in sorted(found, key=lambda each: (-round(each["matrix"][5]), each["x0"]))
    )


def noted(text):
    level, room = bare_level(1)
    return printed(Kind.KEY, level, replace(room, seen=text))


@pytest.mark.parametrize("name", NAMES)
def test_every_name_has_a_font(name):
    hero = character(name)
    data, warning = written(layout_of(Printout(Kind.SHEETS, hero.id), Records.of(hero), BOOK))
    assert warning == ""
    assert "\N{REPLACEMENT CHARACTER}" not in ReadPdf(data).text
    assert any("Noto" in each["fontname"] for each in ReadPdf(data).pages[0].chars)


@pytest.mark.parametrize("word", ["مرحبا", "שלום", "श्रीकृष्ण", "น้ำผึ้ง"])
def test_a_word_can_be_searched_for(word):
    with pypdfium2.PdfDocument(noted(f"Before {word} after").data) as document:
        assert word in document[0].get_textpage().get_text_range()


def test_hebrew_runs_from_the_right_with_its_numbers_and_english_forwards():
    assert "טחזxyzוהד789גבא" in letters(noted("אבג 789 דהו xyz זחט"), "אבגדהוזחט789xyz")
    assert letters(noted("Qqq אבג דהו zzz and so on"), "אבגדהוQqz") == "Qqqוהדגבאzzz"


def test_a_bold_word_keeps_its_place_in_a_hebrew_sentence():
    spans = (Span("אבג "), Span("דהו", bold=True), Span(" זחט"))
    assert letters(noted(stored([Block("paragraph", (spans,))])), "אבגדהוזחט") == "טחזוהדגבא"


def test_a_long_hebrew_paragraph_begins_at_the_top_right_and_keeps_to_its_column():
    chars = noted("אא " + "בבב גג " * 60 + "תת").check().pages[0].chars
    first, last = (next(each for each in chars if each["text"] == letter) for letter in "את")
    middle = [each for each in chars if each["text"] in "בג"]
    assert first["top"] < last["top"]
    assert all(each["x0"] < first["x0"] for each in middle if abs(each["top"] - first["top"]) < 1)


@pytest.mark.parametrize("joined", ["بببب", "क्षि", "👨‍👩‍👧", "🇫🇷"])
def test_letters_that_join_are_narrower_than_apart(joined):
    measure = measurer("Alegreya-Regular")
    assert 0 < measure(joined) < 0.8 * sum(map(measure, joined))


def test_a_page_with_none_of_them_loads_nothing_for_them(tmp_path):
    script = (
        "import sys; from delvebook.cli.main import run; from reportlab.pdfbase import pdfmetrics;"
        "run(['character', '--name', 'Zo\\u015bka', '-o', 'out.pdf', '--seed', '1']);"
        "print([name for name in [*sys.modules, *pdfmetrics.getRegisteredFontNames()]"
        " if name.startswith(('uharfbuzz', 'bidi', 'Noto'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).strip() == b"[]"
