"""Finding creatures in a key that the bestiary does not have: `3 stirges`, `2d4 mud imps lurk here`."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from delvebook.core.wording import folded, singular
from delvebook.stocking.monsters.bestiary import Beast
from delvebook.stocking.monsters.mentions import COUNT, DICE, MonsterMention, mentions_among, spellings_of

_CREATURES = """aboleth acolyte adventurer alligator ankheg ant ape apparition assassin baboon badger banshee
bat bear beastman bee beetle beholder boar boggart brownie bugbear bulette centipede cleric cobra crab crawler
crayfish crocodile cultist cyclops demon devil dog doppelganger doppleganger dragon drake drow druid duergar
eel elemental ettercap ettin ferret fighter fishman frog frogman gelatinous_cube ghast ghost giant githyanki
golem gremlin grimlock guard guardsman hag halfling harpy hobbit homunculus hound hyena imp jackal jelly
knight kraken lamia leech leprechaun lich lion living_statue lizard lizard_man lizardfolk lizardman locust
lycanthrope magic_user man_at_arms mantis mastiff mercenary mimic mind_flayer mold monk monkey myconid naga
neanderthal necromancer nymph octopus ooze otyugh owl_bear owlbear panther peryton phantom piercer pilgrim
priest priestess prisoner pudding python rat ratman rattlesnake revenant robber roper rot_grub rust_monster
sahuagin salamander satyr scorpion serpent shambling_mound shark shrew shrieker slime slug smuggler snake
soldier sphinx spider sprite stirge succubus swarm thief thug tick tiger toad troglodyte umber_hulk veteran
viper wasp weasel wererat will_o_wisp witch wolf worg worm xorn yeti"""
"""Those of the old books and of folklore. Any other is known by what the key says of it."""
_COMMON = spellings_of({folded(name): Beast(name=folded(name)) for name in _CREATURES.split()})
_WORDS = r"(?:[^\W\d][\w'’-]* ){0,2}?"
_ACTS = (
    r"(?:attack|ambush|lurk|lair|nest|roost|dwell|live|sleep|prowl|patrol|feed|feast|gnaw|hunt|snarl|squabble"
    r"|argue|gamble|fight|pounce|crouch|infest|haunt|wander|roam|skulk|slither)"
)
_FIGURES = r"[,:]? \(?(?:(?:hp|HD)[:. ]{0,2}\d|\d+ ?(?:hp|HD)\b)"
_BY_WHAT_IS_SAID = re.compile(
    rf"(?i)(?<![\w+-]){COUNT} {_WORDS}(?P<several>[^\W\d]{{2,}}(?:s|men|folk))"
    rf"(?= (?:will |are )?(?:{_ACTS}(?:ing)?|asleep)\b|{_FIGURES})"
    rf"|\b(?:an?|one|1) {_WORDS}(?P<one>[^\W\d]{{3,}})(?= (?:{_ACTS}e?s|is asleep)\b|,? \(?HD[:. ]{{0,2}}\d)"
    rf"|(?:^|: )(?:{DICE}) {_WORDS}(?P<diced>[^\W\d]{{2,}}s)(?=\.?$| \()"
    rf"|\b(?:monsters?|occupants?|encounter): (?:{COUNT} )?{_WORDS}(?P<labelled>[^\W\d]{{3,}})(?=[.,]|$| \()"
)
_CAME_AND_WENT = re.compile(
    r"(?i) (?:ha(?:ve|d) \w+(?:ed|n|t)|once|built|dug|made|used|looted|left)\b(?!.*\b(?:lair|nest|home|camp))"
)
_ENDS_NAME = re.compile(
    r"(?i)$|\W(?!\w)| (?:[(\d]|"
    r"(?:\w+(?:s|ing|ed)|and|or|with|in|on|at|by|under|behind|that|which|who|will|asleep)\b)"
)
"""What follows one creature, and not `a guard room` or `a thief may pick it`."""
_THINGS = re.compile(
    r"(?i)(?:round|turn|hour|minute|day|week|year|point|time|coin|piece|gem|jewel|arrow|bolt|dart|spear|blade"
    r"|potion|scroll|torch|flask|vial|ration|door|chest|barrel|crate|sack|bone|skull|rope|chain|web|pipe"
    r"|spring|stream|channel|statue|trap|pit|none|nothing|nil|that|which|who|and|the|thi|it)(?:e?s)?"
)


def unknown_mentions(sentence: str) -> Iterator[MonsterMention]:
    """Each has a name and no figures. Some may be the bestiary's too, which the caller can tell."""
    names, last_words = _COMMON
    for found in _BY_WHAT_IS_SAID.finditer(sentence):
        word = found[found.lastgroup or 0].casefold()
        if word not in last_words and not _THINGS.fullmatch(word):
            is_plural = found.lastgroup != "one" and word.endswith(("s", "men", "folk"))
            names = {**names, word: (Beast(name=singular(word)), is_plural)}
            last_words = last_words | {word}
    named = list(mentions_among(sentence, names, last_words))
    for mention, following in zip_longest(named, named[1:]):
        if following and following.start <= mention.end + 1:
            continue  # The giant of "4 giant bats".
        if not mention.is_plural and not _ENDS_NAME.match(sentence, mention.end):
            continue
        if mention.number or not _CAME_AND_WENT.match(sentence, mention.end):
            yield mention
