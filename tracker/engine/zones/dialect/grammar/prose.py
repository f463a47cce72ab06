"""A whole text: which sentences are flavour, and which carry on the one before."""

from dataclasses import replace
from typing import Any

from tracker.engine.effects.grammar.alternatives import with_otherwise
from tracker.engine.effects.grammar.cursor import END, Cursor, Unsound, check_depth, rule
from tracker.engine.effects.scripts.fitting import implied_by, is_about_rounds
from tracker.engine.effects.scripts.names import ENCOUNTER
from tracker.engine.effects.scripts.syntax import WOULD_FALL, Scripted
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Compare,
    Count,
    Effect,
    Grant,
    If,
    May,
    Operations,
    Spend,
    Target,
    contains,
    has,
    joined,
    only_if,
    parts,
    walk,
)
from tracker.engine.zones.dialect.grammar import doubts
from tracker.engine.zones.dialect.grammar.amendments import Draft, amendment
from tracker.engine.zones.dialect.grammar.clauses import clause, sequence
from tracker.engine.zones.dialect.grammar.flavour import flavour
from tracker.engine.zones.dialect.grammar.lists import STOP
from tracker.engine.zones.dialect.grammar.openings import Said, implied
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES
from tracker.engine.zones.dialect.grammar.placing import besides, flattened, lasting_already, placed, stands
from tracker.engine.zones.dialect.syntax import (
    CHOSEN,
    THIS,
    WEAPON,
    Afflict,
    Change,
    Choose,
    Contest,
    Costs,
    Damage,
    FailsCheck,
    FreeAttack,
    Pick,
    Plain,
    rewritten,
)

_UNCLEAR = (
    'Say whether this depends on the sentence before it: begin with "If you do", or with its own trigger.'
)
_CONDITIONS = frozenset({"if", "unless", "while", "when", "after", "as", "at"})


def effects(c: Cursor) -> list[Effect] | None:
    """None unless every sentence is understood."""
    drafts: list[Draft] = []
    while _skip_stops(c):
        if not (amendment(c, drafts) or _sentence(c, drafts) or flavour(c, not drafts)):
            return None
    site = c.site or "passive"
    if not drafts and (site not in ABILITY_SITES or "target" in c.words or "you" not in c.words[:1]):
        return None  # a rule with no effect that can be made out is more likely one that is not understood
    for draft in drafts:
        doubts.check_aims(c, draft.operations)
        draft.operations = _with_its_weapon(_already_first(c, draft.operations))
    found = [
        one for draft in drafts for one in placed(draft.said.when, draft.operations, draft.said.limit, site)
    ]
    check_depth(tuple(found))
    _check_whole(found, site)
    for effect in found:
        doubts.check_moment(c, effect)
    return [rewritten(effect, flattened) for effect in found]


def _already_first(c: Cursor, operations: Operations) -> Operations:
    """In "The target suffers slow. If it is already slow, ...", the condition is about the time before."""
    for place, one in enumerate(operations):
        given = {has(before.status, "target") for before in operations[:place] if isinstance(before, Afflict)}
        tested = walk(one.condition) if isinstance(one, If) else walk(one.to)
        if any(rewritten(node, _of_the_target) in given for node in tested if isinstance(node, Compare)):
            if "already" not in c.words or not isinstance(one, If):
                raise Unsound('It has just been given that status. Say "if it is already".')
            return (one, *operations[:place], *operations[place + 1 :])
    return operations


def _with_its_weapon(operations: Operations) -> Operations:
    """A spell that speaks of "the weapon" is cast on one of its target's."""
    needs_one = WEAPON in walk(operations) and Plain("arm", TARGET) not in operations
    return (Plain("arm", TARGET), *operations) if needs_one else operations


def _of_the_target(node: Any) -> Any:
    return replace(node, of="target") if isinstance(node, Count) and node.of == "each" else node


def _skip_stops(c: Cursor) -> bool:
    while c.word in (".", ";", "\n") or (
        c.word == "-" and c.words[c.at - 1] in ("\n", END) and c.words[c.at + 1].isalpha()
    ):
        c.at += 1
    return c.word != END


@rule
def _sentence(c: Cursor, drafts: list[Draft]) -> bool | None:
    last = drafts[-1] if drafts and not drafts[-1].closed else None
    c.notes["trigger"] = last.said.when.trigger if last and last.said.when else ""
    if c.reach("if it/you miss/fail | if this? attack/spell miss/fail"):
        c.notes["trigger"] = ""  # a moment of its own, and no condition on the hit before
    depends = c.take("if you/it/he/those do so? ,?")
    otherwise = c.take("otherwise ,?")
    if last and contains(last.operations, Contest):
        c.take("if you/it/he succeed/win ,? | on a success ,?")
    opening = c.at
    c.take("then/additionally/also/furthermore/moreover ,? | in addition ,?")
    said, start = Said(), c.at
    for key in ("implied", "implied by", "whose", "attacker named"):
        c.notes.pop(key, None)
    operations = sequence(c, said) if c.word == "[" else clause(c, said)
    if operations is None or c.notes.get("whose"):
        return None
    operations = rewritten(operations, lasting_already)
    # "Opportunity:" begins a sentence, whatever comes before it.
    if c.reach(", opportunity :"):
        c.at += 1
    # So does what follows a bare "Multi (2)".
    after_multi = c.words[start] == "multi" and c.at - start <= 4 and _begins_anew(c)
    if c.word not in STOP and not (after_multi or c.reach("opportunity :")):
        return None
    has_a_trigger = said.when is not None
    if not _take_what_is_implied(c, said, operations):
        return None
    if said.when is None and not (depends or otherwise or said.instead):
        operations = _after_a_threshold(c, said, operations, c.words[start : c.at], first=not drafts)
    if said.when and said.when.trigger == WOULD_FALL:
        said.instead = False  # instead of the fall, and not of an earlier sentence
    if said.instead and _spares((*(last.operations if last else ()), *operations)):
        said.instead = False  # instead of the damage
    if last and (depends or otherwise or said.instead) and said.when is None:
        merged = _merged(last.operations, operations, depends, otherwise)
        if merged is None or said.limit:
            return None
        last.operations = merged
    elif depends or otherwise or (said.instead and not _is_its_own_instead(operations)):
        return None
    elif last and said.when and THIS in walk(said.when.only) and contains(last.operations, FreeAttack):
        if said.when.trigger != "hit" or said.limit:
            return None
        on_a_hit = Effect("hitting", only_if(besides(said.when.only, THIS), operations))
        last.operations = _beside_the_free_attack(last.operations, (Grant(on_a_hit, "action", SELF),)) or ()
    elif (
        last
        and not said.when
        and c.site in ABILITY_SITES
        and all(isinstance(one, Costs) for one in operations)
    ):
        drafts.insert(0, Draft(said, operations))
    else:
        words = c.words[opening : c.at]
        carried = _carried_on(c, last, operations) if last and not (said.when or said.limit) else None
        if last and not (has_a_trigger or (carried and last.said.when)):
            _refuse_a_shared_condition(c, last, words)
        if last and said.limit and not said.when and c.site != "attack":
            raise Unsound(_UNCLEAR)
        conditional = c.words[start] in _CONDITIONS or c.words[start] in ("in", "during", "on", "crisis")
        if last and carried:
            last.operations, last.conditional = carried, conditional
        else:
            drafts.append(Draft(said, operations, conditional=conditional))
    return True


def _begins_anew(c: Cursor) -> bool:
    return c.take("-") or (bool(c.word) and c.text[c.tokens[c.at].article].isupper())


def _refuse_a_shared_condition(c: Cursor, last: Draft, words: list[str]) -> None:
    """In "While in Crisis, it gains +2 Defense. It deals 5 extra damage", the second may need Crisis too."""
    adds = not {"also", "additionally", "addition", "furthermore", "moreover"}.isdisjoint(words)
    has_its_own = not _CONDITIONS.isdisjoint(words) or "crisis" in words
    led_on = isinstance(_innermost(last.operations), Pick | Choose)
    if last.conditional and not (has_its_own or led_on) and (adds or c.site not in ABILITY_SITES):
        raise Unsound('Say whether the condition before holds for this too: join the two with "and".')


def _take_what_is_implied(c: Cursor, said: Said, operations: Operations) -> bool:
    """Adds the trigger that a subject stood for. False if it cannot go with the sentence's own."""
    when = implied(c)
    if when is None or (c.site == "scene spell" and all(isinstance(one, Grant) for one in operations)):
        return True
    if c.site in ABILITY_SITES and when.trigger != "deal damage":
        return False  # of other attacks than this one, and for who knows how long
    if said.when and said.when.trigger != when.trigger:
        return False
    said.when = when._replace(only=joined("and", said.when.only if said.when else None, when.only))
    return True


def _after_a_threshold(
    c: Cursor, said: Said, operations: Operations, words: list[str], first: bool
) -> Operations:
    """Makes a trigger of the condition of "When its HP drop below 20, ..." and "In round 3, ..."."""
    match operations:
        case (If(test, then, ()),) if then and c.site in ("passive", "status") and not stands(operations):
            scripted = c.owner == ENCOUNTER or contains(then, Scripted)
            said.when = implied_by(test, words, surely=first and (scripted or is_about_rounds(test)))
            return then if said.when else operations
    return operations


def _spares(operations: Operations) -> bool:
    return If(THIS, (Change("dealt percent", -100, SELF),)) in operations


def _is_its_own_instead(operations: Operations) -> bool:
    return any(isinstance(node, Plain) and node.what in ("survive", "dispel") for node in walk(operations))


def _merged(before: Operations, operations: Operations, depends: bool, otherwise: bool) -> Operations | None:
    if depends:
        return _within_the_option(before, operations)
    if otherwise:
        return with_otherwise(before, operations)
    choice = operations[0]
    replaced = tuple(one for one in before if not isinstance(one, Pick | Choose | Costs))
    if len(operations) != 1 or len(replaced) != 1 or not isinstance(choice, If) or choice.otherwise:
        return None
    if stands(replaced) != stands(operations):
        return None
    return (*(one for one in before if one not in replaced), If(choice.condition, choice.then, replaced))


def _within_the_option(before: Operations, operations: Operations) -> Operations | None:
    """Puts them under the last "you may" or price."""
    last = before[-1] if before else None
    if isinstance(last, Costs):
        return before + operations
    if not isinstance(last, If) or last.otherwise:
        return None
    if isinstance(last.condition, May | Spend):
        return (*before[:-1], replace(last, then=last.then + operations))
    inner = _within_the_option(last.then, operations)
    return (*before[:-1], replace(last, then=inner)) if inner else None


def _carried_on(c: Cursor, last: Draft, operations: Operations) -> Operations | None:
    """The last sentence's operations with these, if these have its trigger."""
    before, when = last.operations, last.said.when
    if stands(operations) and THIS in walk(operations):
        # "This attack" is the free attack that was just spoken of.
        return _beside_the_free_attack(before, operations)
    if stands(operations) and not _uses_the_choice(operations) and not isinstance(before[-1], Pick):
        return None
    if when and when.trigger == STANDING:
        return None
    if isinstance(before[-1], If):
        leads_on = _innermost(before)
        if isinstance(leads_on, Pick | Choose):
            return _after(before, leads_on, operations)
        decided = contains(before[-1], May | Spend | FailsCheck)
        if decided or (when and c.site not in ABILITY_SITES and when.trigger != "action"):
            raise Unsound(_UNCLEAR)
    if (
        when
        and c.site in ABILITY_SITES
        and when.trigger != "hit"
        and not isinstance(before[-1], Pick | Choose)
    ):
        raise Unsound(_UNCLEAR)
    return before + operations if when or c.site in ABILITY_SITES else None


def _innermost(operations: Operations) -> object:
    last = operations[-1] if operations else None
    return _innermost(last.then) if isinstance(last, If) and not last.otherwise else last


def _after(operations: Operations, leader: object, more: Operations) -> Operations:
    last = operations[-1]
    if isinstance(last, If) and last is not leader:
        return (*operations[:-1], replace(last, then=_after(last.then, leader, more)))
    return operations + more


def _beside_the_free_attack(before: Operations, changes: Operations) -> Operations | None:
    last = before[-1] if before else None
    if isinstance(last, If) and (inner := _beside_the_free_attack(last.then, changes)):
        return (*before[:-1], replace(last, then=inner))
    attack = next((one for one in before if isinstance(one, FreeAttack)), None)
    if attack and attack.to != Target("self"):
        raise Unsound("Only its owner's own free attack can be changed.")
    return before + changes if attack else None


def _uses_the_choice(node: object) -> bool:
    return any(CHOSEN in parts(one) for one in walk(node))


def _check_whole(found: list[Effect], site: str) -> None:
    nodes = walk(tuple(found))
    chosen = sum(isinstance(node, Choose) for node in nodes)
    for effect in found:
        if _uses_the_choice(effect) and not contains(effect, Choose):
            raise Unsound('Say what is chosen first, as in "Choose fire or ice."')
    if chosen and not _uses_the_choice(tuple(found)):
        raise Unsound("Something is chosen, and nothing comes of it.")
    its_own = any(effect.trigger == "action" for effect in found) or any(
        isinstance(node, Damage) for node in nodes
    )
    if site not in ABILITY_SITES and THIS in nodes and not its_own:
        raise Unsound('"This attack" means something only on an attack. Name it, or say "your attacks".')
