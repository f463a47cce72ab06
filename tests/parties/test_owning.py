"""E11: what a party owns, and its rewards."""

import pytest

from tests.pitfalls.cast import fighter
from tracker.engine.core import owning
from tracker.engine.core.errors import FileError, Refusal
from tracker.storage.uses import uses_of

#: In each system: something that the crew lacks, its slot, and something else.
PRIZES = {
    "clash": ("hook", "deck", "scald"),
    "percent": ("boat_hook", "weapon", "cork_jerkin"),
    "zones": ("hook", "attacks", "oilskin"),
}


def owns(visit):
    return visit.table.state()["sides"]["party"]["owns"]


def offered(visit):
    return [(one.gear.partition(".")[2], one.source) for one in owning.offer(visit.table.battle)]


def test_e11_a_party_owns_what_its_members_start_with_and_copies_are_not_counted(clash):
    assert owns(clash.sheet("equip Ines deck hook")) == ["jab"]


def test_e11_a_victory_offers_the_rewards_and_the_beaten_enemies_gear_and_asks_nothing(crew):
    prize, slot, reward = PRIZES[crew.system]
    enemies = [fighter(crew.system, "Rat", "enemies", **{slot: prize})]
    fight = crew.fight("start", fighters=enemies, rewards=[reward])
    assert offered(fight) == []
    fight("damage Rat 999")
    assert (offered(fight), fight.table.state()["question"]) == ([(reward, None), (prize, "Rat")], None)
    assert offered(fight(f"reward {prize}")) == [(reward, None)]
    assert prize in owns(fight) and prize in owns(crew.sheet()) and prize in owns(crew.next_fight())
    assert reward not in owns(crew.sheet())


def test_a_defeat_offers_nothing_and_neither_does_an_enemy_who_was_never_seen(clash):
    enemies = [fighter("clash", "Lurker", "enemies", deck="hook", hidden=True)]
    assert offered(clash.fight("start; end party", fighters=enemies)) == []
    assert offered(clash.fight("start; end enemies", rewards=["hook"])) == []


def test_a_reward_reaches_the_sheet_at_once_and_undo_takes_it_back(crew):
    prize = PRIZES[crew.system][0]
    first, second = crew.fight("start"), crew.fight("start")
    first(f"reward {prize}")
    second(f"reward {prize}; end party")
    first("undo")
    assert owns(crew.sheet()).count(prize) == 1
    second("undo 2")
    assert prize not in owns(crew.sheet())


def test_rewards_on_the_sheet_outlast_an_edit_to_the_file(crew):
    prize, _, other = PRIZES[crew.system]
    assert "already" in crew.sheet(f"reward {prize}, {other}; reward {prize}").log[-1]
    crew.write(crew.member("Ines", hp=61))
    assert owns(crew.sheet())[-2:] == owns(crew.next_fight())[-2:] == [prize, other]


def test_an_unknown_reward_is_reported_with_the_nearest(clash):
    with pytest.raises(Refusal, match='Did you mean "hook"'):
        clash.sheet("reward hoook")
    with pytest.raises(FileError, match=r'rewards.*Did you mean "hook"'):
        clash.next_fight(rewards=["hoook"])


def test_an_id_that_two_tables_have_is_told_apart_by_its_table(clash):
    clash.write(clash.member("Ines"), key_pages={"hook": {"hp": 9, "stagger": 9}})
    with pytest.raises(Refusal, match=r"key_pages\.hook or cards\.hook"):
        clash.sheet("reward hook")
    battle = clash.sheet("reward key_pages.hook").table.battle
    assert (owning.owned_ids(battle, "key_pages"), owning.owned_ids(battle, "cards")) == (["hook"], ["jab"])


def test_a_boss_offers_the_cards_of_each_of_its_phases(clash):
    clash.write(clash.member("Ines"), bestiary={"king": {"hp": 9, "stagger": 9, "moves": "scald"}})
    fight = clash.fight(
        "start; become Rat king; end party", fighters=[fighter("clash", "Rat", "enemies", deck="hook")]
    )
    assert offered(fight) == [("hook", "Rat"), ("scald", "King")]


def test_the_editor_knows_of_a_reward_and_of_a_move_given_on_the_sheet(clash):
    system = clash.sheet("reward hook; give Ines hook moves").table.battle.system
    uses = uses_of(clash.campaign, system, clash.campaign.library(system).find("cards", "hook"))
    assert uses == ["a reward, on the sheet of Crew", "Ines's moves, on the sheet of Crew"]
