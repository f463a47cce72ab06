"""A campaign on disk with a party of two, in any system."""

from contextlib import ExitStack

import tomli_w

from tests.pitfalls.cast import TABLES, fighter
from tracker.engine.core.content.library import Source
from tracker.engine.systems import system_named
from tracker.table import Table

#: Something to change gear for, and a passive to be given.
MORE = {
    "clash": {"cards": {"jab": {"dice": ["pierce 1-6"]}, "hook": {"dice": ["slash 2-7"]}}},
    "percent": {},
    "zones": {"attacks": {"jab": {"roll": "dex+mig", "damage": 1}, "hook": {"roll": "dex+dex", "damage": 4}}},
}


class Visit:
    """A table, with all that it has logged and warned of."""

    def __init__(self, table):
        self.table, self.log = table, []

    def __call__(self, commands):
        for command in filter(None, commands.split(";")):
            self.log += self.table.apply(command)
        return self

    def __getitem__(self, name):
        return next(one for one in self.table.battle.fighters if one.name == name)

    @property
    def names(self):
        return [one.name for one in self.table.battle.fighters if one.side == "party"]

    @property
    def said(self):
        return "\n".join(self.table.notices)

    @property
    def path(self):
        return self.table.record.path

    def close(self):
        self.table.close()
        return self


class Crew:
    def __init__(self, campaign, system):
        self.campaign, self.system, self.tables = campaign, system, ExitStack()
        self.id = "crew"
        self.write(self.member("Ines"), self.member("Oren", hp=50))

    def member(self, name, **keys):
        own = {"money": 20, "items": ["Rope"]} if self.system == "zones" else {}
        return fighter(self.system, name, "party", **own | keys)

    def write(self, *members, **tables):
        party = {"system": self.system, "parties": {self.id: {"fighters": list(members)}}}
        text = tomli_w.dumps(party | TABLES[self.system] | MORE[self.system] | tables)
        (self.campaign.content / "crew.toml").write_text(text, "utf-8")
        self.campaign.refresh()

    def open_sheet(self):
        return self._visit(Table.party_sheet(system_named(self.system), self.id, self.campaign))

    def sheet(self, commands=""):
        """One visit: the sheet is closed again, and can still be read."""
        sheet = self.open_sheet()
        try:
            return sheet(commands)
        finally:
            sheet.close()

    def next_fight(self, **keys):
        """In setup, and never saved."""
        encounter = {"system": self.system, "name": "Cellar", "party": self.id, "rules": {"wounds": "carry"}}
        encounter |= {"fighters": [fighter(self.system, "Rat", "enemies")]} | keys
        self.campaign.refresh_if_changed()
        return self._visit(Table.start(Source("cellar.toml", encounter), self.campaign, 1))

    def fight(self, commands="", **keys):
        fight = self.next_fight(**keys)
        fight.table.save_anew()
        return fight(commands)

    def open(self, path, campaign=None):
        return self._visit(Table.open(path, campaign or self.campaign))

    def _visit(self, table):
        return Visit(self.tables.enter_context(table))
