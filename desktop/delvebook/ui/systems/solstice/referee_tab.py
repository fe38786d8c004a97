"""The secrets, and every number with its working, for the referee to override."""

from msgspec.structs import replace

from delvebook.systems.character import Character
from delvebook.systems.common.figures import figure, marked
from delvebook.systems.solstice import gear_blocks, magic, overrides
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.widgets import STRETCH, column, label, panel, row
from delvebook.ui.systems.common.row_list import Line, RowList
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.systems.solstice.tab import Tab


class RefereeTab(Tab):
    def __init__(self, editor: CharacterEditor[Hero]) -> None:
        super().__init__(editor)
        self.numbers = RowList[str]("Numbers", ("Number", "Is", "Working"))
        self.unknown = RowList[int]("Unidentified magic", ("Seems to be", "Really is", "What it does"))
        self.allowed = RowList[str]("Rules set aside", ("Rule set aside",))
        self._unknown = panel(
            column(self.unknown, row(self.unknown.button_for("Identify", self._identify), STRETCH))
        )
        self._allowed = panel(
            column(self.allowed, row(self.allowed.button_for("Enforce it again", self._enforce), STRETCH))
        )
        hint = label("Not for the players: these numbers count unidentified magic.", "muted", wrap=True)
        buttons = row(self.numbers.button_for("Override…", self._override, default=True), (hint, 1))
        lay_out(self, (self._unknown, 2), (self.numbers, 4), buttons, (self._allowed, 1), self.verdict)

    def show_character(self, character: Character, who: Profile) -> None:
        self.numbers.show_lines(
            Line(
                each.key,
                (each.label, marked(each.worked), str(each.worked).partition(" ")[2].removeprefix("= ")),
            )
            for each in overrides.numbers(who)
        )
        unknown = [
            Line(item.id, (item.counted_name, item.magic.name, gear_blocks.magic_text(who, item.magic)))
            for item in who.hero.items
            if item.magic and not item.magic.identified
        ]
        self.unknown.show_lines(unknown)
        self._unknown.setVisible(bool(unknown))
        self.allowed.show_lines(Line(each, (each,)) for each in who.hero.overruled)
        self._allowed.setVisible(bool(who.hero.overruled))

    def _override(self, key: str) -> None:
        for number in overrides.numbers(Profile(self.editor.hero, self.book)):
            if number.key == key:
                self.editor.open_figure(figure(number.label, number.worked, key))

    def _identify(self, item_id: int) -> None:
        self.revise(
            f"Identify {self.editor.hero.item(item_id).name}", lambda hero, _: magic.identify(hero, item_id)
        )

    def _enforce(self, rule: str) -> None:
        self.revise(
            "Enforce a rule again",
            lambda hero, _: replace(hero, overruled=tuple(each for each in hero.overruled if each != rule)),
        )
