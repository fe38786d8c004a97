"""Description, background, race, class and age."""

from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.systems.searchers import tables
from delvebook.systems.searchers.hero import Searcher
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.fields import choice_field, number_field, show_value, text_field
from delvebook.ui.kit.widgets import STRETCH, label, row
from delvebook.ui.systems.common.tabs import captioned, lay_out, section


class DetailsTab(CharacterTab[Searcher]):
    def __init__(self, editor: CharacterEditor[Searcher]) -> None:
        super().__init__(editor)
        self.race = choice_field("Race", list(tables.races(self.workspace.book)))
        self.calling = choice_field("Class", tables.CLASS_NAMES)
        self.aged = number_field("Years aged by magic", 0, 999)
        self.description, self.background = text_field("Description"), text_field("Background")
        self._description = editor.hero_text(
            self.description, "description", lambda hero, text: replace(hero, description=text)
        )
        self._background = editor.hero_text(
            self.background, "background", lambda hero, text: replace(hero, background=text)
        )
        change = editor.change
        self.race.currentTextChanged.connect(
            lambda race: change("Change race", lambda hero: replace(hero, race=race))
        )
        self.calling.currentTextChanged.connect(
            lambda name: change("Change class", lambda hero: replace(hero, calling=name))
        )
        self.aged.valueChanged.connect(
            lambda years: change("Change age", lambda hero: replace(hero, years_aged=years), merge_key="age")
        )
        lay_out(
            self,
            section("In two lines", captioned(self.description), captioned(self.background)),
            section(
                "Race and class",
                row(self.race, self.calling, STRETCH, label("Years aged by magic"), self.aged),
                label(
                    "Every number follows a change here. Gear and today’s hit points stay.",
                    "muted",
                    wrap=True,
                ),
            ),
            STRETCH,
        )

    def refresh(self, character: Character, hero: Searcher) -> None:
        self._description.show(hero.description)
        self._background.show(hero.background)
        show_value(self.race, hero.race)
        show_value(self.calling, hero.calling)
        show_value(self.aged, hero.years_aged)
