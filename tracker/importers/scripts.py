"""Effect sentences from the video game's script ids, by their pattern: `bleeding2atk` is Bleed, 2, On Hit.

An id is only a programmer's name for a script, and ids that look alike often differ: `power_3` lowers Power,
and `powerUp2thisRound` raises that of attack dice alone. So each pattern here is one that the game's texts
bear out, and parts are never combined freely. Any other id is a reminder.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

#: What has the script.
Holder = Literal["card", "die"]

_HARMS = {
    "bleeding": "Bleed",
    "vulnerable": "Fragile",
    "weak": "Feeble",
    "binding": "Bind",
    "burn": "Burn",
    "paralysis": "Paralysis",
    "disarm": "Disarm",
    "smoke": "Smoke",
}
_BOONS = {
    "protection": "Protection",
    "protect": "Protection",
    "quickness": "Haste",
    "strength": "Strength",
    "endurance": "Endurance",
}
#: The game gives these at once, and the other statuses in the next round.
_AT_ONCE = {"Burn", "Smoke"}
#: What each `{slot}` of a pattern may be in an id, and how a sentence says it.
_SLOTS = {
    "harm": _HARMS,
    "boon": _BOONS,
    "when": {"atk": "On Hit", "pw": "On Clash Win", "pl": "On Clash Lose", "dfn": "On Defense"},
    "clash": {"pw": "On Clash Win", "pl": "On Clash Lose"},
    "kind": {"slash": "Slash", "penetrate": "Pierce", "hit": "Blunt"},
}
_ALL_DICE = "all dice on this card gain +{n} Power"
#: `{n}` and `{m}` are numbers.
_PATTERNS: dict[Holder, dict[str, str]] = {
    "die": {
        "{boon}{n}{when}": "[{when}] Gain {n} {boon} next round",
        "smokeSelf{n}{when}": "[{when}] Gain {n} Smoke",
        "energy{n}{when}": "[{when}] Restore {n} Light",
        "recoverHp{n}{when}": "[{when}] Recover {n} HP",
        "drawCard{n}{when}": "[{when}] Draw {n} cards",
        "break{n}{when}": "[{when}] Deal {n} Stagger damage",
        "ally{m}{boon}{n}{when}": "[{when}] Give {n} {boon} to {m} random allies next round",
        "powerUpNext{n}{clash}": "[{clash}] The next die gains +{n} Power",
        "powerDownNext{n}{clash}Target": "[{clash}] The target's next die loses {n} Power",
        "powerUp{n}target{harm}": "If target has {harm}, this die gains +{n} Power",
        "powerUp{n}targetHp{m}": "If target's HP is {m}% or less, this die gains +{n} Power",
        "powerUpDice{n}highlander": "If Singleton, this die gains +{n} Power",
        "powerDown{n}target": "The target's current die loses {n} Power",
        "powerDown{n}targetDfn": "The target's current Defensive die loses {n} Power",
        "repeat{n}": "This die is rolled {n} times",
    },
    "card": {
        "{boon}{n}": "[On Use] Gain {n} {boon} next round",
        "{boon}{n}friend": "[On Use] Give {n} {boon} to all allies next round",
        "{boon}{n}friendKill": "[On Kill] Give {n} {boon} to all allies next round",
        "drawCard": "[On Use] Draw 1 card",
        "drawCard{n}": "[On Use] Draw {n} cards",
        "energy{n}": "[On Use] Restore {n} Light",
        "energy{n}AndDraw{m}": "[On Use] Restore {n} Light; draw {m} cards",
        "energy{n}paralysis{m}": "[On Use] Restore {n} Light; gain {m} Paralysis next round",
        "selfBleeding{m}energy{n}": "[On Use] Gain {m} Bleed next round; restore {n} Light",
        "recoverHp{n}": "[On Use] Recover {n} HP",
        "warpCharge{n}": "[On Use] Gain {n} Charge",
        "smokeSelf{n}": "[On Use] Gain {n} Smoke",
        "smokeSelf{n}draw": "[On Use] Gain {n} Smoke; draw 1 card",
        "powerUp{n}highlander": f"[On Use] If Singleton, {_ALL_DICE}",
        "powerUp{n}Hp": f"[On Use] If HP is 25% or less, {_ALL_DICE}",
        "powerUp{n}fullCard": f"[On Use] If there are 7 or more cards in hand, {_ALL_DICE}",
        "powerUp{n}speed{m}": f"[On Use] If Speed is {{m}} or more, {_ALL_DICE}",
        "{kind}Up{n}thisRound": "[Combat Start] {kind} dice gain +{n} Power this round",
        "powerDown{n}thisRound": "[Combat Start] All dice lose {n} Power this round",
        "dmgUp{n}thisRound": "[Combat Start] Attack dice deal +{n} damage this round",
        "ally{m}{boon}{n}thisRound": "[Combat Start] Give {n} {boon} to {m} random allies this round",
        "enemy{m}{harm}{n}thisRound": "[Combat Start] Inflict {n} {harm} on {m} random enemies this round",
        "bleeding{kind}{n}thisRound": (
            "[Combat Start] Upon each successful {kind} attack this round, inflict {n} Bleed next round"
        ),
        "quickAll{n}discard": "[On Discard] Give {n} Haste to all allies next round",
        # One number stands for both the price and the gain, so no other number is trusted.
        "power3costCharge": "[On Use] Spend 3 Charge to boost Power of all dice on this card by +3",
        "powerUp2smoke": "[On Use] Spend 2 Smoke to boost Power of all dice on this card by +2",
        "discard_lowest": "[On Use] Discard a card with the lowest cost",
        "discardRandom": "[On Use] Discard a random card",
        "discardAll": "[On Use] Discard all cards",
        "exhaust": "Single-use",
    },
}
_SINGULARS = {"1 cards": "1 card", "1 random allies": "1 random ally", "1 random enemies": "1 random enemy"}
_NUMBER = "[1-9][0-9]?"
_MAX_LENGTH = 100


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(words)})"


_GROUPS = {slot: f"(?P<{slot}>{_any_of(words)})" for slot, words in _SLOTS.items()}
_GROUPS |= {slot: f"(?P<{slot}>{_NUMBER})" for slot in "nm"}
#: `weak1atk`, `weak1binding2atk`, or `weakBinding1atk` with one number for both. An owner may come first.
_INFLICTION = re.compile(
    rf"(?:(?P<owner>[a-z]+)_)?(?P<harms>(?:{_any_of(_HARMS)}+{_NUMBER})+){_GROUPS['when']}"
)
_NO_OWNER = re.compile(
    f"self|all|friend|enem|both|random|round|next|target|area|{_any_of([*_HARMS, *_BOONS])}"
)


@lru_cache(maxsize=4096)
def sentence_for(script: str, holder: Holder) -> str | None:
    """What a script id does, or None if it follows no pattern in full."""
    if len(script) > _MAX_LENGTH:
        return None
    id = script.lower()
    for pattern, template in _PATTERNS[holder].items():
        if found := re.fullmatch(pattern.lower().format(**_GROUPS), id):
            words = {slot: _SLOTS.get(slot, {}).get(word, word) for slot, word in found.groupdict().items()}
            sentence = template.format(**words)
            return re.sub(rf"\b{_any_of(_SINGULARS)}", lambda plural: _SINGULARS[plural[0]], sentence)
    return _infliction(id) if holder == "die" else None


def _infliction(id: str) -> str | None:
    found = _INFLICTION.fullmatch(id)
    if not found or _NO_OWNER.search(found["owner"] or ""):
        return None
    clauses = []
    for words, number in re.findall("([a-z]+)([0-9]+)", found["harms"]):
        for status in (_HARMS[word] for word in re.findall(_any_of(_HARMS), words)):
            clauses.append(f"{number} {status}" + ("" if status in _AT_ONCE else " next round"))
    return f"[{_SLOTS['when'][found['when']]}] Inflict {'; inflict '.join(clauses)}"
