"""Solstice's races, classes and alignments as the wizard offers them: what each means, and how it fits."""

from itertools import groupby

from msgspec.structs import replace

from delvebook.characters.sheet import Figure, Figures, Grid, Section
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import capitalised, listed
from delvebook.systems.guide import Choice, topic
from delvebook.systems.solstice import combat, legality, tables
from delvebook.systems.solstice.guide import GUIDE
from delvebook.systems.solstice.making import creation, scores
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.creation import Pairing
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.pages import blocks, power_blocks
from delvebook.systems.solstice.profile import Profile

_LEVELS_SHOWN = 4


def ranked_pairings(draft: Draft, book: Rulebook) -> list[tuple[Pairing, int]]:
    """Those that are open, the best for these scores first, each with its XP bonus after sensible trades."""
    found = []
    for pairing in creation.pairings(book):
        if not drafts.pairing_fault(draft, book, pairing):
            traded = scores.traded(draft.untraded, creation.best_trades(book, pairing, draft.untraded) or ())
            prime = min(creation.primes(book, pairing, traded))
            untraded = min(creation.primes(book, pairing, draft.untraded))
            found.append((tables.score_row(book, prime).xp_percent, untraded, pairing))
    found.sort(key=lambda each: each[:2], reverse=True)
    return [(pairing, percent) for percent, _, pairing in found]


def with_best_race(draft: Draft, book: Rulebook) -> Draft:
    """A race that is chosen, and still open, stands."""
    if draft.race and (draft.overrule or not drafts.race_fault(draft, book, draft.race)):
        only, *others = tables.races(book)[draft.race].pairings
        return (
            draft if others or (draft.overrule and draft.classes) else drafts.choose_class(draft, book, only)
        )
    ranked = ranked_pairings(draft, book)
    return drafts.choose_race(draft, book, ranked[0][0].race) if ranked else draft


def with_best_class(draft: Draft, book: Rulebook) -> Draft:
    if draft.classes and (draft.overrule or not drafts.pairing_fault(draft, book, draft.pairing)):
        return draft
    ranked = [pairing for pairing, _ in ranked_pairings(draft, book) if pairing.race == draft.race]
    return drafts.choose_class(draft, book, ranked[0].classes) if ranked else draft


def fit_in_words(percent: int) -> str:
    return (
        f"earns {abs(percent)}% {'more' if percent > 0 else 'less'} XP" if percent else "earns the usual XP"
    )


def fit_of(draft: Draft, book: Rulebook, pairing: Pairing, percent: int) -> str:
    """`percent` is what `ranked_pairings` gives, which may count on a trade."""
    as_rolled = tables.score_row(book, min(creation.primes(book, pairing, draft.untraded))).xp_percent
    return fit_in_words(percent) + (" by trading" if percent > as_rolled else "")


def score_ladder(ability: str, score: int, book: Rulebook) -> list[tuple[str, str, bool]]:
    """Each band of scores, what it does, and whether this score is in it."""
    is_prime = any(each.prime == ability for each in tables.classes(book).values())

    def effects(each: int) -> str:
        rules = tables.score_row(book, each)
        xp = [f"{rules.xp_percent:+}% XP"] if is_prime and rules.xp_percent else []
        return ", ".join([*xp, *blocks.score_effects(ability, rules)]) or "no change"

    bands = [(text, list(run)) for text, run in groupby(range(3, 19), effects)]
    return [(f"{run[0]}–{run[-1]}", text, max(3, min(score, 18)) in run) for text, run in bands]


def _starred(choices: list[Choice]) -> list[Choice]:
    """If all that are open fit alike, none is marked as the best."""
    alike = all(each.best for each in choices if not each.closed)
    return [replace(each, best=False) for each in choices] if alike else choices


def races(draft: Draft, book: Rulebook) -> list[Choice]:
    ranked = ranked_pairings(draft, book)
    offered = [race for race in tables.races(book).values() if (race.name == tables.KOBOLD) == draft.kobold]
    return _starred([_race(draft, book, race, ranked) for race in offered])


def _race(draft: Draft, book: Rulebook, race: tables.Race, ranked: list[tuple[Pairing, int]]) -> Choice:
    about = GUIDE.about(race.name, book)
    own = {pairing.classes: percent for pairing, percent in ranked if pairing.race == race.name}
    rows = [
        (
            " and ".join(classes),
            " and ".join(str(race.caps[name] or "no limit") for name in classes),
            " and ".join(f"{_second_level_xp(book, name):,}" for name in classes),
            fit_of(draft, book, Pairing(race.name, classes), own[classes]) if classes in own else "closed",
        )
        for classes in race.pairings
    ]
    sections: list[Section] = [
        *topic("Powers", *power_blocks.race_in_brief(race)),
        Grid("Classes", ("Class", "Highest level", "XP to level 2", "With these scores"), tuple(rows)),
    ]
    if len(race.pairings) == 1:
        for name in race.pairings[0]:
            calling = GUIDE.about(name, book)
            sections += topic(
                f"As a {name}", calling.plays, calling.powers, "" if race.both_classes else calling.arms
            )
    best, first = max(own.values(), default=None), Pairing(race.name, next(iter(own), ()))
    return Choice(
        name=race.name,
        about=about,
        tag="" if best is None else f"{' and '.join(first.classes)}: {fit_of(draft, book, first, best)}",
        best=bool(ranked) and best == ranked[0][1] and best >= 0,
        closed=drafts.race_fault(draft, book, race.name),
        sections=(*sections, *topic("Limits", about.limits)),
    )


def pairing_name(classes: tuple[str, ...]) -> str:
    return " / ".join(classes)


def offered_classes(draft: Draft, book: Rulebook) -> list[tuple[str, ...]]:
    """The race's own or, by the referee's leave, any."""
    others = [(name,) for name in tables.classes(book)] if draft.overrule else []
    return list(dict.fromkeys([*tables.races(book)[draft.race].pairings, *others]))


def classes(draft: Draft, book: Rulebook) -> list[Choice]:
    own = {
        pairing: percent for pairing, percent in ranked_pairings(draft, book) if pairing.race == draft.race
    }

    def choice(pairing: Pairing) -> Choice:
        percent = own.get(pairing)
        return Choice(
            name=pairing_name(pairing.classes),
            about=GUIDE.about(pairing.classes[0], book),
            tag="" if percent is None else capitalised(fit_of(draft, book, pairing, percent)),
            best=percent == max([0, *own.values()]),
            closed=drafts.pairing_fault(draft, book, pairing),
            sections=_class_sections(draft, book, pairing.classes),
        )

    return _starred([choice(Pairing(draft.race, each)) for each in offered_classes(draft, book)])


def _class_sections(draft: Draft, book: Rulebook, classes: tuple[str, ...]) -> tuple[Section, ...]:
    pairing, about = Pairing(draft.race, classes), GUIDE.about(classes[0], book)
    opening = scores.opening_trades(book, *pairing, draft.untraded)
    who = Profile(creation.first_level(book, pairing, draft.untraded, opening or (), "Lawful", ""), book)
    career = who.careers[0]
    rules, prime = career.rules, career.rules.prime
    figures = (
        Figure("Hit points", str(who.hit_points.total), "at level 1", str(who.hit_points)),
        Figure("XP to level 2", f"{_second_level_xp(book, rules.name):,}"),
        Figure("Prime requisite", f"{prime} {who.hero.score(prime)}", fit_in_words(career.xp_percent.total)),
        Figure(
            "Highest level",
            str(who.race.caps.get(rules.name) or "any"),
            f"for {legality.with_article(draft.race).lower()}",
        ),
    )
    powers = [about.powers, *rules.abilities]
    if rules.table == "Fighting Man":
        powers.append("Damage left over from a kill goes on to the next foe. May fight with two weapons.")
    limits = [about.limits, f"Uses at most {rules.magic_items} magic items." if rules.magic_items else ""]
    if rules.table == "Cleric":
        limits.append(f"Has no spells until level {2 + rules.spells_behind}.")
    if rules.minimums:
        limits.append(f"Needs {listed([f'{name} {least}' for name, least in rules.minimums.items()])}.")
    best = creation.best_trades(book, pairing, draft.untraded) or []
    fit = [
        f"Choosing it trades {scores.trades_in_words(opening)}, to meet its needs." if opening else "",
        f"Trading {scores.trades_in_words(best)} would earn more XP."
        if len(best) > len(opening or ())
        else "",
    ]
    wields = f"{legality.with_article(draft.race)} wields only: {', '.join(who.race.weapons).lower()}."
    return (
        Figures("", figures),
        *topic("Powers", *powers),
        *topic("Arms and armour", about.arms, wields if who.race.weapons else ""),
        *topic("Limits", " ".join(filter(None, limits))),
        *topic("With these scores", " ".join(filter(None, fit))),
        _first_levels(who, max(1, draft.level - 1)),
    )


def _second_level_xp(book: Rulebook, class_name: str) -> int:
    return tables.level_row(book, tables.classes(book)[class_name].table, 2).xp


def _first_levels(who: Profile, first: int) -> Grid:
    career, book = who.careers[0], who.book
    rules, rows = career.rules, []
    for level in range(first, min(first + _LEVELS_SHOWN, max(career.cap, first) + 1)):
        row = tables.level_row(book, rules.table, level)
        casting = level - rules.spells_behind
        spells = tables.level_row(book, rules.table, casting).spells if casting >= 1 else ()
        a_day = " / ".join(map(str, spells))
        if len(spells) < 3:
            a_day = ", ".join(f"{count} of level {each}" for each, count in enumerate(spells, 1))
        fc = combat.capability_at(book, rules.table, level)
        rows.append((str(level), f"{row.xp:,}", row.hit_dice, f"{fc:+}", a_day or "none"))
    return Grid("As levels are gained", ("Level", "XP", "Hit dice", "To hit", "Spells a day"), tuple(rows))


def alignments(draft: Draft, book: Rulebook) -> list[Choice]:
    usual = creation.usual_alignment(book, draft.pairing)
    found = []
    for side in tables.ALIGNMENTS:
        about = GUIDE.about(side, book)
        steps = [abs(tables.ALIGNMENTS.index(side) - place) for place in range(len(tables.ALIGNMENTS))]
        harm = tuple([("safe", "1d6 damage", "2d6 damage")[step] for step in steps])
        swords = Grid(
            "Picking up a magic sword that is", tables.ALIGNMENTS, (harm,), 0, "Two in three are Lawful."
        )
        sections: tuple[Section, ...] = (
            *topic("What it gives", about.powers),
            *topic("What it costs", about.limits),
            swords,
            *topic("Artifacts", _ARTIFACTS),
        )
        tag = "The usual choice" if side == usual else ""
        closed = legality.alignment_fault(book, *draft.pairing, side)
        found.append(Choice(name=side, about=about, tag=tag, closed=closed, sections=sections))
    return found


_ARTIFACTS = "The greatest magic items serve Law or Chaos, and harm anyone of another side who touches them."
