import io
import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from reportlab.pdfgen.canvas import Canvas

from delvebook.core.dice import parse_dice
from delvebook.core.errors import Refusal
from delvebook.core.marked_text import markdown, plain
from delvebook.dungeon.level import natural_order
from delvebook.dungeon.monster import number_dice
from delvebook.importers.monster_table import read_monster_table
from delvebook.importers.sources import doubt_about, read_source, read_text
from delvebook.stocking.monsters.table_odds import table_rows
from delvebook.stocking.monsters.written_table import own_table
from tests.support.batch import batch, batch_json, refusal
from tests.support.documents import WRITERS, Part, archive, as_pdf, docx
from tests.support.records import BOOK
from tests.support.stocking import a_level

SMALL = Path(__file__).with_name("small")
EXPECTED = json.loads((SMALL / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def read(tmp_path):
    def source_of(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_source(tmp_path / name, **options)

    return source_of


@pytest.mark.parametrize("name", [name for name, expected in EXPECTED.items() if "keys" in expected])
def test_small_keys_of_many_kinds(name):
    expected = EXPECTED[name]
    if name in ("latex.tex", "textmapper.txt", "dice-table-as-rooms.md"):
        with pytest.raises(Refusal, match=r"LaTeX|Text Mapper|a table to roll on"):
            read_source(SMALL / name)
        return
    source = read_source(SMALL / name)
    level = source.as_one()
    rooms = {room.key: room for room in level.rooms if room.key not in expected.get("may_also_have_keys", ())}
    assert (doubt_about(source), level.dungeon) == ("", expected.get("dungeon", level.dungeon))
    if list(rooms) == expected.get("or_keys"):
        return
    assert [(room.key, room.title) for room in rooms.values()] == list(
        zip(expected["keys"], expected["titles"], strict=True)
    )
    assert expected.get("any_order") or sorted(rooms, key=natural_order) == expected["keys"]
    texts = {key: plain(f"{room.seen}\n{room.notes}") for key, room in rooms.items()}
    assert all(word in texts[key] for key, words in expected["notes_contain"].items() for word in words)
    assert not [code for code in expected.get("notes_lack", ()) if code in "\n".join(texts.values())]


@pytest.mark.parametrize("name", [name for name, expected in EXPECTED.items() if "weights" in expected])
def test_small_tables_of_many_kinds(name):
    weights, level = EXPECTED[name]["weights"], a_level()
    table = own_table(read_monster_table(SMALL / name), level, BOOK)
    chances = {
        row.monster.name: row.chance * sum(weights.values()) for row in table_rows(table.put_on(level))
    }
    assert (chances, table.faults, table.warning) == (pytest.approx(weights), [], "")
    numbers = {row.name: list(parse_dice(number_dice(row.number)).bounds) for row in table.rows}
    assert EXPECTED[name].get("numbers", {}).items() <= numbers.items()


def words(text):
    return Counter(re.findall(r"[^\W\d_]+", text))


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("seed", range(24))
def test_a_key_written_in_any_style_is_read_back_whole(read, suffix, seed):
    dice = Random(seed)

    def some(count):
        return " ".join(
            "".join(dice.choices("bcdfgé", k=dice.randint(3, 8))) for _ in range(count)
        ).capitalize()

    openings = [
        lambda key, title: Part("heading", f"{key}. {title}"),
        lambda key, title: Part("heading", f"{key} - {title}"),
        lambda key, title: Part("heading", title),
        lambda key, title: Part("numbered", f"{some(8)}.", f"{title}."),
        lambda key, title: Part("text", f"{some(30)}.", f"{key}) {title}:"),
        lambda key, title: Part("text", f"{key}. {title}: {some(12)}."),
    ]
    opening = openings[seed % len(openings)]
    fillings = [
        lambda: [Part("text", f"{some(dice.randint(4, 60))}.")],
        lambda: [Part("quote", f"{some(14)}.")],
        lambda: [
            Part("text", f"{some(3)}:"),
            Part("bullet", f"40 {some(1)}"),
            Part("bullet", f"2 {some(2)}"),
        ],
        lambda: [Part("text", f"{some(9)}.", "Trap:")],
    ]
    titles = [some(2) for _ in range(dice.randint(3, 25))]
    parts = [Part("title", dungeon := some(2)), Part("heading", "Introduction"), Part("text", f"{some(25)}.")]
    parts += [Part("heading", "Rooms")] if opening(1, "").kind != "heading" else []
    rooms = []
    for key, title in enumerate(titles, 1):
        rooms.append(
            [
                opening(key, title),
                *(part for fill in dice.sample(fillings, dice.randint(1, 3)) for part in fill()),
            ]
        )
        parts += rooms[-1]
    parts += [Part("heading", "Aftermath"), Part("text", f"{some(10)}.")]
    level = read(f"key{suffix}", WRITERS[suffix](parts)).as_one()

    def words_of(some_parts):
        return words(" ".join(f"{part.bold} {part.text}" for part in some_parts))

    assert level.dungeon == dungeon
    assert [(room.key, room.title) for room in level.rooms] == [
        (str(key), title) for key, title in enumerate(titles, 1)
    ]
    kept = [words(plain(f"{room.title}\n{room.seen}\n{room.notes}")) for room in level.rooms]
    assert kept == list(map(words_of, rooms))
    # A PDF has nothing to say that a passage is quoted, and on one page no head can be seen to run.
    assert sum(kept, words(plain(level.notes))) - words("Draft for the club") == words_of(parts)
    if suffix != ".pdf":
        quoted = ["".join(part.text for part in room if part.kind == "quote") for room in rooms]
        assert [room.seen for room in level.rooms] == quoted


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Read aloud: Cold air.\nA lever.", "Cold air."),
        ("**Boxed text**\nCold air.\nA lever.", "Cold air."),
        ("When they enter, read:\n> Cold air.\n\nIf they pull it:\n> A lever.", "Cold air."),
        ("> Cold air. %%A lever.%%\n## Trap", "Cold air."),
        ("If they pull it, read:\n> A lever.", ""),
        ("> [!warning] Trap\n> A lever.", ""),
        ("> A lever. Imp: AC 2, HD 1", ""),
        ("> GM: A lever.", ""),
    ],
)
def test_only_what_is_read_out_at_once_is_seen(text, seen):
    room = read_text(f"# 1. Hall\n{text}\n# 2. Pit").as_one().rooms[0]
    assert (plain(room.seen), "A lever." in plain(room.notes)) == (seen, True)


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("# The Barrow", ("The Barrow", "")),
        ("The Barrow\n", ("The Barrow", "")),
        ("# Barrow: Level 2", ("Barrow", "Level 2")),
        ("# Level 3: Pits", ("", "Level 3: Pits")),
    ],
)
def test_the_title_names_the_dungeon_or_the_level(title, names):
    level = read_text(f"{title}\n1. Hall\n2. Pit").as_one()
    assert (level.dungeon, level.name) == names


def test_rooms_in_a_word_table_with_a_box_and_a_deleted_word(read):
    def table(*rows):
        cells = [
            "".join(f"<w:tc><w:p><w:r><w:t>{cell}</w:t></w:r></w:p></w:tc>" for cell in row) for row in rows
        ]
        return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"

    rooms = (
        read("a.docx", docx(table(("Room", "Name", "Description"), ("1", "Hall", "Dust"), ("2", "Pit", ""))))
        .as_one()
        .rooms
    )
    assert [(room.key, room.title, room.notes) for room in rooms] == [("1", "Hall", "Dust"), ("2", "Pit", "")]
    first = "<w:p><w:r><w:t>1. Hall</w:t></w:r><w:del><w:r><w:t>way</w:t></w:r></w:del></w:p>"
    [room] = read("a.docx", docx(first + table(("Cold air.",)))).as_one().rooms
    assert (room.title, room.seen) == ("Hall", "Cold air.")


def test_a_pdf_s_pages_can_be_chosen_and_its_bold_is_kept(read):
    pdf = as_pdf(
        [
            part
            for key in range(1, 61)
            for part in (Part("heading", f"{key}. Hall"), Part("text", "it falls.", "Trap:"))
        ]
    )
    whole, second = (read("a.pdf", pdf, pages=pages).as_one().rooms for pages in ("", "2"))
    assert {markdown(room.notes) for room in whole} == {"**Trap:** it falls."}
    assert 1 < int(second[0].key) < int(second[-1].key) < 60
    for pages, cause in (("9", "has pages 1 to"), ("two", "like 3-7")):
        with pytest.raises(Refusal, match=cause):
            read("a.pdf", pdf, pages=pages)


def test_a_pdf_whose_columns_are_stored_row_by_row_and_one_with_no_text(read):
    def pdf(*strings):
        canvas = Canvas(data := io.BytesIO())
        for each in strings:
            canvas.drawString(*each)
        canvas.showPage()
        canvas.save()
        return data.getvalue()

    columns = [
        (x, 700 - 15 * row, f"{first + row}. Hall") for row in range(6) for x, first in ((72, 1), (320, 7))
    ]
    assert [room.key for room in read("a.pdf", pdf(*columns)).as_one().rooms] == list(map(str, range(1, 13)))
    with pytest.raises(Refusal, match="may be a scan"):
        read("a.pdf", pdf())


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ds", '{"version":5}', "Dungeon Scrawl save.*picture"),
        ("a.json", '{"version":5,"layerController":{}}', "Dungeon Scrawl save"),
        ("a.tsv", "\t\t\t\n\tF\tF\tDL\tF\n\tF\tF\t\tF\n\tF\tF\t\tSU\n", "donjon's TSV map.*JSON"),
        ("a.txt", "\tF\tF\tDL\tF\n\tF\tF\t\tF\n\tF\tF\t\tSU\n", "donjon's TSV map"),
        ("a.txt", "#####\n#...#\n#.1.+\n#####", "a map or a script"),
        ("a.txt", "room(1, 2);\ndoor(3);\nwidth = 4", "a program or a script"),
        ("a.rtf", r"{\rtf1}", "rich text"),
        ("a.csv", "d6,Monster\n1-6,Orc", "a table to roll on"),
        ("a.md", "".join(f"## Imp {n}x\nAC 5, HD 2\n- Bites\n" for n in "abc"), "lists monsters"),
        ("a.docx", b"1. Hall", "not a document"),
        ("a.html", "<html>" + "<div>" * 100_000, "nested far too deeply"),
        ("a.md", "1. Hall\n" + ">" * 100_000 + "x", "nested far too deeply"),
        ("a.docx", docx("<w:sdt>" * 50_000 + "</w:sdt>" * 50_000), "nested far too deeply"),
        ("a.odt", archive(**{"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "limit of 20 MB"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_what_is_no_key_is_refused_as_what_it_is(read, name, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(name, content)


def test_a_document_that_unpacks_to_too_much_is_refused_unopened(read):
    with pytest.raises(Refusal, match="limit of 20 MB"):
        read("a.docx", archive(**{"word/document.xml": b" " * 61_000_000}))


def test_a_close_call_is_warned_of_and_the_other_reading_can_be_had(tmp_path):
    (path := tmp_path / "a.md").write_text(
        "## Upper\n### Hall\nDust.\n### Well\nWet.\n## Lower\n### Pit\nDeep.\n### Den\nBones."
    )
    assert re.search("4 headings.*2 headings|2 headings.*4 headings", batch("stock", path).err)
    assert {len(batch_json("stock", path, "--reading", number)["rooms"]) for number in (1, 2)} == {2, 4}
    assert "has no reading 9" in refusal("stock", path, "--reading", 9)


def test_a_table_set_out_as_headings_does_not_go_on_with_the_rooms():
    text = "### 1: Camp\n### 2: Ring\n#### 3) Roots\n#### 4) Spores\n### 1: Teeth\n### 2: Mouth\n### 3: Pit"
    assert [[room.title for room in level.rooms] for level in read_text(text).levels] == [
        ["Camp", "Ring"],
        ["Teeth", "Mouth", "Pit"],
    ]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("THE BARROW\n\nHall\nDust.\n\nPit\nDeep.", "Hall Pit"),
        ("### 🗝️ 1. Hall\n### 🔥 2. Pit", "Hall Pit"),
        (
            "## 1. Introduction\n## 2. Hall\n## 3. History\n## 4. Pit\n## 5. Dungeon",
            "Hall History Pit Dungeon",
        ),
        (
            "| # | Room |\n|-|-|\n| 1 | **Hall** |\n| 2 | Pit |\n\n| d2 | Who |\n|-|-|\n|1|Orcs|\n|2|Rats|",
            "Hall Pit",
        ),
    ],
)
def test_what_only_looks_like_a_room_or_like_none(text, titles):
    assert [room.title for room in read_text(text).as_one().rooms] == titles.split()
