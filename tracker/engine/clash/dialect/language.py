"""How clash's sentences are read. Pages and forms carry passives."""

from dataclasses import replace
from typing import ClassVar

from tracker.engine.clash.dialect.card_syntax import Discard, Involves, UsesKind
from tracker.engine.clash.dialect.grammar import (
    defaults,
    doubts,
    marks,
    others,
    scope,
    statement_doubts,
    statements,
)
from tracker.engine.clash.dialect.grammar.giving import give_in_clash
from tracker.engine.clash.dialect.grammar.paraphrases import paraphrased, with_its_time_first
from tracker.engine.clash.dialect.grammar.rules import CLASH_RULES
from tracker.engine.clash.dialect.grammar.words import CLASH_WORDS
from tracker.engine.clash.dialect.moments import ATTACKED, ITS_OPPONENT, OF_OTHERS, SUBJECT, WITH_A_STATUS
from tracker.engine.clash.dialect.readback import ClashWriter
from tracker.engine.clash.dialect.syntax import (
    CARD_TALLIES,
    ON_A_CARD,
    PLACES,
    WITH_A_DIE,
    DieIs,
    ModifyDice,
    Resize,
    StatusIs,
    WhichDice,
)
from tracker.engine.clash.dialect.traits import NoStacking, WhileHeld
from tracker.engine.effects.dialect import Dialect
from tracker.engine.effects.grammar.common import COMMON
from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.defaults import fitted_effects
from tracker.engine.effects.grammar.objects import Thing
from tracker.engine.effects.grammar.scope import check
from tracker.engine.effects.grammar.statement import Part, Statement
from tracker.engine.effects.grammar.tokens import Token
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.grammar.verbs import Subject, Verb
from tracker.engine.effects.syntax import (
    STANDING,
    Compare,
    Condition,
    Count,
    Effect,
    If,
    Lasts,
    Limit,
    Modify,
    Operation,
    Operations,
    Site,
    Trigger,
    leaves,
    walk,
)

_VOCABULARY = COMMON | CLASH_WORDS | CLASH_RULES
_ANY_TRIGGER = frozenset(
    {
        STANDING,
        *_VOCABULARY.events.values(),
        *WITH_A_STATUS,
        *ATTACKED,
        *OF_OTHERS,
        "healed",
        "draw",
        "exhaust",
    }
)


class ClashDialect(Dialect):
    vocabulary = _VOCABULARY
    triggers: ClassVar = {
        "card": ON_A_CARD | {STANDING, "discard", "draw", "exhaust"},
        "passive": _ANY_TRIGGER,
        "status": _ANY_TRIGGER,
        "die": ON_A_CARD | {STANDING},
    }
    writer = ClashWriter
    usable_sites = ("card",)
    own_statuses = ("charge",)
    damaged_by_name = ("stagger",)
    needs: ClassVar = {
        **Dialect.needs,
        **dict.fromkeys(("roll", "natural roll", "max roll", "min roll"), "roll"),
        "one-sided": "card",
        **dict.fromkeys(("cost", "card dice", "ranged", "melee", "mass"), "card"),
        **{f"{name} with the card": "card" for name in CARD_TALLIES},
        **dict.fromkeys(("card attack dice", "card defensive dice"), "card"),
        **dict.fromkeys(("weak", *PLACES), "die"),
        Involves: "card",
        "counter": "die",
        "discarded": "discarded",
        DieIs: "die",
        UsesKind: "card",
        StatusIs: "a status",
        "by a card": "a status",
        SUBJECT: SUBJECT,
        ITS_OPPONENT: ITS_OPPONENT,
    }
    missing: ClassVar = {
        **Dialect.missing,
        "card": scope.NO_CARD,
        "die": scope.NO_DIE,
        "roll": "Nothing has been rolled at that moment.",
        "a status": "No status is gained, inflicted or spent at that moment.",
        SUBJECT: "That moment is nobody else's. Say who.",
        ITS_OPPONENT: "That moment has no such opponent. Say who.",
        "discarded": "Nothing is discarded earlier in this sentence.",
    }
    usual_tags: ClassVar = {
        "die": ("[On Hit] ", "[On Clash Win] "),
        "card": ("[On Use] ", "[On Hit] "),
        "passive": ("[Round Start] ", "[On Hit] "),
        "status": ("[Round End] ", "[When Hit] "),
    }
    asked_as: ClassVar = {
        "min": "limits",
        "max": "limits",
        "min at max": "limits",
        "max at min": "limits",
        "fixed roll": "limits",
        "ignores power": "power",
        "dealt percent": "dealt",
        "taken percent": "taken",
        "suffered percent": "suffered",
        "recovery percent": "recovery",
    }

    def normalize(self, tokens: list[Token]) -> list[Token]:
        return with_its_time_first(paraphrased(tokens))

    def statements(self, c: Cursor) -> list[Statement] | None:
        found = super().statements(c)
        for said in found or ():
            statements.name_the_attacker(said)
            others.check_whose(said)
            statement_doubts.check_state(said)
            statement_doubts.check_who_is_staggered(said)
            statement_doubts.check_constant(said)
            statements.as_those_dice_hit(said, c.site)
            statements.for_their_turn(said, c.notes.get("dice by place", []), c.site)
            statements.once_the_card_is_done(said, lambda later: fitted_effects(self, [later], "passive"))
        if found:
            statement_doubts.check_already(c, found)
            statement_doubts.check_others(c, found)
            statements.what_was_spent(found)
            statements.one_trigger(found, c.site)
        if found and c.site == "passive":
            statements.as_it_is_picked(found[0], c.words)
            others.round_by_round(found, self.stands)
            found = [part for said in found for part in statements.apart(said)]
        return found

    def adjective(self, c: Cursor) -> Condition | None:
        return super().adjective(c) or marks.is_marked(c, "each")

    def give(self, c: Cursor, verb: Verb, subject: Subject, thing: Thing) -> Operations | None:
        return give_in_clash(c, verb, subject, thing)

    def check_part(self, c: Cursor, said: Statement, part: Part) -> None:
        doubts.check_part(c, said, part)

    def can_pay(self, price: Operation) -> Condition | None:
        if isinstance(price, Discard) and isinstance(price.amount, int) and price.card is None:
            return Compare(Count("hand"), ">=", price.amount)
        return super().can_pay(price)

    def stands(self, operations: Operations) -> bool:
        return defaults.stands(operations)

    def unsaid_trigger(self, operations: Operations, limit: Limit | None, site: Site) -> Trigger:
        counted = {node.what for node in walk(operations) if isinstance(node, Count)}
        if defaults.changes_types(operations):
            return "roll"
        if site == "card":
            return "use"
        if site == "die" and defaults.hangs_on_the_roll(operations):
            return "roll"
        if site == "passive" and (trigger := defaults.implied_trigger(operations, counted)):
            return trigger
        if all(defaults.changes_a_roll(leaf, limit) for leaf in leaves(operations)):
            return "use" if site != "die" and defaults.goes_by_position(operations) else "roll"
        if site == "passive" and limit and all(map(defaults.is_bonus_damage, leaves(operations))):
            return "hit"
        example = "[On Hit]" if site == "die" else "[Round Start] or [On Hit]"
        raise Unsound(f"Say when this happens, with a trigger such as {example}.")

    def carries_on(self, before: list[When], operations: Operations, site: Site) -> bool:
        if self.stands(operations) or all(defaults.changes_a_roll(leaf, None) for leaf in leaves(operations)):
            return False
        drains = Count("damage") in walk(operations) and before[0].trigger.startswith("round")
        if site == "passive" and drains:
            return False
        resizes = site == "passive" and any(isinstance(leaf, Resize) for leaf in leaves(operations))
        if resizes and before[0].trigger != "battle start":
            raise Unsound("The second sentence could happen once, or each time. Give it a trigger.")
        if site == "card" and before[0].trigger != "use":
            raise Unsound(
                "The second sentence could have the first one's trigger, or be On Use. Give it one."
            )
        return True

    def narrowed(self, effects: tuple[Effect, ...], scope: WhichDice | None) -> tuple[Effect, ...] | None:
        if scope is None:
            return effects
        if scope.which not in ("card", "all") or scope.first is not None:
            return None
        if any(effect.trigger not in WITH_A_DIE - {"when hit"} for effect in effects):
            return None
        for only in filter(None, (scope.only, DieIs(scope.kinds) if scope.kinds else None)):
            effects = tuple(replace(one, operations=(If(only, one.operations),)) for one in effects)
        return effects

    def trigger_meant(self, trigger: Trigger, operations: Operations) -> Trigger:
        tallied = (node.what for node in walk(operations) if isinstance(node, Count))
        if trigger == "use" and any(what.endswith("with the card") for what in tallied):
            return "after use"
        if trigger == "use" and defaults.changes_types(operations):
            return "roll"
        if trigger == "use" and defaults.goes_by_the_roll(operations):
            return "roll"
        if trigger == "hit" and defaults.multiplies_the_hit(operations):
            return STANDING if self.stands(operations) else "roll"
        return STANDING if defaults.too_late(trigger, operations) else trigger

    def comes_later(self, trigger: Trigger, site: Site) -> bool:
        return trigger == "round end" and site in ("die", "card")

    def granted_for(self, when: When, tags: list[When]) -> Lasts:
        openings = [When("round start") if tag.trigger == "combat start" else tag for tag in tags]
        return super().granted_for(when, openings)

    def fit(self, operation: Operation, trigger: Trigger, site: Site) -> Operations:
        return defaults.fit(operation, trigger, site)

    def scope(self, trigger: Trigger, site: Site) -> set[str]:
        return scope.scope_at(trigger, site)

    def stat_scope(self, change: Modify, site: Site) -> set[str]:
        return scope.scope_of_stat(change, site) if isinstance(change, ModifyDice) else set()

    def check(
        self, operation: Operation, trigger: Trigger, site: Site, seen: set[str], tests: tuple[Condition, ...]
    ) -> None:
        if isinstance(operation, WhileHeld):
            check(self, operation.grant.effect, "passive")
        scope.check_operation(operation, trigger, site, seen, tests)

    def check_together(self, effects: tuple[Effect, ...]) -> None:
        if NoStacking() in walk(effects) and any(effect.trigger != STANDING for effect in effects):
            raise Unsound("Only what a passive does all the time can be kept from stacking.")
        statement_doubts.check_one_count(effects)

    def reminder_moment(self, trigger: Trigger, site: Site) -> Trigger:
        """One that concerns a roll is shown before it, at "die up", when there is still time to apply it."""
        if trigger == STANDING:
            return {"die": "die up", "card": "use"}.get(site, "reminder")
        return "die up" if trigger == "roll" else trigger


CLASH = ClashDialect()
