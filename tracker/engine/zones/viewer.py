"""Makes the view of a zones fight."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from tracker.engine.core.content.fields import OPPOSITE, SIDES, Side
from tracker.engine.core.view import AbilityView, Badge, Bar, Item, Lazy, Section, Sentence
from tracker.engine.core.viewer import Viewer, sections
from tracker.engine.core.words import counted
from tracker.engine.effects.turns import shown
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.check_events import FOR_A_SIDE, Checked
from tracker.engine.zones.content import describe
from tracker.engine.zones.content.abilities import Gear, Payload, WithEffects
from tracker.engine.zones.content.fighters import ACCESSORY_SLOTS, RETIRING_STRESS
from tracker.engine.zones.content.terms import ATTRIBUTES, ELEMENTS, FORBIDS, LOWERS, STATUSES
from tracker.engine.zones.dialect.dialect import has_one_moment
from tracker.engine.zones.last_roll import last_roll
from tracker.engine.zones.moments import Stat, word_of
from tracker.engine.zones.previews import Previews, dice_text
from tracker.engine.zones.prospects import steady_key
from tracker.engine.zones.rules import attacks, checks, conditions, stats, turns
from tracker.engine.zones.rules.downtime import SCENES_IN_A_SESSION, XP_FOR_A_LEVEL
from tracker.engine.zones.state import ABILITIES, BARS, DEFENSES, ZonesFighter
from tracker.engine.zones.view import (
    AttributeDie,
    Belongings,
    ClockView,
    HazardView,
    Numbers,
    ObstacleView,
    Resistance,
    Session,
    SideView,
    ZonesFighterView,
    ZonesSheet,
    ZonesView,
)

_GRANTED_AFFINITIES: tuple[Stat, ...] = ("vulnerable", "resistant", "immune", "absorbing")


class ZonesViewer(Viewer[ZonesBattle]):
    def view(self) -> ZonesView:
        fight = self.battle.fight
        scenes = Bar(fight.scenes, SCENES_IN_A_SESSION)
        return ZonesView(
            **self.shared(),
            sides=tuple(map(self._side, SIDES)),
            hazards=tuple(
                HazardView(one.name, tuple(one.zones), describe.effect_text(one)) for one in fight.hazards
            ),
            clocks=tuple(
                ClockView(one.name, Bar(one.filled, one.sections), one.difficulty, one.hidden)
                for one in fight.clocks
                if self.gm or not one.hidden
            ),
            obstacles=tuple(ObstacleView(one.name, one.zone) for one in fight.obstacles),
            session=Session(fight.sessions + 1, scenes, fight.fp_spent, fight.up_spent),
            last_roll=Lazy(partial(last_roll, self)),
            spenders=Lazy(self._spenders),
            odds=Previews(self.battle) if self.gm else None,
        )

    def order(self) -> list[ZonesFighter]:
        """To the players the sides alternate among those in sight, each once until its rank is known."""
        if self.gm or self.battle.fight.camp:
            return self.battle.order()
        fight = self.battle.fight
        played = self._as_known([self.battle.by_id[id] for id in fight.played if id in self.battle.by_id])
        return played + self._to_come()

    def _to_come(self) -> list[ZonesFighter]:
        rest = self._as_known(turns.to_come(self.battle))
        if not rest or self.battle.fight.rules.turns == "whole side":
            return rest
        fight = self.battle.fight
        first = rest[0].side if rest[0].id == fight.chosen else fight.side_up
        now, later = ([one for one in rest if one.side == side] for side in (first, OPPOSITE[first]))
        return [one for pair in zip_longest(now, later) for one in pair if one]

    def _as_known(self, places: list[ZonesFighter]) -> list[ZonesFighter]:
        firsts = {one.id: at for at, one in reversed(list(enumerate(places))) if self.sees(one)}
        return [one for at, one in enumerate(places) if self.knows(one, BARS) or firsts.get(one.id) == at]

    def stand_in(self) -> ZonesFighter | None:
        return next(iter(self._to_come()), None)

    def _side(self, side: Side) -> SideView:
        fight = self.battle.fight
        leader = turns.leader(self.battle, side) if self.gm or side == "party" else None
        if leader and not self.sees(leader):  # whoever would lead without it stands in
            leader = next(filter(self.sees, self.battle.standing(side)), None)
        return SideView(
            side,
            fight.goals.get(side, ""),
            side in fight.lethal,
            self.id_of(leader.id) if leader else None,
            dice_text(self.battle, leader, "dex+ins", leader.initiative) if leader else "",
        )

    def _spenders(self) -> tuple[str, ...]:
        for step in self.history():
            if rolled := [event.what for event in step.events if isinstance(event, Checked)]:
                rollers = [one for one in checks.just_rolled(self.battle) if self.knows(one, BARS)]
                if rolled[-1] in FOR_A_SIDE and not self.gm:
                    rollers = [one for one in rollers if one.id == self.audience.seat]
                made = ((one, checks.last_check(self.battle, one)) for one in rollers)
                return tuple(self.id_of(one.id) or "" for one, check in made if check and not check.fumble)
            if not step.command.startswith(("roll ", "pick ")):
                break
        return ()

    # Fighters.

    def fighter(self, fighter: ZonesFighter) -> ZonesFighterView:
        fields = self.shared_by(fighter, hp_at=BARS)
        if self.knows(fighter, BARS):
            fields |= {
                "level": fighter.level,
                "mp": Bar(fighter.mp, fighter.max_mp),
                "ip": Bar(fighter.ip, fighter.max_ip),
                "fp": fighter.fp if fighter.pc else None,
                "up": fighter.up,
                "stress": Bar(fighter.stress, RETIRING_STRESS) if fighter.pc else None,
            }
        return ZonesFighterView(
            **fields,
            statuses=tuple(self._badges(fighter)),
            zone=fighter.zone,
            pc=fighter.pc,
            absence="retired" if fighter.retired else fighter.left or ("down" if fighter.down else ""),
            crisis=fighter.crisis,
            guarding=fighter.guarding,
            turns=self._turns(fighter),
            numbers=Lazy(partial(self._numbers, fighter)),
        )

    def _turns(self, fighter: ZonesFighter) -> Bar | None:
        if fighter.down or not self.battle.under_way:
            return None
        if self.knows(fighter, BARS):
            return Bar(fighter.turns_left, fighter.turns)
        return Bar(min(fighter.turns_left, 1), 1)

    def _badges(self, fighter: ZonesFighter) -> Iterator[Badge]:
        for part, left in fighter.seals.items():
            yield Badge(f"⊘{part}", str(left), "alert")
        for status, left in (*fighter.statuses.items(), *fighter.own_statuses.items()):
            yield Badge(conditions.name_of(self.battle, status), str(left or ""))
        for label, time_left, _ in shown(self.battle, fighter, self.narrator):
            yield Badge(label, f"({time_left})", "entry")
        if not fighter.down and stats.flying(self.battle, fighter):
            yield Badge("flying", role="defense")
        if fighter.guarding:
            yield Badge("guards", role="defense")
        for verb, id in (("covers", fighter.covering), ("protects", fighter.protecting)):
            ally = self.in_sight(id) if id else None
            if ally and ally.zone == fighter.zone and not ally.down:
                yield Badge(f"{verb} {self.narrator.name(ally)}", role="defense")
        if fighter.lethal:
            yield Badge("lethal", role="alert")

    def reminders(self, fighter: ZonesFighter) -> Iterator[Item]:
        if fighter.down:
            return
        yield from (Item("", text, "reminder") for text in self.battle.spec_of(fighter).reminders)
        for entry in self._standing_entries(fighter):
            for reading in self.battle.content.readings(entry):
                if not reading.automatic and not has_one_moment(reading):
                    yield Item(entry.name, reading.text.lstrip("! "), "reminder")
        for one in fighter.granted:
            if not one.text and one.ends == "spell" and (by_hand := self._left_to_the_gm(one.label)):
                yield Item(one.label, by_hand, "reminder")

    def _standing_entries(self, fighter: ZonesFighter) -> list[WithEffects]:
        content = self.battle.content
        entries: list[WithEffects] = [content.passives[id] for id in fighter.passives]
        entries += self.battle.spec_of(fighter).gear(content)
        return entries + [content.statuses[id] for id in fighter.own_statuses]

    def _left_to_the_gm(self, spell: str) -> str:
        content = self.battle.content
        for entry in (*content.spells.values(), *content.actions.values()):
            if entry.name == spell:
                return " ".join(one.text for one in self._sentences(entry) if not one.automatic)
        return ""

    def _sentences(self, entry: WithEffects) -> tuple[Sentence, ...]:
        read = (Sentence(one.text, one.automatic) for one in self.battle.content.readings(entry))
        reminders = entry.reminders if isinstance(entry, Payload) else []
        return (*read, *(Sentence(text, False) for text in reminders))

    def _numbers(self, fighter: ZonesFighter) -> Numbers | None:
        if not self.knows(fighter, DEFENSES):
            return None
        return self.remembered(steady_key(self.battle, fighter), partial(self._worked_out, fighter))

    def _worked_out(self, fighter: ZonesFighter) -> Numbers:
        battle = self.battle
        zone = "frontline" if battle.fight.camp else fighter.zone
        named = {word_of(one) for stat in _GRANTED_AFFINITIES for one in battle.modifiers(stat, fighter)}
        kinds = [kind for kind in ELEMENTS if kind in fighter.affinities or kind in named or "all" in named]
        held = (Resistance(kind, stats.combined(stats.affinities(battle, fighter, kind))) for kind in kinds)
        noted = [one for one in held if one.affinity != "neutral"]
        return Numbers(
            tuple(
                AttributeDie(name.upper(), stats.die(battle, fighter, name), getattr(fighter, name))
                for name in ATTRIBUTES
            ),
            stats.defense(battle, fighter, zone=zone).total,
            stats.defense(battle, fighter, "magic defense").total,
            fighter.footing(zone),
            tuple(sorted(noted, key=lambda one: one.affinity != "vulnerable")),
            tuple(status for status in STATUSES if stats.immune(battle, fighter, status)),
        )

    def sheet(self, fighter: ZonesFighter) -> ZonesSheet:
        statuses = sections(("Statuses", self._ailments(fighter)))
        kind = self._kind(fighter) if self.knows(fighter, BARS) else ()
        if not self.knows(fighter, ABILITIES):
            return ZonesSheet(sections=statuses, kind=kind)
        belongings = self._belongings(fighter)
        return ZonesSheet(
            **self.for_the_gm(fighter),
            sections=statuses + self._carried(fighter, belongings),
            kind=kind,
            hand=tuple(self._ability(fighter, key) for key in attacks.repertoire(self.battle, fighter)),
            belongings=belongings,
        )

    def _kind(self, fighter: ZonesFighter) -> tuple[str, ...]:
        spec = self.battle.spec_of(fighter)
        said = [
            f"Level {fighter.level}" + ("" if fighter.pc else f" {spec.rank}"),
            f"{spec.villain} villain" if spec.villain else "",
            spec.species,
            spec.identity,
            spec.traits if self.knows(fighter, DEFENSES) else "",
        ]
        return tuple(filter(None, said))

    def _ailments(self, fighter: ZonesFighter) -> Iterator[Item]:
        for part, left in fighter.seals.items():
            yield Item(f"Sealed: {part}", f"{FORBIDS[part]}, {counted(left, 'turn')} left", "alert")
        for status, left in fighter.statuses.items():
            lasts = f", {counted(left, 'turn')} left" if left else ""
            lowers = " and ".join(name.upper() for name in LOWERS[status])
            yield Item(status, f"lowers {lowers}{lasts}", "status")
        for id, left in fighter.own_statuses.items():
            own = self.battle.content.statuses[id]
            yield Item(
                own.name, f"{counted(left, 'turn')} left" if left else "", "status", self._sentences(own)
            )
        for label, time_left, does in shown(self.battle, fighter, self.narrator):
            yield Item(label, f"({time_left}) {does}".strip())

    def _carried(self, fighter: ZonesFighter, own: Belongings) -> tuple[Section, ...]:
        spec = self.battle.spec_of(fighter)
        gear = list(map(self._gear, spec.gear(self.battle.content)))
        if fighter.pc and (free := own.accessories.count(None)):
            gear.append(Item(f"{counted(free, 'accessory slot')} free", role="dim"))
        items = [Item(name, role="") for name in own.items]
        items += [Item(name, "(Identity)", "") for name in own.identity_items]
        special = [*self._skills(fighter), *(Item(text, role="reminder") for text in spec.reminders)]
        return sections(("Skills and rules", special), ("Gear", gear), ("Bonds", own.bonds)) + sections(
            (f"Items, {len(own.items)} of {own.slots}", items), inline=True
        )

    def _belongings(self, fighter: ZonesFighter) -> Belongings:
        spec = self.battle.spec_of(fighter)
        worn = [self._gear(self.battle.content.accessories[id]) for id in spec.accessories]
        return Belongings(
            identity=spec.identity,
            xp=Bar(fighter.xp, XP_FOR_A_LEVEL),
            money=fighter.money,
            accessories=(*worn, *[None] * (ACCESSORY_SLOTS - len(worn))),
            slots=fighter.slots,
            items=tuple(fighter.items),
            identity_items=tuple(fighter.identity_items),
            bonds=tuple(
                Item(f"{bond.name} +{bond.strength}", ", ".join(bond.feelings), "") for bond in fighter.bonds
            ),
        )

    def _ability(self, fighter: ZonesFighter, key: attacks.Key) -> AbilityView:
        ability = attacks.ability_at(self.battle.content, key)
        reason = attacks.unable(self.battle, fighter, key)
        return AbilityView(
            *key,
            ability.name,
            ", ".join(filter(None, (describe.check_text(ability), describe.ability_text(ability)))),
            cost=describe.cost_text(ability),
            why_not=reason.brief if reason else "",
            sentences=self._sentences(
                self.battle.content.passives[key[1]] if key[0] == "passives" else ability
            ),
            aimed=not ability.battlefield and ability.aim != "self",
        )

    def _gear(self, gear: Gear) -> Item:
        return Item(gear.name, describe.gear_text(gear), sentences=self._sentences(gear))

    def _skills(self, fighter: ZonesFighter) -> Iterator[Item]:
        for id, level in fighter.passives.items():
            skill = self.battle.content.passives[id]
            yield Item(
                skill.name,
                f"SL {level}" if skill.max_level > 1 or level > 1 else "",
                sentences=self._sentences(skill),
            )
