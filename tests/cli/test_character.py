import csv
import subprocess
import sys

import pdfplumber
import pytest

from delvebook.systems import SYSTEMS
from tests.support.batch import batch, batch_json, refusal


def test_a_character_made_to_order():
    [brokk] = batch_json(
        *("character", "--name", "Brokk", "--race", "DWARF", "--class", "fighting-man", "--gold", 0),
        *("--abilities", "16,12,9,15,15,8", "--gear", "chain mail, Shield,Sword"),
    )
    expected = {
        "system": "solstice",
        "name": "Brokk",
        "race": "Dwarf",
        "alignment": "Lawful",
        "classes": [{"name": "Fighting Man", "level": 1, "xp": 0, "xp_bonus_percent": 10}],
        "abilities": {"str": 16, "int": 12, "wis": 9, "con": 15, "dex": 15, "cha": 8},
        **{"hp": 8, "ac": 2, "fc": 1, "move": 12, "load_lb": 50, "gold": 0},
        "saves": {"poison": 14, "wands": 11, "stoning": 16, "breath": 17, "spells": 14},
        "gear": ["Chain Mail", "Shield", "Sword"],
    }
    assert {key: brokk[key] for key in expected} == expected


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_recorded_seed_makes_the_same_characters_again(system):
    first = batch_json("character", "--system", system, "--count", 3)
    assert batch_json("character", "--system", system, "--count", 3, "--seed", first[0]["seed"]) == first
    assert first[0] != first[1]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_kind_of_file_holds_the_name_as_typed(tmp_path, system):
    for suffix in ("pdf", "md", "json", "CSV", "txt"):
        ran = batch("character", "--system", system, "--name", "=Zośka <b>", "-o", tmp_path / f"out.{suffix}")
        assert (ran.code, ran.err) == (0, "")
    with pdfplumber.open(tmp_path / "out.pdf") as pdf:
        assert "=Zośka <b>" in pdf.pages[0].extract_text()
    with (tmp_path / "out.CSV").open(encoding="utf-8-sig") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["'=Zośka <b>"]
    for suffix, written in (("md", "# =Zośka \\<b\\>"), ("json", '"=Zośka <b>"'), ("txt", "=Zośka <b>,")):
        assert written in (tmp_path / f"out.{suffix}").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--race", "Dwarf", "--class", "Cleric"], "Dwarf"),
        (["--abilities", "19,9,9,9,9,9"], "19"),
        (["--abilities", "9,9,9"], "six"),
        (["--abilities", "high"], "whole numbers"),
        (["--level", "37"], "1 to 36"),
        (["--count", "100001"], "100,000"),
        (["--count", "many"], "--count"),
        (["--gold", "-5"], "purse"),
        (["--gear", "Sord"], "Did you mean Sword"),
        (["--gear", "Chain Mail, Helmet"], "part of each suit"),
        (["--system", "5e"], "solstice, searchers or gearing"),
    ],
)
def test_bad_input_names_its_cause_and_changes_no_file(tmp_path, arguments, cause):
    (tmp_path / "old.pdf").write_bytes(b"last week's sheet")
    assert cause in refusal(
        "character", *arguments, "-o", tmp_path / "old.pdf", "--into", tmp_path / "new.delve"
    )
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [
        ("old.pdf", b"last week's sheet")
    ]


def test_costly_gear_is_a_warning():
    ran = batch("character", "--class", "Barbarian", "--gear", "Chain Mail")
    assert ran.code == 0
    assert "warning" in ran.err


@pytest.mark.parametrize("arguments", [["character"], ["stock", "--rooms", "5"], ["treasure"], ["encounter"]])
def test_json_loads_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "delvebook", *arguments, "--format", "json"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "msgspec" in imports
    assert [name for name in ("PySide6", "sqlalchemy", "reportlab", "chardet") if name in imports] == []


def test_too_many_sheets_are_refused_before_any_character_is_made(tmp_path):
    # Making even one would be refused for its class instead.
    order = ("--race", "Dwarf", "--class", "Cleric")
    assert "1 to 2,000" in refusal("character", *order, "--count", 2001, "-o", tmp_path / "all.pdf")


def test_a_purse_too_heavy_to_carry_is_warned_of():
    ran = batch("character", "--gold", 6020)
    assert ran.code == 0
    assert "Cannot move" in ran.err


def test_a_name_typed_in_an_ascii_locale_is_kept():
    as_python_gives_it = "Zośka".encode().decode("ascii", "surrogateescape")
    assert batch_json("character", "--name", as_python_gives_it)[0]["name"] == "Zośka"


def test_a_name_that_is_not_text_is_refused():
    assert "UTF-8" in refusal("character", "--name", "Zoë".encode("latin-1").decode(errors="surrogateescape"))
