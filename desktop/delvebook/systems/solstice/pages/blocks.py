"""Scores, combat, movement, tasks and experience, as blocks of a sheet or card."""

from msgspec.structs import replace

from delvebook.characters import entries
from delvebook.characters.figures import figure, ledger_figure, marked
from delvebook.characters.sheet import Figure, Figures, Grid
from delvebook.core.dice import Breakdown
from delvebook.systems.solstice import casting, combat, delving, tables
from delvebook.systems.solstice.combat import Attack
from delvebook.systems.solstice.profile import Career, Profile
from delvebook.systems.solstice.tables import ABILITIES, ScoreRow

TARGET_ACS = range(9, -1, -1)


def score_effects(ability: str, row: ScoreRow) -> list[str]:
    effects = {
        "STR": {"{:+} to force doors": row.doors},
        "CON": {"{:+} hp per hit die": row.hit_points},
        "DEX": {
            "{:+} with missiles": row.missiles,
            "AC {} better": -row.ac,
            "{:+} to sneak": row.sneak,
        },
        "CHA": {"{:+} to reactions": row.reaction, "followers earn {:+}% XP": row.followers_xp_percent},
    }
    return [words.format(amount) for words, amount in effects.get(ability, {}).items() if amount]


def abilities(who: Profile, keyed: bool = True) -> Figures:
    figures = []
    for ability, score in zip(ABILITIES, who.hero.scores, strict=True):
        effects = [
            f"earns {percent:+}% XP" if (percent := each.xp_percent.total) else "prime requisite"
            for each in who.careers
            if each.rules.prime == ability
        ]
        effects += score_effects(ability, who.effects(ability))
        key = f"score:{ability}"
        fixed = who.hero.overrides.get(key)
        working = who.hero.origin + ("" if fixed is None else f" The referee changed it from {fixed}.")
        shown = Figure(ability, str(score), ", ".join(effects), working, overridden=fixed is not None)
        figures.append(replace(shown, key=key, number=score) if keyed else shown)
    return Figures("Abilities", tuple(figures))


def armour_class(who: Profile, parts: bool = True) -> Figure:
    worked = combat.armour_class(who)
    return replace(
        figure("AC", worked, "ac", note=worked.parts if parts else ""), shield=True, span=1 + parts
    )


def hit_points_now(who: Profile, label: str = "Hit points now", span: int = 2) -> Figure:
    now = str(who.hit_points_now) if who.hero.wounds else ""
    working = f"{now} = maximum {who.hit_points.total}, wounds -{who.hero.wounds}" if now else ""
    return Figure(label, now, working=working, pencil=True, span=span, entry=entries.HP)


def armour_class_against(who: Profile) -> dict[str, Breakdown]:
    """S22: the second AC of those who have one."""
    foes: dict[combat.Foe, object] = {"giants": who.race.small, "undead": who.career("Templar")}
    return {f"Vs {foe}": combat.armour_class(who, foe=foe) for foe, applies in foes.items() if applies}


def combat_figures(who: Profile) -> Figures:
    variants = {
        "No shield": combat.armour_class(who, shield=False),
        "No parry": combat.armour_class(who, parry=False),
    }
    variants |= armour_class_against(who)
    wish = ", by a Wish only" if who.race.wish_only else ""
    footnote = (
        f"Unconscious at 0 hp. Each day of rest but the first heals {marked(who.daily_healing)} hp. "
        f"Chance of being raised from the dead{wish}: {marked(who.raise_percent)}%. "
        f"If surprised, {marked(who.drop_percent)}% chance of dropping what is held. "
        "A flail ignores a sword's parry."
    )
    return Figures(
        "Combat",
        (
            armour_class(who),
            *(figure(label, worked, "") for label, worked in variants.items()),
            figure("FC", combat.fighting_capability(who), "fc", note="adds to hit"),
            _hit_dice(who),
            figure("Max hp", who.hit_points, "hp"),
            hit_points_now(who),
            figure("Dead at", who.dead_at, "dead"),
        ),
        footnote + (" Ogres and trolls count as giants." if who.race.small else ""),
    )


def hit_row(who: Profile) -> Grid:
    fc = combat.fighting_capability(who)
    needed = [str(combat.roll_needed(fc.total, ac)) for ac in TARGET_ACS]
    return Grid(f"To hit (FC {marked(fc)} is counted in)", ("AC", *map(str, TARGET_ACS)), (("d20", *needed),))


def attack_name(attack: Attack) -> str:
    return attack.name + (", thrown" if attack.mode == "thrown" else "")


def attack_cells(attack: Attack) -> tuple[str, ...]:
    notes = list(attack.notes)
    if attack.ranges:
        notes.insert(0, f"{'/'.join(map(str, attack.ranges))} ft")
    for bane in attack.banes:
        more = {"to hit": bane.hit, "damage": bane.damage}
        notes.append(f"{', '.join(f'{plus:+} {what}' for what, plus in more.items() if plus)} more vs {bane}")
    damage = attack.damage_dice + ("*" if attack.damage.overridden else "")
    return attack_name(attack), marked(attack.hit, "{:+}"), damage, "; ".join(notes)


def weapons(who: Profile) -> Grid:
    attacks = combat.attacks(who)
    keys: dict[tuple[str, ...], str] = {}
    if monster := who.hero.monster:
        keys["Its own attack", "+0", monster.damage, ""] = "hit:own"
    for attack in attacks:
        keys.setdefault(attack_cells(attack), f"hit:{attack.key}")
    ranged = any(attack.ranges for attack in attacks)
    footnote = "Ranges are short, medium and long: +1 to hit at short, -1 at long." if ranged else ""
    columns = ("Weapon", "Hit", "Damage", "Range and notes")
    return Grid("Weapons", columns, tuple(keys), 1, footnote, keys=tuple(keys.values()))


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
        f"Outdoors, {paces.outdoors:,} ft a turn." if paces.outdoors else "",
    )


def tasks(who: Profile) -> Figures:
    footnote = f"Add a + or - to the referee's chance. {who.race.vision or 'Needs light to see'}."
    return Figures("Dungeon tasks", tuple(task.figure for task in delving.tasks(who)), footnote, listed=True)


def next_level(career: Career) -> str:
    return "none" if career.next_xp is None else f"{career.next_xp:,}"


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
        ledger_figure(
            f"{each.name} XP" if len(who.careers) > 1 else "XP", each.xp, entries.xp_entry(each.name)
        )
        for each in who.careers
    ]
    return Figures("Experience", tuple(figures))


def level_figure(who: Profile) -> Figure:
    """Such as `1 (can reach 6)`, or for two classes `1 and 1 (can reach 4 and 8)`."""
    levels = " and ".join(str(career.level) for career in who.careers)
    caps = " and ".join(str(career.cap) for career in who.careers if who.race.caps.get(career.name))
    return Figure("Level", f"{levels} (can reach {caps})" if caps else levels, title(who), span=2)


def title(who: Profile) -> str:
    """The 1974 titles are the three main classes' alone."""
    titled = (each for each in who.careers if each.name in tables.LEVEL_TABLES)
    return "" if casting.is_anti_cleric(who.hero) else " / ".join(each.row.title for each in titled)


def _hit_dice(who: Profile) -> Figure:
    """Past its table's end a Magic User's pips go below 0, and `28-35` would read as a range."""
    dice, minus, pips = who.hit_dice.partition("-")
    if minus and who.careers:
        return Figure("Hit dice", dice, f"minus {pips} hp", f"{dice}d6, less {pips} from the sum.")
    return Figure(
        "Hit dice", who.hit_dice, working=f"The d6 of a {who.hero.race_and_class}, and what is added."
    )
