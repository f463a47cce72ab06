"""What a fighter does or suffers, as triggers: "gaining Strength", "is attacked", "if you win a clash"."""

from itertools import pairwise

from tracker.engine.clash.dialect.grammar.traits import AILMENTS, BY_CARDS, extra_stacks, status_list
from tracker.engine.clash.dialect.grammar.triggers import attacked_how, both, is_of_any_card, qualified
from tracker.engine.clash.dialect.moments import AFTER_ATTACKING, OF_OTHERS, WITH_A_STATUS
from tracker.engine.clash.dialect.syntax import ATTACKS, DieIs, StatusIs
from tracker.engine.effects.grammar.conditions import guard, opponent
from tracker.engine.effects.grammar.cursor import END, UNCLEAR, Cursor, rule, rule_with
from tracker.engine.effects.grammar.operations import operation
from tracker.engine.effects.grammar.targets import kinds
from tracker.engine.effects.grammar.triggers import When, event, triggers
from tracker.engine.effects.grammar.verbs import Subject
from tracker.engine.effects.syntax import Compare, Condition, Count, Is, Joined, Trigger

_PLAIN: dict[str, When] = {
    "recover/recovering/restore/restoring/regain/regaining any? hp | is/being/get/getting? healed": When(
        "healed"
    ),
    "hp is recovered/restored | hp recovery": When("healed"),
    "exhaust/exhausted/exhaustion | is/being exhausted | exhaust/exhausting a/this combat? card": When(
        "exhaust"
    ),
    "a/this combat? card is? exhaust/exhausted": When("exhaust"),
    "draw/drawing a/this combat? card | is/being? drawn | a/this combat? card is drawn": When("draw"),
    "evade/evades/dodges a attack": When("clash win", DieIs(frozenset({"evade"}))),
    "block/blocks/deflect/deflects a attack": When("clash win", DieIs(frozenset({"block"}))),
    "evade success": When("clash win", DieIs(frozenset({"evade"}))),
    "block success": When("clash win", DieIs(frozenset({"block"}))),
    "a draw/tie in a? clash | a clash end in a draw/tie | tie/ties a clash": When("clash tie"),
    "a enemy hit you/user/librarian | a enemy hit this fighter/librarian": When("when hit"),
}
_STACKS: dict[str, Trigger] = {
    "gain/gaining/receive/receiving/obtain/obtaining": "status gained",
    "being/getting/get/become/becoming inflicted/afflicted with/by": "status gained",
    "inflict/inflicting/apply/applying": "status inflicted",
    "spend/spending/consume/consuming": "spend",
    "take/taking/suffer/suffering/receive/receiving damage from | is/being? damaged by": "status damage",
}
_FACES = "suffer/suffering/receive/receiving/face/facing/faces/take/taking"
#: After "if", these can be nothing but moments.
_PASSING = (
    "hit",
    "when hit",
    "miss",
    "kill",
    "stagger",
    "clash win",
    "clash lose",
    "clash tie",
    "death",
    "roll",
)
_CLAUSE_ENDS = (END, ",", ":", ".", ";", "\n", "]", "(")


def takes_its_owner(c: Cursor) -> bool:
    if c.take("you/i"):
        return True
    named = c.take("user/librarian | this/selected fighter/librarian/abnormality") or (
        c.follows_the() and c.take("fighter/abnormality")
    )
    c.mentioned = "self" if named else c.mentioned
    return named


@rule
def own_deed(c: Cursor, _: bool) -> When | None:
    opener, start = c.words[c.at - 1], c.at
    takes_its_owner(c)
    found = _deed(c, opener)
    if found and found.trigger in ("draw", "exhaust") and is_of_any_card(c, start):
        return None  # a card hears only of itself
    if found and found.trigger in WITH_A_STATUS:
        end, c.at = c.at, start - 1
        if c.sees(extra_stacks):
            return None
        c.at = end
    if c.mentioned == "self" and not {"enemy", "target"}.isdisjoint(c.words[start + 1 : c.at]):
        c.mentioned = UNCLEAR
    return found


@rule
def happening(c: Cursor, opener: str) -> When | None:
    """What follows any subject."""
    return _deed(c, opener) or event(c, "on")


def _deed(c: Cursor, opener: str) -> When | None:
    return (
        c.choose(_PLAIN)
        or _with_a_status(c)
        or _attacked(c, opener)
        or _landing_a_hit(c)
        or (_attacking(c) if opener == "after" else None)
        or _reaching_a_level(c)
    )


@rule
def _with_a_status(c: Cursor) -> When | None:
    """As in "gaining Strength or Haste", "inflicting an ailment with a card", "taking Burn damage"."""
    if suffering := _status_damage(c):
        return suffering
    is_a_state_too = c.take("is? inflicted with")
    trigger = "status gained" if is_a_state_too else c.choose(_STACKS)
    if trigger is None:
        return None
    c.take("a/any stack of | stack of | a/any")
    which = _which_status(c)
    if which is None and not c.take("status effect/effects?"):
        return None
    if trigger == "status inflicted":
        c.take("on/to a? enemy/target")
    if is_a_state_too and not (c.reach(",/:/]") and not c.sees(_a_standing_change)):
        return None
    return When(trigger, both(which, Is("by a card") if c.take(BY_CARDS) else None))


@rule
def _status_damage(c: Cursor) -> When | None:
    which = _which_status(c) if c.take("take/taking/suffer/suffering/receive/receiving") else None
    return When("status damage", which) if which and c.take("damage") else None


def _which_status(c: Cursor) -> Condition | None:
    if c.take(AILMENTS):
        return StatusIs(None)
    tests = tuple(map(StatusIs, status_list(c) or ()))
    if tests:
        c.take("stack")
    return Joined("or", tests) if len(tests) > 1 else next(iter(tests), None)


def _a_standing_change(c: Cursor) -> bool | None:
    c.at += 1
    if c.sees(triggers):
        return True
    found = operation(c, Subject())
    return (found is not None and c.dialect.stands(found[0])) or None


@rule_with("attacked attack attacks")
def _attacked(c: Cursor, opener: str) -> When | None:
    trigger = "after attacked" if opener == "after" else "attacked"
    if c.take(f"{_FACES} a 1 sided attack | is/being/get/getting? attacked 1 sidedly"):
        return When(trigger, Is("one-sided"))
    if c.take("is/being? targeted by a attack"):
        return When(trigger)
    if c.take("is/being/get/getting? attacked") or (c.take("is/being? targeted") and c.reach("by a 1 sided")):
        return When(trigger, attacked_how(c))
    return None


@rule_with("successful land landing score scoring")
def _landing_a_hit(c: Cursor) -> When | None:
    """As in "making a successful Slash attack", "a successful hit on a Staggered enemy"."""
    lands = c.take("land/landing/score/scores/scoring")
    c.take("make/makes/making")
    c.take("a/each")
    if not (c.take("successful") or lands):
        return None
    unopposed = Is("one-sided") if c.take("1 sided") else None
    used = kinds(c)
    if not (c.take("hit/attack/attacks") or used == ATTACKS) or (used and used - ATTACKS):
        return None
    c.take("on/against" if c.sees(_on_someone) else "on/against a? enemy/target")
    narrowed = qualified(c, "hit", "on")
    if narrowed and unopposed:
        narrowed = narrowed._replace(only=both(unopposed, narrowed.only))
    return When(
        "hit", both(DieIs(used) if used and used != ATTACKS else None, narrowed.only if narrowed else None)
    )


def _on_someone(c: Cursor) -> Condition | None:
    return opponent(c) if c.take("on/against") else None


@rule_with("attacking attack attacks")
def _attacking(c: Cursor) -> When | None:
    """A card with an attack die is over."""
    attacks = Compare(Count("card attack dice"), ">=", 1)
    if c.take("attacking/attacks"):
        if such := opponent(c):
            return When(AFTER_ATTACKING, both(attacks, such))
        c.take("a? enemy/target")
    elif not c.take("make/makes/making a attack"):
        return None
    return When("after use", attacks)


@rule_with("emotion")
def _reaching_a_level(c: Cursor) -> When | None:
    said = c.take("reach/reaches/reaching emotion level | emotion level rises/increase to")
    level = c.number() if said else None
    return When("level up", Compare(Count("emotion"), "=", level)) if level else None


@rule_with("if")
def if_it_happens(c: Cursor) -> When | None:
    """As in "If you win a clash,". Words that can be read as a condition are one."""
    start = c.at
    if not c.take("if") or c.reach("this combat? card | hit | all/each/any/no"):
        return None
    found: When | None = c.first(c.vocabulary.event_rules, False) or event(c, "when")
    if found is None or c.word not in _CLAUSE_ENDS:
        return None
    end, mentioned, c.at = c.at, c.mentioned, start
    is_a_condition = guard(c) is not None and c.at >= end
    c.at, c.mentioned = end, mentioned
    own = OF_OTHERS[found.trigger][1] if found.trigger in OF_OTHERS else found.trigger
    return found if own in (*_PASSING, *WITH_A_STATUS, "attacked", "healed") and not is_a_condition else None


@rule_with("successful")
def successful_attacks(c: Cursor) -> When | None:
    """As the subject of "Successful Slash attacks inflict 1 Bleed"."""
    found = _landing_a_hit(c) if c.reach("each? successful") else None
    return found if c.reach("inflict/deal/restore/recover/heal/give/grant | have a") else None


@rule_with("restore recover heal grant give inflict deal")
def deed_as_subject(c: Cursor) -> When | None:
    """As in "Killing an enemy restores 1 Light"."""
    opens = c.at == 0 or c.words[c.at - 1] in (".", "\n")
    found = happening(c, "on") if opens and c.word.endswith("ing") else None
    if (
        found is None
        or not c.reach("restore/recover/heal/grant/give/inflict/deal")
        or c.as_written()[-1] != "s"
    ):
        return None
    if c.reach("inflict/deal") and found.trigger not in ("hit", "clash win"):
        return None  # "losing a clash deals 2 damage" may be to the loser
    c.notes["a deed is the subject"] = c.at
    return found


@rule_with("first")
def first_die(c: Cursor) -> When | None:
    """As in "The first attack die you roll each round gains +2 Power"."""
    each_round = c.take("in? each round ,")
    if not c.take("your? first"):
        return None
    some = "attack dice" if c.take("attack") else "dice"
    if not c.take("die") and some == "dice":
        return None
    if not (
        c.take("rolled/played/used")
        or (some != "dice" and c.reach("of/in? each round"))
        or (takes_its_owner(c) and c.take("roll/play/use"))
    ):
        return None
    if not (c.take("in/of? each round | in/of a round") or each_round):
        return None
    first = Compare(Count(f"{some} rolled this round"), "=", 1)
    if c.reach("inflict/recover/restore") and ("damage" in c.words[c.at :] or c.word == "inflict"):
        return When("hit", first)
    if any(
        pair[0] == "and" and pair[1] in ("inflict", "recover", "restore")
        for pair in pairwise(c.words[c.at :])
    ):
        return None  # that may need a hit
    only = both(DieIs(ATTACKS) if some != "dice" else None, first)
    return When("roll", only) if c.reach("gain/get/lose/deal") else None
