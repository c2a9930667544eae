"""Whole sentences: what opens them and what closes them."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...tree import (
    THIS,
    Activate,
    Always,
    Amount,
    At,
    Bound,
    Compare,
    Either,
    Grant,
    Happened,
    Limit,
    May,
    Prevent,
    Result,
    Selector,
    When,
)
from .asides import TRIGGER_WORDS
from .conditions import during
from .drafts import (
    FOR_GOOD,
    PRONOUN,
    Conditions,
    Moment,
    Steps,
    marked,
    narrowed,
    side_of,
)
from .joining import APART, THEN
from .lexicon import Profile
from .patterns import Rules
from .tails import Tail
from .triggers import watched

RULES = rules = Rules()


EVERY = "every"  # the link of a limit that is on all of the card's abilities
OPTIONAL = "optional"  # the link of an opening that only “you may” can follow
_STATES = ("stored", "paralyzed", "tagged", "imprisoned")
REPEATS = "repeats"  # in place of a limit


class Sentence(Struct, frozen=True):
    trigger: Always | Activate | When | Either | None = None
    moment: Moment | None = None
    once: Any = ""
    gates: Conditions = ()  # “while…”, “only if…”
    price: Steps = ()
    steps: Steps = ()
    link: str = ""  # to the sentence before, if it says so
    headed: bool = False  # a heading such as “Curse:” parts it from the sentence before
    named: bool = False  # it has a label that the companion doesn't know
    defines: tuple[Amount, Amount] | None = None  # “X is…”
    amends: Tail | None = None  # the last step before it, as in “Give it back at the end of the turn”
    besides: "Sentence | None" = None  # a second ability that the same words give

    @property
    def opens(self) -> bool:
        return bool(self.trigger or self.moment or self.once or self.gates or self.price or self.named)


def merged(one: Sentence, other: Sentence) -> Sentence | None:
    trigger = one.trigger or other.trigger
    if one.trigger and other.trigger:
        # A reaction is played only against an attack anyway.
        answers = one.trigger == When("opponent", "attacks") and other.trigger in (
            When(THIS, "blocks"),
            When(THIS, "fails"),
        )
        if one.trigger not in (Always(), other.trigger) and not answers:
            return None
        trigger = other.trigger
    moment, gates = one.moment or other.moment, one.gates + other.gates
    if moment and not moment.during and not moment.which and getattr(trigger, "event", "") in _STATES:
        return None  # “If it is stored at the start of your turn” asks how it is then
    if one.moment and other.moment:
        now = during(one.moment)
        if not now or not one.moment.during:
            return None
        moment, gates = other.moment, (*gates, now)
    limits = {one.once, other.once} - {""}
    if (
        (len(limits) > 1 and limits != {"turn", "name"})
        or (one.price and other.price)
        or one.besides
        or other.besides
    ):
        return None
    steps, price = one.steps + other.steps, one.price + other.price
    headed, named = one.headed or other.headed, one.named or other.named
    return Sentence(trigger, moment, min(limits, default=""), gates, price, steps, one.link, headed, named)


def on(event: str, subject: Any = THIS) -> Sentence:
    return Sentence(When(subject, event))


rules.phrases(
    BREAK=", | : | _dash | ;",
    THIS_EFFECT="this [effect | ability] | it",
    ONLY_ONCE="[only] (once | 1 time | 1 x) [only]",
)
rules.table(
    "limit_of_use",
    {
        (
            "ONLY_ONCE (per/a/each/every | _slash | in a) turn | [max"
            " | limit] [:] (1 | once) (per | _slash) turn | opt"
        ): "turn",
        "ONLY_ONCE (per/a/each | _slash) game/match/duel": "match",
    },
)
rules.add("opener", "<limit_of_use>", lambda limit_of_use: Sentence(once=limit_of_use))
rules.add(
    "opener", "ONLY_ONCE during/in/on/per <period>", lambda period: Sentence(moment=period, once="turn"), 1
)


@rules.on("opener", "(WHEN | if) (<cards> | <player>) deal~/dealt/do~/inflict^ <bound> damage [TO_OPPONENT]")
def _deals_so_much(cards: Selector | None, player: Any, bound: Bound, card: Profile) -> Sentence | None:
    subject, event = player or watched(cards), "hits" if cards and card.game.avatar else "deals"
    return (
        Sentence(When(subject, event), gates=(Compare(Result("damage"), bound),))
        if subject and bound.least
        else None
    )


rules.add(
    "opener",
    "(WHEN | if) <player> take~ <bound> damage [from <cause>] [at once]",
    lambda player, bound, cause: (
        Sentence(When(player, "hurt", cause=cause or ""), gates=(Compare(Result("damage"), bound),))
        if bound.least
        else None
    ),
)


@rules.on("opener", "WHEN <events> with <limit>", cost=2)
def _with_figure(events: When | Either, limit: Limit) -> Sentence | None:
    """“When this attacks with 8000 or more Fury”."""
    subject = getattr(events, "subject", None)
    if not isinstance(subject, Selector) or subject.pick not in ("this", PRONOUN) or limit.figure == "cost":
        return None
    return Sentence(events, gates=(Compare(replace(subject, limits=(limit,)), Bound(1)),))


rules.add("opener", "WHEN <events>", lambda events: Sentence(events))
rules.add("opener", "if/should <events>", lambda events: Sentence(events), 1)
rules.add("opener", "WHEN <events> [,] and/or <moment>", lambda events, moment: _or_at(events, moment))
rules.add("opener", "<moment> [,] and/or WHEN <events>", lambda events, moment: _or_at(events, moment))
rules.add("opener", "<moment>", lambda moment: Sentence(moment=moment))
rules.add("opener", "WHILE <conditions>", lambda conditions: Sentence(gates=conditions))
rules.add("opener", "when <conditions>", lambda conditions: Sentence(Always(), gates=conditions), 3)
rules.add("opener", "(on/upon | when) <occasion>", lambda occasion: Sentence(occasion))
rules.add("opener", "<period> only | only <moment>", lambda period, moment: Sentence(moment=period or moment))
rules.add(
    "occasion",
    "<occasion> (_slash | or | and | ,) [on | when] <other:occasion>",
    lambda occasion, other: (
        Either((occasion, other)) if isinstance(occasion, When) and isinstance(other, When) else None
    ),
)


def _or_at(events: When | Either, moment: Moment) -> Sentence | None:
    if moment.during or moment.which not in ("", "every") or moment.whose not in ("you", "opponent", "each"):
        return None
    whens = events.triggers if isinstance(events, Either) else (events,)
    return Sentence(Either((*whens, At(moment.whose, moment.stage))))


@rules.on(
    "opener",
    "WHEN <player> <deed> your/their <ordinal> <group> (EACH_TURN | in a/1 turn | in the same turn"
    " | of the turn | this turn)",
)
def _nth_card(player: Any, deed: str, ordinal: int, group: Selector) -> Sentence | None:
    cards = narrowed(group, marked(side=side_of(player)))
    when = cards and When(cards, deed)
    return Sentence(when, gates=(Compare(Happened(when), Bound(ordinal, ordinal)),)) if when else None


@rules.on(
    "opener",
    "WHEN <player> use~/make~/declare~ your/their <ordinal> attack (EACH_TURN | in a turn"
    " | of the turn | this turn)",
)
def _nth_attack(player: Any, ordinal: int) -> Sentence:
    attacks = When(player, "attacks")
    return Sentence(attacks, gates=(Compare(Happened(attacks), Bound(ordinal, ordinal)),))


rules.phrases(
    AT_0=(
        "((a attack | damage) would reduce/bring/take your HEALTH to 0"
        " | all [of] your HEALTH would be removed/lost | a attack would remove (the last of"
        " | all [of]) your HEALTH"
        " | (your | THIS_CARD 's) HEALTH would (become | reach | hit"
        " | drop to | fall to | be reduced to) 0 [or less]"
        " | (you | your THIS_NOUN | SELF) would (lose [the game/match | all [of] your/its HEALTH]"
        " | (drop | fall | go | be reduced) to 0 HEALTH | be knocked out | die))"
        " [from/by this/that/the attack]"
    ),
)


@rules.on(
    "said",
    "({first: the first time} | [<limit_of_use> [, | :]] if/when) AT_0"
    " [{once: for the first time [this/each/per game]}"
    " | in a/the/each game | this game] [, | :] [instead] ((it | your HEALTH"
    " | its [remaining] HEALTH) becomes <number>"
    " | set (it | your HEALTH) to <number> | [you | it] (survive~ with | are left with | stay~ at | go~ to"
    " | remain~ at) <number> [HEALTH]) [instead] [AND [if it does ,] <body>]",
)
def _endures(
    first: bool, once: bool, limit_of_use: str | None, number: int, body: Steps | None, card: Profile
) -> Sentence | None:
    once = card.role == "avatar" and (first or once or limit_of_use == "match")
    if not number or not (once or (card.role == "reaction" and not body)):
        return None
    saved = Grant("you", "endures", Amount(number), FOR_GOOD if once else "attack")
    given = Sentence(When(THIS, "played"), steps=(saved,))
    return Sentence(When("you", "endures"), steps=body, besides=given) if body else given


@rules.on(
    "opener",
    "as a additional/extra cost to PLAY THIS_CARD",
    cost=2,
)
def _as_it_is_paid_for(card: Profile) -> Sentence:
    """For one that may be declined."""
    return Sentence(When(THIS, "attacks" if card.role == "attack" else "played"), link=OPTIONAL)


@rules.on("said", "the first time [EACH_TURN] you would take <harm> [EACH_TURN] [,] <shield>")
def _first_damage(harm: Any, shield: Prevent, words: tuple[str, ...]) -> Sentence | None:
    trigger = Either((When(THIS, "played"), At("each", "turn-start")))
    if "turn" not in words:
        return Sentence(When(THIS, "played"), steps=(replace(shield, cause=harm, until=FOR_GOOD),))
    return Sentence(trigger, steps=(replace(shield, cause=harm, until="turn"),))


@rules.on(
    "shield",
    "prevent (it | that damage | <count> of (it | that damage)) | (reduce (it"
    " | that damage) by <count> | take <count> less [damage]) [instead]",
)
def _shield(count: Amount | None) -> Prevent:
    return Prevent("you", count, once=True)


@rules.on(
    "opener", "the first time [EACH_TURN] [that] <events> [EACH_TURN | in a turn | {game: each/per game}]"
)
def _first_time(events: When | Either, game: bool, words: tuple[str, ...]) -> Sentence | None:
    if "turns" in words:
        return Sentence(events, Moment("you", during=True), "turn") if "your" in words[-2:] else None
    return Sentence(events, once="turn" if "turn" in words else "match")


rules.add(
    "opener",
    "WHEN <events> for the first time (EACH_TURN | in a turn | this turn)",
    lambda events: Sentence(events, once="turn"),
)

# A `heading` must be set off by a colon, a dash or brackets.
rules.table(
    "heading",
    {
        "passive | static | constant | continuous | cont | ongoing | always | aura | permanent": Sentence(
            Always()
        ),
        "activate | activated [ability] | active | act | action | activate [:] main": Sentence(Activate()),
        "auto | effect | ability | triggered | all turns | rule | special": Sentence(),
    },
)
rules.add("heading", "<occasion>", lambda occasion: Sentence(occasion), 1)
rules.add("heading", "<period>", lambda period: Sentence(moment=period), 1)
rules.add("heading", "main", lambda card: Sentence(Activate()) if card.stays else Sentence())
rules.add(
    "heading", "<label>", lambda label, words: None if words[0] in TRIGGER_WORDS else Sentence(named=True), 4
)
rules.add(
    "heading", "(activate | action | act) [for | , | :] <toll>", lambda toll: Sentence(Activate(), price=toll)
)
rules.add("heading", "cost [:] <toll>", lambda toll: Sentence(price=toll))


@rules.on("opened", "<opener> [BREAK]")
def _opened(opener: Sentence, words: tuple[str, ...]) -> Sentence:
    """“[End of Your Turn]” heads an ability, where “At the end of the turn,” may finish the one before."""
    label = words[-1] == ":" and words[0] in ("start", "end") and opener.moment and not opener.moment.which
    return replace(opener, headed=True) if label else opener


rules.add("opened", "<heading> (: | _dash)", lambda heading: replace(heading, headed=True))
rules.add("opened", "<heading> ,", lambda heading: heading if heading.trigger == Activate() else None)
rules.add(
    "opened",
    "<heading> <opener> (: | _dash)",
    lambda heading, opener: merged(heading, opener) if opener.once or opener.gates else None,
)
rules.add(
    "opened",
    "<heading> <opener> <limit_of_use> (: | _dash)",
    lambda heading, opener, limit_of_use: (
        merged(heading, replace(opener, once=limit_of_use)) if opener.gates else None
    ),
)
rules.add("opening", "<opened>", lambda opened: opened)


@rules.on("opening", "<opening> <opened>")
def _further_opening(opening: Sentence, opened: Sentence, words: tuple[str, ...]) -> Sentence | None:
    """“[On Play] [When Attacking]” is at both."""
    first, second = opening.trigger, opened.trigger
    labels = words[-1] == ":" and "," not in words and not opening.gates
    if labels and isinstance(first, When) and isinstance(second, When) and first.subject == second.subject:
        return merged(opening, opened) or replace(opening, trigger=Either((first, second)))
    return merged(opening, opened)


rules.add(
    "opening",
    "<opening> and <conditions> [BREAK]",
    lambda opening, conditions: (
        replace(opening, gates=opening.gates + conditions)
        if isinstance(opening.trigger, When | Either)
        else None
    ),
    1,
)
rules.add(
    "opening",
    "IF <conditions> [BREAK] <opened>",
    lambda conditions, opened: (
        merged(Sentence(gates=conditions), opened) if opened.trigger or opened.once or opened.moment else None
    ),
    1,
)
rules.add(
    "opening",
    "<opening> IF <conditions> [BREAK] <opened>",
    lambda opening, conditions, opened: (
        merged(replace(opening, gates=opening.gates + conditions), opened)
        if opened.trigger or opened.once
        else None
    ),
    1,
)

rules.add("closer", "<limit_of_use>", lambda limit_of_use: Sentence(once=limit_of_use))
rules.add("closer", "(when | as | each/every time | after) <events>", lambda events: Sentence(events), 1)
rules.add("closer", "if <events>", lambda events: Sentence(events), 2)
rules.add("closer", "on/upon <occasion>", lambda occasion: Sentence(occasion), 1)

rules.table(
    "link",
    {
        (
            "then | after that | when that/this happens | afterward~ | next | finally | and | but | however"
            " | also | additionally | in addition | plus | on top of that | in exchange | in return"
        ): THEN
    },
)
rules.table("link", {"either way | in either/any case | regardless | whatever happens": APART})

rules.add("said", "<body>", lambda body: Sentence(steps=body))
rules.add(
    "said",
    "<opening> <body>",
    lambda opening, body: (
        replace(opening, steps=body, link="")
        if opening.link != OPTIONAL or isinstance(body[0], May)
        else None
    ),
)
rules.add("said", "<said> [BREAK] [but] <closer>", lambda said, closer: _closed(said, closer))
rules.add(
    "said",
    "<said> , IF <conditions>",
    lambda said, conditions: (
        replace(said, gates=said.gates + conditions)
        if isinstance(said.trigger, When) and len(said.steps) == 1
        else None
    ),
    5,
)
rules.add("sentence", "<said> [.]", lambda said: said)
rules.add("sentence", "<link> [,] <said> [.]", lambda link, said: replace(said, link=link), 1)


def _closed(said: Sentence, closer: Sentence) -> Sentence | None:
    """A trigger at the end covers one clause, or it might be only the last that it covers."""
    if (closer.trigger or closer.moment) and (said.moment or len({type(step) for step in said.steps}) > 1):
        return None
    return merged(said, closer)
