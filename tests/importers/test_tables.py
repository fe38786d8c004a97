import csv
import io
from datetime import date
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment

from delvebook.core.errors import Refusal
from delvebook.importers.monster_table import read_monster_table
from delvebook.importers.sources import read_source
from tests.support.spreadsheets import ods, ods_row

EXPECTED = [
    ("1", "Hall", "Cold, wet; dark", "exempt"),
    ("2a", "Café", "", "no-monster"),
    ("10", "Well", "Deep", ""),
]


def rooms(path):
    return [(room.key, room.title, room.notes, room.mode) for room in read_source(path).as_one().rooms]


def written(tmp_path, text, name="rooms.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("seed", range(60))
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, seed):
    dice = Random(seed)
    case = dice.choice([str.lower, str.upper, str.title])
    rows = [[*map(case, ("key", "title", "notes", "mode"))]]
    for key, title, notes, mode in EXPECTED:
        whole = key + dice.choice(["", ".0"]) if key.isdigit() else key
        rows += [
            [whole, title, notes, case(mode).replace("-", dice.choice("- _"))],
            *[[""] * 4] * dice.randint(0, 1),
        ]
    order = dice.sample(range(4), 4)
    above = dice.choice([[], [["The barrow, level one"]], [["The barrow", "", "", ""], []]])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=dice.choice(",;\t"), lineterminator=dice.choice(["\n", "\r\n"]))
    writer.writerows(above + [[row[at] for at in order] for row in rows])
    path = tmp_path / dice.choice(["a.csv", "a.tsv", "a.txt"])
    path.write_bytes(text.getvalue().encode(dice.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    assert rooms(path) == EXPECTED
    assert read_source(path).as_one().notes == (above[0][0] if above else "")


def test_excel_and_opendocument(tmp_path):
    rows = [
        ["Key", "Title", "Notes", "Mode"],
        [1, *EXPECTED[0][1:]],
        [],
        EXPECTED[1],
        [10.0, *EXPECTED[2][1:]],
    ]
    assert rooms(workbook(tmp_path / "a.xlsx", Rooms=[["My barrow"], [], *rows])) == EXPECTED
    assert rooms(ods(tmp_path / "a.ods", "".join(map(ods_row, rows)))) == EXPECTED


def test_each_sheet_of_rooms_is_a_level_and_other_sheets_are_named(tmp_path):
    path = workbook(
        tmp_path / "a.xlsx",
        Monsters=[["name", "hd", "number"], ["Orc", 1, 4]],
        Upper=[["key", "title"], [1, "Hall"]],
        Lower=[["key", "title"], [1, "Lake"]],
    )
    source = read_source(path)
    assert [(level.name, level.rooms[0].title) for level in source.levels] == [
        ("Upper", "Hall"),
        ("Lower", "Lake"),
    ]
    assert "“Monsters”" in source.as_one().warnings[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("key,title,Smell,\n1,Hall,smoke,spare", [("1", "Hall", "Smell: smoke\nspare", "")]),
        (
            "title\nHall, great\nGiant rat den, foul",
            [("1", "Hall, great", "", ""), ("2", "Giant rat den, foul", "", "")],
        ),
        ("key\n4\n5", [("4", "", "", ""), ("5", "", "", "")]),
        ("Room,Name\n7,Hall\n8,Well", [("7", "Hall", "", ""), ("8", "Well", "", "")]),
        ("1,Room,Bare\n2,Hall,", [("1", "Room", "Bare", ""), ("2", "Hall", "", "")]),
        (
            "key,title,notes\n1,Hall,Cold\n,,and wet\n,Well,",
            [("1", "Hall", "Cold\nand wet", ""), ("2", "Well", "", "")],
        ),
        ('key,notes\n1,"Two\nlines, ""quoted"""', [("1", "", 'Two\nlines, "quoted"', "")]),
    ],
)
def test_odd_tables(tmp_path, text, expected):
    assert rooms(written(tmp_path, text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Barrow\n\nkey,mode\n1,random\n2,haunted", "Row 5 of rooms.csv: “haunted” is not a mode"),
        ('key,title\n1,Hall\n2,"Well\n3,Pit', "Row 3 of rooms.csv opens a quotation mark"),
        ("key,title\n", "has no rooms"),
    ],
)
def test_a_bad_row_is_named(tmp_path, text, cause):
    with pytest.raises(Refusal, match=cause):
        rooms(written(tmp_path, text))


def test_a_key_that_became_a_date_is_not_guessed_at(tmp_path):
    with pytest.raises(Refusal, match=r"Row 2 .* date 2026-01-02"):
        rooms(workbook(tmp_path / "a.xlsx", Rooms=[["key", "title"], [date(2026, 1, 2), "Hall"]]))


def test_an_archive_that_is_no_workbook(tmp_path):
    with ZipFile(tmp_path / "a.xlsx", "w", ZIP_DEFLATED) as archive:
        archive.writestr("readme.txt", "hello")
    with pytest.raises(Refusal, match="not a spreadsheet"):
        rooms(tmp_path / "a.xlsx")


@pytest.mark.parametrize("last", ["Total,,340", ",TOTALS:,340", "Grand total,,340"])
def test_a_row_of_totals_is_no_room_and_joins_the_level_s_notes(tmp_path, last):
    path = written(tmp_path, f"Key,Title,Gold\n1,Total darkness,40\n2,Total,300\n{last}\n")
    level = read_source(path).as_one()
    assert [(room.key, room.title) for room in level.rooms] == [("1", "Total darkness"), ("2", "Total")]
    assert level.notes == last.strip(",").replace(",,", " ").replace(",", " ")


def test_a_stray_quotation_mark_does_not_swallow_a_room(tmp_path):
    path = written(tmp_path, 'Room\tDescription\n1\t"He said, stop\n2\tA 10" spike\n3\tok\n', "rooms.tsv")
    with pytest.raises(Refusal, match=r"Row 2 of rooms\.tsv opens a quotation mark"):
        rooms(path)
    assert (
        rooms(written(tmp_path, 'Key,Title\n1,"Big" room\n2,A 10" spike\n3,"Two\nlines" \n'))[1][1]
        == 'A 10" spike'
    )


def test_the_sheet_that_knows_the_most_columns_is_read(tmp_path):
    path = workbook(
        tmp_path / "both.xlsx", Rooms=[["No", "Name"], [1, "Hall"]], Foes=[["Name", "HD"], ["Orc", 1]]
    )
    [row] = read_monster_table(path).rows
    assert row.cells["name"] == "Orc"


@pytest.mark.parametrize(
    ("encoding", "title", "notes"),
    [
        ("shift_jis", "門番の部屋", "落とし格子は錆びている。"),
        ("gbk", "门房", "铁闸门已经生锈，祭坛裂开了。"),
        ("big5", "門房", "鐵閘門已經生鏽，祭壇裂開了。"),
        ("cp949", "문지기 방", "쇠창살이 녹슬었다."),
        ("cp1253", "Πύλη", "Η σχάρα είναι σκουριασμένη."),
        ("cp1254", "Kapı odası", "Demir parmaklık paslanmış."),
        ("cp1252", "Cave", "Crème, à gauche"),
        ("cp1251", "Зал", "Холодно"),
        ("cp1250", "Síň", "Dveře jsou zamčené"),
        ("utf-8", "Café", "Tür"),
    ],
)
def test_each_alphabet_is_read(tmp_path, encoding, title, notes):
    (tmp_path / "a.csv").write_bytes(f'key,title,notes\n1,{title},"{notes}"\n'.encode(encoding))
    assert rooms(tmp_path / "a.csv") == [("1", title, notes, "")]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.25, "0%", "25%"),
        (0.125, "0.0%", "12.5%"),
        (1.1, "0.00", "1.10"),
        (1.1, "General", "1.1"),
        (2.5, "0", "3"),
        (7, "000", "007"),
        (1500, '#,##0" gp"', "1,500 gp"),
        (-3, "+0;-0", "-3"),
        (-3.5, "0.00", "-3.50"),
        (3, "+0;-0", "+3"),
        (1.5, "# ?/?", "1 1/2"),
        (4, "[$£-809]#,##0.00_)", "£4.00"),
        (date(2026, 3, 4), "m-d", "3-4"),
        (date(2026, 3, 4), "d mmmm yyyy", "4 March 2026"),
        (0.5625, "h:mm AM/PM", "1:30 PM"),
    ],
)
def test_a_cell_is_read_as_the_sheet_shows_it_with_its_comment(tmp_path, value, code, shown):
    book = Workbook()
    book.active.append(["key", "title"])
    book.active.append([1, value])
    book.active["B2"].number_format = code
    book.active["B2"].comment = Comment("A secret lever.", "")
    book.save(tmp_path / "a.xlsx")
    assert rooms(tmp_path / "a.xlsx") == [("1", shown, "A secret lever.", "")]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("cell", ['"Help!" is scrawled here', '"Help, help" and "Run"', 'It reads "Help!"'])
def test_quotation_marks_that_are_text_are_kept(tmp_path, delimiter, cell):
    text = f"key{delimiter}notes{delimiter}title\n1{delimiter}{cell}{delimiter}Hall"
    assert rooms(written(tmp_path, text)) == [("1", "Hall", cell, "")]
