"""A percent fight, played by keys."""

import asyncio
from pathlib import Path

import pytest

from tests.engine.percent.support import encounter, extra
from tests.support import shipped_encounters
from tests.ui.driver import SIZES, Driver
from tracker.engine.core.words import percentage as chance
from tracker.engine.percent.system import SYSTEM
from tracker.table import Table
from tracker.ui.app import TrackerApp
from tracker.ui.screens.opening import fight_page

ARMORED = {"defenses": {"physical": 80}}


@pytest.fixture
def start(screens):
    def start(*fighters, size=(80, 24), **keys):
        return screens(encounter(*fighters, **keys), size).press("space")

    return start


@pytest.mark.parametrize("size", SIZES)
def test_an_attack_shows_its_odds_before_the_roll_and_its_working_after(start, size):
    screen = start({}, ARMORED, size=size).command("roll a 10").command("roll b 3")
    screen.keys = 0
    screen.press("1")
    assert screen.row("Hits", "77%", "23.2 expected")
    assert screen.row("Damage", "30 × 80% + 6 × 100% = 30")
    screen.press("enter")
    assert screen.row("To hit", "10 + 5 Swords + 1 DEX = 16")
    assert screen.row("Dodge", "3 + 0 Evade = 3", "HIT")
    assert screen.row("Damage", "30 × 80% + 6 × 100% = 30")
    screen.press("space")
    assert (screen.keys, screen.fighter("Bandit")["hp"], screen.state["active"]) == (3, 70, "Bandit")


def test_the_odds_follow_the_cursor(start):
    screen = start(others=[extra("Cur", hp=5, skills={"evade": 30})]).press("a")
    assert screen.row("Wren → Bandit")
    screen.press("right")
    assert screen.row("Wren → Cur") and screen.row("Hits", " 0%") and screen.row("27 fells it")


def test_the_odds_stay_while_a_real_die_is_asked_for_and_the_working_gathers_its_steps(start):
    screen = start({"dice": "real"}, {"dice": "real"}).press("3", "b")
    assert screen.row("before the roll") and screen.row("Status", "Burning 42%")
    screen.type("15\n2\n4\n")
    assert screen.row("To hit", "= 21") and screen.row("Damage", "= 27")
    assert screen.row("Resist", "4 v DC 12") and screen.row("Bandit", "73/100", "Burning ↻1")


def test_undo_takes_the_working_back(start):
    screen = start().press("a", "b")
    assert screen.row("To hit")
    assert not screen.press("u").row("To hit")


def test_several_targets_are_marked_and_each_has_its_sums(start):
    screen = start({}, ARMORED, others=[extra("Cur")]).command("total a 99").press("a", "B", "c")
    assert screen.row("Bandit", "HIT", "27 × 80% = 21") and screen.row("Cur", "HIT", "27 × 100% = 27")


def test_a_healing_ability_shows_what_it_will_restore(start):
    screen = start({"starts_with": {"hp": 30}}).press("4")
    assert screen.row("Wren 30 → 40 HP")
    assert screen.press("enter").fighter("Wren")["hp"] == 40


def test_weapon_doing_test_and_another_kind_of_turn_by_keys(start):
    screen = start({"spares": "wand"}).press("w", "1").type("gswim\n").type("kswords\n12\n")
    assert screen.row("a Wand") and screen.row("Wren", "80/80", "Swimming")
    assert screen.row("Wren tests Swords", "against DC 12")
    screen.type("xbars the door\n")
    assert screen.row("spends the turn: bars the door") and "Wren has acted" in screen.prompt


def test_one_offs_by_keys_show_beside_the_fighter_and_count_in_the_odds(start):
    screen = start(size=(120, 36)).type("ma2\n").type("b10 fire\n").type("fb9\n")
    assert screen.row("Wren", "+2 to roll", "+10% Fire") and screen.row("Bandit", "total 9")
    assert screen.press("a").row("Hits", "100%") and screen.row("27 × 100% + 3 × 100% = 30")


def test_the_rows_and_the_arrows_follow_the_turn_order(start):
    screen = start(others=[extra("Hawk", 30)])
    assert [line.split()[2] for line in screen.lines[2:5]] == ["Hawk", "Wren", "Bandit"]
    assert "Wren selected" in screen.press("down").prompt
    screen.press("a", "b")
    assert screen.fighter("Wren")["acted"] and screen.state["active"] == "Hawk"


def test_many_statuses_all_keep_their_counts_at_80_columns(start):
    screen = start().command("status b poisoned").command("status b warded")
    assert screen.row("Bandit", "↻2", "2t")


def test_the_sheet_says_what_everything_does(start):
    screen = start({"armor": "oilskin_coat"}, size=(120, 50)).command("status a burning 15").press("i")
    for words in (
        "4 damage a turn, Fortitude DC 15 next turn",
        "Fire 120%",
        "90% of POW, Swords",
        "Swords 5",
    ):
        assert words in screen.text


def test_a_hand_is_copied_as_text(start):
    copied = start().press("Y").app.copied
    assert "Great Fire Slash: POW, +10%, +20% Fire" in copied


def test_only_a_certainty_reads_as_one():
    assert [chance(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "1%", "50%", "99%", "100%"]


@pytest.mark.parametrize("size", SIZES)
def test_the_players_see_no_enemy_numbers_and_no_odds_until_they_are_revealed(start, size):
    bandit = {"hp": 777, "defenses": {"physical": 83}, "abilities": "mind_spike", "weapon": "piling_maul"}
    screen = start({"abilities": "brand"}, bandit, size=size).command("attack a b hit 9 dodge 1").press("v")
    assert screen.row("Bandit", "took 22") and screen.row("Brand", "Burning DC 12")
    for text in (screen.text, screen.press("a").text, screen.press("escape", "space").text):
        assert not any(secret in text for secret in ("777", "755", "83%", "77%", "expected", "Spike", "Maul"))
    assert "755/777" in screen.command("reveal b").text and screen.row("27 × 83% = 22")


@pytest.mark.parametrize("size", SIZES)
def test_the_players_board_is_the_same_with_and_without_a_hidden_enemy(start, size):
    shade = extra("Shade of Unusual Length", 12, hidden=True, hp=54321)
    without = start(size=size).command("attack a b hit 9 dodge 1").press("space", "v")
    screen = start(others=[shade], size=size).command("attack a b hit 9 dodge 1").press("space", "v")
    assert screen.state["active"].startswith("Shade")
    board = screen.lines[: screen.lines.index(screen.row("─ Log"))]
    assert board == without.lines[: len(board)] and screen.prompt == without.prompt
    screen.command("attack c a hit 1 dodge 9")
    assert screen.lines[: len(board)] == board and "Shade" not in screen.text


@pytest.mark.parametrize("name", ["[bold]Rat[/]", "O'Neil", "비나", "a"])
def test_a_name_is_shown_as_typed(start, name):
    screen = start({}, {"name": name}).press("a")
    assert screen.row(f"Wren → {name}")


@pytest.mark.parametrize("size", [(40, 12), (60, 18), (109, 60), (110, 30), (180, 30), (250, 70)])
def test_any_size_draws_a_crowd_and_an_empty_field(start, size):
    screen = start(others=[extra("Cur", count=30)], size=size)
    for keys in (["1", "B", "C", "D", "E"], ["f"], ["v"], ["v"]):
        assert "Wren" in screen.press(*keys).text
    screen.command("undo 9").command("remove " + ",".join(one["letter"] for one in screen.state["fighters"]))
    assert screen.press("a", "1", "v").state["fighters"] == []


def test_a_party_sheet_shows_its_members_and_rests_them(campaign):
    screen = Driver(campaign, fight_page(Table.party_sheet(SYSTEM, "ferry_crew", campaign)))
    assert screen.command("damage Dobb 6").row("Dobb", "90/96")
    assert screen.press("Z").row("Dobb", "96/96")
    screen.close()


@pytest.mark.parametrize("path", shipped_encounters("percent"), ids=lambda path: path.stem)
def test_a_whole_fight_by_keys_takes_three_keys_a_turn_at_most(campaign, path):
    screen, turns = Driver.on(campaign, path).press("space"), 0
    while screen.state["phase"] != "over":
        active, turns = screen.state["active"], turns + 1
        if active and screen.fighter(active)["side"] == "party":
            screen.press("a", "enter")
        elif active:
            screen.press("e")
        screen.press("space")
        assert turns < 200
    assert screen.keys <= 3 * turns + 1
    assert " WIN" in screen.text
    screen.close()


def test_a_burst_of_keys_through_textual(campaign):
    table = Table.open(shipped_encounters("percent")[1], campaign, 1)

    async def play():
        async with TrackerApp(campaign, fight_page(table)).run_test(size=(80, 24)) as pilot:
            await pilot.press("space", "1", "h", "space")
            return table.state()

    state = asyncio.run(play())
    assert (state["active"], state["fighters"][2]["acted"]) == ("Roof Sniper", True)


def test_the_menu_offers_what_the_fighter_can_do_and_then_its_targets(screens):
    screen = screens(Path("toll_bridge")).press("space", ".")
    assert screen.row("1 Held Breath", "2 of 2 uses left") and screen.row("▸   Attack")
    assert screen.press("1").row("before the roll")
    assert screen.press("h").row("Pell → Roof Sniper", "Held Breath")
