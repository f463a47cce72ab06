"""When a sentence fires: someone attacks, is hit, falls, guards, or begins a turn."""

from tracker.engine.effects.grammar.common import COMMON
from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.targets import one, whose
from tracker.engine.effects.grammar.tokens import tokenize
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.scripts.names import ENCOUNTER
from tracker.engine.effects.scripts.syntax import WOULD_FALL, Concerns
from tracker.engine.effects.syntax import Compare, Condition, Count, Is, Limit, One, joined
from tracker.engine.zones.dialect.grammar.conditions import any_guard, described, of_type
from tracker.engine.zones.dialect.grammar.lists import listed, status
from tracker.engine.zones.dialect.grammar.means import means, with_means
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES, IN_SIGHT
from tracker.engine.zones.dialect.syntax import THIS, Against, DamageIs, Using
from tracker.engine.zones.dialect.words import ACTIONS, PERIODS, SPELLINGS, TAGS

_TIMES = {
    "start/beginning of a/each/this? conflict/scene | conflict/scene start/begin": "battle start",
    "a conflict/scene start/begin": "battle start",
    "start/beginning of a/each? round | round start": "round start",
    "end of a/each? round | round end": "round end",
    "turn start": "turn start",
    "turn end": "turn end",
}
_LABELS = {
    "opportunity :/- | on/with a? opportunity | as a opportunity | spend a opportunity to": When(
        "opportunity"
    ),
    "on a? successful? hit | hit : | on success": When("hit"),
    "on a? miss | miss :": When("miss"),
    "on/with a? critical hit/success? | critical hit/success? :": When("hit", Is("critical")),
    "on a? fumble": When("used", Is("fumble")),
    "on death/defeat/dying": When("death"),
    "on a? kill": When("kill"),
    "on use": When("use"),
    "after this attack/spell is? resolved/performed | after this attack/spell": When("used", THIS),
    "on dealing? damage ,/:": When("deal damage"),
    "on entering/reaching crisis": When("crisis"),
    "as a action | action : | with a action | using a action": When("action"),
}
_TAGS = {
    " ".join([*(token.word for token in tokenize(tag, COMMON.spellings | SPELLINGS)), "]/,"]): trigger
    for trigger, tag in TAGS.items()
}
_OUTCOMES: dict[str, Condition | None] = {
    "hit/struck": Is("hit"),
    "missed": Is("missed"),
    "hit or missed | attacked | targeted": None,
}
_DOES: dict[str, Condition | None] = {
    "successfully? hit/strike": Is("hit"),
    "miss": Is("missed"),
    "hit or miss | attack | target": None,
}
WOULD_DIE = When(WOULD_FALL, Concerns("self"))
_TO_ZERO = "to 0 hp | to 0"
_FALLS = (
    "is/being? reduced/brought/dropped down? to 0 hp? | reach/hit 0 hp | drop/fall to 0 hp? | die/dying/fall"
    "| is/being? defeated/killed/destroyed/slain"
)
_ITS_WEAKNESS = (
    "damage of? a? type? that? you/it/he/those is vulnerable to"
    "| damage of? a? type? to which you/it/he/those is vulnerable"
    "| a vulnerability/weakness | it 's vulnerability/weakness"
)
_ANYONE = "1 or more | at least 1 | a/any/another/1/each"
_FOES = "enemy/enemies/fighter/fighters/target/pc/player/attacker"


@rule
def trigger(c: Cursor) -> When | None:
    """It notes in the cursor whose event it is, if that is the target's, and any "for the first time"."""
    c.notes.pop("first time", None)
    c.notes.pop("whose", None)
    in_a_tag = c.words[c.at - 1] == "[" or (
        c.words[c.at - 1] == ":" and c.words[0] == "[" and "]" not in c.words[: c.at]
    )
    if in_a_tag and (tagged := c.choose(_TAGS)):
        c.at -= 1  # what closes it is the shared grammar's to take
        return WOULD_DIE if tagged == WOULD_FALL else When(tagged)
    if not c.reach("after this attack/spell hit/miss/deal/reduce") and (found := c.choose(_LABELS)):
        return found
    if c.site in ABILITY_SITES and c.site != "scene spell" and c.reach("if it miss ,"):
        c.take("if it miss")
        return When("miss")
    if c.site == "attack" and c.take("afterwards/afterward | after attack is resolved"):
        return When("used")
    if found := _time(c):
        return found
    first = c.take("for? first time")
    period = c.choose(PERIODS) if first and c.take("each/per | in/during a/each") else None
    if first:
        c.take("that")
    opener = "when" if first else c.choose({"when | each time | once | if": "when", "right? after": "after"})
    if opener is None:
        opener = c.choose({"before": "when", "on": "when"})
    # An encounter has no allies and no enemies, nor any moment of its own: the scripts' rules read those.
    found = (_of_another(c, opener) or _own(c, opener)) if opener and c.owner != ENCOUNTER else None
    if found is None:
        return None
    if first or c.take("for first time"):
        c.take("during/in/each/per a/each/your/this?")
        c.notes["first time"] = Limit(1, period or c.choose(PERIODS) or "fight")
    c.take("during/in a conflict")
    return found


@rule
def after_its_subject(c: Cursor, tagged: bool) -> When | None:
    """The rest of an encounter's "When the Rat is hit". Its falls and thresholds are the scripts' own."""
    if c.owner != ENCOUNTER:
        return None
    found = _suffered(c, True) or _done(c, "when", by_means=False)
    return None if found is None or found.trigger in ("death", "crisis", WOULD_FALL) else found


@rule
def _time(c: Cursor) -> When | None:
    c.take("at/on/when")
    if moment := c.choose(_TIMES):
        is_numbered = c.words[c.at - 1] == "round" and c.word.isdigit()
        return None if is_numbered else When(moment)
    moment = c.choose({"start/beginning of": "turn start", "end of": "turn end"})
    each = c.take("each of?")
    who = whose(c)
    if moment is None or not c.take("turn") or (who is None and not (each and c.site == "status")):
        return None
    c.take("during/in a conflict")
    return _noting(c, who or "self", When(moment))


def _noting(c: Cursor, who: One, when: When) -> When | None:
    """Only an effect that a spell leaves on its target can wait for that target's moments."""
    if who == "target" and c.site in (*ABILITY_SITES, "passive"):
        c.notes["whose"] = who
    elif who != "self":
        return None
    return when


@rule
def _own(c: Cursor, opener: str) -> When | None:
    using = _a_means(c)
    who = None if using else one(c)
    if not using and (found := _suffered(c, who is not None)):
        return _noting(c, who or "self", found)
    found = _done(c, opener, by_means=using is not None)
    if found is None:
        return None
    return _noting(c, who or "self", found._replace(only=joined("and", using, found.only)))


@rule
def _a_means(c: Cursor) -> Condition | None:
    found = means(c)
    return found if found and c.reach("hit/miss/deal/do/score/reduce/kill/is/land/fail") else None


@rule
def _done(c: Cursor, opener: str, by_means: bool) -> When | None:
    """What a fighter does."""
    using_it = "used" if opener == "after" else "use"
    c.take("successfully")
    if c.take("score/roll/get/land/is a critical hit/success?"):
        return When("hit", joined("and", Is("critical"), with_means(c)))
    if c.take("fumble | roll/score/get a fumble"):
        return When("used", joined("and", Is("fumble"), with_means(c)))
    if by_means and c.take("is used/cast/performed"):
        return When(using_it)
    if c.reach(_FALLS):
        return None
    if moment := c.choose({"hit/hitting | land a hit": "hit", "miss/missing/fail": "miss"}):
        return When(moment, _on_whom_with_what(c))
    if c.take("deal/inflict/do/dealing"):
        kind = of_type(c)
        if kind is None and not c.take("damage"):
            return None
        c.take("to/on")
        return When("deal damage", joined("and", kind, _on_whom_with_what(c)))
    if c.take("reduce/bring/reducing"):
        whom = _whom(c)
        return When("kill", joined("and", whom, with_means(c))) if c.take(_TO_ZERO) else None
    if c.take("kill/defeat/killing/defeating"):
        return When("kill", _on_whom_with_what(c))
    if c.take("attack/attacking") and not c.reach("action"):
        return When(using_it, joined("and", Using("attack"), _on_whom_with_what(c)))
    if moment := c.choose({"start/begin it/he 's turn": "turn start", "end it/he 's turn": "turn end"}):
        return When(moment, any_guard(c) if c.reach("in crisis | while") else None)
    if c.take("guard/guarding"):
        covering = Is("covering") if c.take("and cover a ally") else None
        return When("act", joined("and", Using("guard"), covering))
    if not c.take("perform/make/use/take/cast/performing/making/using/taking/casting"):
        return None
    if action := c.choose(ACTIONS):
        c.take("action")
        return When("act", Using(action))
    using = means(c)
    return When(using_it, joined("and", using, _on_whom_with_what(c))) if using else None


def _on_whom_with_what(c: Cursor) -> Condition | None:
    whom = _whom(c)
    return joined("and", whom, with_means(c))


def _whom(c: Cursor) -> Condition | None:
    """Passes over "one or more creatures", and gives what is said of them."""
    if c.take(f"a single {_FOES} | only/exactly 1 {_FOES}"):
        return Is("sole target")
    if found := described(c):
        return Against(found)
    c.take(f"1 or more {_FOES} | a/any/another/1? {_FOES} | those | someone")
    return None


@rule
def _suffered(c: Cursor, has_subject: bool) -> When | None:
    """What is done to a fighter."""
    if c.take("would be/get | is about to be") and c.take("reduced/brought to 0 hp? | defeated/killed"):
        return WOULD_DIE
    if c.take("would die/fall | would reach/drop to? 0 hp"):
        return WOULD_DIE
    if c.take(_FALLS):
        return When("death", of_type(c) if c.take("by") else None)
    if c.take("first? enter/reach/entering/reaching crisis | fall/drop/go into/to crisis"):
        if "first" in c.words[c.at - 2 : c.at] or c.words[c.at - 3] == "first":
            c.notes["first time"] = Limit(1, "fight")
        return When("crisis")
    if c.take(
        "is in danger | is threatened by a attack , spell ,? or other danger | is about to be attacked"
    ):
        return When("targeted", with_means(c))
    is_ = "is/being/get" if has_subject else "is/being/get?"  # "when you hit with" is the other way round
    if c.take(f"suffer/take/receive/suffering/taking | {is_} dealt | {is_} hit by | is/being/get hit with"):
        struck = "hit" in c.words[c.at - 2 : c.at]
        if c.take(_ITS_WEAKNESS):
            return When("damaged", Is("its weakness"))
        if least := _least_damage(c):
            c.take("at once | from/in a/1 single? hit/source/blow")
            return When("damaged", joined("and", least, with_means(c)))
        if (kind := of_type(c)) or c.take("any? damage"):
            return When("damaged", joined("and", kind, with_means(c)))
        if struck:
            using = means(c)
            return When("attacked", joined("and", Is("hit"), using)) if using else None
        found = listed(c, status)
        if found and (found.either or len(found.words) == 1):
            return When("afflicted", joined("or", *map(DamageIs, found.words)))
        return When("afflicted") if not found and c.take("a/any status") else None
    if has_subject and c.take("become | is inflicted/afflicted with/by"):
        found = listed(c, status)
        one_will_do = found and (found.either or len(found.words) == 1)
        return When("afflicted", joined("or", *map(DamageIs, found.words))) if found and one_will_do else None
    passive = c.take("is/being/get/getting")
    if c.take("damaged"):
        return When("damaged", with_means(c))
    start = c.at
    outcome = c.choose(_OUTCOMES)
    if c.at == start or (has_subject and not passive) or (not passive and c.site in ABILITY_SITES):
        return None
    return When("attacked", joined("and", outcome, with_means(c)))


@rule
def _least_damage(c: Cursor) -> Condition | None:
    at_least, size = c.take("at least"), c.number()
    if size is None or not (c.take("or more | +") or at_least) or not c.take("damage"):
        return None
    return Compare(Count("damage"), ">=", size)


@rule
def _an_ally(c: Cursor) -> bool | None:
    if c.take("1 of | any of"):
        return (whose(c) == "self" and c.take("allies")) or None
    if not c.take(f"{_ANYONE}") or not c.take("other? ally/allies"):
        return None
    c.take(IN_SIGHT)
    return True


@rule
def _of_another(c: Cursor, opener: str) -> When | None:
    """What an ally suffers, or what an enemy does."""
    if c.reach("another fighter is in/threatened"):
        c.at += 2
        found = _suffered(c, True)
        return found._replace(trigger="ally targeted") if found and found.trigger == "targeted" else None
    if _an_ally(c):
        found = _suffered(c, True)
        return found._replace(trigger=f"ally {found.trigger}") if found and found != WOULD_DIE else None
    if using := _an_attack(c):
        start, outcome = c.at, c.choose(_DOES)
        whom = _self_or_ally(c) if c.at > start else None
        return None if whom is None else When(f"{whom}attacked", joined("and", outcome, using))
    if not (c.take(_ANYONE) and (kind := c.word) and c.take(f"other? {_FOES}")):
        return None
    c.take(IN_SIGHT)
    start, outcome = c.at, c.choose(_DOES)
    if c.at > start and (whom := _self_or_ally(c)) is not None:
        attack = Using("attack") if c.words[start] == "attack" else None
        return When(f"{whom}attacked", joined("and", outcome, with_means(c) or attack))
    c.at = start
    if c.take("damage | deal damage to") and (whom := _self_or_ally(c)) is not None:
        return When(f"{whom}damaged", joined("and", with_means(c) or Is("someone's doing")))
    c.at = start
    if kind not in ("enemy", "enemies", "pc", "player"):
        return None
    found = _suffered(c, True) or _done(c, "after", by_means=False)
    if found and found.trigger in ("death", "crisis", "used"):
        return found._replace(trigger=f"enemy {found.trigger}")
    return None


@rule
def _an_attack(c: Cursor) -> Condition | None:
    found = means(c) if c.reach("a/any") else None
    return None if found == THIS else found


@rule
def _self_or_ally(c: Cursor) -> str | None:
    """The start of a trigger's name."""
    if _an_ally(c):
        return "ally "
    if c.site == "scene spell" and c.take("target"):
        c.notes["whose"], c.notes["attacker named"] = "target", True
        return ""
    return "" if c.take("it/he") or one(c) == "self" else None
