"""Damage that is dealt or taken, and what changes it: more, less, its type, and affinities."""

from tracker.engine.effects.grammar.amounts import amount, per, quantity, scaled, share, times
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.lists import several
from tracker.engine.effects.grammar.targets import one, whose
from tracker.engine.effects.syntax import (
    SELF,
    Amount,
    Arithmetic,
    Condition,
    Count,
    One,
    Operations,
    Target,
    joined,
    only_if,
    walk,
)
from tracker.engine.zones.content.terms import ELEMENTS
from tracker.engine.zones.dialect.grammar.conditions import of_type
from tracker.engine.zones.dialect.grammar.lists import Listed, damage_type, damage_types, listed, statuses
from tracker.engine.zones.dialect.grammar.means import means, with_means
from tracker.engine.zones.dialect.grammar.numbers import change, direction, qualifiers, signed
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES
from tracker.engine.zones.dialect.grammar.subjects import Subject, with_what
from tracker.engine.zones.dialect.syntax import ALL, CHOSEN, THIS, Change, Choose

_FACTORS = {
    "double/twice normal? | x 2 | 2 x": 200,
    "triple": 300,
    "half normal? amount? of?": 50,
    "no/0": 0,
}
_TURNS_INTO = (
    "type? become/is of? | type? is changed/converted to/into | type? changes/change to | is treated as"
)
_AFFINITIES = {
    "resistance/resistant": "resistant",
    "immunity/immune": "immune",
    "vulnerability/vulnerable/weakness | weak": "vulnerable",
    "absorption/absorbing": "absorbing",
}
_EVERY_AFFINITY = Listed(("resistant", "immune", "absorbing", "vulnerable"))


@rule
def sum_or_quantity(c: Cursor) -> Amount | None:
    """Before a noun, with or without its brackets: "10", "20 + your level", "15 + HR"."""
    start, size = c.at, quantity(c)
    if size is not None and c.word == "+":
        c.at = start
        size = amount(c)
    match size:
        case Arithmetic(int(fixed), "+", Count("hr")):
            return Arithmetic(Count("hr"), "+", fixed)
    return size


@rule
def blow(c: Cursor) -> tuple[Amount, str] | None:
    """As in "HR + 15 fire damage", "minor (10) bolt damage", "damage equal to its level"."""
    if c.reach("minor/heavy/massive ("):
        c.at += 1
    size = sum_or_quantity(c)
    c.take("point of")
    c.take("recoil")
    kind = damage_type(c) or ""
    if not (c.take("type? damage") or kind == CHOSEN or (kind and size is not None)):
        return None
    if not kind and c.take("of"):
        kind = damage_type(c) or ("untyped" if c.take("no type") else "")
        c.take("type")
        if not kind:
            return None
    if size is None and c.take("equal to"):
        size = amount(c)
    return None if size is None else (size, kind)


@rule
def share_of_damage(c: Cursor) -> Amount | None:
    """As in "half the damage dealt" and, once damage has been spoken of, "half that amount"."""
    start, part = c.at, share(c) or (1, 1)
    c.take("of")
    if "damage" in c.words[:start] and c.take("that amount/much/damage | as much/many | same amount | it"):
        return scaled(Count("damage"), *part)
    c.at = start
    size = amount(c)
    return size if Count("damage") in walk(size) else None


@rule
def more_or_less(c: Cursor, subject: Subject, stat: str) -> Operations | None:
    """What follows "deals" or "takes": "5 extra damage", "half damage from spells"."""
    factor = c.choose(_FACTORS)
    if factor is None and (c.word.isdigit() and c.words[c.at + 1] == "%"):
        factor = c.number()
        c.at += 1
        sign = c.choose({"more/extra": 1, "less": -1})
        factor = 100 + sign * factor if sign and factor is not None else factor
    sign = size = None
    if factor is None:
        c.take("a")
        sign = 1 if c.take("extra") else None
        sign = signed(c) or sign
        size = quantity(c)
        sign = c.choose({"extra/more/bonus/increased": sign or 1, "less/fewer/reduced": -1}) or sign
        if sign is None:
            return None
    c.take("point of")
    kind = of_type(c)
    # "5 extra fire damage" is either more of its fire damage or a second blow.
    if (kind is None and not c.take("damage")) or (kind and stat == "dealt"):
        return None
    if factor is None and size is None and c.take("equal to"):
        size = amount(c)
    if subject.who != SELF and c.sees(_from_someones):
        return None  # what others take cannot depend on whose attack it is
    only = joined("and", kind, _from(c) if stat == "taken" else qualifiers(c))
    c.take("to each of those fighters/enemies/target | to each fighter/target | to target")
    if factor is not None:
        changes = factor >= 0 and factor != 100
        return change(subject, f"{stat} percent", factor - 100, only=only) if changes else None
    if size is None or sign is None:
        return None
    if (each := per(c)) is not None:
        size = times(size, each)
    return change(subject, stat, times(sign, size), only=only)


def _from_someones(c: Cursor) -> One | None:
    return whose(c) if c.take("from") else None


def _from(c: Cursor) -> Condition | None:
    if c.take("from all/any source"):
        return of_type(c) if c.take("that deal | of") else None
    return _from_type(c) or with_means(c)


@rule
def _from_type(c: Cursor) -> Condition | None:
    found = of_type(c) if c.take("from") else None
    c.take("attack/source")
    return found if found and c.words[c.at - 1] != "attack" else None


@rule
def damage_as_subject(c: Cursor) -> tuple[Subject, str, Condition | None] | None:
    """As in "damage dealt by this spell", "all damage you suffer". Gives whose, which stat, and what else."""
    c.take("all of? | any")
    if c.take("this/that damage"):
        return Subject(SELF, c.notes.get("means") or THIS), "dealt", None
    if c.take("this attack/spell 's damage"):
        return Subject(SELF, THIS), "dealt", None
    owner = whose(c)
    kind = of_type(c)
    if kind is None and not c.take("damage"):
        return None
    if owner:
        return Subject(Target(owner)), "dealt", kind
    if c.take("dealt/done/caused? by/from"):
        by = with_what(c) or (Subject(Target(who)) if (who := one(c)) else None)
        return (by, "dealt", kind) if by else None
    if c.take("taken/suffered/received | dealt/done to"):
        who = one(c) if c.words[c.at - 1] == "to" or c.take("by") else "self"
        return (Subject(Target(who)), "taken", joined("and", kind, _from(c))) if who else None
    c.take("that")
    if who := one(c):
        stat = c.choose({"deal/do": "dealt", "suffer/take/receive": "taken"})
        only = joined("and", kind, _from(c) if stat == "taken" else qualifiers(c))
        return (Subject(Target(who)), stat, only) if stat else None
    return (Subject(SELF, THIS), "dealt", kind) if c.site in ABILITY_SITES else None


@rule
def _dealt_to_it(c: Cursor) -> Operations | None:
    """As in "attacks against it deal 5 less damage", "spells deal half damage to the troll"."""
    using = None if c.sees(whose) else means(c)
    who = one(c) if c.take("made? against | targeting | that target") else None
    if using in (None, THIS) or not c.take("deal/do"):
        return None
    made = more_or_less(c, Subject(Target(who or "self"), using), "taken")
    return made if who or (c.site not in ABILITY_SITES and c.take("to") and one(c) == "self") else None


@rule
def damage_changes(c: Cursor) -> Operations | None:
    if dealt_to_it := _dealt_to_it(c):
        return dealt_to_it
    found = damage_as_subject(c)
    if found is None:
        return None
    subject, stat, only = found
    subject = subject._replace(using=joined("and", subject.using, only))
    return sum(several(c, lambda c: _what_damage_does(c, subject, stat), ",? and it? also?"), ()) or None


@rule
def _what_damage_does(c: Cursor, subject: Subject, stat: str) -> Operations | None:
    if sign := direction(c):
        size = amount(c)
        return None if size is None else change(subject, stat, times(sign, size))
    if factor := c.choose({"is doubled": 200, "is halved": 50}):
        return change(subject, f"{stat} percent", factor - 100)
    if stat != "dealt":
        return None
    if c.take("have no type | is treated as having no type"):
        return change(subject, "type", word="untyped")
    if c.take(_TURNS_INTO) and (kind := damage_type(c)):
        c.take("type/damage")
        return change(subject, "type", word=kind)
    return ignores(c, subject)


def _affinity(c: Cursor) -> str | None:
    return c.choose(_AFFINITIES)


@rule
def ignores(c: Cursor, subject: Subject) -> Operations | None:
    if not c.take("ignore/bypass/pierce/ignoring"):
        return None
    c.take("all/any | target 's | enemy")
    c.take("damage")
    only = of_type(c)
    found = _EVERY_AFFINITY if c.take("affinity") else listed(c, _affinity)
    if found is None:
        return None
    only = only or (of_type(c) if c.take("to") else None)
    return tuple(op for word in found.words for op in change(subject, "ignores", 1, word, only))


@rule
def another_type(c: Cursor, subject: Subject) -> Operations | None:
    """What follows "deals": "fire damage instead"."""
    kind = damage_type(c)
    of_attacks = subject.said and subject.using and (subject.using != THIS or c.site == "attack")
    if not (kind and c.take("damage")) or not (c.take("instead") or of_attacks) or c.reach("equal/to"):
        return None
    if c.take("of") and not damage_types(c):
        return None
    return change(subject, "type", word=kind)


@rule
def lessened(c: Cursor, subject: Subject) -> Operations | None:
    """As in "reduces all damage taken by 5", "halves all fire damage it suffers"."""
    verb = c.choose({"reduce/reducing": "taken", "halve/halves": "taken percent"})
    c.take("all/any")
    incoming, kind = c.take("incoming"), of_type(c)
    if verb is None or subject.using or (kind is None and not c.take("damage")):
        return None
    suffered = c.take("taken/suffered/received | that? you/it/he/those suffer/take/receive")
    only = joined("and", kind, _from(c))
    size = 50 if verb != "taken" else amount(c) if c.take("by") else None
    return change(subject, verb, times(-1, size), only=only) if size and (incoming or suffered) else None


@rule
def affinity(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Resistance to fire", "fire resistance", "immune to poisoned and slow"."""
    if c.take("status immunity :/to"):
        return _immunities(c, subject)
    kinds = damage_types(c)
    stat = _affinity(c)
    if stat is None:
        return None
    if kinds is None:
        if not c.take("to/against/from/:"):
            return None
        if c.reach("damage from"):
            c.at += 1
            only = with_means(c)
            return typed(subject, stat, (ALL,), only) if only else None
        if stat == "immune" and (cured := _immunities(c, subject)):
            return cured + (_and_types(c, subject) or ())
        if c.take("a/1 damage? type of your choice"):
            return Choose(ELEMENTS), *typed(subject, stat, (CHOSEN,))
        kinds = damage_types(c)
        if kinds and kinds.either and c.site in ABILITY_SITES:
            return Choose(kinds.words), *typed(subject, stat, (CHOSEN,))
        if stat == "immune" and kinds and kinds.words == ("poison",) and c.words[c.at - 1] == "poison":
            raise c.either(
                "Poison is a damage type, and a status.", c.at - 1, c.at, "poison damage", "poisoned"
            )
    if kinds is None or kinds.either or "untyped" in kinds.words:
        return None
    statuses_too = _and_statuses(c, subject) if stat == "immune" else None
    return typed(subject, stat, kinds.words, None if statuses_too else with_means(c)) + (statuses_too or ())


@rule
def _and_types(c: Cursor, subject: Subject) -> Operations | None:
    kinds = damage_types(c) if c.take(",? and to?") else None
    named = kinds and not kinds.either and c.words[c.at - 1] == "damage"
    return typed(subject, "immune", kinds.words) if kinds and named else None


@rule
def _and_statuses(c: Cursor, subject: Subject) -> Operations | None:
    return _immunities(c, subject) if c.take(",? and to?") else None


def typed(subject: Subject, stat: str, kinds: tuple[str, ...], only: Condition | None = None) -> Operations:
    return only_if(
        only, tuple(Change(stat, 1, subject.who, "all" if kind == ALL else kind) for kind in kinds)
    )


@rule
def _immunities(c: Cursor, subject: Subject) -> Operations | None:
    """ "Poison" alone may be the damage or the status. Beside other statuses, it is the status."""
    start = c.at
    found = statuses(c)
    if found is None or c.reach("and/, damage | damage") or c.words[start : c.at] == ["poison"]:
        return None
    if c.words[c.at - 1] == "poison" and c.sees(_goes_on_with_types):
        return None
    return tuple(Change("status immunity", 1, subject.who, status=each) for each in found.words)


def _goes_on_with_types(c: Cursor) -> str | None:
    return damage_type(c) if c.take(",? and | ,") else None


@rule
def loses_affinity(c: Cursor, subject: Subject) -> Operations | None:
    whose(c)
    if c.take("all of? it/he/those? 's? damage? affinity"):
        return typed(subject, "neutral", (ALL,))
    every = c.take("all/any of? it/he/those/your? 's?")
    kinds = damage_types(c)
    lost = ("neutral",) if c.take("affinity") else _lost_affinities(c)
    if kinds is None:
        plural = every or c.text[: c.tokens[c.at - 1].end].endswith("s")
        kinds = damage_types(c) if c.take("to/with/against") else Listed((ALL,)) if plural else None
    if not (lost and kinds) or kinds.either:
        return None
    return tuple(change for stat in lost for change in typed(subject, stat, kinds.words))


def _lost_affinities(c: Cursor) -> tuple[str, ...]:
    found = listed(c, _affinity)
    return tuple(f"not {word}" for word in found.words) if found and not found.either else ()
