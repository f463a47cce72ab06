"""What the players may know: change a secret, and their view is equal."""

import json
import random
from contextlib import suppress

import pytest

from tests.engine.encounters.stage import Stage, passive_of_the_rat
from tests.pitfalls.cast import TABLES, do, each_system, encounter, fighter
from tests.support import sensible_line, shipped_encounters, shipped_only, table_for
from tracker.engine.core.errors import Refusal
from tracker.engine.core.secrecy import GM, TABLE, audience_named, seat
from tracker.engine.core.view_report import view_report
from tracker.engine.core.viewer import view
from tracker.table import Table


def seen(table, audience=TABLE):
    return view(table.battle, audience, table.steps_back)


def as_json(table, who="players"):
    return view_report(table.battle, audience_named(table.battle, who), table.steps_back)


def names(table):
    return [one.name for one in seen(table).fighters]


def rats(system, count=3, **keys):
    cast = [fighter(system, "Ann", "party", 9), fighter(system, "Rat", "enemies", 2, count=count, **keys)]
    return table_for(encounter(system, cast))


# The property. Each secret is a change to the cast, and commands to slip in at some step.

GHOST = {"name": "Ghost", "hidden": True}
SECRETS = {
    "a hidden fighter's presence": ({"ghost": GHOST}, ""),
    "a hidden member of a group": ({"ghost": GHOST | {"name": "Rat"}}, ""),
    "a hidden fighter's name and numbers": ({"ghost": GHOST}, "set Ghost hp 7; set Ghost name Wraith"),
    "a hidden arrival": ({}, "add Rat count 2 as hidden"),
    "an enemy's maximum HP": ({"rat": {"hp": 9000}}, "set Cur max_hp 600"),
    "an enemy's hand": ({"rat": "other hand"}, ""),
    "a note": ({"rat": {"notes": "Flees at dawn"}}, "note Door two; set Ann notes Cursed"),
    "a secret tag": ({}, "secret Ann cursed 99; secret Cur spy 1"),
    "the name behind an alias": ({"cur": {"name": "Archivist"}}, "set Cur name Wolf"),
}
OTHER_HAND = {
    "clash": {"deck": ["jab"] * 5 + ["wall"] * 9},
    "percent": {"abilities": ["wall"]},
    "zones": {"attacks": ["jab", "wall"]},
}
WALL = {
    "clash": ("cards", {"dice": ["block 1-6"]}),
    "percent": ("abilities", {}),
    "zones": ("attacks", {"damage": 3}),
}


def cast_with(system, secret):
    """Every die is a real one, so that the test says what each shows."""

    def one(name, side, speed, **keys):
        return fighter(system, name, side, speed, **{"dice": "real", "hp": 500} | keys)

    own = {"clash": {"stagger": 500, "deck": [], "moves": ["jab"]}}.get(system, {})
    rat = OTHER_HAND[system] if secret.get("rat") == "other hand" else secret.get("rat", {})
    ghosts = [one("", "enemies", 1) | secret["ghost"]] if "ghost" in secret else []
    cast = [
        one("Ann", "party", 9, **own),
        one("Rat", "enemies", 5, count=2, **own) | rat,
        *ghosts,
        one("Bo", "party", 4, **own),
        one("Cur", "enemies", 3, alias="A dog", **own) | secret.get("cur", {}),
    ]
    table, wall = WALL[system]
    return table_for(encounter(system, cast, **{table: TABLES[system].get(table, {}) | {"wall": wall}}))


def letters(table):
    """The GM's letter for each name that the players know."""
    return {one.players_name or one.name: one.letter for one in seen(table, GM).fighters if not one.hidden}


def open_move(system, rng):
    """Something that the players see done, by the names that they know."""
    party, enemies = rng.choice(["Ann", "Bo"]), rng.choice(["Rat 1", "Rat 2", "A dog"])
    attack = "play {} jab {}" if system == "clash" else "attack {} {}"
    line = rng.choice([attack, attack, attack, "damage {} 3", "heal {} 2", "tag {} wet 2", "round"])
    return line, rng.sample([party, enemies], 2)


def play(table, line, whom, seed):
    with suppress(Refusal):
        table.do(line.format(*map(letters(table).get, whom)))
    dice = random.Random(seed)
    while question := table.battle.fight.question:
        table.do(f"roll {question.fighter} {dice.randint(*question.faces)}" if question.faces else "pick 1")


@each_system
@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_nothing_that_the_players_see(system, secret):
    changes, commands = SECRETS[secret]
    for seed in range(3):
        rng = random.Random(seed)
        plain, changed = cast_with(system, {}), cast_with(system, changes)
        moves = [
            ("start", ()),
            *(open_move(system, rng) for _ in range(12)),
            ("round", ()),
            ("damage {} 3", ["A dog"]),
        ]
        slipped_in = rng.randrange(len(moves))
        for number, (line, whom) in enumerate(moves):
            if number == slipped_in and commands:
                do(changed, commands.replace("Cur", letters(changed)["A dog"]))
            play(plain, line, whom, number)
            play(changed, line, whom, number)
            assert as_json(plain, "Ann") == as_json(changed, "Ann"), (seed, number, line)
            assert seen(plain) == seen(changed)
        assert seen(plain, GM).fighters != seen(changed, GM).fighters
        assert any(one.taken for one in seen(plain).fighters)


PLAIN, LOW, CRITICAL, FUMBLE = (3, 5), (2, 3), (6, 6), (1, 1)


@pytest.mark.parametrize("side", ["party", "enemies"])
@pytest.mark.parametrize("check", ["start", "flee party", "flee enemies"])
@pytest.mark.parametrize("faces", [(PLAIN, LOW), (LOW, CRITICAL), (CRITICAL, FUMBLE), (PLAIN, PLAIN)])
def test_a_hidden_leader_changes_nothing_that_the_players_see(side, check, faces):
    """Ann leads the party unless the Ghost does, so Bo's is the seat that is not meant to know."""
    ghost = {"ghost": GHOST | {"side": side}}
    plain, changed = cast_with("zones", ghost), cast_with("zones", ghost)
    changed.do("leader Ghost")

    def both(line, party=PLAIN, enemies=LOW):
        for table in (plain, changed):
            table.do(line.format(*(offer.fighter for offer in table.battle.fight.offers)))
            dice = {"party": [*party, *PLAIN], "enemies": [*enemies, *LOW]}
            while question := table.battle.fight.question:
                face = question.faces and dice[table.battle.by_id[question.fighter].side].pop(0)
                table.do(f"roll {question.fighter} {face}" if face else f"pick {len(question.options)}")
        assert as_json(plain, "Bo") == as_json(changed, "Bo"), line
        assert seen(plain) == seen(changed), line

    both("reveal b numbers")
    if check != "start":
        both("start")
    both(check, *faces)
    assert seen(plain, GM).log != seen(changed, GM).log
    while plain.battle.fight.offers:
        both("accept {}")


TO_COME = {
    "a wave": {"waves": [{"name": "Mother", "fighters": [{"from": "dire_rat"}]}]},
    "a cue": {"cues": [{"round": 2, "text": "The door"}]},
    "a pattern": {"rat": {"pattern": [[]]}},
    "an arrival": {"effects": ["[Round 9] Summon 2 Pups", "[Round 2] Summon a hidden Pup"]},
    "a phase": {"effects": ["When the Rat drops below 10 HP, it becomes the Dire Rat"]},
    "a word to the GM": {"effects": ["[Round 2] Tell the GM 'Now'", "[Round 2] The lamps go out"]},
    "a phase in a passive": {"passive": "When HP drops below 10, become the Dire Rat"},
    "a second life in a passive": {"passive": "When it would die, it recovers 20 HP instead"},
    "a reminder in a passive": {"passive": "When HP drops below 10, the lamps go out"},
}


@each_system
@pytest.mark.parametrize("secret", TO_COME)
def test_what_is_to_come_changes_nothing_that_the_players_see_even_of_a_known_enemy(system, secret):
    keys = TO_COME[secret]
    plain = Stage(system)
    changed = Stage(system, **(passive_of_the_rat(system, keys["passive"]) if "passive" in keys else keys))
    for line in ("reveal c numbers", "start", "damage c 5", "round", "round"):
        plain(line), changed(line)
        assert as_json(plain.table, "Ines") == as_json(changed.table, "Ines"), line
        if line == "start":
            assert seen(changed.table, GM).upcoming and not seen(plain.table, GM).upcoming


@pytest.mark.parametrize("path", shipped_encounters(), ids=lambda path: path.stem)
def test_no_enemys_numbers_are_in_the_json_of_a_shipped_fight(path):
    table = Table.open(path, shipped_only(), 1)
    for _ in range(12):
        table.do(sensible_line(table.battle))
    report = as_json(table, "a")
    assert all(
        one["hp"] is None and not one["hand"] for one in report["fighters"] if one["side"] == "enemies"
    )
    assert all(one["hp"] is not None for one in report["fighters"] if one["side"] == "party")
    assert "legal_actions" in report and '"letter"' not in json.dumps(report)


# Names.


@each_system
def test_players_number_a_group_by_the_members_that_they_have_seen(system):
    table = rats(system)
    do(table, "hide c; start")
    assert names(table) == ["Ann", "Rat 1", "Rat 2"]
    assert [one.players_name for one in seen(table, GM).fighters] == ["", "", "", "Rat 2"]
    do(table, "damage d 5; reveal c")
    taken = {one.name: one.taken for one in seen(table).fighters[1:]}
    assert taken == {"Rat 1": 0, "Rat 2": 5, "Rat 3": 0}
    do(table, "hide b; remove d")
    assert names(table) == ["Ann", "Rat 3"]


def test_a_lone_member_in_sight_has_no_number():
    table = rats("percent", count=2)
    do(table, "hide b; start")
    assert names(table) == ["Ann", "Rat"]


def test_with_no_secret_the_players_use_the_gms_names():
    table = rats("percent", count=1)
    do(table, "start; add Rat count 3; remove c; set d name Big Rat")
    assert names(table) == [one.name for one in table.battle.fighters]


@each_system
def test_an_alias_stands_until_the_name_is_revealed(system):
    table = rats(system, alias="A shape", portrait="rat.png")
    assert names(table) == ["Ann", "A shape 1", "A shape 2", "A shape 3"]
    do(table, "start; reveal c numbers; set c name Rat King; damage c 1")
    assert "Rat" not in json.dumps(as_json(table)) and "rat_" not in json.dumps(as_json(table))
    assert not seen(table).fighters[2].portrait
    do(table, "reveal c name")
    assert names(table) == ["Ann", "A shape 1", "Rat King", "A shape 3"]
    assert seen(table).fighters[2].portrait == "rat.png"


def test_a_mimic_is_numbered_with_those_that_it_passes_for():
    table = rats("percent", count=2)
    do(table, "add Ann enemies; set d alias Rat")
    assert names(table) == ["Ann", "Rat 1", "Rat 2", "Rat 3"]
    table.do("set d alias none")
    assert names(table)[-1] == "Ann 2"


def test_a_hidden_member_of_the_party_is_in_its_own_seats_view_alone():
    table = rats("percent")
    table.do("hide a")
    assert "Ann" not in names(table)
    assert seen(table, seat("ann")).seat == "Ann"


def test_the_players_emotion_mean_leaves_out_a_hidden_ally():
    def emotion(*others):
        cast = [fighter("clash", "Ann", "party"), fighter("clash", "Rat", "enemies"), *others]
        table = table_for(encounter("clash", cast))
        do(table, "start; set a positive 2")
        return seen(table).emotion, seen(table, GM).emotion[0].progress.mean

    (alone, mean), (helped, true_mean) = emotion(), emotion(fighter("clash", "Spy", "party", hidden=True))
    assert alone == helped and (mean, true_mean) == (2, 1)


def test_the_players_read_a_leaders_check_as_its_sides():
    table = cast_with("zones", {"ghost": GHOST})
    do(table, "set a initiative 2; leader Ghost; start; roll a 5 6; roll Ghost 6 6")
    assert as_json(table)["log"][1:5] == [
        "The party rolls initiative: DEX 5 + INS 6 + 2 = 13",
        "The enemies roll initiative: 12 CRITICAL",
        "The enemies have an opportunity",
        "The enemies go first.",
    ]


def test_an_enemy_has_no_seat():
    with pytest.raises(Refusal, match="has no seat"):
        as_json(rats("clash"), "b")


# Numbers and the log.


@each_system
def test_hp_that_is_set_lower_reads_as_damage(system):
    table = rats(system)
    do(table, "start; set b hp 25; damage b 5")
    assert (seen(table).fighters[1].hp, seen(table).fighters[1].taken) == (None, 40)


def test_the_death_of_a_hidden_ally_gives_no_coins_in_the_players_log():
    table = rats("clash")
    do(table, "hide c; reveal b numbers; start; damage c 99")
    assert not any("coin" in line for line in as_json(table)["log"])
    table.do("damage d 99")
    assert "Rat 1 gains 3 Negative coins (an ally fell)" in as_json(table)["log"]


@pytest.mark.parametrize(("switch", "dice"), [("secret", []), ("shown", ["Pierce 1-6", "Slash 1-6"])])
def test_a_seat_sees_the_dice_aimed_at_it_if_the_switch_allows(switch, dice):
    table = rats("clash")
    do(table, f"rule enemy_dice {switch}; start; play b jab a")
    [aimed] = seen(table, seat("ann")).aimed_at("Ann")
    assert (aimed.fighter, aimed.card.name, [die.label for die in aimed.card.dice]) == ("Rat 1", "Jab", dice)


GIFTS = {
    "an offer": '"[Round End] You may recover 2 HP"',
    "a question": '"[Round End] You may recover 2 HP. Otherwise, lose 1 HP"',
    "a real die": '"[Round End] Lose 1d4 HP"',
}


@pytest.mark.parametrize("revealed", [False, True])
@pytest.mark.parametrize(("system", "gift"), [("clash", "an offer"), *(("percent", gift) for gift in GIFTS)])
def test_what_an_enemys_passive_leaves_on_a_seat_asks_without_its_name(system, gift, revealed):
    sentence = f"[Battle Start] Recover 77 HP, and all enemies gain {GIFTS[gift]} for the rest of the fight"
    stage = Stage(system, heroes=["Ines"], **passive_of_the_rat(system, sentence))
    stage("reveal Rat numbers; start" if revealed else "start")
    stage("set Ines dice real; damage Ines 5; round")
    assert stage.battle.fight.question or stage.battle.fight.offers
    told = as_json(stage.table, "Ines")
    asked = json.dumps([told["question"], told["legal_actions"]])
    assert ("Nature" in asked, "An enemy's effect" in asked) == (revealed, not revealed)
    assert revealed or not any(secret in json.dumps(told).lower() for secret in ("nature", "77 hp"))


def test_in_zones_too_an_offer_that_an_enemys_passive_leaves_has_no_name():
    lasting = "until the end of the scene, when the target is hit, the target may recover 2 HP"
    stage = Stage(
        "zones", heroes=["Ines"], **passive_of_the_rat("zones", f"When you hit a creature, {lasting}")
    )
    stage("start; roll Rat 7 6; force attack Rat Ines; round; roll Rat 7 6; force attack Rat Ines")
    told = as_json(stage.table, "Ines")
    [offer] = [one for one in told["legal_actions"] if one["kind"] == "accept"]
    assert offer["name"] == "An enemy's effect" and "nature" not in json.dumps(told).lower()
    assert "recovers 2 HP" in stage(offer["command"])
