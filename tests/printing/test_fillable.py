"""A sheet that is filled in on a tablet, and comes back."""

import json
import shutil
import subprocess

import pypdfium2
import pytest
from msgspec.structs import replace

from delvebook.campaign.campaign import create_campaign, read_campaign
from delvebook.characters.character import Character
from delvebook.core.records import Records
from delvebook.exports.preview.previewer import page_picture
from delvebook.exports.printouts import Kind
from delvebook.operations.filled_sheets import filled_in
from delvebook.systems import SYSTEMS, rule_set
from tests.support.batch import batch, batch_json, refusal
from tests.support.forms import fields_of, filled
from tests.support.pdfs import printed
from tests.support.records import BOOK, bare_level, character

XP_FIELDS = {"solstice": "1:xp Fighting Man", "searchers": "1:xp", "gearing": "1:xp"}


def fighter(system):
    order = {"race": "Human", "character_class": "Fighting Man"} if system == "solstice" else {}
    made = character("Odo", system, level=3, **order)
    rules = rule_set(system)
    return rules.upkeep.with_supply(rules.hero(made), BOOK, "Torches", 4).stored_in(made)


@pytest.fixture
def bring_back(tmp_path):
    def run(person, entries, *, now=None, times=1):
        """Prints him, fills the sheet in, and imports it to a campaign where he is as `now`."""
        campaign, sheet = tmp_path / "home.delve", tmp_path / "sheet.pdf"
        create_campaign(campaign, Records.of(now or person).rows())
        sheet.write_bytes(filled(printed(Kind.FILLABLE, person).data, entries))
        ran = [batch("import", sheet, "--into", campaign) for _ in range(times)]
        assert [each.code for each in ran] == [0] * times, ran
        [after] = read_campaign(campaign).all(Character)
        return after, ran[0]

    return run


def gear_of(person):
    rules = rule_set(person.system)
    return [(each.name, each.count) for each in rules.inventory.belongings(rules.hero(person), BOOK)]


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize("system", SYSTEMS)
def test_all_that_is_filled_in_comes_back_and_counts_once(bring_back, system, times):
    before, rules = fighter(system), rule_set(system)
    was = rules.hero(before)
    torch = next(name for name in fields_of(printed(Kind.FILLABLE, before).data) if "supply Torch" in name)
    entries = {
        "1:hp": "1",
        XP_FIELDS[system]: f"{was.xp + 900:,}",
        f"1:{was.coin_name}": "+25",
        torch: True,
        torch[:-1] + "3": True,
        "1:gained": "2 glass eyes",
        "1:notes": "Łukasz owes “Иван” a favour.",
    }
    after, ran = bring_back(before, entries, times=times)
    hero = rules.hero(after)
    assert (after.id, after.notes) == (before.id, "Łukasz owes “Иван” a favour.")
    assert (rules.play.combatant(after, BOOK).hp, hero.xp, hero.coin) == (1, was.xp + 900, was.coin + 25)
    assert rules.upkeep.supplies(hero, BOOK)["Torches"] == rules.upkeep.supplies(was, BOOK)["Torches"] - 2
    assert sum(count for name, count in gear_of(after) if name == "Glass eyes") == 2
    assert f"XP {was.xp:,} to {was.xp + 900:,}" in ran.out


def test_gear_is_matched_by_name_and_what_is_not_understood_is_kept(bring_back):
    before = character("Odo", "solstice", race="Dwarf", gear=("Sword", "Dagger", "Shield"), gold=10)
    after, ran = bring_back(
        before, {"1:lost": "my shield\nthe plot", "1:gained": "Daggers x2\n3 arrows", "1:gp": "lots"}
    )
    counts = {
        name: sum(count for each, count in gear_of(after) if each == name) for name, _ in gear_of(after)
    }
    assert counts == {"Sword": 1, "Dagger": 3, "Arrows": 3}
    assert (after.notes, rule_set("solstice").hero(after).gp) == ("Lost: the plot", 10)
    assert "“lots” in gold is not a number" in ran.err
    assert "“the plot”" in ran.err


@pytest.mark.parametrize(
    ("typed", "gold"), [("1 200", 1200), ("1.200 gp", 1200), ("10+5-3", 12), ("-4", 6), ("-40", 10)]
)
def test_a_number_is_read_as_people_write_it(bring_back, typed, gold):
    after, _ = bring_back(character("Odo", "solstice", gold=10), {"1:gp": typed})
    assert rule_set("solstice").hero(after).gp == gold


def test_a_ticked_spell_is_cast_and_prints_crossed_off(bring_back):
    rules, mage = (
        rule_set("solstice"),
        character("Zed", "solstice", race="Human", character_class="Magic User", level=3),
    )
    after, ran = bring_back(mage, {"1:spell 1 1": True}, times=2)
    slots = rules.upkeep.spell_slots(rules.hero(after), BOOK)
    assert [each.name for each in slots if each.cast] == [slots[1].name]
    assert f"Cast: {slots[1].name}" in ran.out
    spell_fields = [
        [name for name in fields_of(printed(Kind.FILLABLE, each).data) if "spell" in name]
        for each in (mage, after)
    ]
    assert list(map(len, spell_fields)) == [len(slots), len(slots) - 1]


def test_what_the_referee_did_after_printing_is_kept(bring_back):
    rules, before = rule_set("solstice"), fighter("solstice")
    richer = rules.inventory.add(rules.hero(before), BOOK, rules.inventory.own_ware("Crown", 1), 1)
    now = replace(richer.gaining("A reward", coin=500).stored_in(before), name="Sir Odo")
    after, _ = bring_back(before, {"1:hp": "2"}, now=now)
    assert (after.name, rules.hero(after).gp) == ("Sir Odo", rules.hero(before).gp + 500)
    assert ("Crown", 1) in gear_of(after)
    assert rules.play.combatant(after, BOOK).hp == 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sheet_that_comes_back_untouched_undoes_nothing(bring_back, system):
    before = fighter(system)
    now = replace(rule_set(system).hero(before), wounds=2).stored_in(replace(before, notes="Cursed."))
    after, ran = bring_back(before, {}, now=now)
    assert (after, ran.out) == (now, "Odo: unchanged\n")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("awarded", "gained"), [(900, 1000), (100, 100)])
def test_a_signed_sum_goes_on_top_of_the_referees_unless_it_is_the_same(bring_back, system, awarded, gained):
    before, hero = fighter(system), rule_set(system).hero
    now = hero(before).gaining("A reward", coin=awarded).stored_in(before)
    after, _ = bring_back(before, {f"1:{hero(before).coin_name}": "+100"}, now=now, times=2)
    assert hero(after).coin == hero(before).coin + gained


def test_each_of_several_sheets_has_its_own_fields(tmp_path):
    party = [character(name, system, gold=5) for name, system in zip("ABC", SYSTEMS, strict=True)]
    sheet = tmp_path / "party.pdf"
    sheet.write_bytes(filled(printed(Kind.FILLABLE, *party, subject="").check().data, {"2:gp": "77"}))
    told = batch_json("import", sheet, "--into", tmp_path / "new.delve")
    assert [(each["outcome"], each["changes"]) for each in told] == [
        ("added", []),
        ("added", ["Gold carried 5 to 77"]),
        ("added", []),
    ]


@pytest.mark.parametrize("kind", [Kind.SHEETS, Kind.PENCIL_SHEETS, Kind.FILLABLE])
def test_every_sheet_carries_the_players_copy(kind):
    henchman = replace(character("Dob", "solstice", henchman=True), seed=7)
    assert b"loyalty" in bytes(henchman.payload)
    with pypdfium2.PdfDocument(printed(kind, henchman).data) as document:
        [carried] = json.loads(bytes(document.get_attachment(0).get_data()))["characters"]
    assert (carried["id"], carried["name"], carried["seed"]) == (henchman.id, "Dob", None)
    assert "loyalty" not in carried["payload"]


def test_pdfium_draws_the_fields():
    def picture(gold):
        person = character("Odo", "searchers", gold=gold)
        return page_picture(printed(Kind.FILLABLE, person).data, 0, 800).pixels

    assert sum(picture(8_888)) < sum(picture(1))


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")
def test_poppler_reads_the_fields(tmp_path):
    (sheet := tmp_path / "sheet.pdf").write_bytes(printed(Kind.FILLABLE, character("Odo", gold=4_321)).data)
    shown = subprocess.run(["pdftotext", sheet, "-"], capture_output=True, check=True)
    assert (b"4,321" in shown.stdout, shown.stderr) == (True, b"")


def test_a_pdf_that_is_no_sheet_is_refused_by_name(tmp_path):
    key, cut, campaign = tmp_path / "key.pdf", tmp_path / "cut.pdf", tmp_path / "new.delve"
    key.write_bytes(printed(Kind.KEY, *bare_level(1)).data)
    cut.write_bytes(printed(Kind.SHEETS, character()).data[:900])
    assert "key.pdf carries no character" in refusal("import", key, "--into", campaign)
    assert "cut.pdf cannot be read" in refusal("import", cut, "--into", campaign)
    assert "--into" in refusal("import", key)
    assert not campaign.exists()


@pytest.mark.parametrize("times", [1, 2])
def test_what_is_in_a_pack_is_counted_with_the_rest(bring_back, times):
    packed = character("Odo", "solstice", race="Dwarf", gear=("Adventurer's Pack",))
    entries = {"1:supply Torches 1": True, "1:gained": "2 iron spikes", "1:lost": "rope"}
    after, ran = bring_back(packed, entries, times=times)
    assert sum(count for name, count in gear_of(after) if name == "Iron Spikes") == 12 + 2
    assert "  Gained: Iron Spikes ×2\n  Lost or used: 50 ft Rope\n" in ran.out


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize("system", SYSTEMS)
def test_totals_and_ticks_go_on_top_of_what_happened_after_printing(bring_back, system, times):
    before, rules = fighter(system), rule_set(system)
    was, hp = rules.hero(before), rules.play.combatant(before, BOOK).hp
    torches = rules.upkeep.supplies(was, BOOK)["Torches"]
    later = rules.upkeep.with_supply(replace(was, wounds=1).gaining("A reward", coin=500), BOOK, "Torches", 6)
    torch = next(name for name in fields_of(printed(Kind.FILLABLE, before).data) if "supply Torch" in name)
    entries = {"1:hp": str(hp - 2), f"1:{was.coin_name}": str(was.coin + 25), torch: True}
    after, ran = bring_back(before, entries, now=later.stored_in(before), times=times)
    hero = rules.hero(after)
    assert (hero.wounds, hero.coin) == (3, was.coin + 525)
    assert rules.upkeep.supplies(hero, BOOK)["Torches"] == torches + 5
    assert "changed by +500 here after the sheet was printed. The sheet’s +25 goes on top" in ran.err


def test_a_sheet_that_is_read_again_after_a_rest_changes_nothing():
    rules = rule_set("solstice")
    mage = character("Zed", "solstice", race="Human", character_class="Magic User", level=3)
    entries = {"hp": "1", "spell 1 1": "Yes", "supply Torches 1": "Yes", "gained": "a skull", "gp": "3"}
    once = rules.hero(filled_in(mage, mage, entries, BOOK)[0])
    assert all((once.wounds, once.cast))
    skull = next(each for each in rules.inventory.belongings(once, BOOK) if "skull" in each.name)
    rested = replace(rules.inventory.remove(once, skull.key, 1), wounds=0, cast=()).gaining("Pay", coin=9)
    rested = rules.upkeep.with_supply(rested, BOOK, "Torches", 1).stored_in(mage)
    assert filled_in(rested, mage, entries, BOOK) == (rested, [])


def test_an_old_sheet_that_is_read_again_leaves_a_newer_one_standing():
    first, old = character("Odo", "solstice", gold=10), {"gp": "30", "gained": "a skull"}
    second = filled_in(first, first, old, BOOK)[0]
    third = filled_in(second, second, {"gp": "35", "gained": "a skull"}, BOOK)[0]
    assert rule_set("solstice").hero(third).gp == 35
    assert sum(count for name, count in gear_of(third) if name == "A skull") == 2
    assert filled_in(third, first, old, BOOK) == (third, [])


@pytest.mark.parametrize(
    ("typed", "gone"), [("clear potion", ["a clear, scentless potion"]), ("potion", []), ("gold", [])]
)
def test_a_shortened_name_loses_a_thing_only_if_it_can_mean_no_other(typed, gone):
    odo, rules = character("Odo"), rule_set("searchers")
    hero, names = rules.hero(odo), ["a clear, scentless potion", "a red potion", "a gold ring"]
    for name in names:
        hero = rules.inventory.add(hero, BOOK, rules.inventory.own_ware(name, 1), 1)
    after, unread = filled_in(hero.stored_in(odo), hero.stored_in(odo), {"lost": typed}, BOOK)
    left = [each.name.lower() for each in rules.inventory.belongings(rules.hero(after), BOOK)]
    assert ([name for name in names if name not in left], bool(unread)) == (gone, not gone)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("earlier", ["+300", ""])
def test_an_earlier_filling_of_the_same_sheet_takes_no_xp_away(tmp_path, system, earlier):
    odo, campaign, sheet = fighter(system), tmp_path / "home.delve", tmp_path / "sheet.pdf"
    create_campaign(campaign, Records.of(odo).rows())
    blank, hero = printed(Kind.FILLABLE, odo).data, rule_set(system).hero
    for later in ("+600", "+900"):
        sheet.write_bytes(filled(blank, {XP_FIELDS[system]: later}))
        assert batch("import", sheet, "--into", campaign).code == 0
    sheet.write_bytes(filled(blank, {XP_FIELDS[system]: earlier} if earlier else {"1:hp": "1"}))
    assert "an older filling" in refusal("import", sheet, "--into", campaign)
    assert [hero(each).xp for each in read_campaign(campaign).all(Character)] == [hero(odo).xp + 900]
