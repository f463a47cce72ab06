"""Who or what a clause is about, and whom it is done to."""

from typing import NamedTuple

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import one, whose
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.scripts.names import ENCOUNTER
from tracker.engine.effects.syntax import SELF, TARGET, Condition, Group, Is, Lasts, Target, joined
from tracker.engine.zones.dialect.grammar.conditions import adjectives, described, relative_clause
from tracker.engine.zones.dialect.grammar.lists import written
from tracker.engine.zones.dialect.grammar.means import means, with_means
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES, IN_SIGHT
from tracker.engine.zones.dialect.syntax import THIS, WEAPON, Using


class Subject(NamedTuple):
    who: Target = SELF
    #: For "this attack" or "its ranged attacks": the owner, but only as it does that.
    using: Condition | None = None
    #: False where the clause has no subject of its own.
    said: bool = True
    #: For "its next attack".
    lasts: Lasts | None = None


_GROUPS: dict[str, Group] = {
    "ally/allies": "other allies",
    "enemy/enemies/pc/player": "enemies",
    "other enemy/enemies": "other enemies",
    "other ally/allies": "other allies",
    "other fighter/fighters": "others",
    "fighter/fighters": "everyone",
}
_ATTACKERS = "fighter/fighters/enemy/enemies/pc/attacker/attackers/anyone"
_SOME_CREATURES = "target/fighter/fighters/enemy/enemies/those/anyone/whoever"


def _group(c: Cursor) -> Group | None:
    """A player is an enemy to the monster whose sentence it is, but not to an encounter."""
    players = "party member/members" + (" | pc/player" if c.owner == ENCOUNTER else "")
    return "party" if c.take(players) else c.choose(_GROUPS)


def unsaid(c: Cursor) -> Subject:
    return Subject(SELF, THIS if c.site in ABILITY_SITES else None, said=False)


@rule
def subject(c: Cursor) -> Subject | None:
    if found := _whoever_attacks(c) or whom(c):
        return None if c.reach("'s") else Subject(found)
    return None


@rule
def _whoever_attacks(c: Cursor) -> Target | None:
    """In "Creatures that hit it with a melee attack suffer 5 damage", the subject says when."""
    if (c.site in ABILITY_SITES and c.site != "scene spell") or c.notes.get("trigger"):
        return None
    if not c.take(f"a/any/all/each? {_ATTACKERS} that/who | whoever"):
        return None
    verb = c.choose({"successfully? hit/strike": "hit", "miss": "missed", "attack": "attacked"})
    victim = "self" if c.site != "scene spell" and c.take("it/he") else one(c)
    if verb is None or victim not in ("self", "target" if c.site == "scene spell" else "self"):
        return None
    if victim == "target":
        c.notes["whose"], c.notes["attacker named"] = victim, True
    using = with_means(c) or Using("attack")
    c.notes["implied"] = When("attacked", joined("and", None if verb == "attacked" else Is(verb), using))
    return Target("attacker")


@rule
def with_what(c: Cursor) -> Subject | None:
    """As in "this attack", "the target's melee attacks", "Claw"."""
    in_play = c.site in ABILITY_SITES or c.notes.get("trigger")
    if in_play and written(c) in ("attack", "spell") and not c.reach("attack/spell with/made"):
        c.at += 1
        return Subject(SELF, THIS)
    if c.words[c.at - 3 : c.at] == ["this", "attack", ","] and c.take("it"):
        return Subject(SELF, THIS)
    if c.site == "attack" and c.reach("a successful? hit leave/cause/inflict/make/deal/also/render"):
        c.take("a successful? hit")
        return Subject(SELF, THIS)
    if c.reach(
        "this deal/do/target/have/ignore/inflict/is/may/cannot/cost/gain/treat/converts/add/roll/score/must"
    ):
        c.at += 1
        return Subject(SELF, THIS)
    c.take("all of?")
    owner = whose(c)
    if owner is None and written(c) == "weapon" and c.site not in ("gear", "attack"):
        return Subject(TARGET, WEAPON) if means(c) == WEAPON else None
    if owner and c.take("next attack/spell"):
        kind = c.words[c.at - 1]
        return Subject(Target(owner), Using(kind), lasts=f"next {kind}")
    using = means(c)
    return Subject(Target(owner or "self"), using) if using else None


@rule
def whom(c: Cursor) -> Target | None:
    """One fighter or several."""
    named: Target | None = c.first(c.vocabulary.target_rules)
    if named:
        return named
    if c.take(
        "you and all/each? of? your? allies/ally | all allies including you/yourself"
        "| your whole side | user 's whole side"
    ):
        c.take(IN_SIGHT)
        return Target("allies")
    if c.site in ABILITY_SITES and c.take("target fighter/enemy/ally | 1 target | a single target"):
        return TARGET
    if c.take("everyone/everybody"):
        return Target("others" if c.take("else") else "everyone")
    if found_by := _those_hit(c) or _all(c) or some(c):
        return found_by
    who = one(c)
    if who == "target" and c.site in ABILITY_SITES:
        c.take("of this attack/spell")
    return Target(who) if who and who != "each" else None


@rule
def _those_hit(c: Cursor) -> Target | None:
    """As in "each target hit by this spell", "hit targets", "each of them"."""
    if c.take("each/all/both of those target/fighters/enemies? | those target/fighters/enemies"):
        return Target("target")
    every = c.take("each/all/any/a")
    was_hit = c.take("hit/affected/struck")
    before = adjectives(c)
    noun = c.word
    if not c.take(_SOME_CREATURES):
        return None
    if c.take("that/who? is? damaged | that/who take/suffer damage | that/who lose hp"):
        if not c.take("by/from | due to") or (by := _by_what(c)) is None:
            return None
        was_hit, c.notes["implied"] = True, When("deal damage", by)
    elif c.site in ABILITY_SITES and c.take("that? this attack/spell hit | that? it hit"):
        was_hit = True
    elif c.take("that/who? is? hit/struck/affected/targeted"):
        was_hit = True
        if c.take("by/with"):
            if (by := _by_what(c)) is None:
                return None
            if by != THIS:
                c.notes["implied"] = When("hit", by)
    if not (was_hit or (noun == "target" and (every or before))):
        return None
    return Target("target", where=joined("and", before, _who(c)))


def _by_what(c: Cursor) -> Condition | None:
    if c.site in ABILITY_SITES and not c.reach("it 's") and c.take("this attack/spell? | it | attack/spell"):
        return THIS
    return means(c)


@rule
def _who(c: Cursor) -> Condition | None:
    """As in "that are slow", or the app's own "that is someone who (...)"."""
    return relative_clause(c) or (described(c) if c.take("that is") else None)


@rule
def _all(c: Cursor) -> Target | None:
    every = c.take("all/each of?")
    owned = whose(c) if c.word not in ("enemy", "target", "fighter") else None
    before = adjectives(c)
    plural = written(c).endswith("s") or c.reach("other allies/enemies/fighters")
    who = _group(c)
    if who is None or owned not in (None, "self") or not (every or plural):
        return None
    if not every and (who == "everyone" or (who == "enemies" and c.site == "attack" and c.at == 1)):
        return None  # it may mean those that were hit
    c.take("fighter/fighters")
    if c.take("of") and one(c) != "self":
        return None
    _in_sight(c)
    where = joined("and", before, _who(c))
    _in_sight(c)
    if who == "everyone" and c.take(",? except/excluding for? | other than | besides"):
        return Target("others", where=where) if one(c) == "self" else None
    return Target(who, where=where)


def _in_sight(c: Cursor) -> None:
    """Z7: that is the whole battlefield."""
    c.take(
        "that/who? is able to see and / or hear it/he/those/you | that/who may see or hear it/he/those/you"
    )
    c.take(IN_SIGHT)


@rule
def some(c: Cursor) -> Target | None:
    """So many of a side, picked by the owner or at random."""
    if c.take("any number of"):
        count = None
    elif c.take("a/another | a single"):
        count = 1
    else:
        c.take("up to")
        if not (count := c.number()):
            return None
        if c.take("-/to") and not (count := c.number()):
            return None
    another = c.words[c.at - 1] == "another"
    pick = "random" if c.take("random") else "chosen"
    c.take("willing")
    if c.take(
        "target hit by this attack/spell | of? target hit | of those target/fighters/enemies? | of target"
    ):
        who: Group | None = "target"
    elif c.site in ABILITY_SITES and (count or 2) > 1 and c.take("target"):
        who = "everyone"
    else:
        who = _group(c)
    if who is None:
        return None
    _in_sight(c)
    _in_sight(c)
    if c.take("chosen? at random"):
        pick = "random"
    where = _who(c)
    return Target("others" if another and who == "everyone" else who, count, pick if count else "any", where)


def or_its_target(c: Cursor, subject: Subject) -> Subject:
    """On an attack, "suffers slow" with no subject is its target's lot."""
    return Subject(TARGET) if not subject.said and c.site in ABILITY_SITES else subject
