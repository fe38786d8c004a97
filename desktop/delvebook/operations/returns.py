"""Characters who come back, in a file or on a sheet, to a campaign that may already have them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.character import Character, Entourage, Holder
from delvebook.characters.entries import Entries
from delvebook.characters.hero import LOOKS
from delvebook.characters.magic import MagicItem
from delvebook.core.records import Change, Picture, Record, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.operations.arrivals import import_as_new
from delvebook.operations.characters import hero_of
from delvebook.operations.divergence import HERO_PARTS, OWN_PARTS, arrival, changed_here
from delvebook.operations.filled_sheets import filled_in, is_earlier_filling
from delvebook.systems import rule_set


class Return(Struct, frozen=True, kw_only=True):
    original: Character | None
    """The campaign's own, if it has him."""
    sent: Character
    """As the file has him."""
    updated: Character
    copy: Character
    """What he is if he is added beside the original."""
    unread: tuple[str, ...] = ()
    """What was filled in but could not be used."""
    older: str = ""
    """A caution, if an update would undo something that has happened to the original."""
    spent: str = ""
    """A reminder, if unidentified magic has been used or lost."""


class Homecoming(Struct, frozen=True):
    """All that one file would do to a campaign."""

    returns: tuple[Return, ...]
    entourages: tuple[Entourage, ...]
    portraits: tuple[Picture, ...]
    clashes: bool
    """One of its ids belongs to something else here, so it can only be added as new."""

    @property
    def knows_anyone(self) -> bool:
        return any(each.original for each in self.returns)

    @property
    def seems_older(self) -> bool:
        """Whether an update would lose work, so that it must not be the default."""
        return any(each.older for each in self.returns)


def homecoming(
    subjects: Sequence[Character | Entourage],
    portraits: Sequence[Picture],
    filled: Sequence[Entries],
    records: Records,
    book: Rulebook,
    former: Sequence[Character],
) -> Homecoming:
    """`filled` has what was filled in on the form of each character in turn, or nothing if there is none.

    `former` has what the campaign's own characters have been before now.
    """
    characters = [each for each in subjects if isinstance(each, Character)]
    entourages = [each for each in subjects if isinstance(each, Entourage)]
    own = {each.id: records.find(Character, each.id) or records.find(Entourage, each.id) for each in subjects}
    clashes = any(
        records.row(each.id)
        and not (type(found := own[each.id]) is type(each) and found and found.system == each.system)
        for each in subjects
    )
    originals = (
        {}
        if clashes
        else {each.id: found for each in characters if (found := records.find(Character, each.id))}
    )
    together = {each.id for each in characters if entourages and each.entourage_id} | _hired_together(
        characters
    )
    # What has since been identified or parted with here still has its truth in their past.
    moved_on = any(changed_here(originals[each.id], each)[1] for each in characters if each.id in originals)
    holders = [*originals.values(), *[each for each in former[::-1] if moved_on and each.id in originals]]
    returns = [
        _return(each, holders, filled[place] if filled else None, each.id in together, book, former)
        for place, each in enumerate(characters)
    ]
    return Homecoming(tuple(_with_spent(returns, book)), tuple(entourages), tuple(portraits), clashes)


def _hired_together(characters: Sequence[Character]) -> set[str]:
    """The employers and hirelings who have come with each other."""
    sent = Records.of(*characters)
    return {
        one.id
        for each in characters
        for follower, _ in rule_set(each.system).upkeep.followers(each, sent)
        for one in (each, follower)
    }


def update_characters(coming: Homecoming) -> Change:
    """Those who are new keep their ids, so that they too can go back where they came from."""
    if coming.clashes:
        return keep_both(coming)
    subjects: list[Character | Entourage] = [*coming.entourages, *[each.updated for each in coming.returns]]
    put: list[Record] = [*subjects, *coming.portraits]
    return Change(f"{'Update' if coming.knows_anyone else 'Import'} {subjects[0].name}", put)


def changes_nothing(coming: Homecoming, records: Records) -> bool:
    return all(
        _news(records.find(type(each), each.id)) == _news(each) for each in update_characters(coming).put
    )


def _news(record: Record | None) -> Record | None:
    """Less the notes of a character's arrival, since every update writes them afresh."""
    return replace(record, arrived_with=(), arrival=None) if isinstance(record, Character) else record


def keep_both(coming: Homecoming) -> Change:
    """Those who have not changed are left out, unless nobody has, or they belong with the others."""
    entourages = [_as_copy(each) if coming.knows_anyone else each for each in coming.entourages]
    hired = _hired_together([each.sent for each in coming.returns])
    wanted = [
        each
        for each in coming.returns
        if entourages or each.sent.id in hired or _news(each.updated) != _news(each.original)
    ]
    return import_as_new([*entourages, *[each.copy for each in wanted or coming.returns]], coming.portraits)


def _as_copy(subject: Holder) -> Holder:
    return replace(subject, name=f"{subject.name} (copy)")


def _return(
    sent: Character,
    holders: Sequence[Character],
    filled: Entries | None,
    with_entourage: bool,
    book: Rulebook,
    former: Sequence[Character],
) -> Return:
    copy, unread = filled_in(sent, sent, filled or {}, book)
    original = next((each for each in holders if each.id == sent.id), None)
    arrived = replace(
        sent, arrived_with=tuple(_belongings(sent, book).items()), arrival=arrival(sent, original)
    )
    ours, theirs = hero_of(original or sent), hero_of(sent)
    companions = [each for each in holders if each.system == sent.system and each is not original]
    # Even one who is new here may have been handed magic whose truth is known.
    hero = theirs.with_secrets_of(ours, list(map(hero_of, companions)))
    if hero != theirs:
        # The referee may go on with the copy, and delete his own.
        copy, _ = filled_in(hero.stored_in(sent), sent, filled or {}, book)
    if original is None:
        updated, _ = filled_in(hero.stored_in(arrived), sent, filled or {}, book)
        return Return(original=None, sent=sent, updated=updated, copy=copy, unread=tuple(unread))
    kept, undone = changed_here(original, sent)
    if filled is not None and len(theirs.ledger) <= len(ours.ledger):
        # The sheet was printed from this campaign, which may have moved on since. Only its entries are news.
        start = original
    else:
        if not with_entourage:
            hero = replace(hero, **{name: getattr(ours, name) for name in hero.standing})
        hero = replace(hero, **_looks_rewritten(sent, original, former))
        hero = replace(hero, **{name: getattr(ours, name) for name in kept if name in HERO_PARTS})
        entourage_id = sent.entourage_id if with_entourage else original.entourage_id
        # Notes that have only grown since the copy left are the newer.
        notes = original.notes if original.notes.startswith(sent.notes) else sent.notes
        start = hero.stored_in(replace(arrived, entourage_id=entourage_id, seed=original.seed, notes=notes))
        start = replace(start, **{name: getattr(original, name) for name in kept if name in OWN_PARTS})
    updated, unread = filled_in(start, sent, filled or {}, book)
    lacking = [each.text for each in ours.ledger if each not in theirs.ledger and start is not original]
    older = f"This copy may be older than yours: its ledger lacks “{lacking[-1]}”." if lacking else ""
    if not older and (gifts := _gifts_lost(original, sent, start, book)):
        older = f"This copy may be older than yours: it never had {listed(gifts)}."
    if not older and start is not original and _was_once(sent, original, former):
        older = "This copy may be older than yours: it is just as yours was earlier."
    if not older and start is not original and (lost := _undone(undone, original, start)):
        older = f"This copy may be older than yours: it lacks your changes to his {listed(lost)}."
    if not older and filled is not None and is_earlier_filling(original, sent, filled, book):
        older = "This may be an older filling of the sheet: it has less XP than one that you have imported."
    copy = _as_copy(copy) if copy.name == original.name else copy
    return Return(original=original, sent=sent, updated=updated, copy=copy, unread=tuple(unread), older=older)


def _undone(parts: Sequence[str], original: Character, updated: Character) -> list[str]:
    return [
        LOOKS.get(name, name).lower()
        for name in parts
        if name != "notes" or original.notes not in updated.notes
    ]


def _looks_rewritten(sent: Character, original: Character, former: Sequence[Character]) -> dict[str, str]:
    """Our words for each look that the copy still has as it once was here."""
    ours, theirs = hero_of(original), hero_of(sent)
    return {
        name: getattr(ours, name)
        for name in LOOKS
        if (words := getattr(theirs, name)) != getattr(ours, name)
        and any(getattr(hero_of(each), name) == words for each in former if each.id == sent.id)
    }


def _with_spent(returns: Sequence[Return], book: Rulebook) -> Iterator[Return]:
    """Each notes the unidentified magic that he left with and that none of them has brought back."""
    had = [_unknown_magic(each.original, book) if each.original else Counter() for each in returns]
    has = [_unknown_magic(each.updated, book) for each in returns]
    lost = sum(had, Counter[MagicItem]()) - sum(has, Counter[MagicItem]())
    for each, before, after in zip(returns, had, has, strict=True):
        if spent := (before - after) & lost:
            lost -= spent
            hero = hero_of(each.updated).having_spent(spent)
            told = f"The Referee tab will give the truth about {listed([one.apparent for one in spent])}."
            yield replace(each, updated=hero.stored_in(each.updated), spent=told)
        else:
            yield each


def _unknown_magic(character: Character, book: Rulebook) -> Counter[MagicItem]:
    rules, counts = rule_set(character.system), Counter[MagicItem]()
    for each in rules.inventory.belongings(rules.hero(character), book):
        if each.magic and each.magic.is_secret:
            counts[replace(each.magic, quantity=1, charges=None, tries=0, weight_lb=0, xp=0)] += each.count
    return counts


def _belongings(character: Character, book: Rulebook) -> Counter[str]:
    """By the names that his player knows."""
    rules, counts = rule_set(character.system), Counter[str]()
    hero = rules.inventory.unpacked(rules.hero(character).as_players_know(), book)
    for each in rules.inventory.belongings(hero, book):
        counts[each.name] += each.count
    return counts


def _gifts_lost(original: Character, sent: Character, updated: Character, book: Rulebook) -> list[str]:
    """What an update would take from him, though it came to him here and the other campaign never saw it."""
    shared = Counter(dict(sent.arrived_with)) | Counter(dict(original.arrived_with))
    return list(_belongings(original, book) - (shared | _belongings(updated, book))) if shared else []


def _was_once(sent: Character, original: Character, former: Sequence[Character]) -> bool:
    """Whether the copy shows him as he used to be here, and no longer is."""

    def is_as_sent(own: Character) -> bool:
        ours, theirs = hero_of(own), hero_of(sent)
        return (own.name, own.dead) == (sent.name, sent.dead) and theirs in (ours, ours.as_players_know())

    return not is_as_sent(original) and any(is_as_sent(each) for each in former if each.id == sent.id)
