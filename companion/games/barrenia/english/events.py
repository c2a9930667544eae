"""What can happen to a card in Barrenia."""

from typing import Any

from msgspec.structs import replace

from ...abilities.language.english.drafts import (
    FOR_GOOD,
    PRONOUN,
    SUBJECT_CARDS,
    THAT,
    Steps,
    marked,
    narrowed,
    side_of,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.subjects import of_all
from ...abilities.language.english.tails import lasting
from ...abilities.language.english.triggers import Event, about, happens, toward, watched
from ...abilities.tree import (
    THIS,
    Act,
    Always,
    Bound,
    Compare,
    Either,
    Grant,
    Limit,
    Prevent,
    Selector,
    Sum,
    When,
)

RULES = rules = Rules()

# The events that have another Soldier in them
IN_BATTLE = (
    "counters",
    "countered",
    "battles",
    "wins",
    "loses",
    "ties",
    "succeeds",
    "blocks",
    "blocked",
    "destroys",
    "defended",
    "fought",
)
# What “after it attacks” means, as against “when it attacks”
AFTER_BATTLE = {"settled": "attacks", "defended": "counters", "fought": "battles"}

rules.phrases(
    A_BATTLE="(a | the | its | their | this | that) ([battle] clash | battle | fight) | battle | combat",
    IN_BATTLE="(in | by | during) A_BATTLE",
    A_DIRECT="(a | its) direct clash/attack/hit",
    MAKES="win~/won/make~/made/land^/declare^/perform^/do~/did/get~/got/score^/has/have/had",
    PAY_PILE="to/in/into (the | your | a) pay pile",
    GRAVE="to/in/into (the | your | a | its owner 's) DISCARDS",
)
rules.table(
    "happening",
    {
        (
            "(enter^ | come~/came into/onto | hit~) ([the"
            " | your] field/battlefield/board | play) | enter^ | arrive^"
        ): happens("played"),
        "attack^ [TO_PLAYER] | clash^ | (declare^ | make~/made | start^) (a attack | a clash)": happens(
            "attacks"
        ),
        (
            "attack^ [TO_PLAYER] directly | (hit~ | connect^) [TO_PLAYER] [directly]"
            " | MAKES A_DIRECT [on TO_PLAYER] | direct clash^"
        ): happens("hits"),
        (
            "attack^ and is not countered/blocked | is not countered/blocked | go~/went uncountered/unblocked"
        ): happens("hits"),
        (
            "DEALS [any] damage [TO_OPPONENT | to you] ((with | by | in | through | from) A_DIRECT"
            " | directly)"
        ): happens("hits"),
        "DEALS direct [clash] damage [TO_OPPONENT]": happens("hits"),
        "attack^ and (hit~ | DEALS damage directly)": happens("hits"),
        "DEALS [any] [clash | combat | battle] damage [TO_OPPONENT] [IN_BATTLE] | damage^ TO_PLAYER": happens(
            "deals"
        ),
        "die^ | fall~/fell | perish^": happens("destroyed"),
        "die^ IN_BATTLE | fall~/fell IN_BATTLE": happens("destroyed", cause="attack"),
        "go~/went PAY_PILE": happens("energized"),
        "expire^ | run~ out": happens("expired"),
        "MAKES a successful clash | clash^ successfully | win~/won a clash as the attacker": happens(
            "succeeds"
        ),
        "move^ to (a | the | your) rear zone": happens("stored"),
        (
            "move^ (from (a | the | your) rear zone to (a | the | your) soldier zone | to (a | the"
            " | your) soldier zone [from (a | the | your) rear zone] | out of (a | the"
            " | your) rear zone)"
        ): happens("released"),
        "(get~/got/gain^/receive^) a tag": happens("tagged"),
    },
)
rules.phrases(
    DEALS="deal~/dealt/inflict^/do~/did", TO_PLAYER="(the | your) opponent | the enemy player | you"
)


@rules.on(
    "happening",
    "DEALS [any] (clash | combat | battle) damage [TO_OPPONENT] | DEALS damage [TO_OPPONENT] IN_BATTLE",
    cost=-1,
)
def _in_a_clash() -> When:
    return happens("deals", cause="attack")


def _with_other(event: str, pattern: str, cost: int = 0) -> None:
    rules.add("happening", pattern, lambda cards: toward(event, cards), cost)


_with_other("counters", "counter^ [a attack | <cards>] | defend^ | GETS (chosen | used) to counter")
_with_other("countered", "GETS countered [by <cards>]", -1)
_with_other(
    "battles",
    "(battle^ | fight~/fought) [<cards>] | (is/was in | enter^"
    " | get~ into) a battle clash [with/against <cards>] | battle clash^ [with <cards>]"
    " | clash^ with <cards>",
)
_with_other("wins", "win~/won [A_BATTLE] [against <cards>] | beat~ <cards> [IN_BATTLE]")
_with_other("loses", "lose~/lost A_BATTLE [against/to <cards>]")
_with_other(
    "ties",
    "(tie^ | stalemate^) [A_BATTLE | IN_BATTLE] [with <cards>] | (GETS in | is/was in"
    " | end^ in | MAKES | cause^) a stalemate [with <cards>]",
)
_with_other(
    "blocks",
    "[successfully] block^ [a attack | a clash | [a attack from/by] <cards>] [successfully]"
    " | successfully counter^ [a attack | <cards>] | counter^ successfully | counter^ and win~/won",
    -1,
)
_with_other("blocked", "GETS [successfully] blocked [by <cards>]", -1)
_with_other("destroys", "(destroy^ | kill^ | defeat^ | ko~ | slay~) <cards> [IN_BATTLE]")

rules.table(
    "undergone",
    {
        (
            "played | [special | normal] summoned | cast | deployed | placed [on/in (a"
            " | your) soldier/rear zone] | put into play | activated"
        ): happens("played"),
        (
            "(sent | put | placed | discarded | paid | added) [from your hand] PAY_PILE [for energy"
            " | to energize] [from your hand] [during your/the energize stage]"
        ): happens("energized"),
        (
            "paid [for/as energy] | energized | used (to energize | for/as energy) | discarded for energy"
        ): happens("energized"),
        "stored [in (a | the | your) rear zone] | moved to (a | the | your) rear zone": happens("stored"),
        (
            "released | moved (from (a | the | your) rear zone to (a | the"
            " | your) soldier zone | to (a | the | your) soldier zone)"
        ): happens("released"),
        **{event: happens(event) for event in ("imprisoned", "paralyzed", "tagged")},
    },
)
rules.phrases(DESTROYED="destroyed | killed | defeated | ko | slain | retired | deleted")
rules.add("undergone", "DESTROYED [and sent GRAVE]", lambda: happens("destroyed"))
rules.add("undergone", "DESTROYED IN_BATTLE [and sent GRAVE]", lambda: happens("destroyed", cause="attack"))
rules.add(
    "undergone",
    "DESTROYED by (a [opponent 's | enemy | opposing] | your opponent 's) (SOLDIER [IN_BATTLE] | FIGHT)",
    lambda words: (
        happens("destroyed", cause="attack") if {"attack", "battle", "clash"} & set(words) else None
    ),
)
rules.add("happening", "would (be DESTROYED | die)", lambda: happens("doomed"))
rules.add(
    "happening",
    "would (be DESTROYED [by <cards>] | die) IN_BATTLE",
    lambda cards: (when := toward("doomed", cards)) and replace(when, cause="attack"),
)
rules.add(
    "happening",
    "would be DESTROYED (by EFFECTS | {theirs: by THEIR_EFFECTS})",
    lambda theirs: happens("doomed", cause="effect", by="opponent" if theirs else ""),
)
rules.add("happening", "would be DESTROYED IN_BATTLE or by EFFECTS", lambda: happens("doomed"))
rules.add("happening", "finishes/finished attacking | has attacked", lambda: happens("settled"), 1)
rules.add("happening", "finishes/finished countering", lambda: happens("defended"))
_with_other("fought", "finishes/finished (battling [<cards>] | a battle clash)")
rules.add("undergone", "DESTROYED by EFFECTS", lambda: happens("destroyed", cause="effect"))
rules.add(
    "undergone",
    "DESTROYED by THEIR_EFFECTS | DESTROYED by (a | your) opponent 's [card] effect",
    lambda words: happens(
        "destroyed", cause="" if words[-1].startswith("opponent") else "effect", by="opponent"
    ),
)
rules.add(
    "undergone",
    "(attached | equipped | (put | placed) under/underneath/beneath) [[to] a SOLDIER]",
    lambda card: happens("played") if card.role == "worn" else None,
)


@rules.on(
    "events",
    "<cards> (GETS (sent | put) | go~) [from the field] GRAVE [from the field/battlefield | from (a"
    " | the | your) rear/soldier zone]",
)
def _buried(cards: Selector, card: Profile) -> Any:
    subject = watched(cards)
    ways = (
        ("destroyed", "sacrificed", "expired")
        if subject and (card.noun if subject == THIS else subject.noun) == "rear"
        else ("destroyed", "sacrificed")
    )
    return subject and Either(tuple(When(subject, way) for way in ways))


@rules.on(
    "event",
    "(<cards> 's | its) FIGHT (end^/result^ in | is/was) a (stalemate | tie"
    " | {direct: direct clash} | {good: successful clash})",
    "(<cards> 's | its) FIGHT is/was ({blocked: blocked} | {countered: countered} | {good: successful})",
)
def _outcome(
    cards: Selector | None, direct: bool, good: bool, blocked: bool, countered: bool
) -> Event | None:
    event = (
        "hits"
        if direct
        else "succeeds"
        if good
        else "blocked"
        if blocked
        else "countered"
        if countered
        else "ties"
    )
    return about(watched(cards or Selector(PRONOUN)), Event(happens(event)))


rules.table(
    "deed",
    {
        "play^ | [special] summon^ | cast~": "played",
        "pay~/paid | energize^ [with]": "energized",
        "attack^ with": "attacks",
        "counter^ with": "counters",
        "store^": "stored",
        "release^": "released",
    },
)
rules.table(
    "infliction",
    {
        "destroy^": "destroyed",
        "tag~/tagged | (put~/place^) a tag on": "tagged",
        "paralyze^": "paralyzed",
        "imprison^": "imprisoned",
    },
)
rules.add(
    "event", "a tag is put/placed on <cards>", lambda cards: about(watched(cards), Event(happens("tagged")))
)
rules.add(
    "event",
    "you [have] (put~/send~/sent/place^/discard^) <cards> PAY_PILE [for energy | to energize]",
    lambda cards, words: about(
        _own(cards), Event(happens("energized"), words[1] in ("have", "put", "sent", "placed", "discarded"))
    ),
)
rules.add(
    "event",
    "you (attach~/equip~/put~) (THIS_CARD | it) [to/under/on a SOLDIER]",
    lambda card: Event(When(THIS, "played")) if card.role == "worn" else None,
)
rules.table("experience", {"energize^": happens("energized"), "counter^ [a attack]": happens("counters")})


def _own(cards: Selector) -> Selector | None:
    subject = watched(cards)
    return replace(subject, side="own") if subject and subject.pick == "all" else subject


rules.table(
    "occasion",
    {
        pattern: When(THIS, event)
        for event, pattern in {
            "played": (
                "play | summon | summoning | entry | enter | entering [the field]"
                " | arrival | battlecry | fanfare | etb | deploy"
            ),
            "destroyed": "death | destruction | destroy | ko | deletion | deathrattle | last breath/words",
            "attacks": "attack | attacking",
            "settled": "END [the | this] attack",
            "countered": "countered",
            "counters": "countering",
            "blocks": "[successful] block | blocking",
            "hits": "hit | direct clash/hit/attack",
            "wins": "win | [battle] clash win | winning a [battle] clash",
            "succeeds": "[a] successful clash",
            "ties": "[a] stalemate",
            "energized": "pay | payment | energize | pay pile",
            "leaves": "leave | leaving [the field] | exit",
            "sacrificed": "sacrifice",
            "stored": "store",
            "released": "release",
            "expired": "expire | expiry | expiration",
        }.items()
    },
)
rules.add(
    "occasion",
    "counter",
    lambda card: When(THIS, "counters" if card.role in ("fighter", "worn") else "played"),
)
rules.table("occasion", {"kill | slay": When(THIS, "destroys", marked(noun="soldier"))})
rules.table(
    "occasion",
    {"[a | your] opponent 's attack | enemy attack": When(marked(noun="soldier", side="enemy"), "attacks")},
)
rules.add("occasion", "attach | equip", lambda card: When(THIS, "played") if card.role == "worn" else None)
rules.add(
    "heading",
    "curse | drawback",
    lambda card: Sentence(When(THIS, "leaves")) if card.role == "worn" else None,
    -1,
)
rules.add("heading", "curse | drawback", lambda card: Sentence() if card.role == "worn" else None)
rules.add(
    "heading",
    "boon | blessing | bonus | holder | gift | equipped | while attached/equipped/held",
    lambda card: Sentence() if card.role == "worn" else None,
)
rules.add(
    "heading",
    "fast | standard | quick | trap | reaction",
    lambda card: Sentence() if card.noun == "rear" else None,
)
rules.add(
    "opener",
    "(when | while) <state>",
    lambda state: (
        Sentence(Always(), gates=(Compare(Selector("this", states=(state,)), Bound(1)),))
        if state in ("resting", "ready")
        else None
    ),
    2,
)


@rules.on(
    "opener", "after <events>", "at END (a | the | any) FIGHT (in which | where | that) <events>", cost=-1
)
def _after(events: When | Either) -> Sentence | None:
    later = {during: after for after, during in AFTER_BATTLE.items()}
    whens: Any = events.triggers if isinstance(events, Either) else (events,)
    if not any(when.event in later for when in whens):
        return None
    afters = tuple(replace(when, event=later.get(when.event, when.event)) for when in whens)
    return Sentence(Either(afters) if len(afters) > 1 else afters[0])


rules.add(
    "opener", "at START (the | a) (FIGHT | damage step) [,] if/when <events>", lambda events: Sentence(events)
)
rules.add(
    "event",
    "<player> activate^/use^ <cards>",
    lambda player, cards: (
        about(narrowed(watched(cards), marked(side=side_of(player))), Event(happens("played")))
        if cards.noun == "rear" and cards.pick == "chosen"
        else None
    ),
)
rules.add(
    "events",
    "<cards> survive^ A_BATTLE",
    lambda cards: (subject := watched(cards)) and Either((When(subject, "wins"), When(subject, "ties"))),
)
rules.add(
    "opener",
    "(WHEN | if) (you PLAY THIS_CARD | THIS_CARD is played/placed/summoned) in/into/to (the same"
    " [soldier] zone as | a [soldier] zone with) another SOLDIER",
    lambda: Sentence(When(THIS, "played"), gates=(Compare(Selector("this", states=("sharing",)), Bound(1)),)),
)
rules.add(
    "event",
    "(you | {them: your/the opponent}) take~ damage from A_DIRECT",
    lambda them: Event(When(marked(noun="soldier", side="own" if them else "enemy"), "hits")),
)


@rules.on(
    "opener",
    "(WHEN | if) THIS_CARD wins A_BATTLE by (<number> [fury] or more | (at least <number>"
    " | <number> or more) [fury])",
)
def _wins_by(number: int) -> Sentence:
    lead = Limit("fury", Bound(number, None, Sum("fury", Selector("opposed"))))
    return Sentence(When(THIS, "wins"), gates=(Compare(replace(THIS, limits=(lead,)), Bound(1)),))


rules.add(
    "opener", "(at END | after) (THIS_CARD 's | its) attack/clash", lambda: Sentence(When(THIS, "settled"))
)
rules.add("closer", "after <events>", lambda events: _after(events), -1)
rules.add(
    "opener",
    "[in] (soldier zone | {stored: rear zone})",
    lambda stored, card: (
        Sentence(gates=(Compare(Selector("this", states=("stored" if stored else "in-front",)), Bound(1)),))
        if card.role == "fighter"
        else None
    ),
    2,
)


@rules.on(
    "said",
    "[<cards> [[that] <player> play~/summon~]] (enter~ [the field | play] | come~ (in | into play)"
    " | is/are (summoned | played)) <entering>",
)
def _enters(cards: Selector | None, player: Any, entering: Steps, card: Profile) -> Sentence | None:
    subject = narrowed(watched(cards or THIS), marked(side=side_of(player)) if player else None)
    steps = of_all((THIS if subject == THIS else Selector(THAT),), (entering,), card)
    return Sentence(When(subject, "played"), steps=steps) if subject and steps else None


rules.table(
    "entering",
    {
        "in REST_STANCE | rested | resting | tapped | exhausted | sideways": (Act("rest", SUBJECT_CARDS),),
        "stored [in (a | the | your) rear zone]": (Act("store", SUBJECT_CARDS),),
        "paralyzed": (Act("paralyze", SUBJECT_CARDS),),
        "tagged": (Act("tag", SUBJECT_CARDS),),
    },
)
rules.add("entering", "with <count> TAGS [on it/them]", lambda count: (Act("tag", SUBJECT_CARDS, count),))
rules.add(
    "entering",
    "with <count> <counter> [on it/them]",
    lambda count, counter: (Grant(SUBJECT_CARDS, counter, count),),
)
rules.add("entering", "with <bonus>", lambda bonus: tuple(replace(step, until=FOR_GOOD) for step in bonus))


@rules.on("said", "THIS_CARD ['s attack~] must be COUNTERED [IF_ABLE]")
def _must_be_countered(card: Profile) -> Sentence | None:
    duty = Grant(marked(noun="soldier", side="enemy"), "must-counter", until="attack")
    return Sentence(When(THIS, "attacks"), steps=(duty,)) if card.noun == "soldier" else None


@rules.on(
    "said",
    "<cards> that ({counters: counter~/block~} | battle~/fight~ | clash~ with) THIS_CARD <predicates>"
    " [{after: after the FIGHT | at END the FIGHT | afterward~}]",
)
def _whoever_fights(
    cards: Selector, counters: bool, predicates: Any, after: bool, card: Profile
) -> Sentence | None:
    other, steps = watched(cards), of_all((Selector("opposed"),), predicates.each, card)
    if other is None or other.pick != "all" or steps is None or (after and counters):
        return None
    event = "fought" if after else "countered" if counters else "battles"
    return Sentence(
        When(THIS, event, against=other), steps=steps if after else lasting(steps, "attack", card) or steps
    )


rules.add(
    "said",
    "<verb> <cards> that battle~/fight~ THIS_CARD",
    lambda verb, cards: (
        (other := watched(cards))
        and Sentence(When(THIS, "battles", other), steps=(Act(verb, Selector("opposed")),))
    ),
)
rules.add(
    "said",
    "you (take no | do not take [any]) [FIGHT] damage (when/if THIS_CARD (loses A_BATTLE"
    " | is destroyed IN_BATTLE)"
    " | from (clashes | battles | battle clashes) involving THIS_CARD)",
    lambda: Sentence(When(THIS, "battles"), steps=(Prevent("you", until="attack", cause="attack"),)),
    -3,
)
