"""Small clash fights for tests. Fixed dice such as `slash 4` make a rule's example play as written."""

from tests.support import shipped_only
from tracker.engine.clash.resolve.pairs import Pair
from tracker.engine.core.content.library import Source
from tracker.engine.core.narrator import text_of
from tracker.engine.core.secrecy import GM, TABLE, narrator_for
from tracker.engine.core.snapshot import freeze
from tracker.table import Table

CARDS = {
    "cut": {"cost": 1, "dice": ["slash 4"]},
    "jab": {"dice": ["pierce 1"]},
    "wall": {"dice": ["block 5"]},
    "smash": {"dice": ["blunt 50"]},
}


def hero(name="Ines", **keys):
    usual = {"side": "party", "hp": 100, "stagger": 50, "speed": 5}
    return {"name": name} | usual | ({} if "deck" in keys else {"moves": list(CARDS)}) | keys


def foe(name="Rat", **keys):
    return hero(name, **{"side": "enemies", "speed": 2} | keys)


class Seen:
    """A fighter as it is now, whatever has been undone or refused since."""

    def __init__(self, bout, letter):
        self._bout, self._letter = bout, letter

    def __getattr__(self, key):
        return getattr(next(one for one in self._bout.battle.fighters if one.letter == self._letter), key)

    @property
    def hp_lost(self):
        return self.max_hp - self.hp

    @property
    def stagger_lost(self):
        return self.max_stagger - self.stagger

    @property
    def lost(self):
        return self.hp_lost, self.stagger_lost

    @property
    def coins(self):
        return self.positive, self.negative

    @property
    def json(self):
        return next(one for one in self._bout.json["fighters"] if one["letter"] == self._letter)


class Bout:
    """A fight in setup. Its fighters are `a`, `b`, `c` and so on, as their letters are."""

    def __init__(self, *fighters, cards=None, seed=1, **keys):
        written = {
            id: {"dice": card} if isinstance(card, str) else card for id, card in (cards or {}).items()
        }
        data = {"fighters": list(fighters or (hero(), foe())), "cards": CARDS | written} | keys
        self.table = Table.start(Source("encounter.toml", data), shipped_only(), seed)
        self.events = []
        self.a, self.b, self.c, self.d, self.e = (Seen(self, letter) for letter in "abcde")
        self.attacker, self.defender = self.a, self.b

    def do(self, commands):
        for command in commands.split(";"):
            self.events += self.table.do(command)
        return self

    def act_1(self):
        """Steps to the end of ACT 1, and stops before the round ends."""
        while self.json["phase"] == "declare" or (self.json["phase"] == "resolve" and self.json["active"]):
            self.do("next")
        return self

    def offer(self, command, *earlier):
        """What a prompt offers for the argument after those words."""
        values = []
        for param, word in zip(self.battle.system.commands[command].params, [*earlier, None], strict=False):
            param = param.given(self.battle, values)
            if word is None:
                return param.offer(self.battle, values)
            values.append(param.read(self.battle, word, values))
        raise AssertionError("no argument is left")

    def lines(self, players=False):
        return [
            text_of(line) for line in narrator_for(self.battle, TABLE if players else GM).lines(self.events)
        ]

    @property
    def battle(self):
        return self.table.battle

    @property
    def json(self):
        return self.table.state()

    @property
    def frozen(self):
        return freeze(self.battle)

    @property
    def options(self):
        return [option["id"] for option in self.json["question"]["options"]]

    @property
    def pairs(self):
        return [event for event in self.events if isinstance(event, Pair)]

    @property
    def rolls(self):
        """Each pair as `slash 4 v block 3`."""
        dice = [filter(None, (pair.first, pair.second, *pair.added)) for pair in self.pairs]
        return [" v ".join(f"{die.kind} {die.total}" for die in pair) for pair in dice]

    @property
    def actors(self):
        """Who rolled the first die of each pair."""
        return [self.battle.everyone()[pair.first.fighter].name for pair in self.pairs]

    def level(self, side="party"):
        return self.json["sides"][side]["emotion_level"]


def declared(attacker, defender=None, first=None, second=None, **keys):
    """Two fighters who have aimed a card at each other; the attacker is faster."""
    cards = {"attack": attacker, "answer": defender or "slash 1"} | keys.pop("cards", {})
    fighters = hero(moves=["attack"], **first or {}), foe(moves=["answer"], **second or {})
    bout = Bout(*fighters, cards=cards, **keys).do("start; play a attack b")
    return bout.do("play b answer a") if defender else bout.do("next")


def duel(attacker, defender=None, **keys):
    """The same, with ACT 1 played out, and the round not yet over."""
    return declared(attacker, defender, **keys).act_1()
