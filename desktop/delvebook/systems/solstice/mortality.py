"""Wounds, rest, death, succession and raising the dead."""

from typing import NamedTuple

from msgspec.structs import replace

from delvebook.characters.hero import LedgerEntry, today
from delvebook.characters.inventory import COIN_NAMES
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.records import PendingChange, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.systems.solstice import entourage, gear
from delvebook.systems.solstice.burden import unburdened
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.lineup import Lineup, Member, put_member
from delvebook.systems.solstice.profile import Profile

TAX_PERCENT = 10


def hurt(hero: Hero, points: int) -> Hero:
    """Healing is a negative number of points."""
    return replace(hero, wounds=max(0, hero.wounds + points))


def healed_by_rest(who: Profile, days: int) -> int:
    """S41: nothing on the first day."""
    return max(0, days - 1) * who.daily_healing.total


def condition(who: Profile) -> str:
    now = who.hit_points_now
    if now <= who.dead_at.total:
        return "Slain"
    return "Unconscious" if now <= 0 else "Wounded" if who.hero.wounds else "Unhurt"


def bury(pending: PendingChange, character_id: str, cause: str, date: str = "") -> Member:
    character, hero = Member.get(pending, character_id)
    if character.dead and not cause.strip():
        return Member(character, hero)
    epitaph = ": ".join(filter(None, (date or today(), cause.strip())))
    return put_member(pending, replace(character, dead=True), replace(hero, epitaph=epitaph))


def tax_on(coins: int) -> int:
    return -(-coins * TAX_PERCENT // 100)


class Will(NamedTuple):
    """S56: what the succession will do."""

    dead: Member
    heir: Member
    leavers: list[Member]

    @property
    def tax(self) -> int:
        """On the gold at home, and on the listed value of what else is kept there."""
        kept = sum(item.value for item in self.dead.hero.items if item.place == "at home")
        gold = self.dead.hero.home_gp
        return min(tax_on(gold + kept), gold + self.dead.hero.gp + self.heir.hero.gp + self.heir.hero.home_gp)

    def __str__(self) -> str:
        gained = self.dead.hero.gp + self.dead.hero.home_gp - self.tax
        text = (
            f"{self.heir.name} becomes Primary and inherits all that {self.dead.name} had: "
            f"the gear, and {gained:,} gp"
        ) + (f", after {self.tax:,} gp of tax on the estate." if self.tax else ".")
        text += " What would slow him stays at home."
        leavers = listed([member.name for member in self.leavers])
        return f"{text} {leavers} will not follow a lower level, and will leave." if leavers else text


def will_of(lineup: Lineup) -> Will | None:
    dead = lineup.fallen_primary
    heir = next((member for member in lineup.followers if not member.hero.monster), None)
    if not (dead and heir):
        return None
    return Will(dead, heir, [each for each in lineup.living if each.hero.level > heir.hero.level])


def succeed(pending: PendingChange, book: Rulebook, entourage_id: str, roller: Roller) -> Member:
    lineup = Lineup.get(pending, entourage_id)
    if (will := will_of(lineup)) is None:
        raise Refusal("There is a succession only when the Primary is dead and a Loyal Follower lives.")
    dead, heir = will.dead.hero, will.heir.hero
    for item in dead.items:
        dead, heir = gear.hand_over(dead, heir, item.id, item.count, will.dead.character.id)
    coins = {coin: getattr(dead, coin) for coin in COIN_NAMES}
    heir = heir.noting(LedgerEntry(text=f"Inherited from {will.dead.name}", **coins))
    from_home = min(will.tax, heir.home_gp)
    if will.tax or dead.home_sp:
        tax = LedgerEntry(text="Tax on the estate", gp=from_home - will.tax, home_gp=-from_home)
        heir = heir.noting(replace(tax, home_sp=-tax_on(dead.home_sp)))
    given = {coin: -count for coin, count in coins.items()}
    left = LedgerEntry(text=f"Left to {will.heir.name}", kind="bequest", **given)
    put_member(pending, will.dead.character, dead.noting(left))
    heir = unburdened(will.heir.hero, heir, book)[0]
    return entourage.enrol(pending, book, entourage_id, Member(will.heir.character, heir), "Primary", roller)


def costs_of_raising(records: Records, character_id: str) -> list[str]:
    """What he will not get back."""
    trial = PendingChange(records)
    dead = Member.get(trial, character_id)
    revive(trial, dead)
    costs = []
    if any(entry.kind == "bequest" for entry in dead.hero.ledger):
        costs.append("His heir stays Primary, and keeps what was inherited. Only Undo takes that back.")
    if dead.character.entourage_id and not Member.get(trial, character_id).character.entourage_id:
        costs.append("He outranks the Primary, and so will leave the entourage.")
    return costs


def revive(pending: PendingChange, member: Member) -> None:
    """One who has been succeeded comes back as the last Loyal Follower, or leaves if he outranks the heir."""
    lineup = Lineup.of(pending, member.character)
    hero = replace(member.hero, epitaph="")
    if lineup and lineup.primary:
        role = "Loyal Follower" if hero.role == "Primary" else hero.role
        hero = replace(hero, role=role, rank=lineup.next_rank)
    raised = put_member(pending, replace(member.character, dead=False), hero)
    if entourage.outgrowing(pending, raised.character, hero.level):
        entourage.leave(pending, raised)
