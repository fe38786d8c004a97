import json
import re
from collections import Counter
from random import Random

import pytest

from delvebook.core.errors import Refusal
from delvebook.core.marked_text import markdown, plain
from delvebook.importers.sources import read_source, read_text


def rooms(text):
    return [(room.key, room.title, plain(room.notes)) for room in read_text(text).as_one().rooms]


def keys(text):
    return [key for key, _, _ in rooms(text)]


def words(text):
    return Counter(re.findall(r"[^\W\d_]+", text))


def words_kept(level):
    return words(
        " ".join(
            [level.notes, *[f"{room.key} {room.title} {room.seen} {room.notes}" for room in level.rooms]]
        )
    )


STYLES = [
    "{}. {}",
    "{}) {}",
    "({}) {}",
    "{}: {}",
    "{} - {}",
    "{} – {}",
    "{} {}",
    "{}\t{}",
    "{}.\t{}",
    "#{} {}",
    "Room {}: {}",
    "AREA {} — {}",
    "### {} - {}",
    "## Room {}. {}",
    "## **{}. {}** ##",
    "**{}. {}**",
    "**{}.** {}",
    "- {}. {}",
    "- **Room {}:** {}",
]


@pytest.mark.parametrize("style", STYLES)
def test_each_way_of_writing_a_key(style):
    expected = [("1", "Hall"), ("2", "Crypt"), ("4a", "Closet"), ("16-17", "Long gallery"), ("B12", "Vault")]
    text = "\n".join(style.format(*room) + "\nDust lies thick." for room in expected)
    assert rooms(text) == [(*room, "Dust lies thick.") for room in expected]


def test_styles_may_be_mixed():
    text = "1. Hall\n2) Crypt\nRoom 3: Well\n**4. Shrine**\n4a Closet\n16–17. Gallery\nB12 Vault"
    assert keys(text) == ["1", "2", "3", "4", "4a", "16-17", "B12"]


@pytest.mark.parametrize(
    ("line", "title", "notes"),
    [
        ("12. Guard post", "Guard post", ""),
        ("12. Guard post: two orcs.", "Guard post", "two orcs."),
        ("12. Kitchen. Smells of soup.", "Kitchen", "Smells of soup."),
        ("12. St. Orla's shrine", "St. Orla's shrine", ""),
        ("12. Well (deep: 40 ft)", "Well (deep: 40 ft)", ""),
        ("12. **Guard post.** Two orcs.", "Guard post", "Two orcs."),
        ("12.", "", ""),
    ],
)
def test_a_line_holds_a_title_and_perhaps_notes(line, title, notes):
    assert rooms(line) == [("12", title, notes)]


@pytest.mark.parametrize(
    "text",
    [
        "Hall\nCrypt, flooded\nWell",
        "- Hall\n- Crypt, flooded\n- Well",
        "# Barrow\n## Hall\nDusty.\n### Trap\n## Crypt, flooded\n## Well",
        "Hall\nDusty and cold.\n\nCrypt, flooded\nWet.\n\nWell",
        "Hall\n  dusty\nCrypt, flooded\nWell",
    ],
)
def test_titles_with_no_numbers_are_numbered(text):
    assert [room[:2] for room in rooms(text)] == [("1", "Hall"), ("2", "Crypt, flooded"), ("3", "Well")]


def test_headings_outrank_lists_and_sub_headings_are_notes():
    text = "Rumours:\n1. Gold\n2. Ghosts\n## 1. Hall\n"
    text += "### 1. Shelf\n1. Sleep\n2. Light\n3. Web\n## 5. Crypt\n## 3 Ghouls"
    level = read_text(text).as_one()
    assert plain(level.notes).startswith("Rumours:\n1. Gold\n2. Ghosts")
    assert [room.key for room in level.rooms] == ["1", "5"]
    assert plain(level.rooms[0].notes) == "1. Shelf\n1. Sleep\n2. Light\n3. Web"


@pytest.mark.parametrize(
    "inner",
    [
        "  1. Sleep\n  2. Light",
        "1) Sleep\n2) Light\n3) Web",
        "1. Sleep\n2. Light\n3. Web\n4. Fly",
        "6 Orcs\n3 rats",
    ],
)
def test_a_list_inside_a_plain_room_is_its_notes(inner):
    assert rooms(f"1. Hall\n2. Library\n{inner}\n3. Well") == [
        ("1", "Hall", ""),
        ("2", "Library", re.sub("(?m)^ +", "", inner)),
        ("3", "Well", ""),
    ]


def test_a_number_at_the_start_of_a_wrapped_line_is_no_room():
    text = (
        "1. Hall\nThe guards here will run for help to the barracks in room\n9. They take a turn.\n2. Crypt"
    )
    assert keys(text) == ["1", "2"]


def test_marks_are_kept_and_a_quotation_is_seen_at_once():
    text = "## 1. Hall\n> A **cold _wet_ wind**, 2 * 3, snake_case_word.\n---\nSee [the map](map.png) \\*"
    [room] = read_text(text).as_one().rooms
    assert markdown(room.seen) == r"A **cold** ***wet*** **wind**, 2 \* 3, snake\_case\_word."
    assert room.notes == "See the map *"


def test_numbered_chapters_are_not_rooms():
    assert keys("## 1. Background\n## 2. The key\n### Room 1\n### Room 2\n### Room 3") == ["1", "2", "3"]


def test_text_copied_from_a_chat_or_a_terminal():
    assert rooms("```text\n1. \x1b[32mHall\x1b[0m\n```\n") == [("1", "Hall", "")]
    assert rooms("```csv\nkey,title\n1,Hall\n```") == [("1", "Hall", "")]


def test_rooms_out_of_order_are_one_level():
    assert keys("3. Well\n1. Hall\n2. Crypt\n10. Pit\n7. Cell") == ["3", "1", "2", "10", "7"]


@pytest.mark.parametrize("between", ["", "Level 2\n", "\nLEVEL TWO: The Deeps\n"])
def test_numbering_that_starts_again(between):
    text = f"1. Hall\n2. Crypt\n{between}1. Stair\n2. Lake\n3. Isle"
    source = read_text(text)
    assert [[room.key for room in level.rooms] for level in source.levels] == [["1", "2"], ["1", "2", "3"]]
    one = source.as_one()
    assert [room.key for room in one.rooms] == ["1", "2", "B1", "B2", "B3"]
    [warning] = one.warnings
    assert f"line {text.splitlines().index('1. Stair') + 1}." in warning


def test_one_repeated_key_is_a_slip_and_not_a_new_level():
    source = read_text("1. Hall\n2. Crypt\n3. Well\n2. Pit\n4. Cell")
    assert [room.key for room in source.levels[0].rooms] == ["1", "2", "3", "2a", "4"]
    assert "line 4" in source.as_one().warnings[0]


def test_a_title_that_begins_with_a_number_is_no_room():
    level = read_text("# 5 Room Dungeon\n1. Gate\n2. Riddle").as_one()
    assert (level.dungeon, [room.key for room in level.rooms]) == ("5 Room Dungeon", ["1", "2"])


def test_a_markdown_table_and_cells_copied_from_a_spreadsheet():
    expected = [("1", "Hall", "Dusty"), ("2", "Crypt", "")]
    assert (
        rooms("# Barrow\n\n| Key | Title | Notes |\n|---|:--|---|\n| 1 | Hall | Dusty |\n| 2 | Crypt | |")
        == expected
    )
    assert rooms("Title\tKey\tNotes\nHall\t1\tDusty\nCrypt\t2\t") == expected
    assert rooms("1\tHall\tDusty\n2\tCrypt") == expected
    assert rooms("1,Hall,Dusty\n2,Crypt,") == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    path = tmp_path / "Rooms.TXT"
    path.write_bytes(f"1. Café of the dead{line_end}The baron’s crêpes.{line_end}2. Crypt".encode(encoding))
    first, _ = read_source(path).as_one().rooms
    assert (first.title, first.notes) == ("Café of the dead", "The baron’s crêpes.")


@pytest.mark.parametrize("seed", range(60))
def test_any_list_keeps_its_rooms_and_every_word(seed):
    dice = Random(seed)
    style = dice.choice([style for style in STYLES if "room" not in style.lower() and "AREA" not in style])

    def some(count):
        return " ".join(
            "".join(dice.choices("bcdfgéžл", k=dice.randint(3, 8))) for _ in range(count)
        ).capitalize()

    numbers = [str(number) for number in range(1, dice.randint(3, 30))]
    bodies = [
        "",
        f"{some(9)}.",
        f"- {some(3)}\n- {some(2)}",
        f"    1. {some(2)}\n    2. {some(2)}",
        f"\n{some(20)}.\n",
    ]
    text = "\n".join(
        [f"{some(12)}.\n", *[f"{style.format(key, some(2))}\n{dice.choice(bodies)}" for key in numbers]]
    )
    level = read_text(text).as_one()
    assert [room.key for room in level.rooms] == numbers
    assert words_kept(level) == words(text)


@pytest.mark.parametrize("seed", range(200))
def test_any_jumble_is_read_with_distinct_keys_or_refused(seed):
    dice = Random(seed)
    bits = [
        "1.",
        "2)",
        "## 3",
        "**",
        "```",
        "---",
        "\n",
        "\n",
        "\n\n",
        " ",
        "Hall ",
        "4a",
        "|",
        "key,title",
        '"',
        "\t",
        "- ",
        "#",
    ]
    try:
        level = read_text("".join(dice.choices(bits, k=dice.randint(1, 40)))).as_one()
    except Refusal:
        return
    assert len({room.key.casefold() for room in level.rooms if room.key}) == len(level.rooms) > 0


def test_real_room_keys(samples):
    expected = json.loads((samples / "expected.json").read_text())["files"]
    for path in (samples / "room_keys").iterdir():
        source = read_source(path)
        found = [room.key for level in source.levels for room in level.rooms]
        assert found == expected[f"room_keys/{path.name}"]["keys"]
        # A link's address and a web site's settings are no words of the key.
        text = re.sub(r"(?s)\A---.*?---|\]\(\S*\)", "", path.read_text(encoding="utf-8"))
        dropped = words(text) - words_kept(source.as_one())
        assert set(dropped) <= {"Room"}, path.name


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("A. Hall", "B. Crypt", "A B"),
        ("a) Hall", "b) Crypt", "a b"),
        ("## A: Hall", "## B: Crypt", "A B"),
        ("**Room Z - Hall**", "**Room AA - Crypt**", "Z AA"),
        ("III. Hall", "IV. Crypt", "3 4"),
        ("Room One: Hall", "Room Two: Crypt", "1 2"),
        ("Raum 7: Hall", "Raum 8: Crypt", "7 8"),
        ("Hall (7)", "Crypt (8)", "7 8"),
        ("### Hall (Area 7)", "### Crypt (Area 8)", "7 8"),
        ("7. Hall", "Rooms 8 to 10: Crypt", "7 8-10"),
        ("- [ ] 7. Hall", "- [x] 8. Crypt", "7 8"),
        ("== 7. Hall ==", "== 8. Crypt ==", "7 8"),
        ("[b]7. Hall[/b]", "[b]8. Crypt[/b]", "7 8"),
        ("<h2>7. Hall</h2>", "<h2>8. Crypt</h2>", "7 8"),
        ("## [[7. Hall]]", "## [[8. Crypt]]", "7 8"),
        ("7\\. Hall", "8\\. Crypt", "7 8"),
        ("7 = Hall", "8 -> Crypt", "7 8"),
        ("§7 Hall", "§8 Crypt", "7 8"),
        ("Hall", "Crypt", "1 2"),
    ],
)
def test_rarer_ways_to_key_a_room(first, second, expected):
    one, two = expected.split()
    assert rooms(f"{first}\nDust.\n{second}\nBones.") == [(one, "Hall", "Dust."), (two, "Crypt", "Bones.")]


@pytest.mark.parametrize(
    "text", ["1. Hall 2. Crypt 3. Well", "1. Hall\n1. Crypt\n1. Well", "> 1. Hall\n> 2. Crypt\n> 3. Well"]
)
def test_lists_that_were_mangled_on_the_way(text):
    assert rooms(text) == [("1", "Hall", ""), ("2", "Crypt", ""), ("3", "Well", "")]


def test_several_keys_share_an_entry():
    assert keys("1, 2. Cells\n3. Hall\n4, 5 and 6. Stores\n7. Well") == ["1, 2", "3", "4, 5 and 6", "7"]


def test_letters_under_a_numbered_room_and_a_stat_block_are_notes():
    assert keys("1. Hall\nA. Alcove\nB. Niche\n2. Crypt") == ["1", "2"]
    assert rooms("A. Hall\nAC: 5\nHD: 2\nB. Crypt")[0] == ("A", "Hall", "AC: 5\nHD: 2")


def test_a_table_to_roll_on_is_not_a_level():
    [level] = read_text("Wanderers (d3)\n1. Rats\n2. Bats\n3. Orcs\n\n1. Hall\n2. Crypt").levels
    assert [room.title for room in level.rooms] == ["Hall", "Crypt"]
    assert plain(level.notes).endswith("3. Orcs")
    assert keys("Stocked with a d3\n1. Hall\n2. Crypt\n3. Well") == ["1", "2", "3"]


def test_keys_are_found_under_a_header_that_is_not_known():
    assert rooms("Rm #\tName\n2a\tHall\n5-6\tCrypt") == [("2a", "Hall", ""), ("5-6", "Crypt", "")]
    assert rooms("Room,Description\nA,Dust\nB,Bones") == [("A", "", "Dust"), ("B", "", "Bones")]
    assert keys("Floor\tName\n3\tHall\n3\tCrypt") == ["1", "2"]


@pytest.mark.parametrize(
    "notes",
    [
        "Hit points\n4, 5, 2.",
        "Exits:\n2 -> north\n3 -> east",
        "Rooms 2 and 3: see below.",
        "A. Bed\nB. Box\nC. Rug\nD. Pot",
    ],
)
def test_notes_that_look_like_keys_stay_notes(notes):
    assert rooms(f"1. Hall\n{notes}\n2. Crypt\n3. Well") == [
        ("1", "Hall", notes),
        ("2", "Crypt", ""),
        ("3", "Well", ""),
    ]


@pytest.mark.parametrize("notes", ["A. Alcove\nB. Niche", "Day 1: quiet\nDay 2: orcs", "Rats (1)\nOrcs (2)"])
def test_headings_outrank_the_rarer_keys(notes):
    assert rooms(f"## Hall\n{notes}\n## Crypt") == [("1", "Hall", notes), ("2", "Crypt", "")]


def test_a_short_list_inside_a_lettered_room_is_its_notes():
    assert keys("## A. Hall\n1. Sleep\n2. Web\n## B. Crypt\n## C. Well") == ["A", "B", "C"]


def test_labelled_lines_describe_the_title_above_them():
    assert rooms("Hall\nExits: north\n\nCrypt\nExits: none") == [
        ("1", "Hall", "Exits: north"),
        ("2", "Crypt", "Exits: none"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Hall\n2. Keep\nWandering monsters\n1. Rats\n2. Orcs\n3. Bats", ["1", "2"]),
        ("1. Hall\n2. Post\nSee area\n12. It joins there.\n3. Well", ["1", "2", "3"]),
        ("1. Gate\n2. Hall\nAn empty room\n12. Well\nDeep\n3. Crypt", ["1", "2", "12", "3"]),
        ("Room 6\nA hall.\nRoom 7, 8 and 9 - Stores", ["6", "7, 8 and 9"]),
    ],
)
def test_numbers_that_are_rooms_and_numbers_that_are_not(text, expected):
    assert keys(text) == expected
    assert not words(text) - words_kept(read_text(text).as_one()) - words("Room Room")


def test_a_markdown_table_under_a_room_loses_its_rules():
    [(_, _, notes)] = rooms("### 2. Vestry\n| d4 | Find |\n|---|:-:|\n| 1 | Robe |")
    assert notes == "d4 | Find\n1 | Robe"
