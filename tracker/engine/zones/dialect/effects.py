"""Runs a zones fight's sentences: who hears each moment, and what the rules ask of effects."""

from typing import TYPE_CHECKING, Any

from tracker.engine.core.state import Fighter, Granted, Modifier
from tracker.engine.core.words import shorten
from tracker.engine.effects.context import Context
from tracker.engine.effects.index import LIMITED, EffectSource, Listener, Listeners, Sentence
from tracker.engine.effects.lasting import Duration
from tracker.engine.effects.readback import capitalized
from tracker.engine.effects.syntax import (
    Effect,
    Grant,
    If,
    Lasts,
    May,
    Operations,
    walk,
)
from tracker.engine.effects.turns import TurnEffects
from tracker.engine.zones.content.encounters import HazardSpec
from tracker.engine.zones.dialect import offers, worth
from tracker.engine.zones.dialect.context import ZonesContext
from tracker.engine.zones.dialect.evaluate import COMPILER
from tracker.engine.zones.dialect.execute import is_folded
from tracker.engine.zones.dialect.plain_words import PlainWriter, settled
from tracker.engine.zones.dialect.profiles import Profile
from tracker.engine.zones.dialect.syntax import ALL, CHOSEN, UsedUp
from tracker.engine.zones.dialect.words import TAGS
from tracker.engine.zones.events import Reminded
from tracker.engine.zones.moments import Situation, WiderReach
from tracker.engine.zones.rules import attacks, conditions, retakes
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: For each moment, the triggers by which others watch it.
_WATCHED = {
    moment: [(side, f"{side} {moment}") for side in ("ally", "enemy") if f"{side} {moment}" in TAGS]
    for moment in TAGS
}
#: What else has to be announced for a key. Uses are counted for a limit, and a skill acts at its hit.
_NEEDS = {
    **{watched: [moment] for moment, watchers in _WATCHED.items() for _, watched in watchers},
    "unusable": ["use", LIMITED],
    "action": ["hit"],
}


class ZonesEffects(TurnEffects):
    battle: "ZonesBattle"
    compiler = COMPILER
    context = ZonesContext
    early = frozenset({"use", "hitting", "targeted", "being hit", "ally targeted", "would die", "turn start"})

    def __init__(self, battle: "ZonesBattle") -> None:
        super().__init__(battle)
        #: The stats being worked out, so that one that depends on itself ends.
        self._asking: set[tuple[str, str]] = set()

    def take_content(self) -> None:
        super().take_content()
        self.battle.heard = self.index.heard
        self._complete_heard()

    def _complete_heard(self) -> None:
        heard = self.index.heard
        for key in _NEEDS.keys() & heard:
            heard.update(_NEEDS[key])

    # Whose sentences.

    def sources(self, fighter: ZonesFighter) -> tuple[EffectSource, ...]:
        content, spec = self.battle.content, self.battle.spec_of(fighter)
        skills = (one for id, level in fighter.passives.items() for one in content.skill(id, level))
        return (*skills, *spec.worn(), *(("statuses", id) for id in fighter.own_statuses))

    def listeners(self, fighter: Any) -> Listeners:
        if not fighter.id and isinstance(fighter, ZonesFighter):
            return {}  # a hazard has only its own
        if not fighter.id:
            return super().listeners(fighter)
        known = self.battle.content.listeners
        key = fighter.origin, *fighter.passives.items(), *fighter.own_statuses
        if key not in known:
            known[key] = super().listeners(fighter)
        return known[key]

    def hearing(self, key: str, ctx: Context) -> list[tuple[Listener, Context]]:
        heard = super().hearing(key, ctx)
        if ctx.me.granted:
            for listener, own in heard:
                if listener.granted and isinstance(own, ZonesContext):
                    sentence = listener.sentence
                    left = next(
                        one
                        for one in ctx.me.granted
                        if (one.label, one.text) == (sentence.label, sentence.text)
                    )
                    own.giver_id, own.chosen, own.target = left.giver, left.chosen, ctx.target
                    own.weapon = next(iter(left.qualifiers), None)
        return heard

    def owner(self, id: str) -> Any:
        return super().owner(id) or (None if id else _nobody())

    def profile_in(self, ctx: ZonesContext) -> Profile | None:
        """That of the entry in use, if the running sentence is one of its own."""
        about, listener = ctx.about, ctx.listener
        if listener.granted or not about.table or about.actor != (ctx.me.id or None):
            return None
        if about.table == "hazards":
            hazard = next((one for one in self.battle.fight.hazards if one.name == about.ability), None)
            return self.battle.content.profile_of(hazard) if hazard else None
        profile = self.battle.content.profile(about.table, about.ability or "")
        on_it = (listener.sentence.site == "passive") == (about.table == "passives")
        return profile if profile and on_it and profile.entry.name == listener.sentence.label else None

    def is_its_own(self, ctx: ZonesContext) -> bool:
        """Whether what is being used is the entry that the running sentence stands on."""
        entry = self.battle.content.table(ctx.about.table or "").get(ctx.about.ability or "")
        return entry is not None and entry.name == ctx.listener.sentence.label

    def id_of(self, ctx: ZonesContext) -> str:
        """The passive that the running sentence is on; for anything else, its name."""
        label = ctx.listener.sentence.label
        return next((id for id, one in self.battle.content.passives.items() if one.name == label), label)

    # Moments.

    def announce(
        self,
        moment: str,
        fighter: Any = None,
        target: Any = None,
        about: Situation | None = None,
        **_: Any,
    ) -> None:
        heard = self.index.heard
        if moment not in heard:
            return
        if about and about.table == "passives" and moment == "hit" and about.actor == fighter.id:
            self._action(fighter, about)
            return
        if about and moment == "use":
            self._count_use(fighter, about)
        if fighter is None or self._may_hear(moment, fighter, about):
            super().announce(moment, fighter, target, about=about)
        for side, watched in _WATCHED.get(moment, ()):
            if watched in heard and fighter:
                about = about or Situation(target.id if target else None, targets=[fighter.id])
                for other in self.battle.fighters:
                    on_that_side = other is not fighter and (other.side == fighter.side) == (side == "ally")
                    if on_that_side and self._may_hear(watched, other, about):
                        self.tell(watched, ZonesContext(self, other, about=about))

    def _may_hear(self, key: str, fighter: ZonesFighter, about: Situation | None) -> bool:
        """Most moments and stats are asked of fighters who have no sentence for them."""
        if fighter.granted or key in self.listeners(fighter):
            return True
        if not (about and about.table):
            return False
        return key in self.index.entries.get((about.table, about.ability or ""), ())

    def of_the_hazard(self, hazard: HazardSpec, about: Situation) -> None:
        sentences = tuple(Sentence(hazard.name, text, "hazard") for text in hazard.effects)
        ctx = ZonesContext(self, _nobody(), using=sentences, about=about)
        self.fire([(listener, ctx) for listener in ctx.in_play("hit")])

    def _action(self, fighter: ZonesFighter, about: Situation) -> None:
        ctx = ZonesContext(self, fighter, about=about)
        self.fire([(listener, ctx) for listener in self._listeners_in_use(ctx)])

    def of_the_item(self, moment: str, user: ZonesFighter, about: Situation) -> None:
        """A consumable is no attack, so only its own sentences hear that it has hit."""
        ctx = ZonesContext(self, user, about=about)
        self.fire([(listener, ctx) for listener in ctx.in_play(moment)])

    def _listeners_in_use(self, ctx: ZonesContext) -> list[Listener]:
        """What the entry in use does to those that it hits."""
        about = ctx.about
        if about.table != "passives":
            return list(ctx.in_play("hit"))
        skill = self.battle.content.skill(about.ability or "", ctx.me.passives.get(about.ability or "", 1))
        return self.index.listeners(skill).get("action", [])

    def uses(self, fighter: Fighter, name: str, per: str) -> tuple[dict[str, int], str]:
        """Where an entry's uses are counted, and under which key, as the firings of a limited effect are."""
        counts = fighter.fired_ever if per in ("fight", "own turn") else fighter.fired
        return counts, f"{per}: uses of {name}"

    def _count_use(self, fighter: ZonesFighter, about: Situation) -> None:
        if "unusable" not in self.index.heard:
            return
        name = attacks.used_in(self.battle, about).name
        limits = [
            one
            for one, _ in self.hearing("unusable", ZonesContext(self, fighter, about=about))
            if one.sentence.label == name
        ]
        for per in {node.per for one in limits for node in walk(one.tests) if isinstance(node, UsedUp)}:
            counts, key = self.uses(fighter, name, per)
            counts[key] = counts.get(key, 0) + 1

    def remind(self, fighter: Any, sentence: Sentence) -> None:
        if fighter.id:
            self.battle.remind(fighter, sentence.label, sentence.text.lstrip("! "))
        else:
            self.battle.emit(Reminded(sentence.text.lstrip("! ")))

    # Stats.

    def modifiers(self, stat: str, fighter: Any, target: Any = None, **details: Any) -> list[Modifier]:
        heard = self.index.heard
        if not (stat in heard or fighter.granted) or (stat, fighter.id) in self._asking:
            return []
        from_others = f"{stat} at" in heard or f"{stat} around" in heard
        if not (from_others or self._may_hear(stat, fighter, details.get("about"))):
            return []
        self._asking.add((stat, fighter.id))
        try:
            return super().modifiers(stat, fighter, target, **details)
        finally:
            self._asking.discard((stat, fighter.id))

    def _weigh(self, listener: Listener, ctx: Context, affected: Any, found: list[Modifier]) -> None:
        """A word that stands for another is filled in here."""
        count = len(found)
        super()._weigh(listener, ctx, affected, found)
        if len(found) > count and isinstance(ctx, ZonesContext):
            word = found[-1].qualifiers[0] if found[-1].qualifiers else ""
            meant = {CHOSEN: ctx.chosen, ALL: "all", "giver": ctx.giver_id}.get(word, word)
            found[-1] = found[-1]._replace(qualifiers=(meant or "",))

    # Lasting effects.

    def duration(self, lasts: Lasts) -> Duration | None:
        return None if lasts.endswith(" rounds") else super().duration(lasts)

    def use_up(self, moment: str, fighter: Fighter) -> None:
        """Ends what waited for that fighter's next check, or the like."""
        self.end(fighter, lambda one: one.ends == moment)

    def give(self, bearer: Fighter, new: Granted) -> None:
        self.index.hear(new)
        self._complete_heard()
        super().give(bearer, new)

    def granted(self, ctx: Context, lasts: str, bearer: Fighter) -> Granted:
        new = super().granted(ctx, lasts, bearer)
        if isinstance(ctx, ZonesContext):
            new.chosen, new.qualifiers = ctx.chosen, [ctx.weapon] if ctx.weapon else []
        return new

    def leave(self, ctx: Context, bearer: Any, grant: Grant) -> None:
        needs = grant.lasts.removeprefix("while ")
        if not bearer.down and (needs == grant.lasts or needs in conditions.ailments(bearer)):
            super().leave(ctx, bearer, grant)

    def says(self, ctx: Context, effect: Effect) -> str:
        words = PlainWriter(self.battle.content.lexicon, "it").effect(settled(ctx, effect))
        return words.removeprefix("[Always] ") + "."

    def in_words(self, ctx: Context, operations: Operations, owner: str = "the user") -> str:
        writer = PlainWriter(self.battle.content.lexicon, owner)
        return shorten(capitalized("; ".join(map(writer.operation, settled(ctx, operations)))), 400)

    # "You may".

    def worth(self, ctx: ZonesContext, operations: Operations) -> float:
        return worth.worth(ctx, operations)

    def worth_of_hit(self, user: ZonesFighter, key: attacks.Key, target: ZonesFighter) -> float:
        """What an entry's sentences would add to a hit on that target."""
        profile = self.battle.content.profile(*key)
        if not (profile and profile.effects):
            return 0
        about = attacks.situation(user, key, [target])
        about.hit = about.targets
        ctx, total = ZonesContext(self, user, about=about), 0.0
        for listener in self._listeners_in_use(ctx):
            ctx.start(listener)
            total += worth.worth(ctx, listener.effect.operations) if listener.effect else 0
        return total

    def on_a_hit(self, user: ZonesFighter, key: attacks.Key) -> list[str]:
        """What an entry's sentences do, besides what its keys say."""
        ctx, said = ZonesContext(self, user, about=attacks.situation(user, key)), []
        for listener in self._listeners_in_use(ctx):
            ctx.start(listener)
            operations = listener.effect.operations if listener.effect else ()
            if rest := tuple(one for one in operations if not is_folded(ctx, one)):
                said.append(self.in_words(ctx, rest))
        return said

    def wise(self, ctx: Any, choice: If) -> bool:
        return worth.worth(ctx, choice.then) > worth.price_of(ctx, offers.price_in(choice))

    def possible(self, ctx: Any, choice: If) -> bool:
        return offers.is_possible(ctx, choice)

    def offer(self, ctx: Context, option: May, stop: int) -> None:
        retakes.throw(self.battle)
        super().offer(ctx, option, stop)

    def offer_text(self, ctx: Any, choice: If) -> str:
        return offers.text_of(ctx, choice)

    def offer_key(self, ctx: Any) -> str:
        return offers.key_of(ctx)

    def wider_reach(self, user: ZonesFighter, about: Situation) -> list[WiderReach]:
        """The ways in which it could pay for more targets now."""
        if "use" not in self.index.heard:
            return []
        found = []
        for listener, ctx in self.hearing("use", ZonesContext(self, user, about=about)):
            ctx.listener = listener
            if listener.effect and self._may_run(ctx):
                found += offers.wider_reach(ctx, listener.effect.operations)
        return found

    def own_opportunity(self, about: Situation) -> str:
        """What the attack or spell says that an opportunity can do, if it says anything."""
        user = self.battle.by_id.get(about.actor or "")
        if user is None or not about.table or "opportunity" not in self.index.heard:
            return ""
        ctx = ZonesContext(self, user, about=about)
        said = []
        for listener in ctx.in_play("opportunity"):
            ctx.listener = listener
            if listener.effect and self._may_run(ctx):
                said.append(self.in_words(ctx, listener.effect.operations))
        return ". ".join(said)


def _nobody() -> ZonesFighter:
    """Stands in as the owner of a hazard's sentences."""
    return ZonesFighter(hp=1, max_hp=1)
