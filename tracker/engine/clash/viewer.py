"""Makes the view of a clash fight."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.card_view import card_view, die_view, names, sentence_view, sentence_views
from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.content.dice import DAMAGE_TYPES
from tracker.engine.clash.declare import costs, hand, order
from tracker.engine.clash.emotion import levels
from tracker.engine.clash.resolve import actions, pairing
from tracker.engine.clash.resolve.pairs import Pair, Throw
from tracker.engine.clash.state import Fighter, Place, PlayedCard
from tracker.engine.clash.view import (
    CardView,
    ClashFighterView,
    ClashInPlay,
    ClashSheet,
    ClashView,
    Coins,
    Copies,
    Declaration,
    DieView,
    Emotion,
    Exchange,
    HeldCard,
    OrderRow,
    Page,
    Progress,
    Resistance,
    Roll,
)
from tracker.engine.core.content.fields import OPPOSITE, Side
from tracker.engine.core.secrecy import Audience
from tracker.engine.core.snapshot import freeze, thaw
from tracker.engine.core.view import Badge, Bar, History, Item, Lazy, Sentence
from tracker.engine.core.viewer import Viewer, sections
from tracker.engine.core.words import counted, signed
from tracker.engine.effects.content import Worded


class ClashViewer(Viewer[ClashBattle]):
    def __init__(self, battle: ClashBattle, audience: Audience, history: History) -> None:
        super().__init__(battle, audience, history)
        self._cards: dict[str, CardView] = {}

    def view(self) -> ClashView:
        waiting = (one for one in reversed(self.battle.fight.actions.values()) if one.progress == "waiting")
        action, pairs = self._action_up(), pairing.pairs(self.battle)
        return ClashView(
            **self.shared(),
            rows=self._rows(pairs),
            next_up=self._declaration(action, pairs.get(action.id)) if action else None,
            enemies_to_declare=self.gm and self._place_up(lambda one: one.side == "enemies") is not None,
            emotion=(self._emotion("party"), self._emotion("enemies")),
            clash=Lazy(self._clash),
            last_declarer=next(filter(None, (self.id_of(one.fighter) for one in waiting)), None),
            odds=self._snapshot if self.gm else None,
        )

    def stand_in(self) -> Fighter | None:
        up = self._place_up(self.sees) or self._action_up()
        return self.battle.by_id.get(up.fighter) if up else None

    def _snapshot(self) -> Callable[[], Any]:
        return partial(thaw, self.battle.system, freeze(self.battle), self.battle.content)

    # Fighters.

    def fighter(self, fighter: Fighter) -> ClashFighterView:
        known = self.knows(fighter)
        return ClashFighterView(
            **self.shared_by(fighter),
            statuses=tuple(self._badges(fighter)),
            staggered=fighter.staggered,
            boss=fighter.boss,
            stagger=Bar(fighter.stagger, fighter.max_stagger) if known else None,
            light=Bar(fighter.light, fighter.max_light) if known else None,
            coins=Coins(fighter.positive, fighter.negative) if known else None,
        )

    def _badges(self, fighter: Fighter) -> Iterator[Badge]:
        """The most pressing first. `Burn 2+1` has one more stack next round."""
        if power := sum(bonus.amount for bonus in fighter.next_power):
            yield Badge("next die", signed(power), "reminder")
        for id in fighter.statuses | fighter.next_statuses:
            now, then = fighter.statuses.get(id, ""), fighter.next_statuses.get(id)
            stacks = f"{now}+{then}" if then else str(now)
            yield Badge(self.battle.content.statuses[id].name, stacks, "status" if now else "dim")
        cards = self.battle.cards
        if form := fighter.form:
            left = f"({form.rounds_left} left)" if form.rounds_left else ""
            yield Badge(f"◆ {cards[form.id].name}", left, "entry strong")
        elif fighter.next_form:
            yield Badge(f"◇ {cards[fighter.next_form].name}", "", "entry")
        if self.knows(fighter):
            for charge in hand.recharges(self.battle, fighter):
                if not charge.ready:
                    yield Badge(cards[charge.card].name, f"{charge.coins}/{charge.needed}", "dim")

    def sheet(self, fighter: Fighter) -> ClashSheet:
        if not self.knows(fighter):
            return ClashSheet(sections=sections(("Statuses", self._statuses(fighter))))
        content, dice = self.battle.content, order.speed_dice(self.battle, fighter)
        return ClashSheet(
            **self.for_the_gm(fighter),
            sections=sections(
                ("Statuses", [*self._statuses(fighter), *self._granted(fighter)]),
                ("Passives", (self._item(content.passives[id]) for id in fighter.passives)),
                ("Pages in force", self._pages(fighter)),
                ("E.G.O.", self._ego(fighter)),
            ),
            key_page=content.key_pages[fighter.key_page].name if fighter.key_page else "",
            speed=f"{fighter.speed_roll}, {dice} Speed {'Die' if dice == 1 else 'Dice'}",
            resistances=tuple(
                Resistance(kind, fighter.resist.get(kind, 1), fighter.stagger_resist.get(kind, 1))
                for kind in DAMAGE_TYPES
            ),
            hand=tuple(self._hand(fighter)),
            deck=self._pile(fighter.deck),
            exhausted=self._pile(fighter.exhausted),
        )

    def _item(self, entry: Worded, role: str = "entry") -> Item:
        said = tuple(sentence_view(self.battle.content, text, place) for text, place in entry.sentences())
        return Item(entry.name, "" if said else entry.description, role, said)

    def _statuses(self, fighter: Fighter) -> Iterator[Item]:
        for id in fighter.statuses | fighter.next_statuses:
            item, then = self._item(self.battle.content.statuses[id], "status"), fighter.next_statuses.get(id)
            about = f"and {then} next round" if then else item.about
            yield item._replace(name=f"{item.name} {fighter.statuses.get(id, 0)}", about=about)

    def _granted(self, fighter: Fighter) -> Iterator[Item]:
        for granted in fighter.granted:
            until = f"to the end of round {granted.until}" if granted.until else ""
            if self.knows(self.narrator.everyone.get(granted.giver or "", fighter)):
                yield Item(granted.label, until, "status", (Sentence(granted.text, True),))
            else:
                yield Item("An enemy's effect", until, "status")

    def _pages(self, fighter: Fighter) -> Iterator[Item]:
        content = self.battle.content
        for side in (fighter.side, OPPOSITE[fighter.side]):
            for page in (content.abnormality_pages[id] for id in self.battle.fight.sides[side].pages):
                if texts := page.allies if side == fighter.side else page.enemies:
                    role = "positive" if page.color == "green" else "negative"
                    yield Item(page.name, "", role, sentence_views(content, texts, "passive"))

    def _ego(self, fighter: Fighter) -> Iterator[Item]:
        content = self.battle.content
        if ego := content.egos.get(fighter.ego or ""):
            worn = fighter.form is not None and fighter.form.id == fighter.ego
            terms = [
                "" if worn else fighter.ego_stage,
                ego.requires and f"needs {ego.requires}",
                ego.keeps and f"lasts while {ego.keeps}",
            ]
            said = sentence_views(content, ego.effects, "passive")
            yield Item(ego.name, "; ".join(filter(None, terms)), "entry", said)
        for charge in hand.recharges(self.battle, fighter):
            state = "ready" if charge.ready else f"{charge.coins} of {counted(charge.needed, 'coin')}"
            yield Item(self.battle.cards[charge.card].name, state)

    # Cards.

    def _card(self, id: str) -> CardView:
        if id not in self._cards:
            content = self.battle.content
            card = card_view(content, self.battle.cards[id])
            if ego := content.egos.get(id):
                passive = sentence_views(content, ego.effects, "passive")
                card = card._replace(sentences=passive, brings=names(content, ego.pages))
            self._cards[id] = card
        return self._cards[id]

    def _played(self, action: PlayedCard) -> CardView:
        card = self._card(action.card)
        if self.knows(self.narrator.everyone[action.fighter]):
            return card
        shown = card.dice if self.battle.fight.rules.enemy_dice == "shown" else ()
        return CardView(card.name, card.range, tuple(die._replace(sentence=None) for die in shown))

    def _die(self, owner: str, card: str, index: int) -> DieView:
        """A die that is in play: its kind is plain to all."""
        die = die_view(self.battle.content, self.battle.cards[card].dice[index])
        if self.knows(self.narrator.everyone[owner]):
            return die
        roll = die.roll if self.battle.fight.rules.enemy_dice == "shown" else ""
        return die._replace(roll=roll, sentence=None)

    def _hand(self, fighter: Fighter) -> Iterator[HeldCard]:
        charges = {one.card: one for one in hand.recharges(self.battle, fighter) if not one.ready}
        for slot in hand.slots(self.battle, fighter):
            if slot.card:
                charge = charges.get(slot.card) if slot.source == "ego" else None
                yield HeldCard(
                    slot.number,
                    slot.card,
                    self._card(slot.card)._replace(cost=costs.cost(self.battle, fighter, slot.card)),
                    aimed=self.battle.facts[slot.card].aimed,
                    ego=slot.source in ("ego", "form"),
                    why_not=slot.why_not,
                    recharge=Bar(charge.coins, charge.needed) if charge else None,
                )

    def _pile(self, ids: list[str]) -> tuple[Copies, ...]:
        """Cheapest first: the order of a pile says nothing."""
        copies = sorted(Counter(ids).items(), key=lambda item: (self.battle.cards[item[0]].cost, item[0]))
        return tuple(Copies(self._card(id), count) for id, count in copies)

    # The round.

    def _place_up(self, among: Callable[[Fighter], bool]) -> Place | None:
        return hand.place_up(self.battle, among) if self.battle.fight.phase == "declare" else None

    def _action_up(self) -> PlayedCard | None:
        fight, action = self.battle.fight, actions.next_up(self.battle)
        if action is None or self.in_sight(action.fighter):
            return action
        waiting = (fight.actions[id] for id in fight.queue if fight.actions[id].progress == "waiting")
        return next((one for one in waiting if self.in_sight(one.fighter)), None)

    def _rows(self, pairs: dict[int, int]) -> tuple[OrderRow, ...]:
        battle, fight = self.battle, self.battle.fight
        place_up, action_up = self._place_up(self.sees), self._action_up()
        rows: list[tuple[Place, PlayedCard | None, int]] = []
        for place in order.standing_places(battle):
            if fighter := self.in_sight(place.fighter):
                rows += [(place, fight.actions[id], 0) for id in place.actions]
                if place.actions and fight.phase != "declare":
                    continue
                empty = order.dice_at(battle, fighter, place) - len(place.actions)
                if not place.actions or empty > 0:
                    rows.append((place, None, empty))
        if fight.phase == "resolve":
            rows.sort(key=lambda row: battle.facts[row[1].card].wave if row[1] else 2)
        return tuple(
            OrderRow(
                place.speed,
                self.id_of(place.fighter) or "",
                first=not at or rows[at - 1][0] is not place,
                up=action is action_up if action else place is place_up,
                declared=self._declaration(action, pairs.get(action.id)) if action else None,
                empty=empty,
                idle="" if action else self._idle(place),
            )
            for at, (place, action, empty) in enumerate(rows)
        )

    def _declaration(self, action: PlayedCard, paired_with: int | None) -> Declaration:
        target, rival = self.in_sight(action.target), self.battle.fight.actions.get(paired_with or 0)
        beaten = rival is not None and rival.progress not in actions.LIVE and action.progress == "waiting"
        known_target = self.id_of(action.target) is not None
        return Declaration(
            self.id_of(action.fighter) or "",
            self._played(action),
            self.id_of(target.id) if target else None,
            self.battle.cards[rival.card].name if rival and target and not beaten else None,
            action.progress,
            target_gone=known_target and action.progress == "waiting" and (target is None or target.down),
        )

    def _idle(self, place: Place) -> str:
        fighter = self.battle.by_id[place.fighter]
        if fighter.staggered:
            return "Staggered"
        if hand.unable(self.battle, fighter):
            return "cannot act"
        return "passed" if place.passed or self.battle.fight.phase != "declare" else ""

    def _emotion(self, side: Side) -> Emotion:
        now = levels.progress(self.battle, side, filter(self.sees, self.battle.fighters))
        pages = self.battle.content.abnormality_pages
        taken = tuple(
            Page(pages[id].name, pages[id].color, levels.page_option(self.battle, id).detail)
            for id in self.battle.fight.sides[side].pages
        )
        if now.needed is None or (side == "enemies" and not self.gm):
            return Emotion(side, now.level, taken, None)
        progress = Progress(Coins(now.positive, now.negative), now.living, now.mean, now.needed, now.rises)
        return Emotion(side, now.level, taken, progress)

    # The clash under way.

    def _clash(self) -> ClashInPlay | None:
        fight, everyone, name = self.battle.fight, self.narrator.everyone, self.narrator.name
        if fight.clash is None:
            return None
        first, second = fight.actions[fight.clash.first], fight.actions.get(fight.clash.second or 0)
        fighter, target = everyone[first.fighter], everyone.get(first.target or "")
        if not self.sees(fighter) or (target and not self.sees(target)):
            return None
        over = fight.clash.over

        def to_come(action: PlayedCard | None) -> tuple[DieView, ...]:
            if action is None or over:
                return ()
            return tuple(self._die(action.fighter, action.card, index) for index in action.dice)

        return ClashInPlay(
            _title(self.battle.cards[first.card], first, second),
            name(fighter),
            fighter.side,
            self._played(first),
            name(target) if target else None,
            target.side if target else None,
            self._played(second) if second else None,
            tuple(self._exchange(pair) for pair in fight.clash.pairs if self.sees(everyone[pair.target])),
            (to_come(first), to_come(second)),
        )

    def _exchange(self, pair: Pair) -> Exchange:
        everyone, name = self.narrator.everyone, self.narrator.name
        return Exchange(
            self._roll(pair.first),
            name(everyone[pair.target]),
            tuple(map(self._roll, (pair.second, *pair.added))) if pair.second else (),
            pair.won,
            name(everyone[pair.blow.victim]) if pair.blow else None,
            self.say(pair.result()),
        )

    def _roll(self, throw: Throw) -> Roll:
        die = self._die(throw.fighter, throw.card, throw.index)._replace(kind=throw.kind)
        rolled_on = f"{throw.low}-{throw.high}" if throw.bent and die.roll else ""
        return Roll(die, throw.total, self.say(throw.sum_words()), rolled_on)


def _title(card: Card, first: PlayedCard, second: PlayedCard | None) -> str:
    if card.mass:
        return f"Mass attack, {'dice summed' if card.range == 'mass sum' else 'die by die'}"
    kind = "Clash" if second else "One-sided" if first.target else "Action"
    return f"{kind}, ranged" if card.range == "ranged" else kind
