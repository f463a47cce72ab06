"""Sentences that state no effect, condition or limit: "You call down a rain of light"."""

from tracker.engine.effects.grammar.cursor import END, Cursor, rule

_LIMITING = """only if unless while once twice until when each per may can cannot must not no never instead
except immune double half % ["""
_RULE_WORDS = frozenset(_LIMITING.split())


@rule
def flavour(c: Cursor) -> bool | None:
    """Passes over a sentence with no number, no status and no word of the game. In doubt, it is not one."""
    if not c.vocabulary.game_words:
        return None
    if (openers := c.vocabulary.flavour_openers) and c.word not in openers and not c.follows_the():
        return None
    start = c.at
    while c.word not in (END, ".", "\n"):
        if c.word in _RULE_WORDS or c.word in c.vocabulary.game_words or c.word[0].isdigit():
            return None
        if c.choose(c.vocabulary.verbs) or c.status():
            return None
        c.at += 1
    return c.at - start >= 3 or None
