"""A whole match as one value: what is exported, and what another companion takes in."""

from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from ..games import GAMES, Catalog
from ..games.engine.cards import Deck
from ..games.engine.events import Event
from ..games.engine.seats import Seat
from ..games.game import AnyGame
from ..storage import answers, codecs
from ..storage.answers import Answer
from ..storage.bookmark_merging import merged
from ..storage.bookmarks import MOST_EARLIER, Bookmark
from ..storage.database import CannotOpen
from ..storage.format_2.tallies import Tally
from ..storage.journal import Journal, Match, Move, Position, StoredMove
from ..storage.match_cards import write_all
from .imported_cards import BadCards, checked_cards
from .log_text import gestures, sentence
from .notation import LONGEST_LINE, parse
from .tally import tally

FORMAT = "table-companion match"
VERSION = 2
LOST = Event(
    "lost",
    "A move here was lost to a damaged file; check the numbers.",
    "A move was lost: check the numbers.",
)

Whole = Annotated[int, Meta(ge=0, le=2**53)]
Note = Annotated[str, Meta(max_length=LONGEST_LINE)]
Taken = Literal["added", "updated", "notes", "known", "differs"]


class BadRecord(Exception):
    pass


class Heading(Struct):
    format: str = ""
    version: int = 0


class RecordedMove(Struct, gc=False):
    command: str
    events: Raw
    joined: bool
    clock: Whole
    turn_began: Whole
    time: Annotated[int, Meta(ge=-(2**35), le=2**35)]
    state: Raw

    @property
    def told(self) -> list[Event]:
        return codecs.read_events(self.events, self.state)


class RecordedBookmark(Struct):
    move: Whole
    about: str
    note: Note
    uid: Annotated[str, Meta(max_length=32)] = ""
    earlier: Annotated[tuple[Note, ...], Meta(max_length=MOST_EARLIER)] = ()


class Record(Heading, kw_only=True):
    """What is Raw is as the journal stores it. It is read a piece at a time, to fit a Pi Zero's memory."""

    uid: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
    game: str
    winner: str | None
    counted: bool
    head: Whole
    decks: Raw
    bookmarks: Raw
    answers: Annotated[list[Answer], Meta(max_length=2)] = []
    cards: Raw
    moves: list[RecordedMove]

    @property
    def marks(self) -> list[RecordedBookmark]:
        return msgspec.json.decode(self.bookmarks, type=list[RecordedBookmark])


class Checked(NamedTuple):
    record: Record
    cards: Catalog
    decks: dict[Seat, Deck]
    tally: Tally | None = None
    has_gaps: bool = False

    def move(self, number: int) -> Move:
        move = self.record.moves[number]
        return Move(number, move.command, move.told, move.joined)

    def position(self, number: int) -> Position:
        """Read each time, since all of a long match's states would fill a Pi Zero."""
        game, move = GAMES[self.record.game], self.record.moves[number]
        state = codecs.read_state(game, move.state)
        return Position(Match(0, game, self.cards), number, state, move.clock, move.turn_began)


def recorded(row: StoredMove, game: AnyGame) -> RecordedMove:
    """In today's format."""
    events, state = row.events, row.state
    if codecs.format_of(state) != VERSION:
        events, state = codecs.write_events(row.move().events), codecs.write_state(game, row.state_in(game))
    times = row.clock, row.turn_began, row.time
    return RecordedMove(row.command, Raw(events.encode()), bool(row.joined), *times, Raw(state.encode()))


def listed(values: Iterable[object]) -> Raw:
    return Raw(msgspec.json.encode(list(values)))


def read(journal: Journal, match_id: int) -> Record:
    if not (at := journal.open(match_id)):
        raise BadRecord(f"There is no match {match_id}")
    uid, counted = journal.run("SELECT uid, counted FROM matches WHERE id = ?", [match_id]).fetchone()
    game = at.match.game
    return Record(
        FORMAT,
        VERSION,
        uid=uid,
        game=game.name,
        winner=at.state.winner,
        counted=bool(counted),
        head=at.number,
        decks=codecs.export_decks(journal.decks(at.match)),
        bookmarks=listed(RecordedBookmark(*each[1:]) for each in journal.bookmarks(match_id)),
        answers=answers.of_match(journal, match_id),
        cards=listed(map(Raw, write_all(game, at.match.cards))),
        moves=[recorded(row, game) for row in journal.each_stored_move(match_id)],
    )


def decode(content: bytes) -> Record:
    content = content.removeprefix(b"\xef\xbb\xbf")
    if not content.lstrip().startswith(b"{"):
        raise BadRecord(
            "It is not a match exported as JSON. Notation is for reading, and for “companion replay”"
        )
    try:
        heading = msgspec.json.decode(content, type=Heading)
        if heading.format != FORMAT:
            raise BadRecord("It is not a match that a companion exported")
        if heading.version > VERSION:
            raise BadRecord(
                f"It has version {heading.version}, from a newer companion; this one reads {VERSION}"
            )
        record = msgspec.json.decode(content, type=Record)
        _check_size(record)
        _ = record.marks  # which checks them
        return record
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadRecord(f"It is not a whole exported match: {error}") from error


def _check_size(record: Record) -> None:
    """A short value takes many times its length in memory, so the file's size is no bound."""
    for what, pieces, most in (
        ("its cards", [record.cards], 1_000_000),
        ("its decks and bookmarks", [record.decks, record.bookmarks], 100_000),
        ("its events", [move.events for move in record.moves], 1_000_000),
        ("one state", [max((move.state for move in record.moves), key=len, default=Raw())], 100_000),
    ):
        if sum(bytes(piece).count(b",") for piece in pieces) > most:
            raise BadRecord(f"A match may have {most:,} values in {what}")


def checked(record: Record) -> Checked:
    """The slow part of taking it in, which needs no turn at the journal."""
    if not (game := GAMES.get(record.game)):
        raise BadRecord("It is of a game that this companion doesn't know")
    try:
        cards = checked_cards(game, record.cards)
        incoming = Checked(record, cards, codecs.read_decks(record.decks, record.version))
        told, has_gaps = [], False
        for number, move in enumerate(record.moves):
            incoming.position(number)
            has_gaps |= LOST in (events := move.told)
            told += [events] if number <= record.head else []
        head, opening = incoming.position(record.head), record.moves[0]
        game.view(head.state, cards)
        summed = tally(
            game, cards, told, lambda number: incoming.position(number).state, incoming.decks, head.clock
        )
        msgspec.json.decode(msgspec.json.encode(summed), type=Tally)  # which bounds its numbers
        if parse(opening.command, None).verb != "new" or opening.joined:
            raise ValueError("it doesn't begin with “new”")
    except (BadCards, CannotOpen) as error:
        raise BadRecord(error) from error
    # An edited file can be wrong in any way that the rules trip over.
    except Exception as error:
        raise BadRecord(
            f"Its moves and cards don't fit together ({type(error).__name__}: {error})"
        ) from error
    return incoming._replace(tally=summed if head.state.winner else None, has_gaps=has_gaps)


def take_in(journal: Journal, incoming: Checked, wanted_id: int | None = None) -> tuple[int, Taken]:
    """A match that is here already is replaced only by one that has been played on from it."""
    record, cards, decks, summed, _ = incoming
    game = GAMES[record.game]
    if row := journal.run("SELECT id FROM matches WHERE uid = ?", [record.uid]).fetchone():
        here = journal.open(row[0])
        assert here
        match, (taken, first) = here.match, _compared(journal, here, incoming)
        if taken == "differs":
            return match.id, taken
    else:
        match, taken, first = journal.create(record.uid, game, cards, decks, wanted_id), "added", 0
        journal.count(match.id, record.counted)
    for number, move in enumerate(record.moves[first:], first):
        journal.append(incoming.move(number), incoming.position(number)._replace(match=match), move.time)
    head = incoming.position(record.head)._replace(match=match)
    journal.move_bookmarks()
    if taken != "known":
        journal.set_head(head, summed)
    reworded = _add_bookmarks(journal, match, incoming)
    for answer in record.answers:
        reworded |= answers.put(journal, match.id, answer, replace=False)
    seq, current = journal.standing()
    if taken == "updated" and current == match.id:
        journal.stand_at(seq + 1, head)
    return match.id, "notes" if reworded and taken == "known" else taken


def overwrite(journal: Journal, match_id: int, incoming: Checked) -> bool:
    """With the copy from the table where it is played, whatever was undone there. Our notes on it stay.

    False, with nothing changed, if that is no copy of this match.
    """
    here, theirs = journal.open(match_id), incoming.record.moves
    assert here
    match = here.match
    if match.game.name != incoming.record.game or list(match.cards) != list(incoming.cards):
        return False
    pairs = zip(journal.each_stored_move(match_id), theirs, strict=False)
    shared = sum(1 for _ in takewhile(bool, (recorded(row, match.game) == move for row, move in pairs)))
    # The last is written in any case, which drops whatever we have beyond it.
    for number in range(min(shared, len(theirs) - 1), len(theirs)):
        to = incoming.position(number)._replace(match=match)
        journal.append(incoming.move(number), to, theirs[number].time)
    journal.move_bookmarks()
    journal.set_head(incoming.position(incoming.record.head)._replace(match=match), incoming.tally)
    _add_bookmarks(journal, match, incoming)
    for answer in incoming.record.answers:
        answers.put(journal, match_id, answer)
    return True


def adds_nothing(journal: Journal, match_id: int, incoming: Checked) -> bool:
    """Whether we have every move of this copy already."""
    here = journal.open(match_id)
    assert here
    return _compared(journal, here, incoming)[0] == "known"


def _agree(pair: tuple[Move, RecordedMove]) -> bool:
    one, other = pair
    return one.command == other.command or LOST in (*one.events, *other.told)


def _compared(journal: Journal, here: Position, incoming: Checked) -> tuple[Taken, int]:
    """With the first move to take. Moves that we have undone are known, or a backup would redo them."""
    ours, theirs = journal.last_number(here.match) + 1, incoming.record.moves
    played = theirs[: incoming.record.head + 1]
    agree, gaps = [], []
    for row, other in zip(journal.each_stored_move(here.match.id), played, strict=False):
        agree.append(_agree((one := row.move(), other)))
        if LOST in one.events and LOST not in other.told:
            gaps.append(one.number)
    same_cards = list(here.match.cards) == list(incoming.cards)
    if all(agree) and len(played) <= ours and not (gaps and same_cards and len(played) == ours):
        return "known", len(theirs)
    if same_cards and all(agree[: here.number + 1]):
        return "updated", min([here.number + 1, *gaps])
    return "differs", len(theirs)


def _add_bookmarks(journal: Journal, match: Match, incoming: Checked) -> bool:
    """Whether that changed anything."""
    record, state = incoming.record, incoming.position(0).state
    if not (marks := record.marks):
        return False
    stored = journal.moves(match, 0, journal.last_number(match))
    # Past this move the two copies differ in what was undone, so no bookmark of theirs has its move here.
    shared = sum(1 for _ in takewhile(_agree, zip(stored, record.moves, strict=False))) - 1

    @cache
    def told_at(number: int) -> str:
        return sentence(gestures(stored[: number + 1], state)[-1])

    theirs = [
        Bookmark(0, min(mark.move, shared), mark.about, mark.note, mark.uid, mark.earlier) for mark in marks
    ]
    pairs = merged(journal.bookmarks(match.id), theirs, lambda mark: mark.about == told_at(mark.number))
    changed = [after for before, after in pairs if after != before]
    for mark in changed:
        journal.put_bookmark(match.id, mark)
    return bool(changed)
