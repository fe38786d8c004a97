"""Files that release 0.1.0 wrote, in format 1. They are never made again.

`played.json.xz` is what that release's `export --referee` gave after each step of `played.delve`'s history.
"""

import json
import lzma
import pkgutil
import re
import shutil
from importlib import import_module
from pathlib import Path

import msgspec
import pytest

import delvebook
from delvebook.campaign.campaign import Campaign, read_campaign
from delvebook.campaign.house_rules import import_house_rules
from delvebook.characters.character import Character, UnfinishedCharacter
from delvebook.core.records import Change, Picture, Record, Records
from delvebook.core.rulebook import HouseRules, Rulebook
from delvebook.dungeon.level import Level
from delvebook.exports.maps.chart import map_drawing
from delvebook.play.session import PlaySession
from delvebook.systems import SYSTEMS, rule_set
from delvebook.views.map import referees_map
from delvebook_printables.drawing import Label
from tests.support.batch import batch, batch_json
from tests.support.records import character, contents, import_characters
from tests.support.screens import pdf_text

FROZEN = Path(__file__).parent / "formats"
PLAYED = FROZEN / "1" / "played.delve"
CAMPAIGNS = sorted(FROZEN.rglob("*.delve"))
MOMENTS = json.loads(lzma.decompress(PLAYED.with_suffix(".json.xz").read_bytes()))
STEPS_UNDONE = 2
AS_SAVED = MOMENTS[-1 - STEPS_UNDONE]
REWORDED = re.compile(r"/(details|recurring)/\d+$|/monsters/\d+/notes$")
"""Sentences that are made from the rules when they are shown, and now say more."""
TYPED = (
    "2*3*4 gp, *not bold*, **nor this**, _plain_ <b>tag</b> & [x](y) # not a heading • not a bullet "
    "1. nor a list \\* `tick` | bar"
)


def differences(old, new, place=""):
    """What `new` lacks of `old`, or has otherwise. It may have more keys."""
    if REWORDED.search(place):
        return []
    if isinstance(old, dict) and isinstance(new, dict):
        if old.get("system") == "gearing" and "rooms" in old:
            old = old | {"rooms": [without_trove_values(room) for room in old["rooms"]]}
        return [
            each for key in old for each in differences(old[key], new.get(key, "missing"), f"{place}/{key}")
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            each
            for at, pair in enumerate(zip(old, new, strict=True))
            for each in differences(*pair, f"{place}/{at}")
        ]
    return [] if old == new else [(place, old, new)]


def without_trove_values(room):
    """Release 0.1.0 stated a trove for Gearing at a tenth of its worth."""
    return room | {"treasure": room["treasure"] and {"magic": room["treasure"]["magic"]}}


def exported(path):
    return batch_json("export", path, "--referee")


def test_every_moment_of_the_history_exports_as_it_did(tmp_path):
    with Campaign(shutil.copy(PLAYED, tmp_path / "Old.delve")) as campaign:
        assert differences(AS_SAVED, exported(campaign.path)) == []
        at_first = contents(campaign.records)
        for _ in range(STEPS_UNDONE):
            campaign.redo()
        for moment in MOMENTS[:0:-1]:
            assert differences(moment, exported(campaign.path)) == [], campaign.history.undo_name
            campaign.undo()
        assert campaign.history.undo_name is None
        types = record_types()
        assert [row.id for row in campaign.records.rows() if types[row.kind].undoable] == []
        for _ in MOMENTS[1:-STEPS_UNDONE]:
            campaign.redo()
    assert contents(read_campaign(campaign.path)) == at_first


@pytest.mark.parametrize("frozen", CAMPAIGNS, ids=lambda path: path.stem)
def test_an_old_campaign_opens_takes_an_edit_and_opens_again(frozen, tmp_path):
    with Campaign(shutil.copy(frozen, tmp_path / "Old.delve")) as campaign:
        campaign.apply(Change("Add", [character()]))
        assert campaign.save_failure is None
    assert contents(read_campaign(campaign.path)) == contents(campaign.records)


@pytest.mark.parametrize("frozen", CAMPAIGNS, ids=lambda path: path.stem)
def test_every_stored_field_is_still_read(frozen):
    assert_all_read(read_campaign(frozen))


def assert_all_read(records):
    """A field that had been renamed with no upgrade step would be passed over in silence."""
    types = record_types()
    for row in records.rows():
        record, stored = records.get(types[row.kind], row.id), msgspec.json.decode(row.body)
        assert unread(stored, record) == [], row.kind
        if isinstance(record, Character):
            assert unread(stored["payload"], rule_set(record.system).hero(record)) == [], record.name
        if isinstance(record, UnfinishedCharacter):
            draft = msgspec.json.decode(record.draft, type=rule_set(record.system).draft_type)
            assert unread(stored["draft"], draft) == [], record.system


def unread(stored, value):
    """The keys in stored JSON that the decoded value has no field for."""
    if isinstance(stored, dict) and isinstance(value, msgspec.Struct):
        names = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
        return [
            each
            for key in stored.keys() - {value.__struct_config__.tag_field}
            for each in (unread(stored[key], getattr(value, names[key])) if key in names else [key])
        ]
    if isinstance(stored, list) and isinstance(value, tuple | list):
        return [each for pair in zip(stored, value, strict=False) for each in unread(*pair)]
    return []


def record_types():
    for module in pkgutil.walk_packages(delvebook.__path__, "delvebook."):
        if not module.name.startswith("delvebook.ui."):
            import_module(module.name)
    return {type_.kind: type_ for type_ in subclasses(Record) if hasattr(type_, "kind")}


def subclasses(type_):
    return [each for child in type_.__subclasses__() for each in (child, *subclasses(child))]


def test_text_prints_as_it_was_typed(tmp_path):
    assert batch("export", PLAYED, "-o", tmp_path / "Old.pdf").code == 0
    # On two sheets, in a room and at the head of its level.
    assert " ".join(pdf_text(tmp_path / "Old.pdf")).count(TYPED) == 4


@pytest.mark.parametrize(
    ("place", "size", "numbers"),
    [
        (0, (36, 35), {"1": (22, 26.5), "8": (23.5, 6.5), "13": (3.5, 4.5)}),
        (2, (400, 300), {"1": (100, 80), "2": (300, 220)}),
    ],
    ids=["a plan with a pin", "a picture"],
)
def test_numbers_stand_on_the_map_where_they_did(place, size, numbers):
    records = read_campaign(PLAYED)
    drawing = map_drawing(referees_map(records.all(Level)[place], records)).drawing
    at = {
        each.text: (round(each.x, 1), round(each.y, 1)) for each in drawing.shapes if isinstance(each, Label)
    }
    assert (drawing.width, drawing.height) == size
    assert {key: at[key] for key in numbers} == numbers


def test_a_fight_goes_on_from_where_it_was():
    records = read_campaign(PLAYED)
    session = PlaySession(records, Rulebook.of(records))
    assert session.round_number == 1
    assert [each.most_hp - each.hp for each in session.monsters] == [1, 0, 0, 0, 0, 0, 0]
    assert [each.most_hp - each.hp for each in session.party] == [2, 0, 0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_half_made_character_can_be_finished(system, book):
    records, rules = read_campaign(FROZEN / "1" / f"half-made-{system}.delve"), rule_set(system)
    [unfinished] = records.all(UnfinishedCharacter)
    made = rules.finish(msgspec.json.decode(unfinished.draft, type=rules.draft_type), records, book).put[0]
    assert made.name.startswith("Half Made")
    assert {"solstice": "Elf", "searchers": "Dwarf Fighter", "gearing": "1"}[system] in rules.describe(made)


@pytest.mark.parametrize("frozen", sorted(FROZEN.rglob("*.delvechar")), ids=lambda path: path.stem)
def test_an_old_character_file_has_the_same_numbers(frozen):
    book, records = Rulebook.of(read_campaign(PLAYED)), Records()
    records.apply(import_characters(frozen, book))
    expected = {each["name"]: each for each in AS_SAVED["characters"]}
    for each in records.all(Character):
        facts = msgspec.json.decode(msgspec.json.encode(rule_set(each.system).facts(each, book)))
        shared = {key: value for key, value in expected[each.name].items() if key in facts}
        assert {"hp", "ac", "gear"} <= shared.keys()
        assert differences(shared, facts) == []
        assert records.count(Picture, each.id) == (each.name == "Zośka Łęcka")


def test_old_house_rules_keep_every_table():
    path = FROZEN / "1" / "every-table.delverules"
    old, rules = json.loads(path.read_bytes()), import_house_rules(path, HouseRules())
    assert rules.settings == old["settings"]
    assert differences(old["tables"], rules.tables) == []


def test_a_campaign_made_in_the_window(samples, tmp_path):
    folder = samples / "format-1"
    assert (
        differences(json.loads((folder / "referee.json").read_bytes()), exported(folder / "referee.delve"))
        == []
    )
    assert import_characters(folder / "brannoc.delvechar", Rulebook()).put
    assert import_house_rules(folder / "with-bom.delverules", HouseRules()).tables
    with Campaign(shutil.copyfile(folder / "referee.delve", tmp_path / "Old.delve")) as campaign:
        at_first, steps = contents(campaign.records), 0
        assert_all_read(campaign.records)
        while campaign.history.undo_name is not None:
            campaign.undo()
            steps += 1
        for _ in range(steps):
            campaign.redo()
        assert steps == 88
        assert contents(campaign.records) == at_first
