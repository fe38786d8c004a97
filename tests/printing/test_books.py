"""Spreads, books, booklets and handouts, on every paper, read back."""

import re
from functools import cache
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from delvebook.campaign.campaign import read_campaign
from delvebook.characters.character import Character
from delvebook.characters.magic import MagicItem
from delvebook.core.errors import Refusal
from delvebook.core.marked_text import plain
from delvebook.core.records import Change, Picture, Records, part_id
from delvebook.dungeon.details import Rumour
from delvebook.dungeon.dungeon import COVER, Dungeon
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.monster import Group
from delvebook.dungeon.trove import Find, Trove
from delvebook.exports.offers import offers
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.printouts import KINDS, KeyOptions, Kind, Printout, file_name_of
from delvebook.stocking.merge import generated_plan
from delvebook_printables.pdf import write_pdf
from tests.support.batch import batch, refusal
from tests.support.pdfs import ALL_PAPERS, ReadPdf, distinct_words, printed
from tests.support.places import Place
from tests.support.records import BOOK, bare_level, stocked_level


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A campaign file with a small generated dungeon and a character."""
    path = tmp_path_factory.mktemp("books") / "made.delve"
    assert batch("dungeon", "--levels", 2, "--rooms", 6, "--depth", 6, "--seed", 4, "--into", path).code == 0
    assert batch("character", "--class", "Cleric", "--level", 4, "--seed", 1, "--into", path).code == 0
    return path


def read(kind, records, subject_id, **options):
    return ReadPdf(written(layout_of(Printout(kind, subject_id, **options), records, BOOK))[0])


@cache
def titled(rooms):
    level, *stocked = stocked_level(rooms, depth=1)
    named = [
        replace(room, title=title) for room, title in zip(stocked, distinct_words(rooms, "Hall"), strict=True)
    ]
    return [level, *named, generated_plan(level, named, 1)]


@pytest.mark.parametrize("paper", ALL_PAPERS)
def test_every_printout_keeps_to_every_paper_and_loses_no_word_of_a_room(made, paper):
    records = read_campaign(made)
    level, person = records.all(Level)[0], records.all(Character)[0]
    offered = {
        offer.kind: offer
        for subject in (person, level)
        for _, group in offers(subject.id, records)[::-1]
        for offer in group
    }
    assert offered.keys() >= {Kind.BOOK, Kind.SPREAD, Kind.RUMOURS, Kind.FILLABLE, Kind.SCREEN}
    words = [
        word
        for room in records.all(Room, level.id)
        for word in re.findall(r"\w+", plain(f"{room.title} {room.description}"))
    ]
    for kind, offer in offered.items():
        if kind is Kind.CAMPAIGN or (kind is Kind.ONE_PAGE and paper in ("a5", "half-letter")):
            continue
        pdf = read(kind, records, offer.subject_id, paper=paper).check(paper)
        if kind in (Kind.KEY, Kind.SPREAD, Kind.ONE_PAGE, Kind.BOOK):
            assert pdf.lacks(words) == [], kind


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_thirty_rooms_are_one_spread_with_the_map_and_tables_at_the_left(paper):
    level, *rooms, _ = records = titled(30)
    pdf = printed(Kind.SPREAD, *records, paper=paper).check(paper)
    left, right = pdf.texts
    assert {key for key, page in pdf.links(0) if page == 1} == {room.key for room in rooms}
    assert all(monster.name[:4] in left for monster in level.table)
    assert all(room.title in right and room.title not in left for room in rooms)


@pytest.mark.parametrize("seed", [9, 12])
def test_a_tall_map_gives_way_so_that_tables_and_factions_stay_beside_it(seed):
    place = Place(seed, site="crypt", rooms=20)
    layout = layout_of(Printout(Kind.SPREAD, place.levels[0].id), place.records, BOOK)
    left, right = ReadPdf(write_pdf(layout).data).check().texts
    assert ("Wants" in left, "Wants" in right, "continued" in right) == (True, False, False)


def test_a_larger_level_has_a_spread_for_each_area_with_its_part_of_the_map():
    _, *rooms, _ = records = titled(70)
    pdf = printed(Kind.SPREAD, *records).check()
    assert len(pdf.pages) == 6
    assert [pdf.text.count(room.title) for room in rooms] == [1] * 70
    for left in (0, 2, 4):
        here = {room.key for room in rooms if room.title in pdf.texts[left + 1]}
        on_map = {key for key, _ in pdf.links(left)}
        assert here <= on_map
        assert len(on_map) < 60
        assert "Wandering monsters" in pdf.texts[left]


def test_a_room_too_long_for_any_spread_runs_on():
    level, room = bare_level(1)
    words = distinct_words(3_500, "n")
    pdf = printed(Kind.SPREAD, level, replace(room, seen=" ".join(words))).check()
    assert (pdf.lacks(words), len(pdf.pages) % 2) == ([], 0)


def test_a_one_page_dungeon_that_does_not_fit_says_what_to_cut():
    level, *rooms = bare_level(12)
    rooms[6] = replace(rooms[6], seen="Long. " * 3_000)
    with pytest.raises(Refusal, match=r"by about \d+ lines. Shorten its longest rooms \(7, .*spread"):
        printed(Kind.ONE_PAGE, level, *rooms)


@pytest.mark.parametrize("paper", ["letter", "a5"])
def test_the_book_opens_with_its_dungeon_and_each_map_faces_its_key(made, paper):
    records = read_campaign(made)
    [dungeon] = records.all(Dungeon)
    Image.new("RGB", (40, 30), "grey").save(png := BytesIO(), "PNG")
    records.apply(
        Change("", [Picture(id=part_id(dungeon.id, COVER), data=png.getvalue(), width=40, height=30)])
    )
    pdf = read(Kind.BOOK, records, dungeon.id, paper=paper, author="Zośka Łęcka")
    assert ("by Zośka Łęcka" in pdf.texts[0], len(pdf.pages[0].images)) == (True, 1)
    maps = [number for number, text in enumerate(pdf.texts, 1) if "One square is" in text]
    assert [number % 2 for number in maps] == [0, 0]
    for number, level in zip(maps, records.all(Level), strict=True):
        assert f"{level.name} Level {level.depth}" in pdf.texts[number]
    opening = " ".join(pdf.texts[: maps[0] - 1])
    assert re.search(
        r"How the levels join.* Level 6, \w+ room \d+ Stairs down Level 7, \w+ room \d+", opening
    )
    assert all(
        each in opening for each in (dungeon.origin, "Rumours", *(each.name for each in dungeon.factions))
    )


def test_a_long_key_repeats_a_small_map_of_the_rooms_on_each_later_page():
    _, *rooms, _ = records = titled(60)
    pdf = printed(Kind.KEY, *records, key=KeyOptions(exits=False)).check()
    later = [number for number, text in enumerate(pdf.texts) if " Rooms " in text][1:]
    shown = [{key for key, _ in pdf.links(number)} for number in later]
    assert len([keys for keys in shown if len(keys) > 5]) >= 1
    for number, keys in zip(later, shown, strict=True):
        assert keys <= {room.key for room in rooms if room.title in pdf.texts[number]}


def test_exits_and_pencil_lines_can_be_switched_off():
    full, bare = (printed(Kind.KEY, *titled(8), key=key) for key in (KeyOptions(), KeyOptions(False, False)))
    assert (" ft" in full.texts[1], " ft" in bare.texts[1]) == (True, False)
    faint = [
        [
            line
            for line in pdf.pages[1].lines
            if line["stroking_color"] in (0.55, (0.55,)) and line["linewidth"] == 0.4
        ]
        for pdf in (full, bare)
    ]
    assert (bool(faint[0]), faint[1]) == (True, [])


def test_a_mention_of_a_room_is_a_link():
    level, first, *others = bare_level(3)
    assert printed(Kind.KEY, level, replace(first, notes="It opens Room 3."), *others).links(0) == [
        ("Room 3", 0)
    ]


@pytest.mark.parametrize(("paper", "half"), [("letter", "half-letter"), ("a4", "a5")])
def test_a_booklet_is_the_small_pages_in_folding_order(paper, half):
    level, *rooms = bare_level(1)
    room = replace(rooms[0], seen=" ".join(words := distinct_words(3_800, "n")))
    small = printed(Kind.KEY, level, room, paper=half).check(half)
    pdf = printed(Kind.KEY, level, room, paper=paper, booklet=True).check(ALL_PAPERS[paper][::-1])
    assert 4 < len(small.pages) <= 8
    own = [set(text.split()) & set(words) for text in small.texts] + [set()] * 3
    halves = [
        {word["text"] for word in page.extract_words() if (word["x0"] > page.width / 2) == right} & set(words)
        for page in pdf.pages
        for right in (False, True)
    ]
    assert halves == [own[number - 1] for number in (8, 1, 2, 7, 6, 3, 4, 5)]


def test_an_item_card_shows_its_look_and_nothing_else():
    def cards(*truths):
        level, *rooms = bare_level(2)
        items = [
            replace(truth, apparent=look)
            for truth, look in zip(truths, ("a bone wand", "a cloudy potion"), strict=True)
        ]
        return printed(
            Kind.ITEM_CARDS,
            level,
            *[
                replace(room, trove=Trove(depth=1, magic=(Find("misc", (item,)),)))
                for room, item in zip(rooms, items, strict=True)
            ],
        )

    one = cards(MagicItem(name="Wand of Fear", charges=9), MagicItem(name="Poison", cursed=True)).check()
    assert one.lacks(["bone", "wand", "cloudy", "potion"]) == []
    assert (
        one.data
        == cards(MagicItem(name="Wand of Cold", effect="Frost."), MagicItem(name="Healing", xp=9)).data
    )


def test_rumour_slips_do_not_say_which_are_true():
    def slips(*rumours):
        return printed(Kind.RUMOURS, Dungeon(id="barrow", name="The Barrow", rumours=rumours))

    well, king = (
        Rumour(text="The well is deep.", true=True),
        Rumour(text="The king lives.", true=False, truth="He is dust."),
    )
    assert slips(well, king).check().lacks(["well", "deep", "king", "lives"]) == []
    assert slips(well, king).data == slips(replace(king, true=True, truth=""), replace(well, true=False)).data


def test_each_levels_file_has_a_name_of_its_own():
    levels = [
        replace(bare_level(0, level_id=name)[0], depth=depth)
        for name, depth in zip("abc", (1, 2, 2), strict=True)
    ]
    for kind in (Kind.KEY, Kind.PLAYERS_MAP, Kind.ITEM_CARDS):
        names = {file_name_of(Printout(kind, level.id), Records.of(*levels)) for level in levels}
        assert len(names) == 3
        assert all(("Crypt" in name) != KINDS[kind].for_players for name in names)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--printout", "Spread"], "Wandering monsters"),
        (["--printout", "book", "--author", "Ann"], "by Ann"),
        (["--printout", "fillable"], "Gear gained"),
        (["--printout", "cards"], "Fronts"),
        (["--printout", "map"], "One square is"),
        (["--printout", "screen"], "Solstice"),
    ],
)
def test_the_command_line_names_its_printout(made, tmp_path, arguments, words):
    assert batch("export", made, "-o", tmp_path / "out.pdf", "--paper", "A5", *arguments).code == 0
    pdf = ReadPdf((tmp_path / "out.pdf").read_bytes())
    assert (words in pdf.text, round(pdf.pages[0].width)) == (True, 420)


def test_a_printout_that_cannot_be_made_is_refused_with_the_reason(tmp_path):
    out = ["-o", tmp_path / "out.pdf"]
    assert "Did you mean spread" in refusal("stock", "--rooms", 2, "--printout", "spred", *out)
    assert "no character" in refusal("stock", "--rooms", 2, "--printout", "cards", *out)
    assert "no level" in refusal("character", "--printout", "key", *out)
    assert "Letter or A4" in refusal("character", "--booklet", "--paper", "a5", *out)
    assert "cannot be folded" in refusal("character", "--booklet", "--printout", "cards", *out)
    assert "-o FILE.pdf" in refusal("character", "--booklet")
    assert "secrets" in refusal("stock", "--rooms", 2, "--map", "--players", "--printout", "key", *out)
    assert not (tmp_path / "out.pdf").exists()


def test_a_full_level_points_to_its_table_for_figures_sooner_than_be_divided():
    level, *rooms, plan = titled(30)
    orcs = Group(level.table[0], (5, 3), doing="playing at dice")

    def pages(words):
        full = [replace(room, seen=" ".join(["Dust."] * words), monsters=(orcs,)) for room in rooms]
        pdf = printed(Kind.SPREAD, level, *full, plan).check()
        text = " ".join(pdf.text.split())
        assert text.count("dice.") == 30
        return len(pdf.pages), "See the table" in text

    assert list(dict.fromkeys(map(pages, (10, 70, 80, 90, 130)))) == [(2, False), (2, True), (4, False)]
