"""A referee and a player edit one character at random, and the copy goes back and forth."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.editing import Editing
from delvebook.characters.hero import LOOKS
from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.exports.character_file import export_characters
from delvebook.operations import characters, gear, play
from delvebook.operations.characters import hero_of
from delvebook.operations.returns import homecoming, keep_both, update_characters
from delvebook.play.session import PlaySession
from delvebook.returning import read_homecoming
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.gearing import operations as gearing
from delvebook.systems.searchers import operations as searchers
from delvebook.systems.solstice import operations as solstice
from delvebook.views.character_changes import character_changes
from tests.support.records import BOOK, character

CHARGES = 20
FINDS = (
    MagicItem(name="SECRET wand", apparent="a rowan wand", charges=CHARGES),
    MagicItem(name="SECRET ring", apparent="a plain band", cursed=True, ac_bonus=-1),
    MagicItem(name="SECRET sword", apparent="a black sword", base="Sword", bonus=-2, cursed=True),
    MagicItem(name="SECRET daggers", apparent="a thin dagger", base="Dagger", bonus=1, quantity=3),
    MagicItem(name="SECRET shield", apparent="a dented shield", base="Shield", bonus=1),
    *[MagicItem(name="SECRET potion", apparent="a cloudy potion", consumable=True)] * 2,
)
TRUTHS = {each.apparent: each.name for each in FINDS}
ANYONES = (
    "use",
    "use",
    "move",
    "move",
    "rename",
    "drop",
    "sell",
    "buy",
    "give",
    "xp",
    "level",
    "wound",
    "write",
)


def things(person):
    return rule_set(person.system).inventory.belongings(hero_of(person), BOOK)


def look_of(thing):
    """A renamed thing keeps its look as the start of its name."""
    return thing.magic.apparent if thing.magic else thing.name.rstrip("?")


class Side:
    def __init__(self, chance, deeds):
        self.records, self.former, self.chance, self.deeds = Records(), [], chance, deeds
        self.wand_uses = 0

    @property
    def people(self):
        return self.records.all(Character)

    def at(self, person):
        return Editing(self.records, BOOK, person.id, Roller(self.chance.randrange(999)), overrule=True)

    def apply(self, change):
        self.former += self.people
        self.records.apply(change)

    def edit(self):
        deed, person = self.chance.choice(self.deeds), self.people[0]
        magic = [each for each in things(person) if look_of(each) in TRUTHS]
        thing = self.chance.choice(magic if magic and self.chance.random() < 0.8 else things(person))
        with suppress(Refusal):
            if change := self._change(deed, person, thing):
                self.apply(change)
                self.wand_uses += deed == "use" and look_of(thing) == "a rowan wand"

    def _change(self, deed, person, thing):
        at, rules, hero, pick = self.at(person), rule_set(person.system), hero_of(person), self.chance.choice
        match deed, person.system:
            case "use", _ if thing.usable:
                return gear.use(at, thing)
            case "move", _ if thing.moves:
                return gear.move(at, thing, pick(list(thing.moves)))
            case "rename", "solstice":
                return solstice.keep_item(at, replace(hero.item(thing.key), label=f"{look_of(thing)}?"))
            case "identify", _ if thing.magic:
                return gear.identify(at, thing)
            case "drop", _:
                return gear.drop(at, thing, 1)
            case "sell", _:
                return gear.sell(at, thing, 1, 7)
            case "buy", _:
                return gear.buy(at, pick(next(iter(rules.inventory.shelves(hero, BOOK).values()))))
            case "give", _:
                return gear.give(at, pick(self.people[1:]), thing, 1)
        return self._change_but_to_gear(deed, person)

    def _change_but_to_gear(self, deed, person):
        at, rules, hero, pick = self.at(person), rule_set(person.system), hero_of(person), self.chance.choice
        match deed, person.system:
            case "xp", _:
                return characters.gain_xp(at, pick(range(1, 5000)), "", rules.upkeep.progress(hero, BOOK)[0])
            case "level", "solstice":
                return solstice.train(at, hero.classes[0])
            case "level", "searchers":
                return searchers.set_level(at, hero.level + 1)
            case "level", "gearing":
                return gearing.advance(at)
            case "wound", _:
                session = PlaySession(self.records, BOOK, system=person.system)
                return play.harm(session, at.roller, [person.id], pick((1, 2, -1)))
            case "write", _:
                return characters.write(
                    person, pick((*LOOKS, "name", "notes")), f"Words {self.chance.random()}"
                )
        return None

    def receive(self, sender, path, people=None):
        path.write_bytes(export_characters(people or sender.people, sender.records, for_referee=False))
        sent = [each.sent for each in read_homecoming(path, Records(), BOOK).returns]
        coming = homecoming(sent, (), (), self.records, BOOK, self.former)
        self.apply(update_characters(coming))
        return coming

    def facts(self):
        """All that a player can see of the party, in a form that two sides can compare."""
        found = Counter()
        for who in self.people:
            hero = hero_of(who)
            found.update({(who.id, name): getattr(hero, name) for name in ("xp", "funds", "level", "wounds")})
            found.update([(who.id, name, getattr(hero, name)) for name in LOOKS])
            found[who.id, "name", who.name] = 1
            for each in things(who):
                found[who.id, each.name, each.place] += each.count
        return found


def party(system, seed):
    chance = Random(seed)
    referee, player = Side(chance, (*ANYONES, "identify")), Side(chance, ANYONES)
    odo = character("Odo", system, seed, level=3, magic=0, gold=900)
    referee.records.apply(Change("", [odo, character("Bea", system, seed + 1, magic=0)]))
    if system == "gearing":
        referee.apply(gearing.hire(referee.at(odo), 1))
    referee.apply(gear.add_magic(referee.at(odo), FINDS))
    return referee, player


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(25))
def test_nothing_is_silently_lost_doubled_or_told(tmp_path, system, seed):
    (referee, player), path = party(system, seed), tmp_path / "party.delvechar"
    for _ in range(3):
        player.receive(referee, path)
        known = {each.name for who in referee.people for each in things(who)}
        assert not [name for name in set(TRUTHS.values()) - known if name.encode() in path.read_bytes()]
        for ours, theirs in zip(referee.people, player.people, strict=True):
            for whole, masked in zip(things(ours), things(theirs), strict=True):
                assert (masked.name, masked.moves) == (whole.name, whole.moves)
                assert masked.usable >= whole.usable
                assert whole.quick_move in (None, masked.quick_move)
        shared, notes = referee.facts(), {each.id: each.notes for each in referee.people}
        for side, edits in ((referee, referee.chance.choice((0, 0, 1, 2))), (player, 5)):
            for _ in range(edits):
                side.edit()
        ours, theirs = referee.facts(), player.facts()
        typed = [
            (a.id, line)
            for side in (referee, player)
            for a in side.people
            for line in a.notes.split("\n")
            if line not in notes[a.id]
        ]
        warned = referee.receive(player, path).seems_older
        now = referee.facts()
        assert all(line in referee.records.get(Character, who).notes for who, line in typed)
        assert not warned or ours != shared
        for fact in () if warned else (*shared, *ours, *theirs, *now):
            changes = [side[fact] - shared[fact] for side in (ours, theirs)]
            allowed = {sum(changes)} if 0 in changes else set(changes) if changes[0] == changes[1] else set()
            if (
                fact[1] in ("a cloudy potion", "a cloudy potion?", "a thin dagger", "a thin dagger?")
                and 0 not in changes
            ):
                # There are several rows of these, so each side may have changed the same one or another.
                allowed = {sum(changes), max(changes, key=abs)}
            assert now[fact] - shared[fact] in allowed, fact
        for each in (each for who in referee.people for each in things(who) if look_of(each) in TRUTHS):
            assert each.magic
            assert each.magic.name == TRUTHS[look_of(each)]
            if each.magic.charges is not None and not warned:
                assert each.magic.charges == CHARGES - referee.wand_uses - player.wand_uses
        referee.receive(player, path)
        assert referee.facts() == now
        if warned:
            break


def test_hirelings_go_with_their_employer_and_a_new_one_comes_back_with_him(tmp_path):
    (referee, player), path = party("gearing", 1), tmp_path / "Odo.delvechar"
    for source, target in ((referee, player), (player, referee)):
        source.apply(gearing.hire(source.at(source.people[0]), 1))
        path.write_bytes(export_characters(source.people[0], source.records, for_referee=False))
        target.apply(update_characters(read_homecoming(path, target.records, BOOK)))
    assert len(rule_set("gearing").upkeep.followers(referee.people[0], referee.records)) == 3


def test_keep_both_copies_only_those_who_have_changed(tmp_path):
    (referee, player), path = party("searchers", 1), tmp_path / "party.delvechar"
    player.receive(referee, path)
    player.apply(characters.write(player.people[1], "quirk", "Hums."))
    path.write_bytes(export_characters(player.people, player.records, for_referee=False))
    referee.apply(keep_both(read_homecoming(path, referee.records, BOOK)))
    assert [each.name for each in referee.people] == ["Odo", "Bea", "Bea (copy)"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_changes_count_uses_and_tell_a_new_name_from_a_new_thing(tmp_path, system):
    (referee, player), path = party(system, 1), tmp_path / "party.delvechar"
    player.receive(referee, path)
    for deed in ("use", "use", "rename"):
        [wand] = [each for each in things(player.people[0]) if each.name == "a rowan wand"]
        player.apply(player._change(deed, player.people[0], wand) or Change("", []))
    back = referee.receive(player, path).returns[0]
    assert character_changes(back.original, back.updated, BOOK) == (
        ["Renamed: a rowan wand to a rowan wand?", "Used: a rowan wand? ×2"]
        if system == "solstice"
        else ["Used: a rowan wand ×2"]
    )


def test_a_wound_here_and_xp_there_are_both_kept_with_no_caution(tmp_path):
    (referee, player), path = party("searchers", 1), tmp_path / "party.delvechar"
    player.receive(referee, path)
    odo = referee.people[0]
    referee.apply(Change("", [replace(hero_of(odo), wounds=2).stored_in(odo)]))
    player.apply(Change("", [hero_of(player.people[0]).gaining("Rats", xp=50).stored_in(player.people[0])]))
    assert not referee.receive(player, path).seems_older
    assert (hero_of(referee.people[0]).wounds, hero_of(referee.people[0]).xp) == (2, hero_of(odo).xp + 50)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("drunk", [0, 1, 2])
def test_of_potions_that_look_alike_the_one_that_he_drank_is_gone(tmp_path, system, drunk):
    (referee, player), path, names = party(system, 1), tmp_path / "party.delvechar", ["Woe", "Weal", "Wit"]
    potions = [MagicItem(name=name, apparent="a red potion", consumable=True) for name in names]
    referee.apply(gear.add_magic(referee.at(referee.people[0]), potions))
    player.receive(referee, path)
    red = [each for each in things(player.people[0]) if each.name == "a red potion"]
    player.apply(gear.use(player.at(player.people[0]), red[drunk]))
    for _ in range(2):
        referee.receive(player, path)
        left = [each.magic.name for each in things(referee.people[0]) if each.name == "a red potion"]
        assert left == names[:drunk] + names[drunk + 1 :]


@pytest.mark.parametrize(("deed", "xp"), [("use", 250), ("drop", 0)])
def test_s60_a_potion_drunk_in_the_players_copy_earns_its_xp_once(tmp_path, deed, xp):
    (referee, player), path = party("solstice", 1), tmp_path / "party.delvechar"
    potion = MagicItem(name="Weal", apparent="a red potion", consumable=True, xp=250)
    referee.apply(gear.add_magic(referee.at(referee.people[0]), [potion]))
    player.receive(referee, path)
    player.apply(player._change(deed, player.people[0], things(player.people[0])[-1]))
    for _ in range(2):
        referee.receive(player, path)
        assert hero_of(referee.people[0]).used_magic_xp == xp


@pytest.mark.parametrize("system", SYSTEMS)
def test_magic_that_is_handed_to_someone_new_keeps_its_truth(tmp_path, system):
    (referee, player), path = party(system, 1), tmp_path / "party.delvechar"
    player.receive(referee, path)
    player.apply(Change("", [ned := character("Ned", system, 9, magic=0)]))
    [sword] = [each for each in things(player.people[0]) if each.name == "a black sword"]
    player.apply(gear.give(player.at(player.people[0]), ned, sword, 1))
    coming = referee.receive(player, path)
    held = things(referee.records.get(Character, ned.id))
    assert [each.magic.name for each in held if each.magic] == ["SECRET sword"]
    assert not any(each.spent for each in coming.returns)


def test_a_players_copy_from_the_first_release_keeps_the_truth_of_its_magic():
    """Such a copy does not say which of its things are unidentified."""
    referee, _ = party("solstice", 1)
    ours = hero_of(referee.people[0])
    known = ours.as_players_know()
    theirs = replace(known, items=tuple([replace(each, found_as="") for each in known.items]))
    secrets = [each for each in ours.items if each.magic and not each.magic.identified]
    assert secrets
    assert set(secrets) <= set(theirs.with_secrets_of(ours, []).items)


@pytest.mark.parametrize("system", SYSTEMS)
def test_notes_and_gear_added_on_both_sides_are_all_kept(tmp_path, system):
    (referee, player), path = party(system, 1), tmp_path / "party.delvechar"
    referee.apply(characters.write(referee.people[0], "notes", "Owes the miller."))
    player.receive(referee, path)
    had = Counter(each.name for each in things(referee.people[0]))
    for side, line, thing in ((referee, "Cursed by the hag.", "Iron crown"), (player, "Has a dog.", "Leash")):
        side.apply(characters.write(side.people[0], "notes", f"Owes the miller.\n{line}"))
        side.apply(gear.add_own(side.at(side.people[0]), thing, 1, 1))
    for _ in range(2):
        assert not referee.receive(player, path).seems_older
        odo = referee.people[0]
        assert odo.notes == "Owes the miller.\nCursed by the hag.\nHas a dog."
        assert Counter(each.name for each in things(odo)) == had + Counter(["Iron crown", "Leash"])
        assert len({each.key for each in things(odo)}) == len(things(odo))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("here", ["a black sword", "a thin dagger"])
def test_changes_to_one_thing_or_to_one_hand_collide(tmp_path, system, here):
    (referee, player), path = party(system, 1), tmp_path / "party.delvechar"
    player.receive(referee, path)
    [sword] = [each for each in things(player.people[0]) if each.name == "a black sword"]
    player.apply(gear.move(player.at(player.people[0]), sword, sword.quick_move[0]))
    [thing] = [each for each in things(referee.people[0]) if each.name == here]
    at = referee.at(referee.people[0])
    referee.apply(gear.drop(at, thing, 1) if "sword" in here else gear.move(at, thing, thing.quick_move[0]))
    assert referee.receive(player, path).returns[0].older.endswith("your changes to his gear.")


def test_a_players_copy_offers_to_wear_a_ring_but_not_a_wand(tmp_path):
    referee, player = party("solstice", 1)
    player.receive(referee, tmp_path / "party.delvechar")
    offers = {each.name: each.quick_move for each in things(player.people[0])}
    assert (offers["a rowan wand"], offers["a plain band"]) == (None, ("worn", "Wear"))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("identified", [False, True])
def test_the_log_gives_the_charges_that_a_use_leaves(system, identified):
    referee, _ = party(system, 1)
    [wand] = [each for each in things(referee.people[0]) if each.name == "a rowan wand"]
    if identified:
        referee.apply(gear.identify(referee.at(referee.people[0]), wand))
    [wand] = [each for each in things(referee.people[0]) if each.key == wand.key]
    change = gear.use(referee.at(referee.people[0]), wand)
    logged = repr([each for each in change.put if not isinstance(each, Character)])
    assert re.findall(r"Charges: (\d+)", logged) == [str(CHARGES - 1)]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("deed", "caution"), [("sell", "your changes to his gear."), ("drop", "")])
def test_selling_what_the_referee_has_given_away_is_a_caution(tmp_path, system, deed, caution):
    (referee, player), path = party(system, 1), tmp_path / "party.delvechar"
    player.receive(referee, path)
    at, ours = referee.at(referee.people[0]), next(e for e in things(referee.people[0]) if not e.magic)
    referee.apply(gear.give(at, referee.people[1], ours, 1))
    theirs = next(each for each in things(player.people[0]) if each.name == ours.name)
    player.apply(player._change(deed, player.people[0], theirs))
    assert referee.receive(player, path).returns[0].older.rpartition("it lacks ")[2] == caution
    assert not referee.receive(player, path).seems_older


@pytest.mark.parametrize("order", [[(0, 1)], [(0,), (1,)], [(1,), (0,)], [(1,)]])
@pytest.mark.parametrize("giver", ["player", "referee"])
def test_s60_a_potion_that_is_handed_on_and_drunk_earns_its_xp_once(tmp_path, order, giver):
    (referee, player), path = party("solstice", 1), tmp_path / "party.delvechar"

    def potion(side, place):
        return next(each for each in things(side.people[place]) if each.name == "a red potion")

    weal = MagicItem(name="Weal", apparent="a red potion", consumable=True, xp=250)
    referee.records.apply(gear.add_magic(referee.at(referee.people[0]), [weal]))
    player.receive(referee, path)
    side = player if giver == "player" else referee
    side.apply(gear.give(side.at(side.people[0]), side.people[1], potion(side, 0), 1))
    if side is referee:
        player.receive(referee, path)
    player.apply(gear.use(player.at(player.people[1]), potion(player, 1)))
    for places in order * 2:
        assert not referee.receive(player, path, [player.people[at] for at in places]).seems_older
    odo, bea = map(hero_of, referee.people)
    assert (odo.used_magic_xp, bea.used_magic_xp) == (0, 250)
    assert [[each.name for each in hero.gone_unknown] for hero in (odo, bea)] == [[], ["Weal"]]
    assert "a red potion" not in [each.name for who in referee.people for each in things(who)]
