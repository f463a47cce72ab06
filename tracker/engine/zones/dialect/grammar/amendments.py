"""Sentences that say more of the one before: "This amount increases to 20 at level 20"."""

from dataclasses import dataclass, replace

from tracker.engine.effects.grammar.conditions import condition
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import one
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    Condition,
    Effect,
    Grant,
    If,
    Is,
    Limit,
    Not,
    Operations,
    contains,
)
from tracker.engine.zones.dialect.grammar import levels
from tracker.engine.zones.dialect.grammar.conditions import any_guard, described, of_type
from tracker.engine.zones.dialect.grammar.durations import duration, for_a_while, granted, limit, span_of_time
from tracker.engine.zones.dialect.grammar.lists import STOP
from tracker.engine.zones.dialect.grammar.numbers import change
from tracker.engine.zones.dialect.grammar.openings import Said
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES, owner_in_flavour
from tracker.engine.zones.dialect.grammar.subjects import Subject
from tracker.engine.zones.dialect.syntax import THIS, FreeAttack, Plain, UsedUp, rewritten


@dataclass
class Draft:
    """A sentence, with those that carry it on."""

    said: Said
    operations: Operations
    #: Whether no later sentence can carry it on.
    closed: bool = False
    #: Whether it opens with a trigger or a condition, which the next sentence may be meant to share.
    conditional: bool = False


_THIS = "this/it skill/effect/ability/action/attack/spell/rule?"
_SIDES = ("enemies", "other enemies", "everyone", "others")
_RUNNING = (
    "twice in a row | 2 turn/time in a row | on/in consecutive turn | again? on/during your/it 's? next turn"
    "| again until end of your/it 's? next turn"
)
_THE_AMOUNT = (
    "this/these amount/value/damage/bonus/healing | amount of? extra? damage/hp/mp | this extra damage"
    "| both amount | damage | healing | number above | this number"
)


@rule
def amendment(c: Cursor, drafts: list[Draft]) -> bool | None:
    """Changes the drafts, if a whole sentence of this kind stands here."""
    for read in _AMENDMENTS:
        start = c.at
        if (amended := read(c, drafts)) is not None and c.word in STOP:
            drafts[:] = amended
            return True
        c.at = start
    return None


def _with_last(drafts: list[Draft], operations: Operations) -> list[Draft]:
    return [*drafts[:-1], Draft(drafts[-1].said, operations)]


def _limit(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    most: Limit | None
    c.take("if you use this skill during a conflict ,")
    if c.take("you/it/he cannot use/do it/this/so skill? again until start of? your/it/he 's? next turn"):
        most = Limit(1, "own turn")
    else:
        c.take(f"{_THIS} | you may")
        c.take(
            "may? only? be used/done/cast/triggered/activated | only? work/trigger/happens/activate | usable"
        )
        c.take("only? use/cast/do this skill/spell/attack/ability? | limit :?")
        most = limit(c)
    if most is None:
        return None
    last = drafts[-1].said if drafts else Said()
    if last.when and last.when.trigger != "action":
        return None if last.limit else [*drafts[:-1], Draft(replace(last, limit=most), drafts[-1].operations)]
    if c.site not in ABILITY_SITES and last.when is None:
        return None
    barred: list[Condition] = [UsedUp(most.times, most.per)]
    if c.take(",? and only during/on/in your/it/he 's? last turn in/of round"):
        barred.append(Not(Is("last turn")))
    return [*(Draft(Said(), change(Subject(using=THIS), "unusable", only=one)) for one in barred), *drafts]


def _rest(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    """As in "It cannot be used two turns in a row", "Cooldown: 2 turns"."""
    lasts = "through your next turn"
    if c.take("cooldown :/of?"):
        turns = c.number()
        if not (turns and c.take("turn")):
            return None
        lasts = f"{turns} turns"
    else:
        if c.take("after using/performing/casting this attack/spell? ,") and one(c) != "self":
            return None
        c.take(f"{_THIS} | you")
        if not (
            c.take("cannot be used/cast/performed | cannot use/cast this/it attack/spell?")
            and c.take(_RUNNING)
        ):
            return None
    barred = granted(SELF, Effect(STANDING, change(Subject(using=THIS), "unusable")), lasts)
    return [Draft(Said(When("used")), (barred,), closed=True), *drafts] if c.site in ABILITY_SITES else None


def _lasts(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    """As in "This effect lasts until the end of the round"."""
    c.take("this/these effect/bonus/penalty? | effect")
    if not (drafts and c.take("last")):
        return None
    lasts = span_of_time(c) or duration(c)
    lasting = for_a_while(drafts[-1].operations, lasts) if lasts else None
    return _with_last(drafts, lasting) if lasting else None


def _by_level(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    several = c.word in ("these", "both")
    if not (drafts and c.take(_THE_AMOUNT) and c.take("increase | is increased | rises | become")):
        return None
    adds, steps = c.word == "by", levels.steps(c)
    grown = levels.grown(drafts[-1].operations, steps, adds, several) if steps else None
    return _with_last(drafts, grown) if grown else None


def _exception(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    """As in "It loses this benefit in Crisis", "The spell fails if the target is not dazed"."""
    test: Condition | None
    if spared := _unaffected(c):
        return _sparing(drafts, spared)
    if c.take("this? spell fail if | this? spell have no effect if"):
        if not (test := condition(c)) or not drafts or any(draft.said.when for draft in drafts):
            return None
        return [Draft(Said(), (If(Not(test), tuple(op for draft in drafts for op in draft.operations)),))]
    cannot_use = c.take("you/it/he? cannot use/cast this/it? skill/attack/spell/ability?")
    if cannot_use and (c.site in ABILITY_SITES or any(draft.said.when for draft in drafts)):
        test = any_guard(c)
        last = drafts[-1].said.when if drafts else None
        if test and (last is None or last.trigger == "action"):
            return [Draft(Said(), change(Subject(using=THIS), "unusable", only=test)), *drafts]
        return _with_last(drafts, (If(Not(test), drafts[-1].operations),)) if test else None
    loses = cannot_use or c.take(f"{_THIS} do? not/don't apply/work/happen/trigger/activate")
    if not (loses or (one(c) == "self" and c.take("lose this benefit/bonus/effect"))):
        return None
    test = any_guard(c)
    if test is None or len(drafts) != 1 or contains(drafts[0].operations, Grant):
        return None
    return _with_last(drafts, (If(Not(test), drafts[0].operations),))


@rule
def _unaffected(c: Cursor) -> Condition | None:
    """As in "Flying creatures are unaffected", "It has no effect on undead"."""
    if c.take("this/it? spell? have no effect on/against | this/it? spell? do not affect"):
        return described(c)
    found = described(c)
    return found if c.take("is unaffected | is not affected") else None


def _sparing(drafts: list[Draft], spared: Condition) -> list[Draft] | None:
    """Only where one sentence names a whole side: a target would still take the entry's own damage."""
    operations = drafts[0].operations if len(drafts) == 1 else ()
    if not operations or any(one.to.who not in _SIDES or one.to.where or one.to.count for one in operations):
        return None
    groups = {one.to for one in operations}
    narrowed = rewritten(
        operations, lambda node: replace(node, where=Not(spared)) if node in groups else node
    )
    return _with_last(drafts, narrowed)


def _not_felled_by(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    """As in "If reduced to 0 HP by ice damage, the bomb will not explode", with a verb that it has used."""
    when = drafts[-1].said.when if drafts else None
    if not (when and when.trigger == "death" and c.take("if it/he/those? is? reduced to 0 hp by")):
        return None
    test = of_type(c)
    c.take(",")
    if not (test and owner_in_flavour(c) and c.take("will/do not | won't/doesn't/don't")):
        return None
    if not any(word.startswith(c.word) for word in c.words[: c.at]):
        return None
    c.at += 1
    return _with_last(drafts, (If(Not(test), drafts[-1].operations),))


def _ends(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    if not (drafts and c.take("once that/this happens , this? spell/effect end | then ,? this? spell end")):
        return None
    *before, last = drafts[-1].operations
    if not isinstance(last, Grant) or last.effect.trigger == STANDING:
        return None
    *first, then = last.effect.operations
    if isinstance(then, If) and not then.otherwise:
        ending: Operations = (*first, replace(then, then=(*then.then, Plain("end"))))
    else:
        ending = (*first, then, Plain("end"))
    return _with_last(drafts, (*before, replace(last, effect=replace(last.effect, operations=ending))))


def _of_a_free_attack(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    if not (drafts and c.take("this attack must be a")):
        return None
    reach = c.choose({"melee attack": "melee", "ranged attack": "ranged"})
    c.take("and must have that enemy/fighter as it 's only target")
    made = rewritten(
        drafts[-1].operations,
        lambda node: replace(node, range=reach or "") if isinstance(node, FreeAttack) else node,
    )
    return _with_last(drafts, made) if reach and made != drafts[-1].operations else None


def _page(c: Cursor, drafts: list[Draft]) -> list[Draft] | None:
    """Or what else goes without saying."""
    if drafts and c.take("this spell may only be cast on a weapon equipped by a willing fighter"):
        return list(drafts)
    if not (drafts and c.take("see core? rulebook? ,? page/p/pg .?") and c.number()):
        return None
    c.take("for detailed? effect/details")
    return list(drafts)


_AMENDMENTS = (_limit, _rest, _lasts, _by_level, _exception, _not_felled_by, _ends, _of_a_free_attack, _page)
