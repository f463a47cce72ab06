"""Small zones fights with known dice."""

import pytest

from tests.support import table_for
from tracker.engine.core.errors import Refusal
from tracker.engine.core.secrecy import TABLE, narrator_for
from tracker.engine.zones.rules import stats

CONTENT = """
[attacks.sword]
roll = "dex+mig"
damage = 10
[attacks.bow]
roll = "dex+ins"
damage = 8
range = "ranged"
[attacks.sweep]
damage = 5
targets = 2
[attacks.jab]
using = "punch"
[attacks.boot]
using = "kick"
[attacks.net]
range = "ranged"
seals = "legs"
[spells.spark]
mp = 10
per_target = true
targets = 3
damage = 15
type = "fire"
[spells.mend]
mp = 10
heals = 20
[spells.roar]
mp = 5
battlefield = true
inflicts = "shaken"
"""
ARMED = 'attacks = ["sword", "bow", "sweep", "jab", "boot", "net"], spells = ["spark", "mend", "roar"]'


def pc(name="Kit", more="", zone="frontline"):
    """Level 5 and all d8 unless `more` says otherwise: 45 HP and MP, both defenses 8."""
    return _fighter(name, "party", more, zone)


def npc(name="Rat", more="", zone="frontline"):
    """The same, with 50 HP."""
    return _fighter(name, "enemies", more, zone)


def _fighter(name, side, more, zone):
    parts = [f'name = "{name}", side = "{side}"', ARMED, f'zone = "{zone}"' if zone else "", more]
    return "{ " + ", ".join(filter(None, parts)) + " }"


def encounter(*fighters, top=""):
    return f'system = "zones"\nfighters = [{", ".join(fighters or (pc(), npc()))}]\n{top}\n{CONTENT}'


class Arena:
    def __init__(self, table):
        self.table = table

    def __call__(self, *commands):
        """Carries out commands, and gives what they logged."""
        return "\n".join(line for command in commands for line in self.table.apply(command))

    def __getitem__(self, name):
        return next(fighter for fighter in self.battle.fighters if fighter.name == name)

    @property
    def battle(self):
        return self.table.battle

    @property
    def state(self):
        return self.table.state()

    def lost(self, name):
        return self[name].max_hp - self[name].hp

    def defenses(self, name):
        return tuple(
            stats.defense(self.battle, self[name], which).total for which in ("defense", "magic defense")
        )

    def pick(self, id):
        """Answers the open question."""
        return self(f"pick {[option.id for option in self.battle.fight.question.options].index(id) + 1}")

    def refuses(self, command, saying):
        before = self.state
        with pytest.raises(Refusal, match=saying):
            self(command)
        assert self.state == before

    def players_read(self, *commands):
        events = [event for command in commands for event in self.table.do(command)]
        lines = narrator_for(self.battle, TABLE).lines(events)
        return "\n".join("".join(span.text for span in line) for line in lines)

    def passes(self):
        """Who is up at each Space, to the round's end."""
        names = []
        while name := self.state["active"]:
            names.append(name)
            self("next")
        return names


def setup(*fighters, top="", seed=1):
    return Arena(table_for(encounter(*fighters, top=top), seed))


def fight(*fighters, top="", seed=1, first="party"):
    """In round 1."""
    arena = setup(*fighters, top=top, seed=seed)
    for side, about in arena.state["sides"].items():
        arena(f'roll "{about["leader"]}" {"6 6" if side == first else "1 2"}')
    arena("start")
    return arena
