"""How percent's sentences are read, and read back."""

import pytest

from tests.engine.effects.random_effects import Maker, assert_round_trips
from tracker.engine.effects import suggestions
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import read
from tracker.engine.effects.syntax import SELF, TARGET, ByChance, If, May, Spend
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.dialect import syntax
from tracker.engine.percent.dialect.language import PERCENT

NAMES = {
    "statuses": ["Burning", "Stunned", "Poisoned", "Sheltered"],
    "elements": ["Fire", "Ice", "Poison"],
    "skills": ["Swords", "Grit", "Swimming"],
    "abilities": ["Pitch Edge"],
    "weapons": ["Boat Hook"],
}
LEXICON = Lexicon(PERCENT, **{table: [(one.lower(), one) for one in names] for table, names in NAMES.items()})


@pytest.mark.parametrize(
    ("site", "text", "reads_as"),
    [
        ("ability", "Poisons the target (DC 13)", "[On Hit] The target gains Poisoned (DC 13)."),
        ("ability", "2-turn cooldown", "[Always] This ability has a cooldown of 2 turns."),
        ("ability", "A wide, whistling swing. Hits twice.", "[Always] The user hits 2 times."),
        (
            "ability",
            "Lowers the target's POW by 5 for 2 rounds",
            "[On Hit] The target has -5 POW for 2 turns.",
        ),
        ("attack", "Deal 5 fire damage", "[On Hit] The target takes 5 Fire damage."),
        ("passive", "25% lifesteal", "[On Hit] The user recovers HP equal to 25% of the damage dealt."),
        ("passive", "Attacks against you have -2 to hit", "[Always] The attacker has -2 to hit."),
        ("passive", "Healing received is doubled", "[Always] The user has +100% to healing received."),
        ("status", "Deals 3 damage per turn", "[Turn Start] The user takes 3 damage."),
        (
            "ability",
            "Gain +3 DEX and take half damage for 2 turns",
            "[On Use] The user has +3 DEX for 2 turns. Then the user takes 50% as much damage for 2 turns.",
        ),
        (
            "ability",
            "Ignores armor and lowers the target's POW by 2 for 3 turns",
            "[Always] The user ignores armor. [On Hit] The target has -2 POW for 3 turns.",
        ),
        (
            "ability",
            "The target takes 4 damage and cannot act for 1 turn",
            "[Always] This ability deals 4 damage. [On Hit] The target cannot act for 1 turn.",
        ),
        (
            "ability",
            "The target takes 10% of max HP as damage",
            "[Always] This ability deals damage equal to 10% of the target's maximum HP.",
        ),
        (
            "passive",
            "Fire attacks deal 2 less damage to you",
            "[Always] If the action is a Fire attack, the attacker deals 2 less damage.",
        ),
        (
            "passive",
            "+2 to dodge while not Burning or Stunned",
            "[Always] If not (the user has Burning or the user has Stunned), the user has +2 to dodge.",
        ),
        (
            "ability",
            "For 3 turns, your attacks inflict Burning",
            '[On Use] The user gains "[On Hit] The target suffers Burning" for 3 turns.',
        ),
        (
            "ability",
            "The target loses half of your current HP",
            "[On Hit] The target loses HP equal to half of the user's HP.",
        ),
        ("armor", "Reduces fire damage by 2", "[Always] The user takes 2 less Fire damage."),
    ],
)
def test_a_sentence_reads_back_as_it_was_meant(site, text, reads_as):
    reading = read(text, LEXICON, site)
    assert reading.reads_as() == reads_as
    assert read(reads_as, LEXICON, site).effects == reading.effects


@pytest.mark.parametrize(
    ("site", "text", "hint"),
    [
        ("passive", "Fire defense +20%", "both ways"),
        ("ability", "Deals 150% damage", "percentage of a stat"),
        ("ability", "Gain +5 POW", "how long"),
        ("ability", "Inflict 3 Burning", "do not stack"),
        ("weapon", "The target has -2 to hit", "how long"),
        ("passive", "Immune to poison", "or the status"),
        ("status", "The target takes 20% more damage", "its bearer"),
        ("passive", "When an ally is hit, they recover 2 HP", "the ally"),
        ("passive", "Recover 5 HP", "when"),
        ("passive", "Sees well by moonlight", ""),
        ("ability", "Inflict Poisoned. If the target is already Poisoned, inflict Stunned.", "first"),
        ("passive", "Enemies take 10% more damage from your attacks.", ""),
        ("ability", "Deals 20% more damage and gains +5 DEX for 2 turns", "both parts"),
        ("ability", "The target is Stunned and takes 20% more damage for 2 turns", "both parts"),
        ("passive", "Deals 2 extra damage and ignores armor against Stunned targets", "both parts"),
        ("ability", "Lowers POW by 5 for 2 turns", "Say who"),
        ("ability", "Gives -2 to hit for 2 turns", "Say who"),
        ("ability", "Heals the target for 9 HP and raises POW by 5 for 2 turns", "Say who"),
        ("ability", "The target takes 5 damage each turn for 3 turns and is Stunned", "Say who"),
        ("ability", "Deals double damage to Burning targets and removes Burning", "Say who"),
        ("ability", "Heals all allies for 9 HP and cures Poisoned", "all allies"),
        ("ability", "Spend 5 MP to deal 30 damage", "on top"),
        ("ability", "Deals 20 damage. If the target is Stunned, deals 40 damage.", "on top"),
        ("ability", "Deals 10 damage per Burning", "the target's"),
        ("ability", "The target is Stunned if below half HP", "either fighter"),
        ("passive", "When you hit, the attacker recovers 3 HP", "is the user"),
        ("passive", "When hit, the target recovers 3 HP", "is the user"),
        ("passive", "Enemies deal 10% less damage to you", ""),
        ("passive", "Fire damage is doubled", ""),
        ("passive", "When an ally is hit, heal 2 HP", "or the ally"),
        ("armor", "+2 to dodge and take 20% less damage against Fire attacks", "both parts"),
        ("passive", "When you hit a target at full HP, inflict Burning", "Before Damage"),
        ("passive", "When hit while at full HP, recover 2 MP", "Before Taking Damage"),
        ("ability", "Lose Burning and recover 5 HP for each stack of Burning", "has just ended"),
        ("armor", "Fire attacks deal half damage", "whose they are"),
        ("ability", "Cures Burning and deals 10 damage", "Say who"),
        ("weapon", "On hit, -2 DEX for 2 turns", "Say who"),
        ("ability", "For 3 turns, the target takes 5 damage when it attacks", "That trigger"),
        ("passive", "The troll sleeps by day. +2 to hit.", ""),
    ],
)
def test_what_could_be_meant_two_ways_is_a_reminder(site, text, hint):
    reading = read(text, LEXICON, site)
    assert not reading.automatic
    assert hint in reading.fault


class PercentMaker(Maker):
    operations = ("lose", "recover", "choice", "grant", "change", "change", "change", "afflict", "act", "act")
    conditions = ("compare", "share", "fact", "negated", "joined", "own_condition", "own_condition")
    durations = ("round", "fight", "1 turns", "3 turns", "next attack", "next hit", "until your next turn")

    def id(self, table):
        return self.any(self.lexicon.tables[table].names)

    def choice(self):
        price = Spend(None, 3, resource="mp")
        test = self.any((self.condition(), self.condition(), price, ByChance(25), May(price)))
        return If(test, self.some(), self.some() if self.rng.random() < 0.3 else ())

    def own_condition(self):
        quality = self.any(
            ({}, {"element": "fire"}, {"skill": "swords"}, {"weapon": "boat hook"}, {"base": "knw"})
        )
        return self.any(
            (
                syntax.Using(self.any(("attack", "ability")), **quality),
                syntax.Using("ability", ability="pitch edge"),
                syntax.Using("damage", self.id("elements")),
                syntax.Doing("swimming", self.who()),
                syntax.Wields("boat hook", self.who()),
                syntax.Passes("grit", 12, self.who()),
                syntax.Concerns(self.status()),
            )
        )

    def change(self):
        size = self.any((2, 20, -3, -50))
        element, typed = self.any(("", "fire", "physical")), {"element": self.id("elements")}
        stat, amount, words = self.any(
            (
                (
                    self.any((*STATS, "rolls", "to hit", "dodge roll", "healing", "heals times", "cost")),
                    size,
                    {},
                ),
                (
                    self.any(("bonus", "dealt", "dealt times", "defense", "taken", "taken times")),
                    size,
                    {"element": element},
                ),
                (self.any(("sure hit", "cannot dodge", "harmless", "cannot act", "ignores armor")), 1, {}),
                (self.any(("resist roll", "dc")), size, {"status": self.any((None, self.status()))}),
                ("immune", 1, {"status": self.any((None, self.status()))}),
                ("rank", size, {"skill": self.id("skills")}),
                (self.any(("type", "ignores", "defense set")), 1, typed),
                ("boost", size, typed),
                (self.any(("hits", "more hits")), 2, {}),
            )
        )
        lasts = self.any((None, None, "action", "blow", *self.durations))
        return syntax.Change(
            stat, amount, self.any((SELF, SELF, TARGET, self.target())), lasts=lasts, **words
        )

    def afflict(self):
        terms = self.any(({}, {"dc": 12}, {"dc": 9, "skill": "grit"}, {"sure": True}))
        return syntax.Afflict(
            self.status(), self.target(), self.any((False, True)), turns=self.any((None, 2)), **terms
        )

    def act(self):
        to = self.target()
        return self.any(
            (
                syntax.Harm(self.amount(), to, self.any(("", "fire"))),
                syntax.Drain(self.bar(), 4, to),
                syntax.Ward(self.amount(), to),
                syntax.Cure(self.any((None, self.status())), to),
                syntax.Dispel(to),
                syntax.FreeAttack(to, self.any(("", "pitch edge")), self.any((100, 50))),
                syntax.TakeUp("swimming", to),
            )
        )


@pytest.mark.parametrize("seed", range(2))
def test_a_read_back_means_what_it_was_made_from(seed):
    assert_round_trips(PercentMaker(LEXICON, seed), 150)


def test_a_passive_that_waits_on_a_fighter_by_name_is_told_how_to_say_it():
    lexicon = LEXICON.with_name("fighters", "Ogre")
    assert 'Say "you"' in suggestions.hint(read("When the Ogre is hit, it recovers 2 HP", lexicon, "passive"))
    assert read("When you are hit, you recover 2 HP", lexicon, "passive").automatic
