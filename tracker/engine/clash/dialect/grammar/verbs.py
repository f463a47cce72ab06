"""Clash's own verbs."""

from tracker.engine.clash.dialect.grammar.dice import dice
from tracker.engine.clash.dialect.grammar.giving import give_in_clash
from tracker.engine.clash.dialect.grammar.traits import AILMENTS
from tracker.engine.clash.dialect.syntax import (
    Destroy,
    ModifyDice,
    Purge,
    SetOff,
    WhichDice,
)
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.amounts import quantity, times
from tracker.engine.effects.grammar.conditions import guard
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.objects import Thing, adjuncts
from tracker.engine.effects.grammar.operations import changes
from tracker.engine.effects.grammar.targets import one, owner, target, whose
from tracker.engine.effects.grammar.triggers import duration, triggers
from tracker.engine.effects.grammar.verbs import Subject, timed, within_two_rounds
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Arithmetic,
    Count,
    If,
    Inflict,
    Lose,
    Operations,
    Recover,
    Restack,
    Spend,
)

_STATES: dict[str, str] = {
    "cannot gain or lose power": "ignores power",
    "unaffected by power gain/changes? or/and? loss?": "ignores power",
    "is? not affected/influenced by power gain/changes or/and? loss?": "ignores power",
    "is not affected/influenced by power | is unaffected by power": "ignores power",
    "always roll its/their? max roll/value/values?": "min at max",
    "always roll its/their? min roll/value/values?": "max at min",
    "cannot act | can/do not act | is? unable to act | cannot take actions": "cannot act",
    "is unaffected by power gain/changes? or/and? loss? | ignore/ignores power gain/changes? or/and? loss?": (
        "ignores power"
    ),
}
_HARMLESS = {
    "do not deal any? damage | cannot deal damage": ("hp", "stagger"),
    "do not deal any? stagger damage | cannot deal stagger damage": ("stagger",),
    "only deal stagger damage | deal only stagger damage | deal stagger damage only": ("hp",),
    "do not deal hp/physical damage": ("hp",),
}


@rule
def states(c: Cursor, subject: Subject) -> Operations | None:
    """As in "cannot act next round", "the next die is destroyed", "dice have their Power raised by 1"."""
    who = subject.who or SELF
    if subject.scope and subject.scope.only:
        return None
    if c.take("skip/skips/lose their/its/your/his/her next round"):
        return (ModifyDice("cannot act", 1, who, lasts="next round"),)
    if subject.scope and (bars := c.choose(_HARMLESS)):
        thing = Thing("damage", 0, bars=bars, percent=True, lasts=duration(c) or subject.lasts)
        return give_in_clash(c, "deal", subject, thing)
    if stat := c.choose(_STATES):
        if " at " in stat and subject.scope is None:
            return None  # Speed Dice are rolled too
        spans = duration(c) or subject.lasts or (None,)
        return tuple(ModifyDice(stat, 1, who, subject.scope or WhichDice(), lasts=lasts) for lasts in spans)
    if subject.scope and c.take("always/only? roll a?") and (number := c.number()):
        spans = duration(c) or subject.lasts or (None,)
        fixed = tuple(ModifyDice("fixed roll", number, who, subject.scope, lasts=lasts) for lasts in spans)
        return None if c.reach("time | -/+/to/or") else fixed
    if subject.scope and c.take("is destroyed"):
        return (Destroy(subject.scope, who),)
    return changes(c, subject) if subject.scope and c.take("have their/its") else None


@rule_with("steal steals absorb absorbs")
def steal(c: Cursor) -> Operations | None:
    if not c.take("steal/steals/absorb/absorbs"):
        return None
    if life := _stolen_life(c):
        return life
    every = c.take("all of?")
    most = None if every else amounts.quantity(c)
    c.take("of? target/enemy/attacker 's")
    status = c.status(c.reach("light"))
    if (most is None and not every) or (status is None and not c.take("light")):
        return None
    c.take("from target/enemy/attacker")
    loot = Count("that much")
    gain = Inflict(status, loot, SELF) if status else Recover("light", loot, SELF)
    return (If(Spend(status, most, "target", not every, "" if status else "light"), (gain,)),)


@rule
def _stolen_life(c: Cursor) -> Operations | None:
    amount = c.number()
    bar = c.choose({"hp": "hp", "stagger resist?": "stagger"})
    if amount is None or bar is None:
        return None
    if not c.take("from target/enemy/attacker") and c.words[c.at - 3] not in ("steal", "steals"):
        return None  # "absorb 3 HP" may be a shield
    taken = Arithmetic(Count(bar, "target"), "at most", amount)
    return Recover(bar, taken, SELF), Lose(bar, amount, TARGET)


@rule_with("stagger")
def staggers(c: Cursor) -> Operations | None:
    whom = target(c) if c.take("instantly/immediately? stagger") else None
    return (Lose("stagger", Count("stagger", "each"), whom),) if whom else None


@rule_with("destroy break remove lose")
def destroy(c: Cursor, subject: Subject) -> Operations | None:
    if c.take("destroy target/enemy 's current? combat? card | destroy opposing/clashing combat? card"):
        return None if c.reach("in/from/on") else (Destroy(WhichDice("card"), TARGET),)
    if c.take("remove all dice from this? card"):
        return (Destroy(WhichDice("card"), SELF),)
    if c.take("lose all? its/their/your? remaining dice") and subject.who in (None, SELF, TARGET):
        return (Destroy(WhichDice("card"), subject.who or SELF),)
    found = dice(c) if c.take("destroy/break") else None
    return (Destroy(found[0], found[1] or SELF),) if found and not found[0].only else None


@rule
def bare_power(c: Cursor, subject: Subject) -> Operations | None:
    """A number for dice is Power: "Slash dice +1", "all dice get +1", "+1 to all rolls"."""
    c.take("gain/get/have/roll/add a?")
    thing = Thing("power", sign=c.choose({"+": 1, "-": -1}) or 0)
    thing.amount = quantity(c) if thing.sign else None
    c.take("bonus/penalty")
    adjuncts(c, thing)
    if thing.amount is None or not thing.sign:
        return None  # "and Blunt dice by 2" goes on with an earlier verb
    if not (thing.scope or subject.scope or (c.site == "die" and not subject.who)):
        return None
    if not (c.word in (END, ".", ";", ",", "and", "[", "(", ")", "\n") or c.sees(guard) or c.sees(triggers)):
        return None
    thing.lasts = thing.lasts or subject.lasts
    return give_in_clash(c, "gain", subject, thing)


@rule_with("staggered die dies killed")
def fates(c: Cursor, subject: Subject) -> Operations | None:
    """As in "the target becomes Staggered next round", "this character dies"."""
    if subject.scope:
        return None
    if c.take("become staggered") or (subject.who and c.take("is/get staggered")):
        bar = "stagger"
    elif (subject.who or c.words[c.at - 1] == "then" or _is_an_order(c)) and c.take(
        "instantly? die/dies | is instantly? killed"
    ):
        bar = "hp"
    else:
        return None
    return timed((Lose(bar, Count(bar, "each"), subject.who or SELF),), duration(c) or subject.lasts)


def _is_an_order(c: Cursor) -> bool:
    """Whether "die" is a verb here."""
    return (
        c.words[c.at - 1] in ("]", ",", "and")
        and c.word == "die"
        and c.words[c.at + 1] in (END, ".", "at", "next")
    )


@rule
def does_to(c: Cursor) -> Operations | None:
    """A verb that is all that happens to its object: "kill the target", "Immobilize all enemies"."""
    word, status = c.word, c.lexicon.tables["statuses"].find(f"{c.word}d")
    if not (c.take("instantly? kill/execute") or (status and c.take(word))):
        return None
    if (whom := TARGET if c.mentioned == "target" and c.take("it") else target(c)) is None:
        return None
    lasts = duration(c) or ("round",)
    if status is None:
        return timed((Lose("hp", Count("hp", "each"), whom),), lasts)
    return (
        tuple(Inflict(status, 1, whom, when == "next round") for when in lasts)
        if within_two_rounds(lasts)
        else None
    )


@rule_with("seal sealed unavailable")
def seal(c: Cursor) -> Operations | None:
    """As in "Seal one of the target's Speed Dice next round"."""
    if c.take("a/1 speed die is/become sealed/unavailable"):
        return tuple(ModifyDice("speed dice", -1, SELF, lasts=lasts) for lasts in duration(c) or (None,))
    count = (1 if c.take("a") else quantity(c)) if c.take("seal") else None
    c.take("of")
    whom = owner(c)
    if count is None or not c.take("random? speed die/dice"):
        return None
    whom = whom or (target(c) if c.take("of/on") else None) or TARGET
    return tuple(
        ModifyDice("speed dice", times(-1, count), whom, lasts=lasts) for lasts in duration(c) or (None,)
    )


@rule_with("trigger triggers activate detonate off")
def set_off(c: Cursor) -> Operations | None:
    if not c.take("trigger/triggers/activate/detonate | set off"):
        return None
    whom = owner(c)
    status = c.status()
    whom = whom or (target(c) if c.take("on/of") else None) or TARGET
    return (SetOff(status, whom),) if status else None


@rule_with("transfer move")
def transfer(c: Cursor) -> Operations | None:
    """As in "Transfer all Burn on self to the target"."""
    if not c.take("transfer/move"):
        return None
    most = None if c.take("all of?") else quantity(c) or 0
    c.take("stack of")
    giver = whose(c)
    status = c.status()
    giver = giver or (one(c) if c.take("on/from") else None) or "self"
    taker = target(c) if c.take("to/on") else None
    if status is None or most == 0 or taker not in (SELF, TARGET) or taker.who == giver:
        return None
    return (If(Spend(status, most, giver, most is not None), (Inflict(status, Count("that much"), taker),)),)


@rule_with("unaffected nullify nullifies ignore")
def nullify(c: Cursor) -> Operations | None:
    """Power counts for neither card, or not for the opponent's."""
    both = [SELF, TARGET]
    if c.take("all? dice on this card and card clashing with/against it | both card 's? dice?"):
        whose_dice = both if c.choose(_STATES) == "ignores power" else []
    elif c.take("nullify/nullifies"):
        whom = owner(c)
        whose_dice = [whom] if whom and c.take("die/dice? power") else both if c.take("all? power") else []
        if whose_dice == both:
            c.take("of/on/for both card/fighters/sides")
    else:
        return None
    spans = duration(c) or (None,)
    which = WhichDice("card" if spans == (None,) else "all")
    return (
        tuple(
            ModifyDice("ignores power", 1, who, which, lasts=lasts) for who in whose_dice for lasts in spans
        )
        or None
    )


@rule_with("state stance mode form")
def stance(c: Cursor, subject: Subject) -> Operations | None:
    """A state is a status of which one has a stack or none: "Enter the Rage state"."""
    stack = c.choose({"enter/enters/assume/assumes a?": 1, "leave/leaves/exit/exits/end": 0})
    status = c.status()
    c.take("state/stance/mode/form")
    if stack is None or status is None or subject.scope:
        return None
    return timed((Restack(status, stack, subject.who or SELF),), duration(c) or subject.lasts)


@rule_with("full max")
def refill(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Restore Light to full", "Light is restored to max"."""
    active = c.take("restore/recover/refill/replenish")
    whom = owner(c) or subject.who or SELF
    bar = c.choose({"light": "light", "hp": "hp", "stagger resist?": "stagger"})
    if bar is None or not (active or c.take("is restored/refilled")) or not c.take("to full/max"):
        return None
    return timed((Recover(bar, Count(f"max {bar}", "each"), whom),), duration(c) or subject.lasts)


@rule_with("ailment ailments debuff debuffs negative")
def cures_in_part(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Remove a random ailment", "halve all ailments on the target"."""
    cures = "lose/remove/cure/purge/cleanse"
    at_random = c.take(f"{cures} a/1 random")
    if subject.scope or not ((at_random or c.take(f"halve all? | {cures} half of all")) and c.take(AILMENTS)):
        return None
    whom = target(c) if c.take("on/from/of") else subject.who or SELF
    cure = (Purge(whom, "random" if at_random else "half"),) if whom else None
    return timed(cure, duration(c) or subject.lasts)
