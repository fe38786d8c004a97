"""Finding where a key says that a room has no monsters or no treasure."""

import re

from delvebook.stocking.imported import WrittenKind

_ROOM = (
    r"(?:room|chamber|hall(?:way)?|cave(?:rn)?|cell|area|place|corridor|passage|vault|crypt|\w+room|closet)"
)
_QUITE = r"(?:(?:now|otherwise|completely|totally|entirely|utterly|quite|currently|also|long) )?"
_EMPTY = (
    rf"(?:^|[:;(–—-] ?|, (?=now)|\b{_ROOM}(?:,| is| stands| lies) )"
    rf"(?:an? |\w+(?:,| and) )?{_QUITE}empty(?: (?:\w+ )?{_ROOM})?"
    r"(?= ?(?:$|[.,;:!()–—]|- )| (?:except|save|but|apart|aside|and|with)\b)"
    rf"|(?:^|; |\bthere(?: is|['’]s) )nothing(?: else| at all)?(?: of (?:interest|note))?"
    rf"(?: is)?(?: (?:in )?here| in (?:this|the) {_ROOM})?(?=$|[.,;!]| (?:but|except)\b)"
    rf"|\b{_ROOM} (?:holds|contains|has) nothing(?! of (?:\w+ )?(?:value|worth))"
    rf"|^(?:an? )?empty (?:\w+ )?{_ROOM}\b"
)
_MONSTERS = r"(?:monsters?|creatures?|occupants?|inhabitants?|encounters?|enemies|foes)"
_TREASURE = r"(?:treasures?|loot|valuables)"
_NONE = r"(?: type)? ?[:=–—-] ?(?:none|nil|no|nothing|n/a|0|[–—-])(?= ?(?:$|[.,;)]))"
_OR = r"(?:,| or| nor|, n?or|/) ?"
_SAYS_NONE: dict[WrittenKind, re.Pattern[str]] = {
    "monsters": re.compile(
        rf"(?i){_EMPTY}"
        rf"|\b(?:no|neither|(?:free|empty|devoid) of) (?:\w+{_OR}){{0,2}}(?:living )?{_MONSTERS}\b"
        r"(?! (?:can|may|could|larger|bigger|of|with|in (?:room|area))\b)"
        rf"|\b{_MONSTERS}{_NONE}|\bmonster-free\b"
        rf"|(?:^|[:;,(] ?|\b(?:{_ROOM}|it) (?:is|stands|lies) ){_QUITE}"
        r"(?:unoccupied|uninhabited|deserted|vacant)"
        rf"(?=$|[.,;:)]| (?:and|but|except|{_ROOM})\b)"
        r"|\b(?:nobody|no[ -]one|nothing) (?:(?:is|lives|lairs|dwells) )?(?:in )?(?:here|home)\b"
        r"(?! (?:is|of))"
    ),
    "treasure": re.compile(
        rf"(?i){_EMPTY}|\b(?:no|neither|(?:empty|devoid) of) (?:\w+{_OR}){{0,2}}{_TREASURE}\b"
        r"(?! (?:maps?|hunters?|in (?:room|area))\b)"
        rf"|\b{_TREASURE}{_NONE}"
        r"|\bnothing (?:here |else )?(?:is )?"
        r"(?:of (?:any |real )?(?:value|worth)|valuable|worth (?:tak|steal)ing)"
    ),
}
_MAY_DENY = re.compile(
    r"empty|no\b|no(?:ne|thing|body)|nil|n/a|neither|free|devoid|unocc|uninhab|deserted|vacant|[0–—-]"
)
"""A quick look, which spares most sentences the search."""
_DOUBT = re.compile(
    r"(?i)\b(?:if|unless|when|while|until|chance|seems?|appears?|looks?|apparently|seemingly|usually|claims?"
    r"|says?|swears?|insists?|at first|at night|by day|next|beyond|(?:room|area) #?\d+)\b|%"
)
_CONTAINER = re.compile(r"(?i)\b(?:chest|box|coffer|barrel|crate|sack|urn|jar|coffin|shel[fv]|bottle|cage)")


def says_none(sentence: str, kind: WrittenKind) -> bool:
    """As in `Empty.` or `No treasure`, and not `The chest is empty` or `The room seems empty`."""
    if not _MAY_DENY.search(sentence.lower()):
        return False
    if not (found := _SAYS_NONE[kind].search(sentence)) or _DOUBT.search(sentence):
        return False
    is_of_a_thing = _CONTAINER.search(sentence, 0, found.start()) and "empty" in found[0].lower()
    return not is_of_a_thing
