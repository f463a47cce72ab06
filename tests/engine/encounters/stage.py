"""One small cast in any system: Ines and Oren against a Rat, with a Pup and a Dire Rat in the bestiary."""

from tests.pitfalls.cast import TABLES, fighter
from tests.support import shipped_only
from tracker.engine.core.content.library import Source
from tracker.engine.core.narrator import text_of
from tracker.engine.core.roster import find
from tracker.engine.core.secrecy import TABLE, narrator_for
from tracker.table import Table

#: A second thing to play, and one that cannot be paid for or used twice.
MOVES = {
    "clash": {"cards": {"bite": {"dice": ["slash 2"]}, "howl": {"cost": 3, "dice": ["blunt 1"]}}},
    "percent": {"abilities": {"jab": {}, "bite": {}, "howl": {"uses": 1}}},
    "zones": {"attacks": {"bite": {"damage": 2}}, "spells": {"howl": {"mp": 30, "damage": 1}}},
}


def beast(system, name, speed=3, **keys):
    return {
        key: value for key, value in fighter(system, name, "enemies", speed, **keys).items() if key != "side"
    }


def written(system, rat=None, heroes=("Ines", "Oren"), others=(), **keys):
    party = [fighter(system, name, "party", 6) for name in heroes]
    data = {"system": system, "fighters": [*party, fighter(system, "Rat", "enemies", **rat or {}), *others]}
    bestiary = {"pup": beast(system, "Pup", hp=10), "dire_rat": beast(system, "Dire Rat", hp=90)}
    for tables in (TABLES[system], MOVES[system], {"bestiary": bestiary}, keys):
        for key, value in tables.items():
            data[key] = data.get(key, {}) | value if isinstance(value, dict) else value
    return data


class Stage:
    def __init__(self, system, seed=1, campaign=None, **keys):
        self.table = Table.start(
            Source("cellar.toml", written(system, **keys)), campaign or shipped_only(), seed
        )
        self.events = []

    def __call__(self, commands):
        """Carries out commands, and gives what they logged."""
        events = [event for command in commands.split(";") for event in self.table.do(command)]
        self.events += events
        return "\n".join(map(text_of, self.battle.narrator().lines(events)))

    def __getitem__(self, name):
        return find(self.battle, name)

    @property
    def battle(self):
        return self.table.battle

    @property
    def state(self):
        return self.table.state()

    @property
    def players_log(self):
        return "\n".join(map(text_of, narrator_for(self.battle, TABLE).lines(self.events)))

    def standing(self, side="enemies"):
        return [one.name for one in self.battle.standing(side)]

    def enemies_round(self):
        """The app plays for the enemies, the party passes, and the next round begins. Gives the log."""
        lines, round = [], self.state["round"]
        if self.battle.system.name == "clash":
            return self("auto; round")
        while self.state["round"] == round and not self.state["outcome"]:
            up = self.battle.active()
            done = up and self.battle.system.turn_order.done(self.battle, up)
            lines.append(self(f"auto {up.letter}" if up and up.side == "enemies" and not done else "next"))
        return "\n".join(lines)


def started(system, **keys):
    stage = Stage(system, **keys)
    stage("start")
    return stage


def passive_of_the_rat(system, *effects):
    """The keys of a Stage in which it has those sentences."""
    return {"rat": {"passives": ["nature"]}, "passives": {"nature": {"effects": list(effects)}}}
