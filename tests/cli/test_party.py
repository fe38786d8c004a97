import pytest

from delvebook.systems import SYSTEMS
from tests.support.batch import batch, batch_json, refusal
from tests.support.pdfs import ReadPdf


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_party_is_six_characters_that_its_seed_makes_again(system):
    party = batch_json("party", "--system", system, "--level", 3)
    assert len({each["name"] for each in party}) == 6
    assert batch_json("party", "--system", system, "--level", 3, "--seed", party[0]["seed"]) == party
    [one] = batch_json("character", "--system", system)
    assert {"system", "name", "hp", "ac", "gear", "saves"} <= party[0].keys() & one.keys()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("paper", "level"), [("letter", 3), ("a4", 36), ("a5", 1)])
def test_its_pdf_is_the_convention_pack(tmp_path, system, paper, level):
    order = ("party", "--system", system, "--count", 2, "--level", level, "--seed", 4)
    assert batch(*order, "--paper", paper, "-o", tmp_path / "pack.pdf").code == 0
    pack, names = ReadPdf((tmp_path / "pack.pdf").read_bytes()), [each["name"] for each in batch_json(*order)]
    titles = [title for _, title in pack.check(paper).outline()]
    assert titles == ["Who will you be?", *names, "How to play", "Referee's roster"]


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--count", 0, "1 to 60"),
        ("--level", 37, "1 to 36"),
        ("--mix", "odd", "Balanced"),
        ("--gold", 5, "Lean"),
    ],
)
def test_what_cannot_be_rolled_is_refused(option, value, words):
    assert words in refusal("party", option, value)
