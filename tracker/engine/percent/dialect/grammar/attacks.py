"""How an attack is made, what an ability takes, free attacks, and what a fighter cannot do."""

from dataclasses import replace

from tracker.engine.core.limits import MAX_FIGHTERS
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import END, Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.lists import AND_OR, several
from tracker.engine.effects.grammar.operations import operation
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.targets import owner, target
from tracker.engine.effects.grammar.triggers import When, duration, limit
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import (
    SELF,
    TARGET,
    Amount,
    Operation,
    Operations,
    Recover,
    Target,
)
from tracker.engine.percent.content.fields import MAX_HITS, NORMAL_DEFENSES
from tracker.engine.percent.dialect.grammar import names
from tracker.engine.percent.dialect.grammar.aspects import multiple, size
from tracker.engine.percent.dialect.grammar.bars import harm
from tracker.engine.percent.dialect.grammar.statuses import afflicts
from tracker.engine.percent.dialect.grammar.subjects import (
    ABILITY_SITES,
    all_changed,
    by_attacks,
    is_qualified,
    opponents,
)
from tracker.engine.percent.dialect.syntax import Change, FreeAttack, TakeUp

_SWITCHES = {
    "cannot be dodged/evaded/avoided | always/automatically hit | cannot/never miss"
    "| is? undodgeable/unavoidable | hit automatically": "sure hit",
    "cannot dodge/evade | is unable to dodge": "cannot dodge",
    "cannot act | cannot take any? action/actions | is unable to act": "cannot act",
    "cannot use any? ability | cannot cast spells?": "no abilities",
    "must attack/target you/user": "must target",
}
_STRIKES = "hit/strike/attack/fire/fires/shoot/shoots/swing/swings"


def _statement(*operations: Operation, trigger: str = "") -> Statement:
    said = Statement()
    said.operations, said.whens = operations, [When(trigger)] if trigger else []
    return said


@rule
def switches(c: Cursor, subject: Subject) -> Operations | None:
    if c.take("lose/skip/skips/miss its/their/his/her/your/a/1? next? turn/action"):
        return all_changed(c, subject, Change("cannot act", 1, SELF), lasts=("through its next turn",))
    if c.take("cannot be healed | cannot heal | cannot recover/regain hp"):
        return all_changed(c, subject, Change("healing times", -100, SELF))
    if c.take("taunt/provoke"):
        whom = target(c) or TARGET
        return all_changed(c, subject, Change("must target", 1, whom)) if subject.who is None else None
    stat = c.choose(_SWITCHES)
    return all_changed(c, subject, Change(stat, 1, SELF)) if stat else None


@rule_with("ignore bypass pierce")
def ignores(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Ignores armor", "ignores the target's Physical defense"."""
    if not c.take("ignore/bypass/pierce") or owner(c) not in (None, TARGET):
        return None
    c.take("all/any/enemy")
    if c.take("armor"):
        return all_changed(c, subject, Change("ignores armor", 1, SELF))
    elements = several(c, names.element, AND_OR) or [""]
    if not c.take("defense/resistance"):
        return None
    return all_changed(c, subject, *(Change("ignores", 1, SELF, one) for one in elements))


@rule_with("defense")
def meets(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Targets Energy defense instead of Physical"."""
    if not c.take("meet/meets/target/targets/use/hit | is? against | go/goes against"):
        return None
    if (defense := names.element(c)) not in NORMAL_DEFENSES or not c.take("defense"):
        return None
    c.take("instead of physical/energy defense? | instead")
    return all_changed(c, subject, Change("meets", 1, SELF, defense or ""))


@rule_with("damage")
def retypes(c: Cursor) -> Operations | None:
    """As in "All its damage becomes fire damage"."""
    c.take("all of?")
    whose = owner(c)
    if not c.take("damage dealt?"):
        return None
    whose = whose or (target(c) if c.take("of") else None)
    if not c.take("become | is converted/changed to/into"):
        return None
    element = names.element(c)
    c.take("damage")
    return all_changed(c, Subject(whose), Change("type", 1, SELF, element)) if element else None


@rule_with("defense resistance")
def sets_defense(c: Cursor) -> Operations | None:
    """As in "Your Fire defense is 50%"."""
    whose, elements = owner(c), several(c, names.element)
    if not (elements and c.take("defense/resistance")):
        return None
    whose = whose or (target(c) if c.take("of") else None)
    if not c.take("is/become | is set to") or (percent := c.number()) is None or not c.take("%"):
        return None
    return all_changed(
        c, Subject(whose), *(Change("defense set", percent + 1, SELF, one) for one in elements)
    )


@rule
def hits(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Hits three times", "makes 2 attacks", "strikes one extra time"."""
    struck = c.take(f"{_STRIKES} target/enemy/it?")
    made = not struck and c.take("make/have/gain/deal/land/perform/performs")
    sign = c.take("+")
    count: Amount | None = c.choose({"twice": 2, "thrice": 3}) if struck else None
    more = False
    if count is None:
        count = 1 if c.reach("a extra/additional") and c.take("a") else amounts.quantity(c)
        more = c.take("more/extra/additional") or sign
        if count is None or not c.take("time" if struck else "hit/strike/attack" if made else "hit"):
            return None
    each = _for_so_much(c) or ()
    if c.reach("against/on/with/for/per") and not (c.sees(duration) or c.sees(opponents)):
        return None
    if isinstance(count, int) and not 1 <= count <= MAX_HITS:
        raise Unsound(f"An attack can hit from 1 to {MAX_HITS} times.")
    found = all_changed(c, subject, Change("more hits" if more else "hits", count, SELF))
    return found and found + each


@rule
def _for_so_much(c: Cursor) -> Operations | None:
    """As in "for 60% POW damage each"."""
    if not c.take(",? for/at"):
        return None
    if c.take("half damage"):
        found: Operation = Change("dealt times", -50, SELF)
    elif (said := harm(c)) and not said[1]:
        found = said[0]
    else:
        return None
    c.take("each | per hit")
    return (found,)


@rule_with("without instead")
def deals_none(c: Cursor) -> Statement | None:
    """As in "Instead of dealing damage, inflict Snared", "inflicts Burning without dealing damage"."""
    opens = c.take("instead of deal? damage ,")
    found = afflicts(c, Subject()) if c.site in ABILITY_SITES else None
    if found is None or not (opens or c.take(",? without deal damage | instead of deal? damage")):
        return None
    return _statement(Change("harmless", 1, SELF), *found) if c.word in (END, ".") else None


@rule
def reaches(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Hits all enemies", "can target up to 3 enemies"."""
    c.take("can")
    if not c.take(f"{_STRIKES}/target/targets/affect/affects/reach/reaches") or c.site not in ABILITY_SITES:
        return None
    if c.take("all enemies/targets | each enemy | all it can"):
        most: int | None = MAX_FIGHTERS
    else:
        c.take("up to")
        most = c.number()
        most = most if most and c.take("different? target/targets/enemy/enemies") else None
    c.take("at once")
    is_whole = c.word in (END, ".", ";", ",", "and", "\n")
    return (Change("targets", most, SELF),) if most and is_whole and subject == Subject() else None


@rule
def takes(c: Cursor, subject: Subject) -> Operations | None:
    """What an ability takes: "Costs 5 MP", "Cooldown: 2 turns", "usable twice per fight"."""
    if c.site not in ABILITY_SITES or subject != Subject():
        return None
    if c.take("mp cost :/of?"):
        return (Change("mp price", amount, SELF),) if (amount := c.number()) else None
    if c.take("cost :?"):
        return tuple(several(c, _price, "and | , | +")) or None
    if turns := _cooldown(c):
        return (Change("cooldown", turns, SELF),)
    return (Change("uses", uses, SELF),) if (uses := _uses(c)) else None


@rule
def _price(c: Cursor) -> Change | None:
    amount, bar = c.number(), c.choose({"mp": "mp", "hp": "hp"})
    c.take("to use/cast")
    return Change(f"{bar} price", amount, SELF) if amount and bar else None


@rule
def _cooldown(c: Cursor) -> int | None:
    c.take("have a?")
    if c.take("cooldown/recharge :/of/in/after? | cannot be used again for | goes on cooldown for"):
        turns = c.number()
        c.take("turn/round")
        return turns
    if c.take("cannot be used twice in a row | cannot be used 2 turn/round in a row"):
        return 1
    if c.take("can? only? be? used/usable only? once each") and (period := c.number()):
        return period - 1 if c.take("turn/round") else None
    turns = c.number()
    c.take("-")
    return turns if c.take("turn/round cooldown") else None


@rule
def _uses(c: Cursor) -> int | None:
    said = c.take("can only? be used | only? usable | use")
    if (most := limit(c)) is not None:
        return most.times if most.per == "fight" and said else None
    count = c.number()
    return count if c.take("use per/a/each battle/fight/encounter") else None


@rule
def only_a_limit(c: Cursor) -> Statement | None:
    """A text that is only "Once per fight" is about the whole ability."""
    most = limit(c) if c.at == 0 and c.site in ABILITY_SITES else None
    if most is None or most.per != "fight" or any(word not in (END, ".") for word in c.words[c.at :]):
        return None
    return _statement(Change("uses", most.times, SELF))


@rule
def starts_with(c: Cursor) -> Statement | None:
    """As in "Start each fight with a ward of 10", "begins the fight Sheltered"."""
    if not c.take("you? start/begin a/each? battle/fight/encounter/combat"):
        return None
    c.take("with")
    # What follows is read as what follows "gain" is.
    c.at = verb = c.at - 1
    word, c.words[verb] = c.word, "gain"
    found = operation(c, Subject())
    c.words[verb] = word
    if found is None or c.word not in (END, ".") or any(isinstance(one, Recover) for one in found[0]):
        return None
    return _statement(*found[0], trigger="battle start")


@rule_with("cost")
def costs_less(c: Cursor, subject: Subject) -> Operations | None:
    """As in "Abilities cost 2 less MP", "costs half as much MP"."""
    found = (multiple(c) or size(c)) if c.take("cost") else None
    if found is None or not c.take("mp"):
        return None
    sign = found.sign or c.choose({"more": 1, "less": -1})
    if not isinstance(found.amount, int) or not (sign or found.multiple):
        return None
    amount = found.amount - 100 if found.multiple else found.amount * (sign or 1)
    return all_changed(c, subject, Change("cost times" if found.percent else "cost", amount, SELF))


@rule
def attacks_freely(c: Cursor, subject: Subject) -> Operations | None:
    """As in "counterattack for half damage", "make a free attack against a random enemy"."""
    if c.take(
        "counterattack | counter attack? | retaliate/riposte | hit/strike/attack back | attack/strike again"
    ):
        whom = target(c)
    elif c.take(
        "make/perform/performs/get/gain a/1 free/extra/bonus/immediate attack | make a counterattack"
    ):
        whom = None
    elif c.take("attack") and (whom := target(c)):
        if not c.take("again/back/immediately | for free | in return") and c.site in ABILITY_SITES:
            return None
    else:
        return None
    attack = FreeAttack(whom or TARGET)
    while more := _of_a_free_attack(c, attack):
        attack = more
    return None if subject.scope else by_attacks(subject, (attack,))


@rule
def _of_a_free_attack(c: Cursor, attack: FreeAttack) -> FreeAttack | None:
    if c.take(
        "with/using your/its/their/a? weapon | with a basic/normal/weapon attack | immediately | for free"
    ):
        return replace(attack)
    if c.take("against/on"):
        whom: Target | None = TARGET if c.take("it") else target(c)
        return replace(attack, to=whom) if whom else None
    if c.take("with/using") and (ability := c.entry("abilities")):
        return replace(attack, ability=ability)
    c.take(",? for/at/deal | that deal")
    if c.words[c.at - 1] not in ("for", "at", "deal") or (share := multiple(c) or size(c)) is None:
        return None
    if not (
        share.percent
        and not share.sign
        and isinstance(share.amount, int)
        and c.take("of? its/your? usual/normal? damage")
    ):
        return None
    return replace(attack, share=share.amount)


@rule
def takes_up(c: Cursor, subject: Subject) -> Operations | None:
    """As in "The target is now Swimming"."""
    skill = c.entry("skills") if c.take("is now | start/begin | now? dodge with") else None
    doing = c.words[c.at - 1].endswith("ing") or c.words[c.at - 2] == "with"
    if not (skill and doing) or is_qualified(c, subject):
        return None
    return (TakeUp(skill, subject.who or SELF),)
