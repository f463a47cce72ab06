"""Inflicting, granting and curing statuses, and the rolls that resist them."""

from dataclasses import replace

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.lists import AND_OR, several
from tracker.engine.effects.grammar.operations import operation
from tracker.engine.effects.grammar.targets import owner, receiver
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.grammar.verbs import UNSAID_TARGET, Subject
from tracker.engine.effects.syntax import (
    OWN_STATUS,
    SELF,
    TARGET,
    Amount,
    If,
    Lasts,
    Not,
    Operations,
    Target,
)
from tracker.engine.percent.dialect.grammar import names
from tracker.engine.percent.dialect.grammar.subjects import (
    all_changed,
    by_attacks,
    is_qualified,
    opponents,
)
from tracker.engine.percent.dialect.syntax import HELPED, Afflict, Change, Cure, Dispel, Passes

_VERBS = {
    "inflict/apply/cause/afflict": "inflict",
    "give/grant": "give",
    "leave/leaves/make/render/renders": "leave",
    "gain/get/receive | become | is/be now? | is/be? afflicted/inflicted with | start": "gain",
    "suffer from?": "suffer",
}
_ROLL = "roll/check/test/save | saving throw"
_SURELY = """with no resistance? roll/check/save | without a? resistance? roll/check/save | no roll/check/save
| which/that/it/this? cannot be resisted | automatically | unresistable/irresistible"""
ANY_AILMENT = """all/any/each negative/harmful/bad? status effect/effects/ailment?
| all/any/each? ailment/debuff | all/any/each? negative/harmful status/effect/effects
| status effect/effects"""
_BOONS = "all/any/each? buff/boon | all/any/each? positive/beneficial status/effect/effects"


@rule
def _whom(c: Cursor) -> Target | None:
    if c.take("it/them"):
        return TARGET if c.mentioned in (None, "target") else None
    return receiver(c)


@rule
def afflicts(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Inflict Burning (DC 12)", "the target is Stunned for 2 turns", "poisons the target"."""
    verb = c.choose(_VERBS)
    if verb is None:
        statuses = several(c, _as_a_verb)
        whom = _whom(c)
        listed = [Afflict(id, whom or UNSAID_TARGET) for id in statuses]
        listed[-1:] = [_terms(c, one) for one in listed[-1:]]
    else:
        whom = _whom(c) if verb in ("inflict", "give", "leave") else None
        c.take("with")
        listed = several(c, _affliction)
    if not listed or (verb == "leave" and whom is None):
        return None
    last, found = listed[-1], []
    for one in listed:
        shares = one is not last and (one.dc, one.turns) == (None, None)
        one = replace(last, status=one.status) if shares else one
        to = next((to for to in (one.to, last.to, whom) if to and to is not UNSAID_TARGET), None)
        found.append((replace(one, hostile=verb in ("inflict", "suffer")), to))
    if verb not in ("gain", "suffer"):
        unsaid = UNSAID_TARGET if verb != "give" else HELPED if c.site == "ability" else SELF
        return by_attacks(subject, tuple(replace(one, to=to or unsaid) for one, to in found))
    turns = _turns(subject.lasts)
    if subject.scope or (subject.lasts and not turns) or any(to for _, to in found):
        return None
    return tuple(replace(one, to=subject.who or SELF, turns=one.turns or turns) for one, _ in found)


@rule
def _as_a_verb(c: Cursor) -> str | None:
    """By itself, "Burning" could be given to either fighter. "Burns" cannot."""
    word, id = c.as_written().lower(), names.status(c)
    has_terms = c.site != "status" and c.reach("(? dc")
    return id if has_terms or not word.endswith(("ing", "ed")) else None


@rule
def _affliction(c: Cursor) -> Afflict | None:
    stacks = c.number()
    c.take("stack of")
    if (id := names.status(c)) is None:
        return None
    if stacks not in (None, 1):
        raise Unsound('Statuses do not stack here. Give a DC or a time: "(DC 12)", "for 2 turns".')
    return _terms(c, Afflict(id, UNSAID_TARGET))


def _terms(c: Cursor, affliction: Afflict) -> Afflict:
    while more := _term(c, affliction):
        affliction = more
    return affliction


@rule
def _term(c: Cursor, one: Afflict) -> Afflict | None:
    if c.take("("):
        inner = _terms(c, one)
        return inner if inner != one and c.take(")") else None
    c.take(",/;")
    if c.take(_SURELY):
        return replace(one, sure=True) if one.dc is None else None
    if one.dc is None and not one.sure and (roll := _resisted(c) or dc_of(c)):
        return replace(one, skill=roll[0], dc=roll[1])
    if one.turns is None and (turns := _turns(duration(c) or ()) or _bare_turns(c)):
        return replace(one, turns=turns)
    if one.to is UNSAID_TARGET and c.take("on/to") and (whom := _whom(c)):
        return replace(one, to=whom)
    return None


@rule
def _bare_turns(c: Cursor) -> int | None:
    c.take("lasting/lasts")
    turns = c.number()
    return turns if turns and c.take("turn/round") else None


def _turns(lasts: tuple[Lasts, ...]) -> int | None:
    if lasts == ("through its next turn",):
        return 1
    return int(lasts[0].split()[0]) if lasts and lasts[0].endswith(" turns") else None


@rule
def _resisted(c: Cursor) -> tuple[str, Amount] | None:
    """As in "unless it passes a DC 12 Grit roll"."""
    if not c.take(
        "unless it/they/target pass/make/succeed/beat/beats/resist on/at? | if it/they/target fail"
        " | on a failed | resisted by/with"
    ):
        return None
    return dc_of(c)


@rule_with("dc")
def dc_of(c: Cursor) -> tuple[str, Amount] | None:
    """The skill, or "", and the DC in "a DC 12 Grit roll", "Grit (DC 12)", "with a DC of 12"."""
    c.take("with/at? a | with/at")
    skill = names.skill(c) or ""
    c.take("resistance")
    c.take(_ROLL)
    bracket = c.take("(")
    c.take(",/against/at/of/with a? | a")
    if not c.take("dc of/:/=? | dc equal to") or (dc := amounts.amount(c)) is None:
        return None
    if bracket and not c.take(")"):
        return None
    skill = skill or names.skill(c) or ""
    c.take(_ROLL)
    c.take("to resist")
    return skill, dc


@rule_with("dc")
def must_pass(c: Cursor, subject: Subject) -> Operations | None:
    """As in "The target must pass a DC 14 Grit roll or be Stunned"."""
    who = subject.who
    if who is None or is_qualified(c, subject):
        return None
    if not c.take("must/have? to? pass/make/roll/succeed/beat/resist on/at?") or (roll := dc_of(c)) is None:
        return None
    (skill, dc), mentioned = roll, c.mentioned
    if not c.take(",? or else? | ./;/, on a? failure/fail ,? | ./;/, if it/they fail ,?"):
        return None
    failed = Operations()
    while (found := _consequence(c, subject)) is not None:
        failed, end = failed + found, c.at
        if not c.take("and"):
            break
    if not failed:
        return None
    c.at, c.mentioned = end, mentioned
    if len(failed) == 1 and isinstance(one := failed[0], Afflict) and one.dc is None and not one.sure:
        return (replace(one, hostile=True, dc=dc, skill=skill),)
    if who not in (SELF, TARGET) or not skill:
        return None
    # The one roll decides it all.
    failed = tuple(
        replace(one, sure=True) if isinstance(one, Afflict) and one.dc is None else one for one in failed
    )
    return (If(Not(Passes(skill, dc, who.who)), failed),)


@rule
def _consequence(c: Cursor, subject: Subject) -> Operations | None:
    """Its subject is whoever has failed, whatever the form of its verb."""
    c.take("it/they")
    found: Operations | None = c.first(c.vocabulary.verb_rules, subject)
    if found is None and (said := operation(c, Subject())) and all(one.to == SELF for one in said[0]):
        assert subject.who
        return tuple(replace(one, to=subject.who) for one in said[0])
    return found


@rule
def cures(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Cures Poisoned", "remove all ailments from the target", "is no longer Burning"."""
    if is_qualified(c, subject):
        return None
    own = c.take("lose | is/be? no longer | is/be cured/rid of | shake/shakes off | recover from")
    dispels = not own and c.take("dispel/strip")
    if not (own or dispels or c.take("cure/remove/cleanse/purge/clear/end/heal")):
        return None
    whom = None if own else _whom(c)
    c.take("of")
    whom = whom or owner(c)
    found: list[Cure | Dispel]
    if c.take(_BOONS) or (dispels and whom):
        found = [Dispel(TARGET)]
    elif c.take(ANY_AILMENT) or (whom and "cleanse" in c.words and not c.sees(names.status)):
        found = [Cure(None, SELF)]
    elif c.take("this status/effect"):
        found = [Cure(OWN_STATUS, SELF)]
    else:
        found = [Cure(id, SELF) for id in several(c, names.status)]
    if not found:
        return None
    if whom is None and c.take("from/on") and (whom := _whom(c)) is None:
        return None
    if whom and subject.who not in (None, SELF, whom):
        return None
    names_a_foe = not {"target", "targets", "enemy", "enemies"}.isdisjoint(c.words)
    if not (whom or subject.who) and names_a_foe and (c.site != "ability" or "damage" in c.words):
        raise Unsound('Say who is cured: "from the target", or "from the user".')
    unsaid = SELF if own else TARGET if found == [Dispel(TARGET)] else HELPED if c.site == "ability" else SELF
    return tuple(replace(one, to=whom or subject.who or unsaid) for one in found)


@rule_with("end")
def ends(c: Cursor) -> Operations | None:
    """As in "This status ends", "Sheltered ends"."""
    id = OWN_STATUS if c.take("this status/effect") else names.status(c)
    return (Cure(id, SELF),) if id is not None and c.take("end") else None


@rule_with("immune immunity cannot")
def is_immune(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Immune to fire and Stunned", "cannot be Poisoned"."""
    gives = c.take("give/grant")
    whom = _whom(c) if gives else None
    typed = c.take("is/be/become? immune to | gain/have? immunity to/against")
    if not (typed or c.take("cannot be/become | cannot be affected/afflicted by/with")):
        return None
    listed = several(c, lambda c: _immunity(c, typed), AND_OR)
    to = whom or (HELPED if gives and c.site == "ability" else SELF)
    return None if c.sees(opponents) else all_changed(c, subject, *(replace(one, to=to) for one in listed))


@rule
def _immunity(c: Cursor, typed: bool) -> Change | None:
    if c.take(ANY_AILMENT):
        return Change("immune", 1, SELF)
    if typed and c.take("all? damage"):
        return Change("taken times", -100, SELF)
    start, element = c.at, names.element(c) if typed else None
    if element and not c.take("damage"):
        end, c.at = c.at, start
        if (status := names.status(c)) and c.at == end and "damage" not in c.words[end:]:
            name = c.lexicon.tables["statuses"].names[status]
            typed_as = f"{c.text[c.tokens[start].start : c.tokens[end - 1].end]} damage"
            raise c.either("That could be the damage type, or the status.", start, end, typed_as, name)
        c.at = end
    if element:
        return Change("taken times", -100, SELF, element)
    c.take("being")
    return Change("immune", 1, SELF, status=status) if (status := names.status(c)) else None
