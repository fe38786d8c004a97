"""Who a character is: his looks and past, whatever else his rule set asks, and his player's notes."""

from delvebook.characters.character import Character
from delvebook.characters.editing import Hero
from delvebook.ui.characters.tab import CharacterTab
from delvebook.ui.kit.fields import text_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.widgets import card, label
from delvebook.ui.systems.common.tabs import lay_out

_LINES = {"description": "Look", "background": "Background", "quirk": "Quirk"}


class DetailsTab(CharacterTab[Hero]):
    def build(self) -> None:
        fields = {
            line: text_field(name)
            for line, name in _LINES.items()
            if line in self.rules.hero_type.__struct_fields__
        }
        self.texts = {line: self.saved_text(field, line) for line, field in fields.items()}
        self.form = form(*fields.values())
        lay_out(self, card(self.form), self.refusal_bar, label("Notes", "strong"))

    def refresh(self, character: Character, hero: Hero) -> None:
        for line, text in self.texts.items():
            text.show(getattr(hero, line))
