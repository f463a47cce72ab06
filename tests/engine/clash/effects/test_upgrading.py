from tracker.storage.migrations import StoredFight, migrate


def test_a_released_fight_is_reworded_so_that_its_bonus_damage_still_reaches_both_bars():
    later = "[Combat Start] This round, once per round, on clash win, deal +1 damage"
    kept = [
        "Take 1 less damage",
        "[On Hit] Deal 2 bonus damage",
        "Deal +1 Stagger damage",
        "Deal 50% more damage",
    ]
    content = {
        "cards": {"cut": {"dice": ["slash 3-6 Deal +2 damage [On Hit] Deal 1 damage"], "effects": [later]}},
        "passives": {"keen": {"effects": ["Slash damage +3", "Pierce damage +1", *kept]}},
        "sentences": {"Pierce damage +1": False},
    }
    fighter = {"granted": [{"label": "Cut", "text": later}], "fired": {f"Cut: {later} (1)": 1}}
    migrate(StoredFight("clash", {"fighters": [fighter]}, content), 1)

    now = f"{later} and Stagger damage"
    die = "slash 3-6 Deal +2 damage and Stagger damage [On Hit] Deal 1 damage"
    assert content["cards"]["cut"] == {"dice": [die], "effects": [now]}
    assert content["passives"]["keen"]["effects"] == [
        "Slash damage and Stagger damage +3",
        "Pierce damage +1",
        *kept,
    ]
    assert fighter == {"granted": [{"label": "Cut", "text": now}], "fired": {f"Cut: {now} (1)": 1}}
