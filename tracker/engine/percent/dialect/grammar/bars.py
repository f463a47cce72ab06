"""Damage, healing, draining and wards."""

from dataclasses import replace

from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.grammar.lists import several
from tracker.engine.effects.grammar.owners import for_another
from tracker.engine.effects.grammar.targets import receiver, target
from tracker.engine.effects.grammar.verbs import UNSAID_TARGET, Subject
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Arithmetic,
    Count,
    Operations,
    Recover,
    Target,
    walk,
)
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.dialect.grammar import names
from tracker.engine.percent.dialect.grammar.subjects import ABILITY_SITES, by_attacks, is_qualified
from tracker.engine.percent.dialect.syntax import HELPED, Change, Drain, Harm, Revive, Ward

DAMAGE = Count("damage")
_BARS = {"hp | hit point | life": "hp", "mp": "mp"}
_EXTRA = "a? extra/additional/bonus/further | another | more"


def _counts_damage(amount: Amount) -> bool:
    return DAMAGE in walk(amount)


@rule
def that_damage(c: Cursor) -> Count | None:
    """Plain "damage" is a number only after "the", "that" or "of"."""
    if c.take("that damage | amount of? damage dealt/taken? | damage you/it/they deal/take/dealt/took"):
        return DAMAGE
    if c.word != "damage" or c.reach("damage dealt/taken/done/received"):
        return None
    if not c.follows_the() and c.words[c.at - 1] != "of":
        return None
    c.at += 1
    return DAMAGE


@rule_with("damage")
def harms(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Deals 80% of KNW as fire damage", "the attacker takes 3 damage"."""
    verb = c.choose({"deal/do/inflict/cause | hit/strike for": "deal", "take/suffer/receive": "take"})
    if verb is None and c.take("hit/strike/attack/blast/blasts"):
        whom, verb = target(c), "deal"
        if whom is None or not c.take("for"):
            return None
    else:
        whom = receiver(c) if verb == "deal" else None
    listed = several(c, harm)
    if not listed or (verb is None and (subject != Subject() or c.site not in ("ability", "attack"))):
        return None
    if c.take("as its own"):  # as the read-back says it
        return tuple(Change("base", one.amount, SELF, one.element) for one, _ in listed)
    last = listed[-1][0].to
    found = tuple(
        replace(one, to=one.to if one.to is not UNSAID_TARGET else whom or last) for one, _ in listed
    )
    extra = any(extra for _, extra in listed)
    if verb == "take":
        if extra or is_qualified(c, subject) or any(one.to is not UNSAID_TARGET for one in found):
            return None
        return tuple(_for_another(c, replace(one, to=subject.who or SELF), True) for one in found)
    found = tuple(_for_another(c, one, False) for one in found)
    # Extra damage to the target is a change to the attack's own.
    return None if extra and any(one.to == TARGET for one in found) else by_attacks(subject, found)


def _for_another(c: Cursor, one: Harm, is_subject: bool) -> Harm:
    return one if one.to == SELF else replace(one, amount=for_another(c, one.amount, is_subject) or 0)


@rule
def harm(c: Cursor) -> tuple[Harm, bool] | None:
    """With whether it is said to be extra."""
    after_for = c.words[c.at - 1] == "for"
    extra = c.take(_EXTRA) or c.take("+")
    amount = amounts.amount(c)
    for_so_much = after_for and any(Count(stat) in walk(amount) for stat in STATS)  # "for 70% of POW"
    if c.reach("%"):
        return None
    extra |= c.take(_EXTRA)
    c.take("as | point? of | point")
    extra |= c.take(_EXTRA)
    c.take("recoil")
    element = names.element(c) or ""
    if not c.take("damage") and not (
        amount is not None and (_counts_damage(amount) or for_so_much or (element and c.reach("and")))
    ):
        return None
    to = _to_whom(c)
    if amount is None and (amount := amounts.amount(c) if c.take("equal to") else None) is None:
        return None
    amount = _scaled(c, amount)
    return Harm(amount, to or _to_whom(c) or UNSAID_TARGET, element), extra


def _scaled(c: Cursor, amount: Amount) -> Amount:
    if (per := amounts.per(c)) is not None:
        amount = amounts.times(amount, per)
    most = None if isinstance(amount, int) else amounts.ceiling(c)
    return amount if most is None else Arithmetic(amount, "at most", most)


@rule
def _to_whom(c: Cursor, opener: str = "back? to/on/at") -> Target | None:
    found = receiver(c) if c.take(opener) else None
    return None if c.reach("that/who/with/without") and not c.reach("with a") else found


@rule_with("reflect return")
def reflects(c: Cursor, subject: Subject) -> Operations | None:
    if not c.take("reflect/return"):
        return None
    part = amounts.share(c) if not c.reach("all") else (1, 1) if c.take("all") else None
    if part and c.take("of? all/any? incoming/that? damage taken/received/dealt?"):
        amount: Amount = amounts.scaled(DAMAGE, *part)
    elif part is None and (number := c.number()) is not None and c.take("damage"):
        amount = number
    else:
        return None
    c.take("back")
    if _to_whom(c) not in (None, TARGET):
        return None
    return by_attacks(subject, (Harm(amount, TARGET),))


@rule_with("drain steal leech siphon absorb absorbs lifesteal life")
def drains(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Drains 10 MP from the target", "drains half the damage dealt", "25% lifesteal"."""
    if (part := _lifesteal(c)) is not None:
        return by_attacks(subject, (Recover("hp", amounts.scaled(DAMAGE, *part), SELF),))
    absorbs = c.site in ABILITY_SITES and "dealt" in c.words and c.take("absorb/absorbs")
    if not (absorbs or c.take("drain/steal/leech/siphon")):
        return None
    whom = receiver(c)
    c.take("of/for")
    amount, bar = _of_a_bar(c) or (None, None)
    if amount is None:
        return None
    whom = whom or _to_whom(c, "from") or TARGET
    if _counts_damage(amount) and bar != "mp":
        return by_attacks(subject, (Recover("hp", amount, SELF),)) if whom == TARGET else None
    return by_attacks(subject, (Drain(bar, amount, whom),)) if bar else None


@rule
def _lifesteal(c: Cursor) -> tuple[Amount, int] | None:
    c.take("have/gain")
    if c.take("lifesteal | life steal"):
        c.take(":/of")
        part = amounts.share(c)
        c.take("of damage dealt?")
        return part
    part = amounts.share(c)
    return part if c.take("lifesteal | life steal") else None


@rule
def _of_a_bar(c: Cursor) -> tuple[Amount, str | None] | None:
    """An amount, and its bar if that is said: "5 HP", "HP equal to your KNW", "half the damage as MP"."""
    start = c.at
    if (bar := c.choose(_BARS)) and c.take("equal to"):
        amount = amounts.amount(c)
        return None if amount is None else (_scaled(c, amount), bar)
    c.at = start
    if part := _share_of_a_bar(c):
        return part
    if (amount := amounts.amount(c)) is None or c.reach("%"):
        return None
    bar = c.choose({"as/in? hp/life | as/in? hit point": "hp", "as/in? mp": "mp"})
    bars = {node.what.split()[-1] for node in walk(amount) if isinstance(node, Count)} & {"hp", "mp"}
    return _scaled(c, amount), bar or (bars.pop() if len(bars) == 1 else None)


@rule
def _share_of_a_bar(c: Cursor) -> tuple[Amount, str] | None:
    """As in "25% of its maximum HP". Whose it is goes without saying."""
    part = (1, 1) if c.take("full/all") else amounts.share(c)
    c.take("of")
    c.take("its/their/his/her own?")
    whole = c.choose({"max": "max", "missing/lost": "lost"})
    bar = c.choose(_BARS)
    if part is None or bar is None or (whole is None and "drain" in c.words):
        return None
    return amounts.scaled(Count(f"{whole or 'max'} {bar}", "each"), *part), bar


@rule_with("heal restore")
def heals(c: Cursor, subject: Subject) -> Operations | None:
    """On an ability, "Heals 20 HP" is for whoever it is used on."""
    fully = c.take("fully")
    verb = c.word
    if not c.take("heal/restore") or is_qualified(c, subject):
        return None
    whom = receiver(c)
    listed: list[tuple[Amount, str | None]]
    if fully or c.take("fully | to full hp?"):
        listed = [] if verb == "restore" else [(Count("max hp", "each"), "hp")]
    else:
        c.take("for/by")
        listed = several(c, _of_a_bar)
    whom = whom or _to_whom(c, "to/on/for")
    if not listed or (whom and subject.who not in (None, SELF)):
        return None
    if verb == "restore" and not all(bar for _, bar in listed):
        return None
    for_others = c.site == "ability" and not any(_counts_damage(amount) for amount, _ in listed)
    to = whom or subject.who or (HELPED if for_others else SELF)
    return tuple(Recover(bar or "hp", amount, to) for amount, bar in listed)


@rule_with("recover regain gain")
def recovers(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Recover half the damage dealt as HP", which names its amount before its bar."""
    found = _of_a_bar(c) if c.take("recover/regain/gain") and not is_qualified(c, subject) else None
    if found is None or not any(isinstance(node, Count) and node.of != "each" for node in walk(found[0])):
        return None
    amount, bar = found
    if (bar is None and not _counts_damage(amount)) or (c.reach("and/,") and c.words[c.at + 1].isdigit()):
        return None
    return (Recover(bar or "hp", amount, subject.who or SELF),)


@rule_with("ward shield barrier temporary temp")
def wards(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Gain 10 temporary HP", "give the target a ward of 10"."""
    gives = c.take("give/grant")
    if not (gives or c.take("gain/get/receive")) or is_qualified(c, subject):
        return None
    whom = receiver(c) if gives else None
    noun = "ward/shield/barrier | temporary/temp hp | temporary hit point"
    c.take("a")
    if c.take(noun):
        amount = amounts.amount(c) if c.take("of/for/worth | equal to | that absorbs") else None
        c.take("hp/damage/point")
    else:
        amount = amounts.amount(c)
        c.take("as | -")
        c.take("hp/point")
        amount = amount if c.take(noun) else None
    if amount is None:
        return None
    whom = (
        (whom or _to_whom(c) or (HELPED if c.site == "ability" else None)) if gives else subject.who or SELF
    )
    return (Ward(amount, whom),) if whom else None


@rule_with("revive resurrect survive rise get stay remain")
def revives(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Revives a fallen ally with half HP", "survive with 1 HP"."""
    if is_qualified(c, subject):
        return None
    if c.take("revive/resurrect"):
        fallen = c.take("a/1 fallen/dead/downed/defeated/unconscious? ally | target")
        whom = TARGET if fallen else subject.who or (TARGET if c.site == "ability" else SELF)
        c.take("yourself/itself/self")
    elif c.take("survive/stay/remain standing/up? | rise again? | get back? up again?"):
        whom = subject.who or SELF
    else:
        return None
    found = _of_a_bar(c) if c.take(",? with/at/to | and heal/restore it/them? for?") else None
    if found is None or found[1] == "mp" or whom not in (SELF, TARGET):
        return None
    return (Revive(found[0], whom),)
