"""Whole sentences: what opens them, what closes them, and those that only qualify another."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...tree import (
    THIS,
    Activate,
    Always,
    Amount,
    AnyOf,
    Either,
    Grant,
    If,
    When,
)
from .conditions import during
from .drafts import Conditions, Moment, Restated, Steps, Unclear, negated
from .joining import APART, THEN, priced
from .lexicon import Profile
from .patterns import Rules

RULES = rules = Rules()


class Sentence(Struct, frozen=True):
    trigger: Always | Activate | When | Either | None = None
    moment: Moment | None = None
    once: Any = ""
    gates: Conditions = ()  # “while…”, “only if…”
    price: Steps = ()
    steps: Steps = ()
    link: str = ""  # to the sentence before, if it says so
    named: bool = False  # it has a label that the companion doesn't know
    defines: tuple[Amount, Amount] | None = None  # “X is…”

    @property
    def opens(self) -> bool:
        return bool(self.trigger or self.moment or self.once or self.gates or self.price or self.named)


def merged(one: Sentence, other: Sentence) -> Sentence | None:
    trigger = one.trigger or other.trigger
    if one.trigger and other.trigger:
        if one.trigger != Always() and one.trigger != other.trigger:
            return None
        trigger = other.trigger
    moment, gates = one.moment or other.moment, one.gates + other.gates
    if one.moment and other.moment:
        now = during(one.moment)
        if not now or not one.moment.during:
            return None
        moment, gates = other.moment, (*gates, now)
    if (one.once and other.once and one.once != other.once) or (one.price and other.price):
        return None
    steps, price = one.steps + other.steps, one.price + other.price
    return Sentence(
        trigger, moment, one.once or other.once, gates, price, steps, one.link, one.named or other.named
    )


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
rules.add("opener", "WHEN <events>", lambda events: Sentence(events))
rules.add("opener", "if/should <events>", lambda events: Sentence(events), 1)
rules.add("opener", "<moment>", lambda moment: Sentence(moment=moment))
rules.add("opener", "WHILE <conditions>", lambda conditions: Sentence(gates=conditions))
rules.add("opener", "when <conditions>", lambda conditions: Sentence(Always(), gates=conditions), 3)
rules.add("opener", "(on/upon | when) <occasion>", lambda occasion: Sentence(occasion))
rules.add("opener", "<period> only | only <moment>", lambda period, moment: Sentence(moment=period or moment))
rules.add(
    "occasion",
    "<occasion> (_slash | or | and | ,) [on] <other:occasion>",
    lambda occasion, other: (
        Either((occasion, other)) if isinstance(occasion, When) and isinstance(other, When) else None
    ),
)


@rules.on("opener", "the first time [EACH_TURN] <events> [EACH_TURN | in a turn | {game: each/per game}]")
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
        "auto | effect | ability | triggered | all turns": Sentence(),
    },
)
rules.add("heading", "<occasion>", lambda occasion: Sentence(occasion), 1)
rules.add("heading", "<period>", lambda period: Sentence(moment=period), 1)
rules.add("heading", "main", lambda card: Sentence(Activate()) if card.stays else Sentence())
rules.add("heading", "<coined>", lambda coined: Sentence(named=True), 4)
rules.add(
    "heading", "(activate | action | act) [for | , | :] <toll>", lambda toll: Sentence(Activate(), price=toll)
)
rules.add("heading", "cost [:] <toll>", lambda toll: Sentence(price=toll))
rules.add("opened", "<opener> [BREAK]", lambda opener: opener)
rules.add("opened", "<heading> (: | _dash)", lambda heading: heading)
rules.add("opened", "<heading> ,", lambda heading: heading if heading.trigger == Activate() else None)
rules.add(
    "opened",
    "<heading> <limit_of_use> (: | _dash)",
    lambda heading, limit_of_use: replace(heading, once=limit_of_use),
)
rules.add("opening", "<opened>", lambda opened: opened)
rules.add("opening", "<opening> <opened>", lambda opening, opened: merged(opening, opened))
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
rules.add("closer", "(when | each/every time | after) <events>", lambda events: Sentence(events), 1)
rules.add("closer", "if <events>", lambda events: Sentence(events), 2)
rules.add("closer", "on/upon <occasion>", lambda occasion: Sentence(occasion), 1)

rules.table(
    "link",
    {
        (
            "then | after that | afterward~ | next | finally | and | but | however"
            " | also | additionally | in addition | plus"
        ): THEN
    },
)
rules.table("link", {"either way | in either/any case | regardless | whatever happens": APART})

rules.add("said", "<body>", lambda body: Sentence(steps=body))
rules.add("said", "<opening> <body>", lambda opening, body: replace(opening, steps=body))
rules.add("said", "<said> [BREAK] [but] <closer>", lambda said, closer: _closed(said, closer))
rules.add("sentence", "<said> [.]", lambda said: said)
rules.add("sentence", "<link> [,] <said> [.]", lambda link, said: replace(said, link=link), 1)


def _closed(said: Sentence, closer: Sentence) -> Sentence | None:
    """A trigger at the end covers one clause, or it might be only the last that it covers."""
    if (closer.trigger or closer.moment) and (said.moment or len({type(step) for step in said.steps}) > 1):
        return None
    return merged(said, closer)


# Sentences that qualify another

rules.phrases(
    USE_THIS=(
        "[you can/may] [only] (use | activate | do) THIS_EFFECT | activate | use"
        " | THIS_EFFECT (can/may [only] be used/activated"
        " | [only] triggers/works/happens/activates | can [only] trigger/happen)"
    ),
)
rules.add(
    "sentence",
    "[USE_THIS] [no more than] <limit_of_use> [.]",
    lambda limit_of_use: Sentence(once=limit_of_use),
)
rules.add(
    "sentence",
    "<letter> (is [equal to] | equals | equal to) <value> [.]",
    lambda letter, value: Sentence(defines=(letter, value)),
)
rules.add("proviso", "(if | while | when) <conditions>", lambda conditions: conditions)
rules.add(
    "proviso", "<moment>", lambda moment: (during(moment),) if moment.during and during(moment) else None
)


@rules.on("sentence", "USE_THIS [only] <proviso> [and [only] <limit_of_use>] [.]")
def _only(
    proviso: Conditions, limit_of_use: str | None, words: tuple[str, ...], card: Profile
) -> Sentence | None:
    if "only" not in words:
        return None
    if card.role in ("spell", "reaction", "attack") and not {"effect", "ability"} & set(words):
        return None if limit_of_use else _playable(proviso)
    return Sentence(gates=proviso, once=limit_of_use or "")


@rules.on(
    "sentence",
    "([you can/may] [only] PLAY [THIS_CARD] | [THIS_CARD] can/may [only] be"
    " played/summoned/used/activated | [only] playable/usable) [only] <proviso> [.]",
    cost=-1,
)
def _played_only(proviso: Conditions, words: tuple[str, ...], card: Profile) -> Sentence | None:
    of_ability = {"use", "used", "activate", "activated", "usable"} & set(words) and card.role not in (
        "spell",
        "reaction",
        "attack",
    )
    return _playable(proviso) if "only" in words and not of_ability else None


def _playable(conditions: Conditions) -> Sentence:
    barred = negated(conditions[0]) if len(conditions) == 1 else AnyOf(tuple(map(negated, conditions)))
    return Sentence(Always(), steps=(If((barred,), (Grant(THIS, "cannot-play"),)),))


rules.phrases(PLAY="play/summon/use/activate/cast")


@rules.on(
    "sentence",
    "(as a additional/extra cost [to PLAY THIS_CARD] | to PLAY THIS_CARD"
    " | additional cost) [, | :] [you must] <price> [.]",
    "[you must] <price> to PLAY THIS_CARD [.]",
    cost=-1,
)
def _extra_cost(price: Steps, card: Profile) -> Sentence | None:
    if card.role not in ("spell", "reaction"):
        raise Unclear(
            "The companion can't make this a price of playing the card. Say “When this is played, …”"
        )
    return Sentence(steps=priced(price, ()) or ())


rules.table(
    "sentence",
    {
        (
            "(no (effect~ | ability~ | text | special effect~/ability~) | none | vanilla"
            " | n _slash a | na | nothing | blank | _dash | _bullet) [.] | ."
        ): Sentence(steps=(Restated(),)),
    },
    -1,
)
