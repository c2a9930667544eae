"""Sentences that limit an ability, or the playing of a card."""

from typing import Any

from msgspec.structs import replace

from ....engine.cards import folded
from ...tree import (
    THIS,
    Always,
    AnyOf,
    Bound,
    Compare,
    Grant,
    Happened,
    If,
    May,
    Selector,
    Total,
    When,
)
from .amounts import counted
from .conditions import during
from .drafts import (
    EARLIER,
    FOR_GOOD,
    UNSAID,
    Conditions,
    Moment,
    Restated,
    Steps,
    Unclear,
    marked,
    narrowed,
    negated,
    rewritten,
)
from .joining import need_for, payable, priced
from .lexicon import Profile
from .patterns import Rules
from .sentences import EVERY, REPEATS, Sentence
from .tails import Tail, capped, floored, lasting
from .triggers import Event, through, watched

RULES = rules = Rules()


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
rules.add(
    "sentence",
    "you (can/may only use/activate (this | the [previous]) effect/ability of SELF ONLY_ONCE"
    " | CANNOT use more than 1 [<label>] ability) (per/each/a turn) [.]",
    lambda label: Sentence(once="name"),
)
rules.add(
    "sentence",
    "you can/may only use/activate each effect/ability of SELF ONLY_ONCE per/each/a turn [.]",
    lambda: Sentence(once="name", link=EVERY),
)
rules.add(
    "sentence",
    "(you CANNOT (add | gain | get | heal | draw | deal) more than <number> [damage | HEALTH"
    " | cards | <stat>]"
    " THIS_WAY | (this | the) bonus CANNOT (exceed | be more than) [+] <number> [damage | <stat>]) [.]",
    lambda number, stat: Sentence(amends=Tail(capped, number)),
)
rules.add("limit_of_use", "ONLY_ONCE per/a/each turn (for each name | by name)", lambda: "name")
rules.add("opener", "before you attack", lambda before: Sentence() if before[:1] == ("once",) else None, 2)
rules.add(
    "opener", "any number of times [EACH_TURN] | as often as you like/want", lambda: Sentence(once=REPEATS)
)


@rules.on(
    "sentence",
    "you (can/may only PLAY | CANNOT PLAY more than) 1 (SELF | copy of THIS_CARD) per/each/a turn [.]",
)
def _one_copy(card: Profile) -> Sentence:
    played = Happened(When(marked(side="own", name=folded(card.name)), "played"))
    return playable((Compare(played, Bound(0, 0)),))


@rules.on(
    "sentence",
    "([THIS_CARD] can/may [only] be used | [you can/may] [only] use [THIS_CARD]) ONLY_ONCE per/a"
    " game/match [.]",
    cost=-2,
)
def _used_once(card: Profile) -> Sentence | None:
    spent = Grant(THIS, "cannot-attack", until=FOR_GOOD)
    return Sentence(When(THIS, "settled"), steps=(spent,)) if card.role == "attack" and card.stays else None


@rules.on("proviso", "(against | in response to | on | to (react | respond) to | to answer) <cards>")
def _against(cards: Selector, card: Profile) -> Conditions | None:
    attacker = narrowed(watched(cards), marked("attacking"))
    fits = card.role == "reaction" and attacker and attacker.pick == "all"
    return (Compare(replace(attacker, side=""), Bound(1)),) if attacker and fits else None


@rules.on("proviso", "when <event>")
def _when_attacked(event: Event, card: Profile) -> Conditions | None:
    subject = event.when.subject
    attacker = marked(noun=card.game.fighter) if subject == "opponent" else subject
    if card.role != "reaction" or event.when.event != "attacks" or not isinstance(attacker, Selector):
        return None
    return _against(attacker, card)


rules.add(
    "sentence",
    "PLAY [THIS_CARD] <proviso> [.] | [THIS_CARD] only works <proviso> [.]",
    lambda proviso, card: playable(proviso) if card.role == "reaction" else None,
    1,
)
rules.table(
    "proviso", {"as your first attack (of the | each | this | in a) turn": (Compare(EARLIER, Bound(0, 0)),)}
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
        return None if limit_of_use else playable(proviso)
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
    return playable(proviso) if "only" in words and not of_ability else None


def playable(conditions: Conditions, *, card_in_hand: bool = False) -> Sentence:
    """With `card_in_hand`, the card itself is one of those that a condition on the hand would count."""
    conditions = tuple(map(_with_this_card, conditions))
    conditions = tuple(
        replace(each, bound=Bound((each.bound.least or 0) + 1))
        if card_in_hand and isinstance(each, Compare) and each.measure == Total("you", "hand")
        else each
        for each in conditions
    )
    barred = negated(conditions[0]) if len(conditions) == 1 else AnyOf(tuple(map(negated, conditions)))
    return Sentence(Always(), steps=(If((barred,), (Grant(THIS, "cannot-play"),)),))


def _with_this_card(condition: Any) -> Any:
    """“No other cards in your hand” is a hand of one."""
    cards, bound = getattr(condition, "measure", None), getattr(condition, "bound", Bound())
    if not isinstance(cards, Selector) or not cards.other or bound.plus:
        return condition
    if counted(replace(cards, other=False)) != Total("you", "hand"):
        return condition
    most = None if bound.most is None else bound.most + 1
    return Compare(Total("you", "hand"), Bound(bound.least and bound.least + 1, most))


rules.phrases(PLAY="play/summon/use/activate/cast/call")


@rules.on(
    "sentence",
    "(as a additional/extra cost [to PLAY THIS_CARD] | to PLAY THIS_CARD"
    " | additional cost) [, | :] [you must] <price> [.]",
    "[you must] <price> [as a additional/extra cost] to PLAY THIS_CARD [.]",
    "you can/may (PLAY THIS_CARD only | only PLAY THIS_CARD) (if <price> | by <price:gerunds>) [.]",
    cost=-1,
)
def _extra_cost(price: Steps, card: Profile) -> Sentence | None:
    if card.role in ("spell", "reaction") and not card.game.avatar:
        return Sentence(steps=priced(price, ()) or ())
    parts = rewritten(payable(price) or (), _another)
    needs = tuple(need_for(step) for step in parts)
    if card.role in ("avatar", "worn") or not needs or None in needs:
        raise Unclear(
            "The companion can't make this a price of playing the card. Say “When this is played, …”"
        )
    event = "attacks" if card.role == "attack" else "played"
    return Sentence(
        When(THIS, event),
        steps=parts,
        besides=playable(needs, card_in_hand=not card.stays or event == "played"),
    )


def _another(node: Any) -> Any:
    """A card can't be given up for itself."""
    on_field = isinstance(node, Selector) and node.pick == "chosen" and not node.pile
    return replace(node, other=True) if on_field else node


@rules.on(
    "sentence",
    "you CANNOT use/make (other attacks | any other attack~"
    " | another attack) [in/on/during] the [same] turn ([that] you use | as) THIS_CARD [.]",
    "THIS_CARD must be (your | the) only attack [you use] (this | of the | that) turn [.]",
)
def _only_attack(card: Profile) -> Sentence | None:
    alone = Sentence(When(THIS, "attacks"), steps=(Grant("you", "cannot-attack", until="turn"),))
    return (
        replace(alone, besides=playable((Compare(EARLIER, Bound(0, 0)),))) if card.role == "attack" else None
    )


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
rules.add("sentence", "ability/skill (: | _dash) <title> .", lambda title: Sentence(steps=(Restated(),)), 2)


@rules.on(
    "sentence",
    "(give it back [to its owner] | return it | return (it | control [of it]) to (its owner"
    " | your/the opponent"
    " | their territory/field/side) | it goes back [to its owner]) <moment> [.]",
)
def _given_back(moment: Moment, card: Profile) -> Sentence | None:
    if moment.stage != card.game.turn_end or moment.which == "every":
        return None
    until = through(moment) if moment.which == "next" else "turn" if moment.whose in (UNSAID, "you") else None
    return Sentence(amends=Tail(_borrowed, until)) if until else None


def _borrowed(steps: Steps, until: Any, card: Profile) -> Steps | None:
    if isinstance(last := steps[0], If | May) and not getattr(last, "otherwise", ()):
        name = "then" if isinstance(last, If) else "steps"
        *first, taken = getattr(last, name)
        inner = _borrowed((taken,), until, card)
        return inner and (replace(last, **{name: (*first, *inner)}),)
    return lasting(steps, until, card) if getattr(steps[0], "verb", "") in ("control", "imprison") else None


rules.add(
    "sentence",
    "(add | deal | gain | draw) no more than <number> [damage | HEALTH | cards] THIS_WAY [.]",
    lambda number: Sentence(amends=Tail(capped, number)),
)
rules.add(
    "sentence",
    "(do not | THIS_EFFECT CANNOT) reduce (a | its | the | their) cost~ (below | to less than) <number> [.]",
    lambda number: Sentence(amends=Tail(floored, number)),
)
rules.add(
    "sentence",
    "(give <particular> back [to its owner] | (they | your/the opponent) get~ it back"
    " | return <particular> to its owner 's control)"
    " when THIS_CARD leaves [the field | play] [.]",
    lambda particular: Sentence(amends=Tail(_borrowed, "this-leaves")),
)
