"""A full disk, a folder that cannot be written, and saves and histories that have come to harm."""

import errno
import re
import shutil
import sqlite3

import pytest

from tests.pitfalls.cast import do, each_system, one, reopened, started, written
from tracker.engine.core.errors import FileError
from tracker.storage import record
from tracker.storage.record import history_path
from tracker.storage.resume import DamagedSave
from tracker.table import Table


@pytest.fixture
def save(campaign):
    with started(campaign, "clash") as table:
        do(table, "damage Rat 5; damage Rat 6")
    return table.record.path


def full_disk(patch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr("os.fsync", no_room)


@each_system
def test_on_a_full_disk_play_goes_on_and_saving_resumes(screens, campaign, monkeypatch, system):
    screen = screens(written(campaign, system)).press("space")
    whole = screen.table.record.path.read_bytes()
    with monkeypatch.context() as patch:
        full_disk(patch)
        screen.type("db5\ndb6\n")
        assert screen.row("UNSAVED", "No space") and screen.fighter("Rat")["hp"] == 49
        assert screen.table.record.path.read_bytes() == whole
        assert screen.press("q").row("The last steps are not saved") and not screen.app.quitted
    assert screen.press("escape").page.tick()
    assert screen.resize(80, 24).row("saved") and not screen.row("UNSAVED")
    with reopened(screen.table) as table:
        assert one(table, "Rat")["hp"] == 49
        table.do("undo")
        assert one(table, "Rat")["hp"] == 55


def test_a_history_that_has_no_room_carries_on_in_memory(campaign):
    with started(campaign, "clash") as table:
        table.record.history._database.rows("PRAGMA max_page_count = 1")
        do(table, ";".join(f"note {'x' * 3000}" for _ in range(5)) + "; damage Rat 5")
    with Table.open(table.record.path, campaign) as table:
        assert (one(table, "Rat")["hp"], table.notices) == (55, [])
        table.do("undo")
        assert one(table, "Rat")["hp"] == 60


def test_a_folder_that_cannot_be_written_loses_no_fight(screens, campaign):
    campaign.saves.rmdir()
    campaign.saves.touch()  # unlike a mode, this stops an administrator too
    screen = screens(written(campaign, "clash")).type(" db5\n")
    assert screen.row("UNSAVED")
    campaign.saves.unlink()
    screen.table.retry_saving()
    with reopened(screen.table) as table:
        assert one(table, "Rat")["hp"] == 55
        table.do("undo")
        assert one(table, "Rat")["hp"] == 60


def test_a_reader_that_holds_the_save_for_a_moment_is_waited_for(campaign, monkeypatch):
    with started(campaign, "clash") as table:
        replace, refusals = type(table.record.path).replace, [PermissionError()] * 2

        def as_on_windows(draft, path):
            if refusals:
                raise refusals.pop()
            return replace(draft, path)

        monkeypatch.setattr(type(table.record.path), "replace", as_on_windows)
        table.do("damage Rat 5")
        assert not refusals and table.record.unsaved is None


def another_fights(history, campaign):
    with started(campaign, "zones") as other:
        pass
    shutil.copy(history_path(other.record.path), history)


def of_another_program(history, _):
    history.unlink()
    database = sqlite3.connect(history)
    database.execute("CREATE TABLE steps (dance TEXT)")
    database.close()


@pytest.mark.parametrize(
    "harm",
    [
        lambda history, _: history.unlink(),
        lambda history, _: history.write_bytes(b""),
        lambda history, _: history.write_bytes(history.read_bytes()[:9000]),
        lambda history, _: history.write_text("not a database"),
        another_fights,
        of_another_program,
    ],
)
def test_a_lost_history_loses_no_fight(campaign, save, harm):
    harm(history_path(save), campaign)
    with Table.open(save, campaign) as table:
        assert "The fight is whole" in table.notices[0]
        do(table, "damage Rat 1; undo")
        assert one(table, "Rat")["hp"] == 49


@pytest.mark.parametrize(
    "harm",
    [
        lambda text: "",
        lambda text: text[: len(text) // 2],
        lambda text: text[: text.rindex("[content")],
        lambda text: text.replace("hp = 49", 'hp = "lots"'),
        lambda text: "\0" * len(text),
    ],
)
def test_a_damaged_save_is_left_alone_and_its_last_good_state_offered(screens, campaign, save, harm):
    save.write_text(damaged := harm(save.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(DamagedSave, match="It is untouched"):
        Table.open(save, campaign)
    screen = screens().press("enter")
    assert screen.row("Damaged save") and screen.row("go on from step 3")
    assert screen.press("r").fighter("Rat")["hp"] == 49
    assert screen.press("u").fighter("Rat")["hp"] == 55
    assert save.read_text(encoding="utf-8") == damaged


def test_a_save_from_a_later_release_is_refused_in_plain_words(campaign, save):
    save.write_text(save.read_text("utf-8").replace("save_format = 2", "save_format = 99"), "utf-8")
    with pytest.raises(FileError, match=r"saved by a newer Battle Tracker.*Upgrade"):
        Table.open(save, campaign)


def test_a_hand_edit_is_the_truth_and_one_more_step(campaign, save):
    text = save.read_text("utf-8").replace("hp = 49", "hp = 12")
    save.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    with Table.open(save, campaign) as table:
        assert one(table, "Rat")["hp"] == 12
        table.do("undo")
        assert one(table, "Rat")["hp"] == 49


def test_a_crash_between_the_two_writes_leaves_the_step_to_redo(campaign, save, monkeypatch):
    with Table.open(save, campaign) as table, monkeypatch.context() as patch:
        patch.setattr(record, "replace", lambda *_: None)
        table.do("damage Rat 7")
    with Table.open(save, campaign) as table:
        assert one(table, "Rat")["hp"] == 49 and "Redo plays on" in table.notices[0]
        table.do("redo")
        assert one(table, "Rat")["hp"] == 42


def test_a_save_stands_alone(campaign, save, tmp_path):
    alone = shutil.copy(save, tmp_path / "alone.toml")
    shutil.rmtree(campaign.content)
    campaign.refresh()
    with Table.open(alone, campaign) as table:
        assert any(re.search("Pierce", line) for line in do(table, "play a 1 b; round"))


def test_a_second_copy_is_offered_the_players_view_and_follows_the_first(screens, campaign, save):
    first, second = screens(save), screens().press("enter")
    assert second.row("open in another copy") and second.press("v").row("live")
    first.command("damage Ines 13")
    assert second.page.tick() and second.resize(80, 24).row("Ines", "47/60")
    assert second.row("Hand: Ines") and second.press("down", "down").row("Hand: Oren")
