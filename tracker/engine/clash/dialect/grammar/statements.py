"""What a whole statement implies, once all of a text has been read."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from itertools import pairwise

from tracker.engine.clash.dialect.card_syntax import Draw, UsesKind
from tracker.engine.clash.dialect.grammar.defaults import changes_a_roll, fit, stands
from tracker.engine.clash.dialect.moments import AFTER_ATTACKING
from tracker.engine.clash.dialect.syntax import (
    ATTACKER,
    ModifyDice,
)
from tracker.engine.effects.grammar.cursor import Unsound
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    ByChance,
    Condition,
    Count,
    Effect,
    Grant,
    If,
    Inflict,
    Is,
    Lose,
    May,
    Node,
    Operation,
    Operations,
    Recover,
    Site,
    Spend,
    leaves,
    parts,
    substituted,
    walk,
)


def as_it_is_picked(said: Statement, text: list[str]) -> None:
    """ "Fully restore the selected librarian's Light" is a page's, and happens as that is picked."""
    at_once = all(isinstance(one, Recover | Lose | Draw) for one in said.operations)
    counted = any(isinstance(node, Count) and node.of != "each" for node in walk(said.operations))
    plain = ("selected" in text or said.words[:1] == ["immediately"]) and {
        "additional",
        "extra",
        "more",
    }.isdisjoint(said.words)
    if plain and at_once and not (counted or said.whens or said.tags or said.limit):
        said.whens = [When("battle start")]


def name_the_attacker(said: Statement) -> None:
    """ "(Excludes Mass Attacks)" is about the target's card, where the sentence is about being hit."""
    if not any(ATTACKER in parts(node) for node in walk(said.operations)):
        return
    if whens := said.whens or said.tags:
        struck = {when.trigger in ("when hit", "damaged", "when staggered", "death") for when in whens}
    else:
        struck = {str(vars(one).get("stat")).startswith("taken") for one in leaves(said.operations)}
    if len(struck) > 1 or any(isinstance(one, Grant) for one in leaves(said.operations)):
        raise Unsound("The exception could be for the user's attacks, or for those against it.")
    who = "target" if True in struck else "self"

    def named(node: Node) -> Node | None:
        return replace(node, of=who) if isinstance(node, Is | UsesKind) and node.of == ATTACKER else None

    said.operations = substituted(said.operations, named)


def apart(said: Statement) -> list[Statement]:
    """In "deal +1-3 damage and take 1-3 more damage", one half comes with each roll. The other stands."""
    if said.whens or said.tags or said.limit or stands(said.operations):
        return [said]
    if all(isinstance(one, ModifyDice) and one.stat == "speed" and not one.lasts for one in said.operations):
        again = copy(said)  # "gain 1-2 Speed" is rolled for each round, before that begins
        said.whens, again.whens = [When("battle start")], [When("round end")]
        said.operations = tuple(replace(one, lasts="round") for one in said.operations)
        return [said, again]
    rolled = _kept(said.operations, lambda leaf: changes_a_roll(leaf, None))
    rest = _kept(said.operations, lambda leaf: not changes_a_roll(leaf, None))
    decided_once = any(isinstance(node, ByChance | Spend | May) for node in walk(said.operations))
    if decided_once or not (rolled and rest and stands(rest)):
        return [said]
    second = copy(said)
    said.operations, second.operations, second.joined = rolled, rest, False
    return [said, second]


def _kept(operations: Operations, wanted: Callable[[Operation], bool]) -> Operations:
    kept: list[Operation] = []
    for one in operations:
        if not isinstance(one, If) or one.otherwise:
            kept += [one] if wanted(one) else []
        elif then := _kept(one.then, wanted):
            kept.append(If(one.condition, then))
    return tuple(kept)


def as_those_dice_hit(said: Statement, site: Site | None) -> None:
    """In "Slash dice deal +2 damage on hit", the bonus is that hit's, and does not pile up."""
    changes = [one for one in leaves(said.operations) if isinstance(one, ModifyDice)]
    changes = [
        one
        for one in changes
        if one.lasts is None and one.to == SELF and one.dice.which in ("all", "card", "last")
    ]
    triggers = {when.trigger for when in said.whens}
    if not changes or not triggers & {"hit", "clash win"}:
        return
    damage = all(one.stat.startswith("dealt") for one in changes)
    alone = (
        stands(said.operations)
        and len(changes) == len(leaves(said.operations))
        and not (said.limit or said.tags)
    )
    if said.trigger_last and damage and alone and said.whens == [When("hit")]:
        said.whens, said.trigger_last = [], False
    elif (said.trigger_last and (damage or changes[0].dice.kinds)) or (site == "passive" and damage):
        raise Unsound(
            'That could be for that die, or for those after it. Leave out the trigger, or say "this round".'
        )


def for_their_turn(said: Statement, places: list[Condition], site: Site | None) -> None:
    """In "[On Use] The second die gains +2 Power", the Power waits for that die."""
    triggers = {when.trigger for when in said.whens or said.tags} - {STANDING}
    if not places:
        return

    def waiting(node: Node) -> Node | None:
        if not (isinstance(node, If) and any(node.condition is place for place in places)):
            if isinstance(node, Grant) and site == "card" and any(place in walk(node) for place in places):
                raise Unsound('This card will be gone by then. Say "all dice".')
            return node if isinstance(node, Grant) else None
        if not (triggers or said.priced) or (said.trigger_last and not stands(node.then)):
            return node
        if triggers - {"use", "clash start"} or not stands(node.then):
            raise Unsound("That could be that die's trigger, or any die's. Write it on the die.")
        changes = tuple(one for change in node.then for one in fit(change, STANDING, "passive"))
        return Grant(Effect(STANDING, (If(node.condition, changes),)), "card")

    said.operations = substituted(said.operations, waiting)


def one_trigger(found: list[Statement], site: Site | None) -> None:
    """In "[On Hit] If this kills the target, ...", the tag only says where to look for the trigger."""
    for said, after in zip(found, [*found[1:], None], strict=True):
        tags, whens = {tag.trigger for tag in said.tags}, {when.trigger for when in said.whens}
        plain = not any(when.only or when.lasts for when in said.tags) and not any(
            w.lasts for w in said.whens
        )
        within = {"kill", "stagger"} | ({"after use"} if tags == {"use"} else set())
        is_last = after is None or after.opens or not after.tags
        own = tags == {"hit"} or (tags == {"use"} and site == "card")
        if said.opens and whens and whens <= within and own and plain and is_last:
            said.tags, said.opens = [], False
        elif site == "card" and tags == {"round end"} and said.opens and not whens and is_last:
            said.tags, said.whens, said.opens = [], said.tags, False


def what_was_spent(found: list[Statement]) -> None:
    """After "Spend all Charge;", "for each Charge" can only be what was spent."""
    for said, after in pairwise(found):
        match said.operations:
            case (If(Spend(str(status), None, "self"), (), ()),) if after.joined and not after.whens:
                if not any(
                    isinstance(one, Inflict) and one.status == status for one in walk(after.operations)
                ):
                    spent: dict[Node, Node] = {Count("stacks", "self", status): Count("spent")}
                    after.operations = substituted(after.operations, spent.get)


def once_the_card_is_done(said: Statement, fitted: Callable[[Statement], tuple[Effect, ...]]) -> None:
    """In "After attacking a Staggered enemy", what the target was like is asked as the card begins."""
    if [when.trigger for when in said.whens] == [AFTER_ATTACKING] and not said.tags:
        later = Statement()
        later.whens, later.operations = [When("after use")], said.operations
        said.whens = [said.whens[0]._replace(trigger="use")]
        said.operations = tuple(Grant(effect, "card") for effect in fitted(later))
