"""Files that cannot be imported are refused, with the cause."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.importers.desk import HEADER, cards, workbook
from tracker.engine.core.errors import FileError
from tracker.importers import discovery, limits
from tracker.storage.files import MAX_FILE_BYTES

ENTITIES = '<!DOCTYPE x [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><DiceCardXmlRoot>&b;</DiceCardXmlRoot>'


def zipped(text, name="xl/workbook.xml"):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return data.getvalue()


REFUSED = {
    "It is empty": lambda: "",
    "no row has headings": lambda: "Dear diary\nIt rained.",
    'no "Name" column': lambda: "Cost,Dice\n1,slash 3",
    "no column of dice": lambda: "Name,Cost\nHook,1",
    "Nothing in it could be imported": lambda: HEADER,
    "not a spreadsheet, the video game's XML or": lambda: b"\x89PNG" + bytes(200),
    "Save it as xlsx or CSV": lambda: b"\xd0\xcf\x11\xe0" + bytes(200),
    "not an xlsx workbook, or is damaged": lambda: zipped("<a/>")[:40],
    "root is <html>": lambda: "<html></html>",
    "not valid JSON": lambda: '{"dataType": "npc",',
    "no NPC or PC": lambda: '{"dataType": "weapon"}',
    "defines XML entities": lambda: ENTITIES,
    "entities, which are never expanded": lambda: zipped(ENTITIES),
    "nests deeper": lambda: cards("<a>" * 5000),
    "limit of 32 levels": lambda: "[" * 100_000,
    "limit of 8 MB": lambda: "a" * (MAX_FILE_BYTES + 1),
    "unpacks to more than the limit of 20 MB": lambda: zipped(" " * limits.MAX_UNPACKED_BYTES),
    "limit of 50,000 rows": lambda: HEADER + "\n" * limits.MAX_ROWS,
    "row 1: It has more than the limit of 256 columns": lambda: (
        "Name,Dice" + "," * 260 + "Cost\nHook,slash 3"
    ),
    'sheet "Deck" row 2: It has more than': lambda: workbook(
        Deck=[["Name", "Dice"], ["Hook", *[None] * 260, 1]]
    ),
    "zip with no JSON files": lambda: zipped("Hello", "notes.txt"),
    "unpacks to more than the limit": lambda: zipped(" " * limits.MAX_UNPACKED_BYTES, "npc.json"),
    "limit of 10,000 cards": lambda: HEADER + "a,1\n" * (limits.MAX_RECORDS + 1),
    "limit of 10,000 records": lambda: cards("<Card/>" * (limits.MAX_RECORDS + 1)),
    "limit of 300,000 XML tags": lambda: cards("<a/>" * limits.MAX_TAGS),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_and_nothing_is_written(desk, cause):
    assert cause in desk.bring("file", REFUSED[cause]()).errors
    assert not desk.out.exists()


def test_a_folder_of_too_many_files_is_refused(desk, monkeypatch):
    monkeypatch.setattr(discovery, "MAX_FILES", 2)
    assert "limit of 2 files" in desk.bring("all/", dict.fromkeys("abc", "")).errors


def test_in_a_folder_nothing_stops_the_rest_and_nothing_goes_unmentioned(desk):
    files = {"a.xml": ENTITIES, "b.csv": HEADER + "Hook,1,slash 3", "art.png": bytes(99), "README": "Hello"}
    assert list(desk.bring("all/", files).table("cards")) == ["hook"]
    assert not desk.errors
    assert "a.xml: It defines XML entities" in desk.said("skipped")
    assert "1 .png" in desk.said("unused")
    assert "README" in desk.said("unused")


def test_a_damaged_list_of_imports_is_refused(desk):
    desk.bring("cards.csv", HEADER + "Hook,1,slash 3")
    (desk.out / ".imported.json").write_text("{", "utf-8")
    with pytest.raises(FileError, match="damaged"):
        desk.bring("cards.csv", HEADER + "Hook,1,slash 3")
