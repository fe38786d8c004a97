import csv
import json
import re
import subprocess
import sys

import pdfplumber
import pytest

from tests.support.batch import batch, batch_json, refusal

MONSTERS = "name,hd,ac,move,number,coins,notes\nOrc,1,6,9,2d4,1d6 sp,spears\n"


def written(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def test_the_same_seed_gives_the_same_level_and_a_fresh_one_is_recorded():
    first = batch_json("stock", "--rooms", 30, "--depth", 3)
    assert batch_json("stock", "--rooms", 30, "--depth", 3, "--seed", first["seed"]) == first
    assert (first["depth"], [room["key"] for room in first["rooms"]]) == (3, list(map(str, range(1, 31))))


def test_a_table_of_ones_own(tmp_path):
    level = batch_json(
        "stock", "--rooms", 150, "--seed", 1, "--monsters", written(tmp_path, "m.csv", MONSTERS)
    )
    groups = [group for room in level["rooms"] for group in room["monsters"]]
    assert {group["name"] for group in groups} == {"Orc"}
    for group in groups:
        count = group["count"]
        assert (2 <= count <= 8, len(group["hp"]), group["xp"]) == (True, count, 100 * count)
        assert (count <= group["coins"]["sp"] <= 6 * count, group["coins"]["gp"]) == (True, 0)
    for room in level["rooms"]:
        assert not room["treasure"] or (room["treasure"]["protection"] is None) == bool(room["monsters"])


def test_modes_and_an_inserted_room(tmp_path):
    rows = [f"{key},Hall,Smoke.,{('Exempt', 'no-monster', '')[key % 3]}" for key in range(1, 61)]

    def stocked(lines):
        source = written(tmp_path, "rooms.csv", "\n".join(["key,title,notes,mode", *lines]))
        return batch_json("stock", source, "--seed", 7)["rooms"]

    rooms = stocked(rows)
    assert [room["mode"] for room in rooms[:3]] == ["no-monster", "random", "exempt"]
    assert not any(room["monsters"] for room in rooms if room["mode"] != "random")
    assert not any(room["treasure"] for room in rooms if room["mode"] == "exempt")
    more = stocked([*rows[:12], "12a,Closet,,", *rows[12:]])
    assert more[:12] + more[13:] == rooms


@pytest.mark.parametrize("system", ["solstice", "searchers", "gearing"])
@pytest.mark.parametrize(("rooms", "depth"), [(1, 1), (200, 100)])
def test_extreme_settings_leave_no_holes(system, rooms, depth):
    text = batch(
        "stock", "--rooms", rooms, "--depth", depth, "--seed", 3, "--system", system, "--named-rivals"
    ).out
    assert "\n    10  " in text
    assert not any(hole in text for hole in ("None", " nan", "{", ": .", "()"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["stock"], "--rooms N"),
        (["stock", "--rooms", 5, "--depth", 0], "from 1 to 100, not 0"),
        (["stock", "--rooms", 10_001], "10,000"),
        (["stock", "--rooms", 0], "not 0"),
        (["stock", "--rooms", 5, "--system", "gurps"], "solstice"),
        (["stock", "missing.txt"], "missing.txt"),
        (["treasure", "--depth", 101], "100"),
        (["treasure", "--count", 100_001], "100,000"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal(*arguments)


def test_a_bad_monster_row_is_named_and_nothing_is_written(tmp_path):
    table = written(tmp_path, "m.csv", MONSTERS + "Imp,two,6,9,1,,\n")
    assert "Row 3 of m.csv, column hd" in refusal(
        "stock", "--rooms", 5, "--monsters", table, "-o", tmp_path / "k.json"
    )
    assert not (tmp_path / "k.json").exists()


def test_what_goes_into_a_campaign_is_what_was_shown(tmp_path):
    shown = batch_json("stock", "--rooms", 25, "--depth", 6, "--map", "--into", tmp_path / "c.delve")
    assert batch_json("export", tmp_path / "c.delve")["levels"] == [shown]


def test_treasure_in_each_form(tmp_path):
    options = ("treasure", "--depth", 12, "--count", 8, "--seed", 2)
    troves = batch_json(*options, "--into", tmp_path / "c.delve")
    assert {"sp", "gp", "gems", "jewelry", "protection", "magic"} <= troves[0].keys()
    [level] = batch_json("export", tmp_path / "c.delve")["levels"]
    assert [room["treasure"]["gems"] for room in level["rooms"]] == [trove["gems"] for trove in troves]
    for name in ("t.csv", "t.pdf"):
        assert batch(*options, "-o", tmp_path / name).code == 0
    rows = csv.DictReader((tmp_path / "t.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [int(row["sp"]) for row in rows] == [trove["sp"] for trove in troves]
    with pdfplumber.open(tmp_path / "t.pdf") as pdf:
        printed = " ".join(page.extract_text() for page in pdf.pages)
    for text in (printed, batch(*options).out, batch(*options, "--format", "markdown").out):
        assert all(f"{trove['sp']:,} sp" in text for trove in troves)


def test_stocking_to_json_loads_nothing_heavy():
    script = (
        "import sys; from delvebook.cli.main import run; run('stock --rooms 300 --format json'.split());"
        "print(*sys.modules, file=sys.stderr)"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert len(json.loads(ran.stdout)["rooms"]) == 300
    assert {"PySide6", "sqlmodel", "reportlab", "delvebook.systems.gearing.plugin"}.isdisjoint(
        ran.stderr.split()
    )


@pytest.mark.parametrize("form", ["text", "markdown", "csv"])
@pytest.mark.parametrize("command", [("stock", "--rooms", 9), ("treasure",), ("encounter",)])
def test_a_fresh_seed_is_reported_and_gives_the_same_again(command, form):
    first = batch(*command, "--format", form)
    [seed] = re.findall(r"[Ss]eed (\d+)", first.out + first.err)
    assert batch(*command, "--format", form, "--seed", seed).out == first.out


def test_the_key_is_never_written_over_the_notes_that_it_came_from(tmp_path):
    notes = tmp_path / "crypt.md"
    notes.write_text(text := "1. Gatehouse\n2. Guard post\n")
    assert "crypt.md" in refusal("stock", notes, "-o", notes)
    assert notes.read_text() == text
