"""Keys, tables and stat lines in the shapes that referees really write them."""

import io

import pytest
from reportlab.pdfgen.canvas import Canvas

from delvebook.campaign.house_rules import import_house_rules
from delvebook.core.errors import Refusal
from delvebook.core.marked_text import markdown, plain
from delvebook.core.rulebook import HouseRules
from delvebook.importers.monster_table import read_monster_table
from delvebook.importers.sources import doubt_about, read_source, read_text
from delvebook.stocking.monsters.written_table import own_table
from delvebook.stocking.written_contents import written_in
from tests.support.batch import batch_json
from tests.support.records import BOOK
from tests.support.stocking import a_level

LONG = "The walls are wet to the touch, and a cold draught comes from somewhere under the flagstones."


@pytest.fixture
def saved(tmp_path):
    def path_of(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return path_of


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"**The Mill**\n\n**Loft**\n{LONG}\n\n**Race**\n{LONG}\n\n**Store**\n{LONG}", "Loft Race Store"),
        (f"# Loft: {LONG}\n\n# Race: {LONG}", "Loft Race"),
        (
            f"**Flee while you can.**\n\n**Loft**\n1. {LONG}\n2. {LONG}\n\n**Race**\n- Wet\n\n"
            "**Store**\n- Dry\n\n"
            f"**Pit**\n- Deep\n\n**Weir**\n1. {LONG}\n2. {LONG}\n\n**Yard**\n- Mud\n\n**Sty**\n- Pigs\n\n"
            "**Well**\n- Rope\n\n**Barn**\n- Hay",
            "Loft Race Store Pit Weir Yard Sty Well Barn",
        ),
    ],
)
def test_rooms_without_numbers(text, titles):
    assert [room.title for room in read_text(text).as_one().rooms] == titles.split()


def test_a_short_first_sentence_is_no_title_where_other_rooms_have_none():
    rooms = (
        read_text(f"1. {LONG}\n2. Three ghouls are asleep in the cots. They snore.\n3. {LONG}").as_one().rooms
    )
    assert (rooms[1].title, rooms[1].notes) == ("", "Three ghouls are asleep in the cots. They snore.")


def test_chapters_do_not_take_the_place_of_the_file_s_title():
    text = "---\ntitle: The Mill\n---\n# Background\nOld.\n# The Village\nPoor.\n\n1. Loft\n2. Race"
    assert read_text(text).as_one().dungeon == "The Mill"


def test_a_list_of_monsters_and_traps_is_no_key():
    monsters = "".join(f"## {name}\nIt bites.\n\n{name}, HP: 9, AC: 12\n" for name in ("Eel", "Imp", "Asp"))
    with pytest.raises(Refusal, match="lists monsters"):
        read_text(f"# B7:\n# Stat Blocks\n{monsters}# Traps\n0: Gas\n1: Darts\n2: A pit\n3: A net")


def test_a_picture_leaves_no_word_behind():
    assert read_text("![Map](map.png)\n\n## 1. Loft\n## 2. Race").as_one().notes == ""


def test_a_row_takes_its_figures_from_a_stat_line_in_the_key(saved):
    key = (
        "## Wandering monsters\n1. Mud Imp (1d4)\n2. 2 orcs\n## 1. Loft\n3 Mud Imps (AC 7, HD 2)\n## 2. Race"
    )
    row = batch_json("stock", saved("key.md", key))["wandering"]["rows"][0]
    assert not row["event"]
    assert row["text"].startswith("1d4 Mud Imps: HD 2, AC 7")


def test_an_org_file_with_no_settings(saved):
    text = (
        "* The Mill\n:PROPERTIES:\n:ID: 7\n:END:\n** 1. Loft :dry:\n#+begin_quote\nDust.\n#+end_quote\n"
        "A *stuck* and /wet/ door to [[id:2][the race]].\n** 2. Race"
    )
    level = read_source(saved("key.org", text)).as_one()
    loft = level.rooms[0]
    assert (level.dungeon, len(level.rooms), loft.title, loft.seen) == ("The Mill", 2, "Loft", "Dust.")
    assert markdown(loft.notes) == "A **stuck** and *wet* door to the race."


def test_a_homebrewery_stat_block_stays_in_its_room():
    text = "{{toc\n- ### Loft\n}}\n### 1. Loft\n{{monster,frame\n## Imp\nSmall.\n}}\n30 gp.\n### 2. Race"
    level = read_text(text).as_one()
    assert (plain(level.rooms[0].notes), level.notes) == ("Imp\nSmall.\n30 gp.", "")


def test_one_room_s_paragraphs_are_warned_of():
    assert "each paragraph" in doubt_about(read_text(f"{LONG}\n\n{LONG}\n\n{LONG}"))


@pytest.mark.parametrize("frame", ["rectangle", "shading", "sides", "white", "whole room"])
def test_a_pdf_s_boxed_text_is_seen_at_once(saved, frame):
    canvas = Canvas(data := io.BytesIO())
    for top, title in ((600, "1. Loft"), (500, "2. Race")):
        if frame == "sides":
            canvas.lines([(x, top - 26, x, top - 8) for x in (66, 400)])
        else:
            canvas.setFillGray(1 if frame == "white" else 0.9)
            is_filled = frame in ("shading", "white")
            canvas.rect(66, top - 26, 334, 40 if frame == "whole room" else 18, not is_filled, is_filled)
        canvas.setFillGray(0)
        for line, words in enumerate((title, "Flour hangs in the air.", "A key is in the hopper.")):
            canvas.drawString(72, top - 20 * line, words)
    canvas.save()
    rooms = read_source(saved("key.pdf", data.getvalue())).as_one().rooms
    seen = "" if frame in ("white", "whole room") else "Flour hangs in the air."
    assert [plain(room.seen) for room in rooms] == [seen, seen]
    assert all("hopper" in room.notes for room in rooms)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1:Orc(2d4)\n2:Ghoul(1d3)", ["2d4 Orc", "1d3 Ghoul"]),
        (
            "1. Rat, Giant (1d2)\n2. Men, Bandit (1d3)\n3. Eel, Blind (2)",
            ["1d2 Giant Rat", "1d3 Bandit", "2 Blind Eel"],
        ),
        ("D4 Encounter\n\n1-3\n2 orcs\n\n4\n5 ghouls", ["2 Orc", "5 Ghoul"]),
        (
            "Wandering monsters (1 in 6, every 2 turns): 1-4 orcs (1d2), 5-6 ghouls (3).",
            ["1d2 Orc", "3 Ghoul"],
        ),
        ("1. d4 Eels - 6 HP, 12 STR\n2. Mill Cat - 4 HP, 2 Armor", ["d4 Eels", "1 Mill Cat"]),
        (
            "1. Orc patrol: 2 orcs\n2. 3 pale apes come in 1-6 rounds: AL N; AC 6; HD 3",
            ["2 Orc", "3 Pale ape"],
        ),
    ],
)
def test_rows_as_people_write_them(saved, text, rows):
    table = own_table(read_monster_table(saved("table.md", text)), a_level(), BOOK)
    assert [f"{row.number} {row.name}" for row in table.rows] == rows


def test_the_heading_after_a_table_is_no_note_on_its_last_row(saved):
    table = read_monster_table(saved("table.md", "1. 2 orcs\n2. 5 ghouls\n### Secrets\nThe miller lies."))
    assert [row.cells["notes"] for row in table.rows] == ["", ""]


def test_a_row_with_figures_keeps_its_other_words(saved):
    path = saved("table.md", "1. 2 Asps: AC 7, HD 1; poison, ML 9\n2. 3 Eels: AC 8, HD 1")
    asps, eels = own_table(read_monster_table(path), a_level(), BOOK).rows
    assert (asps.hd, eels.notes) == ("1", "")
    assert "poison, ML 9" in asps.notes


def test_a_house_rules_file_whose_version_is_no_number(saved):
    with pytest.raises(Refusal, match="its version is not a whole number"):
        import_house_rules(saved("a.delverules", '{"delvebook_house_rules": "1"}'), HouseRules())


def test_a_file_of_several_tables_says_which_was_read(saved):
    path = saved("table.md", "## Upper\n1. Orcs\n2. Kobolds\n## Lower\n1. Ogre\n2. Troll")
    assert (
        "2 tables, and the one that begins “Orcs”"
        in own_table(read_monster_table(path), a_level(), BOOK).warning
    )


@pytest.mark.parametrize(
    ("table", "notes"),
    [
        ("| d6 | Encounter |\n|-|-|\n| 1-4 | 2 orcs |\n| 5-6 | A ghoul |", "It is damp."),
        ("Check hourly.\n\n1. 2 orcs\n2. A ghoul", "It is damp.\nWandering monsters\nCheck hourly."),
    ],
)
def test_a_key_s_own_table_leaves_its_notes_when_it_becomes_the_level_s(saved, table, notes):
    path = saved("key.md", f"It is damp.\n\n## Wandering monsters\n{table}\n\n## 1. Loft\n## 2. Race")
    level = batch_json("stock", path)
    assert [row["name"] for row in level["wandering"]["rows"]] == ["Orc", "Ghoul"]
    assert level["notes"] == notes
    assert "2 orcs" in batch_json("stock", path, "--theme", "undead")["notes"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Trees walk. Ash Walker (AL:C, AC:6, HD:2+1, HP:9)", ["Ash Walker (HD 2+1, AC 6)"]),
        ("Its arms have 3hp and AC 3. It spits 2 Fire Mites (AC 8, HD 1)", ["2 Fire Mites (HD 1, AC 8)"]),
        ("A long war between Mud Imp (AC9/2HD) and moss.", ["Mud Imp (HD 2, AC 9)"]),
        ("There is a 1d6 chance that the Mud Imp (AC 9, HD 2) wakes.", ["Mud Imp (HD 2, AC 9)"]),
        ("Two goblins hide here.", ["2 Goblins (HD 1-1, AC 6)"]),
        ("A goblin hides here.", ["Goblin (HD 1-1, AC 6)"]),
        ("A goblin hide and 3 orc skulls hang here.", []),
        ("4 lizard men.", ["4 lizard men: not in the bestiary, so left as text"]),
        ("Mounted heads (a deer, an ogre and a troll).", []),
        ("1d6 Wandering Orcs: AC 6, HD 1", []),
    ],
)
def test_a_stat_line_within_prose(text, found):
    assert list(map(str, written_in(text, 1, BOOK))) == found


@pytest.mark.parametrize("title", ["Wandering (d4)", "Wandering:", "Wanderers d4", "Wandering monsters (d4)"])
def test_a_table_after_the_last_room_is_no_part_of_it(saved, title):
    rows = "1 - 2d4 giant rats\n2 - 1d4 kobolds\n3 - a ghoul\n4 - a draught"
    path = saved("key.txt", f"It is damp.\n\n1. Loft\nDry.\n\n2. Race\nWet.\n\n{title}\n{rows}")
    level = batch_json("stock", path)
    assert [row["name"] for row in level["wandering"]["rows"]][:3] == ["Giant Rat", "Kobold", "Ghoul"]
    assert [room["notes"] for room in level["rooms"]] == ["Dry.", "Wet."]
    assert level["notes"] == "It is damp."


def test_a_title_may_end_in_brackets(saved):
    rooms = batch_json("stock", saved("key.txt", f"1. Pantry (locked). {LONG}\n2. Race"))["rooms"]
    assert (rooms[0]["title"], rooms[0]["notes"]) == ("Pantry (locked)", LONG)
