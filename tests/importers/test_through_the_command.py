import json

import pdfplumber

from tests.support.batch import batch, batch_json, refusal
from tests.support.maps import WATABOU


def test_every_real_file_gives_its_rooms(samples):
    for name, counts in json.loads((samples / "expected.json").read_text())["files"].items():
        keys = [room["key"] for room in batch_json("stock", samples / name)["rooms"]]
        assert len(set(keys)) == len(keys) == counts.get("rooms", counts.get("entries")), name


def test_a_second_run_of_numbers_is_kept_with_a_warning(tmp_path):
    (tmp_path / "a.txt").write_text("1. Hall\n2. Crypt\n\n1. Lake")
    ran = batch("stock", tmp_path / "a.txt")
    assert ran.code == 0
    assert "B1. Lake" in ran.out
    assert "line 4" in ran.err


def test_a_file_that_cannot_be_read_writes_nothing(tmp_path):
    (tmp_path / "a.json").write_text(WATABOU[:200])
    assert "cut short" in refusal("stock", tmp_path / "a.json", "-o", tmp_path / "key.md")
    assert not (tmp_path / "key.md").exists()


def test_the_map_prints_with_the_key_as_vectors(tmp_path):
    (tmp_path / "a.json").write_text(WATABOU)
    assert batch("stock", tmp_path / "a.json", "--seed", 1, "-o", tmp_path / "key.pdf").code == 0
    with pdfplumber.open(tmp_path / "key.pdf") as pdf:
        text = " ".join(" ".join(page.extract_text(use_text_flow=True) for page in pdf.pages).split())
        assert pdf.pages[0].curves
        assert not pdf.pages[0].images
    assert "One square is 10 feet" in text
    assert "locked door to 2" in text
