"""What is in scope at each of clash's triggers, and the operations that could never take effect there."""

from tracker.engine.clash.dialect.card_syntax import (
    CopyCard,
    Discard,
    Exhaust,
    ExhaustHeld,
    FollowUp,
    Reprice,
    Return,
)
from tracker.engine.clash.dialect.moments import (
    ATTACKED,
    ITS_OPPONENT,
    OF_OTHERS,
    SUBJECT,
    WITH_A_STATUS,
    WITH_AN_AMOUNT,
)
from tracker.engine.clash.dialect.syntax import (
    ATTACKS,
    ON_A_CARD,
    RANGE,
    ROUND_TALLIES,
    WITH_A_DIE,
    AddCounter,
    AddDie,
    CopyDie,
    Destroy,
    ModifyDice,
    Retype,
    Reuse,
    StatusIs,
)
from tracker.engine.clash.dialect.traits import NoStacking, Trait
from tracker.engine.effects.grammar.cursor import Unsound
from tracker.engine.effects.grammar.scope import MISSING
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Condition,
    Count,
    Grant,
    Inflict,
    Is,
    Lasts,
    Operation,
    Property,
    Recover,
    Restack,
    Site,
    Trigger,
    walk,
)

NO_DIE = 'No die is in sight at that moment. Name dice by their kind, or use a trigger such as "On Hit".'
NO_CARD = 'No card is in play at that moment. Say "all dice", and for how long.'
#: In a scope: "that much" is the amount that the moment came with.
_THE_MOMENTS = "the moment's amount"
_IN_A_ROUND = ("round start", "combat start")


def scope_at(trigger: Trigger, site: Site) -> set[str]:
    seen = set()
    if trigger in WITH_A_DIE:
        seen |= {"die", "roll"}
    if trigger in ON_A_CARD and (trigger != "combat start" or site in ("die", "card")):
        seen |= {"card", "target"}
    own = OF_OTHERS[trigger][1] if trigger in OF_OTHERS else trigger
    if trigger in OF_OTHERS:
        seen |= {SUBJECT} if own == "healed" else {SUBJECT, ITS_OPPONENT}
    if own in ("hit", "when hit", "damaged", "status damage"):
        seen.add("damage")
    if own in WITH_AN_AMOUNT:
        seen |= {"that much", _THE_MOMENTS}
    if trigger in ATTACKED:
        seen |= {"card", "target"}
    if trigger in ("when staggered", "death", "damaged", "status inflicted"):
        seen.add("target")  # whoever did it, if anybody did
    if site in ("die", "card") or "card" in seen:
        seen.add("own card")
    if trigger == "spend":
        seen.add("that much")
    if trigger in WITH_A_STATUS:
        seen.add("a status")
    if site == "die" and trigger != STANDING:
        seen.add("die")
    return seen


def check_operation(
    operation: Operation, trigger: Trigger, site: Site, seen: set[str], tests: tuple[Condition, ...]
) -> None:
    if isinstance(operation, Property):
        home = "passive" if isinstance(operation, NoStacking) else "card"
        if site != home or trigger != STANDING or tests:
            raise Unsound(f"That is said of a {home}, in a sentence by itself.")
    if (
        trigger != STANDING
        and Is("counter") in walk(tests)
        and isinstance(operation, ModifyDice)
        and operation.lasts
    ):
        raise Unsound('Say for how long, such as "this round".')
    if Is("ally") in walk(tests):
        raise Unsound("What an ally does or has cannot be told from here.")
    if trigger in ("hit", "clash win") and Is("staggered") in tests:
        raise Unsound('One who is Staggered rolls no dice. Say "if the target is Staggered".')
    counted = [node.what for node in walk((operation, tests)) if isinstance(node, Count)]
    counted.append(operation.to.pick.partition(" ")[2])
    if (
        trigger in (*_IN_A_ROUND, "battle start")
        and not isinstance(operation, Grant)
        and any(what in ROUND_TALLIES and what.endswith("this round") for what in counted)
    ):
        raise Unsound('Nothing has happened this round by then. Use [Round End], or say "last round".')
    if isinstance(operation, Trait):
        _check_trait(operation, site)
    _check_card(operation, trigger, seen)
    if isinstance(operation, Grant):
        _check_grant(operation.effect.trigger, operation.lasts, trigger)
    if isinstance(operation, ModifyDice):
        _check_change(operation, trigger, tests)
    if isinstance(operation, ModifyDice | Destroy) and trigger != STANDING:
        _check_dice(operation, trigger, seen)
    if trigger == "when staggered" and _steadies_self(operation):
        raise Unsound("One who is Staggered recovers no Stagger.")
    again = {"status gained": SELF, "status inflicted": TARGET}.get(trigger)
    if isinstance(operation, Inflict) and operation.to == again and StatusIs(operation.status) in walk(tests):
        raise Unsound('Say "when inflicting Burn, inflict 1 more stack", or the like.')
    if operation.to.who == SUBJECT and trigger.endswith(" death"):
        raise Unsound("That fighter has fallen by then.")
    if _THE_MOMENTS in seen and "spent" not in seen and Count("that much") not in walk(operation):
        seen -= {"that much", _THE_MOMENTS}  # it could be this operation's amount now
    if isinstance(operation, Discard):
        seen |= {"discarded", "that much"}
    if isinstance(operation, ExhaustHeld | Restack):
        seen.add("that much")


def _check_trait(trait: Trait, site: Site) -> None:
    if (trait.details == ("this card",)) != (site == "card") or site == "die":
        raise Unsound('Say for how long, such as "this round".' if site in ("card", "die") else NO_CARD)
    if trait.to.who in ("target", "both"):
        raise Unsound(MISSING["target"])


def _check_card(operation: Operation, trigger: Trigger, seen: set[str]) -> None:
    """Refuses what needs a card or a die in play, where there is none."""
    match operation:
        case Reprice(which="this" | "copies" | "other copies", card=None) | CopyCard("this"):
            if ("card" not in seen and trigger != "discard") or operation.to != SELF:
                raise Unsound(NO_CARD)
        case Exhaust() if trigger in ("draw", "exhaust"):
            raise Unsound(NO_CARD)
        case Return() if "card" not in seen:
            raise Unsound(NO_CARD)
        case ModifyDice(lasts="card") | Trait(lasts="card"):
            raise Unsound('Say "the dice on this card".')
        case Grant(lasts="card") if "card" not in seen or trigger == "combat start":
            raise Unsound(NO_CARD)
        case Reuse() if trigger not in WITH_A_DIE or trigger == "when hit":
            raise Unsound(NO_DIE)
        case FollowUp(to, whole):
            if trigger not in ((*WITH_A_DIE - {"when hit"}, "after use") if whole else ("kill",)):
                raise Unsound(NO_DIE if whole else "The remaining dice go on only after a kill.")
            if to != TARGET and (to.count != 1 or to.who not in ("enemies", "other enemies")):
                raise Unsound("Say which one enemy.")
        case Retype() if trigger != "roll":
            raise Unsound('A die\'s type changes as it is rolled. Say "[On Roll]", or give it no trigger.')
        case CopyDie("this") if trigger not in WITH_A_DIE or trigger == "when hit":
            raise Unsound(NO_DIE)
        case CopyDie() | AddDie() if "card" not in seen or trigger in ("after use", "when hit", *ATTACKED):
            raise Unsound(NO_CARD)
        case Reuse(None) if trigger in ("roll", "hit"):
            raise Unsound('That would never end. Say how often: "(up to 2 times)".')
        case AddCounter() if trigger == "round end":
            raise Unsound('The round is over by then. Say "next round".')


def _steadies_self(operation: Operation) -> bool:
    return isinstance(operation, Recover) and (operation.bar, operation.to.who) == ("stagger", "self")


def _check_grant(granted: Trigger, lasts: Lasts, trigger: Trigger) -> None:
    """Refuses to wait for a moment that has gone by."""
    past = granted in _IN_A_ROUND and _IN_A_ROUND.index(granted) <= _stage(trigger)
    if granted == "battle start" or (lasts == "round" and (past or trigger == "round end")):
        raise Unsound(f'{granted.title()} has gone by at that moment. Say "next round".')
    if past and lasts[0].isdigit():
        raise Unsound(f'This round\'s {granted.title()} has gone by. Say "for the next {lasts}".')


def _stage(trigger: Trigger) -> int:
    return -1 if trigger == "battle start" else 0 if trigger == "round start" else 1


def _check_change(change: ModifyDice, trigger: Trigger, tests: tuple[object, ...]) -> None:
    """Refuses a change that the rules would never ask about."""
    stat, dice = change.stat, change.dice
    if stat.startswith("taken") and (dice.kinds - ATTACKS or dice.which in ("next", "last") or dice.first):
        raise Unsound('Damage is taken from attacks, as in "Take 1 less damage from Slash attacks".')
    if stat.startswith("dealt") and dice.kinds == {"evade"}:
        raise Unsound("An Evade deals no damage.")
    if stat == "cannot act" and (dice.which != "all" or dice.kinds or dice.first is not None):
        raise Unsound("Only a fighter can be kept from acting. Dice can be destroyed.")
    reads = (node for node in walk((change.amount, tests)) if isinstance(node, Count))
    if stat == "speed" and trigger == "standing" and any(count.what == "speed" for count in reads):
        raise Unsound("Speed cannot be worked out from Speed.")
    if change.lasts != "round" or trigger == "battle start":
        return
    if stat == "speed" or (stat == "speed dice" and trigger not in ("round start", "use")):
        raise Unsound('This round\'s Speed is settled by then. Say "next round", or give it no trigger.')
    if trigger == "round end":
        raise Unsound('The round is over by then. Say "next round".')


def scope_of_stat(change: ModifyDice, site: Site) -> set[str]:
    """A standing value is read when the rules need it, and sees what is there then."""
    if change.stat in ("speed", "speed dice", "cannot act"):
        if site in ("die", "card"):
            raise Unsound('Say for how long, such as "next round".')
        return set()
    if change.dice.which == "this" and site != "die" and change.to.who != "target":
        raise Unsound(NO_DIE)
    if site in ("die", "card") and change.to.who not in ("self", "target", "both"):
        raise Unsound('Say for how long, such as "this round".')
    return {"die", "card", "target"} | (set() if change.stat.startswith(RANGE) else {"roll"})


def _check_dice(operation: ModifyDice | Destroy, trigger: Trigger, seen: set[str]) -> None:
    which = operation.dice.which
    if trigger == "after use" and which not in ("all", "next"):
        raise Unsound('Its dice have been used by then. Say "all dice", and for how long.')
    if which == "this" and "die" not in seen:
        raise Unsound(NO_DIE)
    if which != "all" and "card" not in seen and (which != "next" or isinstance(operation, Destroy)):
        raise Unsound(NO_CARD)
    if which not in ("all", "next") and operation.to.who not in ("self", "target", "both"):
        raise Unsound("Only the user's and the target's cards are in play.")
    if (
        which == "this"
        and trigger == "roll"
        and (isinstance(operation, Destroy) or operation.stat.startswith(RANGE))
    ):
        raise Unsound('That die has been rolled by then. Say "the next die".')
    if which == "this" and trigger in WITH_A_DIE and trigger != "roll":
        in_time = isinstance(operation, ModifyDice) and operation.stat.startswith(("dealt", "taken"))
        if not (in_time and trigger in ("clash win", "clash lose")):
            raise Unsound('That die has been used by then. Say "the next die".')
