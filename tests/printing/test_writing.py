"""The file itself: its outline, and the ways in which a batch command saves time and memory."""

import subprocess
import sys
from datetime import date
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image

from delvebook.campaign.campaign import create_campaign, read_campaign
from delvebook.characters.character import PORTRAIT, Character
from delvebook.core.records import Picture, Records, part_id
from delvebook.dungeon.level import Level
from delvebook.exports.offers import offers
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.printouts import Kind, Printout
from delvebook_printables.content import Bookmark, Chapter, Document, plain
from delvebook_printables.layout import lay_out
from delvebook_printables.paper import PAPERS
from delvebook_printables.pdf import write_pdf
from delvebook_resources import SAMPLE_CAMPAIGN
from tests.support.pdfs import ReadPdf
from tests.support.records import BOOK, character


def test_the_outline_opens_at_its_second_level_and_each_entry_leads_to_its_page():
    entries = [
        ("Crypt (old)", 0),
        ("Key", 1),
        ("Łódź", 2),
        ("Well", 2),
        ("Tables", 1),
        ("Mine", 0),
        ("Shaft", 2),
    ]
    parts = [Chapter("", (plain("Text"),), (Bookmark(title, title, level),)) for title, level in entries]
    data = write_pdf(lay_out(Document("Book", tuple(parts), date.today()), PAPERS["a4"])).data
    found = [
        (each.get_title(), each.level, each.get_count(), each.get_dest().get_index())
        for each in pypdfium2.PdfDocument(data).get_toc()
    ]
    assert found == [
        ("Crypt (old)", 0, 2, 0),
        ("Key", 1, -2, 1),
        ("Łódź", 2, 0, 2),
        ("Well", 2, 0, 3),
        ("Tables", 1, 0, 4),
        ("Mine", 0, 1, 5),
        ("Shaft", 1, 0, 6),
    ]


def test_brackets_backslashes_and_signs_print_as_typed():
    typed = r"a) b\ (c \) 30 × 40 ft “d’s” – e\n"
    layout = lay_out(Document("Book", (Chapter("", (plain(typed),)),), date.today()), PAPERS["a4"])
    assert typed in ReadPdf(write_pdf(layout).data).text


def test_a_pdf_that_keeps_nothing_for_another_is_the_same_pdf():
    records = read_campaign(SAMPLE_CAMPAIGN)
    subjects = records.all(Character)[0], records.all(Level)[0]
    offered = {
        offer.kind: offer for each in subjects for _, group in offers(each.id, records) for offer in group
    }
    for kind in (Kind.BOOK, Kind.CARDS, Kind.BLANK, Kind.SHEETS):
        printout = Printout(kind, offered[kind].subject_id, booklet=kind is Kind.SHEETS)
        spent = written(layout_of(printout, records, BOOK, spend=True), spend=True)
        assert spent == written(layout_of(printout, records, BOOK))


@pytest.mark.parametrize("portraits", [0, 1])
def test_a_command_loads_pillow_only_for_a_picture(tmp_path, portraits):
    hero = character()
    Image.new("L", (40, 40), 90).save(photo := BytesIO(), "PNG")
    portrait = Picture(id=part_id(hero.id, PORTRAIT), data=photo.getvalue(), width=40, height=40)
    create_campaign(tmp_path / "a.delve", Records.of(hero, *[portrait] * portraits).rows())
    command = [sys.executable, "-X", "importtime", "-m", "delvebook", "export", "a.delve", "-o", "a.pdf"]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert ("PIL._imaging" in imports) == bool(portraits)
    assert len(ReadPdf((tmp_path / "a.pdf").read_bytes()).pages[0].images) == portraits
