"""Clash's vocabulary: the video game's words, and what each means."""

from tracker.engine.clash.dialect.grammar import (
    tallies,
    traits,
)
from tracker.engine.clash.dialect.syntax import ATTACKS, DEFENSES, PLACES
from tracker.engine.effects.grammar.common import SOMEONE
from tracker.engine.effects.syntax import STANDING
from tracker.engine.effects.vocabulary import Vocabulary, spellings

_SAME = {
    "round": "scene scenes turn turns",
    "card": "cards page pages",
    "attack": "offensive offense offence atk",
    "block": "defense defence guard blocking",
    "evade": "evasion dodge evasive",
    "slash": "slashing",
    "pierce": "piercing",
    "blunt": "bludgeoning",
    "light": "lights",
    "clash": "clashes",
    "damage": "damages",
    "power": "pow pwr",
    "speed": "spd",
    "cooldown": "cd",
    "user": "bearer",
    "ally": "teammate",
    "allies": "teammates",
    "fight": "reception",
    "2": "ii",
    "3": "iii",
    "4": "iv",
    "5": "v",
}
_GAME_WORDS = """target attacker ally allies fighter fighters librarian librarians user this next all
card die dice hp power speed stagger staggered coin deck round phase battle fight clash status is become
use play draw discard
exhaust destroy kill attack attacks hit roll spend summon summons spawn spawns transform transforms copy swap
switch ignore ignores prevent prevents block evade cancel redirect seal steal revive act skip cost choose"""
_THIS = "this/it/a combat? card?"

CLASH_WORDS = Vocabulary(
    spellings=spellings(_SAME, "coin duplicate draw discard exhaust play stagger"),
    names={"card": "cards"},
    fighters={"this/selected? librarian": "self"},
    groups={
        "all fighter/fighters in/on stage/field/battlefield | all fighter | fighters": "everyone",
        "all? fighters except self/user | everyone except self/user": "others",
        "all? librarians except self/user": "other party",
        "you and all? your? allies": "allies",
        "all? librarians | each librarian": "party",
        "all/each other librarian/librarians": "other party",
    },
    picks={
        f"with {word} current? {words}": f"{end} {measure}"
        for word, end in (("lowest/least/fewest", "lowest"), ("highest/most", "highest"))
        for words, measure in (
            ("speed", "speed"),
            ("stagger resist?", "stagger"),
            ("light", "light"),
            ("missing hp", "lost hp"),
            ("max hp", "max hp"),
        )
    }
    | {"with lowest hp percentage/%/ratio | with lowest percentage/% of hp": "highest lost hp percent"}
    | {"with highest hp percentage/%/ratio | with highest percentage/% of hp": "lowest lost hp percent"}
    | tallies.tally_picks(),
    superlatives={
        "slowest": "lowest speed",
        "fastest": "highest speed",
        "most injured/wounded/hurt/damaged": "highest lost hp",
    },
    members={"librarian/librarians": "party"},
    measures={
        "stagger resist/resistance?": "stagger",
        "max stagger resist/resistance?": "max stagger",
        "missing/lost stagger resist?": "lost stagger",
        "light": "light",
        "max light": "max light",
        "missing light": "lost light",
        "speed value? | speed die/dice value/roll": "speed",
        "hand size | card in/on your/their? hand | card held": "hand",
        "deck size | card left/remaining? in your/their? deck": "deck",
        "personal/team? emotion/emotional level?": "emotion",
        "emotion? coin": "coins",
        "unique/different? status? ailment/ailments | unique/different? debuff/debuffs": "ailments",
        "natural value | die/dice 's value | value of this? die": "natural roll",
        "amount/stack? purged/removed/exhausted amount? this? way? | card exhausted this? way?": "that much",
        "amount/stack gained/inflicted | amount/hp recovered/restored/healed": "that much",
        **tallies.tally_words(),
        "this? card 's? original? cost | original? cost of this card": "cost",
        "this? die/dice? 's? final? roll/result value/result? | number/amount/value rolled": "roll",
        "this? die? 's? natural/base roll value/result?": "natural roll",
        "this? card 's number of dice | number of dice on this? card | dice on this card": "card dice",
        **{
            f"this? card 's number of {kind} dice | {kind} die/dice on/in this? card": f"card {kind} dice"
            for kind in ("attack", "defensive")
        },
        "%/percentage of? max? hp missing/lost | %/percentage of? missing/lost hp": "lost hp percent",
        "light spent/consumed this? way?": "spent",
        "card? discarded card? this? way?": "discarded",
    },
    held_measures={"card": "hand"},
    maxima={"stagger": "max stagger", "light": "max light"},
    exact_measures=("hand", "cost"),
    facts={
        "staggered": "staggered",
        "a ally": "ally",
        "a librarian": "librarian",
        "lowest in hp on its side": "lowest hp",
        "highest in hp on its side": "highest hp",
        "alive/active/standing/present": "alive",
        "rolling a counter die": "counter",
        **{f"rolling? {place} of/on its/this/a card": place for place in PLACES},
        "weak/fatal to this/that? die/attack 's? damage? type?": "weak",
        "in/making? a? 1 sided attack/attacks? | unopposed": "one-sided",
        "a? singleton deck? | no duplicate card? in your? deck": "singleton",
        "your? deck is singleton | your? deck have/contain no duplicate card?": "singleton",
        "roll/rolled/rolling? a? max roll/value | roll/rolled/rolling its? max value/roll?": "max roll",
        "roll/rolled/rolling? a? min roll/value | roll/rolled/rolling its? min value/roll?": "min roll",
    },
    events={
        "combat phase? start/begin | start/beginning of combat phase?": "combat start",
        f"use/play/used/played | use/using/play/playing {_THIS}": "use",
        "is used/played | a card is used/played": "use",
        "spending stack": "spend",
        "land/landing a attack": "hit",
        "before roll/rolling": STANDING,
        "use end | a? clash end | end of a? clash/engagement": "after use",
        "clash tie/draw | a? tie | tying a? clash | a clash is tied": "clash tie",
        "a? miss/misses/missing a? attack? | do not connect/hit/land": "miss",
        "fail/fails/failing to hit/connect/land": "miss",
        "is selected/picked/chosen/acquired | selection/acquisition": "battle start",
        "selecting/picking/choosing/acquiring this card": "battle start",
        "take/taking/suffer/suffering/receive/receiving damage | is/being? damaged": "damaged",
        "recover/recovering from stagger | recover/recovering from being staggered": "unstaggered",
        "emotion level rises/increase/up/rise | emotion level goes up | level up": "level up",
        "a/another/any ally is/get hit": "ally hit",
        "a/another/any ally is/get/become staggered": "ally staggered",
        "a/any? enemy dies/fall/death | a/any enemy is killed/defeated": "enemy death",
        "another fighter dies/fall/death | another fighter is killed/defeated": "other death",
        "a? clash start/begin | start/beginning of a/each? clash | entering a clash": "clash start",
        "roll/rolling/rolled | is rolled | die/dice roll | roll dice": "roll",
        "clash win/won/victory | win/winning a? clash | win | a? successful clash": "clash win",
        "clash lose/loss/lost/defeat | lose/losing a? clash": "clash lose",
        f"stagger | stagger/staggering {SOMEONE} | target/enemy stagger": "stagger",
        "is/being/getting/get/become/becoming? staggered": "when staggered",
        "a card is discarded": "discard",
        f"discard/discarded | is/being discarded | discard/discarding {_THIS}": "discard",
    },
    bare_events=("combat start", "clash start", "clash win", "clash lose"),
    event_subjects=("this card/die/abnormality | this/selected? librarian",),
    durations={
        **{f"for {count} round": (f"{count} rounds",) for count in range(3, 11)},
        **{f"for next {count} round": (f"next {count} rounds",) for count in range(2, 11)},
        **{f"only {count} round from now": (f"in {count} rounds",) for count in range(2, 11)},
        "until this card end": ("card",),
        "for duration/remainder of this? battle/fight/act/encounter | until death | from now on": ("fight",),
        "for/during? this round only | for duration/remainder of this? round": ("round",),
    },
    periods={"per/a/each combat? card": "card"},
    verbs={
        "is inflicted/afflicted with | is given/granted": "gain",
        "sacrifice": "lose",
        "regenerate/regenerates/regen/regens/refund/refunds | get/gain back": "recover",
        "reflect/reflects/return/returns": "deal",
    },
    currencies={"light": "light"},
    vitals={"stagger resist?": "stagger"},
    nouns={
        "stagger resist/resistance/point?": ("stagger", ()),
        "light": ("light", ()),
        traits.AILMENTS: ("ailments", ()),
        "max hp": ("max hp", ()),
        "max stagger resist/resistance?": ("max stagger", ()),
        "max light capacity? | light capacity": ("max light", ()),
        "hp recovery | healing received | incoming healing": ("recovery", ()),
        "true/fixed/pure damage": ("damage", ("hp",)),
        "outgoing damage": ("damage", ()),
        "physical damage": ("damage", ("hp",)),
        "damage or stagger damage": ("damage", ("hp", "stagger")),
        "stagger damage | break damage": ("damage", ("stagger",)),
        "hp damage? and stagger damage | damage and stagger damage": ("damage", ("hp", "stagger")),
        "die/dice? power": ("power", ()),
        "base? min roll/dice/die? value/values?": ("min", ()),
        "base? max roll/dice/die? value/values?": ("max", ()),
        "speed value?": ("speed", ()),
        "speed die/dice slot/slots?": ("speed dice", ()),
        "positive? emotion? coin | positive emotion point?": ("coins", ()),
        "negative emotion? coin | negative emotion point?": ("negative coins", ()),
    },
    kinds={
        "attack": ATTACKS,
        "defensive": DEFENSES,
        **{kind: frozenset({kind}) for kind in ATTACKS | DEFENSES},
    },
    game_words=tuple(_GAME_WORDS.split()),
    flavour_openers=("you", "your", "a", "he", "she", "his", "her", "it", "its"),
)
