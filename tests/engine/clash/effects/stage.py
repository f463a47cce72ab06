"""A small fight in which to try a sentence. Ada (a) and Bo (b) face Cur (c) and Dog (d), fastest first."""

import tomli_w

from tests.support import table_for
from tracker.engine.core.narrator import text_of
from tracker.engine.core.reminders import Reminder
from tracker.engine.core.secrecy import GM, TABLE, narrator_for

NO_MOVES = {"moves": [], "deck": ["maul"] * 4}
SPEEDS = {"Ada": 6, "Bo": 5, "Cur": 3, "Dog": 2}
CARDS = {
    "jab": {"dice": ["slash 4"]},
    "feint": {"dice": ["pierce 2", "pierce 2", "pierce 2"]},
    "maul": {"cost": 2, "dice": ["blunt 9"]},
    "wall": {"cost": 1, "dice": ["block 3"]},
}


class Stage:
    """Everyone has 50 HP, 50 Stagger and every card as a move. `trick` is made of `dice` and `card`.

    `ada` and `cur` are those fighters' keys; their `passive` is a sentence or several.
    """

    def __init__(self, dice=("slash 5",), card=(), ada=(), cur=(), seed=1, trick=(), **tables):
        dice = [dice] if isinstance(dice, str) else list(dice)
        cards = CARDS | tables.pop("cards", {}) | {"trick": {"dice": dice, "effects": card, **dict(trick)}}
        passives, fighters = {}, []
        for (name, speed), own in zip(SPEEDS.items(), (dict(ada), {}, dict(cur), {}), strict=True):
            if passive := own.pop("passive", None):
                id = "knack" if name == "Ada" else "quirk"
                passives[id], own["passives"] = {"effects": passive}, [id]
            side = "party" if speed > 4 else "enemies"
            usual = {"name": name, "side": side, "hp": 50, "stagger": 50, "speed": speed, "moves": [*cards]}
            fighters.append(usual | own)
        written = {"system": "clash", "cards": cards, "passives": passives, "fighters": fighters, **tables}
        self.table = table_for(tomli_w.dumps(written), seed)
        self.events = []
        self.do("start")

    def do(self, *commands):
        for command in commands:
            self.events += self.table.do(command)
        return self

    def hit(self):
        """Ada's trick at Cur, one-sided, up to the round's end but not past it."""
        return self.do("play a trick c").resolve()

    def clash(self, card="jab"):
        return self.do("play a trick c", f"play c {card} a").resolve()

    def resolve(self):
        fight = self.battle.fight
        while not fight.result and (fight.phase == "declare" or fight.queue or fight.agenda):
            self.do("next")
        return self

    @property
    def battle(self):
        return self.table.battle

    def __getattr__(self, name):
        return next(fighter for fighter in self.battle.fighters if fighter.name.lower() == name)

    def log(self, players=False):
        return "\n".join(
            text_of(line) for line in narrator_for(self.battle, TABLE if players else GM).lines(self.events)
        )

    def rolls(self, name="ada"):
        throws = (t for e in self.events if e.tag == "clash.pair" for t in (e.first, e.second) if t)
        return [throw.total for throw in throws if throw.fighter == getattr(self, name).id]

    @property
    def reminders(self):
        return [event.text for event in self.events if isinstance(event, Reminder)]
