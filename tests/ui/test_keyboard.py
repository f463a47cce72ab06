"""Raw bytes, as terminals send them, mean what was typed."""

import pytest

from tests.pitfalls.cast import written
from tracker.ui import keyboard
from tracker.ui.fight.actions import SHARED
from tracker.ui.fight.keymap import Keymap
from tracker.ui.keyboard import KeyParser, key_name


@pytest.fixture(autouse=True)
def no_wait(monkeypatch):
    monkeypatch.setattr(keyboard.constants, "ESCAPE_DELAY", 0)


def parsed(*reads):
    parser = KeyParser()
    return [*(event for data in reads for event in parser.feed(data)), *parser.tick()]


def send(screen, *reads):
    for event in parsed(*reads):
        screen.app._take(event)
    return screen


@pytest.fixture
def screen(screens, campaign):
    return screens(written(campaign, "clash")).press("space")


@pytest.mark.parametrize(
    ("reads", "keys"),
    [
        (["\x1b\r"], "escape enter"),
        (["\x1b", " "], "escape space"),
        (["\x1b\x1b\x1b"], "escape escape escape"),
        (["\x1b1\x1b-\x1b\t"], "escape 1 escape - escape tab"),
        (["\x1b", "b"], "escape b"),
        (["\x1bO"], "escape O"),
        (["\x1b["], "escape ["),
        (["\x1b", "\x1b[A"], "escape up"),
        (["\x1b[", "1;3", "D\x1bOP"], "alt+left f1"),
        (["\x1bb", "\x1b\x1b[D", "\x1b\x7f"], "alt+b alt+left alt+backspace"),
        (["\x1b[32;2;32u\x1b[32;2u\x1b[127;2u\x1b[13;2u\x1b[9;2u"], "space space backspace enter shift+tab"),
        (["\x1b[57441;2u\x1b[57358u\x1b[97:65;2;65u\x1b[97;65u"], "A A"),
        (["\x1b[57413u\x1b[57412;129u\x1b[57400;129;49u\x1b[57414u\x1b[27;129u"], "+ - 1 enter escape"),
        (["\x1b[1089::99;5u\x1b[1089;5u\x1b[109;5u\x1b[113;7;64u"], "ctrl+c ctrl+c enter @"),
    ],
)
def test_bytes_and_their_keys(reads, keys):
    assert " ".join(map(key_name, parsed(*reads))) == keys


def test_esc_cancels_however_soon_enter_follows(screen):
    assert send(screen, "db9\x1b\r").fighter("Rat")["hp"] == 60


@pytest.mark.parametrize("typed", ["ви", "δβ", "גנ", "ㅇㅠ", "\x1b[1076::100;;1076u\x1b[1073::98;;1073u"])
def test_hotkeys_and_fighters_letters_work_in_other_layouts(screen, typed):
    assert send(screen, typed, "1\r").fighter("Rat")["hp"] == 59


def test_text_stays_in_its_own_script(screen):
    assert send(screen, "тпривет\r").row("привет")


def test_a_letter_that_does_not_tell_names_the_layout_and_nothing_happens(screen):
    step = screen.table.record.step
    assert send(screen, "아1\r").row("keyboard layout") and screen.table.record.step == step
    assert send(screen, "db1\r").fighter("Rat")["hp"] == 59


@pytest.mark.parametrize("back", ["\x1b[1;3D", "\x1b[1;5D", "\x1bb"])
def test_a_line_has_word_movement_and_deletion(screen, back):
    send(screen, ":note one two three", back, "\x1b[127;5u", "2 ", "\x1b[3;5~", "3\r")
    assert screen.row("one 2 3")


def test_pasted_commands_all_run_up_to_one_that_is_refused(screen):
    send(screen, ":\x1b[200~damage b 1\r\ndama", "ge b 2\x1b[201~")
    assert screen.fighter("Rat")["hp"] == 57
    send(screen, ":\x1b[200~damage b 1\nnonsense\ndamage b 2\n\x1b[201~")
    assert screen.fighter("Rat")["hp"] == 56 and screen.row("line 2 of 3")


@pytest.mark.parametrize("key", ["ctrl+m", "Ctrl-H", "ctrl+i"])
def test_a_key_that_a_terminal_cannot_send_is_refused(key):
    keymap = Keymap(SHARED, {"damage": key})
    assert keymap.keys["damage"] == "d" and "A terminal sends" in str(keymap.problems[0])


def test_notes_keep_their_lines(screen):
    long = "word " * 1500
    screen.type('inOwes "Ann"\nDoor #2').press("up", "end").type("!").press("ctrl+end", "enter")
    send(screen, f"\x1b[200~{long}\x1b[201~").press("ctrl+s")
    assert max(one.notes for one in screen.table.battle.fighters) == f'Owes "Ann"!\nDoor #2\n{long.strip()}'
    step = screen.table.record.step
    assert screen.press("n", "enter", "ctrl+s").table.record.step == step
    assert screen.press("n", "x", "escape").row("not saved")
    assert screen.press("y").table.record.step == step


def test_a_config_file_keeps_a_key_that_a_later_action_has_come_to_use():
    keymap = Keymap(SHARED, {"round": "."})
    assert (keymap.by_key["."].id, keymap.keys["menu"], keymap.problems) == ("round", "", [])
