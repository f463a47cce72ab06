"""Sheets as Excel saves them in one country or another."""

import pytest

from tests.importers.desk import HEADER

NAMES = {
    "cp1252": ["Coup d'épée", "Überfall", "Señal de guerra"],
    "cp1251": ["Удар веслом", "Рыбацкая сеть", "Абордаж"],
    "cp949": ["노 휘두르기", "그물 던지기", "갈고리"],
    "cp932": ["櫂の一撃", "網を投げる", "かぎ爪"],
    "gb18030": ["挥动船桨", "撒网捕鱼", "铁钩攻击"],
}


def sheet(names, encoding):
    return (HEADER + "".join(f"{name},1,slash {n}-9\n" for n, name in enumerate(names, 1))).encode(encoding)


def names(desk):
    return [card["name"] for card in desk.table("cards").values()]


@pytest.mark.parametrize("encoding", NAMES)
def test_a_guess_gives_the_letters_and_shows_some(desk, encoding):
    assert names(desk.bring("cards.csv", sheet(NAMES[encoding], encoding))) == NAMES[encoding]
    assert f"read as {encoding}" in desk.said("guess")
    assert NAMES[encoding][1].split()[0] in desk.said("guess")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Café–", "Déjà Vu", "Slash ×2", "à la carte", "1º Golpe", "Jab ±1")),
        *(
            ("Удар", "cp1251"),
            ("HP зелье", "cp1251"),
            ("강타", "cp949"),
            ("回避", "cp932"),
            ("重击", "gb18030"),
        ),
    ],
)
def test_one_name_among_english_is_enough(desk, name, encoding):
    assert names(desk.bring("cards.csv", sheet(["Strike", name], encoding))) == ["Strike", name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_no_guess(desk, encoding):
    assert names(desk.bring("cards.csv", sheet(["Крюк"], encoding))) == ["Крюк"]
    assert not desk.report.notes


def test_naming_the_encoding_mends_the_same_cards_and_is_remembered(desk):
    greek = ["Κουπί", "Δίχτυ"]
    path = desk.put("cards.csv", sheet(greek, "cp1253"))
    assert names(desk.take(path)) != greek
    assert names(desk.take(path, encodings={path: "cp1253"})) == greek
    assert not desk.report.notes, "an id that is kept is no news"
    assert names(desk.bring("cards.csv", sheet([*greek, "Αγκίστρι"], "cp1253"))) == [*greek, "Αγκίστρι"]
    assert names(desk.bring("cards.csv", sheet(greek, "utf-8")))[:2] == greek


def test_a_file_that_is_not_in_the_named_encoding_is_refused(desk):
    path = desk.put("cards.csv", sheet(["Крюк"], "cp1251"))
    assert "It is not utf-8 text" in desk.take(path, encodings={path: "utf-8"}).errors
