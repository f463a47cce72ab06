"""Labels and notes, which do nothing in a fight themselves, and a GM's own kinds of card."""

from tracker.engine.clash.dialect.card_syntax import CardKind, UsesKind
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.sentences import Statement
from tracker.engine.effects.grammar.triggers import tag
from tracker.engine.effects.syntax import Condition, One

_ENDS = (END, ".", "\n", "[", ")")
#: Labels that are rules in card games, and so must not pass for a mere kind.
_KEYWORDS = """retain ethereal innate fleeting consumable instant unplayable unclashable unbreakable
indiscriminate singleton unique limited ranged melee mass counter reaction passive crit critical combo
reload ammo"""


@rule
def note(c: Cursor) -> Statement | None:
    """A rule of dashes, who may equip it, or what the app does anyway."""
    bracket = c.take("(")
    if c.take("- - -"):
        while c.take("-"):
            pass
    elif c.take("cannot be attributed/equipped with/alongside/to"):
        while c.word.isalpha():
            c.at += 1
    elif not c.take(
        "untransferable | non transferable | cannot be attributed/transferred"
        "| current hp/stagger resist? also? increase/rises accordingly/too"
    ):
        return None
    return Statement() if (c.take(".? )") if bracket else c.word in _ENDS) else None


@rule_with("global")
def for_everyone(c: Cursor) -> Statement | None:
    """ "[Global]" adds nothing to a sentence that says whom it is for."""
    says_whom = any(word in ("librarians", "allies", "enemies", "fighters", "random") for word in c.words)
    return Statement() if says_whom and c.take("[ global ]") else None


@rule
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
