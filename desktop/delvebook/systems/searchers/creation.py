"""Making a Searchers character, step by step in the wizard or all at once."""

from msgspec import Struct, field
from msgspec.structs import replace

from delvebook.characters.character import Character, new_character
from delvebook.characters.hero import AMOUNT
from delvebook.characters.making import BaseDraft, MagicChance, savings, starting_magic
from delvebook.characters.rows import Idea, named, suggest
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.core.limits import CHARACTER_LEVEL, SEED
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted, folded
from delvebook.systems.requests import CharacterRequest, refuse_lacking, refuse_two_suits
from delvebook.systems.searchers import gear, tables
from delvebook.systems.searchers.hero import SYSTEM, DayRoll, Searcher, xp_for
from delvebook.systems.searchers.numbers import hit_dice, hit_dice_at
from delvebook.systems.searchers.tables import HELM, SHIELD, THIEF, WIZARD, Armour

NAME_LINES = ("name", "appellation")


class Outfit(Struct, frozen=True):
    armour: str = ""
    weaponry: tuple[str, ...] = ()
    """Weapons, helm and shield, by name."""


class Draft(BaseDraft, frozen=True, kw_only=True):
    race: str = ""
    calling: str = ""
    outfits: dict[str, Outfit] = field(default_factory=dict)
    """One for each class that has been tried, so that going back to a class loses nothing."""
    spells: tuple[str, ...] = ()
    typed_hp: tuple[int, ...] = ()
    appellation: str = ""

    @property
    def outfit(self) -> Outfit:
        return self.outfits.get(self.calling, Outfit())

    @property
    def full_name(self) -> str:
        return " ".join(f"{self.name} {self.appellation}".split())

    def wearing(self, outfit: Outfit) -> "Draft":
        return replace(self, outfits={**self.outfits, self.calling: outfit})


def cost_of(name: str, book: Rulebook) -> int:
    if name in (HELM, SHIELD):
        return 1
    weapon = tables.weapon_named(name, book)
    return weapon.cost if weapon else 0


def dice_left(draft: Draft, book: Rulebook) -> int:
    budget = tables.calling_named(draft.calling, book).weaponry_dice
    return budget - sum(cost_of(name, book) for name in draft.outfit.weaponry)


def why_not(draft: Draft, name: str, book: Rulebook) -> str:
    """Why a weapon, helm or shield cannot be taken now, if it cannot (U4)."""
    if name in (HELM, SHIELD) and name in draft.outfit.weaponry:
        return f"One {name.lower()} is all that anyone can use."
    cost, left = cost_of(name, book), dice_left(draft, book)
    if cost > left:
        price = counted(cost, "die", "dice")
        return (
            f"{name} costs {price} of weaponry, and this {draft.calling.lower()} has {left or 'none'} left."
        )
    return ""


def take(draft: Draft, name: str, book: Rulebook) -> Draft:
    if reason := why_not(draft, name, book):
        raise Refusal(f"{reason} Put something back first.")
    return draft.wearing(replace(draft.outfit, weaponry=(*draft.outfit.weaponry, name)))


def armour_of(draft: Draft, book: Rulebook) -> Armour | None:
    allowed = tables.starting_armours(draft.calling, book)
    return named(allowed, draft.outfit.armour) or next(iter(allowed), None)


def day_roll(draft: Draft, book: Rulebook) -> DayRoll:
    """Each die has a stream of its own, so a change of race or level re-rolls none of them."""
    dice = hit_dice_at(draft.race, draft.calling, draft.level, book)
    rolled = [Roller(draft.seed, "hp", place).die(6, "Hit points") for place in range(dice.count)]
    return DayRoll((*draft.typed_hp, *rolled[len(draft.typed_hp) :])[: dice.count], dice.adds)


def spells_of(draft: Draft) -> tuple[str, ...]:
    spells = [spell.strip() for spell in draft.spells if spell.strip()]
    return tuple(spells[: draft.level + 1]) if draft.calling == WIZARD else ()


def hero_so_far(draft: Draft, book: Rulebook) -> Searcher:
    """For a draft whose race and class are chosen."""
    weaponry = draft.outfit.weaponry
    return Searcher(
        race=draft.race,
        calling=draft.calling,
        today=day_roll(draft, book),
        armour=armour_of(draft, book),
        helm=HELM in weaponry,
        shield=SHIELD in weaponry,
        weapons=tuple([weapon for name in weaponry if (weapon := tables.weapon_named(name, book))]),
        kit=tables.starting_kit(draft.calling, book),
        spells=spells_of(draft),
    ).gaining("At the start", xp := xp_for(CHARACTER_LEVEL.check(draft.level)), savings(xp))


def finished_hero(whole: Draft, book: Rulebook, plenty: int = 100) -> Searcher:
    """For a draft that is `completed`. `plenty` is a percentage of the usual chance of magic."""
    chance = MagicChance(whole.level, plenty if whole.with_magic else 0, whole.dice("magic"))
    finds = starting_magic(chance, book, lambda item: not item.users)
    return replace(hero_so_far(whole, book), finds=tuple(finds), **whole.looks(book))


def suggestion(draft: Draft, line: str, book: Rulebook, roller: Roller) -> str:
    return suggest(
        f"searchers_ideas.{draft.race.lower() if line == 'name' else 'appellations'}", book, roller
    )


def more_spells(known: tuple[str, ...], wanted: int, book: Rulebook, roller: Roller) -> tuple[str, ...]:
    """`known`, filled up with suggestions for as long as there are new ones."""
    taken = set(map(folded, known))
    ideas = [row.name for row in book.rows("searchers_ideas.spells", Idea) if folded(row.name) not in taken]
    spells = list(known)
    while ideas and len(spells) < wanted:
        spells.append(roller.pick(ideas, "A spell"))
        ideas.remove(spells[-1])
    return tuple(spells)


def sensibly_armed(draft: Draft, book: Rulebook) -> Draft:
    """Spends the dice that are left: a melee weapon first, then whatever goes well with it."""
    roller = Roller(draft.seed, "weaponry", draft.calling)
    while choices := _sensible_picks(draft, book):
        draft = take(draft, roller.pick(choices, "Weaponry"), book)
    return draft


def _sensible_picks(draft: Draft, book: Rulebook) -> list[str]:
    held = draft.outfit.weaponry
    left = dice_left(draft, book)
    if not left:
        return []
    owned = [weapon for name in held if (weapon := tables.weapon_named(name, book))]
    melee = next((weapon for weapon in owned if not weapon.missile), None)
    open_ = [w for w in book.derived(tables.weapons) if w.cost <= left and w.name not in held]
    if draft.calling == THIEF:
        open_ = [weapon for weapon in open_ if weapon.thieves_weapon] or open_
    if melee is None:
        main = [w for w in open_ if not w.missile and not (w.two_handed and SHIELD in held)]
        if draft.calling != WIZARD:
            main = [weapon for weapon in main if weapon.dice > 1] or main
        favoured = named(main, tables.race_named(draft.race, book).favoured_weapon)
        if main:
            return [favoured.name] if favoured else [weapon.name for weapon in main]
    shoots = any(weapon.missile for weapon in owned)
    ranged = [weapon.name for weapon in open_ if weapon.thrown or (weapon.missile and not shoots)]
    guards = [HELM] if melee and melee.two_handed else [HELM, SHIELD]
    guards = [name for name in guards if name not in held]
    return ranged or guards if draft.calling == THIEF else ranged + guards * 3


def usual_name(draft: Draft, book: Rulebook) -> str:
    return suggestion(draft, "name", book, draft.dice("name"))


def with_spells(draft: Draft, book: Rulebook) -> Draft:
    return replace(draft, spells=more_spells(spells_of(draft), draft.level + 1, book, draft.dice("spells")))


def completed(draft: Draft, book: Rulebook) -> Draft:
    """Everything that was decided stands; the rest comes from the draft's seed."""
    if draft.final:
        return replace(draft, name=draft.name.strip() or usual_name(draft, book))
    roller = Roller(draft.seed, "the rest")
    race = roller.pick(list(book.derived(tables.races)), "Race")
    calling = roller.pick(tables.CLASS_NAMES, "Class")
    draft = replace(draft, race=draft.race or race, calling=draft.calling or calling)
    if draft.calling not in draft.outfits and (allowed := tables.starting_armours(draft.calling, book)):
        draft = draft.wearing(Outfit(roller.pick(allowed, "Armour").name))
    while dice_left(draft, book) < 0:  # a house rule has raised a price since the draft was put aside
        draft = draft.wearing(replace(draft.outfit, weaponry=draft.outfit.weaponry[:-1]))
    if set(draft.outfit.weaponry) <= {HELM, SHIELD}:
        draft = sensibly_armed(draft, book)
    if draft.calling == WIZARD:
        draft = with_spells(draft, book)
    return replace(
        draft,
        **{
            line: getattr(draft, line).strip() or suggestion(draft, line, book, draft.dice(line))
            for line in NAME_LINES
        },
    )


def made_to_order(order: CharacterRequest, book: Rulebook, roller: Roller) -> tuple[str, Searcher]:
    refuse_lacking(order, "Searchers of the Unknown Refired", "alignment", "abilities", "henchman")
    draft = Draft(
        seed=roller.unasked.throw(1, SEED.high, "Seed")[0],
        race="" if order.race is None else tables.race_named(order.race, book).name,
        level=CHARACTER_LEVEL.check(order.level),
    )
    things = gear.things_named(order.gear, book) if order.gear else []
    if order.character_class is not None:
        draft = replace(draft, calling=tables.calling_named(order.character_class, book).name)
    elif things:
        draft = replace(draft, calling=roller.unasked.pick(_classes_suited_to(things, book), "Class"))
    draft = completed(draft, book)
    hero = finished_hero(draft, book, order.magic if order.gear is None else 0)
    gold = hero.gp * order.wealth // 100 if order.gold is None else AMOUNT.check(order.gold)
    hero = replace(hero, today=hit_dice(hero, book).roll(roller), ledger=()).gaining(
        "At the start", hero.xp, gold
    )
    if order.gear is not None:
        refuse_two_suits([thing.name for thing in things if isinstance(thing, tables.Armour)])
        hero = replace(hero, armour=None, helm=False, shield=False, weapons=(), kit=())
        for thing in things:
            hero = gear.acquire(hero, thing)
    return order.name or draft.full_name, hero


def _classes_suited_to(things: list[gear.Thing], book: Rulebook) -> list[str]:
    """Named gear is free, but a class left to chance should be one that could have started with it."""
    dice = sum(cost_of(thing.name, book) for thing in things)
    suits = [thing.name for thing in things if isinstance(thing, tables.Armour)]
    return [
        calling.name
        for calling in book.derived(tables.callings).values()
        if calling.weaponry_dice >= dice
        and all(named(tables.starting_armours(calling.name, book), suit) for suit in suits)
    ] or [tables.FIGHTER]


def make(order: CharacterRequest, book: Rulebook, roller: Roller) -> Character:
    return new_character(SYSTEM, *made_to_order(order, book, roller))
