"""What every rule set's hero has: wounds, the referee's overrides, and a ledger of XP and coins."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from delvebook.characters.character import Character, decoded, with_payload
from delvebook.characters.magic import MagicItem
from delvebook.core.errors import Refusal
from delvebook.core.limits import PURSE, Limit

AMOUNT = Limit("An amount of money", PURSE.low, PURSE.high)
MOST_COINS = 1_000_000_000
_LAST_SPENT = 3
LOOKS = {"description": "Look", "background": "Background", "quirk": "Quirk"}
"""The fields that say who he is, each with its label."""

Thing = TypeVar("Thing")


def today() -> str:
    return date.today().isoformat()


class LedgerEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A line of the ledger. XP and coins are the sums of these, so mending a line mends the total."""

    date: str = field(default_factory=today)
    text: str
    xp: int = 0
    xp_class: str = ""
    """Set in a rule set where each class has XP of its own."""
    gp: int = 0
    sp: int = 0
    home_gp: int = 0
    home_sp: int = 0
    kind: Literal["", "training", "bequest"] = ""
    from_id: str = ""
    """The character whose XP this was, if it was bought at his funeral."""


class Held(NamedTuple):
    """A row of a hero's gear as it is stored, for comparing two copies of him."""

    id: str
    """It is the same in a player's copy, and after the thing is moved, counted down or identified."""
    thing: Any
    in_use: bool
    find: MagicItem | None
    """What magic it is or, in a player's copy, seems to be, with the row's count as its quantity."""


def unmasked(
    returned: Sequence[Thing], hidden: Sequence[Thing], restored: Callable[[Thing, Thing], Thing | None]
) -> tuple[Thing, ...]:
    """Each returned thing, with the truth of the first unused hidden one that `restored` takes it for.

    Failing that it has a used one, since a bundle may have been split.
    """
    waiting, things = list(hidden), []
    for thing in returned:
        truths = enumerate((*waiting, *hidden))
        found = ((place, whole) for place, each in truths if (whole := restored(thing, each)))
        place, whole = next(found, (len(waiting), thing))
        del waiting[place : place + 1]
        things.append(whole)
    return tuple(things)


class BaseHero(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The payload of a `Character`: what was chosen, rolled and paid."""

    coin_name: ClassVar[Literal["gp", "sp"]] = "gp"
    """The coin that prices are in."""
    public: ClassVar[tuple[str, ...]] = ("ledger", "wounds", "overrides", "from_sheets", *LOOKS)
    """The fields that his player may know. Any other is the referee's secret."""
    standing: ClassVar[tuple[str, ...]] = ()
    """The fields that give his place among other characters."""

    ledger: tuple[LedgerEntry, ...] = ()
    description: str = ""
    background: str = ""
    quirk: str = ""
    wounds: int = 0
    overrides: dict[str, Annotated[int, Meta(ge=-99, le=99_999)]] = field(default_factory=dict)
    from_sheets: dict[str, int] = field(default_factory=dict)
    """By how much each filled-in sheet has changed each count, so that one read twice counts once."""
    gone_unknown: tuple[MagicItem, ...] = ()
    """The last few magic items that were used or lost unidentified, for the referee to look up."""
    astray: tuple[MagicItem, ...] = ()
    """All the unidentified magic that he came back without, since another may yet come back with it."""

    @classmethod
    def of(cls, character: Character) -> Self:
        return decoded(character, cls)

    def stored_in(self, character: Character) -> Character:
        return with_payload(character, self)

    @property
    def magic(self) -> list[MagicItem]:
        """The magic items within his `public` fields, which a player's copy masks."""
        return []

    def with_magic(self, revised: Iterable[MagicItem]) -> Self:
        """With these in place of `magic`, one for one."""
        return self

    def with_truths(self, truth_of: Callable[[MagicItem], MagicItem | None]) -> Self:
        """With each `Held.find` replaced, if there is anything to replace it."""
        return self.with_magic([truth_of(each) or each for each in self.magic])

    @property
    def held(self) -> list[Held]:
        """In the order of `Inventory.belongings`. Without it, his gear is compared as a whole."""
        return []

    def holding(self, held: Sequence[Held]) -> Self:
        """With these for his gear, which may come from two copies of him."""
        return self

    def told_apart(self, find: MagicItem) -> MagicItem:
        """A new find, numbered after any of his that look like it."""
        twins = [each.twin + 1 for each in (*self.magic, *self.astray) if each.apparent == find.apparent]
        return find if find.identified else replace(find, twin=max(twins, default=0))

    def revising(self, find: MagicItem, revised: MagicItem) -> Self:
        magic = self.magic
        magic[magic.index(find)] = revised
        return self.with_magic(magic)

    def as_players_know(self) -> Self:
        """A copy that is built up from the `public` fields."""
        known = type(self)(**{name: getattr(self, name) for name in self.public})
        return known.with_magic([each.as_players_know() for each in self.magic])

    def with_secrets_of(self, original: Self, companions: Sequence[Self]) -> Self:
        """A players' copy that has come back, with the secrets that were left out of it.

        The companions are those who came back with him, any of whom may have handed him something.
        """
        known = self.as_players_know()
        hidden = [
            name
            for name in self.__struct_fields__
            if name not in self.public and getattr(self, name) == getattr(known, name)
        ]
        whole = replace(self, **{name: getattr(original, name) for name in hidden})
        truths = [each for hero in (original, *companions) for each in hero.magic]
        truths.sort(key=lambda each: not each.name)  # One that is itself a players' copy tells nothing.
        return whole.with_magic(unmasked(self.magic, truths, MagicItem.restored))

    @property
    def xp(self) -> int:
        return sum(entry.xp for entry in self.ledger)

    def xp_in(self, class_name: str) -> int:
        return sum(entry.xp for entry in self.ledger if entry.xp_class == class_name)

    @property
    def gp(self) -> int:
        return sum(entry.gp for entry in self.ledger)

    @property
    def sp(self) -> int:
        return sum(entry.sp for entry in self.ledger)

    @property
    def home_gp(self) -> int:
        return sum(entry.home_gp for entry in self.ledger)

    @property
    def home_sp(self) -> int:
        return sum(entry.home_sp for entry in self.ledger)

    @property
    def coin(self) -> int:
        """How many he carries of the coin that prices are in."""
        return self.gp if self.coin_name == "gp" else self.sp

    @property
    def funds(self) -> int:
        """Those, and the ones at home."""
        return self.coin + (self.home_gp if self.coin_name == "gp" else self.home_sp)

    @property
    def gifts_used(self) -> tuple[MagicItem, ...]:
        """What a players' copy was handed and used up unidentified, in a rule set where that earns XP."""
        return ()

    def earning_for_use(self, xp: int) -> Self:
        """With the XP of one of `gifts_used`, now that its truth is known."""
        return self

    def having_spent(self, items: Iterable[MagicItem], at_least: int = 0) -> Self:
        """The last few are remembered, or the last `at_least`."""
        unknown = [each for each in items if each.is_secret]
        return replace(self, gone_unknown=(*self.gone_unknown, *unknown)[-max(_LAST_SPENT, at_least) :])

    def noting(self, *entries: LedgerEntry) -> Self:
        """With more entries, unchecked."""
        return replace(self, ledger=(*self.ledger, *entries))

    def gaining(self, text: str, xp: int = 0, coin: int = 0) -> Self:
        """With one more entry, unless it would be of nothing."""
        entry = replace(LedgerEntry(text=text, xp=xp), **{self.coin_name: coin})
        return self.noting(entry) if xp or coin else self

    def entering(self, entry: LedgerEntry) -> Self:
        """With one more entry, or a refusal if that leaves a total below 0."""
        return self.noting(entry)._solvent()

    def correcting(self, line: int, entry: LedgerEntry | None) -> Self:
        """With a line put right or, given no entry, struck out."""
        mended = (entry,) if entry else ()
        return replace(self, ledger=(*self.ledger[:line], *mended, *self.ledger[line + 1 :]))._solvent()

    def paying(self, price: int, what: str, kind: Literal["", "training"] = "") -> Self:
        """It comes from the purse, and then from home. S39: there is no credit."""
        coin = self.coin_name
        if price > self.funds:
            raise Refusal(
                f"{what} costs {price:,} {coin}, and there is only {self.funds:,} {coin} to pay with."
            )
        carried = min(price, max(0, self.coin))
        amounts: dict[str, int] = {coin: -carried, f"home_{coin}": carried - price}
        return self.noting(replace(LedgerEntry(text=what, kind=kind), **amounts))

    def counting_coins(self, gp: int, sp: int, home_gp: int, home_sp: int) -> Self:
        """With the coins that the player says he has, and a line for the difference."""
        entry = LedgerEntry(
            text="Coins counted",
            gp=gp - self.gp,
            sp=sp - self.sp,
            home_gp=home_gp - self.home_gp,
            home_sp=home_sp - self.home_sp,
        )
        if not any((entry.gp, entry.sp, entry.home_gp, entry.home_sp)):
            return self
        if entry.gp == -entry.home_gp and entry.sp == -entry.home_sp:
            entry = replace(entry, text="Coins moved between purse and home")
        return self.entering(entry)

    def _solvent(self) -> Self:
        purses = (("is in the purse", self.gp, self.sp), ("is at home", self.home_gp, self.home_sp))
        for where, gp, sp in purses:
            for coin, total in (("gp", gp), ("sp", sp)):
                if total < 0:
                    raise Refusal(f"That needs {-total:,} {coin} more than {where}.")
                if total > MOST_COINS:
                    raise Refusal(f"That would make {total:,} {coin}, and the limit is {MOST_COINS:,}.")
        for name in {entry.xp_class for entry in self.ledger}:
            if (xp := self.xp_in(name)) < 0:
                raise Refusal(f"That would bring the {f'{name} XP'.strip()} to {xp:,}. XP cannot go below 0.")
        return self
