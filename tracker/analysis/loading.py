"""The fight in a file, to be studied and never written to."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.commands.corrections import switched
from tracker.engine.core.errors import Refusal
from tracker.engine.core.words import match, shorten, unknown
from tracker.storage.campaign import Campaign
from tracker.storage.encounters import open_encounter
from tracker.storage.files import read_source
from tracker.storage.record import history_path
from tracker.storage.resume import load, normalize
from tracker.storage.saves import is_save


def fight_in(path: Path, campaign: Campaign, rules: Iterable[str] = ()) -> tuple[Battle[Any], list[str]]:
    """An encounter in setup or a save as it stands, and the file's warnings. A rule is `NAME=VALUE`."""
    path = campaign.locate(path)
    warnings: list[str] = []
    if history_path(path).exists() or is_save(source := read_source(path)):
        battle = load(path, campaign).battle
        normalize(battle)
    else:
        battle, warnings = open_encounter(source, campaign, seed=0)
    for rule in rules:
        _switch(battle, rule)
    return battle, warnings


def _switch(battle: Battle[Any], rule: str) -> None:
    word, _, value = (part.strip() for part in rule.partition("="))
    switches = type(battle.fight.rules).model_fields
    if not value:
        raise Refusal(f'"{shorten(rule)}" needs a value, as in --rule NAME=VALUE.')
    if (name := match(word, switches)) is None:
        raise Refusal(unknown("switch", word, switches))
    battle.fight.rules = switched(battle.fight.rules, name, value)
    battle.normalize()
