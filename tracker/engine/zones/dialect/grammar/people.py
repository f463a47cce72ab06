"""Whom a word stands for: "you", an owner's name or kind, "the attacker", and pronouns."""

from functools import lru_cache
from itertools import takewhile

from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule
from tracker.engine.effects.grammar.lists import word_set
from tracker.engine.effects.grammar.tokens import normalize, tokenize
from tracker.engine.effects.scripts.grammar.fighters import one_by_name
from tracker.engine.effects.scripts.names import ENCOUNTER
from tracker.engine.effects.scripts.syntax import FALL, WOULD_FALL
from tracker.engine.effects.syntax import One
from tracker.engine.zones.dialect.grammar.lists import STOP
from tracker.engine.zones.dialect.words import AILMENTS, SPECIES, SPELLINGS, TYPES

#: The sites of what is used on a target.
ABILITY_SITES = ("attack", "spell", "scene spell", "action", "consumable", "hazard")
#: Triggers at which someone else is acting.
_ATTACKED = ("targeted", "being hit", "attacked", "damaged")
_INCOMING = (*_ATTACKED, "afflicted", "crisis", "death", "enemy used", WOULD_FALL, FALL)
IN_SIGHT = (
    "that? you/it/he/those may see | that? is able to see/hear you | that? may see/hear you"
    "| you is able to see | present? on/in scene/battlefield/field/conflict"
    "| of your choice | of it/he/those 's choice"
)
_ATTACKER = "attacker/killer | attacking enemy/fighter"
_EITHER = 'That could be either fighter. Say "you" or "the target".'
_TWO_CREATURES = 'It names two creatures. Call its owner "you".'
#: Kinds that may be anyone's, whatever its name.
_COMMON_KINDS = (*SPECIES, "guard", "soldier")
_OTHERS = frozenset({"target", "enemy", "enemies", "fighter", "fighters", "attacker", "ally", "allies", "pc"})
_GOOD_FOR_IT = word_set(
    """may gain get recover regain heal deal do perform make ignore inflict cause counter treat spend"""
)
_HARMS = word_set("""suffer take lose receive is become cannot must will get fall die have""")
_SKIPPED = frozenset(["also", "immediately", "automatically", "instead", "always", "then"])
_VERBS = _GOOD_FOR_IT | _HARMS | _SKIPPED
_VERBS |= word_set(
    """'s hit miss attack cast use enter reach choose absorb resist guard fly reduce restore score would
    start begin kill drain grant increase add subtract roll"""
)
#: Words that are no part of an owner's name or kind: those of the grammar, and those for someone else.
_NO_NAME = _VERBS | _OTHERS
_NO_NAME |= word_set(
    """a all any another each both this that these those it he you your and or but if when while as at on
    in of to for from by with until unless after before once not no first second next last other same
    chosen only there their damage spell weapon shield armor effect skill status check result roll hp mp
    ip hr sl defense mdef turn round action scene conflict crisis clock multi bonus opportunity critical
    victim party player gm game master minion minions summon summoned companion phantasm clone copy
    leader host prey quarry rider mount body partner area field battlefield ground recipient subject
    defender anyone everyone whoever someone nobody who which dex ins mig wlp accuracy magic melee
    ranged level cost type flying immune immunity resistance affinity attacking marked affected nearest
    closest strongest weakest"""
)


def incoming(trigger: str) -> bool:
    return trigger in _INCOMING or trigger.removeprefix("ally ") in _ATTACKED


def _sentence_so_far(c: Cursor) -> range:
    start = c.at
    while start and c.words[start - 1] not in STOP:
        start -= 1
    return range(start, c.at)


def the_other(c: Cursor, enemy: bool = False) -> One | None:
    """Who "that creature" is: the attacker if someone else acts, and otherwise the target."""
    trigger = c.notes.get("trigger", "")
    if trigger.startswith("ally ") and not enemy:
        named = {c.words[at] for at in _sentence_so_far(c)}
        return None if named & {"enemy", "attacker", "pc"} else "target"
    return "attacker" if incoming(trigger) or c.notes.get("attacker named") else "target"


@rule
def person(c: Cursor) -> One | None:
    if c.owner == ENCOUNTER:
        # A script has no owner to guess at, and the shared rules know its other fighters.
        return "attacker" if c.take(_ATTACKER) else None
    if c.word in ("it", "he", "those"):
        personal, who = c.word == "he", _pronoun(c)
        if personal and who is None:
            raise Unsound(_EITHER)
        return who
    if c.take("you | yourself | self | user | caster | wearer | wielder | bearer | owner"):
        return "self"
    if c.reach("gm may spend a opportunity"):
        c.at += 1
        return "self"
    if c.take("giver"):
        return "giver"
    if c.take(_ATTACKER):
        return "self" if c.site == "attack" and not incoming(c.notes.get("trigger", "")) else "attacker"
    if c.take("that 1"):
        return "each"
    if _owner(c):
        return "self"
    if c.take("that/your? target/victim | that/chosen/covered ally"):
        return "target"
    enemy = c.take("that/chosen? enemy")
    if not (enemy or c.take("that/chosen fighter/pc") or (c.follows_the() and c.take("fighter"))):
        return None
    # In "when the target hits a creature, that creature...", it is a third fighter, which has no name here.
    before = [c.words[at] for at in _sentence_so_far(c)[:-1]]
    a_third = c.site == "scene spell" and "target" in before and not {"fighter", "enemy"}.isdisjoint(before)
    other = the_other(c, enemy)
    return None if a_third and other == "target" else other


def _pronoun(c: Cursor) -> One | None:
    """It stands for whoever was named. Where both were, only what follows can tell."""
    word, before = c.word, _sentence_so_far(c)
    named = c.notes.setdefault("named", {})
    if not any(at in named or c.words[at] in _OTHERS for at in before):
        before = range(c.at)
    own = any(at in named for at in before)
    others = {c.words[at] for at in before if at not in named} & _OTHERS
    other = the_other(c)
    if word == "it" and c.words[c.at - 3 : c.at] == ["this", "attack", ","]:
        return None  # that attack, which is nobody
    if c.notes.get("attacker named"):
        raise Unsound('That could be either fighter. Say "the attacker" or "the target".')
    c.at += 1
    following = next((word for word in c.words[c.at :] if word not in _SKIPPED), "")
    if not others:
        if word == "those" and not own and c.site in ABILITY_SITES:
            return "target"
        return None if word == "it" and not own and _may_be_another(c, following) else "self"
    if word == "he" and own:
        return "self"
    if word == "those" and (not own or following not in _GOOD_FOR_IT):
        return other
    allied = others & {"ally", "allies"}
    if c.notes.get("trigger") == "ally death":
        return None  # the ally is out, but it was the last one named
    if not own:
        # With no owner named, "it deals" is this attack, and "it recovers" may be either.
        if following in ("deal", "do", "ignore", "inflict") and not allied:
            if c.site == "scene spell" and before.start == _sentence_so_far(c).start:
                return other
            return "self" if c.site == "attack" else None
        return other if following not in _GOOD_FOR_IT or allied or c.site == "spell" else None
    return "self" if following in _GOOD_FOR_IT and not allied else None


def _may_be_another(c: Cursor, verb: str) -> bool:
    """For an "it" with nobody named before it, as in "When you hit, it suffers slow"."""
    if c.site in ABILITY_SITES and verb == "is":
        target_follows = "target" in takewhile(lambda word: word not in STOP, c.words[c.at :])
        if target_follows and c.reach("is in crisis"):  # or the scripts' rules would take it for the user
            raise Unsound(_EITHER)
        return target_follows
    beside_you = any(c.words[at] == "you" for at in _sentence_so_far(c))
    on_use = c.site in ABILITY_SITES and c.notes.get("trigger") != "used"
    return verb in ("suffer", "take", "lose", "become") and (beside_you or on_use)


def _owner(c: Cursor) -> bool:
    """The owner by its name or its kind. One text has one owner."""
    start = c.at
    first_subject = not any(word in _OTHERS for word in c.words[:start]) and c.site not in ABILITY_SITES
    if c.take("this fighter/npc/monster/boss/villain/enemy | npc | boss"):
        name = None
    elif first_subject and c.reach("this target"):
        c.at, name = start + 2, None
    elif first_subject and c.word == "fighter" and c.words[start + 1] in _VERBS and c.words[start - 1] != "a":
        c.at, name = start + 1, None
    elif _ability_end(c) >= max(_known_name(c), start + 1):
        return False
    elif end := _known_name(c):
        c.at, name = end, None
    elif not c.sees(one_by_name) and (end := _unknown_name(c)):
        c.at, name = end, frozenset(c.words[start:end])
    else:
        return False
    named = c.notes.setdefault("named", {})
    named |= dict.fromkeys(range(start, c.at), name)
    if any(name and other and name.isdisjoint(other) for other in named.values()):
        raise Unsound(_TWO_CREATURES)
    return True


def _ability_end(c: Cursor) -> int:
    """Where the name of an attack or a spell that stands here ends. It may be part of its owner's."""
    start = c.at
    named = c.entry("attacks") or c.entry("spells")
    end, c.at = c.at if named else 0, start
    return end


@lru_cache(maxsize=256)
def _words_of(name: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(normalize(name), SPELLINGS))


def _known_name(c: Cursor) -> int:
    """Where the longest run of the owner's name that stands here ends."""
    name = _words_of(c.owner)
    start = c.at + (c.word == "this")
    best = 0
    for first in range(len(name)):
        size = 0
        while first + size < len(name) and c.words[start + size] == name[first + size]:
            size += 1
        while size and not name[first + size - 1].isalnum():
            size -= 1
        own = [word for word in name[first : first + size] if word.isalpha() and not _of_the_game(word)]
        if own and name[first].isalnum() and (size == len(name) or name[first] not in _NO_NAME):
            best = max(best, start + size)
    return best


def _of_the_game(word: str) -> bool:
    return word in _NO_NAME or word in TYPES or word in AILMENTS


def _unknown_name(c: Cursor) -> int:
    """Where a name ends that is not known, but that stands as the subject of a verb of the game."""
    start = c.at + (c.word == "this")
    end = start
    while end - start < 4 and c.words[end].isalpha() and c.words[end] not in _NO_NAME:
        end += 1
    if c.words[end] == "guard" and c.words[end + 1] in _VERBS and (end > start or c.follows_the()):
        end += 1
    named = c.notes.setdefault("named", {})
    again = any(other and other.issuperset(c.words[start:end]) for other in named.values())
    if end == start or (_of_the_game(c.words[end - 1]) and c.words[end - 1] != "guard"):
        return 0
    if again:
        return end
    written = c.text[c.tokens[start].start : c.tokens[end - 1].end]
    if start == c.at and not _may_be_the_owner(c, written, c.words[end - 1]):
        return 0
    verb = next((word for word in c.words[end:] if word not in _SKIPPED), "")
    if verb not in _VERBS or (written.endswith("s") and not written.endswith(("ss", "us", "is"))):
        return 0
    # On an attack, whoever suffers under a name that is not known may well be its target.
    after_use = c.notes.get("trigger") == "used" and not _OTHERS.intersection(c.words)
    return 0 if c.site in ABILITY_SITES and verb in _HARMS and not after_use else end


def _may_be_the_owner(c: Cursor, written: str, noun: str) -> bool:
    """With no "this" before it. Any other creature may as well be a companion, a summons or a kind of foe."""
    if not c.follows_the() and (noun in SPECIES or not written[0].isupper()):
        return False
    if c.site not in ABILITY_SITES and "you" in c.words:
        return False
    ends_a_name = len(noun) > 3 and any(word.endswith(noun) for word in _words_of(c.owner))  # as in Seadragon
    return not c.owner or ends_a_name or (noun in _COMMON_KINDS and not _is_named_elsewhere(c))


def _is_named_elsewhere(c: Cursor) -> bool:
    return any(word in c.words for word in _words_of(c.owner) if word.isalpha() and not _of_the_game(word))


@rule
def owner_in_flavour(c: Cursor) -> bool | None:
    """The owner before a verb that is none of the game's, as in "the grenado explodes"."""
    if c.take("you/it/he") or _owner(c):
        return True
    start = c.at
    if c.follows_the() and c.word.isalpha() and not _of_the_game(c.word):
        c.at += 1
        c.notes.setdefault("named", {})[start] = None
        return True
    return None
