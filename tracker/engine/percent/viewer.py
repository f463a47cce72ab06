"""Makes the view of a percent fight."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, takewhile

from tracker.engine.core.events import RoundBegan
from tracker.engine.core.narrator import Event, Secret, Span, Who
from tracker.engine.core.view import MAX_STEPS_BACK, AbilityView, Badge, Bar, Item, Lazy, Told
from tracker.engine.core.viewer import Viewer, sections
from tracker.engine.core.words import counted, signed
from tracker.engine.percent import events, policy
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.content import describe
from tracker.engine.percent.content.fields import NORMAL_DEFENSES
from tracker.engine.percent.previews import Previews
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.checks import dodge_check
from tracker.engine.percent.rules.damage import working
from tracker.engine.percent.state import Affliction, PercentFighter
from tracker.engine.percent.view import (
    Defense,
    LastAction,
    Numbers,
    Outcome,
    PercentFighterView,
    PercentSheet,
    PercentView,
)


class PercentViewer(Viewer[PercentBattle]):
    def view(self) -> PercentView:
        battle = self.battle
        due = next((one for one in self._standing() if one.turn != "done"), None)
        up = self.in_sight(battle.fight.up)
        to_play = policy.to_play(battle) if self.gm else None
        return PercentView(
            **self.shared(),
            due=self.id_of(due.id) if due else None,
            hindered=bool(up and (up.down or numbers.hindrance(battle.content, up))),
            last_action=Lazy(self._last_action),
            enemies_to_play=to_play is not None and to_play.side == "enemies",
            odds=Previews(battle) if self.gm else None,
        )

    def stand_in(self) -> PercentFighter | None:
        standing = self._standing()
        return next((one for one in standing if one.turn != "done"), standing[-1] if standing else None)

    def _standing(self) -> list[PercentFighter]:
        return [one for one in self.battle.order() if self.sees(one) and not one.down]

    def _named(self, table: str, id: str) -> str:
        return describe.named(self.battle.content, table, id)

    # Fighters.

    def fighter(self, fighter: PercentFighter) -> PercentFighterView:
        evade = self.battle.content.evade
        return PercentFighterView(
            **self.shared_by(fighter),
            statuses=tuple(self._badges(fighter)),
            acted=fighter.turn == "done",
            doing=self._named("skills", fighter.doing or evade),
            evading=fighter.doing in (None, evade),
            numbers=Lazy(partial(self._numbers, fighter)),
        )

    def _badges(self, fighter: PercentFighter) -> Iterator[Badge]:
        """`Burning ↻2` is checked in two of its bearer's turns; `Sheltered 2t` lasts two."""
        for one in fighter.statuses:
            check = f"↻{max(1, one.check_in)}" if one.dc is not None else ""
            lasts = f"{one.turns}t" if one.turns else ""
            yield Badge(self._named("statuses", one.status), f"{check} {lasts}".strip())
        if self.gm and fighter.total is not None:
            yield Badge(f"total {fighter.total}", role="reminder")
        if self.gm or fighter.side == "party":
            if fighter.modifier:
                yield Badge(f"{signed(fighter.modifier)} to roll", role="reminder")
            for kind, percent in fighter.bonus.items():
                yield Badge(f"{signed(percent)}% {self._named('elements', kind)}", role="reminder")

    def _numbers(self, fighter: PercentFighter) -> Numbers | None:
        if not self.knows(fighter):
            return None
        content = self.battle.content
        defenses = numbers.defenses(content, fighter)
        return Numbers(
            pow=numbers.stat(content, fighter, "pow"),
            knw=numbers.stat(content, fighter, "knw"),
            dex=numbers.stat(content, fighter, "dex"),
            physical=defenses["physical"],
            energy=defenses["energy"],
            elements=tuple(
                Defense(self._named("elements", id), percent)
                for id, percent in defenses.items()
                if id not in NORMAL_DEFENSES
            ),
            dodge=dodge_check(self.battle, fighter).plus,
            weapon=self._weapon(fighter),
        )

    def _weapon(self, fighter: PercentFighter) -> str:
        if fighter.weapon:
            return self._named("weapons", fighter.weapon)
        return "Attack" if fighter.attack else "Unarmed"

    def sheet(self, fighter: PercentFighter) -> PercentSheet:
        content = self.battle.content
        statuses = sections(("Statuses", map(self._status, fighter.statuses)))
        if not self.knows(fighter):
            return PercentSheet(sections=statuses)
        armors = [content.armors[fighter.armor]] if fighter.armor else []
        spares = [content.weapons[id] for id in fighter.spares]
        gear = sections(
            ("Armor", (Item(one.name, describe.influence_text(content, one)) for one in armors)),
            ("Carried", (Item(one.name, describe.weapon_text(content, one)) for one in spares)),
        )
        ranks = (
            Item(self._named("skills", id), str(numbers.rank(content, fighter, id)), "")
            for id in fighter.skills
        )
        return PercentSheet(
            **self.for_the_gm(fighter),
            sections=statuses + gear + sections(("Skills", ranks), inline=True),
            hand=(self._attack(fighter), *(self._ability(fighter, id) for id in fighter.abilities)),
        )

    def _status(self, affliction: Affliction) -> Item:
        status, check = self.battle.content.statuses[affliction.status], ""
        if status.resist and affliction.dc is not None:
            when = "next turn" if affliction.check_in <= 1 else f"in {affliction.check_in} turns"
            check = f"{self._named('skills', status.resist)} DC {affliction.dc} {when}"
        left = f"{counted(affliction.turns, 'turn')} left" if affliction.turns else ""
        does = describe.status_text(self.battle.content, status)
        return Item(status.name, describe.listed(does, check, left, status.reminder), "status")

    def _attack(self, fighter: PercentFighter) -> AbilityView:
        content = self.battle.content
        if fighter.weapon:
            about = describe.weapon_text(content, content.weapons[fighter.weapon])
        else:
            about = fighter.attack or f"{self.battle.fight.rules.unarmed_percent}% of POW"
        return AbilityView("", "", self._weapon(fighter), about)

    def _ability(self, fighter: PercentFighter, id: str) -> AbilityView:
        content = self.battle.content
        ability, left = content.abilities[id], numbers.uses_left(content, fighter, id)
        return AbilityView(
            "abilities",
            id,
            ability.name,
            describe.ability_text(content, ability),
            uses=None if left is None else Bar(left, ability.uses or 0),
            why_not="used up" if left == 0 else "",
        )

    # The latest action.

    def _last_action(self) -> LastAction | None:
        seen = self._last_events()
        if not seen:
            return None
        attack = seen[0]
        if not isinstance(attack, events.Attacked):
            return LastAction(lines=tuple(map(tuple, self.narrator.lines(seen))))
        return LastAction(
            lines=tuple((Span(one.text, "reminder"),) for one in seen if isinstance(one, events.Reminded)),
            fighter=self.say(Who(attack.fighter)),
            means=self.say(attack.means),
            to_hit=self.say(events.summed(attack.fighter, attack.check)),
            outcomes=self._outcomes(seen),
        )

    def _last_events(self) -> list[Event]:
        """The event that opens it, and those that belong to it. Real dice spread them over several steps."""
        later: list[Event] = []
        for step in islice(self.history(), MAX_STEPS_BACK):
            for place, event in reversed(list(enumerate(step.events))):
                if not isinstance(event, events.Attacked | events.Helped | events.Spent):
                    later.append(event)
                elif not self.narrator.line(event):
                    later.clear()
                elif isinstance(event, events.Attacked):
                    return [event, *filter(self.narrator.line, filter(_follows_a_roll, reversed(later)))]
                else:
                    rest = takewhile(_in_the_same_turn, step.events[place + 1 :][: len(later)])
                    return [event, *filter(self.narrator.line, rest)]
        return []

    def _outcomes(self, seen: Sequence[Event]) -> tuple[Outcome, ...]:
        found: list[Outcome] = []
        for event in seen:
            match event:
                case events.Dodged():
                    dodge = self.say(events.summed(event.fighter, event.check))
                    found.append(Outcome(self.say(Who(event.fighter)), dodge, event.check.total, event.hit))
                case events.Struck() if found:
                    found[-1] = found[-1]._replace(
                        damage=event.amount,
                        working=self._between(event, f"{working(event.parts)} = "),
                        by_type=tuple(filter(None, self._by_type(event))),
                        falls=not event.left,
                    )
                case events.Resisted() | events.Afflicted() if found:
                    found[-1] = found[-1]._replace(statuses=(*found[-1].statuses, self._inflicted(event)))
        return tuple(found)

    def _between(self, blow: events.Struck, words: str | Span) -> Told:
        """Words that give away the numbers of both fighters."""
        return self.say(Secret(blow.by, Secret(blow.fighter, words)))

    def _by_type(self, blow: events.Struck) -> Iterator[Told]:
        for part in blow.parts:
            kind = self._named("elements", part.defense)
            words = (
                f"{kind:<9} {part.percent}% of {part.base} is {part.potential}, and {part.taken}% is taken"
            )
            yield self._between(blow, Span(words, "dim"))

    def _inflicted(self, event: events.Resisted | events.Afflicted) -> tuple[Told, Told]:
        name = self._named("statuses", event.status)
        landed = Span(name, "status strong")
        if isinstance(event, events.Afflicted):
            return (), (landed,)
        roll = self.say([events.summed(event.fighter, event.check), f" v DC {event.dc}"])
        return roll, (Span(f"not {name}", "dim") if event.passed else landed,)


def _follows_a_roll(event: Event) -> bool:
    if isinstance(event, events.Resisted | events.Afflicted):
        return event.by is not None
    if isinstance(event, events.Reminded):
        return event.table == "abilities"
    return isinstance(event, events.Dodged | events.Struck)


def _in_the_same_turn(event: Event) -> bool:
    return not isinstance(event, events.TurnCame | RoundBegan)


VIEWER = PercentViewer
