"""An encounter that runs itself is built, and played, by keys alone."""

from tests.analysis.support import answer
from tests.pitfalls.cast import each_system
from tests.ui.prepare.test_preparing import QUICK, builder

OWN = {"clash": "moth_attack", "percent": "attack", "zones": "moth_attack"}
OTHER = {"clash": "topple", "percent": "hamstring", "zones": "guard"}


def with_a_moth(screens, system):
    screen = builder(screens(size=(120, 40)), system)
    return screen.press("ctrl+n").type(f"Moth\n{QUICK[system]}").press("ctrl+s")


def go_to(screen, label):
    while not screen.row(f"▸ {label}"):
        screen.press("down")
    return screen


def enemies(screen):
    return [one["name"] for one in screen.state["fighters"] if one["side"] == "enemies"]


def test_a_boss_gets_a_phase_minions_and_a_second_wave(screens, campaign):
    screen = with_a_moth(screens, "clash").press("P", "ctrl+x").type("Emperor Moth").press("ctrl+s")
    assert screen.row("When Moth drops to half HP, it becomes Emperor Moth") and screen.row("Automatic")
    screen.press("down").type("In round 2, summon 2 odd glovs")
    assert screen.row('Did you mean "Odd Glove"')
    screen.press("tab", "ctrl+s", "W").type("umbrella\n").press("N").type("Rain\n")
    assert screen.row("Wave 2: Rain")
    screen.press("space")
    assert screen.row("Round 2", "summon 2") and screen.row("Wave 2", "Rain: Umbrella")
    screen.press("space", ">").command("damage moth 10")
    assert enemies(screen) == ["Emperor Moth", "Odd Glove 1", "Odd Glove 2"]
    assert screen.play_out().state["winner"] == "party" and "Umbrella" in enemies(screen)
    assert answer(campaign, "check", campaign.content)["warnings"] == []


@each_system
def test_a_third_phase_follows_the_second(screens, system):
    screen = with_a_moth(screens, system).press("P", "ctrl+x").type("Emperor Moth").press("ctrl+s", "ctrl+s")
    screen.press("P", "ctrl+s")
    assert screen.row("When Emperor Moth drops to 25% HP, it becomes Moth Phase 3")
    screen.press("ctrl+s", "space", "space")
    hp = screen.fighter("Moth")["max_hp"]
    assert enemies(screen.command(f"set moth hp {hp // 2}")) == ["Emperor Moth"]
    assert enemies(screen.command(f"set emperor_moth hp {hp // 4}")) == ["Moth Phase 3"]


def test_the_gear_of_a_waves_fighter_is_changed_for_that_fighter_alone(screens):
    screen = (
        with_a_moth(screens, "clash").press("W").type("umbrella\n").press("right", "+").type("odd glove\n")
    )
    assert screen.press("G").row("Odd Glove", "3 of 3")
    screen.press("down", "enter").type("scald\n").press("escape", "escape")
    encounter = screen.page.encounter
    umbrella, glove = encounter.waves[0]["fighters"]
    assert glove["deck"] == ["scald"] and "deck" not in umbrella | encounter.fighters[0]
    assert "deck" not in screen.press("u").page.encounter.waves[0]["fighters"][1]


@each_system
def test_a_pattern_is_typed_a_turn_to_a_line_and_completed(screens, system):
    screen = go_to(with_a_moth(screens, system).press("enter"), "pattern")
    screen.type(f"{OWN[system][:5]}\nnothing\n{OWN[system]}, {OTHER[system][:4]}\n").press("ctrl+s")
    assert screen.page.encounter.fighters[0]["pattern"] == [[OWN[system]], [], [OWN[system], OTHER[system]]]
    assert screen.row("Pattern") and screen.row("nothing")


def test_every_example_beside_the_sentences_is_automatic(screens):
    screen = with_a_moth(screens, "clash").press("S")
    examples = [text.replace("…", "Umbrella") for text in screen.page.examples()]
    verdicts = screen.page.check({"effects": examples}).verdicts
    assert [verdict.text for verdict in verdicts if verdict.automatic] == examples
    assert examples[0] == "[Round 3] Summon 2 Commuters"


def test_a_narrow_preview_has_every_resistance(screens):
    assert with_a_moth(screens, "clash").press("enter").resize(80, 24).row("Takes   Slash Pierce Blunt")


def test_a_sentence_is_removed_a_wave_goes_with_its_last_fighter_and_both_are_undone(screens):
    screen = with_a_moth(screens, "clash").press("S").type("When Moth falls, the party wins").press("ctrl+s")
    screen.press("W").type("umbrella\n").press("-")
    assert not screen.row("Wave 2")
    assert not go_to(screen, "When Moth").press("-").row("When Moth falls")
    assert screen.press("u", "u").row("Wave 2") and screen.row("When Moth falls")


def test_all_that_is_to_come_is_one_key_away_and_not_on_the_players_screen(screens):
    screen = screens().type("/stocktaking\n").press("space", "#")
    assert screen.row("Wave 3", "The Top Shelf") and screen.row("Round 2", "Summon an Odd Glove")
    assert not screen.press("escape", "v", "#").row("Wave")
