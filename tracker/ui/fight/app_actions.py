"""The actions that are no typed command: they look at the fight, or manage the app."""

from pathlib import Path

from tracker.engine.core.carryover.packing import members_of
from tracker.engine.core.errors import Refusal
from tracker.engine.core.prompter import OpenRefusal
from tracker.engine.core.secrecy import TABLE
from tracker.engine.core.view import FighterView
from tracker.storage.files import file_stem, refuse, replace, typed_path
from tracker.table import Table
from tracker.ui.fight.action_menu import ActionMenu
from tracker.ui.fight.command_line import CommandLine
from tracker.ui.fight.log_pane import LOG_PAGE, briefing_rows
from tracker.ui.fight.page import FightPage
from tracker.ui.kit.dialogs import ScrollPage, TextDialog
from tracker.ui.kit.page import key_label
from tracker.ui.screens.help import help_page, palette_page
from tracker.ui.screens.history import HistoryPage
from tracker.ui.screens.rules import RulesPage
from tracker.ui.screens.sheet import SheetPage
from tracker.ui.screens.start import StartPage
from tracker.ui.screens.themes import ThemePage
from tracker.writeup import bars_text, chat_parts, round_summary


def command_line(page: FightPage) -> None:
    page.busy = CommandLine(page.typed)


def action_menu(page: FightPage) -> None:
    fighter = _selected(page)
    page.table.battle.require_play()
    if not page.prompter.actions(fighter):
        raise OpenRefusal(f"The players do not know what {fighter.name} can do.")
    screen = page.system_screen
    page.busy = ActionMenu(
        fighter, page.prompter, screen.digits(fighter), screen.also_in_menu(fighter), page.complete
    )


def force(page: FightPage) -> None:
    if page.refused is None:
        raise OpenRefusal("The rules have refused nothing. `force` also goes before any typed command.")
    page.do(f"force {page.refused}")


def select_previous(page: FightPage) -> None:
    page.select(-1)


def select_next(page: FightPage) -> None:
    page.select(1)


def log_back(page: FightPage) -> None:
    page.log_back += LOG_PAGE


def log_on(page: FightPage) -> None:
    page.log_back = max(0, page.log_back - LOG_PAGE)


def toggle_order(page: FightPage) -> None:
    page.whole_order = not page.whole_order


def players_view(page: FightPage) -> None:
    page.players = not page.players
    if page.withheld:
        page.tell(page.withheld, "alert")
        page.withheld = ""


def sheet(page: FightPage) -> None:
    _selected(page)
    page.app.open(SheetPage(page))


def coming(page: FightPage) -> None:
    if page.players:
        raise OpenRefusal("That is not for the players' eyes.")
    if not briefing_rows(page.frame().view, page.app.size.width):
        raise OpenRefusal("The encounter has nothing more in store.")
    page.app.open(ScrollPage("Still to come", lambda width: briefing_rows(page.frame().view, width)))


def rules(page: FightPage) -> None:
    page.app.open(RulesPage(page))


def history(page: FightPage) -> None:
    page.app.open(HistoryPage(page))


def help(page: FightPage) -> None:
    page.app.open(help_page(page))


def palette(page: FightPage) -> None:
    page.app.open(palette_page(page))


def theme(page: FightPage) -> None:
    page.app.open(ThemePage(page.app))


def gear(page: FightPage) -> None:
    from tracker.ui.prepare.gear import change_gear

    page.for_the_gm_alone()
    battle, selected = page.table.battle, page.frame().selected
    if not (battle.fight.result and battle.fight.party and selected):
        change_gear(page)
        return
    # What is worn after a fight is for the next, so it is changed on the party's sheet.
    sheet = party_sheet(page)
    members = members_of(sheet.table.battle)
    change_gear(sheet, members.get(page.prompter.fighter(selected.id).member or ""))


def reward(page: FightPage) -> None:
    from tracker.ui.prepare.rewards import RewardPage
    from tracker.ui.prepare.search import library_of

    page.for_the_gm_alone()
    page.app.open(RewardPage(library_of(page), lambda: page.table.battle, page.do))


def reinforce(page: FightPage) -> None:
    from tracker.ui.prepare.search import reinforce

    page.for_the_gm_alone()
    reinforce(page)


def serve(page: FightPage) -> None:
    from tracker.ui.screens.join import open_table_or_offer

    open_table_or_offer(page.app)


def party_sheet(page: FightPage) -> FightPage:
    page.for_the_gm_alone()
    battle = page.table.battle
    if battle.fight.party is None or battle.fight.camp:
        raise Refusal("This is the party's sheet." if battle.fight.camp else "This fight has no party.")
    sheet = FightPage(Table.party_sheet(battle.system, battle.fight.party, page.table.party.campaign))
    page.app.open(sheet)
    return sheet


def copy_round(page: FightPage) -> None:
    """A chat takes only so much at once, so a long round is copied a part to a key press."""
    parts = chat_parts(round_summary(page.table.view(TABLE)))
    at = page.part_copied = 0 if page.part_copied is None else (page.part_copied + 1) % len(parts)
    page.app.copy_to_clipboard(parts[at])
    for stale in _copied(page, "round").parent.glob("round-*.txt"):
        stale.unlink(missing_ok=True)
    for number, part in enumerate(parts, 1):
        _write(_copied(page, f"round-{number}" if number > 1 else "round"), part)
    if len(parts) == 1:
        page.tell(f"Copied, and written to {_copied(page, 'round')}")
    else:
        then = f"{key_label(page.keymap.keys['copy_round'])} copies the next. " if at + 1 < len(parts) else ""
        page.tell(f"Copied part {at + 1} of {len(parts)}. {then}All are in {_copied(page, 'round').parent}")


def copy_hand(page: FightPage) -> None:
    fighter = _selected(page)
    if fighter.hp is None:
        raise OpenRefusal(f"The players do not know what {fighter.name} can do.")
    text = "\n".join([f"{fighter.name}: {bars_text(fighter)}", *page.system_screen.hand(fighter)])
    page.app.copy_to_clipboard(text)
    _write(path := _copied(page, file_stem(f"hand {fighter.name}")), text)
    page.tell(f"Copied, and written to {path}")


def save_as(page: FightPage) -> None:
    page.for_the_gm_alone()
    table = page.table
    if table.battle.fight.camp:
        raise Refusal("A party's sheet stays where its fights can find it.")

    def save(name: str) -> None:
        if not name:
            raise Refusal("Type a name for the save.")
        # Only what is typed as a path, from the root or from home, leaves the saves folder.
        typed, name = typed_path(name), name.strip("\"'")
        path = typed if typed.is_absolute() else Path(f"{file_stem(name.removesuffix('.toml'))}.toml")
        table.save_as(table.campaign.saves / (path if path.suffix == ".toml" else f"{path}.toml"))
        page.flash = f"Now saved as {table.record.path.name}" if table.record.path else ""

    text = f"Type a name, for a save in {table.campaign.saves}, or a whole path. The old save stays as it is."
    page.app.open(TextDialog("Save as", text, save))


def open_another(page: FightPage) -> None:
    page.for_the_gm_alone()
    page.app.open(StartPage())


def quit(page: FightPage) -> None:
    page.app.quit()


def _selected(page: FightPage) -> FighterView:
    fighter: FighterView | None = page.frame().selected
    if fighter is None:
        raise OpenRefusal("There is nobody here.")
    return fighter


def _copied(page: FightPage, stem: str) -> Path:
    """Not every terminal has a clipboard, and none says whether it has, so there is a file too."""
    return page.table.campaign.saves / "copied" / f"{stem}.txt"


def _write(path: Path, text: str) -> None:
    try:
        replace(path, f"{text}\n", durable=False)
    except OSError as error:
        raise refuse(path, f"It is copied, but this file cannot be written: {error.strerror}.") from None
