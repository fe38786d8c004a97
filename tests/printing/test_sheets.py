from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from delvebook.characters.character import PORTRAIT
from delvebook.core.errors import Refusal
from delvebook.core.records import Picture, Records, part_id
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.core.rulebook.tables import table_names
from delvebook.exports.pdf import layout_of
from delvebook.exports.printouts import Kind, Printout
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.solstice.hero import Item, SpellName
from delvebook.systems.solstice.tables import BOOK_SAVES
from delvebook.systems.solstice.wares import Gear
from tests.support.pdfs import PAPER_SIZES, ReadPdf, distinct_words, pdf_of, printed
from tests.support.records import BOOK, character

SOLSTICE = rule_set("solstice")
LONG_NAME = "Maximiliana Wolfhilde Ermengarde Mountmorris-Wyndham of the Western Marches MMXX"


def with_hero(person, **changes):
    return SOLSTICE.with_hero(person, replace(SOLSTICE.hero(person), **changes))


def carrying(names, **order):
    items = tuple(Item(id=place, ware=Gear(name=name)) for place, name in enumerate(names, 1))
    return with_hero(character("Brokk", "solstice", **order), items=items)


def page_count(kind, *records, subject=None, **options):
    printout = Printout(kind, records[0].id if subject is None else subject, **options)
    return len(layout_of(printout, Records.of(*records), BOOK).pages)


def test_a_solstice_sheet_shows_the_numbers_of_the_worked_example():
    gear = ("Chain Mail", "Shield", "Sword")
    scores = (16, 12, 9, 15, 15, 8)
    brokk = character(
        "Brokk", "solstice", race="Dwarf", character_class="Fighting Man", abilities=scores, gear=gear
    )
    [text] = printed(Kind.SHEETS, brokk).check().texts
    for shown in (
        "Brokk",
        "Dwarf Fighting Man 1",
        "STR 16",
        "CHA 8",
        "AC 2",
        "Poison 14",
        "Wands 11",
        "Move 12",
        *gear,
    ):
        assert shown in text


@pytest.mark.parametrize("paper", PAPER_SIZES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_character_with_an_80_character_name_is_one_page(system, paper):
    assert len(LONG_NAME) == 80
    party = [character(LONG_NAME, system, seed) for seed in range(40)]
    assert {page_count(Kind.SHEETS, each, paper=paper) for each in party} == {1}
    assert {page_count(Kind.CARDS, each, paper=paper) for each in party} == {2}
    assert LONG_NAME in printed(Kind.SHEETS, party[0], paper=paper).check(paper).text


@pytest.mark.parametrize("race", ["Elf", "Faun"])
def test_the_fullest_new_sheets_are_one_page_even_with_a_portrait(race):
    Image.new("RGB", (60, 80), "grey").save(picture := BytesIO(), "PNG")
    for seed in range(12):
        hero = character(LONG_NAME, "solstice", seed, race=race)
        portrait = Picture(id=part_id(hero.id, PORTRAIT), data=picture.getvalue(), width=60, height=80)
        assert page_count(Kind.SHEETS, hero, portrait) == 1
    [page] = printed(Kind.SHEETS, hero, portrait).check().pages
    [image] = page.images
    assert image["height"] / image["width"] == pytest.approx(80 / 60)


@pytest.mark.parametrize("paper", PAPER_SIZES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_blank_sheets_and_ready_made_characters_are_one_page(system, paper):
    blank = printed(Kind.BLANK, subject=system, paper=paper).check(paper)
    assert len(blank.pages) == 1
    assert blank.text.startswith("Name")
    assert {page_count(Kind.REPLACEMENTS, subject=system, paper=paper, seed=seed) for seed in range(12)} == {
        1
    }
    ready = printed(Kind.REPLACEMENTS, subject=system, paper=paper).check(paper)
    assert len(ready.places("AC")) >= 4


@pytest.mark.parametrize("system", ["searchers", "gearing"])
def test_two_half_sheets_share_a_page(system):
    party = [character(name, system, seed) for seed, name in enumerate(["Odo", "Ysolde", "Piers"])]
    pdf = printed(Kind.SHEETS, *party, subject="").check()
    (first, _, above), (second, _, below), (third, _, _) = (pdf.places(each.name)[0] for each in party)
    assert (first, second, third) == (0, 0, 1)
    assert above < 792 / 2 < below


def test_the_pencil_sheet_leaves_out_what_changes_in_play():
    hero = character("Brokk", "solstice", race="Dwarf", gear=("Lantern",), gold=4321)
    full, pencil = printed(Kind.SHEETS, hero).text, printed(Kind.PENCIL_SHEETS, hero).check().text
    for changing in ("4,321", "Lantern"):
        assert changing in full
        assert changing not in pencil
    assert "Gold" in pencil
    assert pencil[: pencil.index("Dungeon tasks")] == full[: full.index("Dungeon tasks")]


def test_150_items_60_spells_and_4000_words_all_print():
    items, spells, notes = (
        distinct_words(150, "Item"),
        distinct_words(60, "Spell"),
        distinct_words(4_000, "n"),
    )
    wizard = carrying(items, race="Human", character_class="Magic User", level=5)
    wizard = with_hero(wizard, spell_book=tuple(SpellName(1, name) for name in spells))
    pdf = printed(Kind.SHEETS, replace(wizard, notes=" ".join(notes))).check()
    assert pdf.lacks(items + spells + notes) == []
    assert all(text.startswith("Brokk") for text in pdf.texts)
    assert f"2 of {len(pdf.pages)}" in pdf.texts[1]


@pytest.mark.parametrize("system", ["searchers", "gearing"])
def test_long_notes_turn_a_half_sheet_into_whole_pages(system):
    notes = distinct_words(1_500, "n")
    assert (
        printed(Kind.SHEETS, replace(character("Odo", system), notes=" ".join(notes))).check().lacks(notes)
        == []
    )


@pytest.mark.parametrize("rows", [0, 1, 13, 17, 19, 21, 23, 26, 31, 47, 78, 120])
def test_no_inventory_strands_a_heading_or_leaves_a_blank_page(rows):
    items = distinct_words(rows, "Item")
    pdf = printed(Kind.SHEETS, carrying(items, race="Dwarf")).check()
    assert pdf.lacks(items) == []
    for page in pdf.pages:
        words = page.extract_words(extra_attrs=["fontname"])
        body = [word for word in words if 50 < word["top"] < page.height - 40]
        lines = page.lines + page.curves + page.rects
        for heading in (word for word in body if "AlegreyaSC" in word["fontname"]):
            beneath = [each for each in body + lines if 6 < each["top"] - heading["top"] < 36]
            assert any(each["x0"] < heading["x0"] + 120 and each["x1"] > heading["x0"] for each in beneath), (
                heading["text"]
            )


def test_cards_have_each_back_behind_its_front():
    party = [
        character(name, "solstice", seed, henchman=True)
        for seed, name in enumerate(["Ash", "Birch", "Cedar", "Deal"])
    ]
    for paper, (width, _) in PAPER_SIZES.items():
        pdf = printed(Kind.CARDS, *party, subject="", paper=paper).check(paper)
        assert len(pdf.pages) == 4
        for person, sheet in zip(party, (0, 0, 0, 2), strict=True):
            (front, _, front_top), (back, _, back_top) = pdf.places(person.name)
            assert (front, back) == (sheet, sheet + 1)
            assert front_top == pytest.approx(back_top, abs=4)
        for page in pdf.pages[:2]:
            marks = [line for line in page.lines if round(line["width"] + line["height"]) == 18]
            across = sorted({line["x0"] for line in marks if not line["width"] and line["height"]})
            down = sorted({line["top"] for line in marks if not line["height"]})
            # Turned on its long edge, the page's cut marks fall on themselves.
            assert [across[0], across[-1]] == pytest.approx(
                [width / 2 - 2.5 * 72, width / 2 + 2.5 * 72], abs=0.5
            )
            assert [top - down[0] for top in down] == pytest.approx([0, 3 * 72, 6 * 72, 9 * 72])


def test_what_will_not_go_on_a_card_goes_on_another():
    items = distinct_words(150, "Item")
    pdf = printed(Kind.CARDS, carrying(items)).check()
    assert pdf.lacks(items) == []
    assert "Brokk continued" in pdf.text


def test_a_sheet_follows_the_campaigns_house_rules():
    hero = character("Brokk", "solstice", race="Human", character_class="Magic User", level=2)
    known = SOLSTICE.hero(hero).spell_book[0].name
    table = next(
        name for name in table_names() if any(row.get("name") == known for row in BOOK.plain_rows(name))
    )
    rows = [row | {"effect": "Summons a turnip."} for row in BOOK.plain_rows(table)]
    pdf = pdf_of(hero, book=Rulebook(HouseRules(tables={table: rows})))
    assert "Summons a turnip." in ReadPdf(pdf).text


def test_a_damaged_portrait_is_refused_by_name():
    hero = character()
    portrait = Picture(id=part_id(hero.id, PORTRAIT), data=b"%!PS-Adobe-3.0 EPSF-3.0", width=9, height=9)
    with pytest.raises(Refusal, match=r"portrait.*damaged"):
        pdf_of(hero, records=Records.of(hero, portrait))


def test_too_many_sheets_for_one_pdf_are_refused_at_once():
    with pytest.raises(Refusal, match="2,000"):
        pdf_of(*[character()] * 2_001)


def test_a_hobbit_s_card_has_his_second_ac():
    hobbit = character(
        "Dob", "solstice", race="Hobbit", character_class="Fighting Man", abilities=(10,) * 6, gear=()
    )
    assert "Vs giants: AC 7" in " ".join(printed(Kind.CARDS, hobbit).texts)


@pytest.mark.parametrize("from_1974", [False, True])
def test_saves_from_the_1974_table_are_credited_to_it(from_1974):
    book = Rulebook(HouseRules(settings={BOOK_SAVES.key: from_1974}))
    brokk = character("Brokk", "solstice")
    for page in (SOLSTICE.sheet(brokk, Records.of(brokk), book), rule_set("solstice").referee_screen(book)):
        assert ("So are the saves" in page.credit) == from_1974


@pytest.mark.parametrize("paper", PAPER_SIZES)
@pytest.mark.parametrize("rows", [0, 20, 37, 100, 120])
def test_the_last_page_has_more_than_a_stranded_line_and_room_for_notes(rows, paper):
    wizard = carrying(distinct_words(rows, "Item"), race="Elf", level=3)
    pdf = printed(Kind.SHEETS, wizard, paper=paper)
    page, _, top = pdf.places("Notes")[-1]
    assert page == len(pdf.pages) - 1
    assert top > 120
    assert any(line["top"] > top + 12 and line["width"] > 400 for line in pdf.pages[-1].lines)


def test_each_spell_slot_has_a_box_and_the_book_is_described_when_all_is_cast():
    mage = character("Zed", "solstice", race="Human", character_class="Magic User")
    hero = SOLSTICE.hero(mage)
    spent = printed(Kind.SHEETS, SOLSTICE.upkeep.with_cast(hero, 0, True).stored_in(mage)).check()
    details = spent.text[spent.text.index("Spells in detail") :]
    assert all(each.name in details for each in hero.spell_book)

    def boxes(level):
        """A Magic User has 1 spell at level 1, and 3 and 1 at level 3."""
        caster = carrying([], race="Human", character_class="Magic User", level=level)
        return len(
            [
                box
                for box in printed(Kind.SHEETS, caster).pages[0].rects
                if box["width"] == pytest.approx(box["height"])
            ]
        )

    assert (boxes(1), boxes(3)) == (1, 4)


def test_a_card_has_the_portrait():
    Image.new("RGB", (60, 80), "grey").save(picture := BytesIO(), "PNG")
    hero = character("Brokk", "solstice")
    portrait = Picture(id=part_id(hero.id, PORTRAIT), data=picture.getvalue(), width=60, height=80)
    assert [len(page.images) for page in printed(Kind.CARDS, hero, portrait).check().pages] == [1, 0]
