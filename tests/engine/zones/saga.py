"""A campaign on disk, with a party of two."""

import tomllib
from contextlib import ExitStack

from tests.engine.zones.arena import CONTENT, Arena, encounter, npc, pc
from tracker.engine.core.content.library import Source
from tracker.engine.zones.system import SYSTEM
from tracker.table import Table

NO_ENTRANCE = "rules.villain_entrance = false"
KIT = 'money = 20, stress = 1, bonds = { Oda = 1 }, items = ["Rope"]'


class Saga:
    def __init__(self, campaign):
        self.campaign = campaign
        self.tables = ExitStack()
        self.write(pc(more=KIT, zone=None), pc("Oda", zone=None))

    def write(self, *members):
        party = f'[parties.crew]\nquestions = ["Did you dare?"]\nfighters = [{", ".join(members)}]'
        (self.campaign.content / "crew.toml").write_text(f'system = "zones"\n{party}\n{CONTENT}')
        self.campaign.refresh()

    def open_sheet(self):
        return Arena(self.tables.enter_context(Table.party_sheet(SYSTEM, "crew", self.campaign)))

    def sheet(self, *commands):
        """One visit: the sheet is closed again, and can still be read."""
        with Table.party_sheet(SYSTEM, "crew", self.campaign) as table:
            sheet = Arena(table)
            sheet.log = sheet(*commands)
        return sheet

    def fight(self, *commands, top=""):
        """A saved fight against a villain, in setup."""
        text = encounter(npc(more='villain = "minor"'), top=f'party = "crew"\n{NO_ENTRANCE}\n{top}')
        table = Table.start(Source("ambush.toml", tomllib.loads(text)), self.campaign, seed=4)
        self.tables.enter_context(table).save_anew()
        game = Arena(table)
        game(*commands)
        return game

    def reopen(self, game):
        path = game.table.record.path
        game.table.close()
        return Arena(self.tables.enter_context(Table.open(path, self.campaign)))
