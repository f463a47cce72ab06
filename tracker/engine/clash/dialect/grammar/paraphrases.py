"""Turns of phrase that mean just what plainer words do, and are read as those."""

from functools import cache
from itertools import product

from tracker.engine.effects.grammar.tokens import Token

_VERBS = ("deal", "inflict", "gain", "recover", "draw", "take", "restore", "lose")
_CHANGES = ("increase", "raise", "boost", "lower", "reduce", "decrease")
#: From a pattern, as in `cursor.phrases`, to the words that stand for it.
_MEANS = {
    "successfully": "",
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
    "on their/your/its current card": "on current card",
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
    "speed dice 's? value/values/roll": "speed value",
    "nullify/negate/prevent all? damage taken/received": "take no damage",
    "nullify/negate/prevent all? incoming damage": "take no damage",
    "at cost of taking": ", but take",
    **{f"chance of {verb.removesuffix('e')}ing": f"chance to {verb}" for verb in _VERBS},
    "sp": "stagger",
}


@cache
def _by_first_word() -> dict[str, list[tuple[list[str], list[str]]]]:
    """The longest first."""
    found: dict[str, list[tuple[list[str], list[str]]]] = {}
    for pattern, plain in _MEANS.items():
        for phrase in pattern.split("|"):
            slots = [
                [*slot.removesuffix("?").split("/"), *[""] * slot.endswith("?")] for slot in phrase.split()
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
    each_round = words[start] == "at" and words[start + 2 : start + 6] == ["of", "each", "round", ","]
    if not each_round or "." in words[start:end] or words[start - 2] not in ("use", "play", "hit", "win"):
        return tokens
    at = start + 5
    return [*tokens[:at], *tokens[end - 4 : end], *tokens[at : end - 4], *tokens[end:]]


def paraphrased(tokens: list[Token]) -> list[Token]:
    words, ways, kept, at = [token.word for token in tokens], _by_first_word(), list[Token](), 0
    while at < len(words):
        for said, plain in ways.get(words[at], ()):
            if words[at : at + len(said)] == said:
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
