"""After the delve: XP for treasure, exploration, monsters of note, oaths and funerals (G7 to G13)."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from delvebook.characters.adventure import Adventure, Participant
from delvebook.characters.character import Character
from delvebook.characters.settlement import TITLE, Settlement, check_party, haul_notes, keeping, loot_for
from delvebook.characters.sheet import Figure, Figures, Grid, Note, Notes, Sheet
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.errors import Refusal
from delvebook.core.records import Record, Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems.gearing import experience, gear, numbers, operations
from delvebook.systems.gearing.creation import GOOD_DEATH_LEVEL
from delvebook.systems.gearing.hero import COIN, SYSTEM, Adventurer
from delvebook.systems.gearing.sheets import CREDIT
from delvebook.systems.gearing.tables import Gear

_COLUMNS = ("Name", "XP from", "XP", "Silver")


class Explored(Record, frozen=True, kw_only=True):
    """The campaign's rooms that have given their XP, which each does only once."""

    kind = "gearing-explored"

    id: str = "gearing-explored"
    room_ids: tuple[str, ...] = ()


class Member(Participant, frozen=True):
    died_well: bool = False
    kept_oath: bool = False

    @property
    def survived(self) -> bool:
        return not (self.died or self.died_well)


class Funeral(Struct, frozen=True):
    dead_id: str
    mourner_id: str
    silver: int


class Delve(Adventure, frozen=True, kw_only=True):
    kind = "gearing-adventure"

    id: str = "gearing-adventure"
    party: tuple[Member, ...] = ()
    room_ids: tuple[str, ...] = ()
    """The campaign's rooms that were entered, new or not."""
    other_rooms: int = 0
    hexes: int = 0
    funerals: tuple[Funeral, ...] = ()
    hirelings_share_coin: bool = True
    roll_levels: bool = True
    roll_replacements: bool = True
    seed: int = field(default_factory=fresh_seed)
    """So that what is applied is what was previewed."""


class _Award(Struct):
    treasure: int = 0
    explored: int = 0
    monsters: int = 0
    oath: int = 0
    funeral: int = 0
    silver: int = 0

    @property
    def cells(self) -> tuple[str, ...]:
        parts = {
            source: getattr(self, source)
            for source in ("treasure", "explored", "monsters", "oath", "funeral")
        }
        sources = ", ".join(f"{source} {xp:,}" for source, xp in parts.items() if xp)
        return sources or "–", f"{sum(parts.values()):+,}", f"{self.silver - self.funeral:+,}"


def explored_before(records: Records) -> tuple[str, ...]:
    return next((each.room_ids for each in records.all(Explored)), ())


def all_heroes(records: Records) -> dict[str, Adventurer]:
    return {each.id: Adventurer.of(each) for each in records.all(Character) if each.system == SYSTEM}


def settle(delve: Delve, records: Records, book: Rulebook) -> Settlement:
    check_party(delve.party)
    return _Reckoning(delve, records, book).settlement()


def _split(silver: int, half_shares: Sequence[int]) -> list[int]:
    return [silver * each // (sum(half_shares) or 1) for each in half_shares]


class _Reckoning:
    def __init__(self, delve: Delve, records: Records, book: Rulebook) -> None:
        self.delve, self.records, self.book = delve, records, book
        self.characters = {member.id: records.get(Character, member.id) for member in delve.party}
        self.heroes = {id_: Adventurer.of(character) for id_, character in self.characters.items()}
        self.survivors = [member for member in delve.party if member.survived]
        self.returned = [self.characters[member.id] for member in self.survivors]
        self.awards: dict[str, _Award] = {}
        self.news: list[Note] = []
        self.explored = explored_before(records)
        known = set(self.explored)
        self.new_ids = [id_ for id_ in dict.fromkeys(delve.room_ids) if id_ not in known]
        self.rooms = len(self.new_ids) + delve.other_rooms

    def settlement(self) -> Settlement:
        self._share_out()
        replacements = self._bury()
        for funeral in self.delve.funerals:
            self._hold(funeral)
        for member in self.survivors:
            self._advance(self.characters[member.id])
        changed: list[Record] = [hero.stored_in(self.characters[id_]) for id_, hero in self.heroes.items()]
        if self.new_ids:
            changed.append(Explored(room_ids=(*self.explored, *self.new_ids)))
        return Settlement([*changed, *replacements], self._report(), self.returned)

    def _share_out(self) -> None:
        hired = [self.heroes[member.id].hireling for member in self.survivors]
        silver = self.delve.haul.in_silver
        xp_shares = _split(silver, [1 if each else 2 for each in hired])
        coin_shares = _split(silver, [self.delve.hirelings_share_coin if each else 2 for each in hired])
        for member, xp, coin in zip(self.survivors, xp_shares, coin_shares, strict=True):
            self._reward(member, xp, coin)

    def _reward(self, member: Member, treasure_xp: int, coin: int) -> None:
        character, haul = self.characters[member.id], self.delve.haul
        hero, award = self.heroes[character.id], _Award(treasure_xp, silver=coin)
        if member.kept_oath:
            if reason := experience.why_oath_must_wait(hero, self.book):
                raise Refusal(f"{character.name}: {reason}")
            award.oath = experience.oath_xp(hero, self.book)
            self.news.append(Note(character.name, f"fulfilled an oath: {hero.oath.strip()}"))
            hero = experience.fulfil_oath(hero, self.book)
        elif hero.oath.strip() and treasure_xp:
            award.treasure //= 2
            self.news.append(Note(character.name, "is under an oath, so treasure gives half XP."))
        if not hero.hireling:
            award.explored = sum(map(experience.exploration_xp, (self.rooms, self.delve.hexes)))
            award.monsters = haul.monster_xp
        hero = hero.gaining(self.delve.title, award.treasure + award.explored + award.monsters, coin)
        for item in loot_for(character, haul, self.returned):
            hero = gear.add_find(hero, item)
        for piece, silver in haul.kept_by(character.id):
            hero = hero.paying(silver, keeping(character.name, piece, silver, hero.coin, COIN))
            kept = Gear(f"{piece.name} ({silver:,} {COIN})", 0, slots=int(piece.form == "jewel"))
            hero = gear.acquire(hero, kept)
        if overload := gear.overload(hero, self.book):
            self.news.append(Note(character.name, f"now carries too much. {overload}"))
        self.heroes[character.id], self.awards[character.id] = hero, award

    def _bury(self) -> list[Character]:
        replacements = []
        for member in self.delve.party:
            if member.survived:
                continue
            id_ = member.id
            hero = self.heroes[id_] = replace(self.heroes[id_], died_well=member.died_well)
            dead = self.characters[id_] = hero.stored_in(replace(self.characters[member.id], dead=True))
            words = "died."
            if member.died_well and not hero.hireling:
                words = f"died well. The replacement starts at level {GOOD_DEATH_LEVEL}"
                if self.delve.roll_replacements:
                    replacements.append(operations.replacement(dead, self.book, Roller(self.delve.seed, id_)))
                    words += f", and is {replacements[-1].name}"
                words += "."
            self.news.append(Note(dead.name, words))
        return replacements

    @cached_property
    def _before(self) -> dict[str, Adventurer]:
        """Everyone, since anyone's ledger may hold a funeral."""
        return all_heroes(self.records)

    def _hold(self, funeral: Funeral) -> None:
        dead = self.characters.get(funeral.dead_id) or self.records.get(Character, funeral.dead_id)
        mourner = self.records.get(Character, funeral.mourner_id)
        if not dead.dead:
            raise Refusal(f"{dead.name} is not dead. Take that funeral off the list.")
        if mourner.id not in self.awards:
            raise Refusal(f"{mourner.name} is not among those who came back. Take that funeral off the list.")
        heroes = self._before | self.heroes
        try:
            self.heroes[mourner.id] = experience.mourn(heroes[mourner.id], dead, heroes, funeral.silver)
        except Refusal as refusal:
            raise Refusal(f"{mourner.name} cannot pay for the funeral. {refusal}") from refusal
        self.awards[mourner.id].funeral += funeral.silver
        self.news.append(
            Note(mourner.name, f"spent {funeral.silver:,} {COIN} on the funeral of {dead.name}.")
        )

    def _advance(self, character: Character) -> None:
        hero = self.heroes[character.id]
        if not (due := experience.levels_due(hero, self.book)):
            return
        if not self.delve.roll_levels:
            self.news.append(Note(character.name, f"may advance to level {hero.level + due}."))
            return
        old_hp, roller = numbers.hit_points(hero).total, Roller(self.delve.seed, character.id, "levels")
        for _ in range(due):
            hero = self.heroes[character.id] = experience.advance(hero, self.book, roller)
        new_hp = numbers.hit_points(hero).total
        hp = f"{new_hp} hp, up from {old_hp}" if new_hp > old_hp else f"still {old_hp} hp"
        self.news.append(Note(character.name, f"reaches level {hero.level}: {hp}."))

    def _report(self) -> Sheet:
        delve, silver = self.delve, self.delve.haul.in_silver
        totals = (
            Figure("Treasure", f"{silver:,}", COIN),
            Figure("New rooms", f"{self.rooms:,}", f"{experience.exploration_xp(self.rooms):,} XP each"),
            Figure("New hexes", f"{delve.hexes:,}", f"{experience.exploration_xp(delve.hexes):,} XP each"),
            Figure("Of note", f"{delve.haul.monster_xp:,}", "XP each"),
            Figure("Left over", f"{silver - sum(award.silver for award in self.awards.values()):,}", COIN),
        )
        rows = [
            (self.characters[id_].name + (" (hireling)" if self.heroes[id_].hireling else ""), *award.cells)
            for id_, award in self.awards.items()
        ]
        blocks = (
            Figures("", totals),
            Grid("Shares", _COLUMNS, tuple(rows)),
            Notes("What came of it", tuple(self.news)),
            haul_notes(delve.haul, self.returned),
        )
        return Sheet(delve.title, TITLE, (), blocks, CREDIT)
