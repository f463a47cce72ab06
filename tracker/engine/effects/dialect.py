"""What a system says about its sentences. It runs nothing, so that content can use it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from tracker.engine.effects.grammar.common import COMMON
from tracker.engine.effects.grammar.conditions import adjective, group_filter
from tracker.engine.effects.grammar.cursor import END, Cursor, Unsound
from tracker.engine.effects.grammar.defaults import fitted_effects
from tracker.engine.effects.grammar.objects import Thing
from tracker.engine.effects.grammar.scope import MISSING
from tracker.engine.effects.grammar.sentences import statements
from tracker.engine.effects.grammar.statement import Part, Statement
from tracker.engine.effects.grammar.tokens import Token
from tracker.engine.effects.grammar.triggers import When
from tracker.engine.effects.grammar.verbs import Subject, Verb, give
from tracker.engine.effects.readback import Writer
from tracker.engine.effects.syntax import (
    STANDING,
    Between,
    ByChance,
    Compare,
    Condition,
    Count,
    Effect,
    Lasts,
    Limit,
    Lose,
    May,
    Modify,
    Operation,
    Operations,
    Site,
    Spend,
    Trigger,
    UsableIf,
    leaves,
    walk,
)
from tracker.engine.effects.vocabulary import Vocabulary


class Dialect:
    """A system subclasses this, and makes one. Each method has a default that suits most sentences."""

    vocabulary: Vocabulary = COMMON
    #: For each site, the triggers that come there. It must have "passive", where granted effects live.
    triggers: ClassVar[Mapping[Site, frozenset[Trigger]]] = {}
    #: Where "usable only if" may stand.
    usable_sites: tuple[Site, ...] = ()
    #: Names that need no entry in the content, by table and id.
    built_in: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    #: How "an ally" is picked. With None, the sentence has to say.
    unsaid_pick: str | None = "chosen"
    #: The statuses that a fighter stores up for itself, which are the user's if nothing says whose.
    own_statuses: tuple[str, ...] = ()
    #: The bars for which "deal 2 Stagger" means damage.
    damaged_by_name: tuple[str, ...] = ()
    #: What must be in scope for a measure, a fact or a kind of node, and what a GM is told if it is not.
    needs: ClassVar[Mapping[object, str]] = {"damage": "damage", "spent": "spent", "that much": "that much"}
    missing: ClassVar[Mapping[str, str]] = MISSING
    #: Tags to suggest for a sentence that has none.
    usual_tags: ClassVar[Mapping[Site, tuple[str, ...]]] = {}
    #: Stats that the rules ask for together, under another's name.
    asked_as: ClassVar[Mapping[str, str]] = {}

    writer: ClassVar[type[Writer]] = Writer

    # Meaning.

    def normalize(self, tokens: list[Token]) -> list[Token]:
        """A chance to leave out marks, or to make one word of several, before any rule reads them."""
        return tokens

    def statements(self, c: Cursor) -> list[Statement] | None:
        """The whole text, or None."""
        return statements(c)

    def adjective(self, c: Cursor) -> Condition | None:
        """As in "all Staggered enemies"."""
        return adjective(c)

    def filter(self, c: Cursor) -> Condition | None:
        """As in "all enemies with Burn"."""
        return group_filter(c)

    def quoted(self, c: Cursor) -> tuple[Effect, ...] | None:
        """The effects between a quotation mark and the first like it that ends a whole text."""
        start, mark = c.at, c.word
        for end in (at for at in range(start + 1, len(c.words)) if c.words[at] == mark):
            c.at = start + 1
            if effects := self.passive_up_to(c, end):
                c.at += 1
                return effects
        return None

    def passive_up_to(self, c: Cursor, end: int) -> tuple[Effect, ...] | None:
        """The words before that one, read as a passive of their own."""
        outer = c.words[end], c.mentioned, c.clause_depth
        c.words[end], c.mentioned, c.clause_depth = END, None, c.depth
        said = self.statements(c)
        c.words[end], c.mentioned, c.clause_depth = outer
        return fitted_effects(self, said, "passive") if said and c.at == end else None

    def narrowed(self, effects: tuple[Effect, ...], scope: Any) -> tuple[Effect, ...] | None:
        """Quoted effects, as they are for a subject with that scope."""
        return None if scope else effects

    def give(self, c: Cursor, verb: Verb, subject: Subject, thing: Thing) -> Operations | None:
        """What a verb does with one thing. The default knows statuses, resources, plain damage and stats."""
        if subject.scope or thing.scope or thing.kinds:
            return None
        return give(c, verb, subject.who, thing)

    def check_part(self, c: Cursor, said: Statement, part: Part) -> None:
        """Raises Unsound if what one verb does could be meant in two ways where it stands."""

    def can_pay(self, price: Operation) -> Condition | None:
        """What must hold for "Lose 3 HP to ...", or None if that operation is no price."""
        if not isinstance(price, Lose) or not isinstance(price.amount, int):
            return None
        vital = price.bar in self.vocabulary.vitals.values()
        return Compare(Count(price.bar), ">" if vital else ">=", price.amount)

    # What goes without saying. Each may raise Unsound.

    def stands(self, operations: Operations) -> bool:
        """Whether these only describe stats, so that reading them changes nothing."""
        if any(isinstance(node, Spend | ByChance | Between | May) for node in walk(operations)):
            return False
        return all(
            isinstance(leaf, UsableIf) or (isinstance(leaf, Modify) and leaf.lasts is None)
            for leaf in leaves(operations)
        )

    def unsaid_trigger(self, operations: Operations, limit: Limit | None, site: Site) -> Trigger:
        raise Unsound("Say when this happens, with a trigger such as [Round Start] or [On Hit].")

    def carries_on(self, before: list[When], operations: Operations, site: Site) -> bool:
        """Whether a sentence with no trigger has that of the sentence before its full stop."""
        return not self.stands(operations)

    def trigger_meant(self, trigger: Trigger, operations: Operations) -> Trigger:
        """In "When hit, take 1 less damage", the trigger may only say when a standing change counts."""
        return trigger

    def comes_later(self, trigger: Trigger, site: Site) -> bool:
        """Whether a sentence there leaves an effect behind for that trigger, as a card does for Round End."""
        return False

    def granted_for(self, when: When, tags: list[When]) -> Lasts:
        """How long an effect that is left behind lasts, if its sentence does not say."""
        if when.trigger == "round start":
            raise Unsound('Say which round: "at the start of the next round".')
        if tags and tags[0].trigger == "battle start":
            return "fight"
        if when.trigger == "round end" or all(tag.trigger == "round start" for tag in tags):
            return "round"
        raise Unsound('Say how long the second trigger lasts, such as "this round".')

    def fit(self, operation: Operation, trigger: Trigger, site: Site) -> Operations:
        """One operation, with what its trigger and site imply."""
        if isinstance(operation, Modify) and trigger != STANDING and operation.lasts is None:
            raise Unsound('Say for how long, such as "this round".')
        return (operation,)

    # What can be run.

    def scope(self, trigger: Trigger, site: Site) -> set[str]:
        """What a sentence may speak of at a trigger."""
        if trigger in ("hit", "when hit"):
            return {"target", "damage"}
        return {"target"} if trigger in ("kill", "death") else set()

    def stat_scope(self, change: Modify, site: Site) -> set[str]:
        """What is there when the rules ask about a stat."""
        return set()

    def check(
        self, operation: Operation, trigger: Trigger, site: Site, seen: set[str], tests: tuple[Condition, ...]
    ) -> None:
        """Raises Unsound if it could never take effect there. It may add to `seen` for what follows."""

    def check_together(self, effects: tuple[Effect, ...]) -> None:
        """Raises Unsound if a text's effects cannot go together."""

    def reminder_moment(self, trigger: Trigger, site: Site) -> Trigger:
        """When a reminder with that trigger is shown. At "reminder", it stands beside its fighter."""
        return "reminder" if trigger == STANDING else trigger
