"""Labels and notes, which do nothing in a fight themselves, and a GM's own kinds of card."""

import re

from tracker.engine.clash.dialect.card_syntax import CardKind, KindsPlayed, UsesKind
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.triggers import tag
from tracker.engine.effects.syntax import Amount, Compare, Condition, One, UsableIf

_WHOM = ("librarians", "allies", "enemies", "fighters", "random")
_NEED_AN_OBJECT = ("do", "take", "get", "have", "give")
_ENDS = (END, ".", "\n", "[", ")")
#: Labels that are rules in card games, and so must not pass for a mere kind.
_KEYWORDS = """retain ethereal innate fleeting consumable instant unplayable unclashable unbreakable
indiscriminate singleton unique limited ranged melee mass counter reaction passive crit critical combo
reload ammo combat ego"""


@rule_with("- equip cannot untransferable non current exclusive included kept")
def note(c: Cursor) -> Statement | None:
    """A rule of dashes, who may equip it, or what the app does anyway."""
    bracket = c.take("(")
    if c.take("- - -"):
        while c.take("-"):
            pass
    elif c.take("cannot be attributed/equipped with/alongside/to"):
        while c.word.isalpha():
            c.at += 1
    elif c.word == "only" and c.words[c.at + 2 : c.at + 5] == ["can", "equip", "this"]:
        c.at += 5
        c.take("key? card | passive")
    elif not c.take(
        "untransferable | non transferable | cannot be attributed/transferred"
        "| card/combat? exclusive combat? card?"
        "| this? card is also? included/kept in deck at start of subsequent/later/following acts"
        "| current hp/stagger resist? also? increase/rises accordingly/too"
    ):
        return None
    return Statement() if (c.take(".? )") if bracket else c.word in _ENDS) else None


@rule_with("global")
def for_everyone(c: Cursor) -> Statement | None:
    """ "[Global]" adds nothing to a sentence that says whom it is for."""
    says_whom = any(word in _WHOM for word in c.words)
    return Statement() if says_whom and c.take("[ global ]") else None


@rule_with("[")
def kind(c: Cursor) -> Statement | None:
    """As in "[Oath] [On Use] ...", "This is an [Oath] card"."""
    if c.site != "card":
        return None
    spelt_out = c.take("also ,? this is a | this is a")
    name = _label(c) if spelt_out or c.at == 0 else None
    if name is None or not (c.take("card") if spelt_out else c.word == "[" and c.sees(tag)):
        return None
    c.notes["kind"] = name
    said = Statement()
    said.operations = (CardKind(name),)
    return said


@rule
def _label(c: Cursor) -> str | None:
    if c.sees(tag) or not c.take("[") or c.sees(lambda c: c.status() or c.choose(c.vocabulary.verbs)):
        return None
    word, name = c.word, c.as_written().title()
    is_a_state = word.endswith("ed")  # "[Bloodied]" is a condition
    if is_a_state or not word.isalpha() or word in c.vocabulary.game_words or word in _KEYWORDS.split():
        return None
    c.at += 1
    return name if c.take("]") else None


@rule_with("card")
def card_of_a_kind(c: Cursor, of: One) -> Condition | None:
    """As in "[Oath] card". The brackets can go where the same text has said what its own kind is."""
    name = _label(c)
    if name is None and c.word and c.as_written().title() == c.notes.get("kind"):
        name, c.at = c.notes["kind"], c.at + 1
    return UsesKind(name, of) if name and c.take("combat? card") else None


@rule_with("? .")
def speech(c: Cursor) -> Statement | None:
    """Flavour that is spoken: a question put to "you", or a text of several exclamations and nothing else."""
    if ("?" not in c.text and "!" not in c.text) or (c.at and c.words[c.at - 1] not in (".", "?", "\n")):
        return None
    start, words = c.at, c.vocabulary
    while c.word not in ("?", END, ".", "\n"):
        is_a_verb = c.reach_any(words.verbs) and c.word not in _NEED_AN_OBJECT
        if is_a_verb or c.reach_any(words.nouns) or c.reach_any(words.groups) or c.status():
            return None
        if c.word in words.game_words or not re.fullmatch(r"[a-z',]+", c.word):
            return None
        c.at += 1
    if c.word == "?":
        c.at += 1
        return Statement() if "you" in c.words[start : c.at] and c.at - start > 3 else None
    exclaims = c.as_written() == "!" and c.text.count("!") > 1 and "." not in c.text
    return Statement() if exclaims and c.at > start and len(c.tokens) > 4 else None


@rule_with("only")
def so_many_of_its_kind(c: Cursor) -> Statement | None:
    """As in "Only one Oath card can be used per round", which makes this card one."""
    most = c.number() if c.site == "card" and c.take("only") else None
    name = _label(c)
    if (
        name is None
        and c.as_written().istitle()
        and c.word not in (*c.vocabulary.game_words, *_KEYWORDS.split())
    ):
        name, c.at = c.as_written(), c.at + 1
    if not (most and name and c.take("card can/may be used/played per/each/a round")):
        return None
    c.notes["kind"] = name
    said = Statement()
    said.operations = (CardKind(name), UsableIf(Compare(KindsPlayed(name), "<", most)))
    return said


@rule_with("played")
def kinds_played(c: Cursor) -> Amount | None:
    name = _label(c) if c.take("number of") else None
    return KindsPlayed(name) if name and c.take("card played this round") else None
