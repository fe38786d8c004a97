"""A character under Gearing's rules as a half-page sheet, a card and a line of the roster."""

from collections.abc import Sequence

from msgspec.structs import replace

from delvebook.characters import entries
from delvebook.characters.character import Character
from delvebook.characters.figures import blank_figures, figure, ledger_figure, look_figures, marked
from delvebook.characters.rows import span
from delvebook.characters.sheet import (
    Card,
    Columns,
    Figure,
    Figures,
    Grid,
    Note,
    Notes,
    Section,
    Sheet,
    Tallies,
    Tally,
)
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.core.records import Records
from delvebook.core.rulebook import Band, Rulebook
from delvebook.systems.gearing import experience, gear, numbers
from delvebook.systems.gearing.creation import Draft, hero_so_far
from delvebook.systems.gearing.hero import SCORE_NAMES, SYSTEM, Adventurer, hirelings
from delvebook.systems.gearing.tables import TIES_PASS, Beast, rank, unarmoured

CREDIT = "OD&D Reference Document, by Luke Gearing"
_WEAPON_COLUMNS = ("Weapon", "Damage", "Notes")
_SLOT_COLUMNS = ("", "Item")
_MOST_EMPTY_SLOTS = 40
_EXPLORED = Tallies("", (Tally("New rooms this delve", 20),), owned=False)


class _Reaction(Band, frozen=True, kw_only=True):
    result: str


def description(hero: Adventurer) -> str:
    return f"Level {hero.level} {'hireling' if hero.hireling else 'adventurer'}"


def _scores(hero: Adventurer) -> tuple[Figure, ...]:
    return tuple([figure(name, numbers.score(hero, name), name.lower()) for name in SCORE_NAMES])


def _combat(hero: Adventurer, book: Rulebook) -> tuple[Figure, ...]:
    hp, left = numbers.hit_points(hero), str(numbers.hit_points_left(hero))
    worn = (hero.armour or unarmoured(book)).name.removesuffix(" Armour").lower()
    worn += ", shield" if hero.shield else ""
    return (
        replace(figure("AC", numbers.armour_class(hero, book), "ac", note=worn), shield=True),
        figure("Attack", numbers.attack_bonus(hero, book), "attack", "{:+}"),
        figure("Max hp", hp, "hp", note=f"HD {rank(hero.level, book).hit_dice}"),
        Figure("hp now", left, working=f"{hp.total} less wounds", pencil=True, entry=entries.HP),
    )


def _saves(hero: Adventurer, book: Rulebook) -> tuple[Figure, ...]:
    figures = []
    for save in numbers.SAVES:
        target, number = numbers.save_target(hero, save, book), numbers.save_number(hero, save, book)
        dodge = numbers.dodge_modifier(hero, book) if save == "dodge" else 0
        die = f"d20{dodge + hero.plus_of(hero.armour):+}"
        note = f"{die.removesuffix('+0')} {'to' if book.setting(TIES_PASS) else 'over'} {number}"
        figures.append(
            figure(save.title(), target, save, "{}+", "" if target.overridden or number < 1 else note)
        )
    return tuple(figures)


def _rules_of_thumb(book: Rulebook) -> str:
    under = "at or under" if book.setting(TIES_PASS) else "under"
    return (
        f"Test: roll {under} the score on 2d6 (easy), 3d6 or 4d6 (hard). "
        f"Hit on d20 + attack + foe's AC of {numbers.TO_HIT} or more."
    )


def _weapons(hero: Adventurer, *, brief: bool = False) -> Grid:
    rows = [
        (w.name, numbers.damage_in_words(hero, w), ", ".join(gear.tags(w)) if brief else gear.in_brief(w))
        for w in hero.weapons
    ]
    if brief:
        return Grid("", _WEAPON_COLUMNS, tuple(rows))
    rules = [
        f"Riposte: strike back when a foe's d20 + attack is under {numbers.RIPOSTE_BELOW}."
        if any(weapon.riposte for weapon in hero.weapons)
        else "",
        "Reach: strike from behind a friend." if any(weapon.reach for weapon in hero.weapons) else "",
        "Break the shield, before damage is rolled, to cancel an ordinary hit." if hero.shield else "",
    ]
    keys = tuple(map(numbers.attack_key, hero.weapons))
    footnote = " ".join(filter(None, rules))
    return Grid("Weapons", _WEAPON_COLUMNS, tuple(rows), max(0, 2 - len(rows)), footnote, keys=keys)


def slot_grid(hero: Adventurer, book: Rulebook) -> Grid:
    """Exactly as many numbered slots as the limit. What is over it is listed below, unnumbered."""
    limit = numbers.item_slots(hero, book).total
    lines: list[str] = []
    over = []
    for possession in gear.in_slots(hero):
        taken = gear.slots_of(possession)
        if len(lines) + taken > limit:
            over.append(gear.labelled(possession))
        else:
            lines += [gear.labelled(possession)] + [f"({possession.thing.name})"] * (taken - 1)
    lines += [""] * min(limit - len(lines), _MOST_EMPTY_SLOTS)
    rows = tuple([(str(number), line) for number, line in enumerate(lines, 1)])
    footnote = f"Over the limit: {', '.join(over)}." if over else ""
    return Grid(f"Item slots ({limit})", _SLOT_COLUMNS, rows, footnote=footnote)


def _items(hero: Adventurer, book: Rulebook) -> Note:
    slots = f"Items ({gear.slots_used(hero)} of {numbers.item_slots(hero, book).total})"
    return Note(slots, ", ".join(map(gear.labelled, gear.in_slots(hero))) or "none")


def _elsewhere(hero: Adventurer) -> list[Note]:
    lines: dict[str, list[str]] = {}
    for each in hero.possessions:
        if each.place == "home":
            lead = "At home"
        elif each.place == "packed":
            lead = f"Packed ({gear.pack_used(hero)} of {gear.pack_room(hero)})"
        elif not gear.slots_of(each):
            lead = "Beasts" if isinstance(each.thing, Beast) else "In no slot"
        else:
            continue
        lines.setdefault(lead, []).append(gear.labelled(each))
    magic = [Note(find.name, find.known_text) for find in hero.magic if find.identified and find.known_text]
    return [Note(lead, ", ".join(names)) for lead, names in lines.items()] + magic


def _oath(hero: Adventurer, book: Rulebook) -> Notes:
    if not hero.oath.strip():
        return Notes("Oath", (), blank_lines=1)
    words = hero.oath.strip()
    stop = "" if words.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else "."
    return Notes("Oath", (Note(words + stop, experience.oath_terms(hero, book)),))


def _progress(hero: Adventurer, book: Rulebook) -> Figures:
    goal = "-" if hero.level == CHARACTER_LEVEL.high else f"{rank(hero.level + 1, book).xp:,}"
    due = "reached" if experience.levels_due(hero, book) else ""
    xp, silver = ledger_figure("XP", hero.xp, entries.XP), ledger_figure("Silver", hero.coin, entries.SILVER)
    return Figures("", (xp, Figure("Next level", goal, due, "From the level table"), silver))


def _possessions(hero: Adventurer, book: Rulebook) -> tuple[Grid | Notes, ...]:
    elsewhere = _elsewhere(hero)
    return (slot_grid(hero, book), *([Notes("", tuple(elsewhere))] if elsewhere else []))


def vitals(hero: Adventurer, book: Rulebook) -> Figures:
    return Figures("", (*_scores(hero), *_combat(hero, book), *_saves(hero, book)), _rules_of_thumb(book))


def _company(character: Character, records: Records) -> Figure:
    """The hirelings, or a hireling's employer."""
    if not (hero := Adventurer.of(character)).hireling:
        return Figure(
            "Hirelings", ", ".join(each.name for each in hirelings(character, records) if not each.dead)
        )
    employer = records.find(Character, hero.employer_id)
    if employer and employer.system == SYSTEM and character.id in Adventurer.of(employer).hireling_ids:
        return Figure("Employer", employer.name)
    return Figure("Employer", "")


def sheet(character: Character, records: Records, book: Rulebook) -> Sheet:
    hero, company = Adventurer.of(character), _company(character, records)
    left: tuple[Section, ...] = (
        _weapons(hero),
        _oath(hero, book),
        _progress(hero, book),
        *([] if hero.hireling else [_EXPLORED]),
    )
    blocks = (vitals(hero, book), Columns((left, _possessions(hero, book)), shares=(3, 2)))
    identity = (
        Figure("Player", character.player, span=2),
        replace(company, span=4),
        *look_figures(hero),
    )
    return Sheet(character.name, description(hero), identity, blocks, CREDIT, half_page=True)


def summary(draft: Draft, book: Rulebook) -> Sheet:
    hero = hero_so_far(draft, book)
    armour, attack, hp, _ = _combat(hero, book)
    figures = (*_scores(hero), replace(hp, label="hp"), armour, attack)
    return Sheet(draft.name, description(hero), (), (Figures("", figures),))


def blank_sheet(book: Rulebook) -> Sheet:
    labels = (*SCORE_NAMES, "AC", "Attack", "Max hp", "hp now", "Physique", "Dodge", "Warding")
    left = (
        Grid("Weapons", _WEAPON_COLUMNS, (), 3),
        Notes("Oath", (), 1),
        blank_figures("", "XP", "Next level", "Silver", pencil=("XP", "Silver")),
        _EXPLORED,
        Notes("Hirelings, beasts and notes", (), 1),
    )
    rows = tuple([(str(number), "") for number in range(1, unarmoured(book).ac + 1)])
    slots = Grid("Item slots", _SLOT_COLUMNS, rows, footnote="Strike out those past your AC.")
    blocks = (
        blank_figures("", *labels, pencil=("hp now",), footnote=_rules_of_thumb(book)),
        Columns((left, (slots,)), (3, 2)),
    )
    identity = tuple([Figure(line, "", span=2) for line in ("Player", "Level and HD", "Armour")])
    return Sheet("", "", identity, blocks, CREDIT, half_page=True)


def card(character: Character, records: Records, book: Rulebook) -> Card:
    hero, company = Adventurer.of(character), _company(character, records)
    saves = [replace(save, note="") for save in _saves(hero, book)]
    front = (
        Figures("", _combat(hero, book)),
        Figures("", (*_scores(hero), *saves)),
        _weapons(hero, brief=True),
    )
    notes = [_items(hero, book), *_elsewhere(hero)]
    notes += [
        Note(lead, text) for lead, text in (("Oath", hero.oath), (company.label, company.value)) if text
    ]
    back = (Notes("", tuple(notes), blank_lines=1), _progress(hero, book))
    name, subtitle = character.name, description(hero)
    return Card(Sheet(name, subtitle, (), front), Sheet(name, subtitle, (), back))


def roster(characters: Sequence[Character], records: Records, book: Rulebook) -> Sheet:
    rows = [
        (
            character.name + (" (hireling)" if hero.hireling else ""),
            str(hero.level),
            *(marked(numbers.score(hero, name)) for name in SCORE_NAMES),
            marked(numbers.armour_class(hero, book)),
            marked(numbers.hit_points(hero)),
            marked(numbers.attack_bonus(hero, book), "{:+}"),
            *(marked(numbers.save_target(hero, save, book), "{}+") for save in numbers.SAVES),
            ", ".join(f"{weapon.name} ({weapon.size})" for weapon in hero.weapons),
            hero.oath,
        )
        for character, hero in zip(characters, map(Adventurer.of, characters), strict=True)
    ]
    columns = ("Name", "Lvl", *SCORE_NAMES, "AC", "hp", "Attack", "Phys", "Dodge", "Ward", "Weapons", "Oath")
    reactions = book.rows("gearing.reaction", _Reaction)
    totals = tuple([span(row) for row in reactions])
    footnote = f"2d6; reputation adds or takes up to {numbers.REPUTATION}."
    reaction = Grid("Reaction", totals, (tuple([row.result for row in reactions]),), 0, footnote)
    return Sheet(
        "Referee’s roster", "Gearing’s rules", (), (Grid("", columns, tuple(rows)), reaction), CREDIT
    )
