"""Real dice, corrections and undo."""

import tomllib

import pytest

from tests.engine.clash.support import Bout, declared, foe, hero
from tracker.engine.clash.settings import CLASH_SETTINGS
from tracker.engine.core.command import perform
from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import FileError, Refusal
from tracker.engine.core.snapshot import freeze
from tracker.storage.save_writer import SaveWriter
from tracker.storage.saves import Saved, read_save


def test_real_dice_are_asked_for_one_by_one_by_name():
    fight = declared("slash 3-6, blunt 1d4+1", "block 2", first={"dice": "real"}).do("next")
    assert fight.json["question"]["prompt"] == "What does Ines roll for Attack, die 1 (Slash 3-6)?"
    with pytest.raises(Refusal, match="shows 3 to 6"):
        fight.do("roll a 2")
    assert fight.do("roll a 5").json["question"]["faces"] == [1, 4]
    assert fight.do("roll a 4").rolls == ["slash 5 v block 2", "blunt 5"]


def test_the_apps_die_is_the_same_whatever_the_real_one_shows():
    def rats_roll(face):
        fight = declared("slash 1-99", "slash 1-99", second={"dice": "real"})
        return fight.do(f"next; roll b {face}").pairs[0].first.total

    assert rats_roll(1) == rats_roll(99)


def test_leftover_rolls_lapse_with_the_round():
    assert declared("slash 1-6").do("roll a 6 6 6; round").a.rolls == []


def test_a_roll_given_after_the_last_action_is_the_next_rounds_speed():
    fight = Bout(hero(speed="1-99"), foe(), rules={"speed_rolls": "each round"})
    assert fight.do("start; play a jab; next; next; roll a 42; next").a.json["speeds"] == [42]


def test_a_fighter_can_go_back_to_the_apps_dice_with_a_question_open():
    fight = declared("slash 1-6", first={"dice": "real"}).do("round; set a dice app")
    assert (len(fight.pairs), fight.json["round"]) == (1, 2)


def test_undo_takes_back_half_a_clash_a_death_a_rise_and_a_draw_and_the_same_dice_come_again():
    boss = foe("Boss", boss=True, speed_dice=3, speed="1-6", moves="two")
    fight = Bout(hero(deck=["two"] * 9), foe(hp=1), boss, cards={"two": "slash 1-6, slash 1-6"})
    commands = ["start", "play a 1 c", "auto", "die", "die", "damage b 1", "round", "auto all", "round"]
    states = [fight.frozen] + [fight.do(command).frozen for command in commands]
    assert fight.b.down and fight.level("enemies")
    assert [fight.do("undo").frozen for _ in commands] == states[-2::-1]
    assert [fight.do(command).frozen for command in commands] == states[1:]


def test_stagger_damage_takes_a_type_and_can_be_given_back():
    fight = Bout(hero(), foe(stagger_resist={"blunt": "weak"})).do("start; stagger a,b 5 blunt")
    assert (fight.a.lost, fight.b.lost) == ((0, 5), (0, 7))
    assert fight.do("stagger b -3").b.stagger_lost == 4


def test_coins_can_be_taken_away_but_not_below_none():
    assert Bout().do("coins a 2; coins a 3 negative; coins a -5; coins a -1 red").a.coins == (0, 2)


def test_status_stacks_now_or_next_round_up_to_its_maximum_and_cure_ends_both():
    fight = Bout().do("start; status a Burn; status a burn 2; status a burn 4 next round; status a charge 99")
    assert (fight.a.json["statuses"], fight.a.next_statuses) == ({"burn": 3, "charge": 10}, {"burn": 4})
    assert (fight.do("cure a burn").a.statuses, fight.a.next_statuses) == ({"charge": 10}, {})
    with pytest.raises(Refusal, match="no Burn to cure"):
        fight.do("cure a burn")


def test_cards_can_be_drawn_discarded_given_and_exhausted():
    fight = Bout(hero(deck=["cut"] * 9), foe()).do("start; draw a 2; give a jab; discard a cut; discard a 7")
    assert (fight.a.hand, fight.a.deck) == (["cut"] * 5, ["cut"] * 4 + ["jab"])
    fight.do("exhaust a jab; exhaust a 2; give a wall deck")
    assert (len(fight.a.hand), fight.a.deck[-2:], fight.a.exhausted) == (4, ["cut", "wall"], ["jab", "cut"])


def test_pages_and_floors_can_be_changed_by_hand():
    fight = Bout(abnormality_pages={"calm": {}}, floors={"attic": {"pages": "calm"}})
    assert fight.do("page enemies calm").json["sides"]["enemies"]["pages"] == ["calm"]
    assert fight.do("unpage enemies calm; floor enemies attic; start; coins b 3; round").options == ["calm"]


SETTINGS = [
    ("stagger 7", "stagger", 7),
    ("max_stagger 7", "stagger", 7),
    ("light 1", "light", 1),
    ("max_light 1", "light", 1),
    ("speed 9", "speeds", [9]),
    ("speed_dice 3", "speed_dice", 3),
    ("negative 4", "coins", {"positive": 0, "negative": 4}),
    ("pierce weak", "resist", {"slash": 1, "pierce": 1.5, "blunt": 1}),
    ("stagger_blunt 0.25", "stagger_resist", {"slash": 1, "pierce": 1, "blunt": 0.25}),
    ("moves none", "hand", []),
    ("deck cut, cut jab", "deck", ["cut", "cut", "jab"]),
    ("boss yes", "boss", True),
]


@pytest.mark.parametrize(("words", "key", "value"), SETTINGS)
def test_set_corrects_a_value(words, key, value):
    assert Bout().do(f"start; set a {words}").a.json[key] == value


def test_every_setting_shows_its_value_in_the_prompt():
    offered = Bout().do("start").offer("set", "a")
    assert [option.id for option in offered] == list(CLASH_SETTINGS)
    assert {option.id: option.detail for option in offered}["speed"] == "5"


def test_a_boss_given_another_speed_die_rolls_its_place_at_once():
    fight = Bout(hero(), foe("Boss", boss=True)).do("start; set b speed_dice 2")
    assert fight.json["order"] == ["Ines", "Boss", "Boss"]


def test_rest_fills_every_bar_and_ends_every_status():
    fight = Bout(hero(starts_with={"hp": 0, "stagger": 0, "light": 0, "statuses": {"burn": 2}}), foe())
    assert (fight.do("rest").a.lost, fight.a.light, fight.a.statuses) == ((0, 0), 3, {})


def test_a_party_member_carries_lost_hp_and_lasting_statuses():
    battle = Bout().do("start; damage a 7; stagger a 7; status a burn 3; status a strength 2").battle
    fresh = Bout(hero(), foe())
    rules = battle.system.carryover
    rules.restore(fresh.battle, fresh.battle.fighters[0], rules.wounds(battle, battle.fighters[0]))
    assert (fresh.a.lost, fresh.a.statuses) == ((7, 0), {"burn": 3})


def edited(fight, old, new):
    """The fight, saved, changed by hand and opened again."""
    text = SaveWriter().write(Saved(fight.battle, "id", 1), fight.frozen, fight.battle.content).decode()
    assert old in text
    battle = read_save(Source("save.toml", tomllib.loads(text.replace(old, new))), lambda _: None).battle
    battle.normalize()
    battle.settle()
    return battle


def test_half_a_clash_is_saved_whole_and_a_bar_emptied_by_hand_takes_effect():
    fight = declared("slash 3, slash 3", "block 1, block 9").do("die")
    assert freeze(edited(fight, "Ines", "Ines")) == fight.frozen
    perform(battle := edited(fight, "stagger = 48", "stagger = 0"), "next")
    assert battle.fighters[1].hp == 100 - 2 - 6


def test_a_declared_card_misspelt_by_hand_gets_the_nearest():
    with pytest.raises(FileError, match='Did you mean "attack"'):
        edited(declared("slash 3"), 'card = "attack"', 'card = "atack"')
