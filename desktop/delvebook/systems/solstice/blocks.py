"""The blocks that the sheet, the index card and the wizard's summary are put together from."""

from collections import Counter

from delvebook.systems.common.figures import figure, marked
from delvebook.systems.sheet import Figure, Figures, Grid, Note, Notes, Tallies, Tally
from delvebook.systems.solstice import casting, combat, delving, tables
from delvebook.systems.solstice.combat import Attack
from delvebook.systems.solstice.hero import Item, Magic
from delvebook.systems.solstice.profile import Career, Profile
from delvebook.systems.solstice.spells import Spell
from delvebook.systems.solstice.tables import ABILITIES, Race, ScoreRow
from delvebook.systems.solstice.wares import pack_contents, use_of
from delvebook.wording import listed

TARGET_ACS = range(9, -1, -1)
_MOST_BOXES = 40


def score_effects(ability: str, row: ScoreRow) -> list[str]:
    amounts = {
        "STR": {"doors": row.doors},
        "CON": {"hp a die": row.hit_points},
        "DEX": {"missiles": row.missiles, "AC": row.ac, "sneak": row.sneak},
        "CHA": {"reaction": row.reaction},
    }
    return [f"{what} {amount:+}" for what, amount in amounts.get(ability, {}).items() if amount]


def abilities(who: Profile, keyed: bool = True) -> Figures:
    figures = []
    for ability, score in zip(ABILITIES, who.hero.scores, strict=True):
        effects = [f"XP {each.xp_percent.total:+}%" for each in who.careers if each.rules.prime == ability]
        effects += score_effects(ability, who.effects(ability))
        if ability == "CHA" and (percent := who.effects(ability).followers_xp_percent):
            effects.append(f"followers' XP {percent:+}%")
        key = f"score:{ability}"
        fixed = who.hero.overrides.get(key)
        working = who.hero.origin + ("" if fixed is None else f" The referee changed it from {fixed}.")
        figures.append(
            Figure(
                ability,
                str(score),
                ", ".join(effects),
                working,
                overridden=fixed is not None,
                key=key * keyed,
            )
        )
    return Figures("Abilities", tuple(figures))


def armour_class(who: Profile, parts: bool = True) -> Figure:
    worked = combat.armour_class(who)
    note = worked.parts if parts else ""
    return Figure(
        "AC",
        str(worked.total),
        note,
        str(worked),
        overridden=worked.overridden,
        key="ac",
        shield=True,
        span=1 + parts,
    )


def hit_points_now(who: Profile, label: str = "Hit points now", span: int = 2) -> Figure:
    now = str(who.hit_points_now) if who.hero.wounds else ""
    working = f"{now} = maximum {who.hit_points.total}, wounds -{who.hero.wounds}" if now else ""
    return Figure(label, now, working=working, pencil=True, span=span)


def combat_figures(who: Profile) -> Figures:
    variants = {
        "No shield": combat.armour_class(who, shield=False),
        "No parry": combat.armour_class(who, parry=False),
    }
    if who.race.small:
        variants["Vs giants"] = combat.armour_class(who, foe="giants")
    if who.career("Templar"):
        variants["Vs undead"] = combat.armour_class(who, foe="undead")
    raised = f"{marked(who.raise_percent)}%" + (", by Wish only" if who.race.wish_only else "")
    footnote = (
        f"Out at 0 hp. Rest heals {marked(who.daily_healing)} a day after the first. Raise chance {raised}. "
        f"Drops things {marked(who.drop_percent)}% if surprised. No parry against a flail."
    )
    return Figures(
        "Combat",
        (
            armour_class(who),
            *(figure(label, worked, "") for label, worked in variants.items()),
            figure("FC", combat.fighting_capability(who), "fc"),
            Figure(
                "Hit dice", who.hit_dice, working=f"The d6 of a {who.hero.description}, and what is added."
            ),
            figure("Max hp", who.hit_points, "hp"),
            hit_points_now(who),
            figure("Dead at", who.dead_at, "dead"),
        ),
        footnote + " Ogres and trolls count as giants." * who.race.small,
    )


def hit_row(who: Profile, title: str = "") -> Grid:
    fc = combat.fighting_capability(who)
    needed = [str(combat.roll_needed(fc.total, ac)) for ac in TARGET_ACS]
    return Grid(title or f"To hit, with FC {marked(fc)}", ("AC", *map(str, TARGET_ACS)), (("d20", *needed),))


def attack_name(attack: Attack) -> str:
    return attack.name + ", thrown" * (attack.mode == "thrown")


def attack_cells(attack: Attack) -> tuple[str, ...]:
    notes = list(attack.notes)
    if attack.ranges:
        notes.insert(0, f"{'/'.join(map(str, attack.ranges))} ft")
    if attack.foes:
        more = {"to hit": attack.foes_hit, "damage": attack.foes_damage}
        notes.append(
            f"{', '.join(f'{plus:+} {what}' for what, plus in more.items() if plus)} more vs {attack.foes}"
        )
    damage = attack.damage_dice + "*" * attack.damage.overridden
    return attack_name(attack), marked(attack.hit, "{:+}"), damage, "; ".join(notes)


def weapons(who: Profile) -> Grid:
    attacks = combat.attacks(who)
    rows = list(dict.fromkeys(map(attack_cells, attacks)))
    if monster := who.hero.monster:
        rows.insert(0, ("Its own attack", "+0", monster.damage, ""))
    footnote = "Short range +1, long -1." if any(attack.ranges for attack in attacks) else ""
    return Grid("Weapons", ("Weapon", "Hit", "Damage", "Range and notes"), tuple(rows), 1, footnote)


def saves(who: Profile) -> Figures:
    bonus = combat.shield_save_bonus(who)
    footnote = f"+{bonus} to the roll where a shield can help, as against breath." if bonus else ""
    figures = [figure(name, worked, f"save:{name}") for name, worked in combat.saves(who).items()]
    return Figures("Saves: roll this or more", tuple(figures), footnote)


def move(who: Profile) -> Figure:
    if who.hero.monster:
        return Figure("Move", who.hero.monster.move)
    return figure("Move", delving.move(who), "move")


def movement(who: Profile) -> Figures:
    rate = delving.move(who).total
    paces = delving.paces(rate)

    def pace(label: str, feet: int | None, note: str) -> Figure:
        working = f"{feet:,} ft = move {rate} × {feet // rate}" if feet else "Too heavily laden."
        return Figure(label, f"{feet:,}" if feet else "–", note, working)

    return Figures(
        "Movement, in feet",
        (
            move(who),
            pace("Fighting", paces.half_move, "half move"),
            pace("Delving", paces.delving, "a turn"),
            pace("Pursuit", paces.pursuit, "a turn"),
        ),
    )


def tasks(who: Profile) -> Figures:
    figures = [
        Figure(
            task.name,
            str(task),
            "",
            str(task.worked),
            overridden=task.worked.overridden,
            key=f"task:{task.name}",
        )
        for task in delving.tasks(who)
    ]
    return Figures(
        "Dungeon tasks", tuple(figures), f"{who.race.vision or 'Needs light to see'}.", listed=True
    )


def next_level(career: Career) -> str:
    return "at the cap" if career.next_xp is None else f"{career.next_xp:,}"


def experience(who: Profile) -> Grid:
    rows = [
        (
            f"{each.short_name} {each.level}",
            marked(each.xp_percent, "{:+}%"),
            next_level(each),
            "" if each.next_xp is None else f"{each.training_cost:,} gp",
        )
        for each in who.careers
    ]
    return Grid("", ("Class", "XP bonus", "Next level", "Training"), tuple(rows))


def xp_boxes(who: Profile) -> Figures:
    figures = [
        Figure(f"{each.name} XP", f"{each.xp:,}", working="The sum of the ledger.", pencil=True)
        for each in who.careers
    ]
    return Figures("Experience", tuple(figures))


def class_abilities(who: Profile, career: Career) -> list[str]:
    rules, found = career.rules, list(career.rules.abilities)
    if rules.table == "Fighting Man":
        many = combat.attacks_on_weak_foes(who)
        found.append(
            "Damage left over from a kill passes to a foe of no better AC"
            + (f"; or {many} attacks if all foes are of 1 HD." if many > 1 else ".")
        )
        found.append("Two weapons: -1 to hit, +1 damage.")
    limits = {
        "kit": "Melee +1 and saves +2 are counted in, and lost in any cuirass.",
        "leather": "Missile and task bonuses are counted in, and lost with a shield or metal armour.",
        "none": "" if who.race.casts_in_ac else "No armour or shield.",
    }
    found.append(limits.get(rules.armour, ""))
    if len(who.careers) == 1 and (allowed := rules.weapons or who.race.weapons):
        usable = [name for name in allowed if name in (who.race.weapons or allowed)]
        found.append(f"Wields only {_weapon_list(usable)}.")
    elif rules.name == "Scout":
        found.append(f"Wields only {_weapon_list([*rules.weapons, 'Staff'])}.")
    if rules.magic_items:
        found.append(f"Uses at most {rules.magic_items} magic items.")
    if rules.table == "Cleric" and not casting.spells_a_day(who):
        found.append(f"Spells from level {2 + rules.spells_behind}.")
    if rules.name == "Cleric" and casting.is_anti_cleric(who.hero):
        found.append("Anti-cleric: spells are reversed, and no turning.")
    return list(filter(None, found))


def _weapon_list(names: list[str]) -> str:
    kinds = (
        "bows" if name.endswith(" Bow") else "crossbows" if "Crossbow" in name else name.lower()
        for name in names
    )
    return ", ".join(dict.fromkeys(kinds))


def race_in_brief(race: Race) -> list[str]:
    """For choosing one. On a sheet, the bonuses among these are in the numbers already."""
    saves = [name for name, bonus in zip(tables.SAVES, race.saves, strict=True) if bonus]
    facts = [
        f"+{max(race.saves)} to saves against {listed(saves)}." * bool(saves),
        "AC is 1 better, or 2 against giants, ogres and trolls." * race.small,
        f"{race.vision}." * bool(race.vision),
        *race.abilities,
        f"Wields only {_weapon_list(list(race.weapons))}." * bool(race.weapons),
        "Can be raised only by a Wish." * race.wish_only,
        f"Speaks {listed(['Common', *race.languages, *['one more'] * race.picks_language])}.",
    ]
    return list(filter(None, facts))


def powers(who: Profile) -> list[Note]:
    notes = [Note(who.race.name, " ".join(who.race.abilities))]
    notes += [Note(career.name, " ".join(class_abilities(who, career))) for career in who.careers]
    if who.hero.monster:
        notes.append(Note("Special", who.hero.monster.special))
    return [note for note in notes if note.text]


def turning(who: Profile) -> list[Note]:
    if (turn := casting.turning(who)) is None:
        return []
    needs = ", ".join(f"{foe} {need}" for foe, need in turn.needs.items() if need != "–")
    symbol = {None: f"Needs a {turn.symbol}.", -1: "-1 with a wooden cross."}.get(turn.modifier, "")
    key = " T turns, D destroys." * any(need in "TD" for need in turn.needs.values())
    return [Note(turn.title, f"2d6, within 30 ft: {needs}.{key} {symbol}".strip())]


def spells(who: Profile) -> list[Note]:
    notes = []
    for level, slots in enumerate(casting.spells_a_day(who), 1):
        ready = Counter(
            casting.as_cast(who.hero, casting.look_up(who, each)).name
            for each in who.hero.prepared
            if each.level == level
        )
        names = ", ".join(name + f" ×{count}" * (count > 1) for name, count in ready.items())
        notes.append(Note(f"Level {level}, {marked(slots)} a day", names))
    return notes


def spell_details(who: Profile) -> Grid:
    """A new caster's prepared spells alone, to keep to one page; anyone else's whole book or list."""
    hero, levels = who.hero, range(1, len(casting.spells_a_day(who)) + 1)
    found: list[Spell] = [casting.look_up(who, each) for each in dict.fromkeys(hero.prepared)]
    if hero.level > 1 and who.of_family("Magic User"):
        found += [casting.look_up(who, each) for each in hero.spell_book]
    elif hero.level > 1:
        found += [spell for level in levels for spell in casting.spell_list(who, level)]
    cast = [
        casting.as_cast(hero, spell) for spell in sorted(dict.fromkeys(found), key=lambda spell: spell.level)
    ]
    rows = [
        (str(each.level), each.name, each.range or "–", each.duration or "–", each.effect) for each in cast
    ]
    footnote = "1 in is 10 ft underground, 10 yards outdoors."
    return Grid(
        "Spells in detail", ("Level", "Spell", "Range", "Duration", "Effect"), tuple(rows), 0, footnote
    )


def pounds(weight: float) -> str:
    return f"{round(weight, 1):,.10g}"


def gear(who: Profile) -> Grid:
    rows = [
        (item.counted_name, "" if item.place == "stowed" else item.place, pounds(item.weight))
        for item in sorted(who.hero.carried, key=lambda item: not item.in_use)
    ]
    footnote = ""
    if any(use_of(item.ware) == "pack" for item in who.hero.carried):
        packed = [
            f"{each.count} {each.name}" if each.count > 1 else each.name for each in pack_contents(who.book)
        ]
        footnote = f"Pack: {', '.join(packed).lower()}."
    return Grid("Gear", ("Item", "Use", "lb"), tuple(rows), 3, footnote, pencil=True)


def supplies(who: Profile) -> Tallies:
    counts: Counter[str] = Counter({"Torches": 0, "Rations": 0})
    for item in who.hero.carried:
        if use_of(item.ware) == "pack":
            counts.update(
                {
                    each.name: each.count * item.count
                    for each in pack_contents(who.book)
                    if each.name in counts
                }
            )
        elif use_of(item.ware) in ("tally", "ammunition"):
            counts[item.name] += item.count
    return Tallies(
        "Supplies", tuple(Tally(name, min(count, _MOST_BOXES)) for name, count in counts.items() if count)
    )


def coins_and_load(who: Profile) -> Figures:
    hero, slower = who.hero, delving.coins_to_slow(who)
    at_home = [f"{count:,} {coin}" for count, coin in ((hero.home_gp, "gp"), (hero.home_sp, "sp")) if count]
    footnote = f"Maximum load {marked(delving.max_load(who))} lb."
    footnote += f" Slower with {slower:,} more coins." if slower else ""
    footnote += f" At home: {', '.join(at_home)}." if at_home else ""
    load = delving.load(who)
    return Figures(
        "Coins and load",
        (
            Figure("Gold", f"{hero.gp:,}", working="The sum of the ledger.", pencil=True),
            Figure("Silver", f"{hero.sp:,}", working="The sum of the ledger.", pencil=True),
            Figure("Load, lb", f"{load.total:,}", "", str(load), True, load.overridden, "load"),
        ),
        footnote,
    )


def magic_text(who: Profile, magic: Magic) -> str:
    parts = [magic.notes]
    if magic.charges is not None:
        parts.append(f"Charges: {magic.charges}.")
    if magic.templar_notes and (templar := who.career("Templar")):
        parts.append(f"For a Templar: {magic.templar_notes} Heals up to {6 + templar.level} hp a day.")
    return " ".join(filter(None, parts))


def item_workings(who: Profile, item: Item) -> list[str]:
    lines = [
        f"{attack_name(each)}. To hit: {each.hit}. Added to 1d6 damage: {each.damage}."
        for each in combat.attacks(who)
        if each.key.startswith(f"{item.id}:")
    ]
    return [*lines, magic_text(who, item.magic)] if item.magic else lines


def possessions(who: Profile) -> Notes:
    def told(item: Item) -> str:
        return magic_text(who, item.magic) if item.magic else ""

    notes = [Note(item.name, told(item)) for item in who.hero.items if told(item)]
    if kept := [item.counted_name for item in who.hero.items if item.place == "at home"]:
        notes.append(Note("At home", ", ".join(kept)))
    return Notes("Magic and belongings", tuple(notes))


def level_and_cap(who: Profile) -> str:
    def one(career: Career) -> str:
        return (
            f"{career.level} of {career.cap}" if who.race.caps.get(career.name) else f"{career.level}, no cap"
        )

    return " / ".join(map(one, who.careers))


def title(who: Profile) -> str:
    """The 1974 titles are the three main classes' alone."""
    titled = (each for each in who.careers if each.name in tables.LEVEL_TABLES)
    titles = "" if casting.is_anti_cleric(who.hero) else " / ".join(each.row.title for each in titled)
    return titles and f"({titles})"
