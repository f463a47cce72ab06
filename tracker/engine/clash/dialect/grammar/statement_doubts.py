"""Statements that could be meant two ways, which shows only once the whole of them is read."""

from itertools import chain, pairwise

from tracker.engine.clash.dialect.grammar.defaults import stands
from tracker.engine.clash.dialect.moments import OF_OTHERS
from tracker.engine.clash.dialect.syntax import OF_A_FIGHTER, RANGE, EveryNth, ModifyDice, Resize
from tracker.engine.clash.dialect.traits import Trait
from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.owners import USER_WORDS
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.syntax import (
    SELF,
    Count,
    Effect,
    If,
    Inflict,
    Is,
    Modify,
    leaves,
    walk,
)

_SIDES = {"ally": ("allies",), "enemy": ("enemies",), "other": ("allies", "enemies")}


def check_state(said: Statement) -> None:
    """In "Take 2 less damage when blocking", what reads as a moment may be how things stand."""
    if not (said.trigger_last and stands(said.operations)):
        return
    taken = any(str(vars(one).get("stat")).startswith("taken") for one in said.operations if one.to == SELF)
    if any(
        when.trigger == "ally staggered" or (taken and when.trigger == "clash win") for when in said.whens
    ):
        raise Unsound('That could be a moment, or how things stand. Say "if", or for how long.')


def check_constant(said: Statement) -> None:
    """In "Max HP +10 and recover 2 HP each round", the maximum hardly grows each round."""
    triggers = {when.trigger for when in said.whens}
    if not said.trigger_last or said.tags or triggers == {"battle start"}:
        return
    *earlier, last = leaves(said.operations) or (None,)
    for one in earlier:
        # What is renewed as each round starts is as good as standing, unless it hangs on a condition.
        renewed = triggers == {"round start"}
        untimed = isinstance(one, Modify) and one.lasts is None
        of_a_fighter = isinstance(one, Trait) or vars(one).get("stat") in OF_A_FIGHTER
        rolled = triggers == {"hit"} and isinstance(one, ModifyDice) and one.stat in ("power", *RANGE)
        constant = of_a_fighter or (rolled and vars(one)["dice"].which != "next")
        if renewed:
            constant = said.conditional or said.timed or one.to.where is not None
        if type(one) is not type(last) and (isinstance(one, Resize) or (untimed and constant)):
            raise Unsound("The first part could hold all the time, or wait for the trigger. Put that first.")


def check_who_is_staggered(said: Statement) -> None:
    """In "If Staggered, deal +5 damage", it is hardly the user, who would roll no dice."""
    if not USER_WORDS.isdisjoint(said.words):
        return
    guarded = (
        one.then for one in said.operations if isinstance(one, If) and one.condition == Is("staggered")
    )
    if any(str(vars(one).get("stat")).startswith("dealt") and one.to == SELF for one in chain(*guarded)):
        raise Unsound("That could be the user, or the target. Say who is Staggered.")


def check_others(c: Cursor, found: list[Statement]) -> None:
    """After "a random enemy", "another enemy" and "all other enemies" would leave that one out."""
    pairs = set(pairwise(c.words)) - {("when", "another")}
    if not any(pair[1] == "another" or pair in (("all", "other"), ("all", "others")) for pair in pairs):
        return
    singled_out: set[str] = set()
    for said in found:
        for when in said.whens or said.tags:
            whose, moment = OF_OTHERS.get(when.trigger, ("", "death"))
            if moment != "death":  # the fallen are in no group
                singled_out.update(_SIDES[whose])
        for to in {id(one.to): one.to for one in leaves(said.operations)}.values():
            side = to.who.removeprefix("other ")
            if (side != to.who and side in singled_out) or (to.who == "others" and singled_out):
                raise Unsound('"Other" leaves out the user or the target, not one who was named before it.')
            if to.count or to.where:
                singled_out.add(side)


def check_one_count(effects: tuple[Effect, ...]) -> None:
    """An effect keeps one count of its times, which two tests would each add to."""
    if any(sum(isinstance(node, EveryNth) for node in walk(effect)) > 1 for effect in effects):
        raise Unsound('Give each "every Nth time" a line of its own in the list.')


def check_already(c: Cursor, found: list[Statement]) -> None:
    """After "Inflict 2 Burn", "if they already have Burn" is about the stack before that."""
    if "already" not in c.text.lower():
        return
    given: set[Count] = set()
    for one in (one for said in found for one in said.operations):
        if isinstance(one, If) and not given.isdisjoint(
            n for n in walk(one.condition) if isinstance(n, Count)
        ):
            raise Unsound('It has just been given by then. Put the sentence with "already" first.')
        if isinstance(one, Inflict) and not one.next_round and one.to.who in ("self", "target"):
            given.add(Count("stacks", "self" if one.to == SELF else "target", one.status))
