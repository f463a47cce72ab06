"""What is said of attacks and actions: multi, what they reach, free attacks, and more or fewer actions."""

from tracker.engine.effects.grammar.conditions import condition
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import one, whose
from tracker.engine.effects.syntax import Is, Not, Operations, Target, negation
from tracker.engine.zones.dialect.grammar.conditions import any_guard, described, limit_of_uses
from tracker.engine.zones.dialect.grammar.lists import damage_type, number
from tracker.engine.zones.dialect.grammar.means import means
from tracker.engine.zones.dialect.grammar.numbers import change
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES, IN_SIGHT
from tracker.engine.zones.dialect.grammar.subjects import Subject, some, whom
from tracker.engine.zones.dialect.syntax import (
    ALL_ACTIONS,
    ANY_NUMBER,
    THIS,
    WEAPON,
    Against,
    Change,
    Costs,
    FreeAttack,
    Using,
)

_CREATURES = "fighter/fighters/target/enemy/enemies"
_IN_THE_AIR = (
    f"{_CREATURES} who/that is flying , floating , falling ,? or otherwise in mid? air"
    f"| {_CREATURES} who/that is flying/airborne | {_CREATURES} in mid? air | a? flying/airborne {_CREATURES}"
)
_OUT_OF_MELEE = (
    f"{_CREATURES} that may only be targeted by ranged attack"
    f"| {_CREATURES} that cannot normally be targeted by melee attack"
)
_NEXT_TURN = "through its next turn"


def _an_attack(subject: Subject) -> Subject:
    """Multi is for attacks, unless something else was named."""
    return subject if subject.using else subject._replace(using=Using("attack"))


@rule
def multi(c: Cursor, subject: Subject) -> Operations | None:
    if c.take("1 more/extra target"):
        c.take(", up to 3 | , up to a max of multi ( 3 )")
        return change(_an_attack(subject), "more targets")
    if not c.take("multi attack/target? :/-/x?"):
        return None
    most = ANY_NUMBER if c.take("( any number of target ) | ( all ) | all") else number(c)
    c.take("property")
    return change(_an_attack(subject), "multi", most) if most else None


@rule
def more_actions(c: Cursor, subject: Subject) -> Operations | None:
    c.take("ability to perform")
    count = 1 if c.take("a single?") else c.number()
    if count and count > 1 and c.take("action each/per turn | action on/during each of your/it/he 's? turn"):
        return (Change("actions", count - 1, subject.who),)
    if not (count and c.take("extra/more action")):
        return None
    c.take("on/during/in each of your/it/he/those 's? turn | each/per turn")
    return (Change("actions", count, subject.who, lasts=_on_its_next_turn(c)),)


def _on_its_next_turn(c: Cursor) -> str | None:
    said = c.take("on/during/in your/it/he/those 's? next turn | on/during/in? next turn")
    return _NEXT_TURN if said else None


@rule
def fewer_actions(c: Cursor, subject: Subject) -> Operations | None:
    count = c.number()
    if not (count and c.take("fewer/less action")):
        return None
    if c.take("on/during/in each of your/it/he/those 's? turn | each/per turn"):
        return (Change("actions", -count, subject.who),)
    return (Change("actions", -count, subject.who, lasts=_NEXT_TURN),) if _on_its_next_turn(c) else None


@rule
def lost_action(c: Cursor, subject: Subject) -> Operations | None:
    """What follows "loses"."""
    if not (c.take("a/1 action") or (whose(c) and c.take("next action/turn"))):
        return None
    lost = ALL_ACTIONS if c.words[c.at - 1] == "turn" else 1
    _on_its_next_turn(c)
    return (Change("actions", -lost, subject.who, lasts=_NEXT_TURN),)


@rule
def predicate(c: Cursor, subject: Subject) -> Operations | None:
    found: Operations | None = c.first(
        (_in_plain_words, _performs, _aims, _cheaper, _costs, _usable, _criticals, _provoked), subject
    )
    return found


@rule
def _in_plain_words(c: Cursor, subject: Subject) -> Operations | None:
    """As the app reads them back: these hold for whatever is used, and not for attacks alone."""
    if c.take("may aim at"):
        if c.take("1 more target , up to 3"):
            return change(subject, "more targets")
        most = ANY_NUMBER if c.take("any number of") else c.number() if c.take("up to") else None
        return change(subject, "multi", most) if most and c.take("target") else None
    if c.take("add no hr"):
        return change(subject, "no high roll")
    if c.take("cannot do it"):
        return change(subject, "unusable", word="on the target" if c.take("to that target") else "")
    if c.take("turn/converts/convert it 's damage into/to") and (kind := damage_type(c)):
        return change(subject, "type", word=kind)
    if c.take("roll against") and (which := c.choose({"mdef": "magic defense", "defense": "defense"})):
        return change(subject, "against", word=which)
    if c.take("may also? target/hit/reach") and c.take(f"{_IN_THE_AIR} | {_OUT_OF_MELEE}"):
        return change(subject, "reaches flying")
    if c.take("cannot target/hit/affect/reach") and c.take(_IN_THE_AIR):
        return change(subject, "misses flying")
    return None


@rule
def _performs(c: Cursor, subject: Subject) -> Operations | None:
    if c.take("counterattack/counterattacks/counter attack?"):
        named = c.entry("attacks") if c.take("with/using") else None
        return (FreeAttack(subject.who, Target("attacker"), named),)
    if c.take("may perform/take"):
        return more_actions(c, subject) or fewer_actions(c, subject)  # it is no choice of anyone's
    if not c.take("perform/make/use/take | attack with") or (subject.using and subject.said):
        return None
    if found := fewer_actions(c, subject) or more_actions(c, subject):
        return found
    whose(c)
    named, reach = c.entry("attacks", c.reach("attack")), ""
    if named:
        c.take("attack")
    else:
        c.take("a/1")
        free = c.take("free")
        reach = c.choose({"melee": "melee", "ranged": "ranged"}) or ""
        if not c.take("basic/normal? attack") or not (
            free or c.notes.get("trigger") or c.reach("after/when")
        ):
            return None
    at = None
    for _ in range(3):
        c.take("as a free attack/action | for free")
        if c.site == "scene spell" and c.take("with it | with that/chosen weapon"):
            reach = WEAPON.kind
        if c.reach("with a melee/ranged weapon"):
            reach = c.words[c.at + 2]
        c.take(
            "with a/any/your/it/he/those? 's? equipped? melee/ranged? weapon you/it/he/those? have? equipped?"
        )
        c.take("as part of same action")
        if not named and c.take("with/using"):
            whose(c)
            if not (named := c.entry("attacks")):
                return None
            c.take("attack")
        if not at and c.take("against/on/at/targeting") and not (at := whom(c)):
            return None
    return None if at == subject.who else (FreeAttack(subject.who, at, named, reach),)


@rule
def _aims(c: Cursor, subject: Subject) -> Operations | None:
    """Which defense, whom and how many it can target."""
    if subject.using is None:
        return None
    c.take("may")
    if c.take("use") and not c.reach("target? 's? mdef/defense"):
        return None
    if c.words[c.at - 1] != "use" and not c.take(
        "target/hit/attack/affect | is? rolled/made/checked/resolved? against"
    ):
        return None
    c.take("against")
    if (found := some(c)) and found.pick != "random" and not found.where and (found.count or 2) > 1:
        return change(subject, "multi", found.count or ANY_NUMBER)
    if c.take("all enemies | each enemy"):
        c.take(IN_SIGHT)
        return change(subject, "multi", ANY_NUMBER)
    c.take("target 's | enemy 's | those 's")
    which = c.choose({"mdef": "magic defense", "defense": "defense"})
    c.take("score")
    c.take("of target")
    c.take(",? instead of defense/mdef/physical | ,? rather than defense/mdef/physical | instead")
    return change(subject, "against", word=which) if which else None


@rule
def _cheaper(c: Cursor, subject: Subject) -> Operations | None:
    """As in "its spells cost 5 less MP"."""
    size = c.number() if subject.using and c.take("cost") else None
    sign = c.choose({"less/fewer mp | mp less": -1, "more/extra mp | mp more": 1})
    return change(subject, "cost", sign * size) if size and sign else None


@rule
def _costs(c: Cursor, subject: Subject) -> Operations | None:
    if subject.using != THIS or not (c.site in ABILITY_SITES or c.notes.get("trigger") == "action"):
        return None
    if c.take(
        "mp? cost is? per target | mp? cost is multiplied by number? of? target | cost is for each target"
    ):
        return (Costs(0, True),)
    if c.words[c.at - 1] == "and" and c.word.isdigit():
        return None  # "steals 10 HP and 5 MP"
    labelled = c.take("mp cost? :")
    c.take("mp? cost :?")
    mp = c.number()
    each = c.take("x/* t")
    if mp is None or not (c.take("mp") or labelled):
        return None
    c.take("to use/cast")
    return (Costs(mp, each or c.take("per target | for each target | x/* t/target")),)


@rule
def _usable(c: Cursor, subject: Subject) -> Operations | None:
    """As in "can only be used in Crisis", "cannot be cast twice"."""
    if subject.using is None:
        return None
    if c.take("in? crisis only | requires/require crisis"):
        return change(subject, "unusable", only=Not(Is("crisis")))
    if c.take("may only be used/cast/performed | is? only usable/available | is? usable/available only"):
        only = True
    elif c.take("cannot be used/cast/performed | is unusable"):
        only = False
    elif c.take("may? only target/affect"):
        only = True
        c.at -= 1
    else:
        return None
    if only and (spent := limit_of_uses(c)):
        needed = any_guard(c) if c.take(",? and only") else None
        also = change(subject, "unusable", only=negation(needed)) if needed else ()
        return (
            change(subject, "unusable", only=spent) + also if needed or c.words[c.at - 1] != "only" else None
        )
    if c.take("on/against/target/affect"):
        whom_ = described(c)
        if whom_ is None:
            return None
        return change(subject, "unusable", word="on the target", only=Against(Not(whom_) if only else whom_))
    test = any_guard(c) or (condition(c) if c.take("during") else None)
    if test is None:
        return None if only else change(subject, "unusable")
    return change(subject, "unusable", only=negation(test) if only else test)


@rule
def forbidden(c: Cursor, subject: Subject) -> Operations | None:
    """What follows "cannot": "perform the Guard action", "cast spells", "act"."""
    if c.take("act | take/perform any? action"):
        return (Change("actions", -ALL_ACTIONS, subject.who, lasts=_on_its_next_turn(c)),)
    verb = c.choose({"attack": "attack", "guard": "guard"})
    using = Using(verb) if verb else means(c) if c.take("perform/use/take/cast/make") else None
    if using is None or subject.using:
        return None
    lasts = _on_its_next_turn(c)
    made = change(Subject(subject.who, using), "unusable")
    c.notes["lasts"] = lasts
    return made


@rule
def _criticals(c: Cursor, subject: Subject) -> Operations | None:
    said = c.take(
        "score/trigger/is a critical success/hit? on/with any pair but a fumble"
        "| score/trigger a critical success/hit? when both dice show same number"
        "| score/trigger a critical success/hit? on any? doubles"
        "| score a critical success/hit? on any? matching dice"
    )
    if not said:
        return None
    c.take("( as long as check is not a fumble )")
    return change(subject, "critical pairs")


@rule
def _provoked(c: Cursor, subject: Subject) -> Operations | None:
    if not c.take("must include/target") or one(c) not in ("self", "giver"):
        return None
    c.take("among it/he/those 's target | among your target")
    return change(Subject(subject.who), "must target", word="giver")
