"""A Searchers character as a stat line, a half-page sheet, a card and a line of the roster."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.characters import entries
from delvebook.characters.character import Character
from delvebook.characters.figures import blank_figures, figure, ledger_figure, look_figures, marked
from delvebook.characters.sheet import (
    Card,
    Columns,
    Figure,
    Figures,
    Grid,
    Note,
    Notes,
    Sheet,
    Tallies,
    Tally,
)
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems.searchers import combat, numbers
from delvebook.systems.searchers.creation import Draft, hero_so_far
from delvebook.systems.searchers.gear import labelled, traits
from delvebook.systems.searchers.hero import Searcher, xp_for
from delvebook.systems.searchers.tables import THIEF, Feat, name_of, race_named

CREDIT = "Searchers of the Unknown Refired, by Simon J. Bull"
_WEAPON_COLUMNS = ("Weapon", "Attack", "Damage", "Notes")
_COMBAT_RULE = (
    "Hit on d20 + attack + foe's AC of 20 or more. Damage: add up dice that match, and take the greatest "
    "sum. A natural 20 adds a die."
)
_CASTING_RULE = (
    "At will, at any level up to your own. Roll a d6 a level: each 1 or 2 costs 1 hp, "
    "and if any does, save or age a year."
)
_MOST_BOXES = 20


def description(hero: Searcher) -> str:
    return f"{hero.race} {hero.calling} {hero.level}"


def stat_line(name: str, hero: Searcher, book: Rulebook) -> str:
    """U16. Today's hit points are given as rolled, whatever the wounds."""
    parts = [
        f"{hero.calling[0]}{hero.level}",
        f"AC{numbers.armour_class(hero, book).total}",
        f'MV{numbers.move(hero, book).total}"',
        f"HD{numbers.hit_dice(hero, book)}",
        f"hp{numbers.hit_points(hero).total}",
        ", ".join(hero.arms).lower(),
    ]
    return f"{name} ({' '.join(parts).rstrip()})"


def vitals(hero: Searcher, book: Rulebook) -> Figures:
    hp, dice = numbers.hit_points(hero), numbers.hit_dice(hero, book)
    most = race_named(hero.race, book).most_hit_dice
    hurt = f"{numbers.hit_points_left(hero)} left" if hero.wounds else ""
    bonus = f"d20{numbers.save_bonus(hero, book):+}"
    return Figures(
        "",
        (
            replace(figure("AC", numbers.armour_class(hero, book), "ac"), shield=True),
            figure("Move", numbers.move(hero, book), "move", '{}"'),
            Figure("Hit dice", str(dice), working=f"A die a level up to {most}, then 2 hp a level"),
            replace(figure("Today's hp", hp, "hp", note=hurt), pencil=True, entry=entries.HP),
            figure("Save", numbers.save_target(hero, book), "save", "{}+", bonus),
            figure("Initiative", numbers.initiative(hero, book), "initiative", "{:+}"),
            figure("Surprise", numbers.surprise(hero, book), "surprise", "{:+}"),
        ),
    )


def weapon_grid(hero: Searcher, book: Rulebook, blank_rows: int = 0, rule: str = "") -> Grid:
    rows = []
    for weapon in hero.weapons:
        attack = combat.attack(hero, weapon, book)
        notes = traits(weapon).replace("slow", f"slow ({combat.SLOW} initiative)", weapon.slow)
        notes = notes.replace("two hands", "two hands, no shield", weapon.two_handed and hero.shield)
        rows.append((name_of(weapon), marked(attack.bonus, "{:+}"), attack.damage, notes))
    keys = tuple(map(combat.attack_key, hero.weapons))
    if hero.overrides.keys() & keys:
        rule += " * Set by the referee."
    return Grid("Weapons", _WEAPON_COLUMNS, tuple(rows), blank_rows, rule.strip(), keys=keys)


def _abilities(hero: Searcher, book: Rulebook) -> Notes:
    feats = numbers.feats(hero, book)
    target = numbers.FEAT_TARGET
    notes = [
        Note(f"{feat.name} {target - 1}+", f"{feat.examples}.", key=f"feat:{feat.name}") for feat in feats
    ]
    both = f"A feat of both kinds needs {target - 2}+." if len(feats) > 1 else ""
    notes.append(Note(f"Other feats {target}+", f"on a d6. {both}".strip(), key="feat"))
    if (most := combat.second_attack_up_to(hero)) >= 1:
        notes.append(Note("Second attack", f"if no foe has over {int(most)} HD."))
    if hero.calling == THIEF:
        notes.append(Note("By surprise", f"add {hero.level}d6 to melee damage dice."))
    if any(weapon.missile or weapon.thrown for weapon in hero.weapons):
        notes.append(Note("Missiles", "-2 against a shield, -2 past short range."))
    if race_named(hero.race, book).dim_light:
        notes.append(Note("Sight", "good in dim light."))
    if hero.years_aged:
        notes.append(Note("Aged by magic", f"{hero.years_aged} yr."))
    return Notes("Feats and talents", tuple(notes))


def _spells(hero: Searcher) -> tuple[Notes, ...]:
    limit = numbers.spell_limit(hero).total
    if not limit and not hero.spells:
        return ()
    notes = [Note("", "; ".join(hero.spells))] if hero.spells else []
    notes.append(Note("Casting", _CASTING_RULE, key="cast"))
    return (Notes(f"Spells ({limit})", tuple(notes), blank_lines=min(2, max(0, limit - len(hero.spells)))),)


def _kit(hero: Searcher) -> tuple[Notes | Tallies, ...]:
    ticked = [item for item in hero.kit if item.used_up and item.count <= _MOST_BOXES]
    worn = list(map(name_of, hero.worn))
    packed = [labelled(item) for item in hero.kit if item not in ticked] + [*map(labelled, hero.finds)]
    notes = [Note(lead, ", ".join(names)) for lead, names in (("Worn", worn), ("Carried", packed)) if names]
    notes += [Note(find.name, find.known_text) for find in hero.magic if find.identified and find.known_text]
    tallies = Tallies("", tuple([Tally(item.name, item.count) for item in ticked]))
    return (Notes("Kit", tuple(notes), blank_lines=1), *([tallies] if ticked else []))


def _progress(hero: Searcher) -> Figures:
    at_top = hero.level == CHARACTER_LEVEL.high
    goal = "-" if at_top else f"{xp_for(hero.level + 1):,}"
    xp, gold = ledger_figure("XP", hero.xp, entries.XP), ledger_figure("Gold", hero.coin, entries.GOLD)
    working = "Each level takes 1,000 XP times the level before it"
    return Figures("", (xp, Figure("Next level", goal, working=working), gold))


def sheet(character: Character, records: Records, book: Rulebook) -> Sheet:
    hero = Searcher.of(character)
    identity = (
        Figure("Stat line", stat_line(character.name, hero, book), span=5),
        Figure("Player", character.player),
        *look_figures(hero),
    )
    blocks = (
        vitals(hero, book),
        weapon_grid(hero, book, max(0, 2 - len(hero.weapons)), _COMBAT_RULE),
        Columns(((_abilities(hero, book), *_spells(hero)), (*_kit(hero), _progress(hero)))),
    )
    return Sheet(character.name, description(hero), identity, blocks, CREDIT, half_page=True)


def summary(draft: Draft, book: Rulebook) -> Sheet:
    if not (draft.race and draft.calling):
        return Sheet(draft.full_name, draft.race or draft.calling, (), ())
    hero = hero_so_far(draft, book)
    ac, move, _, hp, save, initiative, _ = vitals(hero, book).figures
    figures = (replace(hp, label="hp"), ac, move, save, replace(initiative, label="Init."))
    return Sheet(draft.full_name, description(hero), (), (Figures("", figures),))


def blank_sheet(book: Rulebook) -> Sheet:
    lines = ("Appellation", "Race, class and level", "Player", "Look", "Background", "Quirk")
    labels = ("AC", "Move", "Hit dice", "Today's hp", "Save", "Initiative", "Surprise")
    kinds = ", ".join(feat.name.lower() for feat in book.rows("searchers.feats", Feat))
    feats = Note("On a d6", f"5+; 4+ if race or class helps, 3+ if both do. Ring yours: {kinds}.")
    blocks = (
        blank_figures("", *labels, pencil=("Today's hp",)),
        Grid("Weapons", _WEAPON_COLUMNS, (), 3, _COMBAT_RULE),
        Columns(
            (
                (Notes("Feats", (feats,)), Notes("Spells", (), 3)),
                (Notes("Kit", (), 4), blank_figures("", "XP", "Next level", "Gold", pencil=("XP", "Gold"))),
            )
        ),
    )
    identity = tuple([Figure(line, "", span=2) for line in lines])
    return Sheet("", "", identity, blocks, CREDIT, half_page=True)


def card(character: Character, records: Records, book: Rulebook) -> Card:
    hero = Searcher.of(character)
    front = (vitals(hero, book), weapon_grid(hero, book))
    spells = (Notes("", (Note("Spells", "; ".join(hero.spells)),)),) if hero.spells else ()
    feats = ", ".join(feat.name for feat in numbers.feats(hero, book))
    back = (Notes("", (Note("Feats on 4+", feats),)), *spells, *_kit(hero), _progress(hero))
    return Card(
        Sheet(character.name, description(hero), (), front),
        Sheet(character.name, description(hero), (), back),
    )


def roster(characters: Sequence[Character], records: Records, book: Rulebook) -> Sheet:
    rows = [
        (
            character.name,
            description(hero),
            marked(numbers.armour_class(hero, book)),
            marked(numbers.move(hero, book), '{}"'),
            str(numbers.hit_dice(hero, book)),
            marked(numbers.hit_points(hero)),
            marked(numbers.save_target(hero, book), "{}+"),
            ", ".join(
                f"{name_of(weapon)} {attack.bonus.total:+} ({attack.damage})"
                for weapon in hero.weapons
                for attack in [combat.attack(hero, weapon, book)]
            ),
            f"{hero.xp:,}",
        )
        for character, hero in zip(characters, map(Searcher.of, characters), strict=True)
    ]
    columns = ("Name", "Who", "AC", "Move", "HD", "hp", "Save", "Attacks", "XP")
    morale = (
        "Morale: each side rolls a d6, +1 for each full 4 HD of its mightiest, +1 for greater numbers, "
        "+1 for magical aid. A side that lost the round flees if the other's total is twice its own or more."
    )
    return Sheet("Referee’s roster", "Searchers", (), (Grid("", columns, tuple(rows), 0, morale),), CREDIT)
