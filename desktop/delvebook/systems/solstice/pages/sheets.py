"""The pages that a player is handed. Each starts from the hero as the players know him."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.characters.figures import figure, look_figures, marked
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
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice import combat, delving, legality
from delvebook.systems.solstice.gear import cautions
from delvebook.systems.solstice.hero import Hero, Scores
from delvebook.systems.solstice.lineup import Lineup, Member
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.pages import blocks, gear_blocks, power_blocks
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import ABILITIES, BOOK_SAVES

CREDIT = "Solstice, by Dave Bowman. Level, spell and turning tables are from the 1974 books."
_SHARES = "at most half a share of XP, and a quarter share of gold"


def saves_credit(book: Rulebook) -> str:
    return " So are the saves, by a house rule." if book.setting(BOOK_SAVES) else ""


def _role(member: Member, lineup: Lineup | None) -> str:
    if member.character.dead:
        return "Dead"
    return lineup.role_of(member.id) if lineup else ("Henchman" if member.hero.role == "Henchman" else "")


def _following(who: Profile, member: Member, lineup: Lineup | None) -> Notes:
    points = Note("Style Points", str(lineup.company.style_points) if lineup else "")
    if (lineup.role_of(member.id) if lineup else who.hero.role) != "Primary":
        leader = lineup.primary.name if lineup and lineup.primary else ""
        return Notes("Entourage", (Note("Follows", leader), Note("Share", _SHARES), points))
    ranks = enumerate(lineup.followers if lineup else (), 1)
    followers = ", ".join(f"{rank}. {each.name}" for rank, each in ranks)
    limit = who.hireling_limit
    limit = replace(limit, total=limit.total + (lineup.company.allowance if lineup else 0))
    henchmen = Note("Henchmen", f"{len(lineup.henchmen) if lineup else 0} of at most {marked(limit)}")
    return Notes(
        "Entourage", (Note(f"Loyal Followers (up to {who.follower_limit})", followers), henchmen, points)
    )


def _filled(*sections: Section) -> tuple[Section, ...]:
    def has_content(section: Section) -> bool:
        if isinstance(section, Grid):
            return bool(section.rows or section.blank_rows)
        if isinstance(section, Figures):
            return bool(section.figures)
        return bool(section.notes if isinstance(section, Notes) else section.tallies)

    return tuple(filter(has_content, sections))


def sheet(character: Character, records: Records, book: Rulebook) -> Sheet:
    member, lineup = Member.of(character), Lineup.of(records, character)
    hero = member.hero.as_players_know()
    who = Profile(hero, book)
    standing = (lineup.entourage.name if lineup else "", _role(member, lineup))
    identity = (
        Figure("Player", member.character.player, span=2),
        Figure("Entourage", ", ".join(filter(None, standing)), span=3),
        Figure("Alignment", hero.alignment),
        blocks.level_figure(who),
        Figure("Languages", hero.languages, span=4),
        *(() if hero.monster else look_figures(hero)),
    )
    remarks = [Note("Take care", each) for each in cautions(who)]
    remarks += [Note("Allowed by the referee", each) for each in hero.overruled]
    spells = power_blocks.spells(who)
    if hero.spell_book and hero.level == 1:
        spells.append(Note("Book", ", ".join(each.name for each in hero.spell_book)))
    middle = _filled(
        Notes("Race and class", (*power_blocks.powers(who), *power_blocks.turning(who), *remarks)),
        Notes("Spells", tuple(spells), blank_lines=1),
        _following(who, member, lineup),
    )
    goods = _filled(gear_blocks.gear(who), gear_blocks.supplies(who), gear_blocks.coins_and_load(who))
    fighting = (blocks.hit_row(who), blocks.weapons(who))
    body: tuple[Section | Columns, ...]
    if hero.monster:
        body = (
            blocks.combat_figures(who),
            Columns((fighting, (blocks.saves(who), Figures("Movement", (blocks.move(who),)))), (3, 2)),
            Columns((middle, goods)),
        )
    else:
        body = (
            blocks.abilities(who),
            blocks.combat_figures(who),
            Columns((fighting, (blocks.saves(who), blocks.movement(who))), (3, 2)),
            Columns(((blocks.tasks(who), blocks.xp_boxes(who), blocks.experience(who)), middle, goods)),
        )
    more = _filled(gear_blocks.possessions(who), power_blocks.spell_details(who))
    return Sheet(member.name, hero.race_and_class, identity, (*body, *more), CREDIT + saves_credit(book))


def blank_sheet(character: Character, book: Rulebook) -> Sheet:
    """The shape of that character's sheet, with nothing filled in."""

    def boxes(section: Figures) -> Figures:
        figures = [
            Figure(each.label, "", pencil=each.pencil, span=each.span, shield=each.shield)
            for each in section.figures
        ]
        return Figures(section.title, tuple(figures), listed=section.listed)

    def lines(grid: Grid, count: int) -> Grid:
        return Grid(grid.title, grid.columns, (), count)

    who = Profile(Hero.of(character), book)
    to_hit = Grid("To hit", blocks.hit_row(who).columns, (("d20", *[""] * len(blocks.TARGET_ACS)),))
    fighting = (to_hit, lines(blocks.weapons(who), 5))
    progress = (boxes(blocks.tasks(who)), boxes(blocks.xp_boxes(who)), lines(blocks.experience(who), 2))
    middle = (
        Notes("Abilities and spells", (), blank_lines=12),
        Notes(
            "Entourage",
            tuple(Note(lead, "") for lead in ("Loyal Followers", "Hireling limit", "Style Points")),
        ),
    )
    goods = (
        lines(gear_blocks.gear(who), 12),
        Tallies("Supplies", (Tally("Torches", 12), Tally("Rations", 14), Tally("Missiles", 24))),
        boxes(gear_blocks.coins_and_load(who)),
    )
    body = (
        boxes(blocks.abilities(who)),
        boxes(blocks.combat_figures(who)),
        Columns((fighting, (boxes(blocks.saves(who)), boxes(blocks.movement(who)))), (3, 2)),
        Columns((progress, middle, goods)),
    )
    labels = [replace(each, value="", note="") for each in sheet(character, Records(), book).identity]
    return Sheet("", "", (Figure("Race", "", span=2), Figure("Class", "", span=4), *labels), body, CREDIT)


def _bare_scores(scores: Scores) -> Figures:
    return Figures("", tuple(Figure(name, str(score)) for name, score in zip(ABILITIES, scores, strict=True)))


def card(character: Character, records: Records, book: Rulebook) -> Card:
    member, lineup = Member.of(character), Lineup.of(records, character)
    hero = member.hero.as_players_know()
    who = Profile(hero, book)
    role = _role(member, lineup)
    if lineup and lineup.primary and lineup.primary.id != member.id:
        role += f" of {lineup.primary.name}"
    numbers = (
        blocks.armour_class(who, parts=False),
        figure("Max hp", who.hit_points, "hp"),
        blocks.hit_points_now(who, "Now", 1),
        blocks.move(who),
        figure("FC", combat.fighting_capability(who), "fc"),
        *blocks.saves(who).figures,
    )
    arms = "; ".join(f"{name} {hit}, {damage}" for name, hit, damage, _ in blocks.weapons(who).rows)
    front: tuple[Section, ...] = (
        *([] if hero.monster else [_bare_scores(hero.scores)]),
        Figures("", numbers),
        replace(blocks.hit_row(who), title=""),
        Notes("", (Note("Weapons", arms),)),
    )
    xp = [
        f"{each.short_name} {each.xp:,} ({marked(each.xp_percent, '{:+}%')}), next {blocks.next_level(each)}"
        for each in who.careers
    ]
    fee = f"{hero.fee:,} gp" if hero.fee else "none"
    terms = "" if hero.role == "Primary" else f"{fee}; {_SHARES}"
    back = [
        *(Note(name, f"AC {ac.total}") for name, ac in blocks.armour_class_against(who).items()),
        Note("Gear", ", ".join(item.counted_name for item in hero.carried)),
        Note(
            "Purse",
            f"{hero.gp:,} gp, {hero.sp:,} sp. "
            f"Load {marked(delving.load(who))} of {marked(delving.max_load(who))} lb.",
        ),
        *power_blocks.powers(who),
        *power_blocks.turning(who),
        *(replace(each, text=each.text or "none prepared") for each in power_blocks.spells(who)),
        Note("Look", f"{hero.description} {hero.quirk}".strip()),
        Note("XP", "; ".join(xp)),
        Note("Fee", terms),
    ]
    subtitle = ", ".join(filter(None, [hero.race_and_class, hero.alignment, role]))
    return Card(
        Sheet(member.name, subtitle, (), front),
        Sheet(member.name, "", (), (Notes("", tuple(each for each in back if each.text)),)),
    )


def summary(draft: Draft, book: Rulebook) -> Sheet:
    if not (draft.race and draft.classes) or (
        legality.pairing_fault(book, *draft.pairing) and not draft.overrule
    ):
        return Sheet(draft.name, draft.race, (), (_bare_scores(draft.untraded),))
    who = Profile(delving.coins_at_home(drafts.hero_so_far(draft, book), book), book)
    numbers = (
        figure("HP", who.hit_points, ""),
        figure("AC", combat.armour_class(who), ""),
        figure("Move", delving.move(who), ""),
    )
    return Sheet(
        draft.name, who.hero.race_and_class, (), (_bare_scores(who.hero.scores), Figures("", numbers))
    )
