import pytest
from msgspec.structs import replace

from delvebook.core.marked_text import Block, Span, stored
from delvebook.core.records import Records
from delvebook.exports.json_facts import level_facts
from delvebook.exports.printouts import Kind
from delvebook.exports.text import key_text
from delvebook.views.level import level_view
from tests.support.pdfs import printed
from tests.support.records import BOOK, bare_level


def line(kind, *cells, **more):
    return Block(kind, tuple((Span(cell),) for cell in cells), **more)


def marked_level():
    level, first, *others = bare_level(14)
    styles = (Span("A "), Span("lever", bold=True), Span(", "), Span("rusty", italic=True), Span(" and "))
    seen = Block("paragraph", ((*styles, Span("wet", bold=True, italic=True), Span(". 2*3*4 <b>")),))
    notes = [
        line("heading", "Levers"),
        Block("paragraph", ((Span("It opens "), Span("Room 14", room=others[-1].id), Span(".")),)),
        line("bullet", "Left"),
        line("bullet", "Further", depth=1),
        line("numbered", "Right", number="2."),
        line("header-row", "Roll", "Result"),
        line("row", "1", "Gas"),
        line("row", "2", "Darts"),
    ]
    return [level, replace(first, seen=stored([seen]), notes=stored(notes)), *others]


@pytest.mark.parametrize("kind", [Kind.KEY, Kind.ONE_PAGE])
def test_emphasis_and_room_links_print(kind):
    pdf = printed(kind, *marked_level()).check()
    assert "A lever, rusty and wet. 2*3*4 <b>" in pdf.text
    fonts = {word["text"]: word["fontname"] for word in pdf.pages[0].extract_words(extra_attrs=["fontname"])}
    assert [fonts[word].rpartition("-")[2] for word in ("and", "lever", "rusty", "wet")] == [
        "Regular",
        "Bold",
        "Italic",
        "BoldItalic",
    ]
    assert "Room 14" in " ".join(text for text, _ in pdf.links(0))
    assert pdf.lacks(["Levers", "Left", "Further", "Right", "Roll", "Result", "Gas", "Darts"]) == []


def test_lists_hang_and_tables_keep_their_columns():
    pdf = printed(Kind.KEY, *marked_level())
    left = {word: pdf.places(word)[0][1] for word in ("Levers", "Left", "Further", "Result", "Gas", "Darts")}
    assert left["Left"] < left["Further"] < left["Result"] == left["Gas"] == left["Darts"]


def test_a_comma_in_another_face_never_starts_a_line():
    level, room = bare_level(1)
    spans = [span for size in range(300) for span in (Span("m" * (1 + size % 7), bold=True), Span(", "))]
    pdf = printed(Kind.KEY, level, replace(room, seen=stored([Block("paragraph", (tuple(spans),))])))
    assert pdf.text.count("m,") == 300


def test_text_gives_the_words_and_markdown_the_marks():
    level, *rooms = marked_level()
    view = level_view(level, Records.of(level, *rooms), BOOK)
    first, second, *_ = level_facts(view)["rooms"]
    assert first["seen"] == "A lever, rusty and wet. 2*3*4 <b>"
    assert first["seen_markdown"].startswith("A **lever**, *rusty* and ***wet***.")
    assert "seen_markdown" not in second
    assert first["seen"] in key_text.text(view)
    assert first["seen_markdown"] in key_text.markdown(view)
