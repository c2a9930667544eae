"""Openings and whole sentences that only Barrenia has."""

from typing import Any

from msgspec.structs import replace

from ...abilities.language.english.drafts import (
    FOR_GOOD,
    SUBJECT_CARDS,
    THAT,
    Conditions,
    Restated,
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
from ...abilities.language.english.triggers import Event, about, happens, watched
from ...abilities.tree import (
    THIS,
    Act,
    Amount,
    Bound,
    Change,
    Compare,
    Either,
    Grant,
    Limit,
    Prevent,
    Selector,
    Sum,
    When,
)
from .events import AFTER_BATTLE

RULES = rules = Rules()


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
rules.add("opener", "rear zone", lambda card: Sentence() if card.noun == "rear" else None, 2)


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


@rules.on(
    "said",
    "THIS_CARD ['s attack~] must be COUNTERED [[,] IF_ABLE]",
    "your/the opponent (must | has to) COUNTER THIS_CARD ['s attack~] [[,] IF_ABLE]",
)
def _must_be_countered(card: Profile) -> Sentence | None:
    duty = Grant(marked(noun="soldier", side="enemy"), "must-counter", until="attack")
    return Sentence(When(THIS, "attacks"), steps=(duty,)) if card.noun == "soldier" else None


@rules.on(
    "said",
    "<cards> [that/who] ({counters: counter~/block~} | battle~/fight~ | clash~ with) THIS_CARD <predicates>"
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


@rules.on(
    "said",
    "[(IF | WHILE) <conditions> ,] ((<cards> 's | its | <whose>) successful clashes DEAL <difference> damage"
    " | <cards> DEAL <difference> damage (on | in | with) (a successful clash | successful clashes)"
    " | your/the opponent takes <difference> damage from (<cards> 's | its | <whose>) successful clashes)",
)
def _in_successful_clashes(
    conditions: Conditions | None, cards: Selector | None, whose: Any, difference: Amount
) -> Sentence | None:
    winner = marked(noun="soldier", side=side_of(whose)) if whose else watched(cards or THIS)
    if (
        winner is None
        or difference.number < 1
        or winner.side not in ("own", "")
        or (winner.pick == "all" and not winner.side)
    ):
        return None
    more = Change("opponent", "take", "damage", difference)
    return Sentence(When(winner, "succeeds"), gates=conditions or (), steps=(more,))


rules.table("sentence", {"you still take [the] damage [as normal/usual] [.]": Sentence(steps=(Restated(),))})
