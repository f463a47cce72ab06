"""The words that mean the same in every system."""

from tracker.engine.effects.scripts.grammar.words import SCRIPT_WORDS
from tracker.engine.effects.syntax import STANDING
from tracker.engine.effects.vocabulary import Vocabulary, spellings

_SAME = {
    "round": "rounds",
    "enemy": "opponent foe",
    "enemies": "opponents foes",
    "fighter": "character unit",
    "fighters": "characters units",
    "hp": "health",
    "damage": "dmg",
    "max": "maximum",
    "min": "minimum",
    "a": "an",
    "and": "&",
    "on": "upon onto",
    "when": "whenever",
    "each": "every",
    "is": "are am 're",
    "was": "were",
    "have": "has 've",
    "do": "does",
    "cannot": "can't",
    "isn't": "aren't",
    "don't": "doesn't",
    "copy": "copies",
    "apply": "applies",
    "%": "percent",
    "against": "vs versus",
    ".": "!",
    "30": "thirty",
    "40": "forty",
    "50": "fifty",
}
_TAKES_S = """stack level point value time gain get receive inflict give grant restore recover heal regain
lose take suffer deal add remove destroy boost increase raise reduce lower decrease become spend consume use
roll hit land win kill defeat hold cost drop fall start begin end contain"""
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen twenty"""
SOMEONE = "a? enemy/target/fighter/someone"
BATTLE = "battle/fight/act/encounter"

COMMON = SCRIPT_WORDS | Vocabulary(
    spellings=spellings(_SAME, _TAKES_S)
    | {word: str(number) for number, word in enumerate(_NUMBERS.split())},
    names={"status": "statuses"},
    fighters={
        "user/itself/himself/herself/themselves/themself/oneself/bearer/owner/wielder | this fighter": "self",
        "that/this? target/enemy/attacker/victim/killer": "target",
    },
    groups={
        "each other | both fighters? | 1 another | both? self/user/you/yourself and target/enemy"
        "| both? target/enemy and self/user/you/yourself": "both",
        "all? of? your? allies | each ally | your? whole? party/team": "allies",
        "self/user/yourself and all? allies | all allies including self/user/yourself": "allies",
        "all? of? your? other allies | each other ally": "other allies",
        "all allies except self/user/yourself": "other allies",
        "each 1 picked | that/same ally | those allies/enemies": "picked",
        "all? of? your? enemies | each enemy": "enemies",
        "all? other enemies | each other enemy": "other enemies",
        "all/each party member/members": "party",
        "all/each other party member/members": "other party",
        "everyone/everybody | all fighters | each fighter": "everyone",
        "everyone/everybody else | all other fighters | each other fighter | all others": "others",
    },
    members={
        "ally/allies": "allies",
        "enemy/enemies": "enemies",
        "fighter/fighters": "everyone",
        "party member/members": "party",
    },
    picks={
        "of your/user 's? choice | you choose": "chosen",
        "chosen? at random | randomly": "random",
        "with lowest/least current? hp": "lowest hp",
        "with highest/most current? hp": "highest hp",
    },
    measures={
        "hp | hit point": "hp",
        "max hp": "max hp",
        "missing/lost hp | hp missing/lost": "lost hp",
        "other? living/surviving? ally/allies | other? ally/allies currently/still? alive/standing": "allies",
        "dead/fallen/defeated ally/allies | ally/allies that/who have? died/fallen": "fallen allies",
        "living/surviving? enemy/enemies alive/standing?": "enemies",
        "round number": "round",
        "damage dealt/taken/done/received/inflicted": "damage",
        "stack/amount? spent/consumed this? way?": "spent",
    },
    maxima={"hp": "max hp"},
    exact_measures=("hp",),
    events={
        "always/passive/constant": STANDING,
        f"{BATTLE} start/begin | start/beginning of a/each? {BATTLE}": "battle start",
        "a/each? round start/begin | start/beginning of a/each/your? round": "round start",
        f"hit/hitting | hit/hitting {SOMEONE} | land/landing a hit | a/each hit | land": "hit",
        "is/being/getting/get hit/struck | struck | take/taking a hit | hit taken": "when hit",
        f"a/each? kill | kill/killing/defeat/defeating {SOMEONE} | enemy/target kill": "kill",
        "death/dying/die/dies | is/being? killed/defeated": "death",
        "a/any/another? ally 's? death/dies/fall | death of a ally": "ally death",
        "a/any/another? ally is killed/defeated": "ally death",
        "a/each? round end | end of a/each/your? round": "round end",
    },
    bare_events=("battle start", "round start", "round end"),
    event_subjects=("you/user/bearer/owner/i/it | this fighter/attack",),
    durations={
        "for/during? this round | for/during round | for rest of this? round | until end of this? round": (
            "round",
        ),
        "for/during/in/on? next/following round": ("next round",),
        "for? this round? and next round? | for 2 round | until end of next round": ("round", "next round"),
        f"for/during? this {BATTLE} | for rest? of? this? {BATTLE} | until end of {BATTLE} | permanently": (
            "fight",
        ),
    },
    periods={"per/a/each round": "round", f"per/a/each {BATTLE}": "fight"},
    vitals={"hp": "hp"},
    verbs={
        "gain/get/have/obtain/earn/add": "gain",
        "give/grant": "give",
        "inflict/apply/cause": "inflict",
        "fully? restore/recover/heal/regain/replenish/refill": "recover",
        "lose/remove/cure/purge/cleanse/clear/dispel/subtract": "lose",
        "take/suffer/receive": "take",
        "deal/do": "deal",
        "boost/increase/raise": "raise",
        "reduce/lower/decrease": "lower",
    },
    nouns={"hp | hit point": ("hp", ()), "damage": ("damage", ()), "hp damage": ("damage", ("hp",))},
)
