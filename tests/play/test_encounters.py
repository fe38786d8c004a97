from collections import Counter
from functools import partial
from random import Random

import pytest
from msgspec import Raw
from msgspec.structs import replace

from delvebook.characters.character import Entourage
from delvebook.characters.haul import Haul
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.dungeon.level import Level, Mode, Recurring, Room, rooms_of
from delvebook.play import clock, encounters, haul
from delvebook.play.delve import Delve
from delvebook.play.ending import Ending, end_encounter
from delvebook.play.log import KEPT, RollLog, free_roll
from delvebook.play.session import PlaySession
from delvebook.systems import SYSTEMS
from delvebook.systems.play import WanderingCheck
from tests.support.play import ORC, Table, group, lair, solstice
from tests.support.records import BOOK, character, stocked_level

RUNS = 6_000
rest = partial(clock.pass_turn, resting=True)


def share(items):
    items = list(items)
    return pytest.approx(sum(items) / len(items), abs=2 / len(items) ** 0.5)


def test_the_odds_of_wandering_encounters():
    met = [each.opening for each in encounters.rolled_ahead(lair()[0], BOOK, RUNS, seed=8)]
    assert share(each.stumbled_upon for each in met) == 1 / 10
    assert share(each.party_surprised for each in met) == 2 / 6
    assert share(each.monsters_surprised for each in met if each.stumbled_upon) == 2 / 6
    assert not any(each.monsters_surprised for each in met if not each.stumbled_upon)
    for result, ways in (("negative", 10), ("uncertain", 16), ("positive", 10)):
        assert share(each.reaction == result for each in met) == ways / 36
    close = Counter(each.distance_ft for each in met if each.party_surprised or each.monsters_surprised)
    far = [each.distance_ft for each in met if not (each.party_surprised or each.monsters_surprised)]
    assert (sorted(close), sorted(set(far))) == ([10, 20, 30], list(range(20, 81, 10)))
    assert share(feet == 50 for feet in far) == 4 / 16


def test_the_odds_of_surprise_with_a_faun_and_of_a_wandering_check():
    at, dice = Table(solstice(race="Faun", scores=(12,) * 6)).session, Roller(8)
    met = [
        encounters.roll_opening(at, [group(4)], dice, stumbled=True, party=True, monsters=True)
        for _ in range(RUNS)
    ]
    assert share(each.party_surprised for each in met) == 1 / 6
    assert share(each.monsters_surprised for each in met) == 2 / 6
    assert share(at.attempt("", partial(clock.pass_turn, at, Roller(n)))[1] for n in range(2_000)) == 1 / 6


def test_a_surprised_party_drops_its_torch_and_cannot_flee_at_20_feet():
    table = Table(solstice(gear=("Sword", "Torches")), foes=[group(3)])
    table.do(lambda at, dice: clock.toggle_light(at, "Torch"))
    opening = table.open(2, 3, 2, 3, 3, 26, 25, 1)
    assert opening.remark == "Too close to flee. Brokk drops torch (out; two rounds to light)."
    assert not table.session.delve.clock.lights["Torch"].lit
    assert Table(foes=[group(3)]).open(2, 3, 3, 3, 3).remark == ""
    assert Table(foes=[group(3)]).open(2, 2, 1, 3, 3).remark == ""


def test_the_surprised_lose_round_1_then_initiative_is_rolled_once_and_alternates():
    table = Table(foes=[group(3)])
    table.open(3, 1, 1, 3, 3)
    rounds = [table.next_round(), table.next_round(4, 4, 2, 5), table.next_round(), table.next_round()]
    orders = ["only the party may act", "the monsters first", "the party first", "the monsters first"]
    assert [(each.number, each.order, len(each.steps)) for each in rounds] == [
        (n, order, 5) for n, order in enumerate(orders, 1)
    ]


def test_reaction_pursuit_and_distraction():
    table = Table(solstice(scores=(10, 10, 10, 10, 10, 15)), foes=[group(3, kind="men")])
    assert table.roll("encounter", "Reaction", 4, 4).verdict.startswith("Positive")
    assert table.roll("encounter", "Reaction", 4, 4, charisma=0).verdict.startswith("Uncertain")
    for way, most in (("Round a corner", 2), ("Through a secret", 1)):
        verdicts = [table.roll("encounter", "Pursuit", die, way=way).verdict for die in (most, most + 1)]
        assert verdicts == ["They follow", "They give up"]
    assert table.roll("encounter", "Pursuit", way="In a straight line, over").verdict == "They give up"
    for wits, odds in (("Intelligent", (1, 9)), ("Semi", (5, 5)), ("Non", (9, 1))):
        for bait, most in enumerate(odds):
            verdicts = [
                table.roll("encounter", "Dis", die, wits=wits, bait=bait).verdict for die in (most, most + 1)
            ]
            assert verdicts == ["They stop for it", "They ignore it"]


def finish(table, *slain, **ending):
    for name in slain:
        table.do(lambda at, dice, name=name: at.harm(table.who(name), 99))
    table.do(lambda at, dice: end_encounter(at, Ending(**ending)))


def collect(table):
    taken = haul.pulled(Haul(), haul.offers(table.records, Haul()), "solstice", BOOK)
    table.records.apply(Change("", haul.counted_rooms(taken, table.records)))
    return taken.monster_xp, taken.in_silver


def test_a_room_fought_in_two_visits_is_counted_once_in_all():
    table = Table(foes=[group(4, 5, 6, sp=10)])
    finish(table, "Orc 2")
    assert table.records.get(Room, "den/1").monsters[0].hp == (4, 6)
    table.do(lambda at, dice: encounters.enter_room(at, "den/1", dice))
    finish(table, "Orc 1", "Orc 2", cleared=True)
    assert [collect(table), collect(table)] == [(300, 10), (0, 0)]
    with pytest.raises(Refusal, match="marked as cleared"):
        table.do(lambda at, dice: encounters.enter_room(at, "den/1", dice))


@pytest.mark.parametrize(("all_defeated", "reward"), [(False, (100, 3)), (True, (300, 10))])
def test_those_who_flee_a_cleared_room_count_only_if_the_referee_says_so(all_defeated, reward):
    table = Table(foes=[group(4, 5, 6, sp=10)])
    finish(table, "Orc 1", cleared=True, all_defeated=all_defeated)
    assert collect(table) == reward


def test_wanderers_who_join_a_fight_reach_the_haul_but_not_the_key():
    table = Table(foes=[group(4)])
    table.do(clock.check_for_wanderers, 6, 2, 3, 5)
    finish(table, "Orc 1", "Orc 2", "Orc 3", cleared=True)
    assert [room.key for room in rooms_of(table.records.get(Level, "den"), table.records)] == ["1"]
    assert [collect(table), collect(table)] == [(300, 0), (0, 0)]


def test_restocking_or_deleting_in_mid_fight_loses_nothing():
    table = Table(solstice(), foes=[group(4)])
    table.records.apply(Change("", lair(group(9, 9, name="Gnoll"))[1:]))
    finish(table, "Orc")
    assert (table.records.get(Room, "den/1").monsters[0].count, collect(table)) == (2, (100, 0))
    table.do(lambda at, dice: encounters.enter_room(at, "den/1", dice))
    table.records.apply(Change("", remove=[table.session.level, *table.session.members]))
    finish(table, "Gnoll 1", cleared=True)
    assert [row.kind for row in table.records.rows() if row.owner_id] == []


def weariness(table):
    tired = table.session.rules.fatigue(table.session.stamina)
    return tired.amount if tired else 0


def test_five_turns_and_a_break_keep_the_party_fresh_for_ten_hours():
    table, states = Table(), []
    for turn in range(1, 74):
        table.do(clock.pass_turn if turn % 6 else rest, 1)
        states.append(weariness(table))
    assert states == [0] * 60 + [-1] * 12 + [-3]
    table.do(clock.camp)
    assert (weariness(table), str(table.session.delve.clock)) == (0, "Day 2, hour 1, turn 1")


@pytest.mark.parametrize(
    ("rounds", "chased", "turns", "owed"), [(10, False, 1, 0), (11, False, 2, 1), (0, True, 1, 2)]
)
def test_the_rest_that_a_fight_or_a_chase_costs(rounds, chased, turns, owed):
    table = Table(foes=[group(3)])
    for number in range(rounds):
        table.next_round(*(() if number else (1, 2)))
    finish(table, chased=chased)
    assert (table.session.stamina.awake, table.session.stamina.breaks_owed, weariness(table)) == (
        turns,
        owed,
        0,
    )
    table.do(clock.pass_turn, 1)
    for _ in range(owed):
        assert weariness(table) == -1
        table.do(rest, 1)
    assert weariness(table) == 0


@pytest.mark.parametrize(
    ("light", "hours", "left"), [("Torch", 1, {"Torches": 5, "Flask of Oil": 1}), ("Lantern", 8, {})]
)
def test_case_18_a_flask_burns_eight_hours_and_a_torch_one(light, hours, left):
    table = Table(solstice(gear=("Adventurer's Pack", "Flask of Oil")))
    table.do(lambda at, dice: clock.toggle_light(at, light))
    lit = []
    for _ in range(hours * 6):
        table.do(clock.pass_turn, 1)
        lit.append(table.session.delve.clock.lights[light].lit)
    assert lit == [True] * (hours * 6 - 1) + [False]
    counts = {item.name: item.count for item in table.hero("Brokk").items}
    assert {name: counts[name] for name in ("Torches", "Flask of Oil") if name in counts} == left


def test_a_night_eats_a_ration_each_and_names_the_hungry():
    table = Table(solstice(gear=("Adventurer's Pack",)), solstice("Pip"))
    table.do(clock.camp)
    assert [item.count for item in table.hero("Brokk").items if item.name == "Rations"] == [6]
    assert "No rations on the sheet: Pip" in RollLog.of(table.records).entries[-1].verdict


def test_the_wandering_check_is_on_a_6_and_can_be_changed():
    table = Table()
    assert not table.do(clock.pass_turn, 5)
    table.do(lambda at, dice: at.update(wandering=WanderingCheck(2, 2)))
    assert [table.do(clock.pass_turn, *faces) for faces in ((), (4,), (), (5, 3, 3, 1))] == [False] * 3 + [
        True
    ]
    assert table.session.fight.stumbled_upon
    with pytest.raises(Refusal, match="End the encounter first"):
        table.do(clock.pass_turn)


def test_a_cumulative_recurring_chance_grows_and_then_starts_again():
    table = Table(mode=Mode.RECURRING, recurring=Recurring(monsters=(ORC,), cumulative=True))
    table.do(lambda at, dice: at.update(near_room_id="den/1", wandering=WanderingCheck(0, 1)))
    assert [table.do(clock.pass_turn, *faces) for faces in ((2,), (3,), (3, 4, 5))] == [False, False, True]
    finish(table, "Orc 1", "Orc 2", cleared=True)
    room = table.records.get(Room, "den/1")
    assert (room.cleared, clock.chance_now(table.session, room), collect(table)) == (False, 1, (200, 0))


def test_the_log_keeps_the_latest_rolls_with_their_dice():
    table = Table()
    for _ in range(KEPT + 1):
        table.do(lambda at, dice: at.tell("", free_roll("2d6x10", dice), dice), 3, 4)
    entries = RollLog.of(table.records).entries
    assert (len(entries), entries[-1].verdict, entries[-1].working) == (KEPT, "70", "2d6x10 = 70 (3, 4)")


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_roll_with_any_answers_leaves_a_sound_campaign(system):
    chance, dice = Random(system), Roller(system)
    level, *rooms = stocked_level(6, depth=5)
    table = Table(
        *(character(f"Hero {n}", system, seed=n, level=1 + n % 5) for n in range(8)), more=[level, *rooms]
    )
    at, rolled = table.session, set()

    def do(act):
        change, result = at.attempt("", lambda: act(at, dice))
        table.records.apply(change)
        return result

    do(lambda at, dice: at.update(level_id=level.id))
    for step in range(300):
        if step % 30 == 0:
            if at.fight:
                do(lambda at, dice: end_encounter(at, Ending()))
                for owed in [each for each in clock.aftermath(at) if each.key.startswith("last save")]:
                    do(lambda at, dice, owed=owed: at.perform("", owed, {}, dice))
                do(clock.camp)
            do(encounters.meet_wanderers)
            do(partial(encounters.open_encounter, party=True, monsters=True))
            do(encounters.next_round)
        checks = at.checks(chance.choice([*at.party, *at.monsters]).id) + at.rules.encounter_checks(at)
        while checks:
            check = chance.choice(checks)
            answers = {
                ask.key: chance.randint(*(ask.bounds or (0, (len(ask.options) or 2) - 1)))
                for ask in check.asks
            }
            try:
                outcome = do(
                    lambda at, dice, check=check, answers=answers: at.perform("", check, answers, dice)
                )
            except Refusal:
                break
            assert outcome.verdict
            assert "None" not in outcome.verdict + outcome.working
            rolled.add(check.key)
            checks = outcome.sequels()
        assert all(each.hp <= each.most_hp for each in (*at.party, *at.monsters))
    assert "deal" in rolled
    assert Delve.of(Records(table.records.rows())) == at.delve


def test_the_only_entourage_is_the_party_until_another_is_chosen():
    house = Entourage(id="house", system="solstice", name="House", payload=Raw(b"{}"))
    member = replace(solstice(), entourage_id=house.id)
    records = Records.of(house, member, replace(member, id="late", dead=True), solstice("Stranger"))
    assert PlaySession(records, BOOK).members == [member]
    records.apply(Change("", [Delve(party=())]))
    assert PlaySession(records, BOOK).members == []


def test_undo_takes_an_encounters_opening_line_out_of_the_log():
    records = Records.of(*lair(group(3)))
    at = PlaySession(records, BOOK)
    encounters.enter_room(at, "den/1", Roller(1))
    records.apply(at.change("Run an encounter"))
    assert len(RollLog.of(records).standing(records)) == 1
    records.apply(Change("Undo", [Delve()]))
    assert RollLog.of(records).standing(records) == ()
