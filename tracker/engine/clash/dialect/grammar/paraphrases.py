"""Turns of phrase that mean just what plainer words do, and are read as those."""

from functools import cache
from itertools import product

from tracker.engine.effects.grammar.tokens import Token

_VERBS = ("deal", "inflict", "gain", "recover", "draw", "take", "restore", "lose")
_CHANGES = ("increase", "raise", "boost", "lower", "reduce", "decrease")
_KINDS = ("attack", "defensive", "slash", "pierce", "blunt", "block", "evade")
_ORDINALS = (("1", "st", "first"), ("2", "nd", "second"), ("3", "rd", "third"), ("4", "th", "fourth"))
#: From a pattern, as in `cursor.phrases`, to the words that stand for it.
_MEANS = {
    "successfully": "",
    "w /": "with",
    "w / o": "without",
    "in case": "if",
    "now and": "this round and",
    **{f"{noun} as much as | {noun} same as": f"{noun} equal to" for noun in ("damage", "hp")},
    "give to target/enemy": "give target",
    "except you": "except self",
    "all allies ( including self/user/yourself/you )": "all allies",
    "if this die roll a": "if natural roll is",
    "-/= > | →": ":",
    **{f"{bar} / round": f"{bar} per round" for bar in ("hp", "light", "stagger")},
    **{
        f"( {most} x? / {period} )": f"( {most} time per {period} )"
        for most in "123"
        for period in ("round", "fight", "battle")
    },
    **{f"{most} x per": f"{most} time per" for most in "123"},
    "2 x damage | x 2 damage": "double damage",
    **{f"+ {verb}": f"and {verb}" for verb in _VERBS},
    "damage to stagger resist?": "stagger damage",
    "hp / stagger damage | damage to both? hp and stagger": "hp and stagger damage",
    "self damage": "damage to self",
    "heal to full hp?": "restore hp to full",
    "if/when this die lose ,": "on clash lose ,",
    "' d die": "would die",
    **{f"{number} {end}": word for number, end, word in _ORDINALS},
    "if this hit , | if it hit ,": "on hit ,",
    **{f"% to {verb}": f"% chance to {verb}" for verb in _VERBS},
    "cannot use/play any? card": "cannot act",
    **{
        f"{did} attack {when}": f"have not attacked {when}"
        for did in ("didn't", "did not")
        for when in ("this round", "last round")
    },
    "ally that/who is dead | ally that/who have died": "dead ally",
    "each round , first time": "first time each round",
    "lowest hp ally": "ally with lowest hp",
    "lowest hp enemy": "enemy with lowest hp",
    "highest hp enemy": "enemy with highest hp",
    "while activated/equipped ,": "",
    **{f"on{word}": f"on {word}" for word in ("hit", "use", "play", "kill")},
    "on lose/loss ]": "on clash lose ]",
    "[ before use ]": "[ on use ]",
    "a new round": "a round",
    "start/beginning and end of each? round": "start of round or end of round",
    "round start and end": "round start or round end",
    "winning or losing a clash": "clash win or lose",
    "death of another/a librarian": "another librarian dies",
    "if attack is/was successful | if this attack is/was successful": "on hit",
    "this single die/dice": "this die",
    "this dice is": "this die is",
    "type of this? die is | this? die 's? type is": "this die is",
    "this card 's next die": "next die on this card",
    "that fighter had": "they have",
    "damage it dealt/deal": "damage dealt",
    "during a? clash ,": "in a clash ,",
    "both librarian and target/enemy | both target/enemy and librarian": "both user and target",
    "both this fighter/librarian and target/enemy": "both user and target",
    "self destruct/destructs": "user dies",
    "same amount/number of | a equal amount/number of": "that much",
    **{f"{verb} max hp and stagger": f"{verb} max hp and max stagger" for verb in _CHANGES},
    **{f"max hp and stagger resist? {sign}": f"max hp and max stagger {sign}" for sign in ("+", "-", "is")},
    "at [ end of round ]": "at end of round",
    "if at [? end of each? round ]? , | if on round end ,": "at end of round , if",
    "if at start of each? round , | if on round start ,": "at start of round , if",
    "speed dice 's? value/values/roll": "speed value",
    "nullify/negate/prevent all? damage taken/received": "take no damage",
    "nullify/negate/prevent all? incoming damage": "take no damage",
    "at cost of taking": ", but take",
    **{f"chance of {verb.removesuffix('e')}ing": f"chance to {verb}" for verb in _VERBS},
    "other than self/librarian/yourself | other than selected librarian": "except self",
    "target/enemy and librarian/user both | librarian/user and target/enemy both": "both user and target",
    "on winning ,": "on clash win ,",
    "on losing ,": "on clash lose ,",
    "taking a hit from": "being hit by",
    "card that only have": "card that have only",
    "fail/fails to deal any? damage in": "do not deal any damage in",
    "resistances all": "resistances",
    **{f"resistance to {kind} damage?": f"{kind} resistance" for kind in ("slash", "pierce", "blunt")},
    **{
        f"while {kind} dice {verb}": f"but {kind} dice {verb}" for kind in _KINDS for verb in ("gain", "lose")
    },
    "except/excluding selected? self/librarian/yourself | except/excluding this fighter": "except self",
    "random target": "random enemy",
    "random targets": "random enemies",
    "power modifiers/bonuses": "power changes",
    "light cap/limit": "max light",
    "negative effects": "ailments",
    "already/currently/still have": "have",
    ",? to a min of 0": "( min 0 )",
    "of lowest cost": "with lowest cost",
    "of highest cost": "with highest cost",
    "1 use only | 1 time use": "single use",
    "this card is destroyed/consumed on/after use": "single use",
    "this card is removed from deck on/after use": "single use",
    "following/subsequent dice": "remaining dice",
    "each attack inflict/apply": "all attacks inflict",
    "each ally , including self/user/yourself | all allies , including self/user/yourself": "all allies",
    "on odd numbered? round": "each odd round",
    "on even numbered? round": "each even round",
    **{f"{end} value/roll was/is rolled": f"roll is {end}" for end in ("max", "min")},
    **{f"1 in {odds} chance": f"{100 // odds} % chance" for odds in (2, 4, 5, 10, 20)},
    **{f", {verb}ing": f", and {verb}" for verb in ("deal", "inflict")},
}
#: As the subject of a sentence with one verb. A second verb would be taken for the owner's.
_OPENS_A_SENTENCE = {
    f"enemies/targets {deed} {owner}": plain
    for deed, plain in (
        ("that/who hit", "when hit , target"),
        ("hit by", "on hit , target"),
        ("clashing with/against", "in a clash , target"),
    )
    for owner in ("you/user/librarian", "this/selected fighter/librarian")
} | {"attackers | anyone who hit you": "when hit , target"}


@cache
def _by_first_word() -> dict[str, list[tuple[list[str], list[str]]]]:
    """The longest first."""
    found: dict[str, list[tuple[list[str], list[str]]]] = {}
    for pattern, plain in (_MEANS | _OPENS_A_SENTENCE).items():
        for phrase in pattern.split("|"):
            slots = [
                [slot] if slot == "/" else [*slot.removesuffix("?").split("/"), *[""] * slot.endswith("?")]
                for slot in phrase.split()
            ]
            for words in ([*filter(None, way)] for way in product(*slots)):
                found.setdefault(words[0], []).append((words, plain.split()))
    return {word: sorted(ways, key=lambda way: -len(way[0])) for word, ways in found.items()}


def with_its_time_first(tokens: list[Token]) -> list[Token]:
    """In "[On Use] At the end of each round, ... for the rest of the fight", the trigger is what lasts."""
    words = [token.word for token in tokens]
    end = len(words) - (words[-1:] == ["."])
    if words[end - 4 : end - 1] != ["for", "rest", "of"] or "]" not in words:
        return tokens
    start = len(words) - words[::-1].index("]")
    each_round = words[start : start + 1] == ["at"] and words[start + 2 : start + 6] == [
        "of",
        "each",
        "round",
        ",",
    ]
    if not each_round or "." in words[start:end] or words[start - 2] not in ("use", "play", "hit", "win"):
        return tokens
    at = start + 5
    return [*tokens[:at], *tokens[end - 4 : end], *tokens[at : end - 4], *tokens[end:]]


def _is_alone(words: list[str], at: int) -> bool:
    rest = words[at : words.index(".", at) if "." in words[at:] else None]
    return (at == 0 or words[at - 1] == ".") and {"and", ",", "but", "then", ";"}.isdisjoint(rest)


def paraphrased(tokens: list[Token]) -> list[Token]:
    words, ways, kept, at = [token.word for token in tokens], _by_first_word(), list[Token](), 0
    while at < len(words):
        for said, plain in ways.get(words[at], ()):
            if words[at : at + len(said)] == said and (
                said[0] not in ("enemies", "targets", "attackers", "anyone") or _is_alone(words, at)
            ):
                whole = tokens[at]._replace(end=tokens[at + len(said) - 1].end)
                kept += [whole._replace(word=word) for word in plain]
                at += len(said)
                break
        else:
            # Mods write "deal 8 Break" for Stagger damage.
            is_stagger = words[at] == "break" and at > 1 and words[at - 1].isdigit()
            is_stagger = is_stagger and words[at - 2] in ("deal", "restore", "recover")
            kept.append(tokens[at]._replace(word="stagger") if is_stagger else tokens[at])
            at += 1
    return kept
