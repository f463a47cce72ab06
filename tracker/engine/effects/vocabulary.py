"""The words and rules that the grammar is built from. Vocabularies add up: `COMMON | own`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tracker.engine.effects.syntax import Group, Kinds, Lasts, One, Trigger

#: A reader made with `@rule`. It takes the cursor, and whatever its field below says.
Rules = tuple[Callable[..., Any], ...]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Vocabulary:
    """Tables go from a pattern (see `cursor.phrases`) to its meaning. Rules are tried in order."""

    #: The one spelling of each word that has several. Patterns are written in those spellings.
    spellings: dict[str, str] = field(default_factory=dict)
    #: The content table that each field of a node takes its id from.
    names: dict[str, str] = field(default_factory=dict)

    #: One fighter; a group; how some of a group are picked.
    fighters: dict[str, One] = field(default_factory=dict)
    groups: dict[str, Group] = field(default_factory=dict)
    members: dict[str, Group] = field(default_factory=dict)  # what follows "2 random"
    picks: dict[str, str] = field(default_factory=dict)
    superlatives: dict[str, str] = field(default_factory=dict)  # picks said before the noun
    fighter_rules: Rules = ()  # -> One
    target_rules: Rules = ()  # -> Target

    #: What can be counted, and what else can be after "has 3".
    measures: dict[str, str] = field(default_factory=dict)
    held_measures: dict[str, str] = field(default_factory=dict)
    #: For each resource, the measure of its maximum.
    maxima: dict[str, str] = field(default_factory=dict)
    #: Measures for which a bare number means just that many, and not at least that many.
    exact_measures: tuple[str, ...] = ()
    count_rules: Rules = ()  # -> Count
    amount_rules: Rules = ()  # -> Amount

    facts: dict[str, str] = field(default_factory=dict)
    condition_rules: Rules = ()  # -> Condition: a whole clause
    predicate_rules: Rules = ()  # (who: One) -> Condition: what follows a subject
    possession_rules: Rules = ()  # (who: One) -> Condition: what follows "has"
    bound_rules: Rules = ()  # (left: Count) -> Condition: what follows "HP is"
    opponent_rules: Rules = ()  # -> Condition: what follows "against", noun and all
    guard_rules: Rules = ()  # -> Condition, with the word that brings it in

    #: What follows "on" or "when"; those that need no such word; what else can be their subject.
    events: dict[str, Trigger] = field(default_factory=dict)
    bare_events: tuple[Trigger, ...] = ()
    event_subjects: tuple[str, ...] = ()
    trigger_rules: Rules = ()  # -> When: a whole trigger
    event_rules: Rules = ()  # (tagged: bool) -> When: what follows "on" or "when"
    qualifier_rules: Rules = ()  # (trigger, opener: str) -> When: what follows one of `events`
    durations: dict[str, tuple[Lasts, ...]] = field(default_factory=dict)
    #: What follows "once".
    periods: dict[str, str] = field(default_factory=dict)

    #: Resources that can be spent to the last point, and those of which one must be left.
    currencies: dict[str, str] = field(default_factory=dict)
    vitals: dict[str, str] = field(default_factory=dict)

    #: Verbs that take things; those things, each with the bars that it is about; their kinds.
    verbs: dict[str, str] = field(default_factory=dict)
    nouns: dict[str, tuple[str, tuple[str, ...]]] = field(default_factory=dict)
    kinds: dict[str, Kinds] = field(default_factory=dict)
    before_noun_rules: Rules = ()  # (thing: Thing) -> True, having filled it in
    adjunct_rules: Rules = ()  # the same, after the noun
    subject_rules: Rules = ()  # (subject: Subject) -> Subject
    verb_rules: Rules = ()  # (subject: Subject) -> Operations: what follows a subject, said or not
    operation_rules: Rules = ()  # -> Operations, with no subject
    rewording_rules: Rules = ()  # the same, tried when nothing else fits
    rider_rules: Rules = ()  # (said: Statement, group: Operations) -> those changed, or a Limit: in brackets
    statement_rules: Rules = ()  # -> Statement

    #: Words that flavour never has. With none, no sentence is taken for flavour.
    game_words: tuple[str, ...] = ()
    #: If there are any, flavour opens with one of these, or with "the".
    flavour_openers: tuple[str, ...] = ()

    def __or__(self, other: "Vocabulary") -> "Vocabulary":
        """The other's meanings win, and its rules come first."""
        merged: dict[str, Any] = {}
        for name, mine in vars(self).items():
            theirs = vars(other)[name]
            merged[name] = mine | theirs if isinstance(mine, dict) else theirs + mine
        return Vocabulary(**merged)


def spellings(same: Mapping[str, str], takes_s: str = "") -> dict[str, str]:
    """From each word's other spellings, and the words whose final -s changes nothing."""
    others = {other: word for word, others in same.items() for other in others.split()}
    return others | {f"{word}s": word for word in takes_s.split()}
