"""Wounds and rest, alignment and languages, and the way to the entourage."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.core.wording import counted
from delvebook.systems.solstice import legality, mortality
from delvebook.systems.solstice.hero import Hero, permitted
from delvebook.systems.solstice.lineup import Lineup
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import ALIGNMENTS
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.fields import choice_field, number_field, show_value, text_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.widgets import STRETCH, button, card, label, row
from delvebook.ui.systems.common.health import HealthPanel
from delvebook.ui.systems.common.tabs import lay_out, section
from delvebook.ui.systems.solstice.founding import found_entourage
from delvebook.ui.systems.solstice.tab import Tab


class PlayTab(Tab):
    def __init__(self, editor: CharacterEditor[Hero]) -> None:
        super().__init__(editor)
        self.health = HealthPanel(self._hurt)
        self.days = number_field("Days of bed rest", 1, 999, " days", 2)
        self._healing = label(role="muted", wrap=True)
        self.alignment, languages = choice_field("Alignment", ALIGNMENTS), text_field("Languages")
        self.alignment.textActivated.connect(self._change_side)
        self._languages = editor.hero_text(
            languages, "languages", lambda hero, text: replace(hero, languages=text)
        )
        self._standing = label(wrap=True)
        self._open = button(
            "Open the entourage", lambda: self.workspace.select(editor.character.entourage_id), "users"
        )
        self._found = button("Found an entourage…", lambda: found_entourage(self.workspace, self), "users")
        lay_out(
            self,
            card(self.health, row((self._healing, 1), self.days, button("Rest", self._rest, "moon"))),
            section("Side and speech", form(self.alignment, languages)),
            self.refusal_bar,
            section("Entourage", row((self._standing, 1), self._open, self._found)),
            STRETCH,
        )

    def show_character(self, character: Character, who: Profile) -> None:
        state = f"Died {who.hero.epitaph}" if character.dead else mortality.condition(who)
        self.health.show_health(
            who.hit_points_now, who.hit_points.total, f"{state}. Out at 0, dead at {who.dead_at.total}."
        )
        self._healing.setText(
            f"Bed rest heals nothing on the first day, then {who.daily_healing.total} a day."
        )
        show_value(self.alignment, who.hero.alignment)
        self._languages.show(who.hero.languages)
        lineup = Lineup.of(self.workspace.records, character)
        alone = "In none. An entourage has Loyal Followers, henchmen, a block of stat lines and Style Points."
        self._standing.setText(
            f"{lineup.entourage.name}: {lineup.role_of(character.id)}" if lineup else alone
        )
        self._open.setVisible(lineup is not None)
        self._found.setVisible(lineup is None and not character.dead)

    def _hurt(self, verb: str, points: int) -> None:
        self.revise(
            f"{verb} {self.editor.character.name}",
            lambda hero, _: mortality.hurt(hero, points),
        )

    def _rest(self) -> None:
        days = self.days.value()
        self.revise(
            f"Rest for {counted(days, 'day')}",
            lambda hero, _: mortality.hurt(hero, -mortality.healed_by_rest(Profile(hero, self.book), days)),
        )

    def _change_side(self, side: str) -> None:
        def changed(hero: Hero, overrule: bool) -> Hero:
            fault = legality.alignment_fault(self.book, hero.race, hero.classes, side)
            return replace(permitted(hero, fault, overrule), alignment=side)

        self.revise(f"Turn {side}", changed)
