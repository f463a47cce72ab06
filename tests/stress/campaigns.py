"""Plays campaigns at random against a simple model: `python -m tests.stress.campaigns [OPERATIONS] [SEED]`.

Nothing that was confirmed may ever be missing from the party, and nothing may count twice.
"""

import random
import shutil
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import count

from tests.parties.crew import Crew
from tests.stress.scratch import scratch_campaign
from tracker.engine.core.params import quote
from tracker.engine.systems import NAMES
from tracker.importers.importing import import_files, usual_folder

OPERATIONS_IN_A_CAMPAIGN = 200
MAX_OPEN_FIGHTS = 3
#: Far above all that a campaign takes away, so that the model needs no rule for running out.
PLENTY = 5_000
#: Several differ only in what an id leaves out.
CARDS = ["Strike", "Strike+", "Strike!", "Parry", "Parry+", "Feint"]


@dataclass(eq=False)
class Member:
    name: str
    #: As the party's file has them.
    written: dict
    max_hp: int = PLENTY
    #: HP lost and money, as "lost" and "money".
    has: Counter = field(default_factory=Counter)
    notes: str = ""
    card: str = "Jab"


@dataclass(frozen=True)
class Moment:
    """A fight at one step: what it has done to each member, by member and "lost" or "money"."""

    changes: Counter
    over: bool = False

    @property
    def result(self):
        return +self.changes if self.over else Counter()


@dataclass(eq=False)
class Fight:
    """All the copies of one save."""

    names: dict
    #: What the party has had from it.
    result: Counter = field(default_factory=Counter)


@dataclass(eq=False)
class Save:
    fight: Fight
    path: object
    moments: list
    step: int
    visit: object = None


class Model:
    def __init__(self, campaign, system, seed):
        self.crew, self.system, self.rng = Crew(campaign, system), system, random.Random(seed)
        self.numbers, self.saves, self.cards, self.open_sheet = count(1), [], [], None
        self.members = [Member(f"Hand {n}", self._entry()) for n in "ABC"]
        for member in self.members:
            member.has["money"] = member.written.get("money", 0)
        self._write()

    # Fights.

    def start_fight(self):
        visit = self.crew.fight("start")
        fight = Fight({member: member.name for member in self.members})
        self._opened(Save(fight, visit.path, [Moment(Counter())] * 2, 1, visit))

    def play(self, save):
        member, amount = self.rng.choice(list(save.fight.names)), self.rng.randint(1, 9)
        name, now = quote(save.fight.names[member]), save.moments[save.step]
        what = self.rng.choice(["lost", "money", "notes"] if self.system == "zones" else ["lost", "notes"])
        lines = {"lost": "damage {} {}", "money": "adjust {} +{}z", "notes": "set {} notes Only here {}"}
        change = Counter({(member, what): amount} if what != "notes" else {})
        self._step(save, lines[what].format(name, amount), replace(now, changes=now.changes + change))

    def end(self, save):
        if not (now := save.moments[save.step]).over:
            self._step(save, "end party", replace(now, over=True))

    def travel(self, save):
        before, last = save.moments[save.step], len(save.moments) - 1
        step = self.rng.choice([save.step - 1, save.step + 1, last, self.rng.randint(1, last)])
        if 1 <= step <= last:
            save.visit({-1: "undo", 1: "redo"}.get(step - save.step, f"jump {step}"))
            save.step = step
            self._report(save, before, by_new_step=False)

    def save_as(self, save):
        self.saves.append(replace(save, moments=save.moments[:], visit=None))
        save.path = save.path.with_name(f"copy_{next(self.numbers)}.toml")
        save.visit.table.save_as(save.path)

    def close(self, save):
        save.visit.close()
        save.visit = None

    def copy_files(self):
        if save := self._closed_save():
            path = save.path.with_name(f"copy_{next(self.numbers)}.toml")
            for suffix in ("", ".history"):
                shutil.copy(f"{save.path}{suffix}", f"{path}{suffix}")
            self.saves.append(replace(save, path=path, moments=save.moments[:]))

    def reopen(self):
        if save := self._closed_save():
            save.visit = self.crew.open(save.path)
            self.saves.remove(save)
            self._opened(save)

    # The sheet.

    def change_sheet(self):
        member, amount = self.rng.choice(self.members), self.rng.randint(1, 9)
        changes = {"lost": f"damage {{}} {amount}", "notes": f"set {{}} notes Note {amount}"}
        changes["max_hp"] = f"set {{}} max_hp {PLENTY + amount}"
        if self.system == "zones":
            changes["money"] = f"adjust {{}} +{amount}z"
        what = self.rng.choice(list(changes))
        line = changes[what].format(quote(member.name))
        if self.rng.random() < 0.2:
            self._on_sheet(f"{line}; undo")
            return
        self._on_sheet(line)
        if what in ("lost", "money"):
            member.has[what] += amount
        else:
            setattr(member, what, f"Note {amount}" if what == "notes" else PLENTY + amount)

    def hold_sheet(self):
        """While it is open, results have to wait."""
        if self.open_sheet:
            self._visit_sheet()
        else:
            self.open_sheet = self.crew.open_sheet()

    def equip_import(self):
        if self.cards:
            self._visit_sheet()
            member = self.rng.choice(self.members)
            member.card = self.rng.choice(self.cards)
            names = self.crew.campaign.library(self.crew.sheet().table.battle.system).names("cards")
            [id] = (id for id, name in names.items() if name == member.card)
            self._on_sheet(f"equip {quote(member.name)} deck {id}")

    # Files.

    def edit_file(self):
        self._visit_sheet()
        self._edit(self.rng.choice(self.members))
        self.rng.shuffle(self.members)
        self._write()

    def rename(self):
        """To a new name, or to one that somebody once had."""
        self._visit_sheet()
        self.rng.choice(self.members).name = self._unused_name()
        self._write()

    def rewrite_and_assign(self):
        """More than the name changes, so the GM has to say whose the record is."""
        self._visit_sheet()
        member = self.rng.choice(self.members)
        old, member.name = member.name, f"Hand {next(self.numbers)}"
        self._edit(member)
        self._write()
        assert "kept aside" in self.crew.sheet(f"assign {quote(old)} {quote(member.name)}").said

    def import_again(self):
        if self.system != "clash":
            return
        campaign, rows = self.crew.campaign, self.rng.sample(CARDS, self.rng.randint(2, len(CARDS)))
        source = campaign.folder / "cards.csv"
        lines = (f"{name},1,slash {CARDS.index(name) + 1}-9\n" for name in rows)
        source.write_text("Name,Cost,Dice\n" + "".join(lines), "utf-8")
        assert not import_files([source], usual_folder(campaign), campaign).errors
        self.cards = sorted({*self.cards, *rows})

    def act(self):
        """One operation, and then the check. Gives its name."""
        anytime = [
            self.start_fight,
            self.copy_files,
            self.reopen,
            self.hold_sheet,
            self.edit_file,
            self.rename,
        ]
        anytime += [self.change_sheet] * 3 + [self.reopen, self.rewrite_and_assign]
        anytime += [self.import_again, self.equip_import] if self.system == "clash" else []
        in_a_fight = [self.play] * 6 + [self.end] * 4 + [self.travel] * 5 + [self.save_as, self.close]
        playing = [save for save in self.saves if save.visit]
        operation = self.rng.choice(anytime + in_a_fight if playing else anytime)
        operation(*[self.rng.choice(playing)] if operation in in_a_fight else [])
        self.check()
        return operation.__name__

    def check(self):
        fight = self.crew.next_fight().close()
        assert fight.names == [member.name for member in self.members]
        for member in self.members:
            one = fight[member.name]
            assert (one.max_hp, one.max_hp - one.hp, one.notes) == (
                member.max_hp,
                member.has["lost"],
                member.notes,
            )
            if self.system == "zones":
                assert one.money == member.has["money"]
            if self.system == "clash":
                assert fight.table.battle.content.cards[one.deck[0]].name == member.card

    def _entry(self):
        money = {"money": PLENTY} if self.system == "zones" else {}
        return {"hp": PLENTY, "description": f"Entry {next(self.numbers)}"} | money

    def _edit(self, member):
        what, value = self.rng.choice(list(member.written)), PLENTY + 100 + next(self.numbers)
        member.written[what] = f"Entry {value}" if what == "description" else value
        if what == "hp":
            member.max_hp = value
        elif what == "money":
            member.has["money"] = value

    def _unused_name(self):
        names = {f"Hand {letter}" for letter in "ABCDE"} - {member.name for member in self.members}
        return self.rng.choice(sorted(names))

    def _write(self):
        self.crew.write(*(self.crew.member(member.name, **member.written) for member in self.members))

    def _on_sheet(self, commands):
        (self.open_sheet or self.crew.sheet)(commands)

    def _visit_sheet(self):
        """So that it has seen each edit to the file before the next is made."""
        if self.open_sheet:
            self.open_sheet.close()
            self.open_sheet = None
        self.crew.sheet()

    def _closed_save(self):
        closed = [save for save in self.saves if not save.visit]
        return self.rng.choice(closed) if closed else None

    def _opened(self, save):
        playing = [other for other in self.saves if other.visit]
        if len(playing) == MAX_OPEN_FIGHTS:
            self.close(playing[0])
        self.saves.append(save)

    def _step(self, save, line, moment):
        save.visit(line)
        before = save.moments[save.step]
        save.step += 1
        save.moments[save.step :] = [moment]
        self._report(save, before, by_new_step=True)

    def _report(self, save, before, by_new_step):
        """The party follows a copy that agreed with it, and any new ending."""
        fight, now = save.fight, save.moments[save.step]
        if (now.result, now.over) == (before.result, before.over):
            return
        if fight.result == before.result or (now.over and by_new_step):
            for member, what in now.result | fight.result:
                member.has[what] += now.result[member, what] - fight.result[member, what]
            fight.result = now.result


def play(campaign, system, seed, operations):
    """Gives how often each operation was done."""
    model, done = Model(campaign, system, seed), []
    with model.crew.tables:
        try:
            for _ in range(operations):
                done.append(model.act())
        except BaseException as error:
            error.add_note(f"{system}, seed {seed}, after {len(done)} operations: ... {done[-8:]}")
            raise
    return Counter(done)


def main(operations=20_000, first_seed=0):
    done, campaigns = Counter(), -(-operations // OPERATIONS_IN_A_CAMPAIGN)
    for seed in range(first_seed, first_seed + campaigns):
        with scratch_campaign() as campaign:
            done += play(campaign, NAMES[seed % len(NAMES)], seed, OPERATIONS_IN_A_CAMPAIGN)
    print(f"{done.total():,} operations in {campaigns} campaigns; no fault")
    print(", ".join(f"{times:,} {name.replace('_', ' ')}" for name, times in done.most_common()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
