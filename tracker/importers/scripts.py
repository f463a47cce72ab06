"""Effect sentences from the video game's script ids, by their pattern: `bleeding2atk` is Bleed, 2, On Hit."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

Place = Literal["card", "die"]

_HARMS = {
    **dict.fromkeys(("bleeding", "bleed"), "Bleed"),
    **dict.fromkeys(("vulnerable", "fragile"), "Fragile"),
    **dict.fromkeys(("weak", "feeble"), "Feeble"),
    **dict.fromkeys(("binding", "bind"), "Bind"),
    **dict.fromkeys(("decay", "erosion"), "Erosion"),
    **{word: word.title() for word in ("burn", "paralysis", "disarm", "smoke", "fairy")},
}
_BOONS = {
    **dict.fromkeys(("protection", "protect"), "Protection"),
    **dict.fromkeys(("staggerprotection", "breakprotection"), "Stagger Protection"),
    **dict.fromkeys(("quickness", "quick", "haste"), "Haste"),
    **dict.fromkeys(("warpcharge", "charge"), "Charge"),
    **{word: word.title() for word in ("strength", "endurance")},
}
#: The game gives these at once, and the other statuses in the next round.
_AT_ONCE = {"Burn", "Smoke", "Charge", "Erosion", "Fairy"}
#: What one does, which allies can do as well.
_GAINS = {
    **dict.fromkeys(("energy", "light"), "restore {} Light"),
    **dict.fromkeys(("drawcard", "draw"), "draw {} card{s}"),
    **dict.fromkeys(("recoverhp", "recover"), "recover {} HP"),
    "recoverbreak": "recover {} Stagger",
    "gainpositive": "gain {} Positive coin{s}",
    "gainnegative": "gain {} Negative coin{s}",
}
_BLOWS = {"damage": "deal {} damage", "break": "deal {} Stagger damage"}
_NEXT_DIE = {
    "powerupnext": "the next die gains +{} Power",
    "powerdownnext": "the target's next die loses {} Power",
    "upgradenext": "raise the maximum of the next die by {}",
    "downgradenext": "lower the maximum of the target's next die by {}",
}
_FOR_THE_ROUND = {
    "slashup": "Slash dice gain +{} Power",
    "penetrateup": "Pierce dice gain +{} Power",
    "hitup": "Blunt dice gain +{} Power",
    "powerup": "all dice gain +{} Power",
    "powerdown": "all dice lose {} Power",
    "dmgup": "attack dice deal +{} damage",
}
_TRIGGERS = {
    "atk": "On Hit",
    **dict.fromkeys(("pw", "dfn"), "On Clash Win"),
    "pl": "On Clash Lose",
    **dict.fromkeys(("start", "thisround"), "Combat Start"),
    "kill": "On Kill",
    "discard": "On Discard",
}
_TARGETS = {
    "self": "self",
    "target": "target",
    **dict.fromkeys(("friend", "allfriend", "all"), "all allies"),
    "mosthp": "the ally with the most HP",
    "ally": "{} random all{ies}",
    "otherally": "{} random other all{ies}",
    "enemy": "{} random enem{ies}",
}
_EFFECTS = {*_HARMS, *_BOONS, *_GAINS, *_BLOWS, *_NEXT_DIE, *_FOR_THE_ROUND}
_WORDS = sorted({*_EFFECTS, *_TRIGGERS, *_TARGETS, "and"}, key=len, reverse=True)
_TOKEN = re.compile(rf"({'|'.join(_WORDS)})([0-9]{{0,3}})")

_IF = {
    "highlander": "Singleton",
    "hp": "HP is 25% or less",
    "fullcard": "there are 7 or more cards in hand",
    "speed#": "Speed is {} or more",
    "targethp#": "target's HP is {}% or less",
    **{f"target{word}": f"target has {status}" for word, status in _HARMS.items()},
}
_POWER_IF = re.compile(r"powerup(?:dice)?([0-9]{1,3})([a-z]*)([0-9]{0,3})")
#: Ids that are not built of the words above. `#` is the number.
_IDIOMS: dict[tuple[Place, str], str] = {
    ("die", "powerdown#target"): "The target's current die loses {} Power",
    ("die", "powerdown#targetdfn"): "The target's current Defensive die loses {} Power",
    ("die", "repeat#"): "This die is rolled {} times",
    ("card", "bleedingslash#thisround"): (
        "[Combat Start] Upon each successful Slash attack this round, inflict {} Bleed next round"
    ),
    ("card", "power#"): "[On Use] All dice on this card gain +{} Power",
    ("card", "power#costcharge"): "[On Use] Spend {0} Charge to boost Power of all dice on this card by +{0}",
    ("card", "powerup#smoke"): "[On Use] Spend {0} Smoke to boost Power of all dice on this card by +{0}",
    ("card", "discardlowest"): "[On Use] Discard a card with the lowest cost",
    ("card", "discardrandom"): "[On Use] Discard a random card",
    ("card", "discardall"): "[On Use] Discard all cards",
    ("card", "exhaust"): "Single-use",
}
_MAX_LENGTH = 100


@dataclass(slots=True)
class _Parts:
    effects: list[tuple[str, int]] = field(default_factory=list)
    trigger: str = ""
    target: str = ""


@lru_cache(maxsize=4096)
def sentence_for(script: str, place: Place) -> str | None:
    """What a script id most likely does, or None if it follows no pattern in full."""
    if len(script) > _MAX_LENGTH:
        return None
    if found := _read(script.lower().replace("_", ""), place):
        return found
    # Mods put their own name before or after a common id. Then only a part with a number is trusted.
    head, _, tail = script.lower().partition("_")
    for core, affix in ((tail, head), (head, tail)):
        trusted = affix.isalpha() and re.search("[0-9]", core) and not _TOKEN.fullmatch(affix)
        if trusted and (found := _read(core.replace("_", ""), place)):
            return found
    return None


def _read(id: str, place: Place) -> str | None:
    number = re.search("[0-9]{1,3}", id)
    if idiom := _IDIOMS.get((place, id.replace(number[0], "#", 1) if number else id)):
        return idiom.format(int(number[0]) if number else 0)
    if power := _power_if(id, place):
        return power
    parts = _split(id)
    if parts is None or not (parts.trigger or place == "card"):
        return None
    deeds = [_deed(word, amount, parts, place) for word, amount in parts.effects]
    if not all(deeds):
        return None
    return f"[{_TRIGGERS.get(parts.trigger, 'On Use')}] {_capital('; '.join(deeds))}"


def _power_if(id: str, place: Place) -> str | None:
    if not (found := _POWER_IF.fullmatch(id)):
        return None
    deed = f"{'this die gains' if place == 'die' else 'all dice on this card gain'} +{int(found[1])} Power"
    if found[2] or found[3]:
        if not (condition := _IF.get(found[2] + ("#" if found[3] else ""))):
            return None
        deed = f"if {condition.format(found[3])}, {deed}"
    return ("[On Use] " if place == "card" else "") + _capital(deed)


def _split(id: str) -> _Parts | None:
    tokens = _TOKEN.findall(id)
    if "".join(word + digits for word, digits in tokens) != id:
        return None
    parts, waiting = _Parts(), list[str]()
    for word, digits in tokens:
        if word in _EFFECTS:
            waiting.append(word)
        elif word in _TRIGGERS and not parts.trigger and not digits and (parts.effects or waiting):
            parts.trigger = word
        elif word in _TARGETS and not parts.target:
            if "{}" in _TARGETS[word]:
                how_many, digits = int(digits or 1), ""
                parts.target = _TARGETS[word].format(how_many, ies="y" if how_many == 1 else "ies")
            else:
                parts.target = _TARGETS[word]
        elif word != "and":
            return None
        if digits:  # one number serves all the effects before it: `weakDisarm1atk`
            if not waiting or not int(digits):
                return None
            parts.effects += [(effect, int(digits)) for effect in waiting]
            waiting = []
    if waiting in (["draw"], ["drawcard"]):
        parts.effects.append((waiting.pop(), 1))
    return parts if parts.effects and not waiting else None


def _deed(word: str, amount: int, parts: _Parts, place: Place) -> str:
    """One effect in words, or nothing if its parts make no sense together."""
    target = parts.target
    for_allies = "all" in target
    if word in _HARMS or word in _BOONS:
        return _giving(word, amount, parts, place)
    if word in _GAINS and (for_allies or target in ("", "self")):
        deed = _GAINS[word].format(amount, s="" if amount == 1 else "s")
        if not for_allies:
            return deed
        return f"{target} {deed if 'allies' in target else deed.replace(' ', 's ', 1)}"
    if word in _BLOWS and place == "die" and target in ("", "target"):
        return _BLOWS[word].format(amount)
    if word in _NEXT_DIE and place == "die" and target in ("", "target" if "down" in word else "self"):
        return _NEXT_DIE[word].format(amount)
    if word in _FOR_THE_ROUND and parts.trigger == "thisround" and not target:
        return f"{_FOR_THE_ROUND[word].format(amount)} this round"
    return ""


def _giving(word: str, amount: int, parts: _Parts, place: Place) -> str:
    status, target = _HARMS.get(word) or _BOONS[word], parts.target
    when = "" if status in _AT_ONCE else " next round"
    if _TRIGGERS.get(parts.trigger) == "Combat Start":
        when = " this round"
    stack = f"{amount} {status}"
    if word in _BOONS:
        if target in ("", "self"):
            return f"gain {stack}{when}"
        return f"give {stack} to {target}{when}" if "all" in target else ""
    # On a card, a harm beside a gain is its price, and Smoke is what its user stores up.
    priced = status == "Smoke" or any(other in _GAINS for other, _ in parts.effects)
    if target == "self" or (place == "card" and priced and not target):
        return f"gain {stack}{when}"
    if "enem" in target:
        return f"inflict {stack} on {target}{when}"
    return f"inflict {stack}{when}" if target == "target" or (parts.trigger and not target) else ""


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
