"""The vocabulary of scripts, which is part of every dialect's."""

from tracker.engine.effects.scripts.grammar import fighters, triggers, verbs
from tracker.engine.effects.vocabulary import Vocabulary

SCRIPT_WORDS = Vocabulary(
    # No node has a field "fighter": names.py has how fighters are named.
    names={"entry": "bestiary", "fighter": "fighters"},
    groups={"all? of? players/heroes/pcs | each player/hero/pc": "party"},
    members={"player/players/hero/heroes/pc/pcs": "party"},
    fighter_rules=(fighters.one_by_name,),
    target_rules=(fighters.some_by_name,),
    amount_rules=(fighters.headcount,),
    condition_rules=(fighters.who_is_left,),
    predicate_rules=(fighters.hp_drops,),
    guard_rules=(triggers.in_rounds, triggers.as_soon_as, fighters.at_hp),
    trigger_rules=(triggers.rounds, triggers.falling, triggers.tagged_threshold, triggers.heard_by),
    verb_rules=(verbs.verb_phrase,),
    subject_rules=(verbs.its_owner,),
    operation_rules=(verbs.acts_on_others,),
)
