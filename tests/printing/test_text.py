import os
import random
import subprocess
import sys
import unicodedata

import pytest
from msgspec.structs import replace

from delvebook.characters.sheet import Columns, Figure, Figures, Grid, Note, Notes, Sheet, Tallies, Tally
from delvebook.core.marked_text import words_of
from delvebook.core.records import Records
from delvebook.exports.pages.prose import unwrapped
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.printouts import Kind, Printout, paper_of_locale
from delvebook_printables.content import Face
from delvebook_printables.fonts import FALLBACKS, SHAPED, font_with
from delvebook_resources import FONTS
from tests.support.pdfs import ReadPdf, distinct_words, pdf_of, printed
from tests.support.records import BOOK, bare_level, character

NAMES = ["Zośka Łęcka", "Олег", "王小明", "Tam <the Bold> & Co/2", "Ἀχιλλεύς Nguyễn", "김철수 さくら"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_prints_intact_and_can_be_searched(name):
    hero = replace(character(name), player=name, notes=f"Kin to {name}")
    text = printed(Kind.SHEETS, hero).check().text
    assert text.startswith(name)
    assert f"Kin to {name}" in text
    level, room = bare_level(1)
    key = printed(Kind.KEY, replace(level, name=name), replace(room, title=name)).check()
    assert f"1 {name}" in key.text
    assert f"1. {name}" in [title for _, title in key.outline()]


def test_markup_prints_as_typed(tmp_path):
    typed = f'<b>Bob & D&D &amp; the <secret> door <img src="{tmp_path.name}.png"/> (a\\b) {{0}} %s'
    pdf = printed(Kind.SHEETS, replace(character(), notes=typed))
    assert typed in pdf.text
    assert pdf.pages[0].images == []


def test_every_latin_greek_and_russian_letter_has_a_font():
    blocks = [(0xC0, 0x250), (0x1E00, 0x1EFA), (0x386, 0x3CF), (0x1F00, 0x1FFD), (0x400, 0x500)]
    letters = [chr(code) for block in blocks for code in range(*block) if chr(code).isalpha()]
    assert [(face, each) for face in Face for each in letters if not font_with(each, face)] == []


def test_separate_accents_join_their_letters_and_controls_vanish():
    typed = unicodedata.normalize("NFD", "Zoë Łęcka") + "\x00\x07\tof\u200b York"
    assert "Zoë Łęcka of York" in printed(Kind.SHEETS, character(typed)).text


def test_a_character_that_no_font_has_is_reported_and_marked():
    smaug = character("Smaug ᬅ the Red")
    data, warning = written(layout_of(Printout(Kind.SHEETS, smaug.id), Records.of(smaug), BOOK))
    pdf = ReadPdf(data)
    assert "ᬅ (U+1B05)" in warning
    assert "Smaug \N{REPLACEMENT CHARACTER} the Red" in pdf.text


def test_a_150_letter_word_wraps_wherever_it_is():
    word = "".join(random.Random(1).choices("abcdefghmw", k=150))
    blocks = (
        Figures(word, (Figure(word, word, word),)),
        Columns(
            (
                (Grid("", (word, "b"), ((word, word),)),),
                (Notes("", (Note(word, word),)),),
                (Tallies("", (Tally(word, 3),)),),
            )
        ),
    )
    pdf = ReadPdf(pdf_of(Sheet(word, word, (Figure("Player", word),), blocks), paper="letter")).check()
    assert pdf.text.replace(" ", "").count(word) == 13


def test_each_font_ships_with_its_licence():
    licences = {path.stem.removeprefix("LICENSE-") for path in FONTS.glob("LICENSE-*.txt")}
    assert {path.stem for path in FONTS.glob("*.ttf")} == {*Face, *FALLBACKS, *SHAPED}
    assert all(name.startswith(tuple(licences)) for name in (*Face, *FALLBACKS, *SHAPED))


def test_the_same_content_gives_the_same_bytes_in_any_process(tmp_path):
    for arguments in (["character", "--count", "3"], ["stock", "--rooms", "12", "--map"]):
        made = []
        for hash_seed in "12":
            command = [sys.executable, "-m", "delvebook", *arguments, "--seed", "5", "-o", "out.pdf"]
            subprocess.run(command, cwd=tmp_path, check=True, env=os.environ | {"PYTHONHASHSEED": hash_seed})
            made.append((tmp_path / "out.pdf").read_bytes())
        assert made[0] == made[1]


@pytest.mark.parametrize("seed", range(8))
def test_any_sheet_at_all_prints_every_word_in_bounds(seed):
    chance, supply = random.Random(seed), iter(distinct_words(4_096, "w"))
    used = []

    def words(most):
        taken = [next(supply) for _ in range(chance.choice([1, 2, chance.randint(1, most)]))]
        used.extend(taken)
        return " ".join(taken)

    def section():
        match chance.randrange(4):
            case 0:
                figures = [
                    Figure(words(2), "12", words(4), pencil=chance.random() < 0.3)
                    for _ in range(chance.randint(1, 7))
                ]
                return Figures(words(3), tuple(figures), words(9), listed=chance.random() < 0.5)
            case 1:
                rows = tuple((words(3), words(40)) for _ in range(chance.randint(0, 14)))
                return Grid(words(3), (words(1), words(1)), rows, chance.randint(0, 3))
            case 2:
                return Notes(
                    words(3), tuple(Note(words(2), words(200)) for _ in range(2)), chance.randint(0, 3)
                )
        return Tallies(words(3), (Tally(words(2), chance.randint(0, 130)),))

    def columns():
        shares = chance.choice([(1, 1), (3, 2), (1, 1, 1)])
        return Columns(tuple(tuple(section() for _ in range(chance.randint(0, 2))) for _ in shares), shares)

    blocks = tuple(chance.choice([section, columns])() for _ in range(6))
    sheet = Sheet(words(20), words(9), (Figure(words(1), words(60)),), blocks, half_page=seed % 2 == 0)
    assert ReadPdf(pdf_of(sheet, paper="a4")).check("a4").lacks(used) == []


def test_pasted_lines_are_joined_but_lists_and_sentences_keep_their_breaks():
    pasted = (
        "A long hall runs north between two rows of broken\nOrc statues.\n"
        "It is cold, and holds all of the following things\n- a rope\n- a pole"
    )
    assert [words_of(block.spans) for block in unwrapped(pasted)] == [
        "A long hall runs north between two rows of broken Orc statues.",
        "It is cold, and holds all of the following things",
        "- a rope",
        "- a pole",
    ]


@pytest.mark.parametrize(
    ("locale", "paper"),
    [
        ("en_US.UTF-8", "letter"),
        ("fr_CA", "letter"),
        ("English_United States", "letter"),
        ("en_GB.UTF-8", "a4"),
        ("de_DE@euro", "a4"),
        ("C", "a4"),
    ],
)
def test_the_paper_follows_the_locale(locale, paper, monkeypatch):
    assert paper_of_locale(locale) == paper
    monkeypatch.setenv("LC_ALL", locale)
    ReadPdf(pdf_of(Sheet("Odo", "", (), ()), paper=None)).check(paper)
