"""Names as users type them, and numbers and lists as they read them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from delvebook.core.errors import Refusal

_PLURALS = (
    (r"(?<![Hh]u)(?<![Ss]ha)([Mm])an$", r"\1en"),
    (r"([Ee]l|[Ww]ol|[Dd]war|[Tt]hie)f$", r"\1ves"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(ss|us|x|ch|sh|[Hh]ero)$", r"\1es"),
    (r"(?<![Mm]en)(?<!folk)(?<!dead)(?<=[a-rt-z])$", "s"),
)

NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_SINGULARS = (
    ("ves$", "f"),
    (r"(?i)(?<!zomb)(?<!brown)(?<!faer)(?<!ix)(?<!kyr)(?<!gen)(?<!kelp)(?<!selk)ies$", "y"),
    ("(ss|x|ch|sh|ero)es$", r"\1"),
    ("s$", ""),
)


def folded(name: str) -> str:
    """Letter case is ignored, and a space, a hyphen and an underscore are alike."""
    return " ".join(re.split(r"[\s_-]+", name.casefold())).strip()


def _run_together(name: str) -> str:
    """So that `Longbow` is `Long Bow`."""
    return folded(name).replace(" ", "")


def match_name(typed: str, names: Iterable[str], what: str) -> str:
    """The one of `names` that was meant, or a refusal that offers the likeliest."""
    known = {_run_together(name): name for name in names}
    if found := known.get(_run_together(typed)):
        return found
    if len(known) <= 8:
        raise Refusal(f"There is no {what} called “{typed}”. Choose {listed(list(known.values()), 'or')}.")
    from difflib import get_close_matches

    near = [known[key] for key in get_close_matches(_run_together(typed), known, cutoff=0.5)]
    hint = f" Did you mean {listed(near, 'or')}?" if near else ""
    raise Refusal(f"There is no {what} called “{typed}”.{hint}")


def match_names(pieces: Sequence[str], names: Iterable[str], what: str) -> list[str]:
    """The same for a list that was split at its commas, though a name such as `Rope, 50 feet` has one."""
    known = {_run_together(name): name for name in names}
    matched, waiting = [], list(reversed(pieces))
    while waiting:
        piece = waiting.pop()
        if waiting and _run_together(joined := f"{piece}, {waiting[-1]}") in known:
            piece = joined
            waiting.pop()
        matched.append(known.get(_run_together(piece)) or match_name(piece, known.values(), what))
    return matched


def capitalised(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def quoted(text: str) -> str:
    """Any quotation within it takes single marks."""
    return f"“{text.replace('“', '‘').replace('”', '’')}”"


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count:,}"


def coin_words(gp: int, sp: int) -> list[str]:
    return [f"{count:,} {coin}" for count, coin in ((gp, "gp"), (sp, "sp")) if count]


@lru_cache(maxsize=1024)
def plural(name: str) -> str:
    head, *tail = re.split(r"(,| of | or | \()", name, maxsplit=1)
    if tail and tail[0] == " or ":
        return f"{plural(head)} or {plural(tail[1])}"
    for ending, changed in _PLURALS:
        if re.search(ending, head):
            return re.sub(ending, changed, head, count=1) + "".join(tail)
    return name


def singular(name: str) -> str:
    """Undoes a `plural` that ends in s. Any other name stays as it is."""
    guesses = (re.sub(ending, changed, name) for ending, changed in _SINGULARS)
    return next((each for each in guesses if each != name and plural(each) == name), name)
