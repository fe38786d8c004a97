import json
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from PIL import Image

from delvebook.core.errors import Refusal
from delvebook.importers.sources import read_source
from tests.support.spreadsheets import ods, ods_row

READ_UNDER_A_CAP = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
from delvebook.core.errors import Refusal
from delvebook.importers.sources import read_source
for path in Path(sys.argv[1]).iterdir():
    try:
        read_source(path)
    except Refusal as refusal:
        print(path.name, refusal, sep="\\t")
"""


def watabou(*rects):
    return json.dumps({"rects": [dict(zip("xywh", rect, strict=True)) for rect in rects]})


def png(path):
    Image.effect_noise((60, 40), 50).save(path, "PNG")
    return path.read_bytes()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "a.txt is empty"),
        ("a.csv", b",,\n,,\n", "a.csv is empty"),
        ("a.json", b" \n", "a.json is empty"),
        ("a.xlsx", b"key,title", "not a spreadsheet"),
        ("a.png", b"1. Hall", "not a picture"),
        ("a.pdf", b"%PDF-1.4", "is damaged"),
        ("a.json", b'{"rects": [\n{"x": 1,\n"y"', "cut short at line 3"),
        ("a.json", b'{"rects": [\n{"x": 1,,}]}', "not valid JSON at line 2"),
        ("a.json", b'{"rects": [{"x": 0, "y": 0, "w": "wide", "h": 3}]}', r"Watabou map: .* at rects\[0\].w"),
        ("a.json", b'{"rects": []}', "has no rooms"),
        ("a.json", b'{"cells": [[0]], "rooms": [null, {"id": 1}]}', "show none of its rooms"),
        ("a.json", b'{"walls": []}', "not a map from Watabou"),
    ],
)
def test_the_cause_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        read_source(tmp_path / name)


def test_a_picture_renamed_or_cut_short(tmp_path):
    data = png(tmp_path / "a.json")
    with pytest.raises(Refusal, match="is a picture"):
        read_source(tmp_path / "a.json")
    (tmp_path / "a.png").write_bytes(data[:200])
    with pytest.raises(Refusal, match="cut short"):
        read_source(tmp_path / "a.png")


def test_ten_thousand_rooms_are_allowed(tmp_path):
    (tmp_path / "a.txt").write_text("".join(f"{key}. Hall\n" for key in range(1, 10_001)))
    assert len(read_source(tmp_path / "a.txt").as_one().rooms) == 10_000


def oversize_workbooks(folder):
    book = Workbook()
    book.active.append(["key", "title"])
    book.active["XFD1048576"] = "far"
    book.save(folder / "corner.xlsx")
    with ZipFile(folder / "packed.xlsx", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", b" " * 70_000_000)
    book = Workbook()
    for key in range(4_000):
        book.active.append([key, "echo " * 6_000])
    book.save(folder / "echoes.xlsx")
    ods(
        folder / "corner.ods", ods_row(["key"]) + ods_row([], 1_000_000) + ods_row(["far"], cells_alike=1_000)
    )
    ods(folder / "echoes.ods", ods_row(["echo " * 6_000], 100_000))
    return {
        "corner.xlsx": "row 1,048,576, column 16,384",
        "corner.ods": "more than 1,000,000 cells",
        **dict.fromkeys(["packed.xlsx", "echoes.xlsx", "echoes.ods"], "limit of 20 MB"),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_each_limit_is_a_refusal_within_two_gigabytes(tmp_path):
    texts = {
        "large.txt": ("x" * 20_000_001, "limit of 20 MB"),
        "many.txt": ("".join(f"{key}. Hall\n" for key in range(10_001)), "10,000"),
        "many.csv": ("key,title\n" + "".join(f"{key},Hall\n" for key in range(10_001)), "10,000"),
        "lines.md": ("1\n" * 9_000_000, "300,000 lines"),
        "commas.csv": ("key,title\n" + "," * 19_000_000, "1,000,000 cells"),
        "deep.json": ('{"rects":' + "[" * 500_000 + "]" * 500_000 + "}", "nested far too deeply"),
        "far.json": (watabou((0, 0, 3, 3), (10**12, 0, 3, 3)), "rects[1].x"),
        "wide.json": (watabou((0, 0, 10**9, 10**9)), "2,000 each way"),
        "solid.json": (watabou(*[(0, 0, 1_900, 1_900)] * 500), "squares of floor"),
        "many.json": (watabou(*[(0, 0, 2, 2)] * 10_001), "10,000"),
    }
    for name, (text, _) in texts.items():
        (tmp_path / name).write_text(text)
    Image.new("1", (10_001, 10_000)).save(tmp_path / "vast.png")
    causes = {name: cause for name, (_, cause) in texts.items()} | oversize_workbooks(tmp_path)
    causes["vast.png"] = "100 megapixels"
    command = [sys.executable, "-X", "utf8", "-c", READ_UNDER_A_CAP, tmp_path]
    said = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    refusals = dict(line.split("\t") for line in said.splitlines())
    assert {
        name: refusals.get(name) for name, cause in causes.items() if cause not in refusals.get(name, "")
    } == {}


def test_a_photo_is_turned_upright_and_a_clear_picture_is_laid_on_white(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (60, 40)).save(tmp_path / "a.jpg", exif=exif)
    picture = read_source(tmp_path / "a.jpg").as_one().picture
    assert (picture.width, picture.height) == (40, 60)
    Image.new("RGBA", (4, 4)).save(tmp_path / "a.png")
    (tmp_path / "a.png").write_bytes(read_source(tmp_path / "a.png").as_one().picture.data)
    assert Image.open(tmp_path / "a.png").getpixel((0, 0)) == (255, 255, 255)
