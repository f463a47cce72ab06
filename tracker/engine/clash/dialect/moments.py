"""Clash's moments by kind, and those that others hear of."""

from tracker.engine.effects.syntax import One, Trigger

#: These come with a status, or with an amount that "that much" stands for.
WITH_A_STATUS = ("spend", "status gained", "status inflicted", "status damage")
WITH_AN_AMOUNT = (
    "hit",
    "when hit",
    "damaged",
    "healed",
    "status gained",
    "status inflicted",
    "status damage",
)
#: An opponent's card with attack dice, aimed at the fighter, begins; and it is over.
ATTACKED = ("attacked", "after attacked")
#: It never leaves the grammar.
AFTER_ATTACKING = "after attacking"
#: These befall a fighter. At its other moments, it is the one who acts.
SUFFERED = ("when hit", "damaged", "when staggered", "death", *ATTACKED)

#: At someone else's moment: that fighter, and the one whom it hit or was hit by.
SUBJECT: One = "subject"
ITS_OPPONENT: One = "subject's opponent"

ONLOOKERS = {"ally": "Another Ally", "enemy": "An Enemy", "other": "Another Fighter"}
#: A fighter's own moment, what that is called when it is another's, and its read-back.
_SEEN = (
    ("when hit", "hit", "Is Hit"),
    ("when staggered", "staggered", "Is Staggered"),
    ("death", "death", "Dies"),
    ("damaged", "damaged", "Is Damaged"),
    ("attacked", "attacked", "Is Attacked"),
    ("healed", "healed", "Is Healed"),
    ("hit", "hits", "Lands A Hit"),
    ("kill", "kills", "Kills"),
    ("stagger", "staggers", "Staggers Someone"),
    ("clash win", "wins", "Wins A Clash"),
    ("clash lose", "loses", "Loses A Clash"),
    ("use", "uses", "Uses A Card"),
)
#: Such as "enemy staggered": whose moment it is to the one who hears it, and which.
OF_OTHERS: dict[Trigger, tuple[str, Trigger]] = {
    f"{who} {name}": (who, own) for who in ONLOOKERS for own, name, _ in _SEEN
}
TAGS_OF_OTHERS = {
    f"{who} {name}": f"When {whom} {deed}" for who, whom in ONLOOKERS.items() for _, name, deed in _SEEN
}
