"""With what something is done: "a melee attack", "offensive spells", "Claw", "dagger or flail weapons"."""

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import whose
from tracker.engine.effects.syntax import Condition, joined
from tracker.engine.zones.dialect.grammar.lists import listed
from tracker.engine.zones.dialect.syntax import THIS, WEAPON, Using, UsingNamed
from tracker.engine.zones.dialect.words import ACTIONS, WEAPON_KINDS

_KINDS = {
    "basic/normal/weapon? attack | weapon": "attack",
    "melee basic/weapon? attack/weapon | melee": "melee",
    "ranged basic/weapon? attack/weapon": "ranged",
    "unarmed strike/attack": "unarmed",
    "spell": "spell",
    "offensive spell": "offensive spell",
    "opposed check": "contest",
    "initiative check": "initiative",
}


def _category(c: Cursor) -> str | None:
    return c.choose(WEAPON_KINDS)


@rule
def categories(c: Cursor) -> tuple[str, ...] | None:
    """As in "dagger or flail weapons", "a weapon that belongs to the flail category"."""
    if c.take("weapon that? belongs/belong/belonging to | weapon of/from/in"):
        found = listed(c, _category)
        return found.words if found and c.take("category") else None
    found = listed(c, _category)
    if found and (c.take("weapon/attack") or found.words[-1] not in ("arcane", "heavy", "thrown")):
        return found.words
    return None


@rule
def named(c: Cursor) -> Condition | None:
    """An attack or a spell by its name. A name that is also a word of the game means that word."""
    is_a_word = c.reach("attack | spell | weapon | melee/ranged/basic/normal attack")
    if is_a_word and not c.words[c.at + 1].isalpha():
        return None
    common = c.reach_any(_KINDS)
    if attack := c.entry("attacks", common):
        c.take("attack")
        return UsingNamed(attack=attack)
    if spell := c.entry("spells", common):
        c.take("spell")
        return UsingNamed(spell=spell)
    return None


@rule
def _one(c: Cursor) -> Condition | None:
    if c.take("this attack/spell/weapon/action/skill/ability/item/move"):
        return THIS
    if c.site == "scene spell" and (c.take("chosen weapon") or (c.follows_the() and c.take("weapon"))):
        return WEAPON
    if c.reach("this ,/)/or/and/hit/miss/reduce/kill/deal"):
        c.at += 1
        return THIS
    if c.take("that attack/spell"):
        return c.notes.get("means") or THIS
    c.take("1 of | any of | all of")
    c.take("a/any/all/each") or _own(c)
    if kinds := categories(c):
        return joined("or", *map(Using, kinds))
    if found := named(c):
        c.notes["means"] = found
        return found
    if c.reach("attack/spell action"):
        c.at += 2
        return Using(c.words[c.at - 2])
    if action := c.choose(ACTIONS):
        return Using(action) if c.take("action") or c.reach(", | or") else None
    kind = c.choose(_KINDS)
    if kind is None:
        return None
    c.take("you/it/he/those cast/make/perform")
    return joined("and", Using(kind), _made_with(c))


@rule
def _own(c: Cursor) -> bool | None:
    return whose(c) == "self" or None


@rule
def _made_with(c: Cursor) -> Condition | None:
    return means(c) if c.take("made? with | using") else None


@rule
def means(c: Cursor) -> Condition | None:
    """Any of a list of them."""
    found = [first] if (first := _one(c)) else []
    while found and (more := _another(c)):
        found.append(more)
    return joined("or", *found)


@rule
def _another(c: Cursor) -> Condition | None:
    if not c.take(",? or/and | ,"):
        return None
    comma_alone = c.words[c.at - 1] == ","
    found = _one(c)
    # After a comma it may be the subject of the next clause: "hit by a spell, this attack deals".
    is_a_subject = (found == THIS and c.words[c.at - 1] != "this") or (
        comma_alone and not c.reach(", | or/and")
    )
    return None if is_a_subject else found


@rule
def with_means(c: Cursor) -> Condition | None:
    if c.take("in melee"):
        return Using("melee")
    return means(c) if c.take("made? with | using | by | from | for | when using | through") else None
