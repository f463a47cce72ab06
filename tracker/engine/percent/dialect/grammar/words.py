"""Percent's vocabulary."""

from dataclasses import replace

from tracker.engine.effects.grammar.common import BATTLE, COMMON, SOMEONE
from tracker.engine.effects.grammar.cursor import Cursor, Unsound, rule
from tracker.engine.effects.grammar.flavour import flavour
from tracker.engine.effects.syntax import Lasts, One
from tracker.engine.effects.vocabulary import Vocabulary, spellings
from tracker.engine.percent.content.fields import STATS
from tracker.engine.percent.dialect.grammar import attacks, bars, changes, conditions, statuses, subjects

MAX_TURNS = 20
_SAME = {
    "pow": "power",
    "knw": "knowledge",
    "dex": "dexterity",
    "mp": "mana",
    "armor": "armour",
    "defense": "defence defenses defences",
    "ability": "abilities",
    "status": "statuses",
    "miss": "misses",
    "pass": "passes",
    "bypass": "bypasses",
    "leech": "leeches",
    "deal": "dealing",
    "recover": "regenerate regenerates",
    "recharge": "recharges",
    "inflict": "inflicting",
    "dc": "dcs difficulty",
}
_TAKES_S = """turn attack dodge strike counter counterattack retaliate riposte drain steal siphon ignore
pierce resist resistance reflect return cure cleanse purge clear dispel strip check test save rank skill
make fail succeed wield afflict cause revive resurrect survive rise stay remain taunt provoke ailment
debuff buff boon attacker weapon"""
_WHOSE = "your/its/their/his/her/each/a"
_TURN = (
    "{0} of {1}? own? turn | {0} of each of {1} turn | {0} of user/bearer/wearer/wielder 's turn | turn {0}"
)
_YOURS = "your next turn | user 's next turn"
_THEIRS = "its/their/his/her own? next turn | target/bearer/attacker 's next turn"
_GAME_WORDS = """healing healed doubled halved reduced increased lowered raised stat stats creature creatures
hp mp pow knw dex dc damage attack attacked ability weapon armor defense resistance
resist roll check test save turn round action target targets enemy enemies ally allies attacker user
wielder wearer bearer everyone them they it hit miss dodge counter counterattack drain steal ignore
reflect ward shield status ailment buff debuff bonus penalty cooldown cost revive dispel summon summons
prone knock knocks knocked push pushes pushed pull pulls pulled move moves moved range ranged melee reach
first last always free again extra more less critical crit invisible hidden hide flee flees escape escapes
disarm disarms grab grabs kill die dies death fall resistant vulnerable weak protect protects block blocks
guard guards cover covers act acts initiative order swap swaps switch teleport teleports fly flies stun
stuns sleep sleeps asleep fear vanish vanishes disappear disappears hides sacrifice sacrifices during
become underwater weakest strongest nearest"""


def _each(opener: str, phrases: str) -> str:
    return " | ".join(f"{start} {phrase}" for start in opener.split("|") for phrase in phrases.split("|"))


#: A round counts as a turn, since everyone has one turn in each.
_DURATIONS: dict[str, tuple[Lasts, ...]] = {
    **{
        f"for next? {n} turn/round | for its/their/your next {n} turn": (f"{n} turns",)
        for n in range(1, MAX_TURNS + 1)
    },
    "for a turn/round": ("1 turns",),
    "for/during? this round | for rest of this? round | until end of this? round": ("round",),
    "for/during/in? next round": ("next round",),
    f"for/during? this {BATTLE}/scene/combat | permanently"
    f"| for rest? of? this? {BATTLE}/scene/combat"
    f"| until end of {BATTLE}/scene/combat": ("fight",),
    "for/during? this turn | until end of this? turn": ("this turn",),
    _each("until | until start/beginning of", _YOURS): ("until your next turn",),
    _each("until | until start/beginning of", _THEIRS): ("until its next turn",),
    _each("until end of | through", _YOURS): ("through your next turn",),
    _each("until end of | through/on/during/for", _THEIRS) + " | on/during? your? next turn": (
        "through its next turn",
    ),
    "on/for/to/with your/its/their? next attack": ("next attack",),
    "from/against/on next hit/attack against/on you/it/them | from next hit/attack| until next? hit": (
        "next hit",
    ),
    "for/on/with/against/from/to this/that attack/action": ("action",),
    "for/on/from this/that hit": ("blow",),
}


@rule
def _bearer(c: Cursor) -> One | None:
    """On a status, the victim is whoever has it."""
    return "self" if c.site == "status" and c.take("victim | afflicted/affected fighter/target?") else None


@rule
def _no_flavour(c: Cursor) -> None:
    """Flavour tells of someone or something. "Shatters shields" has no word of the game, but it is a rule."""
    if c.sees(flavour) and not (c.follows_the() or c.reach("a/you/your/with/he/she")):
        raise Unsound("")


_WORDS = Vocabulary(
    spellings=spellings(_SAME, _TAKES_S),
    names={"element": "elements", "skill": "skills", "ability": "abilities", "weapon": "weapons"},
    fighters={
        "wearer/caster": "self",
        "each? target/targets/enemy/enemies it/you hit | each target hit | targets hit": "target",
    },
    fighter_rules=(_bearer,),
    groups={"whoever it helps": "helped"},
    measures={
        "mp": "mp",
        "max mp": "max mp",
        "missing/lost mp | mp missing": "lost mp",
        **{f"{stat} stat/score?": stat for stat in STATS},
        **{f"base {stat}": f"own {stat}" for stat in STATS},
        "ailment/debuff | negative/harmful? status effect/effects?": "ailments",
        "natural roll": "natural",
        "margin": "margin",
    },
    maxima={"mp": "max mp"},
    exact_measures=("mp", *STATS),
    count_rules=(bars.that_damage,),
    facts={
        "wounded/hurt/injured": "wounded",
        "unarmed": "unarmed",
        "armored/armoured | wearing armor": "armored",
        "unarmored/unarmoured | wearing? no armor": "unarmored",
        "already? acted this? round? | done with this round": "acted",
    },
    condition_rules=(conditions.clause,),
    predicate_rules=(conditions.predicate,),
    possession_rules=(conditions.possession,),
    guard_rules=(conditions.on_a_natural,),
    events={
        "use/used/using/cast | is used/cast | use/using this ability?": "use",
        "end of use": "used",
        f"attack/attacking | attack/attacking {SOMEONE} | make/making a attack": "attack",
        "hit , before damage": "hitting",
        "deal damage | a? successful hit/attack | your? attack hit": "hit",
        "each target": "reach",
        f"miss/missing | miss {SOMEONE} | a miss | your? attack miss": "miss",
        "is? targeted": "targeted",
        "is? hit , before taking damage": "being hit",
        "dodge/dodging | a? successful dodge | successfully dodge | is? missed": "dodge",
        "is/being? attacked": "attacked",
        "take/taking/suffer damage | is/being? damaged/hurt": "damaged",
        "is/being? healed | recover/regain hp": "healed",
        "resist/resisting | resist/resisting a/any status effect?": "resist",
        "is? afflicted | gain a status": "afflicted",
        "a/any/another? ally is? hit": "ally hit",
        "a/any/another? ally go/goes down | a/any/another? ally is down/downed": "ally death",
        "combat start/begin | start/beginning of combat": "battle start",
        _TURN.format("start/beginning", _WHOSE) + " | your/its turn start/begin": "turn start",
        _TURN.format("end", _WHOSE) + " | your/its turn end": "turn end",
    },
    bare_events=("turn start", "turn end"),
    event_subjects=("wearer/wielder | this ability/weapon",),
    trigger_rules=(conditions.trigger, conditions.if_it_hits, conditions.next_time, conditions.each_hit),
    event_rules=(conditions.happening,),
    qualifier_rules=(conditions.qualified,),
    periods={"per/a/each turn": "turn", "per/a/each combat/scene": "fight"},
    currencies={"mp": "mp"},
    nouns={"mp": ("mp", ())},
    subject_rules=(subjects.attacks,),
    verb_rules=(
        *(attacks.takes, attacks.costs_less, attacks.switches, attacks.ignores, attacks.meets),
        *(statuses.must_pass, statuses.is_immune, bars.harms, attacks.reaches, attacks.attacks_freely),
        *(bars.reflects, bars.drains, bars.wards, bars.revives, bars.heals, bars.recovers),
        *(changes.gains, changes.raises, attacks.hits, statuses.cures, statuses.afflicts, attacks.takes_up),
    ),
    operation_rules=(attacks.retypes, attacks.sets_defense, changes.is_raised, statuses.ends),
    statement_rules=(attacks.only_a_limit, attacks.deals_none, attacks.starts_with, _no_flavour),
    game_words=tuple(_GAME_WORDS.split()),
)

VOCABULARY = replace(COMMON | _WORDS, durations=_DURATIONS)
