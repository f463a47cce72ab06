"""What must be true, besides what the shared grammar reads: statuses, gear, the check, the kind of attack."""

from tracker.engine.effects.grammar.conditions import condition, guard
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import one
from tracker.engine.effects.syntax import Compare, Comparison, Condition, Count, Is, Not, One, has, joined
from tracker.engine.zones.dialect.grammar.lists import damage_types, listed, status, times_per
from tracker.engine.zones.dialect.grammar.means import categories, means
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES, IN_SIGHT
from tracker.engine.zones.dialect.syntax import ALL, Against, DamageIs, UsedUp, Wears
from tracker.engine.zones.dialect.words import SPECIES

_SPECIES = {f"a? {kind}/{kind}s": kind for kind in SPECIES}
FACTS = {
    "in? crisis": "crisis",
    "flying | airborne | in mid? air": "flying",
    "guarding": "guarding",
    "in/on frontline": "frontline",
    "in/on your? own? backline | in/on it/he/those 's own backline": "own backline",
    "a? soldier rank?": "soldier",
    "a? elite rank?": "elite",
    "a? champion rank?": "champion",
    "a? villain": "villain",
    "bonded": "bonded",
    "under a scene spell": "enchanted",
    "a/any? spell with a duration of scene | 1 or more spell with a duration of scene": "enchanted",
    **_SPECIES,
}
_CHECK = "your? accuracy/magic? check/roll | result | those/it 's accuracy/magic? check"
_OF_THE_ACTION = {
    "this? attack/spell/check hit/succeed | you/it hit/succeed | successful": "hit",
    "this? attack/spell/check miss/fail | you/it miss/fail": "missed",
    "this? attack/spell/check/it is a critical success/hit?": "critical",
    "you/it score/roll a critical success/hit?": "critical",
    "this? attack/spell/check/it is a fumble": "fumble",
    "there is only? 1 target | this? attack/spell/it have only/exactly? 1 target": "sole target",
    "this? attack/spell/it have/target a single target/fighter": "sole target",
    "there is a covered ally | you cover a ally": "covering",
    "you have that weapon equipped while/when you cast this spell | target is user": "on itself",
    "it is your/it/he 's? last turn in/of round": "last turn",
    "both? dice/die show same number | both? dice/die match | you/it roll doubles": "doubles",
    "round number? is even | it is a even numbered? round": "even round",
    "round number? is odd | it is a odd numbered? round": "odd round",
    "there is a attacker": "someone's doing",
    "damage is of a type that you is vulnerable to": "its weakness",
}
_PARITIES = {
    **{f"on/with a {parity} accuracy/magic? result/roll/check": parity for parity in ("even", "odd")},
    **{f"on/in/during {parity} numbered? round": f"{parity} round" for parity in ("even", "odd")},
}
_ACTED = (
    "yet/already? acted yet? | yet/already? acted yet? this round"
    "| yet/already? taken a turn yet? during? this round"
)
_SOMEONE = "target/enemy/enemies/fighter/fighters/pc/attacker/attackers"


@rule
def suffering(c: Cursor, who: One) -> Condition | None:
    """As in "slow or weak", "suffering from a status"."""
    c.take("currently/already? suffering from? | affected/afflicted/inflicted by/with | under")
    if c.take("a/any status | 1 or more status | at least 1 status"):
        return Compare(Count("statuses", who), ">=", 1)
    if c.take("no status"):
        return Compare(Count("statuses", who), "=", 0)
    c.take("either/both")
    found = listed(c, status)
    return (
        joined("or" if found.either else "and", *(has(each, who) for each in found.words)) if found else None
    )


@rule
def predicate(c: Cursor, who: One) -> Condition | None:
    """What follows "is"."""
    if who == "target" and c.take("successfully? hit") and not c.reach("by/with"):
        return Is("hit")
    if c.take("present? on/in scene/battlefield/field/conflict | alive | standing | conscious"):
        return Is("standing", who)
    if c.reach("level") and c.words[c.at + 1].isdigit():
        c.at += 1
        level = c.number()
        op: Comparison | None = c.choose({"or higher/more/above | +": ">=", "or lower/less/below": "<="})
        return Compare(Count("level", who), op, level) if op and level else None
    if c.take("alone | last/only fighter/1 left/standing? on/of it/he/your 's? side"):
        return Compare(Count("allies", who), "=", 0)
    if c.take("wearing/wielding/holding/using"):
        return gear(c, who)
    return suffering(c, who)


@rule
def gear(c: Cursor, who: One) -> Condition | None:
    """What follows "has": "a shield or martial armor equipped"."""
    neither = c.take("no/neither")
    found = listed(c, _worn)
    if found is None:
        return None
    c.take("equipped")
    tests = [Wears(what, who) for words in found.words for what in words.split(",")]
    if neither:
        return joined("and", *map(Not, tests))
    return joined("or" if found.either or len(found.words) == 1 else "and", *tests)


@rule
def _worn(c: Cursor) -> str | None:
    c.take("a/no")
    return (
        c.choose({"shield": "shield", "martial armor": "martial armor"})
        or ",".join(categories(c) or ())
        or None
    )


@rule
def clause(c: Cursor) -> Condition | None:
    """A whole clause."""
    if c.site in ABILITY_SITES and c.take("already"):
        return suffering(c, "target")
    if c.take("it have been used"):
        return limit_of_uses(c)
    if fact := c.choose(_OF_THE_ACTION):
        return Is(fact)
    found: Condition | None = c.first((_parity, _damage, _is_a, _other_end, _has_something, _company))
    return found


def limit_of_uses(c: Cursor) -> Condition | None:
    most = times_per(c)
    return UsedUp(most.times, most.per) if most else None


@rule
def _parity(c: Cursor) -> Condition | None:
    c.take("result/total of")
    if not (c.take(_CHECK) and c.take("result/total? is/was a?")):
        return None
    parity = c.choose({"even number?": "even", "odd number?": "odd"})
    return Is(parity) if parity else None


@rule
def _damage(c: Cursor) -> Condition | None:
    if c.take("that/this? damage is of?"):
        return of_type(c)
    if c.take("status is"):
        found = status(c)
        return DamageIs(found) if found else None
    if not c.take("this? attack/spell deal/do | it deal/do"):
        return None
    least = c.take("at least")
    number = c.number()
    if number is None or not (c.take("or more") or least) or not c.take("point? of? damage"):
        return None
    return Compare(Count("damage"), ">=", number)


def of_type(c: Cursor) -> Condition | None:
    found = damage_types(c)
    return joined("or", *map(DamageIs, found.words)) if found and ALL not in found.words else None


@rule
def _is_a(c: Cursor) -> Condition | None:
    found = means(c) if c.take("it is done with | you is using | you used/use") else None
    c.take("for this attack")
    return found


@rule
def _other_end(c: Cursor) -> Condition | None:
    if not c.take("it is against/from"):
        return None
    found = described(c)
    return Against(found) if found else None


@rule
def _has_something(c: Cursor) -> Condition | None:
    who = one(c)
    if who is None:
        return None
    if c.take("suffer from?"):
        return suffering(c, who)
    if c.take("have not | hasn't/haven't"):
        return Not(Is("acted", who)) if c.take(_ACTED) else None
    if not c.take("have"):
        return None
    if c.take(_ACTED):
        return Is("acted", who)
    if c.take("a bond with/towards/toward target/those"):
        return Is("bonded", "target") if who == "self" else None
    return gear(c, who) or (suffering(c, who) if not c.reach("status") else None)


@rule
def _company(c: Cursor) -> Condition | None:
    """As in "there are one or more other guards in the conflict", where the owner is "the guard"."""
    c.take("there is")
    if not c.take("1 or more other? | at least 1 other? | another"):
        return None
    named = c.notes.get("named", {})
    if c.take("ally/allies"):
        what = "allies"
    elif c.take("of your kind") or (
        c.word.removesuffix("s") in {c.words[at] for at in named} and c.take(c.word)
    ):
        what = "kin"
    else:
        return None
    c.take("is")
    return Compare(Count(what), ">=", 1) if c.take(f"{IN_SIGHT} | present/alive/standing") else None


@rule
def bare_guard(c: Cursor) -> Condition | None:
    """A condition with an opening word of its own."""
    if c.take("crisis :/- | [ in? crisis ] | ( in? crisis ) | during crisis | crisis effect :"):
        return Is("crisis")
    if parity := c.choose(_PARITIES):
        return Is(parity)
    if c.take("during/on/in your/it/he? 's? last turn in/of each/a? round"):
        return Is("last turn")
    if c.take("only as/so long as"):
        return condition(c)
    # The scripts' rules would read it as a share of HP.
    return condition(c) if c.take("if/when") and c.sees(_is_in_crisis) else None


def _is_in_crisis(c: Cursor) -> bool | None:
    return (one(c) is not None and c.take("is in crisis")) or None


@rule
def described(c: Cursor) -> Condition | None:
    """A kind of creature, as what holds for "each": "slow targets", "an enemy that is in Crisis"."""
    if c.take("someone who ("):
        inner = condition(c, "each")
        return inner if c.take(")") else None
    c.take("a/any/all/each")
    before = adjectives(c)
    if not (c.take(_SOMEONE) or (before and c.words[c.at - 1].removesuffix("s") in SPECIES)):
        return None
    return joined("and", before, relative_clause(c))


@rule
def adjectives(c: Cursor) -> Condition | None:
    if kinds := listed(c, lambda c: c.choose(_SPECIES)):
        return joined("or", *(Is(kind, "each") for kind in kinds.words))
    fact = c.choose(FACTS)
    return Is(fact, "each") if fact else suffering(c, "each")


@rule
def relative_clause(c: Cursor) -> Condition | None:
    if c.take("that/who/which"):
        if c.take("have | suffer from?"):
            return suffering(c, "each")
        negated = c.take("is not | isn't")
        found = adjectives(c) if negated or c.take("is currently/already?") else None
        return Not(found) if found and negated else found
    if c.take("with"):
        return suffering(c, "each")
    return adjectives(c) if c.reach("in/suffering/affected/afflicted") else None


@rule
def against(c: Cursor) -> Condition | None:
    """As in "against slow targets", "to creatures in Crisis"."""
    found = described(c) if c.take("against/to/on | when targeting/attacking") else None
    return Against(found) if found else None


@rule
def any_guard(c: Cursor) -> Condition | None:
    c.take("but")
    return guard(c)
