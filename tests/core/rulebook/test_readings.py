from delvebook.campaign.house_rules import options_by_group
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.core.rulebook.editing_cells import cell_text
from delvebook.core.rulebook.readings import Reading, page_of, searched
from delvebook.core.rulebook.tables import book_table, table_names


def readings(book):
    return [row for name in table_names() if name.startswith("readings.") for row in book.rows(name, Reading)]


def test_every_ruling_has_a_reading(book):
    counts = {"S": 61, "T": 26, "U": 18, "G": 16}
    expected = [f"{letter}{number}" for letter, count in counts.items() for number in range(1, count + 1)]
    assert [row.id for row in readings(book)] == expected


def test_each_option_that_a_reading_offers_has_a_setting(book):
    assert sum(bool(row.option) for row in readings(book)) == sum(map(len, options_by_group().values())) == 12


def test_a_page_shows_every_value_of_its_table(book):
    for name in table_names():
        for row, cells in zip(book_table(name).rows, page_of(name, book).rows, strict=True):
            shown = " ".join(cells)
            values = [value for key, value in row.items() if key != "id" and not isinstance(value, bool)]
            assert all(cell_text(value).replace("{}", "…") in shown for value in values), (name, row)


def test_a_search_keeps_the_rows_that_hold_every_word(book):
    page = page_of("gearing.weapons", book)
    assert [row[0] for row in searched(page, "Gearing", "gearing PRONE foe").rows] == ["Dagger"]
    assert searched(page, "Gearing", "weapons") == page
    assert searched(page, "Gearing", "prone dragon") is None
    assert searched(page_of("searchers.armour", book), "", "armor")


def test_a_referees_rows_are_not_credited_to_the_book(book):
    own = Rulebook(HouseRules(tables={"treasure.silver": [{"min": 1, "max": 100, "dice": "7"}]}))
    assert page_of("treasure.silver", book).source == "Solstice."
    page = page_of("treasure.silver", own)
    assert (page.source, page.rows) == (
        "This campaign’s house rules, in place of: Solstice.",
        (("1–100", "7"),),
    )
