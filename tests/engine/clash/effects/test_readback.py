from dataclasses import replace

import pytest

from tests.engine.clash.effects.lexicon import LEXICON
from tests.engine.effects.random_effects import Maker, assert_round_trips
from tracker.engine.clash.dialect import card_syntax, syntax, traits
from tracker.engine.clash.dialect.card_syntax import (
    AddCard,
    AimedAt,
    Cancel,
    CardKind,
    Copies,
    CopyCard,
    Discard,
    Draw,
    Exhaust,
    ExhaustHeld,
    FixedAim,
    FollowUp,
    HeldOfASort,
    Holds,
    Involves,
    KindsPlayed,
    Never,
    OneCopy,
    Redirect,
    Reprice,
    Return,
    TimesUsed,
    UsesKind,
)
from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.clash.dialect.moments import ITS_OPPONENT, OF_OTHERS, SUBJECT, WITH_A_STATUS
from tracker.engine.clash.dialect.syntax import (
    ANY_DIE,
    ATTACKS,
    DEFENSES,
    OF_A_FIGHTER,
    AddCounter,
    AddDie,
    AtLeast,
    Coins,
    CopyDie,
    Destroy,
    DieIs,
    EveryNth,
    HowMany,
    Mark,
    Marked,
    ModifyDice,
    Named,
    NotYetGiven,
    Purge,
    Resize,
    Retype,
    Reuse,
    SetOff,
    StatusIs,
    WhichDice,
)
from tracker.engine.clash.dialect.traits import LEVELS, FixedCost, NoStacking, Trait, WhileHeld
from tracker.engine.effects import syntax as shared_syntax
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.reading import read
from tracker.engine.effects.syntax import (
    STANDING,
    TARGET,
    Compare,
    Count,
    Effect,
    Grant,
    If,
    Is,
    Node,
    Recover,
    Target,
    UsableIf,
    walk,
)

KINDS = (ANY_DIE, ANY_DIE, ATTACKS, DEFENSES, frozenset({"slash"}), frozenset({"blunt", "pierce"}))
BARS = (("hp",), ("stagger",), ("hp", "stagger"))


class ClashMaker(Maker):
    trigger = STANDING
    operations = (
        *Maker.operations,
        "cards",
        "coins",
        "destroy",
        "in_play",
        "in_play",
        "trait",
        "trait",
        "more_dice",
        "on_a_fighter",
        *["modify"] * 4,
    )
    durations = (*Maker.durations, "3 rounds", "next 2 rounds", "in 2 rounds")
    conditions = (*Maker.conditions, "die", "holds", "nth", "mark", "kind", "rare")

    def effect(self, site):
        if self.depth == 0 and self.rng.random() < 0.04:
            return Effect(STANDING, (self.property(),))
        outer, self.trigger = self.trigger, self.any(sorted(self.dialect.triggers[site]))
        made = replace(super().effect(site), trigger=self.trigger)
        if self.trigger in WITH_A_STATUS and self.rng.random() < 0.5:
            made = replace(made, operations=(If(self.status_is(), (self.recover(),)),))
        if self.trigger == "roll" and self.rng.random() < 0.2:
            made = replace(made, operations=(Retype(self.any((None, "blunt"))),))
        self.trigger = outer
        return made

    def property(self):
        self.depth += 1
        held = WhileHeld(Grant(self.effect("passive"), "fight"))
        self.depth -= 1
        aimed = AimedAt(self.any(("allies", "other allies")))
        usable = UsableIf(self.any((self.condition(), Never())))
        return self.any(
            (
                held,
                held,
                aimed,
                usable,
                FixedAim(),
                FixedCost(),
                NoStacking(),
                CardKind("Vow"),
                OneCopy(self.any((None, self.card()))),
            )
        )

    def who(self):
        return self.any((SUBJECT, ITS_OPPONENT, "self")) if self.trigger in OF_OTHERS else super().who()

    def target(self):
        return (
            Target(self.who()) if self.trigger in OF_OTHERS and self.rng.random() < 0.5 else super().target()
        )

    def amount(self):
        if self.rng.random() > 0.1:
            return super().amount()
        burning = Compare(Count("stacks", "each", self.status()), ">=", 1)
        group = Target(self.any(("allies", "enemies")), where=self.any((burning, Marked("Prey", "each"))))
        return self.any(
            (
                AtLeast(self.count(), 2),
                TimesUsed(self.card(), self.who()),
                HowMany(group),
                Copies(self.card()),
                HeldOfASort(self.any(("ranged", 0)), self.who()),
                KindsPlayed("Vow"),
            )
        )

    def more_dice(self):
        end = self.any(("min at max", "max at min"))
        return self.any(
            (
                AddDie(self.any(("slash 4-8", "evade 3")), self.any((1, 2))),
                FollowUp(Target("enemies", 1), self.any((True, False))),
                CopyDie(self.any(("this", "first", "last"))),
                ModifyDice("fixed roll", 2, self.target(), self.dice(), lasts=self.any((None, "round"))),
                ModifyDice(end, 1, self.target(), self.dice(), lasts=self.any((None, "round"))),
            )
        )

    def on_a_fighter(self):
        to = self.target()
        return self.any(
            (
                Mark("Prey", to, self.any((False, True))),
                Purge(to, self.any(("half", "random"))),
                ExhaustHeld(to, None, "random"),
                ExhaustHeld(to, self.any((None, self.card())), "hand and deck"),
            )
        )

    def rare(self):
        return self.any((Named("@rat"), NotYetGiven(self.who()), Involves(self.any((None, self.status())))))

    def mark(self):
        return Marked("Prey", self.who())

    def kind(self):
        return UsesKind("Vow", self.who())

    def status_is(self):
        return self.any((StatusIs(self.status()), StatusIs(None), Is("by a card")))

    def card(self):
        return self.any(self.lexicon.tables["cards"].names)

    def dice(self):
        which = self.any(("this", "next", "last", "card", "all", "all"))
        return WhichDice(
            which, self.any(KINDS), None if which in ("this", "last") else self.any((None, None, 2))
        )

    def cards(self):
        to, amount = self.target(), self.amount()
        return self.any(
            (
                Draw(amount, to, self.any((None, self.card()))),
                Draw(None, to, self.card()),
                Discard(amount, to, self.any(("random", "lowest", "highest"))),
                Discard(None, to, "random", self.any((None, self.card()))),
                AddCard(self.card(), amount, to, self.any(("hand", "deck"))),
                Exhaust(),
                Draw(amount, to, None, self.any(("melee", 1))),
                Discard(amount, to, "random", None, self.any(("mass", 0))),
            )
        )

    def coins(self):
        return Coins(times(self.any((1, -1)), self.amount()), self.target(), self.any((False, True)))

    def destroy(self):
        return Destroy(self.dice(), self.target())

    def modify(self):
        stat = self.any(
            (
                "power",
                "ignores power",
                "min",
                "max",
                "dealt percent",
                "taken percent",
                "dealt",
                "taken",
                *OF_A_FIGHTER,
            )
        )
        dice, bars = self.dice(), self.any(BARS) if stat.startswith(("dealt", "taken")) else ()
        if stat in OF_A_FIGHTER:
            dice = WhichDice("all")
        if stat.startswith("taken") and dice.kinds == ATTACKS:
            dice = WhichDice(dice.which)
        amount = 1 if stat in ("ignores power", "cannot act") else times(self.any((1, -1)), self.amount())
        return ModifyDice(
            stat, amount, self.target(), dice, bars, lasts=self.any((None, None, *self.durations))
        )

    def in_play(self):
        to, by = self.target(), self.any((None, -1, 2, self.count()))
        return self.any(
            (
                Reprice(by, to, self.any(("this", "hand", "copies", "other copies", "random", "highest"))),
                Reprice(by, to, self.any(("copies", "other copies")), self.card()),
                CopyCard(self.any(("this", "random", "highest")), to, self.any(("hand", "deck"))),
                ExhaustHeld(to, self.any((None, self.card()))),
                Return(self.any((0, 1, 3))),
                Reuse(self.any((None, 1, 3))),
                AddCounter("counter block 3-8", self.any((1, 2)), to),
                Cancel(to, self.any((False, True))),
                Purge(to),
                Redirect(TARGET),
                Resize(self.any(("hp", "stagger", "light")), self.any((-2, self.amount())), to),
                SetOff(self.status(), to),
                Recover("hp", Copies(self.card(), self.who()), to),
            )
        )

    def trait(self):
        to, status = self.target(), self.any((None, self.status()))
        trait = self.any(
            (
                Trait("immunity", 1, to, status),
                Trait(
                    self.any(("stacks gained", "stacks inflicted")),
                    self.any((1, -2)),
                    to,
                    status,
                    self.any(((), ("by cards",), ("percent",))),
                ),
                Trait("untargetable", 1, to),
                Trait(self.any(("recovery", "recovery percent")), self.any((2, -50)), to),
                Trait("suffered percent", -50, to, status, (*self.any(BARS), "effects")),
                Trait("suffered", 2, to, None, ("hp", "ailments")),
                Trait(self.any(("hp floor", "stagger floor")), self.amount(), to),
                Trait("cost", self.any((-1, self.count())), to),
                Trait(
                    "resistance",
                    1,
                    to,
                    None,
                    (self.any(LEVELS), *self.any(BARS), *self.any(((), ("blunt",)))),
                ),
            )
        )
        return Grant(Effect(STANDING, (trait,)), self.any(self.durations), self.target())

    def nth(self):
        return EveryNth(3)

    def die(self):
        return DieIs(self.any(KINDS[2:]), self.who())

    def holds(self):
        return Holds(self.card(), self.who())


def test_a_read_back_means_what_it_was_made_from():
    """It goes on until it has met every kind of node and every trigger, so a new one needs a maker."""
    unmet = {
        kind
        for module in (shared_syntax, syntax, card_syntax, traits)
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Node) and "__dataclass_params__" in vars(kind)
    }
    # In clash a change is always of a narrower kind, and a sustained status never leaves the grammar.
    unmet = (unmet - {shared_syntax.Modify, syntax.Sustained}) | CLASH.triggers["passive"]
    maker = ClashMaker(LEXICON, seed=1)
    for _ in range(10):
        nodes = walk(tuple(assert_round_trips(maker, 400)))
        unmet -= {*map(type, nodes), *(node.trigger for node in nodes if isinstance(node, Effect))}
        if not unmet:
            break
    assert not unmet


@pytest.mark.parametrize(
    ("site", "text", "reads_as"),
    [
        ("die", "On hit: 2 Haste to them next Scene", None),
        ("die", "On hit, inflict 2 Bleed next Scene", "[On Hit] The target gains 2 Bleed next round."),
        (
            "passive",
            "Slash damage +3",
            "[Always] All of the user's Slash dice deal 3 more HP damage.",
        ),
        (
            "card",
            "Spend 2 Charge to give 1 Haste and Strength to a random ally",
            "[On Use] By spending 2 of the user's Charge, 1 ally chosen at random gains 1 Haste at once, "
            "and each one picked gains 1 Strength at once.",
        ),
        (None, "at or below half HP", "The user's HP is at most 1/2 of its maximum"),
    ],
)
def test_it_spells_out_subject_target_and_duration(site, text, reads_as):
    assert read(text, LEXICON, site).reads_as() == reads_as
