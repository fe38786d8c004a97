import errno
import io
import json
from contextlib import redirect_stdout

import pdfplumber
import pytest

from delvebook.campaign.campaign import Campaign, read_campaign
from delvebook.cli.main import run
from delvebook.dungeon.dungeon import Dungeon, levels_of
from delvebook_resources import SAMPLE_CAMPAIGN
from tests.support.batch import batch, batch_json, refusal
from tests.support.disks import read_only


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Barrow.delve"


def test_what_goes_into_a_campaign_comes_out_the_same_and_in_order(path):
    first = batch_json("character", "--count", 2, "--into", path)
    level = batch_json("stock", "--rooms", 12, "--depth", 4, "--into", path)
    second = batch_json("character", "--system", "gearing", "--into", path)
    before = path.read_bytes()
    assert batch_json("export", path) == {"characters": first + second, "dungeons": [], "levels": [level]}
    assert path.read_bytes() == before


def test_only_picks_a_character_an_entourage_or_a_level():
    def picked(name):
        found = batch_json("export", SAMPLE_CAMPAIGN, "--only", name)
        return [each["name"] for each in found["characters"] + found["levels"]]

    assert picked("ilvane") == ["Ilvane"]
    assert picked("the-undercroft") == picked("Saltcote Priory") == ["The Undercroft"]
    assert len(picked("The Saltbeard Company")) == 4
    assert "Did you mean Ilvane" in refusal("export", SAMPLE_CAMPAIGN, "--only", "Ilvain")


@pytest.mark.parametrize("form", ["json", "text", "markdown", "csv"])
def test_loyalty_is_for_the_referee_alone(form):
    arguments = ("export", SAMPLE_CAMPAIGN, "--only", "Ilvane", "--format", form)
    assert "Ilvane" in batch(*arguments).out
    assert "loyalty" not in batch(*arguments).out.lower()
    assert "loyalty" in batch(*arguments, "--referee").out.lower()


def test_the_whole_campaign_as_one_pdf(tmp_path):
    assert batch("export", SAMPLE_CAMPAIGN, "-o", tmp_path / "all.pdf", "--paper", "A4").code == 0
    with pdfplumber.open(tmp_path / "all.pdf") as pdf:
        text = " ".join(page.extract_text() for page in pdf.pages).lower()
        assert round(min(pdf.pages[0].width, pdf.pages[0].height)) == 595
    for name in ("Brunna Saltbeard", "Maud the Unlucky", "Hrolf Ketilsson", "Bell chamber"):
        assert name.lower() in text


def test_a_campaign_that_is_open_can_be_exported_but_not_added_to(path, tmp_path):
    made = batch_json("character", "--into", path)
    with Campaign(path):
        assert "open in another" in refusal("character", "--into", path, "-o", tmp_path / "sheet.md")
        assert batch_json("export", path)["characters"] == made
    assert not (tmp_path / "sheet.md").exists()


def test_an_output_that_cannot_be_written_leaves_the_campaign_as_it_was(path, tmp_path):
    batch("character", "--into", path)
    before = path.read_bytes()
    (tmp_path / "folder.md").mkdir()
    assert "no folder" in refusal("character", "--into", path, "-o", tmp_path / "nowhere" / "sheet.md")
    assert "is a folder" in refusal("character", "--into", path, "-o", tmp_path / "folder.md")
    assert ".pdf, .md" in refusal("character", "--into", path, "-o", tmp_path / "sheet.docx")
    assert path.read_bytes() == before


def test_an_unwritable_folder(open_folder):
    batch("character")
    with read_only(open_folder):
        assert "Permission denied" in refusal("character", "-o", open_folder / "sheet.json")
    assert list(open_folder.iterdir()) == []


def test_a_file_that_is_no_campaign_is_left_alone(path):
    path.write_text("My notes")
    assert "not a Delvebook campaign" in refusal("character", "--into", path)
    assert "not a Delvebook campaign" in refusal("export", path)
    assert path.read_text() == "My notes"


def run_with_failing_output(code, *arguments):
    class Failing(io.BytesIO):
        def write(self, _):
            raise OSError(code, "No space left on device")

    with redirect_stdout(io.TextIOWrapper(Failing())):
        return run([str(argument) for argument in arguments])


@pytest.mark.parametrize("to_file", [False, True])
def test_a_full_standard_output_is_a_refusal_and_changes_no_file(path, tmp_path, capsys, to_file):
    batch("character", "--into", path)
    before, output = path.read_bytes(), ["-o", tmp_path / "sheet.md"] if to_file else []
    assert run_with_failing_output(errno.ENOSPC, "character", "--into", path, *output) == 1
    assert capsys.readouterr().err == "delvebook: Cannot write to standard output: No space left on device.\n"
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]
    assert run_with_failing_output(errno.ENOSPC, "--help") == 1


def test_a_reader_that_stops_early_does_not_stop_the_campaign_being_saved(path):
    assert run_with_failing_output(errno.EPIPE, "character", "--into", path) == 0
    assert len(batch_json("export", path)["characters"]) == 1


def test_only_tells_namesakes_apart(path):
    for dungeon, depth in [("Barrow", 1), ("Barrow", 2), ("Tomb", 3)]:
        batch(
            "stock", "--rooms", 2, "--name", "Crypt", "--dungeon", dungeon, "--depth", depth, "--into", path
        )

    def depths(name):
        return [level["depth"] for level in batch_json("export", path, "--only", name)["levels"]]

    assert [depths(name) for name in ("Crypt#1", "crypt#2", "Tomb/Crypt", "Barrow")] == [
        [1],
        [2],
        [3],
        [1, 2],
    ]
    all_three = batch("export", path, "--only", "Crypt", "--format", "json")
    assert len(json.loads(all_three.out)["levels"]) == 3
    assert "“Crypt#3” (depth 3 of Tomb)" in all_three.err


def test_the_output_may_not_be_the_input_under_another_name(tmp_path):
    (rooms := tmp_path / "rooms.csv").write_text("key,title\n1,Gatehouse\n")
    (tmp_path / "same.csv").hardlink_to(rooms)
    assert "would write over" in refusal("stock", rooms, "-o", tmp_path / "same.csv")


def test_a_dungeons_page_goes_with_all_its_levels_and_not_with_one(tmp_path):
    path = tmp_path / "a.delve"
    made = batch_json("dungeon", "--levels", 2, "--rooms", 8, "--into", path)
    levels = made.pop("levels")
    assert batch_json("export", path) == {"characters": [], "dungeons": [made], "levels": levels}
    for form in ("text", "markdown"):
        assert batch("export", path, "--format", form).out.count("What befell it") == 1
        assert "What befell it" not in batch("export", path, "--only", "Level 2", "--format", form).out


def test_a_furnished_level_gives_its_page_to_the_plain_dungeon_that_it_joins(tmp_path):
    path = tmp_path / "a.delve"
    asked = ("stock", "--rooms", 8, "--dungeon", "Barrow", "--into", path)
    for more in ((), ("--depth", 2, "--site", "crypt"), ("--depth", 3)):
        assert batch(*asked, *more).code == 0
    [dungeon] = read_campaign(path).all(Dungeon)
    assert (dungeon.site, len(levels_of(dungeon.id, read_campaign(path)))) == ("crypt", 3)
