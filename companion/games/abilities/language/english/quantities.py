"""How many cards a noun phrase means, and who says which."""

from typing import Any

from msgspec.structs import replace

from ...tree import ONE, Amount, Selector
from .drafts import (
    AMONG,
    ANY,
    ANY_NUMBER,
    BARE,
    CARD,
    DEFINITE,
    EITHER,
    HELD,
    PLURAL,
    SAID,
    THEM,
    UNSAID,
    Unclear,
    marked,
    narrowed,
    side_of,
    unmarked,
)
from .patterns import Rules

RULES = rules = Rules()

rules.table(
    "quantity",
    {
        "a [single/target/chosen] | target | chosen | any [1] | a additional/extra": Selector("chosen"),
        "another [target/chosen | 1] | a different/second": Selector("chosen", other=True),
        "a random | random | a randomly chosen/selected": Selector("random"),
        "another random": Selector("random", other=True),
        "all [the] | each | every": ANY,
    },
)


@rules.on(
    "quantity", "[{up_to: up to} | any | exactly] <several> [target/chosen/different | {random: random}]"
)
def _so_many(up_to: bool, several: Amount, random: bool) -> Selector:
    return Selector("random" if random else "chosen", count=several, up_to=bool(up_to))


rules.add(
    "quantity",
    "[up to] <several> other target",
    lambda several, words: Selector("chosen", other=True, count=several, up_to=words[0] == "up"),
)


@rules.on("cards", "<quantity> <group>", "<quantity> [of] <whose> <group>", "<quantity> of the <group>")
def _quantified(quantity: Selector, whose: Any, group: Selector, words: tuple[str, ...]) -> Selector | None:
    if whose in (EITHER, "each") and quantity.pick != "all":
        return None
    if words[0] == "any" and PLURAL in group.states and quantity.count == ONE and "of" not in words:
        quantity = ANY
    cards = narrowed(narrowed(quantity, group), marked(side=side_of(whose)) if whose else None)
    if cards is None or (cards.pick != "all" and cards.count == ONE):
        return cards and unmarked(cards, PLURAL)
    return narrowed(cards, marked(PLURAL))


@rules.on("cards", "<quantity> of (them | those/these [cards] | the [revealed] cards)")
def _of_them(quantity: Selector, words: tuple[str, ...]) -> Selector | None:
    if words[:2] == ("any", "of"):
        return None
    return None if quantity.pick == "all" else replace(quantity, pile=AMONG)


rules.add(
    "cards",
    "any [number] of (them | those/these [cards])",
    lambda: Selector("chosen", pile=AMONG, up_to=True, count=ANY_NUMBER),
)


@rules.on("cards", "any number of [target | <whose>] <group>")
def _any_number(whose: Any, group: Selector) -> Selector | None:
    cards = narrowed(group, marked(side=side_of(whose)) if whose else None)
    return cards and replace(cards, pick="chosen", up_to=True, count=ANY_NUMBER)


@rules.on("cards", "<whose> <group>")
def _possessed(whose: Any, group: Selector, words: tuple[str, ...]) -> Selector | None:
    cards = narrowed(group, marked(side=side_of(whose)))
    if cards is None or whose in (EITHER, "each"):
        return cards if whose == "each" and PLURAL in group.states else None
    return replace(cards, pick="chosen") if words[0] == "a" else _definite(cards, BARE)


def _definite(group: Selector, *worded: str) -> Selector:
    return group if PLURAL in group.states else replace(group, pick=DEFINITE, states=(*group.states, *worded))


@rules.on("cards", "the <group>")
def _the(group: Selector) -> Selector | None:
    if unmarked(group, CARD) == marked(PLURAL, noun=group.noun):
        return Selector(THEM)
    return _definite(group)


rules.add("cards", "<group>", lambda group: _definite(group, BARE), 1)
rules.add("cards", "<particular>", lambda particular: particular, -1)
rules.table(
    "cards",
    {
        (
            "rest | the (rest [of them | of the cards] | other~ | other/remaining card~ | other 1/2"
            " | remainder)"
        ): marked(PLURAL, pile="looked")
    },
    -1,
)


@rules.on("cards", "<cards> ([chosen] at random | randomly) [<detail>]")
def _at_random(cards: Selector, detail: Selector | None) -> Selector | None:
    return narrowed(replace(cards, pick="random"), detail) if cards.pick == "chosen" else None


@rules.on(
    "cards",
    "<cards> (of <whose> choice/choosing | [that] <player> choose~/pick~/want~/like~ | chosen by <player>)",
)
def _chosen_by(cards: Selector, whose: Any, player: Any) -> Selector | None:
    who = whose or player
    return (
        replace(cards, chooser=who, states=(*cards.states, SAID))
        if cards.pick == "chosen" and who not in ("each", EITHER)
        else None
    )


rules.add(
    "cards",
    "<cards> of <whose> choice/choosing <detail>",
    lambda cards, whose, detail: narrowed(_chosen_by(cards, whose, None), detail),
)


@rules.on(
    "cards",
    "[the] top [<several>] card~ [(of | from | off [of]) <place>]",
    "[the] top [<several>] of <place>",
    "(<several> | a) card~ (from | off [of]) the top of <place>",
    "<whose> top [<several>] card~",
    "[the] top <several>",
)
def _top(several: Amount | None, place: Selector | None, whose: Any) -> Selector | None:
    place = place or marked(side=side_of(whose) if whose else UNSAID, pile="deck")
    return replace(place, pick="top", count=several or ONE) if place.pile == "deck" and place.side else None


@rules.on("cards", "a <nominal> or a <last:nominal> [<detail>]", cost=1)
def _one_of_two_sorts(nominal: Selector, last: Selector, detail: Selector | None) -> Selector | None:
    if PLURAL in (*nominal.states, *last.states) or (detail and not detail.pile):
        return None
    worded = [CARD] * (CARD in (*nominal.states, *last.states))
    sorts = marked(*worded, any_of=(unmarked(nominal, CARD), unmarked(last, CARD)))
    return narrowed(replace(sorts, pick="chosen"), detail)


rules.add("targets", "<cards>", lambda cards: (cards,))


@rules.on("targets", "<cards> (and | , [and]) <targets>", "both <cards> and <targets>", cost=2)
def _listed(
    cards: Selector, targets: tuple[Selector, ...], words: tuple[str, ...]
) -> tuple[Selector, ...] | None:
    last = targets[-1]
    if "and" not in words or (BARE in last.states and not last.side):
        return None
    # “A Robot and a Rear from your deck” takes both from there.
    if cards.pick == last.pick == "chosen" and not cards.side and not cards.pile:
        if last.pile:
            cards = replace(cards, side=last.side, pile=last.pile)
        elif HELD in last.states:
            raise Unclear("This has two readings. Say whose each of these cards is")
    return (cards, *targets)
