"""What goes without saying in clash: above all, which dice are meant."""

from dataclasses import replace

from tracker.engine.clash.dialect.card_syntax import AddCard, Exhaust, Reprice
from tracker.engine.clash.dialect.moments import ATTACKED, OF_OTHERS, WITH_A_STATUS
from tracker.engine.clash.dialect.syntax import (
    ATTACKS,
    OF_A_FIGHTER,
    ON_A_CARD,
    RANGE,
    WITH_A_DIE,
    Destroy,
    DieIs,
    EveryNth,
    ModifyDice,
    Resize,
    Retype,
    Sustained,
    Which,
    WhichDice,
)
from tracker.engine.clash.dialect.traits import Trait
from tracker.engine.effects.grammar.cursor import Unsound
from tracker.engine.effects.grammar.tails import GROUPS
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Between,
    ByChance,
    Count,
    Effect,
    Grant,
    If,
    Inflict,
    Is,
    Lasts,
    Limit,
    Lose,
    May,
    Modify,
    Operation,
    Operations,
    Property,
    Recover,
    Site,
    Spend,
    Trigger,
    is_negative,
    leaves,
    walk,
)

_BEFORE_A_ROUND = ("standing", "battle start", "round start")
_OF_THE_ROLL = (Count("natural roll"), Is("max roll"), Is("min roll"))
_BETWEEN_ROUNDS = ("battle start", "level up", "unstaggered", "round end")
#: What these bring may be meant for good, or for just that moment.
_FOR_HOW_LONG = frozenset(
    {"kill", "level up", "healed", "draw", "exhaust", *ATTACKED, *WITH_A_STATUS, *OF_OTHERS}
) - {"spend", "ally hit", "ally staggered"}
_LASTS: dict[Trigger, Lasts] = {"battle start": "fight", "round end": "next round"}


def stands(operations: Operations) -> bool:
    """Whether these only describe values, so that reading them changes nothing."""
    if len(operations) > 1:
        return all(stands((one,)) for one in operations)
    done = leaves(operations)
    once = all(map(_is_rolled_when_asked, done))
    if any(
        isinstance(node, (Spend, May, EveryNth) if once else (Spend, May, EveryNth, ByChance, Between))
        for node in walk(operations)
    ):
        return False
    return all(
        isinstance(leaf, Property)
        or (isinstance(leaf, Trait) and leaf.lasts is None)
        or (isinstance(leaf, ModifyDice) and leaf.lasts is None and leaf.dice.which != "next")
        for leaf in done
    )


def _is_rolled_when_asked(leaf: Operation) -> bool:
    """These stats are asked for once a roll or a hit, and have no earlier moment to roll a chance at."""
    if not isinstance(leaf, ModifyDice) or leaf.stat in OF_A_FIGHTER:
        return False
    return leaf.stat.startswith(("taken", *RANGE)) or leaf.to not in (SELF, TARGET)


def changes_a_roll(operation: Operation, limit: Limit | None) -> bool:
    """Damage is not settled by a roll: a hit may come with none, and "once" would be spent on a miss."""
    if not isinstance(operation, ModifyDice) or operation.stat.startswith(
        ("taken", "dealt") if limit else "taken"
    ):
        return False
    return operation.lasts is None and operation.stat not in OF_A_FIGHTER and operation.to in (SELF, TARGET)


def too_late(trigger: Trigger, operations: Operations) -> bool:
    """In "When hit, take 1 less damage", the trigger only says when a standing value counts."""
    if trigger == "healed" and all(str(vars(one).get("stat")).startswith("recovery") for one in operations):
        return stands(operations)
    stats = {
        "roll": ("min", "max"),
        **dict.fromkeys(("when hit", "attacked"), ("taken", "taken percent")),
    }.get(trigger, ())
    changes = [leaf for leaf in leaves(operations) if isinstance(leaf, ModifyDice)]
    plain = all(change.dice.which == "unsaid" and change.to == SELF for change in changes)
    return plain and any(change.stat in stats for change in changes) and stands(operations)


def fit(operation: Operation, trigger: Trigger, site: Site) -> Operations:
    match operation:
        case ModifyDice("dealt", amount, to, dice, bars, lasts=None) if (
            trigger == "hit" and to == SELF and dice.which == "unsaid" and not is_negative(amount)
        ):  # the hit has already been worked out, so its bonus comes after it
            return tuple(Lose(bar, amount, TARGET) for bar in bars or ("hp",))
        case ModifyDice(lasts=None) if trigger == "when staggered" and operation.stat not in OF_A_FIGHTER:
            raise Unsound('Say "while Staggered", or for how long.')
        case ModifyDice():
            return (_fitted_modifier(operation, trigger, site),)
        case Trait(stat="cost", details=("this card",), lasts=None) if trigger != STANDING:
            return (Reprice(operation.amount, SELF, "this"),)
        case Trait(stat="hp floor" | "stagger floor", lasts=None) if trigger in ("when hit", "damaged"):
            raise Unsound('That blow has landed by then. Say for how long, such as "this round".')
        case Trait(amount=Count(bar, "each"), to=to, lasts=None) if (
            trigger == "clash lose" and operation.stat == f"{bar} floor" and to == SELF
        ):  # "take no damage" is about the die that won
            return (ModifyDice("taken percent", -100, SELF, WhichDice("this"), (bar,)),)
        case Sustained(status, amount, lasts, to):
            again = Grant(Effect("round start", (Inflict(status, amount, SELF),)), lasts, to)
            if trigger in _BETWEEN_ROUNDS or lasts.startswith("next"):
                return (again,)
            later = lasts if lasts == "fight" else f"next {int(lasts.split()[0]) - 1} rounds"
            return (Inflict(status, amount, to), replace(again, lasts=later))
        case Trait() if trigger != STANDING:
            lasts = operation.lasts or _LASTS.get(trigger, "round")
            return (Grant(Effect(STANDING, (replace(operation, to=SELF, lasts=None),)), lasts, operation.to),)
        case Grant(effect, "", to) if to == SELF and trigger in ("use", "clash start"):
            return (Grant(effect, "card"),)
        case Grant(effect, "", to) if to.who in GROUPS and trigger == "round start":
            return (Grant(effect, "round", to),)
        case Destroy(dice, to) if dice.which == "all":
            return (Destroy(replace(dice, which="card"), to),)
        case Exhaust() if site not in ("die", "card"):
            raise Unsound("Only a card or one of its dice can exhaust that card.")
    return (operation,)


def _fitted_modifier(change: ModifyDice, trigger: Trigger, site: Site) -> ModifyDice:
    if not change.bars and change.stat.startswith(("dealt", "taken")):
        # A flat amount is HP alone. A multiplier reaches both bars, as a die's own damage does.
        change = replace(change, bars=("hp", "stagger") if change.stat.endswith("percent") else ("hp",))
    which, lasts = change.dice.which, change.lasts
    if change.stat.startswith("taken") and change.to == TARGET and lasts is None and not change.dice.kinds:
        # The target may have no die or card to hold it, and the damage formula treats the two alike.
        stat = "dealt" if change.stat == "taken" else "dealt percent"
        if trigger == "standing" or _dice_meant(change, trigger, site) != "all":
            change = replace(change, stat=stat, to=SELF)
    if change.stat in ("speed", "speed dice") and lasts is None and trigger not in _BEFORE_A_ROUND:
        lasts = "next round"
    if which in ("unsaid", "all"):
        which = "all" if lasts else _dice_meant(change, trigger, site)
        if which == "all" and lasts is None and trigger != "standing":
            if trigger in _FOR_HOW_LONG:
                raise Unsound('Say for how long: "this round", "for the fight".')
            lasts = _LASTS.get(trigger, "round")
    elif lasts == "round" or (lasts and which == "next"):
        lasts = lasts if which == "next" else None
    elif lasts:
        raise Unsound(
            f'{"This die" if which == "this" else "This card"} will be gone by then. Say "all dice".'
        )
    return replace(change, dice=replace(change.dice, which=which), lasts=lasts)


def _dice_meant(change: ModifyDice, trigger: Trigger, site: Site) -> Which:
    """The dice that are meant when a sentence says only "Power", or "dice"."""
    unsaid = change.dice.which == "unsaid"
    of_the_two = change.to in (SELF, TARGET) or (change.to.who == "both" and trigger == "clash start")
    if change.stat in OF_A_FIGHTER or not of_the_two:
        return "all"
    if trigger == "standing":
        return "all" if site in ("passive", "status") else "this" if site == "die" and unsaid else "card"
    if trigger == "roll" and change.dice.first is not None:
        raise Unsound('Each die is rolled by itself. Use [On Use] for "the first die".')
    if trigger == "roll":
        return "this" if unsaid or site in ("passive", "status") else "card"
    if unsaid and trigger in WITH_A_DIE:
        idle = trigger == "clash lose" and change.stat.startswith("dealt") and change.to == SELF
        if trigger in ("clash win", "clash lose") and change.stat.startswith(("dealt", "taken")) and not idle:
            return "this"
        raise Unsound('Say which dice, or for how long: "the next die", "this round".')
    if site == "die" and unsaid and trigger in ON_A_CARD:
        if change.to != SELF:
            raise Unsound('Say which dice: "the target\'s next die", "all of the target\'s dice".')
        return "this"
    on_a_card = site in ("die", "card") and trigger in ON_A_CARD and trigger != "combat start"
    return "card" if on_a_card or trigger in ("use", "clash start") else "all"


def implied_trigger(operations: Operations, counted: set[str]) -> Trigger | None:
    """When a passive's sentence happens, if its other words leave no doubt."""
    if any(what.endswith("last round") for what in counted):
        return "round start"
    if any(what.endswith("this round") for what in counted) and not any(
        isinstance(leaf, Modify) for leaf in leaves(operations)
    ):
        return "round end"
    if all(
        isinstance(one, If) and isinstance(one.condition, DieIs) and one.condition.kinds <= ATTACKS
        for one in operations
    ) and all(isinstance(leaf, Inflict) and leaf.to == TARGET for leaf in leaves(operations)):
        return "hit"  # "Slash dice inflict 1 Bleed"
    if "damage" in counted:
        return "hit" if all(isinstance(leaf, Recover) for leaf in leaves(operations)) else None
    if all(isinstance(one, AddCard) and isinstance(one.amount, int) for one in operations):
        return "battle start"
    refills = any(
        isinstance(one, Resize) for one in operations
    )  # "raise max Light by 1 and restore all Light"
    spans = {
        "fight"
        if isinstance(one, Resize) or (refills and isinstance(one, Recover))
        else vars(one).get("lasts")
        for one in operations
    }
    if spans == {"round", "next round"} and all(
        isinstance(one, Modify) for one in operations
    ):  # "for 2 rounds"
        halves = [
            tuple(replace(one, lasts=None) for one in operations if vars(one)["lasts"] == when)
            for when in spans
        ]
        return "battle start" if halves[0] == halves[1] else None
    return (
        "battle start" if all(lasts == "fight" or str(lasts).endswith(" rounds") for lasts in spans) else None
    )


def hangs_on_the_roll(operations: Operations) -> bool:
    """As in "If the natural roll is 4 or lower, reuse this die". What befalls others may need a hit."""
    tests = [one.condition for one in operations if isinstance(one, If) and not one.otherwise]
    rolled = any(node in _OF_THE_ROLL for node in walk(tuple(tests)))
    return rolled and len(tests) == len(operations) and all(leaf.to == SELF for leaf in leaves(operations))


def goes_by_position(operations: Operations) -> bool:
    changes = (leaf for leaf in leaves(operations) if isinstance(leaf, ModifyDice))
    return any(change.dice.first is not None or change.dice.which == "last" for change in changes)


def multiplies_the_hit(operations: Operations) -> bool:
    """In "On hit, deal double damage", it is that hit's, which has to be known before it lands."""
    asked = {node.what for node in walk(operations) if isinstance(node, Count)}
    pays_or_counts = any(isinstance(node, Spend | May | EveryNth) for node in walk(operations))
    return not (pays_or_counts or asked & {"damage", "that much"}) and all(
        isinstance(one, ModifyDice)
        and (one.stat, one.to, one.dice, one.lasts) == ("dealt percent", SELF, WhichDice(), None)
        for one in leaves(operations)
    )


def is_bonus_damage(operation: Operation) -> bool:
    return (
        isinstance(operation, ModifyDice)
        and (operation.stat, operation.to, operation.dice, operation.lasts)
        == ("dealt", SELF, WhichDice(), None)
        and not is_negative(operation.amount)
    )


def goes_by_the_roll(operations: Operations) -> bool:
    """In "[On Use] If the natural roll is 4 or more, gain +2 Power", it waits for that roll."""
    return hangs_on_the_roll(operations) and all(changes_a_roll(one, None) for one in leaves(operations))


def changes_types(operations: Operations) -> bool:
    return {type(one) for one in leaves(operations)} == {Retype}
