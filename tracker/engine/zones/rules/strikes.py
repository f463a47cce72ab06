"""One use of an attack, a spell or an action, from its price to all that it sets off."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.core.agenda import Task
from tracker.engine.core.events import Did
from tracker.engine.core.state import Granted
from tracker.engine.core.tagged import tagged
from tracker.engine.zones.check_events import Aimed
from tracker.engine.zones.content.abilities import Ability, Action, Spell
from tracker.engine.zones.content.terms import Part, Status
from tracker.engine.zones.events import Reminded, Used
from tracker.engine.zones.moments import Moment, Situation
from tracker.engine.zones.rules import attacks, field, opportunities, retakes, stats
from tracker.engine.zones.rules.attacks import Key, ability_at
from tracker.engine.zones.rules.checks import record, roll_check
from tracker.engine.zones.rules.counters import pay
from tracker.engine.zones.rules.hits import land
from tracker.engine.zones.rules.protection import face_danger
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

_VERBS = {"attacks": "attacks with", "spells": "casts"}
_OF_THE_OUTCOME = frozenset({"hit", "miss", "deal damage", "used"})


class OneOff(NamedTuple):
    """For one use alone: added to the check, added to the damage, a status or a Seal, and HR 0."""

    plus: int = 0
    extra: int = 0
    rider: Status | Part | None = None
    no_high_roll: bool = False


AS_WRITTEN = OneOff()


def use(
    battle: "ZonesBattle",
    user: ZonesFighter,
    key: Key,
    targets: Sequence[ZonesFighter],
    one_off: OneOff = AS_WRITTEN,
    depth: int = 0,
) -> None:
    battle.check(attacks.objection(battle, user, key, targets))
    begin(battle, user, key, targets, one_off, depth)


def begin(
    battle: "ZonesBattle",
    user: ZonesFighter,
    key: Key,
    targets: Sequence[ZonesFighter],
    one_off: OneOff = AS_WRITTEN,
    depth: int = 0,
) -> None:
    """Moves, pays, and queues the roll of a use that the rules allow."""
    ability, ids = ability_at(battle.content, key), [target.id for target in targets]
    if len(targets) > 1 and (skill := attacks.reach_taken(battle, user, key, len(targets))):
        battle.fight.promised.append(skill.key)
    field.move(battle, user, attacks.zone_for(user, ability, targets[0]))
    if ability.mp:
        pay(battle, user, "mp", attacks.cost(battle, user, key, len(targets)))
    if "use" in battle.heard or "targeted" in battle.heard:
        about = Situation(user.id, *key, ids, ids, depth=depth)
        battle.announce("use", user, about=about)
        _tell_foes(battle, "targeted", user, about, ids)
    plus, extra, rider, no_high_roll = one_off
    battle.then(
        Strike(user.id, key[0], key[1], ids, plus, extra, rider, no_high_roll, depth, not battle.forced)
    )


def _tell_foes(
    battle: "ZonesBattle", moment: Moment, user: ZonesFighter, about: Situation, ids: Iterable[str]
) -> None:
    """Each hears of it as the one target."""
    for id in ids:
        if (target := battle.by_id.get(id)) and target.side != user.side:
            battle.announce_at(moment, target, about, [id])


@tagged("zones.second_weapon")
class SecondWeapon(Task):
    """B16. If its target has fallen to the first, it is lost."""

    fighter: str
    ability: str
    target: str

    def run(self, battle: "ZonesBattle") -> None:
        user, target, key = battle.able(self.fighter), battle.able(self.target), ("attacks", self.ability)
        if user and target and not attacks.objection(battle, user, key, [target]):
            use(battle, user, key, [target], OneOff(no_high_roll=True))
        elif user:
            battle.emit(Did(user.id, "has no second attack to make"))


@tagged("zones.strike")
class Strike(Task):
    """One roll against all of an ability's targets."""

    fighter: str
    table: str
    ability: str
    targets: list[str]
    #: These four are a OneOff.
    plus: int = 0
    extra: int = 0
    rider: Status | Part | None = None
    no_high_roll: bool = False
    depth: int = 0
    #: Whether it comes to nothing if its user has fallen meanwhile.
    lapses: bool = False

    def changed(self, battle: "ZonesBattle") -> Ability:
        """The ability, with what is added for this use."""
        ability = ability_at(battle.content, (self.table, self.ability))
        if not (self.plus or self.extra or self.rider or self.no_high_roll):
            return ability
        changes: dict[str, object] = {}
        if self.plus:
            changes["accuracy"] = ability.accuracy + self.plus
        if self.no_high_roll:
            changes["high_roll"] = False
        if isinstance(ability, Spell) and (self.extra or self.rider):
            changes["offensive"] = ability.rolls
        ability = ability.model_copy(update=changes) if changes else ability
        return ability.with_more(self.extra, self.rider)

    def run(self, battle: "ZonesBattle") -> None:
        user, by_id = battle.by_id.get(self.fighter), battle.by_id
        ids = [id for id in self.targets if id in by_id]
        if not (user and ids) or (self.lapses and user.down and battle.under_way):
            battle.effects.expire("action")
            return
        ability = self.changed(battle)
        about = Situation(user.id, self.table, self.ability, ids, ids, depth=self.depth)
        if self.table == "actions" and isinstance(ability, Action) and ability.contest:
            aims = _contest(battle, user, ability, about)
        elif ability.rolls:
            aims = _check(battle, user, ability, about)
        else:
            aims = []
            retakes.throw(battle)
            battle.emit(Used(user.id, self.table, self.ability))
            about.aimed = [_bearer(battle, user, by_id[id]).id for id in ids]
            about.hit = about.aimed[:]
        for aim in aims:
            if aim.hit:
                about.hit.append(aim.fighter)
        about.targets = _each_once(about.hit)
        if about.hit:
            about.word = ability.type
            if "hitting" in battle.heard:
                battle.announce("hitting", user, about=about)
            if "being hit" in battle.heard:
                _tell_foes(battle, "being hit", user, about, about.targets)
        battle.then(Land(self, about, aims))


def _each_once(ids: list[str]) -> list[str]:
    """A protector may be hit twice."""
    return list(dict.fromkeys(ids)) if len(ids) > 1 else ids[:]


def _bearer(battle: "ZonesBattle", user: ZonesFighter, target: ZonesFighter) -> ZonesFighter:
    return target if target.side == user.side else face_danger(battle, target)


def _check(battle: "ZonesBattle", user: ZonesFighter, ability: Ability, about: Situation) -> list[Aimed]:
    modifier = attacks.accuracy(user, ability, user.zone)
    check = about.check = roll_check(battle, user, ability.roll, modifier, ability.name, about)
    record(battle, check, _VERBS.get(about.table or "", "uses"), about=about)
    meant, about.aimed, aims = about.aimed, [], []
    for id in meant:
        about.aimed.append(_bearer(battle, user, battle.by_id[id]).id)
    for id in about.aimed:
        bearer, at_it = battle.by_id[id], about if about.targets == [id] else about.at([id])
        against = attacks.aimed_against(battle, user, ability, at_it)
        defense = stats.defense(battle, bearer, against, at_it)
        aims.append(
            Aimed(bearer.id, check.meets(defense.total), against, defense.total, user.id, defense.terms)
        )
    return aims


def _contest(battle: "ZonesBattle", user: ZonesFighter, ability: Ability, about: Situation) -> list[Aimed]:
    """A tie leaves things as they were."""
    about.action = "contest"
    check = about.check = roll_check(battle, user, ability.roll, ability.accuracy, ability.name, about)
    answers = [
        roll_check(
            battle, battle.by_id[id], ability.roll, 0, ability.name, Situation(id, action="contest"), place
        )
        for place, id in enumerate(about.aimed, 2)
    ]
    record(battle, check, "uses", about=about)
    for answer in answers:
        record(battle, answer, "resists")
    return [
        Aimed(answer.fighter, check.rank > answer.rank, "defense", answer.total, user.id, contest=True)
        for answer in answers
    ]


@tagged("zones.land")
class Land(Task):
    """The dice have fallen, and whatever changes the damage has been decided."""

    strike: Strike
    about: Situation
    aims: list[Aimed]

    def run(self, battle: "ZonesBattle") -> None:
        about, ability = self.about, self.strike.changed(battle)
        if not (user := battle.by_id.get(self.strike.fighter)):
            return
        for at, id in enumerate(about.aimed):
            aim = self.aims[at] if self.aims else None
            if aim and not aim.hit:
                battle.emit(aim)
            elif target := battle.by_id.get(id):
                land(battle, ability, target, about, aim)
        self._use_up(battle, user)
        if about.hit:
            self._stay(battle, user, ability)
        if not battle.heard.isdisjoint(_OF_THE_OUTCOME):
            self._announce(battle, user)
        opportunities.follow(battle, about)
        if "attacked" in battle.heard:
            _tell_foes(battle, "attacked", user, about, _each_once(about.aimed))

    def _use_up(self, battle: "ZonesBattle", user: ZonesFighter) -> None:
        if user.granted:
            battle.effects.use_up("action", user)
        for id in self.about.aimed:
            if (one := battle.by_id.get(id)) and one.granted:
                battle.effects.use_up("action", one)
        if user.granted and self.about.table in _VERBS:
            battle.effects.use_up("next attack" if self.about.table == "attacks" else "next spell", user)

    def _stay(self, battle: "ZonesBattle", user: ZonesFighter, ability: Ability) -> None:
        """Its reminders, and B18: a spell stays on its targets, in place of what it left there before."""
        for text in ability.reminders:
            battle.emit(Reminded(text, user.id))
        table = self.strike.table
        profile = battle.content.profile(table, self.strike.ability) if table != "attacks" else None
        if not (profile and isinstance(ability, Spell)):
            return
        stays = ability.lasts and battle.under_way
        if ability.duration and not stays:
            battle.emit(Reminded(f"Duration: {ability.duration}", user.id))
        for target in filter(None, map(battle.able, self.about.targets)):
            target.granted[:] = [
                one for one in target.granted if (one.label, one.ends) != (ability.name, "spell")
            ]
            if stays and not profile.lingers:
                spell = Granted(ability.name, "", giver=user.id, ends="spell", ends_with=user.id, left=1)
                battle.effects.give(target, spell)

    def _announce(self, battle: "ZonesBattle", user: ZonesFighter) -> None:
        about = self.about
        concerned: dict[Moment, list[str]] = {
            "hit": about.hit,
            "miss": [id for id in about.aimed if id not in about.hit],
            "deal damage": [id for id in about.hit if about.lost.get(id)],
            "used": about.aimed,
        }
        for moment, ids in concerned.items():
            if ids:
                battle.announce_at(moment, user, about, _each_once(ids))
