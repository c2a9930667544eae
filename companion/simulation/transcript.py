"""A match that was dealt, as a table would have typed it.

A table's companion sees no hand and no deck, so it asks what the dealer just looks up. Its questions get
the answers that leave it where the dealt match is.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count, islice

from msgspec.structs import replace

from ..games import play, setup
from ..games.engine.cards import Deck, folded
from ..games.engine.commands import Command, Ref
from ..games.engine.numbers import whole
from ..games.engine.refusal import Refusal
from ..games.engine.seats import SEATS, Seat, other
from ..games.engine.state import AnyState, Question
from .bots.choices import ROLL
from .dealer import Deal, Step, outcomes

_MOST_TRIED = 20_000  # answers, for one move
_HIGHEST_COUNT = 100


class Untypable(Exception):
    """No answers bring a table to where the dealt match is. It is a fault in the rules."""


def transcript(deal: Deal, steps: list[Step], named: Mapping[str, Deck] | None = None) -> list[str]:
    """`named` are the decks that a replay will know, by folded name. Any other is written as its size."""
    moves = _moves(deal, steps)
    lines, table = _open(deal, named or {}, next(moves))
    for move in moves:
        typed, table = _type(deal, table, move[0].command, move)
        lines += typed
    return [str(line) for line in lines]


def _moves(deal: Deal, steps: list[Step]) -> Iterator[list[play.Outcome]]:
    """Each command with the answers that follow it. One that was cut off halfway is left out."""
    move = []
    for outcome in outcomes(deal, steps):
        move.append(outcome)
        if not outcome.state.question:
            yield move
            move = []


def _open(deal: Deal, named: Mapping[str, Deck], move: list[play.Outcome]) -> tuple[list[Command], AnyState]:
    """A deck of a size that the rules refuse starts at one that they allow, and is corrected."""
    game, sizes = deal.game, {seat: len(deal.listed(seat)) for seat in SEATS}
    allowed = {seat: min(max(sizes[seat], game.deck_sizes[0]), game.deck_sizes[-1]) for seat in SEATS}
    decks = {f"{seat}.deck": _name(deal, seat, named) or str(allowed[seat]) for seat in SEATS}
    new = Command("new", word=game.name, options=deal.options() | decks)
    lines, table = [new], setup.start(game, deal.cards, named, new, 0).state
    paper = move[0].state
    for seat, pile in [(seat, pile) for seat in SEATS for pile in ("hand", "deck")]:
        change = len(paper[seat].zone(pile)) - len(table[seat].zone(pile))
        if change and allowed[seat] != sizes[seat] and not table.winner:
            lines.append(Command(pile, seat, change=change))
            table = play.apply(game, table, deal.cards, lines[-1]).state
    if paper.winner in SEATS and not table.winner:
        # The deck was too small for the first draw, which `new` itself makes.
        return [*lines, Command("concede", other(paper.winner))], table
    typed, table = _type(deal, table, None, move)
    return lines + typed, table


def _name(deal: Deal, seat: Seat, named: Mapping[str, Deck]) -> str:
    deck = deal.decks[seat]
    known = named.get(folded(deck.name))
    usable = known and known.copies == deck.copies and not deal.game.faults(known, deal.cards)
    return deck.name if usable and whole(deck.name) is None else ""


def _type(
    deal: Deal, table: AnyState, command: Command | None, move: list[play.Outcome]
) -> tuple[list[Command], AnyState]:
    paper, tried = move[-1].state, count()

    def answered(state: AnyState, given: list[Ref]) -> tuple[list[Command], AnyState] | None:
        if not state.question:
            return ([], state) if _agrees(deal, state, paper) else None
        for answer in _answers(deal, state, state.question, given, paper):
            if next(tried) > _MOST_TRIED:
                break
            line = Command("choose", state.question.seat, answer)
            try:
                after = play.apply(deal.game, state, deal.cards, line).state
            except Refusal:
                continue
            if rest := answered(after, given[given[:1] == [answer] :]):
                return [line, *rest[0]], rest[1]
        return None

    start = play.apply(deal.game, table, deal.cards, command).state if command else table
    if not (found := answered(start, [each.command.ref for each in move[1:]])):
        raise Untypable(f"A table can't follow “{move[0].command}” in turn {table.turn}")
    return [command, *found[0]] if command else found[0], found[1]


def _answers(deal: Deal, table: AnyState, question: Question, given: list[Ref], paper: AnyState) -> list[Ref]:
    """The likeliest first: what the bots answered, and then the cards that the table has yet to see."""
    offered = [each.answer for each in question.options if each.answer != ROLL]
    if not question.options:
        most = _HIGHEST_COUNT if question.most is None else question.most
        offered = [Ref(str(number)) for number in islice(range(most + 1), _HIGHEST_COUNT + 1)]
    unseen = []
    if question.any_card:
        unseen = [piece.card for piece in paper.pieces if piece.uid > table.last_uid]
        for seat in SEATS:
            for pile in deal.game.board.pile_names:
                unseen += reversed(paper[seat].zone(pile).known)
    fitting = [ref for ref in given if ref in offered or question.any_card or not question.options]
    return list(dict.fromkeys([*fitting, *map(Ref, unseen), *offered]))


def _agrees(deal: Deal, table: AnyState, paper: AnyState) -> bool:
    """Whether the table has every number right, and believes nothing false."""
    for seat in SEATS:
        if (table[seat].health, table[seat].energy) != (paper[seat].health, paper[seat].energy):
            return False
        for pile in deal.game.board.pile_names:
            believed, true = table[seat].zone(pile), paper[seat].zone(pile)
            if len(believed) != len(true) or Counter(believed.known) - Counter(true.known):
                return False
        if (
            table[seat].partly_scanned
            or table[seat].deck.known != paper[seat].deck.known[: len(table[seat].deck.known)]
        ):
            return False
    return _public(table) == _public(paper)


def _public(state: AnyState) -> object:
    lasting = [replace(each, source=None) for each in state.lasting]
    return state.turn, state.stage, state.winner, state.attack, state.pieces, lasting, state.activated
