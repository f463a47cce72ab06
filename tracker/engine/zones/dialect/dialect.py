"""Zones' dialect: its vocabulary, its sites and triggers, and what can be run where."""

from collections.abc import Mapping
from typing import ClassVar

from tracker.engine.effects.dialect import Dialect
from tracker.engine.effects.grammar.common import COMMON
from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.scope import MISSING
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.tokens import Token
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.reading import Reading
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Condition,
    Count,
    Grant,
    Is,
    Lose,
    Modify,
    Node,
    Operation,
    Operations,
    Recover,
    Site,
    Target,
    Trigger,
    walk,
)
from tracker.engine.effects.vocabulary import Vocabulary
from tracker.engine.zones.content.terms import PARTS, STATUSES
from tracker.engine.zones.dialect import words
from tracker.engine.zones.dialect.grammar import (
    battlefield,
    conditions,
    counts,
    people,
    prose,
    resisting,
    triggers,
)
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES, incoming
from tracker.engine.zones.dialect.grammar.placing import HOW_LONG, stands
from tracker.engine.zones.dialect.readback import ZonesWriter
from tracker.engine.zones.dialect.syntax import (
    ALL,
    ANY_ONE,
    CHOSEN,
    INCOMING,
    OUTGOING,
    Against,
    Contest,
    Costs,
    Damage,
    Options,
    Pick,
    Plain,
    Using,
    UsingNamed,
)
from tracker.engine.zones.dialect.words import TAGS

WORDS = Vocabulary(
    spellings=words.SPELLINGS,
    names={"attack": "attacks", "spell": "spells", "hazard": "hazards", "clock": "clocks"},
    fighter_rules=(people.person,),
    measures=words.MEASURES,
    maxima={"mp": "max mp"},
    exact_measures=("mp",),
    count_rules=(counts.loss, counts.die_size, counts.statuses_on, counts.allies_present),
    amount_rules=(counts.by_level, counts.bare_count),
    facts=conditions.FACTS,
    condition_rules=(battlefield.clock_is_full, resisting.outcome, conditions.clause),
    verb_rules=(battlefield.verb_phrase,),
    predicate_rules=(conditions.predicate,),
    guard_rules=(conditions.bare_guard,),
    trigger_rules=(triggers.trigger,),
    event_rules=(triggers.after_its_subject,),
    periods={f"per/a/each {pattern}": period for pattern, period in words.PERIODS.items()},
)

_IN_USE = frozenset({STANDING, "use", "hitting", "hit", "miss", "deal damage", "used", "opportunity", "kill"})
_OF_A_FIGHTER = frozenset(TAGS) - {"opportunity"}
_WITH_A_CHECK = _IN_USE - {"use"} | {"action", "attacked", "being hit", "damaged", "ally attacked"}
_NO_TARGET = ("battle start", "round start", "round end", "turn start", "turn end")
_OF_THE_ACTION = ("hit", "missed", "critical", "fumble", "even", "odd", "doubles")


class ZonesDialect(Dialect):
    vocabulary = COMMON | WORDS
    writer = ZonesWriter
    triggers: ClassVar[Mapping[Site, frozenset[Trigger]]] = {
        **dict.fromkeys(ABILITY_SITES, _IN_USE),
        "hazard": frozenset({"hit"}),
        "passive": _OF_A_FIGHTER,
        **dict.fromkeys(("gear", "status"), _OF_A_FIGHTER - {"action"}),
    }
    built_in: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "statuses": {name: name for name in (*STATUSES, ALL, ANY_ONE, CHOSEN)}
        | {part: f"Sealed: {part}" for part in PARTS}
    }
    needs: ClassVar[Mapping[object, str]] = {
        **Dialect.needs,
        **dict.fromkeys(("hr", "total", *_OF_THE_ACTION), "check"),
        **dict.fromkeys(("mp lost", "hits", "its weakness"), "damage"),
    }
    missing: ClassVar[Mapping[str, str]] = {**MISSING, "check": "No check has been made at that moment."}

    def normalize(self, tokens: list[Token]) -> list[Token]:
        return words.normalize(tokens)

    def statements(self, c: Cursor) -> list[Statement] | None:
        found = prose.effects(c)
        if found is None:
            return None
        said = [Statement() for _ in found]
        for statement, effect in zip(said, found, strict=True):
            statement.whens, statement.limit = [When(effect.trigger)], effect.limit
            statement.operations = effect.operations
        return said

    def stands(self, operations: Operations) -> bool:
        return stands(operations)

    def scope(self, trigger: Trigger, site: Site) -> set[str]:
        seen = {"each"}
        if trigger == STANDING:
            return seen
        if trigger.startswith(("ally ", "enemy ")) or not (incoming(trigger) or trigger in _NO_TARGET):
            seen.add("target")
        if trigger.removeprefix("ally ") not in ("use", "hitting", "targeted", "being hit", *_NO_TARGET):
            seen.add("damage")
        return seen | {"check"} if trigger in _WITH_A_CHECK else seen

    def stat_scope(self, change: Modify, site: Site) -> set[str]:
        """The dice have fallen by the time that damage is worked out."""
        seen = {"check"} if change.stat.startswith(("dealt", "taken", "type", "ignores")) else set()
        return seen | {"target"} if change.stat in OUTGOING else seen

    def check(
        self, operation: Operation, trigger: Trigger, site: Site, seen: set[str], tests: tuple[Condition, ...]
    ) -> None:
        own = operation.to if isinstance(operation, Grant) else operation
        nodes = walk((own, tests))
        whom = {
            node.who if isinstance(node, Target) else vars(node).get("of")
            for node in nodes
            if isinstance(node, Node)
        }
        attacked = operation.stat in INCOMING if isinstance(operation, Modify) else incoming(trigger)
        if trigger == "hit" and not {Is("missed"), Is("fumble")}.isdisjoint(tests):
            raise Unsound('That comes only with a hit. Begin a sentence with "On a miss" or "On a fumble".')
        if "attacker" in whom and not attacked:
            raise Unsound('Nobody is attacking at that moment. Use "When you are hit".')
        if (
            site == "hazard"
            and (operation.to == SELF or whom & {"self", "attacker"})
            and not _is_plain(operation)
        ):
            raise Unsound('A hazard acts on "the target": whoever is in its zones.')
        if any(isinstance(node, Target) and node.pick == "any" for node in nodes) and not isinstance(
            operation, Pick
        ):
            raise Unsound('Begin with "Choose any number of creatures".')
        if isinstance(operation, Modify):
            _check_change(operation, trigger, site, tests)
        elif isinstance(operation, Pick | Costs | Contest):
            _check_declaration(operation, trigger, site, tests)
            seen.add("target")
        elif isinstance(operation, Plain):
            needed = {"survive": "would die", "protect": "ally targeted"}.get(operation.what, trigger)
            if not trigger.endswith(needed):
                raise Unsound(f'That is done at "[{TAGS[needed]}]".')
        elif isinstance(operation, Lose | Recover) and operation.bar not in words.BARS.values():
            raise Unsound("Only HP, MP, IP and Fabula Points can be lost or recovered.")
        elif isinstance(operation, Recover) and operation.to == TARGET and Count("hr") in walk(operation):
            raise Unsound("A spell that heals makes no check, so it has no High Roll.")
        elif site == "attack" and _is_another_blow(operation, tests):
            raise Unsound('That may replace its damage, or come on top. Say "deals 5 extra damage".')
        elif isinstance(operation, Options):
            for inner in sum(operation.options, ()):
                self.check(inner, trigger, site, seen, tests)

    def reminder_moment(self, trigger: Trigger, site: Site) -> Trigger:
        if site in ABILITY_SITES:
            return "hit" if site == "hazard" else "used"
        return "reminder" if trigger in (STANDING, "action") else trigger


def _is_plain(operation: Operation) -> bool:
    return "to" not in vars(operation) and not isinstance(operation, Options | Pick)


def _is_another_blow(operation: Operation, tests: tuple[Condition, ...]) -> bool:
    """Damage from the High Roll that cannot stand for the attack's own keys."""
    rolled = isinstance(operation, Damage) and operation.to == TARGET and Count("hr") in walk(operation)
    return rolled and (bool(tests) or vars(operation)["type"] == CHOSEN)


def _check_change(change: Modify, trigger: Trigger, site: Site, tests: tuple[Condition, ...]) -> None:
    if trigger != STANDING:
        raise Unsound(HOW_LONG)
    if change.to.where or change.to.who in ("target", "attacker", "giver"):
        raise Unsound(HOW_LONG)
    nodes = walk(tests)
    in_a_sum = any(isinstance(node, Using | UsingNamed | Against) for node in nodes)
    if in_a_sum and change.stat not in OUTGOING | INCOMING:
        raise Unsound("That holds all the time, and not for one kind of attack.")
    if change.stat == "maximum":
        counts = {node.what for node in walk(change.amount) if isinstance(node, Count)}
        if tests or change.to != SELF or site not in ("passive", "gear") or counts - {"sl", "level"}:
            raise Unsound("A maximum is raised for good, by a passive or by gear.")
    if change.stat in ("multi", "more targets") and any(_is_of_the_target(node) for node in nodes):
        raise Unsound("Multi is settled before there is a target.")


def _is_of_the_target(node: object) -> bool:
    return isinstance(node, Against) or (isinstance(node, Count | Is) and node.of == "target")


def _check_declaration(
    operation: Operation, trigger: Trigger, site: Site, tests: tuple[Condition, ...]
) -> None:
    """What an action costs, rolls and aims at is known before it is taken."""
    at_once = not tests and (trigger == "action" or (trigger == "hit" and site in ABILITY_SITES))
    if isinstance(operation, Pick):
        if operation.among.pick == "any" and not (at_once and site != "attack"):
            raise Unsound("Only a spell or an action can be aimed at any number of creatures.")
    elif not at_once or (isinstance(operation, Contest) and site not in ("action", "passive")):
        raise Unsound("That is said of a whole action.")


def has_one_moment(reminder: Reading) -> bool:
    """Whether a passive's reminder is one sentence that opens with its trigger, and so is shown only then."""
    c = Cursor(reminder.text.lstrip("! "), reminder.lexicon, reminder.site, reminder.owner)
    moments = [ZONES_DIALECT.reminder_moment(trigger, "passive") for trigger in reminder.reminds]
    return (
        "reminder" not in moments and c.word in ("[", "when", "after", "at", "on") and "." not in c.words[:-2]
    )


ZONES_DIALECT = ZonesDialect()
