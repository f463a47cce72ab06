"""Checks to resist, chance, rounds, rests and being out of reach, played from their sentences."""

from tests.engine.zones.arena import fight, npc, pc


def with_spell(effects, keys="", more=""):
    game = fight(pc(), npc(more=more), npc("Bat"), top=f'[spells.it]\neffects = "{effects}"\n{keys}')
    game("roll Kit 4 7")
    return game


def with_rule(effects, more=""):
    rat = npc(more=f'passives = "it"{more}')
    return fight(pc(), rat, npc("Bat"), top=f'[passives.it]\neffects = "{effects}"')


def to_round(game, number):
    while game.battle.fight.round < number:
        game("next")


def test_each_target_makes_its_own_check_to_resist():
    game = with_spell(
        "Each target must pass a DL 10 MIG + WLP check or lose 5 HP and be dazed.", "targets = 2"
    )
    game("roll Rat 5 5", "roll Bat 4 5", "force cast Kit it Rat,Bat")
    assert (game.lost("Rat"), list(game["Rat"].statuses)) == (0, [])
    assert (game.lost("Bat"), list(game["Bat"].statuses)) == (5, ["dazed"])


def test_a_random_status_is_rolled_and_not_asked_for():
    game = with_spell("The target suffers dazed, slow or weak, chosen at random.")
    game("roll Kit 3", "force cast Kit it Rat")
    assert list(game["Rat"].statuses) == ["weak"]


def test_a_damage_type_is_chosen_as_the_spell_hits():
    game = with_spell("The target suffers HR + 5 fire or ice damage.", more='affinities.ice = "vulnerable"')
    game("force cast Kit it Rat")
    game.pick("ice")
    assert game.lost("Rat") == 24


def test_rounds_are_counted_with_this_one():
    game = with_spell("The target suffers -2 Defense for 2 rounds.")
    game("force cast Kit it Rat")
    to_round(game, 2)
    assert game.defenses("Rat") == (6, 8)
    to_round(game, 3)
    assert game.defenses("Rat") == (8, 8)


def test_losing_a_resistance_leaves_a_vulnerability():
    affinities = ', affinities = { fire = "resistant", ice = "vulnerable" }'
    game = with_rule("While slow, the rat loses all Resistances.", affinities)
    game("status Rat slow", "damage Rat 10 fire", "damage Rat 5 ice")
    assert game.lost("Rat") == 20


def test_what_cannot_be_targeted_in_melee_can_be_shot():
    game = with_rule("The rat cannot be targeted by melee attacks.")
    game.refuses("attack Kit Rat sword", "cannot be targeted")
    game("roll Kit 4 7", "attack Kit Rat bow")
    assert game.lost("Rat") == 15


def test_an_attack_that_cannot_be_used_twice_running_rests_for_a_turn():
    text = '[attacks.slam]\neffects = "Cannot be used two turns in a row."'
    game = fight('{ name = "Kit", side = "party", attacks = ["slam", "bow"] }', npc(), top=text)
    game("attack Kit Rat slam")
    to_round(game, 2)
    game.refuses("attack Kit Rat slam", "cannot use Slam now")
    game("attack Kit Rat bow")
    to_round(game, 3)
    assert "Slam" in game("attack Kit Rat slam")


def test_a_spell_of_thorns_hurts_the_attacker():
    text = "When a creature hits the target with a melee attack, that creature suffers 5 fire damage."
    game = with_spell(text, 'duration = "scene"\ntarget = "ally"\noffensive = false')
    game("force cast Kit it Kit", "roll Rat 4 7", "attack Rat Kit sword")
    assert (game.lost("Kit"), game.lost("Rat")) == (17, 5)


def test_one_more_action_is_given_and_not_offered():
    game = with_spell(
        "The target may perform an additional action on each of their turns.", 'duration = "scene"'
    )
    game("force cast Kit it Kit")
    assert [one.label for one in game["Kit"].granted] == ["It"]


def test_damage_is_dealt_once_whatever_comes_of_a_chance_of_more():
    game = with_spell("The target suffers HR + 3 fire damage. 100% chance to deal 5 extra damage.")
    game("force cast Kit it Rat")
    assert game.lost("Rat") == 15


def test_being_reduced_to_1_hp_ignores_affinities():
    game = with_spell("The target is reduced to 1 HP.", more='affinities.physical = "immune"')
    game("force cast Kit it Rat")
    assert game["Rat"].hp == 1


def test_a_rule_for_even_rounds():
    game = with_rule("On even rounds, the rat gains +2 Defense.")
    assert game.defenses("Rat") == (8, 8)
    to_round(game, 2)
    assert game.defenses("Rat") == (10, 8)


def test_a_spell_can_give_its_targets_attacks_a_status():
    game = with_spell("Until this spell ends, the target's attacks inflict weak.", 'duration = "scene"')
    game("force cast Kit it Kit", "free attack Kit Rat sword")
    assert (list(game["Kit"].statuses), list(game["Rat"].statuses)) == ([], ["weak"])


def test_more_is_recovered_whenever_it_is_healed():
    game = with_rule("When you recover Hit Points, you recover 5 additional Hit Points.")
    game("damage Rat 40", "force cast Kit mend Rat")
    assert game.lost("Rat") == 15


def test_only_a_heavy_blow_sets_off_a_rule_with_a_least_damage():
    game = with_rule("When it takes 15 or more damage, it suffers dazed.")
    game("roll Kit 4 6", "attack Kit Rat bow")
    assert not game["Rat"].statuses
    game("roll Kit 4 7", "free attack Kit Rat bow")
    assert list(game["Rat"].statuses) == ["dazed"]


def test_a_rule_can_wait_for_a_status():
    game = with_rule("When it becomes shaken, it loses 10 HP.")
    game("roll Kit 4 7", "cast Kit roar")
    assert (game.lost("Rat"), game.lost("Bat")) == (10, 0)
