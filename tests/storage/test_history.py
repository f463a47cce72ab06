"""No step is lost: not to a jump, a copy, a closed terminal or another program."""

import os
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.pitfalls.cast import do, each_system, one, started
from tracker.engine.core.errors import FileError, Refusal
from tracker.storage import database, migrations, save_writer
from tracker.storage.campaign import Campaign
from tracker.storage.files import replace
from tracker.storage.record import history_path
from tracker.table import Table


def commands(table):
    return [step.command for step in table.steps_back()][::-1]


def copied(save, folder):
    folder.mkdir()
    for path in (save, history_path(save)):
        shutil.copy(path, folder)
    return folder / save.name


@each_system
def test_restore_returns_to_the_steps_that_a_jump_left_behind(campaign, system):
    with started(campaign, system) as table:
        do(table, "damage Rat 5; damage Rat 6; damage Rat 7")
        played = commands(table)
        do(table, "jump 1; damage Rat 1")
    with Table.open(table.record.path, campaign) as table:
        table.do("restore")
        assert (one(table, "Rat")["hp"], commands(table)) == (42, played)
        table.do("restore")
        assert one(table, "Rat")["hp"] == 59


def test_with_nothing_left_behind_restore_is_refused(campaign):
    with started(campaign, "clash") as table, pytest.raises(Refusal, match="redo"):
        do(table, "note a; undo; restore")


def test_every_line_of_play_can_be_had_back(campaign):
    random, lines = Random(1), []
    with started(campaign, "percent") as table:
        for number in range(60):
            if random.random() < 0.3:
                table.do(f"jump {random.randint(0, table.record.step)}")
            elif random.random() < 0.3 and (branches := table.record.history.branches()):
                table.do(f"restore {random.randint(1, len(branches))}")
            table.do(f"note {number}")
            lines.append(commands(table))
        found, count = [commands(table)], len(table.record.history.branches())
        for _ in range(count):
            table.do(f"restore {count}")
            found.append(commands(table))
    assert all(any(whole[: len(line)] == line for whole in found) for line in lines)


def test_soon_after_the_last_step_the_two_files_are_the_whole_fight(campaign, tmp_path):
    with started(campaign, "clash") as table:
        do(table, "damage Rat 5; damage Rat 6")
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.join()
        with Table.open(copied(table.record.path, tmp_path / "copy"), campaign) as copy:
            assert (commands(copy), copy.notices) == (commands(table), [])


def test_so_they_are_when_a_reader_closes_last(campaign, tmp_path):
    with started(campaign, "clash") as table:
        viewer = Table.watch(table.record.path, campaign)
        do(table, "damage Rat 5; damage Rat 6")
        played = commands(table)
    viewer.close()
    with Table.open(copied(table.record.path, tmp_path / "copy"), campaign) as copy:
        assert (commands(copy), copy.notices) == (played, [])


@pytest.mark.parametrize("later", ["damage Rat 6", "undo; damage Rat 11"])
def test_a_history_that_is_behind_is_not_called_a_hand_edit(campaign, tmp_path, later):
    with started(campaign, "clash") as table:
        do(table, "damage Rat 5")
    save = table.record.path
    shutil.copy(history_path(save), tmp_path / "old")
    with Table.open(save, campaign) as table:
        do(table, later)
    shutil.copy(tmp_path / "old", history_path(save))
    with Table.watch(save, campaign) as table:
        assert commands(table)[-1] == "damage Rat 5"
    with Table.open(save, campaign) as table:
        assert "behind" in table.notices[0] and "hand" not in commands(table)[-1]
        assert one(table, "Rat")["hp"] == 49
        table.do("undo")
        assert one(table, "Rat")["hp"] == 55


def test_a_busy_history_is_called_busy_and_left_alone(campaign, monkeypatch):
    monkeypatch.setattr(database, "OPEN_TIMEOUT", 0.01)
    with started(campaign, "clash") as table:
        do(table, "damage Rat 5")
        played, save = commands(table), table.record.path
    with closing(sqlite3.connect(history_path(save))) as other:
        other.executescript("PRAGMA locking_mode = exclusive; BEGIN EXCLUSIVE")
        with pytest.raises(FileError, match="busy"):
            Table.open(save, campaign)
    with Table.open(save, campaign) as table:
        assert (commands(table), table.notices) == (played, [])


@pytest.mark.skipif(os.name != "nt", reason="only Windows lets a program keep a file to itself")
@pytest.mark.parametrize(("suffix", "said"), [(".history", "busy"), ("", "cannot be read")])
def test_so_is_a_file_that_a_windows_program_has_to_itself(campaign, suffix, said):
    import _winapi

    with started(campaign, "clash") as table:
        played, save = commands(table), table.record.path
    handle = _winapi.CreateFile(f"{save}{suffix}", _winapi.GENERIC_READ, 0, 0, 3, 0, 0)
    with pytest.raises(FileError, match=said) as raised:
        Table.open(save, campaign)
    assert "recover" not in str(raised.value)
    _winapi.CloseHandle(handle)
    with Table.open(save, campaign) as table:
        assert (commands(table), table.notices) == (played, [])


def test_a_file_that_cannot_be_set_aside_is_not_written_over(campaign, monkeypatch):
    with started(campaign, "clash") as table:
        history = history_path(table.record.path)
    history.write_bytes(b"somebody else's" * 100)
    rename = Path.replace

    def held(path, target):
        if path == history:
            raise PermissionError(13, "It is in use")
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", held)
    with Table.open(table.record.path, campaign) as table:
        assert table.record.unsaved == "It is in use, though the save itself has every step"
    assert history.read_bytes() == b"somebody else's" * 100


def test_a_save_that_could_not_be_opened_is_never_written(campaign, monkeypatch):
    with started(campaign, "clash") as table:
        save = table.record.path
        monkeypatch.setattr(save_writer, "MAX_FILE_BYTES", save.stat().st_size + 100)
        with pytest.raises(Refusal, match="limit"):
            table.do(f"set Rat notes {'x' * 500}")
        assert table.battle.fighters[1].notes == "" and "xxx" not in save.read_text("utf-8")
        monkeypatch.setattr(save_writer, "MAX_FILE_BYTES", 100)
        with pytest.raises(FileError, match="limit"):
            table.save_as(campaign.saves / "other.toml")
    with pytest.raises(FileError, match="limit"):
        Table.recover(save, campaign)
    assert list(campaign.saves.glob("[!.]*.toml")) == [save]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
def test_the_folder_is_synced_after_the_rename(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr("tracker.storage.files._sync", lambda file: synced.append(os.fstat(file).st_ino))
    replace(tmp_path / "a.toml", "")
    assert synced == [(tmp_path / "a.toml").stat().st_ino, tmp_path.stat().st_ino]


def test_a_migration_reaches_the_save_and_each_old_step_once(tmp_path, monkeypatch):
    def mark(stored):
        stored.fight["name"] += "!"
        stored.content["roster"][0]["name"] += "!"

    monkeypatch.setitem(migrations.MIGRATIONS, 1, [*migrations.MIGRATIONS[1], mark])
    campaign = Campaign(shutil.copytree(Path(__file__).parents[1] / "formats" / "v1", tmp_path / "old"))
    for line in ("undo 2", "note new", "jump 0", "restore"):
        with Table.open(campaign.saves / "percent.toml", campaign) as table:
            table.do(line)
            assert not table.notices and "(edited by hand)" not in commands(table)
            assert table.battle.fight.name.count("!") == table.battle.content.roster[0].name.count("!") == 1
