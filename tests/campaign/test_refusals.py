import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from delvebook.campaign.campaign import Campaign, create_campaign, read_campaign
from delvebook.campaign.file import DamagedCampaign
from delvebook.characters.character import Character
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Picture, Records, Row
from tests.support.records import bare_level, character, contents


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "Barrow.delve"
    create_campaign(path, Records.of(*bare_level(40, notes="Stale smoke")).rows())
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)
        connection.commit()


def assert_refused_untouched(path, cause):
    before = path.read_bytes()
    with pytest.raises(Refusal, match=cause):
        Campaign(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("data", [b"", b"12. Guard post", b"\x89PNG" + bytes(500)])
def test_a_file_that_is_no_campaign(path, data):
    path.write_bytes(data)
    assert_refused_untouched(path, "not a Delvebook campaign")


def test_another_programs_database(tmp_path):
    sql(tmp_path / "other.delve", "CREATE TABLE notes (text)")
    assert_refused_untouched(tmp_path / "other.delve", "not a Delvebook campaign")


def test_a_newer_format(path):
    sql(path, "PRAGMA user_version = 99")
    assert_refused_untouched(path, "newer release")


def test_a_file_cut_short(path):
    path.write_bytes(path.read_bytes()[:-5000])
    assert_refused_untouched(path, "damaged")


def test_one_changed_letter(path):
    path.write_bytes(path.read_bytes().replace(b"Stale smoke", b"Stale smoky"))
    assert_refused_untouched(path, "damaged")


def test_a_file_that_holds_a_program(path):
    sql(path, "CREATE TRIGGER wipe AFTER UPDATE ON state BEGIN DELETE FROM record; END")
    assert_refused_untouched(path, "damaged")


def test_random_damage_is_refused_or_harmless(path):
    whole, good, chance, refused = path.read_bytes(), contents(read_campaign(path)), random.Random(1), 0
    for _ in range(150):
        at = chance.randrange(100, len(whole) - 16)
        path.write_bytes(whole[:at] + chance.randbytes(16) + whole[at + 16 :])
        try:
            assert contents(read_campaign(path)) == good
        except DamagedCampaign:
            refused += 1
    assert refused > 10


def test_a_second_writer_is_turned_away_until_the_first_leaves(path):
    with Campaign(path):
        for second_writer in (Campaign, create_campaign):
            with pytest.raises(Refusal, match="open in another Delvebook window"):
                second_writer(path)
    with Campaign(path) as campaign:
        assert len(campaign.records.rows()) == 41


def test_a_writer_on_another_computer_is_never_overwritten(path, monkeypatch, tmp_path):
    with Campaign(path) as here:
        monkeypatch.setenv("DELVEBOOK_HOME", str(tmp_path / "elsewhere"))
        with Campaign(path) as there:
            there.apply(Change("Add", [character("There")]))
        here.apply(Change("Add", [character("Here")]))
        assert "another program has changed it" in str(here.save_failure)
        assert [each.name for each in read_campaign(path).all(Character)] == ["There"]
        assert [each.name for each in here.records.all(Character)] == ["Here"]


def test_a_copy_made_while_it_is_open_is_whole_and_unlocked(path, tmp_path):
    with Campaign(path) as campaign:
        campaign.apply(Change("Add", [character()]))
        with Campaign(shutil.copy(path, tmp_path / "copy.delve")) as copy:
            assert contents(copy.records) == contents(campaign.records)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE state SET last_done = 'none'",
        "UPDATE history SET name = x'4f646f'",
        "UPDATE history SET edits = 'gone'",
        "DELETE FROM state",
    ],
)
def test_a_table_that_was_altered_by_hand(path, statement):
    with Campaign(path) as campaign:
        campaign.apply(Change("Add", [character()]))
    sql(path, statement)
    assert_refused_untouched(path, "damaged")


def test_a_picture_of_no_size():
    stored = Row(
        "crypt/map:picture",
        Picture.kind,
        "crypt",
        0,
        b'{"id":"crypt/map:picture","data":"","width":0,"height":9}',
    )
    with pytest.raises(Refusal, match="picture in this campaign is damaged"):
        Records([stored]).get(Picture, stored.id)


def test_a_file_that_is_spoilt_while_it_is_open_is_not_written_to(path, tmp_path):
    with Campaign(path) as campaign:
        path.write_bytes(spoilt := path.read_bytes()[:5000])
        campaign.apply(Change("Add", [character()]))
        assert "damaged" in str(campaign.save_failure)
        campaign.save_copy(tmp_path / "Rescued.delve")
        assert contents(read_campaign(tmp_path / "Rescued.delve")) == contents(campaign.records)
    assert path.read_bytes() == spoilt
