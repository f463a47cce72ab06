"""Readings that are kept from one start to the next."""

import os
import pickle

import pytest

from tests.support import shipped_encounters, shipped_only
from tracker.engine.effects import reading
from tracker.engine.systems import NAMES
from tracker.storage import readings
from tracker.storage.readings import KeptReadings, readings_kept
from tracker.table import Table


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Opens a fight as a new process would. Gives its readings, and how many were worked out."""
    monkeypatch.setattr(readings, "cache_folder", lambda: tmp_path)
    read_anew, worked_out = reading._read, []
    monkeypatch.setattr(reading, "_read", lambda *about: worked_out.append(about) or read_anew(*about))

    def opened(path):
        reading.read.cache_clear()
        reading._meaning.cache_clear()
        worked_out.clear()
        with readings_kept():
            content = Table.open(path, shipped_only(), 1).battle.content
        sentences = [one for _, own in content.sources() for one in own]
        found = [content.reading(one.text, one.site, one.owner) for one in sentences]
        return [one._replace(lexicon=None) for one in found], len(worked_out)

    return opened


@pytest.mark.parametrize(
    "path", [path for name in NAMES for path in shipped_encounters(name)], ids=lambda path: path.stem
)
def test_the_second_start_reads_nothing_and_means_the_same(start, path):
    first, worked_out = start(path)
    assert worked_out or not first
    assert start(path) == (first, 0)


def test_another_engine_reads_them_anew(start, monkeypatch):
    path = shipped_encounters("clash")[0]
    first = start(path)
    sources = readings._sources
    monkeypatch.setattr(readings, "_sources", lambda folder: [*sources(folder), ("new.py", 1, 1)])
    assert start(path) == first


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data.replace(b"self", b"each")])
def test_a_damaged_file_is_ignored(start, tmp_path, damage):
    path, file = shipped_encounters("clash")[0], tmp_path / "readings"
    first = start(path)
    file.write_bytes(damage(file.read_bytes()))
    assert start(path) == first


def test_nothing_but_nodes_is_unpacked():
    meaning = (True, (), None, "", (), ())
    kept = KeptReadings({"plain": pickle.dumps(meaning), "code": pickle.dumps((os.getcwd, *meaning[1:]))})
    assert (kept.get("plain"), kept.get("code")) == (meaning, None)
