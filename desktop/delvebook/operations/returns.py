"""Characters who come back, in a file or on a sheet, to a campaign that may already have them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.characters.character import Character, Entourage, Holder
from delvebook.characters.entries import Entries
from delvebook.characters.hero import BaseHero
from delvebook.core.records import Change, Picture, Record, Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import listed
from delvebook.operations.arrivals import import_as_new
from delvebook.operations.characters import hero_of
from delvebook.operations.divergence import arrival, changed_here, merged
from delvebook.operations.filled_sheets import filled_in, is_earlier_filling
from delvebook.operations.handed_magic import Stocktaking, with_handed_truths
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
    handed: str = ""
    """A notice, if an update takes magic from someone who has not come back with him."""


class Homecoming(Struct, frozen=True):
    """All that one file would do to a campaign."""

    returns: tuple[Return, ...]
    entourages: tuple[Entourage, ...]
    portraits: tuple[Picture, ...]
    clashes: bool
    """One of its ids belongs to something else here, so it can only be added as new."""
    givers: tuple[Character, ...] = ()
    """The campaign's others who have handed them magic, as they are without it."""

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
    moved_on = any(
        any(changed_here(originals[each.id], each, ())) for each in characters if each.id in originals
    )
    holders = [*originals.values(), *[each for each in former[::-1] if moved_on and each.id in originals]]
    here = [] if clashes else records.all(Character)
    returns = [
        _return(
            each,
            with_handed_truths(each, here, former),
            holders,
            filled[place] if filled else None,
            each.id in together,
            book,
            former,
        )
        for place, each in enumerate(characters)
    ]
    stock = Stocktaking(here, [each.updated for each in returns], characters, book)
    givers = [now for each in here if each.id not in originals and (now := stock.characters[each.id]) != each]
    settled = [_after_stocktaking(each, stock) for each in returns]
    return Homecoming(tuple(settled), tuple(entourages), tuple(portraits), clashes, tuple(givers))


def _after_stocktaking(back: Return, stock: Stocktaking) -> Return:
    who = back.sent.id
    spent, taken, doubled = (
        listed(list(dict.fromkeys(each[who]))) for each in (stock.spent, stock.taken, stock.doubled)
    )
    return replace(
        back,
        updated=stock.characters[who],
        spent=spent and f"The Referee tab will give the truth about {spent}.",
        handed=taken and f"An update moves {taken}.",
        older=back.older
        or (
            doubled
            and f"This copy may be older than yours: it has {doubled}, which you have since moved or used."
        ),
    )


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
    put: list[Record] = [*subjects, *coming.givers, *coming.portraits]
    return Change(f"{'Update' if coming.knows_anyone else 'Import'} {subjects[0].name}", put)


def changes_nothing(coming: Homecoming, records: Records) -> bool:
    return all(
        _news(records.find(type(each), each.id)) == _news(each) for each in update_characters(coming).put
    )


def _news(record: Record | None) -> Record | None:
    """Less the note of a character's arrival, since every update writes it afresh."""
    return replace(record, arrival=None, given_up=()) if isinstance(record, Character) else record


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
    handed: BaseHero,
    holders: Sequence[Character],
    filled: Entries | None,
    with_entourage: bool,
    book: Rulebook,
    former: Sequence[Character],
) -> Return:
    copy, unread = filled_in(sent, sent, filled or {}, book)
    original = next((each for each in holders if each.id == sent.id), None)
    arrived = replace(sent, arrival=arrival(sent, original), given_up=())
    ours, theirs = hero_of(original or sent), hero_of(sent)
    companions = [each for each in holders if each.system == sent.system and each is not original]
    # Even one who is new here may have been handed magic whose truth is known.
    hero = handed.with_secrets_of(ours, list(map(hero_of, companions)))
    if hero != theirs:
        # The referee may go on with the copy, and delete his own.
        copy, _ = filled_in(hero.stored_in(sent), sent, filled or {}, book)
    if original is None:
        updated, _ = filled_in(hero.stored_in(arrived), sent, filled or {}, book)
        return Return(original=None, sent=sent, updated=updated, copy=copy, unread=tuple(unread))
    lost: list[str] = []
    if filled is not None and len(theirs.ledger) <= len(ours.ledger):
        # The sheet was printed from this campaign, which may have moved on since. Only its entries are news.
        start = original
    else:
        if not with_entourage:
            hero = replace(hero, **{name: getattr(ours, name) for name in hero.standing})
        entourage_id = sent.entourage_id if with_entourage else original.entourage_id
        whole = hero.stored_in(replace(arrived, entourage_id=entourage_id, seed=original.seed))
        start, lost = merged(original, sent, whole, former)
    updated, unread = filled_in(start, sent, filled or {}, book)
    lacking = [each.text for each in ours.ledger if each not in theirs.ledger and start is not original]
    older = f"This copy may be older than yours: its ledger lacks “{lacking[-1]}”." if lacking else ""
    if not older and _news(start) != _news(original) and _was_once(sent, original, former):
        older = "This copy may be older than yours: it is just as yours was earlier."
    if not older and lost:
        older = f"This copy may be older than yours: it lacks your changes to his {listed(lost)}."
    if not older and filled is not None and is_earlier_filling(original, sent, filled, book):
        older = "This may be an older filling of the sheet: it has less XP than one that you have imported."
    copy = _as_copy(copy) if copy.name == original.name else copy
    return Return(original=original, sent=sent, updated=updated, copy=copy, unread=tuple(unread), older=older)


def _was_once(sent: Character, original: Character, former: Sequence[Character]) -> bool:
    """Whether the copy shows him as he used to be here, and no longer is."""

    def is_as_sent(own: Character) -> bool:
        ours, theirs = hero_of(own), hero_of(sent)
        return (own.name, own.dead) == (sent.name, sent.dead) and theirs in (ours, ours.as_players_know())

    return not is_as_sent(original) and any(is_as_sent(each) for each in former if each.id == sent.id)
