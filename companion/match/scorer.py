"""Carries out one command: asks the rules, or moves through the history, and writes the result down."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from ..games import GAMES, play, setup
from ..games.cards import Catalog, folded
from ..games.command import Command, Ref
from ..games.game import AnyGame
from ..games.refusal import NOT_A_COMMAND, NOTHING_THERE, Refusal
from ..games.seats import SEATS
from ..library.library import Library
from .journal import Journal, Position
from .notation import no_match
from .story import gist


class Done(NamedTuple):
    at: Position
    notice: str  # what happened, for a command that is not itself a move
    rest: list[str]  # what is to be done next


class Scorer:
    def __init__(self, journal: Journal, library: Library, luck: Callable[[], float]) -> None:
        self._journal = journal
        self._library = library
        self._luck = luck

    def carry_out(
        self, command: Command, at: Position | None, rest: list[str], *, joined: bool, clock: int
    ) -> Done:
        """`rest` is what follows it in its gesture. A question holds that back, and an answer releases it."""
        if command.verb == "new":
            return Done(self._new(command), "", rest)
        if command.verb == "resume":
            return Done(self._resume(command, at), "RESUMED the match", rest)
        if at is None:
            raise no_match()
        if command.verb in ("undo", "redo"):
            return Done(*self._travel(command, at), rest)
        command = self._identified(command, at.match.game, at.match.cards)
        outcome = play.apply(at.match.game, at.state, at.match.cards, command, self._luck())
        waiting = [] if outcome.state.winner else [*at.state.held, *rest]
        held, rest = (waiting, []) if outcome.state.question else ([], waiting)
        outcome = outcome._replace(state=replace(outcome.state, held=held))
        position = self._journal.append(
            at.match, at.number + 1, outcome, joined=joined and at.number > 0, clock=clock
        )
        return Done(position, "", rest)

    def _identified(self, command: Command, game: AnyGame, cards: Catalog) -> Command:
        """With each tag or printed code replaced by its card, so that the record reads without them."""

        def card(ref: Ref) -> Ref:
            known = ref.unscanned or cards.get(ref.name)
            found = None if known else self._library.identify(ref.name, game, cards)
            return replace(ref, name=found.name, copy=found.copy) if found else ref

        picks = [f"{seat}.{game.avatar.kind}" for seat in SEATS] if game.avatar else []
        options = {
            key: card(Ref(value)).name if key in picks else value for key, value in command.options.items()
        }
        targets = tuple(map(card, command.targets))
        return replace(command, card=command.card and card(command.card), targets=targets, options=options)

    def _new(self, command: Command) -> Position:
        game = GAMES[command.word]
        contents = self._library.contents
        cards, decks = contents.cards[game.name], contents.decks[game.name]
        command = self._identified(command, game, cards)
        outcome = setup.start(game, cards, decks, command, self._luck())
        named = {seat: decks.get(folded(outcome.state[seat].deck_name)) for seat in SEATS}
        match = self._journal.create(game, cards, {seat: deck for seat, deck in named.items() if deck})
        return self._journal.append(match, 0, outcome, joined=False, clock=0)

    def _resume(self, command: Command, at: Position | None) -> Position:
        wanted = (
            self._journal.set_aside(at.match.id if at else None) if command.number is None else command.number
        )
        position = self._journal.open(wanted) if wanted else None
        if position is None:
            which = "unfinished match" if command.number is None else f"match {command.number}"
            raise Refusal(NOTHING_THERE, f"There is no {which} to resume")
        return position

    def _travel(self, command: Command, at: Position) -> tuple[Position, str]:
        steps = 1 if command.number is None else command.number
        if steps == 0:
            raise Refusal(NOT_A_COMMAND, f"“{command.verb}” takes 1 or more")
        back = command.verb == "undo"
        there = self._journal.position(at.match, at.number + (-steps if back else steps))
        if there is None:
            room = at.number if back else self._journal.last_number(at.match) - at.number
            raise Refusal(
                NOTHING_THERE, f"There is {f'only {room}' if room else 'nothing'} to {command.verb}"
            )
        first, last = sorted((at.number, there.number))
        moved = gist(self._journal.moves(at.match, first + 1, last), at.state)
        return there, f"{'UNDONE' if back else 'REDONE'}: {moved}"
