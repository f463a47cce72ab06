"""Marks on fighters, and dice that are added to a card or fixed."""

from tests.engine.clash.effects.stage import Stage
from tracker.engine.core.secrecy import GM
from tracker.engine.core.viewer import view


def tags(fighter):
    return [tag.text for tag in fighter.tags]


def test_a_mark_is_a_tag_that_sentences_can_ask_about():
    stage = Stage(
        ["slash 5 [On Hit] Mark the target", "slash 5"], card="Deal +3 damage to marked enemies"
    ).hit()
    assert (tags(stage.cur), stage.cur.hp) == (["Marked"], 37)


def test_the_gm_can_give_a_mark_by_hand():
    stage = Stage(card="If the target is marked as 'Prey', gain +2 Power").do("tag c prey").hit()
    assert stage.rolls() == [7]


def test_a_mark_for_the_round_ends_with_it():
    stage = Stage(card="Mark all enemies as 'Prey' this round").hit()
    assert tags(stage.dog) == ["Prey"]
    assert tags(stage.do("round").dog) == []


def test_a_mark_for_one_who_is_picked_moves():
    stage = Stage(ada={"passive": "The enemy who dealt the most damage last round is marked as the Culprit"})
    assert (tags(stage.cur), tags(stage.dog)) == ([], [])
    assert tags(stage.do("play c jab a", "round").cur) == ["Culprit"]
    stage.do("play d jab a", "round")
    assert (tags(stage.cur), tags(stage.dog)) == ([], ["Culprit"])


def test_only_the_first_enemy_hit_is_marked():
    stage = Stage(ada={"passive": "Mark the first enemy you hit"}).hit().do("round", "play a jab d").resolve()
    assert (tags(stage.cur), tags(stage.dog)) == (["Marked"], [])


def test_a_status_called_mark_is_not_a_tag():
    stage = Stage(card="Mark the target", statuses={"mark": {}}).hit()
    assert (tags(stage.cur), stage.reminders) == ([], ["Mark the target"])


def test_an_added_die_is_rolled_last_with_the_cards_power_and_adds_no_more():
    card = ["[On Hit] Add a Blunt die (3) to this card", "Dice on this card gain +1 Power"]
    stage = Stage(["slash 5", "pierce 6"], card=card).hit()
    assert stage.rolls() == [6, 7, 4, 4]
    assert "gains Blunt 3" in stage.log()


def test_a_passive_adds_its_die_to_any_card_for_that_use_alone():
    stage = Stage(ada={"passive": "On clash win, add a Pierce 2 die to the dice queue"}).clash()
    assert stage.rolls() == [5, 2]
    assert stage.do("round").hit().rolls() == [5, 2, 5]


def test_an_added_die_is_shown_only_once_it_is_there_and_outlasts_a_save():
    stage = Stage(["slash 5", "slash 5"], card="Add a Blunt die (3) to this card")
    stage.do("play a trick c", "next", "next", "next", "die", "undo", "die")
    clash = view(stage.battle, GM).clash()
    assert [die.kind for die in clash.card.dice] == ["slash", "slash"]
    assert [die.kind for die in clash.to_come[0]] == ["slash", "blunt"]
    assert stage.do("damage b 1").resolve().cur.hp == 37


def test_an_added_die_can_be_destroyed():
    stage = Stage(
        "slash 1 [On Clash Lose] Destroy all dice on this card", card="Add a Blunt 9 die to this card"
    )
    assert stage.clash().rolls() == [1]


def test_dice_can_be_fixed_at_a_number_and_still_gain_power():
    stage = Stage("slash 4-9", ada={"passive": ["Slash dice roll 2", "Gain +1 Power"]})
    assert stage.hit().rolls() == [3]


def test_a_lasting_gain_piles_up_only_so_far():
    passive = "On hit, gain +1 Power for the rest of the fight (max 2)"
    assert Stage(["slash 1"] * 4, ada={"passive": passive}).hit().rolls() == [1, 2, 3, 3]


def test_an_amount_can_have_a_minimum():
    stage = Stage("slash 1 [On Hit] Gain Charge equal to half the damage dealt (min. 2)").hit()
    assert stage.ada.statuses == {"charge": 2}


def test_ailments_are_halved_or_cured_at_random():
    halved = Stage(card="Halve all ailments on self").do("status a smoke 5", "status a haste 2").hit()
    assert halved.ada.statuses == {"smoke": 2, "haste": 2}
    cured = Stage(card="Remove a random ailment").do("status a smoke 5", "status a bind 2").hit()
    assert len(cured.ada.statuses) == 1


def test_the_uses_of_a_named_card_are_counted():
    stage = Stage(ada={"passive": "If you have used Jab 2 or more times, gain +1 Power"})
    assert stage.do("play a jab c", "round", "play a jab c", "round").hit().rolls() == [4, 5, 6]
