"""Wounds and rest, alignment and languages, and the way to the entourage."""

from delvebook.characters.character import Character
from delvebook.operations import characters
from delvebook.systems.solstice import mortality, operations
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.lineup import Lineup
from delvebook.systems.solstice.profile import Profile
from delvebook.systems.solstice.tables import ALIGNMENTS
from delvebook.ui.characters.tab import CharacterTab
from delvebook.ui.kit.fields import choice_field, number_field, show_value, text_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.widgets import STRETCH, button, card, label, row
from delvebook.ui.systems.common.health import HealthPanel
from delvebook.ui.systems.common.tabs import lay_out, section
from delvebook.ui.systems.solstice.founding import found_entourage


class PlayTab(CharacterTab[Hero]):
    def build(self) -> None:
        self.health = HealthPanel(self.refusal_bar.bound(characters.wound))
        self.days = number_field("Days of bed rest", 1, 999, " days", 2)
        self._healing = label(role="muted", wrap=True)
        self.alignment, languages = choice_field("Alignment", ALIGNMENTS), text_field("Languages")
        self.alignment.textActivated.connect(self._turn)
        self._languages = self.saved_text(languages, "languages")
        self._standing = label(wrap=True)
        self._open = button(
            "Open the entourage", lambda: self.workspace.select(self.character.entourage_id), "users"
        )
        self._found = button("Found an entourage…", lambda: found_entourage(self.workspace, self), "users")
        lay_out(
            self,
            card(
                self.health,
                row(
                    (self._healing, 1),
                    self.days,
                    button("Rest", lambda: self.attempt(operations.rest_in_bed, self.days.value()), "moon"),
                ),
            ),
            section("Side and speech", form(self.alignment, languages)),
            self.refusal_bar,
            section("Entourage", row((self._standing, 1), self._open, self._found)),
            STRETCH,
        )

    def refresh(self, character: Character, hero: Hero) -> None:
        who = Profile(hero, self.book)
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

    def _turn(self, side: str) -> None:
        if not self.attempt(operations.set_alignment, side):
            show_value(self.alignment, self.hero.alignment)
