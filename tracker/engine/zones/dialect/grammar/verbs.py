"""What follows a subject: what it suffers, deals, gains, loses, recovers, is, and can or cannot do."""

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.grammar.verbs import Subject as SharedSubject
from tracker.engine.effects.scripts.names import ENCOUNTER, all_named, is_named
from tracker.engine.effects.scripts.syntax import Headcount
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Compare,
    Effect,
    Grant,
    If,
    Operations,
    Target,
)
from tracker.engine.zones.dialect.grammar import attacks, damage, doubts, numbers, recovery
from tracker.engine.zones.dialect.grammar.lists import Listed, damage_types, statuses
from tracker.engine.zones.dialect.grammar.means import with_means
from tracker.engine.zones.dialect.grammar.numbers import change
from tracker.engine.zones.dialect.grammar.objects import (
    SOMEONE,
    Thing,
    a_blow,
    aimed,
    all_but_some,
    all_of,
    cures,
    down_to,
    flight,
    inflicted,
    lost_bonus,
    more_taken,
    no_flight,
    penalty,
    points_lost,
    points_recovered,
)
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES, incoming
from tracker.engine.zones.dialect.grammar.subjects import Subject, or_its_target, whom, with_what
from tracker.engine.zones.dialect.syntax import (
    ALL,
    ALL_HEALING,
    Afflict,
    Change,
    Plain,
)

FILLERS = "also/immediately/automatically/always/then/will/now/permanently/additionally/still"
_SUFFERS = "suffer/take/receive/suffering/taking"
_BY_VERB = {"poisons": "poisoned", "slows": "slow", "weakens": "weak"}


def fillers(c: Cursor) -> None:
    while c.take(FILLERS):
        pass


@rule
def predicate(c: Cursor, subject: Subject) -> Operations | None:
    fillers(c)
    if subject.said and c.reach("each suffer/take/recover/regain/lose/gain/become"):
        c.at += 1
    found: Operations | None = c.first(_VERBS, subject)
    return found


@rule
def _suffers(c: Cursor, subject: Subject) -> Operations | None:
    if not c.take(f"{_SUFFERS} | is dealt | is hit for | is inflicted/afflicted/affected with/by"):
        return None
    start, sufferer = c.at, or_its_target(c, subject)
    found = all_of(c, sufferer, more_taken, a_blow, inflicted, penalty, attacks.fewer_actions)
    if found and sufferer is not subject:
        doubts.check_sufferer(c, start)
    return found


@rule
def _deals(c: Cursor, subject: Subject) -> Operations | None:
    """And "inflicts" and "causes", whose objects are aimed at someone."""
    if by_verb := c.choose(_BY_VERB):
        afflicts = (Afflict(by_verb, whom(c) or TARGET),)
        return _on_a_hit(c, subject, afflicts) if subject.who == SELF else None
    if c.take("do not deal any? damage | don't deal any? damage"):
        return change(subject, "dealt percent", -100)
    if not c.take("deal/do/inflict/cause/apply/dealing/inflicting/causing"):
        return None
    dealer = Subject(TARGET) if c.site == "scene spell" and not subject.said else subject
    if found := damage.more_or_less(c, dealer, "dealt") or damage.another_type(c, subject):
        return found
    if found := _to_someone(c) if subject.who == SELF or not subject.using else None:
        return _on_a_hit(c, subject, found)
    by_its_attacks = subject.who == TARGET and subject.using and c.site == "scene spell"
    found = _dealt(c) if subject.who == SELF or by_its_attacks else None
    if by_its_attacks and not all(isinstance(each, Afflict) and each.to == TARGET for each in found or ()):
        return None
    return _on_a_hit(c, subject, found) if found else None


@rule
def for_so_much(c: Cursor) -> Operations | None:
    """As in "explodes for 10 fire damage"."""
    return _dealt(c) if c.take("for") and c.sees(damage.blow) else None


@rule
def _dealt(c: Cursor) -> Operations | None:
    found = all_of(c, SOMEONE, a_blow, inflicted)
    trigger = c.notes.get("trigger", "")
    back = (incoming(trigger) and c.take("back | in return")) or trigger == "attacked"
    named = not c.reach("on a? hit/miss/critical/even/odd") and c.take("to/on/against")
    to = whom(c) if named else Target("attacker") if back else TARGET
    return aimed(found, to)


@rule
def _named_deals(c: Cursor, subject: Subject) -> Operations | None:
    """In an encounter's sentence: "the Rat deals 5 damage to all players", which it does while it stands."""
    who = subject.who.who
    found = _deals(c, Subject()) if c.owner == ENCOUNTER and is_named(who) else None
    if not found or any(each.to in (SELF, TARGET) for each in found):
        return None
    return (If(Compare(Headcount(all_named(who)), ">=", 1), found),)


def _on_a_hit(c: Cursor, subject: Subject, operations: Operations) -> Operations:
    """In a passive, "its attacks inflict slow" says when as well."""
    if subject.using and subject.said and subject.who == TARGET and c.site == "scene spell":
        on_a_hit = Effect("hit", (If(subject.using, operations),))
        return (Grant(on_a_hit, "spell", TARGET),)
    if subject.using and subject.said:
        c.notes["implied by"] = subject.using
    return operations


@rule
def _to_someone(c: Cursor) -> Operations | None:
    """As in "causes the target to suffer slow"."""
    who = whom(c)
    return predicate(c, Subject(who)) if who and c.take("to") else None


@rule
def _makes(c: Cursor, subject: Subject) -> Operations | None:
    """As in "have that creature suffer slow", "leaves the target dazed", "allow an ally to recover"."""
    if not c.take("have/make/let/allow/force/leave/render") or (subject.using and subject.who != SELF):
        return None
    other = _object(c)
    if other is None:
        return None
    c.take("to")
    found = predicate(c, other) or inflicted(c, other)
    return _on_a_hit(c, subject, found) if found and other.who == TARGET else found


@rule
def _object(c: Cursor) -> Subject | None:
    """An attack or the like, or else a fighter."""
    start = c.at
    if (found := with_what(c)) and not c.reach("'s"):
        return found
    c.at = start
    return Subject(who) if (who := whom(c)) else None


_GAINED: tuple[Thing, ...] = (
    attacks.multi,
    attacks.more_actions,
    attacks.fewer_actions,
    numbers.bonus,
    damage.affinity,
    flight,
)


@rule
def _gains(c: Cursor, subject: Subject) -> Operations | None:
    verb = c.word
    if not c.take("gain/get/have/receive/add/gaining/possess"):
        return None
    if found := damage.more_or_less(c, subject, "dealt") if verb != "receive" else None:
        return found
    more: tuple[Thing, ...] = (points_recovered, inflicted) if verb in ("gain", "get", "gaining") else ()
    return all_of(c, subject, *_GAINED, *more)


@rule
def _gives(c: Cursor, subject: Subject) -> Operations | None:
    if not c.take("give/grant/giving/granting"):
        return None
    if other := _object(c):
        return all_of(c, other, *_GAINED, inflicted, points_recovered)
    found = all_of(c, SOMEONE, *_GAINED)
    to = whom(c) if found and c.take("to") else TARGET if found and c.site in ABILITY_SITES else None
    return aimed(found, to)


@rule
def _loses(c: Cursor, subject: Subject) -> Operations | None:
    if not c.take("lose/losing/subtract/skip/skips"):
        return None
    things = (all_but_some, points_lost, attacks.lost_action, no_flight, damage.loses_affinity, lost_bonus)
    return all_of(c, subject, *things) if subject.said or c.site not in ABILITY_SITES else None


@rule
def _is(c: Cursor, subject: Subject) -> Operations | None:
    if stat := c.choose({"absorb | is healed by": "absorbing", "resist": "resistant"}):
        kinds = damage_types(c)
        return damage.typed(subject, stat, kinds.words) if kinds and not kinds.either else None
    if c.take("fly | may fly") or (not subject.said and c.take("flying")):
        return change(Subject(subject.who), "flying")
    if c.take("land/lands | is forced to land | must land | is grounded"):
        fillers(c)
        return (Plain("land", subject.who),)
    if c.take("stop being flying | stop flying | cannot fly"):
        return change(subject, "grounded")
    if c.take("is no longer"):
        if c.take("affected by"):
            c.take("1 or more")
            dispelled = c.take(f"{recovery.SCENE_SPELLS} | any of those spell")
            return (Plain("dispel", subject.who),) if dispelled else None
        return cures(c, subject) or damage.loses_affinity(c, subject)
    linked = c.take("is/be/become/becoming")
    if c.site == "scene spell" and not subject.said:
        subject = Subject(TARGET, said=False)
    fillers(c)
    if found := all_of(c, Subject(subject.who), damage.affinity) if linked or not subject.said else None:
        return None if subject.using and subject.said else found
    if not linked or not subject.said:
        return None
    c.take("left/made")
    return flight(c, subject) or inflicted(c, subject)


@rule
def _cannot(c: Cursor, subject: Subject) -> Operations | None:
    unaffected = c.take("is unaffected by | is not affected by | do not suffer from? | don't suffer from?")
    if not (unaffected or c.take("cannot | is/become unable to")):
        return None
    if unaffected:
        stat = "status immunity"
    elif c.take("be targeted") and not subject.using:
        return change(subject, "untargetable", only=with_means(c))
    elif c.take("recover from | be cured of"):
        stat = "no recovery"
    elif c.take("suffer from? | be/become affected/afflicted/inflicted/made? by/with?"):
        stat = "status immunity"
    elif c.take("recover/regain hp | be healed | heal"):
        return change(subject, "healing", -ALL_HEALING)
    else:
        return attacks.forbidden(c, subject)
    found = statuses(c) or (Listed((ALL,)) if c.take("status") else None)
    return tuple(Change(stat, 1, subject.who, status=each) for each in found.words) if found else None


@rule
def _survives(c: Cursor, subject: Subject) -> Operations | None:
    if c.site in ABILITY_SITES and c.site != "scene spell" and c.take("is reduced to | drop to"):
        return down_to(c, subject)
    c.take("instead")
    c.take("choose to")
    said = c.take(
        "is/be instead? reduced to | is instead? left standing? with/at | stay/remain/survive at/with"
    )
    return (Plain("survive", subject.who),) if said and c.take("exactly? 1 hp") else None


@rule
def _begins(c: Cursor, subject: Subject) -> Operations | None:
    """As in "starts the conflict enraged"."""
    if c.site != "passive" or c.notes.get("trigger") or not c.take("start/begin each/a? conflict/scene"):
        return None
    c.take("with/suffering")
    found = inflicted(c, subject)
    if found:
        c.notes["implied"] = When("battle start")
    return found


@rule
def _protects(c: Cursor, subject: Subject) -> Operations | None:
    said = c.take("take those/it/he 's place | take that ally 's place")
    return (Plain("protect", TARGET),) if said and subject.who == SELF else None


@rule
def _ends(c: Cursor, subject: Subject) -> Operations | None:
    return (Plain("end"),) if not subject.said and c.take("this effect end") else None


@rule
def _bare(c: Cursor, subject: Subject) -> Operations | None:
    """With no verb: "Multi (2)", "+1 Accuracy", "Slow"."""
    if subject.said:
        return None
    if c.site == "scene spell":
        subject = Subject(TARGET)
    found = attacks.multi(c, subject) or numbers.bonus(c, subject) or damage.more_or_less(c, subject, "dealt")
    if found or c.site not in ABILITY_SITES:
        return found
    bare_status = c.site == "attack" or c.notes.get("trigger") == "opportunity"
    return a_blow(c, Subject(TARGET)) or (inflicted(c, Subject(TARGET)) if bare_status else None)


@rule
def _script(c: Cursor, subject: Subject) -> Operations | None:
    """The verbs that every system has, such as "summon"."""
    who = subject.who if subject.said else None
    found: Operations | None = c.first(c.vocabulary.verb_rules, SharedSubject(who))
    return found or (c.first(c.vocabulary.operation_rules) if subject.who == SELF else None)


_VERBS: tuple[Thing, ...] = (
    _survives,
    _begins,
    _protects,
    _ends,
    numbers.treats,
    attacks.predicate,
    _suffers,
    _deals,
    _named_deals,
    _gains,
    _makes,
    _gives,
    _loses,
    recovery.recovers,
    recovery.cure,
    recovery.drains,
    damage.ignores,
    damage.lessened,
    numbers.raised,
    _cannot,
    _is,
    _bare,
    _script,
)
