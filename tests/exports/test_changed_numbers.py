from delvebook.core.records import Records
from delvebook.views.character_changes import changed_numbers
from tests.support.records import BOOK, character
from tests.support.stocking import house_book


def test_more_spells_a_day_are_told_as_that():
    cleric = character("Anselm", "solstice", race="Human", character_class="Cleric", level=3)
    rows = [
        row | {"spells": [3, 1]} if row["level"] == 3 else row
        for row in BOOK.plain_rows("solstice_levels.cleric")
    ]
    [(_, changes)] = changed_numbers(Records.of(cleric), BOOK, house_book(solstice_levels__cleric=rows))
    assert changes == ["Level 1 spells a day 2 → 3", "Level 2 spells a day none → 1"]
