"""Steps that search, look, reveal, or bring cards onto the field."""

from msgspec.structs import replace

from ...tree import (
    ONE,
    THIS,
    Amount,
    Create,
    Look,
    Move,
    Selector,
    Shuffle,
)
from .drafts import (
    AMONG,
    SUBJECT,
    UNSAID,
    Find,
    Restated,
    Steps,
    Unclear,
    marked,
    narrowed,
    refers,
)
from .patterns import Rules
from .piles import PLAYER_OF, Targets, acts, is_particular
from .subjects import of_player

RULES = rules = Rules()


@rules.on(
    "predicate",
    "(search~ [through] | look~ through/in | dig~ through) <place> for <cards>",
    "search~/tutor~ [for] <cards>",
)
def _search(place: Selector | None, cards: Selector) -> Steps | None:
    found = narrowed(cards, place or (None if cards.pile else marked(side=UNSAID, pile="deck")))
    return (Find(found, keep=True),) if found and found.pick in ("chosen", "all") else None


@rules.on("predicate", "search~ <top:cards> for <cards>")
def _search_top(top: Selector, cards: Selector) -> Steps | None:
    found = narrowed(cards, marked(pile="looked"))
    if top.pick != "top" or top.count == ONE or not found or found.pick != "chosen":
        return None
    return (*(_look(False, top, None) or ()), Find(found, keep=True))


rules.add(
    "predicate",
    "draw~ <particular>",
    lambda particular, before: (
        (Move(particular, "hand"),) if refers(particular) and "search" in before else None
    ),
)
rules.add(
    "statement",
    "THIS_CARD <verb> <targets>",
    lambda verb, targets, words, card: (
        of_player("you", acts(verb, targets), card) if any(word[:-1] == verb for word in words) else None
    ),
)


@rules.on("predicate", "[go] (take~/get~/fetch~/find~/retrieve~/recover~/grab~) [back] <cards> [back]")
def _take(cards: Selector) -> Steps | None:
    mine = cards.pile in ("deck", "discards", "pay", AMONG) and cards.side != "enemy"
    return (Find(cards, keep=True),) if mine else None


@rules.on("predicate", "draw~ <cards>", cost=2)
def _draw_kind(cards: Selector) -> Steps | None:
    if cards.pile or not (cards.noun or cards.family or cards.species):
        return None
    raise Unclear(
        "This has two readings. Say “Search your deck for…”, or “Add a random … from your deck to your hand”"
    )


@rules.on(
    "predicate",
    "(look~/peek~ at | check~ | see~ | {shown: reveal~/show~/excavate~"
    " | turn~/flip~ over} | {shown: show~ you}) (<cards> | <place>) [to you | to your/the opponent]",
)
def _look(shown: bool, cards: Selector | None, place: Selector | None) -> Steps | None:
    if place:
        return (
            (Look(PLAYER_OF.get(place.side, place.side), "hand", shown=bool(shown)),)
            if place.pile == "hand" and place.side
            else None
        )
    assert cards
    if cards.pick == "top":
        if shown and cards.count == ONE:
            return (Find(cards, keep=False),)
        return (Look(PLAYER_OF.get(cards.side, cards.side), "deck", cards.count, bool(shown)),)
    if refers(cards):
        return (Restated(),) if shown else None
    if (
        cards.pile in ("hand", AMONG, "")
        and cards.pick in ("chosen", "random")
        and shown
        and (cards.pile or not cards.side)
    ):
        return (Find(replace(cards, pile=cards.pile or AMONG), keep=False),)
    return None


rules.add(
    "statement",
    "(do not forget | remember) to shuffle [your deck] [afterward~ | after]",
    lambda: (Shuffle("you"),),
)


@rules.on("predicate", "scry <number>")
def _scry(number: int) -> Steps:
    some = Selector("chosen", pile="looked", count=Amount(number), up_to=True)
    return (Look(SUBJECT, "deck", Amount(number), reorder=number > 1), Move(some, "bottom"))


rules.phrases(
    FREE=(
        "for free | free [of cost/charge] | at no cost | without paying [(its | their | the"
        " | any) [energy/learn/learning] cost~ | for it/them | [any] energy] | ignoring its cost"
    )
)
rules.add("arrival", "FREE", lambda: frozenset({"free"}))
rules.add("arrival", "again | back", lambda: frozenset({"again"}))
rules.add(
    "arrival",
    "<arrival> [,] <more:arrival>",
    lambda arrival, more: arrival | more if len(more) == 1 and not arrival & more else None,
)
rules.table(
    "arrival",
    {
        (
            "(to/onto/on/into/in (the | your) (field/board/territory | side [of the field]) | into play)"
        ): frozenset({"field"})
    },
)


@rules.on(
    "predicate", "(SUMMON | {paid: play~/learn~}) <handful> [<arrival>] [from <place> [<later:arrival>]]"
)
def _summon(
    paid: bool,
    handful: Targets,
    arrival: frozenset[str] | None,
    place: Selector | None,
    later: frozenset[str] | None,
    words: tuple[str, ...],
) -> Steps | None:
    how = (arrival or frozenset()) | (later or frozenset())
    if "token" in words or "tokens" in words:
        return None
    # Nobody needs an effect to pay for a card, so one that limits what it plays from a pile plays it free.
    capped = all(
        cards.up_to or cards.noun == "item" or any(limit.figure.endswith("cost") for limit in cards.limits)
        for cards in handful
    )
    if paid and "free" not in how and not (capped and (place or handful[-1].pile)):
        raise Unclear("This has two readings. Say “without paying its cost” if it is free")
    steps = []
    for cards in handful:
        if cards == THIS and place and place.pile == "hand":
            return None
        placed = cards if cards == THIS else narrowed(cards, place)
        if (
            placed
            and not placed.pile
            and not is_particular(placed)
            and words[0].startswith(("revive", "resurrect"))
        ):
            placed = narrowed(placed, marked(side=placed.side or UNSAID, pile="discards"))
        if (
            placed
            and paid
            and not placed.pile
            and not is_particular(placed)
            and placed.pick == "chosen"
            and not placed.side
        ):
            placed = replace(placed, side=UNSAID, pile="hand")
        steps.append(placed and Move(placed, "field", rested="rested" in how))
    return tuple(steps) if all(steps) else None


@rules.on("predicate", "PUT <moves> <arrival>")
def _put_in_play(moves: Steps, arrival: frozenset[str]) -> Steps | None:
    last = moves[-1]
    return (*moves[:-1], replace(last, rested="rested" in arrival)) if last.to == "field" else None


@rules.on(
    "predicate",
    "(create~/make~/put~/place~/spawn~/add~/get~/gain~/play~ | SUMMON) <count> <token> [<arrival>]",
)
def _create(count: Amount, token: Create, arrival: frozenset[str] | None) -> Steps:
    return (replace(token, count=count, who=SUBJECT, rested=token.rested or "rested" in (arrival or ())),)
