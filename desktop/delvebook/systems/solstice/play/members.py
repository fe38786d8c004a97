"""A character at the table, read from the scene and put back in it."""

from delvebook.systems.play_checks import Scene
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.lineup import Member
from delvebook.systems.solstice.profile import Profile


def profile(character_id: str, scene: Scene) -> Profile:
    return Profile(Member.of(scene.character(character_id)).hero, scene.book)


def put_hero(character_id: str, hero: Hero, scene: Scene) -> None:
    scene.put(Member(scene.character(character_id), hero).record)


def as_players_know(who: Profile) -> Profile:
    known = who.hero.as_players_know()
    return who if known == who.hero else Profile(known, who.book)
