import pytest

from tests.engine.clash.effects.lexicon import LEXICON
from tests.engine.effects.random_effects import Maker, assert_round_trips
from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.clash.dialect.syntax import (
    ANY_DIE,
    ATTACKS,
    DEFENSES,
    OF_A_FIGHTER,
    AddCard,
    Coins,
    Destroy,
    DieIs,
    Discard,
    Draw,
    Exhaust,
    Holds,
    ModifyDice,
    WhichDice,
)
from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.reading import read

KINDS = (ANY_DIE, ANY_DIE, ATTACKS, DEFENSES, frozenset({"slash"}), frozenset({"blunt", "pierce"}))
BARS = (("hp",), ("stagger",), ("hp", "stagger"))


class ClashMaker(Maker):
    operations = (*Maker.operations, "cards", "coins", "destroy", *["modify"] * 4)
    conditions = (*Maker.conditions, "die", "holds")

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
            )
        )

    def coins(self):
        return Coins(times(self.any((1, -1)), self.amount()), self.target(), self.any((False, True)))

    def destroy(self):
        return Destroy(self.dice(), self.target())

    def modify(self):
        stat = self.any(("power", "ignores power", *CLASH.asked_as, "dealt", "taken", *OF_A_FIGHTER))
        dice, bars = self.dice(), self.any(BARS) if stat.startswith(("dealt", "taken")) else ()
        if stat in OF_A_FIGHTER:
            dice = WhichDice("all")
        if stat.startswith("taken") and dice.kinds == ATTACKS:
            dice = WhichDice(dice.which)
        amount = 1 if stat in ("ignores power", "cannot act") else times(self.any((1, -1)), self.amount())
        return ModifyDice(
            stat, amount, self.target(), dice, bars, lasts=self.any((None, None, *self.durations))
        )

    def die(self):
        return DieIs(self.any(KINDS[2:]), self.who())

    def holds(self):
        return Holds(self.card(), self.who())


def test_a_read_back_means_what_it_was_made_from():
    assert_round_trips(ClashMaker(LEXICON, seed=1), 400)


@pytest.mark.parametrize(
    ("site", "text", "reads_as"),
    [
        ("die", "On hit: 2 Bleed to them next Scene", None),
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
