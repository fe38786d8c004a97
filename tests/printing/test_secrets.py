from io import BytesIO

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from delvebook.campaign.campaign import read_campaign
from delvebook.characters.character import Character, Entourage
from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Breakdown
from delvebook.core.records import Change, Picture, Records, part_id
from delvebook.dungeon.maps.level_map import PICTURE_ID
from delvebook.exports.offers import subject_offers
from delvebook.exports.pdf import layout_of
from delvebook.exports.printouts import KINDS, Kind, Printout
from delvebook.systems import rule_set
from delvebook.systems.solstice.hero import Item
from delvebook.systems.solstice.wares import Gear
from delvebook_printables.pdf import write_pdf
from delvebook_resources import SAMPLE_CAMPAIGN
from tests.support.pdfs import ReadPdf, printed
from tests.support.records import BOOK, bare_level

FOR_PLAYERS = {kind for kind, info in KINDS.items() if info.for_players}
SOLSTICE = rule_set("solstice")


@pytest.fixture(scope="module")
def records():
    """The sample campaign, in which everyone wears a ring that he has not identified."""
    records = read_campaign(SAMPLE_CAMPAIGN)
    item = Item(
        id=900, ware=Gear(name="Ring"), label="a plain band", magic=MagicItem(name="Ring of Protection")
    )
    for person in records.all(Character):
        if person.system == "solstice":
            hero = SOLSTICE.hero(person)
            hero = replace(hero, items=(*hero.items, item), loyalty=hero.loyalty and Breakdown(17))
            records.apply(Change("", [SOLSTICE.with_hero(person, hero)]))
    return records


def test_the_roster_has_the_secrets_of_everyone_on_one_page(records):
    [text] = ReadPdf(write_pdf(layout_of(Printout(Kind.ROSTER), records, BOOK)).data).check().texts
    assert all(person.name in text for person in records.all(Character))
    assert "Ring of Protection" in text
    assert "Loyalty Morale" in text
    assert " 17 +" in text


def test_the_entourages_page_has_its_block_of_ten_stat_lines(records):
    [entourage] = records.all(Entourage)
    pdf = ReadPdf(write_pdf(layout_of(Printout(Kind.ENTOURAGE, entourage.id), records, BOOK)).data).check()
    block = msgspec.json.decode(entourage.payload)["block"]
    assert len(block) == 10
    for number, scores in enumerate(block, 1):
        assert " ".join(map(str, [number, *scores])) in pdf.text


def test_a_scan_of_the_referees_map_is_never_a_players_page():
    level, room = bare_level(1)
    Image.new("L", (90, 60), "white").save(png := BytesIO(), "PNG")
    scan = Picture(id=part_id(level.id, PICTURE_ID), data=png.getvalue(), width=90, height=60)
    kinds = {offer.kind for offer in subject_offers(level.id, Records.of(level, room, scan))}
    assert Kind.REFEREES_MAP in kinds
    assert not kinds & FOR_PLAYERS
    assert [len(page.images) for page in printed(Kind.BOOK, level, room, scan).pages[:4]] == [0, 0, 0, 1]
