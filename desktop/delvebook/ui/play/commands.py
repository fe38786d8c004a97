"""The ways into play, from the menus, a sheet and the key."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Character
from delvebook.characters.sheet import Figure
from delvebook.core.dice import Roller
from delvebook.dungeon.level import Level, Room
from delvebook.exports.offers import rule_set_offer
from delvebook.exports.printouts import Kind
from delvebook.operations import exploring, play
from delvebook.play import encounters
from delvebook.play.session import PlaySession
from delvebook.systems.play_checks import Answers, Check
from delvebook.ui.kit.dialogs import refusals_told
from delvebook.ui.play.roll_dialog import RollDialog
from delvebook.ui.play.run import RunScreen
from delvebook.ui.printing.dialog import open_export
from delvebook.ui.workspace import Workspace


def toggle_run(workspace: Workspace, parent: QWidget) -> None:
    if workspace.covering:
        workspace.cover(None)
    else:
        open_run(workspace, parent)


def open_run(workspace: Workspace, parent: QWidget) -> RunScreen:
    """If a level is open, the party goes to it, unless it is in the middle of an encounter."""
    screen, level = RunScreen.of(workspace, parent), workspace.records.find(Level, workspace.selected_id)
    session = screen.runner.session()
    if level and level != session.level and not session.fight and not screen.isVisible():
        screen.runner.act(exploring.open_on_level, level.id)
    workspace.cover(screen)
    return screen


def focus_dice_box(workspace: Workspace, parent: QWidget) -> None:
    box = open_run(workspace, parent).dice
    box.setFocus()
    box.selectAll()


def toggle_players_window(workspace: Workspace, parent: QWidget) -> None:
    open_run(workspace, parent).show_players.trigger()


def next_turn(workspace: Workspace, parent: QWidget) -> None:
    open_run(workspace, parent).runner.act(play.pass_turn)


def end_the_evening(workspace: Workspace, parent: QWidget) -> None:
    RunScreen.of(workspace, parent).end_the_evening()


def run_wanderers(workspace: Workspace, parent: QWidget) -> None:
    open_run(workspace, parent).runner.act(play.meet_wanderers)


def run_room(workspace: Workspace, parent: QWidget, room_id: str) -> None:
    runner = open_run(workspace, parent).runner
    fight = runner.session().fight
    if not fight or fight.room_id != room_id:
        runner.act(exploring.enter_and_meet, room_id)


def roll_for_character(
    workspace: Workspace,
    parent: QWidget,
    character_id: str,
    key: str,
    override: Callable[[Figure], object],
    answers: Answers | None = None,
) -> bool:
    """Says whether the figure of that key is one that is rolled. `answers` are filled in beforehand."""
    character = workspace.records.get(Character, character_id)
    session = PlaySession(workspace.records, workspace.book, system=character.system)
    session.roller_id = character_id
    if key and all(check.key != key for check in session.checks(character_id)):
        return False

    def answered(check: Check) -> Check:
        asks = [replace(ask, default=(answers or {}).get(ask.key, ask.default)) for ask in check.asks]
        return replace(check, asks=asks) if check.key == key else check

    def checks() -> list[Check]:
        return list(map(answered, session.checks(character_id)))

    RollDialog(workspace, parent, session, character.name, checks, override).open_on(key)
    return True


def roll_for_room(workspace: Workspace, parent: QWidget, room_id: str, species: str) -> None:
    """The rolls of each kind of monster in a room, with no encounter begun. It opens on `species`."""
    with refusals_told(parent):
        room, plain = workspace.records.get(Room, room_id), PlaySession(workspace.records, workspace.book)
        system = workspace.records.get(Level, room.owner_id).system
        stated = PlaySession(
            workspace.records, workspace.book, system=plain.system if plain.delve.party else system
        )
        fight = encounters.room_fight(stated, room, Roller(0))
        session = PlaySession(workspace.records, workspace.book, system=stated.system, preview=fight)

        def checks() -> list[Check]:
            kinds = {each.species: each for each in session.monsters}
            return [
                replace(check, key=f"{name} {check.key}", label=f"{name}: {check.label}", group="Monsters")
                for name, each in kinds.items()
                for check in session.checks(each.id)
            ] + session.rules.encounter_checks(session)

        first = next((each.key for each in checks() if each.label.startswith(f"{species}: ")), "")
        RollDialog(workspace, parent, session, f"Room {room.key}", checks).open_on(first)


def print_aids(workspace: Workspace, parent: QWidget) -> None:
    """The export dialog, at the referee's screen of the rules in play."""
    system = PlaySession(workspace.records, workspace.book).system
    open_export(workspace, parent, offer=rule_set_offer(Kind.SCREEN, system))
