"""Carries out one gesture: asks the rules, or moves through the history, and writes the result down."""

import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import replace as changed
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from ..games import GAMES, Catalog, play, setup
from ..games.engine.cards import folded
from ..games.engine.commands import Command, Ref
from ..games.engine.refusal import NOT_A_COMMAND, NOTHING_THERE, Refusal
from ..games.engine.seats import SEATS
from ..games.game import AnyGame
from ..library.library import Library
from ..storage.journal import Journal, Move, Position
from . import late
from .late import Replaced
from .log_text import gist, sentence
from .notation import TABLE_FORMS, Late, Line, Malformed, check, no_match, parse_stored, read
from .snapshot import Snapshot, take
from .tally import tally_if_over


class _Entered(NamedTuple):
    """What a gesture has put in late."""

    replaced: Replaced
    gist: str
    alone: bool  # it doesn't make the rest of the gesture fit


def _announced(now: Snapshot, entered: _Entered) -> Snapshot:
    assert now.position
    since = now.news if now.position.number > entered.replaced.first or now.notice else []
    notice = " ".join([f"ENTERED LATE: {entered.gist.rstrip('.')}.", *since])
    return changed(now, notice=notice, replaced=entered.replaced._replace(until=now.position.number))


def _held(at: Position) -> Sequence[Line]:
    """What waits in the stored state for the answer to a question."""
    return read(at.state.held, at.match.game) if at.state.held else ()


def identified(command: Command, game: AnyGame, cards: Catalog, library: Library) -> Command:
    """With each tag or printed code replaced by its card, so that the record reads without them."""
    if not (command.card or command.options):
        return command

    def card(ref: Ref) -> Ref:
        known = ref.unscanned or cards.get(ref.name)
        found = None if known else library.identify(ref.name, game, cards)
        return replace(ref, name=found.name, copy=found.copy) if found else ref

    picks = [f"{seat}.{game.avatar.kind}" for seat in SEATS] if game.avatar else []
    options = {
        key: card(Ref(value)).name if key in picks else value for key, value in command.options.items()
    }
    targets = tuple(map(card, command.targets))
    return replace(command, card=command.card and card(command.card), targets=targets, options=options)


class Gestures:
    def __init__(
        self, journal: Journal, library: Library, luck: Callable[[], float], *, tallies: bool
    ) -> None:
        self._tallies = tallies
        self._journal = journal
        self._library = library
        self._luck = luck

    def carry_out(self, lines: Sequence[Line], before: Snapshot, *, joined: bool) -> Snapshot:
        """`joined` says that it goes on with the last gesture."""
        now, rest = before, list(lines)
        entered: _Entered | None = None
        while rest:
            line = rest[0]
            if isinstance(line, Late):
                now, rest, just_entered = self._late(now, rest)
                entered, joined = entered or just_entered, False
            else:
                try:
                    if isinstance(line, Malformed):
                        raise line.refusal
                    now, rest = self._one(line, now, rest[1:], joined=joined)
                except Refusal as refusal:
                    if now.seq - before.seq < len(lines) and not (entered and entered.alone):
                        raise
                    # The answer that released it stands, as does a missed card that didn't explain it.
                    now = changed(now, notice=f"The rest is dropped: {refusal}")
                    break
                joined = not now.notice
            assert now.position
            tally = tally_if_over(self._journal, now.position) if self._tallies else None
            self._journal.set_head(now.position, tally)
        self._journal.stand_at(now.seq, now.position)
        return _announced(now, entered) if entered else now

    def _late(self, now: Snapshot, rest: list[Line]) -> tuple[Snapshot, list[Line], _Entered | None]:
        """Carries out the lines at the head of `rest` that belong in one gap."""
        if not (at := now.position):
            raise no_match()
        leading = [
            each for each in takewhile(lambda each: isinstance(each, Late), rest) if isinstance(each, Late)
        ]
        back, alone = leading[0].back, False
        group = leading[:1] if back is None else list(takewhile(lambda each: each.back == back, leading))
        inserted, rest = [self._move(each.command, at) for each in group], rest[len(group) :]
        others: list[late.Placing] = []
        if back is None:
            then = [self._move(line, at) for line in rest] if len(leading) == 1 else []
            if not (placings := late.placings(now.recent(then), inserted[0])):
                raise Refusal(
                    NOTHING_THERE, "That fits nowhere among the last moves; change it by hand, or undo"
                )
            best, *others = placings
            back, inserted, alone = best.back, [best.command], bool(then) and not best.explains

        played, waiting = late.play_late(now.recent(), back, inserted, self._luck())
        rows = self._journal.stored_moves(at.match.id, at.number - back + 1, at.number)
        waiting += [*_held(at), *rest]
        to = late.record(self._journal, at, rows, played, waiting, now.clocks().match)
        after = changed(
            take(self._journal, now.seq + len(group), to), replaced=None if back else now.replaced
        )
        offers = [each.offer(rest, at.match.game) for each in others]
        undoing = tuple(replace(offer, commands=("undo", *offer.commands)) for offer in offers)
        replaced = Replaced(at.number - back + 1, rows, () if alone else tuple(map(str, rest)), undoing)
        new = played[: len(inserted)]
        moves = [Move(0, str(each.entry.command), each.outcome.events, True) for each in new]
        entered = None
        if group[0].back != 0 and new:
            entered = _Entered(replaced, gist(moves, new[-1].entry.command, to.state, at.match.game), alone)
        return after, [] if to.state.question or to.state.winner else waiting, entered

    def _move(self, line: Line, at: Position) -> Command:
        if isinstance(line, Malformed):
            raise line.refusal
        if isinstance(line, Late) or line.verb in TABLE_FORMS:
            verb = "late" if isinstance(line, Late) else line.verb
            raise Refusal(NOT_A_COMMAND, f"“{verb}” is no move, so it can't go with “late”")
        check(line, at.match.game)
        return identified(line, at.match.game, at.match.cards, self._library)

    def _one(
        self, command: Command, now: Snapshot, rest: list[Line], *, joined: bool
    ) -> tuple[Snapshot, list[Line]]:
        """`rest` is what follows it in its gesture. A question holds that back, and an answer releases it."""
        at, seq = now.position, now.seq + 1
        if command.verb == "new":
            return take(self._journal, seq, self._new(command)), rest
        if command.verb == "resume":
            return take(self._journal, seq, self._resume(command, at), "RESUMED the match"), rest
        if at is None:
            raise no_match()
        # With a move behind it, it makes way for that move, and the repair stays.
        whole = (
            command.verb == "undo" and command.number in (None, 1) and (not rest or isinstance(rest[0], Late))
        )
        if whole and now.just_replaced:
            first = now.just_replaced.first
            repair = Replaced(first, self._journal.stored_moves(at.match.id, first, at.number))
            restored = late.put_back(self._journal, at.match, now.just_replaced)
            after = take(self._journal, seq, restored, "UNDONE: the repair")
            return changed(after, redo=1, unmended=(repair, now.just_replaced)), rest
        if command.verb == "redo" and command.number in (None, 1) and now.unmended:
            repair, original = now.unmended
            after = take(
                self._journal, seq, late.put_back(self._journal, at.match, repair), "REDONE: the repair"
            )
            return changed(after, replaced=original), rest
        if command.verb in ("undo", "redo"):
            there, notice = self._travel(command, at, now.undo if command.verb == "undo" else now.redo)
            replaced = now.replaced if now.replaced and there.number >= now.replaced.until else None
            return changed(take(self._journal, seq, there, notice), replaced=replaced), rest
        if command.verb == "bookmark":
            self._journal.bookmark(
                at.match.id, at.number, sentence(now.last_gesture), command.options.get("note", "")
            )
            return changed(now, seq=seq, notice="BOOKMARKED for the designer"), rest

        command, asked = self._move(command, at), at.state.question
        if asked and at.state.held and asked.passed_by(command) and not at.match.game.is_correction(command):
            # What the notice held back was entered first.
            command, rest = Command("choose", asked.seat, asked.on_offer), [command, *rest]
        state, events, command = play.apply(at.match.game, at.state, at.match.cards, command, self._luck())
        waiting = [] if state.winner else [*_held(at), *rest]
        held, rest = (list(map(str, waiting)), []) if state.question else ([], waiting)
        clock = now.clocks().match
        turn_began = at.turn_began if state.turn == at.state.turn else clock
        to = Position(at.match, at.number + 1, replace(state, held=held), clock, turn_began)
        move = Move(to.number, str(command), events, joined and at.number > 0)
        self._journal.append(move, to, int(time.time()))
        return now.after(move, command, to), rest

    def _new(self, command: Command) -> Position:
        game = GAMES[command.word]
        self._library.between_matches()
        contents = self._library.contents
        cards, decks = contents.cards[game.name], contents.decks[game.name]
        self._journal.keep_cards(game, cards)
        state, events, command = setup.start(
            game, cards, decks, identified(command, game, cards, self._library), self._luck()
        )
        named = {seat: deck for seat in SEATS if (deck := decks.get(folded(state[seat].deck_name)))}
        start = Position(self._journal.create(uuid.uuid4().hex, game, cards, named), 0, state, 0, 0)
        self._journal.append(Move(0, str(command), events, False), start, int(time.time()))
        return start

    def _resume(self, command: Command, at: Position | None) -> Position:
        wanted = (
            self._journal.unfinished(at.match.id if at else None)
            if command.number is None
            else command.number
        )
        position = self._journal.open(wanted) if wanted else None
        if position is None:
            which = "unfinished match" if command.number is None else f"match {command.number}"
            raise Refusal(NOTHING_THERE, f"There is no {which} to resume")
        self._journal.adopt(position.match.id)
        return position

    def _travel(self, command: Command, at: Position, one_move: int) -> tuple[Position, str]:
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
        moves = self._journal.moves(at.match, first + 1, last)
        if steps == one_move:
            moves = [moves[0], *takewhile(lambda move: move.joined, moves[1:])]
        moved = gist(moves, parse_stored(moves[-1].command, at.match.game), at.state, at.match.game)
        return there, f"{'UNDONE' if back else 'REDONE'}: {moved}"
