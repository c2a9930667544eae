"""All that a bot is given: what its seat may see, with guesses in place of the hidden cards."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from random import Random

from msgspec.structs import replace

from ...games import Catalog
from ...games.abilities.runtime.scope import Scope
from ...games.abilities.tree import May, Selector
from ...games.engine.commands import Command
from ...games.engine.seats import SEATS, Seat, other
from ...games.engine.state import AnyState
from ...games.engine.zones import Zone
from ...games.game import AnyGame

# Gives the commands that the seat would make, the best first. The first that the rules accept is made.
Player = Callable[[], Iterator[Command]]


class Sight:
    """Both deck lists are open. The other hand and the order of both decks are not."""

    state: AnyState  # for reading and for trying moves on

    def __init__(
        self, game: AnyGame, cards: Catalog, seat: Seat, listed: Mapping[Seat, list[str]], random: Random
    ) -> None:
        self.game, self.cards, self.seat, self.listed, self.random = game, cards, seat, listed, random
        self._rough = {each: random.sample(listed[each], len(listed[each])) for each in SEATS}
        self._shown: dict[tuple[Seat, str], list[str]] = {}

    def look(self, true: AnyState) -> None:
        """Its guess is rough, and may have a card that is in plain view somewhere else."""
        self._shown = self._being_shown(true) if true.effects else {}
        self.state = self._filled(true, self._rough)

    def guess(self) -> AnyState:
        """A fresh deal of the cards that this seat hasn't seen."""
        unseen = {seat: self._unseen(seat) for seat in SEATS}
        return self._filled(
            self.state, {seat: self.random.sample(each, len(each)) for seat, each in unseen.items()}
        )

    def _filled(self, state: AnyState, guesses: Mapping[Seat, list[str]]) -> AnyState:
        """Reads no more of a hidden zone than its size."""
        seat, rival = self.seat, other(self.seat)
        mine, theirs = state[seat], state[rival]
        held = len(theirs.hand.known)
        mine = replace(mine, deck=self._zone(seat, "deck", len(mine.deck.known), guesses[seat]))
        theirs = replace(
            theirs,
            hand=self._zone(rival, "hand", held, guesses[rival]),
            deck=self._zone(rival, "deck", len(theirs.deck.known), guesses[rival][held:]),
        )
        return replace(state, p1=mine, p2=theirs) if seat == "p1" else replace(state, p1=theirs, p2=mine)

    def _zone(self, seat: Seat, pile: str, size: int, guesses: list[str]) -> Zone:
        cards = [*self._shown[seat, pile], *guesses] if (seat, pile) in self._shown else guesses
        if len(cards) < size:
            cards = cards + (self._rough[seat] or self._rough[other(seat)]) * size
        return Zone(known=cards[:size])

    def _unseen(self, seat: Seat) -> list[str]:
        state = self.state
        piles = [
            pile
            for pile in self.game.board.pile_names
            if pile != "deck" and (pile != "hand" or seat == self.seat)
        ]
        seen = Counter(card for pile in piles for card in state[seat].zone(pile).known)
        seen.update(piece.card for piece in state.pieces if piece.home == seat and not piece.pile)
        seen.update(card for (owner, _), cards in self._shown.items() if owner == seat for card in cards)
        return list((Counter(self.listed[seat]) - seen).elements())

    def _being_shown(self, true: AnyState) -> dict[tuple[Seat, str], list[str]]:
        """The cards that the ability under way has this seat look at, search through, or see revealed."""
        pending, shown = true.effects[0], dict[tuple[Seat, str], list[str]]()
        if pending.seat == self.seat:
            for piece in true.departed:
                if piece.uid in pending.it and piece.pile in ("hand", "deck"):
                    shown.setdefault((piece.home, piece.pile), []).append(piece.card)
            if looked := pending.looked:
                shown[looked.seat, looked.pile] = true[looked.seat].zone(looked.pile).known[: looked.count]
        program = self.cards.abilities(pending.card).programs[pending.line]
        step = program[pending.step].step if program else None
        target = getattr(step.steps[0] if isinstance(step, May) and step.steps else step, "target", None)
        if isinstance(target, Selector) and target.pick == "chosen" and target.pile:
            for seat, pile, zone in Scope.of(self.game.board(true, self.cards), pending).zones(target):
                # A search shows what a deck holds, and nothing of its order.
                cards = sorted(zone.known)
                searched = target.pile == "deck"
                shown[seat, pile] = self.random.sample(cards, len(cards)) if searched else list(zone.known)
        return shown
