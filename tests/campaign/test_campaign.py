import random
from functools import partial

import pytest
from msgspec import Raw
from msgspec.structs import replace

from delvebook.campaign import history
from delvebook.campaign.campaign import Campaign, create_campaign, read_campaign
from delvebook.characters.character import Character, UnfinishedCharacter
from delvebook.core.records import Change
from delvebook.core.rulebook import HouseRules, Option
from delvebook.dungeon.level import Level, Room
from delvebook.operations import subjects
from tests.support.records import bare_level, character, contents


def reopened(campaign):
    campaign.close()
    return Campaign(campaign.path)


@pytest.mark.parametrize(
    "name", ["Zośka Łęcka", "Олег", "王小明", "Tam <the Bold> & Co/2", "'); DROP TABLE record;--"]
)
def test_an_edit_is_on_disk_at_once(tmp_path, name):
    path = tmp_path / "Çà et là" / "50% #1 & more.delve"
    path.parent.mkdir()
    create_campaign(path)
    with Campaign(path) as campaign:
        campaign.apply(Change("Add", [made := character(name)]))
        assert read_campaign(path).all(Character) == [made]
        assert list(path.parent.iterdir()) == [path]


def test_undo_and_redo_work_tomorrow(campaign):
    campaign.apply(Change("Add Odo", [odo := character()]))
    campaign.apply(subjects.rename(odo, "Otto"))
    campaign.undo()
    with reopened(campaign) as later:
        assert (later.history.undo_name, later.history.redo_name) == ("Add Odo", "Rename Odo")
        later.redo()
        assert [each.name for each in later.records.all(Character)] == ["Otto"]


def test_a_level_is_duplicated_and_deleted_with_its_rooms(campaign):
    level, *rooms = bare_level(3, notes="crypt/1 smells")
    campaign.apply(Change("Add", [level, *rooms]))
    campaign.apply(subjects.duplicate(level))
    campaign.apply(subjects.delete(level, campaign.records))
    stored = read_campaign(campaign.path)
    [copy] = stored.all(Level)
    assert copy.name == "Crypt (copy)"
    assert stored.all(Room, copy.id) == [replace(room, id=f"{copy.id}/{room.key}") for room in rooms]
    assert len(stored.rows()) == 4


def test_pauses_in_typing_undo_as_one(campaign):
    campaign.apply(Change("Add", [odo := character()]))
    for notes in ("O", "Owes", "Owes 5 gp"):
        campaign.apply(Change("Type", [replace(odo, notes=notes)], merge_key="notes"))
    campaign.undo()
    assert campaign.records.all(Character) == [odo]


def test_a_half_made_character_is_saved_but_is_no_step_of_undo(campaign):
    unfinished = UnfinishedCharacter(system="searchers", draft=Raw(b"{}"))
    campaign.apply(Change("", [unfinished]))
    assert read_campaign(campaign.path).all(UnfinishedCharacter) == [unfinished]
    assert campaign.history.undo_name is None
    campaign.apply(Change("Create", [character()], remove=[unfinished]))
    campaign.undo()
    assert read_campaign(campaign.path).rows() == []


def test_history_is_bounded(campaign, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 3)
    for number in range(6):
        campaign.apply(Change(f"Step {number}", bare_level(1, notes=str(number))))
    with reopened(campaign) as later:
        assert [step.name for step in later.history.steps] == ["Step 3", "Step 4", "Step 5"]


def test_the_rulebook_follows_house_rules_through_undo(campaign):
    rate = Option("rate", "A rate", 10)
    campaign.apply(Change("House rule", [HouseRules(settings={"rate": 20})]))
    assert campaign.book.setting(rate) == 20
    campaign.undo()
    assert campaign.book.setting(rate) == 10


@pytest.mark.parametrize("seed", range(5))
def test_any_run_of_edits_undos_and_reopenings_matches_a_list_of_snapshots(campaign, seed):
    chance, states, at = random.Random(seed), [[]], 0
    for number in range(60):
        move, levels = (
            chance.choice(["add", "copy", "delete", "undo", "redo", "reopen"]),
            campaign.records.all(Level),
        )
        if move == "undo" and at > 0:
            campaign.undo()
            at -= 1
        elif move == "redo" and at + 1 < len(states):
            campaign.redo()
            at += 1
        elif move == "reopen":
            campaign = reopened(campaign)
        else:
            edit = (
                {
                    "copy": subjects.duplicate,
                    "delete": partial(subjects.delete, records=campaign.records),
                }.get(move)
                if levels
                else None
            )
            campaign.apply(
                edit(chance.choice(levels)) if edit else Change("Add", bare_level(2, level_id=str(number)))
            )
            at += 1
            states[at:] = [contents(campaign.records)]
        assert contents(campaign.records) == contents(read_campaign(campaign.path)) == states[at]
    campaign.close()


def test_large_records_come_back_whole_from_further_than_they_are_kept_at_hand(campaign):
    level = bare_level(1)[0]
    notes = [letter * 1_500_000 for letter in "abcdefgh"]
    for text in notes:
        campaign.apply(Change("Write", [replace(level, notes=text)]))
    for retrace, texts in ((campaign.undo, notes[-2::-1]), (campaign.redo, notes[1:])):
        for text in texts:
            retrace()
            assert campaign.records.get(Level, level.id).notes == text
            assert contents(read_campaign(campaign.path)) == contents(campaign.records)
