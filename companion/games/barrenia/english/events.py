"""What can happen to a card in Barrenia."""

from typing import Any

from msgspec.structs import replace

from ...abilities.language.english.drafts import (
    PRONOUN,
    Unclear,
    marked,
    sided,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.triggers import Event, about, happens, toward, watched
from ...abilities.tree import (
    THIS,
    Always,
    Bound,
    Compare,
    Either,
    Selector,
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
    IN_BATTLE="(in | by | during) A_BATTLE | (in | by) [battle] clash",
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
        "attack^ and (hit~ | DEALS damage directly) | (damage^ | hit~) TO_PLAYER (in"
        " | with) A_DIRECT": happens("hits"),
        "attack^ and (win~/won | destroy^/defeat^ a [enemy] SOLDIER)": happens("succeeds"),
        "DEALS [any] [clash | combat | battle] damage [TO_OPPONENT | to you] [IN_BATTLE]"
        " | damage^ TO_PLAYER": happens("deals"),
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
            "(sent | put | placed | discarded | paid | added) [from your/the hand] PAY_PILE [for energy"
            " | to energize] [from your hand]"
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
rules.add("happening", "would (be/get DESTROYED | die)", lambda: happens("doomed"))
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
rules.add(
    "happening",
    "finishes/finished attacking | has attacked | completes a attack [and survives]",
    lambda: happens("settled"),
    1,
)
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
def _buried(cards: Selector, words: tuple[str, ...], card: Profile) -> Any:
    subject = sided(watched(cards), words)
    if subject and subject.pick == "all" and not subject.noun and "from" not in words:
        raise Unclear("A card also gets there from a hand or a deck. Say “from the field”")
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
    "a FIGHT (involving | with) <cards> end^/result^ in a stalemate/tie",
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
    "you [have] (put~/send~/sent/place^/discard^) <cards> [from your hand] PAY_PILE [for energy"
    " | to energize]",
    lambda cards, words: about(
        _own(cards), Event(happens("energized"), words[1] in ("have", "put", "sent", "placed", "discarded"))
    ),
)
rules.add(
    "event",
    "you (attach~/equip~/put~) (THIS_CARD | it) [to/under/on a SOLDIER]",
    lambda card: Event(When(THIS, "played")) if card.role == "worn" else None,
)
rules.table("cause", {"attacks from/by (your opponent 's | enemy) SOLDIERS": "attack"})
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
                " | arrival | reveal | battlecry | fanfare | etb | deploy"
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
rules.table(
    "occasion",
    {"played | summoned": When(THIS, "played"), "destroyed | defeated": When(THIS, "destroyed")},
    3,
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
rules.add(
    "opener", "the curse is [that]", lambda card: Sentence(headed=True) if card.role == "worn" else None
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
