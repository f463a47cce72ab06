"""All that is offered can be played, and a seat can play nothing else."""

import random
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from tests.pitfalls.cast import do, each_system, encounter, fighter, four, one, reopened, started
from tests.support import sensible_line, shipped_encounters, shipped_only, snapshot, table_for
from tracker.engine.core.command import perform
from tracker.engine.core.errors import Refusal
from tracker.engine.core.legal import TARGET, legal_actions
from tracker.engine.core.params import quote
from tracker.engine.core.snapshot import copy
from tracker.seat import Move, Seat, last_move
from tracker.table import Table

IDS = map(str, count())


def move(seat, name, *targets, face=None):
    action = next(offer.action for offer in seat.offers() if offer.action.name == name)
    return Move(next(IDS), seat.moment, action.key, targets, face)


def ines_is_up(table):
    """And the name of her attack."""
    while table.state()["active"] != "Ines":
        table.do("next")
    return Seat(table, "ines"), "Attack" if table.state()["system"] == "percent" else "Jab"


def play_all_that_is_offered(battle, actor, dice):
    for action in legal_actions(battle, actor):
        if action.blocked_by:
            continue
        for target in action.targets if TARGET in action.words else [None]:
            perform(copy(battle), action.command.replace(TARGET, quote(target.name) if target else ""))
        if action.max_targets > 1:
            most = dice.sample(list(action.targets), min(action.max_targets, len(action.targets)))
            perform(copy(battle), action.line(most))


def moves_that_are_not_offered(table, seat):
    offers, names = seat.offers(), [one.name for one in table.battle.fighters]
    own = {offer.action.key for offer in offers}
    for other in table.battle.fighters:
        for action in legal_actions(table.battle, other):
            if action.key not in own:
                yield Move("x", seat.moment, action.key, tuple(one.name for one in action.targets[:1]))
    for action, targets in offers:
        right = Move("x", seat.moment, action.key, tuple(targets)[: TARGET in action.words])
        if action.blocked_by:
            yield right
        yield replace(right, action=action.command)
        yield replace(right, moment="another round")
        yield replace(right, face=action.faces[1] + 1 if action.faces else 1)
        yield replace(right, targets=() if right.targets else (names[0],))
        yield from (replace(right, targets=(name,)) for name in names if name not in targets)
        if len(targets) > action.max_targets:
            yield replace(right, targets=tuple(targets)[: action.max_targets + 1])


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_every_offer_plays_and_a_seat_can_send_nothing_else(path):
    dice, table, played = random.Random(path.stem), Table.open(path, shipped_only(), 1), 0
    table.do("start")
    party = [one for one in table.battle.fighters if one.side == "party"]
    table.do(f"set {party[0].letter} dice real")
    for tries in range(75):
        if tries >= 25 and played >= 3:  # how soon a seat gets to act is up to the dice
            break
        battle = table.battle
        up, anyone = battle.active(), dice.choice(battle.fighters)
        actor = up if up and dice.random() < 0.7 else anyone
        play_all_that_is_offered(battle, actor, dice)
        seat, before = Seat(table, actor.id), snapshot(battle)
        wrong = list(moves_that_are_not_offered(table, seat))
        for refused in dice.sample(wrong, min(12, len(wrong))):
            with pytest.raises(Refusal):
                seat.submit(refused)
        assert snapshot(table.battle) == before
        if allowed := [offer for offer in seat.offers() if not offer.action.blocked_by]:
            action, targets = dice.choice(allowed)
            aimed = (dice.choice(list(targets)),) if TARGET in action.words else ()
            step = table.record.step
            seat.submit(Move(next(IDS), seat.moment, action.key, aimed))
            played += table.record.step - step
        elif not battle.fight.result:
            asked = battle.fight.question
            table.do(f"roll {asked.fighter}" if asked and asked.faces else sensible_line(battle))
        if dice.random() < 0.15:
            table.do(f"{dice.choice(['hide', 'reveal'])} {anyone.letter}")
    assert played >= 3


@pytest.mark.parametrize("system", ["percent", "zones"])
def test_a_seat_waits_for_its_turn_and_the_gm_does_not(system):
    table = table_for(encounter(system))
    table.do("start")
    _, attack = ines_is_up(table)
    table.do("next")
    seat = Seat(table, "oren")
    with pytest.raises(Refusal, match="turn"):
        seat.submit(move(seat, attack, "Rat"))
    assert "Oren" in do(table, "attack Oren Rat")[0]


@each_system
def test_a_hidden_fighter_is_no_target_for_a_seat(system):
    table = table_for(encounter(system))
    do(table, "hide Cur; start")
    seat, attack = ines_is_up(table)
    assert not any("Cur" in offer.targets for offer in seat.offers())
    with pytest.raises(Refusal, match="cannot be aimed at them"):
        seat.submit(move(seat, attack, "Cur"))


@each_system
def test_a_move_is_a_step_with_its_seat_that_counts_once(campaign, system):
    table = started(campaign, system)
    seat, attack = ines_is_up(table)
    attacking, before = move(seat, attack, "Rat"), table.record.step
    seat.submit(attacking)
    [first, *_] = table.battle.narrator().lines(next(table.steps_back()).events)
    assert "".join(span.text for span in first) == f"From Ines's seat: {attack}"
    table.do("undo")
    with reopened(table) as table:
        Seat(table, "ines").submit(attacking)
        assert table.record.step == before


def test_two_seats_that_chose_at_the_same_step_both_declare():
    table = table_for(encounter("clash"))
    table.do("start")
    seats = [Seat(table, "ines"), Seat(table, "oren")]
    for seat, chosen in [(seat, move(seat, "Jab", "Rat")) for seat in seats]:
        seat.submit(chosen)
    assert (
        one(table, "Ines")["declared"] == one(table, "Oren")["declared"] == [{"card": "jab", "target": "rat"}]
    )


def test_a_die_that_the_gm_has_typed_meanwhile_does_not_answer_the_next_question():
    table = table_for(encounter("clash"))
    do(table, "start; set Ines dice real; play Ines jab Rat; round")
    seat = Seat(table, "ines")
    late = move(seat, "Roll", face=6)
    do(table, "note The same question is still open")
    assert late.moment == seat.moment
    table.do("roll Ines 2")
    with pytest.raises(Refusal, match="moved on"):
        seat.submit(late)
    seat.submit(move(seat, "Roll", face=6))
    assert one(table, "Rat")["hp"] == 52


def test_a_reason_is_data():
    table = table_for(encounter("clash", cards={"jab": {"cost": 2, "dice": ["pierce 1-6"]}}))
    do(table, "start; set Ines light 1")
    reason = legal_actions(table.battle, table.battle.by_id["ines"])[0].blocked_by
    assert (reason.kind, reason.text) == ("light", "Ines's Jab needs 2 Light (1 left).")


@pytest.mark.parametrize("name", ["b", "{target}", 'Ann "the Hat", #1'])
def test_a_command_names_its_own_fighter_whatever_it_is_called(name):
    table = table_for(encounter("percent", [fighter("percent", name, "party", 9), *four("percent")[1:]]))
    table.do("start")
    seat = Seat(table, table.battle.fighters[0].id)
    seat.submit(move(seat, "Attack", "Cur"))
    assert one(table, name)["acted"]


def test_ready_passes_one_fighter_out_of_order_and_can_be_taken_back():
    table = table_for(encounter("clash"))
    assert do(table, "start; auto; ready Oren")[-1] == "Oren is ready"
    do(table, "ready Ines; ready Oren no")
    assert table.state()["active"] == "Oren"


@pytest.mark.parametrize("system", ["percent", "zones"])
def test_a_free_action_takes_no_turn_and_needs_none(system):
    table = table_for(encounter(system))
    table.do("start")
    ines_is_up(table)
    do(table, "free attack Ines Rat; attack Ines Rat; free attack Ines Cur")
    with pytest.raises(Refusal, match="turn"):
        table.do("attack Ines Rat")
    with pytest.raises(Refusal, match="once"):
        table.do("free free attack Ines Rat")


@pytest.mark.parametrize("encounter", ["the_recital", "toll_bridge", "towpath_toll"])
def test_every_change_of_gear_that_is_offered_before_a_fight_can_be_made(encounter):
    battle = Table.open(Path(encounter), shipped_only(), 1).battle
    assert {"equip", "unequip"} <= {action.kind for action in legal_actions(battle, battle.fighters[0])}
    play_all_that_is_offered(battle, battle.fighters[0], random.Random(1))


def test_a_seat_builds_its_deck_from_what_the_party_owns_and_to_nine_cards():
    cards = {id: {"dice": ["pierce 1-6"]} for id in ("jab", "hook", "bite")}
    cast = [fighter("clash", "Ines", "party"), fighter("clash", "Rat", "enemies", deck=["bite"] * 9)]
    table = table_for(encounter("clash", cast, cards=cards))
    table.do("reward hook")
    seat = Seat(table, "ines")
    assert "Bite" not in [offer.action.name for offer in seat.offers()]
    with pytest.raises(Refusal, match="It holds 9"):
        seat.submit(move(seat, "Hook"))
    take_out = next(offer.action for offer in seat.offers() if offer.action.kind == "unequip")
    seat.submit(Move("out", seat.moment, take_out.key))
    seat.submit(move(seat, "Hook"))
    assert one(table, "Ines")["deck"] == ["jab"] * 8 + ["hook"]


def test_a_point_spent_from_a_seat_is_logged_with_it_and_spent_once():
    table = table_for(encounter("zones"))
    table.do("start")
    seat, attack = ines_is_up(table)
    table.do("roll Ines 2 3")
    seat.submit(move(seat, attack, "Rat"))
    rerolling = move(seat, "Reroll both dice")
    assert [seat.submit(rerolling), seat.submit(rerolling)] == [True, False]
    assert one(table, "Ines")["fp"] == 2 and last_move(table) == "Ines's Reroll both dice"


def test_an_offer_names_an_ally_as_the_seat_knows_it():
    cast = [
        fighter("zones", "Ines", "party", skills={"protect": 1}),
        fighter("zones", "Duchess", "party", alias="A stranger"),
        fighter("zones", "Rat", "enemies"),
    ]
    table = table_for(encounter("zones", cast))
    do(table, "start; roll Rat 7 8; attack Rat Duchess")
    details = [offer.action.detail for offer in Seat(table, "ines").offers() if offer.action.kind == "accept"]
    assert details == ["Ines takes A stranger's place"]
