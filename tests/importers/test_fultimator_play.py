"""An import plays as its page reads."""

import pytest
import tomli_w

from tests.importers.test_fultimator import BITE, FLARE, OAR, npc, pc
from tracker.engine.core.errors import Refusal
from tracker.engine.core.roster import find
from tracker.table import Table

POST = {"hp": 200, "mp": 100, "defense": 1, "magic_defense": 1, "zone": "frontline"}


class Fight:
    """The imported character, `a`, against three posts, `b` to `d`."""

    def __init__(self, desk, export, **post):
        (id,) = desk.bring("export.json", export).table("bestiary")
        side, other = ("party", "enemies") if export["dataType"] == "pc" else ("enemies", "party")
        posts = {"name": "Post", "side": other, "count": 3, **POST, **post}
        fighters = [{"from": id, "side": side, "zone": "frontline"}, posts]
        path = desk.put("fight.toml", tomli_w.dumps({"system": "zones", "fighters": fighters}))
        self.table = Table.open(path, desk.campaign, 1)
        self.table.apply("start")
        self.me = find(self.table.battle, export["name"]).letter
        self.posts = [find(self.table.battle, f"Post {number}").letter for number in (1, 2, 3)]

    def __call__(self, command, *rolls):
        if rolls:
            self.table.apply(f"roll {self.me} {' '.join(map(str, rolls))}")
        a, b, c = self.posts
        return "\n".join(self.table.apply(command.format(me=self.me, a=a, b=b, c=c)))

    def of(self, name):
        return next(one for one in self.table.state()["fighters"] if one["name"] == name)


def flare(desk, effect, **keys):
    return Fight(desk, npc(spells=[FLARE | {"effect": effect} | keys]))


@pytest.mark.parametrize("cost", ["10 × T", "10xT"])
def test_a_spell_deals_the_damage_in_its_prose(desk, cost):
    fight = flare(
        desk, "Each target suffers **【HR + 15】** **fire** damage.", mp=cost, target="1~3 Creatures"
    )
    fight("cast {me} mock_lamprey_flare {a},{b},{c}", 3, 5)
    assert (fight.of("Post 3")["hp"], fight.of("Mock Lamprey")["mp"]) == (180, 50)


def test_a_loss_of_mind_points_is_no_damage(desk):
    fight = flare(desk, "The target loses 【HR + 10】 Mind Points.")
    fight("cast {me} mock_lamprey_flare {a}", 3, 5)
    assert (fight.of("Post 1")["hp"], fight.of("Post 1")["mp"]) == (200, 85)


def test_a_rider_that_is_not_understood_leaves_the_damage_automatic(desk):
    fight = flare(desk, "The target suffers 【HR + 5】 ice damage. Its boots freeze to the deck for 2 hours.")
    assert "Its boots freeze" in fight("cast {me} mock_lamprey_flare {a}", 3, 5)
    assert fight.of("Post 1")["hp"] == 190


@pytest.mark.parametrize(
    "text", ["Ogni bersaglio subisce 【TM + 5】 danni da gelo.", "El objetivo queda lento."]
)
def test_prose_in_another_language_is_a_reminder_with_a_warning(desk, text):
    fight = flare(desk, text, mp="5 x B", target="Fino a tre creature")
    assert text in fight("cast {me} mock_lamprey_flare {a},{b},{c}", 3, 5)
    assert (fight.of("Post 1")["hp"], fight.of("Mock Lamprey")["mp"]) == (200, 65)
    assert "is not in English" in desk.said("check")


def test_an_area_spell_reaches_every_foe(desk):
    fight = flare(
        desk, "Each target suffers **slow**.", type="", target="Any number of creatures you can see"
    )
    fight("cast {me} mock_lamprey_flare {a},{b},{c}")
    assert fight.of("Post 3")["statuses"] == ["slow"]


def test_an_attacks_prose_holds_only_when_it_says(desk):
    fight = Fight(desk, npc(attacks=[BITE | {"special": ["While in Crisis, this attack has multi (2)."]}]))
    with pytest.raises(Refusal):
        fight("attack {me} {a},{b}")
    fight("damage {me} 60")
    fight("attack {me} {a},{b}", 3, 5)
    assert fight.of("Post 2")["hp"] == 185


def test_rules_are_passives_and_actions_can_be_used(desk):
    rules = [{"name": "Slime", "effect": "Mock Lamprey is immune to **slow**."}]
    actions = [{"name": "Feed", "effect": "Mock Lamprey recovers 20 Hit Points."}]
    fight = Fight(desk, npc(special=rules, actions=actions))
    fight("damage {me} 30")
    fight("use {me} mock_lamprey_feed {me}")
    assert fight.of("Mock Lamprey")["hp"] == 70
    assert (desk.report.automatic, desk.only("bestiary")["passives"]) == (2, ["mock_lamprey_slime"])


def test_a_rule_that_only_explains_a_number_does_not_count_twice(desk):
    rules = [{"name": "Scales", "effect": "It gains a +2 bonus to Defense."}]
    (fighter,) = desk.bring("eel.json", npc(special=rules, extra={"def": 2})).report.fighters
    assert fighter["defense"] == 12
    assert "already, so that is a reminder" in desk.said("guess")


def test_a_companion_has_no_turn_and_its_skill_level_counts_once(desk):
    hound = npc(rank="companion", companionlvl=3, companionpclvl=20, attacks=[BITE])
    (fighter,) = desk.bring("hound.json", hound).report.fighters
    assert (fighter["max_hp"], fighter["turns"], desk.only("attacks")["accuracy"]) == (34, 0, 2)


def test_a_pcs_skills_are_matched_by_name_and_its_gear_adds_damage(desk):
    skills = [
        {"skillName": "Dodge", "currentLvl": 2, "description": "Dodge_desc"},
        {"skillName": "Schivata", "specialSkill": "Melee Weapon Mastery", "currentLvl": 3},
        {"skillName": "Adrenaline", "currentLvl": 0},
        {"skillName": "Bilge Lore", "currentLvl": 2, "description": "BilgeLore_desc"},
    ]
    gloves = {"name": "Mitts", "isEquipped": True, "damageMeleeModifier": 5}
    odile = pc(weapons=[OAR | {"isEquipped": True}], accessories=[gloves], statuses={"insUp": True})
    odile["classes"][0]["skills"] = skills
    fight = Fight(desk, odile)
    levels = {"dodge": 2, "melee_weapon_mastery": 3, "odile_bilge_lore": 2, "odile_ins_up": 1}
    assert desk.only("bestiary")["skills"] == levels
    assert (fight.of("Odile")["defense"], fight.of("Odile")["magic_defense"]) == (12, 8)
    assert "= 12" in fight("attack {me} {a}", 3, 5)
    assert fight.of("Post 1")["hp"] == 184
