"""Choosing a monster from the bestiary, and editing one."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from delvebook.core.errors import Refusal
from delvebook.core.limits import MOST_COINS
from delvebook.dungeon.monster import (
    EVENT,
    RIVALS,
    WITS,
    Coins,
    Group,
    Monster,
    check,
    faults,
    parse_hit_points,
)
from delvebook.operations import levels as level_edits
from delvebook.stocking.monsters.bestiary import bestiary, own_beast
from delvebook.stocking.monsters.groups import retyped
from delvebook.stocking.monsters.wandering import THEMES
from delvebook.stocking.room_text import RoomText
from delvebook.ui.kit.dialogs import fit_to_screen
from delvebook.ui.kit.fields import GrowingText, SearchField, choice_field, number_field, text_field
from delvebook.ui.kit.form import FormDialog, ask_value, form
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, button, column, explain, label, panel, row
from delvebook.ui.stocking.lines_label import lines_label, show_lines
from delvebook.ui.stocking.open_level import OpenLevel

_JOINS = "It joins this campaign’s bestiary, for every level."
_MEND = "Mend what is marked above."


class MonsterForm(QWidget):
    """A monster's cells, each with its fault beneath it."""

    def __init__(self, monster: Monster, room_text: RoomText, *, appearing: bool) -> None:
        """`appearing` is for a table's entry, whose number and coins are still dice."""
        super().__init__()
        self._monster, self._room_text = monster, room_text
        self.cells: dict[str, QLineEdit] = {}
        self._remarks: list[tuple[MessageLabel, list[str]]] = []
        lines = [
            [("name", "Name")],
            [("hd", "Hit dice"), ("ac", "Armor class"), ("move", "Move")],
            *([[("number", "Number appearing"), ("coins", "Coins each")]] if appearing else []),
            [("attack", room_text.attack_heading), ("damage", "Damage"), ("xp", "XP each")],
            [("notes", "Specials")],
        ]
        self.setLayout(column(*map(self._line, lines), gap=4))
        self._mark()

    def _line(self, cells: list[tuple[str, str]]) -> QWidget:
        stacks = []
        for cell, name in cells:
            self.cells[cell] = field = text_field(name, text=getattr(self._monster, cell))
            field.textChanged.connect(self._mark)
            field.setToolTip(explain(name))
            stacks.append(column(label(name, "caption"), field, gap=1))
        self._remarks.append((message_label := MessageLabel(), [cell for cell, _ in cells]))
        return panel(column(row(*stacks), message_label, gap=2))

    @property
    def typed(self) -> Monster:
        return replace(self._monster, **{cell: field.text().strip() for cell, field in self.cells.items()})

    def monster(self) -> Monster:
        if faults(self.typed).keys() & self.cells.keys():
            self._mark(everything=True)
            raise Refusal(_MEND)
        return self.typed

    def _mark(self, *_: object, everything: bool = False) -> None:
        found = faults(self.typed)
        for message_label, cells in self._remarks:
            marked = [cell for cell in cells if everything or self.cells[cell].text()]
            message_label.say(" ".join(found[cell] for cell in marked if cell in found))
        derived = self._room_text.stats(replace(self.typed, attack="", damage="", xp=""))
        for cell in ("attack", "damage", "xp"):
            self.cells[cell].setPlaceholderText(f"{getattr(derived, cell) or 'none'}, by hit dice")


def edit_entry(open_level: OpenLevel, monster: Monster) -> Monster | None:
    fields = MonsterForm(monster, open_level.room_text, appearing=True)
    return ask_value(open_level.parent, "Edit the monster", "Keep", fields, take=fields.monster)


def edit_group(open_level: OpenLevel, group: Group) -> Group | None:
    fields = MonsterForm(group.monster, open_level.room_text, appearing=False)
    hp = text_field("Hit points", "One figure for each creature: 4, 6, 2", ", ".join(map(str, group.hp)))
    detail = text_field("This group", "Asleep, wounded, led by Grishnak…", group.detail)
    doing = GrowingText("Doing", "What they are at when they are met", text=group.doing)
    keeps = text_field("Their treasure is", "Where, if the room has one", group.keeps)
    sp = number_field("Silver carried", 0, MOST_COINS, " sp", group.coins.sp)
    gp = number_field("Gold carried", 0, MOST_COINS, " gp", group.coins.gp)

    def take() -> Group:
        made = retyped(group, fields.monster(), parse_hit_points(hp.text()))
        if (typed := " ".join(doing.toPlainText().split())) != group.doing:
            made = replace(made, doing=typed, sign="", doing_typed=True)
        if (typed := keeps.text().strip()) != group.keeps:
            made = replace(made, keeps=typed, doing_typed=True)
        return replace(made, coins=Coins(sp.value(), gp.value()), detail=detail.text().strip())

    own = form(doing, keeps, detail, ("Carrying, in all", row(sp, gp)), ("Each one’s hit points", hp))
    return ask_value(open_level.parent, "Edit the monsters", "Keep", fields, own, take=take)


def add_own_monster(
    open_level: OpenLevel, parent: QWidget, start: Monster | None = None, old_name: str = ""
) -> str:
    """Returns its name, or nothing if the user thought better of it. It replaces his own `old_name`."""
    start = start or Monster(name="", coins="", number="1d6")
    hint = "Tables and rooms that have it already keep it as it was." if old_name else _JOINS
    if not (monster := ask_own_monster(open_level, parent, start, hint, "Keep" if old_name else "Add it")):
        return ""
    open_level.edit(lambda: level_edits.add_to_bestiary(monster, open_level.workspace.book, old_name))
    return monster.name


def ask_own_monster(
    open_level: OpenLevel, parent: QWidget, start: Monster, hint: str, verb: str = "Add it"
) -> Monster | None:
    fields = MonsterForm(start, open_level.room_text, appearing=True)
    kinds = sorted({*THEMES, *(beast.kind for beast in bestiary(open_level.workspace.book).values())} - {""})
    kind, wits = choice_field("Kind", kinds), choice_field("Wits", WITS, start.wits)
    kind.setEditable(True)
    kind.setCurrentText(start.kind)
    body = (label(hint, "muted", wrap=True), fields, form(kind, wits))
    typed = ask_value(parent, "A monster of your own", verb, *body, take=fields.monster)
    return typed and replace(typed, kind=kind.currentText().strip(), wits=wits.currentText())


class BestiaryDialog(FormDialog):
    def __init__(self, open_level: OpenLevel, *, with_table: bool) -> None:
        super().__init__(open_level.parent, "Bestiary")
        self._open_level, self._with_table = open_level, with_table
        search = SearchField("Search the bestiary", "Search by name, kind or special")
        shown = RowList[Monster](
            "Bestiary", ("Monster", "HD", "AC", "Number", "Kind"), "No monster matches.", wide=0
        )
        about, number = lines_label(), text_field("Number appearing")
        about.setMinimumHeight(4 * about.fontMetrics().lineSpacing())
        number.setMaximumWidth(90)
        own = button("New monster…", lambda: self._add_own(), "plus")
        edit = shown.button_for("Edit…", self._edit_own, self._is_own)
        remove = shown.button_for("Remove", self._remove_own, self._is_own)
        for each in (edit, remove):
            each.setToolTip("For a monster of your own.")
        foot = row(label("How many"), number, STRETCH, edit, remove, own)
        self._body = (search, (shown, 1), about, foot)
        self.search, self.list, self.number, self._about = search, shown, number, about
        fit_to_screen(self, 600, 540)
        search.textChanged.connect(self._fill)
        search.returnPressed.connect(lambda: self.attempt(self._choose))
        shown.itemSelectionChanged.connect(self._describe)
        self._chosen: Monster | None = None
        shown.itemDoubleClicked.connect(lambda: self.attempt(self._choose))
        self._fill()

    def choice(self, verb: str) -> Monster | None:
        self.ask(verb, self._choose, *self._body)
        return self._chosen

    def _choose(self) -> bool:
        if self.list.current is None:
            raise Refusal("Choose a monster from the list.")
        self._chosen = check(replace(self.list.current, number=self.number.text().strip()))
        return True

    def _fill(self) -> None:
        level, words = self._open_level.level, self.search.text().casefold().split()
        beasts = sorted(
            bestiary(self._open_level.workspace.book).values(), key=lambda beast: beast.name.casefold()
        )
        book = self._open_level.workspace.book
        entries = [
            (beast.at_depth(level.depth), "your own" if own_beast(beast.name, book) else beast.kind)
            for beast in beasts
        ]
        if self._with_table:
            entries[:0] = [
                (monster, "this level’s table")
                for monster in level.entries
                if monster.use != EVENT and not faults(monster)
            ]
        matches = [
            Line(
                monster,
                (
                    monster.name,
                    "" if monster.build in RIVALS else monster.hd,
                    monster.ac,
                    monster.number,
                    kind,
                ),
            )
            for monster, kind in entries
            if all(
                word in f"{monster.name} {kind} {monster.kind} {monster.notes}".casefold() for word in words
            )
        ]
        typed = " ".join(words)
        matches.sort(key=lambda line: not line.value.name.casefold().startswith(typed))
        self.list.show_lines(matches)
        if matches:
            self.list.choose(matches[0].value)
        self._describe()

    def _describe(self) -> None:
        monster = self.list.current
        show_lines(self._about, [self._open_level.room_text.entry_line(monster)] if monster else [])
        self.number.setText(monster.number if monster else "")

    def _is_own(self, monster: Monster) -> bool:
        beast = own_beast(monster.name, self._open_level.workspace.book)
        return beast is not None and beast.at_depth(self._open_level.level.depth) == monster

    def _edit_own(self, monster: Monster) -> None:
        self._add_own(replace(monster, damage=monster.book_damage, book_damage=""), monster.name)

    def _remove_own(self, monster: Monster) -> None:
        self._open_level.edit(
            lambda: level_edits.remove_from_bestiary(monster.name, self._open_level.workspace.book)
        )
        self._fill()

    def _add_own(self, start: Monster | None = None, old_name: str = "") -> None:
        if name := add_own_monster(self._open_level, self, start, old_name):
            self.search.setText(name)
            self._fill()


def choose_monster(
    open_level: OpenLevel, verb: str, then: Callable[[Monster], object], *, with_table: bool = True
) -> None:
    if chosen := BestiaryDialog(open_level, with_table=with_table).choice(verb):
        then(chosen)
