import json
import subprocess
import sys
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PIL import Image

from delvebook.campaign.campaign import create_campaign, read_campaign
from delvebook.core.records import Picture, Records
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.level_map import PICTURE_ID, plan_of
from tests.support.batch import batch, refusal
from tests.support.records import bare_level
from tests.support.screens import pdf_text

LEVEL = ("stock", "--rooms", 9, "--seed", 4, "--name", "Lich’s crypt", "--dungeon", "Barrow")


def texts(svg):
    return {each.text for each in ElementTree.parse(svg).iter("{http://www.w3.org/2000/svg}text")}


def test_a_picture_needs_no_qt_and_no_reportlab(tmp_path):
    script = (
        "import sys; from delvebook.cli.main import run; run('stock --rooms 18 -o map.png'.split());"
        "print(*sys.modules)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8", check=True
    )
    assert {"PySide6", "reportlab", "sqlmodel"}.isdisjoint(ran.stdout.split())
    assert min(Image.open(tmp_path / "map.png").size) > 700


def test_the_players_map_has_no_number_secret_door_or_level_name(tmp_path):
    for name, more in (("all", ()), ("players", ("--players",))):
        assert batch(*LEVEL, *more, "-o", tmp_path / f"{name}.svg").code == 0
    assert {"Barrow: Lich’s crypt", "1", "9", "Secret door"} <= texts(tmp_path / "all.svg")
    assert "Barrow, level 1" in texts(tmp_path / "players.svg")
    assert not [
        each
        for each in texts(tmp_path / "players.svg")
        if each.isdigit() or "Lich" in each or "Secret" in each
    ]
    assert batch(*LEVEL, "--players", "-o", tmp_path / "players.pdf").code == 0
    [page] = pdf_text(tmp_path / "players.pdf")
    assert "One square is 10 feet" in page
    assert "Secret" not in page


def test_the_options_of_a_generated_map(tmp_path):
    batch(*LEVEL, "--map", "--map-style", "Caves", "--map-secrets", "none", "--into", tmp_path / "a.delve")
    records = read_campaign(tmp_path / "a.delve")
    plan = plan_of(records.all(Level)[0].id, records)
    assert (plan.natural, plan.doors, len(plan.areas)) == (True, (), 9)


def test_export_writes_the_same_map_and_leaves_the_levels_own_look(tmp_path):
    path = tmp_path / "a.delve"
    batch(*LEVEL, "--map-look", "blue", "-o", tmp_path / "first.png", "--into", path)
    batch("stock", "--rooms", 2, "--name", "Unmapped", "--into", path)
    assert (
        batch(
            "export", path, "--only", "Lich’s crypt", "--map-look", "blue", "-o", tmp_path / "again.png"
        ).code
        == 0
    )
    assert (tmp_path / "first.png").read_bytes() == (tmp_path / "again.png").read_bytes()
    assert read_campaign(path).all(Level)[0].map_look == "ink"
    assert "one level" in refusal("export", path, "-o", tmp_path / "b.png")
    assert "Unmapped has no map" in refusal("export", path, "--only", "Unmapped", "-o", tmp_path / "b.png")


def test_a_picture_is_refused_to_players_as_a_picture_and_not_as_no_map(tmp_path):
    level, *rooms = bare_level(1)
    Image.new("RGB", (30, 20), "tan").save(scan := tmp_path / "scan.png")
    picture = Picture(id=f"{level.id}/{PICTURE_ID}", data=scan.read_bytes(), width=30, height=20)
    create_campaign(path := tmp_path / "a.delve", Records.of(level, *rooms, picture).rows())
    assert "is a picture" in refusal("export", path, "--printout", "players-map", "-o", tmp_path / "a.pdf")


def test_files_for_a_tabletop(tmp_path):
    ran = batch(*LEVEL, "-o", tmp_path / "a.dd2vtt", "--pixels", 20)
    assert "went in as wall" in ran.err
    size = json.loads((tmp_path / "a.dd2vtt").read_bytes())["resolution"]["map_size"]
    batch(*LEVEL, "-o", tmp_path / "a.png", "--pixels", 70)
    assert Image.open(tmp_path / "a.png").size == (70 * size["x"], 70 * size["y"])
    batch(*LEVEL, "-o", tmp_path / "a.zip", "--pixels", 20)
    assert len(json.loads(ZipFile(tmp_path / "a.zip").read("journal.json"))["pages"]) == 2 + 9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*LEVEL, "--players", "-o", "a.md"), "--players is for a map"),
        ((*LEVEL, "--players", "-o", "a.dd2vtt"), "--players is for a map"),
        ((*LEVEL, "--players", "--pixels", 70, "-o", "a.png"), "has the secret rooms"),
        ((*LEVEL, "--pixels", 5, "-o", "a.png"), "20 to 300"),
        ((*LEVEL, "--map-style", "maze"), "catacombs"),
        (("character", "-o", "a.png"), "no level here"),
        (("dungeon", "--rooms", 6, "-o", "a.png"), "one level"),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal(*arguments)
    assert list(tmp_path.iterdir()) == []
