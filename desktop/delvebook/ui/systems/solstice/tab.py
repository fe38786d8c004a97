"""What the tabs of the Solstice living sheet have in common."""

from collections.abc import Callable

from delvebook.characters.character import Character
from delvebook.core.rulebook import Rulebook
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.systems.solstice.refusal_bar import RefusalBar


class Tab(CharacterTab[Hero]):
    def __init__(self, editor: CharacterEditor[Hero]) -> None:
        super().__init__(editor)
        self.refusal_bar = RefusalBar(self.workspace)

    @property
    def book(self) -> Rulebook:
        return self.workspace.book

    @property
    def character_id(self) -> str:
        return self.editor.record_id

    def refresh(self, character: Character, hero: Hero) -> None:
        self.show_character(character, Profile(hero, self.book))

    def show_character(self, character: Character, who: Profile) -> None:
        raise NotImplementedError

    def revise(self, name: str, revised: Callable[[Hero, bool], Hero]) -> bool:
        """`revised` is also told whether the referee has overruled the rules."""
        done = self.refusal_bar.revise(name, self.character_id, revised)
        if not done:
            self.refresh(self.editor.character, self.editor.hero)
        return done
