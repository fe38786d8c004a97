import json

import pytest
from msgspec.structs import replace

from delvebook.campaign.campaign import read_campaign
from delvebook.characters.character import Character, Entourage
from delvebook.characters.magic import MagicItem
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.exports.character_file import export_characters
from delvebook.systems import rule_set
from delvebook.systems.solstice.magic import item_from
from delvebook_resources import SAMPLE_CAMPAIGN
from tests.support.records import import_characters

SOLSTICE = rule_set("solstice")


@pytest.fixture
def source(book):
    """The sample campaign, in which one follower carries a potion that nobody has identified."""
    records = read_campaign(SAMPLE_CAMPAIGN)
    ilvane = next(each for each in records.all(Character) if each.name == "Ilvane")
    potion = item_from(
        MagicItem(name="Potion of Delusion", apparent="a cloudy potion", effect="Does nothing."), book
    )
    hero = SOLSTICE.hero(ilvane)
    carrying = SOLSTICE.with_hero(ilvane, replace(hero, items=(*hero.items, replace(potion, id=99))))
    return Records.of(*records.all(Entourage), *records.all(Character), carrying)


def carried(source, tmp_path, book, *, for_referee, times=1):
    path, target = tmp_path / "company.delvechar", Records()
    path.write_bytes(export_characters(source.all(Entourage)[0], source, for_referee=for_referee))
    for _ in range(times):
        target.apply(import_characters(path, book))
    return path.read_text(encoding="utf-8"), target


def lineup(records, place=0):
    members = SOLSTICE.members(records.all(Entourage)[place], records)
    return [(member.name, role, member.notes, SOLSTICE.hero(member)) for member, role in members]


def test_the_referees_copy_is_whole_and_a_second_import_replaces_nobody(source, tmp_path, book):
    _, target = carried(source, tmp_path, book, for_referee=True, times=2)
    assert lineup(target, 0) == lineup(target, 1) == lineup(source)
    assert len(target.all(Character)) == 8


def test_the_players_copy_holds_no_secret(source, tmp_path, book):
    whole, _ = carried(source, tmp_path, book, for_referee=True)
    text, target = carried(source, tmp_path, book, for_referee=False)
    assert "a cloudy potion" in text
    for secret in ("loyalty", "Delusion", "Does nothing"):
        assert secret in whole
        assert secret not in text
    assert [member[:3] for member in lineup(target)] == [member[:3] for member in lineup(source)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda parcel: parcel.update(delvebook_characters=3), "newer release"),
        (lambda parcel: parcel.pop("characters"), "not a Delvebook character file"),
        (lambda parcel: parcel["characters"][0].update(system="os"), "no rule set called"),
        (lambda parcel: parcel["characters"][0].update(id="../level"), "damaged"),
        (lambda parcel: parcel["characters"][0].update(payload_version=9), "newer release"),
        (lambda parcel: parcel["characters"][0]["payload"].update(scores="high"), "damaged"),
        (lambda parcel: parcel["characters"][0]["payload"].update(classes=[]), "cannot read"),
    ],
)
def test_a_spoilt_file_is_refused(source, tmp_path, book, spoil, cause):
    parcel = json.loads(export_characters(source.all(Entourage)[0], source, for_referee=True))
    spoil(parcel)
    (tmp_path / "spoilt.delvechar").write_text(json.dumps(parcel))
    with pytest.raises(Refusal, match=cause):
        import_characters(tmp_path / "spoilt.delvechar", book)


def test_json_nested_without_end_is_refused(tmp_path, book):
    (tmp_path / "deep.delvechar").write_text('{"characters":' + "[" * 1_000_000)
    with pytest.raises(Refusal, match="not a Delvebook character file"):
        import_characters(tmp_path / "deep.delvechar", book)


def test_an_entourage_goes_with_a_selection_only_if_all_of_it_is_selected(source):
    everyone = source.all(Character)
    [entourage] = source.all(Entourage)
    member = next(each for each in everyone if each.entourage_id and not each.dead)
    for chosen, expected in ((everyone, [entourage.id]), ([one for one in everyone if one != member], [])):
        sent = json.loads(export_characters(list(chosen), source, for_referee=False))
        assert [each["id"] for each in sent["entourages"]] == expected
        assert len(sent["characters"]) == len(chosen)
