import re
from datetime import date

import pytest
from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.core.errors import Refusal
from delvebook.core.records import Records, part_id
from delvebook.dungeon.level import Mode, Recurring
from delvebook.dungeon.monster import Coins, Group, Monster
from delvebook.dungeon.trove import Find, Protection, Trove, Valuable
from delvebook.exports.pdf import layout_of
from delvebook.exports.printouts import KeyOptions, Kind, Printout
from delvebook.stocking.merge import generated_plan
from delvebook.systems import SYSTEMS
from delvebook.views.exits import room_exits
from delvebook_printables.content import Document, MapPage, Masthead
from delvebook_printables.drawing import Circle, Drawing, Label, MapDrawing
from delvebook_printables.layout import lay_out
from delvebook_printables.paper import PAPERS
from delvebook_printables.pdf import write_pdf
from tests.support.pdfs import PAPER_SIZES, ReadPdf, distinct_words, pdf_of, printed
from tests.support.records import BOOK, bare_level, stocked_level

ORC = Monster(name="Orc", hd="1", ac="6", move="9", number="2d4", coins="1d6 sp", notes="spears")
WAND = MagicItem(name="Wand of Fear", apparent="a bone wand", effect="Foes flee.", charges=29)


def mapped(rooms, **options):
    level, *stocked = stocked_level(rooms, **options)
    return [level, *stocked, generated_plan(level, stocked, 1)]


def guard_post():
    level, room = bare_level(1)
    trove = Trove(
        depth=1, coins=Coins(700, 300), gems=(Valuable("garnet", 100),), magic=(Find("wand", (WAND,)),)
    )
    room = replace(
        room,
        title="Guard post",
        seen="Stale smoke.",
        notes="The west wall is hollow.",
        monsters=(Group(ORC, (4, 6), Coins(sp=9)),),
        trove=trove,
        protection=Protection("trapped", "A needle in the lock.", typed=True),
    )
    return replace(level, table=(ORC,)), room


def test_a_room_reads_in_the_order_that_it_is_used():
    [text] = printed(Kind.KEY, *guard_post()).check().texts
    expected = [
        "1 Guard post Stale smoke.",
        "The west wall is hollow.",
        "2 Orcs: HD 1, AC 6, move 9, FC 1, damage 1d6",
        "hp 4 6",
        "Spears. Carrying 9 sp. 200 XP.",
        "Treasure, trapped: A needle in the lock.",
        "700 sp, 300 gp",
        "garnet (100 gp)",
        "Wand of Fear: Foes flee. 29 charges.",
        "Worth 470 gp, 50 lb",
        "Taken",
        "Wandering monsters",
        "Level totals",
        "Reaction",
    ]
    assert re.search(".*".join(map(re.escape, expected)), text)


def test_each_hit_point_has_a_tick_box_and_so_has_the_trove():
    [page] = printed(Kind.KEY, *guard_post()).pages
    assert sum(round(box["width"] / box["height"]) for box in page.rects) == 4 + 6 + 1


def test_a_recurring_encounter_is_marked_with_its_chance():
    level, room = bare_level(1)
    recurring = Recurring(source="The well", monsters=(ORC,), chance=2, cumulative=True)
    text = printed(Kind.KEY, level, replace(room, mode=Mode.RECURRING, recurring=recurring)).check().text
    assert "Recurring encounter: 2 in 6 each turn, cumulative. The well. 2d4 Orcs" in text


def test_an_empty_room_takes_one_line_with_room_to_write():
    pdf = printed(Kind.KEY, *bare_level(40)).check()
    (_, left, first), (_, _, second) = pdf.places("13")[0], pdf.places("14")[0]
    assert 0 < second - first < 24
    assert any(
        first < line["top"] < second and line["x0"] > left and line["width"] > 200
        for line in pdf.pages[0].lines
    )


@pytest.mark.parametrize("paper", PAPER_SIZES)
def test_rooms_are_whole_in_order_and_named_in_the_running_head(paper):
    level, *rooms = stocked_level(45, depth=4)
    starts, ends = distinct_words(45, "Start"), distinct_words(45, "End")
    rooms = [
        replace(room, title=start, notes=end) for room, start, end in zip(rooms, starts, ends, strict=True)
    ]
    pdf = printed(Kind.KEY, level, *reversed(rooms), paper=paper).check(paper)
    columns = {
        word["text"]: (number, word["x0"] > page.width / 2)
        for number, page in enumerate(pdf.pages)
        for word in page.extract_words()
    }
    assert (
        [columns[start] for start in starts]
        == [columns[end] for end in ends]
        == sorted(columns[end] for end in ends)
    )
    for number, text in enumerate(pdf.texts):
        keys = [room.key for room in rooms if room.title in text]
        assert text.startswith(
            "The Barrow · Level 4: Crypt" + (f" Rooms {keys[0]} to {keys[-1]}" if keys[1:] else "")
        )
        assert re.search(rf"\d{{4}} {number + 1}$", text)
    assert all(
        each in pdf.texts[-1]
        for each in ("Wandering monsters", "Reaction", "Level totals", *(row.name for row in level.table))
    )
    assert [title for _, title in pdf.outline() if title[0].isdigit()] == [
        f"{room.key}. {room.title}" for room in rooms
    ]


def test_a_2000_word_room_runs_on_and_says_so():
    level, first, second = bare_level(2)
    words = distinct_words(2_000, "n")
    pdf = printed(
        Kind.KEY, level, replace(first, seen=" ".join(words)), replace(second, title="Last")
    ).check()
    assert pdf.lacks([*words, "Last"]) == []
    assert "1 continued" in pdf.texts[1]


@pytest.mark.parametrize(("rooms", "depth"), [(1, 1), (1, 100), (25, 100)])
def test_extreme_levels_leave_no_holes(rooms, depth):
    text = printed(Kind.KEY, *stocked_level(rooms, depth)).check().text
    assert not re.search(r"\b(None|nan)\b|[{}]", text)


def test_a_level_with_no_rooms_still_prints():
    assert "Crypt" in printed(Kind.KEY, *bare_level(0)).check().text


def test_the_dice_are_listed_only_when_asked_for():
    level, room = stocked_level(1)
    roll = next(iter(room.rolls.values()))[0]
    logged = f"{roll.label}, {roll.dice}: {roll.total}"
    assert logged not in printed(Kind.KEY, level, room).text
    assert logged in printed(Kind.KEY, level, room, key=KeyOptions(dice=True)).check().text


def test_exits_and_map_numbers_link_to_their_rooms():
    level, *rooms, plan = mapped(16)
    rooms = [
        replace(room, title=title) for room, title in zip(rooms, distinct_words(16, "Hall"), strict=True)
    ]
    pdf = printed(Kind.KEY, level, *rooms, plan).check()
    pages = {
        room.key: next(number for number, text in enumerate(pdf.texts) if room.title in text)
        for room in rooms
    }
    assert dict(pdf.links(0)) == pages
    from_exits = [link for number in range(1, len(pdf.pages)) for link in pdf.links(number)]
    records = Records.of(level, *rooms, plan)
    ways = [room_exits(room, records) for room in rooms]
    assert {key for key, _ in from_exits} >= {
        key for each in ways for way in each.exits for key, linked in way.parts if linked
    }
    assert all(pages[key] == page for key, page in from_exits)


def test_a_large_map_is_tiled_with_every_number_readable():
    spots = [(x, y) for x in range(2, 150, 7) for y in range(2, 160, 9)]
    names = distinct_words(len(spots), "")
    labels = [Label(x, y, name, 1) for (x, y), name in zip(spots, names, strict=True)]
    rings = [Circle(x, y, 2) for x, y in spots]
    plate = MapPage("The Barrow", Masthead("Crypt"), MapDrawing(Drawing(150, 160, (*rings, *labels))))
    pdf = ReadPdf(
        write_pdf(lay_out(Document("Crypt", (plate,), date.today()), PAPERS["letter"])).data
    ).check()
    # At 7 points to the unit it is 1,050 by 1,120 points, which takes three pages by two.
    assert len(pdf.pages) == 6
    assert "row 1 of 2, column 1 of 3" in pdf.texts[0]
    assert pdf.lacks(names) == []
    for page, text in zip(pdf.pages, pdf.texts, strict=True):
        assert len(set(text.split()) & set(names)) <= len(page.curves) < len(rings) / 2


def test_the_players_map_has_no_numbers_or_secrets():
    records = mapped(7, name="Lair of the Doppelganger")
    assert "Monsters" in printed(Kind.REFEREES_MAP, *records).check().text
    [text] = printed(Kind.PLAYERS_MAP, *records, paper="a4").check("a4").texts
    assert not re.search(r"Doppelganger|Monsters|Treasure|Secret|\b[67]\b(?! [A-Z]\w+ \d{4})", text)


@pytest.mark.parametrize("paper", PAPER_SIZES)
def test_a_small_level_goes_on_one_page_with_its_map_and_table(paper):
    level, *rooms, plan = mapped(15)
    pdf = printed(Kind.ONE_PAGE, level, *rooms, plan, paper=paper).check(paper)
    [text] = pdf.texts
    assert all(f"{room.key}. {room.description}" in text for room in rooms)
    assert all(", ".join(map(str, group.hp)) in text for room in rooms for group in room.monsters)
    assert {key for key, _ in pdf.links(0)} == {room.key for room in rooms}
    assert "Wandering monsters" in text


@pytest.mark.parametrize("rooms", [70, 300])
def test_a_large_level_is_refused_one_page_rather_than_cut(rooms):
    level, *stocked = stocked_level(rooms)
    with pytest.raises(Refusal, match="too large for one page"):
        layout_of(Printout(Kind.ONE_PAGE, level.id), Records.of(level, *stocked), BOOK)


@pytest.mark.parametrize("paper", PAPER_SIZES)
def test_the_book_has_a_title_true_contents_each_level_and_appendices(paper):
    deep, shallow = mapped(6, depth=2, name="Sump"), guard_post()
    elsewhere = replace(bare_level(0, level_id="other")[0], dungeon_id="The Tower", name="Belfry")
    pdf = printed(Kind.BOOK, *deep, *shallow, elsewhere, paper=paper).check(paper)
    assert pdf.texts[0].startswith("The Barrow A dungeon of 2 levels and 7 rooms")
    assert "Belfry" not in pdf.text
    chapters = ["Level 1: Crypt", "Level 2: Sump", "Appendix A: Monsters", "Appendix B: Magic items"]
    assert [title for level, title in pdf.outline() if level == 1] == ["Contents", *chapters]
    for title, there in zip(
        chapters,
        ("Guard post", "One square is", "Monsters Appendix A", "Magic items Appendix B"),
        strict=True,
    ):
        page = int(re.search(rf"{title} (\d+)", pdf.texts[1])[1])
        assert there in pdf.texts[page - 1]
        assert re.search(rf" {page}( \d+ \w+ \d{{4}})?$", pdf.texts[page - 1])
    appendices = pdf.text[pdf.text.index("Monsters Appendix A") :]
    assert "Orc HD 1, AC 6, move 9, FC 1, damage 1d6 Spears Level 1: Crypt, room 1, wandering" in appendices
    assert "Wand of Fear Foes flee. Level 1: Crypt, room 1" in appendices


def test_nothing_to_print_is_refused():
    with pytest.raises(Refusal, match="nothing to print"):
        pdf_of()


def test_any_key_name_or_note_that_a_referee_types_stays_on_the_page():
    level, *rooms = stocked_level(4)
    long_name = " ".join(distinct_words(60, "Name"))
    level = replace(level, name=long_name, dungeon_id=long_name)
    keys = ["16-17", "Б(2)", "K" * 150, "王"]
    rooms = [
        replace(room, id=part_id(level.id, key), key=key, title=long_name[:200])
        for room, key in zip(rooms, keys, strict=True)
    ]
    pdf = printed(Kind.BOOK, level, *rooms, generated_plan(level, rooms, 1)).check()
    assert all(key in pdf.text.replace(" ", "") for key in keys)
    assert long_name in pdf.texts[0]


@pytest.mark.parametrize("paper", PAPER_SIZES)
def test_the_aids_to_play_keep_to_their_pages(paper):
    for system in SYSTEMS:
        assert len(printed(Kind.SCREEN, subject=system, paper=paper).check(paper).pages) <= 2
        assert len(printed(Kind.TURN_TRACKER, subject=system, paper=paper).check(paper).pages) == 1
    assert len(printed(Kind.ENCOUNTERS, *stocked_level(1), paper=paper).check(paper).pages) == 1


@pytest.mark.parametrize("kind", [Kind.KEY, Kind.ONE_PAGE])
def test_our_own_dressing_is_owned_up_to_only_where_it_is_printed(kind):
    level, room = guard_post()
    for seen, features in (("Stale smoke.", ""), ("", "Cobwebs.")):
        text = " ".join(printed(kind, level, replace(room, seen=seen, features=features)).check().texts)
        assert ("Delvebook's own" in text) == bool(features)


@pytest.mark.parametrize("kind", [Kind.KEY, Kind.ONE_PAGE])
def test_a_cleared_room_names_its_monsters_without_their_figures(kind):
    level, room = guard_post()
    text = " ".join(printed(kind, level, replace(room, cleared=True)).check().texts)
    assert ("Cleared of 2 Orcs." in text, "hp 4" in text, "700 sp" in text) == (True, False, True)
