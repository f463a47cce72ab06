"""The words of zones' sentences: their spellings, and the tables that the shared grammar reads."""

from collections.abc import Iterator, Sequence

from tracker.engine.effects.grammar.lists import word_set
from tracker.engine.effects.grammar.tokens import Token
from tracker.engine.effects.vocabulary import spellings
from tracker.engine.zones.content.terms import CATEGORIES, DAMAGE_TYPES, PARTS, STATUSES

_SAME = {
    "fighter": "creature",
    "fighters": "creatures",
    "dex": "dexterity",
    "ins": "insight",
    "mig": "might",
    "wlp": "willpower",
    "defense": "defence def df",
    "mdef": "mdefense",
    "magic": "magical",
    "armor": "armour",
    "air": "wind",
    "bolt": "lightning electric thunder",
    "untyped": "typeless",
    "slow": "slowed",
    "dazed": "daze dazes",
    "weak": "weakened",
    "enraged": "enrage enrages",
    "resistance": "resistances",
    "immunity": "immunities",
    "vulnerability": "vulnerabilities vunerability vulnerabilty",
    "absorption": "absorptions absorbtion",
    "affinity": "affinities",
    "opportunity": "opportunities opportnity oportunity opportunty oppurtunity opp",
    "critical": "crit crits criticals",
    "conflict": "battle fight encounter combat",
    "category": "categories",
    "status": "statuses ailment ailments",
    "extra": "additional",
    "miss": "misses",
    "reach": "reaches",
    "bypass": "bypasses",
    "possess": "possesses",
    "fly": "flies",
    "he": "she him",
    "those": "they them",
    "yourself": "itself himself herself themselves themself",
    "level": "lvl lv",
    "may": "can",
    "receive": "recieve recieves",
}
_TAKES_S = """target attack spell check turn action weapon strike scene effect type size score attribute
perform make cast ignore treat choose pick select enter score die fumble guard absorb resist force seal cause
spend pay drain steal damage count work activate trigger succeed fail last expire go act counter leave remain
survive stay cure dispel pierce subtract bond shield amount option source result rank pc player wear include
protect cover stop roll sacrifice poison slow weaken fumble"""
SPELLINGS = spellings(_SAME, _TAKES_S) | {"poisons": "poisons", "slows": "slows", "weakens": "weakens"}

_MERGED: dict[tuple[str, ...], tuple[str, ...]] = {
    ("hit", "point"): ("hp",),
    ("hp", "point"): ("hp",),
    ("hitpoints",): ("hp",),
    ("mind", "point"): ("mp",),
    ("magic", "point"): ("mp",),
    ("inventory", "point"): ("ip",),
    ("fabula", "point"): ("fp",),
    ("ultima", "point"): ("up",),
    ("magic", "defense"): ("mdef",),
    ("m", ".", "defense"): ("mdef",),
    ("m", ".", "defense", ".", "instead"): ("mdef", "instead"),
    ("m", "defense"): ("mdef",),
    ("physical", "defense"): ("defense",),
    ("high", "roll"): ("hr",),
    ("high", "roll", "(", "hr", ")"): ("hr",),
    ("status", "effect"): ("status",),
    ("status", "condition"): ("status",),
    ("skill", "level"): ("sl",),
    ("player", "fighter"): ("pc",),
    ("player", "fighters"): ("pc",),
    ("conflict", "scene"): ("conflict",),
    ("against", "."): ("against",),
    ("may", "not"): ("cannot",),
    ("its",): ("it", "'s"),
    ("his",): ("he", "'s"),
    ("her",): ("he", "'s"),
    ("their",): ("those", "'s"),
}
_LONGEST = max(map(len, _MERGED))
#: Asides that say only what the rules say anyway, by how they begin.
_IDLE = """to a min of 0 | min 0 | min of 0 | up to a max of d 12 | to a max of d 12 | max d 12 | max of d 12
| see | page | your choice | choose 1 ) | rounded down | before affinity | applied before affinity
| thus being unaffected | or with a basic attack | those is still free to use
| if loss was reduced to 0 | if target had no"""
_ASIDES = [tuple(aside.split()) for aside in _IDLE.split("|")]
_NOT_THE_OWNER = word_set("target victim enemy ally fighter player pc defender those")
_AS_AN_OBJECT = frozenset({".", ",", "with", "in", "and", "or", "until", "for", "to"})
_COUNTED = word_set("( user target attacker giver your that number strength damage mp")
_MULTIPLIED = frozenset({"sl", "level", "hr", ")"})

TYPES = {kind: kind for kind in DAMAGE_TYPES} | {"darkness": "dark", "non elemental": "untyped"}
WEAPON_KINDS: dict[str, str] = {kind: kind for kind in CATEGORIES}
ATTRIBUTES = {name: name for name in ("dex", "ins", "mig", "wlp")}
AILMENTS = {status: status for status in STATUSES} | {"poison": "poisoned"}
SEALS = {f"sealed/seal :/(/-? {part}/{part.removesuffix('s')} | {part} sealed/seal": part for part in PARTS}
ACTIONS = {name: name for name in ("guard", "hinder", "study", "objective", "inventory", "equipment")}
SPECIES = ("beast", "construct", "demon", "elemental", "humanoid", "monster", "plant", "undead")
PERIODS = {"conflict/scene": "fight", "round": "round", "turn": "turn"}
BARS = {"hp": "hp", "mp/mana": "mp", "ip": "ip", "fp": "fp"}

#: Each trigger, as the app's own wording tags it.
TAGS = {
    "standing": "Always",
    "battle start": "Conflict Start",
    "round start": "Round Start",
    "round end": "Round End",
    "turn start": "Turn Start",
    "turn end": "Turn End",
    "action": "As an Action",
    "use": "Before the Check",
    "hitting": "Before Dealing Damage",
    "hit": "On Hit",
    "miss": "On Miss",
    "deal damage": "After Dealing Damage",
    "used": "After Use",
    "opportunity": "Opportunity",
    "kill": "On Kill",
    "act": "Other Action",
    "targeted": "When Targeted",
    "being hit": "Before Taking Damage",
    "attacked": "When Attacked",
    "damaged": "When Damaged",
    "afflicted": "When Afflicted",
    "crisis": "Entering Crisis",
    "would die": "Before Falling",
    "death": "On Falling",
    "ally targeted": "Ally Targeted",
    "ally attacked": "Ally Attacked",
    "ally damaged": "Ally Damaged",
    "ally crisis": "Ally Entering Crisis",
    "ally death": "Ally Falls",
    "enemy used": "Enemy Acts",
    "enemy crisis": "Enemy Entering Crisis",
    "enemy death": "Enemy Falls",
}
#: Facts of the action at hand, in the app's own wording.
OF_THE_ACTION = {
    "hit": "the check succeeds",
    "missed": "the check fails",
    "critical": "the check is a critical",
    "fumble": "the check is a fumble",
    "even": "the result is even",
    "odd": "the result is odd",
    "doubles": "both dice show the same number",
    "even round": "the round is even",
    "odd round": "the round is odd",
    "sole target": "there is only one target",
    "covering": "there is a covered ally",
    "someone's doing": "there is an attacker",
    "on itself": "the target is the user",
    "last turn": "it is your last turn in the round",
    "its weakness": "the damage is of a type that you are Vulnerable to",
}

MEASURES = {
    "kin": "kin",
    "mp": "mp",
    "max mp": "max mp",
    "ip": "ip",
    "fp": "fp",
    "level": "level",
    "sl": "sl",
    "hr": "hr",
    "result/total of your? accuracy/magic? check | accuracy/magic check result/total? | check total": "total",
    "status": "statuses",
    "crisis score": "crisis score",
    "strength of? your? bond | bond strength": "bond",
}


def normalize(tokens: list[Token]) -> list[Token]:
    """Leaves out emphasis, most brackets and idle asides, and makes one word of each term."""
    return list(_without_asides(list(_merged(list(_without_marks(tokens))))))


def _without_marks(tokens: Sequence[Token]) -> Iterator[Token]:
    words, in_tag = ["\n", *(token.word for token in tokens), ""], False
    speaks = any(word.removesuffix("s") in _SPEECH for word in words)
    for at, token in enumerate(tokens, 1):
        before, after = words[at - 1], words[at + 1]
        counted = _is_a_factor(after) or after in _COUNTED
        if token.word in ("*", "x") and _is_a_factor(before) and counted:
            yield token._replace(word="*")
        elif token.word == "[" and before in ("\n", ".", "(") and after.isalpha() and after not in _NO_TAGS:
            in_tag = True
            yield token
        elif token.word == "]" and in_tag:
            in_tag = False
            yield token
        elif token.word not in ("*", "[", "]", "`", "•", '"') or (token.word == '"' and speaks):
            yield token


_SPEECH = ("say", "shout", "crie", "whisper", "roar", "scream", "yell", "announce", "narrate", "tell")
_NO_TAGS = frozenset({"hr", "sl", "multi", *ATTRIBUTES, *STATUSES})


def _is_a_factor(word: str) -> bool:
    return word.isdigit() or word in _MULTIPLIED


def _merged(tokens: Sequence[Token]) -> Iterator[Token]:
    words, at = tuple(token.word for token in tokens), 0
    while at < len(tokens):
        size = next((size for size in range(_LONGEST, 0, -1) if words[at : at + size] in _MERGED), 0)
        size = min(size, len(tokens) - at)
        if words[at : at + 2] == ("its", "max") and words[at + 2 : at + 3] not in (("hp",), ("mp",)):
            yield tokens[at]  # the shared grammar's "half of its maximum"
        elif words[at] == "her" and (at + 1 == len(words) or words[at + 1] in _AS_AN_OBJECT):
            yield tokens[at]._replace(word="he")
        elif size:
            whole = tokens[at]._replace(end=tokens[at + size - 1].end)
            yield from (whole._replace(word=word) for word in _MERGED[words[at : at + size]])
        else:
            yield tokens[at]
        at += size or 1


def _is_a_sentence(words: Sequence[str], at: int, inside: Sequence[str]) -> bool:
    """Whether brackets hold a sentence of its own, such as "(Opportunity: the target is dazed)"."""
    after = words[at + len(inside) + 2 :][:1]
    alone = at == 0 or words[at - 1] in (".", "\n") or tuple(inside[:2]) == ("opportunity", ":")
    return alone and "(" not in inside and tuple(after) in ((), (".",), ("\n",))


def _without_asides(tokens: Sequence[Token]) -> Iterator[Token]:
    words, at = tuple(token.word for token in tokens), 0
    while at < len(tokens):
        if words[at] == "(" and ")" in words[at:]:
            inside = words[at + 1 : words.index(")", at)]
            resolved = "after" in inside and inside[-1] == "resolved"
            owners_choice = (
                len(inside) < 5 and inside[-2:] == ("'s", "choice") and _NOT_THE_OWNER.isdisjoint(inside)
            )
            if resolved or owners_choice or any((*inside, ")")[: len(aside)] == aside for aside in _ASIDES):
                at += len(inside) + 2
                continue
            if _is_a_sentence(words, at, inside):
                yield tokens[at]._replace(word=".")
                yield from tokens[at + 1 : at + 1 + len(inside)]
                at += len(inside) + 2
                continue
        yield tokens[at]
        at += 1
