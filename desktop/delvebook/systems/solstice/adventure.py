"""The return to town: XP and gold shares, magic handed out, the tithe, and who may now train."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from delvebook.characters import adventure as common
from delvebook.characters.character import Character
from delvebook.characters.haul import Haul
from delvebook.characters.hero import LedgerEntry, today
from delvebook.characters.settlement import check_party, keeping, loot_for
from delvebook.core.dice import Breakdown, Term
from delvebook.core.records import PendingChange
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import entourage, gear, levels, magic, mortality
from delvebook.systems.solstice.burden import unburdened
from delvebook.systems.solstice.hero import Hero, Item
from delvebook.systems.solstice.lineup import Lineup, Member, put_member
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import PRIMARIES_PAY
from delvebook.systems.solstice.wares import Gear


class Participant(common.Participant, frozen=True):
    xp_class: str = ""
    stands_in: bool = False
    """He led his entourage, if its Primary was not there to."""


class Adventure(common.Adventure, frozen=True, kw_only=True):
    kind = "solstice-adventure"

    id: str = "solstice-adventure"
    date: str = field(default_factory=today)
    party: tuple[Participant, ...] = ()
    xp_percent: int = 100
    bank: bool = False
    """The gold is left at home, and not carried."""
    carry_all: bool = False
    """Without either, what would slow someone stays at home."""


class Award(NamedTuple):
    member: Member
    """As he is afterwards."""
    xp_share: Fraction
    xp_class: str
    xp_percent: Breakdown
    xp: int
    gp: int
    tithe: int
    left_at_home: str = ""


class Reckoning(NamedTuple):
    pot: Breakdown
    full_share: Fraction
    awards: list[Award]
    left_over_gp: int
    dead: list[Member]
    news: list[str]
    warnings: list[str]


class _Band(NamedTuple):
    """The survivors of one entourage, or one who went alone."""

    leader: Member
    others: list[Member]

    def share(self, member: Member, most: Fraction) -> Fraction:
        """S44, S46: the others have at most one full share between them."""
        return Fraction(1) if member is self.leader else min(most, Fraction(1, len(self.others)))

    def weight(self, most: Fraction) -> Fraction:
        return 1 + sum((self.share(member, most) for member in self.others), Fraction())


_MOST_XP, _MOST_GOLD = Fraction(1, 2), Fraction(1, 4)


def _bands(pending: PendingChange, adventure: Adventure) -> list[_Band]:
    groups: defaultdict[str, dict[str, Participant]] = defaultdict(dict)
    for each in adventure.party:
        if each.survived:
            groups[pending.get(Character, each.id).entourage_id or each.id][each.id] = each
    bands = []
    for participants in groups.values():
        first = Member.get(pending, next(iter(participants)))
        if (lineup := Lineup.of(pending, first.character)) is None:
            bands += [_Band(Member.get(pending, each), []) for each in participants]
            continue
        went = [member for member in lineup.living if member.id in participants]
        leader = max(
            went,
            key=lambda each: (each is lineup.primary, participants[each.id].stands_in, not each.hero.monster),
        )
        bands.append(_Band(leader, [member for member in went if member is not leader]))
    return bands


def _pot(pending: PendingChange, adventure: Adventure, survivors: list[Member]) -> Breakdown:
    """S43."""
    haul = adventure.haul
    earlier = 0
    for member in survivors:
        hero, due = magic.claim_xp(member.hero)
        put_member(pending, member.character, hero)
        earlier += due
    terms = (
        Term("monsters", haul.monster_xp),
        Term("treasure", haul.in_gold),
        Term("magic", sum(loot.xp for loot in haul.magic)),
        Term("magic from before", earlier),
    )
    whole = sum(term.amount for term in terms)
    return Breakdown.sum(
        *terms, Term(f"scaled to {adventure.xp_percent}%:", whole * adventure.xp_percent // 100 - whole)
    )


def _gold(bands: list[_Band], gold: int, book: Rulebook) -> dict[str, int]:
    """S46."""
    primaries_pay = book.setting(PRIMARIES_PAY)
    full = gold / (Fraction(len(bands)) if primaries_pay else sum(band.weight(_MOST_GOLD) for band in bands))
    shares: dict[str, int] = {}
    for band in bands:
        paid = {member.id: int(full * band.share(member, _MOST_GOLD)) for member in band.others}
        shares |= {**paid, band.leader.id: int(full) - sum(paid.values()) * primaries_pay}
    return shares


def settle(pending: PendingChange, book: Rulebook, adventure: Adventure) -> Reckoning:
    """Works it all out in `pending`, whose change the caller applies or, for a preview, drops."""
    check_party(adventure.party)
    warnings = entourage.company_warnings(
        [Member.get(pending, participant.id) for participant in adventure.party]
    )
    bands = _bands(pending, adventure)
    survivors = [member for band in bands for member in (band.leader, *band.others)]
    warnings += [
        f"{member.name} has wounds enough to be dead, but is counted as living."
        for member in survivors
        if mortality.condition(Profile(member.hero, book)) == "Slain"
    ]
    pot = _pot(pending, adventure, survivors)
    full_share = Fraction(pot.total) / sum(band.weight(_MOST_XP) for band in bands) if bands else Fraction()
    gold = _gold(bands, adventure.haul.in_gold, book) if bands else {}
    _hand_out(pending, book, adventure.haul, [member.character for member in survivors])
    classes = {participant.id: participant.xp_class for participant in adventure.party}
    awards = [
        _award(pending, book, adventure, band, member, classes[member.id], full_share, gold[member.id])
        for band in bands
        for member in (band.leader, *band.others)
    ]
    dead = [_fall(pending, adventure, participant.id) for participant in adventure.party if participant.died]
    for award in awards:
        career = Profile(award.member.hero, book).career(award.xp_class)
        if career and career.next_xp is None and award.xp:
            warnings.append(f"{award.member.name} is at the cap as {career.name}: that XP buys nothing.")
    left_over = adventure.haul.in_gold - sum(gold.values())
    return Reckoning(pot, full_share, awards, left_over, dead, _news(pending, book, awards, dead), warnings)


def _line(adventure: Adventure, text: str) -> LedgerEntry:
    return LedgerEntry(date=adventure.date, text=text)


def _paid(hero: Hero, adventure: Adventure, entry: LedgerEntry, gp: int) -> Hero:
    return hero.noting(replace(entry, home_gp=gp) if adventure.bank else replace(entry, gp=gp))


def _award(
    pending: PendingChange,
    book: Rulebook,
    adventure: Adventure,
    band: _Band,
    member: Member,
    xp_class: str,
    full_share: Fraction,
    gp: int,
) -> Award:
    """S45, S47, S49."""
    character, hero = Member.get(pending, member.id)
    who, leader = Profile(hero, book), Profile(band.leader.hero, book)
    career = who.career(xp_class) or who.usual_career
    leads, share = member is band.leader, band.share(member, _MOST_XP)
    percent = Breakdown.sum(
        Term(who.scored(career.rules.prime), career.xp_percent.total) if career else Term("monster", 0),
        Term(f"leader's {leader.scored('CHA')}", 0 if leads else leader.effects("CHA").followers_xp_percent),
    )
    xp = max(0, int(full_share * share * (100 + percent.total) / 100)) if career else 0
    class_name = career.name if career else ""
    hero = _paid(hero, adventure, replace(_line(adventure, adventure.title), xp=xp, xp_class=class_name), gp)
    if tithe := -(-gp // 2) if who.career("Templar") else 0:
        hero = _paid(hero, adventure, _line(adventure, "Tithe to the Church"), -tithe)
    hero = _with_pieces(character.name, hero, adventure, character.id)
    hero, left = (hero, "") if adventure.carry_all else unburdened(member.hero, hero, book)
    return Award(put_member(pending, character, hero), share, class_name, percent, xp, gp, tithe, left)


def _with_pieces(name: str, hero: Hero, adventure: Adventure, character_id: str) -> Hero:
    haul = adventure.haul
    for piece, silver in haul.kept_by(character_id):
        gp, gem = silver // haul.silver_to_gold, piece.form == "gem"
        hero = hero.paying(gp, keeping(name, piece, gp, hero.funds, "gp"))
        ware = Gear(name=piece.name, cost=gp, weight=0 if gem else 1, use="gem" if gem else "jewel")
        hero = gear.receive(hero, Item(ware=ware, place="at home" if adventure.bank else "stowed"))
    return hero


def _hand_out(pending: PendingChange, book: Rulebook, haul: Haul, survivors: list[Character]) -> None:
    for taker in survivors:
        for loot in loot_for(taker, haul, survivors):
            item = magic.item_from(replace(loot, xp=0) if loot.identified else loot, book)
            put_member(pending, taker, gear.receive(Member.get(pending, taker.id).hero, item))


def _fall(pending: PendingChange, adventure: Adventure, character_id: str) -> Member:
    character, hero = mortality.bury(pending, character_id, adventure.title, adventure.date)
    return put_member(pending, character, hero.noting(_line(adventure, f"Died: {adventure.title}")))


def _news(pending: PendingChange, book: Rulebook, awards: list[Award], dead: list[Member]) -> list[str]:
    news = [
        f"To keep up the pace, {each.member.name} leaves {each.left_at_home} at home."
        for each in awards
        if each.left_at_home
    ]
    for award in awards:
        member, who = award.member, Profile(award.member.hero, book)
        for career in (career for career in who.careers if career.may_train):
            goal = f"{career.name} {career.level + 1}"
            ready = f"{member.name} may train to {goal}, for {career.training_cost:,} gp."
            more = (
                levels.training_fault(who, career),
                entourage.outgrowing(pending, member.character, career.level + 1),
            )
            news.append(" ".join(filter(None, (ready, *more))))
    bereaved = {each.entourage.id: each for member in dead if (each := Lineup.of(pending, member.character))}
    for lineup in bereaved.values():
        if will := mortality.will_of(lineup):
            news.append(f"{will.heir.name} is heir to {will.dead.name}, unless he is raised.")
        if lineup.henchmen:
            news.append(
                f"The henchmen of {lineup.entourage.name} have seen a death: a morale check may be due."
            )
    return news
