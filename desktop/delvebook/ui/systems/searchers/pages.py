"""The wizard's pages for a Searchers character."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker

from delvebook.characters.rows import without
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.core.wording import counted
from delvebook.systems.searchers import creation, gear, numbers, sheets, tables
from delvebook.systems.searchers.combat import attack
from delvebook.systems.searchers.creation import Draft
from delvebook.systems.searchers.tables import FIGHTER, HELM, SHIELD, THIEF, WIZARD, Calling, Race
from delvebook.ui.kit.fields import number_field, show_value, text_field
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row
from delvebook.ui.systems.common.choice_cards import ChoiceCards
from delvebook.ui.systems.common.dice import DiceField
from delvebook.ui.systems.common.tabs import captioned, section, suggest_button
from delvebook.ui.systems.searchers.spell_names import SpellNames
from delvebook.ui.wizard.page import Drafting, DraftPage

_TALENTS = {
    FIGHTER: "Adds his level to every attack",
    THIEF: "Quick, and deadly by surprise",
    WIZARD: "Casts spells that you name",
}


def _about_race(race: Race) -> str:
    lines = [
        f"Up to {race.most_hit_dice} hit dice",
        f"+{race.save_bonus} on saves",
        f"+1 to hit with the {race.favoured_weapon.lower()}" if race.favoured_weapon else "",
        f"Feats of {race.feats.lower()}" if race.feats else "",
        "Sees in dim light" if race.dim_light else "",
    ]
    return "\n".join(filter(None, lines))


def _about_class(calling: Calling) -> str:
    lines = [
        _TALENTS[calling.name],
        f"{numbers.HitDice(1, calling.hp_per_die)} hp a hit die",
        f"{counted(calling.weaponry_dice, 'die', 'dice')} of weaponry",
        f"Feats of {calling.feats.lower()}",
    ]
    return "\n".join(lines)


class WhoPage(DraftPage[Draft]):
    step_name = "Race and class"
    hint = "Any race may take any class. There are no ability scores."

    def build(self) -> None:
        self.races, self.classes = ChoiceCards(), ChoiceCards()
        self.level = number_field("Level", CHARACTER_LEVEL.low, CHARACTER_LEVEL.high)
        self.races.chosen.connect(lambda race: self.revise(lambda draft: replace(draft, race=race)))
        self.classes.chosen.connect(lambda name: self.revise(lambda draft: replace(draft, calling=name)))
        self.level.valueChanged.connect(lambda level: self.revise(lambda draft: replace(draft, level=level)))
        level = row(label("Start at level"), self.level, STRETCH)
        headed = (label("Race", "heading"), self.races, label("Class", "heading"), self.classes)
        self.lay_out(*headed, level, STRETCH)

    def refresh(self) -> None:
        races, callings = tables.races(self.book), tables.callings(self.book)
        self.races.show_choices({name: _about_race(race) for name, race in races.items()}, self.draft.race)
        self.classes.show_choices(
            {name: _about_class(each) for name, each in callings.items()}, self.draft.calling
        )
        show_value(self.level, self.draft.level)

    def missing(self) -> str:
        return (
            "Choose a race." if not self.draft.race else ("Choose a class." if not self.draft.calling else "")
        )


class ArmsPage(DraftPage[Draft]):
    step_name = "Arms"
    hint = "Armour is free. Weapons, a helm and a shield cost dice of weaponry."

    def build(self) -> None:
        self.armour = ChoiceCards()
        self.armour.chosen.connect(self._wear)
        self.rack = RowList[str]("Weaponry", ("Weaponry", "Cost", "Attack", "Damage and notes"))
        self.taken = RowList[int]("Taken", ("Taken",), "Double-click what you want.")
        self._budget, self._kit = label(role="strong"), label(role="muted", wrap=True)
        take = self.rack.button_for("Take", self._take, default=True)
        choose = button("Sensible kit", self._choose, "sparkles")
        put_back = self.taken.button_for("Put back", self._put_back, default=True)
        lists = row(
            (column(self.rack, row(take, choose, STRETCH, self._budget)), 4),
            (column(self.taken, put_back), 1),
        )
        self.lay_out(self.armour, (lists, 1), self._kit)

    def refresh(self) -> None:
        draft, book = self.draft, self.book
        hero = creation.hero_so_far(draft, book)
        suits = tables.starting_armours(draft.calling, book) or [tables.unarmoured(book)]
        worn = hero.armour or suits[0]
        self.armour.show_choices({suit.name: gear.in_brief(suit, draft.race) for suit in suits}, worn.name)
        lines = []
        rack: list[gear.Thing] = [*tables.weapons(book), gear.Guard(HELM), gear.Guard(SHIELD)]
        for thing in rack:
            bonus = f"{attack(hero, thing, book).bonus.total:+}" if isinstance(thing, tables.Weapon) else ""
            cells = (
                thing.name,
                str(creation.cost_of(thing.name, book)),
                bonus,
                gear.in_brief(thing, draft.race),
            )
            lines.append(Line(thing.name, cells, dimmed=bool(creation.why_not(draft, thing.name, book))))
        self.rack.show_lines(lines)
        self.taken.show_lines(Line(place, (name,)) for place, name in enumerate(draft.outfit.weaponry))
        self._budget.setText(f"{counted(creation.dice_left(draft, book), 'die', 'dice')} left")
        kit = ", ".join(map(gear.labelled, hero.kit)).lower()
        self._kit.setText(f"Dice that are not spent are lost. Free kit: {kit or 'none'}.")

    def missing(self) -> str:
        return (
            "That is more than the dice of weaponry allow. Put something back."
            if creation.dice_left(self.draft, self.book) < 0
            else ""
        )

    def _wear(self, armour: str) -> None:
        self.revise(lambda draft: draft.wearing(replace(draft.outfit, armour=armour)))

    def _take(self, name: str) -> None:
        self.revise(lambda draft: creation.take(draft, name, self.book))

    def _put_back(self, place: int) -> None:
        outfit = replace(self.draft.outfit, weaponry=without(self.draft.outfit.weaponry, place))
        self.revise(lambda draft: draft.wearing(outfit))

    def _choose(self) -> None:
        self.revise(lambda draft: creation.sensibly_armed(draft, self.book))


class SpellsPage(DraftPage[Draft]):
    step_name = "Spells"
    hint = "There is no spell list. Name your own, or borrow an idea."

    def build(self) -> None:
        self.names = SpellNames()
        self.names.text.textChanged.connect(
            lambda: self.revise(lambda draft: replace(draft, spells=self.names.spells))
        )
        self.lay_out((self.names, 1))

    def applies(self) -> bool:
        return self.draft.calling == WIZARD

    def refresh(self) -> None:
        if self.names.spells != self.draft.spells:
            with QSignalBlocker(self.names.text):
                self.names.text.setPlainText("\n".join(self.draft.spells))
        self.names.show_limit(
            numbers.spell_limit(creation.hero_so_far(self.draft, self.book)).total, self.book
        )

    def missing(self) -> str:
        return self.names.excess()


class NamePage(DraftPage[Draft]):
    step_name = "Name"
    hint = "A name, an appellation and two lines make the whole character."

    def build(self) -> None:
        self.fields = {
            line: text_field(line.capitalize())
            for line in (*creation.NAME_LINES, "description", "background", "player")
        }
        lines = {}
        for line, field in self.fields.items():
            field.textChanged.connect(partial(self._write, line))
            beside = (
                [suggest_button(self, line, partial(self._suggest, line))]
                if line in creation.NAME_LINES
                else []
            )
            lines[line] = captioned(field, *beside)
        self.hp = DiceField("Hit point dice", self.message_label)
        self.hp.typed.connect(lambda faces: self.revise(lambda draft: replace(draft, typed_hp=tuple(faces))))
        self._hp_total, self.stat_line = label(), label(wrap=True)
        rolled = button("Use the rolled dice", lambda: self.revise(lambda draft: replace(draft, typed_hp=())))
        self.lay_out(
            row(lines["name"], lines["appellation"], lines["player"]),
            lines["description"],
            lines["background"],
            section("Today’s hit points", row(self.hp, self._hp_total, STRETCH, rolled)),
            section("Stat line", self.stat_line),
            STRETCH,
            gap=12,
        )

    def refresh(self) -> None:
        for line, field in self.fields.items():
            show_value(field, getattr(self.draft, line))
        self.fields["name"].setPlaceholderText(self._usual_name)
        hero = creation.hero_so_far(self.draft, self.book)
        self.hp.show_faces(hero.today.faces)
        dice, total = numbers.hit_dice(hero, self.book), numbers.hit_points(hero).total
        self._hp_total.setText(f"{dice} makes {total}. They are rolled afresh each day.")
        self.stat_line.setText(sheets.stat_line(self._named(self.draft).full_name, hero, self.book))

    def missing(self) -> str:
        return self.hp.fault()

    def validatePage(self) -> bool:
        return self.revise(lambda draft: replace(self._named(draft), final=True))

    @property
    def _usual_name(self) -> str:
        return creation.completed(self.draft, self.book).name

    def _named(self, draft: Draft) -> Draft:
        return replace(draft, name=draft.name.strip() or self._usual_name)

    def _write(self, line: str, text: str) -> None:
        self.revise(lambda draft: replace(draft, **{line: text}))

    def _suggest(self, line: str) -> None:
        self._write(line, creation.suggestion(self.draft, line, self.book, Roller(fresh_seed())))


def wizard_pages(drafting: Drafting[Draft]) -> list[DraftPage[Draft]]:
    return [page(drafting) for page in (WhoPage, ArmsPage, SpellsPage, NamePage)]
