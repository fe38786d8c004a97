"""After any run of edits, locks, re-rolls, undos and reopenings, what was typed or locked is intact."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from delvebook.campaign.campaign import Campaign, create_campaign
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.dungeon import room_list
from delvebook.dungeon.level import Level, Mode, rooms_of
from delvebook.dungeon.monster import Coins, Monster
from delvebook.dungeon.trove import Protection, Trove
from delvebook.stocking.levels import with_mode
from delvebook.stocking.steps import DICED
from delvebook.stocking.treasure.magic import MagicRoller
from delvebook.stocking.workbench import Workbench, with_cleared, with_taken
from tests.support.records import contents
from tests.support.stocking import a_level


def edits(luck):
    text = f"typed {luck.random()}"
    return [
        lambda _, room: replace(room, **{luck.choice(["title", "seen", "notes"]): text}),
        lambda _, room: replace(
            room, **{luck.choice(["locked", "monsters_locked", "trove_locked"]): luck.random() < 0.4}
        ),
        lambda bench, room: bench.place_monster(room, Monster(name=text, number="1d4")),
        lambda bench, room: bench.with_trove(room, Trove(depth=3, coins=Coins(5), notes=text)),
        lambda bench, room: bench.place_find(room, MagicRoller.find),
        lambda _, room: replace(room, protection=Protection("hidden", text, typed=True)),
        lambda _, room: with_taken(with_cleared(room, True), luck.random() < 0.5),
    ]


def rolls(luck):
    stage, mode = luck.choice(DICED), luck.choice([*Mode, Mode.RANDOM, Mode.RANDOM])
    return [
        Workbench.roll,
        Workbench.reroll,
        Workbench.reroll,
        Workbench.restock,
        Workbench.reroll_monsters,
        Workbench.reroll_trove,
        Workbench.reroll_protection,
        Workbench.reroll_features,
        lambda bench, room: bench.roll(room, [stage], again=True),
        lambda bench, room: bench.reroll_find(room, 0) if room.trove and room.trove.magic else room,
        lambda bench, room: bench.protected(with_mode(room, mode)),
    ]


def assert_kept(old, new):
    assert (new.key, new.title, new.seen, new.notes) == (old.key, old.title, old.seen, old.notes)
    if old.locked or old.monsters_locked:
        assert new.monsters == old.monsters
    if old.locked or old.trove_locked:
        assert new.trove == old.trove
    if old.locked:
        assert new.features == old.features
    if old.protection and (old.protection.typed or (old.trove and (old.locked or old.trove_locked))):
        assert new.protection == old.protection
    for find in old.trove.magic if old.trove else ():
        assert not find.locked or find in new.trove.magic
    assert new.protection or new.guarded or not new.trove or new.mode not in (Mode.RANDOM, Mode.NO_MONSTER)


def act(campaign, luck):
    level = campaign.records.get(Level, "crypt")
    rooms, bench, choice = rooms_of(level, campaign.records), Workbench(level, campaign.book), luck.random()
    room = luck.choice(rooms)
    if choice < 0.35:
        campaign.apply(Change("Edit", [luck.choice(edits(luck))(bench, room)]))
    elif choice < 0.85:
        roll, rolled = luck.choice(rolls(luck)), []
        for old in luck.choice([[room], rooms]):
            with suppress(Refusal):
                rolled.append(roll(bench, old))
                assert_kept(old, rolled[-1])
        campaign.apply(Change("Roll", rolled))
    elif choice < 0.92:
        renumbering = [
            [room_list.inserted(level, rooms, room)],
            room_list.moved(rooms, {room.id}, 0),
            room_list.renumbered(rooms),
        ]
        campaign.apply(Change("Renumber", luck.choice(renumbering)))
    elif campaign.history.undo_name:
        before = contents(campaign.records)
        campaign.undo()
        if luck.random() < 0.5:
            campaign.redo()
            assert contents(campaign.records) == before


@pytest.mark.parametrize("seed", range(6))
def test_random_walk(tmp_path, seed):
    luck, path, level = Random(seed), tmp_path / "Walk.delve", a_level(12, seed)
    start = Records.of(level, *room_list.added(level, [], 6))
    create_campaign(path, start.rows())
    closed_with = contents(start)
    for _ in range(3):
        with Campaign(path) as campaign:
            assert contents(campaign.records) == closed_with
            for _ in range(25):
                act(campaign, luck)
            closed_with = contents(campaign.records)
    with Campaign(path) as campaign:
        while campaign.history.undo_name:
            campaign.undo()
        assert contents(campaign.records) == contents(start) != closed_with
