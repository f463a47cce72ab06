"""Percent fights for tests: Wren of the party against a Bandit, changed as a test needs."""

import tomllib

import tomli_w

from tests.support import table_for
from tracker.engine.core.roster import find
from tracker.engine.core.secrecy import TABLE, narrator_for

CONTENT = tomllib.loads("""
    system = "percent"
    skills.swimming = { stat = "pow" }
    weapons.long_sword = { stat = "pow", percent = 90, skill = "swords" }
    weapons.wand = { stat = "knw", percent = 70, skill = "wands" }
    abilities.great_fire_slash = { stat = "pow", percent = { normal = 10, fire = 20 } }
    abilities.mind_spike = { stat = "knw", percent = 30 }
    abilities.brand = { inflicts = { status = "burning", dc = 12 } }
    abilities.salve = { heals = 50, cures = "burning" }
    statuses.burning = { resist = "fortitude", damage = 4 }
    statuses.asleep = { resist = "fortitude", loses_turn = true }
    statuses.warded = { turns = 2, defenses = { physical = -50 } }
""")
WREN = {
    "name": "Wren",
    "side": "party",
    "hp": 80,
    "stats": {"pow": 30, "knw": 20, "dex": 14},
    "skills": {"swords": 5},
    "weapon": "long_sword",
    "abilities": list(CONTENT["abilities"]),
}
BANDIT = {"name": "Bandit", "side": "enemies", "hp": 100, "stats": {"pow": 20, "dex": 9}}


def extra(name, dex=5, side="enemies", **keys):
    return {"name": name, "side": side, "hp": 100, "stats": {"dex": dex}} | keys


def encounter(wren=None, bandit=None, others=(), **keys):
    """The text of the encounter. A fighter's key that is given as None is left out."""
    both = (WREN | (wren or {}), BANDIT | (bandit or {}))
    fighters = [{key: value for key, value in one.items() if value is not None} for one in both]
    tables = {key: CONTENT[key] | value for key, value in keys.items() if key in CONTENT}
    return tomli_w.dumps(CONTENT | keys | tables | {"fighters": [*fighters, *others]})


class Play:
    def __init__(self, table):
        self.table = table

    @property
    def battle(self):
        return self.table.battle

    @property
    def state(self):
        return self.table.state()

    def __call__(self, *commands):
        """Carries out commands, and gives their lines of the log."""
        return [line for command in commands for line in self.table.apply(command)]

    def __getitem__(self, name):
        return find(self.battle, name)

    def lost(self, name):
        return self[name].max_hp - self[name].hp

    def statuses(self, name):
        return [one.status for one in self[name].statuses]

    def for_players(self, *commands):
        events = [event for command in commands for event in self.table.do(command)]
        return [
            "".join(span.text for span in line) for line in narrator_for(self.battle, TABLE).lines(events)
        ]

    def turns_left(self):
        """Steps into the next round, and gives everyone who was up on the way."""
        names, present = [], self.state["round"]
        while self.state["round"] == present:
            names += [self.state["active"]] if self.state["active"] else []
            self("next")
        return names


def setup(wren=None, bandit=None, others=(), seed=1, **keys):
    return Play(table_for(encounter(wren, bandit, others, **keys), seed))


def duel(wren=None, bandit=None, others=(), seed=1, **keys):
    """A fight that has started. Wren is up, unless someone is faster."""
    play = setup(wren, bandit, others, seed, **keys)
    play("start")
    return play


def hit(play, ability="", attacker="Wren", target="Bandit"):
    """An attack that cannot be dodged."""
    return play(f"attack {attacker} {target} {ability} hit 20 dodge 1")
