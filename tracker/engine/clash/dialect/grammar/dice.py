"""Which dice a sentence is about."""

from dataclasses import replace
from itertools import pairwise

from tracker.engine.clash.dialect.card_syntax import Involves
from tracker.engine.clash.dialect.grammar.labels import card_of_a_kind
from tracker.engine.clash.dialect.syntax import ANY_DIE, ATTACKS, ORDINALS, Which, WhichDice
from tracker.engine.effects.grammar.amounts import quantity
from tracker.engine.effects.grammar.comparisons import bound
from tracker.engine.effects.grammar.conditions import fact, opponent
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.objects import Thing
from tracker.engine.effects.grammar.targets import kinds, one, owner, target
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Compare,
    Condition,
    Count,
    Is,
    Joined,
    Kinds,
    Target,
    X,
    substituted,
)

_ONLY: dict[str, Condition] = {"1 sided": Is("one-sided")} | {
    name: Is(name) for name in ("counter", "ranged", "melee")
}
_WHICH: dict[str, Which] = {
    "this/that/current": "this",
    "next/following": "next",
    "last/final": "last",
    "remaining | this card 's": "card",
}


@rule
def a_die(c: Cursor) -> Kinds | None:
    """A die known only by its kind: "a Slash die", "an attack", "Evade dice"."""
    c.take("a/any/each/your")
    found = kinds(c)
    if c.take("attack/attacks"):
        return found or ATTACKS
    return (found or ANY_DIE) if c.take("die/dice") else found


@rule_with("die dice attack attacks card slash roll")
def dice(c: Cursor) -> tuple[WhichDice, Target | None] | None:
    """Some dice, and whose they are if that is said."""
    if not c.reach("this card 's") and c.take("this combat? card"):
        return WhichDice("card"), None
    every = c.take("all of? | each")
    holder = None if c.mentioned == "each" and c.take("their") else owner(c)
    every |= c.take("all")
    opposing = c.take("opposing/clashing/enemy/target")
    which = c.choose(_WHICH)
    first = _how_many(c, which)
    opposing |= c.take("opposing/clashing/enemy")
    only = c.choose(_ONLY)
    found = kinds(c)
    only = only or c.choose(_ONLY)
    plural = every or c.word in ("dice", "attacks")
    rolls = c.as_written().lower() == "rolls" and bool(every or found or holder)
    if rolls or (which == "next" and c.word == "roll"):
        c.at += 1
        return WhichDice(which or "all", found or ANY_DIE, first, only), holder
    if c.take("attack/attacks"):
        found = found or ATTACKS
    elif not c.take("die/dice") and not (found == ATTACKS and which):
        return None
    only = only or _on_such_cards(c)
    if opposing:
        holder = TARGET
    if c.take("on/of/in this/that/current? combat? card") or _on_it(c):
        which = which or "card"
    elif c.take("on/of each/any/a combat? card | per card"):
        which = which or "all"
    elif first == 1 and which is None and ("each", "round") in pairwise(c.words) and "card" not in c.words:
        raise Unsound('That could be the first die of the round, or of each card. Say "of each card".')
    if later := _holder_after(c):
        holder = later
    if which is None:
        if not (plural or holder or first is not None or found is None):
            return None
        which = "all" if plural or first is not None else "this"
    if holder not in (None, SELF):
        c.mentioned = "target" if holder == TARGET else "each"
    return WhichDice(which, found or ANY_DIE, first, only), holder


@rule
def _on_such_cards(c: Cursor) -> Condition | None:
    return such_cards(c) if c.take("on/of") else None


@rule
def such_cards(c: Cursor) -> Condition | None:
    """As in "Ranged cards", "cards that cost 3 or more"."""
    c.take("all/a")
    if c.word.isdigit() and c.words[c.at + 1 : c.at + 3] == ["-", "cost"]:
        cost = c.number() or 0
        return Compare(Count("cost"), "=", cost) if c.take("- cost combat? card") else None
    if name := c.choose({f"{name} combat? card": name for name in ("ranged", "melee")}):
        return Is(name)
    return card_quality(c) if c.take("combat? card") else card_of_a_kind(c, "self")


@rule
def card_quality(c: Cursor) -> Condition | None:
    """What follows "a card": "with a cost of 0", "with only one die", "involving Smoke"."""
    if c.take("with a? effect/ability? involving | involving | that/which involves"):
        return involved(c)
    if c.take("that/which/whose? original? cost/costing is? | with a? original? cost of?"):
        found = bound(c, Count("cost"), "=")
        c.take("light")
        return found
    if not c.take("with | that/which have"):
        return None
    return so_many_dice(c)


@rule
def involved(c: Cursor) -> Condition | None:
    status = c.status()
    return Involves(status) if status or c.take("light") else None


@rule
def so_many_dice(c: Cursor) -> Condition | None:
    """As in "3 or more dice", "a defensive die", "only attack dice"."""
    every = Count("card dice")
    if other := c.choose({"only attack dice": "defensive", "only defensive dice": "attack"}):
        return Joined("and", (Compare(Count(f"card {other} dice"), "=", 0), Compare(every, ">=", 1)))
    if c.take("only? a single"):
        found: Condition | None = Compare(every, "=", 1)
    elif c.reach("a/any/no attack/defensive"):
        found = Compare(every, "=", 0) if c.word == "no" else Compare(every, ">=", 1)
        c.at += 1
    else:
        found = bound(c, every, "=")
    some = c.choose({"attack": Count("card attack dice"), "defensive": Count("card defensive dice")}) or every
    if found is None or not c.take("die/dice"):
        return None
    narrowed: Condition = substituted(found, lambda node: some if node == every else None)
    return narrowed


def another_card_named(c: Cursor) -> bool:
    """Whether "it" or "the card" may be one that was drawn, discarded or added earlier."""
    return not {"'", '"', "draw", "discard", "add", "copy"}.isdisjoint(c.words[: max(0, c.at - 2)])


def _on_it(c: Cursor) -> bool:
    return "card" in c.words[: c.at] and not another_card_named(c) and c.take("on it")


def _how_many(c: Cursor, which: Which | None) -> Amount | None:
    if which == "next":
        return quantity(c)
    if which is None and c.take("first"):
        return quantity(c) or 1
    if which is None and c.take("up to"):
        return X if c.take("x") else c.number() or 0
    return None


@rule
def _holder_after(c: Cursor) -> Target | None:
    if c.take("clashing with/against this/it card?"):
        return TARGET
    if c.take("on/of"):
        holder = owner(c)
        return (holder if c.take("current? combat? card") else None) if holder else target(c)
    c.take("that")
    holder = target(c)
    return holder if holder and c.take("play/use/roll/have") else None


@rule_with("power min max damage")
def dice_before(c: Cursor, thing: Thing) -> bool | None:
    found = dice(c)
    c.take("'s")
    if found is None or not c.reach("power/min/max/damage | stagger/hp damage"):
        return None
    thing.scope, thing.to = found[0], found[1] or thing.to
    return True


@rule_with("to of on for with")
def to_dice(c: Cursor, thing: Thing) -> bool | None:
    if thing.scope or not c.take("to/of/on/for/with"):
        return None
    if thing.noun != "damage" and (places := _by_their_places(c)):
        thing.scope = WhichDice("all", only=places)
        return True
    found = dice(c)
    if found is None or c.reach("'s") or (found[0].only and thing.noun == "damage"):
        return None
    thing.scope, thing.to = found[0], found[1] or thing.to
    return True


@rule
def dice_as_subject(c: Cursor, subject: Subject) -> Subject | None:
    if (cards := such_cards(c)) and c.reach("gain/get/lose/deal/have"):
        return subject._replace(scope=WhichDice("all", only=cards))
    if not cards and c.take("all? combat? card/dice/attacks used/played/rolled against"):
        return subject._replace(who=TARGET, scope=WhichDice("all")) if one(c) == "self" else None
    if not cards and (places := _by_their_places(c)):
        return subject._replace(scope=WhichDice("all", only=places))
    if cards or (found := dice(c)) is None:
        return None
    some, whose = found
    if some.which == "all" and not some.only and c.take("that/which"):
        some = replace(some, only=fact(c, "self"))
        if some.only not in (Is("max roll"), Is("min roll")):
            return None
    if some.which == "all" and not some.only and c.take("against"):
        some = replace(some, only=opponent(c))
        if some.only is None:
            return None
    return subject._replace(who=whose, scope=some)


@rule_with("second third fourth")
def _by_their_places(c: Cursor) -> Condition | None:
    """As in "the second die", "this card's first and third attack dice"."""
    c.take("this card 's")
    nths = []
    while c.word in ORDINALS:
        nths.append(c.word)
        c.at += 1
        if c.words[c.at + 1 : c.at + 2] and c.words[c.at + 1] in ORDINALS:
            c.take(",/and")
    die = c.choose({"die/dice": "die", "attack die/dice": "attack die"})
    of_a_card = c.take("on/of each/a card" if c.site == "passive" else "on/of this card") or c.site == "card"
    if not (die and of_a_card) or {"second", "third", "fourth"}.isdisjoint(nths):
        return None
    places = tuple(Is(f"{nth} {die}") for nth in nths)
    found = Joined("or", places) if len(places) > 1 else places[0]
    c.notes.setdefault("dice by place", []).append(found)
    return found


@rule
def from_attacks(c: Cursor, thing: Thing) -> bool | None:
    start = c.at
    struck = a_die(c) if thing.noun == "damage" and c.take("from all? enemy/incoming?") else None
    if struck is None or "your" in c.words[start : c.at]:
        return None
    thing.taken, thing.struck, thing.kinds = True, True, struck
    return True
