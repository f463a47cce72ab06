"""Words that state no effect: "You call down a rain of light". In doubt, they are not flavour."""

from tracker.engine.effects.grammar.cursor import Cursor, rule
from tracker.engine.effects.grammar.lists import word_set
from tracker.engine.effects.grammar.targets import one
from tracker.engine.zones.dialect.grammar.lists import STOP, written
from tracker.engine.zones.dialect.grammar.people import ABILITY_SITES, owner_in_flavour
from tracker.engine.zones.dialect.words import AILMENTS

_RULE_WORDS = word_set(
    """only if unless while once twice until when each per may cannot must not no never instead except
    after before double half % + / : gain get have lose suffer take deal do inflict cause recover
    restore regain heal give grant ignore increase reduce become perform use spend choose treat roll hit
    miss fail succeed cost add remove end last start work require requires required need needs summon
    summoned summons summoning spawn spawns
    hp mp ip fp up hr sl dex ins mig wlp mdef multi bonus penalty check action round scene
    conflict crisis status opportunity critical fumble clock damage resistance resistant immune immunity
    vulnerable vulnerability affinity absorb accuracy level free extra equipped skill page gm next again
    additionally prone stun stuns stunned knock knocks knocked push pushes pushed pull pulls pulled
    grapple grapples grappled grab grabs grabbed restrain restrains restrained swallow swallows
    swallowed paralyze paralyzes paralyzed petrify petrifies petrified blinded blinds asleep silenced
    immobilized immobilizes invisible teleport teleports flee flees escape escapes disarm disarms
    disarmed die dies dead kill revive revives transform transforms copy swap swaps switch marked marks
    charmed control controls unable reroll cover flying fly land sealed seal zone frontline backline
    random randomly previous same during fully completely entirely permanently sacrifice sacrifices vanish
    vanishes disappear disappears sleep sleeps unconscious block blocks prevent prevents negate negates
    nullify nullifies reflect reflects redirect redirects untargetable weakest strongest nearest closest
    lowest highest priority prioritizes prefers eats devours underwater
    banish banishes collapse collapses faint faints first best hides remain stay lingers daytime nighttime"""
)
#: Those that a spell's opening words may use in their everyday sense, as in "lose their temper".
_EVERYDAY = word_set(
    """not no never after before have lose take do cause restore heal give use hit add remove end last start
    work need needs critical level free cover fly flying land increase reduce seal inflict grant first best"""
)
_RULE_PHRASES = (
    "call/calls for help/aid/reinforcements | lose your | take form/shape"
    "| turn/change target/enemy/those? into a | at night | by day/night | break/breaks armor"
    "| you heal your/yourself | lower target 's"
)
_FORCES = "pillar/column/rain/wave/storm/ball/orb/bolt/blast/burst/cloud/gust/torrent/hail/spear/beam"
_FIGURES_OF_SPEECH = (
    "summon/summons power/might/fury/wrath/strength/energy/force/forces of"
    f"| summon/summons a {_FORCES} of | become 1 with | weak spot/point | slow flow/time"
)
#: Outside a spell's opening words, what befalls one of these is a rule.
_VICTIMS = word_set("target victim victims prey whoever anyone")
_ANYONE = _VICTIMS | word_set(
    """you your it he those this that these enemy enemies ally allies fighter fighters pc user caster
    attack spell effect"""
)
#: Prose in another language has none of these, and is never taken for flavour.
_ENGLISH = word_set("""you your of with into from and to on at by it he those that through""")
_GESTURES = "wave/flick/snap/sweep/swing/gesture/word/roar/shout/cry/scream/glance/touch"
_MIN_WORDS = 4
_GERUNDS = "dealing/inflicting/causing/gaining/granting/giving/increasing/reducing/recovering/healing/losing"


def _is_a_rule_word(c: Cursor, poetic: bool = False) -> bool:
    word = c.word
    if c.reach(_RULE_PHRASES):
        return True
    if poetic and word in _EVERYDAY and c.at and c.words[c.at - 1] not in STOP:
        return False
    if c.reach(_FIGURES_OF_SPEECH) or (poetic and word == "1" and c.words[c.at - 1] == "become"):
        return False
    if word in _RULE_WORDS or word[0].isdigit() or c.sees(lambda c: c.status()):
        return True
    if word in AILMENTS and word != "poison":
        return True
    return word == "turn" and c.words[c.at - 1] in ("'s", "your", "a", "this", "that")


@rule
def flavour(c: Cursor, leading: bool) -> bool | None:
    """Passes over a sentence of it. After the first effect, it may only set the scene."""
    start = c.at
    if c.take("describe/narrate"):
        while c.word not in STOP:
            c.at += 1
        return True
    if c.reach("a/any/all? target/fighter/fighters/enemy/enemies/allies | this"):
        return None
    stop = next(at for at in range(start, len(c.words)) if _ends_flavour(c.words, at))
    if not (leading or (c.site in ABILITY_SITES and _sets_the_scene(c, stop))):
        return None
    of_a_spell = leading and c.site in ("spell", "scene spell", "action")
    poetic = of_a_spell and c.site != "action" and "target" not in c.words[start:stop]
    while c.at < stop:
        if _is_a_rule_word(c, poetic) or (c.word in _VICTIMS and not of_a_spell):
            return None
        c.at += 1
    words = c.words[start : c.at]
    articles = any(token.article < token.start for token in c.tokens[start : c.at])
    enough = len(words) + articles >= _MIN_WORDS - 1
    if of_a_spell and enough and any(word not in STOP for word in c.words[stop:]):
        return c.take(", and | and | ,/:") or True  # what follows will show whether it is English
    return (
        c.word in STOP and len(words) >= _MIN_WORDS and (articles or not _ENGLISH.isdisjoint(words))
    ) or None


def _sets_the_scene(c: Cursor, stop: int) -> bool:
    """Whether it tells of a thing, as "A screech fills the cave" does, and of no fighter."""
    opens = c.follows_the() or c.word == "a"
    return opens and c.words[stop] in STOP and _ANYONE.isdisjoint(c.words[c.at : stop]) and not c.sees(one)


def _ends_flavour(words: list[str], at: int) -> bool:
    """At a stop, or where "and each target suffers" begins."""
    rest = [word for word in words[at : at + 5] if word not in (",", ":", "and", "each", "all")]
    goes_on = words[at] in (",", ":", "and") and len(rest) > 1 and rest[0] in ("target", "enemy", "enemies")
    return words[at] in STOP or (goes_on and rest[1] in ("suffer", "take"))


@rule
def flavour_before_a_verb(c: Cursor) -> bool | None:
    """Passes over "the grenado explodes," in "the grenado explodes, dealing 10 fire damage"."""
    opens = c.at == 0 or c.words[c.at - 1] in STOP or (c.notes.get("trigger") and c.words[c.at - 1] == ",")
    if not (owner_in_flavour(c) or (opens and not c.reach("a/any/all/each? target/fighter/enemy/enemies"))):
        return None
    start = c.at
    while c.word not in STOP and not c.reach(
        f",? {_GERUNDS} | ,? and deal/inflict/gain/recover | ,? that/which deal/inflict"
    ):
        if c.word == "for" and c.at > start:
            return True
        aimed = c.site in ABILITY_SITES and c.at > start
        if _is_a_rule_word(c) or (c.word == "target" and not aimed) or written(c) in ("is", "are"):
            return None
        if aimed and c.take("all/each target"):
            continue
        if c.word in ("all", "enemies", "ally", "allies", "fighters", "everyone", "yourself"):
            return None  # whom it strikes is no flavour
        c.at += 1
    c.take(",")
    c.take("and/that/which")
    return (c.at > start and c.word not in STOP) or None


@rule
def flavour_before_a_subject(c: Cursor) -> bool | None:
    """Passes over "Thanks to its scales," and, on what is used, "With a flick of its tail,"."""
    manner = c.site in ABILITY_SITES and c.take(f"with a single/mighty/loud? {_GESTURES}")
    if not (manner or c.take("thanks/due to it/he/your 's? | because of it/he/your 's?")):
        return None
    while c.word != ",":
        if c.word in STOP or _is_a_rule_word(c):
            return None
        c.at += 1
    return c.take(",")
