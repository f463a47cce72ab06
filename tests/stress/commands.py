"""Random commands in every system, with undo, redo, reloads and players' moves among them.

python -m tests.stress.commands [COMMANDS] [FIRST SEED]
"""

import random
import sys
from collections import Counter
from itertools import count

from tests.stress.lines import any_line
from tests.stress.scratch import scratch_campaign
from tests.support import shipped_encounters, snapshot
from tracker.engine.clash.events import CardsMoved, Fate
from tracker.engine.clash.resolve import actions
from tracker.engine.core.agenda import Stride
from tracker.engine.core.encounters.events import Became
from tracker.engine.core.errors import Refusal
from tracker.engine.core.secrecy import GM, TABLE, narrator_for, players_names
from tracker.engine.core.snapshot import copy, freeze
from tracker.engine.systems import NAMES
from tracker.seat import Move, seats_at
from tracker.table import Table
from tracker.web.room import Room, Visitor
from tracker.writeup import markdown

A_FIGHT = 250
BARS = ("hp", "stagger", "light", "mp", "ip")
#: These may bring another set of cards, by going back or by the GM's word.
REDEALING = ("undo", "redo", "jump", "restore", "reroll", "equip", "set", "exhaust")


def play(campaign, system, seed, commands=A_FIGHT):
    """One fight. Gives how often each command was carried out, and how often one was refused."""
    rng, done = random.Random(seed), Counter()
    table = Table.open(rng.choice(shipped_encounters(system)), campaign, seed)
    table.save_anew()
    opening = snapshot(table.battle)
    try:
        for _ in range(commands):
            done[_one_command(table, rng)] += 1
            if rng.random() < 0.1:
                done[_one_move(table, rng)] += 1
            if rng.random() < 0.03:
                before = table.battle.fight
                table.close()
                table = Table.open(table.record.path, campaign)
                assert table.battle.fight == before and not table.notices
                done["(reload)"] += 1
            if rng.random() < 0.03:
                assert_can_go_on(table.battle)
        assert markdown(table.view(GM)) and markdown(table.view(TABLE))
        table.do(f"undo {2 * commands}" if table.record.step else "jump 0")
        assert snapshot(table.battle) == opening
    finally:
        table.close()
    return done


def _one_command(table, rng):
    before, step, cards = snapshot(table.battle), table.record.step, cards_held(table.battle)
    try:
        line = "undo 5" if table.battle.fight.result and rng.random() < 0.3 else any_line(table.battle, rng)
        events = table.do(line)
    except Refusal:
        assert snapshot(table.battle) == before
        return "(refused)"
    name, battle = line.removeprefix("force ").split()[0], table.battle
    assert_sound(table)
    assert_secret(battle, events)
    if name not in REDEALING:
        given = {e.fighter for e in events if isinstance(e, CardsMoved) and e.verb != "discards"}
        given |= {e.fighter for e in events if isinstance(e, Fate) and e.what == "is exhausted"}
        given |= {e.fighter for e in events if isinstance(e, Became)}
        for id, held in cards_held(battle).items():
            assert id in given or cards.get(id) in (held, None), line
    # `restore` may come to the next step of another branch.
    if table.record.step == step + 1 and rng.random() < 0.1 and name != "restore":
        after = snapshot(battle)
        table.do("undo")
        assert snapshot(table.battle) == before, line
        table.do("redo")
        assert snapshot(table.battle) == after, line
    return name


def _one_move(table, rng):
    """Draws a seat's page and the table screen, and sends one of that seat's moves twice."""
    seats = seats_at(table)
    if not seats:
        return "(refused)"
    key, room = rng.choice(list(seats)), Room(table.campaign, lambda: table)
    room.seating.seats = {key: "phone"}
    assert room.page(Visitor(room.seating.join, "phone")) and room.page(Visitor(room.seating.screen, None))
    seat = seats[key]
    allowed = [offer for offer in seat.offers() if not offer.action.blocked_by]
    # A die that the GM has typed ahead may not fit, which refuses whatever rolls it.
    if not allowed or any(fighter.rolls for fighter in table.battle.fighters):
        return "(refused)"
    action, targets = rng.choice(allowed)
    aimed = rng.sample(list(targets), min(len(targets), rng.randint(1, action.max_targets)))
    move = Move(str(rng.random()), seat.moment, action.key, tuple(aimed))
    assert [seat.submit(move), seat.submit(move)] == [True, False], action.command
    assert_sound(table)
    return "(seat)"


def cards_held(battle):
    """Each clash fighter's own cards, wherever they are."""

    def own(fighter):
        if fighter.form and fighter.form.rounds_left:
            return Counter(fighter.form.hand + fighter.form.deck)
        played = [action.card for action in actions.live(battle, fighter) if action.source == "hand"]
        return Counter(fighter.hand + fighter.deck + played)

    return {one.id: own(one) for one in battle.fighters} if battle.system.name == "clash" else {}


def assert_sound(table):
    battle = table.battle
    assert freeze(copy(battle)) == freeze(battle)
    for one in table.state()["fighters"]:
        assert all(0 <= one[bar] <= one[f"max_{bar}"] for bar in BARS if f"max_{bar}" in one), one
    for key in ("letter", "name"):
        assert len({getattr(one, key) for one in battle.fighters}) == len(battle.fighters)


def assert_secret(battle, events):
    # The players number a group by those that they have seen, so one of those may have a hidden one's name.
    hidden = {one.name for one in battle.fighters if one.hidden} - set(players_names(battle).values())
    for row in narrator_for(battle, TABLE).lines(events):
        assert not any(span.text in hidden and span.role in ("party", "enemies") for span in row), row


def assert_can_go_on(battle):
    """A copy reaches its end or the round after next."""
    battle = copy(battle)
    fight, last = battle.fight, battle.fight.round + 2
    for fighter in battle.fighters:
        fighter.dice, fighter.rolls = "app", []
    for _ in range(500):
        if question := fight.question:
            fight.answers += [question.options[0].id] if question.options else []
            battle.settle()
        elif fight.result or fight.round >= last:
            return
        else:
            battle.step(Stride.ROUND)
    raise AssertionError("the fight is stuck")


def main(commands=100_000, first_seed=0):
    done, seeds = Counter(), count(first_seed)
    while done.total() - done["(reload)"] < commands:
        seed = next(seeds)
        with scratch_campaign() as campaign:
            try:
                done += play(campaign, NAMES[seed % len(NAMES)], seed)
            except BaseException as error:
                error.add_note(f"seed {seed}")
                raise
    reloads, refused = done.pop("(reload)"), done.pop("(refused)")
    print(f"{done.total() + refused:,} commands of {len(done)} kinds, of which {refused:,} were refused")
    travels = done["undo"] + done["redo"] + done["jump"]
    print(f"{done['(seat)']:,} were moves from a seat")
    print(f"{travels:,} were undo, redo or jump, with {reloads:,} reloads among them; no fault")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
