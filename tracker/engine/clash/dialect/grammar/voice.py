"""Other orders of words: "2 Bleed is inflicted", "make the target discard a card"."""

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import END, Cursor, rule_with
from tracker.engine.effects.grammar.operations import operation, verb_phrase
from tracker.engine.effects.grammar.targets import owner, target
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.grammar.verbs import Subject, timed
from tracker.engine.effects.syntax import SELF, TARGET, Count, Lose, Operations, walk

_REGULAR = """inflict grant gain recover add discard exhaust heal clear trigger
restore remove purge cure cleanse halve shuffle"""
_ACTIVE = {f"{verb.removesuffix('e')}ed": verb for verb in _REGULAR.split()} | {
    "applied": "apply",
    "given": "give",
    "lost": "lose",
    "dealt": "deal",
    "drawn": "draw",
    "transferred": "transfer",
}
#: These take from whoever is named, and with nobody named it could be either fighter.
_TAKE_AWAY = ("remove", "purge", "cure", "cleanse", "clear", "halve", "lose")
_BREAKS = frozenset({END, ",", ".", ";", ":", "\n", "[", "]", "if", "when", "that", "who", "then"})
_NOT_ONE_THING = frozenset({"and", ",", "if", "per", "for", "(", "random", "then", "-", "when", "on", "at"})
_HOLDERS = frozenset({"from", "on", "'s", "your", "their"})


@rule_with(" ".join(_ACTIVE))
def passive_voice(c: Cursor) -> Operations | None:
    """It is read as an order, with the verb put first."""
    start = at = c.at
    while c.words[at] not in _BREAKS and c.words[at] != "is":
        at += 1
    verb_at = at + 1 + (c.words[at : at + 2] in (["is", "also"], ["is", "then"], ["is", "fully"]))
    if at == start or c.words[at] != "is" or (verb := _ACTIVE.get(c.words[verb_at])) is None:
        return None
    if c.sees(_a_fighter_alone) or c.reach_any(c.vocabulary.verbs) or c.reach("draw/discard/exhaust"):
        return None
    text, tokens = c.text, c.tokens
    fully = "fully " if c.words[at + 1] == "fully" else ""
    thing = text[tokens[start].article : tokens[at - 1].end]
    order = f"{text[: tokens[start].article]}{fully}{verb} {thing}{text[tokens[verb_at].end :]}"
    found = read_in(c, order)
    if not found or c.at <= verb_at or (verb in _TAKE_AWAY and _HOLDERS.isdisjoint(c.words[start : c.at])):
        return None
    return found


def _a_fighter_alone(c: Cursor) -> bool | None:
    """As in "the target is given 1 Burn"."""
    return (target(c) is not None and c.word == "is") or None


def read_in(c: Cursor, text: str) -> Operations | None:
    """One operation, from a text that differs from the cursor's only in the words that come next."""
    other = Cursor(text, c.lexicon, c.site, c.owner)
    other.at, other.mentioned, other.notes, other.depth = c.at, c.mentioned, c.notes, c.depth
    left = len(c.words) - c.words.index(END, c.at)
    other.words[-left] = END  # a quoted text ends sooner
    found = operation(other, Subject())
    c.at, c.mentioned = len(c.words) - (len(other.words) - other.at), other.mentioned
    return found[0] if found else None


@rule_with("make makes cause causes force forces")
def caused(c: Cursor) -> Operations | None:
    """As in "Force the target to discard a card"."""
    whom = target(c) if c.take("make/makes/cause/causes/force/forces") else None
    c.take("to")
    subject = Subject(whom)
    found = verb_phrase(c, subject) if whom else None
    # What came after "and" could be theirs too.
    return None if c.reach(",? and") else found


@rule_with("reflect reflects return returns")
def reflected(c: Cursor) -> Operations | None:
    """As in "Reflect half of the damage taken to the attacker"."""
    amount = amounts.amount(c) if c.take("reflect/reflects/return/returns") else None
    c.take("back")
    whom = target(c) if c.take("to/at") else TARGET
    return (Lose("hp", amount, whom),) if whom and amount and Count("damage") in walk(amount) else None


@rule_with("more additional extra instead")
def with_its_noun_left_out(c: Cursor) -> Operations | None:
    """In "Inflict 2 Burn next round. If ..., inflict 1 more", the rest is as it was said before."""
    start, words = c.at, c.words
    if not (c.reach_any(c.vocabulary.verbs) == start + 1 and words[start + 1].isdigit()):
        return None
    end = start + 2 + (words[start + 2] in ("more", "additional", "extra"))
    if words[end] not in (
        (END, ".", ";", "[", "\n", "if", "per", "for") if end > start + 2 else ("instead",)
    ):
        return None
    earlier = [at for at in range(start) if words[at] == words[start] and words[at + 1].isdigit()]
    if len(earlier) != 1 or "[" in words[earlier[0] : start]:
        return None
    if earlier[0] and words[earlier[0] - 1] not in ("]", ",", ":", ";", "."):
        return None  # that verb had a subject, which may be this one's too
    first = earlier[0] + 2
    past = next((at for at in range(first, start) if words[at] in (".", ";")), first)
    if past == first or not _NOT_ONE_THING.isdisjoint(words[first:past]):
        return None
    rest = c.text[c.tokens[first].article : c.tokens[past - 1].end]
    found = read_in(c, f"{c.text[: c.tokens[start + 1].end]} {rest}{c.text[c.tokens[end - 1].end :]}")
    return found if c.at >= end else None


@rule_with("to become")
def set_to(c: Cursor) -> Operations | None:
    """As in "Reduce HP to 1", "the target's Light becomes 0". A bar that is lower already stays."""
    verb = c.choose({"set": "set", "reduce/lower/drop": "lower"})
    whose_bar = owner(c)
    bar = c.choose({"hp": "hp", "light": "light", "stagger resist?": "stagger"})
    verb = verb or c.choose({"become | is set": "set", "is reduced/lowered | drop": "lower"})
    c.take("to")
    level = c.number()
    if bar is None or verb is None or level is None or (verb == "set" and level) or c.word == "%":
        return None
    if whose_bar is None and not {"hit", "win", "target"}.isdisjoint(c.words[: c.at]):
        return None  # it may be the target's
    left = Count(bar, "each")
    return timed(
        (Lose(bar, amounts.minus(left, level) if level else left, whose_bar or SELF),), duration(c) or ()
    )
