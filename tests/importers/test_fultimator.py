import json
from io import BytesIO
from zipfile import ZipFile

import pytest

DICE = {"dexterity": 10, "insight": 6, "might": 8, "will": 12}
BITE = {"name": "Bite", "range": "melee", "attr1": "dexterity", "attr2": "might", "type": "physical"}
FLARE = {"name": "Flare", "type": "offensive", "attr1": "insight", "attr2": "will", "mp": "10"}


def npc(**fields):
    return {"dataType": "npc", "name": "Mock Lamprey", "lvl": 20, "attributes": DICE, **fields}


def pc(**fields):
    bars = {
        "hp": {"max": 55, "current": 55},
        "mp": {"max": 70, "current": 70},
        "ip": {"max": 6, "current": 6},
    }
    classes = [{"name": "Ferryman", "lvl": 10, "benefits": {"hpplus": 5}}]
    return npc(dataType="pc", name="Odile", lvl=10, stats=bars, classes=classes) | fields


def numbers(desk, export, keys):
    (fighter,) = desk.bring("export.json", export).report.fighters
    return {key: fighter[key] for key in keys}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {"max_hp": 80, "max_mp": 80, "initiative": 8, "defense": 10, "magic_defense": 6, "turns": 1}),
        (
            {"rank": "elite", "extra": {"hp": "010", "mp": ""}},
            {"max_hp": 180, "max_mp": 80, "initiative": 10},
        ),
        (
            {"rank": "champion3", "extra": {"hp": "-21"}},
            {"max_hp": 177, "max_mp": 160, "initiative": 11, "turns": 3},
        ),
        ({"rank": "champion1"}, {"max_hp": 80, "max_mp": 160, "initiative": 9, "turns": 1}),
        ({"extra": {"init": True, "extrainit": "1"}, "armor": {"init": -2}}, {"initiative": 11}),
        (
            {"armor": {"def": 0, "defbonus": 1, "mdefbonus": 2}, "extra": {"mDef": 1}},
            {"defense": 11, "magic_defense": 9},
        ),
        ({"armor": {"def": 9}, "sheild": {"defbonus": 2}, "extra": {"def": 1}}, {"defense": 12}),
        (
            {
                "shield": {"defbonus": 2},
                "extra": {"def": 7, "defOverride": True, "mDef": "13", "mDefOverride": True},
            },
            {"defense": 7, "magic_defense": 13},
        ),
        (
            {"affinities": {"wind": "vu", "ice": "ab", "dark": "no"}},
            {"affinities": {"air": "vulnerable", "ice": "absorbing"}},
        ),
    ],
)
def test_an_npcs_numbers_are_worked_out(desk, fields, expected):
    assert numbers(desk, npc(**fields), expected) == expected


def test_attacks_add_up_level_skills_and_weapon(desk):
    bow = {
        "att1": "dexterity",
        "att2": "insight",
        "prec": 1,
        "damage": 8,
        "type": "physical",
        "range": "distance",
    }
    shot = {"name": "Shot", "weapon": bow, "type": "wind", "flathit": "2", "flatdmg": "-1"}
    bite = BITE | {"extraDamage": True, "special": ["**Multi (2)**"]}
    desk.bring("eel.json", npc(attacks=[bite], weaponattacks=[shot], extra={"precision": True}))
    bite, shot = desk.table("attacks").values()
    assert (bite["accuracy"], bite["damage"], bite["effects"]) == (5, 15, ["Multi (2)"])
    assert (shot["accuracy"], shot["damage"], shot["type"], shot["range"]) == (8, 12, "air", "ranged")


def test_the_new_schema(desk):
    attack = {
        "name": "Gaze",
        "accuracy": {"attr1": "insight", "attr2": "willpower", "value": 1, "defense": "mdef"},
        "damage": {"value": 7, "type": "dark", "hrZero": True},
    }
    export = npc(
        schemaVersion=15,
        attributes={word.replace("will", "willpower"): {"base": size} for word, size in DICE.items()},
        resources={"hp": {"bonus": 10, "current": 30}, "mp": {"bonus": 5, "current": 999}},
        derived={"def": {"bonus": 2}, "mdef": {"override": 14}, "init": {"bonus": 1}},
        features={"init": {"enabled": True}, "precision": {"enabled": True}},
        attacks=[attack],
        spells=[attack | {"isOffensive": True, "cost": {"amount": 5, "perTarget": True}, "maxTargets": 2}],
    )
    expected = {"hp": 90, "max_hp": 90, "mp": 85, "defense": 12, "magic_defense": 14, "initiative": 13}
    assert numbers(desk, export, expected) == expected
    gaze, spell = desk.only("attacks"), desk.only("spells")
    assert (gaze["accuracy"], gaze["damage"], gaze["against"], gaze["high_roll"]) == (
        6,
        12,
        "magic defense",
        False,
    )
    assert (spell["mp"], spell["targets"], spell["accuracy"], spell["damage"]) == (5, 2, 3, 7)
    assert desk.only("bestiary")["starts_with"] == {"hp": 30}
    assert "resources.mp: Its current MP, 999, is lowered to its maximum, 85" in desk.said("guess")


def test_a_pc_wears_what_is_equipped_and_carries_the_rest(desk):
    pole = {"name": "Pole", "att1": "dexterity", "att2": "might", "prec": 1, "damage": 6, "isEquipped": True}
    export = pc(
        info={
            "fabulapoints": 4,
            "zenit": 120,
            "bonds": [{"name": "Bram", "loyality": True, "hatred": False}],
        },
        weapons=[pole, pole | {"name": "Spare Pole", "isEquipped": False}],
        armor=[{"name": "Mail", "def": 11, "mdef": 1, "martial": True, "isEquipped": True}],
        shields=[{"name": "Lid", "def": 2, "isEquipped": True}],
        modifiers={"mdef": 1, "meleePrec": 1},
    )
    expected = {
        "side": "party",
        "max_hp": 55,
        "max_mp": 70,
        "defense": 13,
        "magic_defense": 8,
        "fp": 4,
        "money": 120,
    }
    assert numbers(desk, export, expected) == expected
    assert (desk.only("attacks")["accuracy"], desk.only("bestiary")["items"]) == (2, ["Spare Pole"])
    assert desk.only("bestiary")["bonds"] == [{"name": "Bram", "feelings": ["loyalty"]}]
    assert not desk.said("check")


def test_a_stored_maximum_that_disagrees_is_kept_with_a_warning(desk):
    assert numbers(desk, pc(stats={"hp": {"max": 48}}), ["max_hp"]) == {"max_hp": 48}
    assert "stats.hp: Its maximum HP is 48, where the formula gives 55" in desk.said("check")


def test_a_bad_attack_or_character_costs_only_itself(desk):
    whole = npc(attacks=[BITE | {"name": "Odd", "attr1": "luck"}, BITE])
    desk.bring("all.json", [npc(name="Broken", attacks=[BITE], villain="grand"), 7, whole])
    assert (list(desk.table("bestiary")), list(desk.table("attacks"))) == (
        ["mock_lamprey"],
        ["mock_lamprey_bite"],
    )
    for complaint in ('[1]: "Broken" is skipped', "[2]: It is no NPC", '[3].attacks[1]: "Odd" is skipped'):
        assert complaint in desk.said("skipped")


def test_a_zip_of_exports_comes_in_and_a_bad_file_costs_only_itself(desk):
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        archive.writestr("npcs/eel.json", json.dumps(npc()))
        archive.writestr("npcs/crab.json", json.dumps(npc(name="Crab")))
        archive.writestr("npcs/cut.json", "{")
        archive.writestr("__MACOSX/npcs/._eel.json", bytes(20))
    assert list(desk.bring("all.zip", data.getvalue()).table("bestiary")) == ["mock_lamprey", "crab"]
    assert (desk.errors, desk.said("skipped").count("\n")) == ("", 0)
    assert "cut.json: It is not valid JSON" in desk.said("skipped")


@pytest.mark.parametrize(
    "again", [["ice", "fire"], ["ice"], ["bolt", "fire", "ice"]], ids=["swapped", "one gone", "one added"]
)
def test_two_attacks_of_one_name_keep_their_ids(desk, again):
    def bring(kinds):
        desk.bring("eel.json", npc(attacks=[BITE | {"type": kind} for kind in kinds]))
        return {desk.table("attacks")[id]["type"]: id for id in desk.only("bestiary")["attacks"]}

    before, after = bring(["fire", "ice"]), bring(again)
    assert list(after) == again
    assert all(after[kind] == id for kind, id in before.items() if kind in after)
    assert len(set((before | after).values())) == len(before | after)


OAR = {"name": "Oar", "att1": "dexterity", "att2": "might", "prec": 1, "damage": 6}


def weapons(desk, key="attacks"):
    attacks = desk.table("attacks")
    return [attacks[id] for id in desk.only("bestiary")[key]]


def test_a_newer_pc_uses_what_its_slots_point_at(desk):
    accuracy = {"attr1": "might", "attr2": "might", "value": 2}
    gear = {
        "weapons": [OAR, {"name": "Oar", "accuracy": accuracy, "damage": {"value": 9, "type": "ice"}}],
        "armor": [{"name": "Smock", "def": 1}, {"name": "Mail", "def": 11, "martial": True}],
        "shields": [{"name": "Lid", "def": 2, "modifiers": {"mdef": 1, "accuracy": 1}}],
    }
    slots = {
        "mainHand": {"source": "weapons", "name": "Oar", "index": 1},
        "offHand": {"source": "shields", "name": "Renamed", "index": 0},
        "armor": {"source": "armor", "name": "Mail"},
        "accessory": {"source": "accessories", "name": "Lost Ring", "index": 0},
    }
    expected = {"defense": 13, "magic_defense": 7}
    assert numbers(desk, pc(equipment=[gear], equippedSlots=slots), expected) == expected
    assert [(one["roll"], one["damage"], one["type"]) for one in weapons(desk)] == [("mig+mig", 9, "ice")]
    assert desk.only("shields")["accuracy_bonus"] == 1
    assert '"Lost Ring" is not among its gear' in desk.said("missing")


@pytest.mark.parametrize("hands", [2, "2", 2.0])
def test_a_weapon_takes_two_hands_however_the_number_is_written(desk, hands):
    pike = {"att1": "dexterity", "att2": "might", "damage": 8, "type": "physical", "hands": hands}
    desk.bring("eel.json", npc(attacks=[], weaponattacks=[{"name": "Pike", "weapon": pike}]))
    assert [attack["hands"] for attack in desk.table("attacks").values()] == [2]


def test_a_custom_weapon_is_worked_out_in_both_its_forms(desk):
    def customized(*words):
        return [{"name": f"weapon_customization_{word}"} for word in words]

    anchor = {
        "name": "Anchor",
        "isEquipped": True,
        "category": "weapon_category_heavy",
        "range": "weapon_range_melee",
        "accuracyCheck": {"att1": "dexterity", "att2": "might"},
        "type": "physical",
        "damageModifier": "1",
        "customizations": customized("powerful", "transforming", "quick"),
        "secondWeaponName": "Harpoon",
        "secondSelectedRange": "weapon_range_ranged",
        "secondSelectedType": "bolt",
        "secondCurrentCustomizations": customized("accurate", "elemental"),
    }
    desk.bring("odile.json", pc(customWeapons=[anchor]))
    assert [
        [one[key] for key in ("name", "accuracy", "damage", "type", "range")] for one in weapons(desk)
    ] == [
        ["Anchor", 0, 13, "physical", "melee"],
        ["Harpoon", 2, 7, "bolt", "ranged"],
    ]
    assert "so they are reminders: quick" in desk.said("check")


def test_a_vehicle_has_ordinary_bars_and_hits_harder(desk):
    expected = {"max_hp": 80, "max_mp": 80}
    assert numbers(desk, npc(rank="groupvehicle", attacks=[BITE]), expected) == expected
    assert (desk.only("attacks")["damage"], desk.said("guess")) == (15, "")


def test_a_pcs_spell_is_paid_for_each_target(desk):
    desk.bring("odile.json", pc(classes=[{"spells": [{"name": "Tarp", "mp": 5, "maxTargets": 3}]}]))
    assert [desk.only("spells")[key] for key in ("mp", "per_target", "targets")] == [5, True, 3]
