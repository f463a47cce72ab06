"""Whatever zones' sentences can mean, its read-back means just that."""

import pytest

from tests.engine.effects.random_effects import Maker, assert_round_trips
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Arithmetic,
    ByChance,
    Compare,
    Count,
    Effect,
    Grant,
    If,
    Is,
    Joined,
    Limit,
    Lose,
    May,
    Not,
    Recover,
    Spend,
    Target,
    has,
    walk,
)
from tracker.engine.zones.content.terms import ATTRIBUTES, ELEMENTS, PARTS, STATUSES
from tracker.engine.zones.dialect import syntax as zones
from tracker.engine.zones.dialect.dialect import ZONES_DIALECT
from tracker.engine.zones.dialect.grammar.placing import flattened
from tracker.engine.zones.dialect.syntax import ALL, ANY_ONE, Change, Using, rewritten
from tracker.engine.zones.dialect.words import OF_THE_ACTION

LEXICON = Lexicon(ZONES_DIALECT, statuses=[("soaked", "Soaked")], attacks=[("gore", "Gore")])
MEANS = ("attack", "melee", "ranged", "spell", "offensive spell", "dagger", "guard")
NUMBERS = ("check", "dealt", "taken", "check against", "cost", "healing")
SWITCHES = ("critical pairs", "no high roll", "flying", "grounded", "reaches flying", "unusable")


class ZonesMaker(Maker):
    operations = ("damage", "afflict", "cure", "lose", "recover", "free_attack", "plain", "choice", "grant")
    conditions = (
        "has",
        "compare",
        "fact",
        "of_the_action",
        "wears",
        "damage_is",
        "against",
        "negated",
        "joined",
    )
    durations = ("round", "fight", "spell", "until your next turn", "2 turns", "next attack", "next check")

    def effect(self, site):
        trigger = self.any(sorted(self.dialect.triggers[site] - {"would die", "crisis", "action"}))
        if trigger == STANDING or (site == "passive" and self.rng.random() < 0.3):
            return rewritten(Effect(STANDING, (self.standing(site),)), flattened)
        limit = self.any((None, None, Limit(self.any((1, 2)), self.any(("fight", "round", "turn")))))
        return rewritten(Effect(trigger, self.some(), limit), flattened)

    def is_runnable(self, effect, site):
        """What a scene spell leaves for the scene ends with that spell."""
        outlasts = any(isinstance(node, Grant) and node.lasts == "fight" for node in walk(effect))
        return not (site == "scene spell" and outlasts) and super().is_runnable(effect, site)

    def standing(self, site):
        if site not in ("passive", "gear", "status"):
            return If(zones.THIS, (Change(self.any(("check", "dealt")), self.amount(), SELF),))
        test = self.any((None, self.condition(), Using(self.any(MEANS)), zones.UsingNamed("gore")))
        return If(test, (self.change(),)) if test else self.change()

    def change(self):
        sign = self.any((1, -1))
        return self.any(
            (
                Change(self.any(NUMBERS), sign * self.any((1, 5)), SELF),
                Change(self.any(SWITCHES), 1, SELF),
                Change(self.any(("dealt percent", "taken percent")), self.any((-100, -50, 50, 100)), SELF),
                Change(self.any(zones.AFFINITY_STATS), 1, SELF, self.any((*ELEMENTS, "all"))),
                Change("defense", sign * 2, SELF, self.any(("defense", "magic defense"))),
                Change("defense at least", 12, SELF, "defense"),
                Change("die size", sign, SELF, self.any(ATTRIBUTES)),
                Change("type", 1, SELF, self.any(ELEMENTS)),
                Change("ignores", 1, SELF, self.any(("resistant", "immune"))),
                Change(self.any(("status immunity", "no recovery")), 1, SELF, status=self.status()),
                Change("multi", 3, SELF),
                Change("actions", sign, SELF),
            )
        )

    def status(self):
        return self.any((*STATUSES, "soaked"))

    def target(self):
        where = self.any((None, None, has(self.status(), "each"), Is("crisis", "each")))
        group = Target(self.any(("other allies", "enemies", "everyone", "others")), where=where)
        return self.any((SELF, TARGET, TARGET, Target("attacker"), group))

    def amount(self):
        grows = zones.ByLevel(10, ((20, 15), (40, 20)))
        return self.any(
            (5, 12, grows, Count("sl"), Count("level", self.who()), Arithmetic(2, "*", Count("sl")))
        )

    def damage(self):
        amount = self.any((self.amount(), Arithmetic(Count("hr"), "+", 10)))
        return zones.Damage(amount, self.any(("", "untyped", *ELEMENTS)), self.target())

    def afflict(self):
        return zones.Afflict(self.any((self.status(), *PARTS)), self.target(), self.any((0, 0, 2)))

    def cure(self):
        return zones.Cure(self.any((self.status(), ALL, ANY_ONE)), self.target())

    def lose(self):
        return Lose(self.any(("hp", "mp", "ip")), self.amount(), self.target())

    def recover(self):
        return Recover(self.any(("hp", "mp")), self.amount(), self.target())

    def free_attack(self):
        at = self.any((None, TARGET, Target("attacker")))
        return zones.FreeAttack(SELF, at, self.any((None, "gore")), self.any(("", "melee")))

    def plain(self):
        return zones.Plain(self.any(("dispel", "land")), self.target())

    def choice(self):
        price = Spend(None, 10, resource=self.any(("mp", "hp", "ip")))
        test = self.any((self.condition(), self.condition(), price, ByChance(25), May(price), May()))
        return If(test, self.some(), self.some() if self.rng.random() < 0.2 else ())

    def grant(self):
        return Grant(self.effect("status"), self.any(self.durations), self.target())

    def has(self):
        return has(self.status(), self.who())

    def compare(self):
        return Compare(Count(self.any(("hp", "mp", "level")), self.who()), self.any(("<", ">=")), 20)

    def of_the_action(self):
        return Is(self.any(OF_THE_ACTION))

    def wears(self):
        return zones.Wears(self.any(("shield", "martial armor", "sword")), self.who())

    def damage_is(self):
        return zones.DamageIs(self.any(ELEMENTS))

    def against(self):
        slow, flying = has("slow", "each"), Is("flying", "each")
        return zones.Against(self.any((slow, Not(flying), Joined("or", (slow, flying)))))


@pytest.mark.parametrize("seed", range(3))
def test_a_read_back_parses_to_the_same_effect(seed):
    assert_round_trips(ZonesMaker(LEXICON, seed), 60)
