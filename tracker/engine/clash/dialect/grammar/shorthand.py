"""Words that are left out, or that stand for earlier ones: "On hit: 2 Bleed", "then halve it"."""

from tracker.engine.clash.dialect.grammar.doubts import SHIPPED_AILMENTS, SHIPPED_BOONS
from tracker.engine.clash.dialect.grammar.voice import read_in
from tracker.engine.effects.grammar.cursor import END, Cursor, rule_with
from tracker.engine.effects.syntax import SELF, Inflict, Lose, Operation, Operations, Recover

_ENDS = (END, ".", ";", ",", "and", "[", "\n", "(")


@rule_with(" ".join(("damage", *SHIPPED_AILMENTS, *SHIPPED_BOONS)))
def with_its_verb_left_out(c: Cursor) -> Operations | None:
    """In "On hit: 2 Bleed" the harm is the target's, and in "On use: +1 Haste" the help is one's own."""
    before = [word for word in c.words[: c.at] if word not in ",:[]-"]
    signed = c.word == "+"
    if not c.words[c.at + signed].isdigit() or {"ally", "allies", "enemy", "target"} & set(before):
        return None
    if not signed and before[-2:] in (["on", "hit"], ["clash", "win"]):
        verb, fits = "inflict", _harms_an_enemy
    elif before[-1:] in (["use"], ["play"], ["start"], ["end"], ["kill"]) or (
        signed and before[-1:] in (["hit"], ["win"])
    ):
        verb, fits = "gain", _helps_the_user
    else:
        return None
    if not signed and before[-1] in ("use", "play") and c.words[c.at + 1] in ("charge", "light", "hp"):
        return None  # it may be the price
    at = c.tokens[c.at].start
    found = read_in(c, f"{c.text[:at]} {verb} {c.text[at:]}")
    return found if found and all(map(fits, found)) else None


def _harms_an_enemy(one: Operation) -> bool:
    harms = isinstance(one, Lose) or (isinstance(one, Inflict) and one.status in SHIPPED_AILMENTS)
    return harms and one.to.who in ("target", "enemies", "other enemies")


def _helps_the_user(one: Operation) -> bool:
    return one.to == SELF and (
        isinstance(one, Recover) or (isinstance(one, Inflict) and one.status in SHIPPED_BOONS)
    )


@rule_with("it")
def that_status(c: Cursor) -> Operations | None:
    """In "deal damage equal to their Burn, then halve it", the one status that has been named."""
    start = c.at
    if not c.reach("remove/clear/purge/cleanse/halve/double it") or c.words[start + 2] not in _ENDS:
        return None
    named, c.at = [], 0
    while c.at < start:
        at = c.at
        if c.status():
            named.append((at, c.at))
        else:
            c.at += 1
    if len(named) != 1 or not {"card", "die", "dice", "gain", "inflict"}.isdisjoint(c.words[: named[0][0]]):
        return None
    first, past = named[0]
    holder = [word for word in c.words[:first] if not (word.isdigit() or word == "+")][-2:]
    if holder in (["target", "'s"], ["target", "have"]) or (holder[-1:] == ["their"] and c.site == "die"):
        whose = "the target's"
    elif holder == ["you", "have"] or holder[-1:] == ["your"]:
        whose = "your"
    else:
        return None
    if c.words[first - 1].isdigit():
        return None  # of "3 Burn", it may be those 3
    if (
        c.reach("halve/double")
        and "damage" in c.words
        and (c.word == "double" or c.words[start - 1] != "then")
    ):
        return None  # it may be the damage
    status = c.text[c.tokens[first].start : c.tokens[past - 1].end]
    it = c.tokens[start + 1]
    return read_in(c, f"{c.text[: it.start]}{whose} {status}{c.text[it.end :]}")
