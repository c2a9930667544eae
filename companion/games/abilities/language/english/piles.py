"""Steps that choose cards, remove them, or move them between piles."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from ...tree import (
    ONE,
    THIS,
    Act,
    Amount,
    Bound,
    Choose,
    Compare,
    If,
    Move,
    Pick,
    Selector,
    Shuffle,
    Total,
)
from .drafts import (
    AMONG,
    CARD,
    CHOSEN,
    DEFINITE,
    FIELD,
    HELD,
    OF_DECK,
    OURS,
    OWNER,
    PRONOUN,
    SUBJECT,
    THEY,
    TO_COME,
    UNSAID,
    PutBack,
    Steps,
    Unclear,
    marked,
    narrowed,
    refers,
    side_of,
)
from .lexicon import Profile
from .patterns import Rules

RULES = rules = Rules()

Targets = tuple[Selector, ...]
PLAYER_OF = {"own": "you", "enemy": "opponent", "": "each", UNSAID: SUBJECT}


def acts(verb: str, targets: Targets, amount: Amount = ONE) -> Steps:
    return tuple(Act(verb, target, amount) for target in targets)


def is_particular(cards: Selector) -> bool:
    return cards.pick in ("this", "opposed") or (cards.pick.startswith("~") and cards.pick != DEFINITE)


def ones_own(cards: Selector) -> Selector:
    """What a player gives up is theirs."""
    if is_particular(cards):
        return cards
    return cards if cards.side not in ("", UNSAID) else replace(cards, side=SUBJECT)


rules.add(
    "predicate",
    "<verb> or <other:verb> <cards>",
    lambda verb, other, cards: (Choose((acts(verb, (cards,)), acts(other, (cards,))), SUBJECT),),
)
rules.add("predicate", "<verb> <targets>", lambda verb, targets: acts(verb, targets))
rules.add(
    "predicate",
    "(is/are | get~ | become~) [also | now | then] <done>",
    lambda done: acts(done, (Selector(SUBJECT),)),
)
rules.table(
    "verb",
    {
        "destroy~ | kill~ | ko~ | defeat~ | slay~ | retire~ | delete~": "destroy",
        "bounce~ | recall~": "return",
    },
)
rules.table("done", {"destroyed | killed | ko": "destroy", "sacrificed": "sacrifice"})
rules.add("predicate", "die~", lambda: acts("destroy", (Selector(SUBJECT),)))


@rules.on("predicate", "sacrifice~/tribute~/sac <targets>")
def _sacrifice(targets: Targets) -> Steps:
    return acts("sacrifice", tuple(map(ones_own, targets)))


rules.add(
    "predicate",
    "(take~/gain~/seize~ control of | steal~ | borrow~) <targets>",
    lambda targets: acts("control", tuple(_enemys(each) for each in targets)),
)


def _enemys(cards: Selector) -> Selector:
    return cards if is_particular(cards) or cards.side else replace(cards, side="enemy")


rules.add(
    "predicate",
    "choose~/pick~/select~/target~ <cards>",
    lambda cards: (Pick(cards),) if cards.pick != "this" else None,
)
rules.add(
    "predicate",
    "choose~/pick~/select~ <several>",
    lambda several: (Pick(Selector("chosen", pile=AMONG, count=several)),),
    2,
)

# Discarding

rules.add("handful", "<targets>", lambda targets, words: None if words == ("cards",) else targets)
rules.add(
    "handful",
    "<several> [{random: at random}]",
    lambda several, random: (Selector("random" if random else "chosen", states=(CARD,), count=several),),
    1,
)
rules.add(
    "handful",
    "(a MORE | <several> MORE) card~",
    lambda several: (Selector("chosen", states=(CARD,), count=several or ONE),),
)
rules.add(
    "handful",
    "[all of] <whose> [whole/entire] hand~",
    lambda whose: (marked(side=side_of(whose), pile="hand"),),
)
rules.add("handful", "cards", lambda: (Selector("chosen", states=(CARD,), count=TO_COME),), -1)
rules.add(
    "handful",
    "half [of] <whose> hand [{up: ROUND_UP} | ROUND_DOWN]",
    lambda whose, up: (
        Selector(
            "chosen", side=side_of(whose), pile="hand", count=Amount(1, Total(whose, "hand"), 2, bool(up))
        ),
    ),
)


def discarded(cards: Selector, *, field: bool = False) -> Move | None:
    """From the hand, unless the words put it elsewhere."""
    if is_particular(cards) or cards.pile:
        return Move(cards, "discards")
    if field or FIELD in cards.states or HELD in cards.states:
        return Move(cards, "discards")
    if cards.pick == DEFINITE:
        return None
    side = cards.side or SUBJECT
    return Move(replace(cards, side=side, pile=cards.pile or "hand"), "discards")


@rules.on("predicate", "(discard~ | throw~ away | toss~) <handful> [to/into [OWN] DISCARDS]")
def _discard(handful: Targets, card: Profile) -> Steps | None:
    if THIS in handful and card.role == "fighter":
        raise Unclear(
            "Cards are discarded from the hand, where their abilities don't"
            " work. On the field, say “sacrifice”"
        )
    steps = tuple(map(discarded, handful))
    return steps if all(steps) else None


rules.add("predicate", "discard~", lambda: (discarded(Selector("chosen")),), 2)


@rules.on("predicate", "discard~ (down to | until you/they have) <number> [card~] [in [OWN] hand]")
def _discard_to(number: int) -> Steps:
    hand = Total(SUBJECT, "hand")
    cards = Selector("chosen", side=SUBJECT, pile="hand", count=Amount(1, hand, extra=-number))
    return (If((Compare(hand, Bound(number + 1)),), (Move(cards, "discards"),)),)


@rules.on("predicate", "mill~ ([<player>] [for] (<several> [card~] | a card) [from <place>] | <cards>)")
def _mill(
    player: Any, several: Amount | None, place: Selector | None, cards: Selector | None
) -> Steps | None:
    if cards:
        return (Move(cards, "discards"),) if cards.pick == "top" else None
    side = side_of(player) if player else place.side if place else SUBJECT
    if not side or (place and place.pile != "deck"):
        return None
    return (Move(Selector("top", side=side, pile="deck", count=several or ONE), "discards"),)


# Moving


class Destination(NamedTuple):
    to: Any
    side: Any = UNSAID


rules.phrases(
    PUT="put~/place~/send~/move~/return~/add~/take~/bring~/get~/recover~/retrieve~/recall~/bounce~",
    ANY_ORDER=(
        "in (any | a random | random | the same) order [you like/want/choose] | in the order of your choice"
    ),
)
rules.add("destination", "to/into/in/onto/on <place>", lambda place: Destination(place.pile, place.side))


@rules.on(
    "destination",
    "(on/to/onto/at [the] (top | {bottom: bottom}) [of <place>]"
    " | {bottom: under/underneath} <place>) [ANY_ORDER]",
)
def _end_of_deck(bottom: bool, place: Selector | None) -> Destination | None:
    return (
        Destination("bottom" if bottom else "top", place.side if place else UNSAID)
        if not place or place.pile == "deck"
        else None
    )


rules.table(
    "destination",
    {
        (
            "into/in/to play | onto/on/to/into/in (the"
            " | your) field/battlefield/board/territory/side | into yours | under your control"
        ): Destination("field")
    },
)


def moved(cards: Selector, destination: Destination) -> Move | None:
    to, side = destination
    if side == OWNER and to == "hand" and cards.noun and cards.pick == "chosen" and not cards.pile:
        return Move(replace(cards, states=(*cards.states, FIELD)), to)
    if (
        to == "field"
        or side in (UNSAID, OWNER, "")
        or is_particular(cards)
        or cards.pile in (AMONG, "looked")
    ):
        mine = side == "own" and is_particular(cards) and cards != THIS
        return Move(replace(cards, states=(*cards.states, OURS)) if mine else cards, to)
    if side == THEY:
        return Move(cards, to) if cards.side != "own" else None
    if cards.side in ("", UNSAID) and not (cards.pile and not cards.side):
        return Move(replace(cards, side=side), to)
    if cards.side != side:
        raise Unclear("A card can go only to its owner's hand or piles")
    return Move(cards, to)


@rules.on("moves", "<handful> [back] <destination> [from <place>]")
def _moves(
    handful: Targets, destination: Destination, place: Selector | None, words: tuple[str, ...]
) -> Steps | None:
    steps = []
    for cards in handful:
        if (
            words[0].isdigit()
            and not words[1].startswith("card")
            and cards == Selector("chosen", states=(CARD,), count=cards.count)
        ):
            cards = replace(cards, pile=AMONG)
        if place and cards == THIS and place.pile != "discards":
            return None
        placed = cards if cards == THIS else narrowed(cards, place)
        steps.append(placed and moved(placed, destination))
    return tuple(steps) if all(steps) else None


rules.add(
    "moves",
    "<moves> (, | [,] and) <more:moves>",
    lambda moves, more: (*moves, *more) if len(more) == 1 else None,
)


@rules.on("predicate", "PUT <moves>")
def _put(moves: Steps, words: tuple[str, ...]) -> Steps | None:
    for move in moves:
        if move.to == "deck":
            raise Unclear("Say where in the deck it goes: on top, on the bottom, or shuffled in")
    if words[0].startswith(("add", "get", "recover", "retrieve")):
        return tuple(
            move
            if move.target.pile or is_particular(move.target)
            else replace(move, target=replace(move.target, pile=AMONG))
            for move in moves
        )
    return moves


rules.add(
    "predicate",
    "PUT <cards> to/into/on your territory/side/field <duration>",
    lambda cards, duration: None if cards.pile else (Act("control", _enemys(cards), until=duration),),
)


@rules.on("predicate", "PUT <cards> [back] on/to/at [either] [the] top or [on] [the] bottom [of <place>]")
def _either_end(cards: Selector, place: Selector | None) -> Steps | None:
    if place and place.pile != "deck":
        return None
    first, it = ((), cards) if is_particular(cards) else ((Pick(cards),), Selector(CHOSEN))
    return (*first, Choose(((Move(it, "top"),), (Move(it, "bottom"),)), SUBJECT))


rules.add(
    "predicate", "shuffle~ <moves>", lambda moves: moves if all(move.to == "deck" for move in moves) else None
)
rules.add(
    "predicate",
    "PUT <moves> [,] (and | then | and then) shuffle~ [it]",
    lambda moves: moves if all(move.to == "deck" for move in moves) else None,
)
rules.add("predicate", "shuffle~ <cards> back [in]", lambda cards: (Move(cards, "deck"),))
rules.add(
    "predicate",
    "shuffle~ <place> [back] into OWN DECK",
    lambda place: (Move(place, "deck"),) if place.pile not in ("deck", "hand") else None,
)
rules.add(
    "predicate",
    "(return~/go~ | is/are/get~ returned/sent/put/placed) [back] <destination>",
    lambda destination: (Move(Selector(SUBJECT), destination.to),) if destination.to != "deck" else None,
)
rules.add(
    "predicate",
    "is/are/get~ shuffled [back] <destination>",
    lambda destination: (Move(Selector(SUBJECT), "deck"),) if destination.to == "deck" else None,
)
rules.add(
    "predicate",
    "keep~ (<cards> | <several>) [in your hand]",
    lambda cards, several: (
        (Move(cards or Selector("chosen", pile=AMONG, count=several), "hand"),)
        if not cards or cards.pile == AMONG
        else None
    ),
)
rules.add(
    "predicate",
    "put~/place~ <cards> back [in the same order | where (it was | they were)]",
    lambda cards: _left_on_top(cards),
)
rules.add(
    "predicate",
    "leave~ <cards> (on top | there)",
    lambda cards: _left_on_top(cards),
)


def _left_on_top(cards: Selector) -> Steps | None:
    seen = refers(cards) or cards.pile == "looked"
    return (Move(replace(cards, states=(*cards.states, OF_DECK)), "top"),) if seen else None


rules.add(
    "predicate",
    "leave~ it [there | on top] or put~ it on the bottom [of <place>]",
    lambda place: _either_end(Selector(PRONOUN), place),
    -3,
)


@rules.on(
    "predicate",
    "(put~/return~/place~) (them | the rest) [back] [on top [of <place>]] in any order [you like/want]",
    "rearrange~/reorder~ them [in any order | as you like | however you like/want]",
    cost=-4,
)
def _reorder(place: Selector | None) -> Steps:
    return (PutBack(),)


@rules.on("predicate", "shuffle~ [<place> | it] [afterward~ | after]")
def _shuffle(place: Selector | None) -> Steps | None:
    if place and place.pile != "deck":
        return None
    return (Shuffle(PLAYER_OF.get(place.side, place.side) if place else SUBJECT),)


# Searching, looking and revealing


# Onto the field
