import csv
import io

import pdfplumber
import pytest

from delvebook.campaign.campaign import read_campaign
from delvebook.core.records import Records
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.dungeon.level import Level, rooms_of
from delvebook.exports import play_pages
from delvebook.exports.pdf import layout_of, written
from delvebook.exports.printouts import Kind, Printout
from delvebook.exports.text.sheet_text import sheet_text
from delvebook.systems import SYSTEMS, rule_set
from tests.support.batch import batch, batch_json, refusal
from tests.support.records import BOOK


def pages(sheet, paper="letter"):
    data, warning = written(layout_of(Printout(Kind.GIVEN, paper=paper, sheet=sheet), Records(), BOOK))
    assert not warning
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        return [page.extract_text() for page in pdf.pages]


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_screen_is_one_or_two_pages_and_a_turn_tracker_one(system, paper):
    screen, tracker = (
        pages(sheet, paper)
        for sheet in (rule_set(system).referee_screen(BOOK), play_pages.turn_tracker(system, BOOK))
    )
    assert (len(screen), len(tracker)) == (2 if system == "solstice" else 1, 1)
    assert "continued" not in "".join(screen)
    assert ["taxed" in "".join(text).lower() for text in (screen, tracker)] == [system == "solstice"] * 2


def test_the_solstice_screen_has_the_numbers_of_the_text():
    first, second = pages(rule_set("solstice").referee_screen(BOOK))
    assert "1-3 1-5 1-4 up to 1 1 10 11 12 13 14 15 16 17 18 19" in first
    assert "1 14 15 16 17 18 1 15 16 17 18 17 1 13 14 15 16 16" in first
    assert "12 60 240 480 2,640" in second
    assert "Non-intelligent 9 in 10 1 in 10" in second


def test_a_screen_follows_the_house_rules():
    own = Rulebook(HouseRules(settings={"gearing.ties_pass": True}))
    texts = [sheet_text(rule_set("gearing").referee_screen(book)) for book in (BOOK, own)]
    assert ["at or under the score" in text for text in texts] == [False, True]


def test_the_command_gives_the_documented_json_and_the_same_again_for_a_seed():
    met = batch_json("encounter", "--depth", 3, "--count", 40, "--seed", 5)
    assert (len(met), met[:3]) == (40, batch_json("encounter", "--depth", 3, "--count", 3, "--seed", 5))
    keys = {
        "monsters",
        "stumbled_upon",
        "party_surprised",
        "monsters_surprised",
        "distance_ft",
        "reaction",
        "attacks_on_sight",
        "event",
        "seed",
    }
    assert all(each.keys() == keys for each in met)
    assert all(len(group["hp"]) == group["count"] for each in met for group in each["monsters"])


def test_the_referee_s_own_table_in_every_form(tmp_path):
    own = tmp_path / "table.csv"
    own.write_text("name,hd,ac,move,number,coins,notes\n=Orc <b>,1,6,9,1,3 sp,spears\n")
    command = ("encounter", "--monsters", own, "--count", 12, "--seed", 1)
    [orc] = batch_json(*command)[0]["monsters"]
    assert (orc["name"], orc["xp"], orc["coins"]) == ("=Orc <b>", 100, {"sp": 3, "gp": 0})
    rows = list(csv.reader(io.StringIO(batch(*command, "--format", "csv").out)))
    assert (len(rows), rows[1][0].startswith("=")) == (13, False)
    assert batch(*command, "-o", tmp_path / "met.pdf", "--into", tmp_path / "c.delve").code == 0
    with pdfplumber.open(tmp_path / "met.pdf") as pdf:
        assert [page.extract_text().count("=Orc <b> HD 1, AC 6") for page in pdf.pages] == [12]
    records = read_campaign(tmp_path / "c.delve")
    assert [room.monsters[0].count for room in rooms_of(records.all(Level)[0], records)] == [1] * 12


def test_bad_options_are_refused(tmp_path):
    assert "100,000" in refusal("encounter", "--count", 100_001)
    assert "depth" in refusal("encounter", "--depth", 0)
    assert "none.csv" in refusal("encounter", "--monsters", tmp_path / "none.csv")
