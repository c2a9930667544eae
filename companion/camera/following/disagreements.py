"""Says where the cards on the mat and the match differ, and what would mend the match."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from ...games.abilities.runtime.board import AnyAbilityBoard
from ...games.display.views import Action, Disagreement
from ...games.engine.commands import Command, Ref
from ...games.engine.refusal import Refusal
from ...games.engine.seats import other
from ...inputs import repairs
from ...match.notation import parse
from ...match.snapshot import Snapshot
from ...match.trials import trial
from ..lying import PILES, Seen
from .gestures import AnyMeanings, Gesture, Paper, action
from .pairing import Pairing

_FATES = {
    "destroyed": "is destroyed",
    "sacrificed": "is sacrificed",
    "expired": "has expired",
    "returned": "is back in hand",
}
_MOST_REPAIRS = 2


def not_counted(
    now: Snapshot,
    gesture: Gesture,
    where: str,
    commands: Sequence[Command],
    refusal: Refusal | None,
    first: Sequence[Action],
) -> Disagreement:
    """With no refusal, it would be allowed by now, but it may not have been meant for this moment."""
    card = gesture.paper.lying
    how = "" if gesture.laid or gesture.verb == "reflex" else " pushed" if card.pushed else " turned"
    done = ("was" if gesture.withdrawn else "is") + how
    text = f"{gesture.paper.face.name} {done} {where} but isn't counted"
    if gesture.doubtful:
        text = f"A second {gesture.paper.face.name} may be {where}, and isn't counted"
    if refusal is None:
        return Disagreement(text, tuple(first) or (action(f"Count it: {gesture.verb}", *commands),))
    text += f": {refusal.reason} ({refusal.rule})" * (not gesture.doubtful)
    likely = repairs.find(now.recent(commands), now.decks).likely[:_MOST_REPAIRS]
    insist = action("Do it anyway", *commands[:-1], replace(commands[-1], forced=True))
    return Disagreement(text, (*first, *likely, *[insist] * refusal.can_insist))


def on_the_field(
    now: Snapshot,
    board: AnyAbilityBoard,
    meanings: AnyMeanings,
    pairing: Pairing,
    papers: Mapping[int, Paper],
    explained: set[int],
) -> Iterator[Disagreement]:
    """`explained` are the keys of cards about which something else is said."""
    found: list[tuple[Paper, Disagreement | None]] = []
    paired = {paper.lying.key for paper in pairing.papers.values()}
    for uid, paper in pairing.papers.items():
        if paper.lying.key not in papers or paper.lying.place not in meanings.field:
            if not (paper.lying.key not in papers and _twins(paper, papers)):
                found.append((paper, meanings.missing(board, board.piece(uid))))
        elif paper.lying.key not in explained and not paper.lying.covered:
            found.append((paper, meanings.mismatch(board, paper, board.piece(uid))))
    for key, paper in papers.items():
        loose = key not in paired | explained and paper.lying.place in meanings.field
        if loose and not (
            paper.lying.covered or paper.face.kind == board.outside_deck or _twins(paper, papers) & paired
        ):
            found.append((paper, _not_in_play(now, board, meanings, paper, pairing.pile_of(board, paper))))
    shown = {
        (each.face.id, each.lying.seat) for each in papers.values() if each.lying.place in meanings.field
    }
    for paper, each in found:
        if each:
            both = (paper.face.id, other(paper.lying.seat)) in shown
            whose = f"{board.who(paper.lying.seat)}'s " * both
            yield Disagreement(
                whose + each.text, tuple(offer for offer in each.repairs if _allowed(now, offer))
            )


def _twins(paper: Paper, papers: Mapping[int, Paper]) -> set[int]:
    """The keys of the others in its pile that have its code. They can't be counted, or told apart."""
    card = paper.lying
    same = (each.lying for each in papers.values() if card.place in PILES)
    return {each.key for each in same if (each.code, each.spot) == (card.code, card.spot)} - {card.key}


def unknown(
    board: AnyAbilityBoard, meanings: AnyMeanings, seen: Seen, papers: Mapping[int, Paper]
) -> Iterator[Disagreement]:
    """Cards whose codes are no card's of this match, or can't be read."""
    places = ("pay", *meanings.field)
    for card in seen.cards:
        if card.key not in papers and not card.covered and card.place in places:
            yield Disagreement(f"{board.who(card.seat)}'s card {meanings.where(card)} is unknown")
    # Anything may stand for a token.
    with_tokens = {board.side(each) for each in board.state.pieces if not meanings.on_mat(board, each)}
    for card, glare in seen.unread:
        if card.place in places and card.place and (card.code or card.seat not in with_tokens):
            whose = f"{board.who(card.seat)}'s card {meanings.where(card)}"
            yield Disagreement(
                f"Glare hides the code of {whose}; move the lamp"
                if glare
                else f"The code of {whose} can't be read"
            )


def _not_in_play(
    now: Snapshot, board: AnyAbilityBoard, meanings: AnyMeanings, paper: Paper, pile: str
) -> Disagreement:
    card, name, seat = paper.face.id, paper.face.name, paper.lying.seat
    where, entries = meanings.where(paper.lying), meanings.entries(board, paper)
    told = (event for move in reversed(now.moves) for event in reversed(move.events))
    last = next(
        (each.kind for each in told if (each.seat, each.card) == (seat, card) and each.kind in _FATES), ""
    )
    if last and not pile:
        pile = "hand" if last == "returned" else "discards"
    if not (pile and card in board.state[seat].zone(pile).known):
        return Disagreement(f"{name} is {where} but isn't in play", tuple(entries))
    text = f"{name} {'is paid' if pile == 'pay' else _FATES.get(last, 'is used up')} but still {where}"
    put = [Command("put", seat, Ref(card), word="field", options={"from": board.pile_names[pile]})]
    after = trial(now.position, put) if now.position and entries else None
    back = [each for each in after.state.pieces if each.uid > board.state.last_uid] if after else []
    if not (after and back):
        return Disagreement(text)
    move = meanings.adjustment(type(board)(after.state, board.cards), paper, back[0])
    return Disagreement(text, (action(f"Put {name} back in play", *put, *filter(None, [move])),))


def _allowed(now: Snapshot, offer: Action) -> bool:
    return bool(now.position and trial(now.position, (parse(line, now.game) for line in offer.commands)))
