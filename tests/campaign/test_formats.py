"""A file of each format that a release has written. These files are never made again."""

import pkgutil
import shutil
from importlib import import_module
from pathlib import Path

import msgspec
import pytest

import delvebook
from delvebook.campaign.campaign import Campaign
from delvebook.campaign.schema import FORMAT
from delvebook.campaign.subjects import rename
from delvebook.characters.character import Character
from delvebook.core.records import Record
from delvebook.systems import rule_set
from tests.support.batch import batch, batch_json

FROZEN = sorted((Path(__file__).parent / "formats").glob("campaign-v*.delve"))


def test_there_is_a_file_of_each_older_format():
    assert [path.stem for path in FROZEN] == [f"campaign-v{number}" for number in range(1, FORMAT)]


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.stem)
def test_an_old_campaign_opens_takes_an_edit_and_opens_again(frozen, tmp_path):
    path = shutil.copy(frozen, tmp_path / "Old.delve")
    with Campaign(path) as campaign:
        campaign.apply(rename(campaign.records.all(Character)[0], "Brunna the Elder"))
    stored = batch_json("export", path, "--referee")
    brunna, [level] = stored["characters"][0], stored["levels"]
    assert (brunna["name"], brunna["race"], brunna["gold"]) == ("Brunna the Elder", "Dwarf", 140)
    assert list(brunna["abilities"].values()) == [16, 9, 9, 15, 11, 13]
    assert {each["system"] for each in stored["characters"]} == {"solstice", "searchers", "gearing"}
    assert (len(level["rooms"]), level["rooms"][4]["title"], level["rooms"][4]["mode"]) == (
        12,
        "The brine well",
        "recurring",
    )
    assert batch("export", path, "-o", tmp_path / "Old.pdf").code == 0


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.stem)
def test_every_stored_field_is_still_read(frozen, tmp_path):
    """A field that had been renamed or dropped would be passed over in silence."""
    import_everything()
    types = {type_.kind: type_ for type_ in subclasses(Record) if hasattr(type_, "kind")}
    with Campaign(shutil.copy(frozen, tmp_path / "Old.delve")) as campaign:
        for row in campaign.records.rows():
            record, stored = campaign.records.get(types[row.kind], row.id), msgspec.json.decode(row.body)
            assert is_within(stored, plain(record)), row.kind
            if isinstance(record, Character):
                assert is_within(stored["payload"], plain(rule_set(record.system).hero(record)))


def import_everything():
    for module in pkgutil.walk_packages(delvebook.__path__, "delvebook."):
        if not module.name.startswith("delvebook.ui."):
            import_module(module.name)


def subclasses(type_):
    return [each for child in type_.__subclasses__() for each in (child, *subclasses(child))]


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def is_within(old, new):
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) <= len(new) and all(map(is_within, old, new))
    return old == new
