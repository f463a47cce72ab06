"""Makes the view of a percent fight."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.core.view import AbilityView, Badge, Bar, Item, Lazy, Sentence
from tracker.engine.core.viewer import Viewer, sections
from tracker.engine.core.words import counted, signed
from tracker.engine.effects import turns
from tracker.engine.percent import legal, policy
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.content import describe
from tracker.engine.percent.content.entries import Effective
from tracker.engine.percent.content.fields import NORMAL_DEFENSES
from tracker.engine.percent.last_action import LastActionReader
from tracker.engine.percent.previews import Previews
from tracker.engine.percent.rules import numbers, usage
from tracker.engine.percent.rules.checks import dodge_check
from tracker.engine.percent.state import Affliction, PercentFighter
from tracker.engine.percent.view import (
    Defense,
    Numbers,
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
            hindered=bool(up and (up.down or numbers.hindrance(battle, up))),
            last_action=Lazy(LastActionReader(self).read),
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
            mp=Bar(fighter.mp, fighter.max_mp) if fighter.max_mp and self.knows(fighter) else None,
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
        for label, left, _ in turns.shown(self.battle, fighter, self.narrator):
            yield Badge(label, left)
        if self.gm and fighter.total is not None:
            yield Badge(f"total {fighter.total}", role="reminder")
        if self.gm or fighter.side == "party":
            if fighter.modifier:
                yield Badge(f"{signed(fighter.modifier)} to roll", role="reminder")
            for kind, percent in fighter.bonus.items():
                yield Badge(f"{signed(percent)}% {self._named('elements', kind)}", role="reminder")

    def _sentences(self, entry: Effective) -> tuple[Sentence, ...]:
        reading = self.battle.content.reading
        return tuple(Sentence(text, reading(text, site).automatic) for text, site in entry.sentences())

    def _item(self, entry: Effective, about: str = "") -> Item:
        return Item(entry.name, about, sentences=self._sentences(entry))

    def reminders(self, fighter: PercentFighter) -> Iterator[Item]:
        """Its sentences with no trigger that are the GM's to apply."""
        statuses = (self.battle.content.statuses[one.status] for one in fighter.statuses)
        yield from (Item(one.name, one.reminder, "reminder") for one in statuses if one.reminder)
        for listener in self.battle.effects.listeners(fighter).get("reminder", ()):
            yield Item(listener.sentence.label, listener.sentence.text, "reminder")

    def _numbers(self, fighter: PercentFighter) -> Numbers | None:
        if not self.knows(fighter):
            return None
        return self.remembered(self.battle.effects.steady_key(fighter), partial(self._worked_out, fighter))

    def _worked_out(self, fighter: PercentFighter) -> Numbers:
        defenses = numbers.defenses(self.battle, fighter)
        return Numbers(
            pow=numbers.stat(self.battle, fighter, "pow"),
            knw=numbers.stat(self.battle, fighter, "knw"),
            dex=numbers.stat(self.battle, fighter, "dex"),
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
        lasting = (
            Item(label, describe.listed(does, left), "status")
            for label, left, does in turns.shown(self.battle, fighter, self.narrator)
        )
        statuses = sections(("Statuses", (*map(self._status, fighter.statuses), *lasting)))
        if not self.knows(fighter):
            return PercentSheet(sections=statuses)
        armors = [content.armors[fighter.armor]] if fighter.armor else []
        spares = [content.weapons[id] for id in fighter.spares]
        gear = sections(
            ("Passives", (self._item(content.passives[id]) for id in fighter.passives)),
            ("Armor", (self._item(one, describe.influence_text(content, one)) for one in armors)),
            ("Carried", (self._item(one, describe.weapon_text(content, one)) for one in spares)),
        )
        ranks = (
            Item(self._named("skills", id), str(numbers.rank(self.battle, fighter, id)), "")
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
        return Item(
            status.name,
            describe.listed(does, check, left, status.reminder),
            "status",
            self._sentences(status),
        )

    def _attack(self, fighter: PercentFighter) -> AbilityView:
        content = self.battle.content
        if fighter.weapon:
            weapon = content.weapons[fighter.weapon]
            about = describe.weapon_text(content, weapon)
            return AbilityView("", "", weapon.name, about, sentences=self._sentences(weapon))
        about = fighter.attack or f"{self.battle.fight.rules.unarmed_percent}% of POW"
        return AbilityView("", "", self._weapon(fighter), about)

    def _ability(self, fighter: PercentFighter, id: str) -> AbilityView:
        content = self.battle.content
        ability, terms = content.abilities[id], usage.usage(self.battle, fighter, id)
        left, reason = (
            usage.uses_left(self.battle, fighter, id),
            legal.against_using(self.battle, fighter, id),
        )
        return AbilityView(
            "abilities",
            id,
            ability.name,
            describe.ability_text(content, ability),
            cost=terms.price,
            uses=None if left is None else Bar(left, terms.uses or 0),
            why_not="used up" if left == 0 else reason.brief if reason else "",
            sentences=self._sentences(ability),
            aimed=legal.is_aimed(self.battle, fighter, id),
        )
