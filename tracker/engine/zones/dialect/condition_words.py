"""The read-back of a condition."""

from tracker.engine.effects.readback import Writer
from tracker.engine.effects.syntax import (
    Compare,
    Condition,
    Count,
    Is,
    Joined,
    Limit,
    Not,
)
from tracker.engine.zones.content.terms import CATEGORIES, DAMAGE_TYPES
from tracker.engine.zones.dialect.syntax import (
    CHOSEN,
    Against,
    DamageIs,
    FailsCheck,
    UsedUp,
    Using,
    UsingNamed,
    Wears,
)
from tracker.engine.zones.dialect.words import ACTIONS, OF_THE_ACTION

_MEANS = {
    "this": "this",
    "chosen weapon": "the chosen weapon",
    "attack": "an attack",
    "melee": "a melee attack",
    "ranged": "a ranged attack",
    "unarmed": "an unarmed strike",
    "spell": "a spell",
    "offensive spell": "an offensive spell",
    "contest": "an opposed check",
    "initiative": "the initiative check",
    **{kind: f"{'an' if kind[0] == 'a' else 'a'} {kind} weapon" for kind in CATEGORIES},
    **{name: f"the {name.title()} action" for name in ACTIONS},
}


def condition_in_words(writer: Writer, node: Condition) -> str:
    """Empty for one that the shared words will do for."""
    match node:
        case Using() | UsingNamed():
            return f"it is done with {means_in_words(writer, node)}"
        case Joined("or", tests) if all(isinstance(test, Using | UsingNamed) for test in tests):
            return f"it is done with {' or '.join(means_in_words(writer, test) for test in tests)}"
        case DamageIs(kind) if kind == CHOSEN:
            return "the damage is of the chosen type"
        case DamageIs(kind):
            return f"the damage is {kind}" if kind in DAMAGE_TYPES else f"the status is {writer.status(kind)}"
        case Against(test):
            kind = _kind(writer, test)
            return f"it is against a target {kind}" if kind else f"it is against {_someone(writer, test)}"
        case Wears(what, of):
            worn = what if what == "martial armor" else _MEANS.get(what, f"a {what}")
            return f"{writer.fighters[of]} has {worn} equipped"
        case FailsCheck(pair, difficulty, of):
            return f"{writer.fighters[of]} fails a DL {difficulty} {pair_in_words(pair)} check"
        case Is("acted", of):
            return f"{writer.fighters[of]} has acted this round"
        case Not(Is("acted", of)):
            return f"{writer.fighters[of]} has not acted this round"
        case UsedUp(times, per):
            return f"it has been used {writer.often(Limit(times, per))}"
        case Is(fact) if fact in OF_THE_ACTION:
            return OF_THE_ACTION[fact]
        case Not(Is(fact)) if fact in OF_THE_ACTION:
            return f"not ({OF_THE_ACTION[fact]})"
        case Compare(Count("stacks", of, status), ">=", 1):
            return f"{writer.fighters[of]} is {writer.status(status)}"
    return ""


def _kind(writer: Writer, test: Condition) -> str:
    """As in "that is slow", where it is as simple as that."""
    inner, no = (test.condition, "not ") if isinstance(test, Not) else (test, "")
    match inner:
        case Is(fact, "each") if fact in writer.facts and fact not in ("standing", "enchanted"):
            return f"that is {no}{writer.facts[fact]}"
        case Compare(Count("stacks", "each", status), ">=", 1):
            return f"that is {no}{writer.status(status)}"
    return ""


def _someone(writer: Writer, test: Condition) -> str:
    return f"someone who ({writer.condition(test)})"


def means_in_words(writer: Writer, node: Condition) -> str:
    if isinstance(node, UsingNamed):
        return writer.name("attacks", node.attack) if node.attack else writer.name("spells", node.spell or "")
    assert isinstance(node, Using)
    return _MEANS[node.kind]


def kind_in_words(writer: Writer, test: Condition) -> str:
    """What follows the fighters of whom it holds."""
    return _kind(writer, test) or f"that is {_someone(writer, test)}"


def pair_in_words(pair: str) -> str:
    return pair.upper().replace("+", " + ")
