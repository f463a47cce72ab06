"""How percent's sentences are read.

An ability's site is "attack" if it has a `percent`, and otherwise "ability".
"""

from typing import ClassVar

from tracker.engine.effects.dialect import Dialect
from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.objects import Thing
from tracker.engine.effects.grammar.statement import Statement
from tracker.engine.effects.grammar.tokens import Token
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.grammar.verbs import Subject, Verb
from tracker.engine.effects.scripts.syntax import FALL, WOULD_FALL
from tracker.engine.effects.syntax import (
    SELF,
    STANDING,
    TARGET,
    Condition,
    Count,
    Grant,
    Lasts,
    Limit,
    Modify,
    Operation,
    Operations,
    Restack,
    Site,
    Spend,
    Trigger,
    leaves,
    walk,
)
from tracker.engine.percent import moments
from tracker.engine.percent.content.fields import NORMAL, NORMAL_DEFENSES
from tracker.engine.percent.dialect import defaults, doubts, fitting
from tracker.engine.percent.dialect.grammar import conditions
from tracker.engine.percent.dialect.grammar.subjects import ABILITY_SITES
from tracker.engine.percent.dialect.grammar.words import VOCABULARY
from tracker.engine.percent.dialect.readback import PercentWriter
from tracker.engine.percent.dialect.syntax import (
    ABILITY_STATS,
    ATTACK_STATS,
    DAMAGE_STATS,
    DEFENDING_STATS,
    GUARDING_STATS,
    HELPED,
    SOLITARY_STATS,
    Change,
    Concerns,
    Revive,
    Using,
    stands,
)

_ON_AN_ABILITY = frozenset({STANDING, *moments.ACTING})
_ANYWHERE = frozenset({STANDING, *moments.ACTING, *moments.DEFENDING, *moments.OTHERS}) - {"reach"}
_ROLLED = ("hitting", "hit", "miss", "being hit", "when hit", "dodge", "attacked", "ally hit")
_HAS = {
    "target": (*moments.ACTING, *moments.DEFENDING, "damaged", "ally hit", "death", "afflicted"),
    "action": (*moments.ACTING, *moments.DEFENDING, "damaged", "ally hit"),
    "damage": ("hit", "kill", "when hit", "attacked", "damaged", "ally hit"),
    "roll": _ROLLED,
    "landing": ("resist", "afflicted"),
}
_OF_AN_ABILITY = ATTACK_STATS | ABILITY_STATS | {"cost", "cost times", "heals", "heals times", "dc"}


class PercentDialect(Dialect):
    vocabulary = VOCABULARY
    writer = PercentWriter
    triggers: ClassVar = {
        **dict.fromkeys(("passive", "status", "weapon", "armor"), _ANYWHERE),
        **dict.fromkeys(ABILITY_SITES, _ON_AN_ABILITY),
    }
    usable_sites = ABILITY_SITES
    built_in: ClassVar = {"elements": {id: id.title() for id in (NORMAL, *NORMAL_DEFENSES)}}
    needs: ClassVar = {
        **Dialect.needs,
        "natural": "roll",
        "margin": "roll",
        Using: "action",
        Concerns: "landing",
    }
    missing: ClassVar = {
        **Dialect.missing,
        "status": '"This status" means something only in a status\'s own sentences.',
        "roll": "No attack has been rolled at that moment.",
        "action": "No attack is being made at that moment.",
        "landing": "No status is concerned at that moment.",
    }
    usual_tags: ClassVar = {
        **dict.fromkeys(ABILITY_SITES, ("[On Hit] ", "[On Use] ")),
        **dict.fromkeys(("passive", "status", "armor"), ("[Turn Start] ", "[When Hit] ", "[On Hit] ")),
        "weapon": ("[On Hit] ",),
    }

    def normalize(self, tokens: list[Token]) -> list[Token]:
        """In "no damage, but the target is Poisoned", "but" only joins."""
        following = [*(token.word for token in tokens[1:]), ""]
        return [
            token._replace(word="and")
            if token.word == "but" and after not in ("only", "if", "not")
            else token
            for token, after in zip(tokens, following, strict=False)
        ]

    def statements(self, c: Cursor) -> list[Statement] | None:
        said = super().statements(c)
        if not said:
            # Where nothing is used, a text with no word of the game is still a rule of some kind.
            return said if c.site in ABILITY_SITES else None
        placed = defaults.placed(c, said)
        for statement in placed or ():
            doubts.check_moment(c, statement)
        return placed

    def adjective(self, c: Cursor) -> Condition | None:
        return conditions.predicate(c, "each")

    def give(self, c: Cursor, verb: Verb, subject: Subject, thing: Thing) -> Operations | None:
        """Damage and statuses have rules of their own."""
        if thing.noun not in ("hp", "mp") or thing.lasts not in ((), ("next round",)):
            return None
        return super().give(c, verb, subject, thing)

    def stands(self, operations: Operations) -> bool:
        return stands(operations)

    def unsaid_trigger(self, operations: Operations, limit: Limit | None, site: Site) -> Trigger:
        if site in ABILITY_SITES and all(isinstance(leaf, Grant) for leaf in leaves(operations)):
            return fitting.moment_of_grants(operations)
        raise Unsound("Say when this happens, with a trigger such as [Turn Start] or [On Hit].")

    def trigger_meant(self, trigger: Trigger, operations: Operations) -> Trigger:
        return defaults.trigger_meant(trigger, operations)

    def granted_for(self, when: When, tags: list[When]) -> Lasts:
        if tags and tags[0].trigger == "battle start":
            return "fight"
        raise Unsound('Say how long the second trigger lasts, such as "until your next turn".')

    def fit(self, operation: Operation, trigger: Trigger, site: Site) -> Operations:
        return fitting.fit(operation, trigger, site)

    def scope(self, trigger: Trigger, site: Site) -> set[str]:
        return {what for what, triggers in _HAS.items() if trigger in triggers}

    def stat_scope(self, change: Modify, site: Site) -> set[str]:
        if change.stat in ("cost", "cost times"):
            return {"action"}
        if change.stat in SOLITARY_STATS | ABILITY_STATS:
            return set()
        return {"target"} if change.stat in ("resist roll", "dc") else {"target", "action"}

    def check(
        self, operation: Operation, trigger: Trigger, site: Site, seen: set[str], tests: tuple[Condition, ...]
    ) -> None:
        if isinstance(operation, Restack) or any(
            isinstance(node, Spend) and node.status is not None for node in walk(tests)
        ):
            raise Unsound("Statuses do not stack here.")
        if Count("stacks") in walk((operation, tests)):
            raise Unsound("Statuses do not stack here, so there is no X.")
        if operation.to == HELPED and (site not in ABILITY_SITES or trigger == STANDING):
            raise Unsound('Say for how long, such as "for 2 turns".')
        if isinstance(operation, Revive) and trigger not in (
            ("death", FALL, WOULD_FALL) if operation.to == SELF else ("use", "reach")
        ):
            raise Unsound("Nobody has fallen then. Use [On Death], or write it on an ability.")
        brief = isinstance(operation, Grant | Change) and operation.lasts in ("action", "blow")
        if brief and trigger not in ("use", "attack", "targeted", "hitting", "being hit"):
            raise Unsound('That attack is over by then. Say "on your next attack".')
        if trigger == STANDING and not isinstance(operation, Change):
            raise Unsound("Say when this happens, with a trigger such as [Turn Start] or [On Hit].")
        if isinstance(operation, Change) and operation.stat in ("max hp", "max mp"):
            plain = trigger == STANDING and operation.to == SELF and isinstance(operation.amount, int)
            if tests or not plain or site not in ("passive", "armor"):
                raise Unsound("A maximum changes only by a plain number, on a passive or on armor.")
        if isinstance(operation, Change):
            _check_change(operation, trigger, site)

    def reminder_moment(self, trigger: Trigger, site: Site) -> Trigger:
        if trigger == STANDING:
            return "use" if site in ABILITY_SITES else "reminder"
        return trigger


def _check_change(change: Change, trigger: Trigger, site: Site) -> None:
    stat, on_an_ability = change.stat, site in ABILITY_SITES
    if stat in ABILITY_STATS | {"base"} and not on_an_ability:
        raise Unsound("Write that on an ability.")
    if stat in ABILITY_STATS and trigger != STANDING:
        raise Unsound("That holds for the whole ability, so it takes no trigger.")
    if stat == "must target" and (not change.lasts or change.to == SELF):
        raise Unsound('Say who must, and for how long: "The target must attack you for 2 turns".')
    rolled = trigger in ("hitting", "being hit") and change.lasts in ("action", "blow")
    if rolled and stat not in DAMAGE_STATS | GUARDING_STATS:
        raise Unsound("The attack has been rolled by then.")
    of_its_use = {SELF: _OF_AN_ABILITY, TARGET: DEFENDING_STATS}.get(change.to, ())
    if trigger == STANDING and on_an_ability and stat not in of_its_use:
        raise Unsound('Say for how long, such as "for 2 turns".')


PERCENT = PercentDialect()
