"""Unidentified magic that has changed hands in a player's campaign: its truth, and whom it has left."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.hero import BaseHero
from delvebook.characters.magic import MagicItem
from delvebook.core.rulebook import Rulebook
from delvebook.core.sequences import without
from delvebook.operations.characters import hero_of
from delvebook.operations.divergence import having_given
from delvebook.systems import rule_set


@dataclass(eq=False)
class _Lot:
    """So many of one magic item, with one character."""

    owner_id: str
    find: MagicItem
    count: int
    state: Literal["held", "astray", "missing"] = "held"
    """It is `missing` if he has only now come back without it."""

    @property
    def trail(self) -> tuple[str, ...]:
        return (*self.find.holders, self.owner_id)

    def may_be(self, other: "_Lot") -> bool:
        """Part of a bundle may have a number of its own."""
        is_bundle = self.find.base or self.find.quantity > 1
        alike = (self.find.apparent, self.trail[0]) == (other.find.apparent, other.trail[0])
        return alike and bool(is_bundle or self.find.twin == other.find.twin)

    def distance(self, other: "_Lot") -> tuple[bool, int, int]:
        """The nearest has passed through the most of the same hands, and the fewest others."""
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(self.trail, other.trail, strict=False))
        return self.find.twin != other.find.twin, -len(list(shared)), len(self.trail)


def _held(character: Character) -> list[_Lot]:
    finds = [each.find for each in hero_of(character).held if each.find]
    return [_Lot(character.id, each, each.quantity) for each in finds]


def _astray(character: Character) -> list[_Lot]:
    return [_Lot(character.id, each, each.quantity, "astray") for each in hero_of(character).astray]


def givers(characters: Iterable[Character]) -> set[str]:
    """The ids of all who have handed on their magic."""
    return {giver for one in characters for each in _held(one) for giver in each.find.holders}


def with_handed_truths(sent: Character, here: Sequence[Character], former: Sequence[Character]) -> BaseHero:
    """His hero, with the truth of whatever has changed hands: from whoever has it here, or else had it."""
    if all(each.find.name for each in _held(sent)):
        return hero_of(sent)
    now = [each for one in here for each in (*_held(one), *_astray(one)) if each.find.name]
    past = [each for one in reversed(former) for each in _held(one) if each.find.name]

    def truth_of(masked: MagicItem) -> MagicItem | None:
        lot = _Lot(sent.id, masked, masked.quantity)
        own = [each for each in now if each.trail == (sent.id,) and each.state == "held"]
        # What has never left him, here or there, is for `with_secrets_of`.
        if masked.name or (not masked.holders and any(each.may_be(lot) for each in own)):
            return None
        if not (found := [e for e in now if e.may_be(lot)] or [e for e in past if e.may_be(lot)]):
            return None
        source = min(found, key=lambda each: (each.count <= 0, each.distance(lot)))
        source.count -= lot.count
        # What a split bundle has still to earn stays with the rest, so that it is earned once.
        is_part = source.owner_id != sent.id and source.count != 0
        truth = replace(source.find.tried(masked.tries), xp=0 if is_part else source.find.xp)
        return replace(truth, quantity=masked.quantity, twin=masked.twin, holders=masked.holders)

    return hero_of(sent).with_truths(truth_of)


class Stocktaking:
    """Finds where the magic came from that those in a file have gained, so that none is lost or doubled."""

    def __init__(
        self,
        here: Sequence[Character],
        updated: Sequence[Character],
        sent: Sequence[Character],
        book: Rulebook,
    ) -> None:
        self._book = book
        self._before = {each.id: each for each in here}
        self.characters = self._before | {each.id: each for each in updated}
        """Everyone, as he is afterwards."""
        self.taken: dict[str, list[str]] = {each.id: [] for each in updated}
        """For each who came back, such as `a rowan wand from Odo`."""
        self.doubled: dict[str, list[str]] = {each.id: [] for each in updated}
        """The looks of what he has gained though nobody here could give it up."""
        self.spent: dict[str, list[str]] = {each.id: [] for each in updated}
        """The looks of what he has come back without, and nobody with."""
        had = [lot for each in updated if each.id in self._before for lot in _held(self._before[each.id])]
        has = [lot for each in updated for lot in _held(each)]
        missing, gained = _less(had, has), _less(has, had)
        for each in missing:
            each.state = "missing"
        masked = {(e.trail, e.find.seeming) for one in sent for e in _held(one) if not e.find.name}
        elsewhere = [lot for each in here for lot in _astray(each)]
        elsewhere += [lot for each in here if each.id not in self.taken for lot in _held(each)]
        for gain in gained:
            # Only what came back masked must have been here before.
            was_here = bool(gain.find.name) and (gain.trail, gain.find.seeming) in masked
            sources = [
                e for e in elsewhere if was_here and e.may_be(gain) and e.trail == gain.trail[: len(e.trail)]
            ]
            self._draw(gain, [*missing, *sources])
            if gain.count and was_here:
                self.doubled[gain.owner_id].append(gain.find.apparent)
        for one in updated:
            known = hero_of(self._before[one.id]).gifts_used if one.id in self._before else ()
            for find in hero_of(one).gifts_used[len(known) :]:
                self._use_up(_Lot(one.id, find, 1), [*missing, *elsewhere])
        for each in missing:
            if each.count and each.find.is_secret:
                self._remember(each)

    def _draw(self, gain: _Lot, sources: Sequence[_Lot]) -> None:
        def order(lot: _Lot) -> tuple[object, ...]:
            return (
                not lot.may_be(gain),
                lot.find.twin != gain.find.twin,
                lot.state == "held",
                lot.distance(gain),
            )

        for source in sorted(sources, key=order):
            alike = (source.find.name, source.find.apparent) == (gain.find.name, gain.find.apparent)
            if alike and (count := min(gain.count, source.count)):
                if source.state == "held":
                    self._take(source, count)
                    giver = self.characters[source.owner_id].name
                    self.taken[gain.owner_id].append(f"{source.find.known_name} from {giver}")
                elif source.state == "astray":
                    self._forget(source, count)
                gain.count -= count
                source.count -= count

    def _use_up(self, used: _Lot, lots: Sequence[_Lot]) -> None:
        """One that was handed on and then used leaves whoever has it here, and its user has the XP."""
        found = [e for e in lots if e.count and e.may_be(used) and e.trail == used.trail[: len(e.trail)]]
        source = min(found, key=used.distance, default=None)
        # What he had here already is for `with_secrets_of`.
        if source and source.trail != used.trail:
            self._draw(_Lot(used.owner_id, source.find, 1), [source])
            owner, spent = self.characters[used.owner_id], self.spent[used.owner_id]
            spent += [source.find.apparent] if source.find.is_secret else []
            hero = hero_of(owner).having_spent([_plain(source.find)], len(spent))
            self.characters[owner.id] = hero.earning_for_use(0 if source.count else source.find.xp).stored_in(
                owner
            )

    def _take(self, lot: _Lot, count: int) -> None:
        owner = self.characters[lot.owner_id]
        inventory, hero = rule_set(owner.system).inventory, hero_of(owner)
        rows = zip(hero.held, inventory.belongings(hero, self._book), strict=True)
        key = next(row.key for each, row in rows if each.find == replace(lot.find, quantity=lot.count))
        self.characters[owner.id] = having_given(owner, inventory.remove(hero, key, count).stored_in(owner))

    def _remember(self, lot: _Lot) -> None:
        owner = self.characters[lot.owner_id]
        find = replace(lot.find, quantity=lot.count, xp=lot.find.xp if lot.count == lot.find.quantity else 0)
        hero = hero_of(owner)
        spent = self.spent[owner.id]
        spent.append(find.apparent)
        hero = replace(hero, astray=(*hero.astray, find))
        self.characters[owner.id] = hero.having_spent([_plain(find)], len(spent)).stored_in(owner)

    def _forget(self, lot: _Lot, count: int) -> None:
        owner = self.characters[lot.owner_id]
        hero, left = hero_of(owner), lot.count - count
        astray = without(hero.astray, hero.astray.index(replace(lot.find, quantity=lot.count)))
        gone = hero.gone_unknown
        if left:
            astray = (*astray, replace(lot.find, quantity=left))
        elif _plain(lot.find) in gone:
            gone = without(gone, gone.index(_plain(lot.find)))
        self.characters[owner.id] = replace(hero, astray=astray, gone_unknown=gone).stored_in(owner)


def _less(lots: Sequence[_Lot], others: Sequence[_Lot]) -> list[_Lot]:
    def key(lot: _Lot) -> tuple[str, str, str]:
        return lot.owner_id, lot.find.seeming, lot.find.name

    counts, left = Counter(key(each) for each in others for _ in range(each.count)), []
    for each in lots:
        matched = min(each.count, counts[key(each)])
        counts[key(each)] -= matched
        if each.count > matched:
            left.append(_Lot(each.owner_id, each.find, each.count - matched))
    return left


def _plain(find: MagicItem) -> MagicItem:
    """What one such item is, whatever has become of it."""
    return replace(find, quantity=1, charges=None, tries=0, weight_lb=0, xp=0, twin=0, holders=())
