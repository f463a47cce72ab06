"""The app sees what has changed on disk, and asks before it replaces it."""

import pytest

from tests.pitfalls.cast import written
from tests.ui.driver import Driver
from tracker.storage.campaign import Campaign
from tracker.storage.edited import keep_encounter, keep_entries
from tracker.storage.files import read_source
from tracker.ui.prepare.builder import BuilderPage
from tracker.ui.prepare.library import LibraryPage

RAT = "[bestiary.zrat]\nhp = {}\nstagger = 9\n"
FIGHT = {"name": "Zcellar", "system": "clash", "fighters": [{"from": "zrat", "side": "enemies"}]}


@pytest.fixture
def other(campaign):
    """The same folder, as a second copy of the app has it."""
    (campaign.content / "rat.toml").write_text(RAT.format(9))
    return Campaign(campaign.folder)


def zap(campaign):
    return read_source(campaign.edited / "clash" / "cards.toml").data["cards"]["zap"]


def test_the_start_screen_lists_and_starts_what_is_there_now(screens, campaign, other):
    screen = screens()
    keep_encounter(other, FIGHT)
    screen.app._watch_content()
    screen.type("/zcellar")
    (campaign.content / "rat.toml").write_text(RAT.format(123))
    assert screen.press("enter").fighter("Zrat")["hp"] == 123


def test_the_editor_asks_before_it_replaces_a_change(campaign, other):
    keep_entries(other, "clash", {"cards": {"zap": {"cost": 1, "dice": ["slash 4"]}}})
    screen = Driver(campaign, LibraryPage()).type("zap\n!")
    keep_entries(other, "clash", {"cards": {"zap": {"cost": 2, "dice": ["slash 4"]}}})
    assert screen.press("ctrl+s").row("Zap has changed") and zap(campaign)["cost"] == 2
    screen.press("escape", "ctrl+s", "y")
    assert (zap(campaign)["name"], zap(campaign)["cost"]) == ("Zap!", 1)


def test_and_before_it_replaces_a_newcomer_of_the_same_name(campaign, other):
    screen = Driver(campaign, LibraryPage()).type("Zap").press("ctrl+n")
    keep_entries(other, "clash", {"cards": {"zap": {"cost": 2, "dice": ["slash 4"]}}})
    assert screen.press("ctrl+s").row("Zap has been written") and zap(campaign)["cost"] == 2


@pytest.mark.parametrize(("answer", "descriptions"), [("n", ["Damp", None]), ("y", [None])])
def test_the_builder_asks_too(screens, campaign, other, answer, descriptions):
    path = keep_encounter(other, FIGHT)
    screen = screens()
    screen.app.open(BuilderPage())
    assert screen.type("zcellar\n").press("ctrl+s", "ctrl+s").row("Kept as")
    path.write_text(path.read_text().replace("system =", 'description = "Damp"\nsystem ='))
    assert screen.press("ctrl+s").row("has been changed")
    screen.press(answer)
    assert [read_source(file).get("description") for file in sorted(path.parent.iterdir())] == descriptions


def test_a_description_is_written_in_the_text_area(campaign, other):
    keep_entries(other, "clash", {"cards": {"zap": {"cost": 1, "dice": ["slash 4"]}}})
    screen = Driver(campaign, LibraryPage()).type("zap\n").press("up", "ctrl+o").type("One\nTwo")
    screen.press("ctrl+s", "ctrl+s")
    assert zap(campaign)["description"] == "One\nTwo"


def test_save_as_takes_a_path_in_quotes(screens, campaign, tmp_path):
    screen = screens(written(campaign, "clash")).press("ctrl+s").type(f'"{tmp_path / "my fight.toml"}"\n')
    assert screen.table.record.path == (tmp_path / "my fight.toml").resolve()


def test_the_history_screen_brings_back_steps_left_behind(screens, campaign):
    screen = screens(written(campaign, "clash")).type(" db5\ndb6\nuudb1\n")
    assert screen.row("Later steps are kept")
    assert screen.press("/", "tab").row("Steps 2 to 3") and screen.row("Rat", "49/60")
    assert screen.press("enter").fighter("Rat")["hp"] == 49 and screen.row("Restored")
