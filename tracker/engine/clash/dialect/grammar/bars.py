"""Changes to a bar's maximum, and to how much is recovered."""

from dataclasses import replace
from typing import Literal

from tracker.engine.clash.dialect.syntax import Resize
from tracker.engine.clash.dialect.traits import Trait
from tracker.engine.effects.grammar.amounts import quantity, scaled, times
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule_with
from tracker.engine.effects.grammar.objects import Thing
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.grammar.verbs import Subject, Verb, recipient, with_sign
from tracker.engine.effects.syntax import SELF, Count, Operations

MAXIMA: dict[str, Literal["hp", "stagger", "light"]] = {
    "max hp": "hp",
    "max stagger": "stagger",
    "max light": "light",
}


_MULTIPLES = {
    "recover/regain/heal twice/double as much hp": 100,
    "recover/regain/heal only? half as much hp": -50,
}


def resized(verb: Verb, subject: Subject, thing: Thing) -> Operations | None:
    """As in "Increase Max HP by 15%"."""
    to = recipient(verb, subject.who, thing)
    if thing.part:
        thing = replace(thing, amount=scaled(Count(thing.noun, "each"), *thing.part))
    amount = thing.total()
    if to is None or amount is None or thing.whole or thing.kinds or thing.lasts not in ((), ("fight",)):
        return None
    if verb not in ("gain", "give", "lose", "raise", "lower"):
        return None
    return (Resize(MAXIMA[thing.noun], with_sign(verb, thing, amount), to),)


def recovery_changed(verb: Verb, subject: Subject, thing: Thing) -> Operations | None:
    """As in "HP recovery +2", "healing received is reduced by 50%"."""
    amount, to = thing.total(), thing.to or subject.who or SELF
    if amount is None or verb not in ("gain", "raise", "lower") or (thing.part and not thing.percent):
        return None
    stat = "recovery percent" if thing.percent else "recovery"
    return tuple(
        Trait(stat, with_sign(verb, thing, amount), to, lasts=lasts) for lasts in thing.lasts or (None,)
    )


@rule_with("cannot from much")
def recovers(c: Cursor, subject: Subject) -> Operations | None:
    """As in "cannot recover HP", "recovers 2 more HP from all effects"."""
    if c.take("cannot recover/regain/restore any? hp | cannot heal | cannot be healed"):
        trait = Trait("recovery percent", -100, subject.who or SELF)
    elif multiple := c.choose(_MULTIPLES):
        if "hit" in c.words and not (subject.lasts or c.sees(duration)):
            raise Unsound("Twice or half as much as what? Say the amount, or for how long.")
        trait = Trait("recovery percent", multiple, subject.who or SELF)
    else:
        amount = quantity(c) if c.take("recover/regain/heal") else None
        percent = c.take("%")
        sign = c.choose({"more/extra/additional": 1, "less": -1})
        if amount is None or sign is None or not c.take("hp from all? healing/recovery? effects/sources"):
            return None
        trait = Trait("recovery percent" if percent else "recovery", times(sign, amount), subject.who or SELF)
    spans = duration(c) or subject.lasts or (None,)
    return None if subject.scope else tuple(replace(trait, lasts=lasts) for lasts in spans)
