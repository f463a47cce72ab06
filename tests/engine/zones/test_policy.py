"""The app's own choices, and the shipped encounters played by them."""

from pathlib import Path

import pytest

from tests.engine.zones.arena import fight, npc, pc
from tests.support import shipped_encounters, shipped_only
from tracker.engine.core.agenda import Stride
from tracker.storage.checking import check
from tracker.storage.encounters import read_encounter
from tracker.storage.files import read_source


def play_out(battle):
    fight = battle.fight
    while fight.question or not fight.result:
        assert fight.round < 40
        if fight.question:
            fight.answers.append(battle.prefer(fight.question).id)
            battle.settle()
            continue
        if not fight.agenda:
            battle.play_sensibly()
        battle.step(Stride.STEP)
    return fight.result.winner


def test_auto_plays_the_enemies_turn_and_leaves_the_partys():
    game = fight()
    assert game("auto") == "It is Kit's turn first."
    game("auto party", "auto")
    assert game.state["active"] is None


def test_it_finishes_off_whom_it_can_and_avoids_what_is_absorbed():
    game = fight(
        pc(), npc(more='affinities.fire = "absorbing"'), npc("Bat", 'hp = 9, affinities.fire = "absorbing"')
    )
    log = game("auto Kit")
    assert "Bat" in log and "Spark" not in log


def test_it_heals_an_ally_in_crisis():
    game = fight(pc(), pc("Oda"), npc(more="defense = 20, magic_defense = 20"))
    game("damage Oda 40", "auto Kit")
    assert game.lost("Oda") == 0


def test_it_keeps_to_the_rules_when_sealed():
    game = fight(pc(), npc(zone=None), first="enemies")
    assert "Rat guards" in game("seal Rat head 2", "seal Rat arms 2", "seal Rat legs 2", "auto")


def test_it_works_on_a_clock_that_wins():
    game = fight(pc(), npc(more="defense = 20, magic_defense = 20"), top='clocks.gate.wins = "party"')
    assert "Objective" in game("auto Kit")


def test_the_shipped_content_is_clean():
    findings = check([shipped_encounters("zones")[0].parents[1]], shipped_only())
    assert (findings.errors, findings.warnings) == ([], [])


@pytest.mark.parametrize(
    ("name", "wins", "falls"),
    [("towpath_toll", range(95, 101), range(50)), ("the_ninth_lock", range(48, 76), range(60, 101))],
)
def test_each_shipped_encounter_is_as_hard_as_it_says(name, wins, falls):
    prepared = read_encounter(read_source(shipped_only().locate(Path(name))), shipped_only())
    battles = [prepared.open(seed) for seed in range(100)]
    assert sum(play_out(battle) == "party" for battle in battles) in wins
    assert sum(any(one.pc and not one.hp for one in battle.fighters) for battle in battles) in falls
