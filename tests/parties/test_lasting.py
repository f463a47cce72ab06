"""Whatever a party's sheet accepts, the next fight has. This tries every command and every setting."""

import random

import pytest

from tests.parties.crew import Crew
from tracker.engine.core.carryover.edits import plain_fields
from tracker.engine.core.carryover.packing import pack
from tracker.engine.core.command import perform
from tracker.engine.core.content.library import Source
from tracker.engine.core.errors import Refusal
from tracker.engine.core.opening import prepare
from tracker.engine.core.params import quote
from tracker.engine.core.snapshot import copy
from tracker.engine.systems import system_named
from tracker.table import Table

PARTIES = {"clash": "night_shift", "percent": "ferry_crew", "zones": "lantern_barge"}
#: For the arguments that offer nothing to choose from.
WORDS = ["2", "9", "99", "1-4", "+5z", "+Lamp", "swords 5", "fire 50", "12 fire +3", "scald", "ferry_sabre"]
#: What counts a fight's own doings, and where a fighter's entry is kept.
OF_ONE_FIGHT = {
    "dealt",
    "taken",
    "rolls",
    "known",
    "set_lower",
    "origin",
    "first_origin",
    "loadout",
    "letter",
}


def some_line(battle, command, rng, fixed):
    """A command with arguments from among those that a prompt offers. `fixed` has words by position."""
    words, values = [command.name], []
    for place, declared in enumerate(command.params):
        param = declared.given(battle, values)
        if param.optional and rng.random() < 0.4:
            values.append(None)
            continue
        offered = [quote(option.id) for option in param.offer(battle, values)]
        word = fixed.get(place) or rng.choice(offered if offered and rng.random() < 0.8 else WORDS)
        value = param.read(battle, word, values)
        values.append(param.gather([value]) if param.greedy else value)
        words += [declared.keyword, word] if declared.keyword else [word]
    return " ".join(words)


def members(battle):
    return {
        fighter.member: {
            key: value for key, value in plain_fields(fighter).items() if key not in OF_ONE_FIGHT
        }
        for fighter in battle.fighters
        if not battle.system.carryover.retired(fighter)
    }


@pytest.mark.parametrize("name", PARTIES)
def test_each_command_and_setting_lasts_or_is_refused(campaign, name):
    system, rng, accepted = system_named(name), random.Random(1), set()
    fight = prepare(system, Source("", {"party": PARTIES[name]}), campaign.library(system))
    with Table.party_sheet(system, PARTIES[name], campaign) as table:
        sheet = table.battle
    tries = [(command, {}) for command in system.commands]
    tries += [(system.commands["set"], {1: setting}) for setting in system.settings]
    for command, fixed in tries:
        for _ in range(12):
            trial = copy(sheet)
            try:
                line = some_line(trial, command, rng, fixed)
                if perform(trial, line) is not None:
                    break
                while trial.fight.question:
                    asked = trial.fight.question
                    perform(trial, f"roll {asked.fighter}" if asked.faces else "pick 1")
            except Refusal:
                continue
            opened = fight.open(1, trial.load_library, pack(trial))
            assert members(opened) == members(trial), line
            assert opened.fight.rules == trial.fight.rules, line
            if members(trial) != members(sheet):
                accepted.add(fixed.get(1, command.name))
                sheet = trial if len(members(trial)) > 2 else sheet
                break
    assert accepted >= {"max_hp", "notes", "name", "equip", "damage", "tag"} and len(accepted) > 15


@pytest.mark.parametrize(
    ("system", "commands", "has"),
    [
        (
            "clash",
            "set Ines speed_dice 3; give Ines hook deck",
            {"speed_dice": 3, "deck": ["jab"] * 9 + ["hook"]},
        ),
        ("clash", "set Ines max_stagger 50; set Ines slash weak", {"stagger": 50, "resist": {"slash": 1.5}}),
        ("clash", "set Ines max_light 5; equip Ines deck hook", {"light": 5, "deck": ["hook"]}),
        ("clash", "give Ines hook deck; equip Ines deck jab", {"deck": ["jab"]}),
        ("percent", "set Ines pow 40; set Ines attack none", {"pow": 40, "attack": None}),
        ("percent", "set Ines spares boat_hook; set Ines weapon boat_hook", {"spares": []}),
        ("zones", "set Ines dex d12; set Ines max_ip 9", {"dex": 12, "ip": 9}),
    ],
)
def test_what_the_sheet_confirms_is_in_the_next_fight_and_the_one_after(campaign, system, commands, has):
    crew = Crew(campaign, system)
    with crew.tables:
        crew.sheet(commands)
        for _ in range(2):
            fight = crew.fight()
            assert {field: getattr(fight["Ines"], field) for field in has} == has
            fight("start; end party")


def test_a_greater_maximum_is_no_wound_and_heals_none(crew):
    crew.sheet("set Ines,Oren max_hp 99; damage Oren 9; set Oren max_hp 70")
    fight = crew.next_fight()
    assert [(one.hp, one.max_hp) for one in (fight["Ines"], fight["Oren"])] == [(99, 99), (61, 70)]


@pytest.mark.parametrize(
    "command", ["ward Ines 5", "tag Ines Dizzy 2", "rule wounds carry; rule wounds heal"]
)
def test_what_cannot_last_is_refused(crew, command):
    with pytest.raises(Refusal, match=r"cannot (last|keep)"):
        crew.sheet(command)
