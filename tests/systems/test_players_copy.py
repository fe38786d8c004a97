import msgspec
import pytest

from delvebook.characters.character import Character
from delvebook.characters.sheet import Figure
from delvebook.core.records import Records
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.gearing import operations
from delvebook.views.character import character_views
from tests.support.records import BOOK, character, editing

KEPT_FROM_PLAYERS = {"solstice": {"loyalty", "used_magic_xp"}, "searchers": set(), "gearing": set()}
COPIED_ONE_BY_ONE = {"items", "finds", "magic_shield", "possessions"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_field_is_secret_until_it_is_listed_as_public(system):
    hero_type = rule_set(system).hero_type
    hero = hero_type.of(character("Ann", system))
    wider = msgspec.defstruct("Wider", [("curse", str, "")], bases=(hero_type,), frozen=True, kw_only=True)
    cursed = wider(curse="Will turn into a newt", **msgspec.structs.asdict(hero))
    assert cursed.as_players_know().curse == ""
    assert set(hero_type.__struct_fields__) - set(hero_type.public) - COPIED_ONE_BY_ONE == {
        "gone_unknown",
        "astray",
        *KEPT_FROM_PLAYERS[system],
    }


def test_a_gearing_sheet_names_the_hirelings():
    records = Records.of(employer := character("Ann", "gearing"))
    records.apply(operations.hire(editing(employer), 1))
    employer, hireling = records.all(Character)
    [view] = character_views([employer], records, BOOK)
    assert Figure("Hirelings", hireling.name, span=4) in view.sheet.identity
