"""A party of four with the shipped skills fights an imported villain and two imported soldiers to the end."""

import pytest
import tomli_w

from tests.importers.test_fultimator import npc
from tracker.table import Table

CLEAVER = {"range": "melee", "attr1": "dexterity", "attr2": "might", "type": "physical"}
MAGIC = {"attr1": "insight", "attr2": "will"}
ABBESS = npc(
    name="Salt Abbess",
    lvl=10,
    rank="champion2",
    villain="minor",
    attributes={"dexterity": 8, "insight": 10, "might": 6, "will": 8},
    affinities={"fire": "vu", "ice": "rs"},
    attacks=[CLEAVER | {"name": "Censer", "special": ["Deals 5 extra damage against **slow** targets."]}],
    spells=[
        MAGIC
        | {"name": "Brine", "type": "offensive", "mp": "10 × T", "target": "Up to two creatures"}
        | {
            "effect": "The Abbess wrings out her veil. Each target suffers 【HR + 5】 **ice** damage. "
            "**Opportunity:** each target suffers **slow**."
        },
        MAGIC
        | {"name": "Crust", "type": "", "mp": "10", "target": "Self", "duration": "Scene"}
        | {"effect": "Until this spell ends, the Salt Abbess gains Resistance to **physical** damage."},
    ],
    special=[
        {"name": "Last Rites", "effect": "When she enters Crisis, each enemy suffers **shaken**."},
        {"name": "Tide Clock", "effect": "She knows the hour of every tide, and leaves before the next one."},
    ],
)
NOVICE = npc(
    name="Novice",
    lvl=5,
    attributes={"dexterity": 8, "insight": 6, "might": 6, "will": 8},
    attacks=[CLEAVER | {"name": "Rake", "special": ["Inflicts Slow"]}],
    special=[{"name": "Devotion", "effect": "When an ally is reduced to 0 HP, the novice suffers enraged."}],
)
SKILLS = {
    "Ash": {"adrenaline": 2, "frenzy": 1, "counterattack": 1, "dodge": 2},
    "Bree": {"protect": 1, "bodyguard": 1, "provoke": 2, "defensive_mastery": 2},
    "Cole": {"bladestorm": 1, "melee_weapon_mastery": 2, "cheap_shot": 2},
    "Dara": {"barrage": 1, "ranged_weapon_mastery": 2, "warning_shot": 1},
}
GEAR = {
    "Ash": {"attacks": "paired_knives"},
    "Bree": {"attacks": "mooring_maul", "shield": "hatch_cover"},
    "Cole": {"attacks": "boathook"},
    "Dara": {"attacks": "line_thrower"},
}


def stage(desk):
    desk.take(desk.put("abbess.json", ABBESS), desk.put("novice.json", NOVICE))
    party = [{"name": name, "side": "party", "skills": SKILLS[name], **GEAR[name]} for name in SKILLS]
    foes = [{"from": "salt_abbess", "side": "enemies"}, {"from": "novice", "side": "enemies", "count": 2}]
    return desk.put("fight.toml", tomli_w.dumps({"system": "zones", "fighters": party + foes}))


def rolled(table, who, faces, *commands):
    table.apply(f"roll {who} {faces}")
    return "\n".join(line for command in commands for line in table.apply(command))


def test_every_number_comes_from_the_sentences(desk):
    table = Table.open(stage(desk), desk.campaign, 1)
    assert [text[:9] for text, automatic in table.battle.content.sentences.items() if not automatic] == [
        "She knows"
    ]
    rolled(table, "Ash", "1 2", "roll e 8 8", "start")

    assert "Ash is slow" in rolled(table, "f", "6 5", "attack f Ash")
    assert "+ 2 Melee Weapon Mastery" in rolled(table, "Cole", "4 5", "attack Cole e,g")
    assert "HR 6 + 5 + 5 Censer = 16" in rolled(table, "e", "6 4", "attack e Ash")
    assert "HR 6 + 5 − 2 Defensive Mastery = 9" in "\n".join(table.apply("accept Bree"))
    assert "Ash is shaken" in "\n".join(table.apply("damage e 40"))
    assert "Novice 1 is enraged" in "\n".join(table.apply("damage g 40"))


@pytest.mark.parametrize("seed", range(2))
def test_the_app_plays_it_to_the_end(desk, seed):
    table = Table.open(stage(desk), desk.campaign, seed)
    log = table.apply("start")
    while not table.battle.fight.result:
        up = table.battle.active()
        log += table.apply("pick 1" if table.battle.fight.question else f"auto {up.letter}" if up else "next")
    assert "Ranged Weapon Mastery" in "\n".join(log)
